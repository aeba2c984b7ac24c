//! Why one swap is better than another. Each reason is a fact about the tiles in sight, which holds of one and not of
//! the other.

use std::cell::OnceCell;

use super::evaluate::{SwapEvaluator, SwapRules};
use super::features::specials;
use super::hints::{SwapPreview, pair_title, title};
use crate::coach::hint::{cascade, scores, scores_only};
use crate::coach::{Correction, Evidence, Reason};
use crate::engine::text::counted;
use crate::engine::{Board, Points, Power, Rules, Status};
use crate::games::Move;
use crate::games::lessons::Idea;
use crate::games::swap::{Pair, SwapGame};

/// The player's swap beside a better one.
pub struct SwapComparison<'a, G> {
    pub game: &'a G,
    pub own: SwapPreview<G>,
    pub better: SwapPreview<G>,
    own_replies: OnceCell<Vec<SwapPreview<G>>>,
    /// The swap to follow the better one.
    pub reply: Option<SwapPreview<G>>,
}

/// Looks for one kind of reason.
pub type ReasonFinder<'a, G> = fn(&SwapComparison<'a, G>) -> Option<Correction>;

/// Compares two swaps, and returns the correction from the first of `finders` that finds a reason.
pub fn compare<'a, G: SwapRules>(
    game: &'a G,
    evaluator: SwapEvaluator,
    own: Pair,
    better: Pair,
    finders: &[ReasonFinder<'a, G>],
) -> Option<Correction> {
    if finders.is_empty() {
        return None;
    }
    let own_preview = SwapPreview::new(game, own)?;
    let better_preview = SwapPreview::new(game, better)?;
    let own_replies = OnceCell::new();
    let reply = better_preview.reply(evaluator);
    let comparison = SwapComparison { game, own: own_preview, better: better_preview, own_replies, reply };
    let mut correction = finders.iter().find_map(|find| find(&comparison))?;
    // Only Classic allows a swap that makes no line, and no lesson has its rules.
    if let Some(reason) = &mut correction.reason
        && comparison.better.steps == 0
    {
        *reason = Reason::new(reason.fault.clone(), format!("makes no line, but {}", reason.merit), None);
    }
    Some(correction)
}

fn idea_of(power: Power) -> Idea {
    match power {
        Power::Blast => Idea::Blast,
        Power::Cross => Idea::Cross,
        Power::Prism => Idea::Prism,
    }
}

/// Returns the steps between the two special tiles that are nearest each other.
fn special_tiles_distance(board: &Board) -> Option<u8> {
    let all: Vec<_> = specials(board).into_iter().map(|(pos, _)| pos).collect();
    let from_earlier = |nth: usize| all[..nth].iter().map(|other| other.distance(all[nth])).min();
    (0..all.len()).filter_map(from_earlier).min()
}

impl<G: SwapRules> SwapComparison<'_, G> {
    /// Returns a correction that shows only the two swaps.
    pub fn first_moves(&self, reason: Reason) -> Correction {
        let variation = |preview: &SwapPreview<G>| {
            if !preview.spent.is_empty() {
                preview.variation_with_specials(self.game, None)
            } else {
                preview.variation(self.game, None)
            }
        };
        Correction::showing(variation(&self.own), variation(&self.better), Some(reason))
    }

    /// Returns a correction that also shows the reply to the better swap, and the richest reply to the player's.
    pub fn two_moves(&self, reason: Reason) -> Correction {
        let mut correction = self.first_moves(reason);
        correction.own.moves.extend(self.richest_own_reply().map(|reply| Move::from(reply.pair)));
        correction.better = self.better.variation(self.game, self.reply.as_ref());
        correction
    }

    /// Returns every swap that could follow the player's. On a large board that is slow, and few reasons ask.
    pub fn own_replies(&self) -> &[SwapPreview<G>] {
        self.own_replies.get_or_init(|| self.own.all_replies().collect())
    }

    pub fn richest_own_reply(&self) -> Option<&SwapPreview<G>> {
        self.own_replies().iter().max_by_key(|reply| reply.points)
    }

    /// Says which special tiles the player's swap uses up, if any.
    fn spending(&self) -> Option<String> {
        let gain = self.game.gain_in_words(&self.own.after);
        if let Some(powers) = self.own.combined {
            return Some(format!("combines {} at once{gain}", pair_title(powers)));
        }
        Some(format!("spends {}{gain}", self.own.spent_in_words()?))
    }

    pub fn misses_a_combination(&self) -> Option<Correction> {
        let powers = self.better.combined?;
        if self.better.points <= self.own.points {
            return None;
        }
        let fault = self.spending().unwrap_or_else(|| scores_only(self.own.steps, self.own.points));
        let merit = format!("combines {} for +{}", pair_title(powers), self.better.points);
        Some(self.first_moves(Reason::new(fault, merit, Some(Idea::Combination))))
    }

    pub fn prepares_no_combination(&self) -> Option<Correction> {
        let reply = self.reply.as_ref()?;
        let powers = reply.combined?;
        if self.own_replies().iter().any(|own| own.combined.is_some()) {
            return None;
        }
        if self.own.combined.is_some() && reply.points <= self.own.points {
            return None;
        }
        let were_together = special_tiles_distance(self.game.board()) == Some(1);
        let fault = match self.spending() {
            Some(spending) => spending,
            None if were_together => "parts the special tiles".into(),
            None => "leaves nothing to combine".into(),
        };
        let verb = if were_together && self.own.combined.is_none() { "keeps" } else { "puts" };
        let gain = self.better.after.gain_in_words(&reply.after);
        let merit = format!("{verb} {} side by side, to combine{gain}", pair_title(powers));
        let mut correction = self.two_moves(Reason::new(fault, merit, Some(Idea::Patience)));
        correction.better = self.better.variation_with_specials(self.game, Some(reply));
        Some(correction)
    }

    pub fn makes_less(&self) -> Option<Correction> {
        let power = self.better.made?;
        if self.better.made <= self.own.made {
            return None;
        }
        let fault = if self.better.spent.is_empty()
            && let Some(spending) = self.spending()
        {
            spending
        } else if let Some(own) = self.own.made {
            format!("makes only a {}", title(own))
        } else {
            "makes no special tile".into()
        };
        let keeps =
            if !self.own.spent.is_empty() && self.better.spent.is_empty() { "spends nothing, and " } else { "" };
        let merit = format!("{keeps}{}", self.better.making()?);
        Some(self.first_moves(Reason::new(fault, merit, Some(idea_of(power)))))
    }

    pub fn spends_a_special_tile(&self) -> Option<Correction> {
        if !self.better.spent.is_empty() {
            return None;
        }
        let fault = self.spending()?;
        let kept = if self.own.spent.len() > 1 { "them" } else { "it" };
        let merit = match self.reply.as_ref().and_then(SwapPreview::making) {
            Some(making) => format!("keeps {kept}, and leaves a swap that {making}"),
            None => format!("keeps {kept} for later"),
        };
        let mut correction = self.first_moves(Reason::new(fault, merit, Some(Idea::Patience)));
        let follow_up = self.reply.as_ref().filter(|reply| reply.made.is_some());
        correction.better = self.better.variation(self.game, follow_up);
        Some(correction)
    }

    pub fn prepares_no_special_tile(&self) -> Option<Correction> {
        let power = self.reply.as_ref()?.made?;
        let own_best = self.own_replies().iter().map(|reply| reply.made).fold(self.own.made, Option::max);
        if own_best >= Some(power) {
            return None;
        }
        let lacking = if own_best.is_some() { title(power) } else { "special tile".into() };
        let fault = format!("leaves no {lacking} to be made");
        let merit = format!("leaves a swap that {}", self.reply.as_ref()?.making()?);
        Some(self.two_moves(Reason::new(fault, merit, Some(Idea::SetUp))))
    }

    pub fn leaves_special_tiles_apart(&self) -> Option<Correction> {
        let own = special_tiles_distance(self.own.after.board())?;
        let better = special_tiles_distance(self.better.after.board())?;
        if better >= own {
            return None;
        }
        let fault = format!("leaves the nearest special tiles {own} cells apart");
        let merit = if better == 1 { "leaves two side by side".into() } else { format!("leaves them {better} apart") };
        let mut correction = self.first_moves(Reason::new(fault, merit, Some(Idea::Patience)));
        correction.own.cells = specials(self.game.board()).into_iter().map(|(pos, _)| pos).collect();
        correction.better.cells.clone_from(&correction.own.cells);
        Some(correction)
    }

    pub fn plays_high(&self) -> Option<Correction> {
        let own = self.own.fallen;
        let better = self.better.fallen;
        let is_lower = self.better.pair.from.row > self.own.pair.from.row + 1;
        if !is_lower || better < own + 3 {
            return None;
        }
        let fault =
            if own == 0 { "makes no tile fall".into() } else { format!("makes only {} fall", counted(own, "tile")) };
        let reason = Reason::new(fault, format!("is lower, and makes {better} fall into new places"), Some(Idea::Low));
        Some(self.first_moves(reason))
    }
}

/// Says why `better` is better than `own`, in the modes that are played for points.
pub fn contrast(
    game: &SwapGame,
    evaluator: SwapEvaluator,
    own: Pair,
    better: Pair,
    evidence: Evidence,
) -> Option<Correction> {
    let finders: &[ReasonFinder<SwapGame>] = match evidence {
        Evidence::AtOnce => &[
            SwapComparison::misses_the_target,
            SwapComparison::misses_a_combination,
            SwapComparison::makes_less,
            SwapComparison::spends_a_special_tile,
            SwapComparison::scores_less,
        ],
        Evidence::NextMoves => &[
            SwapComparison::prepares_no_combination,
            SwapComparison::prepares_no_special_tile,
            SwapComparison::prepares_less,
        ],
        Evidence::OneMoreTile | Evidence::PlayOut => &[],
        Evidence::Shape => &[SwapComparison::leaves_special_tiles_apart, SwapComparison::plays_high],
    };
    compare(game, evaluator, own, better, finders)
}

/// The reasons of the modes that are played for points.
impl SwapComparison<'_, SwapGame> {
    /// Returns the smallest gain in points that counts as a reason. In Arcade a few points more never do.
    fn least_gain(&self) -> Points {
        if self.game.target().is_some() { 1 } else { 100 }
    }

    fn misses_the_target(&self) -> Option<Correction> {
        if self.better.after.status() != Status::Won {
            return None;
        }
        let missing = self.game.target()?.checked_sub(self.own.after.score()).filter(|&missing| missing > 0)?;
        let fault = format!("ends {} short of the target, unless the new tiles help", counted(missing, "point"));
        let merit = format!("reaches it with +{}", self.better.points);
        let reason = Reason::new(fault, merit, Some(if self.better.steps > 1 { Idea::Chain } else { Idea::Line }));
        Some(self.first_moves(reason))
    }

    fn scores_less(&self) -> Option<Correction> {
        let own = &self.own;
        let better = &self.better;
        if better.points < own.points + self.least_gain() {
            return None;
        }
        let merit = match better.spent_in_words() {
            Some(spent) => format!("sets off {spent} for +{}", better.points),
            None => scores(better.steps, better.points),
        };
        let idea = if better.steps > 1 { Idea::Chain } else { Idea::Line };
        let reason = Reason::new(scores_only(own.steps, own.points), merit, better.spent.is_empty().then_some(idea));
        Some(self.first_moves(reason))
    }

    fn prepares_less(&self) -> Option<Correction> {
        let reply = self.reply.as_ref()?;
        let own_most = self.richest_own_reply().map_or(0, |reply| reply.points);
        if reply.points <= own_most
            || self.better.points + reply.points < self.own.points + own_most + self.least_gain()
        {
            return None;
        }
        let fault = match own_most {
            0 => "leaves no line in sight".into(),
            most => format!("leaves no swap in sight worth more than +{most}"),
        };
        let merit = match reply.combined {
            Some(powers) => format!("leaves {} to combine for +{}", pair_title(powers), reply.points),
            None => format!("leaves a swap that makes {} for +{}", cascade(reply.steps), reply.points),
        };
        Some(self.two_moves(Reason::new(fault, merit, Some(Idea::SetUp))))
    }
}
