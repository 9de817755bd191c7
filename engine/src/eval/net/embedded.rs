//! The networks that come with the engine.
//!
//! They are part of the program, unless it is built with `--cfg astragal_nets_apart`, as the static
//! site is. It then fetches each when a game first needs it.

use super::weights::Net;
use crate::error::Result;
use crate::rules::{Rules, Variant};
use std::sync::{Arc, OnceLock};

/// One of the files in `nets/`.
struct Slot {
    name: &'static str,
    file: Option<&'static [u8]>,
    net: OnceLock<Arc<Net>>,
}

macro_rules! slot {
    ($name:literal) => {{
        #[cfg(not(astragal_nets_apart))]
        const FILE: Option<&[u8]> = Some(include_bytes!(concat!("../../../nets/", $name, ".net")));
        #[cfg(astragal_nets_apart)]
        const FILE: Option<&[u8]> = None;
        static SLOT: Slot = Slot { name: $name, file: FILE, net: OnceLock::new() };
        Some(&SLOT)
    }};
}

fn slot(rules: &Rules) -> Option<&'static Slot> {
    match rules.variant() {
        Variant::Chess => None,
        Variant::Battle if rules.king_is_goal() => slot!("battle-king"),
        Variant::Battle => slot!("battle"),
        Variant::Chance => slot!("chance"),
        Variant::Trickster => slot!("trickster"),
    }
}

/// The name of the network for some rules, if the program lacks it and has not been supplied with it.
pub fn missing_net(rules: &Rules) -> Option<&'static str> {
    let slot = slot(rules)?;
    (slot.file.is_none() && slot.net.get().is_none()).then_some(slot.name)
}

/// Gives the whole program the file of the network that is [missing](missing_net) for some rules.
pub fn supply_net(rules: &Rules, file: &[u8]) -> Result<()> {
    if let Some(slot) = slot(rules).filter(|slot| slot.file.is_none()) {
        let net = Arc::new(Net::from_bytes(file)?);
        slot.net.get_or_init(|| net);
    }
    Ok(())
}

impl Net {
    /// The network for some rules; none for plain chess. It is unpacked on first use.
    pub fn embedded(rules: &Rules) -> Option<Arc<Self>> {
        let slot = slot(rules)?;
        let Some(file) = slot.file else { return slot.net.get().cloned() };
        let unpack = || Arc::new(Net::from_bytes(file).expect("the file is sound"));
        Some(Arc::clone(slot.net.get_or_init(unpack)))
    }
}
