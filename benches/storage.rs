//! Long histories and long games.

mod support;

use std::time::Instant;

use support::home::Home;
use support::pty::{LEFT, UP};
use support::{launch, percentile, report, report_memory};
use tilefall::workshop::{Board, Game, Mode, Setup, Size, long_record};

const RUNS: usize = 11;
const LONG_GAME: usize = 100_000;

fn history(home: &Home, games: std::ops::Range<u32>) {
    let total = games.end;
    support::write_history(home, games);
    let started = Instant::now();
    // A game, even one that is left at once, brings the index up to date.
    home.run("puzzle drop 1 --plain", "");
    report(&format!("{total} games: reading records that the index lacks"), started.elapsed());
    let mut bests = Vec::new();
    let mut openings = Vec::new();
    for _ in 0..RUNS {
        let (mut pty, _) = launch(home, "", (80, 24));
        bests.push(
            pty.until(|pty| ["Next: ", "New here"].iter().any(|advice| pty.screen().contents().contains(advice)))
                - pty.started,
        );
        let sent = Instant::now();
        pty.send(&[UP, &LEFT.repeat(2), "\r"].concat());
        let shows_scores = |screen: String| screen.contains("Overview") || screen.contains("No finished");
        openings.push(pty.until(|pty| shows_scores(pty.screen().contents())) - sent);
    }

    report(&format!("{total} games: bests on the home screen (median)"), percentile(bests, 50));
    report(&format!("{total} games: Scores screen (median)"), percentile(openings, 50));
}

fn long_game(game: Game, types: u8, target: u64, choose: impl FnMut(usize, &Board) -> Option<String>) {
    let home = Home::new();
    let setup =
        Setup { target: (target > 0).then_some(target), ..Setup::new(game, Mode::Classic, Size::new(24, 24), types) };
    let record = long_record(&setup, LONG_GAME, choose).unwrap();
    assert_eq!(record.lines().count(), LONG_GAME + 2, "the game must still be going");
    home.write("data/saves/long.tilefall", record);
    let name = format!("{LONG_GAME} moves of {} on 24×24", game.title());
    // The first frame only says that the game is being read.
    let resume = || {
        let (mut pty, _) = launch(&home, "resume", (80, 24));
        let time = pty.until(|pty| pty.screen().contents().contains("Undo")) - pty.started;
        (pty, time)
    };
    let times = (0..RUNS).map(|_| resume().1).collect();
    report(&format!("{name}: resume (median)"), percentile(times, 50));
    let (pty, _) = resume();
    report_memory(&format!("{name}: peak resident memory"), pty.pid());
}

fn main() {
    let home = Home::new();
    for games in [0..0, 0..10_000, 10_000..100_000] {
        history(&home, games);
    }
    long_game(Game::Slide, 0, 0, |_, _| None);
    // With one type a board never fills, and every third drop starts a cascade.
    long_game(Game::Drop, 1, 0, |turn, _| Some((turn % 24 + 1).to_string()));
    // Swaps all over the board, of which about one in five makes a line.
    long_game(Game::Swap, 6, 1_000_000, |turn, _| Some(format!("{},{} d", turn * 7 % 24 + 1, turn * 5 % 23 + 1)));
}
