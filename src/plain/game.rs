//! A game played by question and answer.

use super::dialogue::BOARD_HELP;
use super::narration::{advice_in_words, introduce, narrate_all, report_move};
use super::{Console, dialogue};
use crate::clock::Now;
use crate::coach::{Coach, HintStyle, JobHandle};
use crate::engine::text::{Precision, counted};
use crate::engine::{Board, Event, Events, Game, Rules, Setup};
use crate::games::help::{self, HelpPart};
use crate::games::slide::Transcript;
use crate::games::{Move, variant_of};
use crate::progress::{Outcome, ScoreGroup};
use crate::session::{Launch, Restart, Session, Undone, check_raceable};
use crate::stop::Stop;
use crate::store::{Store, Summary};

const EARLIER_RESULTS: usize = 10;
const RACE_OFFER: &str = "'tilefall race --plain' races this game's ghost, and with --coach the coach. 'tilefall share --challenge' dares a friend to beat it.";
const ANSWER_OFFER: &str = "'tilefall share --challenge' prints your answer, which shows your friend who won.";
const METHOD_OFFER: &str =
    "\nNew to this? Answer 'method' for hints that teach a way to solve it, or try 'tilefall learn slide --plain'.";
const COMMANDS: [&str; 7] = ["undo", "redo", "hint", "reset", "retry", "help", "quit"];

fn help_text(setup: &Setup) -> String {
    let lines = help::parts(variant_of(setup).help).map(|part| match part {
        HelpPart::Heading(text) | HelpPart::Paragraph(text) => format!("{text}\n"),
        HelpPart::Tiles(tiles) => format!("  {}\n", tiles.replace('_', " ")),
    });
    format!("{}\nBesides a move, you can answer: {}.\n{BOARD_HELP}", lines.collect::<String>(), COMMANDS.join(", "))
}

/// Plays until the player quits or the last game ends. Returns `false` if the save turned out to be damaged.
pub fn play(
    launch: &Launch,
    hints: HintStyle,
    store: &Store,
    coach: &Coach,
    console: &mut Console,
) -> Result<bool, Stop> {
    let mut events = Events::kept();
    let Some(session) = launch.open(store, Now::read(), &mut events)? else { return Ok(false) };
    Conversation::hold(session, events.into_vec(), hints, store, coach, console).map(|()| true)
}

/// A run of games in line mode.
pub(super) struct Conversation<'a> {
    pub session: Session,
    pub store: &'a Store,
    coach: &'a Coach,
    /// Plays for the rival, so that its plan in Slide is not the one of the hints.
    rivals_coach: Coach,
    pub console: &'a mut Console,
    /// The earlier results on this board. They are read once, when the first game ends.
    earlier: Option<ScoreGroup>,
    hints: HintStyle,
    /// Set by the first hint in a mode with a method, so that the method is offered at most once.
    knows_of_method: bool,
    pub knows_friend_is_gone: bool,
}

/// What an answer led to.
enum AnswerEffect {
    Changed,
    AskAgain,
    /// A move was named although the game is over. See [`dialogue::asks_after_the_end`].
    AfterTheEnd(Move),
}

impl Conversation<'_> {
    /// Plays a session from its `opening` events on, and finishes all writing.
    pub fn hold(
        mut session: Session,
        opening: Vec<Event>,
        hints: HintStyle,
        store: &Store,
        coach: &Coach,
        console: &mut Console,
    ) -> Result<(), Stop> {
        session.leave_untimed();
        let mut conversation = Conversation {
            session,
            store,
            coach,
            rivals_coach: coach.colleague(),
            console,
            earlier: None,
            hints,
            knows_of_method: false,
            knows_friend_is_gone: false,
        };
        let outcome =
            if conversation.session.is_live() { conversation.run_live(&opening) } else { conversation.run(opening) };
        conversation.session.pause(Now::read());
        drop(conversation);
        store.finish();
        store.tidy();
        outcome
    }

    fn run(&mut self, mut opening: Vec<Event>) -> Result<(), Stop> {
        loop {
            self.open(&opening)?;
            let after_the_end = self.play_to_the_end()?;
            self.console.say(dialogue::farewell(self.session.state(), after_the_end))?;
            self.let_rival_move()?;
            self.report_race()?;
            if !self.wants_another()? {
                return self.offer_race();
            }
            opening = self.session.restart(Restart::NewDeal, Now::read())?;
        }
    }

    pub fn open(&mut self, events: &[Event]) -> Result<(), Stop> {
        introduce(self.session.setup(), self.console)?;
        if let Some(caveat) = self.session.caveat(Now::read()) {
            self.console.say(caveat)?;
        }
        narrate_all(self.session.state(), self.session.state().board_to_move().clone(), events, self.console)
    }

    /// Asks for moves until the game is over. Returns any move that was named after its end.
    pub fn play_to_the_end(&mut self) -> Result<Option<Move>, Stop> {
        while !self.session.is_over() || dialogue::asks_after_the_end(self.session.state()) {
            if self.session.is_live() {
                self.wait_for_own_turn()?;
            }
            self.let_rival_move()?;
            if self.session.is_over() && !dialogue::asks_after_the_end(self.session.state()) {
                break;
            }
            self.report_race()?;
            self.console.say(dialogue::position(self.session.state()))?;
            loop {
                self.console.warn(self.store.take_notices());
                let answer = self.console.ask(dialogue::prompt(self.session.state()))?;
                let was_at_stake = self.session.played().is_at_stake();
                let effect = self.respond(&answer)?;
                // A question here would take an answer that a script meant for the game.
                if was_at_stake && (self.session.played().aids.hint || self.session.played().aids.undo) {
                    self.console.warn(["Your daily result is now marked as assisted.".to_owned()]);
                }
                match effect {
                    AnswerEffect::Changed => break,
                    AnswerEffect::AskAgain => {}
                    AnswerEffect::AfterTheEnd(choice) => return Ok(Some(choice)),
                }
            }
        }
        Ok(None)
    }

    /// Plays every move that is due from the other side, and narrates those in the player's own game.
    fn let_rival_move(&mut self) -> Result<(), Stop> {
        while let Some((source, position)) = self.session.rival_to_move(Now::read()) {
            let before = position.clone();
            let choice = source.choose(&before, &self.rivals_coach, &JobHandle::default());
            let events = self.session.play_for_rival(choice, Now::read());
            if self.session.race().is_none() {
                let Some(choice) = choice else { break };
                self.console.say(format!("{} plays {}.", source.name(), before.describe(choice)))?;
                self.report(before.board_to_move().clone(), &events)?;
            }
        }
        Ok(())
    }

    /// Says how a race stands, or how it has ended.
    pub fn report_race(&mut self) -> Result<(), Stop> {
        self.session.update_race(Now::read());
        let Some(race) = self.session.race() else { return Ok(()) };
        let lead = race.result(self.session.played()).unwrap_or_else(|| race.lead());
        self.console.say(format!("Race: {} ({}: {})", lead.words, race.source.name(), race.rival_in_words()))
    }

    /// Tells a person how to race this game. A script has no use for that, and may count on its game's last line.
    fn offer_race(&mut self) -> Result<(), Stop> {
        if !self.console.has_person() || check_raceable(self.session.setup()).is_err() {
            return Ok(());
        }
        self.console.say(if self.session.played().header.friend.is_some() { ANSWER_OFFER } else { RACE_OFFER })
    }

    fn respond(&mut self, answer: &str) -> Result<AnswerEffect, Stop> {
        let now = Now::read();
        let board = self.session.state().board_to_move().clone();
        let remark = match answer.to_lowercase().as_str() {
            "help" | "?" => help_text(self.session.setup()),
            "board" => dialogue::position(self.session.state()),
            "hint" => self.hint(now),
            word if variant_of(self.session.setup()).has_method()
                && let Ok(style) = word.parse() =>
            {
                self.hints = style;
                self.hint(now)
            }
            "copy" if let Some(Transcript { scramble, solution }) = self.session.played().transcript() => {
                format!("Scramble: {scramble}\nSolution: {solution}")
            }
            "undo" => match self.session.undo(now) {
                Ok(Undone::Move) => return Ok(AnswerEffect::Changed),
                Ok(Undone::Reset) => {
                    return self.console.say("The earlier game is back.").map(|()| AnswerEffect::Changed);
                }
                Err(refusal) => refusal.0,
            },
            "redo" => match self.session.redo(now) {
                Ok(events) => return self.report(board, &events).map(|()| AnswerEffect::Changed),
                Err(refusal) => refusal.0,
            },
            command @ ("reset" | "retry") => {
                let restart = if command == "retry" { Restart::SameDeal } else { Restart::NewDeal };
                match self.session.restart(restart, now) {
                    Ok(events) => return self.open(&events).map(|()| AnswerEffect::Changed),
                    Err(cause) => cause.sentence(),
                }
            }
            _ => return self.respond_to_move(answer),
        };
        self.console.say(remark)?;
        Ok(AnswerEffect::AskAgain)
    }

    /// Responds to an answer that is not a command.
    fn respond_to_move(&mut self, answer: &str) -> Result<AnswerEffect, Stop> {
        if let Some(prompt) = dialogue::follow_up(self.session.state(), answer) {
            return self.complete(answer, prompt);
        }
        match dialogue::read_moves(self.session.state(), answer) {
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
            let answer = dialogue::ask_second_half(self.session.state(), prompt, self.console)?;
            if COMMANDS.contains(&answer.to_lowercase().as_str()) {
                return self.respond(&answer);
            }
            match dialogue::read_moves(self.session.state(), &format!("{first_half} {answer}")) {
                Ok(choices) => return self.make_moves(&choices),
                Err(invalid) => self.console.say(invalid.sentence())?,
            }
        }
    }

    fn make_moves(&mut self, choices: &[Move]) -> Result<AnswerEffect, Stop> {
        let mut effect = AnswerEffect::AskAgain;
        for &choice in choices {
            if self.session.is_over() {
                return Ok(if matches!(effect, AnswerEffect::AskAgain) {
                    AnswerEffect::AfterTheEnd(choice)
                } else {
                    effect
                });
            }
            let board = self.session.state().board_to_move().clone();
            match self.session.play(choice, Now::read()) {
                (events, Ok(())) => self.report(board, &events)?,
                (_, Err(refusal)) => return self.console.say(refusal).map(|()| effect),
            }
            effect = AnswerEffect::Changed;
        }
        Ok(effect)
    }

    pub fn report(&mut self, board_before: Board, events: &[Event]) -> Result<(), Stop> {
        report_move(self.session.round(), board_before, events, self.console)
    }

    fn hint(&mut self, now: Now) -> String {
        if let Some(why_none) = self.session.why_no_hints() {
            return why_none.into();
        }
        self.session.note_hint(now);
        let state = self.session.state();
        let advice = self.coach.hint(state, self.hints, &JobHandle::default());
        let building = self.coach.tables.percent_built();
        self.console.warn(building.map(|percent| format!("Building the tables for exact hints: {percent}%.")));
        let mut words = advice_in_words(state, advice);
        let setup = self.session.setup();
        if variant_of(setup).has_method() && !setup.is_puzzle() && !self.knows_of_method {
            self.knows_of_method = true;
            if self.hints == HintStyle::Shortest {
                words += METHOD_OFFER;
            }
        }
        words
    }

    /// Says what a game has earned, and asks about another where that is the custom.
    fn wants_another(&mut self) -> Result<bool, Stop> {
        let result = Summary::of(self.session.played());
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
        let earlier = self.earlier.get_or_insert_with(|| ScoreGroup::of(self.store.history(), result.setup()));
        earlier.games.retain(|game| game.header.started != result.header.started);
        if let Some(news) = earlier.bests().news(&result) {
            self.console.say(news)?;
        }
        self.console.say(if earlier.games.is_empty() { "Earlier results: none yet." } else { "Earlier results:" })?;
        let first = earlier.games.len().saturating_sub(EARLIER_RESULTS);
        for (index, game) in earlier.games.iter().enumerate().skip(first) {
            self.console.say(format!("Game {}: {}", index + 1, game.in_words_marked(Precision::Tenths)))?;
        }
        earlier.games.push(result);
        self.console.warn(self.store.take_notices());
        Ok(())
    }
}
