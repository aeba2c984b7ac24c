//! A player at work on one position of a drill.

use jiff::civil::Date;

use super::drill::{Drill, Problem, Source};
use crate::coach::{Advice, Coach, Grade, Hint, HintStyle, JobHandle, grade, in_sight, method_hint, way_to};
use crate::engine::text::counted;
use crate::engine::{Events, Refusal, Report, Round, Rules, Status};
use crate::games::lessons::{Exercise, NumberedLesson};
use crate::games::{GameState, Move, variant_of};
use crate::store::{LessonDone, PracticeTry, Store};

enum Test {
    Exercise(NumberedLesson, &'static Exercise),
    /// To do about as well as the coach, in place of the move after `made`.
    Improve {
        round: Round<GameState>,
        made: usize,
    },
}

/// How a try ended, and what there is to say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Solved(String),
    Missed(String),
}

pub struct Trial {
    pub drill: Drill,
    pub state: GameState,
    pub outcome: Option<Outcome>,
    test: Test,
    start: GameState,
    made: u32,
    /// Whether the first try succeeded without a hint, once that is known.
    first_try: Option<bool>,
    store: Store,
    today: Date,
}

impl Trial {
    pub fn new(drill: Drill, store: &Store, today: Date) -> Option<Self> {
        let (test, start) = match &drill.source {
            Source::Lesson(numbered) => {
                let exercise = numbered.lesson.exercises.get(drill.nth)?;
                (Test::Exercise(*numbered, exercise), GameState::of_exercise(numbered.game, exercise, drill.seed)?)
            }
            Source::Practice(problems) => {
                let Problem { record, made } = problems.get(drill.nth)?;
                let round = record.play().ok()?.round;
                round.steps().get(*made)?;
                let start = in_sight(round.state_at(*made), &[]);
                (Test::Improve { round, made: *made }, start)
            }
        };
        Some(Self {
            drill,
            state: start.clone(),
            outcome: None,
            test,
            start,
            made: 0,
            first_try: None,
            store: store.clone(),
            today,
        })
    }

    /// The idea of the lesson, or where the position comes from.
    pub fn introduction(&self) -> String {
        match &self.test {
            Test::Exercise(numbered, _) => numbered.lesson.text.clone(),
            Test::Improve { round, made } => format!(
                "On move {} of a game of {} you played {}.",
                made + 1,
                variant_of(&self.drill.setup()).title().replace(" ·", ""),
                self.start.describe(round.steps()[*made].choice)
            ),
        }
    }

    pub fn task(&self) -> String {
        match self.test {
            Test::Exercise(_, Exercise { aim, moves: None, .. }) => format!("{}.", aim.task()),
            Test::Exercise(_, Exercise { aim, moves: Some(moves), .. }) => {
                let left = moves - self.made;
                format!("{}, with {}.", aim.task(), counted(left, variant_of(&self.drill.setup()).info.turn))
            }
            Test::Improve { .. } => "Find a better move.".into(),
        }
    }

    /// The exercise, if this is one with a limit, and the moves that are left for it.
    pub fn exercise(&self) -> Option<(&'static Exercise, u32)> {
        let Test::Exercise(_, exercise) = self.test else { return None };
        Some((exercise, exercise.moves? - self.made))
    }

    /// Whether the coach names each step, and there are other cases to try.
    pub fn is_guided(&self) -> bool {
        matches!(self.test, Test::Exercise(_, Exercise { moves: None, .. }))
    }

    pub fn guidance(&self) -> Option<Hint> {
        if self.is_guided() && self.outcome.is_none() { method_hint(&self.state) } else { None }
    }

    /// Starts again, on another case if there are others.
    pub fn reset(&mut self) {
        self.drill.seed = self.drill.seed.next();
        if let Test::Exercise(lesson, exercise) = self.test
            && let Some(start) = GameState::of_exercise(lesson.game, exercise, self.drill.seed)
        {
            self.start = start;
        }
        self.retry();
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.outcome, Some(Outcome::Solved(_)))
    }

    pub fn play(&mut self, choice: Move, events: &mut Events) -> Result<(), Refusal> {
        let report = self.state.play(choice, events)?;
        self.made += 1;
        self.outcome = self.judge(choice, report);
        if self.outcome.is_some() {
            self.note_first_try(self.is_solved());
        }
        if let Test::Exercise(NumberedLesson { game, number, .. }, _) = self.test
            && self.is_solved()
            && self.next().is_none()
        {
            self.store.note(LessonDone { game, number });
        }
        Ok(())
    }

    fn judge(&self, choice: Move, report: Report) -> Option<Outcome> {
        match &self.test {
            Test::Exercise(_, exercise) => {
                let is_last = Some(self.made) == exercise.moves;
                if exercise.aim.is_met(&self.state, report, is_last) {
                    return Some(Outcome::Solved(format!("Solved! {}", exercise.moral)));
                }
                let is_stuck = self.state.status() != Status::Playing || self.state.moves().is_empty();
                (is_last || is_stuck).then(|| Outcome::Missed(format!("Not this way. {}", exercise.clue)))
            }
            Test::Improve { round, made } => {
                let (graded, objective) = grade(round, *made, choice)?;
                let reason = graded.correction.as_ref().and_then(|correction| correction.reason.as_ref());
                let fault = reason.map_or(String::new(), |reason| format!(" It {}.", reason.fault));
                Some(match graded.grade {
                    Grade::Best => Outcome::Solved("Solved! The coach finds nothing better.".into()),
                    Grade::Good => Outcome::Solved("Solved! That is about as good as the coach's move.".into()),
                    _ => Outcome::Missed(format!("That costs about {}.{fault}", objective.amount(graded.loss))),
                })
            }
        }
    }

    fn note_first_try(&mut self, solved: bool) {
        if self.first_try.is_some() {
            return;
        }
        self.first_try = Some(solved);
        if let Source::Practice(problems) = &self.drill.source {
            let Problem { record, made } = &problems[self.drill.nth];
            self.store.note(PracticeTry { started: record.header.started, made: *made, day: self.today, solved });
        }
    }

    pub fn retry(&mut self) {
        self.state = self.start.clone();
        self.made = 0;
        self.outcome = None;
    }

    /// It goes back to the start if nothing can be done from here. A hint counts as a miss.
    pub fn hint(&mut self, coach: &Coach) -> Advice {
        self.note_first_try(false);
        if let Some(hint) = self.guidance() {
            return Ok(hint);
        }
        if self.is_guided() {
            return Err("It is solved.".into());
        }
        let way =
            |trial: &Self| trial.exercise().and_then(|(exercise, left)| way_to(&exercise.aim, &trial.state, left));
        if self.outcome.is_some() || way(self).is_none() {
            self.retry();
        }
        match self.test {
            Test::Exercise(_, exercise) => {
                let choice = way(self).ok_or("There is no move to suggest.")?;
                Ok(Hint::new(choice, exercise.clue.trim_end_matches('.')))
            }
            Test::Improve { ref round, made } => {
                let (graded, objective) =
                    grade(round, made, round.steps()[made].choice).ok_or("There is no move to suggest.")?;
                match graded.why(objective).zip(graded.correction) {
                    Some((why, correction)) => {
                        Ok(Hint::new(correction.choice(), why.trim_end_matches('.')).marking(correction.better.cells))
                    }
                    None => coach.hint(&self.state, HintStyle::Shortest, &JobHandle::default()),
                }
            }
        }
    }

    fn solved(&self) -> usize {
        self.drill.solved + usize::from(self.first_try == Some(true))
    }

    /// The drill at its next position, unless this is the last.
    pub fn next(&self) -> Option<Drill> {
        let nth = self.drill.nth + 1;
        (nth < self.drill.count()).then(|| Drill {
            nth,
            solved: self.solved(),
            seed: self.drill.seed.next(),
            ..self.drill.clone()
        })
    }

    /// What to say after the last position.
    pub fn farewell(&self) -> String {
        let (solved, count) = (self.solved(), self.drill.count());
        match self.test {
            Test::Exercise(..) if self.is_solved() => "That is the end of this lesson.".into(),
            Test::Exercise(..) => "This lesson can wait for another time.".into(),
            _ if solved == count => format!("{solved} of {count} at the first try."),
            _ => format!("{solved} of {count} at the first try. The others will come back."),
        }
    }
}
