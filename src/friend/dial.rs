//! The guest's side of connecting: tries every address of the invitation.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::channel::{Channel, HandshakeError, greet};
use super::keeper::Connection;
use super::{Address, Message, Ticket};
use crate::engine::{Invalid, invalid};

const LONGEST_CONNECT: Duration = Duration::from_secs(5);
/// A name can stand for any number of IP addresses.
const MOST_PER_NAME: usize = 4;
const WHAT_TO_TRY: &str = "Check that your friend is still waiting with this invitation, that you are on one network or VPN, and that their \
     firewall lets Tilefall in. Across the internet they need a forwarded port or a tunnel, and --address";

const MAY_BE_TAKEN: &str = "This invitation may be taken, since it lets in only one friend";

/// Why one address did not lead to the host.
enum Failure {
    Unreachable(io::Error),
    Refused(HandshakeError),
}

impl Failure {
    /// Higher for a failure that came closer to the host, and so says more about what to do.
    fn usefulness(&self) -> u8 {
        match self {
            Self::Refused(HandshakeError::OtherVersion | HandshakeError::WrongSecret) => 5,
            Self::Refused(HandshakeError::Cut) => 4,
            Self::Refused(HandshakeError::NotTilefall) => 2,
            Self::Unreachable(error) => match error.kind() {
                ErrorKind::ConnectionRefused => 3,
                // This computer has no route to such addresses at all.
                ErrorKind::NetworkUnreachable | ErrorKind::AddrNotAvailable => 0,
                _ => 1,
            },
        }
    }

    fn in_words(&self, Address(address): &Address) -> Invalid {
        match self {
            Self::Unreachable(error) if error.kind() == ErrorKind::ConnectionRefused => {
                invalid!("cannot reach {address}: nobody is waiting there. {MAY_BE_TAKEN}. {WHAT_TO_TRY}")
            }
            Self::Unreachable(error) => invalid!("cannot reach {address}: {error}. {WHAT_TO_TRY}"),
            Self::Refused(refusal @ HandshakeError::Cut) => invalid!("{address} {refusal}. {MAY_BE_TAKEN}"),
            Self::Refused(refusal @ HandshakeError::NotTilefall) => invalid!("{address} {refusal}. {WHAT_TO_TRY}"),
            Self::Refused(refusal) => invalid!("{address} {refusal}"),
        }
    }
}

/// Connects to the host, or says why not and what to try.
pub fn call_host(ticket: &Ticket) -> Result<Connection, Invalid> {
    let addresses = &ticket.invitation.addresses;
    let (report, attempts) = mpsc::channel();
    // An address that leads nowhere takes seconds to fail, so all are tried at once.
    for (nth, address) in addresses.iter().cloned().enumerate() {
        let report = report.clone();
        thread::spawn(move || report.send((nth, reach(&address))));
    }
    drop(report);

    let mut failures = Vec::new();
    // The handshakes take turns, so that both sides settle on the same connection.
    for (nth, attempt) in attempts {
        match attempt
            .and_then(|stream| Channel::open(stream, ticket.invitation.secret, false).map_err(Failure::Refused))
        {
            Ok(channel) => return introduce(channel, ticket),
            Err(failure) => failures.push((nth, failure)),
        }
    }
    let own: Vec<IpAddr> = if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect();
    Err(most_useful(&failures, addresses, &own))
}

/// Chooses among the failures, each of which has the index of its address. The host has put the likeliest first.
fn most_useful(failures: &[(usize, Failure)], addresses: &[Address], own: &[IpAddr]) -> Invalid {
    // The host's container bridge often has the address of the guest's, and what answers there is not the host.
    let is_own =
        |Address(address): &Address| address.parse().is_ok_and(|socket: SocketAddr| own.contains(&socket.ip()));
    let best =
        failures.iter().max_by_key(|(nth, failure)| (!is_own(&addresses[*nth]), failure.usefulness(), Reverse(*nth)));
    best.map_or(invalid!("the invitation has no address"), |(nth, failure)| failure.in_words(&addresses[*nth]))
}

fn reach(address: &Address) -> Result<TcpStream, Failure> {
    let mut failures = Vec::new();
    for socket in address.0.to_socket_addrs().map_err(Failure::Unreachable)?.take(MOST_PER_NAME) {
        match TcpStream::connect_timeout(&socket, LONGEST_CONNECT) {
            Ok(mut stream) => return greet(&mut stream).map(|()| stream).map_err(Failure::Refused),
            Err(error) => failures.push(Failure::Unreachable(error)),
        }
    }
    Err(failures
        .into_iter()
        .max_by_key(Failure::usefulness)
        .unwrap_or(Failure::Unreachable(ErrorKind::NotFound.into())))
}

fn introduce(mut channel: Channel, own: &Ticket) -> Result<Connection, Invalid> {
    match channel.writer.send(&Message::hello(own)).and_then(|()| channel.reader.receive()) {
        Ok(Some(Message::Refuse { why })) => Err(Message::cause(&why)),
        Ok(Some(message)) if let Some(friend) = message.clone().greeting() => Ok(Connection { channel, friend }),
        _ => Err(invalid!("the connection was cut, so try again. {MAY_BE_TAKEN}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_useful_failure_is_reported_whichever_came_last() {
        use ErrorKind::{ConnectionRefused, NetworkUnreachable, TimedOut};
        let addresses = ["10.0.0.1:1", "10.0.0.2:1", "172.17.0.1:1"].map(|text| text.parse().unwrap());
        let cases = [
            (
                [TimedOut, ConnectionRefused, TimedOut],
                "10.0.0.2:1: nobody is waiting there. This invitation may be taken",
            ),
            ([NetworkUnreachable, TimedOut, NetworkUnreachable], "10.0.0.2:1: timed out"),
            ([TimedOut, TimedOut, ConnectionRefused], "10.0.0.1:1: timed out"),
        ];
        for (kinds, words) in cases {
            let failures: Vec<_> =
                kinds.into_iter().map(|kind| Failure::Unreachable(kind.into())).enumerate().collect();
            let said = most_useful(&failures, &addresses, &["172.17.0.1".parse().unwrap()]).0;
            assert!(said.contains(words), "{said}");
        }
    }
}
