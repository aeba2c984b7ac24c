//! Saves and the history survive restarts, damage and other windows.

use super::*;
use crate::games::record::Record;

#[test]
fn board_clock_and_undo_history_all_return() {
    let (_folder, store) = scratch();
    let start = now();
    let at = |seconds| start + Duration::from_secs(seconds);
    let mut session = two_from_the_goal(&store);
    assert_eq!((store.saves().count(), session.clock(at(5).instant)), (0, Duration::ZERO));
    for (seconds, choice) in [(10, "D"), (11, "L"), (12, "U")] {
        session.play(session.state().read_move(choice).unwrap(), at(seconds)).unwrap();
    }
    session.undo(at(13)).unwrap();
    session.command(Command::Pause, at(17)).unwrap();
    let state = session.state().clone();
    drop(session);

    let mut resumed = resume(&store);
    assert_eq!((resumed.state(), resumed.clock(at(99).instant)), (&state, Duration::from_secs(7)));
    assert!(resumed.played().is_assisted() && resumed.command(Command::Redo, at(100)).is_ok());
    assert_eq!(resumed.round().steps().len(), 3);
}

#[test]
fn a_finished_game_enters_the_history_once() {
    let (_folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    play(&mut session, "L;L");
    session.undo(now()).unwrap();
    session.does(Command::Redo);
    assert_eq!((store.history().len(), store.saves().count(), session.is_over()), (1, 0, true));
    session.undo(now()).unwrap();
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
    session.restart(Restart::NewDeal, now()).unwrap();
    assert_eq!((session.state().turns(), session.played().is_assisted()), (0, false));
    assert_eq!((session.undo(now()), session.state()), (Ok(Update::ResetUndone), &state));
    session.restart(Restart::SameDeal, now()).unwrap();
    play(&mut session, "L");
    assert!(session.played().header.retry && store.saves().count() == 1);
    assert_eq!(session.undo(now()), Ok(Update::MoveUndone));
    assert_eq!(session.undo(now()), Ok(Update::ResetUndone));
    assert_eq!((store.saves().count(), resume(&store).state()), (1, &state));

    session.restart(Restart::SameDeal, now()).unwrap();
    play(&mut session, "D;U;D;U");
    assert_eq!(std::iter::from_fn(|| session.undo(now()).ok()).collect::<Vec<_>>(), [const { Update::MoveUndone }; 4]);
}

#[test]
fn a_look_at_the_same_deal_makes_the_earlier_game_assisted() {
    let (_folder, store) = scratch();
    let mut session = open(&Launch::Deal(standard(Game::Slide, Mode::Classic)), &store);
    session.restart(Restart::SameDeal, now()).unwrap();
    session.does(Command::Hint);
    assert!(session.undo(now()) == Ok(Update::ResetUndone) && session.played().is_assisted());
}

#[test]
fn two_copies_of_one_game_do_not_overwrite_each_other() {
    let (_folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L");
    let mut first = resume(&store);
    let mut second = resume(&store);
    let mut third = resume(&store);
    play(&mut first, "D");
    play(&mut second, "R");
    play(&mut first, "U;D;U;L");
    play(&mut second, "L2");
    play(&mut third, "L");
    let mut turns: Vec<u32> = store.history().iter().map(|game| game.turns).collect();
    turns.sort_unstable();
    assert_eq!((turns, store.take_notices()), (vec![2, 4, 6], vec![]));
}

#[test]
fn a_cut_at_any_byte_costs_only_that_record() {
    let (folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L;L");
    play(&mut two_from_the_goal(&store), "D;U;L2");
    play(&mut two_from_the_goal(&store), "D;L;R");
    let record = store.record_path(&store.history()[1]);
    let save = files(&folder.path().join("saves")).remove(0);
    for path in [&record, &save, &folder.path().join("index-v2.txt")] {
        let intact = fs::read(path).unwrap();
        for length in 0..intact.len() {
            fs::write(path, &intact[..length]).unwrap();
            let store = Store::immediate(folder.path().into());
            let games = store.tidy().history.len();
            let resumed = resume_attempt(&store);
            let told = store.take_notices().len();
            let kept = files(&folder.path().join("damaged"));
            let lost_nothing = if *path == record {
                length == intact.len() - 1
            } else if *path == save {
                resumed.is_some() && intact[..length].ends_with(b"\n")
            } else {
                true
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
    assert_eq!((store.history().len(), store.saves().count(), record.exists()), (1, 0, false));
    assert!(store.record_path(&store.history()[0]).exists());
    assert_eq!((store.tidy().history.len(), record.exists()), (1, true));
}

#[test]
fn a_restored_save_neither_hides_nor_overwrites_the_game_that_it_became() {
    let (folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L");
    let save = files(&folder.path().join("saves")).remove(0);
    let backup = fs::read(&save).unwrap();
    play(&mut resume(&store), "L");
    fs::write(&save, backup).unwrap();
    assert_ne!(store.record_path(&store.history()[0]), save);
    play(&mut resume(&store), "D;U;L");
    let mut turns: Vec<u32> = store.history().iter().map(|game| game.turns).collect();
    turns.sort_unstable();
    assert_eq!(turns, [2, 4]);
}

#[test]
fn listing_and_previewing_change_nothing_on_disk() {
    let (folder, store) = scratch();
    for moves in ["L2", "L;L", "D;U;L2", "D", "L"] {
        play(&mut two_from_the_goal(&store), moves);
    }
    let saves = files(&folder.path().join("saves"));
    let history = files(&folder.path().join("history"));
    fs::write(&saves[0], fs::read_to_string(&saves[0]).unwrap() + "12 L").unwrap();
    fs::write(&saves[1], "nonsense").unwrap();
    fs::write(&history[0], "nonsense").unwrap();
    fs::rename(&history[1], folder.path().join("saves/unfiled.tilefall")).unwrap();
    let contents = || {
        let all = files(folder.path()).into_iter().flat_map(|path| [files(&path), vec![path]].concat());
        all.map(|path| (fs::read(&path).ok(), path)).collect::<Vec<_>>()
    };
    let before = contents();
    let previews = store.saves().filter_map(|save| Unfinished::of_save(&save, &store.view())).count();
    assert_eq!((previews, store.history().len(), store.take_notices().len()), (1, 2, 2));
    assert_eq!(contents(), before);
}

#[test]
fn a_record_from_a_newer_version_is_left_untouched() {
    let (folder, store) = scratch();
    let paths = ["saves", "history"].map(|name| folder.path().join(name).join("slide-future.tilefall"));
    for path in &paths {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "tilefall record 99\nwho knows\n1 end 2 3\n").unwrap();
    }
    for _ in 0..25 {
        play(&mut two_from_the_goal(&store), "D");
    }
    assert_eq!((store.history().len(), store.saves().count()), (0, 20));
    assert!(paths.iter().all(|path| path.exists()));
    assert!(!files(&folder.path().join("shelved")).is_empty());
    assert_eq!(store.take_notices().iter().filter(|notice| notice.contains("newer Tilefall")).count(), 2);
}

#[test]
fn an_unwritable_folder_gives_one_warning_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let store = Store::immediate(file.path().join("data"));
    for _ in 0..2 {
        play(&mut two_from_the_goal(&store), "D;U;L2");
    }
    assert!(matches!(&store.take_notices()[..], [only] if only.starts_with("Cannot save") && !only.contains("space")));
    assert_eq!(store.history().len(), 2);
}

#[test]
fn replaying_checks_every_move_and_the_result() {
    let (_folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L;L");
    let text = fs::read_to_string(store.record_path(&store.history()[0])).unwrap();
    let error = |text: String| Record::read(text).and_then(|record| record.play()).unwrap_err().to_string();
    assert!(error(text.replacen(" L\n", " R\n", 1)).starts_with("line 3: '0 R' cannot be played"));
    assert!(error(text.replace("end 0 2", "end 0 1")).contains("do not lead to this result"));
    let header: String = text.split_inclusive('\n').take(2).collect();
    assert!(error(header + &"0 D\n0 U\n".repeat(500_001)).contains("at most a million moves"));
}

#[test]
fn a_daily_attempt_cannot_be_reset_away() {
    let (_folder, store) = scratch();
    let day = date(2027, 3, 1);
    let mut session = open(&Launch::Daily(daily(), day), &store);
    let first_move = session.state().moves()[0].to_string();
    play(&mut session, &first_move);
    session.undo(now()).unwrap();
    session.restart(Restart::NewDeal, now()).unwrap();
    for _ in 0..25 {
        play(&mut two_from_the_goal(&store), "D");
    }
    play(&mut session, &first_move);
    assert!(session.played().header.retry);
    let first = open(&Launch::Daily(daily(), day), &store);
    assert!(
        first.played().header.is_first_daily_attempt()
            && first.round().undone().is_some()
            && first.played().is_assisted()
    );
}

fn turns_of(saves: impl Iterator<Item = crate::store::Save>, store: &Store) -> Vec<u32> {
    saves.map(|save| Unfinished::of_save(&save, &store.view()).unwrap().turns().unwrap()).collect()
}

#[test]
fn a_replaced_or_discarded_game_is_shelved_and_can_be_got_back() {
    let (_folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    play(&mut session, &["D;U"; 6].join(";"));
    for _ in 0..130 {
        session.restart(Restart::SameDeal, now()).unwrap();
        play(&mut session, "D;U;D;U");
    }
    drop(session);
    store.discard(store.saves().next().unwrap()).unwrap();
    let shelved = turns_of(store.shelved(), &store);
    assert_eq!((store.saves().count(), shelved.len(), shelved.last()), (0, 100, Some(&12)));

    play(&mut open(&Launch::Resume(Box::new(store.shelved().last().unwrap())), &store), "L");
    assert_eq!((turns_of(store.saves(), &store), store.shelved().count()), (vec![13], 99));
}

#[test]
fn what_could_not_be_written_is_written_at_the_next_chance_with_a_warning_each_time() {
    let (folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    for nth in 1..=2 {
        play(&mut session, "D");
        store.fill_disk_after(Some(0));
        play(&mut session, "U");
        play(&mut two_from_the_goal(&store), "L2");
        let warnings = store.take_notices();
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("Cannot save") && only.contains("space")),
            "{warnings:?}"
        );
        assert!(store.finish().len() == 1 && store.history().len() == nth);

        store.fill_disk_after(None);
        assert_eq!((store.finish(), store.take_notices().len()), (vec![], 1));
        let later = Store::immediate(folder.path().into());
        assert_eq!((later.history().len(), turns_of(later.saves(), &later)), (nth, vec![2 * nth as u32]));
    }
}

#[test]
fn a_save_that_is_replaced_or_removed_during_play_is_written_again() {
    let (folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    play(&mut session, "D");
    let path = files(&folder.path().join("saves")).remove(0);
    let early = fs::read(&path).unwrap();
    play(&mut session, "U");
    crate::files::replace(&path, &early).unwrap();
    play(&mut session, "D");
    assert_eq!(turns_of(store.saves(), &store), [3]);
    fs::remove_file(&path).unwrap();
    play(&mut session, "U");
    assert_eq!((turns_of(store.saves(), &store), store.take_notices()), (vec![4], vec![]));
}

#[test]
fn a_record_in_play_is_never_locked_itself() {
    let (folder, store) = scratch();
    let mut session = two_from_the_goal(&store);
    play(&mut session, "D");
    assert!(fs::File::open(&files(&folder.path().join("saves"))[0]).unwrap().try_lock().is_ok());
    assert!(store.discard(store.saves().next().unwrap()).is_err());
    drop(session);
    assert_eq!(folder.path().join("saves").read_dir().unwrap().count(), 1);
}

#[test]
fn a_record_with_an_unknown_mode_or_rule_is_left_untouched() {
    for (known, unknown) in [("\"classic\"", "\"timed\""), ("\"seed\"", "\"gravity\":\"up\",\"seed\"")] {
        let (_folder, store) = scratch();
        play(&mut two_from_the_goal(&store), "L2");
        let path = store.record_path(&store.history()[0]);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(known, unknown)).unwrap();
        assert!(store.tidy().history.is_empty() && path.exists());
        assert!(store.take_notices()[0].contains("is left as it is: it has a mode or a rule"));
    }
}

#[test]
fn stored_records_that_went_through_an_editor_are_read_and_played_on() {
    let (folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L2");
    play(&mut two_from_the_goal(&store), "D");
    for path in ["history", "saves"].map(|name| files(&folder.path().join(name)).remove(0)) {
        fs::write(&path, format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"))).unwrap();
    }
    play(&mut resume(&store), "U");
    assert_eq!(
        (store.tidy().history.len(), turns_of(store.saves(), &store), store.take_notices()),
        (1, vec![2], vec![])
    );
}

#[test]
fn a_history_file_under_a_second_name_counts_once() {
    let (folder, store) = scratch();
    play(&mut two_from_the_goal(&store), "L2");
    play(&mut two_from_the_goal(&store), "L2");
    for copy in ["history/copy.tilefall", "saves/another copy.tilefall"] {
        fs::copy(store.record_path(&store.history()[0]), folder.path().join(copy)).unwrap();
    }
    assert_eq!((store.history().len(), store.tidy().history.len()), (2, 2));
}
