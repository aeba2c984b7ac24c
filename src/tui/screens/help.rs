//! The rules of a mode by example, and its keys.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::{Line, Span};

use crate::engine::text::capitalised;
use crate::engine::{Direction, Setup};
use crate::games::{Variant, help, opening_board, standard, variant_of, variants};
use crate::session::check_raceable;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::{Cursor, art, key_tips, level_help};
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui};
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
    (Action::Challenge, "Challenge at the end"),
    (Action::Share, "Save as a file"),
    (Action::Invite, "Invite, on the menu"),
    (Action::Reset, "Reset: a new deal"),
    (Action::Retry, "Retry: the same deal"),
    (Action::Pause, "Pause"),
    (Action::ScrollUp, "Scroll back"),
    (Action::ScrollDown, "Scroll on"),
    (Action::Back, "Menu, losing nothing"),
    (Action::Quit, "Save and quit"),
];

const LIVE_MEANINGS: &[(Action, &str)] = &[
    (Action::Select, "Choose"),
    (Action::Reset, "Resign, or rematch"),
    (Action::Review, "Review at the end"),
    (Action::Invite, "Invite again, if cut off"),
    (Action::ScrollUp, "Scroll back"),
    (Action::ScrollDown, "Scroll on"),
    (Action::Back, "The ways to leave"),
];

pub struct Help {
    /// The game whose tiles and keys are shown.
    setup: Setup,
    title: String,
    passages: Vec<&'static str>,
    /// A page that is about no one mode has no keys to list.
    has_keys: bool,
    is_live: bool,
    /// How many rows have been scrolled out of view.
    scrolled: u16,
}

impl Help {
    pub fn new(variant: &Variant) -> Self {
        let setup = standard(variant.game(), variant.mode);
        Self {
            setup,
            title: format!("Help · {}", variant.title()),
            passages: vec![variant.help],
            has_keys: true,
            is_live: false,
            scrolled: 0,
        }
    }

    /// The help for one game. That of a level leaves out the obstacles of all others.
    pub fn for_game(setup: &Setup) -> Self {
        let whole_mode = Self::new(variant_of(setup));
        match setup.level().and_then(|_| opening_board(setup).ok()) {
            Some(board) => Self { passages: level_help(&board), ..whole_mode },
            None => whole_mode,
        }
    }

    pub fn for_live_game(setup: &Setup) -> Self {
        let whole = Self::for_game(setup);
        Self { is_live: true, passages: whole.passages.iter().copied().map(help::for_live_game).collect(), ..whole }
    }

    pub fn daily() -> Self {
        Self {
            title: "Help · Daily".into(),
            passages: vec![help::DAILY],
            has_keys: false,
            ..Self::new(variants::ALL[0])
        }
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
        rows.extend(own.iter().map(|tip| row(tip.action().map_or_else(|| tip.keys(keymap), all_keys), tip.meaning)));
        let spare_keys =
            |way| keymap.keys(Action::Move(way)).skip(1).map(|key| key.to_string()).collect::<Vec<_>>().join(" ");
        let has_method = variant_of(&self.setup).has_method();
        let meanings = if self.is_live { LIVE_MEANINGS } else { MEANINGS };
        let meanings = meanings.iter().filter(|(action, _)| match action {
            Action::Hint | Action::Watch => variant_of(&self.setup).has_hints(),
            Action::Select => own.iter().all(|tip| tip.action() != Some(Action::Select)),
            Action::Switch => has_method,

            Action::Copy => variant_of(&self.setup).info.takes_scrambles,
            Action::Race | Action::Challenge => check_raceable(&self.setup).is_ok(),
            Action::Invite => !self.setup.is_puzzle(),
            _ => true,
        });
        rows.extend(meanings.map(|&(action, meaning)| row(all_keys(action), meaning)));
        let also = Direction::READING.map(|way| (spare_keys(way), way.name()));
        rows.extend(
            also.into_iter().filter(|(keys, _)| !keys.is_empty()).map(|(keys, way)| row(keys, &format!("Also {way}"))),
        );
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
        let tips = [Tip::new(UP_DOWN, "scroll")];
        let content = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(100, 28));

        let inside = ui.pane(content, &self.title).inner(PADDING);
        ui.rest_cursor(inside.as_position());
        let [main, beside] = if inside.width >= 72 && self.has_keys {
            let key_cols = (content.width * 2 / 5).min(44);
            Layout::horizontal([Fill(1), Length(key_cols)]).spacing(2).areas(inside)
        } else {
            [inside, Rect::ZERO]
        };
        let passages = self.passages.iter().map(|passage| help_rows(passage, main.width, ui.theme));
        let mut rules: Vec<HelpRow> =
            passages.flat_map(|rows| rows.into_iter().chain([HelpRow::Text(Line::default())])).collect();
        rules.pop();
        let mut keys = if self.has_keys { self.keys(context) } else { Vec::new() };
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
