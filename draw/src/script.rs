//! Joins JavaScript modules into one script that a page can hold.

/// The named files of a folder in `assets`, as one text.
macro_rules! assets {
    ($folder:literal: $($name:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $folder, "/", $name))),+)
    };
}
pub(crate) use assets;

/// `modules` without imports and exports. Each must come after those that it imports, an import
/// must fit on a line, and top-level names must differ across modules.
pub fn join(modules: &str) -> String {
    let lines = modules.lines().filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}
