//! The tasks behind `cargo xtask`, as a library so that tests can call them too.

#![forbid(unsafe_code)]

pub mod bench;
pub mod docs;
mod fixture;
pub mod gallery;
pub mod playground;
pub mod verify;
mod workspace;

pub use workspace::Workspace;
