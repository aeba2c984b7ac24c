//! Which file is in force.

use super::document::{self, Entry, canonical, known_names};
use crate::files::{LARGEST_TOML, TextFile, folders};
use crate::games::variants;
use std::io::Read;
use std::path::{Path, PathBuf};

const CONFIG_NAME: &str = "config.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Flag,
    Environment,
    CurrentFolder,
    User,
}

/// The file in force, which need not exist yet.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    pub path: PathBuf,
    pub source: Source,
}

impl ConfigFile {
    pub fn locate(flag: Option<PathBuf>) -> Self {
        let local = folders::absolute(CONFIG_NAME.into());
        let (path, source) = if let Some(path) = flag {
            (folders::absolute(path), Source::Flag)
        } else if let Some(path) = folders::from_env("TILEFALL_CONFIG") {
            (path, Source::Environment)
        } else if local.is_file() && is_ours(&local) {
            (local, Source::CurrentFolder)
        } else {
            (folders::config().join(CONFIG_NAME), Source::User)
        };
        Self { path, source }
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// Many programs call their settings `config.toml`. Ours has a game's section, or nothing but our keys.
fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    if std::fs::File::open(path).and_then(|file| file.take(LARGEST_TOML).read_to_end(&mut start)).is_err() {
        return false;
    }
    let text = TextFile::decode(&start).text;
    let is_game = |entry: &Entry| variants::games().any(|game| entry.section.as_deref() == Some(game.name()));
    let is_ours_or_a_slip = |entry: &Entry| entry.section.is_some() && entry.nearest().1 <= 2;
    match document::entries(&text) {
        // Comments alone set nothing, and must not hide the settings that the player has.
        Ok(entries) if entries.is_empty() => false,
        Ok(entries) => entries.iter().any(is_game) || entries.iter().all(is_ours_or_a_slip),
        // Broken syntax is ours to report only if it is under one of our headings.
        Err(_) => text.lines().filter_map(|line| line.trim().strip_prefix('[')).any(|heading| {
            known_names().any(|(section, _)| canonical(heading.split(']').next().unwrap_or_default()) == section)
        }),
    }
}
