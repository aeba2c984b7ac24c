//! Why one swap is better than another, where the game is played for points.

use super::contrast::{self, Contrast, Found};
use super::sight::{both, title};
use super::swapping::Judge;
use crate::coach::words::{cascade, scores, scores_only};
use crate::coach::{Correction, Reason};
use crate::engine::text::counted;
use crate::engine::{Points, Rules, Status};
use crate::games::lessons::Idea;
use crate::games::swap::{Pair, SwapGame};

pub fn contrast(game: &SwapGame, judge: Judge, own: Pair, better: Pair) -> Correction {
    // From the weightiest to the slightest.
    let tests = [
        Contrast::misses_the_target,
        Contrast::misses_a_combination,
        Contrast::prepares_no_combination,
        Contrast::makes_less,
        Contrast::spends_a_special_tile,
        Contrast::prepares_no_special_tile,
        Contrast::scores_less,
        Contrast::prepares_less,
        Contrast::leaves_special_tiles_apart,
        Contrast::plays_high,
    ];
    contrast::contrast(game, judge, [own, better], &tests)
}

impl Contrast<'_, SwapGame> {
    /// In Arcade a few points more are never the reason.
    fn least_gain(&self) -> Points {
        if self.game.target().is_some() { 1 } else { 100 }
    }

    fn misses_the_target(&self) -> Found {
        let missing = self.game.target()?.checked_sub(self.own.after.score()).filter(|&missing| missing > 0)?;
        let fault = format!("ends {} short of the target, unless the new tiles help", counted(missing, "point"));
        let merit = format!("reaches it with +{}", self.better.points);
        let reason = Reason::new(fault, merit, Some(if self.better.steps > 1 { Idea::Chain } else { Idea::Line }));
        (self.better.after.status() == Status::Won).then(|| self.first_moves(Some(reason)))
    }

    fn scores_less(&self) -> Found {
        let (own, better) = (&self.own, &self.better);
        let merit = match better.spent {
            Some((_, power)) => format!("sets off the {} for +{}", title(power), better.points),
            None => scores(better.steps, better.points),
        };
        let idea = if better.steps > 1 { Idea::Chain } else { Idea::Line };
        let reason = Reason::new(scores_only(own.steps, own.points), merit, better.spent.is_none().then_some(idea));
        (better.points >= own.points + self.least_gain()).then(|| self.first_moves(Some(reason)))
    }

    fn prepares_less(&self) -> Found {
        let (reply, own_most) = (self.reply.as_ref()?, self.richest_own_reply().map_or(0, |reply| reply.points));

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
            Some(powers) => format!("leaves {} to combine for +{}", both(powers), reply.points),
            None => format!("leaves a swap that makes {} for +{}", cascade(reply.steps), reply.points),
        };
        Some(self.two_moves(Reason::new(fault, merit, Some(Idea::SetUp))))
    }
}
