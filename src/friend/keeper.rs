//! The threads behind a [`Link`](super::Link): they connect, carry messages, notice a dead line and connect again.

use std::net::{Shutdown, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, ChannelReader, ChannelWriter};
use super::link::{EventHook, LONGEST_GOODBYE, OpenLines, Order, Outbox};
use super::{Greeting, LinkEvent, Message, Role, Ticket, dial, hosting, listen};
use crate::engine::{Invalid, invalid};

const PING_EVERY: Duration = Duration::from_secs(2);
const RECONNECT_AFTER: Duration = Duration::from_millis(250);
/// A friend who has dropped out usually is back sooner, and until then the cause is no news.
const REPORT_TROUBLE_AFTER: Duration = Duration::from_secs(10);
/// A faster sender is slowed down, not refused.
const MOST_MESSAGES_A_SECOND: u32 = 500;

/// A channel to the friend, who has said who they are.
pub struct Connection {
    pub channel: Channel,
    pub friend: Greeting,
}

pub struct EventSender {
    pub events: SyncSender<LinkEvent>,
    pub on_event: EventHook,
}

impl EventSender {
    fn send(&self, event: LinkEvent) {
        if self.events.send(event.clone()).is_ok() {
            (self.on_event)(&event);
        }
    }
}

/// The thread that connects and sends.
pub struct Keeper {
    pub ticket: Ticket,
    /// A port that is open already.
    pub listener: Option<TcpListener>,
    /// Before the first meeting a failure is worth reporting. After it, the friend is expected back.
    pub has_met: bool,
    pub outbox: Outbox,
    pub orders: Receiver<Order>,
    pub events: EventSender,
    pub open_lines: Arc<OpenLines>,
}

impl Keeper {
    pub fn run(mut self) {
        while let Some(connection) = self.connect() {
            let end = Arc::clone(&self.open_lines).count_during(|| self.converse(connection));
            if self.is_closed() {
                return;
            }
            self.events.send(end.clone());
            if end != LinkEvent::Down {
                return;
            }
        }
    }

    fn is_closed(&self) -> bool {
        self.outbox.closing.is_cancelled()
    }

    /// Tries until there is a connection. Returns `None` if the link is closed, or its very first try fails.
    fn connect(&mut self) -> Option<Connection> {
        let mut report_at = Some(Instant::now() + REPORT_TROUBLE_AFTER);
        while !self.is_closed() {
            match self.try_to_connect() {
                Ok(connection) => return connection,
                Err(cause) if !self.has_met => {
                    self.events.send(LinkEvent::Failed(cause));
                    return None;
                }
                Err(cause) if report_at.take_if(|due| *due <= Instant::now()).is_some() => {
                    self.events.send(LinkEvent::Trouble(cause));
                }
                Err(_) => thread::sleep(RECONNECT_AFTER),
            }
        }
        None
    }

    /// A host's try lasts until the guest comes, or the link is closed.
    fn try_to_connect(&mut self) -> Result<Option<Connection>, Invalid> {
        let Role::Host { listen, guest } = self.ticket.role else { return dial::call_host(&self.ticket).map(Some) };
        let waited = self
            .listener
            .take()
            .map_or_else(|| hosting::listen_at(listen), Ok)
            .and_then(|listener| listen::wait_for_guest(listener, &self.ticket, guest, &self.outbox.closing));
        let connection = waited.map_err(|error| invalid!("cannot wait at {listen}: {error}"))?;
        if let Some(connection) = &connection {
            self.ticket.admit(connection.friend.pass);
        }
        Ok(connection)
    }

    /// Carries messages both ways until the connection ends, and returns how it ended.
    fn converse(&mut self, connection: Connection) -> LinkEvent {
        let Connection { channel: Channel { mut writer, reader }, friend } = connection;
        self.has_met = true;
        while self.orders.try_recv().is_ok() {}
        if self.is_closed() {
            let _ = writer.send(&Message::Leave);
            return LinkEvent::Left;
        }
        self.events.send(LinkEvent::Up(friend));
        let Self { events, outbox, orders, .. } = self;
        thread::scope(|scope| {
            let reading = scope.spawn(|| {
                let end = read_messages(reader, outbox, events);
                let _ = outbox.orders.send(Order::LineEnded);
                end
            });
            write_messages(&mut writer, orders);
            writer.shut_down(Shutdown::Both);
            reading.join().unwrap_or(LinkEvent::Down)
        })
    }
}

fn write_messages(writer: &mut ChannelWriter, orders: &Receiver<Order>) {
    loop {
        let message = match orders.recv_timeout(PING_EVERY) {
            Ok(Order::Send(message)) => *message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            Ok(Order::Close) => {
                // To close a socket with unread bytes could throw away those that were sent last.
                writer.shut_down(Shutdown::Write);
                let _ = orders.recv_timeout(LONGEST_GOODBYE);
                return;
            }
            Ok(Order::LineEnded) | Err(RecvTimeoutError::Disconnected) => return,
        };
        if writer.send(&message).is_err() {
            return;
        }
    }
}

/// Passes on what arrives, and returns how the line ended.
fn read_messages(mut reader: ChannelReader, outbox: &Outbox, events: &EventSender) -> LinkEvent {
    loop {
        let started = Instant::now();
        for _ in 0..MOST_MESSAGES_A_SECOND {
            match reader.receive() {
                Ok(Some(Message::Ping | Message::Unknown)) => {}
                Ok(Some(Message::Leave)) => return LinkEvent::Left,
                Ok(Some(Message::Refuse { why })) => return LinkEvent::Failed(Message::cause(&why)),
                Ok(Some(message)) => events.send(LinkEvent::Received(message)),
                Ok(None) => {
                    let cause = invalid!("a message could not be read, so the older Tilefall may need an upgrade");
                    outbox.send(Message::Refuse { why: cause.0.clone() });
                    return LinkEvent::Failed(cause);
                }
                Err(_) => return LinkEvent::Down,
            }
        }
        thread::sleep(Duration::from_secs(1).saturating_sub(started.elapsed()));
    }
}
