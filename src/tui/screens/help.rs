//! The rules of a mode by example, then the keys and the files in force.

use super::page;
use crate::engine::text::capitalised;
use crate::engine::{Direction, Game, Mode, Setup, Size, Tile};
use crate::games::help::{self, Part};
use crate::games::{standard, variants, with_rules};
use crate::settings::Action;
use crate::tui::board::{Dressed, Painter, Scale};
use crate::tui::canvas::{Canvas, beyond, line, padded, take_bottom, take_left, take_right, wrap};
use crate::tui::context::Context;
use crate::tui::games::{Playable, art, key_names};
use crate::tui::screen::{Input, Nav, Screen};
use crate::tui::theme::Paint;
use ratatui::layout::Rect;

const KEY_COLUMN: u16 = 12;

const MEANINGS: [(Action, &str); 13] = [
    (Action::Undo, "Undo"),
    (Action::Redo, "Redo"),
    (Action::Hint, "Hint"),
    (Action::Watch, "Let the coach play"),
    (Action::Review, "Review at the end"),
    (Action::Reset, "Reset: a new deal"),
    (Action::Retry, "Retry: the same deal"),
    (Action::Pause, "Pause"),
    (Action::ScrollUp, "Scroll back"),
    (Action::ScrollDown, "Scroll on"),
    (Action::Help, "Help"),
    (Action::Back, "Back, losing nothing"),
    (Action::Quit, "Save and quit"),
];

enum Line {
    Heading(String),
    Text(String),
    /// Tiles, separated by spaces.
    Example(String),
    Key(String, String),
}

pub struct Help {
    /// The game whose tiles and keys are shown.
    setup: Setup,
    title: String,
    text: &'static str,
    scrolled: u16,
}

impl Help {
    pub fn new(game: Game, mode: Mode) -> Self {
        let variant = variants::find(game, mode);
        Self {
            setup: standard(game, mode),
            title: format!("Help · {}", variant.title()),
            text: variant.help,
            scrolled: 0,
        }
    }

    pub fn of(setup: &Setup) -> Self {
        Self::new(setup.game, setup.mode)
    }

    pub fn daily() -> Self {
        let first = variants::ALL[0];
        Self { title: "Help · Daily".into(), text: help::DAILY, ..Self::new(first.game(), first.mode) }
    }

    fn rules(&self, cols: u16) -> Vec<Line> {
        let lines_of = |part| match part {
            Part::Heading(heading) => vec![Line::Heading(heading.into())],
            Part::Tiles(tiles) => vec![Line::Example(tiles.into())],
            Part::Paragraph(text) => wrap(text, cols).into_iter().map(Line::Text).collect(),
        };
        help::parts(self.text).flat_map(lines_of).collect()
    }

    fn keys(&self, context: &Context) -> Vec<Line> {
        let (settings, keys) = (context.settings(), &context.settings().keys);
        let all_keys = |action| keys.keys(action).map(|key| key.to_string()).collect::<Vec<_>>().join(" ");
        let own = with_rules!(self.setup, G => G::key_tips(&Default::default(), settings));
        let own = own.into_iter().map(|(keys, meaning)| (keys, capitalised(meaning)));
        let arrows = Direction::READING.map(|way| (all_keys(Action::Move(way)), capitalised(way.name())));
        let shared = [(Action::Select, "Choose")]
            .iter()
            .chain(&MEANINGS)
            .map(|&(action, meaning)| (all_keys(action), meaning.to_owned()));
        let lines = own.chain(shared).chain(arrows).map(|(keys, meaning)| Line::Key(keys, meaning));
        [Line::Heading("Keys".into())].into_iter().chain(lines).collect()
    }

    fn draw_example(&self, canvas: &mut Canvas, row: Rect, tiles: &str) {
        let (theme, art) = (canvas.theme, art(&self.setup));
        let scale = Scale { gap: u16::from(row.width >= 50), ..Scale::square(1, theme.ascii) };
        let mut painter = Painter::new(row, scale);
        for (nth, word) in (0..).zip(tiles.split_whitespace()) {
            let (x, y) = (row.x + nth * scale.pitch(), row.y);
            let kind = word.chars().next().and_then(|symbol| art.alphabet.kind(symbol));
            let paint = kind.map_or(Paint::INK, |kind| theme.tile((art.hue)(Tile::new(kind), Size::new(3, 3))));
            match word {
                "_" => {}
                "." | "→" | "↓" => {
                    _ = canvas.centred(Rect::new(x, y, 3, 1).intersection(row), &word.replace('.', "·"), theme.muted)
                }
                _ => painter.tile((x.into(), 2 * i32::from(y)), &Dressed::plain(word.into(), paint), theme),
            }
        }
        painter.finish(canvas);
    }

    fn draw_lines(&self, canvas: &mut Canvas, area: Rect, lines: &[Line]) {
        let theme = canvas.theme;
        for (row, content) in (0..area.height).zip(lines.iter().skip(self.scrolled.into())) {
            let mut row = line(area, row);
            match content {
                Line::Heading(text) => _ = canvas.text(row, text, theme.accent),
                Line::Text(text) => _ = canvas.text(row, text, theme.text),
                Line::Example(tiles) => self.draw_example(canvas, beyond(row, u16::from(area.width >= 50) * 2), tiles),
                Line::Key(keys, meaning) => {
                    canvas.text(take_left(&mut row, KEY_COLUMN), keys, theme.text.bold());
                    canvas.text(row, meaning, theme.muted);
                }
            }
        }
    }
}

impl Screen for Help {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        self.scrolled = match input {
            Input::Act(Action::Back | Action::Help | Action::Select) => return Nav::Close,
            Input::Act(Action::Move(Direction::Up)) => self.scrolled.saturating_sub(1),
            Input::Act(Action::Move(Direction::Down)) => self.scrolled.saturating_add(1),
            Input::Act(Action::ScrollUp) => self.scrolled.saturating_sub(5),
            Input::Act(Action::ScrollDown) => self.scrolled.saturating_add(5),
            _ => self.scrolled,
        };
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let keys = canvas.keys;
        let tips = [
            (key_names(keys, [Direction::Up, Direction::Down].map(Action::Move)), "scroll"),
            (keys.label(Action::Back), "back"),
        ];
        let mut content = page(canvas, area, (120, 34), &tips, &[("Back", Action::Back)]);
        let file = &context.config.file.path;
        let settings = format!("Settings: {}{}", file.display(), if file.exists() { "" } else { " (not created yet)" });
        let rows = (wrap(&settings, content.width - 2).len() as u16).min(content.height / 4);
        canvas.wrapped(padded(take_bottom(&mut content, rows)), &settings, canvas.theme.muted);

        let mut inside = padded(canvas.pane(content, &self.title));
        let beside =
            if inside.width >= 72 { take_right(&mut inside, (content.width * 2 / 5).min(44)) } else { Rect::default() };
        let (mut rules, mut key_lines) =
            (self.rules(inside.width.saturating_sub(u16::from(!beside.is_empty()) * 2)), self.keys(context));
        if beside.is_empty() {
            rules.push(Line::Text(String::new()));
            rules.append(&mut key_lines);
        }
        let hidden = (rules.len().max(key_lines.len()) as u16).saturating_sub(inside.height);
        self.scrolled = self.scrolled.min(hidden);
        self.draw_lines(canvas, inside, &rules);
        self.draw_lines(canvas, beside, &key_lines);
        if self.scrolled < hidden {
            canvas.caption(content, "▼ more", canvas.theme.accent);
        }
    }
}
