//! Warnings on any screen: in its row for messages, or else across its top.

use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::Paragraph;

use crate::tui::ui::{PADDING, Ui, wrap};

/// A notice goes with the first input after this long, so that fast play cannot brush it away unread.
const READING_TIME: Duration = Duration::from_secs(5);
const MOST_ROWS: u16 = 4;

struct Notice {
    text: String,
    first_drawn: Option<Instant>,
    /// A remark is about the last key, and of no use later.
    is_remark: bool,
}

/// The notices that are on show or waiting for room, the oldest first.
#[derive(Default)]
pub struct NoticeBar(Vec<Notice>);

impl NoticeBar {
    pub fn add(&mut self, texts: Vec<String>) {
        for text in texts {
            self.0.retain(|other| other.text != text);
            self.0.push(Notice { text, first_drawn: None, is_remark: false });
        }
    }

    /// Shows a remark about the last key, in place of any earlier one.
    pub fn remark(&mut self, text: String) {
        self.0.retain(|other| !other.is_remark);
        self.0.push(Notice { text, first_drawn: None, is_remark: true });
    }

    pub fn dismiss_read(&mut self, now: Instant) {
        self.0.retain(|notice| notice.first_drawn.is_none_or(|since| now < since + READING_TIME));
    }

    /// Removes all notices, and returns their texts, leaving out remarks.
    pub fn drain(&mut self) -> impl Iterator<Item = String> {
        self.0.drain(..).filter(|notice| !notice.is_remark).map(|notice| notice.text)
    }

    /// Whether there are notices, and `area` holds them all.
    pub fn fit(&self, area: Rect) -> bool {
        let rows = |notice: &Notice| wrap(&notice.text, area.width - 2, Style::new()).len();
        (1..=area.height.into()).contains(&self.0.iter().map(rows).sum::<usize>())
    }

    /// Draws as many notices as fit `spare_rows`, and returns the area below them.
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, spare_rows: u16, now: Instant) -> Rect {
        let room = usize::from(spare_rows.clamp(1, MOST_ROWS));
        let mut lines = Vec::new();
        for notice in &mut self.0 {
            let mut more = wrap(&notice.text, area.width - 2, ui.theme.alert);
            if !lines.is_empty() && lines.len() + more.len() > room {
                break;
            }
            notice.first_drawn.get_or_insert(now);
            lines.append(&mut more);
        }
        if lines.is_empty() {
            return area;
        }
        let [bar, rest] = Layout::vertical([Length(lines.len().min(room) as u16), Fill(1)]).areas(area);
        ui.fill(bar, ' ', ui.theme.alert);
        ui.render(Paragraph::new(lines), bar.inner(PADDING));
        rest
    }
}
