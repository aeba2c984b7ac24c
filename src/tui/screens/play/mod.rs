//! The game screen, for every mode.
//!
//! Read [`Play`] first. `input.rs` turns input into commands for a `Controller`, `updates.rs` shows what comes of them,
//! and `draw.rs` lays the screen out. Each part with state of its own has a file: the hint, the rival, a live friend, the
//! menu, the end card and the solves of Slide.

mod commands;
mod draw;
mod drill;
mod duel;
mod end_card;
mod field;
mod hint;
mod input;
mod live;
mod menu;
mod past;
mod puzzle;
mod rival;
mod solves;
mod updates;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::engine::Pos;
use crate::friend::LineState;
use crate::games::{Daily, Figure};
use crate::jobs::Task;
use crate::session::{Command, Controller, Session, Standings, Unfinished};
use crate::settings::Action;
use crate::tui::boards::Boards;
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::games::pointer_moves;
use crate::tui::input::{Input, TextInput};
use crate::tui::paste::route_of_paste;
use crate::tui::screen::{Closing, Nav, Screen};
use crate::tui::ui::Ui;
use end_card::{EndCard, FinishedGame};
use hint::HintState;
use menu::{GameMenu, MenuChoice};
use past::Past;
use rival::RivalView;

const LOG_SCROLL_STEP: usize = 3;
const CLOCK_TICK: Duration = Duration::from_millis(100);

pub struct Play {
    controller: Controller,
    boards: Boards,
    rival: RivalView,
    hint: HintState,
    phase: Phase,
    menu: GameMenu,
    past: Task<Past>,
    /// Where the friends stood at this point of a daily.
    standings: Option<Standings>,
    /// Will say where the record for a friend has been saved.
    sharing: Option<Receiver<Result<String, String>>>,
    message: Option<(String, Tone)>,
    pages: MessagePages,
    /// What the session last said about how this game counts, so that it is shown only once.
    caveat: Option<String>,
    /// Until then, a key is taken to be left over from the game that has just ended.
    ignore_input_until: Option<Instant>,
    log_scrolled: usize,
    /// The next copy is of the solution.
    has_copied_scramble: bool,
    introduction: Introduction,
}

enum Phase {
    /// This lasts until the last move of a game has been shown.
    Playing,
    /// The coach is making the moves.
    Watching,
    Paused,
    /// The player is asked whether this action should make the day's result assisted, or give a live game up.
    Asking(Action),
    Ended(EndCard),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Remark,
    Advice,
    Warning,
}

/// How far the player is with a lesson's introduction, which a screen without a side shows in place of the board.
#[derive(PartialEq)]
enum Introduction {
    Unread,
    OnShow,
    Read,
}

/// The pages of a message that is too long for its row.
#[derive(Default)]
struct MessagePages {
    /// How many the last frame had.
    count: usize,
    turned: usize,
}

impl Play {
    pub fn new(controller: Controller, context: &mut Context) -> Self {
        let session = controller.session();
        let header = &session.played().header;
        if let Some(date) = header.daily {
            context.dailies.insert((date, Daily::of(&header.setup)));
        }
        let opens_lesson =
            session.drill().is_some_and(|position| position.lesson().is_some() && position.drill.nth == 0);
        let mut play = Self {
            introduction: if opens_lesson { Introduction::Unread } else { Introduction::Read },
            boards: Boards::new(session.setup(), session.state()),
            rival: RivalView::new(session.setup()),
            hint: HintState::default(),
            phase: if session.is_paused() { Phase::Paused } else { Phase::Playing },
            menu: GameMenu::default(),
            past: Past::look_up(header, context),
            standings: None,
            sharing: None,
            message: None,
            pages: MessagePages::default(),
            caveat: None,
            ignore_input_until: None,
            log_scrolled: 0,
            has_copied_scramble: false,
            controller,
        };
        play.announce_opening();
        play
    }

    fn session(&self) -> &Session {
        self.controller.session()
    }

    fn is_watching(&self) -> bool {
        matches!(self.phase, Phase::Watching)
    }

    fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended(_))
    }

    fn finished(&self) -> FinishedGame<'_> {
        FinishedGame::new(self.session(), self.past.value.as_ref())
    }

    fn menu_entries(&self) -> Vec<(String, MenuChoice)> {
        if let Phase::Asking(action) = self.phase {
            menu::question(action)
        } else if self.session().is_over() {
            menu::after_game(&self.finished(), self.menu.shows_all)
        } else {
            menu::paused(self.session())
        }
    }

    fn say(&mut self, text: impl Into<String>, tone: Tone) {
        self.message = Some((text.into(), tone));
        self.pages = MessagePages::default();
    }

    /// The key that turns the pages of a long message. For a hint, it is the one that asked for it.
    fn more_key(&self) -> &'static [Action] {
        if self.message.is_none() && self.hint.is_asked() { &[Action::Hint] } else { &[Action::ScrollDown] }
    }

    fn reread_past(&mut self, context: &Context) {
        self.past.renew(Past::look_up(&self.controller.session().played().header, context));
    }
}

/// The steps of letting time pass.
impl Play {
    /// Tells the player, once, if this game does not count in full.
    fn tick_caveat(&mut self, context: &Context) {
        let caveat = self.session().caveat(context.now);
        if caveat != self.caveat
            && let Some(text) = &caveat
        {
            self.say(text, Tone::Advice);
        }
        self.caveat = caveat;
    }

    fn tick_sharing(&mut self) {
        match self.sharing.as_ref().and_then(|answer| answer.try_recv().ok()) {
            Some(Ok(place)) => self.say(place, Tone::Remark),
            Some(Err(why_not)) => self.say(why_not, Tone::Warning),
            None => {}
        }
    }

    /// Shows a hint that has come, and lets a coach who is being watched make its move.
    fn tick_hint(&mut self, context: &Context) {
        let is_newcomer = !self.is_watching() && self.past.value.as_ref().is_none_or(|past| past.bests.best.is_none());
        if let Err(why_none) =
            self.hint.collect(self.controller.session(), self.boards.view_mut(), is_newcomer, context)
        {
            self.say(why_none, Tone::Warning);
            self.stop_watching();
        }
        if self.coach_move_due(context).is_some_and(|due| due <= context.now.instant)
            && let Some(choice) = self.hint.follow()
        {
            self.message = None;
            self.boards.view_mut().cursor.aim(choice);
            self.make_move(choice, context);
            // Without animation no frame follows, so the rival has to start thinking now.
            self.catch_up(context);
        }
        if self.is_watching() {
            self.ask_for_hint(context);
        }
    }

    /// When a coach who is being watched makes the move on show.
    fn coach_move_due(&self, context: &Context) -> Option<Instant> {
        if self.is_watching() && !self.boards.is_behind() { self.hint.seen_long_enough_at(context) } else { None }
    }

    /// When a running clock next shows another tenth of a second.
    fn clock_tick_due(&self, now: Instant) -> Option<Instant> {
        if !self.session().is_clock_running() || !self.session().variant().figures.contains(&Figure::Time) {
            return None;
        }
        let into_tick = Duration::from_nanos((self.session().clock(now).as_nanos() % CLOCK_TICK.as_nanos()) as u64);
        Some(now + CLOCK_TICK - into_tick)
    }
}

impl Screen for Play {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.take_input(input, context)
    }

    fn hover(&mut self, from: Option<Pos>, to: Pos, context: &mut Context) -> bool {
        if !matches!(self.phase, Phase::Playing) {
            return false;
        }
        let stroke = pointer_moves(self.session().state(), from, to, context.settings());
        for &choice in &stroke {
            if !self.session().is_over() {
                self.message = None;
                self.make_move(choice, context);
                // The tiles have to be where the pointer expects them.
                self.boards.skip();
            }
        }
        self.boards.view_mut().hover(self.controller.session().state(), to) || !stroke.is_empty()
    }

    /// Plays a pasted board in this mode, or opens whatever else was pasted.
    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        let TextInput::Pasted(text) = text_input else { return None };
        // While a friend is connected, no paste may walk out on them.
        if self.session().live().is_some_and(|live| live.peer.line == LineState::Up) {
            return None;
        }
        let slide_game = Some(self.session().setup()).filter(|_| self.session().variant().info.takes_scrambles);
        match route_of_paste(text, slide_game, context) {
            Ok(route) => Some(Nav::Go(route)),
            Err(_) if slide_game.is_none() && !text.to_lowercase().contains("tilefall") => None,
            Err(cause) => {
                self.say(cause.sentence(), Tone::Warning);
                Some(Nav::Stay)
            }
        }
    }

    fn tick(&mut self, context: &mut Context) {
        self.boards.advance(context.now.instant);
        self.past.collect();
        self.tick_sharing();
        self.tick_caveat(context);
        self.catch_up(context);
        self.rival.tick(&mut self.controller, self.boards.is_behind(), context);
        self.tick_hint(context);
        self.tick_field(context);
        if let Some(step) = self.controller.session().drill().and_then(|position| position.guidance.as_ref()) {
            self.boards.view_mut().tile_target = step.tile_target;
        }
        if let Phase::Ended(card) = &mut self.phase {
            card.tick(context.now.instant);
        } else if self.session().is_over() && !self.boards.is_behind() && self.session().ungraded().is_none() {
            self.on_game_over(context);
        }
    }

    fn tick_covered(&mut self, context: &mut Context) {
        if self.session().live().is_none() && !self.session().is_over() {
            return;
        }
        let was_over = self.session().is_over();
        self.catch_up(context);
        if was_over && !self.session().is_over() {
            context.tell("The rematch has begun: go back to play it.".into());
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        self.draw_all(ui, area, context);
    }

    fn message_row(&self, area: Rect, context: &Context) -> Option<Rect> {
        Some(self.areas(area, &context.theme).status)
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let now = context.now.instant;
        let frames = [
            self.boards.next_frame(now),
            self.rival.next_frame(self.session(), now),
            if let Phase::Ended(card) = &self.phase { card.next_frame(now) } else { None },
            self.clock_tick_due(now),
            self.countdown_due(now),
            context.services.coach.tables.percent_built().map(|_| now + PROGRESS_FRAME),
            self.coach_move_due(context),
        ];
        frames.into_iter().flatten().min()
    }

    fn hidden(&mut self, context: &mut Context) {
        self.stop_watching();
        self.command(Command::Pause, context);
    }

    fn shown(&mut self, context: &mut Context) {
        if !matches!(self.phase, Phase::Paused) {
            self.command(Command::Unpause, context);
        }
    }

    fn close(&mut self, closing: Closing, context: &mut Context) {
        match closing {
            Closing::ByPlayer => self.controller.leave(context.now),
            Closing::FromOutside => self.controller.drop_out(context.now),
        }
    }

    /// One key must not give a race up. The pause says what quitting means.
    fn holds_quit_back(&mut self, context: &mut Context) -> bool {
        let asks = self.session().would_resign_by_leaving() && !matches!(self.phase, Phase::Paused);
        if asks {
            self.act(Action::Pause, context);
        }
        asks
    }

    fn has_friend_waiting(&self) -> bool {
        self.session().live().is_some() && !self.session().is_friend_gone()
    }

    fn unfinished(&self) -> Option<Unfinished> {
        // A live game is never parked, so that leaving the screen tells the friend.
        let is_saved_alone = self.session().live().is_none() && self.session().drill().is_none();
        (!self.session().is_over() && is_saved_alone).then(|| Unfinished::of(self.session().played()))
    }
}
