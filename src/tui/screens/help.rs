//! The rules of a mode by example, then the keys and the files in force.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::engine::text::capitalised;
use crate::engine::{Direction, Setup};
use crate::games::{Variant, help, standard, variant_of, variants};
use crate::session::check_raceable;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::{Cursor, art, key_tips};
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, HelpRow, Tip, UP_DOWN, draw_help_rows, help_rows};

/// The width of the column of keys.
const KEY_COLUMN: usize = 11;

const MEANINGS: &[(Action, &str)] = &[
    (Action::Select, "Choose"),
    (Action::Undo, "Undo"),
    (Action::Redo, "Redo"),
    (Action::Hint, "Hint"),
    (Action::Switch, "Switch the hints"),
    (Action::Learn, "Lessons"),
    (Action::Copy, "Copy the scramble"),
    (Action::Watch, "Watch the coach"),
    (Action::Review, "Review at the end"),
    (Action::Race, "Race at the end"),
    (Action::Share, "Save for a friend"),
    (Action::Reset, "Reset: a new deal"),
    (Action::Retry, "Retry: the same deal"),
    (Action::Pause, "Pause"),
    (Action::ScrollUp, "Scroll back"),
    (Action::ScrollDown, "Scroll on"),
    (Action::Help, "Help"),
    (Action::Back, "Back, losing nothing"),
    (Action::Quit, "Save and quit"),
];

pub struct Help {
    /// The game whose tiles and keys are shown.
    setup: Setup,
    title: String,
    text: &'static str,
    /// How many rows have been scrolled out of view.
    scrolled: u16,
}

impl Help {
    pub fn new(variant: &Variant) -> Self {
        let setup = standard(variant.game(), variant.mode);
        Self { setup, title: format!("Help · {}", variant.title()), text: variant.help, scrolled: 0 }
    }

    pub fn daily() -> Self {
        Self { title: "Help · Daily".into(), text: help::DAILY, ..Self::new(variants::ALL[0]) }
    }

    /// Returns a row for each key that works in this mode.
    fn keys(&self, context: &Context) -> Vec<HelpRow> {
        let settings = context.settings();
        let keymap = &settings.keys;
        let theme = &context.theme;
        let row = |keys: String, meaning: &str| {
            let keys = Span::styled(format!("{keys:<KEY_COLUMN$} "), theme.text.bold());
            HelpRow::Text(Line::from(vec![keys, Span::styled(capitalised(meaning), theme.muted)]))
        };
        let all_keys = |action| keymap.keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" ");
        let own = key_tips(&self.setup, Cursor::default(), settings);
        let mut rows = vec![HelpRow::Text(Line::styled("Keys", theme.accent))];
        rows.extend(own.iter().map(|tip| row(tip.keys(keymap), tip.meaning)));
        let has_method = variant_of(&self.setup).has_method();
        let meanings = MEANINGS.iter().filter(|(action, _)| match action {
            Action::Hint | Action::Watch => variant_of(&self.setup).has_hints(),
            Action::Switch => has_method,
            Action::Copy => variant_of(&self.setup).info.takes_scrambles,
            Action::Race => check_raceable(&self.setup).is_ok(),
            _ => true,
        });
        rows.extend(meanings.map(|&(action, meaning)| row(all_keys(action), meaning)));
        rows.extend(Direction::READING.map(|way| row(all_keys(Action::Move(way)), way.name())));
        rows
    }
}

impl Screen for Help {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        self.scrolled = match input {
            Input::Act(Action::Back | Action::Help | Action::Select) => return Nav::Back,
            Input::Act(Action::Move(Direction::Up)) => self.scrolled.saturating_sub(1),
            Input::Act(Action::Move(Direction::Down)) => self.scrolled.saturating_add(1),
            Input::Act(Action::ScrollUp) => self.scrolled.saturating_sub(5),
            Input::Act(Action::ScrollDown) => self.scrolled.saturating_add(5),
            _ => self.scrolled,
        };
        Nav::Stay
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let tips = [Tip::new(UP_DOWN, "scroll"), Tip::new(&[Action::Back], "back")];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(120, 34));
        let file = &context.config.file.path;
        let remark = if file.exists() { "" } else { " (not created yet)" };
        let settings = wrap(&format!("Settings: {}{remark}", file.display()), page.width - 2, ui.theme.muted);
        let rows = (settings.len() as u16).min(page.height / 4);
        let [content, note] = Layout::vertical([Fill(1), Length(rows)]).areas(page);
        ui.render(Paragraph::new(settings), note.inner(PADDING));

        let inside = ui.pane(content, &self.title).inner(PADDING);
        let [main, beside] = if inside.width >= 72 {
            let key_cols = (content.width * 2 / 5).min(44);
            Layout::horizontal([Fill(1), Length(key_cols)]).spacing(2).areas(inside)
        } else {
            [inside, Rect::ZERO]
        };
        let mut rules = help_rows(self.text, main.width, ui.theme);
        let mut keys = self.keys(context);
        if beside.is_empty() {
            rules.push(HelpRow::Text(Line::default()));
            rules.append(&mut keys);
        }
        let hidden = (rules.len().max(keys.len()) as u16).saturating_sub(inside.height);
        self.scrolled = self.scrolled.min(hidden);
        for (place, rows) in [(main, &rules), (beside, &keys)] {
            draw_help_rows(ui, place, art(&self.setup), rows.get(self.scrolled.into()..).unwrap_or_default());
        }
        if self.scrolled < hidden {
            ui.caption(content, "▼ more", ui.theme.accent);
        }
    }
}
