//! The map of the levels: a road that winds down through the land of each chapter.

mod land;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Style;

use crate::engine::text::counted;
use crate::engine::{Direction, Events, Rules, Seed};
use crate::games::Stars;
use crate::games::swap::journey::{JourneyGame, goals, levels};
use crate::jobs::Task;
use crate::progress::{first_without_stars, level_stars, total_stars};
use crate::route::Route;
use crate::settings::Action;
use crate::tui::board::{Marks, Scene};
use crate::tui::context::Context;
use crate::tui::games::art;
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui};
use crate::tui::widgets::{ARROWS, BACK, Button, Footer, INVITE, Tip, draw_goals};
use land::{LANDS, LandColours, SCENERY_ROWS};

const ACROSS: u16 = levels::PER_CHAPTER;
const CHAPTERS: u16 = levels::CHAPTERS.len() as u16;
/// The rows of a chapter below its scenery: the road, and the stars.
const ROAD_ROWS: u16 = 2;
/// The columns that a chapter's name takes from its scenery.
const SIGN_COLS: u16 = 13;
/// From this width on, the chosen level's board is shown beside the map.
const WITH_PREVIEW: u16 = 110;

pub struct LevelMap {
    stars: Task<Vec<Stars>>,
    /// The selected level. Until the player moves, the first without a star is selected.
    chosen: Option<u16>,
    seed: Option<Seed>,
}

/// The chapter of a level, and its place from the left. The path runs back and forth.
fn place_of(number: u16) -> (u16, u16) {
    let chapter = (number - 1) / ACROSS;
    let nth = (number - 1) % ACROSS;
    (chapter, if chapter.is_multiple_of(2) { nth } else { ACROSS - 1 - nth })
}

impl LevelMap {
    pub fn new(chosen: Option<u16>, seed: Option<Seed>, context: &Context) -> Self {
        let chosen = chosen.filter(|number| (1..=levels::COUNT).contains(number));
        Self { stars: context.fetch(|view| level_stars(&view.history)), chosen, seed }
    }

    fn stars(&self) -> &[Stars] {
        self.stars.value.as_deref().unwrap_or_default()
    }

    fn stars_of(&self, number: u16) -> Stars {
        self.stars().get(usize::from(number) - 1).copied().unwrap_or_default()
    }

    fn chosen(&self) -> u16 {
        self.chosen.unwrap_or_else(|| first_without_stars(self.stars()))
    }

    fn open(&self, number: u16) -> Nav {
        let setup = levels::setup(number, self.seed.unwrap_or_else(Seed::fresh));
        setup.map_or(Nav::Stay, |setup| Nav::Go(Route::deal(setup)))
    }

    fn step(&mut self, direction: Direction) {
        let (chapter, col) = place_of(self.chosen());
        let (down, right) = direction.offset();
        let wanted = (chapter.wrapping_add_signed(down.into()), col.wrapping_add_signed(right.into()));
        self.chosen = (1..=levels::COUNT).find(|&number| place_of(number) == wanted).or(self.chosen);
    }

    /// Draws as many whole chapters as fit, with the chosen one among them, and the skyline of the next.
    fn draw_chapters(&self, ui: &mut Ui, area: Rect, zoom: u16) {
        let rows = zoom * SCENERY_ROWS + ROAD_ROWS;
        let whole = (area.height / rows).clamp(1, CHAPTERS);
        let first = place_of(self.chosen()).0.saturating_sub((whole - 1) / 2).min(CHAPTERS - whole);
        for (chapter, y) in (first..CHAPTERS).zip((area.top()..area.bottom()).step_by(rows.into())) {
            self.draw_chapter(ui, Rect { y, height: rows, ..area }.intersection(area), chapter, zoom);
        }
        for (row, arrow, action, has_more) in [
            (area.rows().next(), " ▲ ", Action::ScrollUp, first > 0),
            (area.rows().next_back(), " ▼ ", Action::ScrollDown, first + whole < CHAPTERS),
        ] {
            if let Some(row) = row
                && has_more
            {
                let place = ui.right(row, arrow, ui.theme.glare.label);
                ui.hit(place, Target::Action(action));
            }
        }
    }

    fn draw_chapter(&self, ui: &mut Ui, band: Rect, chapter: u16, zoom: u16) {
        let land = &LANDS[usize::from(chapter)];
        let colours = land.colours(ui.theme);
        let [sky, ground] = Layout::vertical([Length(zoom * SCENERY_ROWS), Fill(1)]).areas(band);
        let [sign, scenery] = Layout::horizontal([Length(SIGN_COLS), Fill(1)]).areas(sky.inner(Margin::new(2, 0)));
        ui.fill(sky, ' ', colours.sky);
        ui.fill(ground, ' ', colours.ground);
        land.draw_scenery(ui, scenery, zoom);

        let numbers = chapter * ACROSS + 1..=(chapter + 1) * ACROSS;
        let earned: u16 = numbers.clone().map(|number| u16::from(self.stars_of(number).0)).sum();
        let [name, tally] = Layout::vertical([Length(1); 2]).areas(sign.inner(Margin::new(1, zoom - 1)));
        ui.text(name, levels::CHAPTERS[usize::from(chapter)], colours.sky.patch(colours.own).bold());
        if earned > 0 {
            ui.text(
                tally,
                &format!("★ {earned}/{}", ACROSS * u16::from(Stars::MOST.0)),
                colours.sky.patch(colours.gold),
            );
        }
        if ground.height == ROAD_ROWS {
            self.draw_road(ui, sky, ground, chapter, &colours);
            for number in numbers {
                self.draw_stop(ui, stop_of(number, ground), number, &colours);
            }
        }
    }

    /// Draws a chapter's road, from the top of its sky to the foot of its ground. It is solid as far as the player has
    /// come.
    fn draw_road(&self, ui: &mut Ui, sky: Rect, ground: Rect, chapter: u16, colours: &LandColours) {
        let runs_right = chapter.is_multiple_of(2);
        let (entry, exit) =
            if runs_right { (ground.x + 1, ground.right() - 2) } else { (ground.right() - 2, ground.x + 1) };
        let (way_in, way_out) = if runs_right { ('╰', '╮') } else { ('╯', '╭') };
        let mut pave = |place: Rect, symbol: char, behind: Style, leads_to: u16| {
            let is_walked = self.stars_of((leads_to - 1).max(1)).0 > 0;
            if is_walked {
                ui.fill(place, symbol, behind.patch(colours.gold));
            } else {
                ui.fill(place, if ui.theme.ascii { '.' } else { '·' }, behind);
            }
        };
        let stretch = |from: u16, to: u16| Rect::new(from.min(to), ground.y, from.abs_diff(to) + 1, 1);
        let middle = |number| stop_of(number, ground).centered_horizontally(Length(1)).x;
        let first = chapter * ACROSS + 1;
        let last = first + ACROSS - 1;
        if chapter > 0 {
            pave(Rect { x: entry, width: 1, ..sky }, '│', colours.sky, first);
            pave(stretch(entry, middle(first)), '─', colours.ground, first);
            pave(stretch(entry, entry), way_in, colours.ground, first);
        }
        for number in first..last {
            pave(stretch(middle(number), middle(number + 1)), '─', colours.ground, number + 1);
        }
        if last < levels::COUNT {
            pave(stretch(middle(last), exit), '─', colours.ground, last + 1);
            pave(Rect { x: exit, width: 1, ..ground }, '│', colours.ground, last + 1);
            pave(stretch(exit, exit), way_out, colours.ground, last + 1);
        }
    }

    /// Draws a level on the road, with its stars below it.
    fn draw_stop(&self, ui: &mut Ui, stop: Rect, number: u16, colours: &LandColours) {
        let [road, below] = Layout::vertical([Length(1); 2]).areas(stop);
        let stars = self.stars_of(number);
        let is_roomy = stop.width >= 6;
        let is_next = stars.0 == 0 && number == first_without_stars(self.stars());
        let label = if is_roomy { format!(" {number} ") } else { number.to_string() };
        if number == self.chosen() {
            let label = if is_roomy { format!("▶ {number} ◀") } else { format!("▶{number}") };
            let used = ui.centred(road, &label, ui.theme.selected);
            ui.rest_cursor(used.as_position());
        } else if stars.0 > 0 || is_next {
            ui.centred(road, &label, colours.reached);
        } else {
            ui.centred(road, &label, colours.ground);
        }
        let gold = colours.ground.patch(colours.gold);
        if is_next {
            ui.centred(below, if is_roomy { "next" } else { "▲" }, gold.bold());
        } else if stars.0 > 0 {
            ui.centred(below, &if is_roomy { stars.to_string() } else { format!("★{}", stars.0) }, gold);
        }
        ui.hit(stop, Target::Item(number.into()));
    }

    /// Draws the chosen level's name and what it asks. A pane has room for its board too.
    fn draw_level(&self, ui: &mut Ui, area: Rect, is_pane: bool) {
        let Ok(setup) = levels::setup(self.chosen(), Seed(0)) else { return };
        let Some(level) = setup.level() else { return };
        if !is_pane {
            let [name, mission] = Layout::vertical([Length(1), Fill(1)]).areas(area.inner(PADDING));
            ui.text(name, &level.title(), ui.theme.text.bold());
            return ui.paragraph(mission, &goals::mission(level), ui.theme.text);
        }
        let Ok(game) = JourneyGame::deal(&setup, &mut Events::ignored()) else { return };
        let inside = ui.pane(area, &level.title());
        let standings: Vec<_> = game.standings().collect();
        let [picture, words] = Layout::vertical([Fill(1), Length(standings.len().max(2) as u16 + 1)]).areas(inside);
        Scene::still(art(&setup), game.board(), Marks::default()).draw_thumbnail(ui, picture);
        draw_goals(ui, words.inner(PADDING), art(&setup), &standings);
        ui.caption(area, &counted(level.moves, "move"), ui.theme.text);
    }
}

/// Returns a level's share of the ground of its chapter, between the two bends of the road.
fn stop_of(number: u16, ground: Rect) -> Rect {
    let between_bends = ground.inner(Margin::new(2, 0));
    Layout::horizontal([Fill(1); ACROSS as usize]).split(between_bends)[usize::from(place_of(number).1)]
}

impl Screen for LevelMap {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) if let Ok(setup) = levels::setup(self.chosen(), Seed(0)) => {
                return Nav::Go(Route::GameHelp(setup));
            }
            Input::Act(Action::Invite) if let Ok(setup) = levels::setup(self.chosen(), Seed(0)) => {
                return Nav::Go(Route::invite(setup));
            }
            Input::Act(Action::Select) => return self.open(self.chosen()),
            Input::Click(Target::Item(number)) => return self.open(number as u16),
            Input::Act(Action::Move(direction)) => self.step(direction),
            Input::Act(Action::ScrollUp) => self.step(Direction::Up),
            Input::Act(Action::ScrollDown) => self.step(Direction::Down),
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.stars.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        let tips = [Tip::new(&[Action::Select], "play"), Tip::new(ARROWS, "select")];
        let has_preview = area.width >= WITH_PREVIEW;
        let zoom = if has_preview && area.width >= 160 && area.height >= 50 && ui.theme.has_pixels() { 2 } else { 1 };
        let words_rows = if has_preview {
            0
        } else if area.width < 72 && area.height >= 15 {
            3
        } else {
            2
        };
        let most = Size::new(60 + 65 * zoom, 1 + CHAPTERS * (zoom * SCENERY_ROWS + ROAD_ROWS) + words_rows);
        let page = Footer { tips: &tips, buttons: &[INVITE, Button::new("Help", Action::Help), BACK] }
            .below_page(ui, area, most);
        let [heading, body, words] = Layout::vertical([Length(1), Fill(1), Length(words_rows)]).areas(page);
        let preview_cols = if has_preview { 18 + 18 * zoom } else { 0 };
        let [map, beside] =
            Layout::horizontal([Fill(1), Length(preview_cols)]).spacing(u16::from(has_preview)).areas(body);
        let heading = Rect { width: map.width, ..heading }.inner(PADDING);
        let all_stars = u16::from(Stars::MOST.0) * levels::COUNT;
        ui.text(heading, "Swap · Journey", ui.theme.text.bold());
        ui.right(heading, &format!("★ {} of {all_stars}", total_stars(self.stars())), ui.theme.accent);
        self.draw_chapters(ui, map, zoom);
        self.draw_level(
            ui,
            if has_preview { beside.centered_vertically(Length(12 + 12 * zoom)) } else { words },
            has_preview,
        );
    }
}
