use super::{JourneyGame, file, goals, layout, levels};
use crate::engine::{Event, Events, Floor, Obstacle, Rng, Rules, Seed, Setup, Status, cascade};
use crate::games::code;
use crate::games::testing::{deal, play, seeded};
use proptest::prelude::*;

fn text(goals: &str, board: &str) -> String {
    format!("name = 'Test'\ntypes = 9\nmoves = 5\n{goals}\nboard = '''\n{}\n'''\n", board.replace('/', "\n"))
}

fn level(goals: &str, board: &str) -> JourneyGame {
    deal(&file::read(&text(goals, board), None).unwrap())
}

/// The board after a swap, with no new tiles.
fn after(board: &str, swap: &str) -> String {
    let mut game = level("collect = { 9 = 99 }", board).imagine(None);
    play(&mut game, swap);
    layout::write(game.board())
}

#[test]
fn tiles_pass_over_holes_and_rest_on_what_is_fixed() {
    assert_eq!(after("2 3 4 5/_ X 6| 7/3 4 5 8/1 1 2 1", "3,4 r"), ". 3 4 5/_ X 6| 7/2 . . 8/3 4 5 2");
}

#[test]
fn a_line_takes_one_layer_of_frost_and_one_hit_off_what_is_beside_it() {
    assert_eq!(after("X XX % X/1~ 1= 2~ 1/3 4~ 5 6", "3,2 r"), ". X . X/. .~ . 2/3 4~ 5 6");
}

#[test]
fn a_locked_tile_cannot_move_and_stays_when_its_lock_opens() {
    let board = "2 3 4 5/1|~ 1 2 1/3 4 5 6";
    assert_eq!(after(board, "3,2 r"), "2 . . 5/1~ 3 4 2/3 4 5 6");
    let refusal = level("clear = ['locks']", board).play("1,1 d".parse().unwrap(), &mut Events::ignored()).unwrap_err();
    assert!(refusal.0.starts_with("A locked tile cannot move"));
}

#[test]
fn cargo_survives_a_blast_and_leaves_at_the_lowest_cell_of_its_column() {
    assert_eq!(after("2 3 $ 5/1 1# 2 1/3 4 5 6/4 5 6 7", "3,2 r"), ". . . 5/. . . 2/. . $ 6/4 5 6 7");
    assert_eq!(after("2 $ 4 5/1 1 2 1/3 _ 5 6", "3,2 r"), ". . . 5/2 . 4 2/3 _ 5 6");
}

#[test]
fn a_prism_does_not_swap_with_cargo() {
    assert!(level("clear = ['cargo']", "@ $ 4 5/1 1 2 1/3 4 5 6").after("1,1 r".parse().unwrap()).is_none());
}

#[test]
fn moss_spreads_only_after_a_move_that_clears_none() {
    let moss = |board, swap| after(board, swap).matches('%').count();
    assert_eq!(moss("1 1 2 1/3 4 5 6/4 5 6 7/% % 7 8", "3,1 r"), 3);
    assert_eq!(moss("1 1 2 1/% 4 5 6/4 5 6 7/% % 7 8", "3,1 r"), 2);
}

#[test]
fn a_win_sets_off_the_moves_that_are_left_and_a_loss_says_how_near_it_was() {
    let board = "2 3 4 5/1 1 2 1/3 4 5 6/4 5 6 7";
    let mut won = level("collect = { 1 = 3 }", board);
    let events = play(&mut won, "3,2 r");
    assert!(events.contains(&Event::Finale { spare: 4, points: 800 }));
    assert!(won.status() == Status::Won && won.score() > 900 && won.board().tiles().all(|(_, tile)| tile.is_plain()));

    let setup = file::read(&text("collect = { 1 = 30 }", board).replace("moves = 5", "moves = 1"), None).unwrap();
    let mut lost = deal::<JourneyGame>(&setup).imagine(None);
    play(&mut lost, "3,2 r");
    assert_eq!(lost.verdict(), "Out of moves. You had 27 of the 1s to go (10% done).");
}

#[test]
fn a_board_on_which_no_swap_is_possible_ends_with_a_message() {
    // The moss takes a tile of the only row in which a line can be made.
    let mut game = level("collect = { 9 = 99 }", "1 1 2 1/_ _ _ %/_ _ _ _");
    play(&mut game, "3,1 r");
    assert!(
        game.status() == Status::Over && game.verdict().starts_with("No swap can make a line"),
        "{}",
        game.verdict()
    );
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_line() {
    let good = text("clear = ['frost']", ". . . ./. ~ . ./. . . .");
    let cases = [
        (". ~ . .", ". ~ ? .", "line 7: '?' is not a cell"),
        (". ~ . .", ". ~ .", "line 7: this row has 3 cells, but the first has 4"),
        (". ~ . .", "1 1~ 1 .", "line 7: cell 1: a line of 3 is standing"),
        ("\n. . . .\n'", "\n\n. $ . .\n'", "line 9: cell 2: this cargo is at the bottom"),
        ("moves = 5", "moves = 500", "line 3: moves must be from 1 to 99"),
        ("moves = 5", "move = 5", "line 3: unknown field `move`"),
        ("moves = 5", "moves = 'five'", "line 3: expected a whole number within its range, not 'five'"),
        ("moves = 5", "moves = 5\nstars = [1, 2, 3]", "line 4: give two scores"),
        (". ~ . .", ".~..", "line 7: put spaces"),
        ("moves = 5", "", "missing field `moves`"),
        ("types = 9", "types = 2", "line 2: types must be"),
        ("'frost'", "'moss'", "line 4: the board has no moss"),
        ("'frost'", "'ice'", "line 4: 'ice' cannot be cleared"),
        ("clear = ['frost']", "collect = { 0 = 5 }", "line 4: the level has the numbers 1 to 9"),
        ("clear = ['frost']", "", "there is no goal"),
        ("'Test'", "\"\\u001b[2J\"", "line 1: a name has"),
        (". . . .\n. ~ . .\n. . . .", "X X X\nX ~ X\nX X X", "line 5: no swap can make a line"),
    ];
    for (right, wrong, message) in cases {
        let error = file::read(&good.replace(right, wrong), None).unwrap_err().0;
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_file_from_a_word_processor_reads_like_a_clean_one() {
    let clean = text("clear = ['frost']", ". . . ./. ~ . ./. . . .");
    let typed = clean.replace("'frost'", "‘Frost’").replace(' ', "\u{a0}");
    assert_eq!(file::read(&typed, None), Ok(file::read(&clean, None).unwrap()));
}

/// Codes name levels by number, so the levels and what their seeds give must stay as they are.
#[test]
fn the_built_in_levels_are_pinned() {
    let mut names = std::collections::BTreeSet::new();
    let outcome = |number| {
        let setup = levels::setup(number, Seed(u64::from(number))).unwrap();
        assert_eq!(code::read(&code::write(&setup).unwrap()).as_ref(), Ok(&setup));
        assert!(names.insert(setup.level().unwrap().name.clone()) && setup.size.rows <= 9 && setup.size.cols <= 8);
        let game = play_at_random(&setup, |_, _, _| {});
        format!("{} {} {}\n", serde_json::to_string(&setup).unwrap(), layout::write(game.board()), game.score())
    };
    let outcomes: String = (1..=levels::COUNT).map(outcome).collect();
    assert_eq!(crc32fast::hash(outcomes.as_bytes()), 2_665_181_378);
}

fn play_at_random(setup: &Setup, mut check: impl FnMut(&JourneyGame, Vec<Event>, &JourneyGame)) -> JourneyGame {
    let mut game = deal::<JourneyGame>(setup);
    let mut rng = Rng::new(Seed(1));
    while game.status() == Status::Playing {
        let before = game.clone();
        let mut events = Events::kept();
        game.play(rng.pick(&game.moves()).expect("a game that goes on has a move"), &mut events).unwrap();
        check(&before, events.into_vec(), &game);
    }
    game
}

fn any_level() -> impl Strategy<Value = String> {
    let odd = prop::sample::select(vec!["_", "_", "~", "=", "X", "XX~", "|", "1|=", "%", "%~", "$", "@", "2#", "3+~"]);
    (3..=12_usize, 3..=12_usize, 3..=7_u8, 1..12_u32).prop_flat_map(move |(rows, cols, types, plain)| {
        let cell = prop_oneof![plain => Just("."), 2 => odd.clone()];
        prop::collection::vec(prop::collection::vec(cell, cols), rows).prop_map(move |mut rows| {
            for cell in rows.last_mut().unwrap() {
                if *cell == "$" {
                    *cell = ".";
                }
            }
            let board = rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("/");
            format!("name = 'Any'\ntypes = {types}\nmoves = 25\ncollect = {{ 1 = 300 }}\nboard = '{board}'")
        })
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn on_any_level_every_cascade_ends_on_a_full_board_that_its_events_explain(text in any_level()) {
        let read = file::read(&text, None);
        prop_assume!(read.is_ok());
        play_at_random(&read.unwrap(), |before, events, after| {
            let old = before.board();
            let new = after.board();
            let mut board = old.clone();
            for event in &events {
                event.apply(&mut board);
            }
            assert_eq!((&board, cascade::lines(new)), (new, vec![]));
            assert!(after.status() != Status::Playing || layout::gaps(new).next().is_none());
            for obstacle in [Obstacle::Frost, Obstacle::Crates, Obstacle::Locks, Obstacle::Cargo] {
                assert!(goals::count(obstacle, new) <= goals::count(obstacle, old));
            }
            assert!(goals::count(Obstacle::Moss, new) <= goals::count(Obstacle::Moss, old) + 1);
            for pos in new.size().positions() {
                assert_eq!(old.floor(pos) == Floor::Hole, new.floor(pos) == Floor::Hole && new[pos].is_none());
                assert!(new[pos].is_none_or(|tile| !tile.is_locked()) || new[pos] == old[pos]);
            }
        });
    }
}

#[test]
fn a_level_is_read_from_a_fence_and_its_lines_keep_their_numbers() {
    let clean = text("collect = { 1 = 5 }", ". . ./. . ./. . .");
    let message = format!("My level:\n```toml\n{clean}```\nEnjoy!");
    assert_eq!(file::read(&message, None).unwrap(), file::read(&clean, None).unwrap());
    assert!(file::read(&message.replace("moves = 5", "moves = 0"), None).unwrap_err().0.starts_with("line 5: moves"));
}

#[test]
fn a_goal_that_no_line_can_reach_gets_a_warning() {
    let warnings = |goal: &str, board: &str| {
        super::unreachable_goals(&file::read(&text(&format!("clear = ['{goal}']"), board), None).unwrap())
    };
    for (goal, sign) in [("crates", "XX"), ("moss", "%"), ("locks", "3|"), ("frost", "3~"), ("cargo", "$")] {
        let said = warnings(goal, &format!("1 1 2 _ {sign}/_ _ 1 _ _/_ _ _ _ 4"));
        assert!(matches!(&said[..], [one] if one.ends_with("at row 1, column 5.")), "{goal}: {said:?}");
        // A special tile bursts across the holes.
        assert!(warnings(goal, &format!("1 1+ 2 _ {sign}/_ _ 1 _ _/_ _ _ _ 4")).is_empty(), "{goal}");
    }
    assert!(warnings("crates", "1 1 2/X _ 1/_ _ _").is_empty());
    for number in 1..=levels::COUNT {
        assert!(super::unreachable_goals(&levels::setup(number, Seed(0)).unwrap()).is_empty(), "{number}");
    }
}

#[test]
fn a_number_may_be_in_quotes() {
    let plain = text("collect = { 1 = 30 }\nstars = [40, 70]", ". . . ./. . . ./. . . .");
    let quoted = ["9", "5", "30", "40", "70"].iter().fold(plain.clone(), |text, n| text.replace(n, &format!("'{n}'")));
    assert_eq!(file::read(&quoted, None).unwrap(), file::read(&plain, None).unwrap());
}
