//! The wait before a live game: for a friend to come, or for the host to deal.

use std::time::Duration;

use super::live::check_invitable;
use super::{Launch, Session};
use crate::clock::Now;
use crate::engine::{Event, Invalid, PlayerName, Setup, invalid};
use crate::friend::{Hosting, Invitation, LineState, Link, LinkEvent, Message, Network, Peer, Role, Ticket, dealt};
use crate::games::{titles, variant_of};
use crate::store::Store;

/// Both players know the seed, so nothing stops one from looking ahead.
pub const FOR_FRIENDS: &str = "Both computers know the deal, so play with people you trust.";

/// Dropping it cancels the wait, and closes the port.
pub struct Lobby {
    link: Link,
    ticket: Ticket,
    /// The game's number and setup. A guest gets them from the host.
    game: Option<(u32, Setup)>,
    friend: Option<PlayerName>,
}

impl Lobby {
    pub fn host(setup: Setup, hosting: &Hosting, name: PlayerName, network: &Network) -> Result<Self, Invalid> {
        check_invitable(&setup)?;
        if (Message::Deal { game: u32::MAX, setup: Box::new(dealt(&setup)) }).is_too_long() {
            return Err(invalid!("the board and the tiles are too long to send to a friend"));
        }
        let title = if setup.is_match() { variant_of(&setup).title() } else { titles::setup(&setup) };
        let (link, ticket) = network.invite(hosting, name, title)?;
        Ok(Self::on(link, ticket, Some(setup)))
    }

    /// The game in which the player has accepted this invitation already, if that is unfinished.
    pub fn game_under_way(invitation: &Invitation, store: &Store) -> Option<Launch> {
        Ticket::of_guest(invitation, store)?.saved_game(store).map(Launch::Resume)
    }

    pub fn join(invitation: Invitation, name: PlayerName, store: &Store, network: &Network) -> Result<Self, Invalid> {
        // The host lets in only the guest whom it met first, so the ticket has to outlast a kill at any moment.
        let ticket = Ticket::of_guest(&invitation, store).unwrap_or_else(|| Ticket::new(Role::Guest, name, invitation));
        ticket.keep(store);
        store.flush();
        Ok(Self::on(network.accept(&ticket)?, ticket, None))
    }

    /// A lobby on a link that is open already. Only a host has a `setup`.
    pub fn on(link: Link, ticket: Ticket, setup: Option<Setup>) -> Self {
        Self { link, ticket, game: setup.map(|setup| (1, setup)), friend: None }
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
                Some(LinkEvent::Up { name, pass }) => {
                    self.friend = Some(name);
                    if let Role::Host { guest, .. } = &mut self.ticket.role {
                        *guest = Some(pass);
                    }
                }
                Some(LinkEvent::Received(Message::Deal { game, .. })) if game <= self.ticket.finished => {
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

    /// Starts the game once [`Lobby::is_ready`], and returns it with its opening events.
    pub fn start(self, store: &Store, now: Now) -> Result<(Session, Vec<Event>), Invalid> {
        let Self { link, ticket, game, friend } = self;
        let ((number, setup), friend) = game.zip(friend).ok_or_else(|| invalid!("your friend has not come yet"))?;
        ticket.keep(store);
        let (mut session, events) = Session::start_live(setup, number, friend, &ticket, store, now)?;
        session.connect(Peer::new(link, ticket, LineState::Up, number, store));
        Ok((session, events))
    }
}
