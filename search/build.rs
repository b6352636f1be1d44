//! Notes how the kernels are optimised, which may differ from the program around them.

fn main() {
    let level = std::env::var("OPT_LEVEL").unwrap_or_default();
    println!("cargo::rustc-env=QUADER_OPT_LEVEL={level}");
    println!("cargo::rerun-if-changed=build.rs");
}
