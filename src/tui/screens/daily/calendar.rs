//! A month as tiles.

use crate::engine::text::counted;
use crate::games::daily::Daily;
use crate::progress::Dailies;
use crate::tui::input::Target;
use crate::tui::ui::{Ui, split_top};
use crate::tui::widgets::{Plaque, PlaqueGrid};
use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::{Offset, Rect};

const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/// A day that is played lights up, in the colour of its best medal.
pub fn draw_month(ui: &mut Ui, area: Rect, chosen: Date, today: Date, dailies: &Dailies) {
    let theme = ui.theme;
    let inside = ui.pane(area, &chosen.strftime("%B %Y").to_string());
    let first = chosen.first_of_month();
    let offset = first.weekday().to_monday_zero_offset() as u16;
    let weeks = (offset + first.days_in_month() as u16).div_ceil(7);
    let (_, days) = split_top(inside, 1);
    let grid = PlaqueGrid::new(days, (7, weeks), (8, if days.width >= 50 { 4 } else { 3 }));
    for (col, name) in (0..).zip(WEEKDAYS) {
        ui.centred(grid.cell(col, 0) + Offset::new(0, -1), name, theme.muted);
    }
    for (nth, day) in (offset..).zip(first.series(1.day()).take(first.days_in_month() as usize)) {
        let cell = grid.cell(nth % 7, nth / 7);
        let mark = |daily: Daily| if dailies.result(day, daily.game()).is_some() { '●' } else { '·' };
        let marks: String = Daily::all().filter(|_| day <= today).map(mark).collect();
        let is_played = dailies.played(day) > 0;
        let paint = match Daily::all().filter_map(|daily| dailies.result(day, daily.game())?.medal()).max() {
            Some(medal) => theme.medal(medal),
            None if is_played => theme.tile(3),
            None => theme.dim_tile(3),
        };
        let tick = if is_played && cell.height < 3 && day != chosen { "●" } else { "" };
        let number = format!("{}{tick}", day.day());
        if day > today && day != chosen {
            ui.centred(cell, &number, theme.muted);
        } else {
            Plaque { paint, lines: &[&number, &marks], is_chosen: day == chosen }.draw(ui, cell);
        }
        ui.hit(cell, Target::Tab(day.day() as usize));
    }
    ui.caption(area, &format!("Streak: {}", counted(dailies.streak(today), "day")), theme.accent);
}
