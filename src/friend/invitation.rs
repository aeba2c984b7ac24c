//! The one line that a host sends: where they wait, and the secret that lets a friend in.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::token::{TokenKind, unpack};
use crate::engine::text::{listed, printable, quoted};
use crate::engine::{Invalid, PlayerId, PlayerName, invalid};

const TOKEN: TokenKind = TokenKind { letter: 'i', noun: "invitation" };
pub(super) const MOST_ADDRESSES: usize = 8;
const LONGEST_TITLE: usize = 60;
const LONGEST_HOST_NAME: usize = 253;

/// The key of the encrypted channel.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub(super) [u8; 32]);

impl Secret {
    pub fn fresh() -> Result<Self, Invalid> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes)
            .map_err(|error| invalid!("the system has no random numbers for a secret: {error}"))?;
        Ok(Self(bytes))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// `HOST:PORT`, where the host is a name or an IP address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(pub(super) String);

impl FromStr for Address {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        // Tunnels print their address as a URL.
        let text = text.trim().trim_start_matches("tcp://");
        let wrong = || invalid!("{} is not HOST:PORT, such as example.org:7457 or [2001:db8::1]:7457", quoted(text));
        let (host, port) = text.rsplit_once(':').ok_or_else(wrong)?;
        let is_name = (1..=LONGEST_HOST_NAME).contains(&host.len())
            && host.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "-._".contains(symbol));
        let has_port = port.parse::<u16>().is_ok_and(|port| port > 0);
        if has_port && (is_name || text.parse::<SocketAddr>().is_ok()) { Ok(Self(text.into())) } else { Err(wrong()) }
    }
}

impl TryFrom<String> for Address {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

/// What the token holds. The order of the fields is fixed for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub host: PlayerName,
    /// The game in words. The deal is sent only once the friend is in.
    pub title: String,
    pub(super) addresses: Vec<Address>,
    pub(super) secret: Secret,
    /// In the token it comes after the rest.
    #[serde(skip)]
    pub host_id: Option<PlayerId>,
}

impl Invitation {
    pub fn write(&self) -> String {
        TOKEN.write(&(self, self.host_id)).unwrap_or_default()
    }

    /// Reads the invitation in a message, if it has one.
    pub fn find(message: &str) -> Option<Result<Self, Invalid>> {
        Some(TOKEN.find(message)?.and_then(|bytes| {
            let (invitation, host_id): (Self, Option<_>) = unpack(&bytes).ok_or(TOKEN.damaged())?;
            Self { host_id: host_id.flatten(), ..invitation }.checked()
        }))
    }

    fn checked(self) -> Result<Self, Invalid> {
        if !(1..=MOST_ADDRESSES).contains(&self.addresses.len()) {
            return Err(invalid!("an invitation has from 1 to {MOST_ADDRESSES} addresses"));
        }
        Ok(Self { title: printable(&self.title).chars().take(LONGEST_TITLE).collect(), ..self })
    }

    /// Puts `addresses` before those that it has. One of the old ones may be a tunnel's, which still works.
    pub(super) fn lead_to(&mut self, addresses: Vec<Address>) {
        self.addresses.retain(|old| !addresses.contains(old));
        self.addresses.truncate(MOST_ADDRESSES / 2);
        self.addresses.splice(..0, addresses.into_iter().take(MOST_ADDRESSES - self.addresses.len()));
    }

    /// Such as `192.168.1.5:7457 and 100.64.0.2:7457`.
    pub fn addresses_in_words(&self) -> String {
        listed(self.addresses.iter().map(|address| address.0.clone()).collect())
    }

    /// Such as `Ann invites you to Drop · Versus.`
    pub fn in_words(&self) -> String {
        let who = self.host.as_subject();
        format!("{who} invites you to {}.", self.title)
    }
}
