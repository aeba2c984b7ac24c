//! One board as the player sees it: its animation, cursor, hint and viewport. A screen shows one or more.

use super::board::{Animation, Marks, Scene, Tempo, Viewport};
use super::context::FRAME;
use super::games::Playable;
use super::input::{Input, Target};
use super::ui::Ui;
use crate::engine::{Board, Event, Points};
use ratatui::layout::Rect;
use std::time::Instant;

/// How much is drawn besides the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    CursorAndHint,
    Hint,
    Tiles,
    /// Not even the tiles' faces.
    Backs,
}

pub struct BoardView<G: Playable> {
    pub cursor: G::Cursor,
    pub hint: Option<G::Move>,
    /// On a board that scrolls, the view goes to the hint rather than to the cursor.
    pub follows_hint: bool,
    pub animation: Option<Animation>,
    viewport: Viewport,
}

impl<G: Playable> BoardView<G> {
    pub fn new() -> Self {
        Self {
            cursor: G::Cursor::default(),
            hint: None,
            follows_hint: true,
            animation: None,
            viewport: Viewport::default(),
        }
    }

    /// Starts to show `events`, which began on `board`.
    pub fn animate(&mut self, board: Board, events: Vec<Event>, tempo: Tempo, now: Instant) {
        self.animation = Some(Animation::new(board, events, tempo, now));
    }

    /// Forgets what was about the position before.
    pub fn clear(&mut self) {
        self.hint = None;
        self.animation = None;
        G::let_go(&mut self.cursor);
    }

    pub fn advance(&mut self, now: Instant) {
        if let Some(animation) = &mut self.animation {
            animation.advance(now);
        }
    }

    /// Scrolls if the input is a click on an edge's arrow, and tells whether it was.
    pub fn pan(&mut self, input: Input) -> bool {
        let Input::Click(Target::Pan(direction)) = input else { return false };
        self.viewport.pan(direction);
        true
    }

    /// Whether the picture has yet to catch up with the state.
    pub fn is_behind(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_behind)
    }

    pub fn is_waiting_at_set(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_waiting)
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.animation.as_ref().is_some_and(Animation::is_moving).then_some(now + FRAME)
    }

    /// The score as far as the picture has come.
    pub fn shown_score(&self, state: &G) -> Points {
        state.score().saturating_sub(self.animation.as_ref().map_or(0, Animation::points_to_come))
    }

    pub fn marks(&self, state: &G, showing: Showing) -> Marks {
        let cursor = match showing {
            Showing::CursorAndHint => Some(&self.cursor),
            Showing::Hint => None,
            Showing::Tiles | Showing::Backs => return Marks::default(),
        };
        let mut marks = state.marks(cursor, self.hint);
        if !self.follows_hint {
            marks.focus = state.marks(cursor, None).focus;
        }
        if self.is_behind() { Marks { focus: marks.focus, ..Marks::default() } } else { marks }
    }

    /// Draws into the inside of a pane.
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, state: &G, showing: Showing, now: Instant) {
        let mut scene = Scene::still(G::ART, state.board(), self.marks(state, showing));
        if let Some(animation) = &self.animation {
            scene.popups = animation.popups(now);
            if let Some(sprites) = animation.sprites(now) {
                scene.sprites = sprites;
            }
        }
        if showing == Showing::Backs {
            scene.turn_face_down();
        }
        scene.draw(ui, area, &mut self.viewport);
    }
}
