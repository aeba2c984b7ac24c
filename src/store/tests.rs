use super::stats::{Contest, Dailies};
use super::*;
use crate::engine::record::{Header, Record};
use crate::engine::{Events, Game, Mode, Rules, Seed, Setup, Size};
use crate::games::daily::Daily;
use crate::games::slide::SlideGame;
use crate::games::standard;
use crate::games::testing::arranged;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use std::fs;
use std::time::{Duration, Instant};

fn daily() -> Daily {
    Daily::of(Game::Slide).unwrap()
}

fn scratch() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::immediate(folder.path().into());
    (folder, store)
}

fn open(launch: &Launch, store: &Store) -> Session<SlideGame> {
    launch.open(store, &mut Events::ignored()).unwrap().unwrap()
}

fn two_from_the_goal(store: &Store) -> Session<SlideGame> {
    open(&Launch::deal(arranged(Game::Slide, Mode::Classic, "1 2 3/4 5 6/0 7 8", "")), store)
}

fn resume(store: &Store) -> Session<SlideGame> {
    open(&Launch::Resume(store.saves().next().unwrap()), store)
}

fn play(session: &mut Session<SlideGame>, moves: &str) {
    moves.split(';').for_each(|choice| session.play(choice.parse().unwrap(), Instant::now()).1.unwrap());
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn board_clock_and_undo_history_all_return() {
    let ((_folder, store), start) = (scratch(), Instant::now());
    let at = |seconds| start + Duration::from_secs(seconds);
    let mut session = two_from_the_goal(&store);
    assert_eq!((store.saves().count(), session.clock(at(5))), (0, Duration::ZERO));
    for (seconds, choice) in [(10, "D"), (11, "L"), (12, "U")] {
        session.play(choice.parse().unwrap(), at(seconds)).1.unwrap();
    }
    session.undo(at(13)).unwrap();
    session.pause(at(17));
    let state = session.state().clone();
    drop(session);

    let mut resumed = resume(&store);
    assert_eq!((resumed.state(), resumed.clock(at(99))), (&state, Duration::from_secs(7)));
    assert!(resumed.played().is_assisted() && resumed.redo(at(100)).is_ok());
    assert_eq!(resumed.round().steps().len(), 3);
}

#[test]
fn a_finished_game_enters_the_history_once() {
    let (_folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    play(&mut session, "L;L");
    session.undo(Instant::now()).unwrap();
    session.redo(Instant::now()).unwrap();
    assert_eq!((store.history().len(), store.saves().count(), session.is_over()), (1, 0, true));
    session.undo(Instant::now()).unwrap();
    drop(session);
    play(&mut resume(&store), "L");
    assert_eq!((store.history().len(), store.saves().count()), (1, 0));
}

#[test]
fn a_reset_can_be_undone() {
    let (_folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    play(&mut session, "D");
    let state = session.state().clone();
    session.restart(false, Instant::now()).unwrap();
    assert_eq!((session.state().turns(), session.played().is_assisted()), (0, false));
    assert_eq!((session.undo(Instant::now()), session.state()), (Ok(Undone::Reset), &state));
    session.restart(true, Instant::now()).unwrap();
    play(&mut session, "L");
    assert!(session.played().header.retry && store.saves().count() == 1);
    assert_eq!([(); 2].map(|()| session.undo(Instant::now())), [Ok(Undone::Move), Ok(Undone::Reset)]);
    assert_eq!((store.saves().count(), resume(&store).state()), (1, &state));

    session.restart(true, Instant::now()).unwrap();
    play(&mut session, "D;U;D;U");
    assert_eq!(std::iter::from_fn(|| session.undo(Instant::now()).ok()).collect::<Vec<_>>(), [Undone::Move; 4]);
}

#[test]
fn a_look_at_the_same_deal_makes_the_earlier_game_assisted() {
    let (_folder, store) = scratch();
    let mut session = open(&Launch::deal(standard(Game::Slide, Mode::Classic)), &store);
    session.restart(true, Instant::now()).unwrap();
    session.note_hint(Instant::now());
    assert!(session.undo(Instant::now()) == Ok(Undone::Reset) && session.played().is_assisted());
}

#[test]
fn two_copies_of_one_game_do_not_overwrite_each_other() {
    let (_folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L");
    let (mut first, mut second, mut third) = (resume(&store), resume(&store), resume(&store));
    play(&mut first, "D");
    play(&mut second, "R");
    play(&mut first, "U;L");
    play(&mut second, "L2");
    play(&mut third, "L");
    let mut turns: Vec<u32> = store.history().iter().map(|game| game.turns).collect();
    turns.sort_unstable();
    assert_eq!((turns, store.take_notices()), (vec![2, 4, 4], vec![]));
}

#[test]
fn a_cut_at_any_byte_costs_only_that_record() {
    let (folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L;L");
    play(&mut two_from_the_goal(&store), "D;U;L2");
    play(&mut two_from_the_goal(&store), "D;L;R");
    let (record, save) = (store.record_path(&store.history()[1]), files(&folder.path().join("saves")).remove(0));
    for path in [&record, &save, &folder.path().join("index-v1.txt")] {
        let intact = fs::read(path).unwrap();
        for length in 0..intact.len() {
            fs::write(path, &intact[..length]).unwrap();
            let store = Store::immediate(folder.path().into());
            let resumed = store.saves().next().and_then(|save| store.resume::<SlideGame>(&save));
            let (games, told, kept) =
                (store.history().len(), store.take_notices().len(), files(&folder.path().join("damaged")));
            let lost_nothing = match path {
                _ if *path == record => length == intact.len() - 1,
                _ if *path == save => resumed.is_some() && intact[..length].ends_with(b"\n"),
                _ => true,
            };
            assert_eq!((told, kept.len()), if lost_nothing { (0, 0) } else { (1, 1) }, "{path:?} cut at {length}");
            assert_eq!(games, if *path == record && !lost_nothing { 1 } else { 2 });
            assert!(resumed.is_some() || *path == save);
            for aside in kept {
                assert_eq!(fs::read(&aside).unwrap(), &intact[..length]);
                fs::remove_file(aside).unwrap();
            }
        }
        fs::write(path, intact).unwrap();
    }
}

#[test]
fn a_game_killed_before_it_was_filed_is_filed_later() {
    let (folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L2");
    let record = store.record_path(&store.history()[0]);
    fs::rename(&record, folder.path().join("saves").join(record.file_name().unwrap())).unwrap();
    assert_eq!((store.history().len(), store.saves().count()), (1, 0));
}

#[test]
fn a_record_from_a_newer_version_is_left_untouched() {
    let (folder, store) = scratch();
    let paths = ["saves", "history"].map(|name| folder.path().join(name).join("slide-future.tilefall"));
    for path in &paths {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "tilefall record 2\nwho knows\n1 end 2 3\n").unwrap();
    }
    (0..25).for_each(|_| play(&mut two_from_the_goal(&store), "D"));
    assert_eq!((store.history().len(), store.saves().count()), (0, 20));
    assert!(paths.iter().all(|path| path.exists()));
    assert!(!files(&folder.path().join("shelved")).is_empty());
    assert_eq!(store.take_notices().iter().filter(|notice| notice.contains("newer Tilefall")).count(), 2);
}

#[test]
fn an_unwritable_folder_gives_one_warning_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let store = Store::immediate(file.path().join("data"));
    (0..2).for_each(|_| play(&mut two_from_the_goal(&store), "D;U;L2"));
    assert_eq!((store.take_notices().len(), store.history().len()), (1, 2));
}

#[test]
fn replaying_checks_every_move_and_the_result() {
    let (_folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L;L");
    let text = fs::read_to_string(store.record_path(&store.history()[0])).unwrap();
    let error =
        |text: String| Record::read(text).and_then(|record| record.play::<SlideGame>()).unwrap_err().to_string();
    assert!(error(text.replacen(" L\n", " R\n", 1)).starts_with("line 3: '0 R' cannot be played"));
    assert!(error(text.replace("end 0 2", "end 0 1")).contains("do not lead to this result"));
    let header: String = text.split_inclusive('\n').take(2).collect();
    assert!(error(header + &"0 D\n0 U\n".repeat(500_001)).contains("at most a million moves"));
}

/// A solved 3×3 Slide with these figures.
fn result(turns: u32, seconds: u64, assisted: bool) -> Summary {
    let setup = Setup { size: Size::new(3, 3), seed: Seed(1), ..standard(Game::Slide, Mode::Classic) };
    let mut played = open(&Launch::deal(setup), &scratch().1).played().clone();
    played.clock = Duration::from_secs(seconds);
    let mut summary = Summary::of(&played);
    (summary.turns, summary.won, summary.assisted) = (turns, true, assisted);
    summary
}

#[test]
fn bests_and_averages_leave_out_assisted_games() {
    let games = [(90, 99), (30, 10), (40, 20), (50, 30), (60, 40), (70, 95)]
        .map(|(turns, seconds)| result(turns, seconds, false));
    let contest = Contest { games: games.into_iter().chain([result(5, 1, true)]).collect() };
    assert_eq!((contest.best().unwrap().turns, contest.least_time()), (30, Some(Duration::from_secs(10))));
    assert_eq!((contest.average(5), contest.average(12)), (Some((Duration::from_secs(30), 50.0)), None));
    assert_eq!(contest.records().news(&result(29, 50, false)).unwrap(), "New best! It was 30.");
    assert_eq!(contest.records().news(&result(31, 9, false)).unwrap(), "New best time! It was 0:10.0.");
    assert_eq!(contest.records().news(&result(1, 1, true)), None);
}

#[test]
fn the_first_daily_attempt_counts_and_makes_the_streak() {
    let attempt = |day: Date, played_on: Date, turns| {
        let mut summary = result(turns, 1, false);
        let started = TimeZone::UTC.to_timestamp(played_on.at(12, 0, 0, 0)).unwrap();
        summary.header = Header { daily: Some(day), ..Header::new(daily().setup(day), started) };
        summary
    };
    let day = |nth| date(2027, 3, nth);
    let history = [
        attempt(day(1), day(1), 80),
        attempt(day(3), day(3), 70),
        attempt(day(3), day(3), 60),
        attempt(day(4), day(4), 90),
        attempt(day(2), day(4), 50),
    ];
    let dailies = Dailies::of(&history, &TimeZone::UTC);
    assert_eq!(dailies.result(day(3), Game::Slide).unwrap().turns, 70);
    assert_eq!([4, 5, 6].map(|today| dailies.streak(day(today))), [2, 2, 0]);
    assert!(
        dailies
            .share_line(day(4), Game::Slide)
            .unwrap()
            .starts_with("Tilefall daily 2027-03-04, Slide: 90 moves in 0:01.0, streak 2.")
    );
}

#[test]
fn a_daily_attempt_cannot_be_reset_away() {
    let ((_folder, store), day) = (scratch(), date(2027, 3, 1));
    let mut session = open(&Launch::daily(daily(), day, &store), &store);
    let first_move = session.state().moves()[0].to_string();
    play(&mut session, &first_move);
    session.undo(Instant::now()).unwrap();
    session.restart(false, Instant::now()).unwrap();
    (0..25).for_each(|_| play(&mut two_from_the_goal(&store), "D"));
    play(&mut session, &first_move);
    assert!(session.played().header.retry);
    let first = open(&Launch::daily(daily(), day, &store), &store);
    assert!(
        first.played().header.is_first_daily_attempt()
            && first.round().undone().is_some()
            && first.played().is_assisted()
    );
}
