//! What a drop in a match achieves, and why one is better than another.

use super::search::{Plan, answer, plans};
use super::style::{Style, threats};
use crate::coach::drop::position::like_neighbours;
use crate::coach::trace::cleared_by;
use crate::coach::words::cascade;
use crate::coach::{Correction, Hint, Reason, Variation};
use crate::engine::text::{counted, listed};
use crate::engine::{Points, Pos, Tile};
use crate::games::Alphabet;
use crate::games::drop::Column;
use crate::games::drop::versus::Match;
use crate::games::lessons::Idea;

/// The facts about the coach's way to go on from one drop.
struct Outlook {
    plan: Plan,
    cancelled: u32,
    /// The stones that fall on the board on the way, and those that the other side's best answer cancels.
    fallen: u32,
    parried: u32,
    /// The chain that one more tile would then start, with its points.
    in_hand: Option<(Tile, Points)>,
    /// The like tiles that the first drop lands beside.
    company: Vec<Pos>,
}

fn stones(count: u32) -> String {
    if count == 0 { "no stones".into() } else { counted(count, "stone") }
}

impl Outlook {
    fn of(game: &Match, plans: &[Plan], column: Column) -> Option<Self> {
        let plan = plans.iter().find(|plan| plan.column() == column)?.clone();
        let cancelled: u32 = plan.drops.iter().map(|(_, blow)| blow.cancelled).sum();
        let parry = answer(game, &Style::COACH, plan.volley());
        let parried = parry.drops.iter().map(|(_, blow)| blow.cancelled).sum::<u32>().min(plan.sent());
        let in_hand = threats(&plan.well).first().map(|&(tile, _, points)| (tile, points));
        Some(Self {
            cancelled,
            fallen: game.mover().well.stones_waiting().saturating_sub(cancelled),
            parried,
            in_hand: in_hand.filter(|&(_, points)| points > 2),
            company: like_neighbours(
                &game.mover().well.board,
                game.mover().well.board.landing(column.0)?,
                game.mover().upcoming[0],
            ),
            plan,
        })
    }

    fn columns(&self) -> Vec<Column> {
        self.plan.drops.iter().map(|&(column, _)| column).collect()
    }

    fn side(&self, game: &Match) -> Variation {
        let moves = self.columns();
        Variation::new(&moves, cleared_by(&game.solo(&[]), &moves))
    }

    fn landed(&self) -> u32 {
        self.plan.sent() - self.parried
    }

    fn points_in_hand(&self) -> Points {
        self.in_hand.map_or(0, |(_, points)| points)
    }

    fn tightest(&self) -> (u32, Column) {
        let well = &self.plan.well;
        let (room, col) = (0..well.board.size().cols).map(|col| (well.room(col), col)).min().unwrap_or_default();
        (room, Column(col))
    }

    /// The columns of the later drops, up to the one with this index.
    fn follow_up(&self, last: usize) -> String {
        listed(self.columns().iter().take(last + 1).skip(1).map(Column::to_string).collect())
    }

    fn columns_to_follow(&self, last: usize) -> String {
        format!("column{} {}", if last > 1 { "s" } else { "" }, self.follow_up(last))
    }

    fn keeps(&self) -> Option<String> {
        let (tile, points) = self.in_hand?;
        Some(format!("sets up +{points} for the next {}", Alphabet::Letters.name(tile)))
    }
}

pub fn explain(game: &Match, column: Column) -> Hint {
    let Some(outlook) = Outlook::of(game, &plans(game, &Style::COACH), column) else {
        return Hint::new(column, "has no room");
    };
    let blows = outlook.plan.drops.iter().map(|&(_, blow)| blow).enumerate();
    let greatest = blows.rev().max_by_key(|(_, blow)| (blow.cancelled + blow.sent, blow.chain.points));
    let Some((nth, blow)) = greatest.filter(|_| !outlook.plan.well.has_overflowed) else {
        return Hint::new(column, "holds out longest, but nothing on show can stop an overflow");
    };
    let cells = cleared_by(&game.solo(&[]), &outlook.columns()[..=nth]);
    let lead_in = if nth == 0 { String::new() } else { format!("with {} to follow, ", outlook.columns_to_follow(nth)) };
    let deed = format!("{lead_in}makes {}", cascade(blow.chain.steps));
    let why = match (blow.cancelled, blow.sent) {
        (0, 0) if let Some(keeps) = outlook.keeps() => {
            let last = outlook.plan.drops.len() - 1;
            return Hint::new(
                column,
                if last == 0 { keeps } else { format!("with {} to follow, {keeps}", outlook.columns_to_follow(last)) },
            );
        }
        (0, 0) if blow.chain.steps > 0 => format!("{deed}, for room"),
        (0, 0) if outlook.company.is_empty() => "leaves the best board for the tiles to come".into(),
        (0, 0) => return Hint::new(column, "keeps like tiles together").marking(outlook.company),
        (0, sent) if outlook.parried == 0 && sent > 1 => {
            format!("{deed} and sends {}, with no good answer on show", stones(sent))
        }
        (0, sent) => format!("{deed} and sends {}", stones(sent)),
        (cancelled, 0) => format!("{deed} and cancels {}", stones(cancelled)),
        (cancelled, sent) => format!("{deed}, cancels {} and sends {sent} back", stones(cancelled)),
    };
    Hint::new(column, why).marking(cells)
}

/// The weightiest fact that tells two outlooks apart.
fn reason(game: &Match, own: &Outlook, better: &Outlook) -> Option<Reason> {
    let later = better.follow_up(usize::MAX - 1);
    let found = |fault: String, merit: String, idea| {
        Some(Reason::new(fault, if later.is_empty() { merit } else { format!("(then {later}) {merit}") }, Some(idea)))
    };
    if own.plan.well.has_overflowed && !better.plan.well.has_overflowed {
        return found("lets the board overflow".into(), "survives".into(), Idea::Low);
    }
    if better.cancelled > own.cancelled && better.plan.sent() >= own.plan.sent() {
        return found(
            format!("lets {} fall", stones(own.fallen)),
            format!("cancels {}", better.cancelled),
            Idea::Chain,
        );
    }
    if better.plan.sent() > own.plan.sent() && better.landed() > own.landed() {
        let fault = format!("leads to {} sent", stones(own.plan.sent()));
        let idea = if own.plan.drops[0].1.chain.steps > 0 { Idea::Patience } else { Idea::SetUp };
        return found(fault, format!("sends {}", better.plan.sent()), idea);
    }
    if better.points_in_hand() > own.points_in_hand() {
        let fault = match own.points_in_hand() {
            _ if own.parried > 1 => {
                format!("fires while {} can cancel {}", game.name(game.seat_to_move().other()), stones(own.parried))
            }
            0 => "sets up no chain".into(),
            points => format!("sets up only +{points}"),
        };
        return found(fault, better.keeps()?, Idea::SetUp);
    }
    let ((room, column), (better_room, _)) = (own.tightest(), better.tightest());
    if room <= 2 && better_room > room {
        let fault = format!("leaves column {column} with {}", counted(room, "free cell"));
        return found(fault, format!("leaves at least {better_room} in every column"), Idea::Low);
    }
    if own.company.is_empty() && !better.company.is_empty() {
        return Some(Reason::new("leaves the tile on its own", "puts it beside its like", Some(Idea::Pair)));
    }
    None
}

pub fn contrast(game: &Match, own: Column, better: Column) -> Correction {
    let plans = plans(game, &Style::COACH);
    let (Some(own), Some(better)) = (Outlook::of(game, &plans, own), Outlook::of(game, &plans, better)) else {
        return Correction::new(own, better, None);
    };
    Correction {
        reason: reason(game, &own, &better),
        own: own.side(game),
        better: better.side(game),
        supposed: Vec::new(),
    }
}
