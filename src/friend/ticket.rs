//! What one side needs to find its friend again after a kill. It holds the secret, so it is kept apart from the records.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::Invitation;
use crate::engine::{PlayerName, Seed};
use crate::games::record::TicketId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub id: TicketId,
    pub pass: Pass,
    pub role: Role,
    /// This side's own name.
    pub name: PlayerName,
    pub invitation: Invitation,
}

/// A random number by which a host knows its guest again. Unlike the ticket's id, it is in no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host { listen: SocketAddr, guest: Option<Pass> },
    Guest,
}

impl Ticket {
    pub fn new(role: Role, name: PlayerName, invitation: Invitation) -> Self {
        let random = || Seed::fresh().0 as u32;
        Self { id: TicketId(random()), pass: Pass(random()), role, name, invitation }
    }

    pub fn is_host(&self) -> bool {
        self.role != Role::Guest
    }

    /// Makes a guest the host's own, and returns whether it is: nobody else can take the place of the first.
    pub fn admit(&mut self, pass: Pass) -> bool {
        let Role::Host { guest, .. } = &mut self.role else { return false };
        *guest.get_or_insert(pass) == pass
    }

    /// The port that a host waits on.
    pub fn port(&self) -> Option<u16> {
        if let Role::Host { listen, .. } = self.role { Some(listen.port()) } else { None }
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn read(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    /// Whether this is the ticket with which the player has accepted `invitation`.
    pub fn is_guest_of(&self, invitation: &Invitation) -> bool {
        !self.is_host() && self.invitation.secret == invitation.secret
    }
}
