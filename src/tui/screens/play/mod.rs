//! The game screen, for every game and mode.

mod coaching;
mod draw;
mod panel;

use super::help::Help;
use super::review::ReviewScreen;
use super::{DailyScreen, PuzzleMap};
use crate::coach::{Advice, Hint};
use crate::engine::{Board, Event, Status};
use crate::games::{Figure, puzzles, variant_of};
use crate::progress::{Bests, Contest, Dailies};
use crate::session::{Launch, Restart, Session, Undone, Unfinished};
use crate::settings::{Action, Cascade, Speed};
use crate::store::Summary;
use crate::tui::animation::Tempo;
use crate::tui::canvas::Canvas;
use crate::tui::context::{Context, FRAME, Fetched, PROGRESS_FRAME, Task};
use crate::tui::games::Playable;
use crate::tui::screen::{Input, Nav, Screen, Target};
use crate::tui::table::Stage;
use crate::tui::widgets::{Confetti, List};
use jiff::tz::TimeZone;
use panel::Choice;
use ratatui::layout::Rect;
use std::time::{Duration, Instant};

const SCROLL_STEP: usize = 3;
/// Animation is this much shorter while the coach plays.
const COACH_HASTE: f32 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Remark,
    Advice,
    Warning,
}

/// What the history says about this game's contest.
#[derive(Default)]
struct Past {
    contest: Contest,
    /// Worked out once: a frame must not cost more with a long history.
    bests: Bests,
    share_line: Option<String>,
}

pub struct Play<G: Playable> {
    session: Session<G>,
    cursor: G::Cursor,
    stage: Stage,
    message: Option<(String, Tone)>,
    thinking: Option<Task<Advice<G::Move>>>,
    hint: Option<(Hint<G::Move>, Instant)>,
    /// On a board that scrolls, the view goes to a new hint, and back to the cursor at the next input.
    hint_in_view: bool,
    /// The coach is making the moves.
    watching: bool,
    /// Why the coach made the move that is being shown.
    last_advice: String,
    /// While paused: whether the clock is to run again afterwards.
    paused: Option<bool>,
    /// The same, while another screen is on top.
    was_ticking: bool,
    /// The entries of the pause panel or the end panel.
    panel: List,
    log_scrolled: usize,
    past: Fetched<Past>,
    /// Whether the end has been met with its panel and, if deserved, its confetti.
    end_shown: bool,
    confetti: Option<Confetti>,
}

fn look_up_past<G: Playable>(session: &Session<G>, context: &Context) -> Fetched<Past> {
    let header = session.played().header.clone();
    context.fetch(move |store, _| {
        let history = store.tidy();
        let share_line = header
            .daily
            .and_then(|date| Dailies::of(&history, &TimeZone::system()).share_line(date, header.setup.game));
        let mut contest = Contest::of(history, &header.setup);
        contest.games.retain(|game| game.header.started != header.started);
        Past { bests: contest.bests(), contest, share_line }
    })
}

impl<G: Playable> Play<G> {
    pub fn new(session: Session<G>, opening: &[Event], context: &mut Context) -> Self {
        let header = &session.played().header;
        context.dailies.extend(header.daily.map(|date| (date, header.setup.game)));
        let mut play = Self {
            past: look_up_past(&session, context),
            cursor: G::Cursor::default(),
            stage: Stage::default(),
            message: None,
            thinking: None,
            hint: None,
            hint_in_view: false,
            watching: false,
            last_advice: String::new(),
            paused: None,
            was_ticking: false,
            panel: List::default(),
            log_scrolled: 0,
            end_shown: false,
            confetti: None,
            session,
        };
        play.pass_on_news(opening);
        play
    }

    fn say(&mut self, text: impl Into<String>, tone: Tone) {
        self.message = Some((text.into(), tone));
    }

    fn pass_on_news(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Redealt { why, .. } => self.say(*why, Tone::Advice),
                Event::Announced { news, .. } => self.say(news, Tone::Advice),
                _ => {}
            }
        }
    }

    /// Forgets what was about the position before.
    fn position_changed(&mut self) {
        (self.hint, self.thinking, self.confetti, self.stage.animation) = (None, None, None, None);
        (self.log_scrolled, self.end_shown) = (0, false);
        G::let_go(&mut self.cursor);
    }

    fn show(&mut self, before: Board, events: Vec<Event>, context: &Context) {
        self.pass_on_news(&events);
        let waits = context.settings().cascade == Cascade::Step && !self.watching;
        let tempo = Tempo(Tempo::from(context.settings().speed).0 * if self.watching { COACH_HASTE } else { 1.0 });
        self.stage.perform(before, events, tempo, waits, context.now);
    }

    fn make_move(&mut self, choice: G::Move, context: &Context) {
        let before = self.session.state().board().clone();
        let (events, outcome) = self.session.play(choice, context.now);
        match outcome {
            Ok(()) => self.position_changed(),
            Err(refusal) => self.say(refusal.0, Tone::Warning),
        }
        self.show(before, events, context);
    }

    fn undo(&mut self, context: &Context) {
        let was_over = self.session.is_over();
        match self.session.undo(context.now) {
            Err(refusal) => return self.say(refusal.0, Tone::Remark),
            Ok(Undone::Reset) => self.say("The earlier game is back.", Tone::Remark),
            Ok(Undone::Move) if was_over => {
                self.say("The result is kept. From here on, this is an assisted game.", Tone::Remark)
            }
            Ok(Undone::Move) => return self.position_changed(),
        }
        self.position_changed();
        self.past = look_up_past(&self.session, context);
    }

    fn redo(&mut self, context: &Context) {
        let before = self.session.state().board().clone();
        match self.session.redo(context.now) {
            Ok(events) => {
                self.position_changed();
                self.show(before, events, context);
            }
            Err(refusal) => self.say(refusal.0, Tone::Remark),
        }
    }

    fn restart(&mut self, restart: Restart, context: &Context) {
        let (was_over, before) = (self.session.is_over(), Summary::of(self.session.played()));
        let events = match self.session.restart(restart, context.now) {
            Ok(events) => events,
            Err(cause) => return self.say(cause.sentence(), Tone::Warning),
        };
        self.position_changed();
        self.cursor = G::Cursor::default();
        let remark = match self.session.setup() {
            _ if self.session.played().header.retry && before.header.daily.is_some() => {
                "This run is practice: the first attempt counts.".into()
            }
            _ if was_over => format!("Last game: {}.", before.outcome()),
            setup if setup == before.setup() => "The same deal again. Undo brings the last game back.".into(),
            _ => "A new deal. Undo brings the last game back.".into(),
        };
        self.say(remark, Tone::Remark);
        if was_over {
            self.past = look_up_past(&self.session, context);
        }
        self.pass_on_news(&events);
    }

    fn pause(&mut self, now: Instant) {
        self.paused.get_or_insert(self.session.is_clock_running());
        self.session.pause(now);
        self.panel = List::default();
    }

    fn unpause(&mut self, now: Instant) {
        if self.paused.take() == Some(true) {
            self.session.unpause(now);
        }
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Nav {
        let setup = self.session.setup();
        match choice {
            Choice::Resume => Nav::Stay,
            Choice::Do(action) => self.act(action, context),
            Choice::NextPuzzle(number) => puzzles::setup(setup.game, number)
                .map_or(Nav::Stay, |setup| super::launch(&Launch::deal(setup), context)),
            Choice::PuzzleMap => Nav::home_then(PuzzleMap::new(setup.game, context)),
            Choice::Calendar(date) => Nav::home_then(DailyScreen::new(date, context)),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        match action {
            Action::Undo => self.undo(context),
            Action::Redo => self.redo(context),
            Action::Hint => self.think(context),
            Action::Watch => self.watching = !self.session.is_over(),
            Action::Reset => self.restart(Restart::NewDeal, context),
            Action::Retry => self.restart(Restart::SameDeal, context),
            Action::Pause if !self.session.is_over() => self.pause(context.now),
            Action::Help => return Nav::open(Help::of(self.session.setup())),
            Action::Review if self.session.is_over() => {
                return Nav::open(ReviewScreen::new(self.session.played().clone(), context));
            }
            Action::Review => self.say("The review is ready when the game is over.", Tone::Remark),
            Action::ScrollUp => self.log_scrolled += SCROLL_STEP,
            Action::ScrollDown => self.log_scrolled = self.log_scrolled.saturating_sub(SCROLL_STEP),
            Action::Back if G::holds(&self.cursor) => G::let_go(&mut self.cursor),
            Action::Back => return Nav::Home(None),
            Action::Quit => return Nav::Quit,
            _ => {}
        }
        Nav::Stay
    }

    /// Input while the pause panel or the end panel is up.
    fn steer_panel(&mut self, input: Input, context: &mut Context) -> Nav {
        let choices = self.choices();
        let choice = match input {
            Input::Act(Action::Pause | Action::Back) if self.paused.is_some() => Choice::Resume,
            Input::Act(Action::Move(_) | Action::Select) | Input::Click(_) => {
                match self.panel.steer(input, choices.len()) {
                    true => choices[self.panel.chosen].1,
                    false => return Nav::Stay,
                }
            }
            Input::Act(action @ (Action::ScrollUp | Action::ScrollDown)) => return self.act(action, context),
            Input::Act(Action::Push(_) | Action::Column(_)) | Input::Drag(_) | Input::Other => return Nav::Stay,
            Input::Act(action) => Choice::Do(action),
        };
        self.unpause(context.now);
        self.choose(choice, context)
    }

    fn meet_the_end(&mut self, context: &Context) {
        (self.end_shown, self.watching, self.panel) = (true, false, List::default());
        let result = Summary::of(self.session.played());
        let is_best = self.past.value.as_ref().is_some_and(|past| past.bests.news(&result).is_some());
        if (self.session.state().status() == Status::Won || is_best) && context.settings().speed != Speed::Off {
            self.confetti = Some(Confetti { since: context.now });
        }
        if result.header.daily.is_some() {
            self.past = Fetched { value: self.past.value.take(), ..look_up_past(&self.session, context) };
        }
    }
}

impl<G: Playable> Screen for Play<G> {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Click(Target::Pan(direction)) => {
                self.stage.viewport.pan(direction);
                return Nav::Stay;
            }
            // The end of a click is no new input: it must not cut the click's own animation short.
            Input::Drag(_) if self.stage.is_behind() || self.watching => return Nav::Stay,
            _ => {}
        }
        let is_end_hidden = self.session.is_over() && self.stage.is_behind();
        if let Some(animation) = &mut self.stage.animation {
            let skips_all_sets = input == Input::Act(Action::Back) && animation.is_waiting();
            if !skips_all_sets && animation.pass_set(context.now) {
                return Nav::Stay;
            }
            animation.skip();
            if skips_all_sets {
                return Nav::Stay;
            }
        }
        if !matches!(input, Input::Drag(_)) {
            (self.message, self.hint_in_view) = (None, false);
        }
        if std::mem::take(&mut self.watching) && matches!(input, Input::Act(Action::Watch | Action::Back)) {
            return Nav::Stay;
        }
        if is_end_hidden && matches!(input, Input::Act(Action::Select | Action::Move(_)) | Input::Click(_)) {
            // One move too many must not dismiss a result that has not been seen.
            return Nav::Stay;
        }
        if self.paused.is_some() || self.session.is_over() {
            return self.steer_panel(input, context);
        }
        match (self.session.state().control(&mut self.cursor, input, context.settings()), input) {
            (Some(choice), _) => self.make_move(choice, context),
            (None, Input::Act(action)) => return self.act(action, context),
            (None, _) => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.stage.advance(context.now);
        self.past.collect();
        self.confetti.take_if(|confetti| confetti.is_over(context.now));
        self.tick_coach(context);
        if self.session.is_over() && !self.stage.is_behind() && !self.end_shown {
            self.meet_the_end(context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        self.draw_all(canvas, area, context);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let now = context.now;
        let motion = (self.stage.is_moving() || self.confetti.is_some()).then_some(now + FRAME);
        let shows_clock =
            self.session.is_clock_running() && variant_of(self.session.setup()).figures.contains(&Figure::Time);
        let into_second = Duration::from_nanos(self.session.clock(now).subsec_nanos().into());
        let next_second = shows_clock.then(|| now + Duration::from_secs(1) - into_second);
        let building = context.coach.tables.percent_built().map(|_| now + PROGRESS_FRAME);
        [motion, next_second, building, self.coach_due(context)].into_iter().flatten().min()
    }

    fn hidden(&mut self, context: &mut Context) {
        self.watching = false;
        self.was_ticking |= self.session.is_clock_running();
        self.session.pause(context.now);
    }

    fn shown(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.was_ticking) {
            self.session.unpause(context.now);
        }
    }

    fn unfinished(&self) -> Option<Unfinished> {
        (!self.session.is_over()).then(|| Unfinished::of(self.session.played()))
    }
}
