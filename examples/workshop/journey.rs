//! Sets the limits and stars of Journey's levels, or reports how the bots do on them.
//!
//! `cargo run --release --example workshop -- journey tune LEVEL...` rewrites `moves` and `stars` in those levels'
//! files. Share codes depend on the levels, so that is only for new ones. Without `tune`, it prints the report.

use std::path::Path;
use tilefall::workshop::{Bot, Tuning, levels, passes, tune};

const SEEDS: u64 = 100;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Rewrite the limit and the stars of these levels
    Tune { levels: Vec<u16> },
}

fn rewrite(number: u16) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/journey/{number:02}.toml"));
    let mut file: toml_edit::DocumentMut = std::fs::read_to_string(&path).unwrap().parse().unwrap();
    let Tuning { moves, stars } = tune(number);
    file["moves"] = toml_edit::value(i64::from(moves));
    let scores: toml_edit::Array = stars.iter().map(|&score| score as i64).collect();
    file["stars"] = toml_edit::value(scores);
    std::fs::write(path, file.to_string()).unwrap();
    println!("{number}: {moves} moves, stars at {stars:?}");
}

fn report() {
    println!("| Chapter | Random | Greedy | Coach |\n|---|--:|--:|--:|");
    for (chapter, name) in (0..).zip(levels::CHAPTERS) {
        let cells = Bot::ALL.map(|bot| {
            let numbers = (1..=levels::PER_CHAPTER).map(|place| chapter * levels::PER_CHAPTER + place);
            let wins: Vec<usize> = numbers.map(|number| passes(bot, number, SEEDS)).collect();
            eprintln!("{name}, {bot:?}: {wins:?}");
            let least = wins.iter().min().unwrap();
            let most = wins.iter().max().unwrap();
            format!("{:.0} ({least}–{most})", wins.iter().sum::<usize>() as f64 / wins.len() as f64)
        });
        println!("| {}. {name} | {} |", chapter + 1, cells.join(" | "));
    }
}

pub fn run(action: Option<Action>) {
    match action {
        Some(Action::Tune { levels }) => {
            for number in levels {
                rewrite(number);
            }
        }
        None => report(),
    }
}
