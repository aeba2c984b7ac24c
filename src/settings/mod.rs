//! `config.toml`: what can be set, and how the file is found, read and written.

mod document;
mod keymap;
mod keys;
mod locate;
mod read;
mod schema;
mod setting;
#[cfg(test)]
mod tests;
mod theme_file;
mod values;
mod write;

pub use keymap::{Action, Keymap};
pub use keys::{Key, KeyName, Modifiers};
pub use locate::{ConfigFile, Source};
pub use read::{Config, parse};
pub use schema::SETTINGS;
pub use setting::Setting;
pub use theme_file::{Rgb, ThemeFile};
pub use values::{Arrows, Cascade, Colouring, Colours, Settings, Speed};
pub use write::{create, render, save};
