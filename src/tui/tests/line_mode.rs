//! The same input gives the same record on the full screen as in line mode.

use std::cell::RefCell;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::rc::Rc;

use super::{Player, STILL};
use crate::clock::Now;
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::{Game, Rng, Rules, Seed, Setup, Size};
use crate::games::Move;
use crate::games::record::Header;
use crate::games::slide::Push;
use crate::games::testing::every_mode;
use crate::plain::{self, Console};
use crate::session::{Command, Launch, Readiness, Restart, Services};
use crate::store::{Store, read_record};

const MOST_COMMANDS: usize = 400;

/// Commands that a game takes: some moves with every kind of help between them, and then on to its end.
fn script(setup: &Setup) -> Vec<Command> {
    let folder = tempfile::tempdir().unwrap();
    let services = Services::offline(Store::immediate(folder.path().into()));
    let mut now = Now::simulated();
    let mut game = Launch::Deal(setup.clone()).open(&services, now).unwrap().unwrap();
    let mut rng = Rng::new(Seed(1));
    let coach = Coach::new(None);
    let mut commands = Vec::new();
    for step in 0..MOST_COMMANDS {
        now += std::time::Duration::from_secs(1);
        while game.poll(Readiness::Waiting, now).is_some() {}
        let state = game.session().state();
        let command = match step {
            _ if game.session().is_over() => break,
            2 | 7 => Command::Undo,
            3 => Command::Redo,
            4 => Command::Restart(Restart::SameDeal),
            9 => Command::Hint,
            _ if setup.game == Game::Slide => match coach.own_move(state, &JobHandle::default()).unwrap() {
                Move::Slide(push) => Command::Play(Move::Slide(Push { tiles: 1, ..push })),
                done => Command::Play(done),
            },
            _ => Command::Play(rng.pick(&state.moves()).unwrap()),
        };
        commands.extend(game.command(command, now).is_ok().then_some(command));
    }
    commands
}

/// The keys of a command on the full screen, and its answer in line mode.
fn keys_and_answer(command: Command) -> (String, String) {
    let arrow = |direction| format!("{direction:?}").to_lowercase();
    let Command::Play(choice) = command else {
        let (key, word) = match command {
            Command::Undo => ("u", "undo"),
            Command::Redo => ("y", "redo"),
            Command::Hint => ("t", "hint"),
            _ => ("e", "retry"),
        };
        return (key.into(), word.into());
    };
    let keys = match choice {
        Move::Drop(column) => column.to_string(),
        Move::Swap(pair) => {
            let to_cell = "right ".repeat(pair.from.col.into()) + &"down ".repeat(pair.from.row.into());
            format!("{} {to_cell} shift+{}", "left up ".repeat(12), arrow(pair.direction))
        }
        Move::Slide(push) => arrow(push.direction),
        Move::Done => "enter".into(),
    };
    (keys, choice.to_string())
}

#[derive(Clone, Default)]
struct Printed(Rc<RefCell<Vec<u8>>>);

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives the next answer at each prompt for a move, and a word at each pause of a cascade.
struct Typist {
    printed: Printed,
    answers: std::vec::IntoIter<String>,
}

impl Read for Typist {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let printed = String::from_utf8(self.printed.0.take()).unwrap();
        let prompt = printed.lines().last().unwrap_or_default();
        let is_for_move =
            ["Enter the column", "Enter a swap", "Enter a move"].iter().any(|start| prompt.starts_with(start));
        let answer = if is_for_move { self.answers.next() } else { Some("n".into()) };
        answer.map_or(Ok(0), |answer| buffer.write(format!("{answer}\n").as_bytes()))
    }
}

/// Each record in a data folder, with its subfolder, and without what depends on the time.
fn records_in(data: &Path) -> Vec<(&'static str, Header, Vec<String>)> {
    let mut records = Vec::new();
    for folder in ["history", "saves", "shelved"] {
        let paths = data.join(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        for record in paths.filter_map(|path| read_record(&path).ok()) {
            let acts = record.text.lines().skip(2).map(|line| line.split_once(' ').unwrap().1.to_owned());
            let acts = acts.filter(|act| act != "pause").collect();
            records.push((
                folder,
                Header { started: jiff::Timestamp::UNIX_EPOCH, untimed: false, ..record.header },
                acts,
            ));
        }
    }
    records
}

#[test]
fn the_same_input_gives_the_same_records_in_every_mode() {
    for setup in every_mode(Seed(5)) {
        // A larger board of Slide would have the coach build its tables.
        let is_large_slide = setup.game == Game::Slide && !setup.is_puzzle();
        let setup = if is_large_slide { Setup { size: Size::new(3, 3), ..setup } } else { setup };
        let (keys, answers): (Vec<String>, Vec<String>) = script(&setup).into_iter().map(keys_and_answer).unzip();

        let mut player = Player::playing(setup.clone(), STILL);
        for keys in &keys {
            player.press(keys);
            player.waits(1000).waits(0);
        }
        player.does("q");

        let folder = tempfile::tempdir().unwrap();
        let printed = Printed::default();
        let typist = Typist { printed: printed.clone(), answers: answers.into_iter() };
        let mut console = Console::new(Some(Box::new(BufReader::new(typist))), Box::new(printed), false);
        let services = Services::offline(Store::immediate(folder.path().into()));
        let _ = plain::play(Launch::Deal(setup.clone()), HintStyle::Shortest, &services, &mut console);

        let in_line_mode = records_in(folder.path());
        assert!(in_line_mode.iter().any(|(folder, ..)| *folder == "history"), "{} is not finished", setup.title());
        assert_eq!(records_in(&player.folder.path().join("data")), in_line_mode, "{}", setup.title());
    }
}
