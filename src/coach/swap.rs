//! The Swap coach: it tries each promising swap against made-up refills, and looks one move further in each.

use super::weighed::{Rated, Weighed};
use crate::engine::{Board, Direction, Mode, Power, Report, Rules, Seed, Tile};
use crate::games::Spec;
use crate::games::swap::{self, Pair, SwapGame};

const CANDIDATES: usize = 10;
const MOST_FUTURES: u64 = 48;
/// The effort for one position, in cells scanned.
const EFFORT: usize = 500_000;
/// Bounds the swaps tried in one position of a large board.
const MOST_REPLIES: usize = 40;
const MOST_QUIET_SWAPS: usize = 120;
/// What a good classic turn earns, which converts points to turns.
const POINTS_PER_TURN: f32 = 6.0;

/// What two special tiles side by side are worth beyond their own.
const NEARNESS: f32 = 400.0;
/// With fewer moves left than this, special tiles are worth less and less.
const MOVES_TO_SPEND: f32 = 5.0;

/// What a swap does with the tiles in sight.
fn visibly(game: &SwapGame, pair: Pair) -> Option<(SwapGame, Report)> {
    game.imagine(None).after(pair)
}

/// What the special tiles on a board promise. They are worth most side by side, and nothing once time is up.
fn arsenal(game: &SwapGame) -> f32 {
    let Some(moves_left) = game.moves_left() else { return 0.0 };
    let specials: Vec<_> = game.board().tiles().filter_map(|(pos, tile)| Some((pos, tile.power()?))).take(12).collect();
    let mut worth = 0.0;
    for (nth, &(pos, power)) in specials.iter().enumerate() {
        let nearest = specials[..nth].iter().map(|(other, _)| other.distance(pos)).min();
        worth += nearest.map_or(0.0, |distance| NEARNESS / f32::from(distance));
        worth += match power {
            Power::Blast => 220.0,
            Power::Cross => 340.0,
            Power::Prism => 450.0,
        };
    }
    worth * (moves_left as f32 / MOVES_TO_SPEND).min(1.0)
}

/// The visible outcomes of the swaps that clear something, the lowest on the board first.
fn replies(game: &SwapGame) -> impl Iterator<Item = (SwapGame, Report)> {
    let blind = game.imagine(None);
    game.moves().into_iter().rev().take(MOST_REPLIES).filter_map(move |pair| blind.after(pair))
}

/// The value of a position with its best visible reply, and the cascade steps that it took to find.
fn prospects(game: &SwapGame) -> (f32, usize) {
    let (mut best_reply, mut steps) = (0.0_f32, 4);
    if game.moves_left() != Some(0) {
        for (next, report) in replies(game) {
            best_reply = best_reply.max(report.points as f32 + arsenal(&next));
            steps += report.chain as usize + 1;
        }
    }
    let Some(target) = game.target() else { return (game.score() as f32 + best_reply, steps) };
    let missing = target.saturating_sub(game.score()) as f32;
    let later_turns = if missing > best_reply { 0.5 + (missing - best_reply) / POINTS_PER_TURN } else { 0.0 };
    (if missing > 0.0 { -1.0 - later_turns } else { 0.0 }, steps)
}

fn top(mut rated: Vec<Rated<Pair>>, count: usize) -> impl Iterator<Item = Pair> {
    rated.sort_by(|a, b| b.value.total_cmp(&a.value));
    rated.into_iter().take(count).map(|rated| rated.choice)
}

/// Classic allows a swap that makes no line. The best of them are those that prepare a large one.
fn quiet_swaps(game: &SwapGame, clearing: &[Pair]) -> Vec<Rated<Pair>> {
    let size = game.board().size();
    if game.target().is_none() || (size.cells() > 100 && !clearing.is_empty()) {
        return Vec::new();
    }
    let differ = |pair: &Pair| pair.cells(size).is_some_and(|(a, b)| game.board()[a] != game.board()[b]);
    let quiet = Pair::all(size).filter(|pair| differ(pair) && !clearing.contains(pair)).take(MOST_QUIET_SWAPS);
    let rate = |choice| {
        let (next, _) = visibly(game, choice)?;
        Some(Rated { choice, value: prospects(&next).0 - 0.01 * scatter(next.board()) })
    };
    quiet.filter_map(rate).collect()
}

/// The fewest steps that would line three like tiles up. On a board with no line in reach, this shows the way.
fn scatter(board: &Board) -> f32 {
    if board.size().cells() > 36 {
        return 0.0;
    }
    let size = board.size();
    let windows = size.positions().flat_map(|start| {
        [Direction::Right, Direction::Down].into_iter().filter_map(move |way| {
            let second = size.step(start, way)?;
            Some([start, second, size.step(second, way)?])
        })
    });
    let windows: Vec<_> = windows.collect();
    let tiles: Vec<_> = board.tiles().collect();
    let mut fewest = u8::MAX;
    for (first, &(a, tile)) in tiles.iter().enumerate() {
        let like: Vec<_> = tiles[first + 1..].iter().filter(|other| other.1 == tile).map(|other| other.0).collect();
        for (second, &b) in like.iter().enumerate() {
            for &c in &like[second + 1..] {
                let mut by_column = [a, b, c];
                by_column.sort_by_key(|pos| pos.col);
                for window in &windows {
                    let order = if window[0].row == window[1].row { by_column } else { [a, b, c] };
                    fewest = fewest.min(order.iter().zip(window).map(|(pos, &cell)| pos.distance(cell)).sum());
                }
            }
        }
    }
    fewest.into()
}

impl Weighed for SwapGame {
    const SPEC: &'static Spec = &swap::SPEC;

    fn rate(&self, also: Option<Pair>) -> Vec<Rated<Pair>> {
        let clearing = self.moves();
        let quiet = quiet_swaps(self, &clearing);
        if clearing.is_empty() {
            return quiet;
        }
        let at_a_glance = |&choice: &Pair| {
            let (next, report) = visibly(self, choice)?;
            Some(Rated { choice, value: report.points as f32 + arsenal(&next) + 0.01 * f32::from(choice.from.row) })
        };
        let promising = top(clearing.iter().filter_map(at_a_glance).collect(), CANDIDATES).chain(top(quiet, 2));
        let mut rated: Vec<_> = promising.map(|choice| Rated { choice, value: 0.0 }).collect();
        let own = rated.len();
        rated.extend(also.map(|choice| Rated { choice, value: 0.0 }));
        let (mut futures, mut effort) = (0, 0);
        while futures < MOST_FUTURES && effort < EFFORT {
            futures += 1;
            let imagined = self.imagine(Some(Seed(futures)));
            for (nth, rated) in rated.iter_mut().enumerate() {
                let Some((next, report)) = imagined.after(rated.choice) else { continue };
                let (value, steps) = prospects(&next);
                rated.value += (value - rated.value) / futures as f32;
                // Rating the player's own move too must not change the coach's choice.
                effort += usize::from(nth < own) * (steps + report.chain as usize) * self.board().size().cells();
            }
        }
        rated
    }

    fn rate_greedily(&self) -> Vec<Rated<Pair>> {
        let rate = |choice| Some(Rated { choice, value: visibly(self, choice)?.1.points as f32 });
        let clearing: Vec<_> = self.moves().into_iter().filter_map(rate).collect();
        if clearing.is_empty() { quiet_swaps(self, &[]) } else { clearing }
    }

    fn explain(&self, pair: Pair) -> String {
        let Some((next, report)) = visibly(self, pair) else { return "makes no line".into() };
        let points = report.points;
        let count = |board: &Board, power| board.tiles().filter(|(_, tile)| tile.power() == Some(power)).count();
        let change = |power| count(next.board(), power).cmp(&count(self.board(), power));
        let powers = [Power::Prism, Power::Cross, Power::Blast];
        let is_special = |pos| self.board()[pos].is_some_and(|tile: Tile| tile.power().is_some());
        let follow_up = replies(&next).map(|(_, report)| report).max_by_key(|report| report.points).unwrap_or_default();
        if self.target().is_some_and(|target| next.score() >= target) {
            format!("reaches the target with +{points}")
        } else if pair.cells(self.board().size()).is_some_and(|(a, b)| is_special(a) && is_special(b)) {
            format!("combines two special tiles for +{points}")
        } else if let Some(power) = powers.into_iter().find(|&power| change(power).is_gt()) {
            format!("leaves a {}", power.name())
        } else if let Some(power) = powers.into_iter().find(|&power| change(power).is_lt()) {
            format!("sets off a {} for +{points}", power.name())
        } else if report.chain >= 2 {
            format!("starts a chain of {} for +{points}", report.chain)
        } else if follow_up.points > points && self.moves_left() != Some(1) {
            match follow_up.chain {
                1 => format!("sets up a move worth +{}", follow_up.points),
                steps => format!("sets up a chain of {steps}"),
            }
        } else if report.chain == 1 {
            format!("makes a line for +{points}")
        } else {
            "makes no line yet".into()
        }
    }

    fn is_puzzle(&self) -> bool {
        self.mode() == Mode::Puzzle
    }
}
