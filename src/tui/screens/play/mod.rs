//! The game screen, for every mode.
//!
//! [`Play`] turns input into commands for a `Controller`, and `draw.rs` lays it out. Each part with state of its own has a
//! file: the hint, the rival, a live friend, the menu, the end card and the solves of Slide.

mod commands;
mod draw;
mod drill;
mod duel;
mod end_card;
mod field;
mod hint;
mod live;
mod menu;
mod past;
mod puzzle;
mod rival;
mod solves;

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::engine::text::Precision;
use crate::engine::{Event, Pos};
use crate::friend::LineState;
use crate::games::{Daily, Figure, GameState, Move, Seat};
use crate::jobs::Task;
use crate::route::Route;
use crate::session::{Command, Controller, GamePhase, Readiness, Session, Standings, Unfinished, Update};
use crate::settings::{Action, Cascade, Speed};
use crate::store::Summary;
use crate::tui::board::Tempo;
use crate::tui::boards::Boards;
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::games::{control, plays_with_select, pointer_moves};
use crate::tui::input::{Input, Target, TextInput};
use crate::tui::paste::route_of_paste;
use crate::tui::screen::{Closing, Nav, Screen};
use crate::tui::ui::Ui;
use end_card::{EndCard, FinishedGame};
use hint::HintState;
use menu::{GameMenu, MenuChoice};
use past::Past;
use rival::RivalView;

/// Animation is this much faster while the coach plays.
const COACH_HASTE: f32 = 1.67;
const LOG_SCROLL_STEP: usize = 3;
const CLOCK_TICK: Duration = Duration::from_millis(100);
/// How long keys are ignored after the last move: longer than any usual delay before a held key repeats.
const END_HOLD: Duration = Duration::from_millis(700);
/// Keys that come faster than this are held down or mashed.
const FRESH_KEY_GAP: Duration = Duration::from_millis(300);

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

    fn announce_opening(&mut self) {
        self.show_announcements(&self.session().opening.clone());
    }

    fn show_announcements(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Redealt { why, .. } => self.say(*why, Tone::Advice),
                Event::Announced { news, .. } => self.say(news, Tone::Advice),
                _ => {}
            }
        }
    }

    fn reread_past(&mut self, context: &Context) {
        self.past.renew(Past::look_up(&self.controller.session().played().header, context));
    }
}

/// Changes of position.
impl Play {
    /// Forgets what was about the position before.
    fn leave_position(&mut self) {
        self.has_copied_scramble = false;
        self.boards.view_mut().clear_hint();
        self.hint.forget();
        self.pages = MessagePages::default();
        self.log_scrolled = 0;
        if self.has_ended() {
            self.phase = Phase::Playing;
        }
    }

    /// Starts to show the move that has just been made in `before`.
    fn animate(&mut self, before: GameState, events: Vec<Event>, context: &Context) {
        // In a match, the row for messages is needed for warnings.
        if !self.session().setup().is_match() {
            self.show_announcements(&events);
        }
        if self.session().is_over() {
            self.menu = GameMenu::default();
        }
        // An exercise is too short for a key to be held down.
        let hold = if self.session().drill().is_some() { Duration::ZERO } else { END_HOLD };
        self.ignore_input_until = self.session().is_over().then_some(context.now.instant + hold);
        let mut tempo = Tempo::from(context.settings().speed);
        if self.is_watching() {
            tempo = tempo.faster(COACH_HASTE);
        } else {
            let is_by_person = before.seat_to_move() == Seat::First || self.session().setup().has_two_players();
            tempo.waits_at_sets = is_by_person && context.settings().cascade == Cascade::Step;
        }
        self.boards.animate(before, self.controller.session().state(), events, tempo, context.now.instant);
    }

    /// Gives the game a command, and shows what comes of it.
    fn command(&mut self, command: Command, context: &Context) {
        match self.controller.command(command, context.now) {
            Ok(Some(update)) => self.show(update, context),
            Ok(None) => {}
            Err(refused) => self.say(refused.why, Tone::Remark),
        }
    }

    fn make_move(&mut self, choice: Move, context: &Context) {
        let is_own_turn = self.session().phase(context.now.instant) == GamePhase::OwnTurn;
        match self.controller.command(Command::Play(choice), context.now) {
            Ok(Some(update)) => self.show(update, context),
            Ok(None) => {}
            Err(refused) if is_own_turn => {
                self.say(refused.why, Tone::Warning);
                self.animate(self.session().state().clone(), refused.events, context);
            }
            // News of the connection explains more.
            Err(_) if self.controller.friend_in_words().is_some() => {}
            Err(refused) => self.say(refused.why, Tone::Remark),
        }
    }

    /// Shows what the rival and the friend have done. A bot moves when the player's own move has been shown.
    fn catch_up(&mut self, context: &Context) {
        let words = self.controller.friend_in_words();
        loop {
            let is_busy = self.boards.is_busy() || matches!(self.phase, Phase::Paused);
            let readiness = if is_busy { Readiness::Busy } else { Readiness::Ready };
            let Some(update) = self.controller.poll(readiness, context.now) else { break };
            self.show(update, context);
        }
        if words != self.controller.friend_in_words() {
            // News of the connection must not wait behind a remark.
            self.message = None;
        }
    }

    /// Makes a bot's move at once, so that a player who is ready is not kept waiting for a picture.
    fn hurry_rival(&mut self, context: &Context) {
        while self.session().is_rivals_turn()
            && let Some(update) = self.controller.poll(Readiness::Waiting, context.now)
        {
            self.show(update, context);
        }
    }

    fn show(&mut self, update: Update, context: &Context) {
        if update != Update::Filed {
            self.leave_position();
        }
        match update {
            Update::Moved { before, events, rival, .. } => {
                if rival.is_some() && self.session().live().is_some() {
                    self.message = None;
                }
                self.animate(*before, events, context);
            }
            Update::MoveUndone => self.boards.jump_to(self.controller.session().state()),
            Update::Reopened if self.session().counts_tries() => self.show_other_game("This is a new try.", context),
            Update::Reopened => {
                self.show_other_game("The result is kept. From here on, this is an assisted game.", context);
            }
            Update::ResetUndone => self.show_other_game("The earlier game is back.", context),
            Update::Restarted { earlier, was_over } => {
                self.say(self.restart_in_words(&earlier, was_over), Tone::Remark);
                self.show_new_deal(was_over, context);
            }
            Update::RematchBegun => {
                self.message = None;
                self.show_new_deal(true, context);
            }
            Update::Forfeited => self.message = None,
            Update::Filed => self.on_result(context),
        }
    }

    fn show_other_game(&mut self, remark: &str, context: &Context) {
        self.boards.jump_to(self.controller.session().state());
        self.say(remark, Tone::Remark);
        self.reread_past(context);
    }

    fn show_new_deal(&mut self, follows_result: bool, context: &Context) {
        self.boards.start_over(self.controller.session().state());
        self.announce_opening();
        if follows_result || self.session().counts_tries() {
            self.reread_past(context);
        }
    }

    fn restart_in_words(&self, earlier: &Summary, was_over: bool) -> String {
        if self.session().counts_tries() {
            "Back at the start.".into()
        } else if self.session().played().header.retry && earlier.header.daily.is_some() {
            "This run is practice: the first attempt counts.".into()
        } else if was_over {
            format!("Last game: {}.", earlier.in_words(Precision::Millis))
        } else if self.session().setup() == earlier.setup() {
            "The same deal again. Undo brings the last game back.".into()
        } else {
            "A new deal. Undo brings the last game back.".into()
        }
    }

    fn on_game_over(&mut self, context: &mut Context) {
        let celebrates = self.finished().is_good() && context.settings().speed != Speed::Off;
        self.phase = Phase::Ended(EndCard::new(self.session(), celebrates, context));
        self.menu = GameMenu::default();
        self.reread_past(context);
    }
}

/// The steps of taking input, and of letting time pass.
impl Play {
    /// Whether this is one move too many, which must not dismiss a result that has not been seen.
    fn is_left_over(&mut self, input: Input, now: Instant) -> bool {
        let could_be_move = match input {
            Input::Act(Action::Move(_) | Action::Push(_) | Action::Column(_)) => true,
            Input::Click(Target::Cell(_) | Target::Item(_)) => true,
            Input::Act(Action::Select) => plays_with_select(self.session().state()),
            _ => false,
        };
        let Some(until) = self.ignore_input_until else { return false };
        let is_left_over = could_be_move && self.session().is_over() && (now < until || self.boards.is_behind());
        if is_left_over {
            self.ignore_input_until = Some(until.max(now + FRESH_KEY_GAP));
        }
        is_left_over
    }

    /// Hurries the animation on, and tells whether that used the input up.
    fn hurry_animation(&mut self, input: Input, now: Instant) -> bool {
        let skips_all_sets = input == Input::Act(Action::Back) && self.boards.is_waiting_at_set();
        if !skips_all_sets && self.boards.pass_set(now) {
            return true;
        }
        self.boards.skip();
        skips_all_sets
    }

    /// Takes input while a menu is up: in a pause, at a question, or after the game.
    fn menu_input(&mut self, input: Input, context: &mut Context) -> Nav {
        let choice = match input {
            Input::Act(Action::Pause | Action::Back) if !self.session().is_over() => MenuChoice::Resume,
            // A key that is held down must not answer its own question.
            Input::Act(action) if matches!(self.phase, Phase::Asking(asked) if asked == action) => return Nav::Stay,
            Input::Act(Action::Move(_) | Action::Select) | Input::Click(_) => {
                let Some(choice) = self.menu.choose(input, self.menu_entries()) else { return Nav::Stay };
                choice
            }
            Input::Act(action @ (Action::ScrollUp | Action::ScrollDown)) => return self.act(action, context),
            Input::Act(Action::Push(_) | Action::Column(_)) | Input::Drag(_) | Input::Other => return Nav::Stay,
            Input::Act(action) => MenuChoice::Do(action),
        };
        if matches!(self.phase, Phase::Paused | Phase::Asking(_)) {
            self.phase = Phase::Playing;
            self.command(Command::Unpause, context);
        }
        match choice {
            MenuChoice::Resume => Nav::Stay,

            MenuChoice::More => {
                self.menu.shows_all = true;
                Nav::Stay
            }
            MenuChoice::Do(action) => self.ask_or_act(action, context),
            MenuChoice::Confirm(action) => self.act(action, context),
            MenuChoice::Command(command) => {
                self.command(command, context);
                if command == Command::CallOff { Nav::Go(Route::Home) } else { Nav::Stay }
            }
            MenuChoice::Go(route) => Nav::Go(*route),
        }
    }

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
        if std::mem::replace(&mut self.introduction, Introduction::Read) == Introduction::OnShow
            && input != Input::Act(Action::Back)
        {
            return Nav::Stay;
        }
        let is_drag = matches!(input, Input::Drag(_));
        if self.boards.view_mut().absorbs(input) || (is_drag && (self.boards.is_behind() || self.is_watching())) {
            return Nav::Stay;
        }
        if self.pages.count > 1 && self.more_key().iter().any(|&more| input == Input::Act(more)) {
            self.pages.turned += 1;
            return Nav::Stay;
        }
        let is_left_over = self.is_left_over(input, context.now.instant);
        if self.hurry_animation(input, context.now.instant) || is_left_over {
            return Nav::Stay;
        }
        if !is_drag {
            self.message = None;
            self.pages = MessagePages::default();
            self.boards.view_mut().follows_hint = false;
        }
        // A fast player is never between animations, except here.
        self.tick_field(context);
        if self.is_watching() {
            self.stop_watching();
            if matches!(input, Input::Act(Action::Watch | Action::Back)) {
                return Nav::Stay;
            }
        }
        if matches!(self.phase, Phase::Paused | Phase::Asking(_)) || self.session().is_over() {
            return self.menu_input(input, context);
        }
        let cursor = &mut self.boards.view_mut().cursor;
        if let Some(choice) = control(self.controller.session().state(), cursor, input, context.settings()) {
            self.hurry_rival(context);
            if !self.session().is_over() {
                self.make_move(choice, context);
            }
        } else if let Input::Act(action) = input {
            return self.ask_or_act(action, context);
        }
        Nav::Stay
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
