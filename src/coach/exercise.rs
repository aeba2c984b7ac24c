//! Solves the exercise of a lesson.

use crate::engine::{Rules, Status};
use crate::games::lessons::ExerciseAim;

/// A move that leads to the aim, if any does within `moves`.
pub fn way_to<G: Rules>(aim: &ExerciseAim, game: &G, moves: u32) -> Option<G::Move> {
    if moves == 0 || game.status() != Status::Playing {
        return None;
    }
    let next: Vec<_> = game.moves().into_iter().filter_map(|choice| Some((choice, game.after(choice)?))).collect();
    let at_once = next.iter().find(|(_, (next, report))| aim.is_met(next, *report, moves == 1));
    let found = at_once.or_else(|| next.iter().find(|(_, (next, _))| way_to(aim, next, moves - 1).is_some()));
    found.map(|&(choice, _)| choice)
}
