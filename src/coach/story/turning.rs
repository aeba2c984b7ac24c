//! Where a game turned, in words.

use crate::coach::hint::cascade;
use crate::coach::versus::Attack;
use crate::coach::{Course, Grade, GradedMove, Objective, Review};
use crate::engine::Opponent;
use crate::engine::text::counted;
use crate::games::Seat;

pub fn in_words(review: &Review) -> String {
    let Some(course) = review.course else { return String::new() };
    let mut sentences = Vec::from_iter(review.winning_attack().map(|attack| attack_in_words(review, attack)));
    if review.setup.is_match() && sentences.is_empty() {
        sentences.push("No large attack ended it.".into());
    }
    match course {
        Course::LostControl { place } if place + 1 == review.moves().len() => {
            sentences.push(format!("It ended at move {}.", review.moves()[place].turn));
        }
        Course::Turned { place } => sentences.push(format!("It turned at move {}.", review.moves()[place].turn)),
        Course::LostControl { place } => {
            let weak_moves = counted(review.costliest(Grade::Inaccuracy).len(), "weak move");
            let turn = review.moves()[place].turn;
            sentences.push(format!("You made {weak_moves}, and lost control of the board at move {turn}."));
        }
        Course::Unanswered { place } => {
            let GradedMove { turn, better, .. } = &review.moves()[place];
            return format!("{} Your last chance was at move {turn}, where {better} starts a defence that holds.", sentences.concat());
        }
        Course::Overwhelmed => sentences.push(
            "The coach finds no late move that would have stopped them. That takes a chain of your own, built well before \
             and kept ready."
                .into(),
        ),
        Course::Overtaken { since } => sentences.push(match review.setup.opponent() {
            Some(opponent) => {
                let name = opponent.name_of(Seat::Second);
                format!("From move {since} on, {name}'s play and the tiles decided it, and no move is to blame.")
            }
            None if review.objective == Objective::Turns => format!(
                "Luck decided it, and no move is to blame: you were on course until move {since}, and then the new tiles \
                 gave you little to work with."
            ),
            None => format!(
                "Luck decided it, and no move is to blame: from move {since} on, the tiles fitted your board badly."
            ),
        }),
        Course::Luck => sentences.push(luck_in_words(review)),
        Course::Even => sentences.push(weak_moves_in_words(review)),
        Course::Won if review.winning_attack().is_none() => sentences.push("The other board filled up bit by bit.".into()),
        Course::Won => {}
    }
    sentences.extend(review.turning_point().and_then(|place| brief_reason(&review.moves()[place], review.objective)));
    sentences.join(" ")
}

/// The details of a play-out mean little without its boards, which the turning point's own tab has.
fn brief_reason(graded: &GradedMove, objective: Objective) -> Option<String> {
    let reason = graded.correction.as_ref()?.reason.as_ref();
    if reason.is_some_and(|reason| reason.premise.is_none()) {
        return graded.why(objective);
    }
    Some(format!("You played {}, where {} does better over the next moves.", graded.played, graded.better))
}

fn attack_in_words(review: &Review, attack: Attack) -> String {
    let name = review.setup.opponent().unwrap_or(Opponent::Human).name_of(attack.seat);
    let turn = review.setup.turn_order().number_of(attack.index);
    format!("{name} won with {} at move {turn}, which sent {}.", cascade(attack.chain), counted(attack.stones, "stone"))
}

fn luck_in_words(review: &Review) -> String {
    let amount = review.luck().map_or(0.0, |luck| luck.amount);
    let worth = review.objective.roughly(amount.abs());
    if amount < 0.0 {
        return format!("Bad luck mattered most, and no move is to blame: the tiles that came cost you {worth}.");
    }
    let effect = if review.objective == Objective::Turns { "saved" } else { "gave" };
    format!("Good luck mattered more than any move: the tiles that came {effect} you {worth}.")
}

fn weak_moves_in_words(review: &Review) -> String {
    let verdict = match review.costliest(Grade::Inaccuracy).len() {
        0 => return "It did not turn on a move: the coach finds no weak one.".into(),
        1 => "It did not turn on a move: the coach finds only one that was weak.".into(),
        count => format!("No single move decided it: you made {count} weak ones."),
    };
    // The habit's example has its own tab, under another name.
    match review.moments().into_iter().find(|&place| Some(place) != review.habit_example) {
        Some(place) => format!("{verdict} Move {} has most to teach.", review.moves()[place].turn),
        None => verdict,
    }
}
