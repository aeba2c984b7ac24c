//! A match in line mode.

use super::drop::{self, grid};
use super::{Console, Dialogue};
use crate::engine::text::{counted, listed};
use crate::engine::{Board, Event, Invalid, Mover, Opponent, Rules, StonesOverhead};
use crate::games::Alphabet;
use crate::games::drop::Column;
use crate::games::drop::versus::{Match, Side, Well};
use crate::stop::Stop;

/// Such as `Stones a drop later: 2 in column 1 and 1 in column 2.`
fn stones_in_words(well: &Well, when: &str, share: fn(StonesOverhead) -> u32) -> Option<String> {
    let shares = (0..well.board.size().cols).map(|col| (Column(col), share(well.overhead(col))));
    let shares: Vec<(Column, u32)> = shares.filter(|&(_, stones)| stones > 0).collect();
    let place = |&(column, stones): &(Column, u32)| format!("{stones} in column {column}");
    (!shares.is_empty()).then(|| format!("Stones {when}: {}.\n", listed(shares.iter().map(place).collect())))
}

fn show_side(name: &str, side: &Side) -> String {
    let names: Vec<String> = side.upcoming.iter().map(|&tile| Alphabet::Letters.name(tile)).collect();
    let mut text = format!("{name}: {}. Next: {}\n", counted(side.score, "point"), names.join(" "));
    text.extend(stones_in_words(&side.well, "after this drop", |overhead| overhead.next));
    text.extend(stones_in_words(&side.well, "a drop later", |overhead| overhead.later));
    text + &grid(&side.well.board, &[])
}

impl Dialogue for Match {
    const PROMPT: &'static str = drop::PROMPT;

    /// The board to drop into comes last.
    fn show(&self) -> String {
        let game = self.for_mover();
        let turn = if self.mover() == Mover::Player && self.opponent() != Opponent::Human {
            "Your drop.".into()
        } else {
            format!("{} to drop.", game.name())
        };
        let mut text =
            format!("{}\n{}\n", show_side(&game.other_name(), game.other()), show_side(&game.name(), game.own()));
        text.extend(game.own().well.danger().map(|danger| danger + "\n"));
        text + &turn
    }

    fn read(&self, answer: &str) -> Result<Vec<Column>, Invalid> {
        drop::read(self.board(), answer)
    }

    fn narrate(event: &Event, board: &Board, console: &mut Console) -> Result<(), Stop> {
        match event {
            Event::Marked { cells, points, .. } => console.say(format!("Matched, +{points}:\n{}", grid(board, cells))),
            Event::Refilled(stones) => console.say(format!("{} fell.", counted(stones.len(), "stone"))),
            _ => Ok(()),
        }
    }
}
