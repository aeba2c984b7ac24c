//! The review, the lessons and practice on the full screen.

use std::collections::BTreeSet;

use jiff::Timestamp;
use ratatui::layout::Position;

use super::{Player, READABLE, Route, STILL};
use crate::engine::{Game, Mode, Rules, Seed, Setup};
use crate::games::record::{Header, Record};
use crate::games::swap::journey::{file, levels};
use crate::games::testing::{arranged, deal};
use crate::games::{GameState, lessons, standard};
use crate::session::Drill;
use crate::tui::screen::Nav;

/// A game that is thrown away in one move, when a chain was there for the taking.
fn blundered(config: &str) -> Player {
    let board = "C..../D..../E..../F..../G..../CBB../BAA..";
    let mut player = Player::playing(arranged(Game::Drop, Mode::Classic, board, "A"), config);
    player.does("1").waits(1000);
    player
}

#[test]
fn a_hint_marks_the_cells_of_its_chain() {
    let mut player = Player::playing(arranged(Game::Drop, Mode::Classic, "..../..../.BB./BAA.", "A"), READABLE);
    player.misses("*B*").does("t").sees("chain of 2");
    assert_eq!((player.text().matches("*A*").count(), player.text().matches("*B*").count()), (2, 3));
}

#[test]
fn a_review_holds_both_moves_still_and_then_plays_them_in_step() {
    let mut player = blundered("[display]\nascii = true\n");
    player.does("v").sees("Accuracy").sees("[Story]").sees("It turned at move 1.").clicks("All moves");
    player.sees("1 blunder").sees("Drops to live").sees("if the coach played on").sees("cost at your strength");
    player.clicks("Board").sees("[Turning point]").sees("You: column 1").sees("Better: column").sees("ends the game");
    assert!(!player.waits(5000).misses("step 1").is_moving());
    assert_eq!(player.clicks("Watch").text().matches("step 1 of 1").count(), 2);
    assert!(!player.waits(5000).sees("+3").is_moving());
    player.clicks("Rewind").misses("step 1");
}

#[test]
fn the_tiles_that_a_reason_is_not_about_are_dimmed_with_or_without_colour() {
    for config in [READABLE.into(), format!("{READABLE}theme = 'monochrome'")] {
        let mut player = blundered(&config);
        let text = player.does("v v v").misses("*A*").text();
        let (row, line) = (0..).zip(text.lines()).find(|(_, line)| line.matches(" G ").count() == 2).unwrap();
        let style_at = |byte: usize, player: &mut Player| {
            player.frame()[Position::new(line[..byte].chars().count() as u16 + 1, row)].style()
        };
        // The full column is the point of the player's move, and no part of the better one.
        let [own, better] = [line.find(" G "), line.rfind(" G ")].map(|byte| style_at(byte.unwrap(), &mut player));
        assert_ne!(own, better, "{config}");
    }
}

#[test]
fn trying_a_move_again_leads_back_to_the_review() {
    let mut player = blundered(STILL);
    player.does("v right e").sees("Undo").sees("Esc Back").does("4 esc").sees("[Turning point]");
    player.does("e").clicks("Pause").clicks("Menu").sees("Continue").does("enter").sees("Esc Menu");
}

#[test]
fn where_only_one_board_fits_the_two_moves_take_turns() {
    let mut player = reviewing(ARCADE, STILL);
    player.resize(40, 15);
    player.does("left").sees("points.").does("p").sees("You: ").misses("Better:").misses("▼").misses("▲");
    player.waits(1000).waits(1000).sees("Better: ");
}

#[test]
fn a_blunder_comes_back_for_practice_and_a_miss_is_due_the_next_day() {
    let mut player = blundered(STILL);
    player.does("esc n").sees("1 due").clicks("Practise").sees("column 1.");
    player.does("1").sees("That costs about").does("enter 4").sees("Solved!").sees("starts a chain").sees("0 of 1");
    player.does("enter").sees("none due").sees("comes back on");
    player.waits(25 * 60 * 60 * 1000).does("esc n").sees("1 due");
}

#[test]
fn a_lesson_can_be_failed_retried_and_finished_and_leads_to_the_next() {
    let mut player = Player::at(Route::Learn(Some(Game::Drop)), STILL);
    player
        .clicks("Drop 3")
        .sees("1 of 2")
        .sees("drop left")
        .does("1")
        .sees("Not this way")
        .does("enter 4")
        .sees("Solved!");
    player.clicks("Next").sees("2 of 2").does("t").sees("Hint: column 3").does("3").sees("Next lesson");
    player.does("enter").sees("Drop lesson 4").does("esc");
    assert_eq!(player.text().matches("✓ done").count(), 1);
}

#[test]
fn every_lesson_has_room_for_its_words() {
    for numbered in lessons::all() {
        let last_word = numbered.lesson.text.rsplit(' ').next().unwrap();
        Player::at(Route::Drill(Drill::lesson(numbered)), STILL)
            .sees(last_word)
            .sees(if numbered.lesson.exercises[0].moves.is_some() { " left" } else { "Now" });
    }
}

#[test]
fn in_practice_a_move_overtakes_the_hint_that_the_coach_is_working_on() {
    let mut player = blundered(STILL);
    player.does("esc n").clicks("Practise");
    // No time passes between these keys, and the hint counts whether or not it has come.
    player.press("t 4");
    player.waits(0).sees("Solved!").sees("0 of 1").misses("Hint:");
}

#[test]
fn a_slow_file_is_read_behind_a_stand_in_which_gives_way_to_the_screen() {
    let after_reading = |text: String| {
        let mut player = Player::at(Route::Home, STILL);
        let (disk, file) = std::sync::mpsc::channel();
        let reading =
            player.app.context.services.jobs.spawn(move |_| {
                Ok(Route::Replay { record: Record::read(file.recv().unwrap()).unwrap(), made: Some(0) })
            });
        player.app.navigate(Nav::Go(Route::Pending(Box::new(reading))));
        player.sees("Reading the game");
        disk.send(text).unwrap();
        player.settle();
        player
    };
    let setup = arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", "");
    let text = Header::new(setup, Timestamp::UNIX_EPOCH).to_string() + "0 D\n0 U\n";
    after_reading(text.clone()).sees("move 0 of 2").does("esc").misses("move 0 of");
    let mut player = after_reading(text + "0 nonsense\n");
    player.sees("The game cannot be opened.").sees("line 5").does("esc").misses("cannot be opened");
}

#[test]
fn a_habit_leads_the_review_and_then_learn_practice_and_scores() {
    // Every tile goes on the first column that has room, though a low one is free.
    let setup = Setup { seed: Seed(4), ..standard(Game::Drop, Mode::Classic) };
    let mut player = Player::playing(setup, STILL);
    for drop in 0..36 {
        player.does(&(drop / 7 + 1).min(5).to_string());
    }
    player
        .does("1")
        .waits(1000)
        .does("v")
        .sees("moves where that")
        .clicks("Habit")
        .sees(", as in move ")
        .sees("Lesson (n)");
    player.does("esc esc n").sees("your habit").sees("% of the time").does("esc").clicks("Scores");
    player.sees("in your last game");
}

fn reviewing(record: &str, config: &str) -> Player {
    let mut player = Player::at(Route::Review(Record::read(record.into()).unwrap()), config);
    player.waits(0);
    player
}

const ARCADE: &str = include_str!("../../../tests/fixtures/reviews/arcade.tilefall");
const LOST_MATCH: &str = include_str!("../../../tests/fixtures/reviews/versus-loss.tilefall");

#[test]
fn a_play_out_counts_stones_in_a_match_and_the_goals_in_a_level() {
    let setup = arranged(Game::Drop, Mode::Versus, "....../....../....../....../....../....../.BB.../BAA...", "ACD");
    let record = Header::new(setup, Timestamp::UNIX_EPOCH).to_string() + "0 4\n";
    reviewing(&record, STILL).does("v v p").waits(1000).sees("stones sent");
    let setup = levels::setup(14, Seed(1)).unwrap();
    let first = deal::<GameState>(&setup).moves()[0];
    let record = format!("{}0 {first}\n", Header::new(setup, Timestamp::UNIX_EPOCH));
    reviewing(&record, STILL).does("v v").sees("frost to go");
}

#[test]
fn the_whole_story_is_on_the_first_page_and_one_key_plays_it_or_opens_its_lesson() {
    let mut player = reviewing(include_str!("../../../tests/fixtures/reviews/marathon-400.tilefall"), STILL);
    player.sees("[Story] Turning point  Good play  Habit  Move 7").misses("▼ more");
    player.sees("Chains of 4 or more: 0 v 2080").sees("move 51").sees("for 630 points").sees("moves where that");
    player.does("n").sees("Stairs").does("esc p").sees("[Good play]").sees("step 1 of 6");
    for _ in 0..6 {
        player.waits(1000);
    }
    player.sees("+650 · step 6 of 6");
}

#[test]
fn a_review_has_no_tabs_until_it_is_complete() {
    let replay = Route::Replay { record: Record::read(LOST_MATCH.into()).unwrap(), made: Some(0) };
    let mut player = Player::at(replay, STILL);
    player.resize(40, 15);
    player.press("v");
    // Moves are graded in batches, and any frame may come between two of them.
    let mut early_frames = BTreeSet::new();
    while player.app.context.services.jobs.is_busy() {
        early_frames.insert(player.text());
    }
    let complete = player.waits(0).sees("[Story]").misses("thinking").text();
    for frame in early_frames {
        if frame.contains("The coach is thinking") {
            assert!(frame.starts_with(" Review ·") && !frame.contains("Story"), "{frame}");
        } else {
            assert_eq!(frame.lines().next(), complete.lines().next(), "the tabs changed");
        }
    }
}

#[test]
fn a_lost_match_shows_the_winning_chain_and_the_answer_to_it() {
    let mut player = reviewing(LOST_MATCH, STILL);
    player.clicks("The attack").sees("Beaver: moves 30 to 35").does("p");
    for _ in 0..15 {
        player.waits(1000);
    }
    player.sees("7 stones sent").sees("stones fell").clicks("Turning point").sees("Move 34").sees("Better: column 5");
}

#[test]
fn only_the_losers_board_is_called_buried_and_the_stones_that_did_it_stand_out() {
    let mut player = reviewing(LOST_MATCH, STILL);
    player.does("e");
    for column in ["6", "3", "5", "5"] {
        player.does(column).waits(2000);
    }
    let buried = player.waits(2000).sees("Beaver wins").sees("7 stones").find("BURIED").unwrap();
    assert!(buried.x < 26 && player.text().matches("↓#↓").count() == 5, "{}", player.text());
}

#[test]
fn on_the_smallest_screen_the_story_scrolls_and_no_board_or_sentence_is_cut() {
    let mut player = reviewing(LOST_MATCH, STILL);
    player.resize(40, 15);
    player.misses("Lesson (n)");
    while player.find("▼ more").is_some() {
        player.clicks("▼ more");
    }
    player.sees("Lesson (n)").does("right right").sees("columns 5, 3 and").sees("You: column").misses(" more ─");
}

#[test]
fn arrows_leave_the_label_of_a_small_special_tile_readable() {
    let board = "1 1 2 3 4/3 4 1+ 5 2/2 5 3 4 5/4 3 5 2 3/5 2 4 3 2";
    let level = format!("name = 'Cross'\nmoves = 9\nclear = ['moss']\nboard = '{board}/% % % % %'");
    let record = Header::new(file::read(&level, None).unwrap(), Timestamp::UNIX_EPOCH).to_string();
    let mut player = reviewing(&(record + "0 3,1 d\n"), STILL);
    player.resize(40, 15);
    player.does("v v").sees("+1+").misses("↑1+").misses("↑+1+↑");
}

#[test]
fn the_names_of_the_lessons_line_up() {
    let mut player = Player::at(Route::Learn(Some(Game::Swap)), STILL);
    player.resize(100, 40);
    let columns = ["Make a Cross", "Mind the goal", "Moving one tile"].map(|name| player.find(name).unwrap().x);
    assert_eq!(columns, [columns[0]; 3]);
}
