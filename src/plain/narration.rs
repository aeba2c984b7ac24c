//! Narrating a game: its opening, its moves, and a whole record.

use super::{Console, dialogue};
use crate::coach::HintResult;
use crate::engine::text::counted;
use crate::engine::{Board, Event, Events, Game, Round, Rules, Setup, Status};
use crate::games::record::Playthrough;
use crate::games::{GameState, code, log_lines, puzzles, variant_of};
use crate::stop::Stop;

/// Describes `events`, which began on `board`.
pub fn narrate_all(state: &GameState, mut board: Board, events: &[Event], console: &mut Console) -> Result<(), Stop> {
    for event in events {
        event.apply(&mut board);
        match event {
            Event::Redealt { why, .. } => console.say(why)?,
            Event::Finale { spare: 0, .. } => {}
            Event::Finale { spare, points } => {
                console.say(format!("{} to spare! +{points}", counted(*spare, "move")))?;
            }
            Event::Announced { news, points: 0 } => console.say(news)?,
            Event::Announced { news, points } => console.say(format!("{news} +{points}"))?,
            _ => dialogue::narrate(state, event, &board, console)?,
        }
    }
    Ok(())
}

pub fn introduce(setup: &Setup, console: &mut Console) -> Result<(), Stop> {
    let variant = variant_of(setup);
    if let Some(puzzle) = setup.puzzle() {
        let kind = if puzzles::is_rated(setup) { "rated" } else { "daily" };
        let name = puzzles::of(setup).map_or("not a built-in one", |puzzle| puzzle.name.as_deref().unwrap_or(kind));
        console.say(format!("Puzzle {}: {name}. Par {}.", puzzle.number, puzzle.par))?;
        console.say(variant.pitch)?;
    }
    if variant.has_levels() || (variant.is_dealt() && !variant.has_difficulties()) {
        console.say(format!("{}. {}", setup.title(), variant.pitch))?;
    }
    if let Some(code) = code::write(setup) {
        console.say(format!("Share code: {code}"))?;
    }
    Ok(())
}

/// Puts a hint into words, with the cells that the full screen would mark, or says why there is no hint.
pub fn advice_in_words(game: &GameState, advice: HintResult) -> String {
    const MOST_CELLS: usize = 24;
    let hint = match advice {
        Ok(hint) => hint,
        Err(why_none) => return why_none,
    };
    let mut text = format!("Hint: {}", hint.words(game));
    if let Some(target) = hint.tile_target {
        text += &format!("\n{}", target.in_words());
    }
    if (1..=MOST_CELLS).contains(&hint.cells.len()) {
        text += "\nIts cells (column,row from the top):";
        text.extend(hint.cells.iter().map(|pos| format!(" {},{}", pos.col + 1, pos.row + 1)));
    }
    text
}

/// Describes the last move of `round`, which was made on `before`.
pub fn report_move(
    round: &Round<GameState>,
    before: Board,
    events: &[Event],
    console: &mut Console,
) -> Result<(), Stop> {
    if let Some(step) = round.steps().last()
        && round.state().game() == Game::Slide
    {
        for line in log_lines(round.state(), round.steps().len(), step.choice, step.report) {
            console.say(line)?;
        }
    }
    narrate_all(round.state(), before, events, console)
}

/// Prints a recorded game as it would have read.
pub fn replay(mut played: Playthrough, console: &mut Console) -> Result<(), Stop> {
    played.reveal();
    let round = &mut played.round;
    let made = round.steps().len();
    round.seek(0);
    console.say(played.header.setup.title())?;
    introduce(&played.header.setup, console)?;
    while round.steps().len() < made
        && let Some(choice) = round.undone()
    {
        let board = round.state().board_to_move().clone();
        let mut events = Events::kept();
        console.say(dialogue::position(round.state()))?;
        console.say(format!("Move {}: {}", round.steps().len() + 1, round.state().describe(choice)))?;
        round.redo(&mut events);
        report_move(round, board, &events.into_vec(), console)?;
    }
    match round.state().status() {
        Status::Playing if played.header.forfeit.is_some() && played.header.setup.is_puzzle() => {
            console.say(format!("{}\nThe try was given up here.", dialogue::position(round.state())))
        }
        Status::Playing => console.say(format!("{}\nThe game is unfinished.", dialogue::position(round.state()))),
        _ => console.say(dialogue::farewell(round.state(), None)),
    }
}
