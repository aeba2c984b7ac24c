//! Every setting, with a board that shows the effect at once.

use super::page;
use crate::engine::text::capitalised;
use crate::engine::{Direction, Events, Game, Mode, Pos, Rules, Setup, Size, Towards};
use crate::games::swap::{Pair, SwapGame};
use crate::settings::{Action, SETTINGS, Setting, ThemeFile};
use crate::tui::board::Marks;
use crate::tui::canvas::{Canvas, padded, take_bottom, take_right};
use crate::tui::context::{Context, FRAME};
use crate::tui::games::key_names;
use crate::tui::screen::{Input, Nav, Screen};
use crate::tui::screens::menu::{preview, sample_board};
use crate::tui::table::Stage;
use crate::tui::widgets::{Entry, List, Value};
use ratatui::layout::Rect;
use std::time::Instant;

const DEMO_BOARD: &str = "34562/56234/24356/11413/62125";
const DEMO_SWAP: Pair = Pair { from: Pos::new(4, 2), direction: Direction::Up };

pub struct SettingsScreen {
    list: List,
    themes: Vec<String>,
    demo: Option<SwapGame>,
    stage: Stage,
}

fn demo_game() -> Option<SwapGame> {
    let setup =
        Setup { board: Some(DEMO_BOARD.into()), ..Setup::new(Game::Swap, Mode::Classic, Size::new(5, 5), 6, 100) };
    SwapGame::deal(&setup, &mut Events::ignored()).ok()
}

fn label(setting: &Setting) -> String {
    let key = setting.key.replace('_', " ").replace("cols", "columns").replace("ascii", "ASCII only");
    capitalised(&if setting.section == "display" { key } else { format!("{} {key}", setting.section) })
}

impl SettingsScreen {
    pub fn new(context: &Context) -> Self {
        let themes = ThemeFile::names(&context.config.file.path, &context.settings().theme);
        Self { list: List::default(), themes, demo: demo_game(), stage: Stage::default() }
    }

    fn run_demo(&mut self, context: &Context) {
        self.demo = demo_game();
        if let Some(game) = &mut self.demo {
            let (before, mut events) = (game.board().clone(), Events::kept());
            let _ = game.play(DEMO_SWAP, &mut events);
            self.stage.perform(before, events.into_vec(), context.settings().speed.into(), false, context.now);
        }
    }

    fn draw_preview(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let section = SETTINGS[self.list.chosen].section;
        if let Ok(game) = section.parse() {
            let setup = context.settings().board(game);
            preview(canvas, area, &setup.title(), &setup, sample_board(&setup).as_ref(), "");
        } else if let Some(demo) = &self.demo {
            let inside = canvas.pane(area, "Preview");
            self.stage.scene(demo, Marks::default(), context.now).draw(canvas, inside, &mut self.stage.viewport);
        }
    }
}

impl Screen for SettingsScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        if input == Input::Act(Action::Back) {
            return Nav::Close;
        }
        self.list.steer(input, SETTINGS.len());
        if let Some(towards) = List::step_of(input).or((input == Input::Act(Action::Select)).then_some(Towards::Next)) {
            let (setting, mut settings) = (&SETTINGS[self.list.chosen], context.settings().clone());
            for _ in &self.themes {
                setting.step(&mut settings, towards, &self.themes);
                if context.change_settings(settings.clone()) {
                    break;
                }
            }
            if setting.key == "speed" {
                self.run_demo(context);
            }
        }
        Nav::Stay
    }

    fn tick(&mut self, context: &mut Context) {
        self.stage.advance(context.now);
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (theme, keys) = (canvas.theme, canvas.keys);
        let tips = [
            (key_names(keys, [Direction::Left, Direction::Right].map(Action::Move)), "change"),
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "select"),
        ];
        let mut content = page(canvas, area, (128, 42), &tips, &[("Back", Action::Back)]);
        let notes = padded(take_bottom(&mut content, if area.height >= 14 { 2 } else { 0 }));
        let rest = canvas.wrapped(notes, &SETTINGS[self.list.chosen].about, theme.text);
        canvas.text(rest, &format!("Changes are saved at once to {}", context.config.file.path.display()), theme.muted);
        if content.width >= 70 {
            let side = content.width - 44;
            self.draw_preview(canvas, take_right(&mut content, side), context);
        }
        let inside = canvas.pane(content, "Settings");
        let spacing = if usize::from(inside.height) >= 2 * SETTINGS.len() { 2 } else { 1 };
        self.list.draw(canvas, inside, SETTINGS.len(), spacing, |index| {
            Entry::new(
                label(&SETTINGS[index]),
                Value::Stepper(match &*SETTINGS[index].get(context.settings()) {
                    "true" => "on".into(),
                    "false" => "off".into(),
                    value => value.into(),
                }),
            )
        });
    }

    fn next_frame(&self, context: &Context) -> Option<Instant> {
        self.stage.is_moving().then_some(context.now + FRAME)
    }
}
