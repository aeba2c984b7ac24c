//! Screens as SVG. Each different row is drawn once and shown whenever a frame has it, which keeps a film small.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use std::collections::BTreeMap;
use std::time::Duration;

const WIDTH: usize = 10;
const HEIGHT: usize = 20;
/// Rows are cut at this column, since the board and the side panes change at different times.
const SPLIT: usize = 48;

fn hex(colour: Color) -> String {
    match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => "none".into(),
    }
}

/// Returns the colours of a cell's symbol and of its background.
fn colours(cell: &Cell) -> (Color, Color) {
    if cell.modifier.contains(Modifier::REVERSED) { (cell.bg, cell.fg) } else { (cell.fg, cell.bg) }
}

/// Returns the path for a border symbol, since terminals draw borders as exact lines and fonts do not. The path starts
/// at the cell's left edge, half-way down.
fn border(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "│" => "m5-10v20",
        "╭" => "m10 0q-5 0-5 5v5",
        "╮" => "q5 0 5 5v5",
        "╰" => "m10 0q-5 0-5-5v-5",
        "╯" => "q5 0 5-5v-5",
        "┴" => "h10m-5 0v-10",
        _ => return None,
    })
}

fn row(cells: &[Cell], paper: Color) -> String {
    let mut areas = BTreeMap::new();
    let mut lines = BTreeMap::new();
    let mut letters = BTreeMap::new();
    let mut x = 0;
    for run in cells.chunk_by(|a, b| a == b && matches!(a.symbol(), " " | "─" | "▀" | "▄")) {
        let cell = &run[0];
        let width = run.len() * WIDTH;
        let (ink, background) = colours(cell);
        let (upper, lower) = match cell.symbol() {
            "▀" => (ink, background),
            "▄" => (background, ink),
            _ => (background, background),
        };
        let halves = if upper == lower {
            vec![(0, HEIGHT, upper)]
        } else {
            vec![(0, HEIGHT / 2, upper), (HEIGHT / 2, HEIGHT / 2, lower)]
        };
        for (y, height, colour) in halves.into_iter().filter(|half| half.2 != paper) {
            *areas.entry(hex(colour)).or_insert(String::new()) += &format!("M{x} {y}h{width}v{height}H{x}");
        }
        match (cell.symbol(), border(cell.symbol())) {
            (" " | "▀" | "▄", _) => {}
            ("─", _) => *lines.entry(hex(ink)).or_insert(String::new()) += &format!("M{x} 10h{width}"),
            (_, Some(path)) => *lines.entry(hex(ink)).or_insert(String::new()) += &format!("M{x} 10{path}"),
            (symbol, None) => {
                let (text, end): &mut (String, usize) =
                    letters.entry((hex(ink), cell.modifier.contains(Modifier::BOLD))).or_default();
                // Each word is placed by itself, so that a font of another width cannot drift far.
                if text.is_empty() || *end != x {
                    *text += &format!("{}<tspan x=\"{x}\">", if text.is_empty() { "" } else { "</tspan>" });
                }
                *text += &symbol.replace('&', "&amp;").replace('<', "&lt;");
                *end = x + width;
            }
        }
        x += width;
    }
    let areas = areas.iter().map(|(colour, path)| format!(r#"<path fill="{colour}" d="{path}"/>"#));
    let lines = lines.iter().map(|(colour, path)| format!(r#"<path class="l" stroke="{colour}" d="{path}"/>"#));
    let letters = letters.iter().map(|((colour, bold), (text, _))| {
        format!(r#"<text{} fill="{colour}" y="15">{text}</tspan></text>"#, if *bold { r#" class="b""# } else { "" })
    });
    areas.chain(lines).chain(letters).collect()
}

/// Returns the SVG of some frames. One frame is a still picture; more are played in a loop.
pub fn film(frames: &[Buffer], frame_time: Duration) -> String {
    let cols = usize::from(frames[0].area.width);
    let rows = usize::from(frames[0].area.height);
    let paper = frames[0].content[0].bg;
    let width = cols * WIDTH + 16;
    let height = rows * HEIGHT + 16;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-8 -8 {width} {height}\" width=\"{width}\">\n\
         <style>text{{font:16.6px 'DejaVu Sans Mono',Menlo,Consolas,monospace}}.b{{font-weight:700}}\
         path{{shape-rendering:crispEdges}}.l{{fill:none;shape-rendering:auto}}</style>\n\
         <rect x=\"-8\" y=\"-8\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{}\"/>\n",
        hex(paper)
    );
    for (y, span) in (0..rows).flat_map(|y| [(y, 0..SPLIT), (y, SPLIT..cols)]) {
        let drawn: Vec<String> =
            frames.iter().map(|frame| row(&frame.content[y * cols..][span.clone()], paper)).collect();
        for (first, shape) in drawn.iter().enumerate().filter(|&(nth, shape)| !drawn[..nth].contains(shape)) {
            let changes: Vec<usize> = (0..drawn.len())
                .filter(|&nth| nth == 0 || (drawn[nth] == *shape) != (drawn[nth - 1] == *shape))
                .collect();
            let list =
                |item: &dyn Fn(usize) -> String| changes.iter().map(|&nth| item(nth)).collect::<Vec<_>>().join(";");
            let animation = format!(
                r#"<animate attributeName="opacity" calcMode="discrete" dur="{}ms" repeatCount="indefinite" values="{}" keyTimes="{}"/>"#,
                frame_time.as_millis() * frames.len() as u128,
                list(&|nth| u8::from(drawn[nth] == *shape).to_string()),
                list(&|nth| format!("{:.3}", nth as f32 / frames.len() as f32)),
            );
            let hidden = if first > 0 { r#" opacity="0""# } else { "" };
            let animation = if changes.len() > 1 { &animation[..] } else { "" };
            svg += &format!(
                "<g transform=\"translate({} {})\"{hidden}>{shape}{animation}</g>\n",
                span.start * WIDTH,
                y * HEIGHT
            );
        }
    }
    svg + "</svg>\n"
}
