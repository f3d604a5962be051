//! Keeps the generated pages of the manual true.

use std::{env, fs, path::Path};

#[test]
fn the_node_reference_matches_the_table_of_kinds() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    // A published package has no manual beside it.
    if package.join("Cargo.toml.orig").exists() {
        return;
    }
    let (path, fresh) = (package.join("../../docs/nodes.md"), arbory_compiler::node_reference());
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n") == fresh,
        "docs/nodes.md is stale; run `UPDATE_DOCS=1 cargo test -p arbory-compiler --test docs`"
    );
}
