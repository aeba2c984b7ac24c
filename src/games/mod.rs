//! The rules, modes and notation of each game. Nothing here touches the terminal, the clock or a file.

pub mod code;
pub mod daily;
pub mod drop;
pub mod help;
mod notation;
pub mod puzzles;
pub mod slide;
mod spec;
pub mod swap;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use notation::Alphabet;
pub use spec::{Dimension, Measure, PRESET_NAMES, spec, standard};

/// Runs `$body` with `$rules` as the rules of `$game`.
macro_rules! with_rules {
    ($game:expr, $rules:ident => $body:expr) => {
        match $game {
            $crate::engine::Game::Drop => {
                type $rules = $crate::games::drop::DropGame;
                $body
            }
            $crate::engine::Game::Swap => {
                type $rules = $crate::games::swap::SwapGame;
                $body
            }
            $crate::engine::Game::Slide => {
                type $rules = $crate::games::slide::SlideGame;
                $body
            }
        }
    };
}
pub(crate) use with_rules;

use crate::engine::{Board, Events, Invalid, Report, Rules, Setup};

/// The board that a setup starts with, or what is wrong with the setup.
pub fn opening_board(setup: &Setup) -> Result<Board, Invalid> {
    with_rules!(setup.game, G => G::deal(setup, &mut Events::ignored()).map(|state| state.board().clone()))
}

/// What a move earned, as the log puts it.
fn earnings(report: Report) -> String {
    match report.chain {
        0 => String::new(),
        1 => format!("set +{}", report.points),
        // The log is narrow.
        steps if report.points >= 1000 => format!("×{steps} +{}", report.points),
        steps => format!("chain ×{steps} +{}", report.points),
    }
}
