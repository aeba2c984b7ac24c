//! What the front ends hand back to the command line.

use crate::engine::Invalid;
use std::io;

/// Why a command ended early.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// The player typed `quit`, or the input ran out.
    #[error("quit")]
    Quit,
    /// The player typed `menu`, or turned a question down. Without line mode's menu, this is the same as `Quit`.
    #[error("menu")]
    BackToMenu,
    /// The process received the signal with this number.
    #[error("signal {0}")]
    Signalled(i32),
    /// A wrong argument, board or setting.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// A friend cannot be reached, or the game with them cannot go on.
    #[error(transparent)]
    Unreachable(Invalid),
    #[error(transparent)]
    Io(#[from] io::Error),
}
