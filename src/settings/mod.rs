//! `config.toml`: what can be set, and how the file is found, read and written.
//!
//! Read [`Settings`] first, then [`SETTINGS`], the table that describes each one. [`Config::load`] reads the file.

mod config_file;
mod document;
mod keymap;
mod keys;
mod schema;
mod setting;
#[cfg(test)]
mod tests;
mod theme_file;
mod values;

pub use config_file::{Config, ConfigFile, create, parse, render, save};
pub use keymap::{Action, Keymap};
pub use keys::{Key, KeyName, Modifiers};
pub use schema::SETTINGS;
pub use setting::Setting;
pub use theme_file::{Rgb, ThemeFile};
pub use values::{Arrows, Cascade, Colouring, Colours, Settings, Speed};
