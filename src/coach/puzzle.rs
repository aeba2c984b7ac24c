//! Exhaustive search where nothing is hidden: the puzzles of Drop and Swap, and the exercises of the lessons.

use std::collections::HashSet;

use super::hint::cleared_by;
use super::{
    Accuracy, Caveat, Correction, Findings, Grade, GradedMove, Grades, Hint, HintResult, PartialReview, Reason,
    Variation,
};
use crate::engine::text::counted;
use crate::engine::{Board, Round, Rules, Status};
use crate::games::Move;
use crate::games::lessons::ExerciseAim;

/// Where a search gives up. No built-in puzzle comes near it: it guards against a record that only claims to be a
/// puzzle.
const MOST_POSITIONS: usize = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    Impossible,
    GaveUp,
}

/// A position in the search, with one shortest way to it.
struct PuzzleNode<G: Rules> {
    game: G,
    moves: Vec<G::Move>,
}

/// Finds a shortest solution by breadth-first search. After the same number of moves, equal boards are equal positions.
pub fn shortest<G: Rules>(start: &G) -> Result<Vec<G::Move>, Unsolved> {
    let mut layer = vec![PuzzleNode { game: start.clone(), moves: Vec::new() }];
    let mut positions = 0;
    while !layer.is_empty() {
        if let Some(won) = layer.iter().find(|node| node.game.status() == Status::Won) {
            return Ok(won.moves.clone());
        }
        let mut next: Vec<PuzzleNode<G>> = Vec::new();
        let mut reached: HashSet<Board> = HashSet::new();
        for node in layer.iter().filter(|node| node.game.status() == Status::Playing) {
            for choice in node.game.moves() {
                positions += 1;
                if positions > MOST_POSITIONS {
                    return Err(Unsolved::GaveUp);
                }
                let Some((game, _)) = node.game.after(choice) else { continue };
                if game.status() != Status::Over && reached.insert(game.board().clone()) {
                    next.push(PuzzleNode { game, moves: [&node.moves[..], &[choice]].concat() });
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

pub fn hint<G: Rules<Move: Into<Move>>>(game: &G) -> HintResult {
    let moves = match shortest(game) {
        Ok(moves) => moves,
        Err(Unsolved::Impossible) => Vec::new(),
        Err(Unsolved::GaveUp) => return Err(Caveat::TooManyPositions.sentence().into()),
    };
    let choice = *moves.first().ok_or("Dead end: the board cannot be cleared from here. Undo or retry.")?;
    Ok(Hint::new(choice, clears_in(moves.len())).marking(cleared_by(game, &[choice])))
}

pub fn review<G: Rules<Move: Into<Move>>>(round: &Round<G>, review: &PartialReview) {
    let moves = round.steps().len();
    let mut before = shortest(round.start());
    let fewest = before.as_ref().ok().map(Vec::len);
    review.lock().findings = Findings::Puzzle { moves, is_cleared: round.state().status() == Status::Won, fewest };
    review.lock().grades = fewest.map(|fewest| Grades::new(fewest as f32, moves));
    for (index, step) in round.steps().iter().enumerate() {
        let Ok(solution) = before else { break };
        before = shortest(&round.state_at(index + 1));
        let rest = match &before {
            Ok(after) => Some(&after[..]),
            Err(Unsolved::Impossible) => None,
            Err(Unsolved::GaveUp) => break,
        };
        review.add_move(grade(&round.state_at(index), index, step.choice, &solution, rest));
    }
    let mut review = review.lock();
    let sound = review.moves().iter().filter(|graded| graded.grade == Grade::Best).count();
    if let Some(grades) = &mut review.grades {
        // Nothing is judged after a dead end.
        grades.total = grades.moves.len();
    }
    review.accuracy = Some(Accuracy::of(sound as f32, moves as f32));
    review.caveat = matches!(before, Err(Unsolved::GaveUp)).then_some(Caveat::TooManyPositions);
}

/// Grades a move by the shortest `solution` before it and the shortest `rest` after it, which is `None` at a dead end.
fn grade<G: Rules<Move: Into<Move>>>(
    game: &G,
    index: usize,
    choice: G::Move,
    solution: &[G::Move],
    rest: Option<&[G::Move]>,
) -> GradedMove {
    let mut graded = GradedMove::best(game, index, choice, rest.map_or(0, <[_]>::len) as f32);
    // A dead end throws away all the moves that were left to make.
    let loss = rest.map_or(solution.len(), |rest| (rest.len() + 1).saturating_sub(solution.len()));
    graded.loses_exactly(loss);
    if loss == 0 || solution.is_empty() {
        return graded;
    }
    let (grade, fault) = match rest {
        Some(_) => (Grade::Mistake, format!("costs {}", counted(loss, "extra move"))),
        None => (Grade::Blunder, "leads to a dead end".into()),
    };
    let own = Variation::new(&[&[choice], rest.unwrap_or_default()].concat(), Vec::new());
    let reason = Reason::new(fault, clears_in(solution.len()), None);
    let correction = Correction::showing(own, Variation::new(solution, Vec::new()), Some(reason));
    graded.grade = grade;
    graded.correct(game, solution[0], correction);
    graded
}

/// Solves a lesson's exercise: returns a move that leads to the aim, if any does within `moves`.
pub fn way_to<G: Rules>(aim: &ExerciseAim, game: &G, moves: u32) -> Option<G::Move> {
    if moves == 0 || game.status() != Status::Playing {
        return None;
    }
    let next: Vec<_> = game.moves().into_iter().filter_map(|choice| Some((choice, game.after(choice)?))).collect();
    let at_once = next.iter().find(|(_, (next, report))| aim.is_met(next, *report, moves == 1));
    let found = at_once.or_else(|| next.iter().find(|(_, (next, _))| way_to(aim, next, moves - 1).is_some()));
    found.map(|&(choice, _)| choice)
}
