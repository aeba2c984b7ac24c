//! The handling of files that the settings and the store share.

pub mod folders;
mod text;
mod write;

pub use text::{MEGABYTE, TextFile, read_limited};
pub use write::{draft, replace};
