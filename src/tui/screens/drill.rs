//! One position of a lesson, or of practice.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::coach::HintResult;
use crate::engine::text::counted;
use crate::engine::{Events, Pos, Rules, Tile};
use crate::games::lessons::ExerciseAim;
use crate::games::{Move, Seat, lessons, variant_of};
use crate::jobs::Task;
use crate::route::Route;
use crate::session::{Drill, DrillPosition, DrillSource, DrillVerdict};
use crate::settings::Action;
use crate::tui::board::{Look, Tempo};
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::context::Context;
use crate::tui::games::{Cursor, art, control, key_tips, meter, pointer_moves};
use crate::tui::input::Input;
use crate::tui::panes::{Areas, draw_goals_pane, draw_meter, draw_next};
use crate::tui::screen::{Nav, Screen};
use crate::tui::theme::Theme;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Button, Footer, Meter, Tip};

/// How far the player is with a lesson's introduction.
#[derive(PartialEq)]
enum Introduction {
    Unread,
    OnShow,
    Read,
}

pub struct DrillScreen {
    position: DrillPosition,
    view: BoardView,
    /// A hint, or why a move was turned down.
    remark: Option<String>,
    /// The step that a guided exercise has come to.
    step: Option<String>,
    /// A screen without a side shows the idea of a lesson first, in place of the board.
    introduction: Introduction,
    /// The coach at work on a copy of the position, which then takes its place: the verdict on a move, or a hint.
    thinking: Option<Task<(DrillPosition, Option<HintResult>)>>,
}

impl DrillScreen {
    pub fn new(position: DrillPosition) -> Self {
        let mut view = BoardView::new(art(&position.drill.setup()), Seat::First);
        view.cursor = Cursor::first(position.state.board());
        let introduction = if position.drill.nth == 0 && matches!(position.drill.source, DrillSource::Lesson(_)) {
            Introduction::Unread
        } else {
            Introduction::Read
        };
        let mut screen = Self { position, view, remark: None, step: None, introduction, thinking: None };
        screen.clear();
        screen
    }

    fn make_move(&mut self, choice: Move, context: &Context) {
        let before = self.position.state.board().clone();
        let mut events = Events::kept();
        match self.position.play(choice, &mut events) {
            Ok(()) => self.clear(),
            Err(refusal) => self.remark = Some(refusal.0),
        }
        self.view.animate(before, events.into_vec(), Tempo::from(context.settings().speed), context.now.instant);
        if self.position.awaits_grade() {
            let mut position = self.position.clone();
            self.thinking = Some(context.services.jobs.spawn(move |_| {
                position.grade();
                (position, None)
            }));
        }
    }

    fn clear(&mut self) {
        self.view.clear();
        self.remark = None;
        self.thinking = None;
        let guidance = self.position.guidance();
        self.view.tile_target = guidance.as_ref().and_then(|step| step.tile_target);
        self.step = guidance.map(|step| format!("Now {}.", step.why));
    }

    fn retry(&mut self) {
        self.position.retry();
        self.clear();
    }

    fn ask_for_hint(&mut self, context: &Context) {
        if self.thinking.is_some() {
            return;
        }
        self.clear();
        self.position.note_hint();
        let mut position = self.position.clone();
        let coach = context.services.coach.clone();
        self.thinking = Some(context.services.jobs.spawn(move |_| {
            let advice = position.hint(&coach);
            (position, Some(advice))
        }));
    }

    fn collect_thoughts(&mut self) {
        let Some((position, advice)) = self.thinking.as_mut().and_then(Task::take) else { return };
        self.thinking = None;
        self.position = position;
        self.remark = advice.map(|advice| match advice {
            Ok(hint) => {
                self.view.show_hint(hint.choice, &hint.cells);
                format!("Hint: {}", hint.words(&self.position.state))
            }
            Err(why_none) => why_none,
        });
    }

    /// Handles the input whose meaning depends on whether the position has a verdict.
    fn play_or_go_on(&mut self, input: Input, was_behind: bool, context: &Context) -> Nav {
        let has_verdict = self.position.verdict.is_some();
        // A key that hurries the picture on must not dismiss an outcome that has not been seen.
        if has_verdict && was_behind {
            return Nav::Stay;
        }
        let is_select = input == Input::Act(Action::Select);
        if input == Input::Act(Action::Learn) || (is_select && self.position.is_solved()) {
            return self.next().map_or(Nav::Back, |drill| Nav::Replace(Route::Drill(drill)));
        }
        if has_verdict {
            if is_select {
                self.retry();
            }
        } else if let Some(choice) = control(&self.position.state, &mut self.view.cursor, input, context.settings()) {
            self.make_move(choice, context);
        }
        Nav::Stay
    }

    /// The next position, or after a lesson the next lesson.
    fn next(&self) -> Option<Drill> {
        let DrillSource::Lesson(lesson) = self.position.drill.source else { return self.position.next() };
        self.position.next().or_else(|| lessons::get(lesson.game, lesson.number + 1).ok().map(Drill::lesson))
    }

    /// Whether the try has ended, even if its verdict has yet to come.
    fn is_over(&self) -> bool {
        self.position.verdict.is_some() || self.position.awaits_grade()
    }

    /// The verdict, once the picture has caught up with the move that earned it.
    fn verdict(&self) -> Option<&DrillVerdict> {
        self.position.verdict.as_ref().filter(|_| !self.view.is_behind())
    }

    /// The message to show: the verdict, or else a remark, or else the task.
    fn news(&self, theme: &Theme) -> (String, Style) {
        match self.verdict() {
            Some(DrillVerdict::Solved(words)) if self.position.next().is_none() => {
                (format!("{words} {}", self.position.farewell()), theme.good)
            }
            Some(DrillVerdict::Solved(words)) => (words.clone(), theme.good),
            Some(DrillVerdict::Missed(words)) => (words.clone(), theme.warning),
            None if let Some(remark) = &self.remark => (remark.clone(), theme.accent),
            // The verdict is waiting for the coach or the picture.
            None if self.is_over() => (String::new(), theme.text),
            None => {
                let step = self.step.as_deref().unwrap_or_default();
                (format!("{} {step}", self.position.task()).trim_end().into(), theme.accent)
            }
        }
    }

    /// The tiles to come. An exercise shows only those that it lets the player drop.
    fn next_tiles(&self) -> &[Tile] {
        if self.is_over() {
            return &[];
        }
        let tiles = self.position.state.next_tiles(Seat::First);
        let left = self.position.exercise().map_or(usize::MAX, |(_, left)| left as usize);
        &tiles[..left.min(tiles.len())]
    }

    fn meter(&self, now: Instant) -> Option<Meter> {
        let state = &self.position.state;
        if self.position.is_guided() {
            return None;
        }
        let Some((exercise, left)) = self.position.exercise().filter(|(exercise, _)| exercise.rise_in.is_none()) else {
            return meter(state, state.score());
        };
        let turns = counted(left, variant_of(&self.position.drill.setup()).info.turn);
        let score = self.view.shown_score(state, now);
        // The bar stands beside the aim, so it fills as that is reached.
        let (done, total) = match exercise.aim {
            ExerciseAim::Points(points) => (score, points),
            _ => (matches!(self.verdict(), Some(DrillVerdict::Solved(_))).into(), 1),
        };
        let caption = format!("{turns} left · {}", counted(score, "point"));
        exercise.moves.map(|_| Meter::new(exercise.aim.task(), done, total, caption))
    }

    fn draw_side(&self, ui: &mut Ui, side: Rect, now: Instant) {
        let mut rest =
            draw_next(ui, side, self.view.art, self.position.state.board().size(), self.next_tiles(), Look::Plain);
        rest = draw_goals_pane(ui, rest, self.view.art, &self.view.shown_goals(&self.position.state), "");
        rest = draw_meter(ui, rest, self.meter(now));
        let inside = ui.pane(rest, "Coach").inner(PADDING);
        let (news, style) = self.news(ui.theme);
        let news = wrap(&news, inside.width, style);
        let mut lines = wrap(&self.position.introduction(), inside.width, ui.theme.text);
        lines.push(Line::default());
        if lines.len() + news.len() > inside.height.into() {
            lines.clear();
        }
        lines.extend(news);
        ui.render(Paragraph::new(lines), inside);
    }

    /// Draws the words above the board, on a screen without a side. Returns the room that is left.
    fn draw_top(&self, ui: &mut Ui, area: Rect, now: Instant) -> Rect {
        let (mut news, style) = self.news(ui.theme);
        let names: String = self.next_tiles().iter().map(|&tile| self.view.art.alphabet.name(tile)).collect();
        if self.verdict().is_none() && self.remark.is_none() {
            if !names.is_empty() {
                news += &format!(" Next: {names}.");
            }
            if let Some(meter) = self.meter(now) {
                news += &format!(" ({})", meter.brief);
            }
        }
        let [top, rest] = Layout::vertical([Length(3), Fill(1)]).areas(area);
        ui.paragraph(top.inner(PADDING), &news, style);
        rest
    }
}

impl Screen for DrillScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let was_introducing = self.introduction == Introduction::OnShow;
        self.introduction = Introduction::Read;
        if was_introducing && input != Input::Act(Action::Back) {
            return Nav::Stay;
        }
        let was_behind = self.view.is_behind();
        if self.view.absorbs(input) {
            return Nav::Stay;
        }
        self.view.skip();
        if self.position.awaits_grade() && input != Input::Act(Action::Back) {
            return Nav::Stay;
        }
        match input {
            Input::Act(Action::Back) if self.view.cursor.is_holding => self.view.put_down(),
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::Help(variant_of(&self.position.drill.setup()))),
            Input::Act(Action::Retry | Action::Undo) => self.retry(),
            Input::Act(Action::Reset) => {
                self.position.reset();
                self.clear();
            }
            Input::Act(Action::Hint) => self.ask_for_hint(context),
            _ => return self.play_or_go_on(input, was_behind, context),
        }
        Nav::Stay
    }

    fn hover(&mut self, from: Option<Pos>, to: Pos, context: &mut Context) -> bool {
        let stroke = pointer_moves(&self.position.state, from, to, context.settings());
        for &choice in &stroke {
            if !self.is_over() {
                self.make_move(choice, context);
                self.view.skip();
            }
        }
        self.view.hover(&self.position.state, to) || !stroke.is_empty()
    }

    fn tick(&mut self, context: &mut Context) {
        self.view.advance(context.now.instant);
        self.collect_thoughts();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let areas = Areas::new(area, self.view.art, self.position.state.board().size(), ui.theme.ascii);
        if self.introduction != Introduction::Read {
            self.introduction = if areas.side.is_empty() { Introduction::OnShow } else { Introduction::Unread };
        }
        if self.introduction == Introduction::OnShow {
            let inside = ui.pane(areas.strip.union(areas.status), &self.position.drill.title());
            ui.paragraph(inside.inner(PADDING), &self.position.introduction(), ui.theme.text);
            return Footer { tips: &[Tip::new(&[Action::Select], "start")], buttons: &[BACK] }.draw(ui, areas.footer);
        }
        let board = if areas.side.is_empty() {
            self.draw_top(ui, areas.strip.union(areas.board).union(areas.status), context.now.instant)
        } else {
            self.draw_side(ui, areas.side, context.now.instant);
            areas.board
        };
        let inside = ui.pane(board, &self.position.drill.title());
        let showing = if self.is_over() { Showing::Tiles } else { Showing::CursorAndHint };
        self.view.draw(ui, inside, &self.position.state, showing, context.now.instant);

        let onward = if self.position.next().is_some() {
            "next"
        } else if self.next().is_some() {
            "next lesson"
        } else {
            "finish"
        };
        let tips = match self.verdict() {
            Some(DrillVerdict::Solved(_)) => vec![Tip::new(&[Action::Select], onward)],
            Some(DrillVerdict::Missed(_)) => vec![Tip::new(&[Action::Select], "try again")],
            None => key_tips(&self.position.drill.setup(), self.view.cursor, context.settings()),
        };

        let skip = Button::new(if self.position.is_solved() { "Next" } else { "Skip" }, Action::Learn);
        let again = if self.position.is_guided() {
            Button::new("Another", Action::Reset)
        } else {
            Button::new("Retry", Action::Retry)
        };
        let buttons = [Button::new("Hint", Action::Hint), again, skip, BACK];
        Footer { tips: &tips, buttons: &buttons }.draw(ui, areas.footer);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.view.next_frame(context.now.instant)
    }
}
