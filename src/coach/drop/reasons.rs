//! Why one drop is better than another. Each reason is a fact that holds of one and not of the other.

use super::judge::Judge;
use super::position::{Position, Trigger, like_neighbours, room};
use super::sequel::Sequel;
use crate::coach::trace::cleared_by;
use crate::coach::words::{cascade, scores, scores_only};
use crate::coach::{Correction, Reason, Variation};
use crate::engine::text::counted;
use crate::engine::{Points, Pos, Rules, Tile};
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame};
use crate::games::lessons::Idea;

type Found = Option<Correction>;

struct Contrast<'a> {
    game: &'a DropGame,
    tile: Tile,
    /// How the coach would go on after each.
    own: Sequel,
    better: Sequel,
    /// The most that the tiles on show can earn after the player's.
    utmost: Sequel,
}

pub fn contrast(game: &DropGame, judge: Judge, own: Column, better: Column) -> Correction {
    let contrast = || {
        Some(Contrast {
            game,
            tile: *game.upcoming().first()?,
            own: Sequel::new(game, judge, own)?,
            better: Sequel::new(game, judge, better)?,
            utmost: Sequel::new(game, Judge::Tally, own)?,
        })
    };
    let Some(contrast) = contrast() else {
        let reason = Reason::new("goes into a full column, which ends the game", "has room", None);
        return Correction::new(own, better, Some(reason));
    };
    // From the weightiest to the slightest.
    let tests = [
        Contrast::loses,
        Contrast::passes_up_points,
        Contrast::wastes_the_tiles_on_show,
        Contrast::blocks_a_trigger,
        Contrast::builds_less,
        Contrast::fills_a_column,
        Contrast::prepares_less,
        Contrast::buries_a_pair,
        Contrast::misses_a_pair,
        Contrast::builds_high,
        Contrast::clears_less,
        Contrast::leaves_fewer_lines_open,
        Contrast::ends_higher,
    ];
    tests.into_iter().find_map(|test| test(&contrast)).unwrap_or_else(|| contrast.played_out(None))
}

fn name(tile: Tile) -> String {
    Alphabet::Letters.name(tile)
}

fn points(trigger: Option<&Trigger>) -> Points {
    trigger.map_or(0, |trigger| trigger.chain.points)
}

impl Contrast<'_> {
    fn played_out(&self, reason: Option<Reason>) -> Correction {
        let (own, better) = (self.own.side(self.game, None), self.better.side(self.game, None));
        Correction { own, better, reason, supposed: Vec::new() }
    }

    /// Both played out, with `cells` marked for each.
    fn about(&self, reason: Reason, own_cells: Vec<Pos>, better_cells: Vec<Pos>) -> Found {
        let mut correction = self.played_out(Some(reason));
        correction.own.cells = own_cells;
        correction.better.cells = better_cells;
        Some(correction)
    }

    /// Both played out, and then the tile of the better move's trigger.
    fn supposing(&self, reason: Reason, trigger: &Trigger) -> Correction {
        let own = self.own.side(self.game, self.own.last.best_trigger(Some(trigger.tile)).as_ref());
        let better = self.better.side(self.game, Some(trigger));
        Correction { own, better, reason: Some(reason), supposed: vec![trigger.tile] }
    }

    /// A reason that holds once the tiles on show are placed, and says so where there is more than one.
    fn in_the_end(&self, fault: String, merit: String, idea: Idea) -> Reason {
        let Some(later) = self.better.later_columns() else { return Reason::new(fault, merit, Some(idea)) };
        let fault = if idea == Idea::Patience { fault } else { format!("{fault} after the tiles on show") };
        Reason::new(fault, format!("(then {later}) {merit}"), Some(idea))
    }

    fn stack(&self, column: Column) -> Vec<Pos> {
        self.game.board().tiles().map(|(pos, _)| pos).filter(|pos| pos.col == column.0).collect()
    }

    fn loses(&self) -> Found {
        if !self.utmost.last.is_lost || self.better.last.is_lost {
            return None;
        }
        let merit = match self.better.greatest.steps {
            0 => "does not".into(),
            steps => format!("makes room with {}", cascade(steps)),
        };
        let Some(full) = self.utmost.last.overflowed else {
            return Some(self.played_out(Some(Reason::new("lets the board fill up", merit, Some(Idea::Line)))));
        };
        let reason = Reason::new(format!("leaves column {full} to overflow at the next rise"), merit, Some(Idea::Low));
        let own = Variation::new(&self.utmost.columns, self.stack(full));
        Some(Correction { own, ..self.played_out(Some(reason)) })
    }

    fn passes_up_points(&self) -> Found {
        let (own, better) = (self.own.now, self.better.now);
        if better.points <= own.points || better.points <= self.utmost.greatest.points {
            return None;
        }
        let idea = if better.steps > 1 { Idea::Chain } else { Idea::Line };
        let reason = Reason::new(scores_only(own.steps, own.points), scores(better.steps, better.points), Some(idea));
        let cells = |sequel: &Sequel| cleared_by(&self.game.supposing(&[]), &sequel.columns[..1]);
        self.about(reason, cells(&self.own), cells(&self.better))
    }

    fn wastes_the_tiles_on_show(&self) -> Found {
        let (most, greatest) = (self.utmost.last.points, self.better.greatest);
        // In Marathon one line more is seldom what matters.
        if greatest.points <= most || (greatest.steps < 2 && self.game.pace().is_some()) {
            return None;
        }
        let (fault, idea) = match (self.own.now.steps, most) {
            (1.., _) => (format!("clears at once for +{}", self.own.now.points), Idea::Patience),
            (0, 0) => ("lets the tiles on show clear nothing".into(), Idea::SetUp),
            (0, _) => (format!("lets the tiles on show earn at most +{most}"), Idea::SetUp),
        };
        let tiles = if self.own.now.steps > 0 { "the tiles on show" } else { "them" };
        let merit = format!("lets {tiles} make {} for +{}", cascade(greatest.steps), greatest.points);
        let correction = self.played_out(Some(Reason::new(fault, merit, Some(idea))));
        Some(Correction { own: self.utmost.side(self.game, None), ..correction })
    }

    /// A tile could have started a cascade before the move, and can after the better one, but not after the player's.
    fn blocks_a_trigger(&self) -> Found {
        let is_spoilt = |trigger: &Trigger| {
            let left = |sequel: &Sequel| points(sequel.first.best_trigger(Some(trigger.tile)).as_ref());
            self.own.now.points.max(left(&self.own)) < trigger.chain.points
                && left(&self.better) >= trigger.chain.points
        };
        let trigger =
            Position::of(self.game).triggers().filter(is_spoilt).max_by_key(|trigger| trigger.chain.points)?;

        if trigger.chain.steps == 1 && self.builds_less().is_some() {
            return None;
        }
        let kept = self.better.waiting().and(self.better.last.best_trigger(Some(trigger.tile)));
        let (what, name) = (cascade(trigger.chain.steps), name(trigger.tile));
        let line = like_neighbours(self.game.board(), trigger.at, trigger.tile);
        let is_stacked = line.iter().all(|pos| pos.col == trigger.at.col);
        let fault = match (self.own.at == trigger.at, trigger.chain.steps) {
            (true, 1) if is_stacked => format!("buries the pair of {name}"),
            (true, _) => format!("blocks the cell where the next {name} would make {what}"),
            (false, _) => format!("breaks up {what} that the next {name} would make"),
        };
        let idea = if trigger.chain.steps == 1 && is_stacked { Idea::Pair } else { Idea::OpenTrigger };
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

    fn builds_less(&self) -> Found {
        let (trigger, own) = (self.better.waiting().filter(|trigger| trigger.chain.steps > 1)?, self.own.waiting());
        if self.better.last.points + trigger.chain.points <= self.own.last.points + points(own.as_ref()) {
            return None;
        }
        let own_steps = own.map_or(0, |own| own.chain.steps);
        if own_steps.max(self.own.greatest.steps) >= trigger.chain.steps {
            return None;
        }

        let (fault, idea) = match own_steps {
            _ if self.own.now.steps > 0 => (format!("clears at once for +{}", self.own.now.points), Idea::Patience),
            0 | 1 => ("leaves no chain".into(), Idea::SetUp),
            steps => (format!("leaves a chain of only {steps}"), Idea::Stairs),
        };
        let (what, points) = (cascade(trigger.chain.steps), trigger.chain.points);
        let merit = format!("leaves {what}, worth +{points} with one more {}", name(trigger.tile));
        Some(self.supposing(self.in_the_end(fault, merit, idea), &trigger))
    }

    fn prepares_less(&self) -> Found {
        let prospect = self.better.prospect().filter(|prospect| prospect.chain.steps > 1)?;
        let own_steps =
            self.own.prospect()?.chain.steps.max(self.own.waiting().map_or(0, |trigger| trigger.chain.steps));
        let fault = match own_steps {
            _ if own_steps.max(self.own.greatest.steps) >= prospect.chain.steps => return None,
            0 | 1 => "leaves no chain within reach".into(),
            steps => format!("leaves a chain of only {steps} within reach"),
        };
        let ([first, second], what) = (prospect.tiles.map(name), cascade(prospect.chain.steps));
        let merit = format!("leaves {what} two more tiles away: {first}, then {second}");
        let idea = if prospect.chain.steps > 2 { Idea::Stairs } else { Idea::SetUp };
        let better = self.better.side_with(self.game, &prospect);
        Some(Correction {
            better,
            supposed: prospect.tiles.into(),
            ..self.played_out(Some(self.in_the_end(fault, merit, idea)))
        })
    }

    fn fills_a_column(&self) -> Found {
        let (column, countdown) = (Column(self.own.at.col), self.own.first.countdown()?);
        if room(&self.own.first.board, column.0) > 0 || self.better.first.full_column().is_some() {
            return None;
        }
        let fault = format!("leaves column {column} full, with a row rising in {}", counted(countdown, "drop"));
        self.about(Reason::new(fault, "leaves room in every column", Some(Idea::Low)), self.stack(column), Vec::new())
    }

    /// The two tiles that a drop lands on, if they are a pair of another letter.
    fn pair_below(&self, at: Pos) -> Option<(Tile, Vec<Pos>)> {
        let (board, below) = (self.game.board(), Pos::new(at.row + 1, at.col));
        let buried = if board.size().contains(below) { board[below]? } else { return None };
        let cells = [vec![below], like_neighbours(board, below, buried)].concat();
        (buried != self.tile && cells.len() > 1).then_some((buried, cells))
    }

    fn buries_a_pair(&self) -> Found {
        let (buried, cells) = self.pair_below(self.own.at).filter(|_| self.pair_below(self.better.at).is_none())?;
        let fault = format!("covers a pair of {}", name(buried));
        let reason = Reason::new(fault, "leaves it uncovered", Some(Idea::Pair));
        self.about(reason, cells.clone(), cells).filter(|_| self.own.now.steps == 0)
    }

    fn misses_a_pair(&self) -> Found {
        let like = |sequel: &Sequel| like_neighbours(self.game.board(), sequel.at, self.tile);
        let opens = |sequel: &Sequel| sequel.first.best_trigger(Some(self.tile)).is_some();
        let name = name(self.tile);
        let (fault, merit) = match (like(&self.own).is_empty(), like(&self.better).is_empty()) {
            _ if self.own.now.steps > 0 => return None,
            (true, false) if self.better.now.steps > 0 => {
                ("clears nothing".into(), scores(self.better.now.steps, self.better.now.points))
            }
            (true, false) => (format!("leaves the {name} on its own"), format!("puts it beside another {name}")),
            _ if opens(&self.better) && !opens(&self.own) => {
                (format!("gives the next {name} no line to make"), "gives it one".into())
            }
            _ => return None,
        };
        self.about(Reason::new(fault, merit, Some(Idea::Pair)), Vec::new(), like(&self.better))
    }

    fn builds_high(&self) -> Found {
        let (own, better) = (self.own.at, self.better.at);
        if self.own.now.steps > 0 || own.row > 2 || better.row < own.row + 2 {
            return None;
        }
        let fault = match own.row {
            0 => format!("fills column {}", Column(own.col)),
            free => format!("leaves column {} only {}", Column(own.col), counted(free, "free cell")),
        };
        let merit = format!("lands {} lower", counted(better.row - own.row, "row"));
        self.about(Reason::new(fault, merit, Some(Idea::Low)), self.stack(Column(own.col)), Vec::new())
    }

    fn clears_less(&self) -> Found {
        let (own, better) = (self.own.last.points, self.better.last.points);
        let fault = if own == 0 { "leads to no line".into() } else { format!("leads to +{own}") };
        let reason = Reason::new(fault + " with the tiles on show", format!("leads to +{better}"), Some(Idea::SetUp));
        (better > self.utmost.last.points).then(|| self.played_out(Some(reason)))
    }

    fn leaves_fewer_lines_open(&self) -> Found {
        let (own, better) = (self.own.ready_letters()?, self.better.ready_letters()?);
        if better.len() <= own.len() || self.own.last.points > self.better.last.points {
            return None;
        }
        let list = |tiles: &[Tile]| Vec::from_iter(tiles.iter().map(|&tile| name(tile))).join(" or ");
        let fault = if own.is_empty() {
            "leaves no line open".into()
        } else {
            format!("leaves a line open only for {}", list(&own))
        };
        let reason = self.in_the_end(fault, format!("leaves one open for {}", list(&better)), Idea::Pair);
        let trigger = self.better.last.best_trigger(better.into_iter().find(|tile| !own.contains(tile)))?;
        Some(self.supposing(reason, &trigger))
    }

    fn ends_higher(&self) -> Found {
        let tightest =
            |sequel: &Sequel| (0..self.game.board().size().cols).map(|col| (room(&sequel.last.board, col), col)).min();
        let ((own, col), (better, _)) = (tightest(&self.own)?, tightest(&self.better)?);
        let fault = match own {
            _ if better <= own || own > 2 => return None,
            0 => format!("leaves column {} full", Column(col)),
            free => format!("leaves column {} only {}", Column(col), counted(free, "free cell")),
        };
        let reason = self.in_the_end(fault, format!("leaves at least {better} free in every column"), Idea::Low);
        self.about(reason, self.stack(Column(col)), Vec::new())
    }
}
