//! One entry point to every parser that the project wrote, for the fuzzer and for the tests that keep its findings.

use std::io::{self, Cursor, Write};
use std::time::Duration;

use super::samples::short_record;
use crate::clock::Now;
use crate::coach::HintStyle;
use crate::engine::PlayerId;
use crate::engine::text::{Precision, is_unprintable};
use crate::engine::{Invalid, PlayerName, Rules, Setup, Size};
use crate::files::TextFile;
use crate::friend::Chat;
use crate::friend::{Challenge, Invitation, LinkEvent, Message, TokenKind};
use crate::games::drop::Column;
use crate::games::record::{LiveGame, Record, TicketId};
use crate::games::slide::{GapGoal, Push, Splitter, read_pushes};
use crate::games::swap::{Pair, journey};
use crate::games::{Difficulty, Variant, code, opening_board, standard, variants};
use crate::plain::{self, Console};
use crate::progress::{Friends, Table};
use crate::session::take_in_chat;
use crate::session::{Command, Launch, Pasted, Services, Session};
use crate::settings::{self, ConfigFile, Key, Settings, ThemeFile};
use crate::store::{Store, Summary};

pub const PARSERS: [&str; 16] = [
    "board",
    "boards",
    "move",
    "answers",
    "code",
    "paste",
    "record",
    "key",
    "theme",
    "settings",
    "level",
    "challenge",
    "chat",
    "day",
    "invitation",
    "messages",
];

/// A sink that panics unless what it is written is plain text.
struct PlainTextSink;

impl Write for PlainTextSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(!String::from_utf8_lossy(bytes).chars().any(|c| c != '\n' && is_unprintable(c)), "{bytes:?}");
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Checks that a value that `read` accepts survives being written and read again.
fn round_trip<T: PartialEq + std::fmt::Debug>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Invalid>,
    write: impl Fn(&T) -> String,
) {
    match read(text) {
        Ok(value) => assert_eq!(read(&write(&value)).as_ref(), Ok(&value)),
        Err(cause) => check_message(&cause),
    }
}

/// Checks that an error is short and printable.
fn check_message(cause: &Invalid) {
    assert!(cause.0.len() < 1000 && !cause.0.chars().any(is_unprintable), "{cause:?}");
}

/// Feeds `bytes` to one of [`PARSERS`].
///
/// # Panics
///
/// If the parser does, or breaks one of its promises.
pub fn exercise(parser: &str, bytes: &[u8]) {
    let text = TextFile::decode(bytes).text;
    match parser {
        "board" => {
            for variant in variants::defaults() {
                board(variant, &text);
            }
        }
        "boards" => boards(&text),
        "move" => {
            round_trip(&text, str::parse::<Column>, ToString::to_string);
            round_trip(&text, str::parse::<Pair>, ToString::to_string);
            round_trip(&text, str::parse::<Push>, ToString::to_string);
            if let Some(pushes) = read_pushes(&text) {
                assert_eq!(read_pushes(&pushes.iter().map(Push::to_string).collect::<String>()), Some(pushes));
            }
        }
        "answers" => answers(bytes),
        "code" => round_trip(&text, code::read, |setup| code::write(setup).unwrap_or_default()),
        "paste" => drop(Pasted::read_message(&text, None, Now::simulated()).inspect_err(check_message)),
        "record" => record(text),
        "key" => round_trip(&text, str::parse::<Key>, |key| key.spelling()),
        "level" => level(&text),
        "challenge" => challenge(&sealed('c', bytes)),
        "chat" => chat(&text),
        "day" => chat(&sealed('d', bytes)),
        "invitation" => invitation(&sealed('i', bytes)),
        "messages" => messages(&text),
        "theme" => drop(ThemeFile::parse(&text)),
        "settings" => {
            let file = ConfigFile::locate(Some("no such folder/config.toml".into()));
            if let Ok(read) = settings::parse(&text, &file, &mut Vec::new()) {
                let again = settings::parse(&settings::render(&read), &file, &mut Vec::new());
                assert_eq!(again.map(|again| settings::render(&again)), Ok(settings::render(&read)));
            }
        }
        _ => panic!("there is no parser {parser}"),
    }
}

/// Makes a token of any bytes, since a fuzzer would never get past the checksum by itself.
fn sealed(letter: char, bytes: &[u8]) -> String {
    TokenKind { letter, noun: "token" }.seal(bytes).unwrap_or_default()
}

/// Services that keep nothing, since nothing can be stored below a file.
fn no_store() -> Services {
    Services::offline(Store::immediate(std::env::current_exe().unwrap_or_default().join("data")))
}

fn challenge(token: &str) {
    let Some(Ok(challenge)) = Challenge::find(token, Now::simulated()) else { return };
    let mut console = Console::new(None, Box::new(PlainTextSink), false);
    let _ = plain::take_challenge(challenge, &Settings::default(), &no_store(), &mut console);
}

fn chat(text: &str) {
    let now = Now::simulated();
    let store = no_store().store;
    take_in_chat(&Chat::read(text, now), &store, now);
    let table = Table::of(&Friends::read(&store.view()), now.today(), now);
    assert!(!plain::table_in_words(&table).lines().flat_map(str::chars).any(is_unprintable));
}

fn invitation(token: &str) {
    match Invitation::find(token) {
        Some(Ok(invitation)) => {
            assert!(!(invitation.in_words() + &invitation.addresses_in_words()).chars().any(is_unprintable));
            assert_eq!(Invitation::find(&invitation.write()), Some(Ok(invitation)));
        }
        Some(Err(cause)) => check_message(&cause),
        None => {}
    }
}

/// Plays a guest whose host sends each line as a message. The guest makes a move whenever it can.
fn messages(text: &str) {
    let mut messages = text.lines().filter_map(|line| Message::read(line.as_bytes())).take(200);
    let Some(Message::Deal { game, setup }) = messages.next() else { return };
    let mut now = Now::simulated();
    let game = LiveGame { ticket: TicketId(0), number: game };
    let Ok(mut session) =
        Session::start_live(*setup, game, (PlayerId::from_random(1), PlayerName::default()), false, now)
    else {
        return;
    };
    for message in messages {
        now += Duration::from_secs(5);
        if let Some(&choice) = session.state().moves().first() {
            let _ = session.apply(Command::Play(choice), now);
        }
        session.hear(LinkEvent::Received(message), now);
        session.speak(now);
        session.start_rematch(now);
        session.update_race(now.instant);
        assert!(!session.friend_in_words().unwrap_or_default().chars().any(is_unprintable));
    }
    assert!(session.played().record().play().is_ok());
}

fn board(variant: &Variant, text: &str) {
    let info = variant.info;
    round_trip(text, info.read_board, |board| info.alphabet.write_board(board));
    if let Ok(board) = (info.read_board)(text) {
        let _ =
            opening_board(&Setup { size: board.size(), board: Some(text.into()), ..standard(info.game, variant.mode) });
    }
}

/// Checks that an accepted level can be played to its end, and comes back whole from its record.
fn level(text: &str) {
    let setup = match journey::file::read(text, None) {
        Ok(setup) => setup,
        Err(cause) => return check_message(&cause),
    };
    let text = short_record(&setup, 0).unwrap_or_default();
    assert!(Record::read(text.clone()).is_ok_and(|record| record.header.setup == setup && record.has_end()), "{text}");
    record(text);
}

/// Checks that splitting a text into boards loses no line and reads none twice.
fn boards(text: &str) {
    let mut splitter = Splitter::default();
    let mut boards: Vec<_> = text.lines().flat_map(|line| splitter.push(line)).collect();
    boards.extend(splitter.finish());
    assert!(boards.is_sorted_by(|a, b| a.first_line < b.first_line));
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).count();
    // The digits in a comment or a label are dropped.
    assert!(text.contains(['#', ':']) || boards.iter().map(|board| digits(&board.text)).sum::<usize>() == digits(text));
    for board in boards {
        let _ = GapGoal::GapFirst.read(&board.text);
    }
}

fn answers(bytes: &[u8]) {
    let services = no_store();
    for normal in variants::ALL.iter().filter_map(|variant| variant.preset(Difficulty::Normal)) {
        let setup = Setup { size: Size::new(3, 3), ..normal };
        let mut console = Console::new(Some(Box::new(Cursor::new(bytes.to_vec()))), Box::new(PlainTextSink), false);
        let _ = plain::play(Launch::Deal(setup), HintStyle::Method, &services, &mut console);
    }
}

fn record(text: String) {
    let Ok(record) = Record::read(text) else { return };

    if let Ok(played) = record.play() {
        let rewritten = played.record().play().map(|again| Summary::of(&again).in_words(Precision::Tenths));
        assert!(!played.closed || rewritten == Ok(Summary::of(&played).in_words(Precision::Tenths)));
        let _ = plain::replay(played, &mut Console::new(None, Box::new(PlainTextSink), false));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Rng, Seed};
    use std::path::Path;

    /// The samples are the fuzzer's starting points and its findings, named `PARSER-ANYTHING`.
    #[test]
    fn samples_and_their_mutations_break_no_parser() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/parsers");
        let mut parsers_met = std::collections::HashSet::new();
        for entry in std::fs::read_dir(folder).unwrap().flatten() {
            let name = entry.file_name().into_string().unwrap();
            let parser = name.split('-').next().unwrap();
            let sample = std::fs::read(entry.path()).unwrap();
            parsers_met.insert(parser.to_owned());
            exercise(parser, &sample);
            let mut rng = Rng::new(Seed(1));
            for _ in 0..150 {
                let mut bytes = sample.clone();
                let at = rng.below(bytes.len());
                let pieces: [&[u8]; 9] = [b"", b"0", b"9", b"255", b"-", b"/", b"\x1b[2J", b"\xc3\xa9", b"\n"];
                bytes.splice(at..(at + rng.below(3)).min(bytes.len()), rng.pick(&pieces).unwrap().iter().copied());
                exercise(parser, &bytes);
            }
        }
        assert_eq!(parsers_met.len(), PARSERS.len());
    }
}
