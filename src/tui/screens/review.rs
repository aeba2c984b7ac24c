//! The coach's look back over a game.

use crate::coach::{Moment, Review};
use crate::engine::Direction;
use crate::engine::record::{Played, Record};
use crate::engine::text::{capitalised, counted};
use crate::games::variant_of;
use crate::settings::Action;
use crate::tui::board_view::{BoardView, Showing};
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::games::Playable;
use crate::tui::input::Input;
use crate::tui::panes::{Areas, Panes, draw_status};
use crate::tui::route::{Nav, Route};
use crate::tui::screen::Screen;
use crate::tui::task::Task;
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Bars, Button, Footer, Meter, Picker, PickerRow, Tip, UP_DOWN, Value};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Paragraph;
use std::time::Instant;

pub struct ReviewScreen<G: Playable> {
    record: Record,
    /// Wound back to the move on show.
    played: Played<G>,
    review: Task<Review<G::Move>>,
    moments: Picker,
    view: BoardView<G>,
}

fn own_move<M>(moment: &Moment<M>) -> String {
    format!("You played {}: {}", moment.played, moment.cost)
}

impl<G: Playable> ReviewScreen<G> {
    pub fn new(played: Played<G>, record: Record, context: &Context) -> Self {
        let (round, coach) = (played.round.clone(), context.coach.clone());
        let review = context.spawn(move |progress| G::review(&round, &coach, progress));
        Self { record, played, review, moments: Picker::default(), view: BoardView::new() }
    }

    fn moment(&self) -> Option<&Moment<G::Move>> {
        self.review.value.as_ref()?.moments.get(self.moments.chosen)
    }

    fn draw_findings(&mut self, ui: &mut Ui, side: Rect) {
        let Some(review) = &self.review.value else { return };
        let (theme, text_width) = (ui.theme, side.width.saturating_sub(4));
        let styled = review.comparison.iter().zip([theme.text.bold(), theme.text]);
        let comparison: Vec<_> = styled.flat_map(|(line, style)| wrap(line, text_width, style)).collect();
        let [top, rest] = Layout::vertical([Length(comparison.len() as u16 + 2), Fill(1)]).areas(side);
        let inside = ui.pane(top, "Review").inner(PADDING);
        ui.render(Paragraph::new(comparison), inside);

        let has_chart = !review.distances.is_empty() && rest.height >= 14;
        let chart_rows = if has_chart { (rest.height / 2).min(18) } else { 0 };
        let [chart, list] = Layout::vertical([Length(chart_rows), Fill(1)]).areas(rest);
        if has_chart {
            let bar = |moment: &Moment<G::Move>| moment.index + 1 - review.first_charted;
            let marked: Vec<usize> = review.moments.iter().map(bar).collect();
            let inside = ui.pane(chart, "Moves to the goal");
            Bars { values: &review.distances, marked: &marked, current: self.moment().map(bar) }.draw(ui, inside);
        }
        let title = if review.distances.is_empty() || review.moments.is_empty() {
            "Costliest moves".into()
        } else {
            counted(review.moments.len(), "wasted move")
        };
        let mut inside = ui.pane(list, &title);
        if inside.height >= 5
            && let Some(moment) = self.moment()
        {
            let lines = wrap(&own_move(moment), text_width, theme.warning);
            let rows = (lines.len() as u16).max(inside.height.saturating_sub(review.moments.len() as u16 + 1)).max(2);
            let [moves, remark] = Layout::vertical([Fill(1), Length(rows)]).spacing(1).areas(inside);
            ui.render(Paragraph::new(lines), remark.inner(PADDING));
            inside = moves;
        }
        if review.moments.is_empty() {
            ui.paragraph(inside.inner(PADDING), review.all_clear, theme.good);
        }
        self.moments.draw(ui, inside, review.moments.len(), 1, |index| {
            let moment = &review.moments[index];
            PickerRow::new(format!("Move {}", moment.turn), Value::Note(moment.played.clone()))
        });
    }
}

impl<G: Playable> Screen for ReviewScreen<G> {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        let count = self.review.value.as_ref().map_or(0, |review| review.moments.len());
        let made = self.moment().map_or(0, |moment| moment.index);
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::Help(variant_of(&self.record.header.setup))),
            Input::Act(Action::Select) => {
                return Nav::Go(Route::Replay { record: self.record.clone(), made: Some(made) });
            }
            Input::Act(Action::Retry) => return Nav::Go(Route::TakeOver { record: self.record.clone(), made }),
            _ if let Some(towards) = input.step() => self.moments.chosen = towards.cycle(self.moments.chosen, count),
            _ => {
                self.view.pan(input);
                self.moments.steer(input, count);
            }
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.review.collect();
    }

    fn draw(&mut self, ui: &mut Ui, mut area: Rect, context: &Context) {
        let theme = ui.theme;
        let moment = self.moment().cloned();
        if let Some(moment) = &moment
            && moment.index != self.played.round.steps().len()
        {
            self.played.round.seek(moment.index);
        }
        self.view.hint = moment.as_ref().map(|moment| moment.better);
        let state = self.played.round.state();
        let arrange = |area| Areas::new(area, G::ART, state.board().size(), theme.ascii).without_left();
        if arrange(area).side.is_empty()
            && let Some(review) = &self.review.value
        {
            let [top, rest] = Layout::vertical([Length(review.comparison.len() as u16), Fill(1)]).areas(area);
            for (row, line) in top.inner(PADDING).rows().zip(&review.comparison) {
                ui.text(row, line, theme.text);
            }
            area = rest;
        }
        let areas = arrange(area);
        let remark = moment.as_ref().map_or(String::new(), |moment| format!("before move {}", moment.turn));
        let inside =
            Panes::new(&self.played, &self.view, self.played.clock, context.now).draw_frame(ui, areas.board, &remark);
        self.view.draw(ui, inside, state, Showing::Hint, context.now);
        if let Some(moment) = &moment {
            ui.text(areas.strip.inner(PADDING), &own_move(moment), theme.warning);
            let better = format!("Better: {}. {}.", state.describe(moment.better), capitalised(&moment.why));
            draw_status(ui, areas.status, &better, theme.good);
        }
        if self.review.value.is_none() {
            let building = context.coach.tables.percent_built();
            let title = if building.is_some() { "Building tables, once" } else { "The coach is thinking" };
            let percent = building.unwrap_or(self.review.percent());
            let room = if areas.side.is_empty() { areas.board } else { areas.side };
            let place = room.centered(Length(28), Length(Meter::HEIGHT));
            ui.fill(place, ' ', theme.text);
            Meter::new(title, percent.into(), 100, format!("{percent}%")).draw(ui, place);
        } else if !areas.side.is_empty() {
            self.draw_findings(ui, areas.side);
        }
        let mut tips = vec![Tip::new(&[Action::Select], "replay"), Tip::new(&[Action::Retry], "try again")];
        let mut buttons = vec![Button::new("Replay", Action::Select), Button::new("Try again", Action::Retry), BACK];
        if moment.is_some() {
            tips.insert(0, Tip::new(UP_DOWN, "move"));
            buttons.insert(0, Button::new("Next", Action::Move(Direction::Down)));
        }
        Footer { tips: &tips, buttons: &buttons }.draw(ui, areas.footer);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.review.value.is_none().then_some(context.now + PROGRESS_FRAME)
    }
}
