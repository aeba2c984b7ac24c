//! The story of a level of Journey. Its points are mostly a reward for passing early, so it is told by its goals.

use super::Story;
use super::side::Side;
use super::sources::{Gain, Source};
use crate::engine::{Game, GoalProgress, Rules, Status};
use crate::games::lessons;
use crate::games::swap::journey::goals;

/// Returns a gain for each move, under the rarest source that the move had before any finale.
fn moves_from(side: &Side, source: Source) -> Vec<Gain> {
    let rarest = |gains: &[Gain]| {
        gains.iter().copied().filter(|gain| gain.source != Source::SpareMoves).max_by_key(|gain| gain.source)
    };
    side.gains.chunk_by(|a, b| a.index == b.index).filter_map(rarest).filter(|gain| gain.source == source).collect()
}

/// Returns how much of each goal some moves did, as if that much were left.
fn done_by(side: &Side, moves: &[Gain]) -> Vec<GoalProgress> {
    let mut done: Vec<GoalProgress> =
        side.goals_after(0).into_iter().map(|goal| GoalProgress { left: 0, ..goal }).collect();
    for gain in moves {
        for (sum, part) in done.iter_mut().zip(side.done_for_goals(gain.index)) {
            sum.left += part.left;
        }
    }
    done
}

fn amount(done: &[GoalProgress]) -> u32 {
    done.iter().map(|goal| goal.left).sum()
}

/// Returns the goal that was furthest from done at the end, or in a level that was passed, before the last move.
fn hardest_goal(own: &Side) -> Option<GoalProgress> {
    let has_passed = own.round.state().status() == Status::Won;
    let standings = own.goals_after(own.round.steps().len().saturating_sub(has_passed.into()));
    standings.into_iter().max_by_key(|standing| 100 * standing.left / standing.total.max(1))
}

/// Retells a `story` by the source in which the `leader` of the two `sides` did most for the goals beyond the other.
/// Returns `None` where there is no such source, as in any other game.
pub fn retold(story: &Story, sides: &[Side; 2], leader: usize) -> Option<Story> {
    let goal = hardest_goal(&sides[0])?.goal;
    let other = &sides[1 - leader];
    let leader = &sides[leader];
    let done = |side: &Side, source| done_by(side, &moves_from(side, source));
    let lead = |source| amount(&done(leader, source)).saturating_sub(amount(&done(other, source)));
    let ahead = leader.gains.iter().map(|gain| gain.source).filter(|&source| lead(source) > 0);
    // Single lines are what is left to a side that has found nothing better.
    let source = ahead.max_by_key(|&source| (source != Source::Lines, lead(source)))?;

    let in_words = |side| Some(goals::in_words(done(side, source).into_iter())).filter(|words| !words.is_empty());
    let difference = format!(
        "For the goal, the largest difference is in {}: {} took off {} that way, and {} {}.",
        source.name(),
        leader.name,
        in_words(leader)?,
        other.name,
        in_words(other).unwrap_or("nothing".into())
    );
    let best = moves_from(leader, source).into_iter().max_by_key(|&gain| amount(&done_by(leader, &[gain])))?;
    let (advice, idea) = source.advice(Game::Swap);
    Some(Story {
        difference,
        example: leader.building(&[best]),
        advice: format!("{} {advice}", goals::advice(goal)),
        lesson: lessons::teaching(Game::Swap, idea),
        ..story.clone()
    })
}
