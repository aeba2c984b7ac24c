//! `review`, `learn` and `practice`.

use crate::home::Home;
use serde_json::Value;

fn review(home: &Home, name: &str, flags: &str) -> String {
    let record = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/reviews").join(name);
    std::fs::copy(record.with_extension("tilefall"), home.path("game")).unwrap();
    home.run(&format!("review game {flags}"), "").out
}

#[test]
fn the_json_grades_every_move_and_explains_those_that_are_worse_than_good() {
    let home = Home::new();
    let report: Value = serde_json::from_str(&review(&home, "marathon", "--json")).unwrap();
    let moves = report["moves"].as_array().unwrap();
    assert!((1.0..99.0).contains(&report["accuracy"].as_f64().unwrap()) && report["unit"] == "points");
    for (number, graded) in (1..).zip(moves) {
        let is_sound = graded["grade"] == "best" || graded["grade"] == "good";
        assert_eq!((graded["better"].is_null(), graded["why"].is_null()), (is_sound, is_sound), "{graded}");
        assert!(
            graded["number"] == number && graded["loss"].as_f64() >= Some(0.0) && graded["better"] != graded["move"]
        );
    }
    assert!(moves.len() >= 128 && moves[70]["why"].is_string());
    let moments = report["moments"].as_array().unwrap();
    let why = |number: &Value| moves[number.as_u64().unwrap() as usize - 1]["why"].as_str().unwrap();
    assert!(moments.len() == 3 && moments.iter().all(|number| why(number).starts_with("Your move")));
    assert!(moves[70]["cost"].as_f64() < moves[70]["loss"].as_f64() && report["habit"].is_null());
    assert!(moments.contains(&report["turning_point"]));
    assert!(report["ending"].as_str().unwrap().contains(&format!("move {}.", report["turning_point"])));
    let total = |side| report["sources"].as_array().unwrap().iter().map(|row| row[side].as_u64().unwrap()).sum::<u64>();
    for (side, line) in ["yours", "other"].into_iter().zip(report["comparison"].as_array().unwrap()) {
        assert!(line.as_str().unwrap().contains(&format!(": {} points", total(side))), "{line}");
    }
    assert!(!home.path("data/reviews-v1.jsonl").exists(), "a game of someone else's is not kept");
}

#[test]
fn the_last_drops_of_a_lost_game_are_not_its_costliest() {
    let text = review(&Home::new(), "classic-drop", "");
    let costliest = text.lines().find_map(|line| line.strip_prefix("Costliest moves: ")).unwrap();
    assert!(costliest.split(", ").all(|turn| turn.parse::<u32>().unwrap() < 160), "{costliest}");
    assert!(text.contains("That is if the coach played on."));
    assert!(text.contains("\nWhere it turned: Luck decided it") && text.contains("| 44 points\n"), "{text}");
}

#[test]
fn a_game_in_line_mode_is_practised_and_its_accuracy_listed() {
    let home = Home::new();
    assert!(home.run("practice --plain", "").out.starts_with("There is nothing to practise."));
    home.run("drop --plain --board C..../D..../E..../F..../G..../CBB../BAA.. --tiles A", "1\n");
    let said = home.run("practice --plain", "x\n4\nok\nok\n").out;
    assert!(said.contains("is not a column") && said.ends_with("You got 1 of 1 at the first try.\n"), "{said}");
    assert!(home.run("practice --plain", "").out.starts_with("There is nothing to practise."));
    assert!(home.run("scores --json", "").out.contains(r#""accuracy":0.0"#));
}

#[test]
fn the_scores_end_with_the_habit() {
    let home = Home::new();
    let towers: String = (0..36).map(|drop| format!("{}\n", (drop / 7 + 1).min(5))).collect();
    home.run("drop --plain --rows 7 --cols 5 --types 7 --seed 4", &(towers + "1\n"));
    home.run("practice --plain", "");
    let scores = home.run("scores", "").out;
    assert!(scores.contains("\nHabit\n") && scores.ends_with("in your last game.\n"), "{scores}");
}

#[test]
fn a_lesson_in_line_mode_is_marked_as_done_and_damaged_lines_are_kept() {
    let home = Home::new();
    std::fs::create_dir(home.path("data")).unwrap();
    let ledger = home.path("data").join("lessons-v1.jsonl");
    std::fs::write(&ledger, "\u{feff}{\"game\":\"swap\",\"number\":2}\r\n{\"gam").unwrap();
    let said = home.run("learn drop 3 --plain", "1\nhint\n4\nok\nok\n3\nok\nok\n").out;
    assert!(said.contains("Not this way.") && said.contains("Hint: column 4.") && said.contains("end of this lesson"));
    let list = home.run("learn --plain", "").out;
    assert!(list.contains("Drop 3: A chain of two (done)") && list.contains("Swap 2: A chain of two (done)"));
    assert!(std::fs::read_to_string(ledger).unwrap().contains("\n{\"gam\n"));
    assert!(home.run("learn drop 99", "").err.contains("choose from 1 to 8"));
}

#[cfg(unix)]
#[test]
fn line_mode_on_a_terminal_exits_without_reviewing() {
    let home = Home::new();
    let line = "drop --plain --board C..../D..../E..../F..../G..../CBB../BAA.. --tiles A";
    assert_eq!(crate::pty::Pty::tilefall(&home, line).send("1\n").exit_status(), 0);
    assert!(home.scores()[0]["accuracy"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn a_hint_does_without_the_tables_when_memory_is_short() {
    let home = Home::new();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -v 60000; exec \"$0\" slide --size 4 --seed 1 --plain", crate::home::BINARY]);
    let piped = std::process::Stdio::piped;
    command.envs(home.environment()).current_dir(home.path("")).stdin(piped()).stdout(piped()).stderr(piped());
    let ran = crate::home::finish(command, b"hint\n");
    assert!(ran.status == Some(0) && ran.out.contains("At most"), "{ran:?}");
    assert!(ran.err.lines().all(|line| line.contains("Building the tables")), "{ran:?}");
}

/// With a heap for each thread, some limits in every 64 MB would leave the search no room.
#[cfg(target_os = "linux")]
#[test]
fn a_first_hint_comes_on_the_full_screen_under_any_limit_on_memory() {
    for megabytes in (60..=100).step_by(2).chain((148..=160).step_by(2)).chain([224, 290, 360]) {
        let home = Home::new();
        let script = format!("ulimit -v {megabytes}000; exec \"$0\" slide --size 4 --seed 1");
        let shell = crate::pty::command(&home, "sh", ["-c".into(), script, crate::home::BINARY.into()]);
        let mut pty = crate::pty::Pty::spawn(shell, 100, 24);
        assert_eq!(pty.sees("Reset").send("t").sees("from the goal").send("q").exit_status(), 0, "{megabytes} MB");
    }
}

#[test]
fn a_match_is_told_in_stones_and_puts_no_figure_on_a_move() {
    let home = Home::new();
    let report: Value = serde_json::from_str(&review(&home, "versus-loss", "--json")).unwrap();
    assert_eq!(report["sources"], serde_json::json!([{ "name": "Chains of 2", "yours": 0, "other": 20 }]));
    assert!(report["turning_point"] == 34 && report["moves"][33]["better"] == "5");
    assert!(report["moves"].as_array().unwrap().iter().all(|graded| graded["cost"].is_null()));
    let text = review(&home, "versus-loss", "");
    assert!(text.contains("Move 34 (column 3): blunder.\n") && !text.contains(", costs "), "{text}");
}
