//! Finished games as a message for a chat: one as a [`Challenge`], which a friend races, or those of a day.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::SharedGame;
use super::shared_game::{Details, Packed};
use super::token::{TokenKind, unpack};
use crate::clock::Now;
use crate::engine::text::Precision;
use crate::engine::{Invalid, PlayerId, PlayerName};
use crate::games::record::Playthrough;
use crate::games::titles;
use crate::store::Summary;

/// The characters that a chat takes in one message. A longer one is sent as a file.
pub const LONGEST_CHAT_MESSAGE: usize = 2000;
/// At a prompt, macOS takes 1,024 bytes a line. This leaves room for a name that a chat puts in front.
const LONGEST_LINE: usize = 900;

pub(super) const CHALLENGE: TokenKind = TokenKind { letter: 'c', noun: "challenge" };
pub(super) const DAY: TokenKind = TokenKind { letter: 'd', noun: "day" };

/// Who has sent something, and what they were called then.
#[derive(Clone, Copy, Debug)]
pub struct Sender {
    pub id: PlayerId,
    pub name: PlayerName,
    pub when: Timestamp,
}

/// What a token says of its sender. The name is in each game.
#[derive(Serialize, Deserialize)]
struct Signature {
    id: PlayerId,
    milliseconds: i64,
}

impl Sender {
    fn signature(self) -> Signature {
        Signature { id: self.id, milliseconds: self.when.as_millisecond() }
    }

    fn of(signature: &Signature, game: &SharedGame) -> Self {
        let when = Timestamp::from_millisecond(signature.milliseconds).unwrap_or_default();
        Self { id: signature.id, name: game.packed.name, when }
    }
}

/// The games of one message.
#[derive(Clone, Debug)]
pub struct Results {
    pub sender: Sender,
    pub games: Vec<SharedGame>,
}

fn in_lines(token: &str) -> String {
    textwrap::fill(token, textwrap::Options::new(LONGEST_LINE).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

impl Results {
    /// Writes the token of a day.
    pub fn write(&self) -> Result<String, Invalid> {
        DAY.write(&(self.sender.signature(), &self.games)).map(|token| in_lines(&token))
    }

    pub(super) fn of_day(bytes: &[u8]) -> Option<Self> {
        let ((signature, games), _) = unpack::<(Signature, Vec<SharedGame>), ()>(bytes)?;
        Some(Self { sender: Sender::of(&signature, games.first()?), games })
    }
}

#[derive(Clone, Debug)]
pub struct Challenge {
    pub sender: Sender,
    pub game: SharedGame,
    /// If `game` is a later try, this is the one that counts. Without it the two friends would judge by different games.
    pub first_attempt: Option<SharedGame>,
    /// When the game of the challenge that this answers was started.
    pub answers: Option<Timestamp>,
    /// The other results in the same paste, such as one that a reply quotes.
    pub beside: Vec<Results>,
}

/// What follows the fields of release 1.1 in a challenge.
type LaterFields = (Signature, Details, Option<SharedGame>);

impl Challenge {
    /// How a message ends, before its token.
    pub const LAST_WORDS: &str = "Paste this into Tilefall.";

    pub fn new(played: &Playthrough, first_attempt: Option<&Playthrough>, sender: Sender, now: Now) -> Self {
        let shared = |played| SharedGame::of(played, sender.name, now);
        Self {
            sender,
            game: shared(played),
            first_attempt: first_attempt.map(shared),
            answers: None,
            beside: Vec::new(),
        }
    }

    pub fn is_later_try(&self) -> bool {
        self.first_attempt.is_some() || self.game.details.is_retry
    }

    pub fn token(&self) -> Result<String, Invalid> {
        let mut packed = self.game.packed.clone();
        packed.answers = self.answers.map(|started| (started.as_nanosecond(), self.is_later_try()));
        CHALLENGE.write(&(packed, self.sender.signature(), self.game.details, &self.first_attempt))
    }

    /// Writes the message for `played`. Its own words have no quote marks, so that a shell can take it.
    pub fn write(&self, played: &Playthrough) -> Result<String, Invalid> {
        let result = Summary::of(played);
        let who = self.sender.name.as_subject();
        let verb = if self.answers.is_some() { "answers" } else { "challenges" };
        let game = titles::game(&played.header);
        let figures = result.in_words_as_best(Precision::Millis);
        let remark = match (self.is_later_try(), result.assisted) {
            (true, _) => ", a later try that counts for nobody",
            (false, true) => ", assisted",
            (false, false) => "",
        };
        Ok(format!("{who} {verb} you in {game}: {figures}{remark}. {}\n{}", Self::LAST_WORDS, in_lines(&self.token()?)))
    }

    /// Reads the challenge in a message, if it has one.
    pub fn find(message: &str, now: Now) -> Option<Result<Self, Invalid>> {
        let challenge = CHALLENGE.find(message)?.and_then(|bytes| Self::of(&bytes, now).ok_or(CHALLENGE.damaged()));
        Some(challenge.and_then(|challenge| challenge.game.record().map(|_| challenge)))
    }

    pub(super) fn of(bytes: &[u8], now: Now) -> Option<Self> {
        let (packed, later_fields) = unpack::<Packed, LaterFields>(bytes)?;
        let answers = packed.answers.and_then(|(started, _)| Timestamp::from_nanosecond(started).ok());
        let Some((signature, details, first_attempt)) = later_fields else {
            let game = SharedGame::without_details(packed, now);
            let name = game.packed.name;
            let sender = Sender { id: PlayerId::of_name(name), name, when: game.started().unwrap_or_default() };
            return Some(Self { sender, game, first_attempt: None, answers, beside: Vec::new() });
        };
        let game = SharedGame { packed, details };
        Some(Self { sender: Sender::of(&signature, &game), game, first_attempt, answers, beside: Vec::new() })
    }

    pub fn results(&self) -> Results {
        Results { sender: self.sender, games: self.first_attempt.iter().chain([&self.game]).cloned().collect() }
    }
}
