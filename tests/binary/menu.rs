//! Line mode's menu, and the answers that a player without a screen depends on.

use crate::home::Home;

/// Runs the menu on answers that are separated by commas, and returns what it printed.
fn menu(home: &Home, answers: &str) -> String {
    let ran = home.run("--plain", answers.replace(", ", "\n") + "\n");
    assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{answers}");
    ran.out
}

#[test]
fn every_mode_is_reached_by_name_and_left_with_menu() {
    let ways = [
        ("drop, classic, easy", "Share code: D"),
        ("1, , ", "Share code: D757-"),
        ("Drop, mara, hard", "Enter the column: "),
        ("drop, versus, owl", "Owl"),
        ("drop, puzzles, 2", "Puzzle 2: "),
        ("swap, classic, custom, 3, 4, 5", "Score: 0 / 10"),
        ("swap, arcade, ", "Moves left: 30"),
        ("swap, journey, 61, 12", "Clear frost"),
        ("slide, classic, ", "[15]"),
        ("slide, relay, ", "every square"),
        ("slide, series, ", "Slide · Series"),
        ("slide, blind, ", "done, or reset"),
        ("puzzles, slide, ", "Puzzle 1: "),
        ("journey, ", "Collect "),
        ("daily, arcade", "Daily Swap of "),
        ("lessons, drop, 2", "retry, skip"),
        ("code, D757-3-216N, D757-3-216M", "typing mistake"),
        ("D757-3-216M", "Share code: D757-3-216M"),
        ("code, ```, 1 2 3, 4 5 6, 7 0 8, ```, ", "[7] [ ] [8]"),
    ];
    for (answers, seen) in ways {
        let out = menu(&Home::new(), &format!("{answers}, menu, quit"));
        assert!(out.contains(seen) && !out.contains("not one of"), "{answers}: {out}");
        assert!(
            out.ends_with(": menu\nMain menu. An empty answer lists the choices.\nEnter a choice: quit\n"),
            "{out}"
        );
    }
}

#[test]
fn the_menu_comes_back_after_a_game_a_replay_and_a_refusal() {
    let home = Home::new();
    let out = menu(&home, "saved, practice, s, 99, 1 2 3/4 5 6/0 7 8, l, menu, saved, , l, scores, , 12");
    assert_eq!(out.matches("9. Saved games").count(), 2, "{out}");
    assert!(out.contains("There is no unfinished game.\nMain menu."), "{out}");
    assert_eq!(out.matches("is not one of the choices").count(), 2, "{out}");
    assert!(out.contains("1. Slide Classic 3×3: 1 move\n") && out.contains("Solved in 2 moves!\nMain menu."), "{out}");

    let record = std::fs::read_to_string(home.scores()[0]["record"].as_str().unwrap()).unwrap();
    home.write("part.tilefall", record.lines().take(3).collect::<Vec<_>>().join("\n"));
    let out = menu(&home, "part.tilefall, scores");
    assert!(out.contains("The game is unfinished.\nMain menu.") && out.contains("Enter a choice: scores"), "{out}");
}

#[test]
fn board_prints_the_position_again_at_every_move_prompt() {
    let cases = [
        ("drop --plain --board A../AB.", ""),
        ("drop --plain --mode versus", ""),
        ("--plain swap --board 113/321/232", ""),
        ("swap --plain --board 113/321/232", "2,2\n"),
        ("journey 1 --plain", ""),
        ("slide --plain --size 3", ""),
        ("slide --plain --size 3 --mode blind", ""),
        ("learn drop 1 --plain", ""),
        ("learn swap 1 --plain", "2,2\n"),
    ];
    for (line, first_half) in cases {
        let out = Home::new().run(line, format!("{first_half}BOARD\n")).out;
        let (before, after) = out.split_once("BOARD\n").unwrap();
        let (position, prompt) = after.split_at(after.find("Enter").unwrap());
        assert!(position.lines().count() >= 3 && before.contains(position), "{line}: {out}");
        assert!(before.ends_with(prompt.trim_end_matches('\n')), "{line}: {out}");
    }
}
