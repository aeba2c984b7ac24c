//! Where a paste leads, from any screen that takes one.

use super::context::Context;
use super::screen::Route;
use crate::engine::{Invalid, Setup, invalid};
use crate::games::{LONGEST_BOARD, code};
use crate::session::{Launch, Pasted, daily_at_stake, note_watching};

/// Returns the screen for a pasted text. A board is played in the mode of `slide_game`, or else in Classic.
pub fn route_of_paste(text: &str, slide_game: Option<&Setup>, context: &Context) -> Result<Route, Invalid> {
    // The decoder cuts a paste off here, and a part of a record would pass for an unfinished game.
    if text.len() >= LONGEST_BOARD {
        let limit = LONGEST_BOARD / 1024;
        return Err(invalid!("a paste can have at most {limit} KB: save it as a file, and paste the file's path"));
    }
    Ok(match Pasted::read(text, slide_game)? {
        Pasted::Code(setup) => Route::Code(code::write(&setup).unwrap_or_default()),
        Pasted::Board(setup) => Route::Game(Launch::Deal(setup)),
        Pasted::Race(record) => Route::Race(*record),
        Pasted::Challenge(challenge) => Route::Challenge(challenge),
        Pasted::Invitation(invitation) => Route::Join(invitation),
        Pasted::Replay(record) => {
            if let Some(date) = daily_at_stake(&record.header, &context.store, context.now) {
                return Err(invalid!("this is part of the daily of {date}: finish your own before you watch it"));
            }
            note_watching(&record.header, &context.store, context.now);
            Route::Replay { record: *record, made: None }
        }
    })
}
