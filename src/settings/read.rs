//! From the entries of a file to settings, warnings and errors.

use super::document::{self, Entry, KEYS_SECTION};
use super::{Action, ConfigFile, Key, SETTINGS, Settings, Source, ThemeFile};
use crate::engine::text::quoted;
use crate::engine::{Invalid, invalid};
use crate::files::{LARGEST_TOML, TextFile};
use std::io::ErrorKind;

const MOST_WARNINGS: usize = 10;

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
        let text = match (TextFile::read(&file.path, LARGEST_TOML), file.source) {
            (Ok(found), _) => found.text,
            (Err(error), Source::User) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                String::new()
            }
            (Err(error), Source::Environment) if error.kind() == ErrorKind::NotFound => {
                warnings.push(format!("TILEFALL_CONFIG names {path}, which does not exist. The defaults apply."));
                String::new()
            }
            (Err(error), _) => return Err(invalid!("cannot read the settings in {path}: {error}")),
        };
        let settings = parse(&text, &file, &mut warnings)?;
        Ok(Self { theme: ThemeFile::load(&settings.theme, &file.path)?, file, settings, warnings })
    }
}

pub fn parse(text: &str, file: &ConfigFile, warnings: &mut Vec<String>) -> Result<Settings, Invalid> {
    let at = |line: usize| format!("{}, line {line}", file.path.display());
    let entries = document::entries(text).map_err(|(line, cause)| invalid!("{}: {cause}", at(line)))?;
    let mut settings = Settings::default();
    let mut bindings = Vec::new();
    let mut seen: Vec<&Entry> = Vec::new();
    for entry in &entries {
        let wrong = |cause: Invalid| invalid!("{}: {}: {cause}", at(entry.line), entry.name());
        let is =
            |section: &str, key: &str| entry.section.as_deref() == Some(section) && entry.key.as_deref() == Some(key);
        if let Some(setting) = SETTINGS.iter().find(|setting| is(setting.section, setting.key)) {
            let text = if entry.is_list { "a list" } else { &entry.values[0] };
            setting.set(&mut settings, text, || ThemeFile::names(&file.path, text)).map_err(wrong)?;
        } else if let Some((action, _)) = Action::named().find(|(_, name)| is(KEYS_SECTION, name)) {
            settings.keys.unbind(action);
            let keys: Result<Vec<Key>, _> = entry.values.iter().map(|name| name.parse()).collect();
            bindings.push((entry, action, keys.map_err(wrong)?));
        } else {
            if warnings.len() < MOST_WARNINGS
                && let (nearest, edits) = entry.nearest()
                && (entry.key.is_some() || edits > 0)
            {
                warnings.push(format!(
                    "{}: unknown setting {}. Did you mean {nearest}?",
                    at(entry.line),
                    quoted(&entry.name())
                ));
            }
            continue;
        }
        if let Some(first) = seen.iter().find(|other| other.name() == entry.name()) {
            return Err(wrong(invalid!("it is set on line {} too: remove one of them", first.line)));
        }
        seen.push(entry);
    }
    let rebound: Vec<Action> = bindings.iter().map(|&(_, action, _)| action).collect();
    for (entry, action, keys) in bindings {
        for key in keys {
            if let Some(sent) = key.sent_as()
                && warnings.len() < MOST_WARNINGS
            {
                let (key, sent) = (quoted(&key.spelling()), quoted(&sent.spelling()));
                warnings
                    .push(format!("{}: most terminals send {key} as {sent}, so it cannot work there.", at(entry.line)));
            }
            settings.keys.give_way(key, |other| !rebound.contains(&other));
            settings.keys.bind(key, action).map_err(|other| {
                let (key, action, other) = (quoted(&key.spelling()), action.name(), other.name());
                invalid!(
                    "{}: the key {key} is bound to both {action} and {other}: give one of them another key",
                    at(entry.line)
                )
            })?;
        }
    }
    settings.keys.fold_capitals();
    Ok(settings)
}
