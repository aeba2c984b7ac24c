//! A group's results: by chat and by folder, in any order.

use jiff::civil::Date;

use super::challenges::{challenge_of, opened, solve};
use super::*;
use crate::engine::{PlayerId, PlayerName, Rng, Seed, Setup, Size};
use crate::friend::Chat;
use crate::progress::{Dailies, Table};
use crate::route::FriendMenu;
use crate::settings::Settings;
use crate::store::Note;

struct Player {
    name: PlayerName,
    store: Store,
    _folder: tempfile::TempDir,
}

impl Player {
    fn new(name: &str) -> Self {
        let (_folder, store) = scratch();
        Self { name: name.to_owned().into(), store, _folder }
    }

    fn id(&self) -> PlayerId {
        self.store.identity().unwrap().id
    }

    /// Plays at random to the end.
    fn play(&self, launch: &Launch, seed: u64, takes_hint: bool) -> Controller {
        let mut game = open(launch, &self.store);
        let mut rng = Rng::new(Seed(seed));
        if takes_hint {
            game.does(Command::Hint);
        }
        while !game.is_over() {
            game.play(rng.pick(&game.state().moves()).unwrap(), now()).unwrap();
        }
        game
    }

    /// Plays today's Drop, and returns its score.
    fn play_daily(&self, seed: u64) -> u64 {
        self.play(&drop_of(today()), seed, false).state().score()
    }

    fn day(&self, date: Date) -> String {
        write_day(date, self.name, &self.store, now()).unwrap().to_string()
    }

    fn reads(&self, chat: &str) -> String {
        take_in_chat(&Chat::read(chat, now()), &self.store, now()).to_string()
    }

    fn table(&self, date: Date) -> Table {
        Table::of(&Friends::read(&self.store.refresh_with_friends()), date, now())
    }

    fn exchanges(&self) -> Vec<String> {
        Services::offline(self.store.clone()).look_at_folders(self.name, Duration::MAX, now())
    }
}

fn today() -> Date {
    now().today()
}

fn drop_of(date: Date) -> Launch {
    Launch::Daily(Daily::Game(Game::Drop), date)
}

/// Each row's identity, points, and place and score in each daily.
fn public_part(table: &Table) -> String {
    let rows = table.rows.iter().map(|row| {
        let entries: Vec<_> =
            Daily::all().map(|daily| row.entries.get(&daily).map(|it| (it.place, it.result.score))).collect();
        format!("{} {} {entries:?}\n", row.id, row.week)
    });
    rows.collect()
}

#[test]
fn whatever_the_order_of_messages_all_see_one_table_and_mirror_records() {
    let dates = [today(), today().yesterday().unwrap()];
    let deal =
        |seed| Launch::Deal(Setup { size: Size::new(4, 4), types: 3, seed, ..standard(Game::Drop, Mode::Classic) });
    let launches = [drop_of(dates[0]), drop_of(dates[1]), deal(Seed(1)), deal(Seed(2))];
    let mut results = 0;
    for seed in 0..12 {
        let mut rng = Rng::new(Seed(seed));
        let mut players = ["Ann", "Ann", "", ""].map(Player::new);
        let mut messages: Vec<String> = Vec::new();
        for step in 0..24 {
            let player = &mut players[if step < 4 { step } else { rng.below(4) }];
            let game = player.play(&launches[rng.below(4)], rng.below(3) as u64, rng.below(5) == 0);
            if rng.below(8) == 0 {
                player.name = "Bob".parse().unwrap();
            }
            // A first attempt may be sent only with a later one.
            if step < 4 || rng.below(4) > 0 {
                messages.push(
                    write_challenge(&game.played().record(), player.name, &player.store, now()).unwrap().to_string(),
                );
            }
            player.reads(&messages[rng.below(messages.len())]);
        }
        for player in &players {
            let last_games = launches.iter().map(|launch| player.play(launch, 0, false).played().record());
            messages.extend(
                last_games.map(|game| write_challenge(&game, player.name, &player.store, now()).unwrap().to_string()),
            );
            messages.extend(dates.map(|date| player.day(date)));
        }
        for player in &players {
            let mut inbox: Vec<&str> = messages.iter().chain(&messages[..9]).map(String::as_str).collect();
            inbox.sort_by_cached_key(|_| rng.below(1000));
            for lot in inbox.chunks(1 + rng.below(20)) {
                player.reads(&lot.join("\n"));
            }
        }
        for (one, other) in players.iter().flat_map(|one| players.iter().map(move |other| (one, other))) {
            assert_eq!(
                dates.map(|date| public_part(&one.table(date))),
                dates.map(|date| public_part(&other.table(date))),
                "{seed}"
            );
            let tally = |of: &Player, against: &Player| {
                of.table(today()).rows.iter().find(|row| row.id == against.id()).unwrap().tally
            };
            let (own, theirs) = (tally(one, other), tally(other, one));
            assert_eq!((own.won, own.lost, own.drawn), (theirs.lost, theirs.won, theirs.drawn), "{seed}");
            assert_eq!(
                own.won + own.lost + own.drawn,
                if one.id() == other.id() { 0 } else { launches.len() },
                "{seed}"
            );
            results += own.won;
        }
    }
    assert!(results > 100, "too few games were decided");
}

#[test]
fn a_daily_earns_one_point_and_one_for_each_friend_beaten_and_equals_share_a_place() {
    let [ann, bob, cat, dan] = ["Ann", "Bob", "Cat", "Dan"].map(Player::new);
    let mut seeds: Vec<u64> = (0..6).collect();
    seeds.sort_by_cached_key(|&seed| Player::new("").play_daily(seed));
    let (low, high) = (seeds[0], seeds[5]);
    assert!(ann.play_daily(high) > cat.play_daily(low));
    bob.play_daily(high);
    dan.play(&drop_of(today()), high, true);
    let yesterday = today().yesterday().unwrap();
    cat.play(&drop_of(yesterday), high, false);
    ann.reads(&[bob.day(today()), cat.day(today()), cat.day(yesterday), dan.day(today())].join("\n"));

    let table = ann.table(today());
    let mut rows: Vec<_> =
        table.column(Daily::Game(Game::Drop)).iter().map(|(row, entry)| (entry.place, &*row.label, row.week)).collect();
    rows.sort_unstable();
    assert_eq!(rows, [(1, "Bob", 3), (1, "You", 3), (3, "Cat", 2), (4, "Dan", 0)]);
    let next_week = ann.table(today() + jiff::Span::new().weeks(1)).last_week_in_words().unwrap();
    assert!(next_week.contains("Bob") && next_week.contains("You") && !next_week.contains("Cat"), "{next_week}");
}

#[test]
fn a_friends_result_neither_assists_the_attempt_nor_shows_their_board() {
    let [ann, bob] = ["Ann", "Bob"].map(Player::new);
    let score = ann.play_daily(1);
    bob.reads(&ann.day(today()));
    let game = bob.play(&drop_of(today()), 2, false);
    assert!(!game.played().is_assisted());
    let mut field = Field::of(&game.played().header, &Friends::read(&bob.store.refresh_with_friends()));
    let standings = field.standings(game.played(), Duration::ZERO).unwrap();
    assert!(standings.rows.iter().any(|(name, figure)| name == "Ann" && *figure <= score), "{:?}", standings.rows);
}

#[test]
fn a_chat_loses_only_its_damaged_token_and_says_what_it_held() {
    let [ann, bob, cat, dan] = ["Ann", "Bob", "Cat", "Dan"].map(Player::new);
    let days = [&ann, &bob, &cat].map(|player| {
        player.play_daily(1);
        player.day(today())
    });
    assert!(days[0].chars().count() < 400, "{}", days[0]);
    let cut = &days[1][..days[1].len() - 9];
    let chat = format!(
        "[9:14] Ann: {}\n[9:15] Bob: {cut}\nlol\n> {}\n[9:20] Cat: {}",
        days[0],
        days[0],
        days[2].to_uppercase()
    );
    assert_eq!(dan.reads(&chat), "Days and challenges: 2 new, 0 known already, 1 could not be read.");
    assert_eq!(dan.reads(&chat), "Days and challenges: 0 new, 2 known already, 1 could not be read.");
    assert_eq!(standings(&dan.store), ["Ann: 0 won, 0 lost", "Cat: 0 won, 0 lost"]);
}

#[test]
fn a_challenge_and_its_answer_in_one_paste_are_both_taken() {
    let [ann, bob, cat] = ["Ann", "Bob", "Cat"].map(Player::new);
    let challenge = challenge_of(&solve(two_from_the_goal(&ann.store), "D;U;L2"), "Ann", &ann.store);
    let answer = challenge_of(&solve(open(&opened(&challenge, &bob.store).race, &bob.store), "L2"), "Bob", &bob.store);
    for reader in [&ann, &cat] {
        let Ok(Pasted::Chat(chat)) = Pasted::read(&format!("{challenge}\n{answer}"), None, now()) else { panic!() };
        take_in_chat(&chat, &reader.store, now());
    }
    assert_eq!(standings(&ann.store), ["Bob: 0 won, 1 lost"]);
    assert_eq!(standings(&cat.store).len(), 2);
}

#[test]
fn a_challenge_on_a_daily_keeps_its_label() {
    let [ann, bob] = ["Ann", "Bob"].map(Player::new);
    let challenge = challenge_of(&ann.play(&drop_of(today()), 1, false), "Ann", &ann.store);
    assert!(challenge.contains("Daily") && opened(&challenge, &bob.store).title.contains("Daily"), "{challenge}");
}

#[test]
fn names_are_labels_and_friends_can_be_renamed_merged_and_removed() {
    let [mut ann, laptop, bob] = ["", "", "Bob"].map(Player::new);
    for player in [&ann, &laptop, &bob] {
        player.play_daily(1);
    }
    bob.reads(&(ann.day(today()) + "\n" + &laptop.day(today())));
    assert!(matches!(&standings(&bob.store)[..], [one, other] if one != other && one.starts_with("Friend ")));
    ann.name = "Ann".parse().unwrap();
    let later = write_day(today(), ann.name, &ann.store, now() + Duration::from_secs(1)).unwrap().to_string();
    bob.reads(&later);
    assert_eq!(standings(&bob.store), ["Ann: 0 won, 0 lost, 1 drawn", "Friend: 0 won, 0 lost, 1 drawn"]);

    note_person(laptop.id(), Note::SameAs(ann.id()), &bob.store, now());
    note_person(ann.id(), Note::Renamed("Sis".parse().unwrap()), &bob.store, now());
    assert_eq!(standings(&bob.store), ["Sis: 0 won, 0 lost, 1 drawn"]);
    note_person(ann.id(), Note::Removed, &bob.store, now());
    bob.reads(&(later.clone() + "\n" + &laptop.day(today())));
    assert!(standings(&bob.store).is_empty());
    bob.reads(&later);
    assert_eq!(standings(&bob.store), ["Sis: 0 won, 0 lost, 1 drawn"]);
}

#[test]
fn a_folder_shares_only_dailies_and_takes_no_harm_from_other_files() {
    let shared = tempfile::tempdir().unwrap();
    let [ann, bob, cat] = ["Ann", "Bob", "Cat"].map(Player::new);
    for player in [&ann, &bob] {
        join_folder(shared.path(), &player.store, now()).unwrap();
    }
    ann.play_daily(1);
    solve(two_from_the_goal(&ann.store), "L2");
    assert!(ann.exchanges().is_empty() && ann.exchanges().is_empty());
    let [file] = &files(shared.path())[..] else { panic!("one daily is one file") };
    let whole = fs::read(file).unwrap();

    cat.play_daily(1);
    let elsewhere = tempfile::NamedTempFile::new().unwrap();
    fs::write(&elsewhere, cat.day(today())).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&elsewhere, shared.path().join("tilefall-link.txt")).unwrap();
    fs::write(shared.path().join("tilefall-notes.txt"), b"\xff\x1b[2J").unwrap();
    fs::write(file, &whole[..whole.len() - 20]).unwrap();
    assert!(bob.exchanges().is_empty() && standings(&bob.store).is_empty());
    fs::write(file, &whole).unwrap();
    fs::write(file.with_extension("sync-conflict.txt"), &whole).unwrap();
    bob.exchanges();
    assert_eq!((bob.store.refresh_with_friends().friend_games.len(), fs::read(file).unwrap()), (1, whole));

    let path = shared.path().to_owned();
    drop(shared);
    assert!(bob.exchanges()[0].contains("cannot be read"));
    leave_folder(&path, &bob.store, now()).unwrap();
    assert_eq!((bob.exchanges(), standings(&bob.store)), (vec![], vec!["Ann: 0 won, 0 lost".to_owned()]));
}

impl Player {
    /// Gives up `misses` tries at today's puzzle, and then solves it.
    fn plays_puzzle(&self, misses: usize, takes_hint: bool) {
        let launch = Launch::Daily(Daily::Puzzle, today());
        for _ in 0..misses {
            open(&launch, &self.store).does(Command::GiveUp);
        }
        let mut game = open(&launch, &self.store);
        if takes_hint {
            game.does(Command::Hint);
        }
        puzzles::solve(&mut game);
    }
}

#[test]
fn the_daily_puzzle_is_ranked_by_tries_whether_it_comes_by_chat_or_by_folder() {
    let folder = tempfile::tempdir().unwrap();
    let players = ["Ann", "Bob", "Cat", "Dan", "Eve"].map(Player::new);
    let tries = [(2, false), (0, false), (2, false), (6, false), (1, true)];
    for (player, (misses, takes_hint)) in players.iter().zip(tries) {
        player.plays_puzzle(misses, takes_hint);
    }
    let chat: String = players.iter().map(|player| player.day(today()) + "\n").collect();
    assert!(chat.contains("streak 1\n🟥🟥🟩⬜⬜⬜ Puzzle: 3rd try\n") && chat.contains("2nd try, assisted"), "{chat}");
    players[0].reads(&chat);
    for player in &players {
        join_folder(folder.path(), &player.store, now()).unwrap();
        assert!(player.exchanges().is_empty());
    }
    for player in [&players[0], &players[4]] {
        let table = player.table(today());
        let entry = |player: &Player| {
            let entry = &table.rows.iter().find(|row| row.id == player.id()).unwrap().entries[&Daily::Puzzle];
            format!("{}. {} +{}", entry.place, entry.marked_figure(), entry.points)
        };
        let entries: Vec<_> = players.iter().map(entry).collect();
        assert_eq!(entries, ["2. 3rd try +3", "1. 1st try +5", "2. 3rd try +3", "4. missed +2", "5. 2nd try* +0"]);
    }
}

#[test]
fn a_puzzle_with_tries_left_is_not_shared_and_keeps_no_streak() {
    let ann = Player::new("Ann");
    open(&Launch::Daily(Daily::Puzzle, today()), &ann.store).does(Command::GiveUp);
    assert!(
        write_day(today(), ann.name, &ann.store, now()).is_err()
            && ann.table(today()).own_entry(Daily::Puzzle).is_none()
    );
    assert_eq!(Dailies::of(&ann.store.history(), now()).streak(today()), 0);
}

#[test]
fn a_friends_puzzle_can_be_replayed_and_reviewed_but_not_raced() {
    let [ann, bob] = ["Ann", "Bob"].map(Player::new);
    ann.plays_puzzle(0, false);
    bob.reads(&ann.day(today()));
    let game = bob.store.refresh_with_friends().friend_games[0].clone();
    let page = FriendMenu::Game(Box::new(game)).read(&bob.store, &Settings::default()).unwrap();
    let labels: Vec<&str> = page.entries.iter().map(|entry| &*entry.label).collect();
    assert_eq!(labels, ["Replay", "Review"]);
}

#[test]
fn a_folder_is_left_from_the_menu_even_if_it_is_gone() {
    let ann = Player::new("Ann");
    join_folder(tempfile::tempdir().unwrap().path(), &ann.store, now()).unwrap();
    let page = FriendMenu::All.read(&ann.store, &Settings::default()).unwrap();
    let leave = page.entries.into_iter().find(|entry| entry.label == "Leave the folder").unwrap();
    assert!(leave.step.take(&ann.store, now()).is_none());
    assert!(ann.store.refresh().shared_folders().is_empty());
}
