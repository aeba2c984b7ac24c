//! What a drop in a match achieves, and why one is better than another.

use super::evaluate::{MatchPlan, answer, drop_facts, plans, plans_among};
use super::style::{PlayStyle, threats};
use crate::coach::Evidence;
use crate::coach::drop::position::landings;
use crate::coach::drop::position::like_neighbours;
use crate::coach::drop::reasons::{TwoDrops, with_later_drops};
use crate::coach::hint::{cascade, cleared_by};
use crate::coach::{Correction, Hint, Reason, Variation};
use crate::engine::Events;
use crate::engine::text::{counted, listed};
use crate::engine::{Points, Pos, Tile};
use crate::games::Alphabet;
use crate::games::drop::Column;
use crate::games::drop::versus::Match;
use crate::games::drop::versus::{Blow, Well};
use crate::games::lessons::Idea;

/// The facts about the coach's way to go on from one drop.
struct PlanFacts {
    plan: MatchPlan,
    cancelled: u32,
    /// The stones that fall on the mover's board on the way.
    fallen: u32,
    /// The stones that the other side's best answer cancels.
    parried: u32,
    /// The tile that would then start the best chain, with its points.
    in_hand: Option<(Tile, Points)>,
    /// The like tiles that the first drop lands beside.
    like_tiles: Vec<Pos>,
}

fn stones(count: u32) -> String {
    if count == 0 { "no stones".into() } else { counted(count, "stone") }
}

impl PlanFacts {
    fn of(game: &Match, plans: &[MatchPlan], column: Column) -> Option<Self> {
        let plan = plans.iter().find(|plan| plan.column() == column)?.clone();
        let cancelled: u32 = plan.drops.iter().map(|(_, blow)| blow.cancelled).sum();
        let parry = answer(game, &PlayStyle::COACH, plan.stones_per_drop());
        let parried = parry.drops.iter().map(|(_, blow)| blow.cancelled).sum::<u32>().min(plan.sent());
        let in_hand = threats(&plan.well).first().copied();
        let mover = game.mover();
        let board = &mover.well.board;
        Some(Self {
            cancelled,
            fallen: plan.drops.iter().map(|(_, blow)| blow.fell).sum(),
            parried,
            in_hand: in_hand.filter(|&(_, points)| points > 2),
            like_tiles: like_neighbours(board, board.landing(column.0)?, mover.upcoming[0]),
            plan,
        })
    }

    fn columns(&self) -> Vec<Column> {
        self.plan.drops.iter().map(|&(column, _)| column).collect()
    }

    fn variation(&self, game: &Match) -> Variation {
        let moves = self.columns();
        Variation::new(&moves, cleared_by(&game.solo(&[]), &moves))
    }

    fn landed(&self) -> u32 {
        self.plan.sent() - self.parried
    }

    fn points_in_hand(&self) -> Points {
        self.in_hand.map_or(0, |(_, points)| points)
    }

    /// Lists the columns of the later drops, up to the drop with the index `last`.
    fn follow_up(&self, last: usize) -> String {
        listed(self.columns().iter().take(last + 1).skip(1).map(Column::to_string).collect())
    }

    /// Returns the start of a hint about the drop with the index `last`, such as `with columns 2 and 5 to follow, `.
    fn lead_in(&self, last: usize) -> String {
        match last {
            0 => String::new(),
            1 => format!("with column {} to follow, ", self.follow_up(last)),
            _ => format!("with columns {} to follow, ", self.follow_up(last)),
        }
    }

    fn sets_up(&self) -> Option<String> {
        let (tile, points) = self.in_hand?;
        Some(format!("sets up +{points} for the next {}", Alphabet::Letters.name(tile)))
    }
}

pub fn explain(game: &Match, column: Column) -> Hint {
    let Some(facts) = PlanFacts::of(game, &plans(game, &PlayStyle::COACH), column) else {
        return Hint::new(column, "has no room");
    };
    let blows = facts.plan.drops.iter().map(|&(_, blow)| blow).enumerate();
    let greatest = blows.rev().max_by_key(|(_, blow)| (blow.cancelled + blow.sent, blow.chain.points));
    let Some((nth, blow)) = greatest.filter(|_| !facts.plan.well.has_overflowed) else {
        return Hint::new(column, "holds out longest, but nothing on show can stop an overflow");
    };
    let cells = cleared_by(&game.solo(&[]), &facts.columns()[..=nth]);
    let deed = format!("{}makes {}", facts.lead_in(nth), cascade(blow.chain.steps));
    if blow.cancelled == 0 && blow.sent == 0 {
        if let Some(sets_up) = facts.sets_up() {
            return Hint::new(column, facts.lead_in(facts.plan.drops.len() - 1) + &sets_up);
        }
        if blow.chain.steps == 0 && !facts.like_tiles.is_empty() {
            return Hint::new(column, "keeps like tiles together").marking(facts.like_tiles);
        }
    }
    let why = match (blow.cancelled, blow.sent) {
        (0, 0) if blow.chain.steps > 0 => format!("{deed}, for room"),
        (0, 0) => "leaves the best board for the tiles to come".into(),
        (0, sent) if facts.parried == 0 && sent > 1 => {
            format!("{deed} and sends {}, with no good answer on show", stones(sent))
        }
        (0, sent) => format!("{deed} and sends {}", stones(sent)),
        (cancelled, 0) => format!("{deed} and cancels {}", stones(cancelled)),
        (cancelled, sent) => format!("{deed}, cancels {} and sends {sent} back", stones(cancelled)),
    };
    Hint::new(column, why).marking(cells)
}

/// Finds what the tiles on show do after one drop, and cannot after the other.
fn with_tiles_on_show(game: &Match, own: &PlanFacts, better: &PlanFacts) -> Option<Correction> {
    let found = |fault: String, merit: String, idea, drops: usize| {
        let columns = &better.columns()[..drops];
        let reason = Reason::new(fault, merit + &with_later_drops(columns), Some(idea));
        let better = Variation::new(columns, cleared_by(&game.solo(&[]), columns));
        Some(Correction::showing(own.variation(game), better, Some(reason)))
    };
    let up_to_last = |counts: fn(&Blow) -> u32| better.plan.drops.iter().rposition(|(_, blow)| counts(blow) > 0);
    if own.plan.well.has_overflowed && !better.plan.well.has_overflowed {
        return found("lets the board overflow".into(), "survives".into(), Idea::Low, better.plan.drops.len());
    }
    if better.cancelled > own.cancelled && better.plan.sent() >= own.plan.sent() {
        let fault = match (own.fallen, own.cancelled) {
            (0, 0) => "cancels no stones".into(),
            (0, cancelled) => format!("cancels only {}", stones(cancelled)),
            (fallen, _) => format!("lets {} fall", stones(fallen)),
        };
        let merit = format!("cancels {}", stones(better.cancelled));
        return found(fault, merit, Idea::Chain, up_to_last(|blow| blow.cancelled)? + 1);
    }
    if better.plan.sent() > own.plan.sent() && better.landed() > own.landed() {
        let fault = match own.plan.sent() {
            0 => "leads to no attack".into(),
            sent => format!("leads to an attack of only {}", stones(sent)),
        };
        let idea = if own.plan.drops[0].1.chain.steps > 0 { Idea::Patience } else { Idea::SetUp };
        return found(fault, format!("sends {}", stones(better.plan.sent())), idea, up_to_last(|blow| blow.sent)? + 1);
    }
    None
}

/// Finds a chain that one more tile would start after one drop, and not after the other.
fn with_one_more_tile(game: &Match, own: &PlanFacts, better: &PlanFacts) -> Option<Correction> {
    // On a large board the plan uses fewer tiles than are on show, and then the next one is not free to suppose.
    if better.plan.drops.len() < game.mover().upcoming.len() {
        return None;
    }
    let (tile, points) = better.in_hand.filter(|&(_, points)| points > own.points_in_hand())?;
    let fault = if own.parried > 1 {
        format!("fires while {} can cancel {}", game.name(game.seat_to_move().other()), stones(own.parried))
    } else if own.points_in_hand() == 0 {
        "builds no chain".into()
    } else {
        format!("builds a chain of only +{}", own.points_in_hand())
    };
    let letter = Alphabet::Letters.name(tile);
    let later = with_later_drops(&better.columns());
    let merit = format!("builds a chain{later}. One more {letter} then sets it off for +{points}");
    let board = &better.plan.well.board;
    let trigger = landings(board)
        .find(|&at| Well::land(&mut board.clone(), at, tile, &mut Events::ignored()).points == points)?;
    let columns = [better.columns(), vec![Column(trigger.col)]].concat();
    let better = Variation::new(&columns, cleared_by(&game.solo(&[tile]), &columns));
    let correction =
        Correction::showing(own.variation(game), better, Some(Reason::new(fault, merit, Some(Idea::SetUp))));
    Some(Correction { supposed: vec![tile], ..correction })
}

pub fn contrast(game: &Match, own: Column, better: Column, evidence: Evidence) -> Option<Correction> {
    let two_drops = || TwoDrops::among(&game.mover().well.board, drop_facts(game), own, better);
    let two_plans = || {
        let plans = plans_among(game, &PlayStyle::COACH, Some(&[own, better]));
        PlanFacts::of(game, &plans, own).zip(PlanFacts::of(game, &plans, better))
    };
    match evidence {
        Evidence::AtOnce => two_drops()?.at_once(game),
        Evidence::NextMoves => two_plans().and_then(|(own, better)| with_tiles_on_show(game, &own, &better)),
        Evidence::OneMoreTile => two_plans().and_then(|(own, better)| with_one_more_tile(game, &own, &better)),
        Evidence::Shape => two_drops()?.shape(),
        Evidence::PlayOut => None,
    }
}
