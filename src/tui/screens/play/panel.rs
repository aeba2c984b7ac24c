//! The pause panel and the end panel.

use super::state::{Phase, Play};
use crate::engine::Status;
use crate::engine::text::stopwatch;
use crate::games::{Clock, puzzles, variant_of};
use crate::progress::pace;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::games::Playable;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{PickerRow, Value};
use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

const EARLIER_GAMES: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Resume,
    Do(Action),
    /// The same, after the player has been asked.
    Confirm(Action),
    NextPuzzle(u16),
    PuzzleMap,
    Calendar(Date),
}

impl<G: Playable> Play<G> {
    /// The entries of the panel that is up. The first is the one that Enter takes.
    pub(super) fn choices(&self) -> Vec<(&'static str, Choice)> {
        let (header, won) = (&self.session.played().header, self.session.state().status() == Status::Won);
        let review = ("Review", Choice::Do(Action::Review));
        let retry = |name| (name, Choice::Do(Action::Retry));
        match (header.setup.puzzle, header.daily) {
            _ if let Phase::Asking(action) = self.phase => {
                vec![("No, play on", Choice::Resume), ("Yes, take it", Choice::Confirm(action))]
            }
            _ if !self.session.is_over() => vec![
                ("Resume", Choice::Resume),
                ("Redo", Choice::Do(Action::Redo)),
                retry("Retry this deal"),
                ("Watch the coach", Choice::Do(Action::Watch)),
                ("Help", Choice::Do(Action::Help)),
                ("Quit", Choice::Do(Action::Quit)),
            ],
            (Some(puzzle), _) => {
                let next =
                    puzzle.number.checked_add(1).filter(|&next| won && puzzles::get(header.setup.game, next).is_some());
                let next = next.map(|number| ("Next puzzle", Choice::NextPuzzle(number)));
                next.into_iter().chain([retry("Retry"), review, ("Puzzle map", Choice::PuzzleMap)]).collect()
            }
            (_, Some(date)) => vec![("Calendar", Choice::Calendar(date)), review, retry("Practise it")],
            _ => vec![("Play again", Choice::Do(Action::Reset)), review, retry("Retry this deal")],
        }
    }

    fn draw_choices(&mut self, ui: &mut Ui, area: Rect) {
        let (choices, keys) = (self.choices(), ui.keys);
        self.panel.draw(ui, area, choices.len(), 1, |index| match choices[index] {
            (name, Choice::Do(action) | Choice::Confirm(action)) => {
                PickerRow::new(name, Value::Note(keys.label(action)))
            }
            (name, _) => PickerRow::new(name, Value::None),
        });
    }

    pub(super) fn draw_pause(&mut self, ui: &mut Ui, area: Rect) {
        let inside = ui.overlay(area, "Paused");
        self.draw_choices(ui, inside);
    }

    pub(super) fn draw_question(&mut self, ui: &mut Ui, area: Rect) {
        let inside = ui.overlay(area, "Take help?");
        let [words, choices] = Layout::vertical([Fill(1), Length(2)]).areas(inside);
        ui.paragraph(
            words.inner(PADDING),
            "This attempt is the one that counts. Help marks it as assisted.",
            ui.theme.text,
        );
        self.draw_choices(ui, choices);
    }

    /// The paragraphs about the result, the most important first.
    fn end_lines(&self, ui: &Ui, cols: u16) -> Vec<Line<'static>> {
        let (theme, result) = (ui.theme, Summary::of(self.session.played()));
        let mut lines = vec![(self.session.state().verdict(), if result.won { theme.good } else { theme.text.bold() })];
        match (result.stars(), result.setup().puzzle) {
            (Some(stars), Some(puzzle)) => {
                let why = if result.hinted { " After a hint, one star is the most until tomorrow." } else { "" };
                lines.push((format!("{stars} Par is {}.{why}", puzzle.par), theme.accent));
            }
            _ if variant_of(result.setup()).clock == Clock::Raced => {
                let pace = pace(result.turns.into(), result.time());
                lines.extend(
                    pace.map(|pace| (format!("{}, {pace} moves per second", stopwatch(result.time())), theme.text)),
                );
            }
            (_, None) if !result.won => lines.push((result.outcome(), theme.text)),
            _ => {}
        }
        if let Some(past) = &self.past.value {
            lines.extend(past.bests.news(&result).map(|news| (news, theme.good)));
            lines.extend(past.share_line.iter().map(|line| (line.clone(), theme.accent)));
        }
        lines.into_iter().flat_map(|(text, style)| wrap(&text, cols, style)).collect()
    }

    fn earlier_games(&self) -> Vec<&Summary> {
        self.past.value.iter().flat_map(|past| past.contest.games.iter().rev()).take(EARLIER_GAMES).collect()
    }

    /// The rows that the end panel would like at this width.
    pub(super) fn end_height(&self, ui: &Ui, cols: u16) -> u16 {
        let earlier = match self.earlier_games().len() {
            0 => 0,
            count => count + 2,
        };
        (self.end_lines(ui, cols.saturating_sub(4)).len() + earlier + self.choices().len()) as u16 + 3
    }

    pub(super) fn draw_end(&mut self, ui: &mut Ui, area: Rect) {
        let inside =
            ui.overlay(area, if self.session.state().status() == Status::Won { "Well played" } else { "Game over" });
        let rows = (self.choices().len() as u16).min(area.height.saturating_sub(4));
        let gap = u16::from(inside.height > rows + 6);
        let [words, choices] = Layout::vertical([Fill(1), Length(rows)]).spacing(gap).areas(inside);
        self.draw_choices(ui, choices);
        let words = words.inner(PADDING);
        let mut lines = self.end_lines(ui, words.width);
        let room = usize::from(words.height).saturating_sub(lines.len() + 2);
        let shown: Vec<&Summary> = self.earlier_games().into_iter().take(room).collect();
        if !shown.is_empty() {
            lines.extend([Line::default(), Line::raw("Earlier games")]);
        }
        for game in &shown {
            lines.push(Line::styled(game.outcome() + if game.assisted { " *" } else { "" }, ui.theme.muted));
        }
        ui.render(Paragraph::new(lines), words);
        if shown.iter().any(|game| game.assisted) {
            ui.caption(area, "* assisted", ui.theme.muted);
        }
    }
}
