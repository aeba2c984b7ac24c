//! What input and time do on the game screen.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::panel::Choice;
use super::state::{Phase, Play, Tone};
use crate::engine::{Invalid, Pos, Seed, Setup, SetupKind};
use crate::games::swap::journey::levels;
use crate::games::{Figure, Hints, puzzles, variant_of};
use crate::session::{Launch, Restart, Unfinished, save_for_a_friend};
use crate::settings::Action;
use crate::tui::context::{Context, FRAME, PROGRESS_FRAME};
use crate::tui::games::{control, plays_with_select, pointer_moves};
use crate::tui::input::{Input, Target, TextInput};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::ui::Ui;
use crate::tui::widgets::Picker;

const SCROLL_STEP: usize = 3;
const CLOCK_TICK: Duration = Duration::from_millis(100);
/// Keys that come faster than this are held down or mashed.
const FRESH_KEY_GAP: Duration = Duration::from_millis(300);

impl Play {
    fn choose(&mut self, choice: Choice, context: &mut Context) -> Nav {
        let game = self.session.setup().game;
        match choice {
            Choice::Resume => Nav::Stay,
            Choice::Do(action) => self.ask_or_act(action, context),
            Choice::Confirm(action) => self.act(action, context),
            Choice::NextPuzzle(number) => {
                puzzles::setup(game, number).map_or(Nav::Stay, |setup| Nav::Go(Route::Game(Launch::deal(setup))))
            }
            Choice::NextLevel(number) => levels::setup(number, Seed::fresh())
                .map_or(Nav::Stay, |setup| Nav::Go(Route::Game(Launch::deal(setup)))),
            Choice::LevelMap(chosen) => Nav::Go(Route::Levels { chosen, seed: None }),
            Choice::Daily(daily, date) => Nav::Go(Route::Daily(daily, date)),
            Choice::NextOpponent(opponent) => {
                let setup = Setup { kind: SetupKind::Match(opponent), ..self.session.setup().next_deal() };
                Nav::Go(Route::Game(Launch::deal(setup)))
            }
            Choice::Ladder => Nav::Go(Route::Ladder(variant_of(self.session.setup()))),
            Choice::PuzzleMap => Nav::Go(Route::Puzzles(game)),
            Choice::Calendar(date) => Nav::Go(Route::Calendar { date, chosen: None }),
        }
    }

    /// Help spoils the one daily result that counts, so it takes a second step.
    fn ask_or_act(&mut self, action: Action, context: &mut Context) -> Nav {
        let played = self.session.played();
        let is_help = matches!(action, Action::Hint | Action::Watch) || (action == Action::Undo && played.is_touched());
        if played.is_at_stake() && is_help {
            self.phase = Phase::Asking(action);
            self.panel = Picker::default();
            return Nav::Stay;
        }
        self.act(action, context)
    }

    /// Whether this is one move too many, which must not dismiss a result that has not been seen.
    fn is_left_over(&mut self, input: Input, now: Instant) -> bool {
        let could_be_move = matches!(
            input,
            Input::Act(Action::Move(_) | Action::Push(_) | Action::Column(_))
                | Input::Click(Target::Cell(_) | Target::Item(_))
        ) || (input == Input::Act(Action::Select) && plays_with_select(self.session.state()));
        match self.ignore_input_until {
            Some(until) if could_be_move && self.session.is_over() && (now < until || self.boards.is_behind()) => {
                self.ignore_input_until = Some(until.max(now + FRESH_KEY_GAP));
                true
            }
            _ => false,
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        let is_over = self.session.is_over();
        match action {
            Action::Hint | Action::Watch
                if !is_over && let Hints::Withheld(why_none) = variant_of(self.session.setup()).hints =>
            {
                self.say(why_none, Tone::Remark)
            }
            Action::Undo => self.undo(context),
            Action::Redo => self.redo(context),
            Action::Hint => {
                self.hurry_opponent(context);
                self.think(context);
            }
            Action::Watch if !is_over => self.phase = Phase::Watching { last_advice: String::new() },
            Action::Watch => return self.race(Launch::race_coach(self.session.setup())),
            Action::Race if is_over => return self.race(Launch::race_record(self.session.played().record())),
            Action::Share if is_over => match save_for_a_friend(&self.session.played().record(), &context.store) {
                Ok(place) => self.say(place, Tone::Remark),
                Err(why_not) => self.say(why_not, Tone::Warning),
            },
            Action::Race | Action::Share => self.say("Finish the game first.", Tone::Remark),
            Action::Reset => self.restart(Restart::NewDeal, context),
            Action::Retry => self.restart(Restart::SameDeal, context),
            Action::Pause if !is_over => self.pause(context.now),
            Action::Help => return Nav::Go(Route::Help(variant_of(self.session.setup()))),
            Action::Learn => return Nav::Go(Route::Learn(Some(self.session.setup().game))),
            Action::Review if is_over => {
                self.session.note_review();
                return Nav::Go(Route::Review(self.session.played().record()));
            }
            Action::Review => self.say("The review is ready when the game is over.", Tone::Remark),
            Action::Copy => self.copy(context),
            Action::Switch if variant_of(self.session.setup()).has_method() => self.switch_hints(context),
            Action::ScrollUp => self.log_scrolled += SCROLL_STEP,
            Action::ScrollDown => self.log_scrolled = self.log_scrolled.saturating_sub(SCROLL_STEP),
            Action::Back if self.boards.view_mut().put_down() => {}
            Action::Back => return Nav::Go(Route::Home),
            Action::Quit => return Nav::Quit,
            _ => {}
        }
        Nav::Stay
    }

    fn hurry_opponent(&mut self, context: &Context) {
        if self.session.is_rivals_turn() {
            let choice = self.rival.answer_now(&self.session, context);
            self.make_reply(choice, context);
        }
    }

    fn race(&mut self, launch: Result<Launch, Invalid>) -> Nav {
        match launch {
            Ok(launch) => Nav::Go(Route::Game(launch)),
            Err(cause) => {
                self.say(cause.sentence(), Tone::Remark);
                Nav::Stay
            }
        }
    }

    /// Input while the pause panel or the end panel is up.
    fn steer_panel(&mut self, input: Input, context: &mut Context) -> Nav {
        let choices = self.choices();
        let choice = match input {
            Input::Act(Action::Pause | Action::Back) if !self.session.is_over() => Choice::Resume,
            // A key that is held down must not answer its own question.
            Input::Act(action) if matches!(self.phase, Phase::Asking(asked) if asked == action) => return Nav::Stay,
            Input::Act(Action::Move(_) | Action::Select) | Input::Click(_) => {
                if !self.panel.handle_input(input, choices.len()) {
                    return Nav::Stay;
                }
                choices[self.panel.chosen].1
            }
            Input::Act(action @ (Action::ScrollUp | Action::ScrollDown)) => return self.act(action, context),
            Input::Act(Action::Push(_) | Action::Column(_)) | Input::Drag(_) | Input::Other => return Nav::Stay,
            Input::Act(action) => Choice::Do(action),
        };
        self.unpause(context.now);
        self.choose(choice, context)
    }

    /// Hurries the animation on, and tells whether that used the input up.
    fn hurry(&mut self, input: Input, now: Instant) -> bool {
        let skips_all_sets = input == Input::Act(Action::Back) && self.boards.is_waiting_at_set();
        if !skips_all_sets && self.boards.pass_set(now) {
            return true;
        }
        self.boards.skip();
        skips_all_sets
    }
}

impl Screen for Play {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let is_drag = matches!(input, Input::Drag(_));
        // The end of a click is no new input: it must not cut the click's own animation short.
        if self.boards.view_mut().pan(input) || (is_drag && (self.boards.is_behind() || self.is_watching())) {
            return Nav::Stay;
        }
        let is_left_over = self.is_left_over(input, context.now);
        if self.hurry(input, context.now) || is_left_over {
            return Nav::Stay;
        }
        if !is_drag {
            self.message = None;
            self.boards.view_mut().follows_hint = false;
        }
        if self.is_watching() {
            self.stop_watching();
            if matches!(input, Input::Act(Action::Watch | Action::Back)) {
                return Nav::Stay;
            }
        }
        if matches!(self.phase, Phase::Paused | Phase::Asking(_)) || self.session.is_over() {
            return self.steer_panel(input, context);
        }
        if let Some(choice) =
            control(self.session.state(), &mut self.boards.view_mut().cursor, input, context.settings())
        {
            self.hurry_opponent(context);
            if !self.session.is_over() {
                self.make_move(choice, context);
            }
        } else if let Input::Act(action) = input {
            return self.ask_or_act(action, context);
        }
        Nav::Stay
    }

    fn hover(&mut self, from: Option<Pos>, to: Pos, context: &mut Context) -> bool {
        if !matches!(self.phase, Phase::Playing) {
            return false;
        }
        let stroke = pointer_moves(self.session.state(), from, to, context.settings());
        for &choice in &stroke {
            if !self.session.is_over() {
                self.message = None;
                self.make_move(choice, context);
                // The tiles have to be where the pointer expects them.
                self.boards.skip();
            }
        }
        self.boards.view_mut().hover(self.session.state(), to) || !stroke.is_empty()
    }

    fn write(&mut self, text_input: TextInput, _: &mut Context) -> Option<Nav> {
        if let TextInput::Pasted(text) = text_input { self.paste(text) } else { None }
    }

    fn tick(&mut self, context: &mut Context) {
        self.boards.advance(context.now);
        self.past.collect();
        self.show_caveat(context);
        if self.session.is_rivals_turn()
            && let Some(choice) = self.rival.poll(&self.session, context)
            && !self.boards.is_busy()
            && !matches!(self.phase, Phase::Paused)
        {
            self.make_reply(choice, context);
        }
        self.rival.tick_race(&mut self.session, self.boards.is_behind(), context);
        self.tick_coach(context);
        if let Phase::Ended { confetti } = &mut self.phase {
            confetti.take_if(|confetti| confetti.is_over(context.now));
        } else if self.session.is_over() && !self.boards.is_behind() {
            self.on_game_over(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        self.draw_all(ui, area, context);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let now = context.now;
        let confetti = matches!(self.phase, Phase::Ended { confetti: Some(_) }).then_some(now + FRAME);
        let shows_clock =
            self.session.is_clock_running() && variant_of(self.session.setup()).figures.contains(&Figure::Time);
        let into_tick = Duration::from_nanos((self.session.clock(now).as_nanos() % CLOCK_TICK.as_nanos()) as u64);
        let next_tick = shows_clock.then(|| now + CLOCK_TICK - into_tick);
        let building = context.coach.tables.percent_built().map(|_| now + PROGRESS_FRAME);
        [
            self.boards.next_frame(now),
            self.rival.next_frame(&self.session, now),
            confetti,
            next_tick,
            building,
            self.coach_due(context),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn hidden(&mut self, context: &mut Context) {
        self.stop_watching();
        self.session.pause(context.now);
    }

    fn shown(&mut self, context: &mut Context) {
        if !matches!(self.phase, Phase::Paused) {
            self.session.unpause(context.now);
        }
    }

    fn unfinished(&self) -> Option<Unfinished> {
        (!self.session.is_over()).then(|| Unfinished::of(self.session.played()))
    }
}
