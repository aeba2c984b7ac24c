//! What a live game adds to the game screen: the friend's news, the countdown, and other meanings for some keys.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::end_card::EndCard;
use super::menu::GameMenu;
use super::{Phase, Play};
use crate::friend::{LineState, dealt};
use crate::route::Route;
use crate::session::{Command, GamePhase};
use crate::settings::{Action, Speed};
use crate::tui::context::Context;
use crate::tui::screen::Nav;
use crate::tui::theme::Theme;
use crate::tui::ui::Ui;
use crate::tui::widgets::draw_large;

impl Play {
    /// The winner of a race is known only when the slower player has finished.
    pub(super) fn on_result(&mut self, context: &Context) {
        self.reread_past(context);
        let has_won = self.finished().race_result.is_some_and(|lead| lead.order == Ordering::Greater);
        if self.has_ended() && has_won && context.settings().speed != Speed::Off {
            self.phase = Phase::Ended(EndCard::new(self.session(), true, context));
        }
    }

    /// Takes an action that means something else in a live game. Any other gives `None`.
    pub(super) fn act_live(&mut self, action: Action, context: &mut Context) -> Option<Nav> {
        let live = self.session().live()?;
        let setup = self.session().setup();
        let is_over = self.session().is_over();
        let is_worth_waiting = self.controller.stays_saved() || (self.session().has_begun() && !is_over);
        match action {
            Action::Reset if !is_over && self.session().played().header.forfeit.is_some() => {
                self.command(Command::Resign, context);
            }
            Action::Reset if !is_over && self.session().has_begun() => {
                self.phase = Phase::Asking(action);
                self.menu = GameMenu::default();
            }
            Action::Reset if self.session().is_friend_gone() => {
                let alone = if setup.is_match() {
                    Route::Ladder(self.session().variant())
                } else {
                    Route::deal(setup.next_deal())
                };
                return Some(Nav::Go(alone));
            }
            Action::Reset | Action::Retry if is_over => self.command(Command::Rematch, context),
            Action::Help => return Some(Nav::Go(Route::LiveHelp(setup.clone()))),
            Action::Invite if self.session().is_friend_gone() && !is_worth_waiting => {
                return Some(Nav::Go(match live.ticket.clone().filter(|ticket| ticket.is_host() && !is_over) {
                    Some(ticket) => Route::InviteAgain(setup.clone(), Box::new(ticket)),
                    None => Route::invite(dealt(setup)),
                }));
            }
            Action::Invite => {
                let was_cut_off = live.peer.line.is_expected_back();
                self.controller.wait_for_friend_again(context.now);
                let invitation = self.session().invitation().filter(|_| was_cut_off);
                return Some(invitation.map_or(Nav::Stay, |new| Nav::Go(Route::ShowInvitation(Box::new(new.clone())))));
            }
            // One key must not walk out on a friend.
            Action::Back | Action::Learn
                if !is_over
                    && (!self.session().is_friend_gone()
                        || self.session().can_call_off() && self.session().has_begun())
                    && !self.boards.view().cursor.is_holding =>
            {
                self.act(Action::Pause, context);
            }
            _ => return None,
        }
        Some(Nav::Stay)
    }

    /// The status row's words about the friend, if there is anything to say.
    pub(super) fn friend_status(&self, context: &Context) -> Option<(String, Style)> {
        let theme = &context.theme;
        let words = self.controller.friend_in_words()?;
        let Some(live) = self.session().live() else { return Some((words, theme.accent)) };
        let key = context.settings().keys.label(Action::Invite);
        Some(match live.peer.line {
            _ if self.session().played().header.forfeit.is_some() && !self.session().is_over() => (words, theme.good),
            LineState::Up if !self.controller.is_held_back() => (words, theme.accent),
            LineState::Left if self.session().is_over() && !self.controller.stays_saved() => {
                let (verdict, style) = self.verdict(theme);
                (format!("{words} {verdict}"), style)
            }
            LineState::Left if !self.session().has_begun() => {
                (format!("{words} Press {key} to wait again."), theme.warning)
            }
            LineState::Left if self.session().race().is_some() => {
                (format!("{words} You can finish alone."), theme.warning)
            }
            LineState::Left => {
                let pause = context.settings().keys.label(Action::Pause);
                (format!("{words} It is saved. {key}: wait for them. {pause}: claim it or call it off."), theme.warning)
            }
            _ if self.session().invitation().is_some() => (format!("{words} {key}: a new invitation."), theme.warning),
            _ => (words, theme.warning),
        })
    }

    /// Says whose turn it is in a live match.
    pub(super) fn turn_status(&self, theme: &Theme) -> Option<(String, Style)> {
        let friend = self.session().setup().friend().filter(|_| !self.session().is_over())?;
        Some(if self.session().is_rivals_turn() {
            (format!("Waiting for {friend} to drop."), theme.muted)
        } else {
            ("Your drop.".into(), theme.accent)
        })
    }

    pub(super) fn draw_countdown(&self, ui: &mut Ui, board: Rect, now: Instant) {
        let GamePhase::Countdown(left) = self.session().phase(now) else { return };
        let inside = ui.overlay(board.inner(Margin::new(1, 1)).centered(Length(17), Length(7)), "Get ready");
        draw_large(ui, inside, &left.as_secs_f32().ceil().to_string(), ui.theme.accent);
    }

    /// When the countdown next shows another second.
    pub(super) fn countdown_due(&self, now: Instant) -> Option<Instant> {
        let GamePhase::Countdown(left) = self.session().phase(now) else { return None };
        Some(now + Duration::from_nanos(left.subsec_nanos().into()).max(Duration::from_millis(1)))
    }
}
