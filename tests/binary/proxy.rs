//! A bad line on loopback: it delays, splits and cuts what it carries.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use tilefall::workshop::{Rng, Seed};

pub struct Proxy {
    pub address: SocketAddr,
    listener: Option<TcpListener>,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    /// Everything is swallowed, and no connection is closed.
    is_dead: AtomicBool,
    is_dropped: AtomicBool,
    cuts: AtomicU32,
}

impl Proxy {
    pub fn new() -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        Self { address: listener.local_addr().unwrap(), listener: Some(listener), state: Arc::default() }
    }

    /// Leads callers to `port`. With a seed, it cuts each connection after some hundred bytes.
    pub fn lead_to(&mut self, port: u16, seed: Option<Seed>) {
        let listener = self.listener.take().unwrap();
        let state = Arc::clone(&self.state);
        thread::spawn(move || {
            let mut rng = Rng::new(seed.unwrap_or(Seed(0)));
            for caller in listener.incoming().flatten().take_while(|_| !state.is_dropped.load(Relaxed)) {
                let Ok(host) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) else { continue };
                for (from, to) in [(&caller, &host), (&host, &caller)] {
                    let lifetime = if seed.is_some() { 100 + rng.below(2500) } else { usize::MAX };
                    let (from, to, rng, state) =
                        (from.try_clone().unwrap(), to.try_clone().unwrap(), rng.fork(), Arc::clone(&state));
                    thread::spawn(move || carry(from, to, lifetime, rng, &state));
                }
            }
        });
    }

    pub fn set_dead(&self, is_dead: bool) {
        self.state.is_dead.store(is_dead, Relaxed);
    }

    pub fn cuts(&self) -> u32 {
        self.state.cuts.load(Relaxed)
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.state.is_dropped.store(true, Relaxed);
        // This wakes the thread that accepts.
        let _ = TcpStream::connect(self.address);
    }
}

/// Copies up to `lifetime` bytes in small pieces, and then cuts both ways.
fn carry(mut from: TcpStream, mut to: TcpStream, mut lifetime: usize, mut rng: Rng, state: &State) {
    let _ = to.set_nodelay(true);
    let mut buffer = [0; 64];
    while let Ok(length @ 1..) = from.read(&mut buffer[..(1 + rng.below(64)).min(lifetime)]) {
        thread::sleep(Duration::from_micros(rng.below(2000) as u64));
        if !state.is_dead.load(Relaxed) && to.write_all(&buffer[..length]).is_err() {
            break;
        }
        lifetime -= length;
    }
    if lifetime == 0 {
        state.cuts.fetch_add(1, Relaxed);
    }
    if !state.is_dead.load(Relaxed) {
        let _ = from.shutdown(Shutdown::Both);
        let _ = to.shutdown(Shutdown::Both);
    }
}
