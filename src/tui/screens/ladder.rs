//! The opponents of a match, on steps from the weakest up, with the record against each.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::widgets::Paragraph;

use crate::engine::{Direction, Opponent, Seed, Setup, SetupKind};
use crate::games::drop::versus::{advice_against, style_in_words};
use crate::games::{Variant, titles};
use crate::jobs::Task;
use crate::progress::Ladder;
use crate::route::Route;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::duel::{Character, FACE, Mood};
use crate::tui::input::{Input, Target};
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::{PADDING, Ui, wrap};
use crate::tui::widgets::{BACK, Footer, INVITE, LEFT_RIGHT, Tip, draw_tile_word};

/// The name and the record under a face.
const LABEL_ROWS: u16 = 2;
const ABOUT_ROWS: u16 = 5;

pub struct LadderScreen {
    variant: &'static Variant,
    ladder: Task<Ladder>,
    /// A place in [`Opponent::ALL`].
    chosen: usize,
    /// Until the player has chosen an opponent, the cursor goes to the next one to beat.
    has_chosen: bool,
}

impl LadderScreen {
    pub fn new(variant: &'static Variant, context: &Context) -> Self {
        Self { variant, ladder: context.fetch(|view| Ladder::of(&view.history)), chosen: 0, has_chosen: false }
    }

    fn play(&self, context: &Context) -> Nav {
        let setup = Setup { kind: SetupKind::Match(Opponent::ALL[self.chosen]), ..context.board(self.variant) };
        Nav::Go(Route::deal(setup.with_seed(Seed::fresh())))
    }

    /// Draws the opponents that fit side by side, around the chosen one. With room, each bot is a step above the last.
    fn draw_steps(&self, ui: &mut Ui, area: Rect, face: Size) {
        let count = Opponent::ALL.len().min(usize::from((area.width + 1) / (face.width + 1))).max(1);
        let first = self.chosen.saturating_sub(count / 2).min(Opponent::ALL.len() - count);
        let steps = Opponent::LADDER.len() as u16 - 1;
        let rise = area.height.saturating_sub(face.height + LABEL_ROWS) / steps;
        let columns = Layout::horizontal(vec![Length(face.width); count]).flex(Flex::SpaceBetween).split(area);
        for (place, &column) in (first..).zip(columns.iter()) {
            let step = if Opponent::ALL[place] == Opponent::Human { 0 } else { place as u16 };
            let [_, card, _] =
                Layout::vertical([Fill(1), Length(face.height + LABEL_ROWS), Length(step * rise)]).areas(column);
            self.draw_opponent(ui, card, place);
        }
    }

    fn draw_opponent(&self, ui: &mut Ui, card: Rect, place: usize) {
        let theme = ui.theme;
        let opponent = Opponent::ALL[place];
        let is_chosen = place == self.chosen;
        let tally = self.ladder.value.as_ref().map(|ladder| ladder.against(opponent)).unwrap_or_default();
        let is_beaten = tally.won > 0 && opponent != Opponent::Human;
        let [face, name, record] = Layout::vertical([Fill(1), Length(1), Length(1)]).areas(card);
        let mood = if is_chosen {
            Mood::Sly
        } else if is_beaten {
            Mood::Beaten
        } else {
            Mood::Calm
        };
        match Character::of(opponent) {
            Some(character) => character.draw_face(ui, face, mood),
            None => draw_tile_word(ui, face, "VS", face.height),
        }
        let sign = if is_chosen { "▶" } else { "" };
        let style = if is_chosen { theme.selected } else { theme.text };
        ui.fill(name, ' ', style);
        ui.centred(name, &format!("{sign}{opponent}"), style);
        if tally.won + tally.lost > 0 {
            let tick = if is_beaten { "✓ " } else { "" };
            let words = format!("{tick}{} to {}", tally.won, tally.lost);
            ui.centred(record, &words, if is_beaten { theme.good } else { theme.muted });
        }
        ui.hit(card, Target::Item(place));
    }

    /// Draws the chosen opponent's style, and advice on beating it.
    fn draw_about(&self, ui: &mut Ui, area: Rect, setup: &Setup) {
        let opponent = Opponent::ALL[self.chosen];
        let theme = ui.theme;
        let mut lines = wrap(style_in_words(opponent), area.width, theme.text.bold());
        if self.variant.difficulty_of(setup).is_none() {
            let caveat = format!("{}. Only the standard board counts for the ladder.", titles::board(setup));
            lines.extend(wrap(&caveat, area.width, theme.warning));
        }
        lines.extend(wrap(advice_against(opponent), area.width, theme.muted));
        ui.render(Paragraph::new(lines).centered(), area);
    }
}

impl Screen for LadderScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        self.has_chosen = true;
        let count = Opponent::ALL.len();
        match input {
            Input::Act(Action::Back) => return Nav::Back,
            Input::Act(Action::Help) => return Nav::Go(Route::Help(self.variant)),
            Input::Act(Action::Board) => return Nav::Go(Route::Board(self.variant)),
            Input::Act(Action::Invite) => return Nav::Go(Route::invite(context.board(self.variant))),
            Input::Act(Action::Select) => return self.play(context),
            Input::Click(Target::Item(place)) if place == self.chosen => return self.play(context),
            Input::Click(Target::Item(place)) if place < count => self.chosen = place,
            Input::Act(Action::Move(Direction::Right | Direction::Down)) => self.chosen = (self.chosen + 1) % count,
            Input::Act(Action::Move(Direction::Left | Direction::Up)) => {
                self.chosen = (self.chosen + count - 1) % count;
            }
            _ => {}
        }
        Nav::Stay
    }

    fn tick(&mut self, _: &mut Context) {
        self.ladder.collect();
        if let Some(ladder) = &self.ladder.value
            && !self.has_chosen
        {
            self.chosen = ladder.next().number() as usize - 1;
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let tips = [
            Tip::new(&[Action::Select], "play"),
            Tip::new(LEFT_RIGHT, "select"),
            Tip::new(&[Action::Board], "board"),
            Tip::new(&[Action::Help], "help"),
        ];
        let count = Opponent::ALL.len() as u16;
        let face = Character::face_size(Size::new(area.width / count * 9 / 10, area.height / 3), ui.theme);
        let size = Size::new(count * (face.width + 4), face.height * 5 / 3 + LABEL_ROWS + ABOUT_ROWS + 3);
        let page = Footer { tips: &tips, buttons: &[INVITE, BACK] }.below_page(ui, area, size).inner(PADDING);
        let air = u16::from(page.height > FACE.height + LABEL_ROWS + ABOUT_ROWS + 2);
        let [title, steps, _, about] =
            Layout::vertical([Length(1), Fill(1), Length(air), Length(ABOUT_ROWS - 1)]).areas(page);
        ui.text(title, &self.variant.title(), ui.theme.text.bold());
        self.draw_steps(ui, steps, face);
        self.draw_about(ui, about, &context.board(self.variant));
    }
}
