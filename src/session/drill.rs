//! A row of positions to solve: the exercises of a lesson, or the mistakes that are due for practice.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::Reviewer;
use crate::coach::JobHandle;
use crate::engine::{Seed, Setup};
use crate::games::lessons::NumberedLesson;
use crate::games::record::Record;
use crate::games::{standard, variants};
use crate::progress::{Mistake, Schedule};
use crate::store::{Store, read_record};

const LONGEST_SITTING: usize = 10;
/// Practice first reviews this many of the latest games, in case they were left unreviewed.
const GAMES_CAUGHT_UP: usize = 10;

/// A mistake: its game, and the moves made before it.
pub struct Problem {
    pub record: Record,
    pub made: usize,
}

#[derive(Clone)]
pub enum Source {
    Lesson(NumberedLesson),
    Practice(Arc<[Problem]>),
}

#[derive(Clone)]
pub struct Drill {
    pub source: Source,
    /// The position that it has come to, and how many before that were solved at the first try.
    pub nth: usize,
    pub solved: usize,
    /// It picks the cases of a lesson that has many.
    pub seed: Seed,
}

impl Drill {
    pub fn lesson(lesson: NumberedLesson) -> Self {
        Self { source: Source::Lesson(lesson), nth: 0, solved: 0, seed: Seed::fresh() }
    }

    /// The mistakes to practise today, or the sentence that says why there are none.
    pub fn practice(store: &Store, reviewer: &Reviewer, today: Date, job: &JobHandle) -> Result<Self, String> {
        reviewer.catch_up(GAMES_CAUGHT_UP, job);
        let (schedule, history) = (Schedule::new(&store.entries(), &store.entries(), today), store.history());
        let games: HashMap<_, _> = history.iter().map(|game| (game.header.started, game)).collect();
        let problem = |&Mistake { started, made }: &Mistake| {
            let record = read_record(&store.record_path(games.get(&started)?)).ok()?;
            (made < record.count_moves()).then_some(Problem { record, made })
        };
        let problems: Arc<[Problem]> = schedule.due.iter().filter_map(problem).take(LONGEST_SITTING).collect();
        match schedule.next_day {
            _ if !problems.is_empty() => {
                Ok(Self { source: Source::Practice(problems), nth: 0, solved: 0, seed: Seed::fresh() })
            }
            Some(day) => {
                Err(format!("Nothing is due today. What you missed comes back on {}.", day.strftime("%-d %B")))
            }
            None => Err("There is nothing to practise. Your costliest moves in Drop and Swap will come here.".into()),
        }
    }

    pub fn count(&self) -> usize {
        match &self.source {
            Source::Lesson(numbered) => numbered.lesson.exercises.len(),
            Source::Practice(problems) => problems.len(),
        }
    }

    /// A setup with the rules of the present position.
    pub fn setup(&self) -> Setup {
        match &self.source {
            Source::Lesson(numbered) => standard(numbered.game, variants::default_of(numbered.game).mode),
            Source::Practice(problems) => problems[self.nth].record.header.setup.clone(),
        }
    }

    pub fn title(&self) -> String {
        let name = match &self.source {
            Source::Lesson(NumberedLesson { game, number, lesson }) => {
                format!("{} lesson {number} · {}", game.title(), lesson.name)
            }
            Source::Practice(_) => "Practice".into(),
        };
        format!("{name} · {} of {}", self.nth + 1, self.count())
    }
}
