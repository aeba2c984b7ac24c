//! Exhaustive search for the puzzles of Drop and Swap, where nothing is hidden.

use super::trace::cleared_by;
use super::{Accuracy, Advice, Correction, Grade, GradedMove, Hint, PartialReview, Reason};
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
    Ok(Hint::new(choice, clears_in(moves.len())).marking(cleared_by(game, &[choice])))
}

pub fn review<G: Rules>(round: &Round<G>, draft: &PartialReview<G::Move>) {
    let mut before = shortest(&round.state_at(0));
    let (made, won) = (counted(round.steps().len(), "move"), round.state().status() == Status::Won);
    let mut review = draft.lock();
    review.comparison.push(format!("You: {} {made}", if won { "cleared in" } else { "stuck after" }));
    if let Ok(Shortest { moves, .. }) = &before {
        review.comparison.push(format!("Shortest solution: {}", counted(moves.len(), "move")));
        review.opening = moves.len() as f32;
    }
    drop(review);

    for (index, step) in round.steps().iter().enumerate() {
        let Ok(Shortest { moves, .. }) = before else { break };
        let game = round.state_at(index);
        before = shortest(&round.state_at(index + 1));
        let mut graded = GradedMove::best(&game, index, step.choice, 0.0);
        let fault = match &before {
            Ok(after) => {
                graded.forecast = after.moves.len() as f32;
                graded.loss = (after.moves.len() + 1).saturating_sub(moves.len()) as f32;
                (graded.loss > 0.0).then(|| (Grade::Mistake, format!("costs {}", counted(graded.loss, "extra move"))))
            }
            Err(Unsolved::Impossible) => {
                // It throws away all the moves that were left to make.
                graded.loss = moves.len() as f32;
                Some((Grade::Blunder, "leads to a dead end".into()))
            }
            Err(Unsolved::GaveUp) => break,
        };
        if let Some(((grade, fault), &better)) = fault.zip(moves.first()) {
            let mut correction =
                Correction::new(step.choice, better, Some(Reason::new(fault, clears_in(moves.len()), None)));
            correction.own.moves.extend(before.iter().flat_map(|after| &after.moves));
            correction.better.moves = moves;
            graded.grade = grade;
            graded.correct(&game, correction);
        }
        draft.lock().moves.push(graded);
    }

    let mut review = draft.lock();
    let sound = review.moves.iter().filter(|graded| graded.grade == Grade::Best).count();
    review.to_judge = review.moves.len();
    review.accuracy = Some(Accuracy::of(sound as f32, round.steps().len() as f32));
    review.caveat = matches!(before, Err(Unsolved::GaveUp)).then_some(GAVE_UP);
}
