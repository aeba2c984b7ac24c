//! The game screen's state, and what each command does to it.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use super::past::{self, Past};
use super::rival::RivalView;
use crate::coach::Advice;
use crate::engine::Event;
use crate::engine::text::Precision;
use crate::games::{GameState, Move, Seat, variant_of};
use crate::progress::NewBest;
use crate::session::{Lead, Restart, Session, Undone};
use crate::settings::{Action, Cascade, Speed};
use crate::store::Summary;
use crate::tui::board::Tempo;
use crate::tui::boards::Boards;
use crate::tui::context::Context;
use crate::tui::task::Task;
use crate::tui::widgets::{Confetti, Picker};

/// Animation is this much faster while the coach plays.
const COACH_HASTE: f32 = 1.67;

/// Longer than any usual delay before a held key repeats.
const END_HOLD: Duration = Duration::from_millis(700);

pub(super) enum Phase {
    /// It lasts until the last move of a game has been shown.
    Playing,
    /// The coach is making the moves.
    Watching {
        last_advice: String,
    },
    Paused,
    /// The player is asked whether this action should make the day's result assisted.
    Asking(Action),
    Ended {
        confetti: Option<Confetti>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Remark,
    Advice,
    Warning,
}

/// Where the hint for the present position stands.
pub(super) enum Coaching {
    NotAsked,
    Thinking(Task<Advice>),
    Shown { choice: Move, text: String, since: Instant },
}

pub struct Play {
    pub(super) session: Session,
    pub(super) boards: Boards,
    pub(super) rival: RivalView,
    pub(super) phase: Phase,
    pub(super) message: Option<(String, Tone)>,
    pub(super) coaching: Coaching,
    /// The entries of the pause panel or the end panel.
    pub(super) panel: Picker,
    /// Until then, a key is taken to be left over from the game that has just ended.
    pub(super) ignore_input_until: Option<Instant>,
    /// What the session last had to say about how this game counts.
    caveat: Option<String>,
    pub(super) log_scrolled: usize,
    /// The next copy is of the solution.
    pub(super) has_copied_scramble: bool,
    /// A newcomer has been told of the method.
    pub(super) knows_of_method: bool,
    pub(super) past: Task<Past>,
}

impl Play {
    pub fn new(session: Session, opening: &[Event], context: &mut Context) -> Self {
        let header = &session.played().header;
        if let Some(date) = header.daily {
            context.dailies.insert((date, header.setup.game));
        }
        let mut play = Self {
            past: past::look_up(header, context),
            boards: Boards::new(session.setup(), session.state()),
            rival: RivalView::new(session.setup(), context),
            phase: if session.is_paused() { Phase::Paused } else { Phase::Playing },
            ignore_input_until: None,
            caveat: None,
            message: None,
            coaching: Coaching::NotAsked,
            panel: Picker::default(),
            log_scrolled: 0,
            has_copied_scramble: false,
            knows_of_method: false,
            session,
        };

        play.show_announcements(opening);
        play
    }

    pub(super) fn is_watching(&self) -> bool {
        matches!(self.phase, Phase::Watching { .. })
    }

    pub(super) fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Ended { .. })
    }

    pub(super) fn say(&mut self, text: impl Into<String>, tone: Tone) {
        self.message = Some((text.into(), tone));
    }

    /// Tells the player, once, if this game does not count in full.
    pub(super) fn show_caveat(&mut self, context: &Context) {
        let caveat = self.session.caveat(|| context.today());
        if caveat != self.caveat
            && let Some(text) = &caveat
        {
            self.say(text, Tone::Advice);
        }
        self.caveat = caveat;
    }

    fn show_announcements(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Redealt { why, .. } => self.say(*why, Tone::Advice),
                Event::Announced { news, .. } => self.say(news, Tone::Advice),
                _ => {}
            }
        }
    }

    /// Forgets what was about the position before.
    pub(super) fn forget_advice(&mut self) {
        self.has_copied_scramble = false;
        self.boards.view_mut().clear_hint();

        self.coaching = Coaching::NotAsked;
        self.log_scrolled = 0;
        if self.has_ended() {
            self.phase = Phase::Playing;
        }
    }

    fn position_changed(&mut self) {
        self.forget_advice();
        self.boards.jump_to(self.session.state());
    }

    fn look_up_past(&mut self, context: &Context) {
        self.past.renew(past::look_up(&self.session.played().header, context));
    }

    fn show(&mut self, before: GameState, events: Vec<Event>, context: &Context) {
        // In a match, the row for messages is needed for warnings.
        if before.as_match().is_none() {
            self.show_announcements(&events);
        }
        if self.session.is_over() {
            self.panel = Picker::default();
        }
        self.ignore_input_until = self.session.is_over().then_some(context.now + END_HOLD);
        let tempo = Tempo::from(context.settings().speed);
        let tempo = if self.is_watching() {
            tempo.faster(COACH_HASTE)
        } else {
            Tempo {
                waits_at_sets: context.settings().cascade == Cascade::Step
                    && (before.seat_to_move() == Seat::First || self.session.setup().has_two_players()),
                ..tempo
            }
        };
        self.boards.animate(before, self.session.state(), events, tempo, context.now);
    }

    pub(super) fn make_move(&mut self, choice: Move, context: &Context) {
        let before = self.session.state().clone();
        let (events, outcome) = self.session.play(choice, context.now);
        match outcome {
            Ok(()) => self.forget_advice(),
            Err(refusal) => self.say(refusal.0, Tone::Warning),
        }
        self.show(before, events, context);
    }

    pub(super) fn make_reply(&mut self, choice: Option<Move>, context: &Context) {
        let before = self.session.state().clone();
        let events = self.session.play_for_rival(choice, context.now);
        self.forget_advice();
        self.show(before, events, context);
    }

    pub(super) fn undo(&mut self, context: &Context) {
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
        self.look_up_past(context);
    }

    pub(super) fn redo(&mut self, context: &Context) {
        let before = self.session.state().clone();
        match self.session.redo(context.now) {
            Ok(events) => {
                self.forget_advice();
                self.show(before, events, context);
            }
            Err(refusal) => self.say(refusal.0, Tone::Remark),
        }
    }

    pub(super) fn restart(&mut self, restart: Restart, context: &Context) {
        let (was_over, before) = (self.session.is_over(), Summary::of(self.session.played()));
        let events = match self.session.restart(restart, context.now) {
            Ok(events) => events,
            Err(cause) => return self.say(cause.sentence(), Tone::Warning),
        };
        self.position_changed();
        self.boards.start_over(self.session.state());
        let remark = if self.session.played().header.retry && before.header.daily.is_some() {
            "This run is practice: the first attempt counts.".into()
        } else if was_over {
            format!("Last game: {}.", before.outcome(Precision::Millis))
        } else if self.session.setup() == before.setup() {
            "The same deal again. Undo brings the last game back.".into()
        } else {
            "A new deal. Undo brings the last game back.".into()
        };
        self.say(remark, Tone::Remark);
        if was_over {
            self.look_up_past(context);
        }
        self.show_announcements(&events);
    }

    pub(super) fn pause(&mut self, now: Instant) {
        self.session.pause(now);
        self.phase = Phase::Paused;
        self.panel = Picker::default();
    }

    pub(super) fn unpause(&mut self, now: Instant) {
        if matches!(self.phase, Phase::Paused | Phase::Asking(_)) {
            self.phase = Phase::Playing;
            self.session.unpause(now);
        }
    }

    pub(super) fn news(&self, result: &Summary) -> Option<NewBest> {
        self.past.value.as_ref()?.bests.news(result)
    }

    pub(super) fn is_good(&self, result: &Summary) -> bool {
        match self.race_result() {
            Some(race) => race.order == Ordering::Greater,
            None => {
                result.won
                    || result.medal().is_some()
                    || self.news(result).is_some()
                    || result.setup().has_two_players()
            }
        }
    }

    pub(super) fn race_result(&self) -> Option<Lead> {
        self.session.race()?.result(self.session.played())
    }

    pub(super) fn on_game_over(&mut self, context: &mut Context) {
        if variant_of(self.session.setup()).has_luck() {
            context.catch_up_on_reviews();
        }
        let celebrates = self.is_good(&Summary::of(self.session.played())) && context.settings().speed != Speed::Off;
        self.phase = Phase::Ended { confetti: celebrates.then_some(Confetti { since: context.now }) };
        self.panel = Picker::default();
        self.look_up_past(context);
    }
}
