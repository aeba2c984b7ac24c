//! What a lesson or practice adds to a conversation: its introduction, its task, and the way on.

use super::game::Conversation;
use crate::coach::TileTarget;
use crate::engine::text::{capitalised, counted};
use crate::session::{Aim, Command, DrillPosition, Launch, Restart};
use crate::stop::Stop;

pub const HELP: &str = "Besides a move, you can answer: hint, undo, retry, skip, help, quit.";

impl Conversation<'_> {
    pub fn introduce_drill(&mut self, position: &DrillPosition) -> Result<(), Stop> {
        let is_first = position.drill.nth == 0;
        self.console.say(position.drill.title())?;
        if is_first || position.lesson().is_none() {
            self.console.say(position.introduction())?;
        }
        if is_first { self.console.say(HELP) } else { Ok(()) }
    }

    /// Says what is asked for, and in a guided exercise the next step.
    pub fn say_task(&mut self) -> Result<(), Stop> {
        let session = self.controller.session();
        let (Some(position), Some(Aim { task, moves_left })) = (session.drill(), session.aim()) else { return Ok(()) };
        let limit = moves_left.map(|left| format!(", with {}", counted(left as u64, session.variant().info.turn)));
        self.console.say(format!("{task}{}.", limit.unwrap_or_default()))?;
        let Some(step) = &position.guidance else { return Ok(()) };
        let target = step.tile_target.map(TileTarget::in_words).unwrap_or_default();
        self.console.say(format!("{}. {target}", capitalised(&step.why)))
    }

    /// Gives the verdict on a try, and then starts another or the next position. Returns whether there is one.
    pub fn go_on_from_drill(&mut self) -> Result<bool, Stop> {
        self.catch_up()?;
        let Some(position) = self.session().drill().cloned() else { return Ok(false) };
        match &position.verdict {
            Some(verdict) if verdict.is_good => self.console.say(verdict)?,
            Some(verdict) => {
                self.console.say(format!("{verdict} Try again."))?;
                return self.command(Command::Restart(Restart::SameDeal));
            }
            None => {}
        }
        match position.next() {
            Some(next) => self.switch_to(Launch::Drill(next)).map(|()| true),
            None => self.console.say(position.farewell()).map(|()| false),
        }
    }
}
