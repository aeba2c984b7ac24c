//! What a drop achieves.

use super::judge::Judge;
use super::position::{Position, Trigger, landings, like_neighbours};
use super::sequel::Sequel;
use crate::coach::Hint;
use crate::coach::trace::cleared_by;
use crate::coach::words::{cascade, scores};
use crate::engine::Rules;
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame};

pub fn explain(game: &DropGame, judge: Judge, column: Column) -> Hint {
    let Some((sequel, &tile)) = Sequel::new(game, judge, column).zip(game.upcoming().first()) else {
        return Hint::new(column, "ends the game");
    };
    let (board, now, greatest) = (game.board(), sequel.now, sequel.greatest);
    if now.steps > 0 && now == greatest {
        return Hint::new(column, scores(now.steps, now.points)).marking(cleared_by(&game.supposing(&[]), &[column]));
    }
    if greatest.steps > 0 {
        let why = format!("sets up {} for +{} with the tiles on show", cascade(greatest.steps), greatest.points);
        return Hint::new(column, why).marking(sequel.side(game, None).cells);
    }
    let to_follow = sequel.later_columns().map_or(String::new(), |later| format!("with {later} to follow, "));
    let standing = |tile| Position::of(game).best_trigger(Some(tile)).map_or(0, |trigger| trigger.chain.steps);
    let for_trigger = |trigger: &Trigger| {
        let (what, name) = (cascade(trigger.chain.steps), Alphabet::Letters.name(trigger.tile));
        let verb = if trigger.chain.steps <= standing(trigger.tile) { "keeps" } else { "sets up" };
        let why = format!("{to_follow}{verb} {what} for one more {name}");
        Hint::new(column, why).marking(sequel.side(game, Some(trigger)).cells)
    };
    let (waiting, like) = (sequel.waiting(), like_neighbours(board, sequel.at, tile));
    let own = sequel.last.best_trigger(Some(tile)).filter(|own| waiting.is_some() && own.chain.steps > standing(tile));
    match (waiting, own) {
        (Some(trigger), _) if trigger.chain.steps > 1 => for_trigger(&trigger),
        _ if game.pace().is_some()
            && let Some(prospect) = sequel.prospect().filter(|prospect| prospect.chain.steps > 1) =>
        {
            let ([first, second], what) =
                (prospect.tiles.map(|tile| Alphabet::Letters.name(tile)), cascade(prospect.chain.steps));
            let why = format!("{to_follow}leaves {what} two more tiles away: {first}, then {second}");
            Hint::new(column, why).marking(sequel.side_with(game, &prospect).cells)
        }
        (_, Some(trigger)) => for_trigger(&trigger),
        _ if !like.is_empty() => {
            Hint::new(column, format!("keeps the {} tiles together", Alphabet::Letters.name(tile))).marking(like)
        }
        (Some(trigger), _) => for_trigger(&trigger),
        _ if landings(board).all(|other| other.row <= sequel.at.row) => Hint::new(column, "keeps the stacks low"),
        _ => Hint::new(column, "leaves the best board for the tiles to come"),
    }
}
