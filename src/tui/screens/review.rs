//! The coach's look back over a game.

use super::help::Help;
use super::replay::{Replay, take_over};
use crate::coach::{Moment, Review};
use crate::engine::Direction;
use crate::engine::record::Played;
use crate::engine::text::{capitalised, counted};
use crate::settings::Action;
use crate::tui::canvas::{Canvas, centre, padded, take_bottom, take_top, wrap};
use crate::tui::context::{Context, Fetched, PROGRESS_FRAME};
use crate::tui::games::{Playable, key_names};
use crate::tui::screen::{Input, Nav, Screen, Target};
use crate::tui::table::{Areas, Stage, Table, draw_status};
use crate::tui::widgets::{Chart, Entry, Footer, List, Meter, Value, meter};
use ratatui::layout::Rect;
use std::time::Instant;

pub struct ReviewScreen<G: Playable> {
    played: Played<G>,
    /// The moves of the game. The round is wound back to the one on show.
    length: usize,
    review: Fetched<Review<G::Move>>,
    moments: List,
    stage: Stage,
}

fn own_move<M>(moment: &Moment<M>) -> String {
    format!("You played {}: {}", moment.played, moment.cost)
}

impl<G: Playable> ReviewScreen<G> {
    pub fn new(played: Played<G>, context: &Context) -> Self {
        let (round, coach) = (played.round.clone(), context.coach.clone());
        let review = context.fetch(move |_, progress| G::review(&round, &coach, progress));
        Self { length: played.round.steps().len(), played, review, moments: List::default(), stage: Stage::default() }
    }

    fn moment(&self) -> Option<&Moment<G::Move>> {
        self.review.value.as_ref()?.moments.get(self.moments.chosen)
    }

    fn draw_findings(&mut self, canvas: &mut Canvas, mut side: Rect) {
        let Some(review) = &self.review.value else { return };
        let theme = canvas.theme;
        let text_width = side.width.saturating_sub(4);
        let height = |lines: &[String]| lines.iter().map(|line| wrap(line, text_width).len() as u16).sum::<u16>();
        let mut inside = padded(canvas.pane(take_top(&mut side, height(&review.comparison) + 2), "Review"));
        for (line, style) in review.comparison.iter().zip([theme.text.bold(), theme.text]) {
            inside = canvas.wrapped(inside, line, style);
        }
        if !review.distances.is_empty() && side.height >= 14 {
            let bar = |moment: &Moment<G::Move>| moment.index + 1 - review.first_charted;
            let marked: Vec<usize> = review.moments.iter().map(bar).collect();
            let rows = (side.height / 2).min(18);
            let inside = canvas.pane(take_top(&mut side, rows), "Moves to the goal");
            Chart { values: &review.distances, marked: &marked, current: self.moment().map(bar) }.draw(canvas, inside);
        }
        let title = if review.distances.is_empty() || review.moments.is_empty() {
            "Costliest moves".into()
        } else {
            counted(review.moments.len(), "wasted move")
        };
        let mut inside = canvas.pane(side, &title);
        if let Some(moment) = self.moment().filter(|_| inside.height >= 5) {
            let rows =
                (height(&[own_move(moment)]) + 1).max(inside.height.saturating_sub(review.moments.len() as u16)).max(3);
            let mut remark = padded(take_bottom(&mut inside, rows));
            take_top(&mut remark, 1);
            canvas.wrapped(remark, &own_move(moment), theme.warning);
        }
        if review.moments.is_empty() {
            canvas.wrapped(padded(inside), review.all_clear, theme.good);
        }
        self.moments.draw(canvas, inside, review.moments.len(), 1, |index| {
            let moment = &review.moments[index];
            Entry::new(format!("Move {}", moment.turn), Value::Note(moment.played.clone()))
        });
    }
}

impl<G: Playable> Screen for ReviewScreen<G> {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let count = self.review.value.as_ref().map_or(0, |review| review.moments.len());
        let made = self.moment().map_or(0, |moment| moment.index);
        self.played.round.seek(self.length);
        match input {
            Input::Act(Action::Back) => return Nav::Close,
            Input::Act(Action::Help) => return Nav::open(Help::of(&self.played.header.setup)),
            Input::Act(Action::Select) => return Nav::open(Replay::new(self.played.clone(), Some(made), context)),
            Input::Act(Action::Retry) => return take_over(&self.played, made, context),
            Input::Click(Target::Pan(direction)) => self.stage.viewport.pan(direction),
            Input::Act(Action::Move(Direction::Left)) => {
                _ = self.moments.steer(Input::Act(Action::Move(Direction::Up)), count)
            }
            Input::Act(Action::Move(Direction::Right)) => {
                _ = self.moments.steer(Input::Act(Action::Move(Direction::Down)), count)
            }
            _ => _ = self.moments.steer(input, count),
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.review.collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context) {
        let (theme, keys) = (canvas.theme, canvas.keys);
        let moment = self.moment().map(|moment| (moment.index, moment.better, moment.turn));
        if let Some((made, ..)) = moment.filter(|&(made, ..)| made != self.played.round.steps().len()) {
            self.played.round.seek(made);
        }
        let state = self.played.round.state();
        let arrange = |area| Areas::new(area, G::ART, state.board().size(), theme.ascii).without_left();
        if arrange(area).side.is_empty() {
            for line in self.review.value.iter().flat_map(|review| &review.comparison) {
                canvas.text(padded(take_top(&mut area, 1)), line, theme.text);
            }
        }
        let areas = arrange(area);
        let scene = self.stage.scene(state, state.marks(None, moment.map(|(_, better, _)| better)), context.now);
        let remark = moment.map_or(String::new(), |(.., turn)| format!("before move {turn}"));
        let table = Table {
            remark: &remark,
            ..Table::new(&self.played.header, &self.played.round, &self.stage, self.played.clock)
        };
        table.draw_board(canvas, areas.board, &scene, &mut self.stage.viewport);
        if let Some(moment) = self.moment() {
            canvas.text(padded(areas.strip), &own_move(moment), theme.warning);
            let better = format!("Better: {}. {}.", state.describe(moment.better), capitalised(&moment.why));
            draw_status(canvas, areas.status, &better, theme.good);
        }
        if self.review.value.is_none() {
            let building = context.coach.tables.percent_built();
            let title = if building.is_some() { "Building tables, once" } else { "The coach is thinking" };
            let percent = building.unwrap_or(self.review.task.percent());
            let place = centre(if areas.side.is_empty() { areas.board } else { areas.side }, 28, 3);
            canvas.fill(place, theme.text);
            meter(canvas, place, &Meter::new(title, percent.into(), 100, format!("{percent}%")));
        } else if !areas.side.is_empty() {
            self.draw_findings(canvas, areas.side);
        }
        let tips = [
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "move"),
            (keys.label(Action::Select), "replay"),
            (keys.label(Action::Retry), "try again"),
        ];
        let buttons = [
            ("Next", Action::Move(Direction::Down)),
            ("Replay", Action::Select),
            ("Try again", Action::Retry),
            ("Back", Action::Back),
        ];
        let skipped = usize::from(moment.is_none());
        Footer { tips: &tips[skipped..], buttons: &buttons[skipped..] }.draw(canvas, areas.footer);
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.review.value.is_none().then_some(context.now + PROGRESS_FRAME)
    }
}
