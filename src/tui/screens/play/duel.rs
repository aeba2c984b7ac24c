//! A match on the game screen: the panes between the boards, and the card at its end.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::end_card::FinishedGame;
use super::{Phase, Play};
use crate::engine::Opponent;
use crate::games::drop::versus::Match;
use crate::games::{Seat, code};
use crate::tui::board::Look;
use crate::tui::board_view::Showing;
use crate::tui::panes::Areas;
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, width, wrap};
use crate::tui::widgets::{draw_large, draw_tile_word};
use std::time::Instant;

/// The rows of each line of the card's large type.
const HEADLINE_ROWS: u16 = 4;
const WIDEST_CARD: u16 = 36;
const SLIVER_ROWS: u16 = 8;

impl Play {
    /// Draws a match. Returns the place for the end card's menu, if that is up.
    pub(super) fn draw_duel(&mut self, ui: &mut Ui, areas: &Areas, menu_rows: u16, now: Instant) -> Option<Rect> {
        let showing = self.showing(now);
        self.boards.draw(ui, areas, self.controller.session().state(), showing, now);
        let duel = self.boards.duel()?;
        let look = if showing == Showing::Backs { Look::Hidden } else { Look::Plain };
        let setup = self.controller.session().setup();
        let log = duel.draw_middle(ui, areas, setup, look);
        duel.draw_log(ui, log, setup, self.controller.session().round().steps(), &mut self.log_scrolled);
        if self.log_scrolled == 0 {
            ui.caption(log, &self.footnote(log), ui.theme.muted);
        }
        self.boards.draw_effects(ui, areas, log, now);

        let Phase::Ended(card) = &self.phase else { return None };
        // The loser's board stays in sight, to show the blow.
        let winners_board = if duel.shown().loser() == Some(Seat::First) { areas.other } else { areas.board };
        let menu = self.finished().draw_match(ui, winners_board, duel.shown(), menu_rows);
        card.draw_confetti(ui, Rect { height: menu.y.saturating_sub(winners_board.y), ..winners_board }, now);
        Some(menu)
    }

    /// The share code, and whether the match is assisted. Where both do not fit `pane`, the second matters more.
    fn footnote(&self, pane: Rect) -> String {
        let remark = if self.session().played().is_assisted() { "assisted" } else { "" };
        let both = format!("{} {remark}", code::write(self.session().setup()).unwrap_or_default());
        if width(both.trim()) + 4 <= pane.width { both.trim() } else { remark }.into()
    }
}

impl FinishedGame<'_> {
    fn match_words(&self, game: &Match, cols: u16, theme: &Theme) -> Vec<Line<'static>> {
        let ending = self.session.played().forfeit_in_words().or_else(|| game.last_blow_in_words());
        let mut lines = wrap(&ending.unwrap_or_default(), cols, theme.text);
        if let Some(advice) = self.result.advice() {
            lines.extend(wrap(&advice, cols, theme.muted));
        } else if self.session.live().is_some() {
            lines.extend(self.standing().iter().flat_map(|standing| wrap(standing, cols, theme.muted)));
        } else if let Some(past) = self.past {
            let tally = past.ladder.against(game.opponent());
            let record = if game.opponent() == Opponent::Human {
                format!("{} to {}", tally.won, tally.lost)
            } else {
                tally.to_string()
            };
            lines.extend(wrap(&format!("In all: {record}"), cols, theme.muted));
        }
        lines
    }

    /// Draws the card of a match over `board`, and returns the place for its menu.
    fn draw_match(&self, ui: &mut Ui, board: Rect, game: &Match, menu_rows: u16) -> Rect {
        let theme = ui.theme;
        let column = board.centered_horizontally(Length(WIDEST_CARD));
        let words = self.match_words(game, column.width.saturating_sub(4), theme);
        let sent = game.side(Seat::Second).recent_blows[1].sent;
        let stones = sent.to_string();
        // The card lies on the winner's board, so in a loss it names the blow that came from there.
        let headline: &[&str] = if game.opponent() == Opponent::Human {
            &["WIN"]
        } else if self.result.won {
            &["YOU", "WIN"]
        } else if sent > 1 && game.side(Seat::First).recent_blows[0].fell > 0 {
            &[&stones, "STONES"]
        } else {
            &[]
        };
        let headline = if self.result.is_cut_short && !self.result.won { &["LOST"] } else { headline };
        let least = words.len() as u16 + menu_rows + 2;
        let roomy = least + HEADLINE_ROWS * headline.len() as u16 + 1;
        let air = u16::from(roomy <= board.height);
        let rows = if air > 0 { roomy } else { least };
        // A sliver of the board around the card would look like damage.
        let card = if rows + SLIVER_ROWS >= board.height { board } else { column.centered_vertically(Length(rows)) };

        let inside = ui.overlay(card, "");
        let heading_style = if self.is_good() { theme.cheer } else { theme.alert };
        ui.centred(card.inner(PADDING), &format!(" {} ", self.result.heading()), heading_style);
        let [_, large, text, menu] = Layout::vertical([
            Length(air),
            Length(air * HEADLINE_ROWS * headline.len() as u16),
            Fill(1),
            Length(menu_rows),
        ])
        .areas(inside);
        for (&word, &row) in headline.iter().zip(Layout::vertical(vec![Fill(1); headline.len()]).split(large).iter()) {
            if self.is_good() {
                draw_tile_word(ui, row, word, HEADLINE_ROWS);
            } else {
                draw_large(ui, row, word, theme.accent);
            }
        }
        let place = text.centered_vertically(Length(words.len() as u16));
        ui.render(Paragraph::new(words).centered(), place);
        menu
    }
}
