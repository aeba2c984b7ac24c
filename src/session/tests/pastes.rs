//! What a pasted text is taken for.

use crate::clock::Now;
use crate::engine::{Game, Mode, Seed};
use crate::games::{code, standard};
use crate::session::Pasted;
use crate::workshop::short_record;

fn record(mode: Mode) -> String {
    short_record(&standard(Game::Drop, mode), 1).unwrap()
}

fn ghost(text: &str) -> String {
    let Pasted::Race(ghost) = Pasted::read(text, None, Now::simulated()).unwrap() else { panic!("{text}") };

    ghost.text
}

#[test]
fn a_code_or_a_board_is_found_in_a_message() {
    let setup = standard(Game::Swap, Mode::Arcade).with_seed(Seed(23));
    let message = format!("Beat 61 points!\r```\r{}\r```", code::write(&setup).unwrap());
    assert!(matches!(Pasted::read(&message, None, Now::simulated()), Ok(Pasted::Code(read)) if read == setup));
    let messages = [
        "Scramble: 1 2 3/4 5 6/7 0 8\rSolution: L",
        "Try this one\r1 2 3\r4 5 6\r7 x 8\rI took 1 move",
        "[1] [2] [3]\n[4] [5] [6]\n[7] [ ] [8]\nMoves: 0",
        "\u{200e}1 2 3/4 5 6/7 0 8\u{2069}",
        "1\t2\t3\r4\t5\t6\r7\t\t8\r",
        include_str!("../../../tests/fixtures/parsers/paste-message"),
    ];
    for message in messages {
        let Ok(Pasted::Board(setup)) = Pasted::read(message, None, Now::simulated()) else { panic!("{message}") };
        assert_eq!(setup.board.unwrap(), "1 2 3/4 5 6/7 0 8");
    }
}

#[test]
fn a_finished_record_is_raced_however_it_is_sent() {
    let text = record(Mode::Marathon);
    assert_eq!(ghost(text.replace('\n', "\r").trim()), text);
    assert_eq!(ghost(&format!("Race me:\n```\n{text}```\nGood luck")), text);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.tilefall");
    std::fs::write(&path, &text).unwrap();
    let path = path.to_str().unwrap();
    let url = format!("file://{}\r\n", path.replace(' ', "%20"));
    for spelling in [path.into(), format!("'{path}' "), format!("\"{path}\""), url] {
        assert_eq!(ghost(&spelling), text);
    }
    if !path.contains('\\') {
        assert_eq!(ghost(&path.replace(' ', "\\ ")), text);
    }
}

#[test]
fn a_record_that_cannot_be_raced_is_replayed() {
    let unfinished = record(Mode::Marathon).lines().take(5).collect::<Vec<_>>().join("\n");
    for text in [record(Mode::Versus), unfinished] {
        assert!(matches!(Pasted::read(&text, None, Now::simulated()), Ok(Pasted::Replay(_))), "{text}");
    }
}

#[test]
fn a_refusal_names_what_the_text_looks_like() {
    let damaged = record(Mode::Marathon).replace("setup", "set up");
    let cases = [
        ("D2 R U L", "'D2 R U L' is a run of Slide moves"),
        ("Solution: ULD2RU3\n", "'ULD2RU3' is a run of Slide moves"),
        ("D757-3-216N", "'D757-3-216N' is not a share code: check it for a typing mistake"),
        ("d757 3 216n", "'d757 3 216n' is not a share code: check"),
        ("61 points today! Code D757-3-216N.", "'D757-3-216N' is not a share code: check"),
        ("1 2 3/4 5 6/8 7 0", "unsolvable"),
        ("Scramble: 1 2 3/4 5 6/8 7 0\nSolution: LULU", "unsolvable"),
        ("Try this\n1 2 3\n4 5 5\n7 0 8\nGood luck", "5 is repeated"),
        ("no such game.tilefall", "cannot open no such game.tilefall: "),
        ("src", "cannot open src: it is not a regular file"),
        ("assets/journey/01.toml", "'tilefall journey --file FILE'"),
        (&damaged, "the record cannot be read: line"),
        ("Ann challenges you: 2 moves. Paste this into Tilefall.", "the challenge is cut off"),
        ("Code D757-3-216M. Paste this into Tilefall.\ntilef", "the challenge is cut off"),
        ("D757-3-216M\ntilefall-c1-0004amnrxw", "the challenge is cut off"),
        ("> D757-3-216M\n> tilefall-i1-0004amnrxw\nok", "the invitation is cut off"),
        ("see you at 5", "is not a share code, a challenge, an invitation, a Slide board or a record"),
        (" \n", "empty"),
    ];
    for (text, cause) in cases {
        let said = Pasted::read(text, None, Now::simulated()).unwrap_err().0;
        assert!(said.contains(cause), "{text}: {said}");
    }
}

#[test]
fn a_code_is_hidden_neither_by_a_quoted_scrap_of_a_token_nor_by_words_like_one() {
    for text in ["> tilefall-c1-0004amnrxw\nTry D757-3-216M", "Try Tilefall, I 100% bet: D757-3-216M"] {
        assert!(matches!(Pasted::read(text, None, Now::simulated()), Ok(Pasted::Code(_))), "{text}");
    }
}
