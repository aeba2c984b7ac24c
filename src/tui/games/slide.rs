//! Slide on the full screen.

use crate::engine::{Direction, Mode, Pos, Rules, Status};
use crate::games::slide::{Push, SlideGame};
use crate::games::{GameState, Move};
use crate::settings::{Action, Arrows, Settings};
use crate::tui::board::{Look, Marks};
use crate::tui::input::{Input, Target};
use crate::tui::widgets::{ARROWS, Meter, PUSHES, Tip};

/// Returns the push that an input makes.
pub fn control(game: &SlideGame, input: Input, settings: &Settings) -> Option<Push> {
    let lane = |key: Direction| game.lane(if settings.arrows == Arrows::Gap { key.opposite() } else { key });
    let tile = match input {
        Input::Act(Action::Move(key)) => lane(key).next()?,
        Input::Act(Action::Push(key)) => lane(key).last()?,
        Input::Click(Target::Cell(pos)) => pos,
        _ => return None,
    };
    game.push_from(tile)
}

/// The moves that the pointer makes by going from one cell to another, if the settings let the gap follow it.
pub fn pointer_moves(state: &GameState, from: Option<Pos>, to: Pos, settings: &Settings) -> Vec<Move> {
    let Some(game) = state.as_slide().filter(|_| settings.hover) else { return Vec::new() };
    // A pointer that was not on the gap has to come into line with it first.
    let mut pushes =
        if from == Some(game.gap()) { game.pushes_to(to) } else { game.push_from(to).into_iter().collect() };
    // In a run, what is left of a stroke that solves one board is not meant for the next.
    if matches!(state, GameState::SlideRun(_))
        && let Some(&first) = pushes.first()
        && game.after(first).is_some_and(|(next, _)| next.status() == Status::Won)
    {
        pushes.truncate(1);
    }
    pushes.into_iter().map(Move::Slide).collect()
}

pub fn key_tips(mode: Mode, settings: &Settings) -> Vec<Tip> {
    let meaning = if settings.arrows == Arrows::Gap { "move the gap" } else { "slide" };
    let mut tips = vec![Tip::new(ARROWS, meaning)];
    if mode == Mode::Blind {
        tips.push(Tip::new(&[Action::Select], "done"));
    }
    tips.push(Tip::new(PUSHES, "whole line"));
    tips
}

pub fn marks(game: &SlideGame, hint: Option<Push>) -> Marks {
    let hinted = hint.and_then(|push| Some((game.lane(push.direction).next()?, Look::Hinted(push.direction))));
    Marks { looks: hinted.into_iter().collect(), focus: Some(game.gap()), ..Marks::default() }
}

/// How many tiles are in place.
pub fn meter(game: &SlideGame, title: String) -> Meter {
    let placed = game.placed() as u64;
    let tiles = game.board().size().cells() as u64 - 1;
    let meter = Meter::new(title, placed, tiles, format!("{placed} of {tiles} tiles in place"));
    Meter { brief: format!("{placed} of {tiles}"), ..meter }
}
