//! Two networks that are joined in memory, so that sessions and screens can play each other without a socket.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::invitation::Secret;
use super::keeper::Keeper;
use super::link::Order;
use super::{Invitation, Link, LinkEvent, Message, Network, Role, Ticket};
use crate::engine::PlayerId;
use crate::jobs::lock;
use crate::store::{Identity, Store};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

/// Stands in for the threads of two links. It connects and delivers only when it is told to.
#[derive(Default)]
pub struct Wire {
    ends: [End; 2],
    is_up: bool,
}

#[derive(Default)]
struct End {
    /// The link that this side's network has opened last, until the wire has seen it.
    opened: Arc<Mutex<Option<Keeper>>>,
    keeper: Option<Keeper>,
    /// What is on its way to this side.
    incoming: VecDeque<LinkEvent>,
}

pub fn invitation() -> Invitation {
    Invitation {
        host: "Ann".parse().unwrap(),
        title: "Drop · Versus".into(),
        addresses: vec!["127.0.0.1:7457".parse().unwrap(), "[::1]:7457".parse().unwrap()],
        secret: Secret([7; 32]),
        host_id: None,
    }
}

pub fn ticket(role: Role, name: &str) -> Ticket {
    let identity = Identity { id: PlayerId::from_random(1), secret: [1; 16] };
    Ticket::new(role, name.parse().unwrap(), identity, invitation())
}

impl Wire {
    pub fn network(&self, side: usize) -> Network {
        let opened = Arc::clone(&self.ends[side].opened);
        Network::with_keepers(|_| {}, move |keeper| *lock(&opened) = Some(keeper))
    }

    /// The link and the ticket of the host Ann, as if she had opened a port.
    pub fn invite(&self, store: &Store) -> (Link, Ticket) {
        let role = Role::Host { listen: "127.0.0.1:7457".parse().unwrap(), guest: None };
        let mut ticket = Ticket::new(role, "Ann".parse().unwrap(), store.identity().unwrap(), invitation());
        (self.network(HOST).reconnect(&mut ticket).unwrap(), ticket)
    }

    /// Puts what has been sent on its way, and notices the links that were dropped or opened.
    fn take_orders(&mut self) {
        for side in [HOST, GUEST] {
            let Some(keeper) = &self.ends[side].keeper else { continue };
            let is_closed = keeper.outbox.closing.is_cancelled();
            let orders: Vec<Order> = keeper.orders.try_iter().filter(|_| self.is_up).collect();
            for order in orders {
                let Order::Send(message) = order else { continue };
                let message = *message;
                self.ends[1 - side].incoming.push_back(match Message::read(&message.write()).unwrap() {
                    Message::Leave => LinkEvent::Left,
                    Message::Refuse { why } => LinkEvent::Failed(Message::cause(&why)),
                    message => LinkEvent::Received(message),
                });
            }
            if is_closed {
                self.ends[side].keeper = None;
                self.ends[side].incoming.clear();
                if std::mem::take(&mut self.is_up) {
                    self.ends[1 - side].incoming.push_back(LinkEvent::Down);
                }
            }
        }
        for end in self.ends.iter_mut().filter(|end| end.keeper.is_none()) {
            end.keeper = lock(&end.opened).take();
        }
    }

    /// Connects the two sides, if both are trying.
    pub fn connect(&mut self) {
        self.take_orders();
        let [End { keeper: Some(host), incoming: to_host, .. }, End { keeper: Some(guest), incoming: to_guest, .. }] =
            &mut self.ends
        else {
            return;
        };
        if !self.is_up && host.ticket.admit(guest.ticket.pass) {
            to_host.push_back(LinkEvent::Up(Message::hello(&guest.ticket).greeting().unwrap()));
            to_guest.push_back(LinkEvent::Up(Message::hello(&host.ticket).greeting().unwrap()));
            self.is_up = true;
        }
    }

    /// Delivers the next event that is on its way to a side. Returns whether there was one.
    pub fn deliver(&mut self, side: usize) -> bool {
        self.take_orders();
        let event = self.ends[side].incoming.pop_front();
        event.map(|event| self.tell(side, event)).is_some()
    }

    pub fn tell(&self, side: usize, event: LinkEvent) {
        if let Some(keeper) = &self.ends[side].keeper {
            let _ = keeper.events.events.send(event);
        }
    }

    /// Connects, and delivers all that has been sent so far.
    pub fn carry(&mut self) {
        self.connect();
        while self.deliver(HOST) || self.deliver(GUEST) {}
    }

    /// Ends the connection, and loses the messages that are on their way.
    pub fn cut(&mut self) {
        self.take_orders();
        if std::mem::take(&mut self.is_up) {
            for end in &mut self.ends {
                end.incoming.retain(|event| matches!(event, LinkEvent::Up(_) | LinkEvent::Down));
                end.incoming.push_back(LinkEvent::Down);
            }
        }
    }
}
