//! What a review leads with: the habit, the moments and the ending, as tabs over the boards.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::comparison::NARROWEST;
use super::panes::{ReviewPanes, lesson_link};
use crate::coach::{Review, Stages};
use crate::games::lessons::NumberedLesson;
use crate::tui::input::Target;
use crate::tui::ui::{PADDING, Ui, width, wrap};

/// The words under the boards always get this many rows, so that the boards keep their size.
const WORD_ROWS: u16 = 4;
/// On a lower screen, the heading and the habit give their rows to the board.
const TALL_ENOUGH: u16 = 20;
/// On such a screen: the rows that a play-out takes from the words, and the fewest that make a board worth showing.
const PLAYING_ROWS: u16 = 11;
const LOWEST_BOARD: u16 = 8;
const NARROWEST_WORDS: u16 = 16;

/// What the boards and the words under them are about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Habit,
    /// The move at this place in the review's list.
    Move(usize),
    Ending,
}

impl Subject {
    /// Returns those that have a tab, with the moments in the order of play.
    pub fn all(review: &Review) -> Vec<Self> {
        let habit = review.habit().map(|_| Self::Habit);
        let ending = review.accuracy.map(|_| Self::Ending);
        habit.into_iter().chain(review.moments_in_order().into_iter().map(Self::Move)).chain(ending).collect()
    }

    /// Returns the one that a review opens on.
    pub fn first(review: &Review) -> Self {
        Self::all(review).first().copied().unwrap_or(Self::Move(0))
    }

    /// Returns the place in the review's list of the move that shows it.
    pub fn place(self, review: &Review) -> Option<usize> {
        let place_of = |index| review.moves().iter().position(|graded| graded.index == index);
        match self {
            Self::Habit => review.habit_moments().first().copied().or(place_of(*review.habit()?.lapses.last()?)),
            Self::Move(place) => Some(place),
            Self::Ending => match &review.ending {
                Some(ending) => place_of(ending.shown.start),
                None => review.moves().len().checked_sub(1),
            },
        }
    }

    pub fn lesson(self, review: &Review) -> Option<NumberedLesson> {
        match self {
            Self::Habit => review.habit()?.habit.lesson(review.setup.game),
            Self::Move(place) => review.moves().get(place)?.lesson(review.setup.game),
            Self::Ending => None,
        }
    }

    fn label(self, review: &Review, is_short: bool) -> String {
        match self {
            Self::Habit => "Habit".into(),
            Self::Move(place) if is_short => review.moves()[place].turn.to_string(),
            Self::Move(place) => format!("Move {}", review.moves()[place].turn),
            Self::Ending => "The end".into(),
        }
    }
}

pub struct LeadPage<'a> {
    pub panes: &'a ReviewPanes<'a>,
    pub subject: Subject,
}

impl LeadPage<'_> {
    /// Draws all but the boards, and returns the room for them. A board needs `board_width`, with its pane.
    pub fn draw(&self, ui: &mut Ui, area: Rect, board_width: u16, is_playing: bool) -> Rect {
        if area.height < TALL_ENOUGH {
            let [tabs, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
            self.draw_tabs(ui, tabs.inner(PADDING));
            return self.draw_words_in_little_room(ui, rest, board_width, is_playing);
        }
        let cols = area.inner(PADDING).width;
        let habit = if self.subject == Subject::Habit { self.habit(ui, cols) } else { Vec::new() };
        let words = self.words(ui, cols, true).concat();
        let word_rows = (words.len() as u16).max(WORD_ROWS);
        let rows = [Length(1), Length(1), Length(habit.len() as u16), Fill(1), Length(word_rows)];
        let [heading, tabs, habit_area, boards, words_area] = Layout::vertical(rows).areas(area);
        self.draw_heading(ui, heading.inner(PADDING));
        self.draw_tabs(ui, tabs.inner(PADDING));
        ui.render(Paragraph::new(habit), habit_area.inner(PADDING));
        ui.render(Paragraph::new(words), words_area.inner(PADDING));
        boards
    }

    /// Puts the words beside a narrow board. Under a wide one, they give way to the play-out.
    fn draw_words_in_little_room(&self, ui: &mut Ui, area: Rect, board_width: u16, is_playing: bool) -> Rect {
        let [board, beside] = Layout::horizontal([Length(board_width), Fill(1)]).spacing(1).areas(area);
        let words = self.words(ui, beside.width, false).concat();
        if area.width < 2 * NARROWEST && beside.width >= NARROWEST_WORDS && words.len() <= area.height.into() {
            ui.render(Paragraph::new(words), beside);
            return board;
        }
        let mut paragraphs = self.words(ui, area.inner(PADDING).width, false);
        let rows_of = |paragraphs: &[Vec<Line>]| paragraphs.iter().map(Vec::len).sum::<usize>() as u16;
        while is_playing && !paragraphs.is_empty() && rows_of(&paragraphs) + PLAYING_ROWS > area.height {
            paragraphs.pop();
        }
        let [board, below] = Layout::vertical([Fill(1), Length(rows_of(&paragraphs))]).areas(area);
        let has_board = board.height >= LOWEST_BOARD;
        ui.render(Paragraph::new(paragraphs.concat()), if has_board { below } else { area }.inner(PADDING));
        if has_board { board } else { Rect::ZERO }
    }

    /// Draws how far the coach has come, in place of all else.
    pub fn draw_notice(&self, ui: &mut Ui, area: Rect) {
        self.draw_heading(ui, Rect { height: 1, ..area }.inner(PADDING));
        let notice = self.panes.work.as_deref().unwrap_or_default();
        ui.centred(area.centered_vertically(Length(1)), notice, ui.theme.text);
    }

    fn draw_heading(&self, ui: &mut Ui, row: Rect) {
        let accuracy = self.panes.review.accuracy.map(|accuracy| format!("Accuracy {accuracy}"));
        let figure = accuracy.unwrap_or_default();
        let [title, right] = Layout::horizontal([Fill(1), Length(width(&figure))]).spacing(1).areas(row);
        ui.text(title, &format!("Review · {}", self.panes.title), ui.theme.text.bold());
        ui.text(right, &figure, ui.theme.text);
    }

    fn habit(&self, ui: &Ui, cols: u16) -> Vec<Line<'static>> {
        self.panes.review.habit().map_or(Vec::new(), |tally| wrap(&tally.why(), cols, ui.theme.accent))
    }

    fn draw_tabs(&self, ui: &mut Ui, row: Rect) {
        let review = self.panes.review;
        let subjects = Subject::all(review);
        let is_short = subjects.iter().map(|subject| width(&subject.label(review, false)) + 2).sum::<u16>() > row.width;
        let labels: Vec<String> = subjects.iter().map(|subject| subject.label(review, is_short)).collect();
        let places = Layout::horizontal(labels.iter().map(|label| Length(width(label) + 2))).split(row);
        for (nth, (label, &place)) in labels.iter().zip(places.iter()).enumerate() {
            if subjects[nth] == self.subject {
                ui.text(place, &format!("[{label}]"), ui.theme.selected);
                ui.rest_cursor(place.as_position());
            } else {
                ui.text(place, &format!(" {label} "), ui.theme.text);
            }
            ui.hit(place, Target::Tab(nth));
        }
    }

    /// Returns the words in paragraphs. Without `has_room`, the habit is among them, and the footer stands for the lesson.
    fn words(&self, ui: &Ui, cols: u16, has_room: bool) -> Vec<Vec<Line<'static>>> {
        let review = self.panes.review;
        let theme = ui.theme;
        let mut paragraphs = Vec::new();
        match (self.subject, review.habit()) {
            (Subject::Habit, Some(tally)) if !has_room => {
                paragraphs.push(wrap(tally.habit.name(), cols, theme.text.bold()));
                paragraphs.push(wrap(&tally.why(), cols, theme.text));
            }
            (Subject::Habit, Some(tally)) => {
                let examples = format!("{}: {}.", tally.habit.name(), review.examples_of(tally));
                paragraphs.push(wrap(&examples, cols, theme.text.bold()));
                let example = self.subject.place(review).map(|place| &review.moves()[place]);
                let why =
                    example.and_then(|graded| Some(format!("Move {}: {}", graded.turn, graded.why(review.objective)?)));
                paragraphs.extend(why.map(|why| wrap(&why, cols, theme.text)));
            }
            (Subject::Move(place), _) => paragraphs = self.panes.remarks(ui, cols, place),
            _ => {
                let results = review.result_lines(self.panes.coach_result).join(". ") + ".";
                paragraphs.push(wrap(&results, cols, theme.text.bold()));
                let mut sentences = Vec::from_iter(review.goals_left_in_words().map(|left| left + "."));
                sentences.extend(review.ending_in_words());
                if review.ending.is_none() {
                    sentences.extend(review.faults().map(|faults| faults + "."));
                }
                sentences.extend(review.stages().into_iter().flat_map(Stages::findings).map(|finding| finding + "."));
                sentences.extend(review.luck_in_words().map(|luck| luck + "."));
                paragraphs.push(wrap(&sentences.join(" "), cols, theme.text));
            }
        }
        paragraphs.extend(self.subject.lesson(review).filter(|_| has_room).map(|lesson| lesson_link(ui, cols, lesson)));
        paragraphs
    }
}
