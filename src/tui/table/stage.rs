//! What is shown of a board, as against its state.

use crate::engine::{Board, Event, Points};
use crate::tui::animation::{Animation, Tempo};
use crate::tui::board::{Marks, Scene, Viewport};
use crate::tui::games::Playable;
use std::time::Instant;

/// The board's moving parts.
#[derive(Default)]
pub struct Stage {
    pub animation: Option<Animation>,
    pub viewport: Viewport,
}

impl Stage {
    /// Starts to show `events`, which began on `board`.
    pub fn perform(&mut self, board: Board, events: Vec<Event>, tempo: Tempo, waits_at_sets: bool, now: Instant) {
        self.animation = Some(Animation::new(board, events, tempo, waits_at_sets, now));
    }

    pub fn advance(&mut self, now: Instant) {
        self.animation.iter_mut().for_each(|animation| animation.advance(now));
    }

    pub fn is_behind(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_behind)
    }

    pub fn is_moving(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_moving)
    }

    /// The score as far as the picture has come.
    pub fn shown_score(&self, score: Points) -> Points {
        score.saturating_sub(self.animation.as_ref().map_or(0, Animation::points_to_come))
    }

    pub fn scene<G: Playable>(&self, state: &G, marks: Marks, now: Instant) -> Scene {
        let mut scene = Scene::still(G::ART, state.board(), marks);
        if let Some(animation) = &self.animation {
            scene.popups = animation.popups(now);
            if let Some(sprites) = animation.sprites(now) {
                scene.sprites = sprites;
                scene.marks = Marks { focus: scene.marks.focus, ..Marks::default() };
            }
        }
        scene
    }
}
