//! The idea of a puzzle, as its solution shows it.

use strum::{Display, EnumString};

use super::lessons::{self, Idea, NumberedLesson};
use super::{GameState, Move, info, slide};
use crate::engine::{Board, Event, Events, Game, Report, Rules, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    /// Four or more alike go at once.
    LongLine,
    /// One move sets off a cascade of three steps or more.
    Chain,
    /// The first drop could make a line, and must not.
    Wait,
    /// A swap that can be made at once has to come later.
    Order,
    /// The first swap is the lowest.
    Low,
    /// A move prepares a line that comes later.
    SetUp,
    /// One tile moves three times or more.
    Escort,
    /// The gap goes all the way round a 2×2.
    Circle,
    /// A tile that is in place has to leave it.
    MakeWay,
    /// Every move takes a tile nearer its place.
    Procession,
}

/// One move of a solution.
struct Step {
    before: GameState,
    choice: Move,
    report: Report,
    /// The tiles that the move cleared, by the step of the cascade.
    cleared: Vec<Vec<Tile>>,
}

impl Theme {
    /// Returns the themes of a game. A solution that shows several has the first of them.
    pub fn of_game(game: Game) -> &'static [Self] {
        match game {
            Game::Drop => &[Self::LongLine, Self::Chain, Self::Wait, Self::SetUp],
            Game::Swap => &[Self::LongLine, Self::Chain, Self::Order, Self::Low, Self::SetUp],
            Game::Slide => &[Self::Escort, Self::Circle, Self::MakeWay, Self::Procession],
        }
    }

    /// Returns the theme of a solution, with a sentence that says its idea.
    pub fn of_solution(start: &GameState, solution: &[Move]) -> Option<(Self, String)> {
        let steps = replay(start, solution)?;
        Self::of_game(start.game()).iter().find_map(|&theme| Some((theme, theme.find_in(&steps)?)))
    }

    /// Returns the theme that practises a lesson, if one does.
    pub fn practising(NumberedLesson { game, number, lesson }: NumberedLesson) -> Option<Self> {
        let is_tied = |theme: &Self| theme.lesson(game).is_some_and(|tied| tied.number == number);
        let akin = match lesson.idea {
            Some(Idea::Stairs | Idea::OpenTrigger) => Some(Self::Chain),
            Some(Idea::Pair) => Some(Self::SetUp),
            Some(Idea::Cross | Idea::Prism) => Some(Self::LongLine),
            _ => None,
        };
        Self::of_game(game).iter().copied().rfind(is_tied).or(akin)
    }

    pub fn lesson(self, game: Game) -> Option<NumberedLesson> {
        match self {
            Self::LongLine if game == Game::Swap => lessons::teaching(game, Idea::Blast),
            Self::LongLine => lessons::teaching(game, Idea::Line),
            Self::Chain => lessons::teaching(game, Idea::Chain),
            Self::Wait => lessons::teaching(game, Idea::Patience),
            Self::Order | Self::SetUp => lessons::teaching(game, Idea::SetUp),
            Self::Low => lessons::teaching(game, Idea::Low),
            Self::Escort => lessons::get(game, 1).ok(),
            Self::Procession => lessons::get(game, 2).ok(),
            Self::MakeWay => lessons::get(game, 4).ok(),
            Self::Circle => lessons::get(game, 7).ok(),
        }
    }

    fn find_in(self, steps: &[Step]) -> Option<String> {
        let first = steps.first()?;
        let game = first.before.game();
        let name = |tile: Tile| info(game).alphabet.name(tile);
        match self {
            Self::LongLine => {
                let (count, tile) = steps.iter().flat_map(|step| &step.cleared).find_map(|tiles| long_line(tiles))?;
                let count = if count == 4 { "four" } else { "five" };
                Some(format!("Three is not enough: {count} {}s go at once.", name(tile)))
            }
            Self::Chain => {
                let longest =
                    steps.iter().max_by_key(|step| step.report.chain).filter(|step| step.report.chain >= 3)?;
                let trigger = *longest.cleared.first()?.first()?;
                Some(format!("A line of {} sets off a chain of {}.", name(trigger), longest.report.chain))
            }
            Self::Wait => {
                let scores = |choice| first.before.after(choice).is_some_and(|(_, report)| report.chain > 0);
                let waits = first.report.chain == 0 && first.before.moves().into_iter().any(scores);
                let tile = first.report.tile.filter(|_| waits)?;
                Some(format!("The first {} could make a line, but has to wait.", name(tile)))
            }
            Self::Order => {
                let tile = steps[1..].iter().find_map(|later| put_off(first, later))?;
                Some(format!("The line of {} is there from the start, but others go first.", name(tile)))
            }
            Self::Low => {
                let row = |choice| first.before.after(choice).map(|(_, report)| report.at.row);
                let mut others = first.before.moves().into_iter().filter(|&choice| choice != first.choice).peekable();
                let is_lowest = others.peek().is_some() && others.all(|choice| row(choice) < row(first.choice));
                is_lowest.then(|| "Start with the lowest swap: it moves all that lies above.".into())
            }
            Self::SetUp if game == Game::Drop => {
                let tile = steps.iter().enumerate().find_map(|(made, step)| placed_to_fall(step, &steps[made..]))?;
                Some(format!("One {} waits where it will line up once others have gone.", name(tile)))
            }
            Self::SetUp => {
                let opens = |pair: &[Step]| !pair[0].before.moves().contains(&pair[1].choice);
                (steps.len() > 1 && steps.windows(2).all(opens)).then(|| "Each swap sets up the next one.".into())
            }
            Self::Escort => {
                let moved = || steps.iter().filter_map(|step| step.report.tile);
                let times = |tile: Tile| moved().filter(|&other| other == tile).count();
                let tile = moved().find(|&tile| times(tile) >= 3)?;
                Some(format!("The gap keeps coming back for {}, which moves {} times.", name(tile), times(tile)))
            }
            Self::Circle => {
                let lap = steps.windows(5).find(|lap| lap[0].report.at == lap[4].report.at)?;
                let mut tiles: Vec<Tile> = lap[..3].iter().filter_map(|step| step.report.tile).collect();
                tiles.sort_by_key(|tile| tile.kind());
                let [a, b, c] = tiles[..] else { return None };
                Some(format!("{}, {} and {} turn round in their 2×2.", name(a), name(b), name(c)))
            }
            Self::MakeWay => {
                let start = first.before.board();
                let is_in_place = |tile: Tile| start[slide::home(start.size(), tile)] == Some(tile);
                let tile = steps.iter().filter_map(|step| step.report.tile).find(|&tile| is_in_place(tile))?;
                Some(format!("{} is in place, but has to make way.", name(tile)))
            }
            Self::Procession => {
                steps.iter().all(goes_nearer).then(|| "Every move takes a tile nearer its place.".into())
            }
        }
    }
}

fn replay(start: &GameState, solution: &[Move]) -> Option<Vec<Step>> {
    let mut state = start.clone();
    let mut steps = Vec::new();
    for &choice in solution {
        let before = state.clone();
        let mut events = Events::kept();
        let report = state.play(choice, &mut events).ok()?;
        let cleared = cleared_tiles(before.board().clone(), &events.into_vec());
        steps.push(Step { before, choice, report, cleared });
    }
    Some(steps)
}

fn cleared_tiles(mut board: Board, events: &[Event]) -> Vec<Vec<Tile>> {
    let mut cleared = Vec::new();
    for event in events {
        if let Event::Marked { cells, .. } = event {
            cleared.push(cells.iter().filter_map(|&pos| board[pos]).collect());
        }
        event.apply(&mut board);
    }
    cleared
}

/// Finds four or five of a kind among tiles that went together. Six could be two lines of three.
fn long_line(tiles: &[Tile]) -> Option<(usize, Tile)> {
    let counted = tiles.iter().map(|&tile| (tiles.iter().filter(|&&other| other == tile).count(), tile));
    counted.into_iter().find(|(count, _)| (4..=5).contains(count))
}

/// Returns the tile of the `later` swap's line, if the same swap would have made that line in place of the `first`.
fn put_off(first: &Step, later: &Step) -> Option<Tile> {
    let at_once = replay(&first.before, &[later.choice])?.pop()?;
    let line = later.cleared.first()?;
    let is_same_line = later.choice != first.choice && at_once.cleared.first() == Some(line);
    line.first().copied().filter(|_| is_same_line)
}

/// Returns the tile of a drop that clears nothing, if its kind next goes in the second step of a cascade.
fn placed_to_fall(step: &Step, rest: &[Step]) -> Option<Tile> {
    let tile = step.report.tile.filter(|_| step.report.chain == 0)?;
    let place_in_chain = rest.iter().find_map(|later| later.cleared.iter().position(|tiles| tiles.contains(&tile)))?;
    (place_in_chain > 0).then_some(tile)
}

/// Whether a move in Slide took its tile nearer its place.
fn goes_nearer(step: &Step) -> bool {
    let board = step.before.board();
    board.tiles().filter(|&(_, tile)| Some(tile) == step.report.tile).all(|(from, tile)| {
        let home = slide::home(board.size(), tile);
        step.report.at.distance(home) < from.distance(home)
    })
}
