//! One setting: how its value is shown, read and stepped.

use super::Settings;
use crate::engine::text::quoted;
use crate::engine::{Game, Invalid, PlayerName, Size, Towards, invalid};
use crate::games::{Dimension, info};

pub const SWITCH: &[&str] = &["false", "true"];

/// The values that a setting can take.
pub enum Allowed {
    /// One of these words. `set` is given no other.
    Choice {
        words: Vec<&'static str>,
        get: fn(&Settings) -> String,
        set: fn(&mut Settings, &str),
    },
    Number(Game, Dimension),
    /// One side, or rows and columns as `3x5`.
    Sides(Game),
    /// A theme's name. The themes on offer depend on where the config file is.
    Theme,
    /// The player's name.
    Name,
}

pub struct Setting {
    pub section: &'static str,
    pub key: &'static str,
    pub about: String,
    pub allowed: Allowed,
}

/// Joins choices as `a, b or c`.
fn either(choices: &[impl AsRef<str>]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

impl Setting {
    pub fn get(&self, settings: &Settings) -> String {
        match self.allowed {
            Allowed::Choice { get, .. } => get(settings),
            Allowed::Number(game, dimension) => dimension.get(&settings.board(game)).to_string(),
            Allowed::Sides(game) => match settings.board(game).size {
                Size { rows, cols } if rows == cols => rows.to_string(),
                Size { rows, cols } => format!("{rows}x{cols}"),
            },
            Allowed::Theme => settings.theme.clone(),
            Allowed::Name => settings.name.into(),
        }
    }

    /// Returns the value as TOML: a number or a boolean where it is one, and otherwise a string.
    pub(super) fn value(&self, settings: &Settings) -> toml_edit::Value {
        let text = self.get(settings);
        match self.allowed {
            Allowed::Theme | Allowed::Name => text.into(),
            Allowed::Choice { ref words, .. } if words != SWITCH => text.into(),
            _ => text.parse().unwrap_or_else(|_| text.into()),
        }
    }

    /// Returns the comment in the config file that states the range and the default.
    pub(super) fn range_comment(&self, themes: &[String], default: &str) -> String {
        match self.allowed {
            Allowed::Name => format!("# {}; empty by default", self.range(themes)),
            _ => format!("# {}; default {default}", self.range(themes)),
        }
    }

    /// Returns the allowed values in words.
    pub(super) fn range(&self, themes: &[String]) -> String {
        match self.allowed {
            Allowed::Choice { ref words, .. } => either(words),
            Allowed::Number(game, dimension) => dimension.limits(info(game)),
            Allowed::Sides(game) => format!("{}, or two such as \"3x5\"", Dimension::Side.limits(info(game))),
            Allowed::Theme => either(themes),
            Allowed::Name => format!("up to {} characters", PlayerName::LONGEST),
        }
    }

    /// Sets a value as a person would write it. `themes` is called only for the theme setting.
    pub(super) fn set(
        &self,
        settings: &mut Settings,
        text: &str,
        themes: impl Fn() -> Vec<String>,
    ) -> Result<(), Invalid> {
        let wrong = || invalid!("must be {}, not {}", self.range(&themes()), quoted(text));
        let word = text.trim().to_lowercase();
        match self.allowed {
            Allowed::Choice { ref words, set, .. } => {
                let word = match &*word {
                    "yes" | "on" | "1" if words == SWITCH => "true",
                    "no" | "off" | "0" if words == SWITCH => "false",
                    word => word,
                };
                if !words.contains(&word) {
                    return Err(wrong());
                }
                set(settings, word);
            }
            Allowed::Number(game, dimension) => {
                let number = dimension.read(info(game), text)?;
                dimension.set(info(game), settings.board_mut(game), number);
            }
            Allowed::Sides(game) => {
                let (rows, cols) = word.split_once(['x', '×']).unwrap_or((&word, &word));
                for (dimension, side) in [(Dimension::Rows, rows), (Dimension::Cols, cols)] {
                    let side = dimension.read(info(game), side).map_err(|_| wrong())?;
                    dimension.set(info(game), settings.board_mut(game), side);
                }
            }
            Allowed::Name => settings.name = text.parse()?,
            Allowed::Theme => {
                let plain = |name: &str| name.to_lowercase().replace(['_', ' ', '-'], "").replace("color", "colour");
                settings.theme = themes().into_iter().find(|name| plain(name) == plain(&word)).ok_or_else(wrong)?;
            }
        }
        Ok(())
    }

    /// Moves to the next value or the one before. Choices wrap round; numbers stop at their limits.
    pub fn step(&self, settings: &mut Settings, towards: Towards, themes: &[String]) {
        match self.allowed {
            Allowed::Choice { ref words, get, set } => {
                let current = get(settings);
                set(settings, towards.neighbour(&current.as_str(), words));
            }
            Allowed::Number(game, dimension) => dimension.step(info(game), settings.board_mut(game), towards),
            Allowed::Sides(game) => Dimension::Side.step(info(game), settings.board_mut(game), towards),
            Allowed::Theme => settings.theme = towards.neighbour(&settings.theme, themes),
            Allowed::Name => {}
        }
    }
}
