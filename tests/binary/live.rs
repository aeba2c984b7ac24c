//! Live games between two real processes, on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use tilefall::workshop::{Rng, Seed};

use crate::dialogue::Dialogue;
use crate::home::Home;
use crate::proxy::Proxy;

const SMALL_MATCH: &str = "drop --mode versus --rows 4 --cols 4";
const COLUMN: &str = "Enter the column: ";

fn home_of(name: &str) -> Home {
    Home::with_config(&format!("[player]\nname = '{name}'"))
}

struct Host {
    dialogue: Dialogue,
    invitation: String,
    port: u16,
}

fn invite(home: &Home, game: &str) -> Host {
    let mut dialogue = Dialogue::start(home, &format!("{game} --plain --invite --listen 127.0.0.1:0"));
    let invitation = dialogue.between("Invitation: ", "\n");
    let port = dialogue.between("wait on port ", ".").parse().unwrap();
    Host { dialogue, invitation, port }
}

impl Host {
    fn is_joined_by(&self, home: &Home) -> Dialogue {
        Dialogue::start(home, &format!("play {} --plain", self.invitation))
    }

    /// Asserts that a guest is refused for this cause, once the host has opened its port again.
    #[track_caller]
    fn turns_away(&self, home: &Home, cause: &str) {
        // A host that could not open its port at once tries again only after a pause.
        let mut tries = (0..600).map(|nth| {
            thread::sleep(Duration::from_millis(nth.min(100)));
            home.run(&format!("play {} --plain", self.invitation), "")
        });
        let answered = tries.find(|ran| !ran.err.contains("cannot reach")).expect("the port stays closed");
        assert!(answered.status == Some(1) && answered.err.contains(cause), "{answered:?}");
    }

    fn call(&self) -> std::io::Result<TcpStream> {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))
    }
}

/// The moves in the one record of a folder.
fn moves_in(home: &Home, folder: &str) -> Option<Vec<String>> {
    let mut paths = home.path("data").join(folder).read_dir().ok()?.flatten().map(|entry| entry.path());
    let text =
        std::fs::read_to_string(paths.find(|path| path.extension().is_some_and(|end| end == "tilefall"))?).ok()?;
    let acts = text.lines().skip(2).filter_map(|line| line.split(' ').nth(1));
    Some(acts.filter(|act| act.parse::<u8>().is_ok()).map(String::from).collect())
}

/// Plays one side to the end, and kills and resumes it now and then. Returns its save as it was after each kill.
fn play_with_kills(home: &Home, mut dialogue: Dialogue, again: &str, mut rng: Rng) -> Vec<Vec<String>> {
    let mut saves = Vec::new();
    loop {
        if dialogue.until("Enter ").is_none() {
            if moves_in(home, "history").is_some() {
                return saves;
            }
            // A first connection that is cut is reported, and the player tries again.
            assert!(moves_in(home, "saves").is_none(), "{}", dialogue.unread);
            dialogue = Dialogue::start(home, again);
            continue;
        }
        if dialogue.until(": ").is_some_and(|prompt| prompt.contains("rematch")) {
            dialogue.answer("n");
            continue;
        }
        dialogue.answer(&(1 + rng.below(4)).to_string());
        if rng.below(12) == 0 {
            thread::sleep(Duration::from_micros(rng.below(8000) as u64));
            drop(dialogue);
            saves.push(moves_in(home, "saves").unwrap_or_default());
            dialogue = Dialogue::start(home, "resume --plain");
        }
    }
}

/// Plays a match over a bad line, and returns how many cuts and kills it had.
fn play_hard_match(seed: Seed) -> (u32, u32) {
    let homes = [home_of("Ann"), home_of("Bob")];
    let mut proxy = Proxy::new();
    let host = invite(&homes[0], &format!("{SMALL_MATCH} --seed {} --address {}", seed.0, proxy.address));
    proxy.lead_to(host.port, Some(seed));
    let guest = host.is_joined_by(&homes[1]);
    let join = format!("play {} --plain", host.invitation);
    let mut rng = Rng::new(seed);
    let guests_rng = rng.fork();
    let saves = thread::scope(|scope| {
        let guests = scope.spawn(|| play_with_kills(&homes[1], guest, &join, guests_rng));
        [play_with_kills(&homes[0], host.dialogue, "resume --plain", rng), guests.join().unwrap()].concat()
    });

    let moves = moves_in(&homes[0], "history").unwrap();
    assert_eq!(Some(&moves), moves_in(&homes[1], "history").as_ref(), "seed {}", seed.0);
    assert!(saves.iter().all(|save| moves.starts_with(save)), "seed {}", seed.0);
    let [anns, bobs] = [homes[0].scores(), homes[1].scores()];
    assert_eq!((anns.len(), bobs.len(), &anns[0]["friend"], &bobs[0]["friend"]), (1, 1, &"Bob".into(), &"Ann".into()));
    let results = [&anns[0], &bobs[0]].map(|game| game["against_friend"].as_str().unwrap());
    assert!(results == ["won", "lost"] || results == ["lost", "won"], "seed {}: {results:?}", seed.0);
    (proxy.cuts(), saves.len() as u32)
}

/// The simulation in `src/session/tests/` plays hundreds more, without sockets.
#[test]
fn matches_on_real_sockets_outlast_cuts_and_kills() {
    let counts: Vec<(u32, u32)> = thread::scope(|scope| {
        let matches: Vec<_> = (0..6).map(|seed| scope.spawn(move || play_hard_match(Seed(seed)))).collect();
        matches.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert!(counts.iter().any(|&(cuts, _)| cuts > 0) && counts.iter().any(|&(_, kills)| kills > 0), "{counts:?}");
}

#[test]
fn strangers_are_refused_and_the_port_is_open_only_while_the_friend_is_awaited() {
    let [ann, bob, eve] = ["Ann", "Bob", "Eve"].map(home_of);
    let mut host = invite(&ann, SMALL_MATCH);
    let wrong_secret = [&b"tilefall live 1\n\0\x30"[..], &[9; 48]].concat();
    for request in [&b"GET / HTTP/1.1\r\n"[..], b"tilefall live 2\n", &wrong_secret] {
        let mut stranger = host.call().unwrap();
        stranger.write_all(request).unwrap();
        let mut reply = String::new();
        stranger.read_to_string(&mut reply).unwrap();
        assert_eq!(reply, "tilefall live 1\nThis port is for one invited friend.\n");
    }
    let _silent: Vec<TcpStream> = (0..50).map(|_| host.call().unwrap()).collect();

    let mut guest = host.is_joined_by(&bob);
    host.dialogue.sees(COLUMN).answer("2");
    guest.sees("Ann plays column 2.").sees(COLUMN);
    assert!(host.call().is_err());

    drop(guest);
    host.dialogue.sees("The connection is down.");
    host.turns_away(&eve, "invitation is taken");
    // The invitation leads its own guest back into the game, as `resume` does.
    let mut guest = host.is_joined_by(&bob);
    guest.sees(COLUMN).answer("3");
    host.dialogue.sees("Bob plays column 3.").sees(COLUMN).answer("quit");
    assert_eq!(guest.sees("Ann has left.").exit_status(), Some(0));
}

#[test]
fn a_dead_line_is_noticed_and_the_game_goes_on_when_it_is_back() {
    let [ann, bob] = ["Ann", "Bob"].map(home_of);
    let mut proxy = Proxy::new();
    let mut host = invite(&ann, &format!("{SMALL_MATCH} --address {}", proxy.address));
    proxy.lead_to(host.port, None);
    let mut guest = host.is_joined_by(&bob);
    guest.sees("Waiting for Ann.");
    proxy.set_dead(true);
    host.dialogue.sees(COLUMN).answer("4");
    host.dialogue.sees("The connection is down.");
    assert!(!guest.until("The connection is down.").unwrap().contains("Ann plays"), "the line was not dead");
    proxy.set_dead(false);
    guest.sees("Ann plays column 4.").sees(COLUMN).answer("1");
    host.dialogue.sees("Bob plays column 1.").sees(COLUMN);
    for home in [&ann, &bob] {
        assert_eq!(moves_in(home, "saves").unwrap(), ["4", "1"]);
    }
}

#[test]
fn a_race_in_line_mode_has_a_winner_and_a_rematch() {
    let [ann, bob] = ["Ann", "Bob"].map(home_of);
    let mut host = invite(&ann, "slide --board 1_2_3/4_5_6/0_7_8");
    let mut guest = host.is_joined_by(&bob);
    host.dialogue.sees("The race starts in 1.").sees("Enter a move").answer("hint\nll");
    host.dialogue.sees("A live game has no hints.").sees("Waiting for Bob to finish.");
    guest.sees("Enter a move").answer("d");
    guest.sees("Enter a move");
    drop(guest);
    let mut guest = Dialogue::start(&bob, "resume --plain");
    guest.sees("Looking for Ann").sees("Enter a move").answer("ull");
    guest.sees("Ann wins the race by 2 moves.").sees("Against Ann: 0 won, 1 lost.").sees("rematch").answer("y");
    host.dialogue.sees("You win the race by 2 moves!").sees("rematch").answer("y");
    assert_eq!(host.dialogue.between("Share code: ", "\n"), guest.between("Share code: ", "\n"));
    assert_eq!(ann.scores()[0]["against_friend"], "won");
    assert!(bob.scores()[0]["seconds"].as_f64() > Some(0.0), "the clock ran on while Bob was away");
}

#[test]
fn a_failure_to_connect_says_what_to_try() {
    let [ann, bob] = ["Ann", "Bob"].map(home_of);
    let other = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = other.local_addr().unwrap();
    let taken = ann.run(&format!("{SMALL_MATCH} --plain --invite --listen {address}"), "");
    assert!(taken.status == Some(2) && taken.err.contains("choose another address or port"), "{taken:?}");

    let host = invite(&ann, &format!("{SMALL_MATCH} --address {address}"));
    for (greeting, cause) in
        [("tilefall live 2\n", "another version"), ("SSH-2.0-Something\r\n", "does not answer as Tilefall")]
    {
        let mut guest = host.is_joined_by(&bob);
        let (mut stream, _) = other.accept().unwrap();
        stream.write_all(greeting.as_bytes()).unwrap();
        assert_eq!(guest.sees(cause).exit_status(), Some(1));
    }
    drop(other);
    assert_eq!(host.is_joined_by(&bob).sees("cannot reach").sees("firewall").exit_status(), Some(1));

    let stale = invite(&ann, &format!("{SMALL_MATCH} --address 127.0.0.1:{}", host.port));
    assert_eq!(stale.is_joined_by(&bob).sees("does not know this invitation").exit_status(), Some(1));
}

#[test]
fn a_match_is_replayed_and_reviewed_from_each_side() {
    let homes = ["Ann", "Bob"].map(home_of);
    let host = invite(&homes[0], &format!("{SMALL_MATCH} --seed 1"));
    let guest = host.is_joined_by(&homes[1]);
    let mut dialogues = [host.dialogue, guest];
    for dialogue in &mut dialogues {
        dialogue.answer(&"1\n2\n3\n4\n".repeat(30));
        dialogue.answer("n");
    }
    for ((home, mut dialogue), friend) in homes.iter().zip(dialogues).zip(["Bob", "Ann"]) {
        assert_eq!(dialogue.exit_status(), Some(0));
        let game = &home.scores()[0];
        std::fs::copy(game["record"].as_str().unwrap(), home.path("match")).unwrap();
        assert!(home.run("replay match --plain", "").out.lines().last().unwrap().contains(friend));
        let review: serde_json::Value = serde_json::from_str(&home.run("review match --json", "").out).unwrap();
        let rows = review["moves"].as_array().unwrap();
        let own = moves_in(home, "history").unwrap().into_iter().skip(usize::from(friend == "Ann")).step_by(2);
        assert!(rows.iter().map(|row| row["move"].as_str().unwrap()).eq(own));
        assert!(rows.iter().all(|row| row["judged"] == true) && game["turns"] == rows.len());
    }
}

#[test]
fn an_invitation_cannot_start_a_finished_game_again() {
    let [ann, bob] = ["Ann", "Bob"].map(home_of);
    let mut host = invite(&ann, "slide --board 1_2_3/4_5_6/0_7_8");
    let mut guest = host.is_joined_by(&bob);
    host.dialogue.answer("ll\ny");
    guest.answer("ll");
    guest.sees("rematch");
    // A host who has yet to ask for a rematch leaves when the friend goes.
    host.dialogue.sees("Waiting for Bob to agree.");
    drop(guest);
    host.dialogue.sees("The connection is down.");
    host.turns_away(&bob, "finished this game already");
    assert_eq!(bob.scores().len(), 1);
    assert_eq!(bob.run("resume --plain", "").status, Some(1), "no save is left behind");
}

#[test]
fn the_players_own_invitation_says_whose_it_is() {
    let ann = home_of("Ann");
    let host = invite(&ann, SMALL_MATCH);
    assert!(ann.run(&format!("play {} --plain", host.invitation), "").err.contains("your own invitation"));
}

#[test]
fn news_of_the_connection_is_followed_by_the_prompt_and_a_new_invitation_takes_the_match_up() {
    let [ann, bob] = ["Ann", "Bob"].map(home_of);
    let mut host = invite(&ann, SMALL_MATCH);
    let mut guest = host.is_joined_by(&bob);
    host.dialogue.sees(COLUMN).answer("2");
    guest.sees(COLUMN);
    drop(host);
    // The news and the prompt come on two streams, which can overtake each other on their way here.
    let before_prompt = guest.until(COLUMN).unwrap();
    if !before_prompt.contains("The connection is down.") {
        guest.sees("The connection is down.");
    }
    drop(guest);

    let elsewhere = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap();
    let mut host = Dialogue::start(&ann, &format!("resume --plain --listen {elsewhere}"));
    let invitation = host.between("Invitation: ", "\n");
    let mut guest = Dialogue::start(&bob, &format!("play {invitation} --plain"));
    guest.sees(COLUMN).answer("3\n1");
    host.sees("Bob plays column 3.");
}
