//! Every setting, once. Reading, writing, `config show` and the Settings screen all go by this table.

use super::{Arrows, Cascade, Settings, Speed};
use crate::engine::text::quoted;
use crate::engine::{FullColumn, Game, Invalid, Mode, Size, invalid};
use crate::games::Dimension;

#[derive(Clone, Copy)]
pub enum Allowed {
    /// The choices, and how to get and set the index of the chosen one.
    Choice(&'static [&'static str], fn(&Settings) -> usize, fn(&mut Settings, usize)),
    Number(Game, Dimension),
    /// One side, or rows and columns as `3x5`.
    Sides(Game),
    /// Checked against the themes on offer, which depend on where the file is.
    Theme,
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub section: &'static str,
    pub key: &'static str,
    pub about: &'static str,
    pub allowed: Allowed,
}

const fn setting(section: &'static str, key: &'static str, allowed: Allowed, about: &'static str) -> Setting {
    Setting { section, key, about, allowed }
}

const SWITCH: &[&str] = &["false", "true"];

pub static SETTINGS: [Setting; 17] = [
    setting(
        "display",
        "theme",
        Allowed::Theme,
        "The colours. Add your own as themes/NAME.toml beside the config file.",
    ),
    setting(
        "display",
        "speed",
        Allowed::Choice(
            &["off", "fast", "normal", "slow"],
            |settings| settings.speed as usize,
            |settings, chosen| settings.speed = [Speed::Off, Speed::Fast, Speed::Normal, Speed::Slow][chosen],
        ),
        "The pace of animation. Off removes all motion and flashing.",
    ),
    setting(
        "display",
        "cascade",
        Allowed::Choice(
            &["auto", "step"],
            |settings| settings.cascade as usize,
            |settings, chosen| settings.cascade = [Cascade::Auto, Cascade::Step][chosen],
        ),
        "Step waits for a key at each set of asterisks.",
    ),
    setting(
        "display",
        "mouse",
        Allowed::Choice(SWITCH, |settings| settings.mouse.into(), |settings, chosen| settings.mouse = chosen == 1),
        "Play by mouse too. Turn it off to select text with the mouse.",
    ),
    setting(
        "display",
        "ascii",
        Allowed::Choice(SWITCH, |settings| settings.ascii.into(), |settings, chosen| settings.ascii = chosen == 1),
        "Draw with ASCII characters only.",
    ),
    setting("drop", "rows", Allowed::Number(Game::Drop, Dimension::Rows), "The height of the classic board."),
    setting("drop", "cols", Allowed::Number(Game::Drop, Dimension::Cols), "The width of the classic board."),
    setting(
        "drop",
        "types",
        Allowed::Number(Game::Drop, Dimension::Types),
        "How many letters Classic has. More is harder.",
    ),
    setting(
        "drop",
        "full_column",
        Allowed::Choice(
            &["end", "refuse"],
            |settings| settings.setup(Game::Drop, Mode::Classic).full_column as usize,
            |settings, chosen| *settings.full_column() = [FullColumn::End, FullColumn::Refuse][chosen],
        ),
        "Whether a drop into a full column ends the game or is turned down.",
    ),
    setting("swap", "rows", Allowed::Number(Game::Swap, Dimension::Rows), "The height of the classic board."),
    setting("swap", "cols", Allowed::Number(Game::Swap, Dimension::Cols), "The width of the classic board."),
    setting(
        "swap",
        "types",
        Allowed::Number(Game::Swap, Dimension::Types),
        "How many numbers Classic has. More is harder.",
    ),
    setting("swap", "target", Allowed::Number(Game::Swap, Dimension::Target), "The score that wins Classic."),
    setting("slide", "size", Allowed::Sides(Game::Slide), "The side of the board, or its rows and columns."),
    setting(
        "slide",
        "arrows",
        Allowed::Choice(
            &["tile", "gap"],
            |settings| settings.arrows as usize,
            |settings, chosen| settings.arrows = [Arrows::Tile, Arrows::Gap][chosen],
        ),
        "Whether an arrow key pushes a tile that way or moves the gap that way.",
    ),
    setting(
        "menu",
        "game",
        Allowed::Choice(
            &["drop", "swap", "slide"],
            |settings| settings.first_game as usize,
            |settings, chosen| settings.first_game = Game::ALL[chosen],
        ),
        "The game that the menu offers first.",
    ),
    setting(
        "menu",
        "mode",
        Allowed::Choice(
            &["classic", "marathon", "arcade"],
            |settings| settings.first_mode as usize,
            |settings, chosen| settings.first_mode = [Mode::Classic, Mode::Marathon, Mode::Arcade][chosen],
        ),
        "The mode that the menu offers first, where the game has it.",
    ),
];

/// The index after or before this one, wrapping round.
pub fn cycle(index: usize, count: usize, forward: bool) -> usize {
    (index + if forward { 1 } else { count - 1 }) % count
}

/// `a, b or c`.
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
            Allowed::Choice(choices, get, _) => choices[get(settings)].into(),
            Allowed::Number(game, dimension) => dimension.get(&settings.classic[game as usize]).to_string(),
            Allowed::Sides(game) => match settings.classic[game as usize].size {
                Size { rows, cols } if rows == cols => rows.to_string(),
                Size { rows, cols } => format!("{rows}x{cols}"),
            },
            Allowed::Theme => settings.theme.clone(),
        }
    }

    /// The value as TOML: a number or a boolean where it is one.
    pub(super) fn value(&self, settings: &Settings) -> toml_edit::Value {
        let text = self.get(settings);
        match self.allowed {
            Allowed::Theme => text.into(),
            _ => text.parse().unwrap_or_else(|_| text.into()),
        }
    }

    pub(super) fn range(&self, themes: &[String]) -> String {
        let span = |game, dimension: Dimension| {
            format!("{} to {}", dimension.range(game).start(), dimension.range(game).end())
        };
        match self.allowed {
            Allowed::Choice(choices, ..) => either(choices),
            Allowed::Number(game, dimension) => span(game, dimension),
            Allowed::Sides(game) => format!("{}, or two such as \"3x5\"", span(game, Dimension::Rows)),
            Allowed::Theme => either(themes),
        }
    }

    /// Sets a value as a person would write it. `themes` is asked only for the theme.
    pub(super) fn set(
        &self,
        settings: &mut Settings,
        text: &str,
        themes: impl Fn() -> Vec<String>,
    ) -> Result<(), Invalid> {
        let wrong = || invalid!("must be {}, not {}", self.range(&themes()), quoted(text));
        let word = text.trim().to_lowercase();
        match self.allowed {
            Allowed::Choice(choices, _, set) => {
                let word = match &*word {
                    "yes" | "on" | "1" if choices == SWITCH => "true",
                    "no" | "off" | "0" if choices == SWITCH => "false",
                    word => word,
                };
                set(settings, choices.iter().position(|&choice| choice == word).ok_or_else(wrong)?);
            }
            Allowed::Number(game, dimension) => {
                dimension.set(&mut settings.classic[game as usize], dimension.read(game, text)?)
            }
            Allowed::Sides(game) => {
                let (rows, cols) = word.split_once(['x', '×']).unwrap_or((&word, &word));
                for (dimension, side) in [(Dimension::Rows, rows), (Dimension::Cols, cols)] {
                    dimension
                        .set(&mut settings.classic[game as usize], dimension.read(game, side).map_err(|_| wrong())?);
                }
            }
            Allowed::Theme => {
                let plain = |name: &str| name.to_lowercase().replace(['_', ' ', '-'], "").replace("color", "colour");
                settings.theme = themes().into_iter().find(|name| plain(name) == plain(&word)).ok_or_else(wrong)?;
            }
        }
        Ok(())
    }

    /// Moves to the next value or the one before. Choices wrap round; numbers stop at their limits.
    pub fn step(&self, settings: &mut Settings, forward: bool, themes: &[String]) {
        let cycle = |index, count| cycle(index, count, forward);
        match self.allowed {
            Allowed::Choice(choices, get, set) => set(settings, cycle(get(settings), choices.len())),
            Allowed::Number(game, dimension) => dimension.step(&mut settings.classic[game as usize], forward),
            Allowed::Sides(game) => Dimension::Side.step(&mut settings.classic[game as usize], forward),
            Allowed::Theme => {
                let index = themes.iter().position(|name| *name == settings.theme).unwrap_or(0);
                settings.theme.clone_from(&themes[cycle(index, themes.len())]);
            }
        }
    }
}
