//! Lessons and practice: a series of positions to solve.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::Reviewer;
use crate::coach::{Grade, Hint, JobHandle, Reason, grade, reason_for};
use crate::engine::text::counted;
use crate::engine::{Rules, Seed, Setup};
use crate::games::lessons::NumberedLesson;
use crate::games::record::Playthrough;
use crate::games::{GameState, Move, standard, variants};
use crate::progress::{CurrentHabit, Mistake, Schedule, Verdict};
use crate::store::{Store, View};

/// The most mistakes that are practised in one go.
const LONGEST_SITTING: usize = 10;

/// A mistake to practise: its game, and the number of moves made before it.
#[derive(Clone)]
pub struct PracticeProblem {
    pub played: Arc<Playthrough>,
    pub made: usize,
}

impl PracticeProblem {
    fn mistake(&self) -> Move {
        self.played.round.steps()[self.made].choice
    }

    pub(super) fn position(&self) -> GameState {
        self.played.round.state_at(self.made)
    }

    /// Says where the position comes from.
    pub(super) fn origin(&self) -> String {
        let Setup { game, mode, .. } = self.played.setup();
        let played = self.position().describe(self.mistake());
        format!("On move {} of a game of {} {} you played {played}.", self.made + 1, game.title(), mode.title())
    }

    /// The move that the review found better. It can be slow.
    pub(super) fn hint(&self) -> Option<Hint> {
        let (graded, objective) = grade(&self.played.round, self.made, self.mistake())?;
        graded.as_hint(objective)
    }

    /// Judges `choice` in place of the mistake. It can be slow.
    pub(super) fn verdict(&self, choice: Move) -> Verdict {
        let Some((graded, objective)) = grade(&self.played.round, self.made, choice) else {
            return Verdict::of_exercise(false, "The coach cannot judge that move.".into());
        };
        if graded.grade > Grade::Good {
            let reason = graded.correction.and_then(|correction| correction.reason);
            let fault = reason.map_or(String::new(), |reason| format!(" {}.", reason.fault_of("it")));
            return Verdict::of_exercise(false, format!("That costs {}.{fault}", objective.roughly(graded.cost)));
        }
        let why = match reason_for(&self.played.round, self.made, choice) {
            Some(Reason { fault, merit, .. }) => format!("Your move in the game {fault}; this one {merit}."),
            None if graded.grade == Grade::Best => "The coach finds nothing better.".into(),
            None => "That is about as good as the coach's move.".into(),
        };
        Verdict::of_exercise(true, why)
    }
}

#[derive(Clone)]
pub enum DrillSource {
    Lesson(NumberedLesson),
    Practice(Arc<[PracticeProblem]>),
}

/// The exercises of a lesson, or the mistakes that are due for practice.
#[derive(Clone)]
pub struct Drill {
    pub source: DrillSource,
    /// The index of the current position.
    pub nth: usize,
    /// How many earlier positions were solved at the first try.
    pub solved: usize,
    /// Picks the case of an exercise that has many.
    pub seed: Seed,
}

impl Drill {
    pub fn lesson(lesson: NumberedLesson) -> Self {
        Self { source: DrillSource::Lesson(lesson), nth: 0, solved: 0, seed: Seed::fresh() }
    }

    /// Like [`Drill::due`], after reviewing some of the latest games.
    pub fn practice(store: &Store, reviewer: &Reviewer, today: Date, job: &JobHandle) -> Result<Self, String> {
        let unreviewed = reviewer.catch_up(job);
        let due = Self::due(&store.refresh(), today);
        if unreviewed == 0 {
            return due;
        }
        let games = counted(unreviewed, "game");
        due.map_err(|why_none| format!("{why_none} The coach has yet to go over {games}: ask for a review."))
    }

    /// Returns the mistakes to practise today, those of the player's habit first, or else says why there are none.
    pub fn due(view: &View, today: Date) -> Result<Self, String> {
        let mut schedule = Schedule::new(&view.entries(), &view.entries(), today);
        if let Some(current) = CurrentHabit::read(view) {
            schedule.due.sort_by_key(|mistake| !current.practised.contains(&(mistake.started, mistake.made)));
        }
        let games: HashMap<_, _> = view.history.iter().map(|game| (game.header.started, game)).collect();
        let problem = |&Mistake { started, made }: &Mistake| {
            let played = view.read_played(games.get(&started)?)?;
            (made < played.round.steps().len()).then(|| PracticeProblem { played: Arc::new(played), made })
        };
        let problems: Arc<[PracticeProblem]> = schedule.due.iter().filter_map(problem).take(LONGEST_SITTING).collect();
        if !problems.is_empty() {
            return Ok(Self { source: DrillSource::Practice(problems), nth: 0, solved: 0, seed: Seed::fresh() });
        }
        match schedule.next_day {
            Some(day) => {
                Err(format!("Nothing is due today. What you missed comes back on {}.", day.strftime("%-d %B")))
            }
            None => Err("There is nothing to practise. Your costliest moves in Drop and Swap will come here.".into()),
        }
    }

    pub fn count(&self) -> usize {
        match &self.source {
            DrillSource::Lesson(numbered) => numbered.lesson.exercises.len(),
            DrillSource::Practice(problems) => problems.len(),
        }
    }

    /// A setup with the rules of the current position.
    pub fn setup(&self) -> Setup {
        match &self.source {
            DrillSource::Lesson(numbered) => standard(numbered.game, variants::default_of(numbered.game).mode),
            DrillSource::Practice(problems) => problems[self.nth].played.setup().clone(),
        }
    }

    pub fn title(&self) -> String {
        let name = match &self.source {
            DrillSource::Lesson(NumberedLesson { game, number, lesson }) => {
                format!("{} lesson {number} · {}", game.title(), lesson.name)
            }
            DrillSource::Practice(_) => "Practice".into(),
        };
        format!("{name} · {} of {}", self.nth + 1, self.count())
    }
}
