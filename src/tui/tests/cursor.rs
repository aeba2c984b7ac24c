//! The cursor stands out on whatever it is on.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::engine::{Board, Floor, Game, Mode, Pos, Tile};
use crate::games::swap::journey::file;
use crate::games::{opening_board, standard};
use crate::settings::{Keymap, Rgb, Settings};
use crate::tui::abilities::ColourDepth;
use crate::tui::board::{Art, Look, Marks, Scene};
use crate::tui::colour::{BLACK, WHITE, contrast, looks};
use crate::tui::games::art;
use crate::tui::theme::{Theme, VISIBLE, every_theme};
use crate::tui::ui::Ui;

/// A theme on a terminal with its own colours for text and background.
struct Display<'a> {
    name: String,
    theme: &'a Theme,
    depth: ColourDepth,
    ink: Rgb,
    paper: Rgb,
}

impl Display<'_> {
    /// Returns how a cell's symbol and its background look.
    fn colours(&self, cell: &Cell) -> (Rgb, Rgb) {
        let symbol = looks(cell.fg, self.depth).unwrap_or(self.ink);
        let background = looks(cell.bg, self.depth).unwrap_or(self.paper);
        if cell.modifier.contains(Modifier::REVERSED) { (background, symbol) } else { (symbol, background) }
    }

    /// Draws a board, and returns the row of cells that holds `sign`.
    fn row_with(&self, sign: &str, scene: &Scene, area: Rect, keys: &Keymap) -> Vec<Cell> {
        let mut buffer = Buffer::empty(area);
        let mut ui = Ui::new(&mut buffer, self.theme, keys);
        scene.draw_thumbnail(&mut ui, area);
        ui.finish();
        let mut rows = buffer.content.chunks(area.width.into());
        rows.find(|row| row.iter().any(|cell| cell.symbol() == sign)).unwrap().to_vec()
    }
}

fn on_every_display(check: impl Fn(&Display)) {
    for (name, depth, theme) in every_theme() {
        let terminals = [(WHITE, BLACK), (BLACK, WHITE)];
        for &(ink, paper) in &terminals[..if depth == ColourDepth::Console { 1 } else { 2 }] {
            check(&Display { name: format!("{name} at {depth:?} on {paper:?}"), theme: &theme, depth, ink, paper });
        }
    }
}

/// Checks that the sign of a frame can be read, and that the frame is unlike the cell just inside it.
fn check_frames(art: Art, board: &Board, look: Look, sign: &str) {
    let settings = Settings::default();
    on_every_display(|display| {
        for (pos, _) in board.tiles() {
            let scene = Scene::still(art, board, Marks { looks: vec![(pos, look)], ..Marks::default() });
            let row = display.row_with(sign, &scene, Rect::new(0, 0, 32, 10), &settings.keys);
            let at = row.iter().position(|cell| cell.symbol() == sign).unwrap();
            let (symbol, background) = display.colours(&row[at]);
            assert!(contrast(symbol, background) >= VISIBLE, "{}: the sign at {pos:?}", display.name);
            let edge: Vec<Rgb> = row[at.saturating_sub(2)..=at].iter().map(|cell| display.colours(cell).1).collect();
            let (_, moat) = display.colours(Cell::default().set_style(display.theme.text));
            let is_framed = edge.windows(2).any(|pair| pair[1] == moat && contrast(pair[0], moat) >= VISIBLE);
            let is_plain_ink = display.theme.tile(0).face == Color::Reset;
            assert!(is_framed || is_plain_ink, "{}: {look:?} at {pos:?} has {edge:?}", display.name);
        }
    });
}

#[test]
fn swaps_cursor_stands_out_on_every_tile_and_obstacle() {
    for board in ["1 1 2 1 $/3 4 5 6 7/X XX % 8| 9/2# 3+ @ 4 5", "1 1 2 1 $/3~ 4= 5| 6|~ 7#~/X= XX~ % 8= 9~"] {
        let level = format!("name = 'All'\ntypes = 9\nmoves = 9\nclear = ['moss']\nboard = '{board}'");
        let setup = file::read(&level, None).unwrap();
        let board = opening_board(&setup).unwrap();
        check_frames(art(&setup), &board, Look::Cursor, "[");
        check_frames(art(&setup), &board, Look::Picked, "<");
    }
}

#[test]
fn amid_frost_the_cursor_is_unlike_the_frost() {
    on_every_display(|Display { name, theme, depth, .. }| {
        let Some(frame) = theme.cursor_amid_frost.fg.and_then(|sent| looks(sent, *depth)) else { return };
        for floor in [Floor::Frost, Floor::DeepFrost] {
            let ratio = contrast(frame, looks(theme.frost(floor).face, *depth).unwrap());
            // The console has no background that is both that much darker than its cyan and brighter than black.
            assert!(ratio >= if theme.has_shades() { VISIBLE } else { 2.0 }, "{name}: {ratio} beside {floor:?}");
        }
    });
}

#[test]
fn slides_wanted_tile_stands_out() {
    let setup = standard(Game::Slide, Mode::Classic);
    check_frames(art(&setup), &opening_board(&setup).unwrap(), Look::Wanted, "<");
}

#[test]
fn drops_chosen_column_stands_out() {
    let setup = standard(Game::Drop, Mode::Classic);
    let board = opening_board(&setup).unwrap();
    let settings = Settings::default();
    let landing = Pos::new(board.size().rows - 1, 0);
    let marks = Marks { lane: Some((0, Tile::new(1))), ghost: Some((landing, Tile::new(1))), ..Marks::default() };
    let scene = Scene::still(art(&setup), &board, marks);
    on_every_display(|display| {
        for sign in ["▼", "("] {
            let row = display.row_with(sign, &scene, Rect::new(0, 0, 48, 20), &settings.keys);
            let (symbol, background) = display.colours(row.iter().find(|cell| cell.symbol() == sign).unwrap());
            assert!(contrast(symbol, background) >= VISIBLE, "{}: {sign}", display.name);
        }
    });
}
