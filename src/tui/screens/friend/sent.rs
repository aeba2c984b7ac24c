//! A message to send to a friend, such as a challenge.

use ratatui::layout::Rect;

use super::page::{Page, copy_advice};
use crate::engine::Invalid;
use crate::jobs::Task;
use crate::session::Written;
use crate::settings::Action;
use crate::store::Store;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Button};

pub struct SendScreen {
    written: Task<Result<Written, Invalid>>,
    /// Whether the terminal could be asked to copy the message, once that has been tried.
    is_offered: Option<bool>,
}

impl SendScreen {
    pub fn new(write: impl FnOnce(&Store) -> Result<Written, Invalid> + Send + 'static, context: &Context) -> Self {
        Self { written: context.load(|services| write(&services.store)), is_offered: None }
    }
}

impl Screen for SendScreen {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Back | Action::Select) => return Nav::Back,
            Input::Act(Action::Copy) => self.is_offered = None,
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.written.collect();
        if self.is_offered.is_none()
            && let Some(Ok(Written::Message(message))) = &self.written.value
        {
            context.print_on_leaving(message.clone());
            self.is_offered = Some(context.try_to_copy(message.clone()));
        }
    }

    fn shows_token(&self) -> bool {
        matches!(self.written.value, Some(Ok(Written::Message(_))))
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;
        let copy_and_back = [Button::new("Copy", Action::Copy), BACK];
        let mut page =
            Page { large_word: "", heading: "Send this to a friend", paragraphs: Vec::new(), buttons: &[BACK] };
        match &self.written.value {
            None => {}
            Some(Ok(Written::Saved(place))) => page.paragraphs.push((place.clone(), theme.text)),
            Some(Ok(Written::Message(message))) => {
                let is_offered = self.is_offered == Some(true);
                let advice = copy_advice(is_offered).to_owned() + " It is also printed when you quit.";
                page.buttons = &copy_and_back;
                page.paragraphs = vec![(message.clone(), theme.accent), (advice, theme.muted)];
                if !page.fits(area) {
                    let copied = if is_offered { " It is copied, if your terminal allows." } else { "" };
                    let words = format!("The message is too long to show here, and is printed when you quit.{copied}");
                    page.paragraphs = vec![(words, theme.text)];
                }
            }
            Some(Err(cause)) => {
                page.heading = "Nothing to send";
                page.paragraphs.push((cause.sentence(), theme.warning));
            }
        }
        page.draw(ui, area);
    }
}
