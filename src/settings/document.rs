//! A settings file as a list of names and values, with people's usual liberties forgiven.

use super::{Action, SETTINGS, Settings, ThemeFile};
use crate::engine::text::quoted;
use crate::files::mended;
use toml_edit::{Document, Item, TableLike, Value};

pub const KEYS_SECTION: &str = "keys";

/// One `key = value`, or a section with nothing in it.
pub struct ConfigEntry {
    pub line: usize,
    pub section: Option<String>,
    pub key: Option<String>,
    /// A single value or the items of a list, as text.
    pub values: Vec<String>,
    pub is_list: bool,
}

/// Returns the form in which names are compared.
pub fn canonical(name: &str) -> String {
    match &*name.trim().to_lowercase().replace(['-', ' '], "_") {
        "columns" => "cols".into(),
        "colors" => "colours".into(),
        name => name.into(),
    }
}

/// Returns every section and key that means something.
pub fn known_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let actions = Action::named().map(|(_, name)| (KEYS_SECTION, name));
    SETTINGS.iter().map(|setting| (setting.section, setting.key)).chain(actions)
}

/// Returns the entries of a file. If its syntax is broken, the error has the line and the cause.
pub fn entries(text: &str) -> Result<Vec<ConfigEntry>, (usize, String)> {
    let text = mended(text);
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |span: Option<std::ops::Range<usize>>| {
        let start = span.map_or(0, |span| span.start);
        line_ends.partition_point(|&end| end < start) + 1
    };
    let document = Document::parse(&text).map_err(|error| {
        let line = line_of(error.span());
        let content = text.lines().nth(line - 1).unwrap_or_default();
        (line, syntax_error(content.trim(), error.message()))
    })?;
    let entry = |table: &dyn TableLike, section: Option<&str>, key: &str, item: &Item| ConfigEntry {
        line: line_of(table.key(key).and_then(toml_edit::Key::span)),
        section: section.map(canonical),
        key: Some(canonical(key)),
        values: match item {
            Item::Value(Value::Array(list)) => list.iter().map(plain_text).collect(),
            Item::Value(value) => vec![plain_text(value)],
            _ => vec!["a table".into()],
        },
        is_list: item.is_array(),
    };
    let root = document.as_table();
    let mut entries = Vec::new();
    for (name, item) in root {
        match item.as_table_like() {
            Some(table) if table.is_empty() => {
                entries.push(ConfigEntry { key: None, ..entry(root, Some(name), name, item) });
            }
            Some(table) => entries.extend(table.iter().map(|(key, item)| entry(table, Some(name), key, item))),
            None => entries.push(entry(root, None, name, item)),
        }
    }
    Ok(entries)
}

/// Says what is wrong with a line. Where the line sets a known key, the parser's own words would only mislead.
fn syntax_error(line: &str, parser_says: &str) -> String {
    let key = line.split_once('=').map(|(key, _)| canonical(key));
    let mut settings = SETTINGS.iter().filter(|setting| Some(setting.key) == key.as_deref());
    if let Some(setting) = settings.next()
        && settings.next().is_none()
        && line.parse::<toml_edit::DocumentMut>().is_err()
    {
        let key = setting.key;
        let range = setting.range(&ThemeFile::built_in_names());
        let example = setting.value(&Settings::default());
        return format!("{} cannot be read: {key} is {range}, written like {key} = {example}", quoted(line));
    }
    format!("{} cannot be read: {}", quoted(line), parser_says.replace('\n', "; "))
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(switch) => switch.value().to_string(),
        other => format!("a {}", other.type_name()),
    }
}

/// Returns the edits from a typed name to a known one. A name that was left out needs none.
fn edit_distance(typed: Option<&str>, known: &str) -> usize {
    // Longer names are nobody's typing mistake, and would be slow to compare.
    const LONGEST_NAME: usize = 40;
    let Some(typed) = typed else { return 0 };
    if typed.len() > LONGEST_NAME { LONGEST_NAME } else { strsim::osa_distance(typed, known) }
}

impl ConfigEntry {
    pub fn is(&self, section: &str, key: &str) -> bool {
        self.section.as_deref() == Some(section) && self.key.as_deref() == Some(key)
    }

    /// Returns the full name, such as `display.theme`.
    pub fn name(&self) -> String {
        self.section.iter().chain(&self.key).cloned().collect::<Vec<_>>().join(".")
    }

    /// Returns the known name most like this entry's, and how many edits away it is.
    pub fn nearest(&self) -> (String, usize) {
        let (section, key) =
            known_names().min_by_key(|&(section, key)| self.edits_to(section, key)).unwrap_or_default();
        let name = if self.key.is_some() { format!("{section}.{key}") } else { section.into() };
        (name, self.edits_to(section, key))
    }

    fn edits_to(&self, section: &str, key: &str) -> usize {
        let mut to_key = edit_distance(self.key.as_deref(), key);
        if key == "cols" {
            to_key = to_key.min(edit_distance(self.key.as_deref(), "columns"));
        }
        edit_distance(self.section.as_deref(), section) + to_key
    }
}
