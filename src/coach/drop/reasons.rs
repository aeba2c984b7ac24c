//! Why one drop is better than another. Each reason is a fact that holds of one and not of the other.

use super::evaluate::DropEvaluator;
use super::hints::Continuation;
use super::position::{DropPosition, Trigger, like_neighbours, room};
use crate::coach::hint::{cascade, cleared_by, scores, scores_only};
use crate::coach::{Correction, Reason, Variation};
use crate::engine::text::counted;
use crate::engine::{Points, Pos, Rules, Tile};
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame};
use crate::games::lessons::Idea;

/// The player's drop beside a better one.
struct DropComparison<'a> {
    game: &'a DropGame,
    tile: Tile,
    /// How the coach would go on after the player's drop.
    own: Continuation,
    /// How it would go on after the better drop.
    better: Continuation,
    /// The way to earn the most points with the tiles on show after the player's drop.
    own_richest: Continuation,
}

pub fn contrast(game: &DropGame, evaluator: DropEvaluator, own: Column, better: Column) -> Correction {
    let Some(comparison) = DropComparison::new(game, evaluator, own, better) else {
        let reason = Reason::new("goes into a full column, which ends the game", "has room", None);
        return Correction::new(own, better, Some(reason));
    };
    // The most important reason comes first.
    let finders = [
        DropComparison::loses,
        DropComparison::passes_up_points,
        DropComparison::wastes_the_tiles_on_show,
        DropComparison::blocks_a_trigger,
        DropComparison::builds_less,
        DropComparison::fills_a_column,
        DropComparison::prepares_less,
        DropComparison::buries_a_pair,
        DropComparison::misses_a_pair,
        DropComparison::builds_high,
        DropComparison::clears_less,
        DropComparison::leaves_fewer_lines_open,
        DropComparison::ends_higher,
    ];
    finders.into_iter().find_map(|find| find(&comparison)).unwrap_or_else(|| comparison.played_out(None))
}

fn name(tile: Tile) -> String {
    Alphabet::Letters.name(tile)
}

fn points(trigger: Option<&Trigger>) -> Points {
    trigger.map_or(0, |trigger| trigger.chain.points)
}

impl<'a> DropComparison<'a> {
    /// Returns `None` if either column is full.
    fn new(game: &'a DropGame, evaluator: DropEvaluator, own: Column, better: Column) -> Option<Self> {
        Some(Self {
            game,
            tile: *game.upcoming().first()?,
            own: Continuation::new(game, evaluator, own)?,
            better: Continuation::new(game, evaluator, better)?,
            own_richest: Continuation::new(game, DropEvaluator::PointsOnly, own)?,
        })
    }

    /// Returns a correction in which both drops are followed by the other tiles on show.
    fn played_out(&self, reason: Option<Reason>) -> Correction {
        let own = self.own.variation(self.game, None);
        let better = self.better.variation(self.game, None);
        Correction { own, better, reason, supposed: Vec::new() }
    }

    /// Returns the correction of [`Self::played_out`], with the given cells marked.
    fn marking(&self, reason: Reason, own_cells: Vec<Pos>, better_cells: Vec<Pos>) -> Option<Correction> {
        let mut correction = self.played_out(Some(reason));
        correction.own.cells = own_cells;
        correction.better.cells = better_cells;
        Some(correction)
    }

    /// Returns a correction in which both variations go on with one more tile: that of the better drop's `trigger`.
    fn supposing(&self, reason: Reason, trigger: &Trigger) -> Correction {
        let own = self.own.variation(self.game, self.own.last.best_trigger(Some(trigger.tile)).as_ref());
        let better = self.better.variation(self.game, Some(trigger));
        Correction { own, better, reason: Some(reason), supposed: vec![trigger.tile] }
    }

    /// Words a reason that holds once all the tiles on show are placed, and says so if there are several.
    fn in_the_end(&self, fault: String, merit: String, idea: Idea) -> Reason {
        let Some(later) = self.better.later_columns() else { return Reason::new(fault, merit, Some(idea)) };
        let fault = if idea == Idea::Patience { fault } else { format!("{fault} after the tiles on show") };
        Reason::new(fault, format!("(then {later}) {merit}"), Some(idea))
    }

    /// Returns the occupied cells of a column.
    fn stack(&self, column: Column) -> Vec<Pos> {
        self.game.board().tiles().map(|(pos, _)| pos).filter(|pos| pos.col == column.0).collect()
    }

    fn loses(&self) -> Option<Correction> {
        if !self.own_richest.last.is_lost || self.better.last.is_lost {
            return None;
        }
        let merit = match self.better.greatest.steps {
            0 => "does not".into(),
            steps => format!("makes room with {}", cascade(steps)),
        };
        let Some(full) = self.own_richest.last.overflowed else {
            return Some(self.played_out(Some(Reason::new("lets the board fill up", merit, Some(Idea::Line)))));
        };
        let reason = Reason::new(format!("leaves column {full} to overflow at the next rise"), merit, Some(Idea::Low));
        let own = Variation::new(&self.own_richest.columns, self.stack(full));
        Some(Correction { own, ..self.played_out(Some(reason)) })
    }

    fn passes_up_points(&self) -> Option<Correction> {
        let own = self.own.now;
        let better = self.better.now;
        if better.points <= own.points || better.points <= self.own_richest.greatest.points {
            return None;
        }
        let idea = if better.steps > 1 { Idea::Chain } else { Idea::Line };
        let reason = Reason::new(scores_only(own.steps, own.points), scores(better.steps, better.points), Some(idea));
        let cells = |continuation: &Continuation| cleared_by(&self.game.supposing(&[]), &continuation.columns[..1]);
        self.marking(reason, cells(&self.own), cells(&self.better))
    }

    fn wastes_the_tiles_on_show(&self) -> Option<Correction> {
        let most = self.own_richest.last.points;
        let greatest = self.better.greatest;
        // In Marathon one line more is seldom what matters.
        if greatest.points <= most || (greatest.steps < 2 && self.game.pace().is_some()) {
            return None;
        }
        let (fault, idea) = if self.own.now.steps > 0 {
            (format!("clears at once for +{}", self.own.now.points), Idea::Patience)
        } else if most == 0 {
            ("lets the tiles on show clear nothing".into(), Idea::SetUp)
        } else {
            (format!("lets the tiles on show earn at most +{most}"), Idea::SetUp)
        };
        let tiles = if self.own.now.steps > 0 { "the tiles on show" } else { "them" };
        let merit = format!("lets {tiles} make {} for +{}", cascade(greatest.steps), greatest.points);
        let correction = self.played_out(Some(Reason::new(fault, merit, Some(idea))));
        Some(Correction { own: self.own_richest.variation(self.game, None), ..correction })
    }

    /// Finds a cascade that one tile could start before the move, and still can after the better drop, but not after
    /// the player's.
    fn blocks_a_trigger(&self) -> Option<Correction> {
        let is_spoilt = |trigger: &Trigger| {
            let left =
                |continuation: &Continuation| points(continuation.first.best_trigger(Some(trigger.tile)).as_ref());
            self.own.now.points.max(left(&self.own)) < trigger.chain.points
                && left(&self.better) >= trigger.chain.points
        };
        let trigger =
            DropPosition::of(self.game).triggers().filter(is_spoilt).max_by_key(|trigger| trigger.chain.points)?;

        if trigger.chain.steps == 1 && self.builds_less().is_some() {
            return None;
        }
        let kept = self.better.next_trigger().and(self.better.last.best_trigger(Some(trigger.tile)));
        let what = cascade(trigger.chain.steps);
        let name = name(trigger.tile);
        let line = like_neighbours(self.game.board(), trigger.at, trigger.tile);
        let is_pair = trigger.chain.steps == 1 && line.iter().all(|pos| pos.col == trigger.at.col);
        let fault = if self.own.at != trigger.at {
            format!("breaks up {what} that the next {name} would make")
        } else if is_pair {
            format!("buries the pair of {name}")
        } else {
            format!("blocks the cell where the next {name} would make {what}")
        };
        let idea = if is_pair { Idea::Pair } else { Idea::OpenTrigger };
        let reason = Reason::new(fault, "keeps it open", Some(idea));
        let mut correction = match kept.filter(|kept| kept.chain.points >= trigger.chain.points) {
            Some(kept) => self.supposing(reason, &kept),
            None => self.played_out(Some(reason)),
        };
        let board = self.game.board();
        let like =
            |pos: &Pos| board[*pos] == Some(trigger.tile) && (pos.row == trigger.at.row || pos.col == trigger.at.col);
        let further =
            board.size().positions().filter(like).filter(|pos| line.iter().any(|near| near.distance(*pos) == 1));
        correction.own.cells = further.chain(line.iter().copied()).collect();
        if correction.supposed.is_empty() {
            correction.better.cells.clone_from(&correction.own.cells);
        }
        Some(correction)
    }

    fn builds_less(&self) -> Option<Correction> {
        let trigger = self.better.next_trigger().filter(|trigger| trigger.chain.steps > 1)?;
        let own = self.own.next_trigger();
        if self.better.last.points + trigger.chain.points <= self.own.last.points + points(own.as_ref()) {
            return None;
        }
        let own_steps = own.map_or(0, |own| own.chain.steps);
        if own_steps.max(self.own.greatest.steps) >= trigger.chain.steps {
            return None;
        }

        let (fault, idea) = if self.own.now.steps > 0 {
            (format!("clears at once for +{}", self.own.now.points), Idea::Patience)
        } else if own_steps <= 1 {
            ("leaves no chain".into(), Idea::SetUp)
        } else {
            (format!("leaves a chain of only {own_steps}"), Idea::Stairs)
        };
        let what = cascade(trigger.chain.steps);
        let points = trigger.chain.points;
        let merit = format!("leaves {what}, worth +{points} with one more {}", name(trigger.tile));
        Some(self.supposing(self.in_the_end(fault, merit, idea), &trigger))
    }

    fn prepares_less(&self) -> Option<Correction> {
        let ahead = self.better.two_tile_chain().filter(|ahead| ahead.chain.steps > 1)?;
        let own_steps = self
            .own
            .two_tile_chain()?
            .chain
            .steps
            .max(self.own.next_trigger().map_or(0, |trigger| trigger.chain.steps));
        if own_steps.max(self.own.greatest.steps) >= ahead.chain.steps {
            return None;
        }
        let fault = match own_steps {
            0 | 1 => "leaves no chain within reach".into(),
            steps => format!("leaves a chain of only {steps} within reach"),
        };
        let [first, second] = ahead.tiles.map(name);
        let what = cascade(ahead.chain.steps);
        let merit = format!("leaves {what} two more tiles away: {first}, then {second}");
        let idea = if ahead.chain.steps > 2 { Idea::Stairs } else { Idea::SetUp };
        let better = self.better.variation_with(self.game, &ahead);
        let reason = self.in_the_end(fault, merit, idea);
        Some(Correction { better, supposed: ahead.tiles.into(), ..self.played_out(Some(reason)) })
    }

    fn fills_a_column(&self) -> Option<Correction> {
        let column = Column(self.own.at.col);
        let countdown = self.own.first.countdown()?;
        if room(&self.own.first.board, column.0) > 0 || self.better.first.full_column().is_some() {
            return None;
        }
        let fault = format!("leaves column {column} full, with a row rising in {}", counted(countdown, "drop"));
        self.marking(Reason::new(fault, "leaves room in every column", Some(Idea::Low)), self.stack(column), Vec::new())
    }

    /// Returns the letter that a drop lands on and its cells, if it is a pair of another letter than the one dropped.
    fn pair_below(&self, at: Pos) -> Option<(Tile, Vec<Pos>)> {
        let board = self.game.board();
        let below = Pos::new(at.row + 1, at.col);
        let buried = if board.size().contains(below) { board[below]? } else { return None };
        let cells = [vec![below], like_neighbours(board, below, buried)].concat();
        (buried != self.tile && cells.len() > 1).then_some((buried, cells))
    }

    fn buries_a_pair(&self) -> Option<Correction> {
        if self.own.now.steps > 0 || self.pair_below(self.better.at).is_some() {
            return None;
        }
        let (buried, cells) = self.pair_below(self.own.at)?;
        let fault = format!("covers a pair of {}", name(buried));
        let reason = Reason::new(fault, "leaves it uncovered", Some(Idea::Pair));
        self.marking(reason, cells.clone(), cells)
    }

    fn misses_a_pair(&self) -> Option<Correction> {
        if self.own.now.steps > 0 {
            return None;
        }
        let like = |continuation: &Continuation| like_neighbours(self.game.board(), continuation.at, self.tile);
        let opens = |continuation: &Continuation| continuation.first.best_trigger(Some(self.tile)).is_some();
        let name = name(self.tile);
        let only_better_pairs = like(&self.own).is_empty() && !like(&self.better).is_empty();
        let (fault, merit) = if only_better_pairs && self.better.now.steps > 0 {
            ("clears nothing".into(), scores(self.better.now.steps, self.better.now.points))
        } else if only_better_pairs {
            (format!("leaves the {name} on its own"), format!("puts it beside another {name}"))
        } else if opens(&self.better) && !opens(&self.own) {
            (format!("gives the next {name} no line to make"), "gives it one".into())
        } else {
            return None;
        };
        self.marking(Reason::new(fault, merit, Some(Idea::Pair)), Vec::new(), like(&self.better))
    }

    fn builds_high(&self) -> Option<Correction> {
        let own = self.own.at;
        let better = self.better.at;
        if self.own.now.steps > 0 || own.row > 2 || better.row < own.row + 2 {
            return None;
        }
        let fault = match own.row {
            0 => format!("fills column {}", Column(own.col)),
            free => format!("leaves column {} only {}", Column(own.col), counted(free, "free cell")),
        };
        let merit = format!("lands {} lower", counted(better.row - own.row, "row"));
        self.marking(Reason::new(fault, merit, Some(Idea::Low)), self.stack(Column(own.col)), Vec::new())
    }

    fn clears_less(&self) -> Option<Correction> {
        let own = self.own.last.points;
        let better = self.better.last.points;
        if better <= self.own_richest.last.points {
            return None;
        }
        let fault = if own == 0 { "leads to no line".into() } else { format!("leads to +{own}") };
        let reason = Reason::new(fault + " with the tiles on show", format!("leads to +{better}"), Some(Idea::SetUp));
        Some(self.played_out(Some(reason)))
    }

    fn leaves_fewer_lines_open(&self) -> Option<Correction> {
        let own = self.own.ready_letters()?;
        let better = self.better.ready_letters()?;
        if better.len() <= own.len() || self.own.last.points > self.better.last.points {
            return None;
        }
        let list = |tiles: &[Tile]| tiles.iter().map(|&tile| name(tile)).collect::<Vec<_>>().join(" or ");
        let fault = if own.is_empty() {
            "leaves no line open".into()
        } else {
            format!("leaves a line open only for {}", list(&own))
        };
        let reason = self.in_the_end(fault, format!("leaves one open for {}", list(&better)), Idea::Pair);
        let trigger = self.better.last.best_trigger(better.into_iter().find(|tile| !own.contains(tile)))?;
        Some(self.supposing(reason, &trigger))
    }

    fn ends_higher(&self) -> Option<Correction> {
        let tightest = |continuation: &Continuation| {
            (0..self.game.board().size().cols).map(|col| (room(&continuation.last.board, col), col)).min()
        };
        let (own, col) = tightest(&self.own)?;
        let (better, _) = tightest(&self.better)?;
        if better <= own || own > 2 {
            return None;
        }
        let fault = match own {
            0 => format!("leaves column {} full", Column(col)),
            free => format!("leaves column {} only {}", Column(col), counted(free, "free cell")),
        };
        let reason = self.in_the_end(fault, format!("leaves at least {better} free in every column"), Idea::Low);
        self.marking(reason, self.stack(Column(col)), Vec::new())
    }
}
