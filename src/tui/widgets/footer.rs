//! The last row of a screen: tips about keys on the left, and buttons on the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::Direction::{Down, Left, Right, Up};
use crate::settings::Action::{self, Column, Move, Push};
use crate::settings::Keymap;
use crate::tui::input::Target;
use crate::tui::theme::Theme;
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
pub const INVITE: Button = Button::new("Invite", Action::Invite);

pub struct Footer<'a> {
    /// The tips, with the most needed first. Any that do not fit are left out.
    pub tips: &'a [Tip],
    pub buttons: &'a [Button],
}

/// A control as the footer shows it, such as `u Undo`.
fn control_line(keys: &str, name: &str, style: Style, theme: &Theme) -> Line<'static> {
    let keys = if keys.is_empty() { String::new() } else { format!("{keys} ") };
    Line::from(vec![Span::styled(keys, theme.accent), Span::styled(name.to_owned(), style)])
}

/// Writes as many tips as fit, after a blank column. In a tip such as `←→ step`, each key can be clicked.
pub fn draw_tips(ui: &mut Ui, area: Rect, tips: &[Tip]) {
    let [_, mut row] = Layout::horizontal([Length(1), Fill(1)]).areas(area);
    for tip in tips {
        let keys = tip.keys(ui.keys);
        let line = control_line(&keys, tip.meaning, ui.theme.muted, ui.theme);
        let needed = line.width() as u16;
        if keys.is_empty() || needed > row.width {
            continue;
        }
        let place = Rect { width: needed, height: 1, ..row };
        ui.render(line, place);
        if let Some(action) = tip.action() {
            ui.hit(place, Target::Action(action));
        } else if usize::from(width(&keys)) == tip.actions.len() {
            for (key, &action) in place.columns().zip(tip.actions) {
                ui.hit(key, Target::Action(action));
            }
        }
        row = Rect { x: place.right() + 2, width: row.width.saturating_sub(needed + 2), ..row };
    }
}

impl Footer<'_> {
    /// Draws each button with its key, or by its name alone where the keys do not fit. No tip repeats a button.
    pub fn draw(&self, ui: &mut Ui, row: Rect) {
        let theme = ui.theme;
        let line = |button: &Button, key: &str| control_line(key, button.name, theme.text, theme);
        let mut lines: Vec<Line> =
            self.buttons.iter().map(|button| line(button, &ui.keys.label(button.action))).collect();
        let fit = |lines: &[Line]| lines.iter().map(|line| line.width() + 2).sum::<usize>() <= row.width.into();
        if !fit(&lines) {
            lines = self.buttons.iter().map(|button| line(button, "")).collect();
        }
        let gap = if fit(&lines) { 2 } else { 1 };
        let mut free = Rect { width: row.width.saturating_sub(1), ..row };
        for (line, button) in lines.into_iter().zip(self.buttons).rev() {
            let Some(before) = free.width.checked_sub(line.width() as u16) else { break };
            let place = Rect { x: free.x + before, width: free.width - before, ..free };
            ui.render(line, place);
            ui.hit(place, Target::Action(button.action));
            free.width = before.saturating_sub(gap);
        }
        let is_button = |tip: &Tip| self.buttons.iter().any(|button| Some(button.action) == tip.action());
        let tips: Vec<Tip> = self.tips.iter().copied().filter(|tip| !is_button(tip)).collect();
        draw_tips(ui, free, &tips);
    }

    /// Draws the footer under a centred page no larger than `most`, and returns the area of that page.
    pub fn below_page(&self, ui: &mut Ui, area: Rect, most: Size) -> Rect {
        let page = area.centered(Length(most.width), Length(most.height + 1));
        let [content, row] = Layout::vertical([Fill(1), Length(1)]).areas(page);
        self.draw(ui, row);
        content
    }
}
