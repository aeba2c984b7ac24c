//! The best on every preset board, and the stars.

use super::{Plaque, PlaqueGrid};
use crate::engine::text::counted;
use crate::engine::{Opponent, Setup};
use crate::games::{Difficulty, Medal, Stars, Variant, variant_of, variants};
use crate::progress::{Overview, total_stars};
use crate::tui::ui::{PADDING, Ui};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Offset, Rect};
use strum::VariantArray;

fn draw_best(ui: &mut Ui, cell: Rect, setup: &Setup, overview: &Overview) {
    let Some(best) = overview.best(setup) else {
        let bronze =
            variant_of(setup).medals(setup).filter(|_| cell.width >= 16).map(|medals| medals.mark(Medal::Bronze));
        let goal = bronze.map_or("·".into(), |mark| format!("aim for {mark}"));
        return Plaque { paint: ui.theme.dim_tile(3), lines: &[&goal], is_chosen: false }.draw(ui, cell);
    };
    let figure = if cell.width >= 12 { counted(best.figure(), best.unit()) } else { best.figure().to_string() };
    let (paint, medal) =
        best.medal().map_or((ui.theme.dull, String::new()), |medal| (ui.theme.medal(medal), medal.to_string()));
    Plaque { paint, lines: &[&figure, &medal], is_chosen: false }.draw(ui, cell);
}

/// It gives the place of each tile with what it stands for. Puzzles and levels have no difficulty.
pub fn draw_trophies(
    ui: &mut Ui,
    area: Rect,
    overview: &Overview,
) -> Vec<(Rect, &'static Variant, Option<Difficulty>)> {
    let mut places = Vec::new();
    let dealt: Vec<&Variant> = variants::ALL.iter().copied().filter(|variant| variant.has_difficulties()).collect();
    let starred: Vec<&Variant> =
        variants::ALL.iter().copied().filter(|variant| !variant.is_dealt() || variant.is_match()).collect();
    let [_, body] = Layout::vertical([Length(1), Fill(1)]).areas(area.inner(PADDING));
    let is_wide = body.width >= 44;
    let [names, tiles] = Layout::horizontal([Length(if is_wide { 16 } else { 9 }), Fill(1)]).areas(body);
    let grid = PlaqueGrid::new(tiles, (Difficulty::VARIANTS.len() as u16, dealt.len() as u16 + 1), (24, 5));
    let draw_name = |ui: &mut Ui, row: u16, name: &str| {
        let cell = grid.cell(0, row);
        let place = Rect { y: cell.y + cell.height.saturating_sub(2) / 2, height: cell.height.min(1), ..names };
        ui.text(place, name, ui.theme.text.bold());
    };
    for (col, level) in (0..).zip(Difficulty::VARIANTS) {
        ui.centred(grid.cell(col, 0) + Offset::new(0, -1), &level.to_string(), ui.theme.muted);
    }
    for (row, variant) in (0..).zip(&dealt) {
        let is_default = variant.mode == variants::default_of(variant.game()).mode;
        let short_name = if is_default { variant.game().title() } else { variant.name() };
        draw_name(ui, row, &if is_wide { variant.title() } else { short_name });
        for (col, &level) in (0..).zip(Difficulty::VARIANTS) {
            if let Some(setup) = variant.preset(level) {
                draw_best(ui, grid.cell(col, row), &setup, overview);
                places.push((grid.cell(col, row), *variant, Some(level)));
            }
        }
    }
    let row = dealt.len() as u16;
    let whole_row = grid.cell(0, row).union(grid.cell(Difficulty::VARIANTS.len() as u16 - 1, row));
    let shelf = PlaqueGrid::new(whole_row, (starred.len() as u16, 1), (24, 5));
    // A tile of one row has to hold its game's name too.
    if shelf.cell(0, 0).width < if whole_row.height < 3 { 10 } else { 7 } {
        return places;
    }
    draw_name(ui, row, "Progress");
    for (col, variant) in (0..).zip(starred) {
        let (name, (earned, most)) = if variant.is_match() {
            (variant.name(), (overview.ladder.height() as u32, Opponent::LADDER.len()))
        } else if variant.has_levels() {
            (variant.name(), (total_stars(&overview.levels), usize::from(Stars::MOST.0) * overview.levels.len()))
        } else {
            (variant.game().title(), overview.stars(variant.game()))
        };
        let (cell, hue) = (shelf.cell(col, 0), usize::from(col));
        let paint = if earned > 0 { ui.theme.tile(hue) } else { ui.theme.dim_tile(hue) };
        let sign = if variant.is_match() { '✓' } else { '★' };
        let lines = if cell.height >= 3 {
            [name, format!("{sign} {earned}/{most}")]
        } else {
            [format!("{name} {sign}{earned}"), String::new()]
        };
        Plaque { paint, lines: &[&lines[0], &lines[1]], is_chosen: false }.draw(ui, cell);
        places.push((cell, variant, None));
    }
    places
}
