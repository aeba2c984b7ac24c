//! A list with one entry chosen. Menus, forms and tables are all this, since each part of a row can be clicked.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Style;

use crate::engine::{Direction, Towards};
use crate::settings::Action;
use crate::tui::input::{Input, Target};
use crate::tui::ui::{PADDING, Ui, width};

/// What a row shows after its label.
#[derive(Clone)]
pub enum Value {
    None,
    /// A remark at the right end.
    Note(String),
    /// A value between arrows that step it.
    Stepper(String),
    /// Choices side by side, and the one in force. With too little room, it is a stepper.
    Choices(Vec<String>, usize),
}

#[derive(Clone)]
pub struct PickerRow {
    pub label: String,
    pub value: Value,
}

impl PickerRow {
    pub fn new(label: impl Into<String>, value: Value) -> Self {
        Self { label: label.into(), value }
    }
}

#[derive(Default)]
pub struct Picker {
    pub chosen: usize,
    /// The entry that starts a second group, set off by a rule where there is room.
    pub gap_before: Option<usize>,
    first_shown: usize,
}

impl Picker {
    /// Follows the input that moves through `count` entries. Returns whether the chosen entry is to be acted on.
    pub fn handle_input(&mut self, input: Input, count: usize) -> bool {
        let last = count.saturating_sub(1);
        let wanted = match input {
            Input::Act(Action::Move(Direction::Up)) => Towards::Previous.cycle(self.chosen, count),
            Input::Act(Action::Move(Direction::Down)) => Towards::Next.cycle(self.chosen, count),
            Input::Act(Action::ScrollUp) => self.chosen.saturating_sub(3),
            Input::Act(Action::ScrollDown) => self.chosen + 3,
            Input::Click(Target::Item(entry) | Target::Step { entry, .. } | Target::Choice { entry, .. }) => entry,
            _ => self.chosen,
        };
        self.chosen = wanted.min(last);
        count > 0 && matches!(input, Input::Act(Action::Select) | Input::Click(Target::Item(_)))
    }

    /// Draws the entries in view, `spacing` rows apart. Only those are made, so a list can be of any length.
    pub fn draw(&mut self, ui: &mut Ui, area: Rect, count: usize, spacing: u16, entry: impl Fn(usize) -> PickerRow) {
        let rows = usize::from(area.height.div_ceil(spacing)).max(1);
        self.chosen = self.chosen.min(count.saturating_sub(1));
        let earliest = (self.chosen + 1).saturating_sub(rows);
        self.first_shown = self.first_shown.clamp(earliest, self.chosen).min(count.saturating_sub(rows));
        let entries: Vec<PickerRow> = (self.first_shown..count).take(rows).map(entry).collect();
        let has_value = |entry: &&PickerRow| matches!(entry.value, Value::Stepper(_) | Value::Choices(..));
        let label_width = entries.iter().filter(has_value).map(|entry| width(&entry.label)).max().unwrap_or(0);
        let gap = self.gap_before.filter(|_| count < rows);
        let mut places = area.rows().step_by(spacing.into());
        for (index, entry) in (self.first_shown..).zip(&entries) {
            if gap == Some(index)
                && let Some(rule) = places.next()
            {
                ui.fill(rule.inner(PADDING), '─', ui.theme.border);
            }
            if let Some(row) = places.next() {
                self.draw_row(ui, area, row, index, entry, label_width);
            }
        }
        let mut draw_arrow = |row: Option<Rect>, arrow, action| {
            let place = ui.right(row.unwrap_or_default(), arrow, ui.theme.accent);
            ui.hit(place, Target::Action(action));
        };
        if self.first_shown > 0 {
            draw_arrow(area.rows().next(), "▲", Action::ScrollUp);
        }
        if self.first_shown + rows < count {
            draw_arrow(area.rows().next_back(), "▼", Action::ScrollDown);
        }
    }

    /// Draws one entry on `row` of `list`. Steppers and choices line up after `label_width`.
    fn draw_row(&self, ui: &mut Ui, list: Rect, row: Rect, index: usize, entry: &PickerRow, label_width: u16) {
        let theme = ui.theme;
        let is_chosen = index == self.chosen;
        let style = |normal: Style| if is_chosen { theme.selected } else { normal };
        // The columns are laid out for the whole list, so that its rows share entries in ratatui's cache of layouts.
        let [marker, body, _] = Layout::horizontal([Length(2), Fill(1), Length(1)]).areas(list);
        let label_width = match entry.value {
            Value::None | Value::Note(_) => width(&entry.label) + 1,
            Value::Stepper(_) | Value::Choices(..) => (label_width + 1).min(body.width.saturating_sub(9)),
        };
        let [label, value] = Layout::horizontal([Length(label_width), Fill(1)]).areas(body);
        let value = value.intersection(row);

        ui.fill(row, ' ', style(theme.text));
        ui.hit(row, Target::Item(index));
        if is_chosen {
            ui.text(marker.intersection(row), "▶", theme.selected);
            ui.rest_cursor(row.as_position());
        }
        ui.text(label.intersection(row), &entry.label, style(theme.text));
        match &entry.value {
            Value::None => {}
            Value::Note(note) => _ = ui.right(value, note, style(theme.muted)),
            Value::Stepper(shown) => draw_stepper(ui, value, index, shown, style),
            Value::Choices(choices, current) => draw_choices(ui, value, index, choices, *current, style),
        }
    }
}

fn draw_stepper(ui: &mut Ui, area: Rect, entry: usize, shown: &str, style: impl Fn(Style) -> Style) {
    let [previous, middle, next] = Layout::horizontal([Length(2), Fill(1), Length(2)]).areas(area);
    for (place, arrow, towards) in [(previous, " ‹", Towards::Previous), (next, "› ", Towards::Next)] {
        ui.text(place, arrow, style(ui.theme.muted));
        ui.hit(place, Target::Step { entry, towards });
    }
    ui.centred(middle, shown, style(ui.theme.text.bold()));
}

fn draw_choices(
    ui: &mut Ui,
    area: Rect,
    entry: usize,
    choices: &[String],
    current: usize,
    style: impl Fn(Style) -> Style,
) {
    let widths = choices.iter().map(|choice| width(choice) + 2);
    if widths.clone().sum::<u16>() > area.width {
        return draw_stepper(ui, area, entry, &choices[current], style);
    }
    let places = Layout::horizontal(widths).flex(Flex::Center).split(area);
    for (nth, (choice, &place)) in choices.iter().zip(&*places).enumerate() {
        if nth == current {
            ui.text(place, &format!("[{choice}]"), style(ui.theme.accent));
        } else {
            ui.centred(place, choice, style(ui.theme.muted).not_bold());
        }
        ui.hit(place, Target::Choice { entry, nth });
    }
}
