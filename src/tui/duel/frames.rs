//! The frames of the two boards, and the stones that fly between them.
//!
//! A frame's upper edge has the name and the waiting stones. Its lower edge is kept for news, which so covers nothing.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Offset, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType};

use super::{Duel, Strike, Volley, tone};
use crate::engine::text::counted;
use crate::games::Seat;
use crate::games::drop::versus::{Blow, Well};
use crate::tui::board::CallOut;
use crate::tui::ui::{PADDING, Ui, width};
use crate::tui::widgets::draw_large;

const MOST_IN_FLIGHT: u32 = 12;
/// The part of a great volley after which its stones have arrived.
const IMPACT: f32 = 0.55;

/// Ways to say what waits over a board, the longest first. The signs are those over its columns.
fn waiting_in_words(well: &Well) -> Vec<String> {
    let stones = |count| counted(count, "stone");
    match well.waiting {
        [0, 0] => Vec::new(),
        [next, 0] => {
            vec![format!("● {} after this drop", stones(next)), format!("●{next} this drop"), format!("●{next}")]
        }
        [0, later] => {
            vec![format!("○ {} in 2 drops", stones(later)), format!("○{later} in 2 drops"), format!("○{later}")]
        }
        [next, later] => vec![
            format!("● {} this drop, then ○ {later}", stones(next)),
            format!("●{next} then ○{later}"),
            format!("●{next} ○{later}"),
        ],
    }
}

impl Strike {
    /// Ways to announce the strike, the longest first.
    fn banners(self, from: Seat) -> Vec<String> {
        let Blow { sent, cancelled, .. } = self.blow;
        let words = self.blow.in_words();
        if self.is_counter {
            let outcome = if sent > 0 { format!("{sent} sent back") } else { format!("{cancelled} cancelled") };
            vec![format!("COUNTER! {words}"), format!("COUNTER! {outcome}")]
        } else if self.is_great() {
            let arrows = if from == Seat::First { "▶▶▶" } else { "◀◀◀" };
            vec![format!("{arrows} {sent} STONES! {arrows}")]
        } else {
            vec![words]
        }
    }

    fn sound(self) -> &'static str {
        if self.is_counter { "NOPE!" } else { "BOOM!" }
    }
}

impl Duel {
    /// Draws the frame of a board, and returns where its tiles go.
    pub fn draw_frame(&self, ui: &mut Ui, area: Rect, seat: Seat, call_out: Option<&CallOut>, now: Instant) -> Rect {
        let theme = ui.theme;
        let game = &self.shown;
        let is_hit = self.strikes[seat.other().index()].is_some_and(|strike| strike.is_great() && strike.blow.sent > 0);
        let border = if game.loser() == Some(seat) || is_hit {
            theme.warning
        } else if self.strikes[seat.index()].is_some_and(|strike| strike.is_counter) {
            tone(seat, theme)
        } else if self.lit_seat() == Some(seat) {
            theme.accent
        } else {
            theme.border
        };
        ui.render(Block::bordered().border_type(BorderType::Rounded).border_style(border), area);

        let [top, _, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area.inner(PADDING));
        let name = self.draw_name(ui, top, seat);
        let waiting = waiting_in_words(&game.side(seat).well);
        if game.loser().is_none()
            && let Some(words) = waiting.iter().find(|words| name.width + width(words) + 2 <= top.width)
        {
            ui.right(top, &format!(" {words} "), theme.warning);
        }
        self.draw_news(ui, bottom, seat, call_out);
        area.inner(Margin::new(1, 1)) + Offset::new(self.jolt(seat, now), 0)
    }

    pub(super) fn draw_name(&self, ui: &mut Ui, row: Rect, seat: Seat) -> Rect {
        let name = self.shown.name(seat);
        if self.lit_seat() == Some(seat) {
            ui.text(row, &format!("▼{name} "), ui.theme.selected)
        } else {
            ui.text(row, &format!(" {name} "), ui.theme.text.bold())
        }
    }

    /// The latest great strike and the opponent's line, for a screen without frames or a face.
    pub fn news_in_words(&self) -> Option<String> {
        let last_mover = self.shown.seat_to_move().other();
        let great = |seat: Seat| self.strikes[seat.index()].filter(|strike| strike.is_great())?.banners(seat).pop();
        let strike = great(last_mover).or_else(|| great(last_mover.other()));
        let speech = self.line().map(|line| format!("{}: \"{line}\"", self.shown.name(Seat::Second)));
        strike.into_iter().chain(speech).reduce(|strike, speech| format!("{strike} · {speech}"))
    }

    /// Draws what the last drop of `seat` did, until its next. While its cascade plays, that is the call-out.
    /// At the end, the loser's board says that it is the one that was buried.
    fn draw_news(&self, ui: &mut Ui, edge: Rect, seat: Seat, call_out: Option<&CallOut>) {
        let theme = ui.theme;
        let (texts, style, is_loud) = if self.shown.loser() == Some(seat) {
            (vec!["BURIED".into()], theme.alert, true)
        } else if let Some(strike) = self.strikes[seat.index()] {
            (strike.banners(seat), if seat == Seat::First { theme.cheer } else { theme.alert }, strike.is_great())
        } else if let Some(call_out) = call_out.filter(|call_out| call_out.points > 0) {
            let style = if call_out.level == 0 { theme.selected } else { theme.tile(call_out.level).label };
            (vec![call_out.banner(), call_out.news.clone()], style, call_out.level > 0)
        } else {
            return;
        };
        let Some(text) = texts.iter().find(|text| width(text) + 2 <= edge.width) else { return };
        if is_loud {
            ui.fill(edge, ' ', style);
        }
        ui.centred(edge, &format!(" {text} "), style);
    }

    /// How far a board is thrown to the right by a great volley that has just arrived.
    fn jolt(&self, seat: Seat, now: Instant) -> i32 {
        match &self.volley {
            Some(volley) if volley.from != seat && volley.strike.is_great() && volley.strike.blow.sent > 0 => {
                let beat = ((volley.progress(now) - IMPACT) * 16.0).floor() as i32;
                if (0..5).contains(&beat) { 1 - 2 * (beat % 2) } else { 0 }
            }
            _ => 0,
        }
    }

    /// Draws a strike in motion over the `boards`. A great one has its sound in large type, inside the `log`.
    pub fn draw_volley(&self, ui: &mut Ui, boards: [Rect; 2], log: Rect, now: Instant) {
        let Some(volley) = &self.volley else { return };
        let [from, to] = [volley.from, volley.from.other()].map(|seat| boards[seat.index()].inner(Margin::new(1, 1)));
        let progress = volley.progress(now);
        let inside = log.inner(Margin::new(1, 1));
        if volley.strike.is_great() && !inside.is_empty() {
            ui.fill(inside, ' ', Style::new());
            draw_large(ui, inside, volley.strike.sound(), tone(volley.from, ui.theme));
        }
        volley.draw_shards(ui, from, progress);
        volley.draw_flight(ui, from, to, if volley.strike.is_great() { progress / IMPACT } else { progress });
    }
}

impl Volley {
    /// The cancelled stones burst where they hung, and their shards fall through the gaps of the board.
    fn draw_shards(&self, ui: &mut Ui, board: Rect, progress: f32) {
        const SHARDS_PER_STONE: u32 = 5;
        let shards = SHARDS_PER_STONE * self.strike.blow.cancelled.min(MOST_IN_FLIGHT);
        for nth in 0..shards {
            let across = (nth as f32 + 0.5) / shards as f32;
            let speed = 0.2 + 0.15 * (nth * 3 % SHARDS_PER_STONE) as f32;
            let x = f32::from(board.width) * (0.5 + (across - 0.5) * (0.6 + 0.4 * progress));
            let y = f32::from(board.height) * speed * progress * (0.3 + 0.7 * progress);
            let at = Position::new(board.x + x as u16, board.y + y as u16);
            if board.contains(at) {
                ui.sprinkle(at, if progress < 0.7 { '✗' } else { '·' }, tone(self.from, ui.theme));
            }
        }
    }

    /// The stones that were sent fly one after another, from the middle of one board to the top of the other.
    fn draw_flight(&self, ui: &mut Ui, from: Rect, to: Rect, progress: f32) {
        let stones = self.strike.blow.sent.min(MOST_IN_FLIGHT);
        for nth in 0..stones {
            let place_in_line = (nth as f32 + 0.5) / stones as f32;
            let part = 1.4 * progress - 0.4 * place_in_line;
            if !(0.0..1.0).contains(&part) {
                continue;
            }
            let start = f32::from(from.x + from.width / 2);
            let end = f32::from(to.x) + place_in_line * f32::from(to.width.saturating_sub(3));
            let depth = f32::from(from.height.min(12)) * (0.3 + 0.2 * (nth % 3) as f32) * (1.0 - part).powi(3);
            let place = Rect::new((start + (end - start) * part) as u16, from.y + depth as u16, 3, 1);
            ui.text(place.intersection(from.union(to)), " ● ", ui.theme.alert);
        }
    }
}
