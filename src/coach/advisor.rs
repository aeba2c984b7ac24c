//! What the rest of the program asks of the coach, passed on to the part that knows the game.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Reason;
use super::correction::plainest_reason;
use super::grading::{self, Grader};
use super::solver::TableCache;
use super::{
    Course, Evaluate, GradedMove, HintResult, HintStyle, JobHandle, Objective, PartialReview, SearchDepth, best,
    puzzle, slide,
};
use super::{DropFacts, HabitTally, SwapFacts, habit};
use crate::engine::{Events, Mode, Round, Tile, TurnOrder};
use crate::games::record::Playthrough;
use crate::games::swap::journey::goals;
use crate::games::{GameState, Move};

/// The coach, with what it remembers from one hint to the next. A clone shares that memory.
#[derive(Clone)]
pub struct Coach {
    pub tables: Arc<TableCache>,
    pub(super) plan: Arc<Mutex<Option<slide::SlidePlan>>>,
}

impl Coach {
    /// Makes a coach that keeps the solver's tables in the folder `cache`, if it ever needs them.
    pub fn new(cache: Option<PathBuf>) -> Self {
        Self { tables: TableCache::new(cache), plan: Arc::default() }
    }

    /// Makes a second coach with the same tables, for another game at the same time.
    pub fn colleague(&self) -> Self {
        Self { tables: Arc::clone(&self.tables), plan: Arc::default() }
    }

    /// Suggests a move and says why. It reads the true board of a blind solve, so check `Variant::hints` first.
    pub fn hint(&self, state: &GameState, style: HintStyle, job: &JobHandle) -> HintResult {
        if style == HintStyle::Method
            && let Some(hint) = slide::method_hint(state)
        {
            return Ok(hint);
        }
        match state {
            GameState::Drop(game) if game.mode() == Mode::Puzzle => puzzle::hint(game),
            GameState::Swap(game) if game.mode() == Mode::Puzzle => puzzle::hint(game),
            GameState::Drop(game) => best_move(game),
            GameState::Versus(game) => best_move(&**game),
            GameState::Swap(game) => best_move(game),
            GameState::Journey(game) => best_move(game),
            GameState::Slide(game) => slide::hint(game, self, job),
            GameState::SlideRun(run) => slide::hint(run.game(), self, job),
            GameState::Blind(blind) => slide::hint(blind.game(), self, job),
        }
    }

    /// Returns the move that the coach makes in a game of its own.
    pub fn own_move(&self, state: &GameState, job: &JobHandle) -> Option<Move> {
        match self.hint(state, HintStyle::Shortest, job) {
            Ok(hint) => Some(hint.choice),
            Err(_) if matches!(state, GameState::Blind(_)) => Some(Move::Done),
            Err(_) => None,
        }
    }

    /// Looks back over a game, and fills `review` in as it goes. A cancelled review is left incomplete.
    pub fn review(&self, round: &Round<GameState>, job: &JobHandle, review: &PartialReview) {
        if let GameState::Journey(end) = round.state() {
            review.lock().goals_left = goals::in_words(end.standings());
        }
        match round.start().clone() {
            GameState::Drop(start) if start.mode() == Mode::Puzzle => {
                puzzle::review(&round.replayed_from(start), review);
            }
            GameState::Swap(start) if start.mode() == Mode::Puzzle => {
                puzzle::review(&round.replayed_from(start), review);
            }
            GameState::Drop(start) => grading::review_solo(&round.replayed_from(start), job, review),
            GameState::Versus(start) => grading::review_match(&round.replayed_from(*start), job, review),
            GameState::Swap(start) => grading::review_solo(&round.replayed_from(start), job, review),
            GameState::Journey(start) => grading::review_solo(&round.replayed_from(start), job, review),
            GameState::Slide(start) => slide::review_classic(&round.replayed_from(start), self, job, review),
            GameState::SlideRun(start) => slide::review_run(&round.replayed_from(start), self, job, review),
            GameState::Blind(start) => slide::review_blind(&round.replayed_from(start), self, job, review),
        }
        let mut review = review.lock();
        if review.objective == Objective::Moves {
            review.course = Course::of_counted(&review);
        }
    }
}

fn best_move(game: &impl Evaluate) -> HintResult {
    let top = best(&game.rate(SearchDepth::Full, None)).ok_or("There is no move to suggest.")?;
    Ok(game.explain(top.choice))
}

/// Lets the coach play the same deal as the player, if it is a solo game of chance.
pub fn play_same_deal(played: &Playthrough, job: &JobHandle) -> Option<Round<GameState>> {
    let player = &played.round;
    let moves = match player.start().clone() {
        _ if played.setup().is_puzzle() => return None,
        GameState::Drop(start) => grading::play_own_game(start, player, job),
        GameState::Swap(start) => grading::play_own_game(start, player, job),
        GameState::Journey(start) => grading::play_own_game(start, player, job),
        GameState::Versus(_) | GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => return None,
    };
    let mut round = Round::new(player.start().clone());
    for choice in moves {
        round.play(choice, Duration::ZERO, &mut Events::ignored()).ok()?;
    }
    Some(round)
}

/// Grades `choice` in place of the move after `made` others, in a game of chance for one.
pub fn grade(round: &Round<GameState>, made: usize, choice: Move) -> Option<(GradedMove, Objective)> {
    fn grade_in<G: Evaluate>(round: &Round<G>, made: usize, choice: Move) -> Option<(GradedMove, Objective)> {
        let game = round.state_at(made);
        let graded = Grader::new(round).grade(&game, made, choice.try_into().ok()?)?;
        Some((graded, game.objective()))
    }
    match round.start().clone() {
        GameState::Drop(start) => grade_in(&round.replayed_from(start), made, choice),
        GameState::Swap(start) => grade_in(&round.replayed_from(start), made, choice),
        GameState::Journey(start) => grade_in(&round.replayed_from(start), made, choice),
        GameState::Versus(_) | GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => None,
    }
}

/// Says why `better` is better than the move that was made after `made` others, in a game of chance for one.
pub fn reason_for(round: &Round<GameState>, made: usize, better: Move) -> Option<Reason> {
    let own = round.steps().get(made)?.choice;
    match round.state_at(made) {
        GameState::Drop(game) => plainest_reason(&game, own.try_into().ok()?, better.try_into().ok()?),
        GameState::Swap(game) => plainest_reason(&game, own.try_into().ok()?, better.try_into().ok()?),
        GameState::Journey(game) => plainest_reason(&game, own.try_into().ok()?, better.try_into().ok()?),
        GameState::Versus(_) | GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => None,
    }
}

/// Returns a copy of the game in which moves give nothing away: after the tiles on show, it deals `supposed`.
pub fn without_hidden_tiles(state: GameState, supposed: &[Tile]) -> GameState {
    match state {
        GameState::Drop(game) if game.mode() == Mode::Puzzle => GameState::Drop(game),
        GameState::Drop(game) => GameState::Drop(game.without_hidden_tiles(supposed)),
        GameState::Versus(game) => GameState::Versus(Box::new(game.without_hidden_tiles(supposed))),
        GameState::Swap(game) => GameState::Swap(game.without_hidden_tiles(supposed)),
        GameState::Journey(game) => GameState::Journey(game.without_hidden_tiles(supposed)),
        GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => state,
    }
}

/// Counts the lapses of each habit just as a review does, but searches only the moves that look like lapses.
pub fn tally_habits(round: &Round<GameState>) -> Vec<HabitTally> {
    fn tally<G: Evaluate>(round: &Round<G>, order: TurnOrder) -> Vec<HabitTally> {
        let grader = Grader::new(round);
        habit::tally(round, order, &|_, game| game.rate(G::GLANCE, None), &|_, game, choice| {
            grader.is_best(game, choice)
        })
    }
    match round.start().clone() {
        GameState::Drop(start) => tally(&round.replayed_from(start), TurnOrder::SOLO),
        GameState::Versus(start) => {
            let order = start.opponent().turn_order();
            tally(&round.replayed_from(*start), order)
        }
        GameState::Swap(start) => tally(&round.replayed_from(start), TurnOrder::SOLO),
        GameState::Journey(start) => tally(&round.replayed_from(start), TurnOrder::SOLO),
        GameState::Slide(_) | GameState::SlideRun(_) | GameState::Blind(_) => Vec::new(),
    }
}

/// Returns what the player to move can see of each drop, in a game of Drop.
pub fn drop_facts(state: &GameState) -> Vec<DropFacts> {
    match state {
        GameState::Drop(game) => super::drop::evaluate::drop_facts(game),
        GameState::Versus(game) => super::versus::drop_facts(game),
        _ => Vec::new(),
    }
}

/// Returns what the player can see of each swap that clears something, in a game of Swap.
pub fn swap_facts(state: &GameState) -> Vec<SwapFacts> {
    match state {
        GameState::Swap(game) => SwapFacts::of_each(game),
        GameState::Journey(game) => SwapFacts::of_each(game),
        _ => Vec::new(),
    }
}
