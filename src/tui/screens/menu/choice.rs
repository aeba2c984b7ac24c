//! The game that the menu's form describes.

use crate::engine::text::capitalised;
use crate::engine::{Game, Mode, Setup};
use crate::games::{Dimension, PRESET_NAMES, spec};
use crate::store::settings::{Settings, cycle};
use crate::tui::widgets::{Entry, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dealt(Mode),
    Puzzles,
    Daily,
}

/// A row of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Game,
    Mode,
    Level,
    Number(Dimension),
}

pub struct Choice {
    pub kind: Kind,
    pub setup: Setup,
}

impl Choice {
    pub fn configured(settings: &Settings) -> Self {
        Self::of(settings.first_game, Kind::Dealt(settings.first_mode), settings)
    }

    /// A mode that the game lacks gives Classic.
    fn of(game: Game, kind: Kind, settings: &Settings) -> Self {
        let kind = if Self::kinds(game).contains(&kind) { kind } else { Kind::Dealt(Mode::Classic) };
        Self { kind, setup: settings.setup(game, if let Kind::Dealt(mode) = kind { mode } else { Mode::Classic }) }
    }

    fn kinds(game: Game) -> Vec<Kind> {
        spec(game).modes.iter().map(|spec| Kind::Dealt(spec.mode)).chain([Kind::Puzzles, Kind::Daily]).collect()
    }

    fn level(&self) -> Option<usize> {
        (0..PRESET_NAMES.len())
            .find(|&level| spec(self.setup.game).preset(self.setup.mode, level).contest() == self.setup.contest())
    }

    pub fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::Game, Field::Mode];
        if let Kind::Dealt(mode) = self.kind {
            fields.push(Field::Level);
            fields.extend(spec(self.setup.game).square.then_some(Field::Number(Dimension::Side)));
            fields.extend(Dimension::of(self.setup.game, mode).map(Field::Number));
        }
        fields
    }

    pub fn entry(&self, field: Field) -> Entry {
        let mode = match self.kind {
            Kind::Dealt(mode) => mode.title(),
            Kind::Puzzles => "Puzzles",
            Kind::Daily => "Daily",
        };
        match field {
            Field::Game => {
                Entry::new("Game", Value::Choices(Game::ALL.map(Game::title).into(), self.setup.game as usize))
            }
            Field::Mode => Entry::new("Mode", Value::Stepper(mode.into())),
            Field::Level => {
                Entry::new("Level", Value::Stepper(self.level().map_or("Custom", |level| PRESET_NAMES[level]).into()))
            }
            Field::Number(Dimension::Side) => Entry::new("Size", Value::Stepper(self.setup.size.to_string())),
            Field::Number(dimension) => {
                Entry::new(capitalised(dimension.name()), Value::Stepper(dimension.get(&self.setup).to_string()))
            }
        }
    }

    pub fn choose_game(&mut self, game: Game, settings: &Settings) {
        *self = Self::of(game, self.kind, settings);
    }

    pub fn step(&mut self, field: Field, forward: bool, settings: &Settings) {
        let cycle = |index, count| cycle(index, count, forward);
        let game = self.setup.game;
        match field {
            Field::Game => self.choose_game(Game::ALL[cycle(game as usize, Game::ALL.len())], settings),
            Field::Mode => {
                let kinds = Self::kinds(game);
                let index = kinds.iter().position(|&kind| kind == self.kind).unwrap_or(0);
                *self = Self::of(game, kinds[cycle(index, kinds.len())], settings);
            }
            Field::Level => {
                let preset = spec(game)
                    .preset(self.setup.mode, self.level().map_or(1, |level| cycle(level, PRESET_NAMES.len())));
                self.setup = Setup { full_column: self.setup.full_column, ..preset };
            }

            Field::Number(dimension) => dimension.step(&mut self.setup, forward),
        }
    }
}
