//! Rated and daily puzzles in line mode.

use crate::home::Home;

/// Returns the rating of one of Slide's puzzles, and its solution as answers.
fn slide_puzzle(said: &str) -> (u64, String) {
    let number: usize = said.strip_prefix("Puzzle ").unwrap().split(':').next().unwrap().parse().unwrap();
    let line = include_str!("../../assets/puzzles/slide.tsv").lines().nth(number - 41).unwrap();
    let fields: Vec<&str> = line.split('\t').collect();
    (fields[2].parse().unwrap(), fields[4].replace(';', "\n") + "\n")
}

#[test]
fn rated_puzzles_wait_follow_each_other_and_reach_the_scores() {
    let home = Home::new();
    let opening = home.run("puzzle slide --rated --plain", "").out;
    assert_eq!(home.run("puzzle slide --rated --plain", "").out, opening);
    assert!(home.run("--plain", "puzzles\nslide\nrated\n").out.contains(opening.lines().next().unwrap()));
    let (puzzle_rating, answers) = slide_puzzle(&opening);
    let said = home.run("puzzle slide --rated --plain", answers + "solution\n\ngive up\nquit\n").out;
    assert!(
        said.contains("First try! Par: ") && said.contains("Move 1: tile") && said.contains("Not this time."),
        "{said}"
    );
    home.run("puzzle slide 1 --plain", "l\n");
    let [won, lost, classic] = &home.scores()[..] else { panic!("{:?}", home.scores()) };
    assert!(won["puzzle_rating"] == puzzle_rating && won["rating"].as_u64() > Some(1100));
    assert!(lost["won"] == false && (Some(0)..won["rating"].as_u64()).contains(&lost["rating"].as_u64()));
    assert!(classic["puzzle_rating"].is_null() && classic["rating"].is_null());
    assert!(home.run("scores", "").out.contains("1 of 2 at par on the first try"));
    assert_eq!(home.run("puzzle slide 50 --rated", "").status, Some(2));
}

#[test]
fn the_daily_puzzle_counts_its_tries_from_one_run_to_the_next() {
    let home = Home::new();
    let line = include_str!("../fixtures/puzzles.tsv").lines().find(|line| line.starts_with("2027-01-03")).unwrap();
    let moves: Vec<&str> = line.rsplit('\t').next().unwrap().split(';').collect();
    let command = "daily puzzle --date 2027-01-03 --plain";
    let said = home.run(command, format!("{}\nretry\n", moves[0])).out;
    assert!(said.contains("5 tries left") && said.contains("Try 2 of 6"), "{said}");
    let said = home.run(command, moves.join("\n") + "\n").out;
    assert!(said.contains("Try 2 of 6") && said.contains("\n2 tries  "), "{said}");
    assert!(home.scores().iter().all(|game| game["daily"] == "2027-01-03" && game["rating"].is_null()));
}

#[test]
fn a_missed_daily_puzzle_has_no_tries_to_par_and_is_then_practice() {
    let home = Home::new();
    let said = home.run("daily puzzle --plain", "help\n".to_owned() + &"give up\n\n".repeat(6)).out;
    assert!(said.contains("quit, give up."), "{said}");
    let table: serde_json::Value = serde_json::from_str(&home.run("friends --json", "").out).unwrap();
    let result = &table["day"]["puzzle"][0];
    assert!(result["place"] == 1 && result["tries"].is_null(), "{table}");
    let said = home.run("daily puzzle --plain", "").out;
    assert_eq!(said.to_lowercase().matches("practice").count(), 1, "{said}");
}
