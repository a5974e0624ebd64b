//! What one person's way to a site may share with another's.

use crate::{
    CaveatKind, Context, Interface, InterfaceKind, LocalLink, PathEnd, Side, SourceKind, is_private, records,
};
use std::net::IpAddr;

records! {
    /// What redaction leaves of each address: one byte of a hash. Equal addresses get equal marks, and so does one
    /// in 256 of all others, so a mark does not lead back to its address.
    #[derive(Copy)]
    pub struct RouteMarks {
        pub vpn: Option<u8>,
        pub proxy: Option<u8>,
        pub resolver: Option<u8>,
        pub network: Option<u8>,
    }
}

/// FNV-1a, folded. It must never change, since marks of different versions are compared.
pub fn mark_of(address: IpAddr) -> u8 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    address.to_string().bytes().fold(0x811c_9dc5, step).to_be_bytes().into_iter().fold(0, |a, b| a ^ b)
}

fn prefix(address: IpAddr, v4_bits: u32, v6_bits: u32) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V4(ip) => (ip.to_bits() & !(u32::MAX >> v4_bits)).to_be_bytes().into(),
        IpAddr::V6(ip) => (ip.to_bits() & !(u128::MAX >> v6_bits)).to_be_bytes().into(),
    }
}

impl Side {
    fn link(&self) -> Option<&LocalLink> {
        self.path.as_ref()?.link.as_ref()
    }

    /// A browser does not tell its own address, but a request that was tested alone does.
    fn interface(&self) -> Option<&Interface> {
        self.with_nested().find_map(|side| side.context.as_ref()?.interface.as_ref())
    }

    fn routers(&self) -> impl Iterator<Item = IpAddr> {
        let hops = self.path.iter().flat_map(|path| &path.hops);
        hops.filter(|hop| !hop.is_end).filter_map(|hop| hop.address)
    }

    pub fn uses_vpn(&self) -> Option<bool> {
        self.link().map(|link| link.vpn).or(self.interface().map(|interface| interface.vpn))
    }

    pub fn link_kind(&self) -> Option<InterfaceKind> {
        self.link().map(|link| link.kind).or(self.interface().map(|interface| interface.kind))
    }

    pub fn uses_proxy(&self) -> bool {
        self.with_nested().any(|side| {
            side.hops.last().is_some_and(|hop| hop.proxy.is_some())
                || side.has_caveat(CaveatKind::ViaProxy)
                || side.path.as_ref().is_some_and(|path| path.end == PathEnd::Proxy)
        })
    }

    /// `None` for a file that shows no proxy, since a HAR or a capture need not.
    pub fn known_to_use_proxy(&self) -> Option<bool> {
        Some(self.uses_proxy()).filter(|uses| *uses || self.source.kind == SourceKind::Url)
    }

    /// The range from which the VPN hands out its addresses.
    pub fn vpn_range(&self) -> Option<IpAddr> {
        let inside = self.client.map(|client| client.ip()).or(self.routers().next());
        inside.filter(|_| self.uses_vpn() == Some(true)).map(|address| prefix(address, 16, 48))
    }

    pub fn proxy_address(&self) -> Option<IpAddr> {
        let of_page = || self.load.as_ref()?.requests.iter().find(|request| request.is_proxied)?.server;
        self.server.filter(|_| self.uses_proxy()).map(|server| server.ip()).or_else(of_page)
    }

    /// One on this computer only passes questions on.
    pub fn resolver(&self) -> Option<IpAddr> {
        let Context { dns_servers, .. } = self.context.as_ref()?;
        dns_servers.first().copied().filter(|server| !server.is_loopback())
    }

    /// By the provider's first router where that is known, since most homes have the same private range.
    pub fn network(&self) -> Option<IpAddr> {
        let outside = self.routers().find(|router| !is_private(*router));
        outside.or(self.client.map(|client| client.ip())).map(|address| prefix(address, 24, 64))
    }

    pub fn marks(&self) -> RouteMarks {
        let [vpn, proxy, resolver, network] =
            [self.vpn_range(), self.proxy_address(), self.resolver(), self.network()]
                .map(|it| it.map(mark_of));
        RouteMarks { vpn, proxy, resolver, network }
    }

    /// See [`Context::computer`].
    pub fn computer(&self) -> Option<&str> {
        self.context.as_ref()?.computer.as_deref()
    }
}
