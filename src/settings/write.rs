//! Writing settings: a whole commented file, or a change to the player's own.

use super::document::{KEYS_SECTION, canonical};
use super::{Action, ConfigFile, SETTINGS, Settings, ThemeFile};
use crate::files::{self, LARGEST_TOML, TextFile, mended};
use std::fs::File;
use std::io;
use toml_edit::{DocumentMut, Item, TableLike, Value};

/// A complete config file for these settings, with each one's meaning, range and default.
pub fn render(settings: &Settings) -> String {
    let mut text = String::from("# Tilefall's settings. Flags beat this file, and this file beats the defaults.\n");
    let (defaults, themes) = (Settings::default(), ThemeFile::built_in_names());
    for section in SETTINGS.chunk_by(|a, b| a.section == b.section) {
        text += &format!("\n[{}]\n", section[0].section);
        for setting in section {
            let range = setting.range_comment(&themes, &setting.get(&defaults));
            text += &format!("# {}\n{range}\n{} = {}\n", setting.about, setting.key, setting.value(settings));
        }
    }
    text += &format!("\n[{KEYS_SECTION}]\n");
    text += "# A character, or left, right, up, down, enter, space, esc, tab, backspace, delete, insert, home, end,\n\
             # pgup, pgdn or f1 to f24, with ctrl+, alt+ or shift+ in front if you like. One action for each key.\n";
    for (action, name) in Action::named() {
        let keys: toml_edit::Array = settings.keys.keys(action).map(|key| key.spelling()).collect();
        text += &format!("{name} = {keys}\n");
    }
    text
}

/// Writes the defaults, unless the file exists.
pub fn create(file: &ConfigFile) -> io::Result<()> {
    let draft = files::draft(&file.path, render(&Settings::default()).as_bytes())?;
    draft.persist_noclobber(&file.path)?;
    Ok(())
}

/// Writes the settings that differ between `before` and `after`, and leaves the rest of the file as it is.
pub fn save(file: &ConfigFile, before: &Settings, after: &Settings) -> io::Result<()> {
    std::fs::create_dir_all(file.folder())?;
    // Where a folder can be locked, two copies of the program cannot drop each other's changes.
    let _turn = File::open(file.folder()).and_then(|folder| folder.lock().map(|()| folder));
    let mut stored = match TextFile::read(&file.path, LARGEST_TOML) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => TextFile::decode(render(before).as_bytes()),
        other => other?,
    };
    let broken = || io::Error::other("its syntax is broken");
    let mut document: DocumentMut = mended(&stored.text).parse().map_err(|_| broken())?;
    for setting in SETTINGS.iter().filter(|setting| setting.get(before) != setting.get(after)) {
        let holds_key = |item: &Item| item.as_table_like().is_some_and(|table| spelling(table, setting.key).is_some());
        let sections = document.iter().filter(|(name, _)| canonical(name) == setting.section);
        let section =
            sections.max_by_key(|(_, item)| holds_key(item)).map_or(setting.section, |(name, _)| name).to_owned();
        let table = document.entry(&section).or_insert_with(toml_edit::table).as_table_like_mut().ok_or_else(broken)?;
        assign(table, setting.key, setting.value(after));
    }
    stored.text = document.to_string();
    files::replace(&file.path, stored.encode()?.as_bytes())
}

/// The player's own spelling of a key.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(name, _)| name.to_owned()).find(|name| canonical(name) == key)
}

fn assign(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match spelling(table, key).and_then(|name| table.get_mut(&name)?.as_value_mut()) {
        Some(old) => {
            // A trailing comment belongs to the value.
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}
