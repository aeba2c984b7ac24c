//! What the escape sequences of xterm, rxvt, the Linux console and kitty mean. All are given without their escape.

use ratatui::layout::Position;

use crate::engine::Direction;
use crate::settings::{Key, KeyName, Modifiers};
use crate::tui::input::UserEvent;

pub enum Sequence {
    Event(UserEvent),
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

/// Returns the meaning of a complete sequence, if it is known.
pub fn read(bytes: &[u8]) -> Option<Sequence> {
    let event = match *bytes {
        [b'[', b'2', b'0', b'0', b'~'] => return Some(Sequence::PasteStart),
        [b'[', b'M', button, x, y] => {
            let number = |byte: u8| u32::from(byte.saturating_sub(b' '));
            read_mouse(number(button), number(x), number(y))?
        }
        [b'[', b'[', letter @ b'A'..=b'E'] => UserEvent::Key(Key::plain(KeyName::Function(letter - b'A' + 1))),
        [b'[', b'<', ref report @ .., last @ (b'M' | b'm')] => {
            let [button, x, y] = numbers(report)?[..] else { return None };
            let is_left_release = last == b'm' && button & 3 == 0;
            if last == b'm' && !is_left_release {
                return None;
            }
            read_mouse(if is_left_release { RELEASE } else { button }, x, y)?
        }
        [b'[', ref report @ .., b'M'] => {
            let [button, x, y] = numbers(report)?[..] else { return None };
            read_mouse(button.checked_sub(32)?, x, y)?
        }
        [opener, ref parameters @ .., last] => UserEvent::Key(read_key(opener, &numbers(parameters)?, last)?),
        _ => return None,
    };
    Some(Sequence::Event(event))
}

fn numbers(parameters: &[u8]) -> Option<Vec<u32>> {
    let text = str::from_utf8(parameters).ok()?;
    text.split_terminator([';', ':']).map(|number| number.parse().ok()).collect()
}

/// The button number that a mouse report has for a release.
const RELEASE: u32 = 3;

/// Returns the meaning of a mouse report, whose `x` and `y` count from 1.
fn read_mouse(button: u32, x: u32, y: u32) -> Option<UserEvent> {
    const MODIFIER_BITS: u32 = 4 | 8 | CTRL;
    const CTRL: u32 = 16;
    const MOTION: u32 = 32;
    const HOVER: u32 = MOTION | RELEASE;
    let col = x.checked_sub(1)?.try_into().ok()?;
    let row = y.checked_sub(1)?.try_into().ok()?;
    let at = Position::new(col, row);
    match button & !MODIFIER_BITS {
        0 => Some(UserEvent::Press(at)),
        RELEASE | MOTION => Some(UserEvent::Drag(at)),
        HOVER if button & CTRL == 0 => Some(UserEvent::Hover(at)),
        33..=HOVER => Some(UserEvent::Pass(at)),
        64 => Some(UserEvent::Wheel(Direction::Up)),
        65 => Some(UserEvent::Wheel(Direction::Down)),
        _ => None,
    }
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
