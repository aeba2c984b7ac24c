//! The promises to players, against what each release really printed and stored.

use crate::home::Home;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn fixture(name: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn text(name: impl AsRef<Path>) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = fixture(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).collect()
}

fn copy_into(home: &Home, folder: &str, file: &Path) {
    home.write(Path::new(folder).join(file.file_name().unwrap()), text(file));
}

fn home_of(release: &str, folders: &[&str]) -> Home {
    let home = Home::new();
    for folder in folders {
        for file in files_in(Path::new(release).join(folder)) {
            copy_into(&home, folder, &file);
        }
    }
    home
}

pub fn released_home() -> Home {
    home_of("release-1", &["data", "data/history", "data/saves"])
}

/// Later releases may add lines, but keep the released ones and their order.
#[track_caller]
fn assert_keeps_lines(printed: &str, released: &str) {
    let mut remaining = printed.lines();
    for line in released.lines() {
        assert!(remaining.any(|other| other == line), "{line:?} is missing or out of order in\n{printed}");
    }
}

/// Later releases may add fields to any object.
#[track_caller]
fn assert_keeps_fields(printed: &Value, released: &Value) {
    match (printed, released) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, value) in fields {
                assert_keeps_fields(&printed[name], value);
            }
        }
        (Value::Array(items), Value::Array(released)) if items.len() == released.len() => {
            for (item, released) in items.iter().zip(released) {
                assert_keeps_fields(item, released);
            }
        }
        _ => assert_eq!(printed, released),
    }
}

#[track_caller]
fn assert_keeps_results(home: &Home, scores: &str) {
    let released: Vec<Value> = serde_json::from_str(&text(scores)).unwrap();
    let now = home.scores();
    assert_eq!(now.len(), released.len());
    for (game, released) in now.iter().zip(&released) {
        for (field, value) in released.as_object().unwrap() {
            if field == "record" {
                assert!(Path::new(game[field].as_str().unwrap()).ends_with(value.as_str().unwrap()));
            } else {
                assert_eq!(&game[field], value, "{field} of {released}");
            }
        }
    }
}

#[test]
fn seeds_codes_and_dailies_give_the_same_dialogue() {
    let list = text("release-1/transcripts.txt");
    assert_eq!(list.lines().count(), 37);
    for (name, command) in list.lines().map(|line| line.split_once(": ").unwrap()) {
        let ran = Home::new().run(command, text(format!("release-1/transcripts/{name}.in")));
        assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{command}");
        assert_eq!(ran.out, text(format!("release-1/transcripts/{name}.out")), "{command}");
    }
}

#[test]
fn finished_games_keep_their_results() {
    let home = released_home();
    assert_keeps_results(&home, "release-1/scores.json");
    let ran = home.run("scores", "");
    assert_keeps_lines(&ran.out, &text("release-1/scores.out"));
    assert_eq!(ran.err, "");
}

#[test]
fn unfinished_games_go_on_where_they_were() {
    let saves = files_in("release-1/data/saves");
    assert_eq!(saves.len(), 9);
    for save in saves {
        let home = Home::new();
        copy_into(&home, "data/saves", &save);
        let ran = home.run("resume --plain", "redo\nquit\n");
        let released = text(Path::new("release-1/resumed").join(save.file_name().unwrap()).with_extension("out"));
        assert_eq!((ran.out, &*ran.err), (released, ""), "{save:?}");
    }
}

#[test]
fn config_files_mean_the_same() {
    for (file, shown) in [("config-default.toml", "config-default.toml"), ("config-changed.toml", "config-changed.out")]
    {
        let ran = Home::with_config(&text(format!("release-1/{file}"))).run("config show", "");
        let released = text(format!("release-1/{shown}"));
        let settings: Vec<&str> = released.lines().filter(|line| !line.starts_with('#')).collect();
        assert_keeps_lines(&ran.out, &settings.join("\n"));
        assert_eq!(ran.err, "");
    }
}

/// A record holds only a seed and moves, so its replay ends as it did only if the deal and the rules are the same.
#[test]
fn games_of_the_later_modes_keep_their_results_and_replay_to_them() {
    let home = home_of("release-2", &["data", "data/history"]);
    assert_keeps_results(&home, "release-2/scores.json");
    let ending = |game: &Value| {
        let name = Path::new(game["record"].as_str().unwrap()).file_name().unwrap().display();
        let ran = home.run(&format!("replay data/history/{name} --plain"), "");
        assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{name}");
        ran.out.lines().last().unwrap().to_owned()
    };
    assert_eq!(
        home.scores().iter().map(ending).collect::<Vec<_>>(),
        [
            "Solved in 78 moves!",
            "Solved in 166 moves!",
            "Level passed with 5160 points!",
            "Tortoise overflows. You win in 58 drops!",
            "Solved in 28 moves!"
        ]
    );
}

#[test]
fn games_against_friends_keep_their_results() {
    let home = home_of("release-3", &["data", "data/history", "data/saves", "data/ghosts", "data/live-v1"]);
    assert_keeps_results(&home, "release-3/scores.json");
    let ran = home.run("--plain", "scores\nsaved games\n");
    assert!(ran.out.contains("0 won, 2 lost") && ran.out.contains("4×4×4 Ann") && ran.err.is_empty(), "{ran:?}");
    assert_eq!(home.run("slide --plain --board 1_2_3/4_5_6/0_7_8", "l\nl\n").err, "", "every ledger is read");
}

#[test]
fn challenges_hold_the_same_games() {
    let results = [
        ("marathon", "Ann: 170 points in 30 drops"),
        ("arcade", "Ann: 2730 points in 30 turns"),
        ("slide", "Ann: 4 moves in 0:02.215 (assisted)"),
    ];
    for (name, result) in results {
        let home = Home::new();
        home.write("chat", text(format!("release-3/challenge-{name}.txt")));
        assert_eq!(home.run("play chat --plain", "").out.lines().nth(1), Some(result));
    }
}

#[test]
fn the_table_and_the_ratings_keep_their_values() {
    let home = home_of("release-4", &["data", "data/history", "data/saves", "data/ghosts", "data/live-v1"]);
    home.write("config/tilefall/config.toml", "[player]\nname = 'Ann'");
    assert_keeps_results(&home, "release-4/scores.json");
    let ran = home.run("friends --json --date 2027-01-03", "");
    assert_eq!(ran.err, "");
    assert_keeps_fields(&serde_json::from_str(&ran.out).unwrap(), &released_table());
    let saved = home.run("--plain", "saved games\n");
    assert!(saved.out.contains("Bob") && saved.err.is_empty(), "{saved:?}");
}

#[test]
fn days_and_shared_folders_hold_the_same_games() {
    let home = home_of("release-4", &["folder"]);
    home.run("friends join folder", "");
    for token in ["day", "challenge"] {
        let ran = home.run("friends add -", text(format!("release-4/{token}.txt")));
        assert!(ran.out.contains("1 new"), "{ran:?}");
    }
    let table: Value = serde_json::from_str(&home.run("friends --json --date 2027-01-03", "").out).unwrap();
    assert_keeps_fields(&table["day"], &released_table()["day"]);
}

fn released_table() -> Value {
    serde_json::from_str(&text("release-4/friends.json")).unwrap()
}
