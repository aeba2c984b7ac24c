//! The guest's side of connecting: tries every address of the invitation.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::channel::{Channel, HandshakeError};
use super::link::Connection;
use super::{Address, Message, Ticket};
use crate::engine::{Invalid, invalid};

const LONGEST_CONNECT: Duration = Duration::from_secs(5);
/// A name can stand for any number of IP addresses.
const MOST_PER_NAME: usize = 4;
const WHAT_TO_TRY: &str = "Check that your friend is still waiting, that you are on one network or VPN, and that their \
     firewall lets Tilefall in. Across the internet they need a forwarded port or a tunnel, and --address";

/// Connects to the host, or says why not and what to try.
pub fn call_host(ticket: &Ticket) -> Result<Connection, Invalid> {
    let (report, attempts) = mpsc::channel();
    // An address that leads nowhere takes seconds to fail, so all are tried at once.
    for address in ticket.invitation.addresses.clone() {
        let report = report.clone();
        thread::spawn(move || report.send((connect(&address), address)));
    }
    drop(report);

    let mut cause = invalid!("the invitation has no address");
    let mut has_answered = false;
    // The handshakes take turns, so that both sides settle on the same connection.
    for (attempt, Address(address)) in attempts {
        match attempt.map(|stream| Channel::open(stream, ticket.invitation.secret, false)) {
            Ok(Ok(channel)) => return introduce(channel, ticket),
            Ok(Err(HandshakeError::NotTilefall)) if !has_answered => {
                cause = invalid!("{address} {}. {WHAT_TO_TRY}", HandshakeError::NotTilefall);
            }
            Ok(Err(refusal)) if !has_answered => {
                cause = invalid!("{address} {refusal}");
                has_answered = true;
            }
            Err(error) if !has_answered => cause = invalid!("cannot reach {address}: {error}. {WHAT_TO_TRY}"),
            _ => {}
        }
    }
    Err(cause)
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
    let hello = Message::Hello { name: own.name, ticket: own.id };
    match channel.writer.send(&hello).and_then(|()| channel.reader.receive()) {
        Ok(Some(Message::Hello { name, ticket })) => Ok(Connection { channel, name, ticket }),
        Ok(Some(Message::Refuse { why })) => Err(Message::cause(&why)),
        _ => Err(invalid!("the connection was cut: try again")),
    }
}
