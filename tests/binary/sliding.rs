//! The modes, the method and the stages of Slide in line mode.

use serde_json::Value;

use crate::home::Home;

#[test]
fn a_blind_game_prints_no_number_from_its_first_move_to_its_declaration() {
    let home = Home::new();
    let said = home.run("slide --mode blind --plain --board 1_2_3/4_5_6/7_0_8", "l\n8\nhint\ncopy\ndone\n").out;
    let hidden = said.split_once("LEFT").unwrap().1.split_once("Declared").unwrap().0;
    assert!(
        hidden.contains("[?] [?] [ ]")
            && !hidden.contains("[1]")
            && !hidden.contains("Solved")
            && !hidden.contains("1 2 3"),
        "{hidden}"
    );
    assert!(said.ends_with("Solved in 1 move!\n"));
    home.run("slide --mode blind --plain --board 1_2_3/4_5_6/7_0_8", "r\ndone\n");
    let won: Vec<bool> = home.scores().iter().map(|game| game["won"].as_bool().unwrap()).collect();
    assert_eq!(won, [true, false]);
}

#[test]
fn the_flags_of_the_new_modes_are_checked() {
    for (flags, cause) in [
        ("--mode series --count 1", "count must be a whole number from 2 to 100"),
        ("--mode classic --count 3", "Classic has no count"),
        ("--mode relay --board 1_2_3_4/5_6_7_8/9_10_0_11", "a relay starts on a square board"),
    ] {
        let ran = Home::new().run(&format!("slide --plain {flags}"), "");
        assert!(ran.status == Some(2) && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn method_hints_are_set_in_the_file_or_asked_for() {
    let line = "slide --plain --board 1_2_7_3/5_6_8_11/9_4_0_12/13_10_14_15";
    let by_file = Home::with_config("[slide]\nhints = 'method'").run(line, "hint\n").out;
    assert!(
        by_file.contains("Bring 4 under its corner; then 3 and 4 go in together.\nTile 4 is at row 3, column 2"),
        "{by_file}"
    );
    let asked = Home::new().run("slide --plain --board 1_3_2/4_5_6/8_7_0", "hint\nhint\nmethod\n").out;
    assert!(asked.matches("New to this?").count() == 1 && asked.contains("3 is trapped"), "{asked}");
}

#[test]
fn the_review_gives_the_stages_beside_the_optimum() {
    let home = Home::new();
    home.run("slide --plain --board 0_1_3/4_2_5/7_8_6", "LRLULU\n");
    std::fs::copy(home.scores()[0]["record"].as_str().unwrap(), home.path("game")).unwrap();
    let text = home.run("review game", "").out;
    assert!(
        text.contains("Shortest solution: 4 moves") && text.contains("Last 3×2 cost most: 5 moves, where 3 would do"),
        "{text}"
    );
    let report: Value = serde_json::from_str(&home.run("review game --json", "").out).unwrap();
    assert!(report["stages"][1]["name"] == "Last 3×2" && report["stages"][1]["fewest"] == 3);
}

#[test]
fn a_blind_review_counts_every_move_and_gives_no_credit_for_giving_up() {
    for (moves, words) in [
        ("LRL", "You: 3 moves\nShortest solution: 1 move\nAccuracy: 33%"),
        ("LR", "You: 2 moves, not solved\nShortest solution: 1 move\nAccuracy: 0%"),
    ] {
        let home = Home::new();
        home.run("slide --mode blind --plain --board 1_2_3/4_5_6/7_0_8", format!("{moves}\ndone\n"));
        std::fs::copy(home.scores()[0]["record"].as_str().unwrap(), home.path("game")).unwrap();
        let text = home.run("review game", "").out;
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn solve_keeps_the_tab_of_an_empty_cell_at_the_edge() {
    let ran = Home::new().run("solve", "1\t2\t3\n4\t5\t6\n\t7\t8\n\n1\t2\t3\n4\t5\t\n7\t8\t6\n");
    assert_eq!((&*ran.out, &*ran.err), ("2\toptimal\tL2\n1\toptimal\tU\n", ""));
}

#[test]
fn solve_passes_over_a_count_of_boards() {
    let home = Home::new();
    for header in ["3 3\n2\n", "2\n3 3\n", "3\n2\n", "2\n3\n"] {
        for boards in ["1 2 3\n4 5 6\n7 0 8\n1 2 3\n4 5 6\n0 7 8\n", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 0 7 8\n"] {
            let ran = home.run("solve", format!("{header}{boards}"));
            assert_eq!((ran.status, &*ran.out), (Some(0), "1\toptimal\tL\n2\toptimal\tL2\n"), "{header}{boards}");
        }
    }
    for text in ["3 3\n2\n\n1 2 3/4 5 6/7 0 8\n", "2\n1 2 3\n4 5 6\n7 0 8\n"] {
        assert!(home.run("solve", text).err.contains("count of boards"), "{text}");
    }
}

#[test]
fn a_solution_in_the_directions_of_the_gap_is_named_and_turned_round() {
    let out = Home::new().run("slide --plain --board 0_1_2/4_5_3/7_8_6", "r2d2\nL2U2\n").out;
    assert!(out.contains("the other way round") && out.contains("Enter L2U2.") && out.contains("Solved in 4"), "{out}");
}
