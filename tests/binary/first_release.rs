//! The promises to players, against what the first release really printed and stored.

use crate::home::Home;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn fixture(name: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1").join(name)
}

fn text(name: impl AsRef<Path>) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// The files in a folder of the fixture, as paths from its top.
fn files_in(folder: &str) -> Vec<PathBuf> {
    fixture(folder).read_dir().unwrap().map(|entry| Path::new(folder).join(entry.unwrap().file_name())).collect()
}

pub fn released_home() -> Home {
    let home = Home::new();
    for path in [files_in("data/history"), files_in("data/saves"), vec!["data/index-v1.txt".into()]].concat() {
        home.write(&path, text(&path));
    }
    home
}

/// Later releases may add lines, but keep the released ones and their order.
#[track_caller]
fn assert_keeps_lines(printed: &str, released: &str) {
    let mut remaining = printed.lines();
    for line in released.lines() {
        assert!(remaining.any(|other| other == line), "{line:?} is missing or out of order in\n{printed}");
    }
}

#[test]
fn seeds_codes_and_dailies_give_the_same_dialogue() {
    let list = text("transcripts.txt");
    assert_eq!(list.lines().count(), 37);
    for (name, command) in list.lines().map(|line| line.split_once(": ").unwrap()) {
        let ran = Home::new().run(command, text(format!("transcripts/{name}.in")));
        assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{command}");
        assert_eq!(ran.out, text(format!("transcripts/{name}.out")), "{command}");
    }
}

#[test]
fn finished_games_keep_their_results() {
    let home = released_home();
    let (released, now): (Vec<Value>, _) = (serde_json::from_str(&text("scores.json")).unwrap(), home.scores());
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
    let ran = home.run("scores", "");
    assert_keeps_lines(&ran.out, &text("scores.out"));
    assert_eq!(ran.err, "");
}

#[test]
fn unfinished_games_go_on_where_they_were() {
    let saves = files_in("data/saves");
    assert_eq!(saves.len(), 9);
    for save in saves {
        let home = Home::new();
        home.write(&save, text(&save));
        let ran = home.run("resume --plain", "redo\nquit\n");
        let released = text(Path::new("resumed").join(save.file_name().unwrap()).with_extension("out"));
        assert_eq!((ran.out, &*ran.err), (released, ""), "{save:?}");
    }
}

#[test]
fn config_files_mean_the_same() {
    for (file, shown) in [("config-default.toml", "config-default.toml"), ("config-changed.toml", "config-changed.out")]
    {
        let ran = Home::with_config(&text(file)).run("config show", "");
        assert_keeps_lines(&ran.out, &text(shown));
        assert_eq!(ran.err, "");
    }
}
