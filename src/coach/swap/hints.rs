//! What a swap achieves.

use super::sight::{Sight, both, title};
use super::swapping::{Judge, Swapping};
use crate::coach::Hint;
use crate::coach::words::{cascade, scores};
use crate::engine::Status;
use crate::games::swap::Pair;

pub fn explain<G: Swapping>(game: &G, judge: Judge, pair: Pair) -> Hint<Pair> {
    let Some(sight) = Sight::new(game, pair) else { return Hint::new(pair, "makes no line") };
    let (points, reply) = (sight.points, sight.reply(judge));
    let alone = |why: String| Hint::new(pair, why).marking(sight.side(game, None).cells);
    let with_reply = |why: String| Hint::new(pair, why).marking(sight.side(game, reply.as_ref()).cells);
    let with_specials =
        |why: String| Hint::new(pair, why).marking(sight.side_with_specials(game, reply.as_ref()).cells);
    let leaves = reply.as_ref().map_or("", |reply| reply.left_or_kept(game));
    let quiet = if sight.steps == 0 { "makes no line, but " } else { "" };
    if sight.after.status() == Status::Won {
        return alone(format!("reaches the target with +{points}"));
    }
    if let Some(powers) = sight.combined {
        return Hint::new(pair, format!("combines {} for +{points}", both(powers)));
    }
    match (&reply, sight.making(), sight.spent) {
        (Some(Sight { combined: Some(powers), .. }), ..) => {
            with_specials(format!("{leaves} {} side by side, to combine", both(*powers)))
        }
        (_, Some(making), _) => alone(making),
        (_, _, Some((_, power))) => alone(format!("sets off a {} for +{points}", title(power))),
        (Some(reply), ..) if let Some(making) = reply.making() => with_reply(format!("{leaves} a swap that {making}")),
        (Some(reply), ..) if reply.points > points && (sight.steps < 2 || reply.points > 2 * points) => {
            with_reply(format!("{quiet}{leaves} a swap that makes {} for +{}", cascade(reply.steps), reply.points))
        }
        _ if sight.steps > 0 => alone(scores(sight.steps, points)),
        _ => Hint::new(pair, "makes no line yet"),
    }
}
