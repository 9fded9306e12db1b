//! Where a request came from, for the rate limits.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::{
    RequestPartsExt,
    extract::{ConnectInfo, FromRequestParts, rejection::ExtensionRejection},
    http::request::Parts,
};

use crate::app::App;

pub struct Client(pub IpAddr);

impl FromRequestParts<App> for Client {
    type Rejection = ExtensionRejection;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Self::Rejection> {
        let ConnectInfo(peer) = parts.extract::<ConnectInfo<SocketAddr>>().await?;
        let address = forwarded(parts).filter(|_| app.behind_proxy).unwrap_or(peer.ip());
        Ok(Self(match address.to_canonical() {
            // One household has a whole /64 to choose from.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }))
    }
}

/// Only the last entry is the proxy's own word. Those before it are the client's.
fn forwarded(parts: &Parts) -> Option<IpAddr> {
    let header = parts.headers.get_all("x-forwarded-for").iter().next_back()?;
    header.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}
