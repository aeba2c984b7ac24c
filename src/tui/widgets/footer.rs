//! The last row of a screen: tips about keys on the left, and buttons on the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Span};

use crate::engine::Direction::{Down, Left, Right, Up};
use crate::settings::Action::{self, Column, Move, Push};
use crate::settings::Keymap;
use crate::tui::input::Target;
use crate::tui::ui::{Ui, width};

pub const LEFT_RIGHT: &[Action] = &[Move(Left), Move(Right)];
pub const UP_DOWN: &[Action] = &[Move(Up), Move(Down)];
pub const ARROWS: &[Action] = &[Move(Left), Move(Up), Move(Down), Move(Right)];
pub const PUSHES: &[Action] = &[Push(Left), Push(Up), Push(Down), Push(Right)];
pub const PAGES: &[Action] = &[Action::ScrollUp, Action::ScrollDown];
/// The first and the last column, which a tip shows as a range.
pub const COLUMNS: &[Action] = &[Column(0), Column(8)];

/// Some keys, and what they do.
#[derive(Clone, Copy)]
pub struct Tip {
    actions: &'static [Action],
    pub meaning: &'static str,
}

impl Tip {
    pub const fn new(actions: &'static [Action], meaning: &'static str) -> Self {
        Self { actions, meaning }
    }

    /// Returns what a click on the tip does, if it has just one action.
    pub fn action(self) -> Option<Action> {
        if let [action] = self.actions { Some(*action) } else { None }
    }

    /// Returns the first key of each action, run together as in `←→`.
    pub fn keys(self, keymap: &Keymap) -> String {
        let labels: Vec<String> = self.actions.iter().map(|&action| keymap.label(action)).collect();
        let shifted: Option<String> = labels.iter().map(|label| label.strip_prefix("Shift+")).collect();
        if self.actions == COLUMNS {
            labels.join("-")
        } else if let Some(shifted) = shifted {
            format!("Shift+{shifted}")
        } else if labels.iter().all(|label| label.chars().count() == 1) {
            labels.concat()
        } else {
            labels.join("/")
        }
    }
}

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
    /// The tips, with the most needed first. Any that do not fit are left out.
    pub tips: &'a [Tip],
    pub buttons: &'a [Button],
}

/// Writes as many tips as fit, after a blank column.
pub fn draw_tips(ui: &mut Ui, area: Rect, tips: &[Tip]) {
    let [_, mut row] = Layout::horizontal([Length(1), Fill(1)]).areas(area);
    for tip in tips {
        let keys = tip.keys(ui.keys);
        let needed = width(&keys) + 1 + width(tip.meaning);
        if keys.is_empty() || needed > row.width {
            continue;
        }
        let place = Rect { width: needed, ..row };
        let spans =
            vec![Span::styled(keys, ui.theme.accent), Span::raw(" "), Span::styled(tip.meaning, ui.theme.muted)];
        ui.render(Line::from(spans), place);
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
        let open = if is_roomy { "[ " } else { "[" };
        let close = if is_roomy { " ] " } else { "]" };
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

    /// Draws the footer under a centred page no larger than `most`, and returns the area of that page.
    pub fn below_page(&self, ui: &mut Ui, area: Rect, most: Size) -> Rect {
        let page = area.centered(Length(most.width), Length(most.height + 1));
        let [content, row] = Layout::vertical([Fill(1), Length(1)]).areas(page);
        self.draw(ui, row);
        content
    }
}
