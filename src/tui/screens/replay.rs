//! A recorded game, played back.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::engine::{Direction, Events, Rules, Status};
use crate::games::record::{Playthrough, Record};
use crate::games::variant_of;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::board::{Look, Tempo};
use crate::tui::board_view::Showing;
use crate::tui::boards::Boards;
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::panes::{Areas, FigureSize, Panes, draw_meter};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, LEFT_RIGHT, Meter, Tip, UP_DOWN, draw_tips};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const BETWEEN_MOVES: Duration = Duration::from_millis(350);
const LEAP: usize = 10;

pub struct Replay {
    record: Record,
    played: Playthrough,
    /// The moves of the game. The round may hold undone ones beyond them.
    length: usize,
    boards: Boards,
    /// While it plays: when the picture last came to rest, or at the real pace when the last move was due.
    playing_since: Option<Instant>,
    speed: usize,
    /// Each move comes when it did in the game. Otherwise it comes when the last has been shown.
    is_real_pace: bool,
}

impl Replay {
    /// Plays from the start, or waits after `made` moves.
    pub fn new(mut played: Playthrough, record: Record, made: Option<usize>, context: &Context) -> Self {
        let length = played.round.steps().len();
        let is_real_pace = Summary::of(&played).is_timed() && !played.round.time().is_zero();
        played.reveal();
        played.round.seek(made.unwrap_or(0));
        Self {
            boards: Boards::new(&record.header.setup, played.round.state()),
            record,
            played,
            length,
            playing_since: made.is_none().then_some(context.now),
            speed: 1,
            is_real_pace,
        }
    }

    fn made(&self) -> usize {
        self.played.round.steps().len()
    }

    fn seek(&mut self, made: usize) {
        self.played.round.seek(made.min(self.length));
        self.boards.jump_to(self.played.round.state());
        self.playing_since = None;
    }

    fn step_forward(&mut self, context: &Context) {
        let (before, mut events) = (self.played.round.state().clone(), Events::kept());
        if self.made() < self.length && self.played.round.redo(&mut events) {
            let tempo = Tempo::from(context.settings().speed).faster(SPEEDS[self.speed]);
            self.boards.animate(before, self.played.round.state(), events.into_vec(), tempo, context.now);
        }
        self.playing_since = (self.playing_since.is_some() && self.made() < self.length).then_some(context.now);
    }

    fn next_move_due(&self) -> Option<Instant> {
        let round = &self.played.round;
        let wait = if self.is_real_pace {
            round.time_after(self.made() + 1).saturating_sub(round.time())
        } else {
            BETWEEN_MOVES
        };
        Some(self.playing_since? + wait.div_f64(SPEEDS[self.speed].into()))
    }

    /// At the real pace, the clock runs on between the moves.
    fn clock(&self, now: Instant) -> Duration {
        let since = self.playing_since.filter(|_| self.is_real_pace).unwrap_or(now);
        self.played.round.time() + now.saturating_duration_since(since).mul_f64(SPEEDS[self.speed].into())
    }
}

impl Screen for Replay {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.boards.view_mut().pan(input);
        let Input::Act(action) = input else { return Nav::Stay };
        match action {
            Action::Select | Action::Pause if self.playing_since.is_some() => self.playing_since = None,
            Action::Select | Action::Pause => {
                self.seek(if self.made() == self.length { 0 } else { self.made() });
                self.playing_since = Some(context.now);
            }
            Action::Move(Direction::Right) | Action::Redo => {
                self.playing_since = None;
                self.step_forward(context);
            }
            Action::Move(Direction::Left) | Action::Undo => self.seek(self.made().saturating_sub(1)),
            Action::Move(Direction::Up) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Move(Direction::Down) => self.speed = self.speed.saturating_sub(1),
            Action::ScrollUp => self.seek(self.made().saturating_sub(LEAP)),
            Action::ScrollDown => self.seek(self.made() + LEAP),
            Action::Push(Direction::Left) => self.seek(0),
            Action::Push(Direction::Right) => self.seek(self.length),
            Action::Switch => {
                self.is_real_pace = !self.is_real_pace;
                self.playing_since = self.playing_since.and(Some(context.now));
            }
            Action::Retry => return Nav::Go(Route::TakeOver { record: self.record.clone(), made: self.made() }),
            Action::Review if self.played.closed => return Nav::Go(Route::Review(self.record.clone())),
            Action::Help => return Nav::Go(Route::Help(variant_of(&self.record.header.setup))),
            Action::Back => return Nav::Back,
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.boards.advance(context.now);
        if self.is_real_pace {
            while let Some(due) = self.next_move_due()
                && due <= context.now
            {
                self.step_forward(context);
                self.playing_since = self.playing_since.and(Some(due));
            }
        } else if self.boards.is_behind() {
            self.playing_since = self.playing_since.map(|_| context.now);
        } else if self.next_move_due().is_some_and(|due| due <= context.now) {
            self.step_forward(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let (state, made) = (self.played.round.state(), self.made());
        let arrange = if state.as_match().is_some() { Areas::for_match } else { Areas::new };
        let areas =
            arrange(area, art(self.played.setup()), self.record.header.setup.size, ui.theme.ascii).without_left();
        let panes = Panes::new(&self.played, &self.boards, self.clock(context.now), context.now);
        let progress = format!("move {made} of {} · {}×", self.length, SPEEDS[self.speed]);
        let (pace, other_pace) =
            if self.is_real_pace { ("Replay · real pace", "move by move") } else { ("Replay", "real pace") };
        panes.draw_frame(ui, areas.board, if areas.side.is_empty() { &progress } else { "replay" });
        self.boards.draw(ui, &areas, state, Showing::Hint, context.now);
        panes.draw_strip(ui, areas.strip);
        let mut log = Rect::ZERO;
        if !areas.side.is_empty() {
            let rest = panes.draw_next(ui, areas.side, Look::Plain);
            let rest = panes.draw_goals(ui, rest);
            let rest = panes.draw_figures(ui, rest, FigureSize::AsRoomAllows);
            log = draw_meter(ui, rest, Some(Meter::new(pace, made as u64, self.length as u64, progress)));
            panes.draw_log(ui, log, 0);
        }
        self.boards.draw_effects(ui, &areas, log, context.now);
        let is_playing = self.playing_since.is_some();
        let tips = [
            Tip::new(&[Action::Select], if is_playing { "pause" } else { "play" }),
            Tip::new(LEFT_RIGHT, "step"),
            Tip::new(UP_DOWN, "speed"),
            Tip::new(&[Action::Switch], other_pace),
            Tip::new(&[Action::Retry], "take over"),
            Tip::new(&[Action::Review], "review"),
            Tip::new(&[Action::Push(Direction::Left), Action::Push(Direction::Right)], "start, end"),
        ];
        if state.status() == Status::Playing || self.boards.is_behind() {
            draw_tips(ui, areas.status, &tips);
        } else {
            ui.text(areas.status.inner(PADDING), &state.verdict(), ui.theme.text.bold());
        }
        let is_narrow = area.width < 60;
        let buttons = [
            Button::new("◀", Action::Move(Direction::Left)),
            Button::new(if is_playing { "Pause" } else { "Play" }, Action::Select),
            Button::new("▶", Action::Move(Direction::Right)),
            Button::new(if is_narrow { "-" } else { "Slower" }, Action::Move(Direction::Down)),
            Button::new(if is_narrow { "+" } else { "Faster" }, Action::Move(Direction::Up)),
            Button::new("Take over", Action::Retry),
            BACK,
        ];
        Footer { tips: &[], buttons: &buttons }.draw(ui, areas.footer);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.boards
            .next_frame(context.now)
            .into_iter()
            .chain(self.next_move_due())
            .chain(self.playing_since.filter(|_| self.is_real_pace).map(|_| context.now + PROGRESS_FRAME))
            .min()
    }

    fn hidden(&mut self, _: &mut Context) {
        self.playing_since = None;
    }
}
