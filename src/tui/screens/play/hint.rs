//! The hint for the present position, from the request to the words on show.

use std::time::{Duration, Instant};

use crate::coach::{HintResult, HintStyle};
use crate::engine::Rules;
use crate::games::Move;
use crate::jobs::Task;
use crate::session::{Command, Controller, Session};
use crate::settings::{Action, Settings};
use crate::tui::board::Tempo;
use crate::tui::board_view::BoardView;
use crate::tui::context::Context;

/// How long a coach who is being watched shows a move before making it.
const COACH_PAUSE: Duration = Duration::from_millis(260);
/// On a larger board, a marked tile can be out of view.
const MOST_CELLS_IN_SIGHT: usize = 100;

#[derive(Default)]
pub struct HintState {
    request: HintRequest,
    /// The words of the hint that the coach last followed. They stay on show while it thinks about the next.
    last_followed: String,
    /// A newcomer has been told of the method.
    knows_of_method: bool,
}

#[derive(Default)]
enum HintRequest {
    #[default]
    NotAsked,
    Thinking(Task<HintResult>),
    Shown {
        choice: Move,
        text: String,
        since: Instant,
    },
}

impl HintState {
    pub fn is_asked(&self) -> bool {
        !matches!(self.request, HintRequest::NotAsked)
    }

    /// Sets the coach thinking, unless it has been asked already or it is not the player's turn.
    pub fn ask(&mut self, controller: &mut Controller, context: &Context) {
        let session = controller.session();
        if self.is_asked() || session.is_over() || session.is_rivals_turn() {
            return;
        }
        let search = session.hint_search(&context.services.coach, context.settings().hints);
        let _ = controller.command(Command::Hint, context.now);
        self.request = HintRequest::Thinking(context.services.jobs.spawn(search));
    }

    pub fn forget(&mut self) {
        self.request = HintRequest::NotAsked;
    }

    /// Changes between the shortest way and the method, and returns the sentence that says so.
    pub fn switch_style(&mut self, context: &mut Context) -> &'static str {
        let (hints, announcement) = match context.settings().hints {
            HintStyle::Shortest => (HintStyle::Method, "Hints now teach the method: a line at a time."),
            HintStyle::Method => (HintStyle::Shortest, "Hints now take the shortest way."),
        };
        let mut settings = context.settings().clone();
        settings.hints = hints;
        context.change_settings(settings);
        self.knows_of_method = true;
        announcement
    }

    /// Puts a hint that has come on the board, once that is at rest. The error says why there is no hint.
    pub fn collect(
        &mut self,
        session: &Session,
        view: &mut BoardView,
        is_newcomer: bool,
        context: &Context,
    ) -> Result<(), String> {
        let HintRequest::Thinking(task) = &mut self.request else { return Ok(()) };
        if view.is_behind() {
            return Ok(());
        }
        let Some(advice) = task.take() else { return Ok(()) };
        self.forget();
        let hint = advice?;
        let mut text = hint.words(session.state());
        if let Some(target) = hint.tile_target
            && session.state().board().size().cells() > MOST_CELLS_IN_SIGHT
        {
            text += &format!(" {}", target.in_words());
        }
        if is_newcomer && !self.knows_of_method && session.variant().has_method() && session.aim().is_none() {
            self.knows_of_method = true;
            text += &offer_of_method(context.settings());
        }
        view.tile_target = hint.tile_target;
        view.show_hint(hint.choice, &hint.cells);
        self.request = HintRequest::Shown { choice: hint.choice, text, since: context.now.instant };
        Ok(())
    }

    pub fn start_watching(&mut self) {
        self.last_followed.clear();
    }

    /// When the hint on show has been there long enough for the coach to follow it.
    pub fn seen_long_enough_at(&self, context: &Context) -> Option<Instant> {
        let HintRequest::Shown { since, .. } = self.request else { return None };
        Some(since + COACH_PAUSE.mul_f32(Tempo::from(context.settings().speed).stretch.max(0.5)))
    }

    /// Returns the move of the hint on show, for the coach to make.
    pub fn follow(&mut self) -> Option<Move> {
        let HintRequest::Shown { choice, text, .. } = &self.request else { return None };
        self.last_followed.clone_from(text);
        Some(*choice)
    }

    /// What the status row says of the hint.
    pub fn words(&self, is_watching: bool) -> Option<String> {
        let shown = if let HintRequest::Shown { text, .. } = &self.request { Some(text) } else { None };
        if is_watching {
            Some(format!("Coach (any key stops): {}", shown.unwrap_or(&self.last_followed)))
        } else {
            Some(format!("Hint: {}", shown?))
        }
    }
}

/// What the first hint adds, for a player who has yet to solve this board unaided.
fn offer_of_method(settings: &Settings) -> String {
    let switch = settings.keys.label(Action::Switch);
    let learn = settings.keys.label(Action::Learn);
    match settings.hints {
        HintStyle::Shortest => {
            format!(" New to this? Press {switch} for hints that teach a method, or {learn} for its lessons.")
        }
        HintStyle::Method => format!(" Press {learn} for the lessons on this method."),
    }
}
