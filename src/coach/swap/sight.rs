//! What a swap does with the tiles in sight, and what it lets the next swap do.

use super::swapping::{Judge, Swapping};
use crate::coach::Variation;
use crate::coach::trace::cleared_by;
use crate::engine::text::capitalised;
use crate::engine::{Board, Event, Events, Points, Pos, Power, Status, Tile};
use crate::games::swap::Pair;

/// Bounds the work on a large board.
const MOST_REPLIES: usize = 60;

pub struct Sight<G> {
    pub pair: Pair,
    pub after: G,
    pub points: Points,
    pub steps: u32,
    /// The two special tiles that it swaps together.
    pub combined: Option<[Power; 2]>,
    /// The strongest special tile that it makes and leaves standing.
    pub made: Option<Power>,
    /// That tile comes of the swap itself, and not of a later step.
    pub is_direct: bool,
    /// The strongest that it sets off.
    pub spent: Option<(Pos, Power)>,
    /// How many tiles end up in another cell.
    pub stirred: usize,
}

pub fn title(power: Power) -> String {
    capitalised(power.name())
}

/// Such as `the Blast and the Cross`.
pub fn both([first, second]: [Power; 2]) -> String {
    match first {
        Power::Cross if first == second => "two Crosses".into(),
        _ if first == second => format!("two {}s", title(first)),
        _ => format!("the {} and the {}", title(first), title(second)),
    }
}

pub fn specials(board: &Board) -> impl Iterator<Item = (Pos, Power)> {
    board.tiles().filter_map(|(pos, tile)| Some((pos, tile.power()?)))
}

impl<G: Swapping> Sight<G> {
    pub fn new(game: &G, pair: Pair) -> Option<Self> {
        let (board, (from, to)) = (game.board(), pair.cells(game.board().size())?);
        let (mut after, mut events) = (game.in_sight(&[]), Events::kept());
        let report = after.play(pair, &mut events).ok()?;
        let cleared = cleared_by(&game.in_sight(&[]), &[pair]);
        let (spent, kept): (Vec<_>, Vec<_>) = specials(board).partition(|(pos, _)| cleared.contains(pos));
        let count = |power| specials(after.board()).filter(|other| other.1 == power).count();
        let is_new = |&power: &Power| count(power) > kept.iter().filter(|other| other.1 == power).count();
        let (events, made) = (events.into_vec(), specials(after.board()).map(|(_, power)| power).filter(is_new).max());
        let first_forged =
            events.iter().find_map(|event| if let Event::Cleared { forged, .. } = event { Some(forged) } else { None });
        let falls = events.iter().map(|event| if let Event::Fell(shifts) = event { shifts.len() } else { 0 });
        let power_at = |pos| board[pos].and_then(Tile::power);
        Some(Self {
            pair,
            points: report.points,
            steps: report.chain,
            combined: power_at(from).zip(power_at(to)).map(Into::into),
            made,
            is_direct: first_forged.is_some_and(|forged| forged.iter().any(|(_, tile)| tile.power() == made)),
            spent: spent.into_iter().max_by_key(|&(_, power)| power),
            stirred: falls.max().unwrap_or(0),
            after,
        })
    }

    /// Such as `makes a Blast`.
    pub fn making(&self) -> Option<String> {
        Some(format!("makes a {}{}", title(self.made?), if self.is_direct { "" } else { " as the tiles fall" }))
    }

    /// For a reply: the verb for the swap before it, which only keeps it if it could be made in `game` already.
    pub fn left_or_kept(&self, game: &G) -> &'static str {
        let is_as_good = |now: Self| now.steps > 0 && now.points >= self.points && now.made >= self.made;
        if Self::new(game, self.pair).is_some_and(is_as_good) { "keeps" } else { "leaves" }
    }

    /// The swaps that could come next.
    pub fn replies(&self) -> Vec<Self> {
        let pairs = if self.after.status() == Status::Playing { self.after.moves() } else { Vec::new() };
        pairs.into_iter().rev().take(MOST_REPLIES).filter_map(|pair| Self::new(&self.after, pair)).collect()
    }

    /// The reply to show: one that combines special tiles if there is one, and else the one that `judge` likes best.
    pub fn reply(&self, judge: Judge) -> Option<Self> {
        let worth = |reply: &Self| judge.rate(&self.after, &reply.after);
        let order =
            |a: &Self, b: &Self| a.combined.is_some().cmp(&b.combined.is_some()).then(worth(a).total_cmp(&worth(b)));
        self.replies().into_iter().max_by(order)
    }

    /// This swap and `reply`, with the cells that they clear.
    pub fn side(&self, game: &G, reply: Option<&Self>) -> Variation {
        let moves: Vec<Pair> = std::iter::once(self.pair).chain(reply.map(|reply| reply.pair)).collect();
        Variation::new(&moves, cleared_by(&game.in_sight(&[]), &moves))
    }

    /// The same, with only the special tiles among them marked: a combination would mark most of the board.
    pub fn side_with_specials(&self, game: &G, reply: Option<&Self>) -> Variation {
        let mut side = self.side(game, reply);
        let made =
            if self.made.is_some() && self.combined.is_none() { self.side(game, None).cells } else { Vec::new() };
        side.cells.retain(|pos| made.contains(pos) || game.board()[*pos].and_then(Tile::power).is_some());
        side
    }
}
