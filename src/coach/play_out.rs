//! The reason of last resort: two moves are played on, with the tiles that really came, until they differ.

use super::drop::position::room;
use super::{Correction, Evaluate, Evidence, Objective, Reason, SearchDepth, Variation, best};
use crate::engine::text::counted;
use crate::engine::{Board, Points, Rules, Status};

/// A play-out goes on for at most this many of the player's moves.
const MOST_MOVES: usize = 12;
/// No more than this many good moves are played out against the player's.
const MOST_TRIED: usize = 3;

/// One measure of how a play-out has gone, which can be seen on its board. More is better.
pub struct Achieved {
    pub amount: Points,
    /// A clause without a subject, such as `scores +40`.
    pub words: String,
}

impl Achieved {
    pub fn points<G: Rules>(start: &G, end: &G) -> Self {
        let amount = end.score() - start.score();
        Self { amount, words: if amount == 0 { "scores nothing".into() } else { format!("scores +{amount}") } }
    }

    /// Adds the most points that one more tile could earn.
    pub fn and_ready(self, ready: Points) -> Self {
        let what = if ready == 0 { "nothing".into() } else { format!("+{ready}") };
        Self { amount: self.amount + ready, words: format!("{} and leaves {what} ready for one more tile", self.words) }
    }

    pub fn headroom(board: &Board) -> Self {
        let least = (0..board.size().cols).map(|col| room(board, col)).min().unwrap_or(0);
        Self { amount: least.into(), words: format!("leaves {} in the fullest column", counted(least, "free cell")) }
    }
}

/// A move and the quick choices that follow it, up to one of the player's later turns.
#[derive(Clone)]
struct Continuation<G: Evaluate> {
    game: G,
    /// In a match, these are both sides' moves.
    moves: Vec<G::Move>,
    /// The move to make next, unless the game is over.
    next: Option<G::Move>,
    /// What the game has earned, and is expected to.
    worth: f32,
}

impl<G: Evaluate> Continuation<G> {
    fn new(game: &G, first: G::Move) -> Self {
        Self { game: game.clone(), moves: Vec::new(), next: Some(first), worth: 0.0 }
    }

    /// Makes one of the player's moves, and in a match the reply. A game that is over stays as it is.
    fn advance(&mut self) {
        let objective = self.game.objective();
        let players = if objective == Objective::Chance { 2 } else { 1 };
        for _ in 0..players {
            let Some(choice) = self.next.take() else { return };
            let Some((game, _)) = self.game.after(choice) else { return };
            let top =
                (game.status() == Status::Playing).then(|| best(&game.rate(SearchDepth::OneMove, None))).flatten();
            self.worth = objective.banked(&game) + top.map_or_else(|| game.final_rating(), |top| top.value);
            self.next = top.map(|top| top.choice);
            self.moves.push(choice);
            self.game = game;
        }
    }

    fn is_lost(&self) -> bool {
        self.game.status() == Status::Over && (self.game.can_be_lost() || self.game.objective() != Objective::Points)
    }
}

/// Corrects the player's `own` move with the first of the `good` ones that pays off when both are played on.
pub fn correction<G: Evaluate>(game: &G, own: G::Move, good: &[G::Move]) -> Option<(G::Move, Correction)> {
    let mut own_line = vec![Continuation::new(game, own)];
    for &better in good.iter().take(MOST_TRIED) {
        let mut line = Continuation::new(game, better);
        for made in 1..=MOST_MOVES {
            if own_line.len() == made {
                own_line.push(own_line[made - 1].clone());
                own_line[made].advance();
            }
            line.advance();
            if let Some(reason) = difference(game, &own_line[made], &line, made) {
                let variation = |line: &Continuation<G>| Variation::new(&line.moves, Vec::new());
                let correction = Correction::showing(variation(&own_line[made]), variation(&line), Some(reason));
                return Some((better, Correction { evidence: Evidence::PlayOut, ..correction }));
            }
        }
    }
    None
}

/// Says how `better` is ahead after `made` moves. A lead counts only if it has not been bought with a worse board.
fn difference<G: Evaluate>(start: &G, own: &Continuation<G>, better: &Continuation<G>, made: usize) -> Option<Reason> {
    if better.is_lost() && !own.is_lost() {
        return None;
    }
    let (fault, merit) = if own.is_lost() && !better.is_lost() {
        ("loses the game".into(), if better.game.status() == Status::Won { "wins it" } else { "survives" }.into())
    } else if better.game.status() == Status::Won && own.game.status() == Status::Playing {
        ("has yet to win".into(), "has won".into())
    } else if better.worth > own.worth {
        let mut measures = own.game.achieved_since(start).into_iter().zip(better.game.achieved_since(start));
        let (own, better) = measures.find(|(own, better)| better.amount > own.amount)?;
        (own.words, better.words)
    } else {
        return None;
    };
    let premise = format!("Played on for {} with the tiles that came", counted(made, "move"));
    Some(Reason { premise: Some(premise), ..Reason::new(fault, merit, None) })
}
