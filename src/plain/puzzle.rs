//! What a rated or a daily puzzle adds to a conversation: its stakes, its verdict, and the way on.

use super::game::Conversation;
use super::replay;
use crate::clock::Now;
use crate::engine::text::capitalised;
use crate::games::puzzles;
use crate::progress::{PuzzleStakes, next_puzzle_in_words};
use crate::session::{Command, Launch, Restart};
use crate::stop::Stop;
use crate::store::Summary;

impl Conversation<'_> {
    pub fn stakes(&self) -> Option<PuzzleStakes> {
        let header = &self.session().played().header;
        puzzles::appraisal(&header.setup)?;
        PuzzleStakes::of(&self.services.store.refresh().history, header)
    }

    pub fn is_puzzle_practice(&self) -> bool {
        self.stakes().is_some_and(|stakes| stakes.is_practice())
    }

    pub fn introduce_stakes(&mut self) -> Result<(), Stop> {
        let Some(stakes) = self.stakes() else { return Ok(()) };
        let rule = if stakes.is_practice() { "" } else { " Undo, retry or 'give up' ends a try." };
        self.console.say(format!("{}.{rule}", capitalised(&stakes.in_words())))
    }

    /// Gives the verdict on a try that has ended, and starts whatever the player wants next.
    pub fn go_on_from_puzzle(&mut self, stakes: &PuzzleStakes) -> Result<(), Stop> {
        let result = Summary::of(self.session().played());
        self.console.say(stakes.verdict(&result))?;
        let has_tries_left = stakes.has_tries_left(&result);
        let is_rated = puzzles::is_rated(result.setup());
        let prompt = if has_tries_left {
            "Enter nothing to try again, or undo or quit: "
        } else if is_rated {
            "Enter nothing for the next puzzle, or solution, retry or quit: "
        } else {
            "Enter nothing to finish, or solution or retry: "
        };
        if !has_tries_left
            && let Some(words) = result.header.daily.and_then(|date| next_puzzle_in_words(date, Now::read()))
        {
            self.console.say(words)?;
        }
        loop {
            match self.console.ask(prompt)?.to_lowercase().as_str() {
                "" | "y" | "yes" if has_tries_left => {
                    return self.command(Command::Restart(Restart::SameDeal)).map(drop);
                }
                "" | "y" | "yes" | "next" if is_rated => return self.switch_to(Launch::rated(result.setup().game)),
                "" | "n" | "no" => return Ok(()),
                "retry" | "reset" => return self.command(Command::Restart(Restart::SameDeal)).map(drop),
                "undo" => {
                    if self.command(Command::Undo)? {
                        return Ok(());
                    }
                }
                "solution" if !has_tries_left && let Some(solved) = puzzles::solved(&result.header) => {
                    self.console.without_listening(|console| replay(solved, console))?;
                }
                _ => self.console.say("That is not one of the choices.")?,
            }
        }
    }
}
