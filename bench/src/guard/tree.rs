//! The guard's tree, as Arbory's drivers load it.

use arbory::builder::{build, node, selector, sequence, tree, wait};
use arbory::{Blob, Declaration};

use super::body::{ATTACK_REST, PATROL_REST};

/// Goes through bytes, as a shipped game's tree does.
pub fn blob(declarations: impl IntoIterator<Item = Declaration>) -> Blob {
    let cover = sequence([node("PickCover"), node("RunToCover")]);
    let fight = sequence([node("Approach"), node("Attack"), wait(ATTACK_REST)]);
    let guard = selector([
        sequence([node("HpLow"), cover]).dynamic(),
        sequence([node("EnemyNear"), fight]).dynamic(),
        sequence([node("PickWaypoint"), node("Walk"), wait(PATROL_REST)]),
    ]);
    let blobs = build([tree("guard").root(guard.dynamic())], declarations).expect("it compiles");
    Blob::from_bytes(&blobs[0].to_bytes()).expect("it loads")
}
