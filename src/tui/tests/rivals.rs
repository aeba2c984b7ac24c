//! Matches and races on the full screen.

use super::{Player, READABLE, STILL};
use crate::coach::versus::choose;
use crate::engine::{Game, Mode, Opponent, Rules, Seed, Setup, SetupKind, Size, Status};
use crate::games::drop::versus::Match;
use crate::games::testing::{arranged, deal};
use crate::games::{Seat, standard};
use crate::route::Route;

fn against(opponent: Opponent, board: &str, tiles: &str) -> Setup {
    Setup { kind: SetupKind::Match(opponent), ..arranged(Game::Drop, Mode::Versus, board, tiles) }
}

/// A drop of A into column 4 sets off a chain of three, which sends 7 stones.
const GREAT_CHAIN: &str = "....../....../....../....../CBB.../BAA.../CBDC../CDBD..";

/// The columns in each row of the log: the player's, and then the other side's.
fn log(player: &mut Player) -> Vec<Vec<String>> {
    let column = |after_arrow: &str| after_arrow.get(..1)?.parse::<u8>().ok().map(|column| column.to_string());
    let row = |line: &str| line.split('→').skip(1).filter_map(column).collect::<Vec<_>>();
    player.text().lines().map(row).filter(|row| !row.is_empty()).collect()
}

#[test]
fn the_bot_answers_and_undo_takes_both_moves_back() {
    let mut player = Player::playing(standard(Game::Drop, Mode::Versus), STILL);
    for text in ["Next", "Score", "Turn", "Log", "Reset", "Magpie"] {
        player.sees(text);
    }
    let first_turn = log(player.does("3"));
    assert_eq!((first_turn.concat().len(), first_turn[0][0].as_str()), (2, "3"));
    assert!(log(player.does("u")).is_empty());
    assert_eq!(log(player.does("y")), first_turn);
    assert_eq!(player.turns(), 1);
}

#[test]
fn keys_that_come_before_the_answer_are_neither_lost_nor_played_for_the_bot() {
    let mut player = Player::playing(standard(Game::Drop, Mode::Versus), "");
    player.press("1 2 3 4 5");
    assert_eq!(player.turns(), 5);
    let own_columns: Vec<String> =
        log(player.waits(2000).waits(2000)).into_iter().map(|turn| turn[0].clone()).collect();
    assert_eq!(own_columns, ["1", "2", "3", "4", "5"]);
}

#[test]
fn two_players_see_whose_turn_it_is_and_what_waits() {
    let mut player = Player::playing(against(Opponent::Human, "..../..../..../.BB./BAA.", "ACDC"), STILL);
    player.sees("▼Player 1").does("4").sees("▼Player 2").misses("▼Player 1").sees("○3 in 2 drops");
    player.does("1 1").sees("●3 this drop").does("t").sees("Hint: column");
}

#[test]
fn an_attack_and_a_counter_show_without_animation_and_each_side_has_its_score() {
    let mut player = Player::playing(against(Opponent::Human, GREAT_CHAIN, "ADCD"), STILL);
    player.sees("A: 7 stones  A: 7 stones").does("4").sees("7 STONES!").misses("stones  A").sees("A: 7 stones");
    let scores = |player: &mut Player| {
        let row = player.find("Score").unwrap().y + 1;
        player.text().lines().nth(row.into()).unwrap().matches(" 8 ").count()
    };
    assert_eq!(scores(&mut player), 1);
    player.does("4").sees("COUNTER! 7 cancelled").misses("STONES!").misses("○");
    assert_eq!(scores(&mut player), 2);
}

#[test]
fn effects_leave_the_text_of_the_frames_alone() {
    let mut player = Player::playing(against(Opponent::Magpie, GREAT_CHAIN, "ADCD"), "");
    let mut has_countered = false;
    player.does("4");
    for _ in 0..150 {
        for text in [" You ", " Magpie ", "Next", "Score", "Turn", "Log", "assisted"] {
            player.sees(text);
        }
        has_countered |= player.waits(50).find("COUNTER!").is_some();
    }
    assert!(has_countered && !player.is_moving());
}

#[test]
fn a_loss_shows_the_blow_and_a_small_screen_still_has_the_opponents_lines() {
    let mut player = Player::playing(against(Opponent::Human, "C..../D..../C..../D.BB./CBAA.", "ACD"), STILL);
    player.does("5 2 2 2").waits(1000).sees("Player 1 wins!").sees("Player 1's chain ×2").sees("↓#↓");
    let mut player = Player::playing(standard(Game::Drop, Mode::Versus), STILL);
    player.resize(40, 15);
    player.sees("Magpie: \"").misses("more");
}

#[test]
fn a_win_climbs_the_ladder_at_home_and_shows_in_the_scores() {
    let mut player = Player::at(Route::Home, STILL);
    player.clicks("Versus").sees("Grabs every line").does("esc");
    let setup = standard(Game::Drop, Mode::Versus).with_seed(Seed(1));
    let mut player = Player::playing(setup.clone(), STILL);
    let mut game: Match = deal(&setup);
    while game.status() == Status::Playing {
        let is_own = game.seat_to_move() == Seat::First;
        let column = choose(if is_own { Opponent::Heron } else { Opponent::Magpie }, &game).unwrap();
        game = game.after(column).unwrap().0;
        if is_own {
            player.does(&column.to_string());
        }
    }
    player.waits(0).waits(1000).sees("You win!").sees("1 won, 0 lost").does("enter").sees(" Tortoise ");
    player
        .does("esc")
        .sees("next: Tortoise")
        .clicks("Scores")
        .does("right")
        .sees("beat Magpie")
        .does("v")
        .sees("Accuracy");
}

#[test]
fn the_end_card_leads_to_a_race_that_sets_no_best_but_has_a_winner() {
    let setup = Setup { size: Size::new(2, 2), types: 26, ..standard(Game::Drop, Mode::Classic) };
    let mut player = Player::playing(setup, STILL);
    player.does("1 1 2 2").waits(1000).does("f").sees("Saved to send").clicks("More").clicks("Race your ghost");
    player
        .sees("The ghost")
        .sees("Neck and neck")
        .sees("assisted")
        .does("1 2 1 2")
        .waits(1000)
        .sees("The race is a draw");
    player.does("c").sees("The coach").does("1 2 1 2").waits(1000).waits(0).waits(0).sees("The race is a draw");
}

#[test]
fn a_slide_ghost_keeps_its_own_time() {
    let mut player = Player::playing(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", ""), READABLE);
    player.does("left").waits(5000).does("left").waits(1000).does("g").waits(9000).sees("ghost: 0 moves");
    player.does("down").waits(4000).sees("ghost: 1 move").sees("behind").waits(2000).sees("done in 0:05.000");
    player.does("up left left").sees("The ghost wins the race by 0:01.000");
}

#[test]
fn chains_are_said_to_be_ready_only_when_one_is() {
    let versus = |board| against(Opponent::Owl, board, "ACD");
    Player::playing(versus("....../....../....../....../....../......"), STILL).misses("chains ready");
    Player::playing(versus("....../....../....../....../.BB.../BAA..."), STILL).sees("chains ready");
}
