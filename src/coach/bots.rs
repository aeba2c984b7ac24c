//! Three players of Drop and Swap, for measuring the coach and tuning the modes.

use super::{Weighed, best};
use crate::engine::{Dice, Events, Game, Invalid, Points, Rules, Seed, Setup, Status, invalid};
use crate::games::drop::DropGame;
use crate::games::swap::SwapGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Any column with room; any swap that makes a line.
    Random,
    /// The most points now. Failing that in Drop: like on like, no pair buried, and low columns.
    Greedy,
    Coach,
}

/// How a bot's game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outing {
    pub score: Points,
    pub turns: u32,
    pub finished: bool,
}

impl Outing {
    fn of(game: impl Rules) -> Self {
        Self { score: game.score(), turns: game.turns(), finished: game.status() != Status::Playing }
    }
}

impl Bot {
    pub const ALL: [Bot; 3] = [Self::Random, Self::Greedy, Self::Coach];

    /// Plays a game to its end, or for `most_turns`.
    pub fn play(self, setup: &Setup, most_turns: u32) -> Result<Outing, Invalid> {
        match setup.game {
            Game::Drop => self.play_as::<DropGame>(setup, most_turns).map(Outing::of),
            Game::Swap => self.play_as::<SwapGame>(setup, most_turns).map(Outing::of),
            Game::Slide => Err(invalid!("Slide has a solver rather than bots")),
        }
    }

    pub(crate) fn play_as<G: Weighed>(self, setup: &Setup, most_turns: u32) -> Result<G, Invalid> {
        let mut game = G::deal(setup, &mut Events::ignored())?;
        let mut dice = Dice::new(Seed(!setup.seed.0));
        while game.status() == Status::Playing && game.turns() < most_turns {
            let choice = self.choose(&game, &mut dice);
            if choice.is_none_or(|choice| game.play(choice, &mut Events::ignored()).is_err()) {
                break;
            }
        }
        Ok(game)
    }

    fn choose<G: Weighed>(self, game: &G, dice: &mut Dice) -> Option<G::Move> {
        let rated = match self {
            Self::Random if let Some(choice) = dice.pick(&game.moves()) => return Some(choice),
            Self::Coach => game.rate(None),
            Self::Random | Self::Greedy => {
                let mut rated = game.rate_greedily();
                dice.shuffle(&mut rated);
                rated
            }
        };
        best(&rated).map(|rated| rated.choice)
    }
}
