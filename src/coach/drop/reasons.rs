//! Why one drop is better than another. Each reason is a fact that holds of one and not of the other.

use super::evaluate::{DropEvaluator, drop_facts};
use super::facts::DropFacts;
use super::hints::Continuation;
use super::position::{like_neighbours, room};
use crate::coach::hint::{cascade, cleared_by, scores, scores_only};
use crate::coach::{Correction, Evaluate, Evidence, Habit, Reason, Variation};
use crate::engine::text::{counted, listed};
use crate::engine::{Board, Pos, Rules, Tile};
use crate::games::Alphabet;
use crate::games::drop::{Column, DropGame};
use crate::games::lessons::Idea;

pub fn contrast(
    game: &DropGame,
    evaluator: DropEvaluator,
    own: Column,
    better: Column,
    evidence: Evidence,
) -> Option<Correction> {
    if game.board().landing(own.0).is_none() {
        let chain = drop_facts(game).into_iter().find(|facts| facts.column() == better)?.chain;
        let merit = if chain.steps > 0 { scores(chain.steps, chain.points) } else { "has room".into() };
        let reason = Reason::new("goes into a full column, which ends the game", merit, None);
        let own = Variation::new(&[own], stack(game.board(), own));
        let better = Variation::new(&[better], cleared_by(&game.supposing(&[]), &[better]));
        return Some(Correction::showing(own, better, Some(reason)));
    }
    let on_the_board = || TwoDrops::among(game.board(), drop_facts(game), own, better);
    let planned = |evaluator| TwoPlans::new(game, evaluator, own, better);
    match evidence {
        Evidence::AtOnce => planned(DropEvaluator::PointsOnly)?.loses().or_else(|| on_the_board()?.at_once(game)),
        Evidence::NextMoves => planned(DropEvaluator::PointsOnly)?.wastes_the_tiles_on_show(),
        Evidence::OneMoreTile => {
            planned(evaluator).and_then(|plans| plans.builds_less().or_else(|| plans.opens_less()))
        }
        Evidence::Shape => on_the_board()?.shape(),
        Evidence::PlayOut => None,
    }
}

fn name(tile: Tile) -> String {
    Alphabet::Letters.name(tile)
}

/// Returns the occupied cells of a column.
fn stack(board: &Board, column: Column) -> Vec<Pos> {
    board.tiles().map(|(pos, _)| pos).filter(|pos| pos.col == column.0).collect()
}

/// Ends a merit with where the later of these drops go, as in `, with the next tiles in columns 5 and 3`.
pub fn with_later_drops(columns: &[Column]) -> String {
    match &columns[1..] {
        [] => String::new(),
        [next] => format!(", with the next tile in column {next}"),
        later => format!(", with the next tiles in columns {}", listed(later.iter().map(Column::to_string).collect())),
    }
}

/// The player's drop beside a better one, with nothing that follows them. Versus has these reasons too.
pub struct TwoDrops<'a> {
    board: &'a Board,
    own: DropFacts,
    better: DropFacts,
}

impl<'a> TwoDrops<'a> {
    pub fn among(board: &'a Board, all: Vec<DropFacts>, own: Column, better: Column) -> Option<Self> {
        let facts = |column| all.iter().find(|facts| facts.column() == column).cloned();
        Some(Self { board, own: facts(own)?, better: facts(better)? })
    }

    fn marking(&self, reason: Reason, own_cells: Vec<Pos>, better_cells: Vec<Pos>) -> Option<Correction> {
        let own = Variation::new(&[self.own.column()], own_cells);
        let better = Variation::new(&[self.better.column()], better_cells);
        Some(Correction::showing(own, better, Some(reason)))
    }

    /// Says which line the player's drop blocks, with its cells, unless the better drop blocks as much.
    fn blocking(&self) -> Option<(Reason, Vec<Pos>)> {
        let (letter, chain) = self.own.blocked?;
        if self.better.blocked.is_some_and(|(_, other)| other.points >= chain.points) {
            return None;
        }
        let at = self.own.at;
        let near = like_neighbours(self.board, at, letter);
        let further = near.iter().flat_map(|&pos| like_neighbours(self.board, pos, letter));
        let mut cells: Vec<Pos> = further.filter(|pos| pos.row == at.row || pos.col == at.col).collect();
        cells.extend(&near);
        let letter = name(letter);
        let takes_the_cell = |deed: String, idea| {
            let fault = format!("takes the cell where one more {letter} would {deed}");
            Reason::new(fault, "leaves that cell free", Some(idea))
        };
        let reason = if chain.steps > 1 {
            takes_the_cell(format!("start {}", cascade(chain.steps)), Idea::OpenTrigger)
        } else if near.iter().all(|pos| pos.col == at.col) {
            let fault = format!("buries two {letter}s that one more would clear");
            Reason::new(fault, "leaves them uncovered", Some(Idea::Pair))
        } else {
            takes_the_cell("make a line".into(), Idea::Pair)
        };
        Some((reason, cells))
    }

    /// Finds what the better drop clears, what the player's blocks, or both.
    pub fn at_once<G: Evaluate<Move = Column>>(&self, game: &G) -> Option<Correction> {
        let Self { own, better, .. } = self;
        let cleared = |facts: &DropFacts| cleared_by(&game.without_hidden_tiles(&[]), &[facts.column()]);
        let blocking = self.blocking();
        if better.chain.points <= own.chain.points {
            let (mut reason, cells) = blocking?;
            if !better.like_tiles.is_empty() {
                reason.merit += &format!(", and puts the {0} next to another {0}", name(better.tile));
            }
            return self.marking(reason, cells.clone(), cells);
        }
        let (merit, idea) = match better.chain.steps {
            1 => (format!("makes a line of {} for +{}", name(better.tile), better.chain.points), Idea::Line),
            steps => (scores(steps, better.chain.points), Idea::Chain),
        };
        let (fault, own_cells) = match blocking {
            Some((reason, cells)) => (reason.fault, cells),
            None => (scores_only(own.chain.steps, own.chain.points), cleared(own)),
        };
        self.marking(Reason::new(fault, merit, Some(idea)), own_cells, cleared(better))
    }

    /// Finds a tile that lands high, or away from its like.
    pub fn shape(&self) -> Option<Correction> {
        let Self { own, better, .. } = self;
        if own.chain.steps > 0 {
            return None;
        }
        if own.at.row <= 2 && better.at.row >= own.at.row + 2 { self.lands_high() } else { self.scatters() }
    }

    /// Tells the two drops apart by one habit, whatever else there is to say of them.
    pub fn illustrate<G: Evaluate<Move = Column>>(&self, game: &G, habit: Habit) -> Option<Correction> {
        let Self { own, better, .. } = self;
        match habit {
            Habit::MissesLines if own.chain.steps == 0 && better.chain.steps > 0 => {
                let merit = format!("makes a line of {}, and scores +{}", name(better.tile), better.chain.points);
                let cleared = cleared_by(&game.without_hidden_tiles(&[]), &[better.column()]);
                self.marking(Reason::new("passes up a line", merit, Some(Idea::Line)), Vec::new(), cleared)
            }
            Habit::BuriesPairs if better.blocked.is_none() => {
                let (letter, _) = own.blocked?;
                let (_, cells) = self.blocking()?;
                let fault = format!("blocks a pair of {}s that one more would clear", name(letter));
                self.marking(Reason::new(fault, "leaves the pair open", Some(Idea::Pair)), cells.clone(), cells)
            }
            Habit::Scatters => self.scatters(),
            Habit::BuildsHigh if better.at.row > own.at.row => self.lands_high(),
            _ => None,
        }
    }

    fn lands_high(&self) -> Option<Correction> {
        let Self { own, better, .. } = self;
        let column = own.column();
        let fault = match own.at.row {
            0 => format!("fills column {column}"),
            free => format!("leaves column {column} only {}", counted(free, "free cell")),
        };
        let merit = format!("lands {} lower", counted(better.at.row - own.at.row, "row"));
        self.marking(Reason::new(fault, merit, Some(Idea::Low)), stack(self.board, column), Vec::new())
    }

    fn scatters(&self) -> Option<Correction> {
        let Self { own, better, .. } = self;
        if !own.like_tiles.is_empty() || better.like_tiles.is_empty() {
            return None;
        }
        let letter = name(own.tile);
        let place = if better.is_stacked() { "on" } else { "beside" };
        let fault = format!("leaves the {letter} on its own");
        let reason = Reason::new(fault, format!("puts it {place} another {letter}"), Some(Idea::Pair));
        self.marking(reason, Vec::new(), better.like_tiles.clone())
    }
}

/// The two drops, each with the best way to place the other tiles on show.
struct TwoPlans<'a> {
    game: &'a DropGame,
    own: Continuation,
    better: Continuation,
}

impl<'a> TwoPlans<'a> {
    fn new(game: &'a DropGame, evaluator: DropEvaluator, own: Column, better: Column) -> Option<Self> {
        let own = Continuation::new(game, evaluator, own)?;
        Some(Self { game, own, better: Continuation::new(game, evaluator, better)? })
    }

    /// Says that the player's drop clears too soon, or else `otherwise`.
    fn hasty_or(&self, otherwise: String, idea: Idea) -> (String, Idea) {
        if self.own.now.steps > 0 {
            (format!("clears at once for +{}", self.own.now.points), Idea::Patience)
        } else {
            (otherwise, idea)
        }
    }

    fn loses(&self) -> Option<Correction> {
        if !self.own.last.is_lost || self.better.last.is_lost {
            return None;
        }
        let mut own = self.own.variation(self.game, None);
        let mut fault = "lets the board fill up".to_string();
        if let Some(full) = self.own.last.overflowed {
            fault = format!("leaves column {full} to overflow at the next rise");
            own.cells = stack(self.game.board(), full);
        }
        let lowers_it = self.own.last.overflowed.is_some_and(|full| room(self.game.board(), full.0) == 0);
        let merit = if lowers_it { "makes room in it" } else { "survives" };
        let reason = Reason::new(fault, merit.to_string() + &with_later_drops(&self.better.columns), Some(Idea::Low));
        Some(Correction::showing(own, self.better.variation(self.game, None), Some(reason)))
    }

    fn wastes_the_tiles_on_show(&self) -> Option<Correction> {
        let most = self.own.last.points;
        let greatest = self.better.greatest;
        if greatest.points <= most {
            return None;
        }
        let otherwise = match most {
            0 => "leaves the next tiles nothing to clear".into(),
            most => format!("leaves the next tiles only +{most} to score"),
        };
        let (fault, idea) = self.hasty_or(otherwise, Idea::SetUp);
        let columns = &self.better.columns[..=self.better.greatest_at];
        let merit =
            format!("sets up {} for +{}{}", cascade(greatest.steps), greatest.points, with_later_drops(columns));
        let better = Variation::new(columns, cleared_by(&self.game.supposing(&[]), columns));
        Some(Correction::showing(
            self.own.variation(self.game, None),
            better,
            Some(Reason::new(fault, merit, Some(idea))),
        ))
    }

    /// Finds that more letters would make a line after the better drop than after the player's.
    fn opens_less(&self) -> Option<Correction> {
        let letters = |plan: &Continuation| -> Vec<Tile> {
            let all = (1..=plan.last.types().into()).map(Tile::new);
            all.filter(|&tile| plan.last.best_trigger(Some(tile)).is_some()).collect()
        };
        let own = letters(&self.own);
        let better = letters(&self.better);
        if better.len() <= own.len() || self.better.last.points < self.own.last.points {
            return None;
        }
        let tile = *better.iter().find(|tile| !own.contains(tile))?;
        let names = |tiles: Vec<Tile>| listed(tiles.into_iter().map(name).collect());
        let fault = if own.is_empty() {
            "leaves no line open".into()
        } else {
            format!("leaves a line open only for {}", names(own))
        };
        let merit = format!("leaves one open for {}{}", names(better), with_later_drops(&self.better.columns));
        let better = self.better.variation(self.game, self.better.last.best_trigger(Some(tile)).as_ref());
        let reason = Reason::new(fault, merit, Some(Idea::Pair));
        Some(Correction {
            supposed: vec![tile],
            ..Correction::showing(self.own.variation(self.game, None), better, Some(reason))
        })
    }

    fn builds_less(&self) -> Option<Correction> {
        let trigger = self.better.next_trigger().filter(|trigger| trigger.chain.steps > 1)?;
        let own = self.own.next_trigger().map(|trigger| trigger.chain).unwrap_or_default();
        let earns_more = self.better.last.points + trigger.chain.points > self.own.last.points + own.points;
        if !earns_more || own.steps.max(self.own.greatest.steps) >= trigger.chain.steps {
            return None;
        }
        let (fault, idea) = if own.steps <= 1 {
            self.hasty_or("builds no chain".into(), Idea::SetUp)
        } else {
            self.hasty_or(format!("builds a chain of only {}", own.steps), Idea::Stairs)
        };
        let merit = format!(
            "builds {}{}. One more {} then sets it off for +{}",
            cascade(trigger.chain.steps),
            with_later_drops(&self.better.columns),
            name(trigger.tile),
            trigger.chain.points
        );
        let own = self.own.variation(self.game, self.own.last.best_trigger(Some(trigger.tile)).as_ref());
        let better = self.better.variation(self.game, Some(&trigger));
        let correction = Correction::showing(own, better, Some(Reason::new(fault, merit, Some(idea))));
        Some(Correction { supposed: vec![trigger.tile], ..correction })
    }
}
