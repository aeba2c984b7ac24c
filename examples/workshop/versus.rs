//! Plays the opponents of Versus against each other, and prints the results as a Markdown table.
//!
//! `cargo run --release --example workshop -- versus [SEEDS]`

use tilefall::workshop::{Contender, Opponent, Seed, for_each_number, play_match};

fn name(contender: Contender) -> String {
    match contender {
        Contender::Bot(opponent) => opponent.to_string(),
        Contender::Copycat => "A copycat".into(),
    }
}

/// Prints the row for two contenders. Each seed is played once for each of `starts`, which says whether `one` moves
/// first.
fn report(seeds: u64, one: Contender, other: Contender, starts: &[bool]) {
    let mut results = Vec::new();
    for &one_starts in starts {
        let order = if one_starts { [one, other] } else { [other, one] };
        let played = for_each_number(seeds, |seed| play_match(order, Seed(seed)).unwrap());
        results.extend(played.into_iter().map(|(first_won, drops)| (drops, first_won == one_starts)));
    }
    results.sort_unstable();
    let share = 100.0 * results.iter().filter(|(_, won)| *won).count() as f64 / results.len() as f64;
    let median = results[results.len() / 2].0;
    let longest = results[results.len() - 1].0;
    println!("| {} | {} | {} | {share:.0}% | {median} | {longest} |", name(one), name(other), results.len());
}

pub fn run(seeds: u64) {
    let ladder: Vec<Contender> = Opponent::LADDER.iter().copied().map(Contender::Bot).collect();
    println!("| Player | Against | Matches | Wins | Median drops | Longest |\n|---|---|--:|--:|--:|--:|");
    for rungs in ladder.windows(2) {
        report(seeds, rungs[1], rungs[0], &[true, false]);
    }
    report(seeds, ladder[2], ladder[0], &[true, false]);
    for &equal in &ladder {
        report(2 * seeds, equal, equal, &[true]);
    }
    report(seeds, Contender::Copycat, ladder[0], &[false]);
}
