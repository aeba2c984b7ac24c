//! The first page of a review: the three parts of its story, and the habit.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::panes::lesson_link;
use crate::coach::{Account, Review, Story};
use crate::engine::text::printable;
use crate::settings::Action;
use crate::tui::input::Target;
use crate::tui::theme::Theme;
use crate::tui::ui::{Ui, width, wrap};

pub struct StoryPage<'a> {
    pub review: &'a Review,
    pub story: &'a Story,
}

impl StoryPage<'_> {
    /// Draws the page, `scrolled` rows down. It cannot be scrolled beyond its end.
    pub fn draw(&self, ui: &mut Ui, area: Rect, scrolled: &mut usize) {
        let paragraphs = self.paragraphs(ui, area.width);
        let rows = usize::from(area.height);
        let spaced = paragraphs.join(&Line::default());
        let lines = if spaced.len() <= rows { spaced } else { paragraphs.concat() };
        if lines.len() <= rows {
            *scrolled = 0;
            return ui.render(Paragraph::new(lines), area);
        }
        // The last row is kept for the way to the rest.
        let hidden = lines.len() - rows.saturating_sub(1);
        *scrolled = hidden.min(*scrolled);
        ui.render(Paragraph::new(lines[*scrolled..].to_vec()), Rect { height: area.height.saturating_sub(1), ..area });
        let edge = area.rows().next_back().unwrap_or_default();
        if *scrolled > 0 {
            let place = ui.text(edge, "▲ more", ui.theme.accent);
            ui.hit(place, Target::Action(Action::ScrollUp));
        }
        if *scrolled < hidden {
            let place = ui.right(edge, "▼ more", ui.theme.accent);
            ui.hit(place, Target::Action(Action::ScrollDown));
        }
    }

    fn paragraphs(&self, ui: &Ui, cols: u16) -> Vec<Vec<Line<'static>>> {
        let Self { review, story } = self;
        let theme = ui.theme;
        let bars = story.account.as_ref().map(|account| account_lines(account, cols, theme));
        let mut results = review.result_lines(story.coach_result);
        // The bars of Slide have a yardstick of their own, which the shortest solution would seem to contradict.
        if review.stages().is_some() && bars.is_some() {
            results.truncate(1);
        }
        let results = story.outcome.clone().unwrap_or(results.iter().map(|line| format!("{line}. ")).collect());
        let mut evidence = if results.is_empty() { Vec::new() } else { wrap(results.trim_end(), cols, theme.text) };
        evidence.extend(bars.unwrap_or_default());
        let mut paragraphs = Vec::new();
        for part in story.parts() {
            // The first part takes the evidence, ahead of its words.
            let mut lines = std::mem::take(&mut evidence);
            if !part.text.is_empty() {
                lines.extend(wrap(&part.text, cols, theme.text));
            }
            if !lines.is_empty() {
                paragraphs.push([wrap(part.heading, cols, theme.accent), lines].concat());
            }
        }
        if let Some(advice) = story.next_time() {
            let lesson = story.lesson.map(|lesson| lesson_link(ui, cols, lesson));
            paragraphs.push([wrap(&advice, cols, theme.text.bold()), lesson.unwrap_or_default()].concat());
        }
        if let Some(tally) = review.habit() {
            let heading = wrap(&format!("Your habit: {}", tally.habit.name().to_lowercase()), cols, theme.accent);
            paragraphs.push([heading, wrap(&tally.why(), cols, theme.text)].concat());
        }
        paragraphs.extend(review.caveat.map(|caveat| wrap(caveat.sentence(), cols, theme.muted)));
        paragraphs
    }
}

/// Returns the two bars, and a key to them with the figures. Each part of a bar begins with its sign, so that the
/// parts can be told apart without colour.
fn account_lines(account: &Account, cols: u16, theme: &Theme) -> Vec<Line<'static>> {
    let paint = |nth: usize| -> Style { theme.tile(nth).label };
    let names = account.sides.each_ref().map(|name| printable(name));
    let totals = [0, 1].map(|side| account.total_in_words(side));
    let widest = |texts: &[String; 2]| width(&texts[0]).max(width(&texts[1]));
    let bar_cols = cols.saturating_sub(widest(&names) + widest(&totals) + 2);
    let mut lines = Vec::new();
    for side in 0..2 {
        let padding = " ".repeat(usize::from(widest(&names) - width(&names[side]) + 1));
        let mut line = Line::styled(format!("{}{padding}", names[side]), theme.text);
        for (nth, length) in account.bar(side, bar_cols.into()).into_iter().enumerate() {
            if length > 0 {
                line.push_span(Span::styled(format!("{:length$}", Account::sign(nth)), paint(nth)));
            }
        }
        line.push_span(Span::styled(format!(" {}", totals[side]), theme.text.bold()));
        lines.push(line);
    }
    let mut row = Line::default();
    for (nth, entry) in account.entries.iter().enumerate() {
        let figures = format!(" {}: {} v {}  ", entry.name, entry.amounts[0], entry.amounts[1]);
        if row.width() > 0 && row.width() + figures.trim_end().chars().count() >= cols.into() {
            lines.push(std::mem::take(&mut row));
        }
        row.push_span(Span::styled(Account::sign(nth).to_string(), paint(nth)));
        row.push_span(Span::styled(figures, theme.text));
    }
    lines.push(row);
    lines
}
