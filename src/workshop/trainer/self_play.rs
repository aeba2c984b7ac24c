//! One game of the coach against itself, and what there is to learn from it: TD(λ), applied at the leaf of each search.

use super::learner::Example;
use crate::coach::learnt::Network;
use crate::coach::{DISCOUNT, Evaluate, Objective, SearchDepth, best};
use crate::engine::{Events, Status};

/// Classic Drop can go on for ever, and the most is learnt from how it gets out of trouble.
const MOST_DROPS: usize = 60;
const MOST_TURNS: usize = 400;

/// Plays `game` on, and gives an example for each move. `lambda` is the share of a target that comes from later moves.
pub fn play<G: Evaluate>(game: &mut G, network: &Network, depth: SearchDepth, lambda: f32) -> Vec<Example> {
    let objective = game.objective();
    let (most_turns, discount) = if objective == Objective::Life { (MOST_DROPS, DISCOUNT) } else { (MOST_TURNS, 1.0) };
    let (mut turns, mut to_come) = (Vec::new(), objective.at_the_end());
    while game.status() == Status::Playing {
        let Some(chosen) = best(&game.search(Some(network), depth, None)) else { break };
        if turns.len() == most_turns {
            to_come = chosen.value;
            break;
        }
        let (leaf, before) = (game.leaf(network, depth, chosen.choice), objective.banked(game));
        if game.play(chosen.choice, &mut Events::ignored()).is_err() {
            break;
        }
        turns.push((leaf, chosen.value, objective.banked(game) - before));
    }
    let mut examples = Vec::new();
    for (leaf, expected, gained) in turns.into_iter().rev() {
        let followed = gained + discount * to_come;
        if let Some(features) = leaf {
            let target = objective.of_output(network.output(&features)) + followed - expected;
            examples.push(Example { features, target });
        }
        to_come = (1.0 - lambda) * expected + lambda * followed;
    }
    examples
}
