//! From the flags of a game's subcommand to a setup.

use crate::engine::{Invalid, Seed, Setup, invalid};
use crate::games::{Dimension, Variant, opening_board};
use crate::plain::{self, Console};
use crate::settings::Settings;
use crate::stop::Stop;

pub struct Request {
    pub variant: &'static Variant,
    /// As typed.
    pub numbers: Vec<(Dimension, String)>,
    pub tiles: Option<String>,
    pub board: Option<String>,
    pub seed: Option<Seed>,
    pub plain: bool,
}

impl Request {
    /// The setup, with the configured value for whatever the flags leave open. In line mode, the player is asked.
    pub fn setup(&self, settings: &Settings, console: Option<&mut Console>) -> Result<Setup, Stop> {
        let mut setup = self.apply_flags(settings.setup(self.variant.game(), self.variant.mode))?;
        if self.board.is_none()
            && let Some(console) = console
        {
            self.ask_the_rest(&mut setup, console)?;
        }
        opening_board(&setup)?;
        Ok(setup)
    }

    /// Whether line mode asks for it.
    fn is_open(&self, dimension: Dimension) -> bool {
        // Such a mode is tuned for its one board.
        if self.variant.is_match() {
            return false;
        }
        let is_given = |wanted| self.numbers.iter().any(|&(given, _)| given == wanted);
        match dimension {
            Dimension::Rows | Dimension::Cols => !is_given(dimension) && !is_given(Dimension::Side),
            Dimension::Types => !is_given(dimension),
            _ => false,
        }
    }

    fn apply_flags(&self, mut setup: Setup) -> Result<Setup, Invalid> {
        let info = self.variant.info;
        setup.seed = self.seed.unwrap_or_else(Seed::fresh);
        setup.tiles.clone_from(&self.tiles);
        if let Some(text) = &self.board {
            let board = (info.read_board)(text)?;
            setup.size = board.size();
            setup.board = Some(info.alphabet.write_board(&board));
            if info.types.is_some() {
                setup.types = setup.types.max(board.highest_kind() as u8);
            }
        }
        for &(dimension, ref text) in &self.numbers {
            if dimension != Dimension::Side && !self.variant.has(dimension) {
                return Err(invalid!("{} has no {1}: leave out --{1}", self.variant.mode.title(), dimension.name()));
            }
            dimension.set(info, &mut setup, dimension.read(info, text)?);
        }
        Ok(setup)
    }

    fn ask_the_rest(&self, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
        // Whatever no answer could put right is reported before the first question.
        let mut most_lenient = setup.clone();
        if self.is_open(Dimension::Types) {
            Dimension::Types.set(self.variant.info, &mut most_lenient, u64::MAX);
        }
        opening_board(&most_lenient)?;

        if self.variant.info.square && self.is_open(Dimension::Rows) && self.is_open(Dimension::Cols) {
            return plain::ask_dimension(Dimension::Side, setup, console);
        }
        for &dimension in self.variant.parameters.iter().filter(|&&dimension| self.is_open(dimension)) {
            plain::ask_dimension(dimension, setup, console)?;
        }
        Ok(())
    }
}

pub fn read_seed(text: &str) -> Result<Seed, Invalid> {
    text.trim().parse().map(Seed).map_err(|_| invalid!("a seed is a whole number from 0 to {}", u64::MAX))
}
