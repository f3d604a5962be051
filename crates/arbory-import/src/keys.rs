//! Each tree's blackboard: which keys it has, their scopes and their names.
//!
//! The tree that the game starts has agent keys. A callee's key is one too if every call shares it
//! with such a key; otherwise it is a `param` if some call binds or shares it, and else a local.

use std::collections::{HashMap, HashSet};

use arbory_messages::message;
use arbory_runtime::{Parameter, Scope};

use crate::draft::{Direction, Draft, Kind, Node, Origin, Sharing, Tree, helper};
use crate::expr::{Expr, Key};
use crate::names::{Names, key_name};
use crate::report::{list, quote};
use crate::signatures::Signatures;
use crate::{Problem, RemarkKind};

/// Sharing copies a callee's keys to each call, so a small file could ask for very many.
const MOST_SHARED: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Board {
    pub keys: Vec<KnownKey>,
    positions: HashMap<Key, usize>,
    calls: usize,
}

pub(crate) struct KnownKey {
    pub key: Key,
    pub name: String,
    pub scope: Scope,
    /// Whether the tree itself has to declare it.
    pub is_mentioned: bool,
    /// Where it is first named.
    pub origin: Origin,
    /// Whether the tree or a callee does anything with it.
    is_used: bool,
    is_written: bool,
    is_declared: bool,
    /// Whether a tree may read it before anything in the import has set it.
    pub may_be_unset: bool,
    /// Whether the first use of it in its tree writes it.
    is_set_first: bool,
    /// How many calls bind it or share it.
    bindings: usize,
    /// How many calls share it with an agent key.
    inherited: usize,
}

impl Board {
    /// The position of a key that the tree has.
    pub fn position(&self, key: &Key) -> usize {
        self.positions[key]
    }

    pub fn has(&self, key: &Key) -> bool {
        self.positions.contains_key(key)
    }

    pub fn get(&self, key: &Key) -> &KnownKey {
        &self.keys[self.position(key)]
    }

    fn add(&mut self, key: &Key, origin: &Origin) -> &mut KnownKey {
        let position = *self.positions.entry(key.clone()).or_insert(self.keys.len());
        if position == self.keys.len() {
            self.keys.push(KnownKey {
                key: key.clone(),
                name: String::new(),
                scope: Scope::Local,
                is_mentioned: false,
                origin: origin.clone(),
                is_used: false,
                is_written: false,
                is_declared: false,
                may_be_unset: false,
                is_set_first: false,
                bindings: 0,
                inherited: 0,
            });
        }
        &mut self.keys[position]
    }

    fn mention(&mut self, key: &Key, origin: &Origin, is_written: bool) {
        let known = self.add(key, origin);
        known.is_set_first |= is_written && !known.is_used;
        (known.is_mentioned, known.is_used) = (true, true);
        known.is_written |= is_written;
    }

    /// The positions and names of the keys that a call to this tree shares without naming them.
    fn shared_by(&self, call: &Node) -> Vec<(usize, String)> {
        let Kind::Call(_, sharing @ (Sharing::Public | Sharing::Undeclared | Sharing::All)) =
            call.kind
        else {
            return Vec::new();
        };
        let bound = Names::of(call.arguments.iter().map(|it| it.0.as_str()));
        let shared = self.keys.iter().enumerate().filter_map(|(position, known)| {
            let Key::Own(name) = &known.key else { return None };
            let is_private = match sharing {
                Sharing::Public => name.starts_with('_'),
                Sharing::Undeclared => known.is_declared,
                _ => false,
            };
            (known.is_used && !is_private && !bound.has(name)).then(|| (position, name.clone()))
        });
        shared.collect()
    }
}

/// The board of each tree. Calls get a binding for each `param` key that they share.
pub(crate) fn boards(
    draft: &mut Draft,
    order: &[usize],
    signatures: &Signatures,
) -> Result<Vec<Board>, Problem> {
    let mut boards: Vec<Board> = draft.trees.iter().map(|_| Board::default()).collect();
    let mut shared = 0;
    for &tree in order {
        for call in draft.trees[tree].nodes() {
            if let Kind::Call(callee, sharing) = call.kind
                && sharing != Sharing::None
            {
                shared += boards[callee].keys.len();
            }
            if shared > MOST_SHARED {
                let message = message!("import-many-shared");
                let problem = Problem::new("limit", message, message!("import-fewer-at-a-time"));
                return Err(draft.place(problem, &call.origin));
            }
        }
        boards[tree] = gather(&mut draft.trees[tree], &mut boards, signatures);
    }
    for &tree in order.iter().rev() {
        choose_scopes(draft, tree, &mut boards);
    }
    for &tree in order {
        bind_shared(&mut draft.trees[tree], tree, &mut boards);
    }
    name_keys(draft, &mut boards);
    find_unset(draft, order, &mut boards);
    Ok(boards)
}

fn gather(tree: &mut Tree, boards: &mut [Board], signatures: &Signatures) -> Board {
    let mut board = Board::default();
    for declared in &tree.declared {
        let known = board.add(&Key::Own(declared.name.clone()), &tree.origin);
        (known.is_declared, known.is_mentioned, known.is_set_first) = (true, true, true);
    }
    tree.edit(|node, helpers| {
        if let Some(callee) = node.callee() {
            for (position, name) in boards[callee].shared_by(node) {
                let known = board.add(&Key::Own(name), &node.origin);
                known.is_set_first |= boards[callee].keys[position].is_set_first && !known.is_used;
                known.is_used = true;
                known.is_written |= boards[callee].keys[position].is_written;
            }
        }
        if let Kind::Set(key) = &node.kind {
            let mut reads_itself = false;
            node.arguments
                .iter()
                .for_each(|it| it.1.visit_keys(&mut |it| reads_itself |= it == key));
            if reads_itself {
                board.mention(key, &node.origin, false);
            }
            board.mention(key, &node.origin, true);
        }
        for (name, value) in &mut node.arguments {
            let is_written = match &node.kind {
                Kind::Game(game, _) => {
                    signatures.get(game).1.port(name).1.port.direction != Direction::In
                }
                &Kind::Call(callee, _) => {
                    let known = boards[callee].add(&Key::Own(name.clone()), &node.origin);
                    known.is_mentioned = true;
                    known.bindings += 1;
                    // A bound value would be given afresh for each run, and lose what was written.
                    if known.is_written && value.natural_type().is_some() {
                        let note = "What a subtree starts with, and goes on to change.";
                        *value = Expr::Key(helper(helpers, name, note, Some(value.clone())));
                    }
                    known.is_written
                }
                Kind::Leaf(_) => name == "into",
                _ => name == "item",
            };
            value.visit_keys(&mut |key| board.mention(key, &node.origin, is_written));
        }
        if let Some(test) = &node.enabled {
            test.visit_keys(&mut |key| board.mention(key, &node.origin, false));
        }
    });
    board
}

/// Its callers have had theirs chosen.
fn choose_scopes(draft: &mut Draft, index: usize, boards: &mut [Board]) {
    let (tree, mut board) = (&draft.trees[index], std::mem::take(&mut boards[index]));
    for known in &mut board.keys {
        known.scope = match known.key {
            Key::Helper(_) => Scope::Local,
            Key::Root(_) => Scope::Agent,
            Key::Own(_) if known.inherited == board.calls => Scope::Agent,
            Key::Own(_) if known.bindings > 0 => Scope::Param,
            Key::Own(_) => Scope::Local,
        };
    }
    for call in tree.nodes() {
        let Some(callee) = call.callee().map(|callee| &mut boards[callee]) else { continue };
        callee.calls += 1;
        for (position, name) in callee.shared_by(call) {
            let known = &mut callee.keys[position];
            known.bindings += 1;
            known.inherited += usize::from(board.get(&Key::Own(name)).scope == Scope::Agent);
        }
    }
    let hidden: Vec<&str> = (board.keys.iter())
        .filter_map(|known| match &known.key {
            Key::Own(name) if tree.is_main && known.scope != Scope::Agent => Some(name.as_str()),
            _ => None,
        })
        .collect();
    if !hidden.is_empty() {
        let message = message!("import-main-subtree", keys = list(hidden));
        draft.remark(RemarkKind::Changed, &tree.origin.clone(), message);
    }
    boards[index] = board;
}

fn bind_shared(tree: &mut Tree, index: usize, boards: &mut [Board]) {
    tree.edit(|call, _| {
        let Some(callee) = call.callee() else { return };
        for (position, name) in boards[callee].shared_by(call) {
            if boards[callee].keys[position].scope == Scope::Param {
                let key = Key::Own(name.clone());
                boards[callee].keys[position].is_mentioned = true;
                boards[index].mention(&key, &call.origin, false);
                call.arguments.push((name, Expr::Key(key)));
            }
        }
    });
}

fn find_unset(draft: &Draft, order: &[usize], boards: &mut [Board]) {
    let keys = boards.iter().flat_map(|board| &board.keys);
    let set_first = keys.filter(|known| known.is_set_first && known.scope == Scope::Agent);
    let set_anywhere: HashSet<String> = set_first.map(|known| known.name.clone()).collect();
    for &tree in order {
        let Board { keys, calls, .. } = &mut boards[tree];
        for known in keys.iter_mut().filter(|known| known.is_used && !known.is_set_first) {
            known.may_be_unset = match &known.key {
                Key::Helper(_) => false,
                Key::Root(name) => {
                    !draft.constants.contains_key(name) && !set_anywhere.contains(&known.name)
                }
                // A key that every call gives is reported in the callers.
                Key::Own(_) => *calls == 0 || known.bindings < *calls,
            };
        }
    }
}

fn given_name(key: &Key) -> Option<&str> {
    match key {
        Key::Own(name) | Key::Root(name) => Some(name),
        Key::Helper(_) => None,
    }
}

/// One name has one replacement in all trees, since agent keys are shared by name.
fn name_keys(draft: &mut Draft, boards: &mut [Board]) {
    let given = boards.iter().flat_map(|board| &board.keys).filter_map(|it| given_name(&it.key));
    let mut taken = Names::of(given);
    let mut legal: HashMap<String, String> = HashMap::new();
    for (tree, board) in boards.iter_mut().enumerate() {
        let mut helpers = Names::default();
        for known in &mut board.keys {
            let Some(old) = given_name(&known.key) else { continue };
            let is_hidden = board.positions.contains_key(&Key::Root(old.into()));
            let why = if known.scope != Scope::Agent && is_hidden {
                known.name = taken.fresh(&format!("{}_", key_name(old)));
                message!("import-hides-root-key")
            } else if known.scope == Scope::Param && Parameter::is_reserved(old) {
                known.name = legal
                    .entry(format!("\0{old}"))
                    .or_insert_with(|| taken.fresh(&format!("{old}_")))
                    .clone();
                message!("import-reserved-parameter")
            } else if key_name(old) != old {
                known.name =
                    legal.entry(old.into()).or_insert_with(|| taken.fresh(&key_name(old))).clone();
                message!("import-illegal-key")
            } else {
                known.name = old.into();
                continue;
            };
            if known.is_mentioned {
                let message = message!(
                    "import-key-renamed",
                    old = quote(old),
                    new = quote(&known.name),
                    why = why
                );
                draft.remark(RemarkKind::Renamed, &known.origin, message);
            }
        }
        for known in &mut board.keys {
            if let Key::Helper(index) = known.key {
                let wanted = key_name(&draft.trees[tree].helpers[index].name);
                known.name = helpers.fresh_unless(&wanted, |name| taken.has(name));
            }
        }
    }
}
