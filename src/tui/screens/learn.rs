//! Practice, and the list of lessons.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::text::counted;
use crate::engine::{Game, Rules, Seed};
use crate::games::lessons::NumberedLesson;
use crate::games::{GameState, lessons};
use crate::jobs::Task;
use crate::progress::CurrentHabit;
use crate::route::Route;
use crate::session::Drill;
use crate::settings::Action;
use crate::store::LessonDone;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Footer, Picker, PickerRow, Preview, Tip, UP_DOWN, Value};

const ABOUT_PRACTICE: &str = "The moves of your own games that teach most, as positions to solve. Any move about as good as \
the coach's will do. What you miss comes back on later days.";

pub struct LearnScreen {
    /// The first entry is practice, and the lessons follow.
    list: Picker,
    lessons: Vec<NumberedLesson>,
    done: Task<Vec<LessonDone>>,
    habit: Task<Option<CurrentHabit>>,
    /// The list goes to the lesson for the player's habit once that is known, unless they have asked for another.
    seeks_habit: bool,
    /// What is due can be practised at once, while the coach looks for more.
    practice: Task<Result<Drill, String>>,
    catching_up: Option<Task<Result<Drill, String>>>,
}

fn find_due(context: &Context) -> Task<Result<Drill, String>> {
    let today = context.now.today();
    context.fetch(move |view| Drill::due(view, today))
}

fn catch_up(context: &Context) -> Task<Result<Drill, String>> {
    let store = context.services.store.clone();
    let reviewer = context.reviewer.clone();
    let today = context.now.today();
    context.services.jobs.spawn(move |job| Drill::practice(&store, &reviewer, today, job))
}

impl LearnScreen {
    pub fn for_practice(context: &Context) -> Self {
        let mut list = Picker::default();
        list.gap_before = Some(1);
        let done = context.fetch(|view| view.entries());
        Self {
            list,
            lessons: lessons::all().collect(),
            done,
            habit: context.fetch(CurrentHabit::read),
            seeks_habit: false,
            practice: find_due(context),
            catching_up: Some(catch_up(context)),
        }
    }

    /// Opens the list at a game's first lesson, or at the first of all.
    pub fn new(game: Option<Game>, context: &Context) -> Self {
        let mut screen = Self::for_practice(context);
        screen.list.chosen = 1 + screen.lessons.iter().position(|lesson| Some(lesson.game) == game).unwrap_or(0);
        screen.seeks_habit = game.is_none();
        screen
    }

    /// Returns the player's habit, if this is the lesson for it.
    fn habit_taught_by(&self, lesson: NumberedLesson) -> Option<&CurrentHabit> {
        let current = self.habit.value.as_ref()?.as_ref()?;
        current.lesson().filter(|own| (own.game, own.number) == (lesson.game, lesson.number)).and(Some(current))
    }

    fn lesson(&self) -> Option<NumberedLesson> {
        self.lessons.get(self.list.chosen.checked_sub(1)?).copied()
    }

    /// What is due, once that is known. That nothing is due is known only when the coach has caught up.
    fn due(&self) -> Option<&Result<Drill, String>> {
        self.practice.value.as_ref().filter(|due| due.is_ok() || self.catching_up.is_none())
    }

    fn rows(&self) -> Vec<PickerRow> {
        let due = match self.due() {
            None => "…".into(),
            Some(Ok(drill)) => format!("{} due", drill.count()),
            Some(Err(_)) => "none due".into(),
        };
        let row = |&numbered: &NumberedLesson| {
            let NumberedLesson { game, number, lesson } = numbered;
            let is_done = self.done.value.iter().flatten().any(|done| *done == LessonDone { game, number });
            let mark = if self.habit_taught_by(numbered).is_some() {
                Value::Note("your habit".into())
            } else if is_done {
                Value::Note("✓ done".into())
            } else {
                Value::None
            };
            let label = format!("{} {number}", game.title());
            PickerRow::new(format!("{label:<7}  {}", lesson.name), mark)
        };
        let mut rows = vec![PickerRow::new("Practise your mistakes", Value::Note(due))];
        rows.extend(self.lessons.iter().map(row));
        rows
    }

    fn practice_in_words(&self) -> String {
        match self.due() {
            None => "The coach is going over your last games…".into(),
            Some(Ok(drill)) => format!("{} to solve today.", counted(drill.count(), "position")),
            Some(Err(why_none)) => why_none.clone(),
        }
    }

    fn draw_about(&self, ui: &mut Ui, area: Rect) {
        let Some(numbered) = self.lesson() else {
            let inside = ui.pane(area, "Practice").inner(PADDING).centered_vertically(Length(10));
            let [news, about] = Layout::vertical([Length(4), Fill(1)]).areas(inside);
            ui.paragraph(news, &self.practice_in_words(), ui.theme.accent);
            return ui.paragraph(about, ABOUT_PRACTICE, ui.theme.text);
        };
        let setup = Drill::lesson(numbered).setup();
        let lesson = numbered.lesson;
        let first = lesson.exercises.first().and_then(|exercise| GameState::of_exercise(setup.game, exercise, Seed(0)));
        let words = match self.habit_taught_by(numbered) {
            Some(current) => format!("{}. {}", current.trend_in_words(), lesson.text),
            None => lesson.text.clone(),
        };
        Preview {
            title: "",
            art: art(&setup),
            board: first.as_ref().map(GameState::board),
            is_face_down: false,
            words: &words,
        }
        .draw(ui, area);
    }
}

impl Screen for LearnScreen {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        self.seeks_habit = false;
        if input == Input::Act(Action::Back) {
            return Nav::Back;
        }
        if !self.list.handle_input(input, self.lessons.len() + 1) {
            return Nav::Stay;
        }
        if let Some(lesson) = self.lesson() {
            Nav::Go(Route::Drill(Drill::lesson(lesson)))
        } else if let Some(Ok(drill)) = &self.practice.value {
            Nav::Go(Route::Drill(drill.clone()))
        } else {
            Nav::Stay
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.done.collect();
        self.habit.collect();
        if self.seeks_habit
            && let Some(place) = self.lessons.iter().position(|&lesson| self.habit_taught_by(lesson).is_some())
        {
            self.list.chosen = place + 1;
            self.seeks_habit = false;
        }
        self.practice.collect();
        if let Some(caught_up) = self.catching_up.take_if(Task::is_done) {
            self.practice = caught_up;
        }
    }

    fn shown(&mut self, context: &mut Context) {
        self.done.renew(context.fetch(|view| view.entries()));
        if self.practice.value.is_some() {
            // What the coach found while the player was away may have been practised since.
            self.catching_up.take_if(Task::is_done);
            self.practice = find_due(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let tips = [Tip::new(&[Action::Select], "start"), Tip::new(UP_DOWN, "select")];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(96, 30));
        let [list, about] = if page.width >= 72 {
            Layout::horizontal([Length(40), Fill(1)]).areas(page)
        } else {
            Layout::vertical([Fill(1), Length(if self.lesson().is_none() { 3 } else { 0 })]).areas(page)
        };
        if page.width >= 72 {
            self.draw_about(ui, about);
        } else {
            ui.paragraph(about.inner(PADDING), &self.practice_in_words(), ui.theme.accent);
        }
        let inside = ui.pane(list, "Learn");
        let rows = self.rows();
        self.list.draw(ui, inside, rows.len(), 1, |index| rows[index].clone());
    }
}
