//! Where the server can be reached, and the checks of `Host` and `Origin`.
//!
//! Any website can make its visitor's browser send requests to loopback. `Origin` gives those away. A
//! website can also point its own name at loopback (DNS rebinding), and then `Host` does.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use axum::http::Uri;
use axum::http::uri::Authority;

/// The address at which a proxy or a tunnel offers the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    /// As a browser writes it: `https://example.org`.
    origin: String,
    host: String,
    /// Empty, or with a slash before it and none after it.
    path: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WANTED: &str = "write the address that your proxy or tunnel gives you, such as \
                              https://games.example.org or https://example.org/capone";
        let uri: Uri = text.trim().parse().map_err(|_| WANTED)?;
        let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(WANTED)?;
        let usual_port = match scheme {
            "http" => 80,
            "https" => 443,
            _ => return Err(WANTED),
        };
        let (host, path) = (authority.host().to_lowercase(), uri.path().trim_end_matches('/'));
        let is_plain = path.chars().all(|it| it.is_ascii_alphanumeric() || "/-_.~".contains(it));
        let has_bad_port = authority.port_u16().is_none() && authority.as_str() != authority.host();
        if host.is_empty() || has_bad_port || !is_plain || text.contains(['?', '#', '@']) {
            return Err(WANTED);
        }
        let port = authority.port_u16().filter(|&port| port != usual_port);
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self { origin: format!("{scheme}://{host}{port}"), host, path: path.to_owned() })
    }
}

/// All the ways to the server.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) socket: SocketAddr,
    pub(crate) public: Option<PublicUrl>,
}

impl Address {
    /// The address for a browser on this computer, without a slash at its end.
    pub(crate) fn local(&self) -> String {
        let ip = Some(self.socket.ip()).filter(|ip| !ip.is_unspecified());
        self.at(ip.unwrap_or(Ipv4Addr::LOCALHOST.into()))
    }

    /// The address for other people, unless only this computer can reach the server.
    pub(crate) fn shared(&self) -> Option<String> {
        match self.socket.ip() {
            _ if self.public.is_some() => self.public(),
            ip if ip.is_loopback() => None,
            ip if ip.is_unspecified() => home_network_ip().map(|ip| self.at(ip)),
            ip => Some(self.at(ip)),
        }
    }

    /// The address of the proxy or the tunnel.
    pub(crate) fn public(&self) -> Option<String> {
        self.public.as_ref().map(|url| format!("{}{}", url.origin, url.path))
    }

    /// The folder in the public address, which a proxy may leave in its requests.
    pub(crate) fn public_path(&self) -> Option<&str> {
        self.public.as_ref().map(|url| url.path.as_str()).filter(|path| !path.is_empty())
    }

    fn at(&self, ip: IpAddr) -> String {
        format!("http://{}", SocketAddr::new(ip, self.socket.port()))
    }

    /// Whether a `Host` header means this server. Nobody can rebind a number, so any is safe. The port
    /// is not compared, since forwarding changes it.
    pub(crate) fn answers_to(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host().to_lowercase();
        let is_own_ip = |ip: IpAddr| ip.is_loopback() || !self.socket.ip().is_loopback();
        name == "localhost"
            || name.trim_matches(['[', ']']).parse().is_ok_and(is_own_ip)
            || self.public.as_ref().is_some_and(|url| url.host == name)
    }

    /// Whether an `Origin` header is that of one of this server's own pages.
    pub(crate) fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        origin.strip_prefix("http://") == Some(host)
            || self.public.as_ref().is_some_and(|url| url.origin == origin)
    }
}

/// This computer's address in a home network. Routers mostly give 192.168.x.x, while containers and VPNs
/// take the other private ranges.
fn home_network_ip() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let ips = interfaces.iter().filter_map(|it| match it.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    });
    ips.min_by_key(|ip| (!ip.is_private(), ip.octets()[0] != 192, ip.octets()[0] != 10))
        .map(IpAddr::V4)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(socket: &str, public: Option<&str>) -> Address {
        Address { socket: socket.parse().unwrap(), public: public.map(|it| it.parse().unwrap()) }
    }

    #[test]
    fn only_the_servers_own_names_are_answered() {
        let closed = address("127.0.0.1:80", None);
        let open = address("0.0.0.0:80", Some("HTTPS://Games.Example.org:443/capone/"));
        for host in ["localhost:80", "LOCALHOST", "127.0.0.1:9", "[::1]:80"] {
            assert!(closed.answers_to(host) && open.answers_to(host), "{host}");
        }
        for host in ["192.168.1.7:80", "games.example.org"] {
            assert!(!closed.answers_to(host) && open.answers_to(host), "{host}");
        }
        for host in ["", "example.org", "localhost.example.org", "127.0.0.1.example.org", "a b"] {
            assert!(!closed.answers_to(host) && !open.answers_to(host), "{host}");
        }
        assert_eq!((closed.shared(), open.local()), (None, "http://127.0.0.1:80".to_owned()));
        assert_eq!(open.shared().unwrap(), "https://games.example.org/capone");
        assert_eq!(address("192.168.1.7:81", None).shared().unwrap(), "http://192.168.1.7:81");
    }

    #[test]
    fn a_public_address_is_a_plain_one() {
        for text in [
            "",
            "example.org",
            "ftp://a.org",
            "https://",
            "https://a.org/?b",
            "https://a.org/{b}",
            "https://u:p@a.org",
            "https://a.org:99999",
        ] {
            assert!(text.parse::<PublicUrl>().is_err(), "{text}");
        }
    }
}
