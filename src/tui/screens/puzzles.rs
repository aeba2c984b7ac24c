//! The map of a game's puzzles, with the stars earned.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::text::counted;
use crate::engine::{Direction, Game};
use crate::games::{Stars, info, opening_board, puzzles};
use crate::jobs::Task;
use crate::progress::{first_without_stars, puzzle_stars, total_stars};
use crate::route::Route;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::{Input, Target};
use crate::tui::screen::Nav;
use crate::tui::screen::Screen;
use crate::tui::ui::Ui;
use crate::tui::widgets::{ARROWS, BACK, Footer, Plaque, PlaqueGrid, Preview, Tip};

const COLUMNS: usize = 8;

pub struct PuzzleMap {
    game: Game,
    stars: Task<Vec<Stars>>,
    /// The puzzle that the player has moved to. Until then, the cursor is on the first unsolved one.
    chosen: Option<usize>,
}

impl PuzzleMap {
    pub fn new(game: Game, context: &Context) -> Self {
        Self { game, stars: context.fetch(move |view| puzzle_stars(&view.history, game)), chosen: None }
    }

    fn chosen(&self) -> usize {
        if let Some(chosen) = self.chosen {
            return chosen;
        }
        self.stars.value.as_ref().map_or(0, |stars| usize::from(first_without_stars(stars)) - 1)
    }

    fn open(&self, index: usize) -> Nav {
        match puzzles::setup(self.game, index as u16 + 1) {
            Ok(setup) => Nav::Go(Route::deal(setup)),
            Err(_) => Nav::Stay,
        }
    }

    /// Draws a plaque for each puzzle. Each row has a colour, which lights up as its puzzles are solved.
    fn draw_map(&self, ui: &mut Ui, area: Rect) {
        let theme = ui.theme;
        let count = puzzles::classics(self.game).len();

        let grid = PlaqueGrid::new(area, (COLUMNS as u16, count.div_ceil(COLUMNS) as u16), (7, 3));
        for index in 0..count {
            let row = index / COLUMNS;
            let stars = self.stars_of(index);
            let cell = grid.cell((index % COLUMNS) as u16, row as u16);
            let paint = if stars.0 > 0 { theme.tile(row) } else { theme.dim_tile(row) };
            let earned = if stars.0 > 0 { stars.to_string() } else { String::new() };
            let lines = [&*(index + 1).to_string(), &earned];
            Plaque { paint, lines: &lines, is_chosen: index == self.chosen() }.draw(ui, cell);
            ui.hit(cell, Target::Item(index));
        }
    }

    fn stars_of(&self, index: usize) -> Stars {
        self.stars.value.as_ref().and_then(|stars| stars.get(index).copied()).unwrap_or_default()
    }
}

impl Screen for PuzzleMap {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        let step = match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) if let Some(variant) = puzzles::variant(self.game) => {
                return Nav::Go(Route::Help(variant));
            }
            Input::Act(Action::Select) => return self.open(self.chosen()),
            Input::Click(Target::Item(index)) => return self.open(index),
            Input::Act(Action::Move(Direction::Left)) => -1,
            Input::Act(Action::Move(Direction::Right)) => 1,
            Input::Act(Action::Move(Direction::Up) | Action::ScrollUp) => -(COLUMNS as isize),
            Input::Act(Action::Move(Direction::Down) | Action::ScrollDown) => COLUMNS as isize,
            _ => return Nav::Stay,
        };
        let moved = self.chosen().checked_add_signed(step).filter(|&index| index < puzzles::classics(self.game).len());
        self.chosen = moved.or(self.chosen);
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.stars.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let tips = [Tip::new(&[Action::Select], "play"), Tip::new(ARROWS, "select"), Tip::new(&[Action::Help], "help")];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(104, 19));
        let is_wide = page.width >= 78;
        let [content, about] = if is_wide {
            let preview_cols = (page.width - 51).min(page.width * 3 / 8);
            Layout::horizontal([Fill(1), Length(preview_cols)]).areas(page)
        } else {
            Layout::vertical([Fill(1), Length(1)]).areas(page)
        };
        let number = self.chosen() as u16 + 1;
        if let Some(puzzle) = puzzles::get(self.game, number)
            && let Ok(setup) = puzzles::setup(self.game, number)
        {
            let title = format!("{number}. {}", puzzle.name.as_deref().unwrap_or_default());
            let par = counted(puzzle.par, info(self.game).turn);
            let tiles = puzzle.tiles.as_ref().map_or(String::new(), |tiles| format!(" · tiles {tiles}"));
            let words = format!("Par: {par}{tiles}");
            if is_wide {
                let board = opening_board(&setup).ok();
                Preview { title: &title, art: art(&setup), board: board.as_ref(), is_face_down: false, words: &words }
                    .draw(ui, about);
            } else {
                let stars = self.stars_of(self.chosen());
                ui.centred(about, &format!("{stars} {title} · par {par}"), ui.theme.text);
            }
        }
        let inside = ui.pane(content, &format!("{} · Puzzles", self.game.title()));
        self.draw_map(ui, inside);
        let earned = total_stars(self.stars.value.as_deref().unwrap_or_default());
        ui.caption(content, &format!("★ {earned} of {}", 3 * puzzles::classics(self.game).len()), ui.theme.accent);
    }
}
