//! Makes the built-in puzzles. Of many random boards with the wanted par, it keeps the one with the fewest
//! solutions and the longest chain.

use std::collections::HashSet;

use crate::coach::puzzle::shortest;
use crate::coach::solver::solve_by_manhattan;
use crate::coach::{JobHandle, Limit};
use crate::engine::cascade::would_line_up;
use crate::engine::{Board, Events, Game, Pos, Rng, Rules, Seed, Size, Tile};
use crate::games::slide::SlideGame;
use crate::games::{Alphabet, GameState, Puzzle, info};

const CANDIDATES: usize = 12;
const HEADING: &str = "# Made by `cargo run --release --example workshop -- puzzles`. \
                       Share codes name puzzles by number: add only at the end.\n";

/// A run of puzzles: how many, their par, their size and their number of types.
type Tier = (usize, u32, Size, usize);

const DROP_TIERS: [Tier; 8] = [
    (2, 1, Size::new(4, 4), 2),
    (4, 2, Size::new(4, 4), 2),
    (6, 3, Size::new(5, 4), 3),
    (7, 4, Size::new(5, 5), 3),
    (7, 5, Size::new(6, 5), 4),
    (7, 6, Size::new(6, 5), 4),
    (4, 7, Size::new(6, 4), 4),
    (2, 8, Size::new(6, 4), 5),
];
const SWAP_TIERS: [Tier; 7] = [
    (3, 1, Size::new(3, 4), 2),
    (5, 2, Size::new(4, 4), 3),
    (6, 3, Size::new(4, 5), 3),
    (8, 4, Size::new(5, 5), 4),
    (8, 5, Size::new(5, 6), 4),
    (6, 6, Size::new(6, 6), 5),
    (3, 7, Size::new(6, 6), 5),
];
const SLIDE_PARS: [(Size, &[u32]); 3] = [
    (Size::new(3, 3), &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18]),
    (Size::new(3, 4), &[8, 10, 12, 13, 14, 16, 17, 18, 20, 22]),
    (Size::new(4, 4), &[10, 12, 14, 16, 17, 18, 20, 21, 22, 24, 26, 28, 30]),
];

const MOODS: [&str; 8] = ["Gentle", "Quiet", "Crooked", "Hidden", "Narrow", "Tangled", "Stubborn", "Last"];

fn places(game: Game) -> [&'static str; 5] {
    match game {
        Game::Drop => ["Rain", "Well", "Ledge", "Tower", "Falls"],
        Game::Swap => ["Trade", "Dance", "Knot", "Weave", "Bargain"],
        Game::Slide => ["Lane", "Corner", "Loop", "Alley", "Maze"],
    }
}

/// Returns the first puzzle of a game, which teaches its rule.
fn lesson(game: Game) -> Puzzle {
    let (name, board, tiles) = match game {
        Game::Drop => ("Three in a Line", "..../..../AA..", Some("A")),
        Game::Swap => ("Three in a Line", ".../212/121", None),
        Game::Slide => ("Mind the Gap", "1 2 3/4 5 6/7 0 8", None),
    };
    Puzzle { name: name.into(), board: board.into(), par: 1, tiles: tiles.map(String::from) }
}

/// Returns a game's whole puzzle file. It is the same on every run.
pub fn puzzle_file(game: Game) -> String {
    let seed = match game {
        Game::Drop => Seed(0),
        Game::Swap => Seed(1),
        Game::Slide => Seed(2),
    };
    let mut rng = Rng::new(seed);
    let mut puzzles = vec![lesson(game)];
    let tiers: Vec<Tier> = match game {
        Game::Drop => DROP_TIERS.into(),
        Game::Swap => SWAP_TIERS.into(),
        Game::Slide => {
            SLIDE_PARS.iter().flat_map(|&(size, pars)| pars.iter().map(move |&par| (1, par, size, 0))).collect()
        }
    };
    for tier in tiers.into_iter().flat_map(|tier| std::iter::repeat_n(tier, tier.0)) {
        let used: HashSet<&str> = puzzles.iter().map(|puzzle| puzzle.board.as_str()).collect();
        let candidates = std::iter::repeat_with(|| candidate(game, tier, &mut rng)).flatten();
        let fresh = candidates.filter(|(puzzle, _)| !used.contains(puzzle.board.as_str()));
        let best = fresh.take(CANDIDATES).max_by_key(|&(_, merit)| merit);
        let name = format!("{} {}", MOODS[puzzles.len() / 5 % MOODS.len()], places(game)[puzzles.len() % 5]);
        puzzles.extend(best.map(|(puzzle, _)| Puzzle { name, ..puzzle }));
    }
    let table = |Puzzle { name, board, par, tiles }: &Puzzle| {
        let tiles = tiles.as_ref().map_or(String::new(), |tiles| format!("tiles = \"{tiles}\"\n"));
        format!("\n[[puzzle]]\nname = \"{name}\"\nboard = \"{board}\"\n{tiles}par = {par}\n")
    };
    let mut file = String::from(HEADING);
    file.extend(puzzles.iter().map(table));
    file
}

/// Makes a random puzzle, and returns it with its merit if it happens to have the tier's par.
fn candidate(game: Game, (_, par, size, types): Tier, rng: &mut Rng) -> Option<(Puzzle, i64)> {
    let alphabet = info(game).alphabet;
    let (board, tiles) = match game {
        Game::Drop => drop_position(size, types, par, rng)?,
        Game::Swap => {
            let count = 3 * par as usize + 3 + 3 * rng.below(2);
            let tiles = bag(types, count, rng);
            (heap(size, &tiles, rng)?, None)
        }
        Game::Slide => (scramble(size, par, rng), None),
    };
    let puzzle = Puzzle { name: String::new(), board: alphabet.write_board(&board), par, tiles };
    if game == Game::Slide {
        let found = solve_by_manhattan(&board, Limit::new(Limit::LONGEST, &JobHandle::default()));
        // The more there is to search, the less the solution is just tiles heading home.
        return (found.at_least == par as usize).then_some((puzzle, found.nodes as i64));
    }
    let setup = puzzle.setup(info(game), 1).ok()?;
    let merit = merit(&GameState::deal(&setup, &mut Events::ignored()).ok()?, par)?;
    Some((puzzle, merit))
}

fn merit<G: Rules>(start: &G, par: u32) -> Option<i64> {
    let found = shortest(start).ok().filter(|found| found.moves.len() == par as usize)?;
    let mut game = start.clone();
    let chains = found.moves.iter().filter_map(|&choice| game.play(choice, &mut Events::ignored()).ok());
    let longest_chain = chains.map(|report| report.chain).max()?;
    let has_a_choice = start.moves().len() > 1;
    Some(2 * i64::from(longest_chain.min(3)) - 3 * i64::from(found.ways.ilog2()) + 8 * i64::from(has_a_choice))
}

/// Returns about `count` tiles in random order, in threes so that all can be cleared.
fn bag(types: usize, count: usize, rng: &mut Rng) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = (0..count / 3 * 3).map(|nth| Tile::new((nth / 3 % types) as u16 + 1)).collect();
    rng.shuffle(&mut tiles);
    tiles
}

/// Drops tiles into random columns without making a line.
fn heap(size: Size, tiles: &[Tile], rng: &mut Rng) -> Option<Board> {
    let mut board = Board::empty(size);
    for &tile in tiles {
        let landings = (0..size.cols).filter_map(|col| board.landing(col));
        let quiet: Vec<Pos> = landings.filter(|&at| !would_line_up(&board, at, tile.kind(), None)).collect();
        board[rng.pick(&quiet)?] = Some(tile);
    }
    Some(board)
}

/// Returns a board and its tiles, with spares so that there can be a longer way than par.
fn drop_position(size: Size, types: usize, par: u32, rng: &mut Rng) -> Option<(Board, Option<String>)> {
    let bag = bag(types, 3 * (types + usize::from(par >= 4) * rng.below(2)), rng);
    let (needed, standing) = bag.split_at(par as usize);
    let spares: Vec<Tile> = (0..if par >= 6 { 1 } else { 2 }).map(|_| rng.tile(types as u8)).collect();
    let tiles = needed.iter().chain(&spares).map(|&tile| Alphabet::Letters.name(tile)).collect();
    Some((heap(size, standing, rng)?, Some(tiles)))
}

/// Scrambles a Slide board by a random walk from the goal that never steps straight back.
fn scramble(size: Size, steps: u32, rng: &mut Rng) -> Board {
    let mut game = SlideGame::at(Board::from_kinds(size, 1..size.cells() as u16));
    let mut back = None;
    for _ in 0..steps {
        let onward: Vec<_> = game.moves().into_iter().filter(|push| Some(push.direction) != back).collect();
        let Some(push) = rng.pick(&onward) else { break };
        if game.play(push, &mut Events::ignored()).is_err() {
            break;
        }
        back = Some(push.direction.opposite());
    }
    game.board().clone()
}
