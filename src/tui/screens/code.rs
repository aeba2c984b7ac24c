//! A friend's share code, typed or pasted.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};

use crate::engine::Invalid;
use crate::engine::text::is_unprintable;
use crate::games::{code, opening_board, titles, variant_of};
use crate::route::Route;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::{Input, TextInput};
use crate::tui::paste::route_of_paste;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{BACK, Button, Footer, Preview};

/// The most characters that the field takes, which is more than any code has.
const LONGEST: usize = 32;

pub struct CodeScreen {
    text: String,
    /// What is wrong with the text that was entered or pasted. A half-typed code is always wrong, and so has none.
    mistake: Option<Invalid>,
}

impl CodeScreen {
    pub fn new(pasted: &str, context: &Context) -> Self {
        match route_of_paste(pasted, None, context) {
            Ok(Route::Code(text)) => Self { text, mistake: None },
            other => Self {
                text: pasted.chars().filter(|&symbol| !is_unprintable(symbol)).take(LONGEST).collect(),
                mistake: other.err().filter(|_| !pasted.is_empty()),
            },
        }
    }
}

impl Screen for CodeScreen {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Select) => match code::read(&self.text) {
                Ok(setup) => return Nav::Go(Route::deal(setup)),
                // What was pasted keeps its own cause.
                Err(mistake) => self.mistake = self.mistake.take().or((!self.text.is_empty()).then_some(mistake)),
            },
            _ => {}
        }
        Nav::Stay
    }

    fn text_input(&mut self, text_input: TextInput, context: &mut Context) -> Option<Nav> {
        self.mistake = None;
        match text_input {
            TextInput::Typed(symbol) if self.text.chars().count() < LONGEST => {
                self.text.push(symbol.to_ascii_uppercase());
            }
            TextInput::Typed(_) => {}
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
        let inside = ui.pane(field, "A friend's code");
        let typed = ui.centred(inside, &format!("{}_", self.text), theme.accent);
        ui.rest_cursor(Position::new(typed.right().saturating_sub(1), typed.y));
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
                let words = "Paste whatever a friend has sent: a challenge, an invitation or a code. A code can be typed \
                             too, and gives you the very same deal. Your own is under every board.";
                ui.paragraph(below.inner(PADDING), words, theme.muted);
            }
        }
    }
}
