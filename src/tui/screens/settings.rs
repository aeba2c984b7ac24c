//! Every setting, with a board that shows the effect at once.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::widgets::Paragraph;

use crate::engine::Towards;
use crate::engine::text::capitalised;
use crate::games::{info, titles, variants};
use crate::settings::{Action, SETTINGS, Setting, Speed, ThemeFile};
use crate::tui::board_view::Showing;
use crate::tui::context::Context;
use crate::tui::games::{art, sample_board};
use crate::tui::input::Input;
use crate::tui::playback::{Playback, showcase};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, LEFT_RIGHT, Picker, PickerRow, Preview, Tip, UP_DOWN, Value};

pub struct SettingsScreen {
    list: Picker,
    themes: Vec<String>,
    demo: Option<Playback>,
}

fn label(setting: &Setting) -> String {
    // A game's types of tile get the same word as on the Board screen.
    let types = setting.section.parse().ok().and_then(|game| info(game).types.as_ref());
    let noun = types.map_or("type", |types| types.noun);
    let key =
        setting.key.replace("type", noun).replace('_', " ").replace("cols", "columns").replace("ascii", "ASCII only");
    let label = if setting.section == "display" { key } else { format!("{} {key}", setting.section) };
    capitalised(&label)
}

fn row(setting: &Setting, context: &Context) -> PickerRow {
    let value = match &*setting.get(context.settings()) {
        "true" => "on".into(),
        "false" => "off".into(),
        value => value.into(),
    };
    PickerRow::new(label(setting), Value::Stepper(value))
}

fn demo(speed: Speed, context: &Context) -> Option<Playback> {
    showcase(variants::ALL[0].game(), speed, context.now)
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        let themes = ThemeFile::names(&context.config.file.path, &context.settings().theme);
        Self { list: Picker::default(), themes, demo: demo(Speed::Off, context) }
    }

    fn draw_preview(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let section = SETTINGS[self.list.chosen].section;
        if let Ok(game) = section.parse() {
            let setup = context.settings().board(game);
            Preview {
                title: &titles::setup(&setup),
                art: art(&setup),
                board: sample_board(&setup).as_ref(),
                is_face_down: false,
                words: "",
            }
            .draw(ui, area);
        } else if let Some(demo) = &mut self.demo {
            let inside = ui.pane(area, "Preview");
            demo.draw_board(ui, inside, Showing::Tiles, context.now);
        }
    }
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        if input == Input::Act(Action::Back) {
            return Nav::Back;
        }
        self.list.handle_input(input, SETTINGS.len());
        let step = if input == Input::Act(Action::Select) { Some(Towards::Next) } else { input.step() };
        if let Some(towards) = step {
            let setting = &SETTINGS[self.list.chosen];
            let mut settings = context.settings().clone();
            // A theme that cannot be loaded is stepped over.
            for _ in &self.themes {
                setting.step(&mut settings, towards, &self.themes);
                if context.change_settings(settings.clone()) {
                    break;
                }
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
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(128, 42));
        let note_rows = if area.height >= 14 { 2 } else { 0 };
        let [mut content, notes] = Layout::vertical([Fill(1), Length(note_rows)]).areas(page);
        let notes = notes.inner(PADDING);
        let about = wrap(&SETTINGS[self.list.chosen].about, notes.width, ui.theme.text);
        if let Some(row) = notes.rows().nth(about.len()) {
            let path = context.config.file.path.display();
            ui.text(row, &format!("Changes are saved at once to {path}"), ui.theme.muted);
        }
        ui.render(Paragraph::new(about), notes);
        if content.width >= 70 {
            let [list, preview] = Layout::horizontal([Length(44), Fill(1)]).areas(content);
            self.draw_preview(ui, preview, context);
            content = list;
        }
        let inside = ui.pane(content, "Settings");
        let spacing = if usize::from(inside.height) >= 2 * SETTINGS.len() { 2 } else { 1 };
        self.list.draw(ui, inside, SETTINGS.len(), spacing, |index| row(&SETTINGS[index], context));
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.demo.as_ref()?.next_frame(context.now)
    }
}
