//! The tokens. Live games are tested in `session/tests/live.rs` and, over TCP, in `tests/binary/live.rs`.

use std::time::Duration;

use super::testing::invitation;
use super::{Address, Challenge, Hosting, Invitation, LONGEST_CHAT_MESSAGE, Network, Sender, Ticket};
use crate::clock::Now;
use crate::coach::bots::Bot;
use crate::coach::{Coach, JobHandle};
use crate::engine::PlayerId;
use crate::engine::{Events, Game, Mode, PlayerName, Rng, Rules, Seed, Setup, Size, Status};
use crate::games::record::{Act, Header, Playthrough, Record};
use crate::games::testing::every_mode;
use crate::games::{Move, standard};
use crate::session::{Pasted, check_raceable};
use crate::store::Identity;
use crate::store::{Store, Summary};
use crate::workshop::bot_record;

fn ann() -> PlayerName {
    "Ann".parse().unwrap()
}

/// A game at an uneven pace: `detours` random moves, and then the coach's to the end.
fn finished(setup: &Setup, detours: usize) -> Playthrough {
    let events = &mut Events::ignored();
    let mut played = Playthrough::deal(Header::new(setup.clone(), Now::simulated().timestamp), events).unwrap();
    let mut rng = Rng::new(setup.seed);
    let coach = Coach::new(None);
    while played.state().status() == Status::Playing {
        let mut moves = played.state().moves();
        moves.retain(|&choice| choice != Move::Done);
        let is_random = played.round.steps().len() < detours || setup.game != Game::Slide;
        let choice = if is_random { rng.pick(&moves) } else { coach.own_move(played.state(), &JobHandle::default()) };
        let clock = played.clock + Duration::from_millis(80 + rng.below(900) as u64);
        played.apply(Act::Play(choice.unwrap_or(Move::Done)), clock, events).unwrap();
    }
    let end = Act::end_of(played.state());
    played.apply(end, played.clock, events).unwrap();
    played
}

/// The message of an answer, which is a little longer than that of a challenge.
fn message_of(played: &Playthrough, name: PlayerName) -> String {
    let now = Now::simulated();
    let sender = Sender { id: PlayerId::from_random(7), name, when: now.timestamp };
    Challenge { answers: Some(now.timestamp), ..Challenge::new(played, None, sender, now) }.write(played).unwrap()
}

fn arcade() -> String {
    message_of(&finished(&standard(Game::Swap, Mode::Arcade), 0), ann())
}

fn read(message: &str) -> Result<Playthrough, String> {
    Ok(Challenge::find(message, Now::simulated())
        .ok_or("no token")?
        .map_err(|cause| cause.0)?
        .game
        .record()
        .unwrap()
        .play()
        .unwrap())
}

#[test]
fn a_challenge_holds_the_deal_the_moves_and_the_times_in_every_mode() {
    for mut setup in every_mode(Seed(5)).into_iter().filter(|setup| check_raceable(setup).is_ok()) {
        if setup.game == Game::Slide {
            setup.size = Size::new(3, 3);
        }
        let played = finished(&setup, 9);
        let ghost = read(&message_of(&played, ann())).unwrap();
        assert_eq!((ghost.setup(), ghost.state(), ghost.closed), (played.setup(), played.state(), true));
        assert_eq!(ghost.header.started, played.header.started);
        if Summary::of(&played).is_timed() {
            assert_eq!(ghost.clock, played.clock);
            for (own, sent) in played.round.steps().iter().zip(ghost.round.steps()) {
                assert!(own.time() - sent.time() < Duration::from_millis(10));
            }
        }
    }
}

#[test]
fn an_arcade_fits_400_characters_and_an_ordinary_game_2000() {
    let length = |played: &Playthrough, name: &str| message_of(played, name.parse().unwrap()).chars().count();
    for seed in (0..20).map(|nth| Seed(u64::MAX - nth)) {
        let played = finished(&standard(Game::Swap, Mode::Arcade).with_seed(seed), 0);
        for name in ["Maximiliana Wellesle", "Александра Петровская".get(2..).unwrap()] {
            assert!(length(&played, name) <= 400, "{}", length(&played, name));
        }
    }
    let slow_solve = finished(&Setup { size: Size::new(3, 3), ..standard(Game::Slide, Mode::Classic) }, 750);
    assert!(slow_solve.round.steps().len() > 750 && length(&slow_solve, "Ann") <= LONGEST_CHAT_MESSAGE);
    let message = message_of(&slow_solve, ann());
    assert!(message.len() > 1024 && message.lines().all(|line| line.len() <= 900) && read(&message).is_ok());
    let record = bot_record(Bot::Greedy, &standard(Game::Drop, Mode::Marathon), 10_000).unwrap();
    assert!(length(&Record::read(record).unwrap().play().unwrap(), "Ann") <= 400);
}

#[test]
fn a_token_survives_a_chat() {
    let message = arcade();
    let wrapped = |cols: usize, line_end: &str| {
        let symbols: Vec<char> = message.chars().collect();
        symbols.chunks(cols).map(String::from_iter).collect::<Vec<_>>().join(line_end)
    };
    let sent = [
        wrapped(7, "\r\n"),
        wrapped(40, "\n> "),
        wrapped(25, "\u{200b}"),
        wrapped(60, "\n<ann> "),
        wrapped(33, "\nAnn Lee: "),
        wrapped(60, "\n> [31/12/26, 5:14:51] \u{200e}Ann: "),
        wrapped(60, "\r\n12:30 &lt;ann&gt; "),
        wrapped(30, "<BR>"),
        wrapped(30, "</p><p class=\"text\">"),
        wrapped(30, "\\n"),
        message.to_uppercase(),
        format!("Tilefall challenge 1 of 2!\n```text\n{}\n```\nsee you at 5", wrapped(72, "\n")),
        format!("**`{message}`**thanks"),
    ];
    let score = read(&message).unwrap().state().score();
    for text in sent {
        assert_eq!(read(&text).map(|ghost| ghost.state().score()), Ok(score), "{text}");
    }
}

#[test]
fn a_token_that_is_quoted_or_only_seems_to_be_one_hides_no_other() {
    let reply = message_of(&finished(&standard(Game::Drop, Mode::Classic), 0), ann());
    for before in [
        format!("> {}", arcade().replace('\n', "\n> ")),
        format!("> {}", invitation().write()),
        "Try Tilefall, I 100% bet".into(),
    ] {
        let pasted = Pasted::read_message(&format!("{before}\n\n{reply}"), None, Now::simulated());
        assert!(
            matches!(pasted, Ok(Pasted::Challenge(found)) if found.game.record().unwrap().header.setup.game == Game::Drop),
            "{before}"
        );
    }
}

#[test]
fn a_damaged_token_is_refused_with_the_cause() {
    let message = arcade();
    let body = message.rfind('-').unwrap() + 1;
    for at in body..message.len() {
        let (before, after) = message.split_at(at);
        assert!(read(before).unwrap_err().contains("cut off"), "{before}");
        let other = if after.starts_with('2') { '3' } else { '2' };
        for changed in [format!("{before}{other}{}", &after[1..]), format!("{before}{} and good luck", &after[1..])] {
            // The first letter after the token can happen to be the one that is missing.
            let is_mended = changed.replace(' ', "").contains(&message[body..]);
            assert!(is_mended || read(&changed).unwrap_err().contains("copy all of it again"), "{changed}");
        }
    }
    assert!(read(&message.replace("-c1-", "-c2-")).unwrap_err().contains("newer Tilefall"));
}

#[test]
fn an_invitation_is_one_word_and_shows_no_escape_code() {
    let text = invitation().write();
    assert!(!text.contains(char::is_whitespace) && text.len() < 200, "{text}");
    assert_eq!(Invitation::find(&format!("Come: {text}!")), Some(Ok(invitation())));
    let rude = Invitation { title: "\x1b[2J".repeat(99), ..invitation() };
    let words = Invitation::find(&rude.write()).unwrap().unwrap().in_words();
    assert!(!words.contains('\x1b') && words.len() < 100, "{words}");
    let crowded = Invitation { addresses: vec!["a:1".parse().unwrap(); 9], ..invitation() };
    assert!(Invitation::find(&crowded.write()).unwrap().is_err());
}

#[test]
fn an_address_is_a_host_and_a_port() {
    for good in ["example.org:7457", "tcp://0.tunnel.example:1", "10.0.0.1:65535", "[2001:db8::1]:7457"] {
        assert!(good.parse::<Address>().is_ok(), "{good}");
    }
    for bad in ["example.org", ":1", "a:0", "a:65536", "2001:db8::1", "a b:1", "\x1b:1"] {
        assert!(bad.parse::<Address>().is_err(), "{bad}");
    }
}

#[test]
fn a_wildcard_is_never_named_and_a_simulation_has_no_network() {
    let addresses = Hosting::default().addresses("0.0.0.0:9".parse().unwrap());
    assert!(
        !addresses.is_empty()
            && addresses.iter().all(|address| !address.0.starts_with("0.") && address.0.ends_with(":9"))
    );
    assert!(
        Network::default()
            .invite(Identity { id: PlayerId::from_random(1), secret: [1; 16] }, ann(), String::new())
            .is_err()
    );
}

#[test]
fn the_released_invitation_and_ticket_mean_the_same() {
    let invitation = Invitation::find(include_str!("../../tests/fixtures/release-3/invitation.txt")).unwrap().unwrap();
    assert_eq!(
        invitation.in_words() + &invitation.addresses_in_words(),
        "Ann invites you to Drop · Versus.127.0.0.1:7457"
    );
    let store = Store::immediate(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-3/data").into());
    let view = store.refresh_saves();
    let ticket = Ticket::read(&view.tickets[&view.saves().next().unwrap().header.live.unwrap().ticket]).unwrap();
    assert!(ticket.name.as_str() == "Bob" && ticket.is_for(&invitation));
}

#[test]
fn the_released_ticket_with_an_identity_means_the_same() {
    let invitation = Invitation::find(include_str!("../../tests/fixtures/release-4/invitation.txt")).unwrap().unwrap();
    assert_eq!(invitation.in_words(), "Bob invites you to Drop · Versus.");
    let store = Store::immediate(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-4/data").into());
    let view = store.refresh_saves();
    let ticket = Ticket::read(&view.tickets[&view.saves().next().unwrap().header.live.unwrap().ticket]).unwrap();
    assert!(ticket.is_for(&invitation) && ticket.player == Some(view.identity.unwrap().id));
}
