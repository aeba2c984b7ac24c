//! Tests the coach's judgement, and prints the tables of `docs/coach.md`.
//!
//! `cargo run --release --example judgement -- forecasts|flags [MODE]`, where MODE is such as `drop-marathon`.

use tilefall::workshop::{Difficulty, Flag, Game, Mode, Setup, flags, forecasts, unlimited_level, variants};

const FLAGS: usize = 100;

/// Each mode's board, with the games for its forecasts and the pairs of play-outs for a flagged move.
fn boards() -> Vec<(Setup, u64, u64)> {
    let preset = |game, mode, level| variants::find(game, mode).preset(level).unwrap();
    let all = [
        (preset(Game::Drop, Mode::Classic, Difficulty::Hard), 400, 300),
        (preset(Game::Drop, Mode::Marathon, Difficulty::Normal), 200, 500),
        (preset(Game::Swap, Mode::Classic, Difficulty::Hard), 400, 300),
        (preset(Game::Swap, Mode::Arcade, Difficulty::Normal), 200, 300),
        (unlimited_level(40, 0), 200, 200),
    ];
    let name = |setup: &Setup| format!("{}-{}", setup.game.name(), setup.mode.name());
    all.into_iter().filter(|(setup, ..)| std::env::args().nth(2).is_none_or(|wanted| wanted == name(setup))).collect()
}

fn wins<'a>(flags: impl Iterator<Item = &'a Flag> + Clone) -> String {
    format!("{} of {}", flags.clone().filter(|flag| flag.measured > 0.0).count(), flags.count())
}

fn main() {
    for (setup, games, pairs) in boards() {
        if std::env::args().nth(1).as_deref() == Some("flags") {
            let flags = flags(&setup, FLAGS, pairs);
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
        } else {
            let places = if matches!(setup.mode, Mode::Marathon | Mode::Arcade) { 0 } else { 1 };
            let cell = |(expected, followed): (f32, f32)| format!(" {expected:.places$} / {followed:.places$} |");
            println!(
                "| {} | {games} |{}",
                setup.title(),
                String::from_iter(forecasts(&setup, games).unwrap().into_iter().map(cell))
            );
        }
    }
}
