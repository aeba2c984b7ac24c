//! Text that is typed into a field.

use super::{Player, Route, STILL, UserEvent};
use crate::settings::{Key, KeyName};

fn type_text(player: &mut Player, text: &str) {
    for symbol in text.chars() {
        player.send(UserEvent::Key(Key::plain(KeyName::Char(symbol))));
    }
}

#[test]
fn the_field_for_a_code_takes_what_play_takes() {
    let challenge = include_str!("../../../tests/fixtures/release-3/challenge-arcade.txt").replace('\n', " ");
    for (text, screen) in [(&*challenge, "challenges you"), ("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", "Moves")] {
        let mut player = Player::at(Route::Code(String::new()), STILL);
        type_text(&mut player, text);
        player.sees(&format!("{}_", &text[text.len() - 20..])).does("enter").misses("A friend's code").sees(screen);
    }
}

#[test]
fn a_code_can_be_typed_straight_after_a_long_paste_that_was_refused() {
    let mut player = Player::at(Route::Code("no code here. ".repeat(9)), STILL);
    type_text(player.sees("is not a share"), "D757-3-216M");
    player.misses("no code").sees("Classic");
}
