//! Plays the three bots on every preset, and prints their medians as a Markdown table.
//!
//! `cargo run --release --example workshop -- bots [SEEDS]`

use strum::VariantArray;
use tilefall::workshop::{
    Bot, BotResult, Difficulty, Game, Mode, Seed, Setup, for_each_number, play_bot, standard, variants,
};

/// Classic Drop can go on for ever.
const MOST_TURNS: u32 = 5000;

fn play_all(bot: Bot, setup: &Setup, seeds: u64) -> Vec<BotResult> {
    for_each_number(seeds, |seed| play_bot(bot, &setup.clone().with_seed(Seed(seed)), MOST_TURNS).unwrap())
}

fn median(values: impl Iterator<Item = u64>) -> u64 {
    let mut values: Vec<u64> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}

pub fn run(seeds: u64) {
    let mut setups = Vec::new();
    let dealt = [Game::Drop, Game::Swap].into_iter().flat_map(variants::dealt);
    for variant in dealt.filter(|variant| variant.has_difficulties()) {
        setups.extend(Difficulty::VARIANTS.iter().map(|&level| (level.to_string(), variant.preset(level).unwrap())));
    }
    setups.push(("Custom".into(), Setup { target: Some(100), ..standard(Game::Swap, Mode::Classic) }));
    println!("| Game | Level | Seeds | Random | Greedy | Coach | Coach's longest |\n|---|---|--:|--:|--:|--:|--:|");
    for (level, setup) in setups {
        // Where each game takes the coach long, fewer are played.
        let seeds = match (setup.game, setup.mode, &*level) {
            (Game::Drop, Mode::Classic, "Easy" | "Normal") => seeds.div_ceil(10),
            (_, Mode::Classic, _) | (_, _, "Normal") => seeds,
            _ => seeds.div_ceil(4),
        };
        let results = Bot::ALL.map(|bot| play_all(bot, &setup, seeds));
        let [random, greedy, coach] = results.each_ref().map(|games| {
            let score = median(games.iter().map(|game| game.score));
            let turns = median(games.iter().map(|game| game.turns.into()));
            format!("{score} in {turns}")
        });
        let longest = match results[2].iter().filter(|game| !game.finished).count() {
            0 => results[2].iter().map(|game| game.turns).max().unwrap_or(0).to_string(),
            unfinished => format!("{unfinished} reached {MOST_TURNS}"),
        };
        println!("| {} | {level} | {seeds} | {random} | {greedy} | {coach} | {longest} |", setup.title());
    }
}
