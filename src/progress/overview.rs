//! Where the player stands in everything at once: bests, stars, and the ladder of opponents.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use super::Dailies;
use crate::clock::Now;
use crate::engine::{Game, Mode, Opponent, Setup};
use crate::games::swap::journey::levels;
use crate::games::{Stars, puzzles, variant_of};
use crate::store::{LessonDone, Summary, View};

/// What the menus show of a history. Of its games, only the bests and the dailies are kept.
#[derive(Default)]
pub struct Overview {
    bests: Vec<Summary>,
    stars: HashMap<Game, u32>,
    pub levels: Vec<Stars>,
    pub dailies: Dailies,
    pub ladder: Ladder,
    pub games: usize,
    /// The mode of the game that was started last.
    pub latest_mode: Option<Mode>,
    pub has_done_a_lesson: bool,
}

impl Overview {
    /// Like [`Overview::of`], with the lessons that are done.
    pub fn read(view: &View, now: Now) -> Self {
        Self { has_done_a_lesson: !view.entries::<LessonDone>().is_empty(), ..Self::of(&view.history, now) }
    }

    pub fn of(history: &[Summary], now: Now) -> Self {
        let mut bests: BTreeMap<_, &Summary> = BTreeMap::new();
        for game in history.iter().filter(|game| game.can_be_best() && !game.setup().is_puzzle()) {
            let best = bests.entry(game.setup().score_group()).or_insert(game);
            if game.beats(best) {
                *best = game;
            }
        }
        let puzzles = history.iter().map(Summary::setup).filter(|setup| setup.is_puzzle());
        let with_puzzles: HashSet<Game> = puzzles.map(|setup| setup.game).collect();
        let earned = |game| total_stars(&puzzle_stars(history, game));
        Self {
            bests: bests.into_values().cloned().collect(),
            stars: with_puzzles.into_iter().map(|game| (game, earned(game))).collect(),
            levels: level_stars(history),
            dailies: Dailies::of(history, now),
            ladder: Ladder::of(history),
            games: history.len(),
            latest_mode: history.last().map(|game| game.setup().mode),
            has_done_a_lesson: false,
        }
    }

    pub fn best(&self, setup: &Setup) -> Option<&Summary> {
        self.bests.iter().find(|best| best.setup().score_group() == setup.score_group())
    }

    pub fn levels_passed(&self) -> usize {
        self.levels.iter().filter(|stars| stars.0 > 0).count()
    }

    /// The stars earned in a game's puzzles, and how many there are to earn.
    pub fn stars(&self, game: Game) -> (u32, usize) {
        let earned = self.stars.get(&game).copied().unwrap_or(0);
        let most = usize::from(Stars::MOST.0) * puzzles::classics(game).len();
        (earned, most)
    }
}

/// The most stars earned in each of `count` puzzles or levels. `number` says which one a setup is, from 1.
fn most_stars(history: &[Summary], count: usize, number: impl Fn(&Setup) -> Option<u16>) -> Vec<Stars> {
    let mut stars = vec![Stars::default(); count];
    for result in history {
        let index = number(result.setup()).and_then(|number| usize::from(number).checked_sub(1));
        if let Some(most) = index.and_then(|index| stars.get_mut(index))
            && let Some(earned) = result.stars()
        {
            *most = earned.max(*most);
        }
    }
    stars
}

pub fn puzzle_stars(history: &[Summary], game: Game) -> Vec<Stars> {
    let number = |setup: &Setup| if setup.game == game { Some(setup.puzzle()?.number) } else { None };
    most_stars(history, puzzles::classics(game).len(), number)
}

pub fn level_stars(history: &[Summary]) -> Vec<Stars> {
    most_stars(history, levels::COUNT.into(), |setup| setup.level()?.number)
}

/// The number of the first puzzle or level without a star, or 1 if all have some.
pub fn first_without_stars(stars: &[Stars]) -> u16 {
    stars.iter().position(|&stars| stars == Stars::default()).unwrap_or(0) as u16 + 1
}

pub fn total_stars(stars: &[Stars]) -> u32 {
    stars.iter().map(|stars| u32::from(stars.0)).sum()
}

/// The player's record against a bot or a friend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: usize,
    pub lost: usize,
    pub drawn: usize,
}

impl Tally {
    pub fn add(&mut self, game: &Summary) {
        if game.won { self.won += 1 } else { self.lost += 1 }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost", self.won, self.lost)?;
        if self.drawn > 0 { write!(f, ", {} drawn", self.drawn) } else { Ok(()) }
    }
}

/// The wins and losses against each opponent, in unassisted matches on the standard board.
#[derive(Clone, Debug, Default)]
pub struct Ladder(HashMap<Opponent, Tally>);

impl Ladder {
    pub fn of(history: &[Summary]) -> Self {
        let mut ladder = Self::default();
        for game in history.iter().filter(|game| !game.assisted) {
            let setup = game.setup();
            if let Some(opponent) = setup.opponent()
                && variant_of(setup).difficulty_of(setup).is_some()
            {
                ladder.0.entry(opponent).or_default().add(game);
            }
        }
        ladder
    }

    pub fn against(&self, opponent: Opponent) -> Tally {
        self.0.get(&opponent).copied().unwrap_or_default()
    }

    pub fn highest_beaten(&self) -> Option<Opponent> {
        Opponent::LADDER.iter().copied().rfind(|&opponent| self.against(opponent).won > 0)
    }

    /// The opponent above the highest that has been beaten.
    pub fn unbeaten(&self) -> Option<Opponent> {
        self.highest_beaten().map_or(Some(Opponent::LADDER[0]), Opponent::above)
    }

    /// The opponent to beat next, or the strongest once that is beaten.
    pub fn next(&self) -> Opponent {
        self.unbeaten().unwrap_or(Opponent::LADDER[Opponent::LADDER.len() - 1])
    }

    /// The number of the strongest opponent beaten, or 0.
    pub fn height(&self) -> u64 {
        self.highest_beaten().map_or(0, Opponent::number)
    }
}
