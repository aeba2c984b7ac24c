//! The host's side of connecting: waits for the friend, and turns everyone else away.

use std::collections::VecDeque;
use std::io::Write;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, greet};
use super::invitation::Secret;
use super::keeper::Connection;
use super::ticket::Pass;
use super::{Message, Ticket};

/// When one more comes, the oldest is refused, so that silent connections cannot keep the friend out.
const MOST_HANDSHAKES: usize = 32;
/// How often a waiting host looks for callers, and whether to stop.
const POLL: Duration = Duration::from_millis(25);
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(5);
const REFUSAL: &[u8] = b"This port is for one invited friend.\n";

/// A connection whose handshake is under way on another thread.
struct Caller {
    number: u64,
    stream: TcpStream,
    since: Instant,
}

impl Caller {
    fn refuse(mut self) {
        let _ = self.stream.write_all(REFUSAL);
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Waits on a non-blocking port until the friend is in, and closes it. `guest` is the friend who was in before, if one was.
pub fn wait_for_guest(
    listener: TcpListener,
    ticket: &Ticket,
    guest: Option<Pass>,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Connection> {
    let secret = ticket.invitation.secret;
    let (report, outcomes) = mpsc::channel();
    let mut callers = VecDeque::new();
    let mut numbers = 0..;
    let mut admitted = None;
    while admitted.is_none() && !is_cancelled() {
        // A flood of callers must leave time to hear the outcomes.
        for stream in listener.incoming().map_while(Result::ok).take(MOST_HANDSHAKES / 2) {
            let (Ok(copy), Some(number)) = (stream.try_clone(), numbers.next()) else { continue };
            callers.push_back(Caller { number, stream, since: Instant::now() });
            let report = report.clone();
            let _ = thread::Builder::new().spawn(move || _ = report.send((number, hear_out(copy, secret, guest))));
        }
        while callers.len() > MOST_HANDSHAKES
            || callers.front().is_some_and(|oldest| oldest.since.elapsed() > LONGEST_HANDSHAKE)
        {
            if let Some(oldest) = callers.pop_front() {
                oldest.refuse();
            }
        }
        for (number, outcome) in outcomes.recv_timeout(POLL).into_iter().chain(outcomes.try_iter()) {
            let place = callers.iter().position(|caller| caller.number == number);
            let Some(caller) = place.and_then(|place| callers.remove(place)) else { continue };
            match outcome {
                Some(connection) if admitted.is_none() => admitted = Some(connection),
                _ => caller.refuse(),
            }
        }
    }
    drop(listener);
    for caller in callers {
        caller.refuse();
    }
    let mut connection = admitted?;
    // If this fails, the line is found dead like any other.
    let _ = connection.channel.writer.send(&Message::Hello { name: ticket.name, pass: ticket.pass });
    Some(connection)
}

/// Returns the connection if the caller is the friend. A recorded handshake can be played back, but not the `Hello`.
fn hear_out(mut stream: TcpStream, secret: Secret, guest: Option<Pass>) -> Option<Connection> {
    greet(&mut stream).ok()?;
    let mut channel = Channel::open(stream, secret, true).ok()?;
    let Message::Hello { name, pass } = channel.reader.receive().ok()?? else { return None };
    if guest.is_some_and(|guest| guest != pass) {
        let _ = channel.writer.send(&Message::Refuse { why: "someone else has taken this invitation".into() });
        return None;
    }
    Some(Connection { channel, name, pass })
}
