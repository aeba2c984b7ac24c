//! What a player is told of each opponent.

use crate::engine::text::counted;
use crate::engine::{Opponent, Status};

pub fn style_in_words(opponent: Opponent) -> &'static str {
    match opponent {
        Opponent::Magpie => "Grabs every line at once, and never looks up at the stones.",
        Opponent::Tortoise => "Keeps a low, tidy board and plays safe. It seldom attacks.",
        Opponent::Beaver => "Builds chains, and is too busy to look at your board.",
        Opponent::Heron => "Watches your board, and strikes when you cannot answer.",
        Opponent::Owl => "The coach at full strength.",
        Opponent::Human => "Take turns with a friend at one keyboard or mouse.",
    }
}

pub fn advice_against(opponent: Opponent) -> &'static str {
    match opponent {
        Opponent::Magpie => "Stack like on like, keep every column low, and try a first chain.",
        Opponent::Tortoise => "Single lines will not hurt it. Set up chains of two and three.",
        Opponent::Beaver => "Keep a chain of your own ready to cancel its blow, or hit it while its board is high.",
        Opponent::Heron => "Do not spend your last chain, and look at its tiles before you fire.",
        Opponent::Owl => "Plan all three tiles on show. After a loss, the review shows where the match turned.",
        Opponent::Human => "Player 1 has the left board and drops first. The lit frame shows whose turn it is.",
    }
}

/// How a match stands for the first player, such as `beat Heron in 54 drops`.
pub fn outcome(opponent: Opponent, status: Status, drops: u32) -> String {
    let drops = counted(drops, "drop");
    match (opponent, status) {
        (_, Status::Playing) => format!("unfinished after {drops}"),
        (Opponent::Human, Status::Won) => format!("Player 1 won in {drops}"),
        (Opponent::Human, Status::Over) => format!("Player 2 won in {drops}"),
        (bot, Status::Won) => format!("beat {bot} in {drops}"),
        (bot, Status::Over) => format!("lost to {bot} in {drops}"),
    }
}
