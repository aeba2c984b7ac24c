//! The port on which a host waits, and the addresses at which a friend can reach it.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use if_addrs::Interface;
use socket2::{Domain, Socket, Type};

use super::invitation::{Address, MOST_ADDRESSES};
use crate::engine::{Invalid, invalid};
use crate::platform;

/// The same port each time, so that a router or a firewall needs to be told only once.
const USUAL_PORT: u16 = 7457;
const BACKLOG: i32 = 128;
/// How containers and virtual machines name their networks, which lead nowhere beyond this computer.
const INNER_NETWORKS: [&str; 13] =
    ["docker", "br-", "veth", "virbr", "lxc", "lxd", "incus", "podman", "cni", "vmnet", "vboxnet", "bridge", "vmware"];

/// Where a host waits, and what the invitation names, if the player has said.
#[derive(Clone, Debug, Default)]
pub struct Hosting {
    pub listen: Option<SocketAddr>,
    pub address: Option<Address>,
}

impl Hosting {
    pub(super) fn open_port(&self) -> Result<(TcpListener, SocketAddr), Invalid> {
        let wanted = self.listen.unwrap_or((Ipv6Addr::UNSPECIFIED, USUAL_PORT).into());
        // A tunnel leads to one port, and another would not do.
        let may_move = self.listen.is_none() && self.address.is_none();
        let opened = match listen_at(wanted) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && may_move => listen_at((wanted.ip(), 0).into()),
            opened => opened,
        };
        opened
            .and_then(|listener| listener.local_addr().map(|address| (listener, address)))
            .map_err(|error| invalid!("cannot wait at {wanted}: {error}; choose another address or port with --listen"))
    }

    /// The addresses at which a friend can reach a port that is open at `local`.
    pub(super) fn addresses(&self, local: SocketAddr) -> Vec<Address> {
        if let Some(address) = &self.address {
            return vec![address.clone()];
        }
        let mut hosts = vec![local.ip()];
        if local.ip().is_unspecified() {
            let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
            interfaces.retain(|found| local.is_ipv6() || found.ip().is_ipv4());
            hosts = likeliest_first(interfaces);
        }
        hosts.into_iter().map(|host| Address(SocketAddr::new(host, local.port()).to_string())).collect()
    }
}

/// Opens a port, for the first time or again. `[::]` stands for every address of both families, or of IPv4 where the
/// system has no other.
pub(super) fn listen_at(address: SocketAddr) -> io::Result<TcpListener> {
    if address.ip() != Ipv6Addr::UNSPECIFIED {
        return TcpListener::bind(address);
    }
    let for_both =
        Socket::new(Domain::IPV6, Type::STREAM, None).ok().filter(|socket| socket.set_only_v6(false).is_ok());
    let Some(socket) = for_both else { return TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port())) };
    socket.set_reuse_address(platform::PORTS_LINGER)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// Chooses the addresses for an invitation. Without a network, that is the loopback.
fn likeliest_first(mut interfaces: Vec<Interface>) -> Vec<IpAddr> {
    interfaces.retain(|found| found.is_oper_up() && !found.is_link_local());
    if interfaces.iter().any(|found| !found.is_loopback()) {
        interfaces.retain(|found| !found.is_loopback());
    }
    let mut ranked = Vec::new();
    for (nth, found) in interfaces.iter().enumerate() {
        let is_inner = INNER_NETWORKS.iter().any(|start| found.name.to_lowercase().starts_with(start));
        // Whatever its name, a bridge has the first address of its network, which on a LAN is the router's.
        let is_first_of_network = match found.ip() {
            IpAddr::V4(ip) => ip.octets()[3] == 1,
            IpAddr::V6(ip) => ip.segments()[7] == 1,
        };
        // One interface can have enough temporary IPv6 addresses to crowd out the others.
        let is_alike = |other: &&Interface| other.name == found.name && other.ip().is_ipv6() == found.ip().is_ipv6();
        let earlier_alike = interfaces[..nth].iter().filter(is_alike).count();
        ranked.push((is_inner, earlier_alike, is_first_of_network && !found.is_p2p(), found.ip()));
    }
    ranked.sort();
    if ranked.is_empty() {
        return vec![Ipv4Addr::LOCALHOST.into()];
    }
    ranked.into_iter().take(MOST_ADDRESSES).map(|(.., ip)| ip).collect()
}

// On Windows an `Interface` has other fields.
#[cfg(all(test, unix))]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr, Ifv6Addr};

    use super::*;

    /// Takes lines such as `eth0 10.0.0.2` and `br0 10.1.0.1 down`.
    fn chosen(lines: &[String]) -> Vec<String> {
        let interface = |line: &String| {
            let words: Vec<&str> = line.split(' ').collect();
            let addr = match words[1].parse().unwrap() {
                IpAddr::V4(ip) => IfAddr::V4(Ifv4Addr { ip, netmask: ip, prefixlen: 24, broadcast: None }),
                IpAddr::V6(ip) => IfAddr::V6(Ifv6Addr { ip, netmask: ip, prefixlen: 64, broadcast: None }),
            };
            let oper_status = if words.contains(&"down") { IfOperStatus::Down } else { IfOperStatus::Up };
            Interface { name: words[0].into(), addr, index: None, oper_status, is_p2p: false, mac_addr: None }
        };
        likeliest_first(lines.iter().map(interface).collect()).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn what_a_friend_can_reach_comes_first_and_nothing_that_is_down() {
        for crowd in ["br-N 172.1N.0.2", "netN 172.1N.0.1", "eth0 2001:db8::aN"] {
            let mut lines: Vec<String> = (0..9).map(|nth| crowd.replace('N', &nth.to_string())).collect();
            lines.extend(["lo 127.0.0.1", "eth1 10.0.0.9 down", "eth0 192.168.1.5", "wg0 fd00::2"].map(String::from));
            let addresses = chosen(&lines);
            assert!(addresses[0] == "192.168.1.5" && addresses[..3].contains(&"fd00::2".into()), "{addresses:?}");
            assert!(addresses.len() == MOST_ADDRESSES && !addresses.contains(&"10.0.0.9".into()));
        }
    }

    #[test]
    fn the_loopback_is_named_only_for_want_of_another() {
        assert_eq!(chosen(&["lo 127.0.0.1", "eth0 2001:db8::1"].map(String::from)), ["2001:db8::1"]);
        assert_eq!(chosen(&["lo ::1", "eth0 10.0.0.9 down"].map(String::from)), ["::1"]);
    }

    #[test]
    fn one_port_takes_both_families() {
        let listener = listen_at("[::]:0".parse().unwrap()).unwrap();
        for host in ["127.0.0.1", "::1"].into_iter().filter(|&host| TcpListener::bind((host, 0)).is_ok()) {
            assert!(std::net::TcpStream::connect((host, listener.local_addr().unwrap().port())).is_ok(), "{host}");
        }
    }
}
