//! Three players of Drop and Swap, for measuring the coach and tuning the modes.

use super::{Evaluate, SearchDepth, best};
use crate::engine::{Events, Invalid, Rng, Seed, Setup, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    /// Picks any column with room, or any swap that makes a line.
    Random,
    /// Takes the most points now. Failing that, in Drop it puts like on like, buries no pair, and keeps columns low.
    Greedy,
    Coach,
}

impl Bot {
    pub const ALL: [Bot; 3] = [Self::Random, Self::Greedy, Self::Coach];

    /// Plays a game to its end, or for `most_turns`.
    pub(crate) fn play<G: Evaluate>(self, setup: &Setup, most_turns: u32) -> Result<G, Invalid> {
        let mut game = G::deal(setup, &mut Events::ignored())?;
        let mut rng = Rng::new(Seed(!setup.seed.0));
        while game.status() == Status::Playing && game.turns() < most_turns {
            let Some(choice) = self.choose(&game, &mut rng) else { break };
            if game.play(choice, &mut Events::ignored()).is_err() {
                break;
            }
        }
        Ok(game)
    }

    pub(crate) fn choose<G: Evaluate>(self, game: &G, rng: &mut Rng) -> Option<G::Move> {
        let rated = match self {
            Self::Random if let Some(choice) = rng.pick(&game.moves()) => return Some(choice),
            Self::Coach => game.rate(SearchDepth::Full, None),
            Self::Random | Self::Greedy => {
                let mut rated = game.rate_greedily();
                rng.shuffle(&mut rated);
                rated
            }
        };
        best(&rated).map(|rated| rated.choice)
    }
}
