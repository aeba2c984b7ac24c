//! Tells what a pasted text or an argument is. Whatever a friend can send comes in through [`Pasted::read`].

use std::io::Read;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::check_raceable;
use crate::clock::Now;
use crate::engine::text::{printable, quoted};
use crate::engine::{Game, Invalid, Mode, Setup, invalid};
use crate::files::{self, MEGABYTE, TextFile, unfenced};
use crate::friend::{Challenge, Chat, Invitation};
use crate::games::record::{Record, SIGNATURE};
use crate::games::slide::{find_board, read_pushes, without_label};
use crate::games::swap::journey;
use crate::games::{LONGEST_BOARD, code, on_scramble, standard};
use crate::store::read_text;

const LONGEST_PATH: usize = 4096;

#[derive(Clone, Debug)]
pub enum Pasted {
    /// The game that a share code names.
    Code(Setup),
    /// A game of Slide on the pasted board.
    Board(Setup),
    /// A finished record, to be raced as a ghost. Its moves are unchecked, since playing them can take long.
    Race(Box<Record>),
    /// A record that is unfinished, or of a mode that cannot be raced. Its moves are unchecked too.
    Replay(Box<Record>),
    Challenge(Box<Challenge>),
    Invitation(Box<Invitation>),
    /// Days, or several challenges.
    Chat(Box<Chat>),
}

impl Pasted {
    /// The most bytes in a message. The longest token takes half of them. Only the file of a record can be larger.
    pub const LONGEST: usize = 2 * MEGABYTE as usize;

    /// Reads a text, or the file that it names. A board is played in the mode of `slide_game`, or else in Classic.
    pub fn read(text: &str, slide_game: Option<&Setup>, now: Now) -> Result<Self, Invalid> {
        // A code is a code even if a file has that name.
        if let Ok(setup) = code::read(text) {
            return Ok(Self::Code(setup));
        }
        if text.len() > LONGEST_PATH {
            return Self::read_message(text, slide_game, now);
        }
        let path = as_path(text);
        // Only a regular file is opened: a pipe or a device could keep the player waiting for ever.
        if path.is_file() {
            return Self::read_file(&path, slide_game, now)
                .map_err(|cause| invalid!("cannot open {}: {cause}", shown(&path)));
        }
        Self::read_message(text, slide_game, now).map_err(|cause| path_mistake(&path).unwrap_or(cause))
    }

    fn read_file(path: &Path, slide_game: Option<&Setup>, now: Now) -> Result<Self, Invalid> {
        match TextFile::read(path, Self::LONGEST as u64) {
            Ok(file) => Self::read_message(&file.text, slide_game, now),
            Err(_) if starts_as_record(path) => Self::of_record(read_text(path).map_err(|error| invalid!("{error}"))?),
            Err(error) => Err(invalid!("{error}")),
        }
    }

    /// Reads a text without looking for a file of that name.
    pub fn read_message(text: &str, slide_game: Option<&Setup>, now: Now) -> Result<Self, Invalid> {
        if text.len() > Self::LONGEST {
            let limit = Self::LONGEST as u64 / MEGABYTE;
            return Err(invalid!(
                "the text is over the limit of {limit} MB: give a long record as its path, and a long chat to 'tilefall friends add'"
            ));
        }
        let text = TextFile::decode(text.as_bytes()).text;
        // What a reply only quotes comes second.
        let unquoted: String = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with('>')).collect();
        let chat = Chat::read(&text, now);
        let said = Chat::read(&unquoted, now);
        let token = find_token(&unquoted, now).filter(Result::is_ok).or_else(|| find_token(&text, now));
        let has_one_challenge = said.results.len() == 1 && !said.has_day;
        match token {
            Some(Ok(Self::Challenge(mut challenge)))
                if has_one_challenge || (chat.results.len() < 2 && !chat.has_day) =>
            {
                challenge.beside = chat.results;
                return Ok(Self::Challenge(challenge));
            }
            _ if chat.has_day || chat.results.len() > 1 => return Ok(Self::Chat(Box::new(chat))),
            Some(Ok(pasted)) => return Ok(pasted),
            _ => {}
        }
        if let Some(record) = find_record(&text) {
            return Self::of_record(record);
        }
        for part in [&unquoted, &text] {
            // A share code beside a broken token would play the deal without the friend.
            if has_had_token(part) {
                let cut_off = invalid!("the challenge is cut off before its token, 'tilefall-…': copy all of it again");
                return find_token(part, now).unwrap_or(Err(cut_off));
            }
            if let Ok(setup) = code::find(part) {
                return Ok(Self::Code(setup));
            }
        }
        if let Some(damaged) = token {
            return damaged;
        }
        match find_board(&text) {
            Ok(board) => {
                let classic = standard(Game::Slide, Mode::Classic);
                on_scramble(slide_game.unwrap_or(&classic), &board).map(Self::Board)
            }
            Err(as_a_board) => Err(truest_cause(&text, as_a_board)),
        }
    }

    fn of_record(text: String) -> Result<Self, Invalid> {
        let record = Box::new(Record::read(text).map_err(|error| invalid!("the record cannot be read: {error}"))?);
        let has_ghost = record.has_end() && check_raceable(&record.header.setup).is_ok();
        Ok(if has_ghost { Self::Race(record) } else { Self::Replay(record) })
    }
}

fn starts_as_record(path: &Path) -> bool {
    let mut start = [0; 64];
    let is_read = files::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && TextFile::decode(&start).text.trim_start().starts_with(SIGNATURE)
}

/// Reads a challenge or an invitation. Ordinary words can look like a damaged one, so an intact one comes first.
fn find_token(message: &str, now: Now) -> Option<Result<Pasted, Invalid>> {
    let challenge = Challenge::find(message, now).map(|found| found.map(Box::new).map(Pasted::Challenge));
    let invitation = Invitation::find(message).map(|found| found.map(Box::new).map(Pasted::Invitation));
    challenge.into_iter().chain(invitation).min_by_key(Result::is_err)
}

/// Whether a message has words that only a challenge or an invitation has.
fn has_had_token(message: &str) -> bool {
    let message = message.to_ascii_lowercase();
    ["tilefall-c1", "tilefall-i1", &Challenge::LAST_WORDS.to_ascii_lowercase()]
        .iter()
        .any(|words| message.contains(words))
}

/// Returns the text of the record in a message: from its first line to the end of the message or of its fence.
fn find_record(message: &str) -> Option<String> {
    let is_first_line =
        |line: &str| line.trim().strip_prefix(SIGNATURE).is_some_and(|version| version.parse::<u32>().is_ok());
    let text = if message.lines().next().is_some_and(is_first_line) { message.into() } else { unfenced(message) };
    let lines = text.lines().skip_while(|line| !is_first_line(line)).take_while(|line| !line.starts_with('#'));
    let record = lines.collect::<Vec<_>>().join("\n");
    (!record.is_empty()).then(|| format!("{}\n", record.trim_end()))
}

/// Says why a text leads to no game, in the terms of whatever it most looks like.
fn truest_cause(message: &str, as_a_board: Invalid) -> Invalid {
    let unfenced = unfenced(message);
    let lines: Vec<&str> = unfenced.lines().filter(|line| !line.starts_with('#')).collect();
    let text = lines.join(" ");
    let text = without_label(&text).trim_matches(|c: char| c.is_whitespace() || c == '`');
    if text.is_empty() {
        invalid!("the text is empty")
    } else if read_pushes(text).is_some() {
        invalid!("{} is a run of Slide moves: give the board that they start from", quoted(text))
    } else if message.len() <= LONGEST_BOARD && journey::file::read(message, None).is_ok() {
        invalid!("this is a level of Journey: play its file with 'tilefall journey --file FILE'")
    } else if let Some(mistake) = code_mistake(text) {
        mistake
    } else if is_mostly_numbers(text) {
        as_a_board
    } else {
        invalid!("{} is not a share code, a challenge, an invitation, a Slide board or a record", quoted(text))
    }
}

/// Returns what is wrong with the word that looks like a share code: a letter, and then digits and dashes among others.
fn code_mistake(text: &str) -> Option<Invalid> {
    let starts_like_code =
        |word: &&str| word.starts_with(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit());
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    if words.clone().next().is_some_and(|first| starts_like_code(&first)) && words.clone().count() <= 3 {
        return code::read(text).err();
    }
    code::read(words.find(|word| starts_like_code(word) && word.contains('-'))?).err()
}

fn is_mostly_numbers(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let numbers = words.clone().filter(|word| word.starts_with(|c: char| c.is_ascii_digit())).count();
    2 * numbers > words.count()
}

/// Reads a path as it is typed, or as a terminal writes a dropped file: in quotes, with escapes, or as a `file://` URL.
pub fn as_path(text: &str) -> PathBuf {
    let bare = text.trim().trim_matches(['"', '\'', '`', '“', '”']);
    let unescaped = shell_words::split(text).ok().filter(|words| words.len() == 1).map(|words| words.concat());
    // A backslash is an escape only where it is not part of the name, as it is on Windows.
    let spelling = unescaped.as_deref().filter(|&name| expanded(name).exists()).unwrap_or(bare);
    if Path::new(text).exists() { text.into() } else { expanded(spelling) }
}

/// Expands a `file://` URL or a leading `~/`.
fn expanded(name: &str) -> PathBuf {
    if let Some(url) = name.strip_prefix("file://") {
        let path = percent_decode_str(url.trim_start_matches("localhost")).decode_utf8_lossy();
        let has_drive_letter = path.get(2..3) == Some(":");
        return if has_drive_letter { path.trim_start_matches('/').into() } else { path.as_ref().into() };
    }
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}

/// Says why a path cannot be opened, if the text looks like a path at all.
fn path_mistake(path: &Path) -> Option<Invalid> {
    const LONGEST_SHOWN: usize = 300;
    let name = path.to_string_lossy();
    let is_word = |text: &str| !text.is_empty() && text.chars().all(char::is_alphabetic);
    let has_extension = path.extension().is_some_and(|extension| is_word(&extension.to_string_lossy()));
    if name.contains(['\n', '\r']) || name.len() > LONGEST_SHOWN || !(path.has_root() || has_extension || path.exists())
    {
        return None;
    }
    Some(match path.metadata() {
        Ok(_) => invalid!("cannot open {}: it is not a regular file", shown(path)),
        Err(error) => invalid!("cannot open {}: {error}", shown(path)),
    })
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
