//! Two sessions that play each other over a wire in memory.

use super::*;
use crate::engine::{Rng, Seed, Setup, Status};
use crate::friend::testing::{GUEST, HOST, Wire};
use crate::friend::{LineState, Link, LinkEvent, Message};
use crate::games::testing::every_mode;
use crate::games::{Move, Seat};
use crate::progress::Friends;
use crate::store::FriendResult;

struct Table {
    sessions: Vec<Session>,
    stores: [(tempfile::TempDir, Store); 2],
    wire: Wire,
    now: Now,
}

impl Table {
    /// Seats Ann and Bob. The countdown of a race has yet to run.
    fn new(setup: Setup) -> Self {
        let (wire, ends) = Wire::new();
        let mut table = Self { sessions: Vec::new(), stores: [scratch(), scratch()], wire, now: now() };
        for (side, (link, ticket)) in ends.into_iter().enumerate() {
            let mut lobby = Lobby::on(link, ticket, (side == HOST).then(|| setup.clone()));
            assert_eq!(lobby.is_ready(), Ok(true));
            table.sessions.push(lobby.start(&table.stores[side].1, table.now).unwrap().0);
            table.exchange();
        }
        table
    }

    fn versus() -> Self {
        Self::new(standard(Game::Drop, Mode::Versus))
    }

    fn exchange_once(&mut self) {
        for session in &mut self.sessions {
            while session.exchange_with_friend(self.now).is_some() {}
        }
    }

    fn exchange(&mut self) {
        for _ in 0..5 {
            self.exchange_once();
            self.wire.carry();
        }
    }

    fn try_move(&mut self, side: usize, text: &str) -> Result<(), String> {
        let choice = self.sessions[side].state().read_move(text).unwrap();
        self.sessions[side].play(choice, self.now).1.map_err(|refusal| refusal.0)
    }

    /// Plays at random, with cuts that lose what is on its way, until both have finished or for `most` steps.
    fn play_at_random(&mut self, rng: &mut Rng, most: usize) {
        for _ in 0..most {
            self.now += Duration::from_secs(1);
            let session = &mut self.sessions[rng.below(2)];
            if let Some(choice) = rng.pick(&session.state().moves()) {
                let _ = session.play(choice, self.now);
            }
            self.exchange_once();
            if rng.below(5) == 0 { self.wire.cut() } else { self.wire.carry() }
        }
        self.exchange();
    }

    fn moves(&self, side: usize) -> Vec<Move> {
        self.sessions[side].round().steps().iter().map(|step| step.choice).collect()
    }

    fn results(&self, side: usize) -> Vec<Option<FriendResult>> {
        let store = &self.stores[side].1;
        let history = store.history();
        let friends = Friends::of(&history, store.entries());
        history.iter().map(|game| friends.result_of(game)).collect()
    }
}

#[test]
fn a_match_is_the_same_from_both_sides_and_a_rematch_changes_who_starts() {
    let mut table = Table::versus();
    let mut rng = Rng::new(Seed(1));
    for first in [HOST, GUEST, HOST] {
        assert!(table.try_move(1 - first, "1").unwrap_err().ends_with("'s turn."));
        table.play_at_random(&mut rng, 700);
        assert_eq!(table.moves(HOST), table.moves(GUEST));
        let [host, guest] = [HOST, GUEST].map(|side| table.sessions[side].state().clone());
        assert_eq!(host.board_of(Seat::First), guest.board_of(Seat::Second));
        assert!(
            host.status() != Status::Playing && guest.status() != Status::Playing && host.status() != guest.status()
        );

        table.sessions[GUEST].ask_for_rematch();
        table.exchange();
        assert_eq!(table.sessions[HOST].friend_in_words().unwrap(), "Bob wants a rematch.");
        table.sessions[HOST].ask_for_rematch();
        table.exchange_once();
        table.wire.cut();
        table.exchange();
        assert!(table.moves(HOST).is_empty() && table.moves(GUEST).is_empty());
    }
    let won = |side| table.results(side).into_iter().filter(|&result| result == Some(FriendResult::Won)).count();
    assert_eq!((table.results(HOST).len(), won(HOST) + won(GUEST)), (3, 3));
}

#[test]
fn in_every_mode_each_racer_has_the_others_moves_and_never_sees_their_board() {
    for setup in every_mode(Seed(2)).into_iter().filter(|setup| check_raceable(setup).is_ok()) {
        let mut table = Table::new(setup.clone());
        let opening = table.sessions[HOST].state().moves()[0];
        assert!(table.sessions[HOST].play(opening, table.now).1.is_err(), "the countdown is running");
        table.play_at_random(&mut Rng::new(Seed(1)), 40);
        for side in [HOST, GUEST] {
            table.sessions[side].update_race(table.now);
            let session = &table.sessions[side];
            let race = session.race().unwrap();
            assert_eq!(race.rival().state(), table.sessions[1 - side].state(), "{}", setup.title());
            assert_eq!((session.setup(), race.is_board_on_show()), (&setup, session.is_over()));
        }
    }
}

#[test]
fn a_race_is_filed_when_both_have_finished_and_by_the_clock_only_if_both_had_one() {
    for (is_guest_timed, hosts_result) in [(true, FriendResult::Won), (false, FriendResult::Lost)] {
        let mut table = Table::new(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", ""));
        if !is_guest_timed {
            table.sessions[GUEST].leave_untimed();
        }
        table.now += Duration::from_secs(4);
        for text in ["D", "U", "L2"] {
            table.try_move(HOST, text).unwrap();
        }
        table.exchange();
        assert_eq!(table.sessions[HOST].played().clock, Duration::from_secs(1), "the clock starts with the race");
        assert!(table.results(HOST).is_empty() && table.stores[HOST].1.saves().count() == 1);
        table.now += Duration::from_secs(1);
        table.try_move(GUEST, "L2").unwrap();
        table.exchange();
        assert_eq!(table.results(HOST), [Some(hosts_result)]);
        assert!(matches!(table.results(GUEST)[..], [Some(result)] if result != hosts_result));
    }
}

#[test]
fn a_live_game_has_no_help_and_no_reset() {
    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    let session = &mut table.sessions[HOST];
    assert!(session.undo(table.now).is_err() && session.restart(Restart::NewDeal, table.now).is_err());
    assert!(session.why_no_hints().is_some() && !session.played().is_assisted());
}

#[test]
fn a_wrong_move_or_position_breaks_the_game_off_on_both_sides_and_loses_nothing() {
    let moves = |texts: &[&str]| {
        let moves = texts.iter().map(|&text| (0, text.to_owned())).collect();
        Message::Moves { game: 1, first: 1, moves, position: 0, untimed: false }
    };
    let wrong = [
        (moves(&["9"]), "breaks the rules"),
        (moves(&["undo"]), "breaks the rules"),
        (moves(&["1", "1"]), "breaks the rules"),
        (moves(&["1"]), "different positions"),
        (Message::Have { game: 1, count: 7 }, "lacks moves"),
        (Message::Deal { game: 2, setup: Box::new(standard(Game::Drop, Mode::Classic)) }, "not agreed"),
    ];
    for (message, cause) in wrong {
        let mut table = Table::versus();
        table.try_move(HOST, "1").unwrap();
        table.exchange();
        table.wire.tell(HOST, LinkEvent::Received(message));
        table.exchange();
        for side in [HOST, GUEST] {
            assert!(matches!(table.sessions[side].line(), LineState::Broken(why) if why.0.contains(cause)), "{cause}");
            assert_eq!(resume(&table.stores[side].1).round().steps().len(), 1);
        }
    }
}

#[test]
fn leaving_tells_the_friend_and_the_secret_is_in_no_record() {
    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    table.sessions.remove(HOST);
    table.exchange();
    let guest = &table.sessions[0];
    assert_eq!((guest.friend_in_words().unwrap(), guest.round().steps().len()), ("Ann has left.".into(), 1));
    let folder = table.stores[HOST].0.path();
    let ticket = &files(&folder.join("live-v1"))[0];
    assert!(fs::read_to_string(ticket).unwrap().contains("[7,7,7,"));
    assert!(!fs::read_to_string(&files(&folder.join("saves"))[0]).unwrap().contains("7,7"));
}

#[test]
fn a_game_whose_ticket_is_cut_says_so_and_keeps_its_moves() {
    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    table.sessions.clear();
    let (folder, store) = &table.stores[HOST];
    let ticket = &files(&folder.path().join("live-v1"))[0];
    let intact = fs::read(ticket).unwrap();
    for length in 0..intact.len() {
        fs::write(ticket, &intact[..length]).unwrap();
        let mut session = resume(store);
        assert!(session.reconnect(&crate::friend::Network::default(), table.now).unwrap_err().0.contains("is lost"));
        assert_eq!(session.round().steps().len(), 1);
    }
}

/// The samples were written from `docs/protocol.md`, checksums and all.
#[test]
fn the_protocol_is_pinned() {
    let guest_after = |messages: &str| {
        let (link, ticket, events) = Link::scripted();
        let mut lobby = Lobby::on(link, ticket, None);
        for line in messages.lines().take(4).filter(|line| !line.contains(r#""game":2"#)) {
            events.send(LinkEvent::Received(Message::read(line.as_bytes()).unwrap())).unwrap();
        }
        assert_eq!(lobby.is_ready(), Ok(true));
        let (_folder, store) = scratch();
        let (mut session, _) = lobby.start(&store, now()).unwrap();
        if session.exchange_with_friend(now()).is_some() {
            play(&mut session, "1");
            session.exchange_with_friend(now());
        }
        assert_eq!(*session.line(), LineState::Up);
        session.race().map_or(session.played(), Race::rival).round.steps().len()
    };
    assert_eq!(guest_after(include_str!("../../../tests/fixtures/parsers/messages-match")), 3);
    assert_eq!(guest_after(include_str!("../../../tests/fixtures/parsers/messages-race")), 2);
}

/// Plays a match up to its last drop, which is made while the line is down. Returns the side that made it.
fn finish_while_cut_off(table: &mut Table) -> usize {
    let mut side = HOST;
    loop {
        let choice = table.sessions[side].state().moves()[0];
        table.sessions[side].play(choice, table.now).1.unwrap();
        if table.sessions[side].is_over() {
            table.wire.tell(side, LinkEvent::Down);
            table.exchange_once();
            return side;
        }
        table.exchange();
        side = 1 - side;
    }
}

#[test]
fn a_finished_game_stays_saved_while_the_friend_lacks_its_end() {
    let mut table = Table::versus();
    let side = finish_while_cut_off(&mut table);
    table.sessions.clear();
    let (folder, store) = &table.stores[side];
    assert_eq!((store.saves().count(), store.history().len(), files(&folder.path().join("live-v1")).len()), (1, 0, 1));
}

#[test]
fn a_game_that_is_left_before_any_move_is_called_off_on_both_sides() {
    let mut table = Table::versus();
    table.sessions.remove(HOST);
    table.exchange();
    table.sessions.clear();
    for (folder, store) in &table.stores {
        assert!(store.saves().next().is_none() && files(&folder.path().join("live-v1")).is_empty());
    }
}

#[test]
fn the_clock_of_a_live_race_cannot_be_stopped() {
    let mut table = Table::new(standard(Game::Slide, Mode::Classic));
    let session = &mut table.sessions[HOST];
    session.pause(table.now);
    session.unpause(table.now + Duration::from_secs(1));
    session.pause(table.now + Duration::from_secs(4));
    assert_eq!(session.clock(table.now.instant + Duration::from_secs(10)), Duration::from_secs(7));
}
