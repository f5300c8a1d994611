//! Chooses the full profile's network: `nets/full.nnue`, or the file that `INLAY_EVALFILE` names.

use std::env;
use std::path::Path;

fn main() {
    let own = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("nets/full.nnue");
    let path =
        env::var_os("INLAY_EVALFILE").filter(|path| !path.is_empty()).map_or(own, Into::into);
    println!("cargo::rerun-if-env-changed=INLAY_EVALFILE");
    println!("cargo::rustc-env=INLAY_FULL_NETWORK={}", path.display());
}
