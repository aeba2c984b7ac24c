//! Why one swap is better than another. Each reason is a fact about the tiles in sight, which holds of one and not of
//! the other.

use super::sight::{Sight, both, specials, title};
use super::swapping::{Judge, Swapping};
use crate::coach::words::scores_only;
use crate::coach::{Correction, Reason};
use crate::engine::text::counted;
use crate::engine::{Board, Power};
use crate::games::Move;
use crate::games::lessons::Idea;
use crate::games::swap::Pair;

pub type Found = Option<Correction>;

pub struct Contrast<'a, G> {
    pub game: &'a G,
    pub own: Sight<G>,
    pub better: Sight<G>,
    /// Every swap that could follow the player's, and the one to follow the better.
    pub own_replies: Vec<Sight<G>>,
    pub reply: Option<Sight<G>>,
}

/// The first of `tests` that finds a reason gives it.
pub fn contrast<'a, G: Swapping>(
    game: &'a G,
    judge: Judge,
    [own, better]: [Pair; 2],
    tests: &[fn(&Contrast<'a, G>) -> Found],
) -> Correction {
    let Some((own_sight, better_sight)) = Sight::new(game, own).zip(Sight::new(game, better)) else {
        return Correction::new(own, better, None);
    };
    let (own_replies, reply) = (own_sight.replies(), better_sight.reply(judge));
    let contrast = Contrast { game, own: own_sight, better: better_sight, own_replies, reply };
    let mut correction = tests.iter().find_map(|test| test(&contrast)).unwrap_or_else(|| contrast.first_moves(None));
    // Only Classic allows such a swap, and no lesson has its rules.
    if let Some(reason) = &mut correction.reason
        && contrast.better.steps == 0
    {
        *reason = Reason::new(reason.fault.clone(), format!("makes no line, but {}", reason.merit), None);
    }
    correction
}

fn idea_of(power: Power) -> Idea {
    match power {
        Power::Blast => Idea::Blast,
        Power::Cross => Idea::Cross,
        Power::Prism => Idea::Prism,
    }
}

/// The steps between the two special tiles that are nearest each other.
fn gap(board: &Board) -> Option<u8> {
    let all: Vec<_> = specials(board).map(|(pos, _)| pos).collect();
    let from_earlier = |nth: usize| all[..nth].iter().map(|other| other.distance(all[nth])).min();
    (0..all.len()).filter_map(from_earlier).min()
}

impl<G: Swapping> Contrast<'_, G> {
    pub fn first_moves(&self, reason: Option<Reason>) -> Correction {
        let side = |sight: &Sight<G>| {
            if sight.spent.is_some() { sight.side_with_specials(self.game, None) } else { sight.side(self.game, None) }
        };
        Correction { own: side(&self.own), better: side(&self.better), reason, supposed: Vec::new() }
    }

    /// The same, with the reply after the better move, and the one that earns most after the player's.
    pub fn two_moves(&self, reason: Reason) -> Correction {
        let mut correction = self.first_moves(Some(reason));
        correction.own.moves.extend(self.richest_own_reply().map(|reply| Move::from(reply.pair)));
        correction.better = self.better.side(self.game, self.reply.as_ref());
        correction
    }

    pub fn richest_own_reply(&self) -> Option<&Sight<G>> {
        self.own_replies.iter().max_by_key(|reply| reply.points)
    }

    /// What the player's move does for itself, where it does something that it should not.
    fn spending(&self) -> Option<String> {
        match (self.own.combined, self.own.spent) {
            (Some(powers), _) => Some(format!("combines {} at once, for +{}", both(powers), self.own.points)),
            (_, Some((_, power))) => Some(format!("spends the {} for +{}", title(power), self.own.points)),
            _ => None,
        }
    }

    pub fn misses_a_combination(&self) -> Found {
        let powers = self.better.combined.filter(|_| self.better.points > self.own.points)?;
        let fault = self.spending().unwrap_or_else(|| scores_only(self.own.steps, self.own.points));
        let merit = format!("combines {} for +{}", both(powers), self.better.points);
        Some(self.first_moves(Some(Reason::new(fault, merit, Some(Idea::Combination)))))
    }

    pub fn prepares_no_combination(&self) -> Found {
        let reply = self.reply.as_ref()?;
        let powers = reply.combined.filter(|_| self.own_replies.iter().all(|own| own.combined.is_none()))?;
        if self.own.combined.is_some() && reply.points <= self.own.points {
            return None;
        }
        let were_together = gap(self.game.board()) == Some(1);
        let fault = match self.spending() {
            Some(spending) => spending,
            None if were_together => "parts the special tiles".into(),
            None => "leaves nothing to combine".into(),
        };
        let verb = if were_together && self.own.combined.is_none() { "keeps" } else { "puts" };
        let merit = format!("{verb} {} side by side, to combine for +{}", both(powers), reply.points);
        let mut correction = self.two_moves(Reason::new(fault, merit, Some(Idea::Patience)));
        correction.better = self.better.side_with_specials(self.game, Some(reply));
        Some(correction)
    }

    pub fn makes_less(&self) -> Found {
        let power = self.better.made.filter(|_| self.better.made > self.own.made)?;
        let fault = match (self.spending(), self.own.made) {
            (Some(spending), _) if self.better.spent.is_none() => spending,
            (_, Some(own)) => format!("makes only a {}", title(own)),
            _ => "makes no special tile".into(),
        };
        let keeps = if self.own.spent.is_some() && self.better.spent.is_none() { "spends nothing, and " } else { "" };
        let merit = format!("{keeps}{}", self.better.making()?);
        let idea = if self.better.is_direct { idea_of(power) } else { Idea::Chain };
        Some(self.first_moves(Some(Reason::new(fault, merit, Some(idea)))))
    }

    pub fn spends_a_special_tile(&self) -> Found {
        let fault = self.spending().filter(|_| self.better.spent.is_none())?;
        let kept = if self.own.combined.is_some() { "them" } else { "it" };
        let merit = match self.reply.as_ref().and_then(Sight::making) {
            Some(making) => format!("keeps {kept}, and leaves a swap that {making}"),
            None => format!("keeps {kept} for later"),
        };
        let mut correction = self.first_moves(Some(Reason::new(fault, merit, Some(Idea::Patience))));
        let follow_up = self.reply.as_ref().filter(|reply| reply.made.is_some());
        correction.better = self.better.side(self.game, follow_up);
        Some(correction)
    }

    pub fn prepares_no_special_tile(&self) -> Found {
        let power = self.reply.as_ref()?.made?;
        let own_best = self.own_replies.iter().map(|reply| reply.made).fold(self.own.made, Option::max);
        let fault =
            format!("leaves no {} to be made", if own_best.is_some() { title(power) } else { "special tile".into() });
        let merit = format!("leaves a swap that {}", self.reply.as_ref()?.making()?);
        (own_best < Some(power)).then(|| self.two_moves(Reason::new(fault, merit, Some(Idea::SetUp))))
    }

    pub fn leaves_special_tiles_apart(&self) -> Found {
        let (own, better) = (gap(self.own.after.board())?, gap(self.better.after.board())?);
        let fault = format!("leaves the nearest special tiles {own} cells apart");
        let merit = if better == 1 { "leaves two side by side".into() } else { format!("leaves them {better} apart") };
        let mut correction = self.first_moves(Some(Reason::new(fault, merit, Some(Idea::Patience))));
        correction.own.cells = specials(self.game.board()).map(|(pos, _)| pos).collect();
        correction.better.cells.clone_from(&correction.own.cells);
        (better < own).then_some(correction)
    }

    pub fn plays_high(&self) -> Found {
        let (own, better) = (self.own.stirred, self.better.stirred);
        let fault =
            if own == 0 { "makes no tile fall".into() } else { format!("makes only {} fall", counted(own, "tile")) };
        let reason = Reason::new(fault, format!("is lower, and makes {better} fall into new places"), Some(Idea::Low));
        let is_lower = self.better.pair.from.row > self.own.pair.from.row + 1;
        (is_lower && better >= 2 * own + 3).then(|| self.first_moves(Some(reason)))
    }
}
