//! What a swap does with the tiles in sight, what it lets the next swap do, and the hint that says so.

use super::evaluate::{SwapEvaluator, SwapRules};
use super::features::specials;
use crate::coach::hint::{cascade, cleared_by, starting};
use crate::coach::{Hint, Variation};
use crate::engine::text::capitalised;
use crate::engine::{Event, Events, Points, Pos, Power, Status, Tile};
use crate::games::swap::Pair;

/// Bounds the work on a large board.
const MOST_PREVIEWED: usize = 60;

/// What a swap does with the tiles in sight, before any refill.
pub struct SwapPreview<G> {
    pub pair: Pair,
    pub after: G,
    pub points: Points,
    pub steps: u32,
    /// The two special tiles that the swap combines.
    pub combined: Option<[Power; 2]>,
    /// The strongest special tile that the swap makes and leaves standing.
    pub made: Option<Power>,
    /// Whether `made` comes of the swap itself, and not of a later step of its cascade.
    pub is_direct: bool,
    /// The special tiles that the swap sets off.
    pub spent: Vec<Power>,
    /// How many tiles end up in another cell.
    pub fallen: usize,
}

pub fn title(power: Power) -> String {
    capitalised(power.name())
}

/// Names two special tiles, as in `the Blast and the Cross`.
pub fn pair_title([first, second]: [Power; 2]) -> String {
    if first != second {
        format!("the {} and the {}", title(first), title(second))
    } else if first == Power::Cross {
        "two Crosses".into()
    } else {
        format!("two {}s", title(first))
    }
}

impl<G: SwapRules> SwapPreview<G> {
    pub fn new(game: &G, pair: Pair) -> Option<Self> {
        let board = game.board();
        let (from, to) = pair.cells(board.size())?;
        let mut after = game.without_hidden_tiles(&[]);
        let mut events = Events::kept();
        let report = after.play(pair, &mut events).ok()?;
        let cleared = cleared_by(&game.without_hidden_tiles(&[]), &[pair]);
        let (spent, kept): (Vec<_>, Vec<_>) = specials(board).into_iter().partition(|(pos, _)| cleared.contains(pos));
        let count = |power| specials(after.board()).into_iter().filter(|other| other.1 == power).count();
        let is_new = |&power: &Power| count(power) > kept.iter().filter(|other| other.1 == power).count();
        let events = events.into_vec();
        let made = specials(after.board()).into_iter().map(|(_, power)| power).filter(is_new).max();
        let first_forged =
            events.iter().find_map(|event| if let Event::Cleared { forged, .. } = event { Some(forged) } else { None });
        let falls = events.iter().map(|event| if let Event::Fell(shifts) = event { shifts.len() } else { 0 });
        let power_at = |pos| board[pos].and_then(Tile::power);
        Some(Self {
            pair,
            points: report.points,
            steps: report.chain,
            combined: power_at(from).zip(power_at(to)).map(Into::into),
            made,
            is_direct: first_forged.is_some_and(|forged| forged.iter().any(|(_, tile)| tile.power() == made)),
            spent: spent.into_iter().map(|(_, power)| power).collect(),
            fallen: falls.max().unwrap_or(0),
            after,
        })
    }

    /// Says which special tile the swap makes, as in `makes a Blast`.
    pub fn making(&self) -> Option<String> {
        Some(format!("makes a {}{}", title(self.made?), if self.is_direct { "" } else { " as the tiles fall" }))
    }

    /// Names the special tiles that the swap sets off, as in `the Blast` or `two Blasts`.
    pub fn spent_in_words(&self) -> Option<String> {
        match self.spent[..] {
            [] => None,
            [power] => Some(format!("the {}", title(power))),
            [first, second] => Some(pair_title([first, second])),
            _ => Some(format!("{} special tiles", self.spent.len())),
        }
    }

    /// Returns the verb for what the previous swap did for this reply: `keeps` if the reply was already as good in
    /// `game`, and otherwise `leaves`.
    pub fn left_or_kept(&self, game: &G) -> &'static str {
        let is_as_good = |now: Self| now.steps > 0 && now.points >= self.points && now.made >= self.made;
        if Self::new(game, self.pair).is_some_and(is_as_good) { "keeps" } else { "leaves" }
    }

    /// Returns enough of the swaps that could come next to find a good one, the lowest first.
    pub fn replies(&self) -> Vec<Self> {
        self.all_replies().take(MOST_PREVIEWED).collect()
    }

    /// Returns every swap that could come next, as it takes to say that none does something.
    pub fn all_replies(&self) -> impl Iterator<Item = Self> {
        let pairs = if self.after.status() == Status::Playing { self.after.moves() } else { Vec::new() };
        pairs.into_iter().rev().filter_map(|pair| Self::new(&self.after, pair))
    }

    /// Returns the reply to show: one that combines special tiles if there is one, and otherwise the highest rated.
    pub fn reply(&self, evaluator: SwapEvaluator) -> Option<Self> {
        let worth = |reply: &Self| evaluator.rate(&self.after, &reply.after);
        let order =
            |a: &Self, b: &Self| a.combined.is_some().cmp(&b.combined.is_some()).then(worth(a).total_cmp(&worth(b)));
        self.replies().into_iter().max_by(order)
    }

    /// Returns this swap and `reply`, with the cells that they clear.
    pub fn variation(&self, game: &G, reply: Option<&Self>) -> Variation {
        let moves: Vec<Pair> = std::iter::once(self.pair).chain(reply.map(|reply| reply.pair)).collect();
        Variation::new(&moves, cleared_by(&game.without_hidden_tiles(&[]), &moves))
    }

    /// Returns this swap and `reply`, with only the special tiles marked: a combination would mark most of the board.
    pub fn variation_with_specials(&self, game: &G, reply: Option<&Self>) -> Variation {
        let mut variation = self.variation(game, reply);
        let made =
            if self.made.is_some() && self.combined.is_none() { self.variation(game, None).cells } else { Vec::new() };
        variation.cells.retain(|pos| made.contains(pos) || game.board()[*pos].and_then(Tile::power).is_some());
        variation
    }
}

/// The one thing that a hint says about a swap.
pub struct Achievement {
    /// A clause without a subject, such as `sets off the Blast`.
    pub deed: String,
    /// The points that the deed earns, where they are worth naming.
    pub points: Option<Points>,
    pub cells: Vec<Pos>,
}

impl Achievement {
    /// Picks the most important thing that a swap does with the tiles in sight.
    pub fn of<G: SwapRules>(game: &G, evaluator: SwapEvaluator, preview: &SwapPreview<G>) -> Self {
        let alone = |deed, points| Self { deed, points, cells: preview.variation(game, None).cells };
        if preview.after.status() == Status::Won {
            return alone(format!("reaches the target with +{}", preview.points), None);
        }
        if let Some(powers) = preview.combined {
            return Self {
                deed: format!("combines {}", pair_title(powers)),
                points: Some(preview.points),
                cells: Vec::new(),
            };
        }
        let reply = preview.reply(evaluator);
        if let Some(reply) = &reply
            && let Some(powers) = reply.combined
        {
            let deed = format!("{} {} side by side, to combine", reply.left_or_kept(game), pair_title(powers));
            return Self { deed, points: None, cells: preview.variation_with_specials(game, Some(reply)).cells };
        }
        if let Some(making) = preview.making() {
            return alone(making, None);
        }
        if let Some(spent) = preview.spent_in_words() {
            return alone(format!("sets off {spent}"), Some(preview.points));
        }
        if let Some(prepared) = reply.and_then(|reply| Self::preparing(game, preview, &reply)) {
            return prepared;
        }
        if preview.steps > 0 {
            return alone(starting(preview.steps), Some(preview.points));
        }
        Self { deed: "makes no line yet".into(), points: None, cells: Vec::new() }
    }

    /// Returns what a swap achieves through `reply`, if that is worth more than what it does by itself.
    fn preparing<G: SwapRules>(game: &G, preview: &SwapPreview<G>, reply: &SwapPreview<G>) -> Option<Self> {
        let leaves = reply.left_or_kept(game);
        let cells = preview.variation(game, Some(reply)).cells;
        if let Some(making) = reply.making() {
            return Some(Self { deed: format!("{leaves} a swap that {making}"), points: None, cells });
        }
        let earns_far_more = reply.points > preview.points && (preview.steps < 2 || reply.points > 2 * preview.points);
        if !earns_far_more {
            return None;
        }
        let quiet = if preview.steps == 0 { "makes no line, but " } else { "" };
        let deed = format!("{quiet}{leaves} a swap that makes {}", cascade(reply.steps));
        Some(Self { deed, points: Some(reply.points), cells })
    }

    pub fn into_hint(self, pair: Pair) -> Hint {
        let why = match self.points {
            Some(points) => format!("{} for +{points}", self.deed),
            None => self.deed,
        };
        Hint::new(pair, why).marking(self.cells)
    }
}

pub fn explain<G: SwapRules>(game: &G, evaluator: SwapEvaluator, pair: Pair) -> Hint {
    match SwapPreview::new(game, pair) {
        Some(preview) => Achievement::of(game, evaluator, &preview).into_hint(pair),
        None => Hint::new(pair, "makes no line"),
    }
}
