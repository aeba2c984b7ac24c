//! A result in the words of the end card.

use std::time::Duration;

use ratatui::text::Line;

use crate::engine::text::{Precision, counted, stopwatch};
use crate::games::{Measure, variant_of};
use crate::progress::{Average, pace};
use crate::store::Summary;
use crate::tui::theme::Theme;
use crate::tui::ui::width;

/// Whether the time comes first. In a puzzle, the moves do.
pub fn is_about_time(result: &Summary) -> bool {
    result.is_timed() && result.has_result() && !result.setup().is_puzzle()
}

/// The large figure, and what follows it, such as `points in 90 drops`.
pub fn headline(result: &Summary) -> (String, String) {
    let (figure, time) = (counted(result.figure(), result.unit()), stopwatch(result.time(), Precision::Millis));
    if is_about_time(result) {
        let pace =
            pace(result.turns.into(), result.time()).map_or(String::new(), |pace| format!(", {pace:.1} a second"));
        return (brief(result.time()), figure + &pace);
    }
    let unit = format!("{}{}", result.unit(), if result.figure() == 1 { "" } else { "s" });
    let caption = match result.measure() {
        Measure::HighestScore => format!("{unit} in {}", counted(result.turns, variant_of(result.setup()).info.turn)),
        Measure::FewestTurns if result.is_timed() => format!("{unit} in {time}"),
        Measure::FewestTurns => unit,
    };
    (result.figure().to_string(), caption)
}

/// Such as `41.234` or `1:05.390`.
fn brief(time: Duration) -> String {
    let text = stopwatch(time, Precision::Millis);
    text.strip_prefix("0:0").or(text.strip_prefix("0:")).unwrap_or(&text).into()
}

/// An average that is the best so far stands out.
pub fn average_line(Average { count, latest, best, .. }: Average, cols: u16, theme: &Theme) -> Line<'static> {
    let Some((latest, best)) = latest.map(|mean| mean.time).zip(best) else {
        return Line::styled(format!("ao{count:<3} {:>18}", format!("after {count} solves")), theme.muted);
    };
    let line = |word| format!("ao{count:<3} {:>6} {word} {:>6}", brief(latest), brief(best));
    let text = if width(&line("best")) <= cols + 2 { line("best") } else { line("pb") };
    Line::styled(text, if latest == best { theme.good } else { theme.text })
}

/// What it would take to do better.
pub fn next_step(result: &Summary) -> Option<String> {
    if let Some(puzzle) = result.setup().puzzle() {
        let why = if result.hinted { " After a hint, one star is the most until tomorrow." } else { "" };
        return Some(format!("Par is {}.{why}", puzzle.par));
    }
    if let Some(level) = result.setup().level() {
        let next_mark = level.stars.get(usize::from(result.stars()?.0) - 1)?;
        return Some(if result.assisted {
            "One star: it was assisted.".into()
        } else {
            format!("The next star is at {next_mark}.")
        });
    }
    if result.setup().is_match() && result.assisted {
        return Some("Assisted, so it does not count.".into());
    }
    let medals = result.medals().filter(|_| result.has_result())?;
    if result.assisted {
        return Some("Assisted, so no medal.".into());
    }
    let medal = medals.missed(result.figure())?;
    Some(format!(
        "{} from {}.",
        counted(medals.mark(medal).abs_diff(result.figure()), result.unit()),
        medal.to_string().to_lowercase()
    ))
}
