//! The host's side of connecting: waits for the friend, and turns everyone else away.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token, Waker};

use super::channel::{Channel, greet};
use super::invitation::Secret;
use super::keeper::Connection;
use super::ticket::Pass;
use super::{Message, Ticket};
use crate::jobs::lock;

/// When one more comes, the oldest is refused, so that silent connections cannot keep the friend out.
const MOST_HANDSHAKES: usize = 32;
/// How soon to look again, if callers were left waiting.
const RETRY_AFTER: Duration = Duration::from_millis(25);
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(5);
const REFUSAL: &[u8] = b"This port is for one invited friend.\n";

/// Cancels a wait from another thread, at once and for good.
#[derive(Default)]
pub struct Cancellation {
    is_cancelled: AtomicBool,
    waker: Mutex<Weak<Waker>>,
}

impl Cancellation {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, SeqCst);
        if let Some(waker) = lock(&self.waker).upgrade() {
            let _ = waker.wake();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(SeqCst)
    }
}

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

/// Sleeps until the friend is in or the wait is cancelled, and closes the port. `guest` is the friend who was in before,
/// if one was.
pub fn wait_for_guest(
    listener: TcpListener,
    ticket: &Ticket,
    guest: Option<Pass>,
    cancellation: &Cancellation,
) -> io::Result<Option<Connection>> {
    listener.set_nonblocking(true)?;
    let mut listener = mio::net::TcpListener::from_std(listener);
    let mut poll = Poll::new()?;
    poll.registry().register(&mut listener, Token(0), Interest::READABLE)?;
    let waker = Arc::new(Waker::new(poll.registry(), Token(1))?);
    *lock(&cancellation.waker) = Arc::downgrade(&waker);

    let secret = ticket.invitation.secret;
    let guest = Arc::new(guest.map_or_else(OnceLock::new, OnceLock::from));
    let (report, outcomes) = mpsc::channel();
    let mut callers = VecDeque::<Caller>::new();
    let mut numbers = 0..;
    let mut is_backlog_empty = true;
    let mut admitted = None;
    while admitted.is_none() && !cancellation.is_cancelled() {
        let until_overdue = callers.front().map(|oldest| LONGEST_HANDSHAKE.saturating_sub(oldest.since.elapsed()));
        match poll.poll(&mut Events::with_capacity(2), if is_backlog_empty { until_overdue } else { Some(RETRY_AFTER) })
        {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => is_backlog_empty = false,
        }
        // A flood of callers must leave time to hear the outcomes.
        for number in numbers.by_ref().take(MOST_HANDSHAKES / 2) {
            let stream = match listener.accept() {
                Ok((stream, _)) => TcpStream::from(stream),
                Err(error) => {
                    is_backlog_empty = error.kind() == ErrorKind::WouldBlock;
                    break;
                }
            };
            let Ok(copy) = stream.try_clone() else { continue };
            callers.push_back(Caller { number, stream, since: Instant::now() });
            let report = report.clone();
            let guest = Arc::clone(&guest);
            let waker = Arc::clone(&waker);
            let _ = thread::Builder::new().spawn(move || {
                let _ = report.send((number, identify(copy, secret, &guest)));
                let _ = waker.wake();
            });
        }
        for (number, outcome) in outcomes.try_iter() {
            let place = callers.iter().position(|caller| caller.number == number);
            let Some(caller) = place.and_then(|place| callers.remove(place)) else { continue };
            match outcome {
                Some(connection) if admitted.is_none() => admitted = Some(connection),
                _ => caller.refuse(),
            }
        }
        while callers.len() > MOST_HANDSHAKES
            || callers.front().is_some_and(|oldest| oldest.since.elapsed() >= LONGEST_HANDSHAKE)
        {
            if let Some(oldest) = callers.pop_front() {
                oldest.refuse();
            }
        }
    }
    drop(listener);
    // Without the words of a refusal, a second guest does not take this for a wrong invitation.
    for caller in callers {
        let _ = caller.stream.shutdown(Shutdown::Both);
    }
    if let Some(connection) = &mut admitted {
        // If this fails, the line is found dead like any other.
        let _ = connection.channel.writer.send(&Message::hello(ticket));
    }
    Ok(admitted)
}

/// Returns the connection if the caller is the guest, or the first to come. A recorded handshake can be played back,
/// but not the `Hello`.
fn identify(mut stream: TcpStream, secret: Secret, guest: &OnceLock<Pass>) -> Option<Connection> {
    greet(&mut stream).ok()?;
    let mut channel = Channel::open(stream, secret, true).ok()?;
    let friend = channel.reader.receive().ok()??.greeting()?;
    if !guest.get_or_init(|| friend.pass).matches(friend.pass) {
        let _ = channel.writer.send(&Message::Refuse { why: "this invitation is taken: ask for a new one".into() });
        return None;
    }
    Some(Connection { channel, friend })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::friend::Role;
    use crate::friend::testing::ticket;

    #[test]
    fn cancelling_wakes_the_host_and_closes_the_port() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let listen = listener.local_addr().unwrap();
        let ticket = ticket(Role::Host { listen, guest: None }, "Ann");
        let cancellation = Cancellation::default();
        thread::scope(|scope| {
            let host = scope.spawn(|| wait_for_guest(listener, &ticket, None, &cancellation));
            // Once a stranger has been turned away, the host has nothing left to wake for.
            let mut stranger = TcpStream::connect(listen).unwrap();
            stranger.write_all(&[0; 16]).unwrap();
            assert!(io::read_to_string(stranger).unwrap().contains("one invited friend"));
            cancellation.cancel();
            assert!(host.join().unwrap().unwrap().is_none());
        });
        assert!(TcpStream::connect(listen).is_err());
    }
}
