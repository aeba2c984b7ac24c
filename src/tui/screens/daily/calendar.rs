//! The month, which leads to other days and shows the streak.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Offset, Rect, Size};

use crate::engine::text::counted;
use crate::games::{Daily, Medal};
use crate::progress::Dailies;
use crate::settings::Action;
use crate::store::Summary;
use crate::tui::input::Target;
use crate::tui::ui::Ui;
use crate::tui::widgets::{ARROWS, BACK, Button, Footer, PAGES, Plaque, PlaqueGrid, Tip};

const MOST_WEEKS: u16 = 6;
const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/// Draws the month of `chosen`. A day that has been played is a plaque, in the colour of its best medal or else grey.
pub fn draw(ui: &mut Ui, area: Rect, chosen: Date, today: Date, dailies: &Dailies) {
    let theme = ui.theme;
    let tips = [Tip::new(ARROWS, "day"), Tip::new(PAGES, "month")];
    let footer = Footer { tips: &tips, buttons: &[Button::new("Open the day", Action::Select), BACK] };
    let area = footer.below_page(ui, area, Size::new(66, 15));
    let inside = ui.pane(area, &chosen.strftime("%B %Y").to_string());
    let first = chosen.first_of_month();
    let offset = first.weekday().to_monday_zero_offset() as u16;
    let [_, days] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    let grid = PlaqueGrid::new(days, (7, MOST_WEEKS), (8, 2));
    for (col, name) in (0..).zip(WEEKDAYS) {
        ui.centred(grid.cell(col, 0) + Offset::new(0, -1), name, theme.muted);
    }
    for (nth, day) in (offset..).zip(first.series(1.day()).take(first.days_in_month() as usize)) {
        let cell = grid.cell(nth % 7, nth / 7);
        let results = Daily::all().filter_map(|daily| dailies.result(day, daily));
        let medals: Vec<Option<Medal>> = results.map(Summary::medal).collect();
        let best = medals.iter().max();
        let mark = |medal: &Option<Medal>| if medal.is_some() { '★' } else { '●' };
        let marks: String =
            if cell.width >= 8 { medals.iter().map(mark).collect() } else { best.map(mark).into_iter().collect() };
        let label = format!("{}{}{marks}", day.day(), if cell.width >= 8 && best.is_some() { " " } else { "" });
        if best.is_some() || day == chosen {
            let paint = best.copied().flatten().map_or(theme.dull, |medal| theme.medal(medal));
            Plaque { paint, lines: &[&label], is_chosen: day == chosen }.draw(ui, cell);
        } else {
            ui.centred(cell, &label, if day > today { theme.muted } else { theme.text });
        }
        ui.hit(cell, Target::Tab(day.day() as usize));
    }
    let mut streaks = format!("Streak: {}", counted(dailies.streak(today), "day"));
    if dailies.best_streak() > 0 {
        streaks += &format!(" · best {}", counted(dailies.best_streak(), "day"));
    }
    ui.caption(area, &streaks, theme.accent);
}
