//! The coach's look back over a game: the way through it, and where its parts go.

mod comparison;
mod panes;

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::widgets::Paragraph;

use crate::coach::{Caveat, Grade, Stages, Standing, play_same_deal};
use crate::engine::{Direction, Towards};
use crate::games::lessons::NumberedLesson;
use crate::games::record::{Playthrough, Record};
use crate::games::{titles, variant_of};
use crate::session::{Drill, ReviewJob};
use crate::settings::{Action, Speed};
use crate::tui::context::{Context, PROGRESS_FRAME, Task};
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Route, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, LEFT_RIGHT, Picker, Tip, UP_DOWN, draw_tips};
use comparison::MoveComparison;
use panes::{ReviewPanes, draw_stages};

/// From this size on, the boards and the summary are in view together.
const ROOMY: Size = Size::new(130, 38);
const LIST_WIDTH: u16 = 40;

/// The part of the review that is in view on a screen too small for both.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReviewPage {
    Summary,
    Boards,
}

pub struct ReviewScreen {
    record: Record,
    job: Arc<ReviewJob>,
    /// Ends when the review is complete and stored.
    work: Task<()>,
    coach_result: Task<Option<Standing>>,
    list: Picker,
    /// Whether the player has chosen a move. Until then, the costliest so far is selected.
    has_chosen: bool,
    page: ReviewPage,
    is_roomy: bool,
    /// The chosen move's place in the list and its boards, while they are in view.
    boards: Option<(usize, MoveComparison)>,
}

impl ReviewScreen {
    pub fn new(played: &Playthrough, record: Record, context: &Context) -> Self {
        let job = context.reviewer.review(played);
        let work = {
            let job = Arc::clone(&job);
            let reviewer = context.reviewer.clone();
            context.spawn(move |waiter| reviewer.keep(&job, waiter))
        };
        let played = Arc::clone(&job.played);
        let coach_result = context.spawn(move |handle| play_same_deal(&played, handle));
        Self {
            record,
            job,
            work,
            coach_result,
            list: Picker::default(),
            has_chosen: false,
            page: ReviewPage::Summary,
            is_roomy: false,
            boards: None,
        }
    }

    fn is_working(&self) -> bool {
        self.work.value.is_none() || self.coach_result.value.is_none()
    }

    fn shows_boards(&self) -> bool {
        self.is_roomy || self.page == ReviewPage::Boards
    }

    fn lesson(&self) -> Option<NumberedLesson> {
        self.job.review.lock().moves().get(self.list.chosen)?.lesson(self.record.header.setup.game)
    }

    /// Goes to the next mistake or the one before. In a game without any, an inaccuracy will do.
    fn step_to_mistake(&mut self, towards: Towards) {
        let review = self.job.review.lock();
        let mut places = review.costliest(Grade::Mistake);
        if places.is_empty() {
            places = review.costliest(Grade::Inaccuracy);
        }
        places.sort_unstable();
        let chosen = self.list.chosen;
        let found = match towards {
            Towards::Next => places.iter().find(|&&place| place > chosen).or(places.first()),
            Towards::Previous => places.iter().rfind(|&&place| place < chosen).or(places.last()),
        };
        self.list.chosen = found.copied().unwrap_or(chosen);
    }

    fn work_in_words(&self, context: &Context) -> Option<String> {
        if !self.is_working() {
            return None;
        }
        match context.coach.tables.percent_built() {
            Some(percent) => Some(format!("Building tables, once: {percent}%")),
            None => Some(format!("The coach is thinking: {}%", self.job.handle.percent())),
        }
    }

    /// Brings the boards into step with the list.
    fn follow_list(&mut self, context: &Context) {
        let review = self.job.review.lock();
        let chosen = self.list.chosen;
        let Some(graded) = review.moves().get(chosen).filter(|_| self.shows_boards()) else {
            self.boards = None;
            return;
        };
        if self.boards.as_ref().is_none_or(|&(place, _)| place != chosen) {
            let mut boards = MoveComparison::new(&self.job.played, graded);
            if context.settings().speed != Speed::Off && graded.correction.is_some() {
                boards.play_after_a_look(context.now);
            }
            self.boards = Some((chosen, boards));
        }
    }

    fn draw_boards(&mut self, ui: &mut Ui, area: Rect, now: Instant) {
        if let Some((_, boards)) = &mut self.boards {
            boards.draw(ui, area, now);
        }
    }

    /// Draws how the game went: the chart, beside any stages.
    fn draw_course(&self, ui: &mut Ui, area: Rect, panes: &ReviewPanes) {
        let stages = panes.review.stages().filter(|stages| !stages.all.is_empty());
        let table_width = if stages.is_none() {
            0
        } else if area.width >= 70 {
            LIST_WIDTH
        } else {
            area.width
        };
        let [table, chart] = Layout::horizontal([Length(table_width), Fill(1)]).areas(area);
        if let Some(stages) = stages {
            let made = panes.review.moves().get(self.list.chosen).map_or(0, |graded| graded.index);
            let current = stages.all.iter().rposition(|stage| stage.start <= made).unwrap_or(0);
            draw_stages(ui, table, stages, current);
        }
        if !chart.is_empty() {
            panes.draw_chart(ui, chart, self.list.chosen);
        }
    }

    /// For each entry of the list, the moves made before it. Where no single move is judged, the entries are stages.
    fn starts(&self) -> Vec<usize> {
        let review = self.job.review.lock();
        if let Some(grades) = &review.grades {
            grades.moves.iter().map(|graded| graded.index).collect()
        } else if let Some(stages) = review.stages() {
            stages.all.iter().map(|stage| stage.start).collect()
        } else {
            Vec::new()
        }
    }

    /// The number of moves made before the stage at `index`.
    fn stage_start(&self, index: usize) -> Option<usize> {
        let review = self.job.review.lock();
        Some(review.stages()?.all.get(index)?.start)
    }

    fn draw_roomy(&mut self, ui: &mut Ui, area: Rect, panes: &ReviewPanes, now: Instant) {
        let [main, list] = Layout::horizontal([Fill(1), Length(LIST_WIDTH)]).areas(area);
        let chart_rows = (area.height / 5).max(8);
        let findings_rows = panes.findings_height(main.width, ui.theme);
        let [top, boards, remarks, chart] =
            Layout::vertical([Length(findings_rows), Fill(1), Length(5), Length(chart_rows)]).areas(main);
        panes.draw_findings(ui, top);
        panes.draw_list(ui, list, &mut self.list);
        panes.draw_remarks(ui, remarks, self.list.chosen);
        self.draw_course(ui, chart, panes);
        self.draw_boards(ui, boards, now);
    }

    fn draw_summary_page(&mut self, ui: &mut Ui, area: Rect, panes: &ReviewPanes) {
        let [top, rest] = Layout::vertical([Length(panes.findings_height(area.width, ui.theme)), Fill(1)]).areas(area);
        panes.draw_findings(ui, top);
        let stages = panes.review.stages().filter(|stages| !stages.all.is_empty());
        if panes.review.grades.is_none() {
            let Some(stages) = stages else { return panes.draw_remarks(ui, rest, 0) };
            draw_stages(ui, rest, stages, self.list.chosen);
            return ui.caption(rest, panes.review.caveat.map_or("", Caveat::sentence), ui.theme.muted);
        }
        let has_room = rest.height >= if stages.is_none() { 14 } else { 11 };
        let chart_rows = if has_room { (rest.height / 2).max(7) } else { 0 };
        let [chart, rest] = Layout::vertical([Length(chart_rows), Fill(1)]).areas(rest);
        if !chart.is_empty() {
            self.draw_course(ui, chart, panes);
        }
        let list_width = if rest.width >= 70 { LIST_WIDTH } else { rest.width };
        let [list, remarks] = Layout::horizontal([Length(list_width), Fill(1)]).areas(rest);
        panes.draw_list(ui, list, &mut self.list);
        if !remarks.is_empty() {
            panes.draw_remarks(ui, remarks, self.list.chosen);
        }
    }

    fn draw_boards_page(&mut self, ui: &mut Ui, area: Rect, panes: &ReviewPanes, now: Instant) {
        let lines = panes.remarks(ui, area.width.saturating_sub(2), self.list.chosen);
        // The boards keep their size from one move to the next, as far as the words allow.
        let wanted = (lines.len() as u16).max(4);
        // On a small screen, the words and the play-out take turns.
        let is_playing = self.boards.as_ref().is_some_and(|(_, boards)| boards.is_under_way());
        let rows = if is_playing && wanted > area.height / 3 { 1 } else { wanted.min(area.height.saturating_sub(4)) };
        let [boards, words] = Layout::vertical([Length(area.height - rows), Fill(1)]).areas(area);
        self.draw_boards(ui, boards, now);
        ui.render(Paragraph::new(lines), words.inner(PADDING));
    }

    fn draw_controls(&self, ui: &mut Ui, status: Rect, footer: Rect) {
        let (turn_page, page_name) =
            if self.page == ReviewPage::Summary { ("both moves", "Boards") } else { ("summary", "Summary") };
        let mut tips = vec![Tip::new(LEFT_RIGHT, "mistake"), Tip::new(UP_DOWN, "move")];
        let mut buttons =
            vec![Button::new("◀", Action::Move(Direction::Left)), Button::new("▶", Action::Move(Direction::Right))];
        if !self.is_roomy {
            tips.insert(0, Tip::new(&[Action::Review], turn_page));
            buttons.push(Button::new(page_name, Action::Review));
        }
        if self.shows_boards() {
            tips.push(Tip::new(&[Action::Pause], "play"));
            buttons.push(Button::new("Play", Action::Pause));
        }
        let has_moves = !self.job.review.lock().moves().is_empty();
        if !has_moves {
            tips.clear();
            if !self.starts().is_empty() {
                tips.push(Tip::new(UP_DOWN, "stage"));
            }
            buttons.clear();
        }
        tips.extend([Tip::new(&[Action::Select], "replay"), Tip::new(&[Action::Retry], "try again")]);
        let mut others = Vec::new();
        if self.lesson().is_some() {
            others.push(Button::new("Lesson", Action::Learn));
        }
        others.extend([Button::new("Replay", Action::Select), Button::new("Try again", Action::Retry)]);
        draw_tips(ui, status, &tips);
        // The buttons that matter most go last, where they are kept on a narrow screen.
        Footer { tips: &[], buttons: &[others, buttons, vec![BACK]].concat() }.draw(ui, footer);
    }
}

impl Screen for ReviewScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let starts = self.starts();
        let count = starts.len();
        let made = starts.get(self.list.chosen).copied().unwrap_or(0);
        self.has_chosen |= count > 0 && input != Input::Other;
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::Help(variant_of(&self.record.header.setup))),
            Input::Act(Action::Select) => {
                return Nav::Go(Route::Replay { record: self.record.clone(), made: Some(made) });
            }
            Input::Act(Action::Retry) => return Nav::Go(Route::TakeOver { record: self.record.clone(), made }),
            Input::Act(Action::Learn) if let Some(lesson) = self.lesson() => {
                return Nav::Go(Route::Drill(Drill::lesson(lesson)));
            }
            Input::Act(Action::Review) if self.page == ReviewPage::Boards => self.page = ReviewPage::Summary,
            Input::Act(Action::Review) if !self.job.review.lock().moves().is_empty() => self.page = ReviewPage::Boards,
            Input::Act(Action::Pause) if let Some((_, boards)) = &mut self.boards => boards.play_now(context),
            Input::Click(Target::Pan(_)) if let Some((_, boards)) = &mut self.boards => boards.pan(input),
            Input::Click(Target::Tab(nth)) if let Some(start) = self.stage_start(nth) => {
                self.list.chosen = starts.partition_point(|&made| made < start).min(count.saturating_sub(1));
            }
            Input::Click(Target::Bar(bar)) => self.list.chosen = bar.min(count).saturating_sub(1),
            Input::Click(Target::Item(place)) if place == self.list.chosen => self.page = ReviewPage::Boards,
            _ => match input.step() {
                Some(towards) => self.step_to_mistake(towards),
                None => _ = self.list.handle_input(input, count),
            },
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.work.collect();
        self.coach_result.collect();
        if !self.has_chosen {
            let review = self.job.review.lock();
            let stage = review.stages().and_then(Stages::costliest).filter(|_| review.moves().is_empty());
            self.list.chosen = review.costliest(Grade::Inaccuracy).first().copied().or(stage).unwrap_or(0);
        }
        self.follow_list(context);
        if let Some((_, boards)) = &mut self.boards {
            boards.tick(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let has_moves = !self.job.review.lock().moves().is_empty();
        self.is_roomy = has_moves && area.width >= ROOMY.width && area.height >= ROOMY.height;
        self.follow_list(context);
        let area = area.centered_horizontally(Length(if self.is_roomy { 200 } else { ROOMY.width }));
        let [page, status, footer] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(area);
        self.draw_controls(ui, status, footer);

        let job = Arc::clone(&self.job);
        let review = job.review.lock();
        let title = titles::game(&self.record.header);
        let panes = ReviewPanes {
            review: &review,
            coach_result: self.coach_result.value.flatten(),
            title: &title,
            work: self.work_in_words(context),
        };
        if self.is_roomy {
            self.draw_roomy(ui, page, &panes, context.now);
        } else if self.page == ReviewPage::Summary {
            self.draw_summary_page(ui, page, &panes);
        } else {
            self.draw_boards_page(ui, page, &panes, context.now);
        }
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let progress = self.is_working().then_some(context.now + PROGRESS_FRAME);
        self.boards.iter().filter_map(|(_, boards)| boards.next_frame(context.now)).chain(progress).min()
    }
}
