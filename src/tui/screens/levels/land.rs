//! What each chapter looks like on the map: its colours and its scenery.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::engine::{Rng, Seed};
use crate::games::Medal;
use crate::games::swap::journey::levels::CHAPTERS;
use crate::settings::Rgb;
use crate::tui::board::Pixels;
use crate::tui::colour::BLACK;
use crate::tui::theme::{Paint, Theme};
use crate::tui::ui::{Ui, width};

/// The height of the scenery at a zoom of 1.
pub const SCENERY_ROWS: u16 = 3;

/// The colour of each letter in a picture. A dot is the sky.
const PALETTE: [(char, Rgb); 11] = [
    ('y', Rgb([244, 200, 66])),
    ('o', Rgb([240, 140, 40])),
    ('r', Rgb([214, 64, 58])),
    ('g', Rgb([104, 190, 78])),
    ('G', Rgb([50, 130, 60])),
    ('w', Rgb([238, 236, 228])),
    ('i', Rgb([140, 205, 240])),
    ('b', Rgb([190, 134, 76])),
    ('B', Rgb([122, 78, 44])),
    ('s', Rgb([170, 174, 188])),
    ('S', Rgb([104, 108, 126])),
];

pub struct Land {
    sky: Rgb,
    ground: Rgb,
    /// The colour of the chapter's name, and of the levels that the player has reached.
    own: Rgb,
    /// What stands along the road, in pixels. Spaces separate the rows.
    pictures: &'static [&'static str],
    /// The same in characters, for a terminal without pixels.
    sketches: &'static [&'static [&'static str]],
}

pub static LANDS: [Land; CHAPTERS.len()] = [
    // Wheat, an apple tree, a barn and a pumpkin.
    Land {
        sky: Rgb([84, 58, 30]),
        ground: Rgb([112, 82, 16]),
        own: Rgb([244, 200, 66]),
        pictures: &[
            "y.y.y.y y.y.y.y y.y.y.y g.g.g.g",
            ".ggg. grggg gggrg .ggg. ..b.. ..b..",
            "..sssss.. .srrrrrs. srrrwrrrs .rrrrrrr. .rrwwwrr. .rrwwwrr.",
            "..g.. ooooo ooooo",
        ],
        sketches: &[&[r"\|/\|/", " |  | "], &["(o o)", "  |  "], &[r" /^\ ", "|_n_|"]],
    },
    // A peak, a fir under snow, shards of ice and a snowflake.
    Land {
        sky: Rgb([30, 66, 110]),
        ground: Rgb([44, 104, 156]),
        own: Rgb([176, 222, 240]),
        pictures: &[
            ".....w..... ....www.... ...wwiww... ..iwiiiwi.. .iiiiiiiii. iiiiiiiiiii",
            "..w.. .www. ..G.. .wGw. wGGGw ..b..",
            "..w.. w.i.. i.i.w iwiwi",
            ".w. w.w .w. ... ...",
        ],
        sketches: &[&[r"  /\  ", r" /~~\ "], &["*  ", "  *"], &["~=~=~"]],
    },
    // A crate, a pile of them and a barrel.
    Land {
        sky: Rgb([52, 36, 30]),
        ground: Rgb([88, 56, 36]),
        own: Rgb([222, 160, 96]),
        pictures: &[
            "bbbbbb bB..Bb b.BB.b b.BB.b bB..Bb bbbbbb",
            "..bbb.. ..b.b.. ..bbb.. bbb.bbb b.b.b.b bbb.bbb",
            ".bb. SSSS bbbb SSSS .bb.",
        ],
        sketches: &[&[" [X]  ", "[X][X]"], &["[XX]"], &["[X]", "[X]"]],
    },
    // A padlock, a key and a barred gate.
    Land {
        sky: Rgb([38, 36, 58]),
        ground: Rgb([66, 68, 92]),
        own: Rgb([196, 203, 214]),
        pictures: &[
            ".sss. .s.s. yyyyy yy.yy yy.yy yyyyy",
            "yyy..... y.yyyyyy yyy..y.y ........",
            "SS.SS.SS.SS SSSSSSSSSSS SSs.s.s.sSS SSs.s.s.sSS SSs.s.s.sSS",
        ],
        sketches: &[&[".-.", "|o|"], &["O--m"], &["_____", "|||||"]],
    },
    // A freighter, a crane and a sailing boat.
    Land {
        sky: Rgb([16, 62, 74]),
        ground: Rgb([12, 92, 112]),
        own: Rgb([84, 214, 204]),
        pictures: &[
            ".........r... .ww.yy..www.. .ww.yy..www.. rrrrrrrrrrrrr .rrrrrrrrrrr.",
            "yyyyyyy .y...s. .y..www .y..www .y..... yyy....",
            "..w... ..ww.. ..www. ..s... bbbbbb .bbbb.",
        ],
        sketches: &[&[" $$ $ ", r"\____/"], &[",--.", "|  $"], &[r" |\ ", r"\__/"]],
    },
    // A mossy rock, a toadstool, a hung tree and tufts.
    Land {
        sky: Rgb([18, 48, 28]),
        ground: Rgb([36, 88, 40]),
        own: Rgb([126, 210, 96]),
        pictures: &[
            "..gggg.. .gGgggg. gsggsGgg ssSgssSg",
            ".rrr. rwrwr ..w.. ..w..",
            ".GgggG. ggGgggg g.gbg.g g..b..G ...b... .GgbgG.",
            "g.g..g GgG.gG",
        ],
        sketches: &[&[" %%% ", "%%%%%"], &["%%", "||"], &["% %%"]],
    },
];

/// A land's styles on this terminal.
pub struct LandColours {
    pub sky: Style,
    pub ground: Style,
    pub reached: Style,
    /// Lettering only, to be laid over the sky or the ground.
    pub own: Style,
    pub gold: Style,
}

impl Land {
    pub fn colours(&self, theme: &Theme) -> LandColours {
        // None of sixteen colours but black is dark enough to stand behind the rest.
        let backdrop = |colour| {
            let paint = theme.paint(if theme.has_shades() { colour } else { BLACK });
            if paint.face == Color::Reset { theme.text } else { paint.label.remove_modifier(Modifier::BOLD) }
        };
        let own = theme.paint(self.own);
        LandColours {
            sky: backdrop(self.sky),
            ground: backdrop(self.ground),
            // Without colour, only the chosen level is in reverse video.
            reached: if own == Paint::INK { theme.text.bold() } else { own.label },
            own: Style::new().fg(own.face),
            gold: Style::new().fg(theme.medal(Medal::Gold).face),
        }
    }

    /// Draws the scenery across `area`. An area that is too low shows its top.
    pub fn draw_scenery(&self, ui: &mut Ui, area: Rect, zoom: u16) {
        if ui.theme.has_pixels() { self.draw_pictures(ui, area, zoom) } else { self.draw_sketches(ui, area) }
    }

    /// Returns the left column of each figure that fits, taking the figures in turn. The gaps are uneven, and the same
    /// on every visit.
    fn line_up<'a>(&self, figures: &'a [Vec<&'a str>], area: Rect, zoom: u16) -> Vec<(u16, &'a [&'a str])> {
        let mut gaps = Rng::new(Seed(self.sky.0[0].into()));
        let mut placed = Vec::new();
        let mut left = area.x;
        for rows in figures.iter().cycle() {
            let right = left + zoom * width(rows[0]);
            if right > area.right() {
                break;
            }
            placed.push((left, rows.as_slice()));
            left = right + zoom * (2 + gaps.below(7) as u16);
        }
        placed
    }

    fn draw_pictures(&self, ui: &mut Ui, area: Rect, zoom: u16) {
        let palette = PALETTE.map(|(letter, colour)| (letter, ui.theme.paint(colour).face));
        let figures: Vec<Vec<&str>> = self.pictures.iter().map(|picture| picture.split(' ').collect()).collect();
        let top = 2 * area.y;
        let foot = top + 2 * zoom * SCENERY_ROWS;
        let mut pixels = Pixels::new(area);
        pixels.fill(
            (area.x.into(), top.into()),
            (area.width.into(), (foot - top).into()),
            self.colours(ui.theme).sky.bg,
        );
        for (left, rows) in self.line_up(&figures, area, zoom) {
            for (height, row) in (1..).zip(rows.iter().rev()) {
                for (col, letter) in (0..).zip(row.chars()) {
                    if let Some(&(_, colour)) = palette.iter().find(|(name, _)| *name == letter) {
                        let corner = (i32::from(left + zoom * col), i32::from(foot - zoom * height));
                        pixels.fill(corner, (zoom.into(), zoom.into()), Some(colour));
                    }
                }
            }
        }
        pixels.draw(ui);
    }

    fn draw_sketches(&self, ui: &mut Ui, area: Rect) {
        let colours = self.colours(ui.theme);
        let figures: Vec<Vec<&str>> = self.sketches.iter().map(|sketch| sketch.to_vec()).collect();
        for (left, rows) in self.line_up(&figures, area, 1) {
            for (height, row) in (1..).zip(rows.iter().rev()) {
                let place = Rect::new(left, area.y + SCENERY_ROWS - height, width(row), 1);
                ui.text(place.intersection(area), row, colours.sky.patch(colours.own));
            }
        }
    }
}
