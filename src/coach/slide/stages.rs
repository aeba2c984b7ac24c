//! The fewest moves for each stage of one board.

use super::route::finish;
use crate::coach::effort::{JobHandle, Limit};
use crate::coach::solver::fewest_for_line;
use crate::coach::stages::Stages;
use crate::engine::{Round, Rules};
use crate::games::slide::{Region, SlideGame, is_home};

pub fn stages(round: &Round<SlideGame>, job: &JobHandle) -> Stages {
    let end = round.state();
    Stages::of(round, |index, start| {
        let (board, earlier) = (start.board(), index.checked_sub(1).and_then(|before| end.line_of_split(before)));
        let region = earlier.map_or(Region::whole(board.size()), |line| line.rest());
        // The player has broken a finished line up again, and so is not going by stages.
        if board.size().positions().any(|pos| !region.contains(pos) && !is_home(board, pos)) {
            return None;
        }
        match end.line_of_split(index) {
            Some(line) => fewest_for_line(board, line, Limit::new(Limit::LONGEST, job)),
            None => finish::<5>(board, region).map(|moves| moves.len()),
        }
    })
}
