//! Saves and the history, under kills, full disks and several copies at once.

use crate::home::Home;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

const SHORT_SLIDE: &str = "slide --plain --board 1_2_3/4_5_6/0_7_8";

fn last_count(out: &str) -> Option<usize> {
    out.lines().filter_map(|line| line.strip_prefix("Moves: ")?.parse().ok()).next_back()
}

/// These files were written by the first release. They must open for good, so they are never regenerated.
#[test]
fn version_one_files_open() {
    let home = Home::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    let files = ["saves", "history"].into_iter().flat_map(|folder| fixtures.join(folder).read_dir().unwrap().flatten());
    for path in files.map(|entry| entry.path()).chain([fixtures.join("index-v1.txt")]) {
        home.write(Path::new("data").join(path.strip_prefix(&fixtures).unwrap()), std::fs::read(&path).unwrap());
    }
    let describe = |game: &serde_json::Value| {
        ["game", "mode", "score", "turns", "won", "assisted", "code"]
            .map(|key| game[key].to_string().replace('"', ""))
            .join(" ")
    };
    let expected = [
        "drop classic 0 17 false false D754-FZZZZZZZZZZZZ-8EN8",
        "drop marathon 10 13 false false M864-QE9CZ-5WW1",
        "swap classic 11 62 true false W8861A-2-HKSW",
        "swap arcade 1040 30 false false A885-2-16T7",
        "slide classic 0 3 true true null",
        "swap puzzle 2 1 true false Q1-A29H",
    ];
    assert_eq!(home.scores().iter().map(describe).collect::<Vec<_>>(), expected);
    let ran = home.run("resume --plain", "redo\n");
    assert_eq!((last_count(&ran.out), &*ran.err), (Some(4), ""));
}

#[test]
fn each_game_keeps_its_own_unfinished_round() {
    let home = Home::new();
    assert_eq!(home.run("resume --plain", "").status, Some(1));
    home.run("drop --plain --board ../.. --tiles AB", "2\n");
    home.run(SHORT_SLIDE, "l\n");
    assert!(home.run("resume --plain", "l\n").out.ends_with("Solved in 2 moves!\n"));
    assert!(home.run("resume --plain", "").out.starts_with("Next Tile: B\n 1 2\n| | |\n| |A|\n"));
}

#[test]
fn a_kill_at_any_moment_costs_at_most_the_move_in_flight() {
    for lines_read in (0..25).map(|nth| 6 + nth * nth * 7) {
        let home = Home::new();
        let mut child = home.command(SHORT_SLIDE).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all("d\nu\n".repeat(2000).as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut out: Vec<String> = lines.by_ref().take(lines_read + 6).collect();
        child.kill().unwrap();
        out.extend(lines);
        child.wait().unwrap();
        let shown = last_count(&out.join("\n")).unwrap();
        let resumed = home.run("resume --plain", "");
        assert!((shown..=shown + 1).contains(&last_count(&resumed.out).unwrap()), "{shown} shown, then {resumed:?}");
    }
}

/// A kill cannot be aimed between two system calls, so this lays out what each would leave.
#[test]
fn a_kill_at_any_step_of_the_end_leads_to_one_finished_game() {
    let played = Home::new();
    played.run(SHORT_SLIDE, "l\nl\n");
    let record = std::fs::read_to_string(played.scores()[0]["record"].as_str().unwrap()).unwrap();
    let without_last = |count: usize| record.split_inclusive('\n').take(5 - count).collect::<String>();
    let steps = [
        ("before the last move", "saves", without_last(2), 0),
        ("before the result, if that had to wait", "saves", without_last(1), 0),
        ("before the rename", "saves", record.clone(), 1),
        ("before the index", "history", record.clone(), 1),
    ];
    for (step, folder, text, finished) in steps {
        let home = Home::new();
        home.write(format!("data/{folder}/slide.tilefall"), text);
        assert_eq!(home.scores().len(), finished, "{step}");
        assert_eq!(home.run("resume --plain", "l\n").status, Some(finished as i32), "{step}");
        let records = |folder: &str| home.path("data").join(folder).read_dir().map_or(0, Iterator::count);
        assert_eq!((records("saves"), records("history"), &home.scores()[0]["turns"]), (0, 1, &2.into()), "{step}");
    }
}

#[test]
fn several_copies_at_once_lose_no_result() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                for _ in 0..8 {
                    assert_eq!(home.run(SHORT_SLIDE, "d\nu\nl\nl\n").err + &home.run("scores", "").err, "");
                }
            });
        }
    });
    assert_eq!(home.scores().len(), 48);
    assert!(!home.path("data/damaged").exists());
}

#[test]
fn a_record_that_went_through_an_editor_replays() {
    let home = Home::new();
    home.run(SHORT_SLIDE, "l\nl\n");
    let record = std::fs::read_to_string(home.scores()[0]["record"].as_str().unwrap()).unwrap();
    let edited = format!("\u{feff}{}\r\n", record.replace('\n', " \r\n"));
    home.write("mailed.txt", edited.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert!(home.run("replay mailed.txt --plain", "").out.ends_with("Solved in 2 moves!\n"));
}

#[test]
fn an_unwritable_folder_gives_one_warning() {
    let home = Home::new();
    home.write("data", "a file in the way");
    let ran = home.run(SHORT_SLIDE, "d\nu\nl\nl\n");
    assert!(
        ran.status == Some(0) && ran.out.ends_with("Solved in 4 moves!\n") && ran.err.lines().count() == 1,
        "{ran:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_a_save_that_resumes() {
    let home = Home::new();
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", "ulimit -f 1; exec \"$0\" \"$@\"", crate::home::BINARY])
        .args(crate::home::arguments(SHORT_SLIDE));
    let piped = std::process::Stdio::piped;
    command.envs(home.environment()).current_dir(home.path("")).stdin(piped()).stdout(piped()).stderr(piped());
    let ran = crate::home::finish(command, "d\nu\n".repeat(300).as_bytes());
    assert!(ran.status == Some(0) && last_count(&ran.out) == Some(600) && ran.err.lines().count() == 1, "{}", ran.err);
    let resumed = home.run("resume --plain", "");
    assert!(last_count(&resumed.out).unwrap() > 20 && resumed.err.is_empty(), "{resumed:?}");
}

#[cfg(unix)]
#[test]
fn a_data_folder_that_cannot_be_read_is_an_error_and_not_an_empty_list() {
    let home = Home::new();
    home.write("data", "a file in the way");
    for line in ["scores", "scores --json", "resume --plain"] {
        let ran = home.run(line, "");
        assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains("cannot read"), "{ran:?}");
    }
}

/// Returns lines of input, each of which is a move in some game and is refused in the others.
fn answers_for_any_game() -> String {
    let swaps =
        (1..=8).flat_map(|row| (1..=8).map(move |col| format!("{col},{row} {}", if col % 2 == 0 { 'r' } else { 'd' })));
    let others = ["u", "l", "d", "r", "1", "2", "3", "4", "5"].into_iter().cycle();
    swaps.zip(others).map(|(swap, other)| format!("{swap}\n{other}\n")).collect::<String>().repeat(3)
}

#[test]
fn a_kill_in_any_variant_leaves_its_game_whole_and_in_one_place() {
    for code in tilefall::workshop::code_of_each_variant() {
        for moves in [1, 2] {
            let home = Home::new();
            let mut child =
                home.command(&format!("play {code} --plain")).stdout(std::process::Stdio::null()).spawn().unwrap();
            child.stdin.as_mut().unwrap().write_all(answers_for_any_game().as_bytes()).unwrap();
            let stored = || {
                let files = ["data/saves", "data/history"]
                    .into_iter()
                    .flat_map(|folder| home.path(folder).read_dir())
                    .flatten()
                    .flatten();
                let records =
                    files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|end| end == "tilefall"));
                records.flat_map(std::fs::read_to_string).collect::<Vec<_>>()
            };
            let deadline = std::time::Instant::now() + std::time::Duration::from_secs(30);
            while !stored().iter().any(|text| text.lines().count() >= 2 + moves || text.contains(" end ")) {
                assert!(std::time::Instant::now() < deadline, "{code} makes no {moves} moves");
            }
            child.kill().unwrap();
            child.wait().unwrap();
            let finished = home.scores().len();
            let resumed = home.run("resume --plain", "");
            assert_eq!(finished + usize::from(resumed.status == Some(0)), 1, "{code}: {resumed:?}");
            assert!(!home.path("data/damaged").exists(), "{code}");
        }
    }
}

#[cfg(unix)]
#[test]
fn an_entry_that_only_partly_fits_leaves_no_damaged_line() {
    let home = Home::new();
    // The limit is 512 bytes, or 1,024 in some shells.
    let entries = format!("{{\"game\":\"swap\",\"number\":2}}{}\n", " ".repeat(480));
    home.write("data/lessons-v1.jsonl", &entries);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -f 1; exec \"$0\" learn drop 3 --plain", crate::home::BINARY]);
    let piped = std::process::Stdio::piped;
    command.envs(home.environment()).current_dir(home.path("")).stdin(piped()).stdout(piped()).stderr(piped());
    let ran = crate::home::finish(command, b"4\nok\nok\n3\nok\nok\n");
    assert!(ran.out.contains("end of this lesson"), "{ran:?}");
    let list = home.run("learn --plain", "");
    assert_eq!(list.out.contains("Drop 3: A chain of two (done)"), ran.err.is_empty(), "{ran:?}");
    assert_eq!(list.err, "");
}
