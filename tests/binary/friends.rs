//! The friends' table, through its commands and line mode.

use serde_json::{Value, json};

use crate::home::Home;

fn player(name: &str, columns: &str) -> Home {
    let home = Home::with_config(&format!("[player]\nname = '{name}'"));
    home.run("daily --plain", columns.repeat(60));
    home
}

fn table(home: &Home, flags: &str) -> Value {
    serde_json::from_str(&home.run(&format!("friends --json {flags}"), "").out).unwrap()
}

#[test]
fn a_day_goes_from_share_to_add_and_both_see_one_table() {
    let [ann, bob] = [player("Ann", "1\n"), player("Bob", "1\n2\n3\n4\n5\n6\n")];
    let chat = [&ann, &bob].map(|home| home.run("share --day", "").out).concat();
    bob.write("chat.txt", &chat);
    for ran in [ann.run("friends add -", &chat), bob.run("friends add chat.txt", "")] {
        assert_eq!(ran.out, "Days and challenges: 1 new, 1 known already, 0 could not be read.\n");
    }
    let [hers, his] = [&ann, &bob].map(|home| table(home, ""));
    assert_eq!((&hers["date"], &hers["day"]), (&his["date"], &his["day"]));
    let leader = &hers["players"][0];
    assert_eq!((&leader["name"], &leader["you"], &leader["week"]), (&json!("Bob"), &json!(false), &json!(2)));
    assert_eq!((&leader["lost"], &his["players"][1]["won"]), (&json!(1), &json!(1)));
    assert_eq!(hers["day"]["drop"][0]["id"], leader["id"]);
    assert_eq!(hers["day"]["drop"][0]["score"], bob.scores()[0]["score"]);
    assert_eq!(ann.scores()[0]["against_friend"], "lost");
}

#[test]
fn several_files_are_taken_in_together() {
    let home = Home::new();
    for name in ["Ann", "Bob"] {
        home.write(format!("{name}.txt"), player(name, "1\n").run("share --day", "").out);
    }
    assert!(home.run("friends add Ann.txt Bob.txt", "").out.contains("2 new"));
}

#[test]
fn the_token_of_a_day_is_pinned() {
    let home = Home::new();
    home.run("friends add -", include_str!("../fixtures/parsers/chat-day"));
    let table = table(&home, "--date 2027-02-27");
    assert_eq!((&table["players"][0]["week"], &table["day"]["drop"][0]["place"]), (&json!(1), &json!(1)));
    assert_eq!(table["day"]["drop"][0]["seconds"], 0.007);
    assert_eq!(table["players"][0]["name"], "Catherine the Great");
}

#[test]
fn a_folder_needs_no_pasting_and_line_mode_races_and_replays_what_came() {
    let shared = tempfile::tempdir().unwrap();
    let [ann, bob] = [player("Ann", "1\n"), Home::new()];
    for home in [&ann, &bob] {
        let joined = home.command("friends join").arg(shared.path()).output().unwrap();
        assert!(String::from_utf8_lossy(&joined.stdout).contains("your name and your finished dailies"));
    }
    let game = bob.run("daily drop --plain", "2\n".repeat(20)).out;
    assert!(game.contains("After 1 drop, in points: You 0, Ann 0.") && game.contains("of 2 so far. +"), "{game}");
    assert_eq!(table(&ann, "")["day"], table(&bob, "")["day"]);
    let replay = bob.run("--plain", "daily\nfriends\nAnn\ndaily\nreplay\n").out;
    assert!(replay.contains("Your record: ") && replay.contains("Next Tile"), "{replay}");
}

#[test]
fn what_cannot_be_done_names_its_cause() {
    let causes = [
        ("share --day", "finished no daily"),
        ("friends add hello", "no day or challenge"),
        ("friends add chat.txt", "cannot read chat.txt"),
        ("friends join nowhere", "cannot join nowhere"),
        ("friends leave nowhere", "have not joined"),
        ("friends remove Zoe", "no friend is called"),
        ("resume --claim", "no saved live game"),
    ];
    for (command, cause) in causes {
        let ran = Home::new().run(command, "");
        assert!(ran.status != Some(0) && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn sharing_under_a_new_identity_says_so() {
    let ann = player("Ann", "1\n");
    for command in ["share --day", "share --challenge"] {
        ann.write("data/identity-v1.json", "damaged");
        let ran = ann.run(command, "");
        assert!(ran.out.contains("tilefall-") && ran.err.contains("it was your identity"), "{ran:?}");
    }
}
