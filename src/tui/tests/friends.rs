//! Challenges and live games on the full screen. No socket is opened.

use std::sync::LazyLock;

use super::{Player, Route, STILL};
use crate::clock::Now;
use crate::engine::{Game, Mode, Setup};
use crate::friend::LinkEvent;
use crate::friend::testing::{GUEST, HOST, Wire, invitation};
use crate::games::standard;
use crate::games::testing::arranged;
use crate::session::Lobby;
use crate::workshop::day_tokens;

fn named(name: &str, config: &str) -> String {
    format!("{config}\n[player]\nname = '{name}'")
}

fn two_from_the_goal() -> Setup {
    arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", "")
}

impl Player {
    fn pastes(&mut self, text: &str) -> &mut Self {
        self.paste(text);
        self.waits(0)
    }

    fn copied(&mut self) -> String {
        self.frame();
        self.app.take_copied_text().unwrap()
    }
}

struct Table {
    players: Vec<Player>,
    wire: Wire,
}

impl Table {
    fn new(setup: &Setup, config: &str) -> Self {
        let mut table = Self { players: Vec::new(), wire: Wire::default() };
        for side in [HOST, GUEST] {
            table.players.push(Player::at(Route::Home, &named("Bob", config)));
            table.players[side].app.context.services.network = table.wire.network(side);
        }
        let (link, ticket) = table.wire.invite(&table.players[HOST].app.context.services.store);
        let mut lobby = Lobby::on(link, ticket, Some(setup.clone()), &table.players[HOST].app.context.services);
        table.players[GUEST].pastes(&invitation().write()).does("enter");
        table.waits(0);
        assert_eq!(lobby.is_ready(), Ok(true));
        let controller = lobby.start(table.players[HOST].now).unwrap();
        table.players[HOST].show(controller);
        table.waits(0);
        table
    }

    fn waits(&mut self, millis: u64) {
        for step in [millis, 0, 0, 0, 0] {
            for player in &mut self.players {
                player.waits(step);
            }
            self.wire.carry();
        }
    }

    fn does(&mut self, side: usize, keys: &str) -> &mut Player {
        self.players[side].does(keys);
        self.waits(0);
        &mut self.players[side]
    }
}

fn challenge(config: &str) -> (Player, String) {
    let mut ann = Player::playing(two_from_the_goal(), &named("Ann", config));
    let message = ann.does("down").waits(9000).does("up left left").waits(1000).does("x").copied();
    (ann, message)
}

/// A player at the table, whose two friends have played the day.
fn with_friends(config: &str) -> Player {
    static DAYS: LazyLock<String> =
        LazyLock::new(|| day_tokens(Now::simulated().today(), &["Ann".into(), "Cat".into()]).unwrap().join("\n"));
    let mut player = Player::at(Route::Home, config);
    player.pastes(&DAYS).sees("2 new, 0 known already");
    player
}

/// A player on each screen that only a friend leads to.
pub fn every_friends_screen(config: &str) -> Vec<Player> {
    let (sender, message) = challenge(config);
    let mut players = vec![sender];
    for text in [message, invitation().write()] {
        players.push(Player::at(Route::Home, config));
        players.last_mut().unwrap().pastes(&text).sees("Ann ");
    }
    players.push(Player::at(Route::invite(two_from_the_goal()), config));
    players.push(Player::at(Route::invite(two_from_the_goal()), &named("Bob", config)));
    for keys in ["", "m", "f", "left enter", "up left enter", "enter 1 2 3"] {
        players.push(with_friends(config));
        players.last_mut().unwrap().does(keys);
    }
    for setup in [standard(Game::Drop, Mode::Versus), two_from_the_goal()] {
        players.extend(Table::new(&setup, config).players);
    }
    players
}

#[test]
fn a_challenge_is_one_key_and_its_answer_shows_who_won() {
    let (mut ann, message) = challenge(STILL);
    ann.sees("Ann challenges you").sees("tilefall-c1-");
    let mut bob = Player::at(Route::Home, &named("Bob", STILL));
    bob.pastes(&message).sees("Ann: 4 moves in 0:09.000").does("enter").sees("Racing Ann");
    let answer = bob.does("left").waits(2000).does("left").waits(1000).sees("You win!").clicks("Answer Ann").copied();
    ann.does("esc esc").pastes(&answer).sees("Bob wins the race by 0:07.000.").sees("Against Bob: 0 won, 1 lost");
    ann.does("esc").clicks("Daily").clicks("Bob").sees("Your record: 0 won, 1 lost").sees("lost, 0:09.0* to 0:02.0");
    assert!(ann.app.close(Now::simulated()).0.join("\n").contains(&message), "it is printed on leaving");
}

#[test]
fn an_invitation_says_where_it_leads_before_anything_connects() {
    let mut bob = Player::at(Route::Home, STILL);
    bob.pastes(&invitation().write()).sees("Ann invites you").sees("This connects to 127.0.0.1:7457 and [::1]:7457.");
    bob.misses("network").does("enter").sees("Your name").does("enter").sees("There is no network here.");
    bob.does("esc").pastes(&invitation().write()[..60]).sees("The invitation is cut off");
}

#[test]
fn a_name_is_asked_for_once_when_the_player_first_shares() {
    for (keys, heading) in [("q u i t x backspace enter", "quit challenges you"), ("enter", "A friend challenges you")]
    {
        let mut player = Player::playing(two_from_the_goal(), STILL);
        player.does("left left").waits(1000).does("x").sees("Your name").does(keys).sees(heading);
        player.does("esc x").sees(heading);
    }
}

#[test]
fn a_daily_is_raced_against_the_table_and_a_friends_board_opens_only_after_it() {
    let mut player = with_friends(STILL);
    player
        .does("up v")
        .sees("Best so far: Ann, 1st try")
        .does("right v")
        .sees("Week")
        .sees("to pass")
        .clicks("Drop Marathon")
        .does("enter 1")
        .waits(1000);
    player.sees("After 1 drop").sees("Ann").sees("of 3, in points").misses("assisted");
    player.press(&"1 ".repeat(14));
    player.waits(1000).waits(1000).sees("of 3 so far").sees("this week").clicks("The day's table");
    player.does("right up enter").sees("move 0 of").sees("'s Drop").does("esc v").sees("Accuracy");
}

#[test]
fn a_friend_is_renamed_merged_and_removed_from_their_page() {
    let mut player = with_friends(STILL);
    player.does("f").clicks("Ann").clicks("Rename").does("e enter").sees("Anne").clicks("Merge").clicks("Cat");
    player.sees("Your name").misses("Anne").clicks("Cat").clicks("Remove").clicks("Yes").does("esc").misses("Week");
}

#[test]
fn the_key_that_quits_asks_before_it_gives_a_race_up() {
    let mut table = Table::new(&two_from_the_goal(), STILL);
    table.waits(4000);
    table.does(HOST, "down q").sees("Resign and quit").press("q");
    assert!(table.players[HOST].app.has_quit());
}

#[test]
fn resigning_is_asked_about_and_ends_the_match_for_both() {
    let mut table = Table::new(&standard(Game::Drop, Mode::Versus), STILL);
    table.does(HOST, "3").clicks("Resign").sees("Your friend wins this game.");
    table.does(HOST, "down enter").waits(1000).sees("You resigned.");
    table.players[GUEST].waits(1000).sees("Ann gave up, so you win!").sees("1 won, 0 lost");
}

#[test]
fn a_match_shows_whose_turn_it_is_the_connection_and_who_has_left() {
    let mut table = Table::new(&standard(Game::Drop, Mode::Versus), STILL);
    table.does(GUEST, "1").sees("▼Ann").sees("It is Ann's turn.").misses("Undo").misses("Hint");
    table.does(HOST, "3 t").sees("▼Bob").sees("A live game has no hints.");
    table.players[GUEST].sees("Your drop.").sees("▼You").sees("→3");
    table.wire.tell(HOST, LinkEvent::Down);
    table.does(HOST, "").sees("No connection to Bob.");
    table.wire.cut();
    table.does(HOST, "").misses("No connection");
    table.does(GUEST, "esc").sees("Leave the game").clicks("Leave the game").sees("Continue Drop against Ann");
    table.does(HOST, "").sees("Bob has left.");
}

#[test]
fn a_race_counts_down_waits_for_the_slower_and_a_rematch_is_one_key() {
    let mut table = Table::new(&two_from_the_goal(), STILL);
    table.does(HOST, "left").sees("Get ready").sees("The race has not started yet.");
    table.waits(4000);
    table.does(HOST, "left left").waits(1000).sees("Bob plays on");
    table.does(GUEST, "").sees("done in 0:01.000").waits(2000);
    table.does(GUEST, "left left").waits(1000).sees("Ann wins").sees("In all: 0 won, 1 lost");
    table.does(HOST, "r").sees("You win!").sees("Waiting for Bob");
    table.does(GUEST, "").sees("Ann wants a rematch.");
    table.does(GUEST, "r");
    table.does(GUEST, "").sees("Get ready");
}

#[test]
fn a_race_is_settled_behind_its_review() {
    let mut table = Table::new(&two_from_the_goal(), STILL);
    table.waits(4000);
    table.does(HOST, "left left").waits(1000).does("v").sees("Review");
    table.does(HOST, "enter e").sees("That would end the live game.");
    table.does(GUEST, "left left");
    assert!(table.players.iter().all(|player| player.app.context.services.store.history().len() == 1));
}

#[test]
fn a_host_whose_guest_left_before_the_first_drop_waits_again_on_the_same_invitation() {
    let mut table = Table::new(&standard(Game::Drop, Mode::Versus), STILL);
    table.does(GUEST, "esc").clicks("Leave the game");
    table.does(HOST, "").sees("Press i to wait again").does("i").sees("tilefall-i1-");
    assert!(!table.players[HOST].app.wants_mouse(), "the token can be selected");
    table.players[GUEST].pastes(&invitation().write()).does("enter");
    table.does(HOST, "").sees("Your drop.");
    assert!(table.players[HOST].app.wants_mouse());
}

#[test]
fn the_help_and_the_footer_of_a_live_game_offer_only_what_works() {
    let mut table = Table::new(&standard(Game::Drop, Mode::Classic), STILL);
    let player = table.does(HOST, "");
    player.resize(120, 50);
    for _ in 0..2 {
        player.misses("Reset").misses("Undo").misses("Hint").misses("Pause").does("?");
    }
}

#[test]
fn a_challenge_that_is_pasted_during_a_game_opens_and_the_game_is_kept() {
    let (_, message) = challenge(STILL);
    let mut bob = Player::playing(standard(Game::Drop, Mode::Classic), STILL);
    bob.does("1").pastes(&message).sees("Ann challenges you").does("esc").sees("Continue Drop");
}

#[test]
fn the_standings_keep_up_with_a_player_who_outruns_the_animation() {
    let mut player = with_friends("");
    player.does("right enter").press("1 2 3");
    player.sees("After 2 drops");
}

#[test]
fn the_cursor_stays_with_a_friend_when_the_rows_change_places() {
    let mut player = with_friends(STILL);
    player.does("left down").sees("Against ");
    let leader = if player.find("Against Ann").is_some() { "Against Ann" } else { "Against Cat" };
    // Nobody has points in the week before, which puts the player first.
    player.does(&"pageup ".repeat(7)).sees(leader);
}
