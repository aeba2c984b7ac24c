//! Tests what a review says that a move cost, against play-outs by the player who made it.

use super::bots::bot_move;
use super::for_each_number;
use super::habits::play_on;
use crate::coach::bots::Bot;
use crate::coach::{Coach, DISCOUNT, GradedMove, JobHandle, Objective, PartialReview};
use crate::engine::{Events, Rng, Rules, Seed, Setup};
use crate::games::{GameState, Move};

const FLAGS_PER_GAME: usize = 8;
/// The strengths of players were fitted on seeds below this.
const FIRST_SEED: u64 = 1000;

/// A move that a review called an inaccuracy or worse.
pub struct Flag {
    pub has_reason: bool,
    /// What the move would have cost the coach.
    pub loss: f32,
    /// What the review said that it cost this player.
    pub cost: f32,
    /// What it cost this player in the play-outs.
    pub measured: f32,
}

/// A greedy player who makes one move in so many at random.
#[derive(Clone, Copy)]
struct Careless {
    random_every: usize,
}

impl Careless {
    fn choose(self, state: &GameState, rng: &mut Rng) -> Option<Move> {
        let bot = if rng.below(self.random_every) == 0 { Bot::Random } else { Bot::Greedy };
        bot_move(bot, state, rng)
    }

    /// Plays on from the move `first` in a made-up future, and returns the result in the unit of `objective`.
    fn play_out(self, start: &GameState, first: Move, future: Seed, objective: Objective) -> f32 {
        let start = match start {
            GameState::Drop(game) => GameState::Drop(game.imagine(future)),
            GameState::Swap(game) => GameState::Swap(game.imagine(Some(future))),
            GameState::Journey(game) => GameState::Journey(game.imagine(Some(future))),
            _ => panic!("only games of chance for one have costs"),
        };
        let mut rng = Rng::new(Seed(!future.0));
        let mut first = Some(first);
        let round = play_on(start, &mut |state| first.take().or_else(|| self.choose(state, &mut rng)));
        let end = round.state();
        match objective {
            Objective::Life => DISCOUNT.powi(round.steps().len() as i32) * objective.at_the_end(),
            _ => objective.banked(end),
        }
    }
}

/// Reviews `games` of a greedy player who makes one move in `random_every` at random. Some of the flagged moves of each
/// are played out against the move that was offered, in `pairs` futures that the review has not seen.
pub fn flags(setup: &Setup, random_every: usize, games: u64, pairs: u64) -> Vec<Flag> {
    let player = Careless { random_every };
    let of_game =
        |nth| flags_of_game(&setup.clone().with_seed(Seed(FIRST_SEED + nth)), player, pairs).unwrap_or_default();
    for_each_number(games, of_game).into_iter().flatten().collect()
}

fn flags_of_game(setup: &Setup, player: Careless, pairs: u64) -> Option<Vec<Flag>> {
    let mut rng = Rng::new(setup.seed);
    let round =
        play_on(GameState::deal(setup, &mut Events::ignored()).ok()?, &mut |state| player.choose(state, &mut rng));
    let review = PartialReview::new(setup.clone());
    Coach::new(None).review(&round, &JobHandle::default(), &review);
    let objective = review.lock().objective;
    let mut moves = review.lock().moves().to_vec();
    rng.shuffle(&mut moves);
    let flag = |graded: &GradedMove| {
        let correction = graded.correction.as_ref()?;
        let start = round.state_at(graded.index);
        let difference = |nth: u64| {
            let future = Seed(u64::MAX - nth - pairs * (setup.seed.0 * 1000 + graded.index as u64));
            let result = |first| player.play_out(&start, first, future, objective);
            result(correction.choice()) - result(graded.choice)
        };
        let measured = (0..pairs).map(difference).sum::<f32>() / pairs as f32;
        Some(Flag { has_reason: correction.reason.is_some(), loss: graded.loss, cost: graded.cost, measured })
    };
    Some(moves.iter().filter_map(flag).take(FLAGS_PER_GAME).collect())
}
