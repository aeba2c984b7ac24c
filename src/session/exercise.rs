//! A session on one position of a [`Drill`]. It is played like a puzzle, but has its own way to end and keeps no record.

use std::time::Duration;

use super::command::Refused;
use super::drill::PracticeProblem;
use super::recording::Effect;
use super::{Aim, Command, Drill, DrillSource, Restart, Session, Update};
use crate::clock::Now;
use crate::coach::{Hint, method_hint, way_to, without_hidden_tiles};
use crate::engine::{Events, Report, Round, Rules, Setup, SetupKind, Status};
use crate::games::lessons::{self, Exercise, NumberedLesson};
use crate::games::record::{Header, Playthrough};
use crate::games::{GameState, Move};
use crate::progress::Verdict;
use crate::store::{Change, LessonDone, PracticeTry};

/// One position of a drill, and how the player's tries at it have gone.
#[derive(Clone)]
pub struct DrillPosition {
    pub drill: Drill,
    /// How the present try ended.
    pub verdict: Option<Verdict>,
    /// The next step of a guided exercise.
    pub guidance: Option<Hint>,
    /// Whether the first try succeeded without a hint, once that is known.
    first_try: Option<bool>,
}

impl DrillPosition {
    fn start(&self) -> Option<GameState> {
        match self.drill.source {
            DrillSource::Lesson(numbered) => GameState::of_exercise(numbered.game, self.exercise()?, self.drill.seed),
            DrillSource::Practice(_) => Some(without_hidden_tiles(self.problem()?.position(), &[])),
        }
    }

    /// The idea of the lesson, or where the position comes from.
    pub fn introduction(&self) -> String {
        match &self.drill.source {
            DrillSource::Lesson(numbered) => numbered.lesson.text.clone(),
            DrillSource::Practice(problems) => problems[self.drill.nth].origin(),
        }
    }

    pub fn exercise(&self) -> Option<&'static Exercise> {
        self.lesson()?.lesson.exercises.get(self.drill.nth)
    }

    fn problem(&self) -> Option<&PracticeProblem> {
        if let DrillSource::Practice(problems) = &self.drill.source { problems.get(self.drill.nth) } else { None }
    }

    pub fn lesson(&self) -> Option<NumberedLesson> {
        if let DrillSource::Lesson(lesson) = self.drill.source { Some(lesson) } else { None }
    }

    /// Whether the coach names each step, and there are other cases to try.
    pub fn is_guided(&self) -> bool {
        self.exercise().is_some_and(|exercise| exercise.moves.is_none())
    }

    pub fn is_solved(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.is_good)
    }

    pub(super) fn aim(&self, made: usize) -> Aim {
        match self.exercise() {
            Some(exercise) => Aim {
                task: exercise.aim.task(),
                moves_left: exercise.moves.map(|moves| i64::from(moves) - made as i64),
            },
            None => Aim { task: "Find a better move".into(), moves_left: None },
        }
    }

    /// A move towards the aim, from where `round` stands. In practice it can be slow.
    pub(super) fn hint(&self, round: &Round<GameState>) -> Option<Hint> {
        let Some(exercise) = self.exercise() else { return self.problem()?.hint() };
        let Some(moves) = exercise.moves else { return self.guidance.clone() };
        let choice = way_to(&exercise.aim, round.state(), moves.saturating_sub(round.steps().len() as u32))?;
        Some(Hint::new(choice, &exercise.clue))
    }

    /// How many positions so far, with this one, were solved at the first try.
    fn solved(&self) -> usize {
        self.drill.solved + usize::from(self.first_try == Some(true))
    }

    /// The drill at its next position, unless this is the last.
    pub fn next(&self) -> Option<Drill> {
        let nth = self.drill.nth + 1;
        let next = Drill { nth, solved: self.solved(), seed: self.drill.seed.next(), ..self.drill.clone() };
        (nth < self.drill.count()).then_some(next)
    }

    pub fn next_lesson(&self) -> Option<Drill> {
        let NumberedLesson { game, number, .. } = self.lesson()?;
        lessons::get(game, number + 1).ok().map(Drill::lesson)
    }

    /// What to say after the last position.
    pub fn farewell(&self) -> String {
        let solved = self.solved();
        let count = self.drill.count();
        match self.drill.source {
            DrillSource::Lesson(_) if self.is_solved() => "That is the end of this lesson.".into(),
            DrillSource::Lesson(_) => "This lesson can wait for another time.".into(),
            DrillSource::Practice(_) if solved == count => format!("You got {solved} of {count} at the first try."),
            DrillSource::Practice(_) => {
                format!("You got {solved} of {count} at the first try. What you missed will come back.")
            }
        }
    }
}

impl Session {
    pub(super) fn of_drill(drill: Drill, now: Now) -> Option<Self> {
        let position = DrillPosition { drill, verdict: None, guidance: None, first_try: None };
        let start = position.start()?;
        // A position from a match or a level is played alone, and for no stars.
        let setup = Setup { kind: SetupKind::Dealt, size: start.board().size(), ..position.drill.setup() };
        let played = Playthrough::new(Header::new(setup, now.timestamp), start);
        let mut session = Self::new(played, None);
        session.drill = Some(Box::new(position));
        // There is nothing to file.
        session.is_filed = true;
        session.go_back_to(0);
        Some(session)
    }

    pub fn drill(&self) -> Option<&DrillPosition> {
        self.drill.as_deref()
    }

    pub(super) fn apply_in_drill(&mut self, command: Command, now: Now) -> Result<Option<Update>, Refused> {
        let made = self.round().steps().len();
        match command {
            _ if self.ungraded().is_some() => Ok(None),
            Command::Play(choice) => self.move_in_drill(choice, now).map(Some),
            Command::Redo => {
                self.move_in_drill(self.round().undone().ok_or("There is nothing to redo.")?, now).map(Some)
            }
            Command::Undo => Ok(Some(self.go_back_to(made.checked_sub(1).ok_or("There is nothing to undo.")?))),
            Command::Restart(restart) => {
                if let (Restart::NewDeal, Some(position)) = (restart, &mut self.drill) {
                    position.drill.seed = position.drill.seed.next();
                    self.played.round = Round::new(position.start().ok_or("There is no other case.")?);
                }
                Ok(Some(self.go_back_to(0)))
            }
            Command::Hint => {
                self.note_first_try(false, now);
                let is_stuck = self.drill().is_some_and(|position| made > 0 && position.hint(self.round()).is_none());
                Ok((self.is_over() || is_stuck).then(|| self.go_back_to(0)))
            }
            _ => Ok(None),
        }
    }

    fn go_back_to(&mut self, made: usize) -> Update {
        self.played.round.seek(made);
        self.set_verdict(None);
        Update::MoveUndone
    }

    fn move_in_drill(&mut self, choice: Move, now: Now) -> Result<Update, Refused> {
        if self.is_over() {
            return Err("This try is over.".into());
        }
        let before = Box::new(self.state().clone());
        let mut events = Events::kept();
        match self.played.round.play(choice, Duration::ZERO, &mut events) {
            Ok(report) => self.judge(report, now),
            Err(refusal) => return Err(Refused { why: refusal.0, events: events.into_vec() }),
        }
        Ok(Update::Moved { before, choice, events: events.into_vec(), rival: None })
    }

    /// Ends the try if the last move has decided it. In practice, its verdict waits for the coach.
    fn judge(&mut self, report: Report, now: Now) {
        let Some(exercise) = self.drill().and_then(DrillPosition::exercise) else {
            self.played.closed = true;
            return;
        };
        let state = self.state();
        let is_last = Some(self.round().steps().len() as u32) == exercise.moves;
        if exercise.aim.is_met(state, report, is_last) {
            self.conclude(Verdict::of_exercise(true, exercise.moral.clone()), now);
        } else if is_last || state.status() != Status::Playing || state.moves().is_empty() {
            self.conclude(Verdict::of_exercise(false, format!("{}.", exercise.clue)), now);
        } else {
            self.set_verdict(None);
        }
    }

    /// The move in practice that waits for the coach's verdict, with the mistake that it replaces.
    pub fn ungraded(&self) -> Option<(&PracticeProblem, Move)> {
        let position = self.drill().filter(|position| position.verdict.is_none())?;
        Some((position.problem()?, self.round().steps().first()?.choice))
    }

    pub(super) fn conclude(&mut self, verdict: Verdict, now: Now) {
        self.note_first_try(verdict.is_good, now);
        self.set_verdict(Some(verdict));
        let finished = self.drill().filter(|position| position.is_solved() && position.next().is_none());
        if let Some(NumberedLesson { game, number, .. }) = finished.and_then(DrillPosition::lesson) {
            self.effects.push(Effect::Change(Change::entry(&LessonDone { game, number })));
        }
    }

    fn set_verdict(&mut self, verdict: Option<Verdict>) {
        let Some(position) = &mut self.drill else { return };
        self.played.closed = verdict.is_some();
        position.guidance =
            if position.is_guided() && verdict.is_none() { method_hint(self.played.state()) } else { None };
        position.verdict = verdict;
    }

    /// Records how the first try went. Later tries change nothing.
    fn note_first_try(&mut self, solved: bool, now: Now) {
        let Some(position) = self.drill.as_mut().filter(|position| position.first_try.is_none()) else { return };
        position.first_try = Some(solved);
        if let Some(PracticeProblem { played, made }) = position.problem() {
            let entry = PracticeTry { started: played.header.started, made: *made, day: now.today(), solved };
            self.effects.push(Effect::Change(Change::entry(&entry)));
        }
    }
}
