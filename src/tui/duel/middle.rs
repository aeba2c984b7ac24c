//! What stands between the two boards. Whatever belongs to one side is in the half next to its board.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Span;
use ratatui::widgets::Paragraph;

use super::banter::Banter;
use super::{Character, Duel, FACE, tone};
use crate::engine::text::counted;
use crate::engine::{Report, Rules, Setup, Step, Tile};
use crate::games::drop::versus::ReadyChain;
use crate::games::{Alphabet, Move, Seat, variant_of};
use crate::tui::board::Look;
use crate::tui::games::art;
use crate::tui::panes::{Areas, LOWEST_LOG, draw_next};
use crate::tui::ui::{PADDING, Ui, width, wrap};

const SPEECH_ROWS: u16 = 2;
/// The rows that the panes need below the face.
const PANE_ROWS: u16 = 14;
const MOST_LOG_ROWS: u16 = 14;
/// The stones that fill a ready chain's bar.
const FULL_BAR: u32 = 10;

fn halves(area: Rect, gap: u16) -> [Rect; 2] {
    let half = Length(area.width.saturating_sub(gap) / 2);
    let [first, _, second] = Layout::horizontal([half, Fill(1), half]).areas(area);
    [first, second]
}

fn letters(tiles: &[Tile]) -> String {
    tiles.iter().map(|&tile| Alphabet::Letters.name(tile)).collect()
}

/// Such as `B→3 ×2 +4`.
fn log_entry(step: &Step<Move>) -> String {
    let Move::Drop(column) = step.choice else { return String::new() };
    let Report { tile, chain, points, .. } = step.report;
    let drop = format!("{}→{column}", letters(tile.as_slice()));
    match chain {
        0 => drop,
        1 => format!("{drop} +{points}"),
        _ => format!("{drop} ×{chain} +{points}"),
    }
}

impl Banter {
    /// Draws the face and its line at the top of `area`, if that leaves room for the panes, and returns the rest.
    fn draw(&self, ui: &mut Ui, area: Rect) -> Rect {
        let spare_rows = area.height.saturating_sub(PANE_ROWS);
        if spare_rows <= FACE.height {
            return area;
        }
        let room = Size::new(area.width, spare_rows.saturating_sub(SPEECH_ROWS + 1).min(2 * FACE.height));
        let size = Character::face_size(room, ui.theme);
        // A small face has its line beside it, and a large one below.
        let speech_rows = if size == FACE { 0 } else { SPEECH_ROWS };
        let [top, below, _, rest] =
            Layout::vertical([Length(size.height), Length(speech_rows), Length(1), Fill(1)]).areas(area);
        let [beside, _, right] = Layout::horizontal([Fill(1), Length(1), Length(size.width)]).areas(top.inner(PADDING));
        let (face, speech) =
            if size == FACE { (right, beside) } else { (top.centered_horizontally(Length(size.width)), below) };
        self.character.draw_face(ui, face, self.mood());
        if let Some(line) = self.line() {
            let lines = wrap(&format!("\"{line}\""), speech.width, ui.theme.text.bold());
            let place = speech.centered_vertically(Length(lines.len() as u16));
            ui.render(Paragraph::new(lines).centered(), place);
        }
        rest
    }
}

impl Duel {
    /// Draws all but the log, and returns the place for that.
    pub fn draw_middle(&self, ui: &mut Ui, areas: &Areas, setup: &Setup, look: Look) -> Rect {
        let area = areas.side;
        if area.is_empty() {
            self.draw_strip(ui, areas.strip, look);
            return area;
        }
        let below_face = self.banter.as_ref().map_or(area, |banter| banter.draw(ui, area));
        let [ready, below_ready] = Layout::vertical([Length(2), Fill(1)]).areas(below_face);
        if look != Look::Hidden && self.shown.loser().is_none() && self.ready.iter().any(Option::is_some) {
            self.draw_ready(ui, ready.inner(PADDING));
        }
        let mut rest = below_ready;
        for (seat, half) in Seat::BOTH.into_iter().zip(halves(below_ready, 0)) {
            let below = draw_next(ui, half, art(setup), setup.size, &self.shown.side(seat).upcoming, look);
            rest = Rect { y: below.y, height: below.height, ..below_ready };
        }
        let [figures, log] =
            Layout::vertical([Length(3), Length(MOST_LOG_ROWS.min(rest.height.saturating_sub(3)))]).areas(rest);
        let [first, turn, second] = Layout::horizontal([Fill(1), Length(8), Fill(1)]).areas(figures);
        let [first_score, second_score] = Seat::BOTH.map(|seat| self.shown.side(seat).score);
        for (pane, title, figure) in
            [(first, "Score", first_score), (turn, "Turn", self.shown.turns().into()), (second, "Score", second_score)]
        {
            let inside = ui.pane(pane, title);
            ui.centred(inside, &figure.to_string(), ui.theme.text.bold());
        }
        log
    }

    /// Draws each side's ready chain as a bar that grows towards the other board, with its tile and size below.
    fn draw_ready(&self, ui: &mut Ui, area: Rect) {
        const LABEL: &str = " chains ready ";
        let theme = ui.theme;
        let [bars, words] = Layout::vertical([Length(1); 2]).areas(area);
        ui.centred(bars, LABEL, theme.muted);
        for (seat, bar) in Seat::BOTH.into_iter().zip(halves(bars, width(LABEL))) {
            let write = if seat == Seat::First { Ui::text } else { Ui::right };
            ui.fill(bar, '·', theme.muted);
            let Some(ReadyChain { tile, stones }) = self.ready[seat.index()] else { continue };
            let filled = (stones.min(FULL_BAR) * u32::from(bar.width)).div_ceil(FULL_BAR);
            write(ui, bar, &"■".repeat(filled as usize), tone(seat, theme));
            write(ui, words, &format!("{}: {}", letters(&[tile]), counted(stones, "stone")), tone(seat, theme));
        }
    }

    /// Draws a row for each turn, `scrolled` rows back from the latest. It cannot be scrolled beyond the first.
    pub fn draw_log(&self, ui: &mut Ui, area: Rect, setup: &Setup, steps: &[Step<Move>], scrolled: &mut usize) {
        if area.height < LOWEST_LOG {
            return;
        }
        let theme = ui.theme;
        let inside = ui.pane(area, "Log").inner(PADDING);
        let shown = &steps[..steps.len().min(self.shown.drops() as usize)];
        if shown.is_empty() {
            ui.paragraph(inside, variant_of(setup).pitch, theme.muted);
        }
        let order = setup.turn_order();
        let earlier = shown.len().div_ceil(2).saturating_sub(inside.height.into());
        *scrolled = earlier.min(*scrolled);
        for (row, turn) in inside.rows().zip(shown.chunks(2).skip(earlier - *scrolled)) {
            let [first, second] = halves(row, 2);
            ui.text(Rect { x: first.right(), width: 1, ..row }, "│", theme.border);
            for (index, step) in turn.iter().enumerate() {
                let (seat, half) = if order.is_own(index) { (Seat::First, first) } else { (Seat::Second, second) };
                ui.text(half, &log_entry(step), if step.report.points > 0 { tone(seat, theme) } else { theme.muted });
            }
        }
        if *scrolled > 0 {
            ui.caption(area, &format!("▼ {scrolled} more"), theme.accent);
        }
    }

    /// Draws each side's name, tiles and ready chain in one row, for a screen without a middle.
    fn draw_strip(&self, ui: &mut Ui, row: Rect, look: Look) {
        let theme = ui.theme;
        for (seat, half) in Seat::BOTH.into_iter().zip(halves(row, 0)) {
            let name = self.draw_name(ui, half, seat);
            if look == Look::Hidden {
                continue;
            }
            let [_, rest] = Layout::horizontal([Length(name.width), Fill(1)]).areas(half);
            let tiles = Span::styled(letters(&self.shown.side(seat).upcoming), theme.accent);
            let chain = self.ready[seat.index()].map(|chain| format!(" ■{}", chain.stones)).unwrap_or_default();
            ui.render(tiles + Span::styled(chain, tone(seat, theme)), rest);
        }
    }
}
