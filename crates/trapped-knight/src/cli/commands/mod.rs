//! Each command's own flags, and what it does with them.

pub(crate) mod bfile;
pub(crate) mod draw;
pub(crate) mod merge;
pub(crate) mod plain;
pub(crate) mod prove;
pub(crate) mod reading;
pub(crate) mod survey;
pub(crate) mod sweep;
pub(crate) mod walk;
