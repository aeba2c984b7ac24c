//! Draws any game's board, as large as its area allows.

use std::time::Instant;

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Position, Rect};

use super::edges::{draw_lanes, draw_rulers};
use super::grid::Grid;
use super::{Art, Edge, Effects, Look, Marks, Painter, Pixels, Popup, Scale, Sprite, TileFace, Viewport};
use crate::engine::{Board, Direction, Floor, Pos, Size};
use crate::tui::input::Target;
use crate::tui::ui::{Ui, width};

/// Everything that is on a board at one moment.
pub struct Scene {
    pub art: Art,
    pub size: Size,
    pub sprites: Vec<Sprite>,
    /// The floor of each cell in reading order, or empty if all are bare.
    pub floors: Vec<Floor>,
    pub marks: Marks,
    pub popup: Option<Popup>,
}

impl Scene {
    /// A board at rest.
    pub fn still(art: Art, board: &Board, marks: Marks) -> Self {
        let unmarked = if marks.dims_the_rest { Look::Dimmed } else { Look::Plain };
        let look = |pos| {
            let last_mark = marks.looks.iter().rfind(|&&(marked, _)| marked == pos);
            last_mark.map_or(unmarked, |&(_, look)| look)
        };
        let mut sprites: Vec<Sprite> =
            board.tiles().map(|(pos, tile)| Sprite { look: look(pos), ..Sprite::at(pos, tile) }).collect();
        sprites.extend(marks.ghost.map(|(pos, tile)| Sprite { look: Look::Ghost, ..Sprite::at(pos, tile) }));

        Self { art, size: board.size(), sprites, floors: board.floors().to_vec(), marks, popup: None }
    }

    fn floor(&self, pos: Pos) -> Floor {
        self.floors.get(self.size.index(pos)).copied().unwrap_or(Floor::Bare)
    }

    pub fn turn_face_down(&mut self) {
        for sprite in &mut self.sprites {
            sprite.look = Look::Hidden;
        }
    }

    /// Draws the whole board, with no scrolling. One that is too large even for the smallest tiles becomes a mosaic.
    pub fn draw_thumbnail(&self, ui: &mut Ui, area: Rect) {
        let (cols, rows) = extent(self.art, self.size, area, ui.theme.ascii);
        if cols <= area.width && rows <= area.height {
            self.draw(ui, area, &mut Viewport::default(), None);
        } else {
            self.draw_mosaic(ui, area);
        }
    }

    /// Draws each tile as one pixel.
    fn draw_mosaic(&self, ui: &mut Ui, area: Rect) {
        let cols = u16::from(self.size.cols);
        let rows = u16::from(self.size.rows);
        let place = area.centered(Length(cols + 2), Length(rows.div_ceil(2)));
        let mut pixels = Pixels::new(place);
        for sprite in &self.sprites {
            let corner = (i32::from(place.x) + 1 + sprite.col as i32, 2 * i32::from(place.y) + sprite.row as i32);
            let hue =
                if sprite.look == Look::Hidden { 0 } else { self.art.hue(sprite.tile, self.size, ui.theme.colouring) };
            pixels.fill(corner, (1, 1), Some(ui.theme.tile(hue).face));
        }
        for side in [place.columns().next(), place.columns().next_back()].into_iter().flatten() {
            ui.fill(side, '│', ui.theme.border);
        }
        pixels.draw(ui);
    }

    /// Draws into the inside of a pane. Arrows on the pane's border show where there is more.
    pub fn draw(&self, ui: &mut Ui, area: Rect, viewport: &mut Viewport, effects: Option<(&Effects, Instant)>) {
        let grid = Grid::new(self.art, self.size, area, ui.theme.ascii, viewport, self.marks.focus);
        let occupied = self.occupied_cells();
        if self.art.edge == Edge::Lanes {
            draw_lanes(self.art, &occupied, &self.marks, &grid, ui);
        }
        let has_frost = self.floors.iter().any(|floor| floor.layers() > 0);
        let mut painter = Painter::new(grid.clip, grid.scale).of_art(self.art).amid_frost(has_frost);
        // Frost lies over tiles, and frames over frost and over their neighbours.
        self.paint_sprites(&mut painter, &grid, ui, |look| !look.is_framed());
        self.paint_cells(&mut painter, &occupied, &grid, ui);
        self.paint_sprites(&mut painter, &grid, ui, Look::is_framed);
        if let Some((effects, now)) = effects
            && grid.scale.has_half_rows()
        {
            for shockwave in &effects.shockwaves {
                shockwave.paint(&mut painter.pixels, &grid, self.art, ui, now);
            }
        }
        painter.finish(ui);
        if let Some((effects, now)) = effects
            && !grid.scale.has_half_rows()
        {
            for shockwave in &effects.shockwaves {
                shockwave.sprinkle(&grid, self.art, ui, now);
            }
        }
        if self.art.edge == Edge::Rulers {
            draw_rulers(self.marks.focus, &grid, ui);
        }
        if let Some((pos, tile)) = self.marks.destination {
            let name = tile.map_or("gap".into(), |tile| self.art.alphabet.name(tile));
            draw_destination(pos, &name, &grid, ui);
        }
        if let Some(popup) = &self.popup {
            draw_popup(popup, &grid, ui);
        }
        draw_scroll_arrows(&grid, area, ui);
        if let Some(pos) = self.marks.selection().filter(|pos| grid.shows(pos.row.into(), pos.col.into())) {
            let (x, y) = grid.label_position(pos.row.into(), pos.col.into());
            ui.rest_cursor(Position::new(x as u16, y as u16));
        }
    }

    /// Returns a board with each sprite in its nearest cell, leaving out ghosts and sprites that are off the board.
    fn occupied_cells(&self) -> Board {
        let mut occupied = Board::empty(self.size);
        for sprite in &self.sprites {
            if sprite.look != Look::Ghost && sprite.row > -0.5 && self.size.contains(sprite.cell()) {
                occupied[sprite.cell()] = Some(sprite.tile);
            }
        }
        occupied
    }

    fn paint_sprites(&self, painter: &mut Painter, grid: &Grid, ui: &Ui, is_due: fn(Look) -> bool) {
        for sprite in self.sprites.iter().filter(|sprite| is_due(sprite.look) && grid.shows(sprite.row, sprite.col)) {
            let face = TileFace {
                look: sprite.look,
                is_home: self.art.home_of(sprite.tile, self.size) == Some(sprite.cell()),
                hue: self.art.hue(sprite.tile, self.size, ui.theme.colouring),
                floor: self.floor(sprite.cell()),
                stacks: self.art.home.is_none(),
                ..TileFace::new(self.art, self.size, sprite.tile)
            };
            painter.tile(grid.corner(sprite.row, sprite.col), &face, ui.theme);
        }
    }

    /// Paints the empty cells and the frost, and makes each cell a target for the mouse.
    fn paint_cells(&self, painter: &mut Painter, occupied: &Board, grid: &Grid, ui: &mut Ui) {
        for pos in self.size.positions().filter(|pos| grid.shows(pos.row.into(), pos.col.into())) {
            let corner = grid.corner(pos.row.into(), pos.col.into());
            if occupied[pos].is_none() {
                let has_cursor = self.marks.looks.contains(&(pos, Look::Cursor));
                painter.empty_cell(corner, has_cursor, ui.theme);
            }
            painter.frost(corner, self.floor(pos), ui.theme);
            ui.hit(grid.cell(pos), Target::Cell(pos));
        }
    }
}

/// Tags the top of the cell that `name` has to go to.
/// On a tile of one row, there is room only for a sign before it.
fn draw_destination(pos: Pos, name: &str, grid: &Grid, ui: &mut Ui) {
    let cell = grid.cell(pos);
    let style = ui.theme.selected;
    if !grid.shows(pos.row.into(), pos.col.into()) || cell.is_empty() {
        return;
    }
    if grid.scale.rows == 1 {
        return ui.put(Position::new(cell.x.saturating_sub(1), cell.y), '▶', style);
    }
    let (_, label_row) = grid.label_position(pos.row.into(), 0.0);
    let is_label_on_top = label_row == i32::from(cell.y);
    let tag = Rect { y: cell.y + u16::from(is_label_on_top), width: grid.scale.cols, height: 1, ..cell };
    let in_full = format!("{name} here");
    let text = if width(&in_full) <= tag.width {
        in_full
    } else if width(name) + 2 <= tag.width {
        format!("({name})")
    } else {
        name.into()
    };
    ui.fill(tag, ' ', style);
    ui.centred(tag, &text, style);
}

/// Draws a popup on the seam between two rows. Tiles of one row have no seam, so there the call-out has to do.
fn draw_popup(popup: &Popup, grid: &Grid, ui: &mut Ui) {
    if grid.scale.rows == 1 || !grid.shows(popup.row.into(), popup.col) {
        return;
    }
    let text = format!(" {} ", popup.text);
    let (middle, _) = grid.label_position(0.0, popup.col);
    let (_, top) = grid.corner(popup.row.into(), 0.0);
    let x = (middle - i32::from(width(&text) / 2)).max(0) as u16;
    let y = (top - 1).div_euclid(2).max(0) as u16;
    // The popup is moved sideways to fit, but never off its seam.
    let place = Rect { y, ..Rect::new(x, y, width(&text), 1).clamp(grid.area) };
    ui.text(place.intersection(grid.area), &text, ui.theme.selected);
}

/// The columns and rows that a board takes at the largest scale that fits, or else at the smallest.
fn extent(art: Art, size: Size, area: Rect, ascii: bool) -> (u16, u16) {
    Scale::fitting(art, size, area, ascii).extent(art, size)
}

fn draw_scroll_arrows(grid: &Grid, area: Rect, ui: &mut Ui) {
    let style = ui.theme.selected;
    let edge_row = |y| Rect { y, height: 1, ..area };
    let edge_column = |x| Rect { x, width: 1, ..area.centered_vertically(Length(3)) };
    for direction in Direction::ALL {
        let hidden = grid.hidden_towards(direction);
        if hidden == 0 {
            continue;
        }
        let place = match direction {
            Direction::Up => ui.right(edge_row(area.y.saturating_sub(1)), &format!(" ▲ {hidden} more "), style),
            Direction::Down => ui.right(edge_row(area.bottom()), &format!(" ▼ {hidden} more "), style),
            Direction::Left => edge_column(area.x.saturating_sub(1)),
            Direction::Right => edge_column(area.right()),
        };
        match direction {
            Direction::Left => ui.fill(place, '◀', style),
            Direction::Right => ui.fill(place, '▶', style),
            Direction::Up | Direction::Down => {}
        }
        ui.hit(place, Target::Pan(direction));
    }
}
