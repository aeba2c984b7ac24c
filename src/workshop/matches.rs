//! Matches between bots, for tuning Versus.

use crate::coach::versus::choose;
use crate::engine::{Events, Game, Invalid, Mode, Opponent, Rules, Seed, Status};
use crate::games::drop::versus::Match;
use crate::games::standard;

#[derive(Clone, Copy, Debug)]
pub enum Contender {
    Bot(Opponent),
    /// Drops where the other side just did. Where it cannot, it plays as the coach does.
    Copycat,
}

/// Whether the first of the two wins on the standard board, and the drops that it makes.
pub fn play_match(contenders: [Contender; 2], seed: Seed) -> Result<(bool, u32), Invalid> {
    let mut game = Match::deal(&standard(Game::Drop, Mode::Versus).with_seed(seed), &mut Events::ignored())?;
    let mut last = None;
    while game.status() == Status::Playing {
        last = match contenders[game.seat_to_move().index()] {
            Contender::Bot(opponent) => choose(opponent, &game),
            Contender::Copycat if last.is_some_and(|column| game.moves().contains(&column)) => last,
            Contender::Copycat => choose(Opponent::Owl, &game),
        };
        let Some((next, _)) = last.and_then(|column| game.after(column)) else { break };
        game = next;
    }
    Ok((game.status() == Status::Won, game.turns()))
}
