//! From the flags of `drop`, `swap` and `slide` to a setup.

use super::args::Deal;
use crate::engine::{Game, Invalid, Mode, Seed, Setup, invalid};
use crate::games::{Dimension, opening_board, spec};
use crate::plain::{self, Console};
use crate::stop::Stop;
use crate::store::settings::Settings;

pub struct Request {
    pub game: Game,
    pub mode: Mode,
    /// Rows, columns, types and target, as typed.
    pub numbers: [Option<String>; 4],
    pub tiles: Option<String>,
    pub deal: Deal,
}

const DIMENSIONS: [Dimension; 4] = [Dimension::Rows, Dimension::Cols, Dimension::Types, Dimension::Target];

impl Request {
    /// The setup, with the configured value for whatever the flags leave open. In line mode, the player is asked.
    pub fn setup(&self, settings: &Settings, console: Option<&mut Console>) -> Result<Setup, Stop> {
        let mut setup = self.apply_flags(settings.setup(self.game, self.mode))?;
        if let Some(console) = console.filter(|_| self.deal.board.is_none()) {
            self.ask_the_rest(&mut setup, console)?;
        }
        opening_board(&setup)?;
        Ok(setup)
    }

    fn is_open(&self, dimension: Dimension) -> bool {
        dimension != Dimension::Target && self.numbers[dimension as usize].is_none()
    }

    fn apply_flags(&self, mut setup: Setup) -> Result<Setup, Invalid> {
        setup.seed = self.deal.seed.unwrap_or_else(Seed::fresh);
        setup.tiles.clone_from(&self.tiles);
        if let Some(text) = &self.deal.board {
            let spec = spec(self.game);
            let board = (spec.read_board)(text)?;
            setup.size = board.size();
            setup.board = Some(spec.alphabet.write_board(&board));
            if spec.types.is_some() {
                setup.types = setup.types.max(board.highest_kind() as u8);
            }
        }
        for (dimension, text) in DIMENSIONS.into_iter().zip(&self.numbers) {
            let Some(text) = text else { continue };
            if !Dimension::of(self.game, self.mode).any(|other| other == dimension) {
                return Err(invalid!("{} has no {1}: leave out --{1}", self.mode.title(), dimension.name()));
            }
            dimension.set(&mut setup, dimension.read(self.game, text)?);
        }
        Ok(setup)
    }

    fn ask_the_rest(&self, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
        // Whatever no answer could put right is reported before the first question.
        let mut most_lenient = setup.clone();
        if self.is_open(Dimension::Types) {
            Dimension::Types.set(&mut most_lenient, u64::MAX);
        }
        opening_board(&most_lenient)?;

        let open: Vec<Dimension> =
            Dimension::of(self.game, self.mode).filter(|&dimension| self.is_open(dimension)).collect();
        if spec(self.game).square && open.len() == 2 {
            return plain::ask_dimension(Dimension::Side, setup, console);
        }
        open.into_iter().try_for_each(|dimension| plain::ask_dimension(dimension, setup, console))
    }
}
