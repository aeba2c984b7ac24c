//! The tabs of a review: its story, and each of the positions that bear the story out.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::panes::{lesson_link, verdict};
use crate::coach::{Passage, Review, Story};
use crate::games::lessons::NumberedLesson;
use crate::tui::input::Target;
use crate::tui::ui::{Ui, width, wrap};

/// What the page is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Story,
    /// The chain that won a lost match.
    Attack,
    /// The move at this place in the review's list.
    Move(usize),
    /// What good play looks like.
    Example,
    Habit,
}

impl Subject {
    /// Returns those that have a tab: in the order of the story, and then the other moments in the order of play.
    pub fn all(review: &Review, story: &Story) -> Vec<Self> {
        let turning_point = review.turning_point();
        let mut subjects = vec![Self::Story];
        subjects.extend(story.attack.as_ref().map(|_| Self::Attack));
        subjects.extend(turning_point.map(Self::Move));
        subjects.extend(story.example.as_ref().map(|_| Self::Example));
        subjects.extend(review.habit_example.map(|_| Self::Habit));
        let has_tab = |place| [turning_point, review.habit_example].contains(&Some(place));
        let others = review.moments_in_order().into_iter().filter(|&place| !has_tab(place));
        subjects.extend(others.map(Self::Move));
        subjects
    }

    /// Returns the place in the review's list from which to replay it, or to try again.
    pub fn place(self, review: &Review) -> Option<usize> {
        match self {
            Self::Move(place) => Some(place),
            Self::Habit => review.habit_example,
            Self::Story | Self::Attack | Self::Example => review.moments().first().copied(),
        }
    }

    pub fn passage(self, story: &Story) -> Option<&Passage> {
        match self {
            Self::Story | Self::Example => story.example.as_ref(),
            Self::Attack => story.attack.as_ref(),
            Self::Move(_) | Self::Habit => None,
        }
    }

    pub fn lesson(self, review: &Review, story: &Story) -> Option<NumberedLesson> {
        match self {
            Self::Habit => review.habit()?.habit.lesson(review.setup.game),
            Self::Move(place) => review.moves().get(place)?.lesson(review.setup.game),
            Self::Story | Self::Attack | Self::Example => story.lesson,
        }
    }

    /// Returns its label in full, and for a narrow screen.
    fn labels(self, review: &Review) -> [String; 2] {
        match self {
            Self::Story => ["Story", "Story"].map(String::from),
            Self::Attack => ["The attack", "Attack"].map(String::from),
            Self::Move(place) if review.turning_point() == Some(place) => ["Turning point", "Turn"].map(String::from),
            Self::Move(place) => {
                let turn = review.moves()[place].turn;
                [format!("Move {turn}"), turn.to_string()]
            }
            Self::Example => ["Good play", "Good"].map(String::from),
            Self::Habit => ["Habit", "Habit"].map(String::from),
        }
    }

    /// Returns the words that go with its boards. Without `has_room`, the footer stands for the lesson.
    pub fn words(self, ui: &Ui, cols: u16, review: &Review, story: &Story, has_room: bool) -> Vec<Line<'static>> {
        let theme = ui.theme;
        let mut lines = Vec::new();
        if let Some(passage) = self.passage(story) {
            lines.extend(wrap(&passage.words, cols, theme.text));
            if self == Self::Example && has_room && !story.advice.is_empty() {
                lines.extend(wrap(&story.advice, cols, theme.text.bold()));
            }
        } else if let Some(graded) = self.place(review).and_then(|place| review.moves().get(place)) {
            if let (Self::Habit, Some(tally)) = (self, review.habit()) {
                let heading = format!("{}, as in move {}.", tally.habit.name(), graded.turn);
                lines.extend(wrap(&heading, cols, theme.accent));
            } else {
                lines.extend(verdict(graded, review, cols, theme));
            }
            lines.extend(graded.why(review.objective).into_iter().flat_map(|why| wrap(&why, cols, theme.text)));
        }
        if has_room && let Some(lesson) = self.lesson(review, story) {
            lines.extend(lesson_link(ui, cols, lesson));
        }
        lines
    }

    /// Draws the tabs, with this one chosen. The first give way if it would be out of sight.
    pub fn draw_tabs(self, ui: &mut Ui, row: Rect, review: &Review, story: &Story) {
        let subjects = Self::all(review, story);
        let cols_of = |labels: &[String]| labels.iter().map(|label| width(label) + 2).sum::<u16>();
        let (full, short): (Vec<_>, Vec<_>) = subjects.iter().map(|subject| subject.labels(review).into()).unzip();
        let labels: Vec<String> = if cols_of(&full) <= row.width { full } else { short };
        let chosen = subjects.iter().position(|&subject| subject == self);
        let last = chosen.unwrap_or(0);
        let first = (0..last).find(|&first| cols_of(&labels[first..=last]) <= row.width).unwrap_or(last);
        let mut rest = row;
        for (nth, label) in labels.iter().enumerate().skip(first) {
            let place = if Some(nth) == chosen {
                ui.rest_cursor(rest.as_position());
                ui.text(rest, &format!("[{label}]"), ui.theme.selected)
            } else {
                ui.text(rest, &format!(" {label} "), ui.theme.text)
            };
            ui.hit(place, Target::Tab(nth));
            rest = Rect { x: place.right(), width: rest.width - place.width, ..rest };
        }
    }
}
