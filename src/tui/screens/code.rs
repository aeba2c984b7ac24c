//! The field for whatever a friend has sent, typed or pasted.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::Invalid;
use crate::games::{code, opening_board, titles, variant_of};
use crate::route::Route;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::{Input, TextInput};
use crate::tui::paste::route_of_paste;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, Preview, draw_text_field};

/// A longer text that has been refused is cleared by the next key, since nobody would mend it by hand.
const LONGEST_MENDED: usize = 64;

pub struct CodeScreen {
    text: String,
    /// What is wrong with the text that was entered or pasted. A half-typed code is always wrong, and so has none.
    mistake: Option<Invalid>,
}

impl CodeScreen {
    pub fn new(pasted: &str, context: &Context) -> Self {
        match route_of_paste(pasted, None, context) {
            Ok(Route::Code(text)) => Self { text, mistake: None },
            other => Self { text: pasted.into(), mistake: other.err().filter(|_| !pasted.is_empty()) },
        }
    }
}

impl Screen for CodeScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Select) if let Ok(setup) = code::read(&self.text) => {
                return Nav::Go(Route::deal(setup));
            }
            Input::Act(Action::Select) => match route_of_paste(&self.text, None, context) {
                Ok(Route::Code(_)) | Err(_) => *self = Self::new(&self.text, context),
                Ok(route) => return Nav::Go(route),
            },
            _ => {}
        }
        Nav::Stay
    }

    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        if self.mistake.take().is_some() && self.text.len() > LONGEST_MENDED {
            self.text.clear();
        }
        match text_input {
            TextInput::Typed(symbol) => self.text.push(symbol),
            TextInput::Erased => _ = self.text.pop(),
            TextInput::Pasted(text) => match route_of_paste(text, None, context) {
                Ok(Route::Code(_)) | Err(_) => *self = Self::new(text, context),
                Ok(route) => return Some(Nav::Go(route)),
            },
        }
        Some(Nav::Stay)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let theme = ui.theme;

        let buttons = [Button::new("Play", Action::Select), BACK];
        let page = Footer { tips: &[], buttons: &buttons }.below_page(ui, area, Size::new(64, 22));
        let [field, below] = Layout::vertical([Length(3), Fill(1)]).areas(page);
        draw_text_field(ui, field, "From a friend", &self.text);
        match code::read(&self.text) {
            Ok(setup) => {
                // The tiles stay face down, or the deal could be studied before its clock starts.
                let title = titles::setup(&setup);
                let board = opening_board(&setup).ok();
                let words = variant_of(&setup).pitch;
                Preview { title: &title, art: art(&setup), board: board.as_ref(), is_face_down: true, words }
                    .draw(ui, below);
            }
            Err(_) if let Some(mistake) = &self.mistake => {
                ui.paragraph(below.inner(PADDING), &mistake.sentence(), theme.warning);
            }
            Err(_) => {
                let words = "Paste whatever a friend has sent: a whole chat, a challenge, an invitation or a code. A code can be typed \
                             too, and gives you the very same deal. Your own is under every board.";
                ui.paragraph(below.inner(PADDING), words, theme.muted);
            }
        }
    }
}
