//! The line to a friend as a game sees it: messages go out and events come in, and nothing blocks.

use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::Duration;

use super::invitation::Secret;
use super::keeper::{EventSender, Keeper};
use super::listen::Cancellation;
use super::{Greeting, Hosting, Invitation, Message, Role, Ticket};
use crate::engine::{Invalid, PlayerName, invalid};
use crate::jobs::lock;
use crate::store::Identity;

/// How long leaving waits for the friend to have read the last message.
pub(super) const LONGEST_GOODBYE: Duration = Duration::from_millis(500);
/// Messages beyond this wait in the network's buffers, which in the end stops their sender.
const MOST_UNREAD: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum LinkEvent {
    /// The friend is there, for the first time or again. What was sent before may be lost.
    Up(Greeting),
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
    pub hosting: Hosting,
    hooks: Option<Hooks>,
    open_lines: Arc<OpenLines>,
}

#[derive(Clone)]
struct Hooks {
    /// Called on the link's threads, once an event is ready to be read.
    on_event: EventHook,
    start_keeper: Arc<dyn Fn(Keeper) + Send + Sync>,
}

/// Counts the connections that are open.
#[derive(Default)]
pub(super) struct OpenLines {
    count: Mutex<usize>,
    has_fallen: Condvar,
}

impl OpenLines {
    pub fn count_during<T>(&self, conversation: impl FnOnce() -> T) -> T {
        *lock(&self.count) += 1;
        let outcome = conversation();
        *lock(&self.count) -= 1;
        self.has_fallen.notify_all();
        outcome
    }
}

impl Network {
    pub fn tcp(on_event: impl Fn(&LinkEvent) + Send + Sync + 'static) -> Self {
        Self::with_keepers(on_event, |keeper| _ = thread::spawn(move || keeper.run()))
    }

    pub(super) fn with_keepers(
        on_event: impl Fn(&LinkEvent) + Send + Sync + 'static,
        start_keeper: impl Fn(Keeper) + Send + Sync + 'static,
    ) -> Self {
        let hooks = Hooks { on_event: Arc::new(on_event), start_keeper: Arc::new(start_keeper) };
        Self { hooks: Some(hooks), ..Self::default() }
    }

    /// Gives the last messages of the links that were dropped a moment to arrive, before the program ends.
    pub fn finish(&self) {
        let OpenLines { count, has_fallen } = &*self.open_lines;
        drop(has_fallen.wait_timeout_while(lock(count), LONGEST_GOODBYE, |count| *count > 0));
    }

    fn hooks(&self) -> Result<Hooks, Invalid> {
        self.hooks.clone().ok_or_else(|| invalid!("there is no network here"))
    }

    /// Opens a port and waits for a friend.
    pub fn invite(&self, identity: Identity, name: PlayerName, title: String) -> Result<(Link, Ticket), Invalid> {
        let hooks = self.hooks()?;
        let (listener, listen) = self.hosting.open_port()?;
        let invitation = Invitation {
            host: name,
            title,
            addresses: self.hosting.addresses(listen),
            secret: Secret::fresh()?,
            host_id: Some(identity.id),
        };
        let ticket = Ticket::new(Role::Host { listen, guest: None }, name, identity, invitation);
        Ok((self.start(&ticket, Some(listener), false, hooks), ticket))
    }

    /// Connects to a host. If that fails, so does the link.
    pub fn accept(&self, ticket: &Ticket) -> Result<Link, Invalid> {
        Ok(self.start(ticket, None, false, self.hooks()?))
    }

    /// Waits for a friend or calls them, for as long as it takes. A host's invitation is brought up to date, since
    /// their address may have changed.
    pub fn reconnect(&self, ticket: &mut Ticket) -> Result<Link, Invalid> {
        let hooks = self.hooks()?;
        let mut listener = None;
        if let Role::Host { listen, .. } = &mut ticket.role {
            let is_in_use =
                |wanted: SocketAddr| wanted.ip() == listen.ip() && [0, listen.port()].contains(&wanted.port());
            if self.hosting.listen.is_some_and(|wanted| !is_in_use(wanted)) {
                let (opened, address) = self.hosting.open_port()?;
                listener = Some(opened);
                *listen = address;
            }
            ticket.invitation.lead_to(self.hosting.addresses(*listen));
            ticket.invitation.host_id = ticket.player;
        }
        Ok(self.start(ticket, listener, true, hooks))
    }

    fn start(&self, ticket: &Ticket, listener: Option<TcpListener>, has_met: bool, hooks: Hooks) -> Link {
        let (order_sender, orders) = mpsc::channel();
        let (event_sender, events) = mpsc::sync_channel(MOST_UNREAD);
        let outbox = Outbox { orders: order_sender, closing: Arc::default() };
        let keeper = Keeper {
            ticket: ticket.clone(),
            listener,
            has_met,
            outbox: outbox.clone(),
            orders,
            events: EventSender { events: event_sender, on_event: hooks.on_event },
            open_lines: Arc::clone(&self.open_lines),
        };
        (hooks.start_keeper)(keeper);
        Link { outbox, events, next: None }
    }
}

pub(super) enum Order {
    Send(Box<Message>),
    Close,
    /// From the thread that reads.
    LineEnded,
}

/// The end of a link that a game holds. Dropping it closes the line. Unless [`Message::Leave`] went before, the friend
/// then waits for the player to come back.
pub struct Link {
    outbox: Outbox,
    events: Receiver<LinkEvent>,
    /// The event that ended [`Link::wait`].
    next: Option<LinkEvent>,
}

/// Takes orders from any thread.
#[derive(Clone)]
pub(super) struct Outbox {
    pub orders: Sender<Order>,
    pub closing: Arc<Cancellation>,
}

impl Outbox {
    pub fn send(&self, message: Message) {
        let _ = self.orders.send(Order::Send(Box::new(message)));
    }
}

impl Link {
    /// While the line is down, the message is lost.
    pub fn send(&self, message: Message) {
        self.outbox.send(message);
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
        self.outbox.closing.cancel();
        let _ = self.outbox.orders.send(Order::Close);
    }
}
