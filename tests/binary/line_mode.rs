//! Games played in line mode.

use crate::home::Home;

#[test]
fn drop_matches_the_sample_byte_for_byte() {
    let input = include_str!("../fixtures/drop-sample.in");
    let expected = include_str!("../fixtures/drop-sample.out");
    let windows = format!("\u{feff}{}", input.replace('\n', " \r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [input.as_bytes(), windows.as_bytes(), &utf16, input.replace('\n', "\r").as_bytes()] {
        let ran = Home::new().run("drop --plain --tiles EFCAEFCAABEDDBAAEADDBC", input);
        assert_eq!((ran.status, &*ran.out, &*ran.err), (Some(0), expected, ""));
    }
}

#[test]
fn wide_drop_boards_have_wide_cells() {
    let out = Home::new().run("drop --plain --board A......... --tiles B", "").out;
    assert!(out.contains("  1  2  3  4  5  6  7  8  9 10\n| A|  |  |"), "{out}");
}

#[test]
fn a_full_drop_board_still_asks_for_a_column() {
    let out = Home::new().run("drop --plain --board A. --tiles BC", "2\n1\n").out;
    assert!(out.ends_with("|A|B|\nEnter the column: 1\nColumn 1 is full. Game over!\nScore: 0\nTurns: 1\n"), "{out}");
}

#[test]
fn swap_follows_the_worked_example() {
    let expected = "Turn 1:\n[1] [1] [3]\n[3] [2] [1]\n[2] [3] [2]\nScore: 0 / 10\n\
        Enter a swap (x,y then u, d, l or r): 2,2 d\nMatched, +1:\n[1] [1] [3]\n[3] [3] [1]\n[*] [*] [*]\n\
        Numbers drop down:\n[ ] [ ] [ ]\n[1] [1] [3]\n[3] [3] [1]\nNew numbers:\n[2] [2] [1]\n[1] [1] [3]\n[3] [3] [1]\nTurn 2:\n";
    let out = Home::new().run("swap --plain --board 113/321/232 --tiles 221", "2,2 d\n").out;
    assert!(out.starts_with(expected), "{out}");
}

#[test]
fn swap_ends_with_the_earlier_results_and_plays_again() {
    let home = Home::new();
    let command = "swap --plain --board 113/321/232 --tiles 221 --target 1";
    assert!(
        home.run(command, "1,1\nhint\n2,2\nsideways\nd\nn\n")
            .out
            .contains("You won with 1 point in 1 turn!\nEarlier results: none yet.\n")
    );
    let out = home.run(command, "2 2 D\nperhaps\ny\n").out;
    assert!(
        out.contains("Earlier results:\nGame 1: 1 point in 1 turn (assisted)\nPlay again? (y/n): perhaps\n"),
        "{out}"
    );
    assert_eq!(out.matches("Turn 1:").count(), 2);
}

#[test]
fn slide_follows_the_worked_example() {
    let expected = "[1] [2] [3]\n[4] [5] [6]\n[7] [ ] [8]\nMoves: 0\nEnter a move (u, d, l, r, a tile's number, or reset): l\n\
        [3][2] - LEFT\n[1] [2] [3]\n[4] [5] [6]\n[7] [8] [ ]\nMoves: 1\nSolved in 1 move!\n";
    assert_eq!(Home::new().run("slide --plain --board 1_2_3/4_5_6/7_0_8", "l\n").out, expected);
}

#[test]
fn slide_takes_tile_numbers_resets_and_hints() {
    let out = Home::new().run("slide --plain --board 1_2_3/4_5_6/0_7_8", "5\nu\nreset\nundo\nhint\n8\n").out;
    let expected = [
        "not in the same row",
        "No tile can move up.",
        "The earlier game is back.",
        "Hint: tile 7 left. 2 moves from the goal.",
    ];
    assert!(expected.iter().all(|part| out.contains(part)), "{out}");
    assert!(out.contains("[3][1] - LEFT\n[3][2] - LEFT\n") && out.ends_with("Solved in 2 moves!\n"), "{out}");
}

#[test]
fn a_slide_below_three_ends_the_program() {
    for (line, input) in
        [("slide --plain", "2\n"), ("slide --plain", "x\n99\n-1\n"), ("slide --size 2", ""), ("slide --rows 0", "")]
    {
        let ran = Home::new().run(line, input);
        assert!(ran.status == Some(2) && ran.err.contains("from 3 to 24"), "{ran:?}");
    }
}

#[test]
fn a_wrong_answer_gets_the_reason_and_the_same_question() {
    let input = format!("0\n\x1b[2J\n{}\n\n\n2\n3\nseven\nQuit\n1\n", "9".repeat(100_000));
    let ran = Home::with_config("[drop]\nrows = 2\ncols = 3").run("drop --plain --tiles C", input);
    let expected = [
        "Rows must be a whole number from 1 to 24, not 0.",
        r"not '\u{1b}[2J'",
        "too long",
        "only 2 types",
        "from 1 to 3.",
    ];
    assert!(expected.iter().all(|part| ran.out.contains(part)), "{}", ran.out);
    assert!(
        ran.out.contains(" 1 2 3\n| | | |\n| | | |\nEnter") && ran.out.ends_with("Quit\n") && ran.status == Some(0)
    );
    assert!(!ran.out.contains('\x1b'));
}

/// Returns the answer to the prompt that ends `said`, or `None` if it does not end in a prompt yet.
fn answer_to(said: &str) -> Option<String> {
    let last_line = said.rsplit('\n').next().unwrap();
    if last_line.ends_with("(y/n): ") {
        return Some("n".into());
    }
    if last_line.ends_with("continue. ") {
        return Some("ok".into());
    }
    if !last_line.starts_with("Enter") || !last_line.ends_with(": ") {
        return None;
    }
    if last_line.starts_with("Enter the number") {
        return Some(String::new());
    }
    let Some((_, hint)) = said.split_once("Hint: ") else {
        return Some(if said.contains("no move to suggest") { "1" } else { "hint" }.into());
    };
    let hint = hint.split('.').next().unwrap();
    match hint.split(' ').collect::<Vec<_>>()[..] {
        ["column", number] | ["tile", number, _] => Some(number.into()),
        _ => Some(hint.into()),
    }
}

/// Plays by the hints, which are read from the dialogue as a script would.
fn follow_hints(home: &Home, line: &str) {
    use std::io::{BufRead, BufReader, Write};
    let mut child = home.command(line).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut said = String::new();
    let mut word = Vec::new();
    while output.read_until(b' ', &mut word).unwrap() > 0 {
        said += &String::from_utf8_lossy(&std::mem::take(&mut word));
        let Some(answer) = answer_to(&said) else { continue };
        writeln!(input, "{answer}").unwrap();
        said.clear();
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_mode_can_be_played_to_its_end_and_replayed() {
    let home = Home::new();
    let games = [
        "drop --rows 3 --cols 3 --types 9 --seed 1",
        "drop --mode marathon --rows 5 --cols 3 --seed 1",
        "swap --seed 1",
        "swap --mode arcade --rows 5 --cols 5 --seed 1",
        "slide --size 3 --seed 1",
        "journey 41 --seed 1",
        "puzzle drop 20",
        "puzzle swap 20",
        "puzzle slide 20",
    ];
    for game in games {
        follow_hints(&home, &format!("{game} --plain"));
    }
    let scores = home.scores();
    let won: Vec<bool> = scores.iter().map(|game| game["won"] == true).collect();
    assert_eq!(won, [false, false, true, false, true, true, true, true, true]);
    for game in scores {
        let mut replay = home.command("replay --plain");
        replay.arg(game["record"].as_str().unwrap());
        let ran = crate::home::finish(replay, b"");
        assert!(ran.status == Some(0) && ran.out.contains(&format!("Move {}:", game["turns"])), "{ran:?}");
    }
}

#[test]
fn the_player_is_told_when_a_game_will_not_count_in_full() {
    let home = Home::new();
    assert!(home.run("daily swap --date 9000-01-01 --plain", "").out.contains("9000-01-01 has not come yet"));
    assert!(home.run("puzzle drop 1 --plain", "hint\nretry\n3\nok\n").out.ends_with("Par 1: 1 star.\n"));
    let play = || home.run("play D757-3-216M --plain", "1\n".repeat(30)).out;
    assert!(!play().contains("You have seen this deal before"));
    assert!(play().contains("You have seen this deal before"));
}

#[test]
fn help_in_the_daily_is_owned_up_to_once() {
    let ran = Home::new().run("daily drop --date 2024-01-01 --plain", "hint\nhint\nquit\n");
    assert_eq!(ran.err, "tilefall: Your daily result is now marked as assisted.\n");
}
