//! The wait before a live game. A host sees the invitation, and a guest where it leads.

use ratatui::layout::Rect;

use super::page::{Page, copy_advice};
use crate::engine::Invalid;
use crate::friend::Invitation;
use crate::jobs::Task;
use crate::route::{Question, Route};
use crate::session::{Accepted, Controller, FOR_FRIENDS, Lobby, Services};
use crate::settings::Action;
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::screen::{Closing, Nav, Screen};
use crate::tui::ui::Ui;
use crate::tui::widgets::{BACK, Button};

/// Builds the game screen.
type Play = fn(Controller, &mut Context) -> Box<dyn Screen>;

const CANCEL: Button = Button::new("Cancel", Action::Back);

pub struct LobbyScreen {
    /// What a guest has been sent. A host has none.
    received: Option<Invitation>,
    /// Absent until a guest agrees to connect, and after a failure.
    lobby: Option<Lobby>,
    opening: Option<Task<Result<Accepted, Invalid>>>,
    failure: Option<Invalid>,
    is_offered: bool,
    /// The guest has pressed Connect, which goes on once they have answered.
    is_asking_for_name: bool,
    play: Play,
}

impl LobbyScreen {
    pub fn host(
        open: impl FnOnce(&Services) -> Result<Lobby, Invalid> + Send + 'static,
        play: Play,
        context: &Context,
    ) -> Self {
        let opening = context.load(|services| open(services).map(Box::new).map(Accepted::Connecting));
        Self {
            received: None,
            lobby: None,
            opening: Some(opening),
            failure: None,
            is_offered: false,
            is_asking_for_name: false,
            play,
        }
    }

    pub fn guest(invitation: Invitation, play: Play) -> Self {
        Self {
            received: Some(invitation),
            lobby: None,
            opening: None,
            failure: None,
            is_offered: false,
            is_asking_for_name: false,
            play,
        }
    }

    fn enter(&mut self, lobby: Result<Lobby, Invalid>) {
        self.failure = lobby.as_ref().err().cloned();
        self.lobby = lobby.ok();
    }

    fn copy(&mut self, context: &mut Context) {
        if let Some(lobby) = self.lobby.as_ref().filter(|_| self.received.is_none()) {
            self.is_offered = context.try_to_copy(lobby.invitation().write());
        }
    }

    fn draw_for_host(&self, ui: &mut Ui, area: Rect, lobby: &Lobby) {
        let invitation = lobby.invitation();
        let theme = ui.theme;
        let sending =
            format!("Send this line, for your friend to paste into Tilefall. {}", copy_advice(self.is_offered));
        let reach = format!(
            "{} Beyond your network or VPN, that takes a forwarded port or a tunnel. {FOR_FRIENDS}",
            lobby.place_in_words()
        );
        let paragraphs = vec![(invitation.write(), theme.accent), (sending, theme.text), (reach, theme.muted)];
        let heading = format!("Waiting for a friend: {}", invitation.title);
        let buttons = [Button::new("Copy", Action::Copy), CANCEL];
        let mut page = Page { large_word: "VS", heading: &heading, paragraphs, buttons: &buttons };
        if !page.fits(area) {
            page.paragraphs = vec![("Enlarge the window to see the invitation.".into(), theme.text)];
        }
        page.draw(ui, area);
    }

    fn draw_for_guest(&self, ui: &mut Ui, area: Rect, invitation: &Invitation) {
        let theme = ui.theme;
        let addresses = invitation.addresses_in_words();
        let mut buttons = vec![Button::new("Connect", Action::Select), BACK];
        let mut paragraphs = Vec::new();
        if let Some(cause) = &self.failure {
            buttons[0].name = "Try again";
            paragraphs.push((cause.sentence(), theme.warning));
        } else if self.lobby.is_some() || self.opening.is_some() {
            buttons = vec![CANCEL];
            paragraphs.push((format!("Connecting to {addresses}…"), theme.accent));
        } else {
            paragraphs.push((format!("This connects to {addresses}."), theme.accent));
            paragraphs.push((FOR_FRIENDS.into(), theme.muted));
        }
        Page { large_word: "VS", heading: &invitation.in_words(), paragraphs, buttons: &buttons }.draw(ui, area);
    }
}

impl Screen for LobbyScreen {
    fn input(&mut self, input: Input, context: &mut Context) -> Nav {
        match (input, &self.received) {
            (Input::Act(Action::Back), _) => return Nav::Back,
            (Input::Act(Action::Copy), None) => self.copy(context),
            (Input::Act(Action::Select), Some(_)) if context.should_ask_for_name() => {
                self.is_asking_for_name = true;
                return Nav::Go(Route::Ask(Question::OwnName));
            }
            (Input::Act(Action::Select), Some(invitation)) if self.lobby.is_none() && self.opening.is_none() => {
                let invitation = invitation.clone();
                let name = context.settings().name;
                let now = context.now;
                self.failure = None;
                self.opening = Some(context.load(move |services| Lobby::accept(invitation, name, services, now)));
            }
            _ => {}
        }
        Nav::Stay
    }

    fn successor(&mut self, context: &mut Context) -> Option<Box<dyn Screen>> {
        if let Some(accepted) = self.opening.as_mut().and_then(Task::take) {
            self.opening = None;
            match accepted {
                Ok(Accepted::UnderWay(controller)) => return Some((self.play)(*controller, context)),
                Ok(Accepted::Connecting(lobby)) => {
                    self.enter(Ok(*lobby));
                    self.copy(context);
                }
                Err(cause) => self.enter(Err(cause)),
            }
        }
        let started = match self.lobby.as_mut()?.is_ready() {
            Ok(false) => return None,
            Ok(true) => self.lobby.take()?.start(context.now),
            Err(cause) => Err(cause),
        };
        let controller = started.map_err(|cause| self.enter(Err(cause))).ok()?;
        Some((self.play)(controller, context))
    }

    fn shows_token(&self) -> bool {
        self.received.is_none() && self.lobby.is_some()
    }

    fn close(&mut self, closing: Closing, _: &mut Context) {
        if let Some(lobby) = self.lobby.as_ref().filter(|_| closing == Closing::ByPlayer) {
            lobby.cancel();
        }
    }

    fn shown(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.is_asking_for_name) && !context.should_ask_for_name() {
            self.input(Input::Act(Action::Select), context);
        }
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, _: &Context) {
        if let Some(invitation) = &self.received {
            self.draw_for_guest(ui, area, invitation);
        } else if let Some(lobby) = &self.lobby {
            self.draw_for_host(ui, area, lobby);
        } else if self.opening.is_none() {
            let paragraphs = self.failure.iter().map(|cause| (cause.sentence(), ui.theme.warning)).collect();
            Page { large_word: "", heading: "No invitation", paragraphs, buttons: &[BACK] }.draw(ui, area);
        }
    }
}
