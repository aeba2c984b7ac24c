//! What a swap does for the goals of a level, and why one does more than another.

use super::work::rows_under_cargo;
use crate::coach::swap::contrast::{self, Contrast, Found};
use crate::coach::swap::hints::Achievement;
use crate::coach::swap::sight::Sight;
use crate::coach::swap::swapping::Judge;
use crate::coach::{Correction, Hint, Reason};
use crate::engine::text::{counted, listed};
use crate::engine::{Goal, Obstacle, Rules, Status};
use crate::games::lessons::Idea;
use crate::games::swap::Pair;
use crate::games::swap::journey::{JourneyGame, goals};

/// What some swaps do for the goals.
pub struct Headway {
    /// Each thing cleared counts one, and so does each row that cargo falls.
    pub amount: u32,
    /// Such as `clears 2 frost`.
    words: String,
}

impl Headway {
    pub fn between(before: &JourneyGame, after: &JourneyGame) -> Self {
        let gone = || {
            before.standings().zip(after.standings()).map(|(old, new)| (old.goal, old.left.saturating_sub(new.left)))
        };
        let cleared: u32 = gone().map(|(_, count)| count).sum();
        let wants_cargo = before.has_goal(Goal::Clear(Obstacle::Cargo));
        let rows = if wants_cargo {
            rows_under_cargo(before.board()).saturating_sub(rows_under_cargo(after.board()))
        } else {
            0
        };
        let has_landed = gone().any(|(goal, count)| goal == Goal::Clear(Obstacle::Cargo) && count > 0);
        let mut deeds: Vec<String> =
            gone().filter(|&(_, count)| count > 0).map(|(goal, count)| goals::deed(goal, count)).collect();
        if rows > 0 && !has_landed {
            deeds.push(format!("lowers cargo by {}", counted(rows, "row")));
        }
        let words = if deeds.is_empty() { "does nothing for the goals".into() } else { listed(deeds) };
        Self { amount: cleared + rows, words }
    }
}

pub fn explain(game: &JourneyGame, judge: Judge, pair: Pair) -> Hint {
    let Some(sight) = Sight::new(game, pair) else { return Hint::new(pair, "makes no line") };
    let achievement = Achievement::of(game, judge, &sight);
    if sight.after.status() == Status::Won {
        return Hint::new(pair, "finishes the level").marking(achievement.cells);
    }
    let headway = Headway::between(game, &sight.after);
    let uses_special_tile = sight.made.is_some() || sight.spent.is_some();
    let prepares_special_tile =
        sight.reply(judge).is_some_and(|reply| reply.combined.is_some() || reply.made.is_some());
    if uses_special_tile || prepares_special_tile {
        if headway.amount == 0 {
            return achievement.into_hint(pair);
        }
        return Hint::new(pair, format!("{}; it also {}", headway.words, achievement.deed)).marking(achievement.cells);
    }
    let cleared = sight.side(game, None).cells;
    if headway.amount > 0 {
        return Hint::new(pair, headway.words).marking(cleared);
    }
    let replies = sight.replies();
    let follow_ups = replies.iter().map(|reply| (Headway::between(&sight.after, &reply.after), reply));
    if let Some((next, reply)) = follow_ups.max_by_key(|(next, _)| next.amount)
        && next.amount > 0
    {
        let why = format!("{} a swap that {}", reply.left_or_kept(game), next.words);
        return Hint::new(pair, why).marking(sight.side(game, Some(reply)).cells);
    }
    Hint::new(pair, "does nothing for the goals yet, but leaves the best board for them").marking(cleared)
}

pub fn contrast(game: &JourneyGame, judge: Judge, own: Pair, better: Pair) -> Correction {
    // From the weightiest to the slightest.
    let tests = [
        Contrast::misses_the_finish,
        Contrast::does_far_less,
        Contrast::prepares_no_combination,
        Contrast::makes_less,
        Contrast::lets_moss_spread,
        Contrast::does_less,
        Contrast::spends_a_special_tile,
        Contrast::prepares_no_special_tile,
        Contrast::prepares_less_headway,
        Contrast::leaves_special_tiles_apart,
        Contrast::plays_high,
    ];
    contrast::contrast(game, judge, [own, better], &tests)
}

impl Contrast<'_, JourneyGame> {
    fn misses_the_finish(&self) -> Found {
        let left = goals::in_words(self.own.after.standings());
        let reason = Reason::new(format!("leaves {left} to go"), "finishes the level", None);
        (self.better.after.status() == Status::Won && !left.is_empty()).then(|| self.first_moves(Some(reason)))
    }

    fn does_less_by(&self, margin: u32) -> Found {
        let [own, better] = [&self.own, &self.better].map(|sight| Headway::between(self.game, &sight.after));
        let idea = self.better.combined.map(|_| Idea::Combination);
        (better.amount >= own.amount + margin)
            .then(|| self.first_moves(Some(Reason::new(own.words, better.words, idea))))
    }

    fn does_far_less(&self) -> Found {
        self.does_less_by(4)
    }

    fn does_less(&self) -> Found {
        self.does_less_by(1)
    }

    fn lets_moss_spread(&self) -> Found {
        let [before, own, better] =
            [self.game, &self.own.after, &self.better.after].map(|game| goals::count(Obstacle::Moss, game.board()));
        let reason =
            Reason::new("clears no moss, so it spreads", format!("clears {}", before.saturating_sub(better)), None);
        (own > before && better < before).then(|| self.first_moves(Some(reason)))
    }

    fn prepares_less_headway(&self) -> Found {
        let (reply, in_all) =
            (self.reply.as_ref()?, |sight: &Sight<JourneyGame>| Headway::between(self.game, &sight.after).amount);
        let own_most = self.own_replies.iter().map(in_all).max().unwrap_or(in_all(&self.own));
        let next = Headway::between(&self.better.after, &reply.after);
        let reason = Reason::new(
            "leaves less to be done with the next swap",
            format!("leaves one that {}", next.words),
            Some(Idea::SetUp),
        );
        let is_due_to_reply = next.amount + in_all(&self.own) > own_most;
        (in_all(reply) > own_most && is_due_to_reply).then(|| self.two_moves(reason))
    }
}
