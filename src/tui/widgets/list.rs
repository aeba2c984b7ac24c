//! A list with one entry chosen. Menus, forms and tables are all this.

use crate::engine::{Direction, Towards};
use crate::settings::Action;
use crate::tui::canvas::{Canvas, beyond, line, padded, take_left, take_right, width};
use crate::tui::screen::{Input, Target};
use ratatui::layout::Rect;
use ratatui::style::Style;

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
pub struct Entry {
    pub label: String,
    pub value: Value,
}

impl Entry {
    pub fn new(label: impl Into<String>, value: Value) -> Self {
        Self { label: label.into(), value }
    }
}

#[derive(Default)]
pub struct List {
    pub chosen: usize,
    /// The entry that starts a second group, set off by a rule where there is room.
    pub gap_before: Option<usize>,
    first_shown: usize,
}

impl List {
    /// Follows the input that moves through `count` entries. It tells whether the chosen entry is to be acted on.
    pub fn steer(&mut self, input: Input, count: usize) -> bool {
        let last = count.saturating_sub(1);
        self.chosen = match input {
            Input::Act(Action::Move(Direction::Up)) => Towards::Previous.cycle(self.chosen, count),
            Input::Act(Action::Move(Direction::Down)) => Towards::Next.cycle(self.chosen, count),
            Input::Act(Action::ScrollUp) => self.chosen.saturating_sub(3),
            Input::Act(Action::ScrollDown) => self.chosen + 3,
            Input::Click(Target::Item(entry) | Target::Step { entry, .. } | Target::Choice { entry, .. }) => entry,
            _ => self.chosen,
        }
        .min(last);
        count > 0 && matches!(input, Input::Act(Action::Select) | Input::Click(Target::Item(_)))
    }

    /// Whether the input steps the chosen entry's value forward or back.
    pub fn step_of(input: Input) -> Option<Towards> {
        match input {
            Input::Act(Action::Move(Direction::Left)) => Some(Towards::Previous),
            Input::Act(Action::Move(Direction::Right)) => Some(Towards::Next),
            Input::Click(Target::Step { towards, .. }) => Some(towards),
            _ => None,
        }
    }

    /// Draws the entries in view, `spacing` rows apart. Only those are made, so a list can be of any length.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        count: usize,
        spacing: u16,
        entry: impl Fn(usize) -> Entry,
    ) {
        let rows = usize::from(area.height.div_ceil(spacing)).max(1);
        self.chosen = self.chosen.min(count.saturating_sub(1));
        self.first_shown =
            self.first_shown.clamp((self.chosen + 1).saturating_sub(rows), self.chosen).min(count.saturating_sub(rows));
        let entries: Vec<Entry> = (self.first_shown..count).take(rows).map(entry).collect();
        let has_value = |entry: &&Entry| matches!(entry.value, Value::Stepper(_) | Value::Choices(..));
        let label_width = entries.iter().filter(has_value).map(|entry| width(&entry.label)).max().unwrap_or(0);
        let gap = self.gap_before.filter(|_| count < rows);
        if let Some(gap) = gap {
            padded(line(area, gap as u16 * spacing))
                .positions()
                .for_each(|at| canvas.put(at.x, at.y, '─', canvas.theme.border));
        }
        for ((nth, index), entry) in (0..).zip(self.first_shown..).zip(&entries) {
            let row = nth + u16::from(gap.is_some_and(|gap| index >= gap));
            self.draw_entry(canvas, line(area, row * spacing), index, entry, label_width);
        }
        let more = [
            (self.first_shown > 0, 0, "▲", Action::ScrollUp),
            (self.first_shown + rows < count, area.height.saturating_sub(1), "▼", Action::ScrollDown),
        ];
        for (_, row, arrow, action) in more.into_iter().filter(|more| more.0) {
            let place = take_right(&mut line(area, row), 1);
            canvas.text(place, arrow, canvas.theme.accent);
            canvas.hit(place, Target::Action(action));
        }
    }

    fn draw_entry(&self, canvas: &mut Canvas, mut row: Rect, index: usize, entry: &Entry, label_width: u16) {
        let theme = canvas.theme;
        let is_chosen = index == self.chosen;
        let style = |normal: Style| if is_chosen { theme.selected } else { normal };
        canvas.fill(row, style(theme.text));
        canvas.hit(row, Target::Item(index));
        canvas.text(take_left(&mut row, 2), if is_chosen { "▶" } else { "" }, style(theme.text));
        take_right(&mut row, 1);
        let shown = match &entry.value {
            Value::None => {
                canvas.text(row, &entry.label, style(theme.text));
                return;
            }
            Value::Note(note) => {
                let rest = canvas.text(row, &entry.label, style(theme.text));
                canvas.right(beyond(rest, 1), note, style(theme.muted));
                return;
            }
            Value::Stepper(shown) => shown,
            Value::Choices(choices, current) => &choices[*current],
        };
        let label_width = (label_width + 1).min(row.width.saturating_sub(9));
        canvas.text(take_left(&mut row, label_width), &entry.label, style(theme.text));
        if let Value::Choices(choices, current) = &entry.value
            && choices.iter().map(|choice| width(choice) + 2).sum::<u16>() <= row.width
        {
            let spare = row.width - choices.iter().map(|choice| width(choice) + 2).sum::<u16>();
            take_left(&mut row, spare / 2);
            for (nth, choice) in choices.iter().enumerate() {
                let (text, normal) = if nth == *current {
                    (format!("[{choice}]"), theme.accent)
                } else {
                    (format!(" {choice} "), theme.muted)
                };
                let place = take_left(&mut row, width(&text));
                canvas.text(place, &text, if nth == *current { style(normal) } else { style(normal).not_bold() });
                canvas.hit(place, Target::Choice { entry: index, nth });
            }
            return;
        }
        for (place, arrow, towards) in
            [(take_left(&mut row, 2), " ‹", Towards::Previous), (take_right(&mut row, 2), "› ", Towards::Next)]
        {
            canvas.text(place, arrow, style(theme.muted));
            canvas.hit(place, Target::Step { entry: index, towards });
        }
        canvas.centred(row, shown, style(theme.text.bold()));
    }
}
