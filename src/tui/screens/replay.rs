//! A recorded game, played back.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::engine::{Direction, Rules, Status};
use crate::games::record::{Playthrough, Record};
use crate::route::Route;
use crate::session::Launch;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::board::Look;
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::panes::{Areas, Panes, draw_meter, draw_status};
use crate::tui::playback::{Playback, Timing};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Button, Footer, LEFT_RIGHT, Meter, Tip, UP_DOWN};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const BETWEEN_MOVES: Duration = Duration::from_millis(350);
const MOVE_BY_MOVE: Timing = Timing::Pauses { first: BETWEEN_MOVES, between: BETWEEN_MOVES };
/// The moves that a page key goes forward or back.
const LEAP: usize = 10;
/// A narrower footer has no room for the tips on the arrows, and gets a button for each.
const NARROWEST_WITH_TIPS: u16 = 56;

pub struct Replay {
    record: Record,
    playback: Playback,
    is_assisted: bool,
    is_finished: bool,
}

impl Replay {
    /// Plays from the start, or waits after `made` moves.
    pub fn new(mut played: Playthrough, record: Record, made: Option<usize>, context: &Context) -> Self {
        let has_times = Summary::of(&played).is_timed() && !played.round.time().is_zero();
        let is_assisted = played.is_assisted();
        played.reveal();
        let timing = if has_times { Timing::AsRecorded } else { MOVE_BY_MOVE };
        let mut playback = Playback::new(&played.header.setup, played.round, timing);
        match made {
            Some(made) => playback.seek(made),
            None => playback.play(context.now.instant),
        }
        Self { record, playback, is_assisted, is_finished: played.closed }
    }

    fn is_real_pace(&self) -> bool {
        self.playback.timing == Timing::AsRecorded
    }

    fn draw_game(&mut self, ui: &mut Ui, areas: &Areas, now: Instant) {
        let playback = &self.playback;
        let progress = format!("move {} of {} · {}× speed", playback.made(), playback.length(), playback.speed);
        let free = if let Some(duel) = playback.boards.duel() {
            let setup = &self.record.header.setup;
            let log = duel.draw_middle(ui, areas, setup, Look::Plain);
            duel.draw_log(ui, log, setup, playback.round().steps(), &mut 0);
            draw_status(ui, areas.status, &progress, ui.theme.muted);
            log
        } else {
            self.draw_panes(ui, areas, progress, now)
        };
        self.playback.draw_boards(ui, areas, now);
        self.playback.boards.draw_effects(ui, areas, free, now);
        let state = self.playback.round().state();
        if state.status() != Status::Playing && !self.playback.boards.is_behind() {
            draw_status(ui, areas.status, &state.verdict(), ui.theme.text.bold());
        }
    }

    /// Draws the frame and the panes of a game for one, and returns the room that stays empty.
    fn draw_panes(&self, ui: &mut Ui, areas: &Areas, progress: String, now: Instant) -> Rect {
        let playback = &self.playback;
        let panes = Panes::new(&self.record.header, playback.round(), &playback.boards, playback.clock(now), now);
        let panes = Panes { is_assisted: self.is_assisted, ..panes };
        panes.draw_frame(ui, areas.board, if areas.side.is_empty() { &progress } else { "" });
        panes.draw_strip(ui, areas.strip);
        let mut rest = panes.draw_next(ui, areas.side, Look::Plain);
        rest = panes.draw_goals(ui, rest);
        rest = panes.draw_figures(ui, rest);
        rest = draw_meter(
            ui,
            rest,
            Some(Meter::new("Replay", playback.made() as u64, playback.length() as u64, progress)),
        );
        panes.draw_log(ui, rest, &mut 0)
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect) {
        let mut tips = vec![
            Tip::new(LEFT_RIGHT, "step"),
            Tip::new(UP_DOWN, "speed"),
            Tip::new(&[Action::Switch], if self.is_real_pace() { "move by move" } else { "real pace" }),
        ];
        if self.is_finished {
            tips.push(Tip::new(&[Action::Review], "review"));
        }
        let play = Button::new(if self.playback.is_playing() { "Pause" } else { "Play" }, Action::Select);
        let mut buttons = vec![play, Button::new("Take over", Action::Retry), BACK];
        if row.width < NARROWEST_WITH_TIPS {
            let arrows = [Direction::Left, Direction::Right, Direction::Down, Direction::Up].map(Action::Move);
            buttons.splice(
                ..0,
                ["◀", "▶", "-", "+"].into_iter().zip(arrows).map(|(name, arrow)| Button::new(name, arrow)),
            );
            tips.clear();
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, row);
    }
}

impl Screen for Replay {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let is_real_pace = self.is_real_pace();
        let playback = &mut self.playback;
        playback.boards.view_mut().pan(input);
        let Input::Act(action) = input else { return Nav::Stay };
        let made = playback.made();
        let speed = playback.speed;
        match action {
            Action::Select | Action::Pause if playback.is_playing() => playback.stop(),
            Action::Select | Action::Pause => {
                playback.seek(if made == playback.length() { 0 } else { made });
                playback.play(context.now.instant);
            }
            Action::Move(Direction::Right) | Action::Redo => {
                playback.stop();
                playback.step(context);
            }
            Action::Move(Direction::Left) | Action::Undo => playback.seek(made.saturating_sub(1)),
            Action::Move(Direction::Up) => {
                playback.speed = SPEEDS.into_iter().find(|&faster| faster > speed).unwrap_or(speed);
            }
            Action::Move(Direction::Down) => {
                playback.speed = SPEEDS.into_iter().rfind(|&slower| slower < speed).unwrap_or(speed);
            }
            Action::ScrollUp => playback.seek(made.saturating_sub(LEAP)),
            Action::ScrollDown => playback.seek(made + LEAP),
            Action::Push(Direction::Left) => playback.seek(0),
            Action::Push(Direction::Right) => playback.seek(playback.length()),
            Action::Switch => {
                playback.timing = if is_real_pace { MOVE_BY_MOVE } else { Timing::AsRecorded };
                if playback.is_playing() {
                    playback.play(context.now.instant);
                }
            }
            Action::Retry => {
                return Nav::Go(Route::Game(Launch::TakeOver { record: Box::new(self.record.clone()), made }));
            }
            Action::Review if self.is_finished => return Nav::Go(Route::Review(self.record.clone())),
            Action::Help => return Nav::Go(Route::GameHelp(self.record.header.setup.clone())),
            Action::Back => return Nav::Back,
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.playback.tick(context);
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let setup = &self.record.header.setup;
        let arrange = if setup.is_match() { Areas::for_match } else { Areas::new };
        let areas = arrange(area, art(setup), setup.size, ui.theme.ascii);
        self.draw_game(ui, &areas, context.now.instant);
        self.draw_footer(ui, areas.footer);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let clock = (self.playback.is_playing() && self.is_real_pace()).then_some(context.now.instant + PROGRESS_FRAME);
        self.playback.next_frame(context.now.instant).into_iter().chain(clock).min()
    }

    fn hidden(&mut self, _: &mut Context) {
        self.playback.stop();
    }
}
