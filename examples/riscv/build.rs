//! Relinks the firmware when its memory map changes.

fn main() {
    println!("cargo::rerun-if-changed=link.ld");
}
