//! The items and features of each published library.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Listing;
use crate::product;
use crate::shell::{self, cargo};

pub fn list() -> Result<BTreeMap<String, Listing>> {
    let mut libraries = product::published_crates()?;
    libraries.retain(|library| library.is_library);

    // A folder of its own, because RUSTC_BOOTSTRAP makes some build scripts run again.
    let target = shell::target_dir().join("api");
    let mut doc = cargo("doc --locked --no-deps --lib --all-features --target-dir");
    doc.arg(&target).args(libraries.iter().flat_map(|library| ["-p", &library.name]));
    doc.env("RUSTC_BOOTSTRAP", "1").env_remove("CARGO_ENCODED_RUSTDOCFLAGS");
    shell::run(doc.env("RUSTDOCFLAGS", "-Zunstable-options --output-format json"))?;

    let mut listings = BTreeMap::new();
    for library in libraries {
        let json = target.join(format!("doc/{}.json", library.name.replace('-', "_")));
        let mut list = cargo("run --quiet --locked -p xtask --features list-api --bin list-api");
        let items = shell::read(list.arg(json))?;
        let features = library.metadata["features"].as_object().into_iter().flatten();
        let features = features.map(|(name, _)| format!("feature {name}"));
        let listing = items.lines().map(str::to_owned).chain(features).collect();
        listings.insert(format!("{}.txt", library.name), listing);
    }
    Ok(listings)
}
