//! Chooses the full profile's network: `nets/full.nnue`, or the file that `INLAY_EVALFILE` names.
//! It also tells Arm's microcontrollers apart, which stable Rust's `target_feature` doesn't.

use std::env;
use std::path::Path;

fn main() {
    let own = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("nets/full.nnue");
    let path =
        env::var_os("INLAY_EVALFILE").filter(|path| !path.is_empty()).map_or(own, Into::into);
    println!("cargo::rerun-if-env-changed=INLAY_EVALFILE");
    println!("cargo::rustc-env=INLAY_FULL_NETWORK={}", path.display());

    let target = env::var("TARGET").unwrap();
    for (name, prefix) in [("scarce_flash", "thumbv6m-"), ("arm_dsp", "thumbv7em-")] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if target.starts_with(prefix) {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
