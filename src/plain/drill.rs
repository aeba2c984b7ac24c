//! Lessons and practice by question and answer.

use super::narration::{advice_in_words, narrate_all};
use super::{Console, dialogue};
use crate::clock::Now;
use crate::coach::{Coach, TileTarget};
use crate::engine::text::capitalised;
use crate::engine::{Events, Rules};
use crate::games::Move;
use crate::session::{Drill, DrillPosition, DrillSource, DrillVerdict, Services};
use crate::stop::Stop;

const HELP: &str = "Besides a move, you can answer: hint, retry, skip, help, quit.";

pub fn drill(first: Drill, services: &Services, console: &mut Console) -> Result<(), Stop> {
    let mut next = Some(first);
    while let Some(drill) = next {
        let Some(position) = DrillPosition::new(drill, &services.store, Now::read().today()) else {
            return console.say("That position cannot be set up.");
        };
        next = work_on(position, &services.coach, console)?;
    }
    Ok(())
}

/// Asks until the position is solved or skipped. Returns the drill at its next position.
fn work_on(mut position: DrillPosition, coach: &Coach, console: &mut Console) -> Result<Option<Drill>, Stop> {
    console.say(position.drill.title())?;
    if position.drill.nth == 0 || matches!(position.drill.source, DrillSource::Practice(_)) {
        console.say(position.introduction())?;
    }
    if position.drill.nth == 0 {
        console.say(HELP)?;
    }
    while !position.is_solved() {
        console.say(format!("{}\n{}", dialogue::position(&position.state), position.task()))?;
        if let Some(step) = position.guidance() {
            let target = step.tile_target.map(TileTarget::in_words).unwrap_or_default();
            console.say(format!("{}. {target}", capitalised(&step.why)))?;
        }
        let mut answer = console.ask(dialogue::prompt(&position.state))?;
        if let Some(prompt) = dialogue::follow_up(&position.state, &answer) {
            answer = format!("{answer} {}", dialogue::ask_second_half(&position.state, prompt, console)?);
        }
        match answer.to_lowercase().as_str() {
            "skip" => break,
            // The position is printed before each question.
            "board" => {}
            "help" | "?" => console.say(format!("{}\n{HELP}\n{}", position.introduction(), dialogue::BOARD_HELP))?,
            "retry" | "undo" => position.retry(),
            "reset" => position.reset(),
            "hint" => {
                let advice = position.hint(coach);
                console.say(advice_in_words(&position.state, advice))?;
            }
            _ => match dialogue::read_moves(&position.state, &answer) {
                Ok(choices) => make_moves(&mut position, &choices, console)?,
                Err(invalid) => console.say(invalid.sentence())?,
            },
        }
    }
    let next = position.next();
    if next.is_none() {
        console.say(position.farewell())?;
    }
    Ok(next)
}

fn make_moves(position: &mut DrillPosition, choices: &[Move], console: &mut Console) -> Result<(), Stop> {
    for &choice in choices {
        let board = position.state.board().clone();
        let mut events = Events::kept();
        if let Err(refusal) = position.play(choice, &mut events) {
            return console.say(refusal);
        }
        narrate_all(&position.state, board, &events.into_vec(), console)?;
        position.grade();
        match position.verdict.clone() {
            Some(DrillVerdict::Solved(words)) => return console.say(words),
            Some(DrillVerdict::Missed(words)) => {
                position.retry();
                return console.say(format!("{words} Try again."));
            }
            None => {}
        }
    }
    Ok(())
}
