//! What the home screen looks like.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::card::Card;
use super::screen::Home;
use super::spots::{Link, Spot};
use crate::engine::text::counted;
use crate::engine::{Opponent, Towards};
use crate::games::daily::Daily;
use crate::games::swap::journey::levels;
use crate::games::{titles, variant_of, variants};
use crate::progress::{Overview, first_without_stars};
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::Target;
use crate::tui::ui::{PADDING, Ui, middle, split, split_bottom, split_top, width};
use crate::tui::widgets::{ARROWS, Plaque, Tip, draw_tips, logo, logo_height};

const NARROWEST_CARD: u16 = 26;

/// One of `count` equal parts of `area`, from the left.
fn part(area: Rect, nth: usize, count: usize) -> Rect {
    let edge = |nth: usize| (usize::from(area.width) * nth / count) as u16;
    Rect { x: area.x + edge(nth), width: edge(nth + 1) - edge(nth), ..area }
}

impl Home {
    pub(super) fn draw_all(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let page = middle(area, 156, 53);
        let (spots, air) = (self.spots(context), u16::from(page.height >= 30));
        let is_wide = page.width >= 76;
        let link_rows = if page.width >= 60 { 1 } else { 2 };
        let logo_rows =
            if page.height >= 13 { logo_height(area) + u16::from(page.height >= 24 && air == 0) } else { 0 };
        let (top, mut cards) = split_top(page, logo_rows + air);
        let [footer, links, strip] = [1, link_rows, if page.height >= 40 { 3 } else { 1 }].map(|rows| {
            let (above, part) = split_bottom(cards, rows);
            (cards, _) = split_bottom(above, air);
            part
        });
        logo(ui, Rect { height: top.height.min(logo_height(area)), ..top }, area);
        let tips = [
            Tip::new(&[Action::Select], if matches!(self.spot, Spot::Mode(..)) { "play" } else { "choose" }),
            Tip::new(ARROWS, "select"),
        ];
        let (keys, words) = split(footer, if is_wide { 27 } else { 0 });
        draw_tips(ui, keys, &tips);
        self.draw_board_words(ui, words.inner(PADDING), context);
        let all = spots.all();
        for (nth, &spot) in spots.strip.iter().enumerate() {
            let place = part(strip, nth, spots.strip.len()).inner(PADDING);
            self.draw_offer(ui, place, spot, context);
            ui.hit(place, Target::Item(nth));
        }
        self.draw_cards(ui, cards, &all, context);
        for (row, links) in links.rows().zip(spots.links.chunks(spots.links.len().div_ceil(link_rows.into()))) {
            self.draw_links(ui, row, links, &all);
        }
    }

    /// Continue, or today's daily games. It takes the longest wording that fits.
    fn draw_offer(&self, ui: &mut Ui, area: Rect, spot: Spot, context: &Context) {
        let (wordings, hue) = match self.unfinished(context).filter(|_| spot == Spot::Continue) {
            Some(game) => {
                let variant = variant_of(&game.header.setup);
                let name = format!("Continue {}", variant.title());
                let turns =
                    game.turns().map_or(String::new(), |turns| format!(" · {}", counted(turns, variant.info.turn)));
                ([format!("{name}{turns}"), name, "Continue".into()], 2)
            }
            None if let Some(Overview { dailies, .. }) = self.overview() => {
                let today = context.today();
                let (played, streak) = (dailies.played(today), dailies.streak(today));
                let (count, date) = (Daily::all().count(), today.strftime("%-d %B"));
                let long = format!("Daily · {date} · {played} of {count} played · streak {streak}");
                ([long, format!("Daily {played}/{count} · streak {streak}"), format!("Daily {played}/{count}")], 3)
            }
            None => (["Daily"; 3].map(String::from), 3),
        };
        let text = wordings.iter().find(|text| width(text) + 4 <= area.width).unwrap_or(&wordings[2]);
        Plaque { paint: ui.theme.dim_tile(hue), lines: &[text], is_chosen: self.spot == spot }.draw(ui, area);
    }

    /// As many cards as fit, with arrows to the others.
    fn draw_cards(&mut self, ui: &mut Ui, area: Rect, spots: &[Spot], context: &Context) {
        let games: Vec<_> = variants::games().collect();
        let count = usize::from(area.width / NARROWEST_CARD).clamp(1, games.len());
        let current = games.iter().position(|&game| game == self.variant.game()).unwrap_or(0);
        let overview = self.overview.as_ref().and_then(|task| task.value.as_ref());
        for (nth, &game) in games.iter().skip((current + 1).saturating_sub(count)).take(count).enumerate() {
            let card = Card { game, chosen: self.spot, spots, overview, context };
            card.draw(ui, part(area, nth, count), self.showcases.get_mut(&game));
        }
        if count < games.len() {
            let [before, after] = [Towards::Previous, Towards::Next].map(|towards| towards.cycle(current, games.len()));
            let name = |nth: usize| if area.width >= 34 { games[nth].title() } else { String::new() };
            let left = ui.text(area.inner(PADDING), &format!("‹ {} ", name(before)), ui.theme.accent);
            ui.hit(left, Target::Tab(before));
            let right = ui.right(area.inner(PADDING), &format!(" {} ›", name(after)), ui.theme.accent);
            ui.hit(right, Target::Tab(after));
        }
    }

    /// The chosen mode's board, after the key that changes it.
    fn draw_board_words(&self, ui: &mut Ui, row: Rect, context: &Context) {
        let key = if self.variant.is_dealt() { ui.keys.label(Action::Board) } else { String::new() };
        let words = self.board_words(row.width.saturating_sub(width(&key) + 1), context);
        let line = Line::from_iter([Span::styled(key, ui.theme.accent), Span::raw(" "), Span::raw(words)]);
        ui.render(line.right_aligned(), row);
        ui.hit(row, Target::Action(Action::Board));
    }

    fn board_words(&self, cols: u16, context: &Context) -> String {
        if self.variant.has_levels() {
            let next = self.overview().map_or(1, |overview| first_without_stars(&overview.levels));
            return format!("Next: level {next} of {}", levels::COUNT);
        }
        if self.variant.is_match() {
            let next = self.overview().map_or(Opponent::LADDER[0], |overview| overview.ladder.next());
            return format!("Next to beat: {next}");
        }
        if self.variant.has_puzzles() {
            let count = counted(self.variant.puzzles().len(), "puzzle");
            return format!("{count}, three stars each");
        }
        let setup = context.board(self.variant);
        let (level, board) = (titles::difficulty(&setup), titles::board(&setup));
        let wordings = [format!("{level}: {board}"), board];
        wordings.into_iter().find(|text| width(text) <= cols).unwrap_or(level)
    }

    fn draw_links(&self, ui: &mut Ui, row: Rect, links: &[Link], all: &[Spot]) {
        let name = |link: Link| if row.width >= 80 { link.full_name() } else { link.to_string() };
        let needed: u16 = links.iter().map(|&link| width(&name(link)) + 1).sum();
        let gap = (row.width.saturating_sub(needed) / links.len() as u16).min(4);
        let mut x = row.x + row.width.saturating_sub(needed + gap * links.len() as u16) / 2;
        for &link in links {
            let spot = Spot::Link(link);
            let place = Rect { x, width: width(&name(link)) + 1 + gap, ..row }.intersection(row);
            let (marker, style) = if spot == self.spot { ('▶', ui.theme.selected) } else { (' ', ui.theme.accent) };
            ui.fill(place, ' ', style);
            ui.centred(place, &format!("{marker}{}", name(link)), style);
            if let Some(nth) = all.iter().position(|&other| other == spot) {
                ui.hit(place, Target::Item(nth));
            }
            x = place.right();
        }
    }
}
