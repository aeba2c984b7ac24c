//! The game that the menu's form describes.

use crate::engine::text::capitalised;
use crate::engine::{Game, Mode, Setup, Towards};
use crate::games::daily::Daily;
use crate::games::{Dimension, Level, puzzles, spec, variant_of, variants};
use crate::settings::Settings;
use crate::tui::widgets::{PickerRow, Value};
use strum::VariantArray;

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
        let default = variants::default_of(game).mode;
        let kind = if Self::kinds(game).contains(&kind) { kind } else { Kind::Dealt(default) };
        Self { kind, setup: settings.setup(game, if let Kind::Dealt(mode) = kind { mode } else { default }) }
    }

    fn kinds(game: Game) -> Vec<Kind> {
        let dealt = variants::dealt(game).map(|variant| Kind::Dealt(variant.mode));
        dealt.chain(puzzles::variant(game).map(|_| Kind::Puzzles)).chain(Daily::of(game).map(|_| Kind::Daily)).collect()
    }

    fn level(&self) -> Option<Level> {
        variant_of(&self.setup).level_of(&self.setup)
    }

    pub fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::Game, Field::Mode];
        if let Kind::Dealt(_) = self.kind {
            fields.push(Field::Level);
            fields.extend(spec(self.setup.game).square.then_some(Field::Number(Dimension::Side)));
            fields.extend(variant_of(&self.setup).parameters.iter().copied().map(Field::Number));
        }
        fields
    }

    pub fn entry(&self, field: Field) -> PickerRow {
        let mode = match self.kind {
            Kind::Dealt(mode) => mode.title(),
            Kind::Puzzles => "Puzzles".into(),
            Kind::Daily => "Daily".into(),
        };
        match field {
            Field::Game => {
                let current = variants::games().position(|game| game == self.setup.game).unwrap_or(0);
                PickerRow::new("Game", Value::Choices(variants::games().map(Game::title).collect(), current))
            }
            Field::Mode => PickerRow::new("Mode", Value::Stepper(mode)),
            Field::Level => {
                PickerRow::new("Level", Value::Stepper(self.level().map_or("Custom".into(), |level| level.to_string())))
            }
            Field::Number(Dimension::Side) => PickerRow::new("Size", Value::Stepper(self.setup.size.to_string())),
            Field::Number(dimension) => {
                PickerRow::new(capitalised(dimension.name()), Value::Stepper(dimension.get(&self.setup).to_string()))
            }
        }
    }

    pub fn choose_game(&mut self, game: Game, settings: &Settings) {
        *self = Self::of(game, self.kind, settings);
    }

    pub fn step(&mut self, field: Field, towards: Towards, settings: &Settings) {
        let game = self.setup.game;
        match field {
            Field::Game => self.choose_game(towards.neighbour(&game, &Vec::from_iter(variants::games())), settings),
            Field::Mode => *self = Self::of(game, towards.neighbour(&self.kind, &Self::kinds(game)), settings),
            Field::Level => {
                let level = self.level().map_or(Level::Normal, |level| towards.neighbour(&level, Level::VARIANTS));
                if let Some(preset) = variant_of(&self.setup).preset(level) {
                    self.setup = Setup { full_column: self.setup.full_column, ..preset };
                }
            }
            Field::Number(dimension) => dimension.step(spec(game), &mut self.setup, towards),
        }
    }
}
