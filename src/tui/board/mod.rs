//! Draws any game's board, as large as its area allows.

mod font;
mod lanes;
mod layout;
mod pixels;
mod scale;
mod tile;

pub use layout::Viewport;
pub use pixels::Pixels;
pub use scale::Scale;
pub use tile::{Dressed, Painter};

use super::canvas::{Canvas, centre, width};
use super::screen::Target;
use crate::engine::{Board, Direction, Pos, Size, Tile};
use crate::games::Alphabet;
use layout::Layout;
use ratatui::layout::Rect;

/// What is particular to one game's board.
#[derive(Clone, Copy)]
pub struct Art {
    pub alphabet: Alphabet,
    /// Numbered columns with bars between them.
    pub lanes: bool,
    /// Which of the theme's colours a tile has.
    pub hue: fn(Tile, Size) -> usize,
    /// Where a tile belongs, if tiles do.
    pub home: Option<fn(Size, Tile) -> Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Plain,
    /// An asterisk.
    Marked,
    /// Going, from 0 to 1.
    Vanishing(f32),
    /// Where the tile would land.
    Ghost,
    Cursor,
    Picked,
    /// The coach's choice, and the way it should go.
    Hinted(Direction),
    /// Face down.
    Hidden,
}

/// A tile at a place that can lie between cells.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub tile: Tile,
    pub row: f32,
    pub col: f32,
    pub look: Look,
}

impl Sprite {
    pub fn at(pos: Pos, tile: Tile) -> Self {
        Self { tile, row: pos.row.into(), col: pos.col.into(), look: Look::Plain }
    }
}

#[derive(Clone, Debug)]
pub struct Popup {
    pub text: String,
    pub row: f32,
    pub col: f32,
}

/// What a game adds to its board for the player: cursor, hint and warning.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub looks: Vec<(Pos, Look)>,
    /// A tile that is not on the board yet.
    pub ghost: Option<(Pos, Tile)>,
    /// The chosen column, with the tile held over it, and the column that the coach suggests.
    pub lane: Option<(u8, Tile)>,
    pub hinted_lane: Option<u8>,
    /// The cell to keep in view.
    pub focus: Option<Pos>,
    pub warning: Option<String>,
}

pub struct Scene {
    pub art: Art,
    pub size: Size,
    pub sprites: Vec<Sprite>,
    pub marks: Marks,
    pub popups: Vec<Popup>,
}

impl Scene {
    /// A board at rest.
    pub fn still(art: Art, board: &Board, marks: Marks) -> Self {
        let look =
            |pos| marks.looks.iter().rev().find(|&&(marked, _)| marked == pos).map_or(Look::Plain, |&(_, look)| look);
        let mut sprites: Vec<Sprite> =
            board.tiles().map(|(pos, tile)| Sprite { look: look(pos), ..Sprite::at(pos, tile) }).collect();
        sprites.extend(marks.ghost.map(|(pos, tile)| Sprite { look: Look::Ghost, ..Sprite::at(pos, tile) }));
        // Frames overlap their neighbours, so they are painted last.
        sprites.sort_by_key(|sprite| sprite.look != Look::Plain);
        Self { art, size: board.size(), sprites, marks, popups: Vec::new() }
    }

    /// Draws the board for a look only. One that is too large even for the smallest tiles becomes a mosaic.
    pub fn draw_thumbnail(&self, canvas: &mut Canvas, area: Rect) {
        let (cols, rows) = extent(self.art, self.size, area, canvas.theme.ascii);
        if cols <= area.width && rows <= area.height {
            return self.draw(canvas, area, &mut Viewport::default());
        }
        let (cols, rows) = (u16::from(self.size.cols), u16::from(self.size.rows));
        let place = centre(area, cols + 2, rows.div_ceil(2));
        let mut pixels = Pixels::new(place);
        for sprite in &self.sprites {
            let corner = (i32::from(place.x) + 1 + sprite.col as i32, 2 * i32::from(place.y) + sprite.row as i32);
            pixels.fill(corner, (1, 1), Some(canvas.theme.tile((self.art.hue)(sprite.tile, self.size)).face));
        }
        for y in place.top()..place.bottom() {
            [place.left(), place.right().saturating_sub(1)]
                .into_iter()
                .for_each(|x| canvas.put(x, y, '│', canvas.theme.border));
        }
        pixels.draw(canvas);
    }

    /// Draws into the inside of a pane. Arrows on the pane's border show where there is more.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, viewport: &mut Viewport) {
        let layout = Layout::new(self.art, self.size, area, canvas.theme.ascii, viewport, self.marks.focus);
        if self.art.lanes {
            lanes::draw(self, &layout, canvas);
        }
        let mut painter = Painter::new(layout.clip, layout.scale);
        let mut occupied = Board::empty(self.size);
        for sprite in self.sprites.iter().filter(|sprite| layout.shows(sprite.row, sprite.col)) {
            let pos = Pos::new(sprite.row.round() as u8, sprite.col.round() as u8);
            let is_home = self.art.home.is_some_and(|home| home(self.size, sprite.tile) == pos);
            let dressed =
                Dressed { look: sprite.look, is_home, ..Dressed::new(self.art, self.size, sprite.tile, canvas.theme) };
            painter.tile(layout.corner(sprite.row, sprite.col), &dressed, canvas.theme);
            if self.size.contains(pos) {
                occupied[pos] = Some(sprite.tile);
            }
        }
        for pos in self.size.positions().filter(|pos| layout.shows(pos.row.into(), pos.col.into())) {
            if occupied[pos].is_none() {
                let has_cursor = self.marks.looks.contains(&(pos, Look::Cursor));
                painter.vacancy(layout.corner(pos.row.into(), pos.col.into()), has_cursor, canvas.theme);
            }
            canvas.hit(layout.cell(pos), Target::Cell(pos));
        }
        painter.finish(canvas);
        for popup in &self.popups {
            let (text, (x, y)) = (format!(" {} ", popup.text), layout.middle(popup.row, popup.col));
            let x = (x - i32::from(width(&text) / 2))
                .min(i32::from(area.right()) - i32::from(width(&text)))
                .max(area.x.into());
            let y = y.min(i32::from(area.bottom()) - 1).max(area.y.into());
            canvas.text(
                Rect::new(x as u16, y as u16, width(&text), 1).intersection(area),
                &text,
                canvas.theme.selected,
            );
        }
        draw_scroll_arrows(&layout, area, canvas);
    }
}

/// The columns and rows that a board takes at the largest scale that fits, or else at the smallest.
pub fn extent(art: Art, size: Size, area: Rect, ascii: bool) -> (u16, u16) {
    Scale::fitting(art, size, area, ascii).extent(art, size)
}

fn draw_scroll_arrows(layout: &Layout, area: Rect, canvas: &mut Canvas) {
    let middle = centre(area, 1, 1);
    for direction in Direction::ALL {
        let hidden = layout.hidden_towards(direction);
        let label = |arrow| format!(" {arrow} {hidden} more ");
        let edge = |y| Rect { y, height: 1, ..area };
        let place = match direction {
            _ if hidden == 0 => continue,
            Direction::Up | Direction::Down => {
                let (arrow, y) =
                    if direction == Direction::Up { ('▲', area.y.saturating_sub(1)) } else { ('▼', area.bottom()) };
                let rest = canvas.right(edge(y), &label(arrow), canvas.theme.selected);
                Rect { x: rest.right(), width: area.width - rest.width, ..edge(y) }
            }
            Direction::Left | Direction::Right => {
                let (arrow, x) = if direction == Direction::Left {
                    ('◀', area.x.saturating_sub(1))
                } else {
                    ('▶', area.right())
                };
                let place = Rect::new(x, middle.y.saturating_sub(1), 1, 3);
                place.positions().for_each(|at| canvas.put(at.x, at.y, arrow, canvas.theme.selected));
                place
            }
        };
        canvas.hit(place, Target::Pan(direction));
    }
}
