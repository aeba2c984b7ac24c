//! A game's puzzles: the way to the rated ones, and the map of the classics with the stars earned.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use crate::engine::text::counted;
use crate::engine::{Direction, Game};
use crate::games::{Stars, info, opening_board, puzzles};
use crate::jobs::Task;
use crate::progress::{RatingHistory, first_without_stars, puzzle_stars, total_stars};
use crate::route::Route;
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::{Input, Target};
use crate::tui::screen::Nav;
use crate::tui::screen::Screen;
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{ARROWS, BACK, Footer, Plaque, PlaqueGrid, Preview, Tip};

const COLUMNS: usize = 8;

const ABOUT_RATED: &str = "A new puzzle each time, chosen to suit you. Make par on your first try, with no hint or undo, \
                           and your rating goes up.";

pub struct PuzzleMap {
    game: Game,
    progress: Task<(Vec<Stars>, RatingHistory)>,
    /// Where the player has moved the cursor.
    chosen: Option<Spot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Rated,
    /// The classic with this index.
    Classic(usize),
}

impl PuzzleMap {
    pub fn new(game: Game, context: &Context) -> Self {
        let progress =
            context.fetch(move |view| (puzzle_stars(&view.history, game), RatingHistory::of(&view.history, game)));
        Self { game, progress, chosen: None }
    }

    fn stars(&self) -> &[Stars] {
        self.progress.value.as_ref().map_or(&[], |(stars, _)| stars)
    }

    /// The cursor starts on the first unsolved classic, until the player has a rating or has solved them all.
    fn chosen(&self) -> Spot {
        match (self.chosen, &self.progress.value) {
            (Some(chosen), _) => chosen,
            (None, Some((stars, ratings))) if ratings.count() > 0 || !stars.contains(&Stars::default()) => Spot::Rated,
            (None, _) => Spot::Classic(usize::from(first_without_stars(self.stars())) - 1),
        }
    }

    fn open(&self, spot: Spot) -> Nav {
        let Spot::Classic(index) = spot else { return Nav::Go(Route::Game(Launch::rated(self.game))) };
        puzzles::setup(self.game, index as u16 + 1).map_or(Nav::Stay, |setup| Nav::Go(Route::deal(setup)))
    }

    fn draw_rated(&self, ui: &mut Ui, area: Rect) {
        let rating = self.progress.value.as_ref().map(|(_, ratings)| format!("your rating: {}", ratings.current()));
        let lines = ["Rated puzzles", rating.as_deref().unwrap_or_default()];
        let cell = PlaqueGrid::new(area, (1, 1), (31, 3)).cell(0, 0);
        Plaque { paint: ui.theme.tile(5), lines: &lines, is_chosen: self.chosen() == Spot::Rated }.draw(ui, cell);
        ui.hit(cell, Target::Tab(0));
    }

    /// Draws what the cursor is on: in a pane if `is_wide`, and else in a row.
    fn draw_about(&self, ui: &mut Ui, area: Rect, is_wide: bool) {
        let Spot::Classic(index) = self.chosen() else {
            if is_wide {
                let inside = ui.pane(area, "Rated puzzles").inner(PADDING);
                ui.paragraph(inside, ABOUT_RATED, ui.theme.text);
            }
            return;
        };
        let number = index as u16 + 1;
        let (Some(puzzle), Ok(setup)) = (puzzles::get(self.game, number), puzzles::setup(self.game, number)) else {
            return;
        };
        let title = format!("{number}. {}", puzzle.name.as_deref().unwrap_or_default());
        let par = counted(puzzle.par, info(self.game).turn);
        if is_wide {
            let tiles = puzzle.tiles.as_ref().map_or(String::new(), |tiles| format!(" · tiles {tiles}"));
            let words = format!("Par: {par}{tiles}");
            let board = opening_board(&setup).ok();
            Preview { title: &title, art: art(&setup), board: board.as_ref(), is_face_down: false, words: &words }
                .draw(ui, area);
        } else {
            ui.centred(area, &format!("{} {title} · par {par}", self.stars_of(index)), ui.theme.text);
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
            Plaque { paint, lines: &lines, is_chosen: Spot::Classic(index) == self.chosen() }.draw(ui, cell);
            ui.hit(cell, Target::Item(index));
        }
    }

    fn stars_of(&self, index: usize) -> Stars {
        self.stars().get(index).copied().unwrap_or_default()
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
            Input::Click(Target::Item(index)) => return self.open(Spot::Classic(index)),
            Input::Click(Target::Tab(_)) => return self.open(Spot::Rated),
            Input::Act(Action::Move(Direction::Left)) => -1,
            Input::Act(Action::Move(Direction::Right)) => 1,
            Input::Act(Action::Move(Direction::Up) | Action::ScrollUp) => -(COLUMNS as isize),
            Input::Act(Action::Move(Direction::Down) | Action::ScrollDown) => COLUMNS as isize,
            _ => return Nav::Stay,
        };
        self.chosen = Some(match self.chosen() {
            Spot::Rated if step > 0 => Spot::Classic(usize::from(first_without_stars(self.stars())) - 1),
            Spot::Rated => Spot::Rated,
            Spot::Classic(index) => match index.checked_add_signed(step) {
                Some(moved) if moved < puzzles::classics(self.game).len() => Spot::Classic(moved),
                Some(_) => Spot::Classic(index),
                None => Spot::Rated,
            },
        });
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.progress.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let tips = [Tip::new(&[Action::Select], "play"), Tip::new(ARROWS, "select"), Tip::new(&[Action::Help], "help")];
        let page = Footer { tips: &tips, buttons: &[BACK] }.below_page(ui, area, Size::new(104, 22));
        let is_wide = page.width >= 78;
        let [content, about] = if is_wide {
            let preview_cols = (page.width - 51).min(page.width * 3 / 8);
            Layout::horizontal([Fill(1), Length(preview_cols)]).areas(page)
        } else {
            Layout::vertical([Fill(1), Length(1)]).areas(page)
        };
        self.draw_about(ui, about, is_wide);
        let inside = ui.pane(content, &format!("{} · Puzzles", self.game.title()));
        let [rated, map] = Layout::vertical([Length((inside.height / 5).clamp(1, 4)), Fill(1)]).areas(inside);
        self.draw_rated(ui, rated);
        self.draw_map(ui, map);
        let earned = total_stars(self.stars());
        ui.caption(content, &format!("★ {earned} of {}", 3 * puzzles::classics(self.game).len()), ui.theme.accent);
    }
}
