//! One module for each command: its flags, and what it does with them.

pub(crate) mod bfile;
pub(crate) mod board;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod draw;
pub(crate) mod explain;
pub(crate) mod facts;
pub(crate) mod identify;
pub(crate) mod list;
pub(crate) mod merge;
pub(crate) mod prove;
pub(crate) mod show;
pub(crate) mod sweep;
pub(crate) mod walk;
