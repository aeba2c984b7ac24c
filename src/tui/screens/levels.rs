//! The map of the levels: a path that winds down through the chapters.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect, Size};

use crate::engine::text::counted;
use crate::engine::{Direction, Events, Rules, Seed};
use crate::games::swap::journey::{JourneyGame, levels};
use crate::games::{Stars, variant_of};
use crate::progress::{first_without_stars, level_stars, total_stars};
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::board::{Marks, Scene};
use crate::tui::context::{Context, Task};
use crate::tui::games::art;
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Route, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{ARROWS, BACK, Footer, Tip, draw_goals};

const ACROSS: u16 = levels::PER_CHAPTER;
/// The rows of a chapter: its name, its levels and their stars.
const CHAPTER_ROWS: u16 = 3;

pub struct LevelMap {
    stars: Task<Vec<Stars>>,
    /// The selected level. Until the player moves, the first without a star is selected.
    chosen: Option<u16>,
    seed: Option<Seed>,
}

/// The chapter of a level, and its place from the left. The path runs back and forth.
fn place_of(number: u16) -> (u16, u16) {
    let chapter = (number - 1) / ACROSS;
    let nth = (number - 1) % ACROSS;
    (chapter, if chapter.is_multiple_of(2) { nth } else { ACROSS - 1 - nth })
}

impl LevelMap {
    pub fn new(chosen: Option<u16>, seed: Option<Seed>, context: &Context) -> Self {
        let chosen = chosen.filter(|number| (1..=levels::COUNT).contains(number));
        Self { stars: context.fetch(|store| level_stars(&store.history())), chosen, seed }
    }

    fn stars(&self) -> &[Stars] {
        self.stars.value.as_deref().unwrap_or_default()
    }

    fn stars_of(&self, number: u16) -> Stars {
        self.stars().get(usize::from(number) - 1).copied().unwrap_or_default()
    }

    fn chosen(&self) -> u16 {
        self.chosen.unwrap_or_else(|| first_without_stars(self.stars()))
    }

    fn open(&self, number: u16) -> Nav {
        let setup = levels::setup(number, self.seed.unwrap_or_else(Seed::fresh));
        setup.map_or(Nav::Stay, |setup| Nav::Go(Route::Game(Launch::deal(setup))))
    }

    fn step(&mut self, direction: Direction) {
        let (chapter, col) = place_of(self.chosen());
        let (down, right) = direction.offset();
        let wanted = (chapter.wrapping_add_signed(down.into()), col.wrapping_add_signed(right.into()));
        self.chosen = (1..=levels::COUNT).find(|&number| place_of(number) == wanted).or(self.chosen);
    }

    /// Draws as many chapters as fit, with the chosen one among them.
    fn draw_path(&self, ui: &mut Ui, area: Rect) {
        let chapters = levels::CHAPTERS.len() as u16;
        let rows = (area.height / chapters).clamp(CHAPTER_ROWS, 5);
        let shown = (area.height / rows).clamp(1, chapters);
        let first = (place_of(self.chosen()).0 + 1).saturating_sub(shown);
        let pitch = (area.width.saturating_sub(2) / ACROSS).clamp(2, 8);
        let left = area.x + area.width.saturating_sub(ACROSS * pitch + 1) / 2;
        let top = area.y + area.height.saturating_sub(shown * rows) / 2;
        for (chapter, y) in (first..first + shown).zip((top..).step_by(rows.into())) {
            let band = Rect::new(left, y, ACROSS * pitch + 1, rows).intersection(area);
            self.draw_chapter(ui, band, chapter, pitch);
        }
        for (row, arrow, action, has_more) in [
            (area.rows().next(), "▲", Action::ScrollUp, first > 0),
            (area.rows().next_back(), "▼", Action::ScrollDown, first + shown < chapters),
        ] {
            if let Some(row) = row
                && has_more
            {
                let place = ui.right(row, arrow, ui.theme.accent);
                ui.hit(place, Target::Action(action));
            }
        }
    }

    fn draw_chapter(&self, ui: &mut Ui, band: Rect, chapter: u16, pitch: u16) {
        let theme = ui.theme;
        let hue = usize::from(chapter);
        let road = band.y + 1;
        ui.centred(band, &format!("{}. {}", chapter + 1, levels::CHAPTERS[hue]), theme.text.bold());
        ui.fill(Rect { y: road, height: 1, ..band }, '─', theme.border);
        let runs_right = chapter.is_multiple_of(2);
        let start = if runs_right { band.x } else { band.right() - 1 };
        let end = if runs_right { band.right() - 1 } else { band.x };
        if chapter > 0 {
            ui.put(Position::new(start, band.y), '│', theme.border);
            ui.put(Position::new(start, road), if start < end { '╰' } else { '╯' }, theme.border);
        }
        if hue + 1 < levels::CHAPTERS.len() {
            ui.fill(Rect { x: end, y: road, width: 1, height: band.height.saturating_sub(1) }, '│', theme.border);
            ui.put(Position::new(end, road), if start < end { '╮' } else { '╭' }, theme.border);
        }
        let next = first_without_stars(self.stars());
        for number in chapter * ACROSS + 1..=(chapter + 1) * ACROSS {
            let cell =
                Rect::new(band.x + 1 + place_of(number).1 * pitch, road, (pitch - 1).max(2), 2).intersection(band);
            let [stone, below] = Layout::vertical([Length(1), Fill(1)]).areas(cell);
            let stars = self.stars_of(number);
            let is_chosen = number == self.chosen();
            let paint = if is_chosen {
                theme.chosen
            } else if stars.0 == 0 && number != next {
                theme.dim_tile(hue)
            } else {
                theme.tile(hue)
            };
            let label = if !is_chosen {
                number.to_string()
            } else if pitch > 3 {
                format!("▶{number}")
            } else {
                "▶".into()
            };
            ui.fill(stone, ' ', paint.label);
            ui.centred(stone, &label, paint.label);
            if stars.0 > 0 {
                let earned = if cell.width < 3 { format!("★{}", stars.0) } else { stars.to_string() };
                ui.centred(below, &earned, theme.accent);
            } else if number == next {
                ui.centred(below, if cell.width >= 4 { "next" } else { "▲" }, theme.accent);
            }
            ui.hit(cell, Target::Item(number.into()));
        }
    }

    fn draw_level(&self, ui: &mut Ui, area: Rect) {
        let Ok(setup) = levels::setup(self.chosen(), Seed(0)) else { return };
        let Some(level) = setup.level() else { return };
        let Ok(game) = JourneyGame::deal(&setup, &mut Events::ignored()) else { return };
        let moves = counted(level.moves, "move");
        let stars = self.stars_of(self.chosen());
        if area.height == 1 {
            ui.centred(area, &format!("{stars} {} · {moves}", level.title()), ui.theme.text);
            return;
        }
        let inside = ui.pane(area, &level.title());
        let goals: Vec<_> = game.standings().collect();
        let goal_rows = goals.len().max(3) as u16 + 1;
        let [picture, words] = Layout::vertical([Fill(1), Length(goal_rows)]).areas(inside);
        Scene::still(art(&setup), game.board(), Marks::default()).draw_thumbnail(ui, picture);
        draw_goals(ui, words.inner(PADDING), art(&setup), &goals);
        ui.caption(area, &format!("{moves} · {stars}"), ui.theme.text);
    }
}

impl Screen for LevelMap {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) if let Ok(setup) = levels::setup(1, Seed(0)) => {
                return Nav::Go(Route::Help(variant_of(&setup)));
            }
            Input::Act(Action::Select) => return self.open(self.chosen()),
            Input::Click(Target::Item(number)) => return self.open(number as u16),
            Input::Act(Action::Move(direction)) => self.step(direction),
            Input::Act(Action::ScrollUp) => self.step(Direction::Up),
            Input::Act(Action::ScrollDown) => self.step(Direction::Down),
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.stars.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let tips = [Tip::new(&[Action::Select], "play"), Tip::new(ARROWS, "select"), Tip::new(&[Action::Help], "help")];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(140, 32));
        let [path, level] = if page.width >= 76 {
            Layout::horizontal([Fill(1), Length((page.width * 2 / 5).max(36))]).areas(page)
        } else {
            Layout::vertical([Fill(1), Length(1)]).areas(page)
        };
        self.draw_level(ui, level);
        let inside = ui.pane(path, "Swap · Journey");
        self.draw_path(ui, inside);
        let most = u16::from(Stars::MOST.0) * levels::COUNT;
        ui.caption(path, &format!("★ {} of {most}", total_stars(self.stars())), ui.theme.accent);
    }
}
