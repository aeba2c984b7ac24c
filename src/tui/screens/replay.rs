//! A recorded game, played back.

use super::help::Help;
use super::play::Play;
use super::review::ReviewScreen;
use crate::engine::record::Played;
use crate::engine::{Direction, Events, Status};
use crate::session::Session;
use crate::settings::Action;
use crate::tui::animation::Tempo;
use crate::tui::canvas::{Canvas, beyond, take_top};
use crate::tui::context::{Context, FRAME};
use crate::tui::games::{Playable, key_names};
use crate::tui::screen::{Input, Nav, Screen, Target};
use crate::tui::table::{Areas, Stage, Table};
use crate::tui::widgets::{Footer, Meter, meter, tips};
use ratatui::layout::Rect;
use std::time::{Duration, Instant};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const BETWEEN_MOVES: Duration = Duration::from_millis(350);
const LEAP: usize = 10;

pub struct Replay<G: Playable> {
    played: Played<G>,
    /// The moves of the game. The round may hold undone ones beyond them.
    length: usize,
    stage: Stage,
    /// While it plays: when the picture last came to rest.
    playing_since: Option<Instant>,
    speed: usize,
}

/// Goes on playing from the position after `made` moves, unless the game is over there.
pub fn take_over<G: Playable>(played: &Played<G>, made: usize, context: &mut Context) -> Nav {
    Session::take_over(played.clone(), made, &context.store)
        .map_or(Nav::Stay, |session| Nav::home_then(Play::new(session, &[], context)))
}

impl<G: Playable> Replay<G> {
    /// Plays from the start, or waits after `made` moves.
    pub fn new(mut played: Played<G>, made: Option<usize>, context: &Context) -> Self {
        let length = played.round.steps().len();
        played.round.seek(made.unwrap_or(0));
        Self { played, length, stage: Stage::default(), playing_since: made.is_none().then_some(context.now), speed: 1 }
    }

    fn made(&self) -> usize {
        self.played.round.steps().len()
    }

    fn seek(&mut self, made: usize) {
        self.played.round.seek(made.min(self.length));
        (self.stage.animation, self.playing_since) = (None, None);
    }

    fn step_forward(&mut self, context: &Context) {
        let (before, mut events) = (self.played.round.state().board().clone(), Events::kept());
        if self.made() < self.length && self.played.round.redo(&mut events) {
            let tempo = Tempo(Tempo::from(context.settings().speed).0 / SPEEDS[self.speed]);
            self.stage.perform(before, events.into_vec(), tempo, false, context.now);
        }
        self.playing_since = (self.playing_since.is_some() && self.made() < self.length).then_some(context.now);
    }

    fn next_move_due(&self) -> Option<Instant> {
        Some(self.playing_since? + BETWEEN_MOVES.div_f32(SPEEDS[self.speed]))
    }
}

impl<G: Playable> Screen for Replay<G> {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let action = match input {
            Input::Act(action) => action,
            Input::Click(Target::Pan(direction)) => {
                self.stage.viewport.pan(direction);
                return Nav::Stay;
            }
            _ => return Nav::Stay,
        };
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
            Action::Retry => return take_over(&self.played, self.made(), context),
            Action::Review if self.played.closed => {
                let mut played = self.played.clone();
                played.round.seek(self.length);
                return Nav::open(ReviewScreen::new(played, context));
            }
            Action::Help => return Nav::open(Help::of(&self.played.header.setup)),
            Action::Back => return Nav::Close,
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.stage.advance(context.now);
        if self.stage.is_behind() {
            self.playing_since = self.playing_since.map(|_| context.now);
        } else if self.next_move_due().is_some_and(|due| due <= context.now) {
            self.step_forward(context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (round, keys, made) = (&self.played.round, canvas.keys, self.made());
        let state = round.state();
        let areas = Areas::new(area, G::ART, state.board().size(), canvas.theme.ascii).without_left();
        let scene = self.stage.scene(state, state.marks(None, None), context.now);
        let mut table = Table::new(&self.played.header, round, &self.stage, self.played.clock);
        let progress = format!("move {made} of {} · {}×", self.length, SPEEDS[self.speed]);
        table.remark = if areas.side.is_empty() { &progress } else { "replay" };
        table.draw_board(canvas, areas.board, &scene, &mut self.stage.viewport);
        table.draw_strip(canvas, areas.strip);
        let mut side = areas.side;
        if !side.is_empty() {
            table.draw_next(canvas, &mut side, false);
            table.draw_figures(canvas, &mut side);
            meter(
                canvas,
                take_top(&mut side, 3),
                &Meter::new("Replay", made as u64, self.length as u64, progress.clone()),
            );
            table.draw_log(canvas, side, 0);
        }
        let shown = [
            (keys.label(Action::Select), if self.playing_since.is_some() { "pause" } else { "play" }),
            (key_names(keys, [Direction::Left, Direction::Right].map(Action::Move)), "step"),
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "speed"),
            (keys.label(Action::Retry), "take over"),
            (keys.label(Action::Review), "review"),
            (key_names(keys, [Direction::Left, Direction::Right].map(Action::Push)), "start, end"),
        ];
        if state.status() == Status::Playing || self.stage.is_behind() {
            tips(canvas, beyond(areas.status, 1), &shown);
        } else {
            canvas.text(beyond(areas.status, 1), &state.verdict(), canvas.theme.text.bold());
        }
        let is_narrow = area.width < 60;
        let buttons = [
            ("◀", Action::Move(Direction::Left)),
            (if self.playing_since.is_some() { "Pause" } else { "Play" }, Action::Select),
            ("▶", Action::Move(Direction::Right)),
            (if is_narrow { "-" } else { "Slower" }, Action::Move(Direction::Down)),
            (if is_narrow { "+" } else { "Faster" }, Action::Move(Direction::Up)),
            ("Take over", Action::Retry),
            ("Back", Action::Back),
        ];
        Footer { tips: &[], buttons: &buttons }.draw(canvas, areas.footer);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.stage.is_moving().then_some(context.now + FRAME).into_iter().chain(self.next_move_due()).min()
    }

    fn hidden(&mut self, _: &mut Context) {
        self.playing_since = None;
    }
}
