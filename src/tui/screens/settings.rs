//! The settings other than boards, with a board that shows the effect at once.

use std::path::Path;
use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::widgets::Paragraph;

use crate::engine::Invalid;
use crate::engine::{Game, Mode, Towards};
use crate::games::{standard, variants};
use crate::jobs::Task;
use crate::settings::{Action, SETTINGS, Setting, Speed, ThemeFile};
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::{art, sample_board};
use crate::tui::input::Input;
use crate::tui::playback::{Playback, demonstration};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, LEFT_RIGHT, Picker, PickerRow, Preview, Tip, UP_DOWN, Value};

pub struct SettingsScreen {
    list: Picker,
    settings: Vec<&'static Setting>,
    themes: Vec<NamedTheme>,
    demo: Option<Playback>,
}

/// Returns a setting's name on this screen. Boards, the first mode and the name have none: other screens set them.
fn label(setting: &Setting) -> Option<&'static str> {
    Some(match (setting.section, setting.key) {
        ("display", "theme") => "Theme",
        ("display", "speed") => "Animation",
        ("display", "cascade") => "Cascades",
        ("display", "mouse") => "Mouse",
        ("display", "ascii") => "ASCII only",
        ("display", "colours") => "Terminal colours",
        ("drop", "full_column") => "Drop: full column",
        ("slide", "arrows") => "Slide: arrows",
        ("slide", "hints") => "Slide: hints",
        ("slide", "hover") => "Slide: hover",
        ("slide", "colours") => "Slide: colours",
        _ => return None,
    })
}

/// Returns a value of the config file in a player's words.
fn value_in_words<'a>(setting: &Setting, value: &'a str) -> &'a str {
    match (setting.key, value) {
        ("theme", "auto") => "automatic",
        ("theme", name) => name,
        ("colours", "true") => "millions",
        (_, "auto") => "automatic",
        (_, "true") => "on",
        (_, "false") => "off",
        (_, "step") => "step by step",
        (_, "end") => "ends the game",
        (_, "refuse") => "is refused",
        (_, "tile") => "push a tile",
        (_, "gap") => "move the gap",
        (_, "shortest") => "shortest way",
        (_, "method") => "the method",
        (_, "fringe") => "by fringe",
        (_, "rows") => "by row",
        (_, "columns") => "by column",
        _ => value,
    }
}

fn row(setting: &Setting, context: &Context) -> PickerRow {
    let text = setting.get(context.settings());
    PickerRow::new(label(setting).unwrap_or_default(), Value::Stepper(value_in_words(setting, &text).into()))
}

fn demo(speed: Speed, context: &Context) -> Option<Playback> {
    demonstration(variants::ALL[0].game(), speed, context.now.instant)
}

/// A theme's name, with its colours or why they cannot be loaded.
type NamedTheme = (String, Result<ThemeFile, Invalid>);

pub fn read_themes(context: &Context) -> Task<Result<Vec<NamedTheme>, Invalid>> {
    let config = context.config.file.path.clone();
    let in_force = context.settings().theme.clone();
    let load = move |name: String, config: &Path| (name.clone(), ThemeFile::load(&name, config));
    context
        .load(move |_| Ok(ThemeFile::names(&config, &in_force).into_iter().map(|name| load(name, &config)).collect()))
}

impl SettingsScreen {
    pub fn new(themes: Vec<NamedTheme>, context: &Context) -> Self {
        let settings = SETTINGS.iter().filter(|setting| label(setting).is_some()).collect();
        Self { list: Picker::default(), settings, themes, demo: demo(Speed::Off, context) }
    }

    fn draw_preview(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        if self.chosen().section == Game::Slide.name() {
            let setup = standard(Game::Slide, Mode::Classic);
            let board = sample_board(&setup);
            Preview { title: "", art: art(&setup), board: board.as_ref(), is_face_down: false, words: "" }
                .draw(ui, area);
        } else if let Some(demo) = &mut self.demo {
            let inside = ui.pane(area, "");
            demo.draw_board(ui, inside, Showing::Tiles, context.now.instant);
        }
    }

    fn chosen(&self) -> &'static Setting {
        self.settings[self.list.chosen]
    }
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        if input == Input::Act(Action::Back) {
            return Nav::Back;
        }
        self.list.handle_input(input, self.settings.len());
        let step = if input == Input::Act(Action::Select) { Some(Towards::Next) } else { input.step() };
        if let Some(towards) = step {
            let setting = self.chosen();
            let mut settings = context.settings().clone();
            let names: Vec<String> = self.themes.iter().map(|(name, _)| name.clone()).collect();
            // A theme that cannot be loaded is stepped over.
            for _ in &names {
                setting.step(&mut settings, towards, &names);
                match self.themes.iter().find(|(name, _)| *name == settings.theme && setting.key == "theme") {
                    Some((_, Err(cause))) => {
                        context.tell(format!("A theme is passed over: {cause}."));
                        continue;
                    }
                    Some((_, Ok(theme))) => context.config.theme = theme.clone(),
                    None => {}
                }
                context.change_settings(settings);
                break;
            }
            if setting.key == "speed" {
                self.demo = demo(context.settings().speed, context);
            }
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some(demo) = &mut self.demo {
            demo.tick(context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let tips = [Tip::new(LEFT_RIGHT, "change"), Tip::new(UP_DOWN, "select")];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(80, 16));
        let note_rows = if area.height >= 14 { 2 } else { 0 };
        let [mut content, notes] = Layout::vertical([Fill(1), Length(note_rows)]).areas(page);
        let notes = notes.inner(PADDING);
        let about = wrap(&self.chosen().about, notes.width, ui.theme.text);
        if let Some(row) = notes.rows().nth(about.len()) {
            let path = context.config.file.path.display();
            ui.text(row, &format!("Saved at once to {path}"), ui.theme.muted);
        }
        ui.render(Paragraph::new(about), notes);
        if content.width >= 70 {
            let [list, preview] = Layout::horizontal([Length(42), Fill(1)]).areas(content);
            self.draw_preview(ui, preview, context);
            content = list;
        }
        let inside = ui.pane(content, "Settings");
        self.list.draw(ui, inside, self.settings.len(), 1, |index| row(self.settings[index], context));
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.demo.as_ref()?.next_frame(context.now.instant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_other_screens_set_is_left_out() {
        let is_set_elsewhere = |setting: &Setting| {
            ["menu", "player"].contains(&setting.section)
                || ["rows", "cols", "size", "types", "target"].contains(&setting.key)
        };
        for setting in SETTINGS.iter() {
            assert_eq!(label(setting).is_none(), is_set_elsewhere(setting), "{}.{}", setting.section, setting.key);
        }
    }
}
