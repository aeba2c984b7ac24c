//! The map of a game's puzzles, with the stars earned.

use super::help::Help;
use super::menu::preview;
use super::{launch, page};
use crate::engine::{Direction, Game, Mode};
use crate::games::{Stars, opening_board, puzzles};
use crate::progress::{next_puzzle, puzzle_stars};
use crate::session::Launch;
use crate::settings::Action;
use crate::tui::canvas::{Canvas, centre, line, take_bottom, take_right};
use crate::tui::context::{Context, Fetched};
use crate::tui::games::key_names;
use crate::tui::screen::{Input, Nav, Screen, Target};
use ratatui::layout::Rect;

const COLUMNS: usize = 5;

pub struct PuzzleMap {
    game: Game,
    stars: Fetched<Vec<Stars>>,
    /// Until the player moves, it is the first unsolved puzzle.
    chosen: Option<usize>,
}

impl PuzzleMap {
    pub fn new(game: Game, context: &Context) -> Self {
        Self { game, stars: context.fetch(move |store, _| puzzle_stars(&store.history(), game)), chosen: None }
    }

    fn chosen(&self) -> usize {
        self.chosen.or_else(|| Some(usize::from(next_puzzle(self.stars.value.as_ref()?)) - 1)).unwrap_or(0)
    }

    fn open(&self, index: usize, context: &mut Context) -> Nav {
        puzzles::setup(self.game, index as u16 + 1).map_or(Nav::Stay, |setup| launch(&Launch::deal(setup), context))
    }

    fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, count) = (canvas.theme, puzzles::all(self.game).len());
        let rows = count.div_ceil(COLUMNS).max(1) as u16;
        let (cell_width, cell_height) = ((area.width / COLUMNS as u16).min(12), (area.height / rows).clamp(1, 4));
        let place = centre(area, cell_width * COLUMNS as u16, cell_height * rows);
        let first_row = (self.chosen() / COLUMNS + 1).saturating_sub((place.height / cell_height).into());
        for index in first_row * COLUMNS..count {
            let (row, col) = ((index / COLUMNS - first_row) as u16, (index % COLUMNS) as u16);
            let top = line(place, row * cell_height);
            let height = if cell_height == 4 { 3 } else { 1 };
            let cell =
                Rect { x: top.x + col * cell_width, width: cell_width - u16::from(cell_width > 7), height, ..top }
                    .intersection(place);
            let stars = self.stars.value.as_ref().and_then(|stars| stars.get(index).copied()).unwrap_or_default();
            let (marker, style) = match index == self.chosen() {
                true => ('▶', theme.selected),
                false if stars.0 > 0 => (' ', theme.tile([0, 5, 1, 2][usize::from(stars.0)]).label),
                false => (' ', theme.muted),
            };
            canvas.fill(cell, style);
            let text = if cell_width >= 7 {
                format!("{marker}{:>2} {stars}", index + 1)
            } else {
                format!("{marker}{}", index + 1)
            };
            canvas.centred(centre(cell, cell.width, 1), &text, style);
            canvas.hit(cell, Target::Item(index));
        }
    }
}

impl Screen for PuzzleMap {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        let step = match input {
            Input::Act(Action::Back) => return Nav::Close,
            Input::Act(Action::Help) => return Nav::open(Help::new(self.game, Mode::Puzzle)),
            Input::Act(Action::Select) => return self.open(self.chosen(), context),
            Input::Click(Target::Item(index)) => return self.open(index, context),
            Input::Act(Action::Move(Direction::Left)) => -1,
            Input::Act(Action::Move(Direction::Right)) => 1,
            Input::Act(Action::Move(Direction::Up) | Action::ScrollUp) => -(COLUMNS as isize),
            Input::Act(Action::Move(Direction::Down) | Action::ScrollDown) => COLUMNS as isize,
            _ => return Nav::Stay,
        };
        let moved = self.chosen().checked_add_signed(step).filter(|&index| index < puzzles::all(self.game).len());
        self.chosen = moved.or(self.chosen);
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.stars.collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let keys = canvas.keys;
        let tips = [
            (keys.label(Action::Select), "play"),
            (key_names(keys, Direction::READING.map(Action::Move)), "select"),
            (keys.label(Action::Help), "help"),
        ];
        let mut content = page(canvas, area, (128, 38), &tips, &[("Back", Action::Back)]);
        let number = self.chosen() as u16 + 1;
        if let (Some(puzzle), Ok(setup)) = (puzzles::get(self.game, number), puzzles::setup(self.game, number)) {
            let title = format!("{number}. {}", puzzle.name);
            let words = format!(
                "Par {}{}",
                puzzle.par,
                puzzle.tiles.as_ref().map_or(String::new(), |tiles| format!(" · tiles {tiles}"))
            );
            if content.width >= 76 {
                let side = (content.width - 47).min(content.width / 2);
                preview(
                    canvas,
                    take_right(&mut content, side),
                    &title,
                    &setup,
                    opening_board(&setup).ok().as_ref(),
                    &words,
                );
            } else {
                canvas.centred(
                    take_bottom(&mut content, 1),
                    &format!("{title} · par {}", puzzle.par),
                    canvas.theme.text,
                );
            }
        }
        let inside = canvas.pane(content, &format!("{} · Puzzles", self.game.title()));
        self.draw_map(canvas, inside);
        let earned: u32 = self.stars.value.iter().flatten().map(|stars| u32::from(stars.0)).sum();
        canvas.caption(content, &format!("★ {earned} of {}", 3 * puzzles::all(self.game).len()), canvas.theme.accent);
    }
}
