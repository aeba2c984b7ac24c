//! Proves the habits with bots. A bot scores each move by a few things that a player can see. One with a habit leaves
//! that thing out, or has it backwards, and knows nothing of how the coach counts lapses.

use std::ops::Range;
use std::time::Duration;

use super::for_each_number;
use crate::coach::habit::costliest;
use crate::coach::versus::choose;
use crate::coach::{DropFacts, Habit, SwapFacts, drop_facts, swap_facts, tally_habits};
use crate::engine::{Events, Game, Mode, Opponent, Rng, Round, Rules, Seed, Setup, SetupKind, Status};
use crate::games::swap::journey::levels;
use crate::games::{GameState, Move, Seat, standard};

/// Every bot makes one move in this many at random, as a person slips.
const SLIP_EVERY: usize = 12;
const LONGEST_GAME: u32 = 1000;

/// A bot that plays sensibly, but for its habit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HabitBot(pub Option<Habit>);

impl HabitBot {
    fn has(self, habit: Habit) -> bool {
        self.0 == Some(habit)
    }

    /// Returns `worth`, unless it is the very thing that the bot's habit neglects.
    fn heeding(self, habit: Habit, worth: f32) -> f32 {
        if self.has(habit) { 0.0 } else { worth }
    }

    fn rate_drop(self, facts: &DropFacts, overlooks_lines: bool) -> f32 {
        let likes = facts.like_tiles.len() as f32 + f32::from(facts.is_stacked());
        let room = f32::from(facts.at.row);

        if overlooks_lines && facts.chain.steps > 0 {
            return room;
        }
        let mut worth = 20.0 * facts.chain.steps as f32;
        worth += self.heeding(Habit::BuriesPairs, 8.0 * f32::from(facts.blocked.is_none()));
        worth += self.heeding(Habit::Scatters, 3.0 * likes);
        worth + if self.has(Habit::BuildsHigh) { -0.3 * room } else { room }
    }

    fn rate_swap(self, facts: &SwapFacts) -> f32 {
        let row = f32::from(facts.pair.from.row);
        let mut worth = if facts.combines { 200.0 } else { 0.0 };
        worth += self.heeding(Habit::MissesSpecialTiles, 80.0 * f32::from(facts.makes_special_tile));
        worth += self.heeding(Habit::MissesChains, 12.0 * f32::from(facts.steps > 1));
        worth += self.heeding(Habit::IgnoresGoals, 10.0 * facts.progress as f32);
        worth -= if facts.spends { 20.0 } else { 0.0 };
        worth + if self.has(Habit::PlaysHigh) { -row } else { row }
    }

    fn choose(self, state: &GameState, rng: &mut Rng) -> Option<Move> {
        let overlooks_lines = self.has(Habit::MissesLines) && rng.below(2) == 0;
        let drops =
            drop_facts(state).into_iter().map(|facts| (facts.column().into(), self.rate_drop(&facts, overlooks_lines)));
        let swaps = swap_facts(state).into_iter().map(|facts| (facts.pair.into(), self.rate_swap(&facts)));
        let mut rated: Vec<(Move, f32)> = drops.chain(swaps).collect();
        rng.shuffle(&mut rated);
        if rng.below(SLIP_EVERY) > 0 {
            rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        rated.first().map(|&(choice, _)| choice)
    }
}

/// Returns a mode's standard game on a seed. In Journey the seed also picks the level.
fn trial_setup(game: Game, mode: Mode, seed: u64) -> Setup {
    let level = (seed % u64::from(levels::COUNT)) as u16 + 1;
    match mode {
        Mode::Journey => levels::setup(level, Seed(seed)).expect("a built-in level"),
        Mode::Versus => {
            Setup { kind: SetupKind::Match(Opponent::Tortoise), ..standard(game, mode).with_seed(Seed(seed)) }
        }
        _ => standard(game, mode).with_seed(Seed(seed)),
    }
}

/// Plays a game on from `start`, with `player` in the first seat.
pub(super) fn play_on(start: GameState, player: &mut dyn FnMut(&GameState) -> Option<Move>) -> Round<GameState> {
    let mut round = Round::new(start);
    while round.state().status() == Status::Playing && round.state().turns() < LONGEST_GAME {
        let choice = match round.state().as_match() {
            Some(game) if game.seat_to_move() == Seat::Second => choose(game.opponent(), game).map(Move::from),
            _ => player(round.state()),
        };
        if choice.is_none_or(|choice| round.play(choice, Duration::ZERO, &mut Events::ignored()).is_err()) {
            break;
        }
    }
    round
}

/// What a bot achieved, and was told, in many games.
#[derive(Debug)]
pub struct HabitTrial {
    /// The mean score. In Drop Classic it is the drops survived, and in Versus and Journey the percentage won.
    pub result: f32,
    /// For each game, the habit that its review named.
    pub told: Vec<Option<Habit>>,
}

impl HabitTrial {
    pub fn percent_told(&self, habit: Habit) -> f32 {
        100.0 * self.told.iter().filter(|&&told| told == Some(habit)).count() as f32 / self.told.len() as f32
    }
}

/// Returns the habits that a mode's reviews look for.
pub fn habits_of(game: Game, mode: Mode) -> Vec<Habit> {
    let start = GameState::deal(&trial_setup(game, mode, 0), &mut Events::ignored()).expect("a standard game");
    tally_habits(&Round::new(start)).iter().map(|tally| tally.habit).collect()
}

/// Lets a bot play a game on each of `seeds`.
pub fn habit_trial(game: Game, mode: Mode, bot: HabitBot, seeds: Range<u64>) -> HabitTrial {
    let games = for_each_number(seeds.end - seeds.start, |nth| {
        let setup = trial_setup(game, mode, seeds.start + nth);
        let start = GameState::deal(&setup, &mut Events::ignored()).expect("a standard game");
        let mut rng = Rng::new(Seed(!setup.seed.0));
        let round = play_on(start, &mut |state| bot.choose(state, &mut rng));
        let end = round.state();
        let result = match mode {
            Mode::Classic => end.turns() as f32,
            Mode::Versus | Mode::Journey => 100.0 * f32::from(end.status() == Status::Won),
            _ => end.score() as f32,
        };
        (result, costliest(&tally_habits(&round)).map(|tally| tally.habit))
    });
    HabitTrial {
        result: games.iter().map(|(result, _)| result).sum::<f32>() / games.len() as f32,
        told: games.iter().map(|&(_, told)| told).collect(),
    }
}
