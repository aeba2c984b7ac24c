//! A friend's challenge: what there is to beat, or who has won.

use std::cmp::Ordering;

use ratatui::layout::Rect;

use super::page::Page;
use crate::engine::{Invalid, Seed};
use crate::friend::Challenge;
use crate::games::{Daily, variant_of};
use crate::jobs::Task;
use crate::route::Route;
use crate::session::OpenedChallenge;
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::screen::{Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Button};

pub struct ReceivedChallenge {
    opened: Task<Result<OpenedChallenge, Invalid>>,
}

impl ReceivedChallenge {
    pub fn new(challenge: Challenge, context: &Context) -> Self {
        let now = context.now;
        Self { opened: context.load(move |services| OpenedChallenge::open(challenge, &services.store, now)) }
    }
}

fn draw_challenge(ui: &mut Ui, area: Rect, opened: &OpenedChallenge, context: &Context) {
    let theme = ui.theme;
    let setup = opened.theirs.setup();
    let mut paragraphs = vec![(opened.results_in_words().join("\n"), theme.accent)];
    let mut large_word = "VS";
    if let Some(lead) = &opened.result {
        paragraphs.insert(0, (lead.words.clone(), theme.of_lead(lead.order)));
        if lead.order == Ordering::Greater {
            large_word = "WIN";
        }
    } else if let Some(date) = Daily::date_of(setup, context.now.today()) {
        paragraphs.push((format!("This is the daily of {date}: the race is your attempt."), theme.warning));
    } else {
        paragraphs.push((format!("You get the same deal. {}", variant_of(setup).pitch), theme.text));
    }
    paragraphs.extend(opened.standing.clone().map(|standing| (standing, theme.muted)));
    let play = Button::new(if opened.is_answer { "Play a new deal" } else { "Race" }, Action::Select);
    let heading = format!("{}: {}", opened.heading(), opened.title);
    Page { large_word, heading: &heading, paragraphs, buttons: &[play, BACK] }.draw(ui, area);
}

impl Screen for ReceivedChallenge {
    fn input(&mut self, input: Input, _: &mut Context) -> Nav {
        match (input, &self.opened.value) {
            (Input::Act(Action::Back), _) => Nav::Back,
            (Input::Act(Action::Select), Some(Ok(opened))) if opened.is_answer => {
                let setup = opened.theirs.setup().next_deal().with_seed(Seed::fresh());
                Nav::Go(Route::deal(setup))
            }
            (Input::Act(Action::Select), Some(Ok(opened))) => Nav::Go(Route::Game(opened.race.clone())),
            _ => Nav::Stay,
        }
    }

    fn tick(&mut self, _: &mut Context) {
        self.opened.collect();
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, context: &Context) {
        let (heading, paragraphs) = match &self.opened.value {
            Some(Ok(opened)) => return draw_challenge(ui, area, opened, context),
            Some(Err(cause)) => ("This challenge cannot be raced", vec![(cause.sentence(), ui.theme.warning)]),
            None => ("Reading the challenge…", Vec::new()),
        };
        Page { large_word: "", heading, paragraphs, buttons: &[BACK] }.draw(ui, area);
    }
}
