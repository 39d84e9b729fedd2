#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

/// The command, for the programs in this repository that carry it. It is no part of the library.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

/// The program on the front page is compiled and run with the other examples.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct FrontPage;

pub use trapped_knight_arithmetic as arithmetic;
pub use trapped_knight_catalog as catalog;
pub use trapped_knight_check as check;
pub use trapped_knight_infer as infer;
pub use trapped_knight_job as job;
pub use trapped_knight_language as language;
pub use trapped_knight_measure as measure;
pub use trapped_knight_numbering as numbering;
pub use trapped_knight_oeis as oeis;
pub use trapped_knight_program as program;
pub use trapped_knight_proof as proof;
pub use trapped_knight_render as render;
pub use trapped_knight_rules as rules;
pub use trapped_knight_spiral as spiral;
pub use trapped_knight_sweep as sweep;
pub use trapped_knight_walker as walker;
