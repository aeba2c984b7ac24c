//! Moves that are known in advance, played one after another in time. A replay, the play-out of a review and the
//! preview in Settings are each one of these.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::board::{Edge, Tempo};
use super::board_view::Showing;
use super::boards::Boards;
use super::context::Context;
use super::panes::Areas;
use super::ui::Ui;
use crate::engine::{Events, Game, Round, Setup};
use crate::games::{GameState, Move, Seat, showcase};
use crate::settings::Speed;

pub struct Playback {
    /// The moves still to be shown are the round's undone ones.
    round: Round<GameState>,
    /// The number of moves to show. A record can hold undone ones beyond them.
    length: usize,
    pub boards: Boards,
    pub timing: Timing,
    /// 1 is the normal speed.
    pub speed: f32,
    /// While it plays: when the wait for the next move began.
    waiting_since: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// Each move comes when it did in the game.
    AsRecorded,
    /// Each move comes a while after the last one has been shown.
    Pauses { first: Duration, between: Duration },
}

impl Playback {
    /// Waits at the start of the moves that `round` has made.
    pub fn new(setup: &Setup, mut round: Round<GameState>, timing: Timing) -> Self {
        let length = round.steps().len();
        round.seek(0);
        Self { boards: Boards::new(setup, round.state()), round, length, timing, speed: 1.0, waiting_since: None }
    }

    /// Waits at `start`, with as many of `moves` to come as can be made.
    pub fn of_moves(setup: &Setup, start: GameState, moves: &[Move], timing: Timing) -> Self {
        let mut round = Round::new(start);
        for &choice in moves {
            if round.play(choice, Duration::ZERO, &mut Events::ignored()).is_err() {
                break;
            }
        }
        Self::new(setup, round, timing)
    }

    pub fn round(&self) -> &Round<GameState> {
        &self.round
    }

    pub fn made(&self) -> usize {
        self.round.steps().len()
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn is_playing(&self) -> bool {
        self.waiting_since.is_some()
    }

    pub fn play(&mut self, now: Instant) {
        self.waiting_since = Some(now);
    }

    pub fn stop(&mut self) {
        self.waiting_since = None;
    }

    /// Stops, and jumps to the position after `made` moves.
    pub fn seek(&mut self, made: usize) {
        self.round.seek(made.min(self.length));
        self.boards.jump_to(self.round.state());
        self.stop();
    }

    /// Shows the next move now.
    pub fn step(&mut self, context: &Context) {
        let before = self.round.state().clone();
        let mut events = Events::kept();
        if self.made() < self.length && self.round.redo(&mut events) {
            let tempo = Tempo::from(context.settings().speed).faster(self.speed);
            self.boards.animate(before, self.round.state(), events.into_vec(), tempo, context.now.instant);
        }
    }

    /// When the next move is shown.
    fn next_due(&self) -> Option<Instant> {
        if self.made() == self.length {
            return None;
        }
        let wait = match self.timing {
            Timing::AsRecorded => self.round.time_after(self.made() + 1).saturating_sub(self.round.time()),
            Timing::Pauses { first, .. } if self.made() == 0 => first,
            Timing::Pauses { between, .. } => between,
        };
        Some(self.waiting_since? + wait.div_f64(self.speed.into()))
    }

    pub fn tick(&mut self, context: &Context) {
        self.boards.advance(context.now.instant);
        let keeps_recorded_time = self.timing == Timing::AsRecorded;
        if self.is_playing() && !keeps_recorded_time && self.boards.is_behind() {
            self.play(context.now.instant);
        }
        while let Some(due) = self.next_due()
            && due <= context.now.instant
        {
            self.step(context);
            self.play(if keeps_recorded_time { due } else { context.now.instant });
        }
        if self.next_due().is_none() {
            self.stop();
        }
    }

    /// The game's clock. At the recorded pace it runs on between the moves.
    pub fn clock(&self, now: Instant) -> Duration {
        match self.waiting_since {
            Some(since) if self.timing == Timing::AsRecorded => {
                self.round.time() + now.saturating_duration_since(since).mul_f64(self.speed.into())
            }
            _ => self.round.time(),
        }
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        self.boards.next_frame(now).into_iter().chain(self.next_due()).min()
    }

    /// Draws just the first board, into the inside of a pane.
    pub fn draw_board(&mut self, ui: &mut Ui, area: Rect, showing: Showing, now: Instant) {
        self.boards.view_mut().draw(ui, area, self.round.state(), showing, now);
    }

    /// Draws one side's board of a match, into the inside of a pane.
    pub fn draw_board_of(&mut self, ui: &mut Ui, area: Rect, seat: Seat, showing: Showing, now: Instant) {
        self.boards.view_of(seat).draw(ui, area, self.round.state(), showing, now);
    }

    /// Draws every board of the game.
    pub fn draw_boards(&mut self, ui: &mut Ui, areas: &Areas, now: Instant) {
        self.boards.draw(ui, areas, self.round.state(), Showing::Hint, now);
    }
}

/// A small board that plays a game's script once, and comes to rest. With motion off it stays at the start.
pub fn demonstration(game: Game, speed: Speed, now: Instant) -> Option<Playback> {
    const TIMING: Timing = Timing::Pauses { first: Duration::from_millis(500), between: Duration::from_millis(150) };
    let (setup, start, moves) = showcase(game)?;
    let mut playback = Playback::of_moves(&setup, start, &moves, TIMING);
    playback.boards.view_mut().art.edge = Edge::Bare;
    if speed != Speed::Off {
        playback.play(now);
    }
    Some(playback)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{info, variants};

    #[test]
    fn every_move_of_every_showcase_can_be_made() {
        for game in variants::games() {
            let playback = demonstration(game, Speed::Off, Instant::now()).unwrap();
            assert_eq!(playback.length(), info(game).showcase.moves.len(), "{game:?}");
        }
    }
}
