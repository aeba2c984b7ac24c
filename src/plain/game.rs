//! A game played by question and answer.

use std::time::Duration;

use super::dialogue::BOARD_HELP;
use super::narration::{advice_in_words, introduce, narrate_all, report_move};
use super::{Console, dialogue, drill};
use crate::clock::Now;
use crate::coach::{HintStyle, JobHandle};
use crate::engine::text::{Precision, counted};
use crate::engine::{Game, Rules};
use crate::games::Move;
use crate::games::help::{self, HelpPart};
use crate::games::slide::Transcript;
use crate::progress::{Friends, Outcome, ScoreGroup, Table};
use crate::session::{
    Command, Controller, Field, Launch, Readiness, Restart, Services, Session, Update, check_raceable,
};
use crate::stop::Stop;
use crate::store::Summary;

const EARLIER_RESULTS: usize = 10;
const NAMED_RUNNERS: usize = 5;
const RACE_OFFER: &str = "'tilefall race --plain' races this game's ghost, and with --coach the coach. 'tilefall share --challenge' dares a friend to beat it.";
const ANSWER_OFFER: &str = "'tilefall share --challenge' prints your answer, which shows your friend who won.";
const METHOD_OFFER: &str =
    "\nNew to this? Answer 'method' for hints that teach a way to solve it, or try 'tilefall learn slide --plain'.";
const COMMANDS: [&str; 7] = ["undo", "redo", "hint", "reset", "retry", "help", "quit"];
const LIVE_COMMANDS: [&str; 3] = ["resign", "help", "quit"];
const GIVE_UP: &str = "give up";

fn help_text(session: &Session) -> String {
    if let Some(position) = session.drill() {
        return format!("{}\n{}\n{BOARD_HELP}", position.introduction(), drill::HELP);
    }
    let page = session.variant().help;
    let (page, commands) =
        if session.live().is_some() { (help::for_live_game(page), &LIVE_COMMANDS[..]) } else { (page, &COMMANDS[..]) };
    let lines = help::parts(page).map(|part| match part {
        HelpPart::Heading(text) | HelpPart::Paragraph(text) => format!("{text}\n"),
        HelpPart::Tiles(tiles) => format!("  {}\n", tiles.replace('_', " ")),
    });
    let mut commands = commands.to_vec();
    if session.counts_tries() {
        commands.push(GIVE_UP);
    }
    format!("{}\nBesides a move, you can answer: {}.\n{BOARD_HELP}", lines.collect::<String>(), commands.join(", "))
}

/// Plays until the player quits or the last game ends. Returns `false` if there is no save that can be resumed.
pub fn play(launch: Launch, hints: HintStyle, services: &Services, console: &mut Console) -> Result<bool, Stop> {
    let Some(controller) = launch.open(services, Now::read())? else { return Ok(false) };
    Conversation::hold(controller, hints, services, console).map(|()| true)
}

/// A run of games in line mode.
pub(super) struct Conversation<'a> {
    pub controller: Controller,
    pub services: &'a Services,
    pub console: &'a mut Console,
    hints: HintStyle,
    /// The friends who have played this daily.
    field: Field,
    /// Set by the first hint in a mode with a method, so that the method is offered at most once.
    knows_of_method: bool,
    /// What was last said of a live friend, so that it is said once.
    pub friend_news: Option<String>,
}

/// What an answer led to.
enum AnswerEffect {
    Changed,
    AskAgain,
    /// The player passes over a position of a drill.
    Skipped,
    /// A move was named although the game is over. See [`dialogue::asks_after_the_end`].
    AfterTheEnd(Move),
}

impl Conversation<'_> {
    /// Plays a game and those that follow it, and then leaves.
    pub fn hold(
        controller: Controller,
        hints: HintStyle,
        services: &Services,
        console: &mut Console,
    ) -> Result<(), Stop> {
        let header = &controller.session().played().header;
        let field = match header.daily {
            Some(_) => Field::of(header, &Friends::read(&services.store.refresh_with_friends())),
            None => Field::default(),
        };
        let mut conversation =
            Conversation { controller, services, console, hints, field, knows_of_method: false, friend_news: None };
        let outcome = conversation.run();
        conversation.controller.leave(Now::read());
        outcome
    }

    pub fn session(&self) -> &Session {
        self.controller.session()
    }

    fn run(&mut self) -> Result<(), Stop> {
        self.command(Command::LeaveUntimed)?;
        self.open()?;
        loop {
            let after_the_end = self.play_to_the_end()?;
            if self.session().drill().is_some() {
                if self.go_on_from_drill()? {
                    continue;
                }
                return Ok(());
            }
            let forfeit = self.session().played().forfeit_in_words();
            self.console.say(forfeit.unwrap_or_else(|| dialogue::farewell(self.session().state(), after_the_end)))?;
            if self.session().live().is_some() {
                self.report_against_friend()?;
                self.offer_rematch()?;
            } else {
                self.catch_up()?;
                self.report_race()?;
                self.report_place()?;
                self.offer_another()?;
            }
            if self.session().is_over() {
                return Ok(());
            }
        }
    }

    /// Leaves this game for another.
    pub fn switch_to(&mut self, launch: Launch) -> Result<(), Stop> {
        self.controller.leave(Now::read());
        let Some(next) = launch.open(self.services, Now::read())? else { return Ok(()) };
        self.controller = next;
        self.command(Command::LeaveUntimed)?;
        self.open()
    }

    fn open(&mut self) -> Result<(), Stop> {
        if let Some(position) = self.session().drill().cloned() {
            return self.introduce_drill(&position);
        }
        self.introduce_friend()?;
        introduce(self.controller.session().setup(), self.console)?;
        self.introduce_stakes()?;
        let session = self.controller.session();
        if let Some(caveat) = session.caveat(Now::read()) {
            self.console.say(caveat)?;
        }
        narrate_all(session.state(), session.state().board_to_move().clone(), &session.opening, self.console)
    }

    /// Asks for moves until the game is over. Returns any move that was named after its end.
    fn play_to_the_end(&mut self) -> Result<Option<Move>, Stop> {
        loop {
            self.wait_for_own_turn()?;
            let is_given_up = self.session().played().forfeit_in_words().is_some();
            let asks_anyway = dialogue::asks_after_the_end(self.session().state()) && self.session().drill().is_none();
            if is_given_up || (self.session().is_over() && !asks_anyway) {
                return Ok(None);
            }
            self.report_race()?;
            self.report_field()?;
            self.console.say(dialogue::position(self.session().state()))?;
            self.say_task()?;
            loop {
                self.console.warn(self.services.store.take_notices());
                let answer = self.console.ask(dialogue::prompt(self.session().state()))?;
                let was_at_stake = self.session().played().is_at_stake();
                let effect = self.respond(&answer)?;
                // A script is only told, since a question would take an answer that it meant for the game.
                let aids = self.session().played().aids;
                let had_help = aids.hint || (aids.undo && !self.session().counts_tries());
                if was_at_stake && had_help && !self.is_puzzle_practice() {
                    self.console.warn(["Your daily result is now marked as assisted.".to_owned()]);
                }
                match effect {
                    AnswerEffect::Changed => break,
                    AnswerEffect::AskAgain => {}
                    AnswerEffect::Skipped => return Ok(None),
                    AnswerEffect::AfterTheEnd(choice) => return Ok(Some(choice)),
                }
            }
        }
    }

    /// Gives the game a command, and says what comes of it. Returns whether it was taken.
    pub fn command(&mut self, command: Command) -> Result<bool, Stop> {
        match self.controller.command(command, Now::read()) {
            Ok(Some(update)) => self.narrate(update).map(|()| true),
            Ok(None) => Ok(true),
            Err(refused) => self.console.say(refused.why).map(|()| false),
        }
    }

    /// Says what a bot or a friend has done meanwhile.
    pub fn catch_up(&mut self) -> Result<(), Stop> {
        while let Some(update) = self.controller.poll(Readiness::Waiting, Now::read()) {
            self.narrate(update)?;
        }
        Ok(())
    }

    fn narrate(&mut self, update: Update) -> Result<(), Stop> {
        match update {
            Update::Moved { before, choice, events, rival } => {
                if let Some(rival) = rival {
                    self.console.say(format!("{rival} plays {}.", before.describe(choice)))?;
                }
                report_move(self.controller.session().round(), before.board_to_move().clone(), &events, self.console)
            }
            Update::ResetUndone => self.console.say("The earlier game is back."),
            Update::Restarted { .. } | Update::RematchBegun => self.open(),
            Update::Reopened => self.introduce_stakes(),
            Update::MoveUndone | Update::Forfeited | Update::Filed => Ok(()),
        }
    }

    /// Says how a race stands, or how it has ended.
    pub fn report_race(&mut self) -> Result<(), Stop> {
        self.controller.update_race(Now::read());
        let Some(race) = self.controller.session().race() else { return Ok(()) };
        let lead = race.result(self.session().played()).unwrap_or_else(|| race.lead());
        self.console.say(format!("Race: {} ({}: {})", lead.words, race.racer.name(), race.rival_in_words()))
    }

    fn report_place(&mut self) -> Result<(), Stop> {
        let header = &self.controller.session().played().header;
        let view = header.daily.map(|_| self.services.store.refresh_with_friends());
        let place = view.and_then(|view| Table::place_in_words(header, &Friends::read(&view), Now::read()));
        place.map_or(Ok(()), |[place, week]| self.console.say(format!("{place}. {week}.")))
    }

    fn report_field(&mut self) -> Result<(), Stop> {
        let session = self.controller.session();
        let Some(standings) = self.field.standings(session.played(), Duration::ZERO) else { return Ok(()) };
        if session.state().turns() == 0 {
            return Ok(());
        }
        let overtaking = standings.overtaking.as_ref().map_or(String::new(), |words| format!(" {words}"));
        self.console.say(format!("{}.{overtaking}", standings.in_words(NAMED_RUNNERS)))
    }

    /// Starts another game if the player wants one. Otherwise it tells a person how to race this game: a script has no
    /// use for that, and may count on its game's last line.
    fn offer_another(&mut self) -> Result<(), Stop> {
        if let Some(stakes) = self.stakes() {
            return self.go_on_from_puzzle(&stakes);
        }
        if self.wants_another()? {
            return self.command(Command::Restart(Restart::NewDeal)).map(drop);
        }
        if !self.console.has_person() || check_raceable(self.session().setup()).is_err() {
            return Ok(());
        }
        self.console.say(if self.session().played().header.friend.is_some() { ANSWER_OFFER } else { RACE_OFFER })
    }

    fn respond(&mut self, answer: &str) -> Result<AnswerEffect, Stop> {
        let word = answer.to_lowercase();
        if self.is_help_declined(&word)? {
            return Ok(AnswerEffect::AskAgain);
        }
        let remark = match word.as_str() {
            "help" | "?" => help_text(self.session()),
            "board" => dialogue::position(self.session().state()),
            "hint" => self.hint(),
            word if self.session().variant().has_method()
                && let Ok(style) = word.parse() =>
            {
                self.hints = style;
                self.hint()
            }
            "copy" if let Some(Transcript { scramble, solution }) = self.session().played().transcript() => {
                format!("Scramble: {scramble}\nSolution: {solution}")
            }
            "resign" if self.session().live().is_some() => return self.change_game(Command::Resign),
            "undo" => return self.change_game(Command::Undo),
            "redo" => return self.change_game(Command::Redo),
            "reset" => return self.change_game(Command::Restart(Restart::NewDeal)),
            "retry" => return self.change_game(Command::Restart(Restart::SameDeal)),
            "skip" if self.session().drill().is_some() => return Ok(AnswerEffect::Skipped),
            GIVE_UP | "skip" | "resign" if self.session().counts_tries() => return self.change_game(Command::GiveUp),
            _ => return self.respond_to_move(answer),
        };
        self.console.say(remark)?;
        Ok(AnswerEffect::AskAgain)
    }

    /// Help spoils the one daily result that counts, so a person is asked first.
    fn is_help_declined(&mut self, word: &str) -> Result<bool, Stop> {
        let is_hint = word == "hint" || (self.session().variant().has_method() && word.parse::<HintStyle>().is_ok());
        let help = if is_hint { Some(Command::Hint) } else { (word == "undo").then_some(Command::Undo) };
        let spoils_daily =
            help.is_some_and(|help| self.session().would_spoil_daily(help)) && !self.is_puzzle_practice();
        let question = "That marks your daily as assisted. Enter y to go on, or n to do without: ";
        Ok(spoils_daily && self.console.has_person() && !self.console.confirm(question)?)
    }

    fn change_game(&mut self, command: Command) -> Result<AnswerEffect, Stop> {
        let ends_try = command != Command::Redo && self.session().has_try_under_way();
        if command != Command::GiveUp
            && ends_try
            && let Some(stakes) = self.stakes().filter(|stakes| !stakes.is_practice())
        {
            self.command(Command::GiveUp)?;
            self.console.say(stakes.verdict(&Summary::of(self.session().played())))?;
        }
        Ok(if self.command(command)? { AnswerEffect::Changed } else { AnswerEffect::AskAgain })
    }

    /// Responds to an answer that is not a command.
    fn respond_to_move(&mut self, answer: &str) -> Result<AnswerEffect, Stop> {
        if let Some(prompt) = dialogue::follow_up(self.session().state(), answer) {
            return self.complete(answer, prompt);
        }
        match dialogue::read_moves(self.session().state(), answer) {
            Ok(choices) => self.make_moves(&choices),
            Err(invalid) => {
                self.console.say(invalid.sentence())?;
                Ok(AnswerEffect::AskAgain)
            }
        }
    }

    /// Asks for the second half of a move. A command in its place drops the first half.
    fn complete(&mut self, first_half: &str, prompt: &str) -> Result<AnswerEffect, Stop> {
        loop {
            let answer = dialogue::ask_second_half(self.controller.session().state(), prompt, self.console)?;
            if COMMANDS
                .iter()
                .chain(&LIVE_COMMANDS)
                .chain([&GIVE_UP])
                .any(|command| command.eq_ignore_ascii_case(&answer))
            {
                return self.respond(&answer);
            }
            match dialogue::read_moves(self.session().state(), &format!("{first_half} {answer}")) {
                Ok(choices) => return self.make_moves(&choices),
                Err(invalid) => self.console.say(invalid.sentence())?,
            }
        }
    }

    fn make_moves(&mut self, choices: &[Move]) -> Result<AnswerEffect, Stop> {
        let mut effect = AnswerEffect::AskAgain;
        for &choice in choices {
            if self.session().is_over() {
                return Ok(if matches!(effect, AnswerEffect::AskAgain) {
                    AnswerEffect::AfterTheEnd(choice)
                } else {
                    effect
                });
            }
            if !self.command(Command::Play(choice))? {
                break;
            }
            effect = AnswerEffect::Changed;
        }
        Ok(effect)
    }

    fn hint(&mut self) -> String {
        let update = match self.controller.command(Command::Hint, Now::read()) {
            Ok(update) => update,
            Err(refused) => return refused.why,
        };
        let state = self.controller.session().state();
        let advice = self.session().hint_search(&self.services.coach, self.hints)(&JobHandle::default());
        let building = self.services.coach.tables.percent_built();
        self.console.warn(building.map(|percent| format!("Building the tables for exact hints: {percent}%.")));
        let mut words = advice_in_words(state, advice);
        if update.is_some() {
            words = format!("Back at the start:\n{}\n{words}", dialogue::position(state));
        }
        if self.session().variant().has_method() && self.session().aim().is_none() && !self.knows_of_method {
            self.knows_of_method = true;
            if self.hints == HintStyle::Shortest {
                words += METHOD_OFFER;
            }
        }
        words
    }

    /// Says what a game has earned, and asks about another where that is the custom.
    fn wants_another(&mut self) -> Result<bool, Stop> {
        let result = Summary::of(self.session().played());
        match result.outcome() {
            Outcome::PuzzleStuck { .. } => return self.console.confirm("Retry? (y/n): "),
            Outcome::LevelFailed { .. } => return self.console.confirm("Try again? (y/n): "),
            Outcome::Finished { .. } if result.setup().game == Game::Swap && result.header.daily.is_none() => {
                self.list_earlier_results(result)?;
                return self.console.confirm("Play again? (y/n): ");
            }
            Outcome::PuzzleSolved { puzzle, stars: Some(stars) } => {
                self.console.say(format!("Par {}: {}.", puzzle.par, counted(stars.0, "star")))?;
            }
            Outcome::LevelPassed { level, stars } => {
                let [second, third] = level.stars;
                let stars = counted(stars.0, "star");
                self.console.say(format!("{stars}. Unassisted, {second} points earn two and {third} three."))?;
            }
            _ => {}
        }
        Ok(false)
    }

    fn list_earlier_results(&mut self, result: Summary) -> Result<(), Stop> {
        let mut earlier = ScoreGroup::of(&self.services.store.refresh().history, result.setup());
        earlier.games.retain(|game| game.header.started != result.header.started);
        if let Some(news) = earlier.bests().news(&result) {
            self.console.say(news)?;
        }
        self.console.say(if earlier.games.is_empty() { "Earlier results: none yet." } else { "Earlier results:" })?;
        let first = earlier.games.len().saturating_sub(EARLIER_RESULTS);
        for (index, game) in earlier.games.iter().enumerate().skip(first) {
            self.console.say(format!("Game {}: {}", index + 1, game.in_words_marked(Precision::Tenths)))?;
        }
        self.console.warn(self.services.store.take_notices());
        Ok(())
    }
}
