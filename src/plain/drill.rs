//! Lessons and practice by question and answer.

use jiff::civil::Date;

use super::narration::{advice_in_words, narrate_all};
use super::{Console, dialogue};
use crate::coach::{Coach, TileTarget};
use crate::engine::text::capitalised;
use crate::engine::{Events, Rules};
use crate::games::Move;
use crate::session::{Drill, Outcome, Source, Trial};
use crate::stop::Stop;
use crate::store::Store;

const HELP: &str = "Besides a move, you can answer: hint, retry, skip, help, quit.";

pub fn drill(first: Drill, store: &Store, coach: &Coach, today: Date, console: &mut Console) -> Result<(), Stop> {
    let mut next = Some(first);
    while let Some(drill) = next {
        let Some(trial) = Trial::new(drill, store, today) else {
            return console.say("That position cannot be set up.");
        };
        next = work_on(trial, coach, console)?;
    }
    Ok(())
}

/// Asks until the position is solved or skipped, and gives what follows it.
fn work_on(mut trial: Trial, coach: &Coach, console: &mut Console) -> Result<Option<Drill>, Stop> {
    console.say(trial.drill.title())?;
    if trial.drill.nth == 0 || matches!(trial.drill.source, Source::Practice(_)) {
        console.say(trial.introduction())?;
    }
    if trial.drill.nth == 0 {
        console.say(HELP)?;
    }
    while !trial.is_solved() {
        console.say(format!("{}\n{}", dialogue::position(&trial.state), trial.task()))?;
        if let Some(step) = trial.guidance() {
            console.say(format!(
                "{}. {}",
                capitalised(&step.why),
                step.tile_target.map(TileTarget::in_words).unwrap_or_default()
            ))?;
        }
        let mut answer = console.ask(dialogue::prompt(&trial.state))?;
        if let Some(prompt) = dialogue::follow_up(&trial.state, &answer) {
            answer = format!("{answer} {}", console.ask(prompt)?);
        }
        match &*answer.to_lowercase() {
            "skip" => break,
            "help" | "?" => console.say(format!("{}\n{HELP}", trial.introduction()))?,
            "retry" | "undo" => trial.retry(),
            "reset" => trial.reset(),
            "hint" => {
                let advice = trial.hint(coach);
                console.say(advice_in_words(&trial.state, advice))?;
            }
            _ => match dialogue::read_moves(&trial.state, &answer) {
                Ok(choices) => make_moves(&mut trial, &choices, console)?,
                Err(invalid) => console.say(invalid.sentence())?,
            },
        }
    }
    let next = trial.next();
    if next.is_none() {
        console.say(trial.farewell())?;
    }
    Ok(next)
}

fn make_moves(trial: &mut Trial, choices: &[Move], console: &mut Console) -> Result<(), Stop> {
    for &choice in choices {
        let (board, mut events) = (trial.state.board().clone(), Events::kept());
        if let Err(refusal) = trial.play(choice, &mut events) {
            return console.say(refusal);
        }
        narrate_all(&trial.state, board, &events.into_vec(), console)?;
        match trial.outcome.clone() {
            Some(Outcome::Solved(words)) => return console.say(words),
            Some(Outcome::Missed(words)) => {
                trial.retry();
                return console.say(format!("{words} Try again."));
            }
            None => {}
        }
    }
    Ok(())
}
