//! What one side needs to find its friend again after a kill. It holds the secret, so it is kept apart from the records.

use std::net::SocketAddr;

use blake2::{Blake2s256, Digest};
use serde::{Deserialize, Serialize};

use super::Invitation;
use crate::engine::{PlayerId, PlayerName};
use crate::games::record::TicketId;
use crate::store::Identity;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub id: TicketId,
    pub pass: Pass,
    pub role: Role,
    /// This side's own name and identity. Release 1.1 had no identities.
    pub name: PlayerName,
    pub player: Option<PlayerId>,
    pub invitation: Invitation,
    /// How this side has seen the friend go, unless they have been back since. The side that went has none.
    #[serde(default)]
    pub absence: Option<Absence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    Left,
    /// Both sides may have seen this.
    CutOff,
}

/// A number by which a host knows its guest again, and which nobody else can guess. It is in no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass(pub(super) u128);

impl Pass {
    /// Whether a caller's pass is this one. A host on release 1.1 has stored only its low 32 bits.
    pub(super) fn matches(self, callers: Pass) -> bool {
        self == callers || self.0 == (callers.0 as u32).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host { listen: SocketAddr, guest: Option<Pass> },
    Guest,
}

impl Ticket {
    /// The same identity and invitation always give the same ticket, so a guest has nothing to store until a game begins.
    pub fn new(role: Role, name: PlayerName, identity: Identity, invitation: Invitation) -> Self {
        let hash: [u8; 32] =
            Blake2s256::new().chain_update(identity.secret).chain_update(invitation.secret.0).finalize().into();
        let halves = hash.as_chunks().0;
        let id = TicketId(u128::from_le_bytes(halves[0]) as u32);
        let pass = Pass(u128::from_le_bytes(halves[1]));
        Self { id, pass, role, name, player: Some(identity.id), invitation, absence: None }
    }

    pub fn is_host(&self) -> bool {
        self.role != Role::Guest
    }

    /// Makes a guest the host's own, and returns whether it is: nobody else can take the place of the first.
    pub fn admit(&mut self, pass: Pass) -> bool {
        let Role::Host { guest, .. } = &mut self.role else { return false };
        guest.get_or_insert(pass).matches(pass)
    }

    /// The ticket with which a host waits for anyone again.
    pub fn without_guest(mut self) -> Self {
        if let Role::Host { guest, .. } = &mut self.role {
            *guest = None;
        }
        self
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

    /// Whether this ticket came of `invitation`, or of one that differs only in its addresses.
    pub fn is_for(&self, invitation: &Invitation) -> bool {
        self.invitation.secret == invitation.secret
    }
}
