//! What each command does during a game and after it: all that is not a move.

use super::menu::GameMenu;
use super::{LOG_SCROLL_STEP, Phase, Play, Tone};
use crate::games::slide::Transcript;
use crate::progress::PuzzleStakes;
use crate::route::Route;
use crate::session::{Command, Launch, Restart};
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::screen::Nav;

impl Play {
    /// Help spoils the one daily result that counts, so the player is asked first.
    pub(super) fn ask_or_act(&mut self, action: Action, context: &mut Context) -> Nav {
        let spoils_daily = match action {
            Action::Hint | Action::Watch => self.session().would_spoil_daily(Command::Hint),
            Action::Undo => self.session().would_spoil_daily(Command::Undo),
            _ => false,
        };
        if spoils_daily && !self.stakes().is_some_and(PuzzleStakes::is_practice) {
            self.phase = Phase::Asking(action);
            self.menu = GameMenu::default();
            return Nav::Stay;
        }
        self.act(action, context)
    }

    pub(super) fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        if let Some(nav) = self.act_live(action, context).or_else(|| self.act_in_drill(action, context)) {
            return nav;
        }
        let is_over = self.session().is_over();
        let variant = self.session().variant();
        match action {
            Action::Hint | Action::Watch if !is_over && let Some(why) = self.session().why_never(Command::Hint) => {
                self.say(why, Tone::Remark);
            }
            Action::Undo => self.go_back(Command::Undo, context),
            Action::Redo => self.command(Command::Redo, context),
            Action::Hint => {
                self.hurry_rival(context);
                self.ask_for_hint(context);
            }
            Action::Watch if is_over => return Nav::Go(Route::Game(Launch::RaceCoach(self.session().setup().clone()))),
            Action::Watch => {
                self.hint.start_watching();
                self.phase = Phase::Watching;
            }
            Action::Race if is_over => return Nav::Go(Route::Game(Launch::race(self.session().played().record()))),
            Action::Share if is_over => {
                let record = self.session().played().record();
                self.sharing = Some(context.share(|_| Ok(record)));
            }
            Action::Challenge if is_over => return Nav::Go(Route::WriteChallenge(self.session().played().record())),
            Action::Race | Action::Share | Action::Challenge => self.say("Finish the game first.", Tone::Remark),
            Action::Reset => self.go_back(Command::Restart(Restart::NewDeal), context),
            Action::Retry => self.go_back(Command::Restart(Restart::SameDeal), context),
            Action::Pause if !is_over => {
                self.command(Command::Pause, context);
                self.phase = Phase::Paused;
                self.menu = GameMenu::default();
            }
            Action::Help => return Nav::Go(Route::GameHelp(self.session().setup().clone())),
            Action::Learn => return Nav::Go(Route::Learn(Some(variant.game()))),
            Action::Review if self.keeps_solution_secret() => {
                self.say("The review shows the solution, so it waits until your tries are over.", Tone::Remark);
            }
            Action::Review if is_over => {
                self.command(Command::Review, context);
                return Nav::Go(Route::Review(self.session().played().record()));
            }
            Action::Review => self.say("The review is ready when the game is over.", Tone::Remark),
            Action::Copy if let Some(date) = self.session().played().header.daily => {
                return Nav::Go(Route::WriteDay(date));
            }
            Action::Copy => self.copy(context),
            Action::Switch if variant.has_method() => self.switch_hint_style(context),
            Action::ScrollUp => self.log_scrolled += LOG_SCROLL_STEP,
            Action::ScrollDown => self.log_scrolled = self.log_scrolled.saturating_sub(LOG_SCROLL_STEP),
            Action::Back if self.boards.view().cursor.is_holding => self.boards.view_mut().put_down(),
            Action::Back if context.is_nested => return Nav::Back,
            Action::Back => return Nav::Go(Route::Home),
            Action::Quit => return Nav::Quit,
            _ => {}
        }
        Nav::Stay
    }

    pub(super) fn ask_for_hint(&mut self, context: &Context) {
        self.boards.view_mut().follows_hint = true;
        self.hint.ask(&mut self.controller, context);
    }

    fn switch_hint_style(&mut self, context: &mut Context) {
        let announcement = self.hint.switch_style(context);
        if self.hint.is_asked() {
            self.leave_position();
            self.ask_for_hint(context);
        } else {
            self.say(announcement, Tone::Remark);
        }
    }

    pub(super) fn stop_watching(&mut self) {
        if self.is_watching() {
            self.phase = Phase::Playing;
        }
    }

    /// Copies the scramble and the solution in turn.
    fn copy(&mut self, context: &mut Context) {
        let Some(Transcript { scramble, solution }) = self.session().played().transcript() else {
            return self.say("There is nothing to copy now.", Tone::Remark);
        };
        let key = context.settings().keys.label(Action::Copy);
        let words = if solution.is_empty() {
            context.copy("Scramble", scramble)
        } else if self.has_copied_scramble {
            context.copy("Moves", solution)
        } else {
            format!("{} {key} again: your moves.", context.copy("Scramble", scramble))
        };
        self.has_copied_scramble = !self.has_copied_scramble;
        self.say(words, Tone::Remark);
    }
}
