//! Stands in for a screen whose game is too long to read between two frames.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;

use crate::session::QUICK_TO_LOAD;
use crate::settings::Action;
use crate::store::Store;
use crate::tui::context::{Context, Task};
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Footer};

type Builder = Box<dyn FnOnce(&mut Context) -> Option<Box<dyn Screen>> + Send>;

/// Runs `load` on a record of `bytes`, and builds a screen from what it returns. If it fails, it tells the player why.
pub fn after_loading<T: Send + 'static>(
    bytes: u64,
    context: &mut Context,
    load: impl FnOnce(&Store) -> Option<T> + Send + 'static,
    build: impl FnOnce(T, &mut Context) -> Option<Box<dyn Screen>> + Send + 'static,
) -> Option<Box<dyn Screen>> {
    if bytes <= QUICK_TO_LOAD {
        return build(load(&context.store)?, context);
    }
    let store = context.store.clone();
    let loading = context.spawn(move |_| -> Builder {
        let loaded = load(&store);
        Box::new(move |context| build(loaded?, context))
    });
    Some(Box::new(LoadingScreen { loading, has_failed: false }))
}

struct LoadingScreen {
    loading: Task<Builder>,
    has_failed: bool,
}

impl Screen for LoadingScreen {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        if input == Input::Act(Action::Back) { Nav::Back } else { Nav::Stay }
    }

    fn successor(&mut self, context: &mut Context) -> Option<Box<dyn Screen>> {
        let screen = self.loading.take()?(context);
        self.has_failed = screen.is_none();
        screen
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let page = Footer { tips: &[], buttons: &[BACK] }.below_page(ui, area, area.as_size());
        let text = if self.has_failed { "The game cannot be opened." } else { "Reading the game…" };
        ui.centred(page.centered_vertically(Length(1)), text, ui.theme.muted);
    }
}
