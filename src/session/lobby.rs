//! The wait before a live game: for a friend to come, or for the host to deal.

use std::time::Duration;

use super::live::check_invitable;
use super::{Controller, Launch, Services, Session, note_person};
use crate::clock::Now;
use crate::engine::{Invalid, PlayerId, PlayerName, Setup, invalid};
use crate::friend::{Greeting, Invitation, Link, LinkEvent, Message, Role, Ticket, dealt};
use crate::games::record::LiveGame;
use crate::games::{titles, variant_of};
use crate::store::{Change, Note};

/// Both players know the seed, so nothing stops one from looking ahead.
pub const FOR_FRIENDS: &str = "Both computers know the deal, so play with people you trust.";

/// Dropping it closes the port.
pub struct Lobby {
    link: Link,
    ticket: Ticket,
    services: Services,
    /// The game's number and setup. A guest gets them from the host.
    game: Option<(u32, Setup)>,
    friend: Option<Greeting>,
}

/// Where an invitation leads.
pub enum Accepted {
    Connecting(Box<Lobby>),
    /// The player has accepted it before, and that game is unfinished.
    UnderWay(Box<Controller>),
}

impl Lobby {
    /// Opens a port, which can mean reading and writing the identity.
    pub fn host(setup: Setup, name: PlayerName, services: &Services) -> Result<Self, Invalid> {
        check_invitable(&setup)?;
        if (Message::Deal { game: u32::MAX, setup: Box::new(dealt(&setup)) }).is_too_long() {
            return Err(invalid!("the board and the tiles are too long to send to a friend"));
        }
        let title = if setup.is_match() { variant_of(&setup).title() } else { titles::setup(&setup) };
        let (link, ticket) = services.network.invite(services.store.identity()?, name, title)?;
        Ok(Self::on(link, ticket, Some(setup), services))
    }

    /// Waits again on the invitation of a game that the guest has left before it began.
    pub fn host_again(setup: &Setup, ticket: Ticket, services: &Services) -> Result<Self, Invalid> {
        let mut ticket = ticket.without_guest();
        let link = services.network.reconnect(&mut ticket)?;
        Ok(Self::on(link, ticket, Some(dealt(setup)), services))
    }

    /// Accepts an invitation, which reads and writes files.
    pub fn accept(
        invitation: Invitation,
        name: PlayerName,
        services: &Services,
        now: Now,
    ) -> Result<Accepted, Invalid> {
        let identity = services.store.identity()?;
        let view = services.store.refresh();
        let known =
            view.tickets.values().filter_map(|json| Ticket::read(json)).find(|ticket| ticket.is_for(&invitation));
        if invitation.host_id == Some(identity.id) || known.as_ref().is_some_and(Ticket::is_host) {
            return Err(invalid!(
                "this is your own invitation: send it to a friend, who has a data folder of their own"
            ));
        }
        let ticket = match known {
            Some(known) => Ticket { invitation, ..known },
            None => Ticket::new(Role::Guest, name, identity, invitation),
        };
        if let Some(save) = view.saves().find(|save| save.header.live.is_some_and(|live| live.ticket == ticket.id)) {
            // The host may have a new address.
            services.store.change(Change::Ticket(ticket.id, Some(ticket.write())));
            let resumed = Launch::Resume(Box::new(save.clone())).open(services, now)?;
            let controller = resumed.ok_or_else(|| invalid!("the game of this invitation cannot be resumed"))?;
            return Ok(Accepted::UnderWay(Box::new(controller)));
        }
        Ok(Accepted::Connecting(Box::new(Self::on(services.network.accept(&ticket)?, ticket, None, services))))
    }

    /// A lobby on a link that is open already. Only a host has a `setup`.
    pub fn on(link: Link, ticket: Ticket, setup: Option<Setup>, services: &Services) -> Self {
        Self { link, ticket, services: services.clone(), game: setup.map(|setup| (1, setup)), friend: None }
    }

    pub fn invitation(&self) -> &Invitation {
        &self.ticket.invitation
    }

    /// Where a host's invitation leads, and the port that a tunnel or a firewall has to let through.
    pub fn place_in_words(&self) -> String {
        format!(
            "It leads to {}, and you wait on port {}.",
            self.invitation().addresses_in_words(),
            self.ticket.port().unwrap_or(0)
        )
    }

    /// Waits until there may be news, or for `limit`.
    pub fn wait(&mut self, limit: Duration) {
        self.link.wait(limit);
    }

    /// Reads what has arrived. Returns whether the game can start, or why it never will.
    pub fn is_ready(&mut self) -> Result<bool, Invalid> {
        while self.friend.is_none() || self.game.is_none() {
            match self.link.poll() {
                None => return Ok(false),
                Some(LinkEvent::Up(friend)) => {
                    self.friend = Some(friend);
                    self.ticket.admit(friend.pass);
                }
                Some(LinkEvent::Received(Message::Deal { game, .. })) if self.has_finished(game) => {
                    self.cancel();
                    return Err(invalid!("you have finished this game already, so ask for a new invitation"));
                }
                Some(LinkEvent::Received(Message::Deal { game, setup })) => self.game = Some((game, *setup)),
                Some(LinkEvent::Left) => return Err(invalid!("your friend has left")),
                Some(LinkEvent::Failed(cause) | LinkEvent::Trouble(cause)) => return Err(cause),
                Some(LinkEvent::Down | LinkEvent::Received(_)) => {}
            }
        }
        Ok(true)
    }

    fn has_finished(&self, number: u32) -> bool {
        let game = Some(LiveGame { ticket: self.ticket.id, number });
        self.services.store.view().history.iter().any(|result| result.header.live == game)
    }

    /// Tells a friend who is connected already that the player has gone.
    pub fn cancel(&self) {
        self.link.send(Message::Leave);
    }

    /// Starts the game once [`Lobby::is_ready`].
    pub fn start(self, now: Now) -> Result<Controller, Invalid> {
        let ready = self.game.clone().zip(self.friend);
        let ((number, setup), friend) = ready.ok_or_else(|| invalid!("your friend has not come yet"))?;
        let game = LiveGame { ticket: self.ticket.id, number };
        let id = friend.id.unwrap_or_else(|| PlayerId::of_name(friend.name));
        for note in [Note::Called(friend.name), Note::Restored] {
            note_person(id, note, &self.services.store, now);
        }
        let session = Session::start_live(setup, game, (id, friend.name), self.ticket.is_host(), now);
        let mut session = session.inspect_err(|_| self.cancel())?;
        session.keep_ticket(self.ticket);
        Ok(Controller::new(session, None, Some(self.link), &self.services, now))
    }
}
