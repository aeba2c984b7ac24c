//! The attack that won a match, and the last drop at which the loser could have answered it.

use super::choose;
use crate::coach::drop::reasons::with_later_drops;
use crate::coach::hint::{cascade, cleared_by};
use crate::coach::{Correction, Evidence, Reason, Variation};
use crate::engine::{Opponent, Round, Rules, Status};
use crate::games::Seat;
use crate::games::drop::Column;
use crate::games::drop::versus::Match;
use crate::games::lessons::Idea;

/// The stones of a drop fall this many moves later, with the other side's second drop after it.
const MOVES_TO_FALL: usize = 3;
/// An attack counts this much less for each drop that the loser lasted after it.
const FADING: f32 = 0.9;
/// An attack that counts for fewer stones than this won nothing.
const LEAST_WEIGHT: f32 = 2.0;
/// An answer is sought among this many of the loser's drops, up to the one with which the stones fell.
const DROPS_SEARCHED: usize = 16;
/// Among this many of the last of those, every column is tried. Before them only a bot's choice is.
const DROPS_IN_FULL: usize = 5;
/// Every way to place this many tiles is tried, since they are on show together.
const TILES_ON_SHOW: usize = 3;

/// A drop that sent stones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub seat: Seat,
    /// The number of moves, by both sides, made before it.
    pub index: usize,
    pub chain: u32,
    pub stones: u32,
}

impl Attack {
    /// Finds the attack that did most to end a match: a large one, near the end.
    pub fn winning(round: &Round<Match>) -> Option<Self> {
        let winner = round.state().loser()?.other();
        let length = round.steps().len();
        let attack = |(index, before, column): (usize, Match, Column)| {
            let blow = before.after(column)?.0.side(winner).recent_blows[0];
            let has_fallen = before.seat_to_move() == winner && index + MOVES_TO_FALL < length;
            has_fallen.then_some(Self { seat: winner, index, chain: blow.chain.steps, stones: blow.sent })
        };
        let weight = |attack: &Self| attack.stones as f32 * FADING.powi(((length - attack.end()) / 2) as i32);
        let attacks = round.positions(0).filter_map(attack).filter(|attack| weight(attack) >= LEAST_WEIGHT);
        attacks.max_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// The number of moves made once its stones have fallen.
    pub fn end(self) -> usize {
        self.index + MOVES_TO_FALL + 1
    }
}

/// The player's drops up to the fall of an attack's stones, with the other side's drops as they were in the match.
#[derive(Clone)]
struct Defence {
    game: Match,
    /// The moves of both sides.
    moves: Vec<Column>,
    /// The stones that have fallen on the player's board.
    fallen: u32,
    /// The steps of the player's longest cascade.
    longest_chain: u32,
}

impl Defence {
    fn from(game: Match) -> Self {
        Self { game, moves: Vec::new(), fallen: 0, longest_chain: 0 }
    }

    /// Makes a drop, and then the other side's. `played` is what is left of the match's own moves, from this drop on.
    fn after(&self, column: Column, played: &[Column]) -> Option<Self> {
        let (mut game, report) = self.game.after(column)?;
        let fallen = self.fallen + game.side(Seat::First).recent_blows[0].fell;
        let mut moves = [&self.moves[..], &[column]].concat();
        if let Some(&reply) = played.get(1).filter(|_| game.status() == Status::Playing) {
            game = game.after(reply)?.0;
            moves.push(reply);
        }
        Some(Self { game, moves, fallen, longest_chain: self.longest_chain.max(report.chain) })
    }

    /// Calls `visit` with each way to go on that survives. Every column is tried for the first `free_drops`, and a bot
    /// chooses the rest, so that no answer depends on knowing what was hidden.
    fn explore(self, played: &[Column], free_drops: usize, visit: &mut impl FnMut(Self)) {
        if self.game.status() == Status::Over {
            return;
        }
        if played.is_empty() || self.game.status() == Status::Won {
            return visit(self);
        }
        let mut columns =
            if free_drops > 0 { self.game.moves() } else { Vec::from_iter(choose(Opponent::Heron, &self.game)) };
        columns.retain(|&column| !self.moves.is_empty() || column != played[0]);
        for next in columns.into_iter().filter_map(|column| self.after(column, played)) {
            next.explore(played.get(2..).unwrap_or_default(), free_drops.saturating_sub(1), visit);
        }
    }

    fn own_columns(&self) -> Vec<Column> {
        self.moves.iter().copied().step_by(2).collect()
    }

    fn variation(&self, start: &Match) -> Variation {
        let mut on_show = self.own_columns();
        on_show.truncate(TILES_ON_SHOW);
        Variation::new(&self.moves, cleared_by(&start.solo(&[]), &on_show))
    }
}

/// Finds the player's last drop that could have answered the other side's `attack`: by keeping half of the stones
/// off, or by surviving a fatal one with room to spare. Returns the drop's index among the moves, and the answer.
pub fn last_answer(round: &Round<Match>, attack: Attack) -> Option<(usize, Column, Correction)> {
    let mut own_drops = (0..attack.end()).rev().step_by(2).take(DROPS_SEARCHED);
    own_drops.find_map(|index| {
        let played: Vec<Column> = round.steps()[index..attack.end()].iter().map(|step| step.choice).collect();
        let (better, correction) = answer_from(&round.state_at(index), &played)?;
        Some((index, better, correction))
    })
}

fn answer_from(start: &Match, played: &[Column]) -> Option<(Column, Correction)> {
    let mut own = Defence::from(start.clone());
    for drop in played.chunks(2) {
        own = own.after(drop[0], drop)?;
    }
    let was_fatal = own.game.status() == Status::Over;
    let mut best: Option<Defence> = None;
    let drops = played.len().div_ceil(2);
    let free_drops = if drops <= TILES_ON_SHOW { drops } else { usize::from(drops <= DROPS_IN_FULL) };
    Defence::from(start.clone()).explore(played, free_drops, &mut |defence| {
        let well = &defence.game.side(Seat::First).well;
        let halves_it = own.fallen > 0 && 2 * defence.fallen <= own.fallen && well.danger().is_none();
        let is_answer = halves_it || (was_fatal && !well.is_nearly_buried());
        if is_answer && best.as_ref().is_none_or(|best| defence.fallen < best.fallen) {
            best = Some(defence);
        }
    });
    let better = best?;
    // A count would seem to contradict the attack's own, since other stones fall meanwhile.
    let effect = if better.fallen == 0 {
        "keeps them all off"
    } else if 2 * better.fallen <= own.fallen {
        "keeps at least half off"
    } else {
        "makes room for them"
    };
    let means =
        if better.longest_chain > 0 { format!("leads to {}, ", cascade(better.longest_chain)) } else { String::new() };
    let columns = better.own_columns();
    let later =
        if drops <= DROPS_IN_FULL { with_later_drops(&columns) } else { format!(", over {} drops", columns.len()) };
    let fault = if was_fatal { "leads to the stones burying you" } else { "leads to the stones falling" };
    let reason = Reason::new(fault, format!("{means}{effect} and survives{later}"), Some(Idea::SetUp));
    let correction = Correction::showing(own.variation(start), better.variation(start), Some(reason));
    Some((better.moves[0], Correction { evidence: Evidence::PlayOut, ..correction }))
}
