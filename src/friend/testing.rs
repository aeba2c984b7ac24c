//! Two links that are joined in memory, so that sessions and screens can play each other without a socket.

use std::sync::mpsc::{Receiver, SyncSender};

use super::invitation::Secret;
use super::link::Order;
use super::{Invitation, Link, LinkEvent, Message, Network, Role, Ticket};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;

/// Carries messages only when it is told to.
pub struct Wire {
    ends: [(Receiver<Order>, SyncSender<LinkEvent>); 2],
    tickets: [Ticket; 2],
}

pub fn invitation() -> Invitation {
    Invitation {
        host: "Ann".parse().unwrap(),
        title: "Drop · Versus".into(),
        addresses: vec!["127.0.0.1:7457".parse().unwrap(), "[::1]:7457".parse().unwrap()],
        secret: Secret([7; 32]),
    }
}

impl Wire {
    /// Returns a wire that is up, with the link and the ticket of its host Ann and of its guest Bob.
    pub fn new() -> (Self, [(Link, Ticket); 2]) {
        let host_role = Role::Host { listen: "127.0.0.1:7457".parse().unwrap(), guest: None };
        let tickets = [(host_role, "Ann"), (Role::Guest, "Bob")]
            .map(|(role, name)| Ticket::new(role, name.parse().unwrap(), invitation()));
        let (host, host_orders, host_events) = Link::unconnected(&Network::default());
        let (guest, guest_orders, guest_events) = Link::unconnected(&Network::default());
        let wire = Self { ends: [(host_orders, host_events), (guest_orders, guest_events)], tickets: tickets.clone() };
        wire.connect();
        let [host_ticket, guest_ticket] = tickets;
        (wire, [(host, host_ticket), (guest, guest_ticket)])
    }

    fn connect(&self) {
        for side in [HOST, GUEST] {
            let other = &self.tickets[1 - side];
            self.tell(side, LinkEvent::Up { name: other.name, pass: other.pass });
        }
    }

    pub fn tell(&self, side: usize, event: LinkEvent) {
        let _ = self.ends[side].1.send(event);
    }

    /// Delivers what has been sent so far.
    pub fn carry(&self) {
        for side in [HOST, GUEST] {
            for order in self.ends[side].0.try_iter() {
                let Order::Send(message) = order else { continue };
                let event = match Message::read(&message.write()).unwrap() {
                    Message::Leave => LinkEvent::Left,
                    Message::Refuse { why } => LinkEvent::Failed(Message::cause(&why)),
                    message => LinkEvent::Received(message),
                };
                self.tell(1 - side, event);
            }
        }
    }

    /// Loses what has been sent so far, and connects again.
    pub fn cut(&self) {
        for side in [HOST, GUEST] {
            while self.ends[side].0.try_recv().is_ok() {}
            self.tell(side, LinkEvent::Down);
        }
        self.connect();
    }
}
