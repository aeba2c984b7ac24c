//! Gives the controller its commands, and shows each [`Update`] that comes back.

use std::time::Duration;

use super::end_card::EndCard;
use super::menu::GameMenu;
use super::{MessagePages, Phase, Play, Tone};
use crate::engine::Event;
use crate::engine::text::Precision;
use crate::games::{GameState, Move, Seat};
use crate::session::{Command, GamePhase, Readiness, Update};
use crate::settings::{Cascade, Speed};
use crate::store::Summary;
use crate::tui::board::Tempo;
use crate::tui::context::Context;

/// Animation is this much faster while the coach plays.
const COACH_HASTE: f32 = 1.67;
/// How long keys are ignored after the last move: longer than any usual delay before a held key repeats.
const END_HOLD: Duration = Duration::from_millis(700);

impl Play {
    pub(super) fn announce_opening(&mut self) {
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

    /// Forgets what was about the position before.
    pub(super) fn leave_position(&mut self) {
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
    pub(super) fn command(&mut self, command: Command, context: &Context) {
        match self.controller.command(command, context.now) {
            Ok(Some(update)) => self.show(update, context),
            Ok(None) => {}
            Err(refused) => self.say(refused.why, Tone::Remark),
        }
    }

    pub(super) fn make_move(&mut self, choice: Move, context: &Context) {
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
    pub(super) fn catch_up(&mut self, context: &Context) {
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
    pub(super) fn hurry_rival(&mut self, context: &Context) {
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
            Update::Reopened if self.session().counts_tries() => {
                self.show_other_game("This is a new try. Reset goes back to the start at no cost.", context);
            }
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

    pub(super) fn on_game_over(&mut self, context: &mut Context) {
        let celebrates = self.finished().is_good() && context.settings().speed != Speed::Off;
        self.phase = Phase::Ended(EndCard::new(self.session(), celebrates, context));
        self.menu = GameMenu::default();
        self.reread_past(context);
    }
}
