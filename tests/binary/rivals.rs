//! Matches, `race` and `share` in line mode.

use std::path::Path;

use crate::home::Home;
use crate::releases::released_home;

#[test]
fn a_match_ends_is_listed_and_replays() {
    let home = Home::new();
    let said = home.run("drop --opponent 5 --seed 1 --plain", "1\n2\n3\n4\n5\n6\n".repeat(60)).out;
    let verdict = said.lines().last().unwrap();
    assert!(said.contains("Owl plays column") && verdict.starts_with("Your board overflows. Owl wins"), "{verdict}");
    let game = &home.scores()[0];
    assert_eq!((game["mode"].as_str(), game["won"].as_bool()), (Some("versus"), Some(false)));
    std::fs::copy(game["record"].as_str().unwrap(), home.path("match")).unwrap();
    assert_eq!(home.run("replay match --plain", "").out.lines().last(), Some(verdict));
    assert!(home.run("race match --plain", "").err.contains("only a game for one can be raced"));
}

#[test]
fn a_ready_chain_is_told_until_it_is_spent() {
    let said =
        Home::new().run("drop --opponent human --plain --board ..../..../..../.BB./BAA. --tiles ACDC", "4\n").out;
    let told =
        |name: &str| said.matches(&format!("{name}: 0 points. Next: A C D\nChain ready: A, for 3 stones.")).count();
    assert_eq!((told("Player 1"), told("Player 2"), said.matches("Chain ready").count()), (1, 2, 3), "{said}");
}

#[test]
fn every_dealt_game_of_the_first_release_can_be_raced() {
    let home = released_home();
    for game in home.scores() {
        std::fs::copy(game["record"].as_str().unwrap(), home.path("ghost")).unwrap();
        let ran = home.run("race ghost --plain", "");
        if game["mode"] == "puzzle" {
            assert!(ran.status == Some(2) && ran.err.contains("a puzzle cannot be raced"), "{ran:?}");
        } else {
            assert!(ran.status == Some(0) && ran.out.contains("Race: Neck and neck"), "{ran:?}");
        }
    }
}

#[test]
fn a_friend_races_the_file_that_share_names() {
    let home = Home::new();
    let friend = Home::new();
    home.run("slide --plain --board 1_2_3/4_5_6/0_7_8", "d\nu\nl\nl\n");
    let said = home.run("share", "").out;
    let path = Path::new(said.trim().strip_prefix("Saved to send: ").unwrap());
    assert!(path.file_name().unwrap().to_str().unwrap().starts_with("slide-classic-4-moves-"), "{said}");
    friend.write("sent", std::fs::read_to_string(path).unwrap().replace('\n', "\r\n"));
    assert!(friend.run("race sent --plain", "l\nl\n").out.contains("You win the race by 2 moves!"));
}

#[test]
fn a_challenge_is_raced_and_answered_in_line_mode() {
    let [ann, bob] = ["Ann", "Bob"].map(|name| Home::with_config(&format!("[player]\nname = '{name}'")));
    ann.run("slide --plain --board 1_2_3/4_5_6/0_7_8", "d\nu\nl\nl\n");
    bob.write("chat", format!("lunch?\r\n```\r\n{}```", ann.run("share --challenge", "").out));
    assert!(bob.run("play chat --plain", "l\nl\n").out.contains("You win the race by 2 moves! (Ann: done"));
    ann.write("chat", bob.run("share --challenge", "").out);
    assert!(ann.run("play chat --plain", "").out.contains("Bob wins the race by 2 moves."));
    for (home, friend, result) in [(&ann, "Bob", "lost"), (&bob, "Ann", "won")] {
        let game = &home.scores()[0];
        assert_eq!((game["friend"].as_str(), game["against_friend"].as_str()), (Some(friend), Some(result)));
    }
    assert!(bob.run("scores", "").out.contains("Friends\n  Ann               1 won, 0 lost"));
}
