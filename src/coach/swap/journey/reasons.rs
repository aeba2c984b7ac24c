//! What a swap does for the goals of a level, and why one does more than another.

use super::evaluate::rows_under_cargo;
use crate::coach::swap::evaluate::SwapEvaluator;
use crate::coach::swap::hints::{Achievement, SwapPreview};
use crate::coach::swap::reasons::{ReasonFinder, SwapComparison, compare};
use crate::coach::{Correction, Evidence, Hint, Reason};
use crate::engine::text::{counted, listed};
use crate::engine::{Goal, Obstacle, Rules, Status};
use crate::games::lessons::Idea;
use crate::games::swap::Pair;
use crate::games::swap::journey::{JourneyGame, goals};

/// What some swaps do for the goals.
pub struct GoalGain {
    /// One for each thing cleared, and one for each row that cargo falls.
    pub amount: u32,
    /// The progress in words, such as `clears 2 frost`.
    pub words: String,
}

impl GoalGain {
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

pub fn explain(game: &JourneyGame, evaluator: SwapEvaluator, pair: Pair) -> Hint {
    let Some(preview) = SwapPreview::new(game, pair) else { return Hint::new(pair, "makes no line") };
    let achievement = Achievement::of(game, evaluator, &preview);
    if preview.after.status() == Status::Won {
        return Hint::new(pair, "finishes the level").marking(achievement.cells);
    }
    let progress = GoalGain::between(game, &preview.after);
    let uses_special_tile = preview.made.is_some() || !preview.spent.is_empty();
    let prepares_special_tile =
        preview.reply(evaluator).is_some_and(|reply| reply.combined.is_some() || reply.made.is_some());
    if uses_special_tile || prepares_special_tile {
        if progress.amount == 0 {
            return achievement.into_hint(pair);
        }
        return Hint::new(pair, format!("{}; it also {}", progress.words, achievement.deed)).marking(achievement.cells);
    }
    let cleared = preview.variation(game, None).cells;
    if progress.amount > 0 {
        return Hint::new(pair, progress.words).marking(cleared);
    }
    let replies = preview.replies();
    let follow_ups = replies.iter().map(|reply| (GoalGain::between(&preview.after, &reply.after), reply));
    if let Some((next, reply)) = follow_ups.max_by_key(|(next, _)| next.amount)
        && next.amount > 0
    {
        let why = format!("{} a swap that {}", reply.left_or_kept(game), next.words);
        return Hint::new(pair, why).marking(preview.variation(game, Some(reply)).cells);
    }
    Hint::new(pair, "does nothing for the goals yet, but leaves the best board for them").marking(cleared)
}

pub fn contrast(
    game: &JourneyGame,
    evaluator: SwapEvaluator,
    own: Pair,
    better: Pair,
    evidence: Evidence,
) -> Option<Correction> {
    let finders: &[ReasonFinder<JourneyGame>] = match evidence {
        Evidence::AtOnce => &[
            SwapComparison::misses_the_finish,
            SwapComparison::does_far_less,
            SwapComparison::makes_less,
            SwapComparison::lets_moss_spread,
            SwapComparison::spends_a_special_tile,
        ],
        Evidence::NextMoves => &[
            SwapComparison::prepares_no_combination,
            SwapComparison::prepares_no_special_tile,
            SwapComparison::prepares_less_progress,
        ],
        Evidence::OneMoreTile | Evidence::PlayOut => &[],
        Evidence::Shape => {
            &[SwapComparison::does_less, SwapComparison::leaves_special_tiles_apart, SwapComparison::plays_high]
        }
    };
    compare(game, evaluator, own, better, finders)
}

impl SwapComparison<'_, JourneyGame> {
    fn misses_the_finish(&self) -> Option<Correction> {
        let left = goals::in_words(self.own.after.standings());
        if self.better.after.status() != Status::Won || left.is_empty() {
            return None;
        }
        let reason = Reason::new(format!("leaves {left} to go"), "finishes the level", Some(Idea::Goal));
        Some(self.first_moves(reason))
    }

    fn does_less_by(&self, margin: u32) -> Option<Correction> {
        let own = GoalGain::between(self.game, &self.own.after);
        let better = GoalGain::between(self.game, &self.better.after);
        if better.amount < own.amount + margin {
            return None;
        }
        let idea = Some(if self.better.combined.is_some() { Idea::Combination } else { Idea::Goal });
        Some(self.first_moves(Reason::new(own.words, better.words, idea)))
    }

    fn does_far_less(&self) -> Option<Correction> {
        self.does_less_by(3)
    }

    fn does_less(&self) -> Option<Correction> {
        self.does_less_by(1)
    }

    fn lets_moss_spread(&self) -> Option<Correction> {
        let moss = |game: &JourneyGame| goals::count(Obstacle::Moss, game.board());
        let before = moss(self.game);
        let better = moss(&self.better.after);
        if moss(&self.own.after) <= before || better >= before {
            return None;
        }
        let reason = Reason::new("clears no moss, so it spreads", format!("clears {}", before - better), None);
        Some(self.first_moves(reason))
    }

    fn prepares_less_progress(&self) -> Option<Correction> {
        let reply = self.reply.as_ref()?;
        let in_all = |preview: &SwapPreview<JourneyGame>| GoalGain::between(self.game, &preview.after).amount;
        let own_most = self.own_replies().iter().map(in_all).max().unwrap_or(in_all(&self.own));
        let next = GoalGain::between(&self.better.after, &reply.after);
        let is_due_to_reply = next.amount + in_all(&self.own) > own_most;
        if in_all(reply) <= own_most || !is_due_to_reply {
            return None;
        }
        let merit = format!("sets up a swap that {}", next.words);
        Some(self.two_moves(Reason::new("sets up little for the goal", merit, Some(Idea::SetUp))))
    }
}
