//! Where the parts of the game screen go, and the status row and the footer.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::field::draw_standings;
use super::menu::{self, MenuEntry};
use super::rival::{draw_lead, styled_lead};
use super::solves::Solves;
use super::{Introduction, Phase, Play, Tone, drill};
use crate::engine::{Rules, Status};
use crate::games::split_times;
use crate::progress::PuzzleStakes;
use crate::session::GamePhase;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::board::Look;
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::duel::Duel;
use crate::tui::games::{art, key_tips, mode_button};
use crate::tui::panes::{Areas, LOWEST_LOG, Panes, draw_aim, draw_meter, draw_mission, draw_paged};
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, INVITE, Tip, draw_tips};

const SET_MESSAGE: &str = "You made a line! Press any key to continue.";

/// The footer has room for two of the mode's own keys. Help has the others.
const MOST_TIPS: usize = 2;
/// A narrower footer leaves Undo and Menu to the pause, and its tips to the status row while that is free.
const NARROWEST_FULL_FOOTER: u16 = 56;
/// The figures and a line of the log stay in sight below the end card.
const ROWS_BELOW_CARD: u16 = 3 + LOWEST_LOG;
/// The moves left are in large type only if the tiles to come, the figures and a few lines of the log fit below.
const ROWS_BELOW_AIM: u16 = 12;
const LOWEST_CARD: u16 = 11;
/// A card on a screen without a side. It covers the frame of the board, rather than half of its title.
const SMALL_CARD_WIDTH: u16 = 42;
const PAUSE_WIDTH: u16 = 28;

impl Play {
    pub(super) fn areas(&self, screen: Rect, theme: &Theme) -> Areas {
        let setup = self.session().setup();
        let arrange = if self.session().race().is_some() {
            Areas::for_race
        } else if setup.is_match() {
            Areas::for_match
        } else {
            Areas::new
        };
        arrange(screen, art(setup), setup.size, theme.ascii)
    }

    pub(super) fn draw_all(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let areas = self.areas(area, ui.theme);
        if self.introduction != Introduction::Read {
            self.introduction = if areas.side.is_empty() { Introduction::OnShow } else { Introduction::Unread };
        }
        if let (Introduction::OnShow, Some(position)) = (&self.introduction, self.session().drill()) {
            let inside = ui.pane(areas.strip.union(areas.status), &position.drill.title());
            ui.paragraph(inside.inner(PADDING), &position.introduction(), ui.theme.text);
            return Footer { tips: &[Tip::new(&[Action::Select], "start")], buttons: &[BACK] }.draw(ui, areas.footer);
        }
        let entries = self.menu_entries();
        let menu_rows = entries.len() as u16;

        let menu_place = if self.boards.duel().is_some() {
            self.draw_duel(ui, &areas, menu_rows, context.now.instant)
        } else {
            self.draw_solo(ui, &areas, menu_rows, context)
        };
        if let Some(place) = menu_place.or_else(|| self.draw_overlay(ui, &areas, menu_rows)) {
            self.menu.draw(ui, place, &entries);
        }

        let lead = self.session().race().map(|race| {
            let (words, style) = styled_lead(race, ui.theme);
            let is_friend = race.racer.friend().is_some();
            (if is_friend { format!("{words} · {}: {}", race.title(), race.rival_in_words()) } else { words }, style)
        });
        let news = self.boards.duel().and_then(Duel::news_in_words).map(|news| (news, ui.theme.text));
        let news = news.or_else(|| Some((self.task_in_words().filter(|_| !self.has_ended())?, ui.theme.accent)));
        let field = self
            .standings
            .as_ref()
            .map(|standings| (format!("{}: {}", standings.title, standings.own_place()), ui.theme.text));
        let more = self.more_key();
        let status = self.status(context).or(lead.or(field).or(news).filter(|_| areas.side.is_empty()));
        let status = status.or_else(|| self.turn_status(ui.theme)).or_else(|| self.stakes_status(ui));
        self.pages.count =
            status.map_or(0, |(text, style)| draw_paged(ui, areas.status, &text, style, self.pages.turned, more));
        self.draw_footer(ui, &areas, &entries, context);
    }

    /// Draws a game for one, or a race. Returns the place for the end card's menu, if that is up.
    fn draw_solo(&mut self, ui: &mut Ui, areas: &Areas, menu_rows: u16, context: &Context) -> Option<Rect> {
        self.draw_boards(ui, areas, context);
        let [card, side] =
            Layout::vertical([Length(self.card_rows(areas.side, menu_rows, ui.theme)), Fill(1)]).areas(areas.side);
        let free = self.draw_side(ui, side, context);
        self.boards.draw_effects(ui, areas, free, context.now.instant);
        if !self.has_ended() {
            return None;
        }
        let finished = self.finished();
        let room = areas.board.centered_horizontally(Length(SMALL_CARD_WIDTH));
        let over_board = room.centered_vertically(Length(finished.height(room, menu_rows, ui.theme)));
        Some(finished.draw(ui, if card.is_empty() { over_board } else { card }, menu_rows))
    }

    /// The rows that the end card takes at the top of `side`.
    fn card_rows(&self, side: Rect, menu_rows: u16, theme: &Theme) -> u16 {
        if !self.has_ended() || side.is_empty() {
            return 0;
        }
        let for_solves = self.solves().map_or(0, |solves| solves.least_rows());
        let room = Rect { height: side.height.saturating_sub(ROWS_BELOW_CARD + for_solves).max(LOWEST_CARD), ..side };
        self.finished().height(room, menu_rows, theme)
    }

    /// The player's last solves, in a game that is played for its time.
    fn solves(&self) -> Option<Solves<'_>> {
        Solves::of(self.past.value.as_ref()?)
            .filter(|_| self.session().race().is_none() && self.session().aim().is_none())
    }

    pub(super) fn showing(&self, now: Instant) -> Showing {
        if matches!(self.phase, Phase::Paused) || matches!(self.session().phase(now), GamePhase::Countdown(_)) {
            Showing::Backs
        } else if self.session().is_over() {
            Showing::Tiles
        } else if self.is_watching() {
            Showing::Hint
        } else {
            Showing::CursorAndHint
        }
    }

    fn panes(&self, now: Instant) -> Panes<'_> {
        // The end card speaks of the best by itself.
        let bests = self
            .past
            .value
            .as_ref()
            .filter(|_| !self.has_ended() && !self.session().counts_tries())
            .map(|past| &past.bests);
        let played = self.session().played();
        Panes {
            bests,
            aim: self.session().aim(),
            is_assisted: played.is_assisted(),
            ..Panes::new(&played.header, &played.round, &self.boards, self.session().clock(now), now)
        }
    }

    fn draw_boards(&mut self, ui: &mut Ui, areas: &Areas, context: &Context) {
        let played = self.controller.session().played();
        let stakes = self.stakes().filter(|_| areas.side.is_empty()).map(PuzzleStakes::in_words).unwrap_or_default();
        let remark = if self.session().counts_tries() {
            if played.aids.hint { "assisted" } else { &stakes }
        } else if played.header.daily.is_some() && played.header.retry {
            "practice"
        } else if played.is_assisted() {
            "assisted"
        } else {
            ""
        };
        let panes = self.panes(context.now.instant);
        match self.session().drill() {
            Some(position) => _ = ui.pane(areas.board, &position.drill.title()),
            None => panes.draw_frame(ui, areas.board, remark),
        }
        if let Some(level) = played.setup().level()
            && played.state().turns() == 0
        {
            draw_mission(ui, areas.board, level);
        }
        panes.draw_strip(ui, areas.strip);
        let showing = self.showing(context.now.instant);
        self.boards.draw(ui, areas, played.state(), showing, context.now.instant);
        if let Some(race) = self.controller.session().race().filter(|race| race.is_board_on_show()) {
            self.rival.draw_race(ui, areas.other, race, showing, context.now.instant);
        }
        self.draw_countdown(ui, areas.board, context.now.instant);
        if let Phase::Ended(card) = &self.phase {
            card.draw_confetti(ui, areas.board, context.now.instant);
        }
    }

    /// Draws the panes beside the board, from the top down, and returns the room that stays empty.
    fn draw_side(&mut self, ui: &mut Ui, side: Rect, context: &Context) -> Rect {
        if side.height < LOWEST_LOG {
            return Rect::ZERO;
        }
        let panes = self.panes(context.now.instant);
        let mut rest = side;
        if let Some(position) = self.session().drill() {
            if !self.has_ended() {
                self.draw_drill_side(ui, side, position, &panes);
                return Rect::ZERO;
            }
        } else if self.has_ended() {
            rest = panes.draw_figures(ui, rest);
        } else {
            if let Some(aim) = &panes.aim {
                let stakes = self.stakes().map(PuzzleStakes::in_words).unwrap_or_default();
                rest = draw_aim(ui, rest, aim, self.session().variant().info.turn, &stakes, ROWS_BELOW_AIM);
            }
            rest = panes.draw_next(
                ui,
                rest,
                if self.showing(context.now.instant) == Showing::Backs { Look::Hidden } else { Look::Plain },
            );
            rest = panes.draw_goals(ui, rest);
            rest = panes.draw_figures(ui, rest);
            rest = draw_meter(ui, rest, panes.meter());
            rest = match (self.session().race(), &self.standings) {
                (Some(race), _) => draw_lead(ui, rest, race),
                (None, Some(standings)) => draw_standings(ui, rest, standings),
                (None, None) => panes.draw_next_medal(ui, rest),
            };
        }
        if let Some(solves) = self.solves() {
            rest = solves.draw(ui, rest, (!self.has_ended()).then_some(&panes));
        }
        let mut scrolled = self.log_scrolled;
        rest = panes.draw_log(ui, rest, &mut scrolled);
        self.log_scrolled = scrolled;
        rest
    }

    /// Draws the question or the pause, and returns the place for its menu.
    fn draw_overlay(&self, ui: &mut Ui, areas: &Areas, menu_rows: u16) -> Option<Rect> {
        let boards = if self.session().setup().is_match() { areas.board.union(areas.other) } else { areas.board };
        match self.phase {
            Phase::Playing | Phase::Watching | Phase::Ended(_) => None,
            Phase::Asking(asked) => {
                let (title, meaning) = match asked {
                    Action::Reset => ("Resign?", "Your friend wins this game."),
                    _ => ("Take help?", "This attempt is the one that counts. Help marks it as assisted."),
                };
                let inside = ui.overlay(boards.centered(Length(38), Length(7)), title);
                let [words, menu] = Layout::vertical([Fill(1), Length(menu_rows)]).areas(inside);
                ui.paragraph(words.inner(PADDING), meaning, ui.theme.text);
                Some(menu)
            }
            Phase::Paused => {
                let cols = if areas.side.is_empty() { SMALL_CARD_WIDTH } else { PAUSE_WIDTH };
                let title = if self.session().live().is_some() { "The game goes on" } else { "Paused" };
                Some(ui.overlay(boards.centered(Length(cols), Length(menu_rows + 2)), title))
            }
        }
    }

    /// The one message that matters most now, if there is any.
    fn status(&self, context: &Context) -> Option<(String, Style)> {
        let theme = &context.theme;
        if self.boards.is_waiting_at_set() {
            return Some((SET_MESSAGE.into(), theme.accent));
        }
        match &self.message {
            Some((text, Tone::Remark)) => return Some((text.clone(), theme.text)),
            Some((text, Tone::Warning)) => return Some((text.clone(), theme.warning)),
            Some((text, Tone::Advice)) if !self.has_ended() => return Some((text.clone(), theme.accent)),
            _ => {}
        }
        if let Some(status) = self.friend_status(context) {
            return Some(status);
        }
        if self.has_ended() {
            if self.session().drill().is_some() {
                return None;
            }
            if let Some(words) = self.next_puzzle_in_words(context.now) {
                return Some((words, theme.text));
            }
            return Some(self.verdict(theme));
        }
        if matches!(self.phase, Phase::Paused) {
            return None;
        }
        let hint = self.hint.words(self.is_watching());
        if let Some(warning) =
            self.boards.view().marks(self.session().state(), self.showing(context.now.instant)).warning
        {
            return Some((hint.map_or(warning.clone(), |hint| format!("{warning} {hint}")), theme.warning));
        }
        match (hint, context.services.coach.tables.percent_built()) {
            (Some(hint), Some(percent)) => Some((format!("{hint} (building tables: {percent}%)"), theme.good)),
            (Some(hint), None) => Some((hint, theme.good)),
            (None, percent) => Some((format!("Building the tables for exact hints: {}%", percent?), theme.muted)),
        }
    }

    pub(super) fn verdict(&self, theme: &Theme) -> (String, Style) {
        let state = self.session().state();
        let mut verdict = self.session().played().verdict();
        if let Some(race) = self.session().race().filter(|_| self.session().played().forfeit_in_words().is_none()) {
            return match race.result(self.session().played()) {
                Some(lead) => (format!("{verdict} {}", lead.words), theme.of_lead(lead.order)),
                None if self.session().is_friend_gone() => (verdict, theme.text.bold()),
                None => (format!("{verdict} {} plays on…", race.title()), theme.text.bold()),
            };
        }

        let times = split_times(self.session().round());
        if (2..=6).contains(&times.len()) && !self.session().setup().is_puzzle() {
            let times: Vec<String> = times.iter().map(|time| format!("{:.2}", time.as_secs_f32())).collect();
            verdict += &format!(" Splits: {} s", times.join(", "));
        }
        let is_over_par = self.session().counts_tries() && !Summary::of(self.session().played()).is_at_par();
        (verdict, if state.status() == Status::Won && !is_over_par { theme.good } else { theme.text.bold() })
    }

    fn draw_footer(&self, ui: &mut Ui, areas: &Areas, entries: &[MenuEntry], context: &Context) {
        let setup = self.session().setup();
        let undo = Button::new("Undo", Action::Undo);
        let reset = Button::new("Reset", Action::Reset);
        let help = Button::new("Help", Action::Help);
        let menu = Button::new(if context.is_nested { "Back" } else { "Menu" }, Action::Back);
        let mut tips = vec![Tip::new(&[Action::Select], "choose")];
        let mut buttons = match self.phase {
            Phase::Playing | Phase::Watching => {
                tips = key_tips(setup, self.boards.view().cursor, context.settings());
                let own = mode_button(setup.mode);
                tips.truncate(MOST_TIPS);
                tips.retain(|tip| tip.action() != Some(own.action));
                let needed = [own, reset, Button::new("Pause", Action::Pause), help];
                if areas.footer.width < NARROWEST_FULL_FOOTER {
                    if self.pages.count == 0
                        && let Some(row) = areas.status.rows().next_back()
                    {
                        draw_tips(ui, row, &tips);
                    }
                    tips.clear();
                    needed.into()
                } else {
                    [&[undo], &needed[..], &[menu]].concat()
                }
            }
            // Back resumes, so the way to the menu is among the entries.
            Phase::Paused | Phase::Asking(_) => vec![undo, reset, help],
            Phase::Ended(_) if menu::offers_new_game(entries) => vec![undo, help, menu],
            Phase::Ended(_) => vec![undo, reset, help, menu],
        };
        if let Some(position) = self.session().drill() {
            buttons = if self.has_ended() { vec![undo, BACK] } else { drill::buttons(position) };
        }
        if self.session().live().is_some() {
            buttons.retain(|button| matches!(button.action, Action::Help | Action::Back));
            if !self.session().is_over() && self.session().has_begun() {
                let is_won = self.session().played().header.forfeit.is_some();
                buttons.insert(0, Button::new(if is_won { "Stop" } else { "Resign" }, Action::Reset));
            }
            if self.session().is_friend_gone()
                && !self.session().is_over()
                && self.session().played().header.forfeit.is_none()
            {
                buttons.insert(0, Button::new("Wait", Action::Invite));
            } else if self.session().invitation().is_some() {
                buttons.insert(0, INVITE);
            }
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, areas.footer);
    }
}
