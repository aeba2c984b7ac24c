//! Decides what a key or a click is for: the animation, a menu, a move or a command.

use std::time::{Duration, Instant};

use super::menu::MenuChoice;
use super::{Introduction, MessagePages, Phase, Play};
use crate::route::Route;
use crate::session::Command;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::{control, plays_with_select};
use crate::tui::input::{Input, Target};
use crate::tui::screen::Nav;

/// Keys that come faster than this are held down or mashed.
const FRESH_KEY_GAP: Duration = Duration::from_millis(300);

impl Play {
    pub(super) fn take_input(&mut self, input: Input, context: &mut Context) -> Nav {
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
}
