//! Where a paste leads, from any screen that takes one.

use super::context::Context;
use super::input::TextInput;
use super::screen::Nav;
use crate::engine::{Invalid, Setup, invalid};
use crate::games::code;
use crate::route::Route;
use crate::session::{Pasted, daily_at_stake, note_watching};

/// Follows a paste, on a screen that has no text field. The screen for codes has the room to say what is wrong.
pub fn follow_paste(text_input: TextInput, context: &Context) -> Option<Nav> {
    let TextInput::Pasted(text) = text_input else { return None };
    Some(Nav::Go(route_of_paste(text, None, context).unwrap_or_else(|_| Route::Code(text.into()))))
}

/// Returns the screen for a pasted text. A board is played in the mode of `slide_game`, or else in Classic.
pub fn route_of_paste(text: &str, slide_game: Option<&Setup>, context: &Context) -> Result<Route, Invalid> {
    let text = text.to_owned();
    let slide_game = slide_game.cloned();
    let now = context.now;
    let mut reading = context.load(move |services| {
        let pasted = Pasted::read(&text, slide_game.as_ref(), now)?;
        if let Pasted::Replay(record) = &pasted {
            if let Some(date) = daily_at_stake(&record.header, &services.store.refresh(), now) {
                return Err(invalid!("this is part of the daily of {date}: finish your own before you watch it"));
            }
            note_watching(&record.header, &services.store, now);
        }
        Ok(if let Pasted::Code(setup) = &pasted {
            Route::Code(code::write(setup).unwrap_or_default())
        } else {
            pasted.into()
        })
    });
    reading.take().unwrap_or(Ok(Route::Pending(Box::new(reading))))
}
