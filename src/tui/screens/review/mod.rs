//! The coach's look back over a game: the way through it, and where its parts go.

mod arrangement;
mod panes;
mod play_outs;
mod story;
mod subject;

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Paragraph;

use crate::coach::{Caveat, Grade, Stages, Story};
use crate::engine::{Direction, Towards};
use crate::games::lessons::NumberedLesson;
use crate::games::record::{Playthrough, Record};
use crate::games::titles;
use crate::jobs::Task;
use crate::route::Route;
use crate::session::Launch;
use crate::session::{Drill, ReviewJob};
use crate::settings::Action;
use crate::tui::context::{Context, PROGRESS_FRAME};
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui, width};
use crate::tui::widgets::{BACK, Button, Footer, LEFT_RIGHT, Picker, Tip, UP_DOWN};
use arrangement::Arrangement;
use panes::{ReviewPanes, draw_stages};
use play_outs::PlayOuts;
use story::StoryPage;
use subject::Subject;

const WIDEST: u16 = 150;
const LIST_WIDTH: u16 = 40;
/// The story's lines are no longer than this. A board stands beside it if that leaves it [`BOARD_BESIDE_STORY`].
const STORY_WIDTH: u16 = 80;
const BOARD_BESIDE_STORY: u16 = 38;
/// The rows that the story scrolls by a page key or the wheel.
const SCROLL_STEP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReviewPage {
    /// The story, and the positions that bear it out.
    Tabs,
    /// The figures, the chart and the list of moves.
    Moves,
}

pub struct ReviewScreen {
    record: Record,
    job: Arc<ReviewJob>,
    /// It comes when every move is judged. Until then the tabs could change, so there are none.
    story: Task<Story>,
    page: ReviewPage,
    subject: Subject,
    list: Picker,
    /// Whether the list's choice has been made, by the player or by the arrival of the story.
    has_chosen: bool,
    story_scrolled: usize,
    /// Whether the last frame had room for a board beside the story.
    has_board_beside_story: bool,
    /// The boards, and what they were made for.
    boards: Option<(Subject, PlayOuts)>,
}

impl ReviewScreen {
    pub fn new(played: &Playthrough, record: Record, context: &Context) -> Self {
        let job = context.reviewer.review(played);
        Self {
            record,
            story: job.tell_story(&context.services.jobs),
            job,
            page: ReviewPage::Tabs,
            subject: Subject::Story,
            list: Picker::default(),
            has_chosen: false,
            story_scrolled: 0,
            has_board_beside_story: false,
            boards: None,
        }
    }

    fn is_working(&self) -> bool {
        self.story.value.is_none()
    }

    fn subjects(&self) -> Vec<Subject> {
        self.story.value.as_ref().map_or(Vec::new(), |story| Subject::all(&self.job.review.lock(), story))
    }

    fn choose(&mut self, subject: Subject) {
        let review = self.job.review.lock();
        // Where no single move is judged, the list is of stages.
        let stage = review.stages().and_then(Stages::costliest).filter(|_| review.grades.is_none());
        self.subject = subject;
        self.list.chosen = subject.place(&review).or(stage).unwrap_or(self.list.chosen);
    }

    /// Turns to the move that is chosen in the list, if single moves are judged.
    fn show_chosen_move(&mut self) {
        if self.list.chosen < self.job.review.lock().moves().len() {
            self.subject = Subject::Move(self.list.chosen);
        }
    }

    fn lesson(&self) -> Option<NumberedLesson> {
        let subject = if self.page == ReviewPage::Tabs { self.subject } else { Subject::Move(self.list.chosen) };
        subject.lesson(&self.job.review.lock(), self.story.value.as_ref().unwrap_or(&Story::default()))
    }

    fn step_to_subject(&mut self, towards: Towards) {
        let subjects = self.subjects();
        let next = match (subjects.iter().position(|&subject| subject == self.subject), towards) {
            (None, _) => 0,
            (Some(current), Towards::Next) => current + 1,
            (Some(current), Towards::Previous) => current + subjects.len() - 1,
        };
        if !subjects.is_empty() {
            self.choose(subjects[next % subjects.len()]);
        }
    }

    fn play(&mut self, context: &Context) {
        if self.subject == Subject::Story && !self.has_board_beside_story && self.boards.is_some() {
            self.choose(Subject::Example);
            self.follow_subject();
        }
        if let Some((_, boards)) = &mut self.boards {
            boards.toggle(context);
        }
    }

    fn scroll_story(&mut self, input: Input) {
        self.story_scrolled = match input {
            Input::Act(Action::Move(Direction::Up)) => self.story_scrolled.saturating_sub(1),
            Input::Act(Action::Move(Direction::Down)) => self.story_scrolled + 1,
            Input::Act(Action::ScrollUp) => self.story_scrolled.saturating_sub(SCROLL_STEP),
            Input::Act(Action::ScrollDown) => self.story_scrolled + SCROLL_STEP,
            _ => self.story_scrolled,
        };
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
    fn follow_subject(&mut self) {
        let Some(story) = self.story.value.as_ref().filter(|_| self.page == ReviewPage::Tabs) else {
            self.boards = None;
            return;
        };
        if self.boards.as_ref().is_some_and(|&(subject, _)| subject == self.subject) {
            return;
        }
        let review = self.job.review.lock();
        let played = &self.job.played;
        let boards = match self.subject {
            Subject::Move(_) | Subject::Habit => {
                let graded = self.subject.place(&review).and_then(|place| review.moves().get(place));
                graded.map(|graded| PlayOuts::of_move(played, graded))
            }
            _ => self.subject.passage(story).map(|passage| PlayOuts::of_passage(played.setup(), passage)),
        };
        self.boards = boards.map(|boards| (self.subject, boards));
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

    fn draw_tabs_page(&mut self, ui: &mut Ui, area: Rect, panes: &ReviewPanes, now: Instant) {
        let review = panes.review;
        let [top, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let Some(story) = &self.story.value else {
            ui.text(top.inner(PADDING), &format!("Review · {}", panes.title), ui.theme.text.bold());
            ui.centred(body.centered_vertically(Length(1)), panes.work.as_deref().unwrap_or_default(), ui.theme.text);
            return;
        };
        self.subject.draw_tabs(ui, top.inner(PADDING), review, story);
        if self.subject == Subject::Story {
            self.has_board_beside_story = body.width >= STORY_WIDTH + BOARD_BESIDE_STORY;
            let [page, beside] = Layout::horizontal([Length(STORY_WIDTH), Fill(1)]).areas(body);
            let [heading, page] = Layout::vertical([Length(1), Fill(1)]).areas(page.inner(PADDING));
            let accuracy = review.accuracy.map(|accuracy| format!("Accuracy {accuracy}")).unwrap_or_default();
            let [title, figure] = Layout::horizontal([Fill(1), Length(width(&accuracy))]).spacing(1).areas(heading);
            ui.text(title, &format!("Review · {}", panes.title), ui.theme.text.bold());
            ui.text(figure, &accuracy, ui.theme.text);
            StoryPage { review, story }.draw(ui, page, &mut self.story_scrolled);
            if let Some((_, boards)) = self.boards.as_mut().filter(|_| self.has_board_beside_story) {
                let count = if boards.tile_rows(beside, 2, ui.theme.ascii).is_some() { 2 } else { 1 };
                boards.draw(ui, beside, count, now);
            }
        } else if let Some((_, boards)) = &mut self.boards {
            let words =
                |cols, is_full| [self.subject.words(ui, cols, review, story, is_full), boards.note(ui, cols)].concat();
            let arrangement = Arrangement::choose(body, boards, ui.theme.ascii, words);
            ui.render(Paragraph::new(arrangement.words), arrangement.words_area);
            if !arrangement.boards.is_empty() {
                boards.draw(ui, arrangement.boards, arrangement.count, now);
            }
        }
    }

    fn draw_footer(&self, ui: &mut Ui, row: Rect) {
        let has_moves = !self.job.review.lock().moves().is_empty();
        let mut buttons = Vec::new();
        if self.lesson().is_some() {
            buttons.push(Button::new("Lesson", Action::Learn));
        }
        let tips: &[Tip] = if self.page == ReviewPage::Tabs {
            buttons.extend(self.boards.as_ref().map(|(_, boards)| Button::new(boards.toggle_name(), Action::Pause)));
            buttons.push(Button::new("Try again", Action::Retry));
            buttons.push(Button::new(if has_moves { "All moves" } else { "Stages" }, Action::Review));
            &[Tip::new(LEFT_RIGHT, "next"), Tip::new(&[Action::Select], "replay")]
        } else {
            buttons.extend([Button::new("Replay", Action::Select), Button::new("Try again", Action::Retry)]);
            if has_moves {
                buttons.push(Button::new("Board", Action::Review));
                &[Tip::new(LEFT_RIGHT, "mistake"), Tip::new(UP_DOWN, "move")]
            } else {
                buttons.push(Button::new("Story", Action::Review));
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
        let has_tabs = self.page == ReviewPage::Tabs;
        let made = starts.get(self.list.chosen).copied().unwrap_or(0);
        let is_waiting = has_tabs && self.is_working();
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
            Input::Act(Action::Review) if has_tabs => self.page = ReviewPage::Moves,
            Input::Act(Action::Review) => {
                self.page = ReviewPage::Tabs;
                self.show_chosen_move();
            }
            _ if is_waiting => {}
            Input::Act(Action::Pause) => self.play(context),
            Input::Click(Target::Pan(_)) if let Some((_, boards)) = &mut self.boards => boards.pan(input),
            Input::Click(Target::Tab(nth)) if has_tabs => {
                self.choose(self.subjects().get(nth).copied().unwrap_or(self.subject));
            }
            Input::Click(Target::Tab(nth)) if let Some(start) = self.stage_start(nth) => {
                self.list.chosen = starts.partition_point(|&made| made < start).min(count.saturating_sub(1));
            }
            Input::Click(Target::Bar(bar)) => self.list.chosen = bar.min(count).saturating_sub(1),
            Input::Click(Target::Item(place)) if place == self.list.chosen => {
                self.page = ReviewPage::Tabs;
                self.show_chosen_move();
            }
            _ => match input.step() {
                Some(towards) if has_tabs => self.step_to_subject(towards),
                Some(towards) => self.step_to_mistake(towards),
                None if has_tabs && self.subject == Subject::Story => self.scroll_story(input),
                None => {
                    let before = self.list.chosen;
                    self.list.handle_input(input, count);
                    if self.list.chosen != before {
                        self.show_chosen_move();
                    }
                }
            },
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        if self.job.is_done() {
            context.reviewer.hold(&self.job);
        }
        if self.story.is_done() && !self.has_chosen {
            self.has_chosen = true;
            self.choose(Subject::Story);
        }
        self.follow_subject();
        if let Some((_, boards)) = &mut self.boards {
            boards.tick(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        self.follow_subject();
        let [page, footer] = Layout::vertical([Fill(1), Length(1)]).areas(area.centered_horizontally(Length(WIDEST)));
        self.draw_footer(ui, footer);

        let job = Arc::clone(&self.job);
        let review = job.review.lock();
        let title = titles::game(&self.record.header);
        let panes = ReviewPanes {
            review: &review,
            coach_result: self.story.value.as_ref().and_then(|story| story.coach_result),
            title: &title,
            work: self.work_in_words(context),
        };
        if self.page == ReviewPage::Tabs {
            self.draw_tabs_page(ui, page, &panes, context.now.instant);
        } else {
            self.draw_moves_page(ui, page, &panes);
        }
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        let progress = self.is_working().then_some(context.now.instant + PROGRESS_FRAME);
        self.boards.iter().filter_map(|(_, boards)| boards.next_frame(context.now.instant)).chain(progress).min()
    }
}
