//! A level as it is written in TOML.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use strum::VariantArray;
use toml::Spanned;

use super::check::{LevelFault, LevelPart, check};
use super::layout;
use crate::engine::text::{printable, quoted};
use crate::engine::{Game, Goal, Invalid, Level, Mode, Obstacle, Points, Rng, Seed, Setup, SetupKind, invalid};
use crate::files::mended;

const USUAL_TYPES: u8 = 5;
/// The marks for the stars where a file gives none, in points for each move.
const USUAL_STARS: [Points; 2] = [150, 250];

/// Terms in serde's errors, and what to say instead.
const JARGON: [(&str, &str); 2] =
    [("expected a sequence", "expected a list in [ ]"), ("expected a map", "expected a table such as { 1 = 20 }")];

/// A whole number, which may be in quotes as in the config.
#[derive(Clone, Copy)]
struct Number<T>(T);

impl<'de, T: FromStr> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::Integer(number) => number.to_string(),
            toml::Value::String(text) => text,
            other => return Err(D::Error::custom(format!("expected a whole number, and found: {}", other.type_str()))),
        };
        let wrong = |_| D::Error::custom(format!("expected a whole number within its range, not {}", quoted(&text)));
        text.trim().parse().map(Self).map_err(wrong)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile {
    name: Spanned<String>,
    types: Option<Spanned<Number<u8>>>,
    moves: Spanned<Number<u32>>,
    #[serde(default)]
    collect: BTreeMap<Spanned<String>, Number<u32>>,
    #[serde(default)]
    clear: Vec<Spanned<String>>,
    stars: Option<Spanned<Vec<Number<Points>>>>,
    board: Spanned<String>,
}

/// The text of a level's file, for errors that name their line.
struct LevelText<'a>(&'a str);

impl LevelText<'_> {
    fn line_of(&self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn error(&self, span: Range<usize>, cause: impl std::fmt::Display) -> Invalid {
        invalid!("line {}: {cause}", self.line_of(span.start))
    }

    /// Returns each goal with its place in the file.
    fn goals(&self, file: &LevelFile) -> Result<Vec<(Goal, Range<usize>)>, Invalid> {
        let mut goals = Vec::new();
        for (key, &Number(count)) in &file.collect {
            let not_a_number =
                |_| self.error(key.span(), format!("{} is not a number to collect", quoted(key.get_ref())));
            let number = key.get_ref().parse().map_err(not_a_number)?;
            goals.push((Goal::Collect { number, count }, key.span()));
        }
        for word in &file.clear {
            // Either of `crate` and `crates` will do.
            let singular = word.get_ref().trim().trim_end_matches(['s', 'S']);
            let is_meant = |obstacle: &&Obstacle| obstacle.name().trim_end_matches('s').eq_ignore_ascii_case(singular);
            let Some(&obstacle) = Obstacle::VARIANTS.iter().find(is_meant) else {
                let names: Vec<&str> = Obstacle::VARIANTS.iter().map(|obstacle| obstacle.name()).collect();
                let cause = format!("{} cannot be cleared: choose from {}", quoted(word.get_ref()), names.join(", "));
                return Err(self.error(word.span(), cause));
            };
            goals.push((Goal::Clear(obstacle), word.span()));
        }
        Ok(goals)
    }

    /// Converts a line of the board to a line of the file. TOML drops a line break just after the opening quotes.
    fn line_of_board(&self, board: &Spanned<String>, line: usize) -> usize {
        let skips_a_line = self.0.get(board.span()).is_some_and(|raw| raw.get(3..4) == Some("\n"));
        self.line_of(board.span().start) + usize::from(skips_a_line) + line
    }
}

/// Returns the game that a file describes, on seed 0. An error names its line.
pub fn read(text: &str, number: Option<u16>) -> Result<Setup, Invalid> {
    let text = &mended(text);
    let source = LevelText(text);
    let file: LevelFile = toml::from_str(text).map_err(|error| {
        let cause: String = printable(error.message().trim()).chars().take(200).collect();
        let cause = JARGON.iter().fold(cause, |cause, (term, plain)| cause.replace(term, plain));
        // What is missing is on no line.
        match error.span() {
            Some(span) if !cause.starts_with("missing field") => source.error(span, cause),
            _ => Invalid(cause),
        }
    })?;
    let (goals, goal_spans): (Vec<_>, Vec<_>) = source.goals(&file)?.into_iter().unzip();
    let moves = file.moves.get_ref().0;
    let types = file.types.as_ref().map_or(USUAL_TYPES, |types| types.get_ref().0);
    let stars = match &file.stars {
        None => USUAL_STARS.map(|points| points * Points::from(moves)),
        Some(stars) if let [second, third] = stars.get_ref()[..] => [second.0, third.0],
        Some(stars) => {
            let cause = "give two scores, for the second star and the third: passing earns the first";
            return Err(source.error(stars.span(), cause));
        }
    };
    let name = file.name.get_ref().trim().into();
    let level = Level { number, name, moves, goals, stars, board: file.board.get_ref().clone() };

    let board = check(&level, types).map_err(|LevelFault { part, cause }| {
        let span = match part {
            LevelPart::Name => Some(file.name.span()),
            LevelPart::Types => file.types.as_ref().map(Spanned::span),
            LevelPart::Moves => Some(file.moves.span()),
            LevelPart::Stars => file.stars.as_ref().map(Spanned::span),
            LevelPart::Goal(nth) => goal_spans.get(nth).cloned(),
            LevelPart::Board(line) => return invalid!("line {}: {cause}", source.line_of_board(&file.board, line)),
        };
        span.map_or(cause.clone(), |span| source.error(span, cause))
    })?;
    if layout::fill(&board, types, &mut Rng::new(Seed(0))).is_none() {
        return Err(source.error(file.board.span(), "no swap can make a line on this board"));
    }
    let level = Level { board: layout::write(&board), ..level };
    Ok(Setup::new(Game::Swap, Mode::Journey, board.size(), types).with_kind(SetupKind::Level(Box::new(level))))
}
