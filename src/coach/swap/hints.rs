//! What a swap achieves, for a hint.

use super::sight::{Sight, both, title};
use super::swapping::{Judge, Swapping};
use crate::coach::Hint;
use crate::coach::words::{cascade, starting};
use crate::engine::{Points, Pos, Status};
use crate::games::swap::Pair;

/// The one thing that a hint says about a swap.
pub struct Achievement {
    /// A clause without a subject, such as `sets off a Blast`.
    pub deed: String,
    /// The points that the deed earns, where they are worth naming.
    pub points: Option<Points>,
    pub cells: Vec<Pos>,
}

impl Achievement {
    /// Picks the weightiest thing that a swap does with the tiles in sight.
    pub fn of<G: Swapping>(game: &G, judge: Judge, sight: &Sight<G>) -> Self {
        let alone = |deed, points| Self { deed, points, cells: sight.side(game, None).cells };
        if sight.after.status() == Status::Won {
            return alone(format!("reaches the target with +{}", sight.points), None);
        }
        if let Some(powers) = sight.combined {
            return Self { deed: format!("combines {}", both(powers)), points: Some(sight.points), cells: Vec::new() };
        }
        let reply = sight.reply(judge);
        if let Some(reply) = &reply
            && let Some(powers) = reply.combined
        {
            let deed = format!("{} {} side by side, to combine", reply.left_or_kept(game), both(powers));
            return Self { deed, points: None, cells: sight.side_with_specials(game, Some(reply)).cells };
        }
        if let Some(making) = sight.making() {
            return alone(making, None);
        }
        if let Some((_, power)) = sight.spent {
            return alone(format!("sets off a {}", title(power)), Some(sight.points));
        }
        if let Some(prepared) = reply.and_then(|reply| Self::preparing(game, sight, &reply)) {
            return prepared;
        }
        if sight.steps > 0 {
            return alone(starting(sight.steps), Some(sight.points));
        }
        Self { deed: "makes no line yet".into(), points: None, cells: Vec::new() }
    }

    /// What a swap achieves through `reply`, if that is worth more than what it does by itself.
    fn preparing<G: Swapping>(game: &G, sight: &Sight<G>, reply: &Sight<G>) -> Option<Self> {
        let leaves = reply.left_or_kept(game);
        let cells = sight.side(game, Some(reply)).cells;
        if let Some(making) = reply.making() {
            return Some(Self { deed: format!("{leaves} a swap that {making}"), points: None, cells });
        }
        let earns_far_more = reply.points > sight.points && (sight.steps < 2 || reply.points > 2 * sight.points);
        if !earns_far_more {
            return None;
        }
        let quiet = if sight.steps == 0 { "makes no line, but " } else { "" };
        let deed = format!("{quiet}{leaves} a swap that makes {}", cascade(reply.steps));
        Some(Self { deed, points: Some(reply.points), cells })
    }

    pub fn into_hint(self, pair: Pair) -> Hint {
        let why = match self.points {
            Some(points) => format!("{} for +{points}", self.deed),
            None => self.deed,
        };
        Hint::new(pair, why).marking(self.cells)
    }
}

pub fn explain<G: Swapping>(game: &G, judge: Judge, pair: Pair) -> Hint {
    match Sight::new(game, pair) {
        Some(sight) => Achievement::of(game, judge, &sight).into_hint(pair),
        None => Hint::new(pair, "makes no line"),
    }
}
