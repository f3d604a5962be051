//! From registered blobs to a [`Layout`]. The loader and the registry have checked everything
//! that this relies on, but for whether the trees agree on their agent keys.

mod behaviours;
mod board;
mod cases;
mod events;
mod expand;
mod expression;
mod plans;
mod probes;
mod run_ids;
mod runs;
mod scripts;
mod sleep;
mod space;
mod updates;
mod widths;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

pub(crate) use self::widths::wide_shared;
use self::{events::Poller, space::Space, widths::Widths};
use crate::blob::{self, Blob, KeyData, Query};
use crate::codec::Writer;
use crate::error::Error;
use crate::model::{Declaration, Entity, Scope, TreeId, Type};
use crate::nodes::{Host, Resolved};
use crate::program::{Board, Code, Inherited, Layout, Local, NO_NODE, Operand, Program, Region};
use crate::registry::{Registered, Registry};
use crate::state::{Globals, Home, Name, Nanos, Place, Scratch};

struct Linker<'a, H: Host> {
    registry: &'a Registry<H>,
    globals: &'a mut Globals,
    board: Board,
    code: Code<H>,
    space: Space,
    scratch: Scratch,
    event_types: BTreeMap<u64, Type>,
    widths: Widths,
    /// How many trees have been bound to places.
    calls: u64,
    /// What polls the node being linked: its `Root`'s longest interval, and the nodes between.
    tick_rate: Nanos,
    pollers: Vec<Poller>,
    /// Those of the program being linked.
    locals: Vec<Local>,
    /// The entity of the agent that a query is linked for.
    queried: Entity,
}

/// What the keys and game nodes of one tree mean at one call site.
struct Bound<'a, H: Host> {
    keys: &'a [KeyData],
    places: Vec<Place>,
    /// Whether each is a wide float.
    wide: Vec<bool>,
    game_nodes: &'a [Declaration],
    raw_nodes: &'a [Resolved<H>],
    root: Option<TreeId>,
}

/// Links trees to run on one agent, in this order. `wide` has the labels of the wide shared keys and
/// events, unless they are the crowd's.
pub(crate) fn link<H: Host>(
    registry: &Registry<H>,
    globals: &mut Globals,
    trees: &[TreeId],
    (inherited, wide): (Inherited, Option<&BTreeSet<u64>>),
    number: u64,
) -> Result<Layout<H>, Error> {
    let closures = trees.iter().map(|&tree| registry.closure(tree));
    let closures = closures.collect::<Result<Vec<_>, _>>()?;
    let wide = wide_in(closures.iter().flatten().map(|it| &it.blob), wide.unwrap_or(&globals.wide));
    let mut linker = Linker::new(registry, globals, Board::default());
    let roots = closures.iter().map(|closure| closure[0].blob.tree());
    linker.widths = Widths::new(registry, roots, &inherited.wide_keys, &wide);
    linker.lay_out_board(closures.iter().flatten().map(|it| it.blob.tree()), &inherited.keys)?;
    let programs = closures.iter().map(|closure| linker.program(closure)).collect();
    Ok(linker.finish(programs, inherited, wide, number))
}

/// Those of the labels of wide shared keys and events that some trees use, in order.
pub(crate) fn wide_in<'a>(blobs: impl Iterator<Item = &'a Blob>, wide: &BTreeSet<u64>) -> Vec<u64> {
    let used = blobs.flat_map(|blob| widths::shared_floats(blob.tree()));
    BTreeSet::from_iter(used.filter(|label| wide.contains(label))).into_iter().collect()
}

/// The error that [`link`] would give, without linking.
pub(crate) fn check_link<H: Host>(registry: &Registry<H>, trees: &[TreeId]) -> Result<(), Error> {
    let closures = trees.iter().map(|&tree| registry.closure(tree));
    let closures = closures.collect::<Result<Vec<_>, _>>()?;
    board::shared_keys(closures.iter().flatten().map(|it| it.blob.tree())).map(drop)
}

/// Links an expression to be read on one agent, as a layout without trees.
pub(crate) fn link_query<H: Host>(
    registry: &Registry<H>,
    globals: &Globals,
    (layout, entity): (&Layout<H>, Entity),
    query: &Query,
) -> Result<(Layout<H>, Operand, Type), Error> {
    let ty = blob::check_query(query).map_err(|problem| Error::BadQuery { problem })?;
    let resolve = |wanted| registry.nodes().resolve("(an expression)", None, wanted);
    let raw_nodes = query.game_nodes.iter().map(resolve).collect::<Result<Vec<_>, _>>()?;
    let find = |key: &KeyData| {
        let name = Name::new(&key.name);
        let place = match key.scope {
            Scope::Agent => layout.board.key(name.hash).map(|key| key.place),
            scope => globals.keys.find(scope, name.hash).map(|index| {
                let home =
                    if scope == Scope::Group { Home::Group(index) } else { Home::Global(index) };
                Place::new(globals.keys.value(index).ty(), home)
            }),
        };
        match place {
            Some(place) if place.ty == key.ty => Ok(place),
            Some(Place { ty, .. }) => {
                Err(Error::WrongType { key: key.name.clone(), ty, given: key.ty })
            }
            None => Err(Error::unknown_key(name, key.scope)),
        }
    };
    let places = query.keys.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let is_wide = |(key, place): (&KeyData, &Place)| {
        matches!(place.home, Home::Wide(_)) || widths::is_wide_shared(key, &globals.wide)
    };
    let bound = Bound {
        keys: &query.keys,
        wide: query.keys.iter().zip(&places).map(is_wide).collect(),
        places,
        game_nodes: &query.game_nodes,
        raw_nodes: &raw_nodes,
        root: None,
    };
    // Its keys have been found, so it declares nothing.
    let unused = &mut Globals::default();
    let mut linker = Linker::new(
        registry,
        unused,
        Board { own_entity: layout.board.own_entity, ..Board::default() },
    );
    linker.queried = entity;
    let operand = linker.operand(&bound, &query.expr, ty);
    Ok((linker.finish(Vec::new(), Inherited::default(), Vec::new(), layout.number), operand, ty))
}

impl<'a, H: Host> Linker<'a, H> {
    fn new(registry: &'a Registry<H>, globals: &'a mut Globals, board: Board) -> Self {
        let (code, space, scratch) = (Code::default(), Space::new(), Scratch::default());
        let (event_types, widths, calls, tick_rate, pollers, locals, queried) = Default::default();
        Self {
            registry,
            globals,
            board,
            code,
            space,
            scratch,
            event_types,
            widths,
            calls,
            tick_rate,
            pollers,
            locals,
            queried,
        }
    }

    /// `closure` is a root tree, then all that it calls.
    fn program(&mut self, closure: &[&'a Registered<H>]) -> Program<H> {
        let root = closure[0];
        let (first_byte, first_slot) =
            (self.space.reserve(Region::HEADER_SIZE), self.space.heap.len());
        let bound = self.bind(root, (root.blob.id(), NO_NODE), |_| None);
        let rate = self.rate(&bound, &root.blob.tree().nodes[0]);
        let (mut nodes, outline) = self.expand(root, &bound);
        run_ids::assign(&nodes, &outline, &mut self.code);
        let fingerprint = Writer::hash(|out| {
            closure.iter().for_each(|it| out.long(it.blob.hash()));
            for Resolved { shape, .. } in closure.iter().flat_map(|it| &it.nodes) {
                out.long(shape.fingerprint());
                out.byte(shape.is_stand_in.into());
            }
            let own = self.locals.iter().filter(|it| !it.is_alias);
            own.for_each(|it| out.byte(matches!(it.place.home, Home::Wide(_)).into()));
        });
        self.scratch.answers = self.scratch.answers.max(nodes.len());
        let plans = plans::plan(&mut nodes, &self.code);
        let run_bytes = runs::place(&mut nodes, &self.code, self.space.bytes.len());
        self.space.reserve(run_bytes);

        let region = Region {
            bytes: first_byte..self.space.bytes.len(),
            heap: first_slot..self.space.heap.len(),
        };
        let mut points = plans.points(&nodes);
        sleep::mark_quiet_points(&mut points, &nodes, &plans.probes, &self.code);
        Program {
            points,
            scripts: scripts::write(&nodes, &self.code, &region),
            probes: plans.probes,
            prefixes: plans.prefixes,
            nodes,
            rate,
            region,
            tree: root.blob.id(),
            blobs: closure.iter().map(|it| it.blob.clone()).collect(),
            outline,
            locals: core::mem::take(&mut self.locals),
            fingerprint,
        }
    }

    fn finish(
        self,
        programs: Vec<Program<H>>,
        inherited: Inherited,
        wide_shared: Vec<u64>,
        number: u64,
    ) -> Layout<H> {
        let Self { board, code, space, scratch, .. } = self;
        let Space { bytes: initial_bytes, heap: initial_heap } = space;
        let fingerprint = Writer::hash(|out| {
            out.list(&programs, |out, program| out.long(program.fingerprint));
            inherited.write(out);
            out.longs(&wide_shared);
        });
        Layout {
            sleep: sleep::of_layout(&programs),
            programs,
            board,
            code,
            inherited,
            wide_shared,
            initial_bytes,
            initial_heap,
            scratch,
            number,
            fingerprint,
        }
    }
}
