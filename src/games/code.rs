//! Share codes: a game's rules and seed in a few characters, such as `D757-3KX9QA-7F2M`.
//!
//! The digits are Crockford's base 32, which reads O as 0, and I and L as 1.

use unicode_width::UnicodeWidthChar;

use super::swap::journey::levels;
use super::{Dimension, Variant, opening_board, puzzles, variant_of, variants};
use crate::engine::text::quoted;
use crate::engine::{FullColumn, Invalid, Opponent, Seed, Setup, SetupKind, Size, invalid};

const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CHECK_DIGITS: usize = 4;
/// The largest prime that four digits hold. A prime catches every wrong digit and every swapped pair.
/// Other mistakes get through about once in a million.
const CHECK_MODULUS: u64 = 1_048_573;
const LEVEL_DIGITS: usize = 2;
const COUNT_DIGITS: usize = 2;
const LONGEST: usize = 64;

fn write_number(mut number: u64) -> String {
    let mut digits = String::new();
    loop {
        digits.insert(0, char::from(DIGITS.as_bytes()[(number % 32) as usize]));
        number /= 32;
        if number == 0 {
            return digits;
        }
    }
}

fn read_number(digits: &str) -> Option<u64> {
    digits.chars().try_fold(0_u64, |number, digit| number.checked_mul(32)?.checked_add(DIGITS.find(digit)? as u64))
}

fn check_digits(body: &str) -> String {
    let digits = body.chars().filter_map(|digit| DIGITS.find(digit));
    let sum = digits.fold(1, |sum, digit| (sum * 40_503 + digit as u64) % CHECK_MODULUS);
    // One more round, so that the last digit stirs all four.
    format!("{:0>CHECK_DIGITS$}", write_number(sum * 40_503 % CHECK_MODULUS))
}

/// Returns the share code of a game, unless the player arranged its board or tiles, wrote its level or met a friend.
pub fn write(setup: &Setup) -> Option<String> {
    if setup.is_arranged() || setup.friend().is_some() {
        return None;
    }
    let (letter, _) = variant_of(setup).code_letters.iter().find(|&&(_, rule)| rule == setup.full_column)?;
    let seed = write_number(setup.seed.0);
    let board = write_board(setup);
    let body = match &setup.kind {
        SetupKind::Dealt => format!("{letter}{board}-{seed}"),
        SetupKind::Puzzle(puzzle) => format!("{letter}{}", write_number(puzzle.number.into())),
        SetupKind::Level(level) => {
            let number = level.number.filter(|&number| levels::setup(number, setup.seed).as_ref() == Ok(setup))?;
            format!("{letter}{:0>LEVEL_DIGITS$}-{seed}", write_number(number.into()))
        }
        SetupKind::Match(opponent) => format!("{letter}{board}{}-{seed}", write_number(opponent.number())),
        SetupKind::Series { boards } => {
            format!("{letter}{board}{:0>COUNT_DIGITS$}-{seed}", write_number((*boards).into()))
        }
    };
    Some(format!("{body}-{}", check_digits(&body)))
}

/// Writes a digit each for the rows, the columns and the types, then any target after its number of digits.
fn write_board(setup: &Setup) -> String {
    let numbers = [setup.size.rows, setup.size.cols, setup.types];
    let mut digits: String = numbers.into_iter().map(|number| write_number(number.into())).collect();
    if let Some(target) = setup.target {
        let target = write_number(target);
        digits += &format!("{}{target}", target.len());
    }
    digits
}

/// Whether a character can stand within a code and mean nothing: a dash, or one that cannot be seen.
fn is_joiner(symbol: char) -> bool {
    matches!(symbol, '-' | '\u{2010}'..='\u{2015}') || symbol.width() == Some(0)
}

/// Reads a share code, whatever its letter case, spaces and dashes.
pub fn read(text: &str) -> Result<Setup, Invalid> {
    let mistyped = || invalid!("{} is not a share code: check it for a typing mistake", quoted(text.trim()));
    let plain_digit = |c: char| match c.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    let is_separator = |&c: &char| c.is_whitespace() || is_joiner(c);
    let digits: String = text.chars().filter(|c| !is_separator(c)).take(LONGEST).map(plain_digit).collect();
    let body = digits.get(..digits.len().saturating_sub(CHECK_DIGITS)).ok_or_else(mistyped)?;
    // The check digits come first, since every word of a long message is tried.
    let setup = digits.ends_with(&check_digits(body)).then(|| read_body(body)).flatten().ok_or_else(mistyped)?;
    let is_exact = write(&setup).is_some_and(|code| code.replace('-', "") == digits);
    if is_exact && opening_board(&setup).is_ok() { Ok(setup) } else { Err(mistyped()) }
}

/// Reads a code that may stand among other words, as in a daily game's line.
pub fn find(text: &str) -> Result<Setup, Invalid> {
    // A long dash may also stand between a word and the code.
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let joined_words = text.split(|c: char| !c.is_alphanumeric() && !is_joiner(c)).filter(|word| !word.is_ascii());
    let among_words = || words.chain(joined_words).find_map(|word| read(word).ok());
    read(text).or_else(|mistake| among_words().ok_or(mistake))
}

fn read_letter(body: &str) -> Option<(&'static Variant, FullColumn)> {
    variants::ALL.iter().find_map(|&variant| {
        let &(_, rule) = variant.code_letters.iter().find(|&&(letter, _)| body.starts_with(letter))?;
        Some((variant, rule))
    })
}

/// Reads a code without its check digits, and without checking that the game can be played.
fn read_body(body: &str) -> Option<Setup> {
    let (variant, full_column) = read_letter(body)?;
    if variant.has_levels() {
        let (number, seed) = body[1..].split_at_checked(LEVEL_DIGITS)?;
        return levels::setup(read_number(number)? as u16, Seed(read_number(seed)?)).ok();
    }
    if variant.has_puzzles() {
        return puzzles::setup_of_code(variant.game(), read_number(&body[1..])?.try_into().ok()?).ok();
    }
    let digit = |at: usize| read_number(body.get(at..=at)?).map(|digit| digit as u8);
    let mut setup = Setup::new(variant.game(), variant.mode, Size::new(digit(1)?, digit(2)?), digit(3)?);
    let mut seed_start = 4;
    if variant.has(Dimension::Target) {
        seed_start = 5 + usize::from(digit(4)?);
        setup.target = Some(read_number(body.get(5..seed_start)?)?);
    }
    if variant.has(Dimension::Count) {
        let boards = read_number(body.get(seed_start..seed_start + COUNT_DIGITS)?)?.try_into().ok()?;
        setup.kind = SetupKind::Series { boards };
        seed_start += COUNT_DIGITS;
    }
    if variant.is_match() {
        setup.kind = SetupKind::Match(Opponent::numbered(digit(seed_start)?.into())?);
        seed_start += 1;
    }
    Some(Setup { full_column, seed: Seed(read_number(body.get(seed_start..)?)?), ..setup })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::every_mode;

    #[test]
    fn a_code_names_its_game_however_it_is_typed() {
        for seed in [0, 77, u64::MAX] {
            for setup in every_mode(Seed(seed)) {
                let code = write(&setup).unwrap();
                assert_eq!(read(&code), Ok(setup.clone()));
                assert_eq!(read(&format!("  {}\n", code.to_lowercase().replace('0', "o"))), Ok(setup));
            }
        }
    }

    #[test]
    fn a_code_is_found_in_a_message() {
        for setup in every_mode(Seed(77)) {
            assert_eq!(find(&format!("Beat this:\n61 points. Code `{}`!", write(&setup).unwrap())), Ok(setup));
        }
        for text in ["D757-\u{200b}3-21\u{2060}6M", "try \u{200e}D7\u{ad}57\u{2011}3-216M!", "try—D757-3-216M"] {
            assert_eq!(find(text), Ok(read("D757-3-216M").unwrap()), "{text}");
        }
        assert!(find("no code here").is_err());
    }

    #[test]
    fn every_single_slip_is_caught() {
        for setup in every_mode(Seed(123_456_789)) {
            let code: Vec<char> = write(&setup).unwrap().replace('-', "").chars().collect();
            let mut slips = Vec::new();
            for at in 0..code.len() {
                let (before, after) = code.split_at(at);
                slips.push([before, &after[1..]].concat());
                for digit in DIGITS.chars() {
                    slips.push([before, &[digit], &after[1..]].concat());
                    slips.push([before, &[digit], after].concat());
                }
                let mut swapped = code.clone();
                swapped.swap(at, at.saturating_sub(1));
                slips.push(swapped);
            }
            for slip in slips.into_iter().filter(|slip| *slip != code) {
                assert!(read(&slip.iter().collect::<String>()).is_err(), "{slip:?}");
            }
        }
    }
}
