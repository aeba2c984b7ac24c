use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::decoder::Decoder;
use crate::engine::{Rng, Seed};
use crate::tui::input::UserEvent;

/// What these pieces mean, each arriving so many milliseconds after the start.
fn decode(pieces: &[(u64, &str)]) -> Vec<UserEvent> {
    let (mut decoder, start) = (Decoder::default(), Instant::now());
    for &(millis, bytes) in pieces {
        decoder.feed(bytes.as_bytes(), start + Duration::from_millis(millis));
    }
    decoder.expire(start + Duration::from_secs(60));
    decoder.events.into()
}

fn keys(names: &str) -> Vec<UserEvent> {
    names.split_whitespace().map(|name| UserEvent::Key(name.parse().unwrap())).collect()
}

#[test]
fn the_keys_of_common_terminals_are_read_wherever_they_are_split() {
    let cases = [
        (
            "\x1b[A\x1bOB\x1b[1;2D\x1b[1;5C\x1b[5~\x1bOP\x1b[15~\x1b[Z",
            "up down shift+left ctrl+right pgup f1 f5 shift+tab",
        ),
        ("\x1b[3$\x1b[C\x1b[a\x1b[d\x1bOc", "shift+delete right shift+up shift+left ctrl+right"),
        ("\x1b[[Aq", "f1 q"),
        ("\x1b\x1b", "esc esc"),
        ("\r\n\x08\x7f\x1bx H", "enter ctrl+j ctrl+h backspace alt+x space H"),
        ("\x1b[50;1:1u\x1b[50;1:3u\x1b[13;2u", "2 shift+enter"),
        ("\x1b[?62;4c1\x1b[?2026;2$y2\x1b]11;rgb:ee/cc/dd\x073\x1bP>|tmux 3\x1b\\4\x1b[I5\x1b[24;80R6", "1 2 3 4 5 6"),
        ("\x1b[12;\x03", "ctrl+c"),
    ];
    for (bytes, meant) in cases {
        for at in 0..bytes.len() {
            assert_eq!(decode(&[(0, &bytes[..at]), (5, &bytes[at..])]), keys(meant), "{bytes:?} split at {at}");
        }
    }
    assert_eq!(decode(&[(0, "ыé")]), keys("ы é"));
}

#[test]
fn the_mouse_is_read_in_each_encoding() {
    let at = Position::new(4, 9);
    for report in ["\x1b[<0;5;10M\x1b[<0;5;10m", "\x1b[32;5;10M\x1b[35;5;10M", "\x1b[M %*\x1b[M#%*"] {
        assert_eq!(decode(&[(0, report)]), [UserEvent::Press(at), UserEvent::Drag(at)]);
    }
    assert_eq!(decode(&[(0, "\x1b[<0;0;0M\x1b[<2;5;5M\x1b[<2;5;5m\x1b[<0;99999999999;1M")]), []);
}

#[test]
fn a_tail_that_comes_after_esc_has_acted_is_dropped() {
    assert_eq!(decode(&[(0, "\x1b"), (100, "[Cc")]), keys("esc c"));
    assert_eq!(decode(&[(0, "\x1b[12;"), (900, "c")]), keys("c"));
}

#[test]
fn a_paste_is_never_keys() {
    let pasted = |text: &str| vec![UserEvent::Paste(text.into())];
    assert_eq!(
        decode(&[(0, "\x1b[200~order \x1b[A\x03"), (300, "q\x1b[201~1")]),
        [pasted("order \x1b[A\x03q"), keys("1")].concat()
    );
    assert_eq!(decode(&[(0, "\x1b[200~no end"), (900, "1")]), [pasted("no end"), keys("1")].concat());
    assert_eq!(decode(&[(0, "\x1b[200~no end"), (50, "\x03")]), keys("ctrl+c"));
    assert_eq!(decode(&[(0, &format!("\x1b[200~{}\x1b[201~", "q".repeat(99_999)))]), pasted(&"q".repeat(16 * 1024)));
}

#[test]
fn after_any_bytes_a_key_still_works() {
    let mut rng = Rng::new(Seed(1));
    let pieces = ["\x1b", "\x1b[", "O", "[", "M", "<", "1", ";", ":", "$", "~", "u", "200~", "]", "\0", "é", "99999"];
    for _ in 0..3000 {
        let noise: String = (0..8).map(|_| rng.pick(&pieces).unwrap()).collect();
        assert_eq!(decode(&[(0, &noise), (600, "q")]).last(), keys("q").last(), "{noise:?}");
    }
}
