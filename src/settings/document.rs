//! A settings file as a list of names and values, with people's usual liberties forgiven.

use super::{Action, SETTINGS, Settings, ThemeFile};
use crate::engine::text::quoted;
use crate::files::mended;
use toml_edit::{Document, Item, TableLike, Value};

pub const KEYS_SECTION: &str = "keys";

/// One `key = value`, or a section with nothing in it.
pub struct Entry {
    pub line: usize,
    pub section: Option<String>,
    pub key: Option<String>,
    /// A single value or the items of a list, as text.
    pub values: Vec<String>,
    pub is_list: bool,
}

/// The form in which names are compared.
pub fn canonical(name: &str) -> String {
    match &*name.trim().to_lowercase().replace(['-', ' '], "_") {
        "columns" => "cols".into(),
        "colors" => "colours".into(),
        name => name.into(),
    }
}

/// Every section and key that means something.
pub fn known_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let actions = Action::named().map(|(_, name)| (KEYS_SECTION, name));
    SETTINGS.iter().map(|setting| (setting.section, setting.key)).chain(actions)
}

/// The entries of a file, or the line of its broken syntax and the cause.
pub fn entries(text: &str) -> Result<Vec<Entry>, (usize, String)> {
    let text = mended(text);
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |span: Option<std::ops::Range<usize>>| {
        line_ends.partition_point(|&end| end < span.clone().map_or(0, |span| span.start)) + 1
    };
    let document = Document::parse(&text).map_err(|error| {
        let line = line_of(error.span());
        (line, syntax_error(text.lines().nth(line - 1).unwrap_or_default().trim(), error.message()))
    })?;
    let entry = |table: &dyn TableLike, section: Option<&str>, key: &str, item: &Item| Entry {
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
            Some(table) if table.is_empty() => entries.push(Entry { key: None, ..entry(root, Some(name), name, item) }),
            Some(table) => entries.extend(table.iter().map(|(key, item)| entry(table, Some(name), key, item))),
            None => entries.push(entry(root, None, name, item)),
        }
    }
    Ok(entries)
}

/// What is wrong with a line. Where the line sets a known key, the parser's own words would only mislead.
fn syntax_error(line: &str, parser_says: &str) -> String {
    let key = line.split_once('=').map(|(key, _)| canonical(key));
    let mut settings = SETTINGS.iter().filter(|setting| Some(setting.key) == key.as_deref());
    match (settings.next(), settings.next()) {
        (Some(setting), None) if line.parse::<toml_edit::DocumentMut>().is_err() => {
            let (range, example) = (setting.range(&ThemeFile::built_in_names()), setting.value(&Settings::default()));
            format!("{} cannot be read: {1} is {range}, written like {1} = {example}", quoted(line), setting.key)
        }
        _ => format!("{} cannot be read: {}", quoted(line), parser_says.replace('\n', "; ")),
    }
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

impl Entry {
    pub fn name(&self) -> String {
        self.section.iter().chain(&self.key).cloned().collect::<Vec<_>>().join(".")
    }

    /// The known name most like this one, and how many edits away it is.
    pub fn nearest(&self) -> (String, usize) {
        let edits = |typed: &Option<String>, known: &str| {
            // Long names are nobody's typing mistake, and would be slow to compare.
            typed.as_ref().map_or(0, |typed| if typed.len() > 40 { 40 } else { strsim::osa_distance(typed, known) })
        };
        let distance = |&(section, key): &(&str, &str)| {
            let to_key =
                edits(&self.key, key).min(if key == "cols" { edits(&self.key, "columns") } else { usize::MAX });
            edits(&self.section, section) + to_key
        };
        let nearest = known_names().min_by_key(distance).unwrap_or_default();
        let name = if self.key.is_some() { format!("{}.{}", nearest.0, nearest.1) } else { nearest.0.into() };
        (name, distance(&nearest))
    }
}
