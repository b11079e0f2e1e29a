//! The shipped assets are embedded, so a change to them must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
