//! The questions before a game.

use super::Console;
use crate::engine::{Invalid, Setup, invalid};
use crate::games::{Dimension, info, opening_board};
use crate::stop::Stop;

/// Asks until the answer is in range. An empty answer keeps the value in `setup`.
pub fn ask_dimension(dimension: Dimension, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
    let info = info(setup.game);
    let name = if dimension == Dimension::Side { "rows/columns" } else { dimension.name() };
    loop {
        let answer = console.ask(&format!("Enter the number of {name}: "))?;
        let is_small = answer.parse::<i128>().is_ok_and(|side| side < (*dimension.range(info).start()).into());
        match apply(dimension, &answer, setup) {
            Ok(()) => return Ok(()),
            // By the rules, too small a square is not asked about again.
            Err(cause) if is_small && info.square => {
                return Err(invalid!("the board is too small: {cause}").into());
            }
            Err(cause) => console.say(cause.sentence())?,
        }
    }
}

fn apply(dimension: Dimension, answer: &str, setup: &mut Setup) -> Result<(), Invalid> {
    let mut answered = setup.clone();
    if !answer.is_empty() {
        let info = info(setup.game);
        dimension.set(info, &mut answered, dimension.read(info, answer)?);
    }
    if dimension == Dimension::Types {
        // The tiles given in advance have to be among the types.
        opening_board(&answered)?;
    }
    *setup = answered;
    Ok(())
}
