//! Exhaustive search for the puzzles of Drop and Swap, where nothing is hidden.

use super::{Advice, Hint, Moment, Review, Weighed};
use crate::engine::text::counted;
use crate::engine::{Board, Round, Rules, Status};
use std::collections::HashMap;

/// Far more than any built-in puzzle has. It guards against a record that only claims to be a puzzle.
const MOST_POSITIONS: usize = 400_000;

const GAVE_UP: &str = "The coach gave up: there are too many positions to search. It may still have a solution.";

/// One shortest solution, and how many there are of that length.
pub struct Shortest<M> {
    pub moves: Vec<M>,
    pub ways: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    Impossible,
    GaveUp,
}

struct Branch<G: Rules> {
    game: G,
    moves: Vec<G::Move>,
    ways: u64,
}

/// Breadth-first search. After the same number of moves, equal boards are equal positions.
pub fn shortest<G: Rules>(start: &G) -> Result<Shortest<G::Move>, Unsolved> {
    let mut layer = vec![Branch { game: start.clone(), moves: Vec::new(), ways: 1 }];
    let mut positions = 0;
    while !layer.is_empty() {
        if let Some(won) = layer.iter().find(|branch| branch.game.status() == Status::Won) {
            return Ok(Shortest { moves: won.moves.clone(), ways: won.ways });
        }
        let mut next: Vec<Branch<G>> = Vec::new();
        let mut places: HashMap<Board, usize> = HashMap::new();
        for branch in layer.iter().filter(|branch| branch.game.status() == Status::Playing) {
            for choice in branch.game.moves() {
                positions += 1;
                if positions > MOST_POSITIONS {
                    return Err(Unsolved::GaveUp);
                }
                let Some((game, _)) = branch.game.after(choice).filter(|(game, _)| game.status() != Status::Over)
                else {
                    continue;
                };
                let place = *places.entry(game.board().clone()).or_insert(next.len());
                match next.get_mut(place) {
                    Some(known) => known.ways = known.ways.saturating_add(branch.ways),
                    None => {
                        next.push(Branch { game, moves: [&branch.moves[..], &[choice]].concat(), ways: branch.ways })
                    }
                }
            }
        }
        layer = next;
    }
    Err(Unsolved::Impossible)
}

fn clears_in(moves: usize) -> String {
    format!("clears the board in {}", counted(moves, "move"))
}

pub fn hint<G: Rules>(game: &G) -> Advice<G::Move> {
    let moves = match shortest(game) {
        Ok(found) => found.moves,
        Err(Unsolved::Impossible) => Vec::new(),
        Err(Unsolved::GaveUp) => return Err(GAVE_UP.into()),
    };
    let choice = *moves.first().ok_or("Dead end: the board cannot be cleared from here. Undo or retry.")?;
    Ok(Hint { choice, why: clears_in(moves.len()) })
}

pub fn review<G: Weighed>(round: &Round<G>) -> Review<G::Move> {
    let mut before = shortest(&round.state_at(0));
    let (made, won) = (counted(round.steps().len(), "move"), round.state().status() == Status::Won);
    let mut review = Review::new(vec![format!("You: {} {made}", if won { "cleared in" } else { "stuck after" })]);
    review
        .comparison
        .extend(before.iter().map(|found| format!("Shortest solution: {}", counted(found.moves.len(), "move"))));
    for (index, step) in round.steps().iter().enumerate() {
        let Ok(Shortest { moves, .. }) = before else { break };
        before = shortest(&round.state_at(index + 1));
        let cost = match &before {
            Ok(after) if after.moves.len() < moves.len() => continue,
            Ok(after) => format!("costs {}", counted(after.moves.len() + 1 - moves.len(), "extra move")),
            Err(Unsolved::Impossible) => "leads to a dead end".into(),
            Err(Unsolved::GaveUp) => break,
        };
        let better = moves.first().map(|&choice| Hint { choice, why: clears_in(moves.len()) });
        review
            .moments
            .extend(better.map(|better| Moment::new(&round.state_at(index), index, step.choice, cost, better)));
    }
    if matches!(before, Err(Unsolved::GaveUp)) {
        review.all_clear = GAVE_UP;
    }
    review
}
