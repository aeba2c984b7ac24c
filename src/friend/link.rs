//! The line to a friend as a game sees it: messages go out and events come in, and nothing blocks.

use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::invitation::Secret;
use super::keeper::{EventSender, Keeper};
use super::ticket::Pass;
use super::{Hosting, Invitation, Message, Role, Ticket};
use crate::engine::{Invalid, PlayerName, invalid};

/// How long leaving waits for the friend to have read the last message.
pub(super) const LONGEST_GOODBYE: Duration = Duration::from_millis(500);
/// Messages beyond this wait in the network's buffers, which in the end stops their sender.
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

pub(super) type EventHook = Arc<dyn Fn(&LinkEvent) + Send + Sync>;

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
    pub orders: Sender<Order>,
    pub is_closed: Arc<AtomicBool>,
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
