//! The handling of files that the settings, the levels and the store share.

pub mod folders;
mod mend;
mod text;
mod write;

pub use mend::{LARGEST_TOML, mended};
pub use text::{MEGABYTE, TextFile, read_limited};
pub use write::{draft, replace};
