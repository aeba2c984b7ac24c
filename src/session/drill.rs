//! Lessons and practice: a series of positions to solve, and the player at work on one of them.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::Reviewer;
use crate::coach::{Advice, Coach, Grade, Hint, HintStyle, JobHandle, grade, in_sight, method_hint, way_to};
use crate::engine::text::counted;
use crate::engine::{Events, Refusal, Report, Round, Rules, Seed, Setup, Status};
use crate::games::lessons::{Exercise, NumberedLesson};
use crate::games::record::Record;
use crate::games::{GameState, Move, standard, variant_of, variants};
use crate::progress::{Mistake, Schedule};
use crate::store::{LessonDone, PracticeTry, Store, read_record};

/// The most mistakes that are practised in one go.
const LONGEST_SITTING: usize = 10;
/// Practice first reviews this many of the latest games, in case they were left unreviewed.
const GAMES_CAUGHT_UP: usize = 10;

/// A mistake to practise: its game, and the number of moves made before it.
pub struct PracticeProblem {
    pub record: Record,
    pub made: usize,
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

    /// Returns the mistakes to practise today, or a sentence that says why there are none.
    pub fn practice(store: &Store, reviewer: &Reviewer, today: Date, job: &JobHandle) -> Result<Self, String> {
        reviewer.catch_up(GAMES_CAUGHT_UP, job);
        let schedule = Schedule::new(&store.entries(), &store.entries(), today);
        let history = store.history();
        let games: HashMap<_, _> = history.iter().map(|game| (game.header.started, game)).collect();
        let problem = |&Mistake { started, made }: &Mistake| {
            let record = read_record(&store.record_path(games.get(&started)?)).ok()?;
            (made < record.count_moves()).then_some(PracticeProblem { record, made })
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
            DrillSource::Practice(problems) => problems[self.nth].record.header.setup.clone(),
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

/// What solves a position.
enum WinCondition {
    Exercise(NumberedLesson, &'static Exercise),
    /// Doing about as well as the coach, in place of the move after `made`.
    Improve {
        round: Box<Round<GameState>>,
        made: usize,
    },
}

/// How a try ended, and what there is to say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillVerdict {
    Solved(String),
    Missed(String),
}

/// One position of a drill, with the player's tries at it.
pub struct DrillPosition {
    pub drill: Drill,
    pub state: GameState,
    pub verdict: Option<DrillVerdict>,
    condition: WinCondition,
    start: GameState,
    /// The moves made in the current try.
    moves_played: u32,
    /// Whether the first try succeeded without a hint, once that is known.
    first_try: Option<bool>,
    store: Store,
    today: Date,
}

impl DrillPosition {
    pub fn new(drill: Drill, store: &Store, today: Date) -> Option<Self> {
        let (condition, start) = match &drill.source {
            DrillSource::Lesson(numbered) => {
                let exercise = numbered.lesson.exercises.get(drill.nth)?;
                (
                    WinCondition::Exercise(*numbered, exercise),
                    GameState::of_exercise(numbered.game, exercise, drill.seed)?,
                )
            }
            DrillSource::Practice(problems) => {
                let PracticeProblem { record, made } = problems.get(drill.nth)?;
                let round = record.play().ok()?.round;
                round.steps().get(*made)?;
                let start = in_sight(round.state_at(*made), &[]);
                (WinCondition::Improve { round: Box::new(round), made: *made }, start)
            }
        };
        Some(Self {
            drill,
            state: start.clone(),
            verdict: None,
            condition,
            start,
            moves_played: 0,
            first_try: None,
            store: store.clone(),
            today,
        })
    }

    /// The idea of the lesson, or where the position comes from.
    pub fn introduction(&self) -> String {
        match &self.condition {
            WinCondition::Exercise(numbered, _) => numbered.lesson.text.clone(),
            WinCondition::Improve { round, made } => {
                let Setup { game, mode, .. } = self.drill.setup();
                let played = self.start.describe(round.steps()[*made].choice);
                format!("On move {} of a game of {} {} you played {played}.", made + 1, game.title(), mode.title())
            }
        }
    }

    pub fn task(&self) -> String {
        match self.condition {
            WinCondition::Exercise(_, Exercise { aim, moves: None, .. }) => format!("{}.", aim.task()),
            WinCondition::Exercise(_, Exercise { aim, moves: Some(moves), .. }) => {
                let left = moves - self.moves_played;
                format!("{}, with {}.", aim.task(), counted(left, variant_of(&self.drill.setup()).info.turn))
            }
            WinCondition::Improve { .. } => "Find a better move.".into(),
        }
    }

    /// Returns the exercise and the moves that are left for it, unless it has no move limit.
    pub fn exercise(&self) -> Option<(&'static Exercise, u32)> {
        let WinCondition::Exercise(_, exercise) = self.condition else { return None };
        Some((exercise, exercise.moves? - self.moves_played))
    }

    /// Whether the coach names each step, and there are other cases to try.
    pub fn is_guided(&self) -> bool {
        matches!(self.condition, WinCondition::Exercise(_, Exercise { moves: None, .. }))
    }

    /// The next step of a guided exercise, until it has a verdict.
    pub fn guidance(&self) -> Option<Hint> {
        if self.is_guided() && self.verdict.is_none() { method_hint(&self.state) } else { None }
    }

    /// Starts again, on another case if there are others.
    pub fn reset(&mut self) {
        self.drill.seed = self.drill.seed.next();
        if let WinCondition::Exercise(lesson, exercise) = self.condition
            && let Some(start) = GameState::of_exercise(lesson.game, exercise, self.drill.seed)
        {
            self.start = start;
        }
        self.retry();
    }

    pub fn is_solved(&self) -> bool {
        matches!(self.verdict, Some(DrillVerdict::Solved(_)))
    }

    pub fn play(&mut self, choice: Move, events: &mut Events) -> Result<(), Refusal> {
        let report = self.state.play(choice, events)?;
        self.moves_played += 1;
        self.verdict = self.judge(choice, report);
        if self.verdict.is_some() {
            self.note_first_try(self.is_solved());
        }
        if let WinCondition::Exercise(NumberedLesson { game, number, .. }, _) = self.condition
            && self.is_solved()
            && self.next().is_none()
        {
            self.store.note(LessonDone { game, number });
        }
        Ok(())
    }

    fn judge(&self, choice: Move, report: Report) -> Option<DrillVerdict> {
        match &self.condition {
            WinCondition::Exercise(_, exercise) => {
                let is_last = Some(self.moves_played) == exercise.moves;
                if exercise.aim.is_met(&self.state, report, is_last) {
                    return Some(DrillVerdict::Solved(format!("Solved! {}", exercise.moral)));
                }
                let is_stuck = self.state.status() != Status::Playing || self.state.moves().is_empty();
                (is_last || is_stuck).then(|| DrillVerdict::Missed(format!("Not this way. {}", exercise.clue)))
            }
            WinCondition::Improve { round, made } => {
                let (graded, objective) = grade(round, *made, choice)?;
                let reason = graded.correction.as_ref().and_then(|correction| correction.reason.as_ref());
                let fault = reason.map_or(String::new(), |reason| format!(" It {}.", reason.fault));
                Some(match graded.grade {
                    Grade::Best => DrillVerdict::Solved("Solved! The coach finds nothing better.".into()),
                    Grade::Good => DrillVerdict::Solved("Solved! That is about as good as the coach's move.".into()),
                    _ => DrillVerdict::Missed(format!("That costs about {}.{fault}", objective.amount(graded.loss))),
                })
            }
        }
    }

    /// Records how the first try went. Later tries change nothing.
    fn note_first_try(&mut self, solved: bool) {
        if self.first_try.is_some() {
            return;
        }
        self.first_try = Some(solved);
        if let DrillSource::Practice(problems) = &self.drill.source {
            let PracticeProblem { record, made } = &problems[self.drill.nth];
            self.store.note(PracticeTry { started: record.header.started, made: *made, day: self.today, solved });
        }
    }

    pub fn retry(&mut self) {
        self.state = self.start.clone();
        self.moves_played = 0;
        self.verdict = None;
    }

    /// Suggests a move, after going back to the start if nothing can be done from here. A hint counts as a miss.
    pub fn hint(&mut self, coach: &Coach) -> Advice {
        self.note_first_try(false);
        if let Some(hint) = self.guidance() {
            return Ok(hint);
        }
        if self.is_guided() {
            return Err("It is solved.".into());
        }

        if self.verdict.is_some() || self.move_towards_aim().is_none() {
            self.retry();
        }
        match self.condition {
            WinCondition::Exercise(_, exercise) => {
                let choice = self.move_towards_aim().ok_or("There is no move to suggest.")?;
                Ok(Hint::new(choice, exercise.clue.trim_end_matches('.')))
            }
            WinCondition::Improve { ref round, made } => {
                let played = round.steps()[made].choice;
                let (graded, objective) = grade(round, made, played).ok_or("There is no move to suggest.")?;
                match graded.why(objective).zip(graded.correction) {
                    Some((why, correction)) => {
                        Ok(Hint::new(correction.choice(), why.trim_end_matches('.')).marking(correction.better.cells))
                    }
                    None => coach.hint(&self.state, HintStyle::Shortest, &JobHandle::default()),
                }
            }
        }
    }

    /// A move that leads to the exercise's aim within the moves that are left.
    fn move_towards_aim(&self) -> Option<Move> {
        let (exercise, left) = self.exercise()?;
        way_to(&exercise.aim, &self.state, left)
    }

    /// How many positions so far, with this one, were solved at the first try.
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
        let solved = self.solved();
        let count = self.drill.count();
        match self.condition {
            WinCondition::Exercise(..) if self.is_solved() => "That is the end of this lesson.".into(),
            WinCondition::Exercise(..) => "This lesson can wait for another time.".into(),
            WinCondition::Improve { .. } if solved == count => format!("{solved} of {count} at the first try."),
            WinCondition::Improve { .. } => format!("{solved} of {count} at the first try. The others will come back."),
        }
    }
}
