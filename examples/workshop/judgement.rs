//! Tests the coach's judgement, and prints the tables of `docs/coach.md`.
//!
//! `cargo run --release --example workshop -- judgement forecasts|costs [MODE]`, where MODE is such as `drop-marathon`.

use tilefall::workshop::{Difficulty, Flag, Game, Mode, Setup, flags, forecasts, unlimited_level, variants};

/// The games, and the pairs of play-outs for each flagged move.
const COST_GAMES: u64 = 12;
const PAIRS: u64 = 60;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Table {
    Forecasts,
    Costs,
}

/// Returns each mode's board, with the games for its forecasts.
fn boards() -> [(Setup, u64); 5] {
    let preset = |game, mode, level| variants::find(game, mode).preset(level).unwrap();
    [
        (preset(Game::Drop, Mode::Classic, Difficulty::Hard), 400),
        (preset(Game::Drop, Mode::Marathon, Difficulty::Normal), 200),
        (preset(Game::Swap, Mode::Classic, Difficulty::Hard), 400),
        (preset(Game::Swap, Mode::Arcade, Difficulty::Normal), 200),
        (unlimited_level(40, 0), 200),
    ]
}

fn print_costs(setup: &Setup) {
    print!("| {} |", setup.title());
    for random_every in [2, 12] {
        let flags = flags(setup, random_every, COST_GAMES, PAIRS);
        let mean = |of: fn(&Flag) -> f32| flags.iter().map(of).sum::<f32>() / flags.len() as f32;
        let percent_with_reason = mean(|flag| 100.0 * f32::from(flag.has_reason));
        let [loss, cost, measured] = [mean(|flag| flag.loss), mean(|flag| flag.cost), mean(|flag| flag.measured)];
        print!(" {loss:.1} / {cost:.1} / {measured:.1} | {percent_with_reason:.0}% |");
    }
    println!();
}

fn print_forecasts(setup: &Setup, games: u64) {
    let places = if matches!(setup.mode, Mode::Marathon | Mode::Arcade) { 0 } else { 1 };
    let cell = |(expected, followed): (f32, f32)| format!(" {expected:.places$} / {followed:.places$} |");
    let cells: String = forecasts(setup, games).unwrap().into_iter().map(cell).collect();
    println!("| {} | {games} |{cells}", setup.title());
}

pub fn run(table: Table, mode: Option<&str>) {
    for (setup, games) in boards() {
        let name = format!("{}-{}", setup.game.name(), setup.mode.name());
        if mode.is_some_and(|wanted| wanted != name) {
            continue;
        }
        match table {
            Table::Forecasts => print_forecasts(&setup, games),
            Table::Costs => print_costs(&setup),
        }
    }
}
