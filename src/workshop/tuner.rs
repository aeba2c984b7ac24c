//! Sets the move limits and the stars of the built-in levels by how the bots do.

use super::{SetupKind, for_each_number};
use crate::coach::bots::Bot;
use crate::engine::{Events, Points, Rng, Rules, Seed, Setup, Status};
use crate::games::swap::Pair;
use crate::games::swap::journey::{JourneyGame, levels};

/// Tuning uses seeds from here on. The report uses seeds from 0.
const FIRST_SEED: u64 = 1000;
const GREEDY_SEEDS: u64 = 400;
const COACH_SEEDS: u64 = 80;
/// The percentage of games that the greedy bot should win in each chapter.
const CHAPTER_RATES: [i32; 6] = [90, 78, 66, 54, 41, 29];
/// How far each level of a chapter departs from its rate: an easy start, and a rest after each hard stretch.
const RHYTHM: [i32; 10] = [28, 6, -2, -8, 8, -2, -10, 8, -4, -12];
/// The coach should finish within the limit in at least this percentage of games. It wins some more, since it hurries
/// when a limit is near.
const COACH_RATE: i32 = 72;
/// The lowest rate for a chapter's first level, where a player has yet to learn its obstacle.
const TEACHING_RATE: i32 = 78;
const NO_LIMIT: u32 = 99;

#[derive(Debug)]
pub struct Tuning {
    pub moves: u32,
    pub stars: [Points; 2],
}

/// Returns a built-in level, with another limit if one is given.
fn level(number: u16, seed: u64, moves: Option<u32>) -> Setup {
    let mut setup = levels::setup(number, Seed(seed)).unwrap_or_else(|cause| panic!("level {number}: {cause}"));
    if let (SetupKind::Level(level), Some(moves)) = (&mut setup.kind, moves) {
        level.moves = moves;
    }
    setup
}

/// Returns a built-in level with as many moves as a level can have.
pub fn unlimited_level(number: u16, seed: u64) -> Setup {
    level(number, seed, Some(NO_LIMIT))
}

fn deal(setup: &Setup) -> JourneyGame {
    JourneyGame::deal(setup, &mut Events::ignored()).unwrap_or_else(|cause| panic!("{}: {cause}", setup.title()))
}

/// Returns a bot's moves, if they pass the level.
fn solution(bot: Bot, setup: &Setup) -> Option<Vec<Pair>> {
    let mut game = deal(setup);
    let mut rng = Rng::new(Seed(!setup.seed.0));
    let mut moves = Vec::new();
    while game.status() == Status::Playing {
        let choice = bot.choose(&game, &mut rng)?;
        game.play(choice, &mut Events::ignored()).ok()?;
        moves.push(choice);
    }
    (game.status() == Status::Won).then_some(moves)
}

fn percentile<T: Ord + Copy + Default>(mut values: Vec<T>, percent: i32) -> T {
    values.sort_unstable();
    values.get(values.len() * percent as usize / 100).copied().unwrap_or_default()
}

/// Finds a level's limit and stars. The second star is the greedy bot's median score in the games that it wins, and the
/// third is the coach's.
pub fn tune(number: u16) -> Tuning {
    let solve = |bot, seeds| for_each_number(seeds, |nth| solution(bot, &unlimited_level(number, FIRST_SEED + nth)));
    let greedy = solve(Bot::Greedy, GREEDY_SEEDS);
    let coach = solve(Bot::Coach, COACH_SEEDS);
    let limit = |games: &[Option<Vec<Pair>>], rate| {
        let lengths = games.iter().map(|moves| moves.as_ref().map_or(NO_LIMIT, |moves| moves.len() as u32));
        percentile(lengths.collect(), rate)
    };
    let chapter = usize::from((number - 1) / levels::PER_CHAPTER);
    let place = usize::from((number - 1) % levels::PER_CHAPTER);
    // A limit is a whole number of moves, so it lets a few more games through than it is set for.
    let rate = (CHAPTER_RATES[chapter] + RHYTHM[place] - 2).min(98);
    let rate = if place == 0 { rate.max(TEACHING_RATE) } else { rate };
    let moves = limit(&greedy, rate).max(limit(&coach, COACH_RATE));
    let median_score = |games: &[Option<Vec<Pair>>]| {
        let score = |(nth, choices): (u64, &Option<Vec<Pair>>)| {
            let mut game = deal(&level(number, FIRST_SEED + nth, Some(moves)));
            for &choice in choices.as_ref()? {
                game.play(choice, &mut Events::ignored()).ok()?;
            }
            Some(game.score())
        };
        let median = percentile((0..).zip(games).filter_map(score).collect(), 50);
        (median + 50) / 100 * 100
    };
    let second = median_score(&greedy);
    Tuning { moves, stars: [second, median_score(&coach).max(second * 12 / 1000 * 100)] }
}

/// Counts how many of the first `seeds` deals of a level a bot passes.
pub fn passes(bot: Bot, number: u16, seeds: u64) -> usize {
    for_each_number(seeds, |seed| solution(bot, &level(number, seed, None))).iter().flatten().count()
}
