//! The settings in force.

use std::collections::HashMap;

use strum::{Display, EnumString, VariantNames};

use super::Keymap;
use crate::coach::HintStyle;
use crate::engine::{Game, Mode, PlayerName, Setup};
use crate::games::{standard, variants};

/// How fast animations play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Speed {
    Off,
    Fast,
    Normal,
    Slow,
}

/// Whether a cascade runs by itself, or waits for a key at each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Cascade {
    Auto,
    Step,
}

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Colours {
    Auto,
    #[strum(serialize = "16")]
    Sixteen,
    #[strum(serialize = "256")]
    Indexed,
    True,
}

/// What an arrow key moves in Slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Arrows {
    Tile,
    Gap,
}

/// Which tiles of Slide have one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, Display, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Colouring {
    #[default]
    Fringe,
    Rows,
    Columns,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub theme: String,
    pub speed: Speed,
    pub cascade: Cascade,
    pub mouse: bool,
    pub ascii: bool,
    pub colours: Colours,
    /// The board of each game's default mode.
    boards: HashMap<Game, Setup>,
    pub arrows: Arrows,
    pub hints: HintStyle,
    pub hover: bool,
    pub colouring: Colouring,
    /// What the menu offers first.
    pub first_game: Game,
    pub first_mode: Mode,
    pub name: PlayerName,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: "auto".into(),
            speed: Speed::Normal,
            cascade: Cascade::Auto,
            mouse: true,
            ascii: false,
            colours: Colours::Auto,
            boards: variants::games().map(|game| (game, built_in_board(game))).collect(),
            arrows: Arrows::Tile,
            hints: HintStyle::Shortest,
            hover: false,
            colouring: Colouring::Fringe,
            first_game: variants::ALL[0].game(),
            first_mode: variants::ALL[0].mode,
            name: PlayerName::default(),
            keys: Keymap::default(),
        }
    }
}

fn built_in_board(game: Game) -> Setup {
    standard(game, variants::default_of(game).mode)
}

impl Settings {
    /// Returns the configured board of a game's default mode.
    pub fn board(&self, game: Game) -> Setup {
        self.boards.get(&game).cloned().unwrap_or_else(|| built_in_board(game))
    }

    pub(super) fn board_mut(&mut self, game: Game) -> &mut Setup {
        self.boards.entry(game).or_insert_with(|| built_in_board(game))
    }

    /// Returns the configured game of a mode. Modes other than the default are tuned for boards of their own.
    pub fn setup(&self, game: Game, mode: Mode) -> Setup {
        let configured = self.board(game);
        let standard = standard(game, mode);
        if standard.mode == configured.mode {
            configured
        } else if standard.is_match() {
            // A match always refuses a drop into a full column.
            standard
        } else {
            Setup { full_column: configured.full_column, ..standard }
        }
    }

    /// Makes a menu choice the default.
    pub fn prefer(&mut self, setup: &Setup) {
        self.first_game = setup.game;
        self.first_mode = setup.mode;
        if setup.mode == self.board(setup.game).mode {
            self.boards.insert(setup.game, setup.clone());
        }
    }
}
