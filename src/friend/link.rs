//! Keeps the line to a friend up, on threads of its own: it connects, sends, notices a dead line and connects again.

use std::net::{Shutdown, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::channel::{Channel, ChannelReader, ChannelWriter};
use super::invitation::Secret;
use super::ticket::Pass;
use super::{Hosting, Invitation, Message, Role, Ticket, dial, listen};
use crate::engine::{Invalid, PlayerName, invalid};

/// How often a waiting host looks for callers, and whether to stop.
pub(super) const POLL: Duration = Duration::from_millis(25);
const PING_EVERY: Duration = Duration::from_secs(2);
const RECONNECT_AFTER: Duration = Duration::from_millis(250);
/// A friend who has dropped out usually is back sooner, and until then the cause is no news.
const REPORT_TROUBLE_AFTER: Duration = Duration::from_secs(10);
/// How long leaving waits for the friend to have read the last message.
const LONGEST_GOODBYE: Duration = Duration::from_millis(500);
/// Messages beyond these limits wait in the network's buffers, which in the end stops their sender.
const MOST_MESSAGES_A_SECOND: u32 = 500;
const MOST_UNREAD: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum LinkEvent {
    /// The friend is there, for the first time or again. What was sent before may be lost.
    Up {
        name: PlayerName,
        pass: Pass,
    },
    Down,
    /// Why connecting again has failed so far. It is still being tried.
    Trouble(Invalid),
    Received(Message),
    /// The friend has left. This and `Failed` are the last event.
    Left,
    Failed(Invalid),
}

type EventHook = Arc<dyn Fn(&LinkEvent) + Send + Sync>;

/// The right to open sockets. The default has none, which is what a simulated screen gets.
#[derive(Clone, Default)]
pub struct Network {
    /// Called on the link's threads, once an event is ready to be read.
    on_event: Option<EventHook>,
    is_being_killed: Arc<AtomicBool>,
}

impl Network {
    pub fn tcp(on_event: impl Fn(&LinkEvent) + Send + Sync + 'static) -> Self {
        Self { on_event: Some(Arc::new(on_event)), ..Self::default() }
    }

    /// From now on a link closes without a goodbye, so that the friend waits for the player to come back.
    pub fn drop_out(&self) {
        self.is_being_killed.store(true, Relaxed);
    }

    fn hook(&self) -> Result<EventHook, Invalid> {
        self.on_event.clone().ok_or_else(|| invalid!("there is no network here"))
    }

    /// Opens a port and waits for a friend.
    pub fn invite(&self, hosting: &Hosting, name: PlayerName, title: String) -> Result<(Link, Ticket), Invalid> {
        let on_event = self.hook()?;
        let listener = hosting.open_port()?;
        let listen = listener.local_addr().map_err(|error| invalid!("cannot wait for a friend: {error}"))?;
        let invitation =
            Invitation { host: name, title, addresses: hosting.addresses(listen), secret: Secret::fresh()? };
        let ticket = Ticket::new(Role::Host { listen, guest: None }, name, invitation);
        Ok((self.start(&ticket, Some(listener), false, on_event), ticket))
    }

    /// Connects to a host. If that fails, so does the link.
    pub fn accept(&self, ticket: &Ticket) -> Result<Link, Invalid> {
        Ok(self.start(ticket, None, false, self.hook()?))
    }

    /// Waits for a friend or calls them, for as long as it takes.
    pub fn reconnect(&self, ticket: &Ticket) -> Result<Link, Invalid> {
        Ok(self.start(ticket, None, true, self.hook()?))
    }

    fn start(&self, ticket: &Ticket, listener: Option<TcpListener>, has_met: bool, on_event: EventHook) -> Link {
        let (link, orders, events) = Link::unconnected(self);
        let events = EventSender { events, on_event };
        let keeper = Keeper { ticket: ticket.clone(), listener, has_met, outbox: link.outbox.clone(), orders, events };
        thread::spawn(move || keeper.run());
        link
    }
}

pub(super) enum Order {
    Send(Message),
    /// Dropping the sender says that the line is closed.
    Close(Sender<()>),
    /// From the thread that reads.
    LineEnded,
}

/// The end of a link that a game holds. Dropping it leaves.
pub struct Link {
    pub(super) outbox: Outbox,
    events: Receiver<LinkEvent>,
    /// The event that ended [`Link::wait`].
    next: Option<LinkEvent>,
}

/// Takes messages from any thread. While the line is down they are lost.
#[derive(Clone)]
pub(super) struct Outbox {
    orders: Sender<Order>,
    is_closed: Arc<AtomicBool>,
    is_being_killed: Arc<AtomicBool>,
    /// Dropping the link does not close the line, since something else will.
    pub(super) outlives_link: bool,
}

impl Outbox {
    pub fn send(&self, message: Message) {
        let _ = self.orders.send(Order::Send(message));
    }

    pub fn is_being_killed(&self) -> bool {
        self.is_being_killed.load(Relaxed)
    }

    /// Says goodbye, and returns what waits until that has arrived.
    pub fn close(&self) -> impl FnOnce() + use<> {
        self.is_closed.store(true, Relaxed);
        if !self.is_being_killed() {
            self.send(Message::Leave);
        }
        let (sender, closed) = mpsc::channel();
        let _ = self.orders.send(Order::Close(sender));
        move || _ = closed.recv_timeout(LONGEST_GOODBYE)
    }
}

impl Link {
    /// A link, and the two ends that its threads hold.
    pub(super) fn unconnected(network: &Network) -> (Self, Receiver<Order>, SyncSender<LinkEvent>) {
        let (order_sender, orders) = mpsc::channel();
        let (event_sender, events) = mpsc::sync_channel(MOST_UNREAD);
        let is_being_killed = Arc::clone(&network.is_being_killed);
        let outbox = Outbox { orders: order_sender, is_closed: Arc::default(), is_being_killed, outlives_link: false };
        (Self { outbox, events, next: None }, orders, event_sender)
    }

    /// A guest's link that is up and leads nowhere, with its ticket and a way to feed it events. It is for the fuzzer.
    pub fn scripted() -> (Self, Ticket, SyncSender<LinkEvent>) {
        let (link, _, events) = Self::unconnected(&Network::default());
        let name = PlayerName::default();
        let invitation =
            Invitation { host: name, title: String::new(), addresses: Vec::new(), secret: Secret([0; 32]) };
        let _ = events.send(LinkEvent::Up { name, pass: Pass(0) });
        (link, Ticket::new(Role::Guest, name, invitation), events)
    }

    /// Returns the next event, if one has come.
    pub fn poll(&mut self) -> Option<LinkEvent> {
        self.next.take().or_else(|| self.events.try_recv().ok())
    }

    /// Waits until [`Link::poll`] has an event, or for `limit`.
    pub fn wait(&mut self, limit: Duration) {
        if self.next.is_none() {
            self.next = self.events.recv_timeout(limit).ok();
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if !self.outbox.outlives_link {
            drop(self.outbox.close());
        }
    }
}

/// A channel to the friend, who has said who they are.
pub(super) struct Connection {
    pub channel: Channel,
    pub name: PlayerName,
    pub pass: Pass,
}

struct EventSender {
    events: SyncSender<LinkEvent>,
    on_event: EventHook,
}

impl EventSender {
    fn send(&self, event: LinkEvent) {
        if self.events.send(event.clone()).is_ok() {
            (self.on_event)(&event);
        }
    }
}

/// The thread that connects and sends.
struct Keeper {
    ticket: Ticket,
    /// A port that is open already.
    listener: Option<TcpListener>,
    /// Before the first meeting a failure is worth reporting. After it, the friend is expected back.
    has_met: bool,
    outbox: Outbox,
    orders: Receiver<Order>,
    events: EventSender,
}

impl Keeper {
    fn run(mut self) {
        while let Some(connection) = self.connect() {
            let end = self.converse(connection);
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
        self.outbox.is_closed.load(Relaxed)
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
        let waited = self.listener.take().map_or_else(|| TcpListener::bind(listen), Ok).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok(listen::wait_for_guest(listener, &self.ticket, guest, &|| self.is_closed()))
        });
        let connection = waited.map_err(|error| invalid!("cannot wait at {listen}: {error}"))?;
        if let Some(connection) = &connection {
            self.ticket.role = Role::Host { listen, guest: Some(connection.pass) };
        }
        Ok(connection)
    }

    /// Carries messages both ways until the connection ends, and returns how it ended.
    fn converse(&mut self, connection: Connection) -> LinkEvent {
        let Connection { channel: Channel { mut writer, reader }, name, pass } = connection;
        self.has_met = true;
        while self.orders.try_recv().is_ok() {}
        if self.is_closed() {
            let _ = writer.send(&Message::Leave);
            return LinkEvent::Left;
        }
        self.events.send(LinkEvent::Up { name, pass });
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
            Ok(Order::Send(message)) => message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            Ok(Order::Close(_closed)) => {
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
