//! What `runtime/crowd.gd` and `runtime/library.gd` call.

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use arbory::{Blob, Crowd, Scope, TreeEvent};
use godot::prelude::*;

use crate::leaf::{Leaf, Plain, Scripted};
use crate::member::Member;
use crate::native_mind::{ArboryNativeMind, event_value};
use crate::object::Handle;
use crate::output::{SCRIPT_ERRORS, print_at};
use crate::seats::{self, ArboryNativeCopy};
use crate::signature;
use crate::values::Names;
use crate::world::{Fault, World};

#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct ArboryNativeCrowd {
    pub world: Rc<World>,
}

#[godot_api]
impl ArboryNativeCrowd {
    /// `holder` will be the parent of the leaves' instances.
    #[func]
    fn create(holder: Gd<Node>, seed: i64) -> Gd<Self> {
        Gd::from_object(Self { world: World::new(Handle::of(&holder), seed as u64).into() })
    }

    #[func]
    fn note_script_error() {
        SCRIPT_ERRORS.fetch_add(1, Relaxed);
    }

    #[func]
    fn print_error(file: String, line: u32, text: String) {
        print_at((&file, line), &text, true);
    }

    /// Gives what is wrong with the script, or nothing. `plain` is the verdict of `runtime/plainness.gd`.
    #[func]
    fn add_leaf(&self, read: VarDictionary, plain: AnyArray) -> GString {
        let (stage, mut crowd) = (&self.world.stage, self.world.crowd.borrow_mut());
        let (declaration, variables) = match signature::declare(&read, &stage.values) {
            Ok(declared) => declared,
            Err(reason) => return reason.as_str().into(),
        };
        let mut leaves = stage.leaves.borrow_mut();
        let node = Scripted { position: leaves.len(), sort: declaration.sort };
        crowd.registry_mut().nodes_mut().raw(declaration.clone(), node);
        let plain = (!plain.is_empty()).then(|| {
            Plain::new([0, 1].map(|it| plain.at(it).to()), &read.at("initial").to(), &declaration)
        });
        leaves.push(Rc::new(Leaf {
            plain,
            declaration,
            variables,
            script: read.at("script"),
            path: read.at("path").to_string(),
            has_ends: ["has_enter", "has_exit"].map(|it| read.at(it).to()),
            awaits: read.at("awaits").to(),
            shared: Default::default(),
        }));
        stage.values.names.replace(Names::of(crowd.registry()));
        GString::new()
    }

    #[func]
    fn load_blobs(&self, blobs: AnyArray) -> bool {
        let loaded = self.world.now("Loading the trees", |crowd| {
            let read = blobs
                .iter_shared()
                .map(|it| Blob::from_bytes(it.to::<PackedByteArray>().as_slice()));
            let blobs =
                read.collect::<Result<Vec<_>, _>>().map_err(|it| Fault(format!("{it}.")))?;
            Ok(crowd.registry_mut().update(blobs, [])?)
        });
        loaded.is_some()
    }

    /// What an agent with these trees offers: its `keys` and constants, the `events` that it waits for, and the
    /// trees that are `missing`.
    #[func]
    fn describe(&self, trees: PackedStringArray) -> VarDictionary {
        let (mut keys, mut events) = (VarDictionary::new(), VarDictionary::new());
        let trees = Vec::from_iter(trees.as_slice().iter().map(GString::to_string));
        let mut trial = Crowd::new(self.world.registry.borrow().clone());
        // An agent has its variant's values.
        let agent =
            trial.spawn_with(trees.iter().map(String::as_str)).and_then(|id| trial.agent(id));
        let (registry, values) = (trial.registry(), &self.world.stage.values);
        for tree in trees
            .iter()
            .flat_map(|it| registry.with_subtrees(it.as_str()).unwrap_or_default())
            .map(Blob::tree)
        {
            for key in tree.agent_keys() {
                let value = agent
                    .as_ref()
                    .ok()
                    .and_then(|it| it.value(&key.name).ok())
                    .unwrap_or_else(|| key.initial());
                let members = registry
                    .enum_of(key.ty.single())
                    .map(|it| it.members.join(","))
                    .unwrap_or_default();
                let described = vdict! {
                    "type" => key.ty.item().word(),
                    "is_list" => key.ty != key.ty.single(),
                    "members" => members.as_str(),
                    "is_constant" => key.scope == Scope::Const,
                    "default" => &values.to_variant(&value, &[]),
                    "was" => &PackedStringArray::from_iter(key.was.iter().map(GString::from)),
                };
                keys.set(key.name.as_str(), &described);
            }
            let taken = tree
                .nodes
                .iter()
                .flat_map(|it| it.taken_event().into_iter().chain(it.waking_events()));
            taken.for_each(|it| events.set(it, true));
        }
        let missing = trees.iter().filter(|it| registry.get(it.as_str()).is_none());
        let missing = PackedStringArray::from_iter(missing.map(GString::from));
        vdict! { "keys" => &keys, "events" => &events, "missing" => &missing }
    }

    #[func]
    fn mind(&self, agent: Gd<Node>) -> Gd<ArboryNativeMind> {
        Gd::from_object(ArboryNativeMind {
            world: self.world.clone(),
            member: Member::new(Handle::of(&agent)).into(),
        })
    }

    #[func]
    fn tick(&self, seconds: f64) {
        // Rounded up, so that 30 ticks of 1/30 s are a whole second.
        self.world.tick(Duration::from_nanos((seconds * 1e9 - 1e-3).ceil() as u64));
    }

    #[func]
    fn ticks_any(&self) -> bool {
        self.world.stage.each_member().any(|it| it.is_ticked())
    }

    /// Whether the debugger has paused it.
    #[func]
    fn is_paused(&self) -> bool {
        self.world.crowd.try_borrow_mut().is_ok_and(|mut crowd| crowd.is_paused())
    }

    #[func]
    fn get_global(&self, key: String) -> Variant {
        let value = match self.world.crowd.try_borrow() {
            Ok(crowd) => crowd.global_value(&key).ok(),
            Err(_) => self.world.stage.global((&key).into()),
        };
        if value.is_none() {
            self.world.output.say(format!("No tree has a key `{key}` with `scope=global`."), true);
        }
        value.map(|it| self.world.stage.values.to_variant(&it, &[])).unwrap_or_default()
    }

    #[func]
    fn set_global(&self, key: String, value: Variant) {
        self.world.act(move |world, crowd| {
            let value = world
                .stage
                .values
                .fit(&value, crowd.global_value(&key)?.ty(), || format!("The key `{key}`"))?;
            Ok(crowd.set_global(&key, value)?)
        });
    }

    #[func]
    fn broadcast(&self, event: String, value: Variant) {
        let value = event_value(&self.world, &event, &value);
        self.world.act(move |_, crowd| Ok(crowd.broadcast(TreeEvent::new(&event, value?))?));
    }

    /// Takes every agent out, and forgets the shared keys, the events and the clock.
    #[func]
    fn reset(&self, seed: i64) -> bool {
        let done = self.world.now("reset", |crowd| {
            let empty = Crowd::with_seed(crowd.registry().clone(), seed as u64).save()?;
            seats::load(&self.world, crowd, (&empty, &VarDictionary::new()), &VarArray::new())
        });
        self.world.output.forget();
        done.is_some()
    }

    #[func]
    fn save(&self) -> VarDictionary {
        self.world
            .now("save_state", |crowd| seats::save(&self.world, crowd, None))
            .unwrap_or_default()
    }

    #[func]
    fn load(&self, bytes: PackedByteArray, nodes: VarDictionary, seats: AnyArray) -> bool {
        self.world
            .now("load_state", |crowd| {
                seats::load(&self.world, crowd, (bytes.as_slice(), &nodes), &seats)
            })
            .is_some()
    }

    #[func]
    fn snapshot(&self, mut into: Gd<ArboryNativeCopy>) -> bool {
        self.world
            .now("snapshot", |crowd| Ok(crowd.snapshot(&mut into.bind_mut().snapshot)?))
            .is_some()
    }

    #[func]
    fn restore(&self, from: Gd<ArboryNativeCopy>, seats: AnyArray) -> bool {
        self.world
            .now("restore", |crowd| {
                seats::restore(&self.world, crowd, &from.bind().snapshot, &seats)
            })
            .is_some()
    }

    #[func]
    fn state_hash(&self) -> i64 {
        self.world.now("state_hash", |crowd| Ok(crowd.state_hash() as i64)).unwrap_or_default()
    }
}
