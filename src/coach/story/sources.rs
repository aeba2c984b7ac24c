//! Where a game's points came from, or in a match the stones that were sent. These are counts, never estimates.

use crate::engine::{Board, Event, Events, Game, Points, Round, Rules, Tile};
use crate::games::lessons::Idea;
use crate::games::{GameState, Seat};

/// Longer chains are counted with those of this length.
const LONGEST_CHAIN: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// A cascade of one step.
    Lines,
    /// A cascade of this many steps.
    Chains(u32),
    /// A step of a cascade in which a special tile goes off.
    SpecialTiles,
    /// Two special tiles swapped together.
    Combinations,
    ClearedBoards,
    /// The lines that a row of Marathon makes as it rises.
    RisingRows,
    /// The finale of a level.
    SpareMoves,
}

impl Source {
    pub fn of_cascade(steps: u32) -> Self {
        if steps > 1 { Self::Chains(steps.min(LONGEST_CHAIN)) } else { Self::Lines }
    }

    pub fn name(self) -> String {
        match self {
            Self::Lines => "single lines".into(),
            Self::Chains(LONGEST_CHAIN) => format!("chains of {LONGEST_CHAIN} or more"),
            Self::Chains(steps) => format!("chains of {steps}"),
            Self::SpecialTiles => "special tiles".into(),
            Self::Combinations => "combined special tiles".into(),
            Self::ClearedBoards => "cleared boards".into(),
            Self::RisingRows => "rising rows".into(),
            Self::SpareMoves => "spare moves".into(),
        }
    }

    /// Says how to get more from this source, with the idea of the lesson that teaches it.
    pub fn advice(self, game: Game) -> (&'static str, Idea) {
        match (self, game) {
            (Self::Lines, Game::Drop) => {
                ("Drop like on like, and leave each pair open for its third tile.", Idea::Pair)
            }
            (Self::Lines, _) => ("Look over the whole board for the longest line before you swap.", Idea::Line),
            (Self::Chains(2), Game::Drop) => (
                "While you have room, hold a line back, and put tiles on it that will fall into a second one.",
                Idea::SetUp,
            ),
            (Self::Chains(_), Game::Drop) => {
                ("When a chain is ready and you have room, add a step to it before you set it off.", Idea::Stairs)
            }
            (Self::Chains(_), _) => ("Swap low, where the tiles above can fall into new lines.", Idea::Chain),
            (Self::SpecialTiles, _) => {
                ("Make special tiles with four in a line, an L or a T, rather than take a plain three.", Idea::Blast)
            }
            (Self::Combinations, _) => {
                ("Keep a special tile until another is beside it, and then swap the two together.", Idea::Combination)
            }
            (Self::ClearedBoards | Self::RisingRows, _) => {
                ("Keep every column low, and clear down to the floor when you can.", Idea::Low)
            }
            (Self::SpareMoves, _) => ("Take the swap that does most for the goal, whatever it scores.", Idea::Goal),
        }
    }
}

/// What one move earned from one source.
#[derive(Clone, Copy, Debug)]
pub struct Gain {
    /// The number of moves made before it.
    pub index: usize,
    pub source: Source,
    pub amount: Points,
}

/// Returns all that one side earned, in the order of play. The amounts add up to its score, or to the stones it sent.
pub fn gains(round: &Round<GameState>, seat: Seat) -> Vec<Gain> {
    let mut gains = Vec::new();
    let mut state = round.start().clone();
    for (index, step) in round.steps().iter().enumerate() {
        let before = (step.report.points > 0 && state.seat_to_move() == seat).then(|| state.board().clone());
        let mut events = if before.is_some() { Events::kept() } else { Events::ignored() };
        if state.play(step.choice, &mut events).is_err() {
            break;
        }
        let Some(before) = before else { continue };
        let cascade = Source::of_cascade(step.report.chain);
        let parts = match state.as_match() {
            Some(game) => vec![(cascade, game.side(seat).recent_blows[0].sent.into())],
            None => split(before, &events.into_vec(), cascade),
        };
        let earned = parts.into_iter().filter(|&(_, amount)| amount > 0);
        gains.extend(earned.map(|(source, amount)| Gain { index, source, amount }));
    }
    gains
}

/// Shares out the points of one move, whose `events` began on `board`. Its plain lines go to `cascade`.
fn split(mut board: Board, events: &[Event], cascade: Source) -> Vec<(Source, Points)> {
    let mut parts: Vec<(Source, Points)> = Vec::new();
    // Once a row has risen or a finale begun, all the rest is due to that.
    let mut aftermath = None;
    let mut has_combined = false;
    for event in events {
        let is_special = |&pos| board[pos].and_then(Tile::power).is_some();
        match event {
            Event::Swapped(a, b) => has_combined = is_special(a) && is_special(b),
            Event::Rose(_) => aftermath = Some(Source::RisingRows),
            Event::Finale { .. } => aftermath = Some(Source::SpareMoves),
            _ => {}
        }
        let source = aftermath.unwrap_or(match event {
            Event::Marked { step: 1, .. } if has_combined => Source::Combinations,
            Event::Marked { cells, .. } if cells.iter().any(is_special) => Source::SpecialTiles,
            Event::Announced { .. } => Source::ClearedBoards,
            _ => cascade,
        });
        match parts.iter_mut().find(|(known, _)| *known == source) {
            Some((_, amount)) => *amount += event.points(),
            None => parts.push((source, event.points())),
        }
        event.apply(&mut board);
    }
    parts
}
