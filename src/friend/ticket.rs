//! What one side needs to find its friend again after a kill. It holds the secret, so it is kept apart from the records.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::Invitation;
use crate::engine::{PlayerName, Seed};
use crate::games::record::TicketId;
use crate::store::{Save, Store};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub id: TicketId,
    pub pass: Pass,
    pub role: Role,
    /// This side's own name.
    pub name: PlayerName,
    pub invitation: Invitation,
    /// The number of the last game that has gone to the history.
    pub finished: u32,
}

/// A random number by which a host knows its guest again. Unlike the ticket's id, it is in no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Once a guest has come in, nobody else who has the invitation can take their place.
    Host {
        listen: SocketAddr,
        guest: Option<Pass>,
    },
    Guest,
}

impl Ticket {
    pub fn new(role: Role, name: PlayerName, invitation: Invitation) -> Self {
        let random = || Seed::fresh().0 as u32;
        Self { id: TicketId(random()), pass: Pass(random()), role, name, invitation, finished: 0 }
    }

    pub fn is_host(&self) -> bool {
        self.role != Role::Guest
    }

    /// The port that a host waits on.
    pub fn port(&self) -> Option<u16> {
        if let Role::Host { listen, .. } = self.role { Some(listen.port()) } else { None }
    }

    pub fn keep(&self, store: &Store) {
        store.keep_ticket(self.id, serde_json::to_string(self).unwrap_or_default());
    }

    pub fn read(id: TicketId, store: &Store) -> Option<Self> {
        serde_json::from_str(&store.ticket(id)?).ok()
    }

    /// The ticket with which this player has accepted an invitation before.
    pub fn of_guest(invitation: &Invitation, store: &Store) -> Option<Self> {
        let mut tickets = store.tickets().into_iter().filter_map(|text| serde_json::from_str::<Self>(&text).ok());
        tickets.find(|ticket| !ticket.is_host() && ticket.invitation.secret == invitation.secret)
    }

    /// The unfinished game that was played on this ticket.
    pub fn saved_game(&self, store: &Store) -> Option<Save> {
        store.saves().find(|save| save.header.live.is_some_and(|live| live.ticket == self.id))
    }
}
