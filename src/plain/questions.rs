//! The questions before a game.

use super::{Console, Stop};
use crate::engine::{Game, Invalid, Setup, invalid};
use crate::games::{Dimension, opening_board};

/// Asks until the answer is in range. An empty answer keeps the value in `setup`.
pub fn ask_dimension(dimension: Dimension, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
    ask(&[dimension], &format!("Enter the number of {}: ", dimension.name()), setup, console)
}

/// Asks for the side of a square board.
pub fn ask_side(setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
    ask(&[Dimension::Rows, Dimension::Cols], "Enter the number of rows/columns: ", setup, console)
}

fn ask(dimensions: &[Dimension], prompt: &str, setup: &mut Setup, console: &mut Console) -> Result<(), Stop> {
    loop {
        let answer = console.ask(prompt)?;
        // By Slide's rules, too small a board is not asked about again.
        let is_small =
            answer.parse::<i128>().is_ok_and(|side| side < (*dimensions[0].range(setup.game).start()).into());
        match apply(dimensions, &answer, setup) {
            Ok(()) => return Ok(()),
            Err(cause) if is_small && setup.game == Game::Slide => {
                return Err(invalid!("the board is too small: {cause}").into());
            }
            Err(cause) => console.say(cause.sentence())?,
        }
    }
}

fn apply(dimensions: &[Dimension], answer: &str, setup: &mut Setup) -> Result<(), Invalid> {
    let mut answered = setup.clone();
    for dimension in dimensions.iter().filter(|_| !answer.is_empty()) {
        let value = if dimensions.len() > 1 {
            Dimension::read_side(setup.game, answer)
        } else {
            dimension.read(setup.game, answer)
        };
        dimension.set(&mut answered, value?);
    }
    if dimensions == [Dimension::Types] {
        // The tiles given in advance have to be among the types.
        opening_board(&answered)?;
    }
    *setup = answered;
    Ok(())
}
