//! One board as the player sees it: its animation, cursor, hint and viewport. A screen shows one or more.

use std::time::Instant;

use ratatui::layout::Rect;

use super::board::{Animation, Art, CallOut, Effects, Look, Marks, Scene, Tempo, Viewport};
use super::context::FRAME;
use super::games::{self, Cursor};
use super::input::{Input, Target};
use super::ui::Ui;
use super::widgets::Meter;
use crate::coach::TileTarget;
use crate::engine::{Board, Event, Game, GoalProgress, Points, Pos, Rules, Status};
use crate::games::{GameState, Move, Seat};

/// How much is drawn besides the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    CursorAndHint,
    Hint,
    /// The hint is a move that should not have been made.
    Mistake,
    Tiles,
    /// Only the backs of the tiles.
    Backs,
}

pub struct BoardView {
    /// Whose board it is, in a match.
    seat: Seat,
    pub cursor: Cursor,
    pub hint: Option<Move>,
    /// The cells that the hint is about.
    pub noted: Vec<Pos>,
    /// Whether those cells stand out by the dimming of all others, rather than by marks of their own.
    pub has_spotlight: bool,
    pub tile_target: Option<TileTarget>,
    /// On a board that scrolls, the view goes to the hint rather than to the cursor.
    pub follows_hint: bool,
    pub art: Art,
    animation: Option<Animation>,
    effects: Effects,
    viewport: Viewport,
}

impl BoardView {
    pub fn new(art: Art, seat: Seat) -> Self {
        Self {
            seat,
            cursor: Cursor::default(),
            hint: None,
            noted: Vec::new(),
            has_spotlight: false,
            tile_target: None,
            follows_hint: true,
            art,
            animation: None,
            effects: Effects::default(),
            viewport: Viewport::default(),
        }
    }

    /// Starts to show `events`, which began on `board`.
    pub fn animate(&mut self, board: Board, events: Vec<Event>, tempo: Tempo, now: Instant) {
        self.animation = Some(Animation::new(board, events, tempo, &mut self.effects, now));
    }

    pub fn show_hint(&mut self, choice: Move, cells: &[Pos]) {
        self.hint = Some(choice);
        self.noted = cells.to_vec();
    }

    /// Forgets the hint and the animation, after a jump to another position.
    pub fn clear(&mut self) {
        self.clear_hint();
        self.animation = None;
    }

    pub fn clear_hint(&mut self) {
        self.hint = None;
        self.noted.clear();
        self.has_spotlight = false;
        self.tile_target = None;
        self.put_down();
    }

    pub fn advance(&mut self, now: Instant) {
        if let Some(animation) = &mut self.animation {
            animation.advance(&mut self.effects, now);
        }
        self.effects.advance(now);
    }

    /// Puts a picked tile down.
    pub fn put_down(&mut self) {
        self.cursor.is_holding = false;
    }

    /// Lets Drop's chosen column follow the pointer, and returns whether that moved it.
    pub fn hover(&mut self, state: &GameState, pos: Pos) -> bool {
        let follows = state.game() == Game::Drop && self.cursor.at.col != pos.col;
        if follows {
            self.cursor.at.col = pos.col;
        }
        follows
    }

    /// Handles input that is for the picture and not for the game. Returns whether the input was used up.
    ///
    /// The end of a click arrives as a drag, which must not cut the click's own animation short.
    pub fn absorbs(&mut self, input: Input) -> bool {
        self.pan(input) || (matches!(input, Input::Drag(_)) && self.is_behind())
    }

    /// Scrolls if the input is a click on an edge's arrow, and returns whether it was.
    pub fn pan(&mut self, input: Input) -> bool {
        let Input::Click(Target::Pan(direction)) = input else { return false };
        self.viewport.pan(direction);
        true
    }

    /// Whether the picture has yet to catch up with the state.
    pub fn is_behind(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_behind)
    }

    pub fn is_mid_cascade(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_mid_cascade)
    }

    pub fn is_waiting_at_set(&self) -> bool {
        self.animation.as_ref().is_some_and(Animation::is_waiting)
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let is_moving = self.animation.as_ref().is_some_and(Animation::is_moving) || self.effects.is_moving();
        if is_moving { Some(now + FRAME) } else { self.effects.next_change() }
    }

    /// Moves past the next line that would wait for a key, and returns whether there was one.
    pub fn pass_set(&mut self, now: Instant) -> bool {
        self.animation.as_mut().is_some_and(|animation| animation.pass_set(&mut self.effects, now))
    }

    /// Lets the picture catch up at once.
    pub fn skip(&mut self) {
        if let Some(animation) = self.animation.take() {
            animation.skip(&mut self.effects);
        }
    }

    pub fn call_out(&self) -> Option<&CallOut> {
        self.effects.call_out()
    }

    /// The score as far as the picture has come.
    pub fn shown_score(&self, state: &GameState, now: Instant) -> Points {
        let to_come = self.animation.as_ref().map_or(0, |animation| animation.points_to_come(now));
        state.score().saturating_sub(to_come)
    }

    /// The moves that a level has left, as far as the picture has come. A finale uses them all up.
    pub fn shown_level_meter(&self, state: &GameState, now: Instant) -> Option<Meter> {
        let GameState::Journey(game) = state else { return None };
        let left = if game.status() == Status::Won {
            self.animation.as_ref().map_or(0, |animation| animation.spare_moves_to_fire(now))
        } else {
            game.moves_left()
        };
        Some(games::level_meter(game, left))
    }

    /// The goals of a level, as far as the picture has come.
    pub fn shown_goals(&self, state: &GameState) -> Vec<GoalProgress> {
        let GameState::Journey(game) = state else { return Vec::new() };
        match &self.animation {
            Some(animation) if animation.is_behind() => {
                game.standings_at(animation.board(), &animation.tiles_to_go()).collect()
            }
            _ => game.standings().collect(),
        }
    }

    pub fn marks(&self, state: &GameState, showing: Showing) -> Marks {
        let cursor = match showing {
            Showing::CursorAndHint => Some(self.cursor),
            Showing::Hint | Showing::Mistake => None,
            Showing::Tiles | Showing::Backs => {
                return Marks { focus: None, ..games::marks(state, self.seat, None, None) };
            }
        };
        let mut marks = games::marks(state, self.seat, cursor, self.hint);
        let noted = if self.has_spotlight { Look::Plain } else { Look::Noted };
        marks.looks.splice(..0, self.noted.iter().map(|&pos| (pos, noted)));
        marks.dims_the_rest |= self.has_spotlight;
        if let Some(TileTarget { tile, from, to }) = self.tile_target {
            marks.looks.insert(0, (from, Look::Wanted));
            marks.destination = Some((to, tile));
        }
        if showing == Showing::Mistake {
            marks.hinted_lane = None;
            for (_, look) in &mut marks.looks {
                if let Look::Hinted(way) = *look {
                    *look = Look::Doubted(way);
                }
            }
        }
        if !self.follows_hint {
            marks.focus = games::marks(state, self.seat, cursor, None).focus;
        }
        if self.is_behind() {
            Marks {
                focus: marks.focus,
                rises: marks.rises,
                destination: marks.destination,
                tray: marks.tray,
                ..Marks::default()
            }
        } else {
            marks
        }
    }

    /// Draws into the inside of a pane.
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, state: &GameState, showing: Showing, now: Instant) {
        let scene = Scene::still(self.art, state.board_of(self.seat), self.marks(state, showing));
        self.draw_scene(ui, area, scene, showing, now);
    }

    /// Draws a board that is only watched, and so has no marks.
    pub fn draw_board(&mut self, ui: &mut Ui, area: Rect, board: &Board, showing: Showing, now: Instant) {
        self.draw_scene(ui, area, Scene::still(self.art, board, Marks::default()), showing, now);
    }

    fn draw_scene(&mut self, ui: &mut Ui, area: Rect, mut scene: Scene, showing: Showing, now: Instant) {
        if let Some(animation) = &self.animation {
            scene.popup = animation.popup();
            if let Some(sprites) = animation.sprites(&self.effects, now) {
                scene.sprites = sprites;
                scene.size = animation.board().size();
                scene.floors = animation.board().floors().to_vec();
            }
        }
        if showing == Showing::Backs {
            scene.turn_face_down();
        }
        scene.draw(ui, area, &mut self.viewport, Some((&self.effects, now)));
    }
}
