//! Who a request is from, for the purpose of limits.

use axum::http::HeaderMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

/// An IPv4 address, or an IPv6 /64, since one subscriber has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    pub(crate) fn at(address: IpAddr) -> Client {
        Client(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    /// Each proxy appends the address that it heard from. So the list is read from its end, and only for as long as a
    /// trusted proxy vouches for it: the rest is whatever the client cared to send.
    pub(crate) fn behind(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> Client {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|byte| *byte == b',')).map(parse);
        let mut address = peer;
        while proxies.contains(&address)
            && let Some(Some(earlier)) = hops.next()
        {
            address = earlier;
        }
        Client::at(address)
    }
}

fn parse(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip()));
    Some(address.ok()?.to_canonical())
}

impl std::fmt::Display for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_trusted_proxy_appended_is_believed() {
        let cases = [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("127.0.0.1", "192.0.2.9", "192.0.2.9"),
            ("127.0.0.1", "192.0.2.7, 192.0.2.9:4711", "192.0.2.9"),
            ("127.0.0.1", "é, 192.0.2.9, 127.0.0.1", "192.0.2.9"),
            ("127.0.0.1", "192.0.2.7, unknown", "127.0.0.1"),
            ("127.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
            ("127.0.0.1", "::ffff:192.0.2.9", "192.0.2.9"),
        ];
        for (peer, forwarded, client) in cases {
            let value = axum::http::HeaderValue::from_bytes(forwarded.as_bytes()).unwrap();
            let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), value)]);
            let found = Client::behind(peer.parse().unwrap(), &headers, &["127.0.0.1".parse().unwrap()]);
            assert_eq!(found.to_string(), client, "{forwarded} from {peer}");
        }
    }
}
