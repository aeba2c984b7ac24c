//! A review in words, for the screen and the `review` command alike.

use std::fmt;

use super::review::{BestSolution, Luck};
use super::stages::{Hesitation, Stage, Stages};
use super::{Caveat, Findings, Grade, GradedMove, HabitTally, Hint, Objective, Review, Standing};
use crate::engine::text::{Precision, counted, listed, stopwatch};
use crate::engine::{Opponent, SetupKind, Status};
use crate::games::drop::versus::outcome;
use crate::games::info;

impl Review {
    /// Returns a line for the player's result, and one for what it is measured against. `coach` is the coach's result
    /// on the same deal.
    pub fn result_lines(&self, coach: Option<Standing>) -> Vec<String> {
        let (own, against) = match &self.findings {
            Findings::None => return Vec::new(),
            Findings::Solo { result, .. } => {
                let against = coach.map(|coach| {
                    let unfinished = if coach.status == Status::Playing { ", and still going" } else { "" };
                    format!("Coach on this seed: {}{unfinished}", self.standing_in_words(coach))
                });
                let mut own = format!("You: {}", self.standing_in_words(*result));
                if !self.goals_left.is_empty() {
                    own += &format!(", with {} to go", self.goals_left);
                }
                (own, against)
            }
            Findings::Match { opponent, result, .. } => {
                let subject = if *opponent == Opponent::Human { "" } else { "You: " };
                (format!("{subject}{}", outcome(*opponent, result.status, result.turns)), None)
            }
            Findings::Puzzle { moves, is_cleared, fewest } => {
                let verb = if *is_cleared { "cleared in" } else { "stuck after" };
                let against = fewest.map(|fewest| format!("Shortest solution: {}", counted(fewest, "move")));
                (format!("You: {verb} {}", counted(moves, "move")), against)
            }
            Findings::Slide { moves, is_solved, best, .. } => {
                let unsolved = if *is_solved { "" } else { ", not solved" };
                (format!("You: {}{unsolved}", counted(moves, "move")), best.map(|best| best.to_string()))
            }
            Findings::SlideRun { moves, fewest, .. } => {
                let against = fewest.map(|fewest| format!("Best found: {}", counted(fewest, "move")));
                (format!("You: {}", counted(moves, "move")), against)
            }
        };
        std::iter::once(own).chain(against).collect()
    }

    fn standing_in_words(&self, standing: Standing) -> String {
        let figures = info(self.setup.game).standing(standing.score, standing.turns);
        match (&self.setup.kind, standing.status) {
            (SetupKind::Level(_), Status::Won) => format!("passed, {figures}"),
            (SetupKind::Level(_), _) => format!("not passed, {figures}"),
            _ => figures,
        }
    }

    pub fn chart_title(&self) -> &'static str {
        if self.is_rough() { "The coach's rough estimate" } else { self.objective.title() }
    }

    /// Whether the chart is the coach's and the costs are the player's, so that they differ in size.
    pub fn has_two_scales(&self) -> bool {
        self.objective != Objective::Moves
    }

    /// Counts the faulty moves, as in `1 blunder, 3 inaccuracies`. Only a finished review says that there are none.
    pub fn faults(&self) -> Option<String> {
        let grades = self.grades.as_ref()?;
        let is_exact = self.objective == Objective::Moves;
        if let Findings::Slide { .. } = self.findings
            && let Some(detours) = self.detours()
        {
            return Some(detours);
        }
        let mut tallies = Vec::new();
        for grade in [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy] {
            let count = grades.moves.iter().filter(|graded| graded.grade == grade).count();
            if count == 0 {
                continue;
            }
            tallies.push(match grade {
                Grade::Mistake if is_exact => format!("{} off the shortest way", counted(count, "move")),
                Grade::Inaccuracy if count > 1 => format!("{count} inaccuracies"),
                _ => counted(count, grade.name()),
            });
        }
        if !tallies.is_empty() {
            return Some(tallies.join(", "));
        }
        if grades.moves.is_empty() || grades.moves.len() < grades.total || self.accuracy.is_none() {
            return None;
        }
        Some("The coach finds no fault".into())
    }

    /// Accounts for the moves by which a solve of Slide is longer than the shortest.
    fn detours(&self) -> Option<String> {
        let (mistakes, others): (Vec<_>, Vec<_>) = self.moves().iter().partition(|graded| graded.grade > Grade::Good);
        let extra = |moves: &[&GradedMove]| moves.iter().map(|graded| graded.loss as u32).sum::<u32>();
        let faults = counted(mistakes.len(), "mistake");
        let account = match (extra(&mistakes), extra(&others)) {
            (0, 0) => return None,
            (wasted, 0) => format!("{wasted} from {faults}"),
            (0, longer) => format!("{longer}, only because the method takes a longer way"),
            (wasted, longer) => {
                format!("{}. Your {faults} added {wasted}, and the method's longer way {longer}", wasted + longer)
            }
        };
        Some(format!("Extra moves: {account}"))
    }

    /// Returns the numbers of the moves that show a habit.
    pub fn moves_of(&self, tally: &HabitTally) -> Vec<u32> {
        let order = self.setup.turn_order();
        tally.lapses.iter().map(|&index| order.number_of(index) as u32).collect()
    }

    /// Lists the first few moves that show a habit, as in `moves 4, 9 and 12`.
    pub fn examples_of(&self, tally: &HabitTally) -> String {
        const MOST_LISTED: usize = 8;
        let mut numbers: Vec<String> = self.moves_of(tally).iter().map(u32::to_string).collect();
        if numbers.len() > MOST_LISTED + 1 {
            let more = numbers.split_off(MOST_LISTED).len();
            numbers.push(format!("{more} more"));
        }
        format!("moves {}", listed(numbers))
    }

    /// Describes the luck, as in `Luck: good, it gave you about 120 points`.
    pub fn luck_in_words(&self) -> Option<String> {
        let Luck { amount, deviations } = self.luck()?;
        let word = match deviations {
            1.5.. => "very good",
            0.5.. => "good",
            ..-1.5 => "very bad",
            ..-0.5 => "bad",
            _ => "average",
        };
        if self.is_rough() || self.objective.rounded(amount) == 0.0 {
            return Some(format!("Luck: {word}"));
        }
        let effect = if amount <= 0.0 {
            "cost"
        } else if self.objective == Objective::Turns {
            "saved"
        } else {
            "gave"
        };
        Some(format!("Luck: {word}, it {effect} you about {}", self.objective.amount(amount.abs())))
    }
}

impl fmt::Display for BestSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = counted(self.moves, "move");
        if self.is_proven {
            write!(f, "Shortest solution: {moves}")
        } else {
            write!(f, "Best found: {moves} (not proven shortest)")
        }
    }
}

impl Caveat {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Rough => "Here the coach goes by rules of thumb, so its figures are rough.",
            Self::TooLong => "Only the last 2,000 moves are judged.",
            Self::RoughAndTooLong => {
                "Here the coach goes by rules of thumb, so its figures are rough. Only the last 2,000 moves are judged."
            }
            Self::TooManyPositions => {
                "The coach gave up: there are too many positions to search. It may still have a solution."
            }
            Self::BoardTooLarge => "Single moves are judged only on 3×3 and 4×4.",
            Self::BlindInPlay => "A blind solve is reviewed once it has been declared solved.",
        }
    }
}

impl GradedMove {
    /// Describes the grade, as in `Move 7 (column 3): mistake, costs 120 points.`
    pub fn verdict(&self, objective: Objective) -> String {
        let mut verdict = format!("Move {} ({}): {}", self.turn, self.played, self.grade.name());
        if self.is_fatal {
            verdict += ", costs the game";
        } else if objective.has_costs() && objective.rounded(self.cost) > 0.0 {
            verdict += &format!(", costs {}", objective.amount(self.cost));
        }
        verdict + "."
    }

    /// Says how the better move differs, in a sentence or two.
    pub fn why(&self, objective: Objective) -> Option<String> {
        self.difference(objective).map(|words| words + ".")
    }

    /// Offers the better move as a hint.
    pub fn as_hint(&self, objective: Objective) -> Option<Hint> {
        let correction = self.correction.as_ref()?;
        Some(Hint::new(correction.choice(), self.difference(objective)?).marking(correction.better.cells.clone()))
    }

    fn difference(&self, objective: Objective) -> Option<String> {
        Some(match &self.correction.as_ref()?.reason {
            Some(reason) => format!("{}; {} {}", reason.fault_of("your move"), self.better, reason.merit),
            None => {
                let gain = objective.gaining(self.cost);
                format!("There is no simple reason: the coach expects {} to {gain}", self.better)
            }
        })
    }
}

impl Stages {
    /// Returns a sentence on the costliest stage, and one on the hesitations.
    pub fn findings(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(Stage { name, moves, fewest, .. }) = self.costliest().map(|index| &self.all[index]) {
            lines.push(format!(
                "{name} cost most: {}, where {fewest} would do for that stage alone",
                counted(moves, "move")
            ));
        } else if let Some((index, _)) = self.longest() {
            lines.push(format!("{} alone could be shorter, but your way left less for later", self.all[index].name));
        }
        if !self.hesitations.is_empty() {
            let wait = |wait: &Hesitation| format!("{} ({:.1} s)", wait.turn, wait.time.as_secs_f32());
            lines.push(format!("Hesitated before move {}", listed(self.hesitations.iter().map(wait).collect())));
        }
        lines
    }
}

impl Stage {
    pub fn in_words(&self) -> String {
        let time = stopwatch(self.time, Precision::Millis);
        format!(
            "{}: {} in {time}; fewest found {} from where it began",
            self.name,
            counted(self.moves, "move"),
            self.fewest
        )
    }
}
