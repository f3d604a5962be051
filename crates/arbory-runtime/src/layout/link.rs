//! From registered blobs to a [`Layout`].

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::expand::link_program;
use super::program::Layout;
use crate::blob::Blob;
use crate::codec::Writer;
use crate::error::Error;
use crate::linker::{Linker, Widths, shared_keys, wide_in};
use crate::model::TreeId;
use crate::registry::{Registered, Trees};
use crate::shared::Globals;

fn closures<'a>(trees: &'a Trees, roots: &[TreeId]) -> Result<Vec<Vec<&'a Registered>>, Error> {
    roots.iter().map(|&root| trees.closure(root)).collect()
}

/// Links trees to run on one agent, in this order. `wide_shared` has the labels of the wide shared keys and
/// events, unless they are the crowd's.
pub(crate) fn link_layout(
    trees: &Trees,
    globals: &mut Globals,
    roots: &[TreeId],
    (wide_keys, wide_shared): (&[u64], Option<&BTreeSet<u64>>),
    number: u64,
) -> Result<Layout, Error> {
    let closures = closures(trees, roots)?;
    let blobs = closures.iter().flatten().map(|it| &it.blob);
    let wide_shared = wide_in(blobs.clone(), wide_shared.unwrap_or(&globals.wide));
    let mut linker = Linker::new(trees, globals);
    linker.widths = Widths::new(
        trees,
        closures.iter().map(|closure| closure[0].blob.tree()),
        wide_keys,
        &wide_shared,
    );
    linker.lay_out_board(roots, blobs.map(Blob::tree))?;
    let (programs, depths): (Vec<_>, Vec<_>) =
        closures.iter().map(|closure| link_program(&mut linker, closure)).unzip();
    let fingerprint = Writer::hash(|out| {
        out.list(&programs, |out, program| out.long(program.outline.fingerprint));
        out.longs(wide_keys);
        out.longs(&wide_shared);
    });
    let Linker { board, code, room, needs, .. } = linker;
    let (schema, depth) = (Arc::new(room.schema), depths.into_iter().max().unwrap_or(0));
    Ok(Layout {
        programs,
        board,
        code,
        schema,
        needs,
        wide_keys: wide_keys.into(),
        wide_shared,
        depth,
        number,
        fingerprint,
    })
}

/// The error that [`link_layout`] would give, without linking.
pub(crate) fn check_link(trees: &Trees, roots: &[TreeId]) -> Result<(), Error> {
    shared_keys(closures(trees, roots)?.iter().flatten().map(|it| it.blob.tree())).map(drop)
}
