//! Games played by bots, for measuring the coach and tuning the modes.

use crate::coach::bots::Bot;
use crate::coach::versus::choose;
use crate::engine::{Events, Game, Invalid, Mode, Opponent, Points, Rng, Rules, Seed, Setup, Status};
use crate::games::drop::versus::Match;
use crate::games::{GameState, Move, standard};

/// Runs `$body` with `$rules` as the type that plays `$setup`, which must be a solo game of chance.
///
/// The body is compiled once for each of three types, so keep what it calls small.
macro_rules! with_evaluated {
    ($setup:expr, $rules:ident => $body:expr) => {
        match $setup.game {
            $crate::engine::Game::Drop if $setup.mode == $crate::engine::Mode::Versus => {
                panic!("Versus is not a solo game")
            }
            $crate::engine::Game::Drop => {
                type $rules = $crate::games::drop::DropGame;
                $body
            }
            $crate::engine::Game::Swap if $setup.mode == $crate::engine::Mode::Journey => {
                type $rules = $crate::games::swap::journey::JourneyGame;
                $body
            }
            $crate::engine::Game::Swap => {
                type $rules = $crate::games::swap::SwapGame;
                $body
            }
            $crate::engine::Game::Slide => panic!("Slide has no bots"),
        }
    };
}
pub(crate) use with_evaluated;

/// Returns a bot's move in any game but Slide, which has a solver rather than bots.
pub fn bot_move(bot: Bot, state: &GameState, rng: &mut Rng) -> Option<Move> {
    match state {
        GameState::Drop(game) => bot.choose(game, rng).map(Move::from),
        GameState::Versus(game) => bot.choose(&**game, rng).map(Move::from),
        GameState::Swap(game) => bot.choose(game, rng).map(Move::from),
        GameState::Journey(game) => bot.choose(game, rng).map(Move::from),
        GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => panic!("Slide has no bots"),
    }
}

/// How a bot's game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotResult {
    pub score: Points,
    pub turns: u32,
    pub finished: bool,
}

impl BotResult {
    fn of(game: impl Rules) -> Self {
        Self { score: game.score(), turns: game.turns(), finished: game.status() != Status::Playing }
    }
}

/// Lets a bot play to the end, or for `most_turns`.
pub fn play_bot(bot: Bot, setup: &Setup, most_turns: u32) -> Result<BotResult, Invalid> {
    if setup.mode == Mode::Versus {
        return bot.play::<Match>(setup, most_turns).map(BotResult::of);
    }
    with_evaluated!(setup, G => bot.play::<G>(setup, most_turns).map(BotResult::of))
}

/// A player in a match between bots.
#[derive(Clone, Copy, Debug)]
pub enum Contender {
    Bot(Opponent),
    /// Drops where the other side just did. Where it cannot, it plays as the coach does.
    Copycat,
}

/// Plays a match on the standard board. Returns whether the first contender won, and the drops that it made.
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
