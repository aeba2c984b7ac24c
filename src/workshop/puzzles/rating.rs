//! Rates a puzzle by how often a panel of imperfect solvers makes par. Each looks a few moves ahead, and the better
//! a move then looks, the likelier it is to play it.

use super::quality::distance_from_places;
use crate::engine::{Direction, Game, Rules, Status};
use crate::games::puzzles::Rating;
use crate::games::{GameState, Move};

/// The mean rating of the solvers. It only sets where the scale lies.
const PANEL_RATING: f64 = 950.0;
/// How much of its appeal a move keeps for each point by which it looks worse: a careful solver, and a careless one.
const CARELESSNESS: [f64; 2] = [0.6, 0.8];
const WIN: i32 = -6;
const DEAD_END: i32 = 8;

/// How many moves the solvers look ahead. Slide has so few moves to choose from that it is easier to see far.
fn horizons(game: Game) -> [u32; 3] {
    if game == Game::Slide { [1, 3, 5] } else { [1, 2, 3] }
}

/// Rates the puzzle whose solutions at par are `solutions`. The chances are worked out, not sampled.
pub fn rate(start: &GameState, solutions: &[Vec<Move>]) -> Rating {
    let mut leads = Vec::new();
    for horizon in horizons(start.game()) {
        for carelessness in CARELESSNESS {
            let solver = Solver { horizon, carelessness };
            let chance: f64 = solutions.iter().map(|solution| solver.chance_to_play(start, solution)).sum();
            let chance = chance.clamp(0.0001, 0.97);
            // By Elo's formula, the puzzle is this much stronger than the solver.
            leads.push(400.0 * ((1.0 - chance) / chance).log10());
        }
    }
    let elo = PANEL_RATING + leads.iter().sum::<f64>() / leads.len() as f64;
    Rating((elo / 10.0).round() as u16 * 10)
}

struct Solver {
    horizon: u32,
    carelessness: f64,
}

impl Solver {
    fn chance_to_play(&self, start: &GameState, solution: &[Move]) -> f64 {
        let mut state = start.clone();
        let mut previous = None;
        let mut chance = 1.0;
        for (made, &choice) in solution.iter().enumerate() {
            let horizon = self.horizon.min((solution.len() - made) as u32);
            let appeal =
                |(option, next): &(Move, GameState)| self.carelessness.powi(outlook(next, *option, horizon - 1));
            let options = onward(&state, previous);
            let Some(chosen) = options.iter().find(|(option, _)| *option == choice) else { return 0.0 };
            chance *= appeal(chosen) / options.iter().map(appeal).sum::<f64>();
            state = chosen.1.clone();
            previous = Some(choice);
        }
        chance
    }
}

/// Returns the moves and where they lead, but for the one in Slide that only takes back the `previous`.
pub fn onward(state: &GameState, previous: Option<Move>) -> Vec<(Move, GameState)> {
    let takes_back = |choice: Move| match (choice, previous) {
        (Move::Slide(push), Some(Move::Slide(last))) => push.direction == last.direction.opposite(),
        _ => false,
    };
    let choices = state.moves().into_iter().filter(|&choice| !takes_back(choice));
    choices.filter_map(|choice| Some((choice, state.after(choice)?.0))).collect()
}

/// The least untidiness that `depth` more moves can reach.
fn outlook(state: &GameState, previous: Move, depth: u32) -> i32 {
    match state.status() {
        Status::Won => WIN,
        Status::Over => untidiness(state) + DEAD_END,
        Status::Playing if depth == 0 => untidiness(state),
        Status::Playing => {
            let options = onward(state, Some(previous));
            options.iter().map(|(choice, next)| outlook(next, *choice, depth - 1)).min().unwrap_or(DEAD_END)
        }
    }
}

/// How far from solved a board looks at a glance: few tiles and many pairs look good, as do tiles near their places.
fn untidiness(state: &GameState) -> i32 {
    let board = state.board();
    if state.game() == Game::Slide {
        return 3 * distance_from_places(board) as i32;
    }
    let mut untidiness = 0;
    for (pos, tile) in board.tiles() {
        let is_paired = |direction| board.size().step(pos, direction).is_some_and(|next| board[next] == Some(tile));
        untidiness += 2 - i32::from(is_paired(Direction::Right)) - i32::from(is_paired(Direction::Down));
    }
    untidiness
}
