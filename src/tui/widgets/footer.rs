//! The last row of a screen: keys on the left, buttons on the right.

use super::Tip;
use crate::settings::Action;
use crate::tui::input::Target;
use crate::tui::ui::{Ui, split, width};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Span};

#[derive(Clone, Copy)]
pub struct Button {
    pub name: &'static str,
    pub action: Action,
}

impl Button {
    pub const fn new(name: &'static str, action: Action) -> Self {
        Self { name, action }
    }
}

pub const BACK: Button = Button::new("Back", Action::Back);

pub struct Footer<'a> {
    /// The most needed first. Those that do not fit are left out.
    pub tips: &'a [Tip],
    pub buttons: &'a [Button],
}

/// Writes as many tips as fit, after a column of air.
pub fn draw_tips(ui: &mut Ui, mut row: Rect, tips: &[Tip]) {
    (_, row) = split(row, 1);
    for tip in tips {
        let keys = tip.keys(ui.keys);
        let needed = width(&keys) + 1 + width(tip.meaning);
        if keys.is_empty() || needed > row.width {
            continue;
        }
        let place = Rect { width: needed, ..row };
        let spans = [Span::styled(keys, ui.theme.accent), Span::raw(" "), Span::styled(tip.meaning, ui.theme.muted)];
        ui.render(Line::from_iter(spans), place);
        if let Some(action) = tip.action() {
            ui.hit(place, Target::Action(action));
        }
        row = Rect { x: place.right() + 2, width: row.width.saturating_sub(needed + 2), ..row };
    }
}

impl Footer<'_> {
    pub fn draw(&self, ui: &mut Ui, mut row: Rect) {
        let names: u16 = self.buttons.iter().map(|button| width(button.name)).sum();
        let for_tips = if self.tips.is_empty() { 0 } else { 20 };
        let is_roomy = names + 5 * self.buttons.len() as u16 + for_tips <= row.width;
        let (open, close) = if is_roomy { ("[ ", " ] ") } else { ("[", "]") };
        for button in self.buttons.iter().rev() {
            let bracket = |text| Span::styled(text, ui.theme.border);
            let line = Line::from(vec![bracket(open), button.name.into(), bracket(close)]);
            if let Some(rest) = row.width.checked_sub(line.width() as u16) {
                let place = Rect { x: row.x + rest, width: row.width - rest, ..row };
                ui.render(line, place);
                ui.hit(place, Target::Action(button.action));
                row.width = rest;
            }
        }
        draw_tips(ui, Rect { width: row.width.saturating_sub(1), ..row }, self.tips);
    }

    /// Draws under a page that is centred and at most `most`, and gives the room for that page.
    pub fn below_page(&self, ui: &mut Ui, area: Rect, most: Size) -> Rect {
        let page = area.centered(Length(most.width), Length(most.height + 1));
        let [content, row] = Layout::vertical([Fill(1), Length(1)]).areas(page);
        self.draw(ui, row);
        content
    }
}
