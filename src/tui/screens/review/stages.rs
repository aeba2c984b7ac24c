//! The table of a solve's stages.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Row, Table};

use crate::coach::Stages;
use crate::engine::text::{Precision, stopwatch};
use crate::tui::input::Target;
use crate::tui::ui::{PADDING, Ui, middle};

const WIDEST: u16 = 52;

/// The `chosen` stage is kept in view.
pub fn draw_stages(ui: &mut Ui, area: Rect, stages: &Stages, chosen: usize) {
    let (theme, inside) = (ui.theme, middle(ui.pane(area, "Stages").inner(PADDING), WIDEST, area.height));
    let (shown, costliest) = (usize::from(inside.height.saturating_sub(1)), stages.costliest());
    let first = (chosen + 1).saturating_sub(shown);
    let row = |[name, figures @ ..]: [String; 4]| {
        Row::new([Line::raw(name)].into_iter().chain(figures.map(|figure| Line::raw(figure).right_aligned())))
    };
    let rows = stages.all.iter().enumerate().skip(first).map(|(nth, stage)| {
        let name = format!(
            "{}{}{}",
            if nth == chosen { "▶" } else { " " },
            stage.name,
            if Some(nth) == costliest { " ✗" } else { "" }
        );
        let cells = [name, stage.moves.to_string(), stage.fewest.to_string(), stopwatch(stage.time, Precision::Millis)];
        row(cells).style(if Some(nth) == costliest { theme.warning } else { theme.text })
    });
    let header = row(["", "Moves", "Fewest", "Time"].map(String::from)).style(theme.muted);
    ui.render(Table::new(rows, [Fill(1), Length(5), Length(6), Length(9)]).header(header), inside);
    for (place, nth) in inside.rows().skip(1).zip(first..stages.all.len()) {
        ui.hit(place, Target::Tab(nth));
    }
    if first + shown < stages.all.len() {
        ui.right(area.inner(PADDING).rows().next_back().unwrap_or_default(), " ▼ more ", theme.accent);
    }
}
