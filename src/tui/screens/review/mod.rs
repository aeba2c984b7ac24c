//! The coach's look back over a game: the way through it, and where its parts go.

mod comparison;
mod lead;
mod panes;

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::coach::{Caveat, Grade, Stages, Standing, play_same_deal};
use crate::engine::Towards;
use crate::games::lessons::NumberedLesson;
use crate::games::record::{Playthrough, Record};
use crate::games::titles;
use crate::jobs::Task;
use crate::route::Route;
use crate::session::Launch;
use crate::session::{Drill, ReviewJob};
use crate::settings::{Action, Speed};
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Button, Footer, LEFT_RIGHT, Picker, Tip, UP_DOWN};
use comparison::MoveComparison;
use lead::{LeadPage, Subject};
use panes::{ReviewPanes, draw_stages};

const WIDEST: u16 = 150;
const LIST_WIDTH: u16 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReviewPage {
    /// The habit, the moments and the ending, each on the board.
    Lead,
    /// The figures, the chart and the list of moves.
    Moves,
}

pub struct ReviewScreen {
    record: Record,
    job: Arc<ReviewJob>,
    /// Whether every move is judged. Until then the tabs could change, so there are none.
    is_complete: bool,
    coach_result: Task<Option<Standing>>,
    list: Picker,
    /// The habit or the ending, while one of them is chosen in place of a move of the list.
    aside: Option<Subject>,
    /// Whether the player has chosen anything. Until then, the first tab is selected.
    has_chosen: bool,
    page: ReviewPage,
    boards: Option<SubjectBoards>,
}

/// The boards in view, and what they were made for.
struct SubjectBoards {
    subject: Subject,
    place: Option<usize>,
    comparison: MoveComparison,
}

impl ReviewScreen {
    pub fn new(played: &Playthrough, record: Record, context: &Context) -> Self {
        let job = context.reviewer.review(played);
        let played = Arc::clone(&job.played);
        let coach_result = context.services.jobs.spawn(move |handle| play_same_deal(&played, handle));
        Self {
            record,
            job,
            is_complete: false,
            coach_result,
            list: Picker::default(),
            has_chosen: false,
            page: ReviewPage::Lead,
            aside: None,
            boards: None,
        }
    }

    fn is_working(&self) -> bool {
        !self.is_complete || self.coach_result.value.is_none()
    }

    /// The page in view. Where no single move is judged, there is nothing to lead with.
    fn page(&self) -> ReviewPage {
        let review = self.job.review.lock();
        let has_moves = review.grades.as_ref().is_some_and(|grades| grades.total > 0);
        let may_have_moves = !self.is_complete && review.stages().is_none();
        if has_moves || may_have_moves { self.page } else { ReviewPage::Moves }
    }

    fn subject(&self) -> Subject {
        self.aside.filter(|_| self.page == ReviewPage::Lead).unwrap_or(Subject::Move(self.list.chosen))
    }

    fn choose(&mut self, subject: Subject) {
        let review = self.job.review.lock();
        self.aside = (!matches!(subject, Subject::Move(_))).then_some(subject);
        self.list.chosen = subject.place(&review).unwrap_or(self.list.chosen);
    }

    fn lesson(&self) -> Option<NumberedLesson> {
        self.subject().lesson(&self.job.review.lock())
    }

    fn step_to_subject(&mut self, towards: Towards) {
        let subjects = Subject::all(&self.job.review.lock());
        let current = subjects.iter().position(|&subject| subject == self.subject());
        let next = match (current, towards) {
            (None, _) => 0,
            (Some(current), Towards::Next) => current + 1,
            (Some(current), Towards::Previous) => current + subjects.len() - 1,
        };
        if !subjects.is_empty() {
            self.choose(subjects[next % subjects.len()]);
        }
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
        match context.services.coach.tables.percent_built() {
            Some(percent) => Some(format!("Building tables, once: {percent}%")),
            None => Some(format!("The coach is thinking: {}%", self.job.percent())),
        }
    }

    /// Brings the boards into step with the subject.
    fn follow_subject(&mut self, context: &Context) {
        let subject = self.subject();
        if self.page() == ReviewPage::Moves || !self.is_complete {
            self.boards = None;
            return;
        }
        let review = self.job.review.lock();
        let place = subject.place(&review);
        if self.boards.as_ref().is_some_and(|boards| (boards.subject, boards.place) == (subject, place)) {
            return;
        }
        let graded = place.and_then(|place| review.moves().get(place));
        let comparison = if subject == Subject::Ending {
            Some(MoveComparison::of_ending(&self.job.played, review.ending.as_ref()))
        } else {
            graded.map(|graded| MoveComparison::new(&self.job.played, graded))
        };
        let has_play_out = match subject {
            Subject::Ending => review.ending.is_some(),
            _ => graded.is_some_and(|graded| graded.correction.is_some()),
        };
        self.boards = comparison.map(|mut comparison| {
            if context.settings().speed != Speed::Off && has_play_out {
                comparison.play_after_a_look(context.now.instant);
            }
            SubjectBoards { subject, place, comparison }
        });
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

    fn draw_moves_page(&mut self, ui: &mut Ui, area: Rect, panes: &ReviewPanes) {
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

    fn draw_lead_page(&mut self, ui: &mut Ui, area: Rect, panes: &ReviewPanes, now: Instant) {
        let lead = LeadPage { panes, subject: self.subject() };
        if !self.is_complete {
            return lead.draw_notice(ui, area);
        }
        // On a small screen, the words and the play-out take turns.
        let is_playing = self.boards.as_ref().is_some_and(|boards| boards.comparison.is_under_way());
        let board_width = self.boards.as_ref().map_or(0, |boards| boards.comparison.least_width(ui.theme.ascii));
        let room = lead.draw(ui, area, board_width, is_playing);
        if let Some(boards) = self.boards.as_mut().filter(|_| !room.is_empty()) {
            boards.comparison.draw(ui, room, now);
        }
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect) {
        let has_moves = !self.job.review.lock().moves().is_empty();
        let mut buttons = Vec::new();
        if self.lesson().is_some() {
            buttons.push(Button::new("Lesson", Action::Learn));
        }
        let tips: &[Tip] = if self.page() == ReviewPage::Lead {
            buttons.extend([Button::new("Play", Action::Pause), Button::new("Try again", Action::Retry)]);
            buttons.push(Button::new("All moves", Action::Review));
            &[Tip::new(LEFT_RIGHT, "next"), Tip::new(&[Action::Select], "replay")]
        } else {
            buttons.extend([Button::new("Replay", Action::Select), Button::new("Try again", Action::Retry)]);
            if has_moves {
                buttons.push(Button::new("Board", Action::Review));
                &[Tip::new(LEFT_RIGHT, "mistake"), Tip::new(UP_DOWN, "move")]
            } else {
                &[Tip::new(UP_DOWN, "stage")]
            }
        };
        buttons.push(BACK);
        Footer { tips, buttons: &buttons }.draw(ui, row);
    }
}

impl Screen for ReviewScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let starts = self.starts();
        let count = starts.len();
        let is_lead = self.page() == ReviewPage::Lead;
        let made = starts.get(self.list.chosen).copied().unwrap_or(0);
        let is_waiting = is_lead && !self.is_complete;
        self.has_chosen |= count > 0 && !is_waiting && input != Input::Other;
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::GameHelp(self.record.header.setup.clone())),
            Input::Act(Action::Select) => {
                return Nav::Go(Route::Replay { record: self.record.clone(), made: Some(made) });
            }
            Input::Act(Action::Retry) => {
                return Nav::Go(Route::Game(Launch::TakeOver { record: Box::new(self.record.clone()), made }));
            }
            Input::Act(Action::Learn) if let Some(lesson) = self.lesson() => {
                return Nav::Go(Route::Drill(Drill::lesson(lesson)));
            }
            Input::Act(Action::Review) if is_lead => self.page = ReviewPage::Moves,
            Input::Act(Action::Review) => self.page = ReviewPage::Lead,
            _ if is_waiting => {}
            Input::Act(Action::Pause) if let Some(boards) = &mut self.boards => boards.comparison.play_now(context),
            Input::Click(Target::Pan(_)) if let Some(boards) = &mut self.boards => boards.comparison.pan(input),
            Input::Click(Target::Tab(nth)) if is_lead => {
                let subject = Subject::all(&self.job.review.lock()).get(nth).copied();
                self.choose(subject.unwrap_or(self.subject()));
            }
            Input::Click(Target::Tab(nth)) if let Some(start) = self.stage_start(nth) => {
                self.list.chosen = starts.partition_point(|&made| made < start).min(count.saturating_sub(1));
            }
            Input::Click(Target::Bar(bar)) => self.list.chosen = bar.min(count).saturating_sub(1),
            Input::Click(Target::Item(place)) if place == self.list.chosen => self.page = ReviewPage::Lead,
            _ => match input.step() {
                Some(towards) if is_lead => self.step_to_subject(towards),
                Some(towards) => self.step_to_mistake(towards),
                None => {
                    let before = self.list.chosen;
                    self.list.handle_input(input, count);
                    self.aside.take_if(|_| self.list.chosen != before);
                }
            },
        }
        self.aside.take_if(|_| self.page == ReviewPage::Moves);
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.is_complete = self.job.is_done();
        if self.is_complete {
            context.reviewer.hold(&self.job);
        }
        self.coach_result.collect();
        if !self.has_chosen && self.is_complete {
            let review = self.job.review.lock();
            let stage = review.stages().and_then(Stages::costliest).filter(|_| review.moves().is_empty());
            let first = Subject::first(&review);
            drop(review);
            self.choose(stage.map_or(first, Subject::Move));
        }
        self.follow_subject(context);
        if let Some(boards) = &mut self.boards {
            boards.comparison.tick(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        self.follow_subject(context);
        let is_lead = self.page() == ReviewPage::Lead;
        let [page, footer] = Layout::vertical([Fill(1), Length(1)]).areas(area.centered_horizontally(Length(WIDEST)));
        self.draw_footer(ui, footer);

        let job = Arc::clone(&self.job);
        let review = job.review.lock();
        let title = titles::game(&self.record.header);
        let panes = ReviewPanes {
            review: &review,
            coach_result: self.coach_result.value.flatten(),
            title: &title,
            work: self.work_in_words(context),
        };
        if is_lead {
            self.draw_lead_page(ui, page, &panes, context.now.instant);
        } else {
            self.draw_moves_page(ui, page, &panes);
        }
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let progress = self.is_working().then_some(context.now.instant + PROGRESS_FRAME);
        self.boards.iter().filter_map(|boards| boards.comparison.next_frame(context.now.instant)).chain(progress).min()
    }
}
