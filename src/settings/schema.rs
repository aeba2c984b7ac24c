//! Every setting, once. Reading, writing, `config show` and the Settings screen all go by this table.

use std::str::FromStr;
use std::sync::LazyLock;

use strum::VariantNames;

use super::setting::{Allowed, SWITCH};
use super::values::Colouring;
use super::{Arrows, Cascade, Colours, Setting, Settings, Speed};
use crate::coach::HintStyle;
use crate::engine::{FullColumn, Game};
use crate::games::{Dimension, Variant, variants};

pub static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let mut settings = display_settings();
    for variant in variants::defaults() {
        settings.extend(board_settings(variant));
        settings
            .extend(game_specific_settings().into_iter().filter(|setting| setting.section == variant.game().name()));
    }
    settings.extend(menu_settings());
    settings.push(setting("player", "name", "What friends see in your challenges and invitations.", Allowed::Name));
    settings
});

fn setting(section: &'static str, key: &'static str, about: impl Into<String>, allowed: Allowed) -> Setting {
    Setting { section, key, about: about.into(), allowed }
}

fn choice(words: &[&'static str], get: fn(&Settings) -> String, set: fn(&mut Settings, &str)) -> Allowed {
    Allowed::Choice { words: words.into(), get, set }
}

fn assign<T: FromStr>(field: &mut T, word: &str) {
    if let Ok(value) = word.parse() {
        *field = value;
    }
}

/// A choice of `$words` that is kept in one field of [`Settings`].
macro_rules! field {
    ($field:ident, $words:expr) => {
        choice($words, |settings| settings.$field.to_string(), |settings, word| assign(&mut settings.$field, word))
    };
}

fn display_settings() -> Vec<Setting> {
    let display = |key, about, allowed| setting("display", key, about, allowed);
    vec![
        display("theme", "The colours. Add your own as themes/NAME.toml beside the config file.", Allowed::Theme),
        display("speed", "The pace of animation. Off removes all motion and flashing.", field!(speed, Speed::VARIANTS)),
        display("cascade", "Step waits for a key at each set of asterisks.", field!(cascade, Cascade::VARIANTS)),
        display("mouse", "Play by mouse too. Turn it off to select text with the mouse.", field!(mouse, SWITCH)),
        display("ascii", "Draw with ASCII characters only.", field!(ascii, SWITCH)),
        display(
            "colours",
            "How many colours the terminal has, if that is guessed wrongly.",
            field!(colours, Colours::VARIANTS),
        ),
    ]
}

/// Returns the settings for the parameters of a game's default mode. A game that is usually square has one setting for
/// both sides.
fn board_settings(variant: &Variant) -> Vec<Setting> {
    let info = variant.info;
    let mode = variant.mode;
    let noun = info.types.as_ref().map_or("", |types| types.noun);
    let describe = |&dimension: &Dimension| {
        let about = match dimension {
            Dimension::Rows | Dimension::Cols if info.square => return None,
            Dimension::Side | Dimension::Opponent | Dimension::Count => return None,
            Dimension::Rows => format!("The height of the {} board.", mode.name()),
            Dimension::Cols => format!("The width of the {} board.", mode.name()),
            Dimension::Types => format!("How many {noun}s {} has. More is harder.", mode.title()),
            Dimension::Target => format!("The score that wins {}.", mode.title()),
        };
        Some(setting(info.game.name(), dimension.key(), about, Allowed::Number(info.game, dimension)))
    };
    let mut settings = Vec::new();
    if info.square {
        let about = "The side of the board, or its rows and columns.";
        settings.push(setting(info.game.name(), Dimension::Side.key(), about, Allowed::Sides(info.game)));
    }
    settings.extend(variant.parameters.iter().filter_map(describe));
    settings
}

/// Returns the settings that only one game has.
fn game_specific_settings() -> [Setting; 5] {
    let full_column = choice(
        FullColumn::VARIANTS,
        |settings| settings.board(Game::Drop).full_column.to_string(),
        |settings, word| assign(&mut settings.board_mut(Game::Drop).full_column, word),
    );
    let arrows = field!(arrows, Arrows::VARIANTS);
    [
        setting(
            "drop",
            "full_column",
            "Whether a drop into a full column ends the game or is turned down.",
            full_column,
        ),
        setting("slide", "arrows", "Whether an arrow key pushes a tile that way or moves the gap that way.", arrows),
        setting(
            "slide",
            "hints",
            "Whether hints take the shortest way, or teach the method of the lessons.",
            field!(hints, HintStyle::VARIANTS),
        ),
        setting(
            "slide",
            "hover",
            "Tiles move when the pointer reaches them. Hold a button or Ctrl to pass over them.",
            field!(hover, SWITCH),
        ),
        setting(
            "slide",
            "colours",
            "Which tiles share a colour. Fringe is the order of solving.",
            field!(colouring, Colouring::VARIANTS),
        ),
    ]
}

fn menu_settings() -> [Setting; 2] {
    let games: Vec<&str> = variants::games().map(Game::name).collect();
    let mut modes = Vec::new();
    for variant in variants::games().flat_map(variants::dealt) {
        let name = variant.mode.name();
        if !modes.contains(&name) {
            modes.push(name);
        }
    }
    let game = choice(
        &games,
        |settings| settings.first_game.name().into(),
        |settings, word| assign(&mut settings.first_game, word),
    );
    let mode = choice(
        &modes,
        |settings| settings.first_mode.name().into(),
        |settings, word| assign(&mut settings.first_mode, word),
    );
    [
        setting("menu", "game", "The game that the menu offers first.", game),
        setting("menu", "mode", "The mode that the menu offers first, where the game has it.", mode),
    ]
}
