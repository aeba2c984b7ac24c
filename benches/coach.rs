//! The solver and the hints. `cargo bench --bench coach -- FILE` solves the 4×4 boards in FILE, one on each line with
//! its optimal length after a tab; without it, 100 seeded random boards. `--no-solver` times only the hints and
//! the reviews.

mod support;

use std::time::{Duration, Instant};
use support::home::Home;
use support::{percentile, report};
use tilefall::workshop::{
    Board, Bot, Game, JobHandle, Limit, Mode, Seed, Setup, Size, Tables, bot_record, hint_times, info, levels,
    opening_board, puzzle_setup, review_time, solve, solve_by_manhattan, standard, variants,
};

/// Plain Manhattan search takes many minutes over a whole set, so it is compared on the first few boards.
const BASELINE_BOARDS: usize = 10;

fn shuffled(side: u8, seed: u64) -> Board {
    opening_board(&Setup::new(Game::Slide, Mode::Classic, Size::new(side, side), 0).with_seed(Seed(seed))).unwrap()
}

fn boards() -> Vec<(Board, Option<usize>)> {
    let Some(path) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) else {
        return (0..100).map(|seed| (shuffled(4, seed), None)).collect();
    };
    let read = |line: &str| {
        let (board, length) = line.split_once('\t').unwrap();
        ((info(Game::Slide).read_board)(board).unwrap(), length.trim().parse().ok())
    };
    std::fs::read_to_string(path).unwrap().lines().map(read).collect()
}

/// Times an exact search over `boards`. `search` returns a solution's length and the nodes that it took.
fn exact(name: &str, boards: &[(Board, Option<usize>)], search: impl Fn(&Board, Limit) -> (usize, u64)) {
    let started = Instant::now();
    let mut nodes = 0;
    for (board, listed) in boards {
        let (length, searched) = search(board, Limit::new(Limit::LONGEST, &JobHandle::default()));
        assert!(listed.is_none_or(|listed| listed == length));
        nodes += searched;
    }
    let time = started.elapsed();
    let count = boards.len();
    report(&format!("{name}, {count} boards, one thread"), time);
    println!(
        "    {} nodes a board, {:.0} million a second",
        nodes / count as u64,
        nodes as f64 / time.as_secs_f64() / 1e6
    );
}

fn four_by_four(home: &Home) {
    let boards = boards();
    let started = Instant::now();
    let tables = Tables::build(&JobHandle::default()).unwrap();
    report("Building the tables", started.elapsed());
    support::report_memory("Building the tables: peak resident memory", std::process::id());
    let with_tables = |board: &Board, limit: Limit| {
        let solution = solve(board, Some(&tables), limit);
        (solution.moves.len(), solution.nodes)
    };
    exact("Pattern tables", &boards, with_tables);
    exact("Pattern tables", &boards[..BASELINE_BOARDS], with_tables);
    exact("Manhattan baseline", &boards[..BASELINE_BOARDS], |board, limit| {
        let found = solve_by_manhattan(board, limit);
        (found.at_least, found.nodes)
    });
    let input: String = boards.iter().map(|(board, _)| info(Game::Slide).alphabet.write_board(board) + "\n").collect();
    home.run("solve", &input);
    let whole_command = |_| {
        let started = Instant::now();
        assert_eq!(home.run("solve", &input).out.matches("\toptimal").count(), boards.len());
        started.elapsed()
    };
    report("tilefall solve, all boards, tables cached (median)", percentile((0..11).map(whole_command).collect(), 50));
}

fn larger_boards() {
    for side in [5, 10, 24] {
        let mut moves = 0;
        let mut times = Vec::new();
        for board in (0..20).map(|seed| shuffled(side, seed)) {
            let started = Instant::now();
            moves += solve(&board, None, Limit::new(Duration::from_secs(1), &JobHandle::default())).moves.len();
            times.push(started.elapsed());
        }
        report(&format!("{side}×{side}, 20 boards: mean length {}; longest time", moves / 20), percentile(times, 100));
    }
}

fn hints(home: &Home) {
    let slowest = |setups: Vec<Setup>| {
        let times = setups.iter().flat_map(|setup| hint_times(setup, 40, home.path("cache")).unwrap());
        percentile(times.collect(), 100)
    };
    for game in variants::games() {
        for variant in variants::dealt(game).filter(|variant| variant.mode != Mode::Blind) {
            let standard = standard(game, variant.mode);
            let standard = Setup { target: standard.target.map(|target| target * 100_000), ..standard };
            let types =
                info(game).types.as_ref().map_or([0; 2], |types| [*types.range.start().max(&3), *types.range.end()]);
            let largest = types.map(|types| Setup { size: Size::new(24, 24), types, ..standard.clone() });
            let seeds = (0..5).map(|seed| standard.clone().with_seed(Seed(seed)));
            let name = format!("Slowest hint, {} {}", game.title(), variant.mode.title());
            report(&name, slowest(seeds.collect()));
            report(&format!("{name} on 24×24"), slowest(largest.into()));
        }
        let puzzles = (1..=40).map(|number| puzzle_setup(game, number).unwrap());
        report(&format!("Slowest hint, {} puzzles", game.title()), slowest(puzzles.collect()));
    }
}

fn journey(home: &Home) {
    let setups = (1..=levels::COUNT).map(|number| levels::setup(number, Seed(0)).unwrap());
    let times = setups.flat_map(|setup| hint_times(&setup, 40, home.path("cache")).unwrap());
    report("Slowest hint, Swap Journey", percentile(times.collect(), 100));
}

fn reviews() {
    for variant in [Game::Drop, Game::Swap].into_iter().flat_map(variants::dealt) {
        let standard = standard(variant.game(), variant.mode);
        let standard = Setup { target: standard.target.map(|target| target * 130), ..standard };
        let largest = Setup { size: Size::new(24, 24), ..standard.clone() };
        for (setup, board, games) in [(standard, "", 5), (largest, " on 24×24", 1)] {
            let record = |seed| bot_record(Bot::Greedy, &setup.clone().with_seed(Seed(seed)), 200).unwrap();
            let (time, moves) = (0..games).map(|seed| review_time(record(seed)).unwrap()).max().unwrap();
            report(&format!("Slowest review, {}{board}, {moves} moves", variant.title()), time);
        }
    }
}

fn main() {
    let home = Home::new();
    if !std::env::args().any(|argument| argument == "--no-solver") {
        four_by_four(&home);
        larger_boards();
    }
    hints(&home);
    journey(&home);
    reviews();
}
