//! The guest's side of connecting: tries every address of the invitation.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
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

/// Why one address did not lead to the host.
enum Failure {
    Unreachable(io::Error),
    Refused(HandshakeError),
}

impl Failure {
    /// Whether a Tilefall answered, which says more than any address that led nowhere.
    fn is_from_tilefall(&self) -> bool {
        matches!(self, Self::Refused(refusal) if *refusal != HandshakeError::NotTilefall)
    }

    fn in_words(&self, Address(address): &Address) -> Invalid {
        match self {
            Self::Unreachable(error) => invalid!("cannot reach {address}: {error}. {WHAT_TO_TRY}"),
            Self::Refused(refusal) if self.is_from_tilefall() => invalid!("{address} {refusal}"),
            Self::Refused(refusal) => invalid!("{address} {refusal}. {WHAT_TO_TRY}"),
        }
    }
}

/// Connects to the host, or says why not and what to try.
pub fn call_host(ticket: &Ticket) -> Result<Connection, Invalid> {
    let (report, attempts) = mpsc::channel();
    // An address that leads nowhere takes seconds to fail, so all are tried at once.
    for address in ticket.invitation.addresses.clone() {
        let report = report.clone();
        thread::spawn(move || report.send((reach(&address), address)));
    }
    drop(report);

    let mut failures = Vec::new();
    // The handshakes take turns, so that both sides settle on the same connection.
    for (attempt, address) in attempts {
        match attempt
            .and_then(|stream| Channel::open(stream, ticket.invitation.secret, false).map_err(Failure::Refused))
        {
            Ok(channel) => return introduce(channel, ticket),
            Err(failure) => failures.push((failure, address)),
        }
    }
    let most_telling = failures.iter().max_by_key(|(failure, _)| failure.is_from_tilefall());
    Err(most_telling.map_or(invalid!("the invitation has no address"), |(failure, address)| failure.in_words(address)))
}

fn reach(address: &Address) -> Result<TcpStream, Failure> {
    let mut stream = connect(address).map_err(Failure::Unreachable)?;
    greet(&mut stream).map_err(Failure::Refused)?;
    Ok(stream)
}

fn connect(address: &Address) -> io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::NotFound.into());
    for socket in address.0.to_socket_addrs()?.take(MOST_PER_NAME) {
        outcome = TcpStream::connect_timeout(&socket, LONGEST_CONNECT);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

fn introduce(mut channel: Channel, own: &Ticket) -> Result<Connection, Invalid> {
    let hello = Message::Hello { name: own.name, pass: own.pass };
    match channel.writer.send(&hello).and_then(|()| channel.reader.receive()) {
        Ok(Some(Message::Hello { name, pass })) => Ok(Connection { channel, name, pass }),
        Ok(Some(Message::Refuse { why })) => Err(Message::cause(&why)),
        _ => Err(invalid!("the connection was cut: try again")),
    }
}
