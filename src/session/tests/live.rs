//! Two sessions that play each other over a wire in memory.

use super::challenges::{challenge_of, opened, solve};
use super::*;
use crate::engine::{PlayerId, PlayerName, Rng, Seed, Setup, Status};
use crate::friend::testing::{GUEST, HOST, Wire, invitation};
use crate::friend::{Greeting, Role, Ticket};
use crate::friend::{LineState, LinkEvent, Message};
use crate::games::record::{LiveGame, TicketId};
use crate::games::testing::every_mode;
use crate::games::{Move, Seat};
use crate::store::FriendResult;

struct Table {
    sessions: Vec<Controller>,
    stores: [(tempfile::TempDir, Store); 2],
    wire: Wire,
    now: Now,
}

impl Table {
    /// Seats Ann and Bob. The countdown of a race has yet to run.
    fn new(setup: Setup) -> Self {
        Self::with_stores(setup, [scratch(), scratch()])
    }

    fn with_stores(setup: Setup, stores: [(tempfile::TempDir, Store); 2]) -> Self {
        let mut table = Self { sessions: Vec::new(), stores, wire: Wire::default(), now: now() };
        let (link, ticket) = table.wire.invite(&table.stores[HOST].1);
        let host = Lobby::on(link, ticket, Some(setup), &table.services(HOST));
        let guest = Lobby::accept(invitation(), "Bob".parse().unwrap(), &table.services(GUEST), table.now);
        let Ok(Accepted::Connecting(guest)) = guest else { panic!() };
        for mut lobby in [host, *guest] {
            table.exchange();
            assert_eq!(lobby.is_ready(), Ok(true));
            table.sessions.push(lobby.start(table.now).unwrap());
        }
        table.exchange();
        table
    }

    fn services(&self, side: usize) -> Services {
        Services { network: self.wire.network(side), ..Services::offline(self.stores[side].1.clone()) }
    }

    /// Has the first of the players who are still there leave.
    fn next_leaves(&mut self) {
        self.sessions.remove(0).leave(self.now);
    }

    fn slide_race() -> Self {
        let mut table = Self::new(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", ""));
        table.now += Duration::from_secs(4);
        table
    }

    fn records(&self) -> [Vec<String>; 2] {
        self.stores.each_ref().map(|(_, store)| standings(store))
    }

    fn versus() -> Self {
        Self::new(standard(Game::Drop, Mode::Versus))
    }

    fn exchange_once(&mut self) {
        for session in &mut self.sessions {
            while session.poll(Readiness::Ready, self.now).is_some() {}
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
        self.sessions[side].play(choice, self.now).map(drop).map_err(|refused| refused.why)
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
        let results = Friends::read(&store.refresh_with_friends()).results_by_game();
        store.history().iter().map(|game| results.get(&game.header.started).map(|&(_, result)| result)).collect()
    }
}

fn line(session: &Session) -> &LineState {
    &session.live().unwrap().peer.line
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

        table.sessions[GUEST].does(Command::Rematch);
        table.exchange();
        assert_eq!(table.sessions[HOST].friend_in_words().unwrap(), "Bob wants a rematch.");
        table.sessions[HOST].does(Command::Rematch);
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
        assert!(table.sessions[HOST].play(opening, table.now).is_err(), "the countdown is running");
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
            table.sessions[GUEST].does(Command::LeaveUntimed);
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
    assert!(session.command(Command::Hint, table.now).is_err() && !session.played().is_assisted());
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
            assert!(matches!(line(&table.sessions[side]), LineState::Broken(why) if why.0.contains(cause)), "{cause}");
        }
        table.sessions.clear();
        assert!(table.stores.iter().all(|(_, store)| resume(store).round().steps().len() == 1));
    }
}

#[test]
fn leaving_tells_the_friend_and_the_secret_is_in_no_record() {
    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    table.next_leaves();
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
        let session = resume(store);
        assert!(session.friend_in_words().unwrap().contains("is lost"));
        assert_eq!(session.round().steps().len(), 1);
    }
}

/// The samples were written from `docs/protocol.md`, checksums and all.
#[test]
fn the_protocol_is_pinned() {
    let guest_after = |messages: &str| {
        let lines = messages.lines().take(4).filter(|line| !line.contains(r#""game":2"#));
        let mut messages = lines.map(|line| Message::read(line.as_bytes()).unwrap());
        let Some(Message::Deal { game, setup }) = messages.next() else { panic!() };
        let game = LiveGame { ticket: TicketId(0), number: game };
        let mut session =
            Session::start_live(*setup, game, (PlayerId::UNKNOWN, PlayerName::default()), false, now()).unwrap();
        for message in messages {
            let has_friend_moved = session.hear(LinkEvent::Received(message), now()).is_some();
            if has_friend_moved && session.round().steps().len() == 1 {
                session.apply(Command::Play(session.state().read_move("1").unwrap()), now()).unwrap();
            }
        }
        assert_eq!(*line(&session), LineState::Up);
        session.race().map_or(session.played(), Race::rival).round.steps().len()
    };
    assert_eq!(guest_after(include_str!("../../../tests/fixtures/parsers/messages-match")), 3);
    assert_eq!(guest_after(include_str!("../../../tests/fixtures/parsers/messages-race")), 2);
}

#[test]
fn a_move_that_cannot_be_saved_is_held_back_until_it_can() {
    let mut table = Table::versus();
    table.stores[HOST].1.fill_disk_after(Some(0));
    table.try_move(HOST, "1").unwrap();
    table.exchange();
    assert!(table.moves(GUEST).is_empty());
    assert_eq!(table.sessions[HOST].friend_in_words().unwrap(), "Nothing goes to Bob until it can be saved.");
    table.stores[HOST].1.fill_disk_after(None);
    table.stores[HOST].1.flush();
    table.exchange();
    assert_eq!((table.moves(GUEST).len(), table.sessions[HOST].friend_in_words()), (1, None));
}

/// Plays a match up to its last drop, which is made while the line is down. Returns the side that made it.
fn finish_while_cut_off(table: &mut Table) -> usize {
    let mut side = HOST;
    loop {
        let choice = table.sessions[side].state().moves()[0];
        table.sessions[side].play(choice, table.now).unwrap();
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
    table.sessions[side].leave(table.now);
    let (folder, store) = &table.stores[side];
    assert_eq!((store.saves().count(), store.history().len(), files(&folder.path().join("live-v1")).len()), (1, 0, 1));
}

#[test]
fn a_game_that_is_left_before_any_move_is_called_off_on_both_sides() {
    let mut table = Table::versus();
    table.next_leaves();
    table.exchange();
    table.next_leaves();
    for (folder, store) in &table.stores {
        assert!(store.saves().next().is_none() && files(&folder.path().join("live-v1")).is_empty());
    }
}

#[test]
fn the_clock_of_a_live_race_cannot_be_stopped() {
    let mut table = Table::new(standard(Game::Slide, Mode::Classic));
    let session = &mut table.sessions[HOST];
    session.command(Command::Pause, table.now).unwrap();
    session.command(Command::Unpause, table.now + Duration::from_secs(1)).unwrap();
    session.command(Command::Pause, table.now + Duration::from_secs(4)).unwrap();
    assert_eq!(session.clock(table.now.instant + Duration::from_secs(10)), Duration::from_secs(7));
}

#[test]
fn a_last_move_that_the_friend_has_not_confirmed_keeps_the_game_saved() {
    for has_friend_left in [false, true] {
        let mut table = Table::versus();
        let side = finish_while_cut_off(&mut table);
        // A line can be dead for seconds before anyone knows.
        let greeting = Greeting {
            name: PlayerName::default(),
            id: None,
            pass: table.sessions[side].live().unwrap().ticket.as_ref().unwrap().pass,
        };
        table.wire.tell(side, if has_friend_left { LinkEvent::Left } else { LinkEvent::Up(greeting) });
        table.exchange_once();
        table.sessions[side].leave(table.now);
        assert_eq!((table.stores[side].1.saves().count(), table.results(side).len()), (1, 0));
    }
}

#[test]
fn a_ticket_outlasts_a_game_that_could_not_be_filed() {
    let mut table = Table::versus();
    table.stores[HOST].1.fill_disk_after(Some(0));
    table.next_leaves();
    assert_eq!(table.stores[HOST].1.view().tickets.len(), 1);
}

#[test]
fn a_live_game_is_open_in_one_window_only() {
    let mut table = Table::new(standard(Game::Drop, Mode::Classic));
    let second_window = |table: &Table| Launch::Latest.open(&table.services(HOST), table.now).unwrap();
    assert!(second_window(&table).is_none());
    assert_eq!(table.stores[HOST].1.take_notices(), ["That live game is open in another window."]);
    table.sessions.clear();
    let resumed = second_window(&table);
    assert!(resumed.is_some() && second_window(&table).is_none());
}

#[test]
fn an_invitation_that_leads_to_no_game_leaves_no_ticket_and_the_same_pass() {
    let (folder, store) = scratch();
    let services = Services { network: Wire::default().network(GUEST), ..Services::offline(store.clone()) };
    assert!(Lobby::accept(invitation(), PlayerName::default(), &services, now()).is_ok());
    assert!(files(&folder.path().join("live-v1")).is_empty());
    let ticket =
        |store: &Store| Ticket::new(Role::Guest, PlayerName::default(), store.identity().unwrap(), invitation());
    assert_eq!(ticket(&store).pass, ticket(&Store::immediate(folder.path().into())).pass);
    assert_ne!(ticket(&store).pass, ticket(&scratch().1).pass);
    let pass = serde_json::to_string(&ticket(&store).pass).unwrap();
    assert!(pass.parse::<u128>().unwrap() > u64::MAX.into(), "{pass}");
}

#[test]
fn the_ticket_of_a_game_that_is_no_longer_saved_is_removed_after_a_day() {
    let mut table = Table::versus();
    table.sessions.clear();
    for (side, (folder, store)) in table.stores.iter().enumerate() {
        let ticket = files(&folder.path().join("live-v1")).remove(0);
        fs::File::options().write(true).open(&ticket).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        if side == GUEST {
            fs::remove_dir_all(folder.path().join("saves")).unwrap();
        }
        store.tidy();
        assert_eq!(ticket.exists(), side == HOST);
    }
}

const ANN_WINS: [[&str; 1]; 2] = [["Bob: 1 won, 0 lost"], ["Ann: 0 won, 1 lost"]];

#[test]
fn resigning_gives_the_friend_the_match() {
    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    table.exchange();
    table.sessions[GUEST].does(Command::Resign);
    table.exchange();
    assert_eq!(table.sessions[HOST].played().verdict(), "Bob gave up, so you win!");
    assert_eq!(table.records(), ANN_WINS);
}

#[test]
fn one_who_finishes_a_race_beats_one_who_quits_it() {
    for quits_first in [true, false] {
        let mut table = Table::slide_race();
        table.try_move(GUEST, "D").unwrap();
        if !quits_first {
            table.try_move(HOST, "L2").unwrap();
        }
        table.exchange();
        table.sessions.remove(GUEST).leave(table.now);
        table.exchange();
        if quits_first {
            table.try_move(HOST, "L2").unwrap();
        }
        table.next_leaves();
        assert_eq!(table.records(), ANN_WINS);
    }
}

#[test]
fn a_match_whose_other_side_is_gone_stays_saved_until_it_is_claimed_or_called_off() {
    for (command, filed) in [(Command::Pause, 0), (Command::Claim, 1), (Command::CallOff, 0)] {
        let mut table = Table::versus();
        table.try_move(HOST, "1").unwrap();
        table.exchange();
        assert!(table.sessions[HOST].command(Command::Claim, table.now).is_err(), "the friend is there");
        table.sessions.remove(GUEST).leave(table.now);
        table.exchange();
        table.sessions[HOST].does(command);
        table.next_leaves();
        assert_eq!(table.results(HOST), vec![Some(FriendResult::Won); filed]);
        assert_eq!(table.stores[HOST].1.saves().count(), usize::from(command == Command::Pause));
    }
}

#[test]
fn only_one_side_can_claim_a_match() {
    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    table.exchange();
    for side in [HOST, GUEST] {
        table.wire.tell(side, LinkEvent::Down);
    }
    table.exchange_once();
    table.sessions.clear();
    assert_eq!(table.stores.each_ref().map(|(_, store)| resume(store).can_claim()), [true, false]);

    let mut table = Table::versus();
    table.try_move(HOST, "1").unwrap();
    table.exchange();
    table.sessions.remove(HOST);
    assert!(!resume(&table.stores[HOST].1).can_claim(), "it was the host who vanished");
}

#[test]
fn a_race_on_a_deal_that_one_has_played_gives_both_one_result_by_first_attempts() {
    let stores = [scratch(), scratch()];
    let alone = solve(two_from_the_goal(&stores[HOST].1), "D;U;L2");
    let challenge = challenge_of(&alone, "Ann", &stores[HOST].1);
    let mut table = Table::with_stores(alone.setup().clone(), stores);
    table.now += Duration::from_secs(4);
    for (side, text) in [(HOST, "L2"), (GUEST, "D"), (GUEST, "U"), (GUEST, "D"), (GUEST, "U"), (GUEST, "L2")] {
        table.try_move(side, text).unwrap();
    }
    table.exchange();
    assert_eq!(table.records(), ANN_WINS);
    opened(&challenge, &table.stores[GUEST].1);
    assert_eq!(table.records(), ANN_WINS);
}
