//! Stands in for a screen whose files take long to read.

use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;

use crate::engine::Invalid;
use crate::jobs::Task;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Footer};

/// Builds a screen from what a job loads: at once if that is done, and else behind a screen that says so. If it fails,
/// the player is told why.
pub fn after_loading<T: 'static>(
    loading: Task<Result<T, Invalid>>,
    context: &mut Context,
    build: impl FnOnce(T, &mut Context) -> Option<Box<dyn Screen>> + 'static,
) -> Option<Box<dyn Screen>> {
    let mut screen = LoadingScreen { loading, build: Some(Box::new(build)) };
    let built = screen.successor(context);
    if screen.build.is_some() { Some(Box::new(screen)) } else { built }
}

type Builder<T> = Box<dyn FnOnce(T, &mut Context) -> Option<Box<dyn Screen>>>;

struct LoadingScreen<T> {
    loading: Task<Result<T, Invalid>>,
    /// Absent once the job is done.
    build: Option<Builder<T>>,
}

impl<T> Screen for LoadingScreen<T> {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        if input == Input::Act(Action::Back) { Nav::Back } else { Nav::Stay }
    }

    fn successor(&mut self, context: &mut Context) -> Option<Box<dyn Screen>> {
        let loaded = self.loading.take()?;
        let build = self.build.take()?;
        build(loaded.map_err(|cause| context.tell(cause.sentence())).ok()?, context)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let page = Footer { tips: &[], buttons: &[BACK] }.below_page(ui, area, area.as_size());
        let text = if self.build.is_none() { "The game cannot be opened." } else { "Reading the game…" };
        ui.centred(page.centered_vertically(Length(1)), text, ui.theme.muted);
    }
}
