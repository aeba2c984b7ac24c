//! Tests the coach's judgement, and prints the tables of `docs/coach.md`.
//!
//! `cargo run --release --example workshop -- judgement forecasts|flags [MODE]`, where MODE is such as `drop-marathon`.

use tilefall::workshop::{Difficulty, Flag, Game, Mode, Setup, flags, forecasts, unlimited_level, variants};

const FLAGS: usize = 100;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    Forecasts,
    Flags,
}

/// Returns each mode's board, with the games for its forecasts and the pairs of play-outs for a flagged move.
fn boards() -> [(Setup, u64, u64); 5] {
    let preset = |game, mode, level| variants::find(game, mode).preset(level).unwrap();
    [
        (preset(Game::Drop, Mode::Classic, Difficulty::Hard), 400, 300),
        (preset(Game::Drop, Mode::Marathon, Difficulty::Normal), 200, 500),
        (preset(Game::Swap, Mode::Classic, Difficulty::Hard), 400, 300),
        (preset(Game::Swap, Mode::Arcade, Difficulty::Normal), 200, 300),
        (unlimited_level(40, 0), 200, 200),
    ]
}

fn wins<'a>(flags: impl Iterator<Item = &'a Flag> + Clone) -> String {
    format!("{} of {}", flags.clone().filter(|flag| flag.measured > 0.0).count(), flags.count())
}

fn print_flags(setup: &Setup, pairs: u64) {
    let flags = flags(setup, FLAGS, pairs);
    let mean = |of: fn(&Flag) -> f32| flags.iter().map(of).sum::<f32>() / FLAGS as f32;
    println!(
        "| {} | {} | {} | {:.1} | {:.1} | {} |",
        setup.title(),
        wins(flags.iter()),
        wins(flags.iter().filter(|flag| flag.is_mistake)),
        mean(|flag| flag.loss),
        mean(|flag| flag.measured),
        flags.iter().filter(|flag| flag.has_reason).count()
    );
}

fn print_forecasts(setup: &Setup, games: u64) {
    let places = if matches!(setup.mode, Mode::Marathon | Mode::Arcade) { 0 } else { 1 };
    let cell = |(expected, followed): (f32, f32)| format!(" {expected:.places$} / {followed:.places$} |");
    let cells: String = forecasts(setup, games).unwrap().into_iter().map(cell).collect();
    println!("| {} | {games} |{cells}", setup.title());
}

pub fn run(table: Table, mode: Option<&str>) {
    for (setup, games, pairs) in boards() {
        let name = format!("{}-{}", setup.game.name(), setup.mode.name());
        if mode.is_some_and(|wanted| wanted != name) {
            continue;
        }
        match table {
            Table::Forecasts => print_forecasts(&setup, games),
            Table::Flags => print_flags(&setup, pairs),
        }
    }
}
