//! Sets the limits and stars of Journey's levels, or reports how the bots do on them.
//!
//! `cargo run --release --example journey -- tune LEVEL...` rewrites `moves` and `stars` in those levels' files. Share
//! codes depend on the levels, so that is only for new ones. Without arguments, it prints the report.

use std::path::Path;
use tilefall::workshop::{Bot, Tuning, levels, passes, tune};

const SEEDS: u64 = 100;

fn rewrite(number: u16) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/journey/{number:02}.toml"));
    let mut file: toml_edit::DocumentMut = std::fs::read_to_string(&path).unwrap().parse().unwrap();
    let Tuning { moves, stars } = tune(number);
    file["moves"] = toml_edit::value(i64::from(moves));
    file["stars"] = toml_edit::value(toml_edit::Array::from_iter(stars.map(|score| score as i64)));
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
            let (least, most) = (wins.iter().min().unwrap(), wins.iter().max().unwrap());
            format!("{:.0} ({least}–{most})", wins.iter().sum::<usize>() as f64 / wins.len() as f64)
        });
        println!("| {}. {name} | {} |", chapter + 1, cells.join(" | "));
    }
}

fn main() {
    if std::env::args().nth(1).as_deref() == Some("tune") {
        std::env::args().skip(2).for_each(|number| rewrite(number.parse().expect("LEVEL is a number")));
    } else {
        report();
    }
}
