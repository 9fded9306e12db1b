//! Which addresses a hook may reach. Any player can set one, so without this it would be a way into
//! the host's own network.

use std::{
    fmt::Debug,
    net::IpAddr,
    sync::{Arc, LazyLock},
};

use anyhow::Context;
use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::Url;

use crate::settings::Settings;

pub const NOT_PUBLIC: &str = "it is not a public address, and the host has not allowed it";

/// From IANA's special-purpose registries, with multicast. The last three are all of IPv6 outside
/// `2000::/3`.
const SPECIAL: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 \
    192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 \
    203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20 ::/3 4000::/2 8000::/1";

static NOT_ROUTED: LazyLock<Vec<IpNet>> =
    LazyLock::new(|| networks(SPECIAL).expect("the tests below read it"));

/// The public internet, and the networks that the host allows.
#[derive(Clone)]
pub struct Reachable(Arc<[IpNet]>);

#[derive(Debug, thiserror::Error)]
#[error("{NOT_PUBLIC}")]
pub(super) struct NotPublic;

impl Reachable {
    pub fn of(settings: &Settings) -> anyhow::Result<Self> {
        Self::with(settings.private_hooks.as_deref().unwrap_or_default())
            .context("the private networks for hooks can't be used")
    }

    fn with(allowed: &str) -> anyhow::Result<Self> {
        Ok(Self(networks(allowed)?.into()))
    }

    fn admits(&self, address: IpAddr) -> bool {
        let is_in =
            |networks: &[IpNet]| networks.iter().any(|net| net.contains(&address.to_canonical()));
        is_in(&self.0) || !is_in(&NOT_ROUTED)
    }

    /// A name passes here, and is judged each time that it is resolved.
    pub fn parse(&self, typed: &str) -> Result<Url, String> {
        let url =
            Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or("a webhook's address starts with https://; paste all of it")?;
        match url.host() {
            Some(url::Host::Ipv4(address)) if !self.admits(address.into()) => {
                Err(NOT_PUBLIC.into())
            }
            Some(url::Host::Ipv6(address)) if !self.admits(address.into()) => {
                Err(NOT_PUBLIC.into())
            }
            _ => Ok(url),
        }
    }
}

/// The connection goes to the very addresses that were judged, so a name can't change in between.
impl Resolve for Reachable {
    fn resolve(&self, name: Name) -> Resolving {
        let reachable = self.clone();
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await?;
            let admitted = Vec::from_iter(found.filter(|found| reachable.admits(found.ip())));
            if admitted.is_empty() {
                return Err(NotPublic.into());
            }
            Ok(Box::new(admitted.into_iter()) as Addrs)
        })
    }
}

fn networks(list: &str) -> anyhow::Result<Vec<IpNet>> {
    let network = |word: &str| {
        let parsed = word.parse().ok().or_else(|| word.parse::<IpAddr>().ok().map(IpNet::from));
        parsed.with_context(|| format!("`{word}` is no address or network, such as 192.168.1.0/24"))
    };
    list.split([',', ' ']).filter(|word| !word.is_empty()).map(network).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(allowed: &str, addresses: &'static str) -> Vec<&'static str> {
        let reachable = Reachable::with(allowed).unwrap();
        addresses.split_whitespace().filter(|one| reachable.admits(one.parse().unwrap())).collect()
    }

    #[test]
    fn only_public_addresses_are_admitted() {
        let private = "0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.31.255.255 \
            192.168.0.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 \
            64:ff9b::a00:1 2002:a00:1:: 2001::1 fc00::1 fe80::1 ff02::1";
        assert_eq!(admitted("", private), [""; 0]);
        assert_eq!(admitted("", "9.9.9.9 172.32.0.1 ::ffff:9.9.9.9 2606:4700::1").len(), 4);
    }

    #[test]
    fn the_host_allows_only_the_networks_that_it_names() {
        let tried = "192.168.1.7 192.168.2.7 10.0.0.1 10.0.0.2";
        assert_eq!(admitted("192.168.1.0/24, 10.0.0.1", tried), ["192.168.1.7", "10.0.0.1"]);
        assert!(Reachable::with("my-network").is_err());
    }

    #[test]
    fn an_address_is_judged_however_it_is_spelt() {
        let reachable = Reachable::with("").unwrap();
        for host in ["2130706433", "0x7f.1", "[::ffff:7f00:1]", "example.org@127.0.0.1"] {
            assert_eq!(reachable.parse(&format!("http://{host}/")).unwrap_err(), NOT_PUBLIC);
        }
        assert!(reachable.parse("file:///hook").is_err());
        assert!(reachable.parse(" https://example.org/hook\n").is_ok());
    }
}
