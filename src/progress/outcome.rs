//! How a finished game is judged, and what can be said of it. Both front ends and the scores use these words.

use std::cmp::Ordering;

use jiff::Timestamp;

use super::table;
use crate::clock::Now;
use crate::engine::text::{Precision, counted, stopwatch};
use crate::engine::{Level, Opponent, PuzzleRef, Seed, Setup, SetupKind, Status};
use crate::games::drop::versus;
use crate::games::record::Forfeit;
use crate::games::swap::journey::levels;
use crate::games::{Clock, Figure, Measure, Medal, Medals, Seat, Stars, puzzles, variant_of};
use crate::store::Summary;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome<'a> {
    /// A dealt game or a series, with a result that can be compared.
    Finished {
        medal: Option<Medal>,
    },
    /// A blind solve that was declared too soon.
    Unsolved,
    /// A puzzle that is not built in earns no stars, even when it is solved.
    PuzzleSolved {
        puzzle: PuzzleRef,
        stars: Option<Stars>,
    },
    PuzzleStuck {
        puzzle: PuzzleRef,
    },
    LevelPassed {
        level: &'a Level,
        stars: Stars,
    },
    LevelFailed {
        level: &'a Level,
    },
    Match {
        opponent: Opponent,
        won: bool,
    },
}

/// Judging a result.
impl Summary {
    pub fn outcome(&self) -> Outcome<'_> {
        match &self.setup().kind {
            SetupKind::Match(opponent) => Outcome::Match { opponent: *opponent, won: self.won },
            SetupKind::Level(level) if self.won => {
                Outcome::LevelPassed { level, stars: Stars::of_level(level, self.score, self.assisted) }
            }
            SetupKind::Level(level) => Outcome::LevelFailed { level },
            SetupKind::Puzzle(puzzle) if self.won => {
                let stars = puzzles::of(self.setup()).map(|_| Stars::earned(puzzle.par, self.turns, self.hinted));
                Outcome::PuzzleSolved { puzzle: *puzzle, stars }
            }
            SetupKind::Puzzle(puzzle) => Outcome::PuzzleStuck { puzzle: *puzzle },
            SetupKind::Dealt | SetupKind::Series { .. } if self.has_result() => {
                Outcome::Finished { medal: self.medal() }
            }
            SetupKind::Dealt | SetupKind::Series { .. } => Outcome::Unsolved,
        }
    }

    pub fn measure(&self) -> Measure {
        variant_of(self.setup()).measure
    }

    /// The number that this game is judged by: its score or its turns.
    pub fn figure(&self) -> u64 {
        if self.measure() == Measure::HighestScore { self.score } else { self.turns.into() }
    }

    /// What the figure counts, such as `point`.
    pub fn unit(&self) -> &'static str {
        variant_of(self.setup()).unit()
    }

    /// Whether the game reached an end that can be compared.
    pub fn has_result(&self) -> bool {
        self.won || (self.measure() == Measure::HighestScore && self.setup().level().is_none() && !self.is_cut_short)
    }

    pub fn can_be_best(&self) -> bool {
        self.has_result() && !self.assisted && self.setup().opponent().is_none_or(Opponent::is_bot)
    }

    /// Whether the game's time can be compared with others.
    pub fn is_timed(&self) -> bool {
        variant_of(self.setup()).clock == Clock::Raced && !self.header.untimed
    }

    pub fn beats(&self, other: &Summary) -> bool {
        match self.measure() {
            Measure::HighestScore => self.figure() > other.figure(),
            Measure::FewestTurns => self.figure() < other.figure(),
        }
    }

    /// Says whether this result is better than another on the same deal, and by what margin if that can be said.
    pub fn compare(&self, other: &Summary, is_by_clock: bool) -> (Ordering, Option<String>) {
        if self.has_result() != other.has_result() {
            return (self.has_result().cmp(&other.has_result()), None);
        }
        if !self.has_result() && self.measure() == Measure::FewestTurns {
            return (Ordering::Equal, None);
        }
        let difference = counted(self.figure().abs_diff(other.figure()), self.unit());
        if self.measure() == Measure::HighestScore {
            (self.figure().cmp(&other.figure()), Some(difference))
        } else if is_by_clock {
            (other.time().cmp(&self.time()), Some(stopwatch(self.time().abs_diff(other.time()), Precision::Millis)))
        } else {
            (other.figure().cmp(&self.figure()), Some(difference))
        }
    }

    /// What comes before any figure between friends: a game that was not given up, and then one without help.
    pub(super) fn standing(&self) -> impl Ord + use<> {
        (self.header.forfeit != Some(Forfeit::Own), !self.assisted)
    }

    /// Like [`Summary::compare`], for a friend's game. Both have to come to the same result, so a daily goes by its
    /// table, and in any other game the clock decides only if both played against it.
    pub fn against_friend(&self, friends: &Summary) -> (Ordering, Option<String>) {
        let (order, margin) = self.compare(friends, self.is_timed() && friends.is_timed());
        let decided = if self.header.daily.is_some() && friends.header.daily.is_some() {
            table::rank(self, friends)
        } else {
            self.standing().cmp(&friends.standing()).then(order)
        };
        (decided, margin.filter(|_| decided == order && self.standing() == friends.standing()))
    }

    /// The marks for the medals on this game's board, if it has any.
    pub fn medals(&self) -> Option<Medals> {
        variant_of(self.setup()).medals(self.setup())
    }

    pub fn medal(&self) -> Option<Medal> {
        if self.can_be_best() { self.medals()?.earned(self.figure()) } else { None }
    }

    pub fn stars(&self) -> Option<Stars> {
        match self.outcome() {
            Outcome::LevelPassed { stars, .. } => Some(stars),
            Outcome::PuzzleSolved { stars, .. } => stars,
            _ => None,
        }
    }

    pub fn is_at_par(&self) -> bool {
        self.won && self.setup().puzzle().is_some_and(|puzzle| self.turns <= puzzle.par)
    }

    /// Whether this, as a first try at a rated puzzle, counts as a win.
    pub fn wins_rating(&self) -> bool {
        self.is_at_par() && !self.assisted
    }

    /// The next level, puzzle or opponent after a win, with a label for its menu entry.
    pub fn next_challenge(&self) -> Option<(String, Setup)> {
        let setup = self.setup();
        match self.outcome() {
            Outcome::LevelPassed { level, .. } => {
                let next = levels::setup(level.number?.checked_add(1)?, Seed::fresh()).ok()?;
                Some(("Next level".into(), next))
            }
            Outcome::PuzzleSolved { puzzle, .. } => {
                let next = puzzles::setup(setup.game, puzzle.number.checked_add(1)?).ok()?;
                // The rated puzzles are numbered on from the classics, but are chosen to suit the player.
                (!puzzles::is_rated(&next)).then(|| ("Next puzzle".into(), next))
            }
            Outcome::Match { opponent, won: true } => {
                let above = opponent.above()?;
                Some((format!("Next: {above}"), setup.next_deal().with_kind(SetupKind::Match(above))))
            }
            _ => None,
        }
    }
}

/// A result in words.
impl Summary {
    /// Such as `61 points in 90 drops` or `58 moves in 0:41.2`.
    pub fn in_words(&self, precision: Precision) -> String {
        let variant = variant_of(self.setup());
        let turns = counted(self.turns, variant.info.turn);
        let points_and_turns = variant.info.standing(self.score, self.turns);
        match self.outcome() {
            Outcome::PuzzleStuck { .. } if self.is_cut_short => format!("given up after {turns}"),
            _ if self.is_cut_short && self.header.forfeit == Some(Forfeit::Own) => format!("resigned after {turns}"),
            _ if self.is_cut_short => format!("won after {turns}, when the other gave up"),
            Outcome::Match { opponent, won } => {
                versus::outcome(opponent, if won { Status::Won } else { Status::Over }, self.turns)
            }
            Outcome::LevelPassed { stars, .. } => format!("{points_and_turns} {stars}"),
            Outcome::LevelFailed { .. } => format!("not passed in {turns}"),
            // Only the stars of the classics are added up.
            Outcome::PuzzleSolved { .. } if puzzles::appraisal(self.setup()).is_some() => {
                format!("{turns}, {} par", if self.is_at_par() { "at" } else { "over" })
            }
            Outcome::PuzzleSolved { stars: Some(stars), .. } => format!("{turns} {stars}"),
            Outcome::PuzzleStuck { .. } => format!("stuck after {turns}"),
            Outcome::Unsolved => format!("not solved in {turns}"),
            Outcome::Finished { .. } | Outcome::PuzzleSolved { stars: None, .. } => {
                if variant.figures.contains(&Figure::Score) {
                    points_and_turns
                } else {
                    format!("{turns} in {}", stopwatch(self.time(), precision))
                }
            }
        }
    }

    /// The result in words, without a time that was not raced for.
    pub fn in_words_as_best(&self, precision: Precision) -> String {
        let is_raced = variant_of(self.setup()).clock == Clock::Raced;
        if is_raced && self.header.untimed && self.stars().is_none() && !self.is_cut_short {
            counted(self.figure(), self.unit())
        } else {
            self.in_words(precision)
        }
    }

    /// What the game is ranked by among friends, in a few characters, such as `820` or `1:02.4`.
    pub fn ranked_figure(&self) -> String {
        if !self.has_result() {
            if self.is_cut_short { "stopped" } else { "failed" }.into()
        } else if self.is_timed() {
            stopwatch(self.time(), Precision::Tenths)
        } else if self.measure() == Measure::HighestScore {
            self.figure().to_string()
        } else {
            counted(self.figure(), self.unit())
        }
    }

    /// The same, with a `*` if the game was assisted.
    pub fn marked_figure(&self) -> String {
        self.ranked_figure() + if self.assisted { "*" } else { "" }
    }

    /// The result in words, marked if the game was assisted.
    pub fn in_words_marked(&self, precision: Precision) -> String {
        self.in_words(precision) + if self.had_help() { " (assisted)" } else { "" }
    }

    /// The few words that head a result, such as `Level passed`.
    pub fn heading(&self) -> String {
        match self.outcome() {
            Outcome::Match { opponent: Opponent::Human, won: true } => {
                format!("{} wins!", Opponent::Human.name_of(Seat::First))
            }
            Outcome::Match { won: true, .. } => "You win!".into(),
            Outcome::Match { opponent, won: false } => format!("{} wins", opponent.name_of(Seat::Second)),
            Outcome::Finished { medal: Some(medal) } => format!("{medal}!"),
            Outcome::LevelPassed { .. } => "Level passed".into(),
            Outcome::LevelFailed { .. } | Outcome::Unsolved => "Not this time".into(),
            Outcome::Finished { .. } | Outcome::PuzzleSolved { .. } | Outcome::PuzzleStuck { .. } => {
                if self.won { "Well played" } else { "Game over" }.into()
            }
        }
    }

    /// What it would take to do better, or why this result earned less than it might have.
    pub fn advice(&self) -> Option<String> {
        match self.outcome() {
            Outcome::PuzzleSolved { puzzle, .. } | Outcome::PuzzleStuck { puzzle } => {
                let why = if self.hinted { " After a hint, one star is the most for 24 hours." } else { "" };
                Some(format!("Par is {}.{why}", puzzle.par))
            }
            Outcome::LevelPassed { .. } if self.assisted => Some("One star: it was assisted.".into()),
            Outcome::LevelPassed { level, stars } => {
                Some(format!("The next star is at {}.", level.stars.get(usize::from(stars.0) - 1)?))
            }
            Outcome::Match { opponent: Opponent::Friend { .. }, .. } => None,
            Outcome::Match { .. } => self.assisted.then(|| "Assisted, so it does not count.".into()),
            Outcome::LevelFailed { .. } | Outcome::Unsolved => None,
            Outcome::Finished { .. } => {
                let medals = self.medals()?;
                if self.assisted {
                    return Some("Assisted, so no medal.".into());
                }
                let medal = medals.missed(self.figure())?;
                let gap = counted(medals.mark(medal).abs_diff(self.figure()), self.unit());
                Some(format!("{gap} from {}.", medal.to_string().to_lowercase()))
            }
        }
    }
}

pub fn local_time(time: Timestamp, now: Now) -> String {
    now.local(time).strftime("%Y-%m-%d %H:%M").to_string()
}
