//! What the escape sequences of xterm, rxvt, the Linux console and kitty mean. All are given without their escape.

use super::mouse::MouseReport;
use crate::engine::Direction;
use crate::settings::{Key, KeyName, Modifiers};

pub enum Sequence {
    Key(Key),
    Mouse(MouseReport),
    PasteStart,
}

pub fn is_complete(bytes: &[u8]) -> bool {
    match bytes {
        [b'[', b'M', report @ ..] => report.len() == 3,
        [b'[', b'['] => false,
        // rxvt ends a shifted key with what is elsewhere only part of a sequence.
        [b'[', number @ .., b'$'] => number.iter().all(u8::is_ascii_digit),
        [_, .., last] => *last >= b'@',
        _ => false,
    }
}

/// Returns whether `bytes` start with a complete sequence that has no meaning.
pub fn is_unknown(bytes: &[u8]) -> bool {
    (1..=bytes.len())
        .map(|length| &bytes[..length])
        .find(|start| is_complete(start))
        .is_some_and(|start| read(start).is_none())
}

/// Returns the meaning of a complete sequence, if it is known.
pub fn read(bytes: &[u8]) -> Option<Sequence> {
    Some(match *bytes {
        [b'[', b'2', b'0', b'0', b'~'] => Sequence::PasteStart,
        [b'[', b'M', code, x, y] => {
            let number = |byte: u8| u32::from(byte.saturating_sub(b' '));
            Sequence::Mouse(MouseReport::new(number(code), number(x), number(y))?)
        }
        [b'[', b'[', letter @ b'A'..=b'E'] => Sequence::Key(Key::plain(KeyName::Function(letter - b'A' + 1))),
        [b'[', b'<', ref parameters @ .., last @ (b'M' | b'm')] => {
            let [code, x, y] = numbers(parameters)?[..] else { return None };
            let report = MouseReport::new(code, x, y)?;
            Sequence::Mouse(if last == b'm' { report.released() } else { report })
        }
        [b'[', ref parameters @ .., b'M'] => {
            let [code, x, y] = numbers(parameters)?[..] else { return None };
            Sequence::Mouse(MouseReport::new(code.checked_sub(32)?, x, y)?)
        }
        [opener, ref parameters @ .., last] => Sequence::Key(read_key(opener, &numbers(parameters)?, last)?),
        _ => return None,
    })
}

fn numbers(parameters: &[u8]) -> Option<Vec<u32>> {
    let text = str::from_utf8(parameters).ok()?;
    text.split_terminator([';', ':']).map(|number| number.parse().ok()).collect()
}

fn arrow(letter: u8) -> Option<KeyName> {
    let direction = match letter.to_ascii_uppercase() {
        b'A' => Direction::Up,
        b'B' => Direction::Down,
        b'C' => Direction::Right,
        b'D' => Direction::Left,
        _ => return None,
    };
    Some(KeyName::Arrow(direction))
}

fn numbered_key(number: u32) -> Option<KeyName> {
    Some(match u8::try_from(number).ok()? {
        1 | 7 => KeyName::Home,
        2 => KeyName::Insert,
        3 => KeyName::Delete,
        4 | 8 => KeyName::End,
        5 => KeyName::PageUp,
        6 => KeyName::PageDown,
        number @ 11..=15 => KeyName::Function(number - 10),
        number @ 17..=21 => KeyName::Function(number - 11),
        number @ 23..=26 => KeyName::Function(number - 12),
        number @ 28..=29 => KeyName::Function(number - 13),
        number @ 31..=34 => KeyName::Function(number - 14),
        _ => return None,
    })
}

/// Returns the key with this code point, as the kitty protocol sends it.
fn coded_key(code: u32) -> Option<KeyName> {
    Some(match char::from_u32(code)? {
        '\r' => KeyName::Enter,
        '\t' => KeyName::Tab,
        '\x1b' => KeyName::Esc,
        '\x7f' => KeyName::Backspace,
        '\u{e000}'..='\u{f8ff}' => return None,
        symbol => KeyName::Char(symbol),
    })
}

fn read_key(opener: u8, numbers: &[u32], last: u8) -> Option<Key> {
    const KEY_RELEASE: u32 = 3;
    let bits = match *numbers {
        [] | [_] => 0,
        [_, _, KEY_RELEASE] => return None,
        [_, held] | [_, held, _] => held.checked_sub(1)?,
        _ => return None,
    };
    let held = Modifiers { shift: bits & 1 != 0, alt: bits & 2 != 0, ctrl: bits & 4 != 0 };
    let (name, modifiers) = match (numbers.first(), last) {
        (None | Some(1), b'A'..=b'D') => (arrow(last)?, held),
        (None | Some(1), b'H') => (KeyName::Home, held),
        (None | Some(1), b'F') => (KeyName::End, held),
        (None | Some(1), b'P'..=b'S') => (KeyName::Function(last - b'P' + 1), held),
        (None, b'Z') => (KeyName::Tab, Modifiers::SHIFT),
        (None, b'M') => (KeyName::Enter, held),
        (None, b'a'..=b'd') => (arrow(last)?, if opener == b'[' { Modifiers::SHIFT } else { Modifiers::CTRL }),
        (Some(&number), b'~') => (numbered_key(number)?, held),
        (Some(&number), b'$') => (numbered_key(number)?, Modifiers::SHIFT),
        (Some(&number), b'^') => (numbered_key(number)?, Modifiers::CTRL),
        (Some(&code), b'u') => (coded_key(code)?, held),
        _ => return None,
    };
    Some(Key::new(name, modifiers))
}
