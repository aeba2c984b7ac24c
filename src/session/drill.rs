//! Lessons and practice: a series of positions to solve, and the player at work on one of them.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::Reviewer;
use crate::coach::{
    Coach, Grade, GradedMove, Hint, HintResult, HintStyle, JobHandle, Objective, Reason, grade, method_hint,
    reason_for, way_to, without_hidden_tiles,
};
use crate::engine::text::counted;
use crate::engine::{Events, Refusal, Rules, Seed, Setup, Status};
use crate::games::lessons::{Exercise, NumberedLesson};
use crate::games::record::Playthrough;
use crate::games::{GameState, Move, standard, variant_of, variants};
use crate::progress::{CurrentHabit, Mistake, Schedule};
use crate::store::{Change, LessonDone, PracticeTry, Store, View};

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

    /// Grades `choice` in place of the mistake.
    fn grade(&self, choice: Move) -> Option<(GradedMove, Objective)> {
        grade(&self.played.round, self.made, choice)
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
            let played = view.read_finished(games.get(&started)?).ok()?.play().ok()?;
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

/// What solves a position.
#[derive(Clone)]
enum WinCondition {
    Exercise(NumberedLesson, &'static Exercise),
    /// Doing about as well as the coach, in place of the mistake.
    Improve(PracticeProblem),
}

/// How a try ended, and what there is to say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillVerdict {
    Solved(String),
    Missed(String),
}

/// One position of a drill, with the player's tries at it.
#[derive(Clone)]
pub struct DrillPosition {
    pub drill: Drill,
    pub state: GameState,
    pub verdict: Option<DrillVerdict>,
    condition: WinCondition,
    start: GameState,
    /// The moves made in the current try.
    moves_played: u32,
    /// The move that waits for [`DrillPosition::grade`].
    ungraded: Option<Move>,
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
                let problem = problems.get(drill.nth)?;
                let start = without_hidden_tiles(problem.played.round.state_at(problem.made), &[]);
                (WinCondition::Improve(problem.clone()), start)
            }
        };
        Some(Self {
            drill,
            state: start.clone(),
            verdict: None,
            condition,
            start,
            moves_played: 0,
            ungraded: None,
            first_try: None,
            store: store.clone(),
            today,
        })
    }

    /// The idea of the lesson, or where the position comes from.
    pub fn introduction(&self) -> String {
        match &self.condition {
            WinCondition::Exercise(numbered, _) => numbered.lesson.text.clone(),
            WinCondition::Improve(problem) => {
                let Setup { game, mode, .. } = self.drill.setup();
                let played = self.start.describe(problem.mistake());
                format!(
                    "On move {} of a game of {} {} you played {played}.",
                    problem.made + 1,
                    game.title(),
                    mode.title()
                )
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
            WinCondition::Improve(_) => "Find a better move.".into(),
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

    /// Makes a move. In practice, its verdict waits for [`DrillPosition::grade`].
    pub fn play(&mut self, choice: Move, events: &mut Events) -> Result<(), Refusal> {
        let report = self.state.play(choice, events)?;
        self.moves_played += 1;
        let WinCondition::Exercise(NumberedLesson { game, number, .. }, exercise) = self.condition else {
            self.ungraded = Some(choice);
            return Ok(());
        };
        let is_last = Some(self.moves_played) == exercise.moves;
        if exercise.aim.is_met(&self.state, report, is_last) {
            self.conclude(DrillVerdict::Solved(format!("Solved! {}", exercise.moral)));
            if self.next().is_none() {
                self.store.change(Change::entry(&LessonDone { game, number }));
            }
        } else if is_last || self.state.status() != Status::Playing || self.state.moves().is_empty() {
            self.conclude(DrillVerdict::Missed(format!("Not this way. {}.", exercise.clue)));
        }
        Ok(())
    }

    pub fn awaits_grade(&self) -> bool {
        self.ungraded.is_some()
    }

    /// Gives the verdict on a move that awaits one. It can be slow.
    pub fn grade(&mut self) {
        let WinCondition::Improve(problem) = &self.condition else { return };
        let Some(choice) = self.ungraded.take() else { return };
        let Some((graded, objective)) = problem.grade(choice) else { return };
        if graded.grade > Grade::Good {
            let reason = graded.correction.and_then(|correction| correction.reason);
            let fault = reason.map_or(String::new(), |reason| format!(" It {}.", reason.fault));
            return self
                .conclude(DrillVerdict::Missed(format!("That costs {}.{fault}", objective.roughly(graded.cost))));
        }
        let why = match reason_for(&problem.played.round, problem.made, choice) {
            Some(Reason { fault, merit, .. }) => format!("Your move in the game {fault}; this one {merit}."),
            None if graded.grade == Grade::Best => "The coach finds nothing better.".into(),
            None => "That is about as good as the coach's move.".into(),
        };
        self.conclude(DrillVerdict::Solved(format!("Solved! {why}")));
    }

    fn conclude(&mut self, verdict: DrillVerdict) {
        self.verdict = Some(verdict);
        self.note_first_try(self.is_solved());
    }

    /// Records how the first try went. Later tries change nothing.
    fn note_first_try(&mut self, solved: bool) {
        if self.first_try.is_some() {
            return;
        }
        self.first_try = Some(solved);
        if let WinCondition::Improve(PracticeProblem { played, made }) = &self.condition {
            let entry = PracticeTry { started: played.header.started, made: *made, day: self.today, solved };
            self.store.change(Change::entry(&entry));
        }
    }

    pub fn retry(&mut self) {
        self.state = self.start.clone();
        self.moves_played = 0;
        self.verdict = None;
    }

    /// Counts the request for a hint, which is a miss.
    pub fn note_hint(&mut self) {
        self.note_first_try(false);
    }

    /// Suggests a move, after going back to the start if nothing can be done from here. It can be slow.
    pub fn hint(&mut self, coach: &Coach) -> HintResult {
        self.note_hint();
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
                Ok(Hint::new(choice, &exercise.clue))
            }
            WinCondition::Improve(ref problem) => {
                let (graded, objective) = problem.grade(problem.mistake()).ok_or("There is no move to suggest.")?;
                match graded.as_hint(objective) {
                    Some(hint) => Ok(hint),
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
            WinCondition::Improve(_) if solved == count => format!("You got {solved} of {count} at the first try."),
            WinCondition::Improve(_) => {
                format!("You got {solved} of {count} at the first try. What you missed will come back.")
            }
        }
    }
}
