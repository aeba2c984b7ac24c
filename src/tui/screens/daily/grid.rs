//! The picture of the table. Alone, the player has no need of names or points, and each daily is a card.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Style;

use super::{DailyScreen, Day};
use crate::clock::Now;
use crate::engine::Rules;
use crate::engine::text::{Precision, counted};
use crate::games::{Daily, opening_board, showcase};
use crate::progress::{Emoji, Row, Table, next_puzzle_in_words};
use crate::settings::Action;
use crate::tui::board::{Art, Edge, Marks, Scene};
use crate::tui::games::art;
use crate::tui::input::Target;
use crate::tui::ui::{PADDING, Ui, width};
use crate::tui::widgets::{BACK, Button, Footer, PAGES, Tip};

const WIDEST: u16 = 114;
const NARROWEST_COLUMN: u16 = 11;
const NARROWEST_PICTURE: u16 = 17;
const LOWEST_PICTURE: u16 = 9;
const USUAL_PICTURE: u16 = 10;
const TALLEST_PICTURE: u16 = 12;
const WEEK_WIDTH: u16 = 6;
/// The frame, the heading, and the two rows of words under the table with a row of air.
const OTHER_ROWS: u16 = 6;
const HOW_TO_FIND_FRIENDS: &str = "Paste a friend's day here, and they join you in a table.";

/// The places of a row's parts.
struct Columns {
    name: Rect,
    /// The dailies in sight, each with its index.
    dailies: Vec<((usize, Daily), Rect)>,
    week: Rect,
}

impl Columns {
    fn of(row: Rect, table: &Table, chosen: Option<Daily>) -> Self {
        let longest = table.rows.iter().map(|row| width(&row.label)).max().unwrap_or(0);
        let name_width = if table.has_friends() { (longest + 6).min(row.width / 3) } else { 0 };
        let week_width = if table.has_friends() && row.width >= 30 { WEEK_WIDTH } else { 0 };
        let [name, middle, week] = Layout::horizontal([Length(name_width), Fill(1), Length(week_width)]).areas(row);
        let count = usize::from(middle.width / NARROWEST_COLUMN).clamp(1, Daily::all().count());
        let places = Layout::horizontal(vec![Fill(1); count]).split(middle);
        let chosen = Daily::all().position(|daily| Some(daily) == chosen).unwrap_or(0);
        let in_sight = Daily::all().enumerate().skip((chosen + 1).saturating_sub(count));
        Self { name, dailies: in_sight.zip(places.iter().copied()).collect(), week }
    }
}

/// Draws a board of a daily's game, though never its own deal. A puzzle hides nothing and has no clock, so it is shown.
fn draw_picture(ui: &mut Ui, area: Rect, daily: Daily, date: Date) {
    let setup = daily.setup(date);
    let board = match daily {
        Daily::Puzzle => opening_board(&setup).ok(),
        Daily::Game(game) => showcase(game).map(|(_, state, _)| state.board().clone()),
    };
    if let Some(board) = board {
        Scene::still(Art { edge: Edge::Bare, ..art(&setup) }, &board, Marks::default()).draw_thumbnail(ui, area);
    }
}

impl DailyScreen {
    pub(super) fn draw_table(&self, ui: &mut Ui, area: Rect, day: &Day, now: Now) {
        let table = &day.table;
        let count = table.rows.len() as u16;
        let room = area.height.saturating_sub(OTHER_ROWS + 1);
        let across = Rect { width: area.width.min(WIDEST).saturating_sub(2), ..area };
        let is_wide = Columns::of(across, table, None).dailies[0].1.width >= NARROWEST_PICTURE;
        let spacing = if 2 * count < room { 2 } else { 1 };
        let list_rows = (spacing * count).min(room);
        let picture_rows = (room - list_rows).min(if across.width > 100 { TALLEST_PICTURE } else { USUAL_PICTURE });
        let picture_rows = if is_wide && picture_rows >= LOWEST_PICTURE { picture_rows } else { 0 };

        let pane = self.draw_footer(ui, area, table, Size::new(WIDEST, picture_rows + list_rows + OTHER_ROWS));
        let inside = self.draw_frame(ui, pane, day);
        let heights = [Length(picture_rows), Length(1), Length(list_rows), Length(1), Fill(1)];
        let [pictures, heading, list, _, words] = Layout::vertical(heights).areas(inside);
        let columns = Columns::of(inside, table, self.column);
        for (position, &((column, daily), place)) in columns.dailies.iter().enumerate() {
            if picture_rows > 0 {
                draw_picture(ui, place.intersection(pictures).inner(Margin::new(0, 1)), daily, self.date);
                ui.hit(place.intersection(pictures), Target::Choice { entry: table.own_row(), nth: column });
            }
            let name = if width(&daily.name()) + 2 <= place.width { daily.name() } else { daily.short_name() };
            ui.centred(place.intersection(heading), &name, ui.theme.text.bold());
            if column > 0 && position == 0 {
                ui.text(place.intersection(heading), "‹", ui.theme.accent);
            }
            if column + 1 < Daily::all().count() && position + 1 == columns.dailies.len() {
                ui.right(place.intersection(heading), "›", ui.theme.accent);
            }
        }
        ui.right(columns.week.intersection(heading).inner(PADDING), "Week", ui.theme.text.bold());

        let lines: Vec<Rect> = list.rows().skip(usize::from(spacing - 1)).step_by(spacing.into()).collect();
        let first = (self.chosen_row(table) + 1).saturating_sub(lines.len());
        for ((index, row), &line) in table.rows.iter().enumerate().skip(first).zip(&lines) {
            self.draw_row(ui, line, &columns, (index, row), day);
        }
        let below = table.rows.len().saturating_sub(first + lines.len());
        let hidden = [("▲", first), ("▼", below)].into_iter().filter(|&(_, count)| count > 0);
        let mut caption: Vec<String> = hidden.map(|(arrow, count)| format!("{arrow} {count} more")).collect();
        caption.extend(table.last_week_in_words().filter(|_| caption.is_empty() || pane.width >= 60));
        ui.caption(pane, &caption.join(" · "), ui.theme.accent);
        self.draw_words(ui, words.inner(PADDING), table, now);
    }

    fn draw_frame(&self, ui: &mut Ui, pane: Rect, day: &Day) -> Rect {
        let date = self.date.strftime(if pane.width >= 44 { "%A %-d %B" } else { "%a %-d %b" });
        let title = format!("{} · {date}", if self.date == self.today { "Today" } else { "Daily" });
        let inside = ui.pane(pane, &title);
        let streak = day.dailies.streak(self.today);
        let words = format!(" {} in a row ", counted(streak, "day"));
        if streak > 0 && width(&title) + width(&words) + 6 <= pane.width {
            ui.right(pane.inner(Margin::new(2, 0)), &words, ui.theme.accent);
        }
        inside
    }

    fn draw_row(&self, ui: &mut Ui, line: Rect, columns: &Columns, (index, row): (usize, &Row), day: &Day) {
        let theme = ui.theme;
        let table = &day.table;
        let is_chosen_row = index == self.chosen_row(table);
        let name_style = if row.is_you { theme.accent } else { theme.text };
        let name = columns.name.intersection(line);
        let style = mark_cursor(ui, name, is_chosen_row && self.column.is_none()).unwrap_or(name_style);
        ui.text(name.inner(PADDING), &format!("{:>2}  {}", row.place, row.label), style);
        ui.hit(name, Target::Item(index));
        ui.right(columns.week.intersection(line).inner(PADDING), &row.week.to_string(), name_style.bold());

        for &((column, daily), place) in &columns.dailies {
            let (text, style) = match row.entries.get(&daily) {
                Some(entry) if !table.has_friends() && entry.tries.is_none() => {
                    let medal = entry.result.medal().map_or(String::new(), |medal| format!("{medal}, "));
                    let words = format!("{medal}{}", counted(entry.result.figure(), entry.result.unit()));
                    let fits = width(&words) + 2 <= place.width && !entry.result.assisted;
                    (if fits { words } else { entry.marked_figure() }, theme.good)
                }
                Some(entry) if entry.place == 1 && entry.points > 0 && table.column(daily).len() > 1 => {
                    (format!("★ {}", entry.marked_figure()), theme.good.bold())
                }
                Some(entry) => (entry.marked_figure(), if entry.points > 0 { theme.text } else { theme.muted }),
                None if !row.is_you => ("·".into(), theme.muted),
                None if day.under_way.contains(&daily) => ("[ Go on ]".into(), theme.accent),
                None => ("[ Play ]".into(), theme.accent),
            };
            let cell = place.intersection(line).centered_horizontally(Length((width(&text) + 4).max(12)));
            let style = mark_cursor(ui, cell, is_chosen_row && self.column == Some(daily)).unwrap_or(style);
            ui.centred(cell.inner(PADDING), &text, style);
            ui.hit(cell, Target::Choice { entry: index, nth: column });
        }
    }

    /// Says what has been taken in, or else what the chosen cell holds.
    fn draw_words(&self, ui: &mut Ui, area: Rect, table: &Table, now: Now) {
        if !self.news.is_empty() {
            return ui.paragraph(area, &self.news.join(" "), ui.theme.accent);
        }
        let row = &table.rows[self.chosen_row(table)];
        let words = match self.column.map(|daily| (daily, row.entries.get(&daily))) {
            None if row.is_you => "A daily earns 1 point, and 1 more for each friend whom you beat.".into(),
            None => format!("Against {}: {}.", row.label, row.tally),
            Some((daily, _)) if table.own_entry(daily).is_none() => table.target_in_words(daily),
            Some((_, Some(entry))) => {
                let result = match entry.tries {
                    Some(tries) => format!("{} {}", tries.squares(Emoji::Without), tries.in_words()),
                    None => entry.result.in_words_as_best(Precision::Tenths),
                };
                let earned = entry.earnings_in_words().filter(|_| table.has_friends() || entry.result.assisted);
                let next = next_puzzle_in_words(self.date, now).filter(|_| row.is_you && entry.tries.is_some());
                let sentences: Vec<String> = earned.into_iter().chain(next).collect();
                format!("{}: {result}. {}", row.label, sentences.join(" "))
            }
            Some((_, None)) => format!("Nothing from {} yet.", row.label),
        };
        ui.paragraph(area, &words, ui.theme.text);
        if !table.has_friends()
            && width(&words).max(width(HOW_TO_FIND_FRIENDS)) <= area.width
            && let Some(second) = area.rows().nth(1)
        {
            ui.text(second, HOW_TO_FIND_FRIENDS, ui.theme.muted);
        }
    }

    /// Draws the footer, and returns the page above it.
    fn draw_footer(&self, ui: &mut Ui, area: Rect, table: &Table, most: Size) -> Rect {
        let row = &table.rows[self.chosen_row(table)];
        let is_played = self.column.is_some_and(|daily| table.own_entry(daily).is_some());
        let mut tips = match self.column {
            None => vec![Tip::new(&[Action::Select], "open")],
            Some(daily) if !row.entries.contains_key(&daily) && !row.is_you => Vec::new(),
            Some(_) if !is_played => vec![Tip::new(&[Action::Select], "play")],
            Some(_) => vec![
                Tip::new(&[Action::Select], if row.is_you { "practise" } else { "replay" }),
                Tip::new(&[Action::Review], "review"),
            ],
        };
        tips.extend([Tip::new(&[Action::Help], "help"), Tip::new(PAGES, "day")]);
        let has_played = !table.rows[table.own_row()].entries.is_empty();
        let mut buttons = vec![Button::new("Friends", Action::Share), Button::new("Calendar", Action::Switch), BACK];
        if has_played && area.width >= 34 {
            buttons.insert(0, Button::new("Share day", Action::Copy));
        }
        Footer { tips: &tips, buttons: &buttons }.below_page(ui, area, most)
    }
}

/// Marks `cell` as the chosen one if it is, and then returns the style for its text.
fn mark_cursor(ui: &mut Ui, cell: Rect, is_chosen: bool) -> Option<Style> {
    is_chosen.then(|| {
        ui.fill(cell, ' ', ui.theme.selected);
        ui.text(cell, "▶", ui.theme.selected);
        ui.rest_cursor(cell.as_position());
        ui.theme.selected
    })
}
