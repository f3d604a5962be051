//! From registered blobs to a [`Layout`]. The loader and the registry have checked everything
//! that this relies on, but for whether the trees agree on their agent keys.

mod behaviours;
mod board;
mod expand;
mod expression;
mod plans;
mod probes;
mod runs;
mod space;

use alloc::{string::String, sync::Arc, vec::Vec};

use self::space::Space;
use crate::blob::{self, KeyData, Query};
use crate::error::Error;
use crate::model::{Declaration, Scope, TreeId, Type};
use crate::nodes::{Host, RawNode};
use crate::program::{Board, Code, Layout, Operand, Program, Region};
use crate::registry::{Registered, Registry};
use crate::state::{Globals, Home, Name, Place, Record, Scratch, Stamp};

struct Linker<'a, H: Host> {
    registry: &'a Registry<H>,
    globals: &'a mut Globals,
    board: Board,
    code: Code<H>,
    space: Space,
    scratch: Scratch,
}

/// What the keys and game nodes of one tree mean at one call site.
struct Bound<'a, H: Host> {
    keys: &'a [KeyData],
    places: Vec<Place>,
    game_nodes: &'a [Declaration],
    raw_nodes: &'a [Arc<dyn RawNode<H>>],
    root: Option<TreeId>,
}

/// Links trees to run on one agent, in this order. The agent also has the `kept_keys`.
pub(crate) fn link<H: Host>(
    registry: &Registry<H>,
    globals: &mut Globals,
    trees: &[TreeId],
    kept_keys: Vec<(String, Type)>,
    number: u64,
) -> Result<Layout<H>, Error> {
    let closures = trees.iter().map(|&tree| registry.closure(tree));
    let closures = closures.collect::<Result<Vec<_>, _>>()?;
    let mut linker = Linker::new(registry, globals, Board::default());
    linker.lay_out_board(closures.iter().flatten().map(|it| it.blob.tree()), &kept_keys)?;
    let programs = closures.iter().map(|closure| linker.program(closure)).collect();
    Ok(linker.finish(programs, kept_keys, number))
}

/// The error that [`link`] would give, without linking.
pub(crate) fn check_link<H: Host>(registry: &Registry<H>, trees: &[TreeId]) -> Result<(), Error> {
    let closures = trees.iter().map(|&tree| registry.closure(tree));
    let closures = closures.collect::<Result<Vec<_>, _>>()?;
    board::shared_keys(closures.iter().flatten().map(|it| it.blob.tree())).map(drop)
}

/// Links an expression to be read on agents of `layout`, as a layout with that board and no trees.
pub(crate) fn link_query<H: Host>(
    registry: &Registry<H>,
    globals: &mut Globals,
    layout: &Layout<H>,
    query: &Query,
) -> Result<(Layout<H>, Operand, Type), Error> {
    let ty = blob::check_query(query).map_err(|problem| Error::BadQuery { problem })?;
    let resolve = |wanted| registry.nodes().resolve("(an expression)", None, wanted);
    let raw_nodes = query.game_nodes.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
    let find = |key: &KeyData| {
        let name = Name::new(&key.name);
        let place = match key.scope {
            Scope::Agent => layout.board.key(name.hash).map(|key| key.place),
            Scope::Global => globals
                .find_key(name)
                .map(|index| Place { ty: globals.value(index).ty(), home: Home::Global(index) }),
            _ => None,
        };
        match place {
            Some(place) if place.ty == key.ty => Ok(place),
            Some(Place { ty, .. }) => {
                Err(Error::WrongType { key: key.name.clone(), ty, given: key.ty })
            }
            None => Err(Error::unknown_key(name, key.scope)),
        }
    };
    let bound = Bound {
        keys: &query.keys,
        places: query.keys.iter().map(find).collect::<Result<_, _>>()?,
        game_nodes: &query.game_nodes,
        raw_nodes: &raw_nodes,
        root: None,
    };
    let mut linker = Linker::new(registry, globals, layout.board.clone());
    let operand = linker.operand(&bound, &query.expr, ty);
    Ok((linker.finish(Vec::new(), Vec::new(), layout.number), operand, ty))
}

impl<'a, H: Host> Linker<'a, H> {
    fn new(registry: &'a Registry<H>, globals: &'a mut Globals, board: Board) -> Self {
        let (code, space, scratch) = (Code::default(), Space::new(), Scratch::default());
        Self { registry, globals, board, code, space, scratch }
    }

    /// `closure` is a root tree, then all that it calls.
    fn program(&mut self, closure: &[&'a Registered<H>]) -> Program<H> {
        let root = closure[0];
        let (first_byte, first_slot) =
            (self.space.reserve(Region::HEADER_SIZE), self.space.heap.len());
        let bound = self.bind(root, root.blob.id(), |_| None);
        let interval = root.blob.tree().nodes[0].property(blob::Property::Interval);
        let rate = interval.map(|it| (self.seconds(&bound, it), self.space.reserve(Stamp::SIZE)));

        let (mut nodes, outline) = self.expand(root, &bound);
        self.scratch.answers = self.scratch.answers.max(nodes.len());
        let plans = plans::plan(&mut nodes, &self.code);
        let run_bytes = runs::place(&mut nodes, &self.code, self.space.bytes.len());
        self.space.reserve(run_bytes);

        Program {
            points: plans.points(&nodes),
            probes: plans.probes,
            prefixes: plans.prefixes,
            nodes,
            rate,
            region: Region {
                bytes: first_byte..self.space.bytes.len(),
                heap: first_slot..self.space.heap.len(),
            },
            tree: root.blob.id(),
            blobs: closure.iter().map(|it| it.blob.clone()).collect(),
            outline,
        }
    }

    fn finish(
        self,
        programs: Vec<Program<H>>,
        kept_keys: Vec<(String, Type)>,
        number: u64,
    ) -> Layout<H> {
        let Self { board, code, space, scratch, .. } = self;
        let Space { bytes: initial_bytes, heap: initial_heap } = space;
        Layout { programs, board, code, kept_keys, initial_bytes, initial_heap, scratch, number }
    }
}
