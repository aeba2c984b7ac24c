//! The list of every variant, which menus, flags, settings, codes and scores all read, and the setups made from it.

use jiff::civil::Date;

use super::swap::journey::levels;
use super::{Difficulty, GameInfo, GameState, Move, Variant, drop, puzzles, slide, swap};
use crate::engine::{Board, Events, Game, Invalid, Mode, Rules, Seed, Setup, SetupKind, Size};

/// Every variant, in the order in which they are offered. Each game's variants stand together, its default first.
pub static ALL: &[&Variant] = &[
    &drop::CLASSIC,
    &drop::MARATHON,
    &drop::VERSUS,
    &drop::PUZZLES,
    &swap::CLASSIC,
    &swap::ARCADE,
    &swap::JOURNEY,
    &swap::PUZZLES,
    &slide::CLASSIC,
    &slide::RELAY,
    &slide::SERIES,
    &slide::BLIND,
    &slide::PUZZLES,
];

/// Returns each game's default variant, whose board is set in the config file.
pub fn defaults() -> impl Iterator<Item = &'static Variant> + Clone {
    ALL.chunk_by(|a, b| a.game() == b.game()).map(|variants| variants[0])
}

pub fn games() -> impl Iterator<Item = Game> + Clone {
    defaults().map(Variant::game)
}

pub fn of_game(game: Game) -> impl Iterator<Item = &'static Variant> + Clone {
    ALL.iter().copied().filter(move |variant| variant.game() == game)
}

/// Returns the variants of a game that deal their boards at random.
pub fn dealt(game: Game) -> impl Iterator<Item = &'static Variant> + Clone {
    of_game(game).filter(|variant| variant.is_dealt())
}

pub fn default_of(game: Game) -> &'static Variant {
    of_game(game).next().unwrap_or(ALL[0])
}

/// Returns a game's variant for `mode`, or its default if it has no such mode.
pub fn find(game: Game, mode: Mode) -> &'static Variant {
    of_game(game).find(|variant| variant.mode == mode).unwrap_or_else(|| default_of(game))
}

pub fn variant_of(setup: &Setup) -> &'static Variant {
    find(setup.game, setup.mode)
}

pub fn info(game: Game) -> &'static GameInfo {
    default_of(game).info
}

/// Returns a mode's Normal board, or that of the game's default if the mode has none.
pub fn standard(game: Game, mode: Mode) -> Setup {
    let normal = find(game, mode).preset(Difficulty::Normal).or_else(|| default_of(game).preset(Difficulty::Normal));
    normal.unwrap_or(Setup::new(game, mode, Size::new(0, 0), 0))
}

/// Returns the board that a setup starts with, or what is wrong with the setup.
pub fn opening_board(setup: &Setup) -> Result<Board, Invalid> {
    GameState::deal(setup, &mut Events::ignored()).map(|state| state.board().clone())
}

/// Returns the setup, the start and the moves of the script that shows what a game is.
pub fn showcase(game: Game) -> Option<(Setup, GameState, Vec<Move>)> {
    let script = &info(game).showcase;
    let setup = Setup {
        size: (info(game).read_board)(script.board).ok()?.size(),
        board: Some(script.board.into()),
        tiles: (!script.tiles.is_empty()).then(|| script.tiles.into()),
        ..standard(game, default_of(game).mode)
    };
    let start = GameState::deal(&setup, &mut Events::ignored()).ok()?;
    let moves = script.moves.iter().flat_map(|text| start.read_move(text)).collect();
    Some((setup, start, moves))
}

/// Returns a game of a variant for tests and benchmarks: its Normal board, a late level, or a puzzle.
pub fn sample(variant: &Variant, seed: Seed) -> Option<Setup> {
    if let Some(setup) = variant.preset(Difficulty::Normal) {
        Some(setup.with_seed(seed))
    } else if variant.has_levels() {
        levels::setup(58, seed).ok()
    } else {
        puzzles::setup(variant.game(), 12).ok()
    }
}

/// Returns a game like `setup` on a pasted board.
pub fn on_scramble(setup: &Setup, board: &Board) -> Result<Setup, Invalid> {
    // A series keeps its length, and a puzzle gives way to Classic.
    let kind = if setup.is_puzzle() { SetupKind::Dealt } else { setup.kind.clone() };
    let alike = Setup { kind, seed: Seed::fresh(), ..standard(setup.game, setup.mode) };
    let pasted = Setup { size: board.size(), board: Some(info(setup.game).alphabet.write_board(board)), ..alike };
    opening_board(&pasted)?;
    Ok(pasted)
}

/// One of the games of a day, which are the same for everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Daily {
    Puzzle,
    /// The variant of this game that has a `daily_digit`.
    Game(Game),
}

impl Daily {
    pub fn all() -> impl Iterator<Item = Daily> + Clone {
        std::iter::once(Self::Puzzle).chain(games().map(Self::Game))
    }

    /// The daily that a game on `setup` is, if it is any.
    pub fn of(setup: &Setup) -> Self {
        if setup.is_puzzle() { Self::Puzzle } else { Self::Game(setup.game) }
    }

    /// The mode in which a game is played daily.
    pub fn mode_of(game: Game) -> Mode {
        of_game(game).find(|variant| variant.daily_digit.is_some()).unwrap_or(default_of(game)).mode
    }

    /// Its name in commands and JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::Puzzle => Mode::Puzzle.name(),
            Self::Game(game) => game.name(),
        }
    }

    /// The one word that heads its column, such as `Marathon`.
    pub fn short_name(self) -> String {
        self.name().rsplit(' ').next().unwrap_or_default().into()
    }

    /// Returns a name such as `Drop Marathon` or `Slide`.
    pub fn name(self) -> String {
        let Self::Game(game) = self else { return Mode::Puzzle.title() };
        let mode = Self::mode_of(game);
        if mode == default_of(game).mode { game.title() } else { format!("{} {}", game.title(), mode.title()) }
    }

    pub fn setup(self, date: Date) -> Setup {
        match self {
            Self::Puzzle => puzzles::daily::setup(date),
            Self::Game(game) => standard(game, Self::mode_of(game)).with_seed(daily_seed(game, date)),
        }
    }

    /// The date whose daily game is exactly `setup`, from a year ago up to tomorrow, which has begun for some friends.
    pub fn date_of(setup: &Setup, today: Date) -> Option<Date> {
        let could_be = |&date: &Date| match setup.puzzle() {
            Some(puzzle) => puzzles::daily::of_date(date) == (setup.game, puzzle.number),
            None => daily_seed(setup.game, date) == setup.seed,
        };
        days_back(today, 367).find(could_be).filter(|&date| Self::of(setup).setup(date) == *setup)
    }

    /// The date, from yesterday to tomorrow, whose daily game has the deal of `setup`, even under other rules.
    pub fn date_of_deal(setup: &Setup, today: Date) -> Option<Date> {
        days_back(today, 3).find(|&date| is_same_deal(&Self::Game(setup.game).setup(date), setup))
    }
}

fn daily_seed(game: Game, date: Date) -> Seed {
    let digit = of_game(game).find_map(|variant| variant.daily_digit).unwrap_or_default();
    let day = i64::from(date.year()) * 10_000 + i64::from(date.month()) * 100 + i64::from(date.day());
    Seed((day * 10 + i64::from(digit)) as u64).next()
}

/// Whether playing one of these games shows the player the tiles of the other, whatever their modes and however each
/// was started.
pub fn is_same_deal(a: &Setup, b: &Setup) -> bool {
    if a.game != b.game {
        return false;
    }
    if a.game == Game::Drop {
        // The letters come in the same order on a board of any size. A match draws them in another way.
        return (a.seed, a.types, a.is_match()) == (b.seed, b.types, b.is_match())
            && a.board == b.board
            && a.tiles == b.tiles;
    }
    let could_be_alike = a.size == b.size && (a.seed == b.seed || a.board.is_some() || b.board.is_some());
    could_be_alike && opening_board(a).is_ok_and(|board| opening_board(b) == Ok(board))
}

/// `count` days, counting back from tomorrow.
fn days_back(today: Date, count: usize) -> impl Iterator<Item = Date> {
    std::iter::successors(today.tomorrow().ok(), |day| day.yesterday().ok()).take(count)
}
