//! A question that is answered in a text field: a name, or a folder to share.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::text::is_unprintable;
use crate::engine::{Invalid, PlayerName};
use crate::jobs::Task;
use crate::route::{Question, Route};
use crate::session::{as_path, join_folder, note_person};
use crate::settings::Action;
use crate::store::{Change, Choice, Note};
use crate::tui::context::Context;
use crate::tui::input::{Input, TextInput};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, draw_text_field};

const LONGEST_ANSWER: usize = 4096;

pub struct QuestionScreen {
    question: Question,
    text: String,
    /// Where the player was going when they were asked.
    onward: Option<Route>,
    /// A folder can be slow to answer.
    joining: Option<Task<Result<(), Invalid>>>,
}

impl QuestionScreen {
    pub fn new(question: Question, onward: Option<Route>, context: &Context) -> Self {
        let text = match question {
            Question::OwnName => context.settings().name.into(),
            Question::FriendsName(_, name) => name.into(),
            Question::Folder => String::new(),
        };
        Self { question, text, onward, joining: None }
    }

    fn answer(&mut self, context: &mut Context) -> Nav {
        let name = PlayerName::from(self.text.clone());
        let now = context.now;
        match self.question {
            Question::OwnName => {
                context.services.store.change(Change::Choice(Choice::Name.into()));
                let mut settings = context.settings().clone();
                settings.name = name;
                context.change_settings(settings);
            }
            Question::FriendsName(id, _) => note_person(id, Note::Renamed(name), &context.services.store, now),
            Question::Folder if self.text.trim().is_empty() => return Nav::Stay,
            Question::Folder => {
                let text = self.text.clone();
                self.joining = Some(context.load(move |services| join_folder(&as_path(&text), &services.store, now)));
                return Nav::Stay;
            }
        }
        self.onward.take().map_or(Nav::Back, Nav::Replace)
    }

    fn joined(&self) -> Option<&Result<(), Invalid>> {
        self.joining.as_ref()?.value.as_ref()
    }
}

impl Screen for QuestionScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Back) => Nav::Back,
            Input::Act(Action::Select) => self.answer(context),
            _ => Nav::Stay,
        }
    }

    fn text_input(&mut self, text_input: TextInput, _: &mut Context) -> Option<Nav> {
        match text_input {
            TextInput::Typed(symbol) => self.text.push(symbol),
            TextInput::Erased => _ = self.text.pop(),
            TextInput::Pasted(text) => self.text.extend(text.chars().take(LONGEST_ANSWER)),
        }
        self.text.retain(|symbol| !is_unprintable(symbol));
        if !matches!(self.question, Question::Folder) {
            self.text.truncate(PlayerName::clip(&self.text).len());
        }
        self.joining = None;
        Some(Nav::Stay)
    }

    fn is_spent(&mut self) -> bool {
        self.joining.as_mut().is_some_and(Task::is_done) && matches!(self.joined(), Some(Ok(())))
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let done = if matches!(self.question, Question::Folder) { "Join" } else { "Done" };
        let footer = Footer { tips: &[], buttons: &[Button::new(done, Action::Select), BACK] };
        let page = footer.below_page(ui, area, Size::new(64, 8));
        let [field, below] = Layout::vertical([Length(3), Fill(1)]).areas(page);
        let (title, explanation) = self.question.in_words();
        draw_text_field(ui, field, title, &self.text);
        match self.joined() {
            Some(Err(cause)) => ui.paragraph(below.inner(PADDING), &cause.sentence(), ui.theme.warning),
            _ => ui.paragraph(below.inner(PADDING), &explanation, ui.theme.text),
        }
    }
}
