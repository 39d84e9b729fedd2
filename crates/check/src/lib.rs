#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod audit;
mod checked;
mod compare;
mod comparison;
mod edit;
mod frame;
mod gate;
mod given;
mod pass;
mod sentences;
mod slips;
mod spans;
mod start;
mod truth;

pub use audit::{Audit, Illegal};
pub use checked::{Against, Checked, Source};
pub use compare::{bears_out, compare, compare_points};
pub use comparison::{Cause, Comparison, Difference, Slip, SlipKind, Verdict};
pub use frame::Frame;
pub use gate::{Gate, Unread};
pub use sentences::lines_left_out;
