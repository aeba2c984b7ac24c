//! The config file: how it is found, read into settings, and written.

use super::document::{self, ConfigEntry, KEYS_SECTION, canonical, known_names};
use super::{Action, Key, Keymap, SETTINGS, Setting, Settings, ThemeFile};
use crate::engine::text::quoted;
use crate::engine::{Invalid, invalid};
use crate::files::{self, LARGEST_TOML, TextFile, folders, mended};
use crate::games::variants;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, TableLike, Value};

const CONFIG_NAME: &str = "config.toml";
const MOST_WARNINGS: usize = 10;

/// How the config file was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ConfigSource {
    Flag,
    Environment,
    CurrentFolder,
    User,
}

/// The file in force, which need not exist yet.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    pub path: PathBuf,
    source: ConfigSource,
}

impl ConfigFile {
    pub fn locate(flag: Option<PathBuf>) -> Self {
        let local = folders::absolute(CONFIG_NAME.into());
        let (path, source) = if let Some(path) = flag {
            (folders::absolute(path), ConfigSource::Flag)
        } else if let Some(path) = folders::from_env("TILEFALL_CONFIG") {
            (path, ConfigSource::Environment)
        } else if local.is_file() && is_ours(&local) {
            (local, ConfigSource::CurrentFolder)
        } else {
            (folders::config().join(CONFIG_NAME), ConfigSource::User)
        };
        Self { path, source }
    }

    /// Returns a line of the file as a message names it.
    fn location(&self, line: usize) -> String {
        format!("{}, line {line}", self.path.display())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// Returns whether a `config.toml` is ours, since many programs use that name. Ours has a game's section, or nothing
/// but our keys.
fn is_ours(path: &Path) -> bool {
    let Ok(TextFile { text, .. }) = TextFile::read(path, LARGEST_TOML) else { return false };
    // The headings are found without parsing, so that broken syntax in our own file is still reported.
    let lower_case = text.to_lowercase();
    let has_heading = |heading: String| lower_case.lines().any(|line| line.trim_start().starts_with(&heading));
    let has_game = variants::games().any(|game| has_heading(format!("[{}]", game.name())));
    let entries = document::entries(&text).unwrap_or_default();
    let is_known = |entry: &ConfigEntry| known_names().any(|(section, key)| entry.is(section, key));
    // Comments alone set nothing, and must not hide the settings that the player has.
    has_game || (!entries.is_empty() && entries.iter().all(is_known))
}

/// Settings, the file that they came from, and what was odd in it.
#[derive(Clone, Debug)]
pub struct Config {
    pub file: ConfigFile,
    pub settings: Settings,
    pub theme: ThemeFile,
    pub warnings: Vec<String>,
}

impl Config {
    pub fn load(file: ConfigFile) -> Result<Self, Invalid> {
        let path = file.path.display();
        let mut warnings = Vec::new();
        let text = match TextFile::read(&file.path, LARGEST_TOML) {
            Ok(found) => found.text,
            Err(error) => {
                let is_missing = error.kind() == ErrorKind::NotFound;
                match file.source {
                    ConfigSource::User if is_missing || error.kind() == ErrorKind::NotADirectory => {}
                    ConfigSource::Environment if is_missing => {
                        warnings
                            .push(format!("TILEFALL_CONFIG names {path}, which does not exist. The defaults apply."));
                    }
                    _ => return Err(invalid!("cannot read the settings in {path}: {error}")),
                }
                String::new()
            }
        };
        let settings = parse(&text, &file, &mut warnings)?;
        let theme = ThemeFile::load(&settings.theme, &file.path)?;
        Ok(Self { file, settings, theme, warnings })
    }
}

/// Reads settings from the text of `file`, and adds what is merely odd in it to `warnings`.
pub fn parse(text: &str, file: &ConfigFile, warnings: &mut Vec<String>) -> Result<Settings, Invalid> {
    let entries = document::entries(text).map_err(|(line, cause)| invalid!("{}: {cause}", file.location(line)))?;
    let mut settings = Settings::default();
    let mut bindings = Vec::new();
    let mut seen: Vec<&ConfigEntry> = Vec::new();
    for entry in &entries {
        let wrong = |cause: Invalid| invalid!("{}: {}: {cause}", file.location(entry.line), entry.name());
        if let Some(setting) = SETTINGS.iter().find(|setting| entry.is(setting.section, setting.key)) {
            let text = if entry.is_list { "a list" } else { &entry.values[0] };
            setting.set(&mut settings, text, || ThemeFile::names(&file.path, text)).map_err(wrong)?;
        } else if let Some((action, _)) = Action::named().find(|(_, name)| entry.is(KEYS_SECTION, name)) {
            let keys: Result<Vec<Key>, _> = entry.values.iter().map(|name| name.parse()).collect();
            bindings.push(KeyBinding { line: entry.line, action, keys: keys.map_err(wrong)? });
        } else {
            if warnings.len() < MOST_WARNINGS {
                warnings.extend(unknown_name_warning(entry, file));
            }
            continue;
        }
        if let Some(first) = seen.iter().find(|other| other.name() == entry.name()) {
            return Err(wrong(invalid!("it is set on line {} too: remove one of them", first.line)));
        }
        seen.push(entry);
    }
    rebind(&mut settings.keys, &bindings, file, warnings)?;
    Ok(settings)
}

/// Returns the warning for an entry that sets nothing. A known section that is merely empty needs none.
fn unknown_name_warning(entry: &ConfigEntry, file: &ConfigFile) -> Option<String> {
    let (nearest, edits) = entry.nearest();
    if entry.key.is_none() && edits == 0 {
        return None;
    }
    let location = file.location(entry.line);
    Some(format!("{location}: unknown setting {}. Did you mean {nearest}?", quoted(&entry.name())))
}

/// One line under `[keys]`.
struct KeyBinding {
    line: usize,
    action: Action,
    keys: Vec<Key>,
}

/// Gives actions the keys that the file names. All their old keys are freed first, so that two actions can trade keys.
fn rebind(
    keymap: &mut Keymap,
    bindings: &[KeyBinding],
    file: &ConfigFile,
    warnings: &mut Vec<String>,
) -> Result<(), Invalid> {
    for binding in bindings {
        keymap.unbind(binding.action);
    }
    let is_default = |action| bindings.iter().all(|binding| binding.action != action);
    for binding in bindings {
        for &key in &binding.keys {
            if let Some(sent) = key.sent_as()
                && warnings.len() < MOST_WARNINGS
            {
                let location = file.location(binding.line);
                let key = quoted(&key.spelling());
                let sent = quoted(&sent.spelling());
                warnings.push(format!("{location}: most terminals send {key} as {sent}, so it cannot work there."));
            }
            keymap.give_way(key, is_default);
            if let Err(other) = keymap.bind(key, binding.action) {
                return Err(invalid!(
                    "{}: the key {} is bound to both {} and {}: give one of them another key",
                    file.location(binding.line),
                    quoted(&key.spelling()),
                    binding.action.name(),
                    other.name()
                ));
            }
        }
    }
    keymap.fold_capitals();
    Ok(())
}

/// Returns a complete config file for these settings, with each one's meaning, range and default.
pub fn render(settings: &Settings) -> String {
    let mut text = String::from("# Tilefall's settings. Flags beat this file, and this file beats the defaults.\n");
    let defaults = Settings::default();
    let themes = ThemeFile::built_in_names();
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
    files::create(&file.path, render(&Settings::default()).as_bytes())
}

/// Writes the settings that differ between `before` and `after`, and leaves the rest of the file as it is.
pub fn save(file: &ConfigFile, before: &Settings, after: &Settings) -> io::Result<()> {
    std::fs::create_dir_all(file.folder())?;
    // Where a folder can be locked, two copies of the program cannot drop each other's changes.
    let _lock = File::open(file.folder()).and_then(|folder| folder.lock().map(|()| folder));
    let mut stored = match TextFile::read(&file.path, LARGEST_TOML) {
        Err(error) if error.kind() == ErrorKind::NotFound => TextFile::decode(render(before).as_bytes()),
        other => other?,
    };
    let broken = || io::Error::other("its syntax is broken");
    let mut document: DocumentMut = mended(&stored.text).parse().map_err(|_| broken())?;
    for setting in SETTINGS.iter().filter(|setting| setting.get(before) != setting.get(after)) {
        let section = section_spelling(&document, setting);
        let table = document.entry(&section).or_insert_with(toml_edit::table).as_table_like_mut().ok_or_else(broken)?;
        assign(table, setting.key, setting.value(after));
    }
    stored.text = document.to_string();
    files::replace(&file.path, stored.encode()?.as_bytes())
}

/// Returns the player's own spelling of a setting's section. Of several, it prefers one that has the setting.
fn section_spelling(document: &DocumentMut, setting: &Setting) -> String {
    let holds_key = |item: &Item| item.as_table_like().is_some_and(|table| key_spelling(table, setting.key).is_some());
    let sections = document.iter().filter(|(name, _)| canonical(name) == setting.section);
    sections.max_by_key(|(_, item)| holds_key(item)).map_or(setting.section, |(name, _)| name).to_owned()
}

/// Returns the player's own spelling of a key, if the table has it.
fn key_spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(name, _)| name.to_owned()).find(|name| canonical(name) == key)
}

/// Sets a key in a table, keeping its spelling and its comment.
fn assign(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match key_spelling(table, key).and_then(|name| table.get_mut(&name)?.as_value_mut()) {
        Some(old) => {
            // A trailing comment belongs to the value.
            value.decor_mut().clone_from(old.decor());
            *old = value;
        }
        None => {
            table.insert(key, Item::Value(value));
        }
    }
}
