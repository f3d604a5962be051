//! Leaves reach their own agent's components, however those are stored, and Bevy hears of writes.

use std::collections::BTreeSet;

use bevy_arbory::prelude::*;
use bevy_ecs::{component::Mutable, prelude::*};

use crate::harness::{agents, app, spawn};

#[derive(Component)]
struct Owner(Entity);

#[derive(Component)]
struct Moved;

macro_rules! counters {
    ($($test:ident: $(#[$storage:meta])? $name:ident;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Component, Default)]
            $(#[$storage])?
            struct $name(u32);

            check_writes(|it: &mut $name| &mut it.0);
        }
    )*};
}

counters! {
    only_written_components_in_tables_are_changed: Plain;
    only_written_components_in_sparse_sets_are_changed: #[component(storage = "SparseSet")] Sparse;
    only_written_components_with_summary_ticks_are_changed: #[component(summary_tick)] Summed;
}

fn check_writes<T: Component<Mutability = Mutable> + Default>(count: fn(&mut T) -> &mut u32) {
    let trees =
        r#"tree t { blackboard { bool busy }; Root { Sequence { IsOwn; Count when=busy } } }"#;
    let mut app = app(trees, |app| {
        app.add_condition("IsOwn", |me: Entity, owner: &Owner, _: &T| owner.0 == me)
            .add_action("Count", || Status::Running)
            .on_enter("Count", move |it: &mut T| *count(it) += 1)
            .on_exit("Count", move |it: &mut T| *count(it) += 10)
    });
    // Several windows of agents, in an order that is not their tables', with empty seats between.
    let mut all: Vec<_> = (0..4_500).map(|_| spawn(&mut app, Agent::new("t"))).collect();
    for (index, &entity) in all.iter().enumerate().rev() {
        let mut entity = app.world_mut().entity_mut(entity);
        entity.insert((Owner(entity.id()), T::default()));
        if index % 3 == 0 {
            entity.insert(Moved);
        }
    }
    app.update();
    all.extract_if(.., |it| it.index_u32() % 7 == 0).for_each(|it| _ = app.world_mut().despawn(it));

    let changed = app.register_system(move |mut all: Query<(Entity, &mut T), Changed<T>>| {
        let read = |(entity, mut it): (_, Mut<T>)| (entity, *count(it.bypass_change_detection()));
        all.iter_mut().map(read).collect::<BTreeSet<_>>()
    });
    let next_changes = |app: &mut bevy_app::App| {
        app.update();
        app.world_mut().run_system(changed).unwrap()
    };
    next_changes(&mut app);
    assert_eq!(next_changes(&mut app), BTreeSet::new());

    let busy: Vec<_> = all.iter().copied().step_by(5).collect();
    busy.iter().for_each(|&entity| agents(&mut app).set(entity, "busy", true).unwrap());
    assert_eq!(next_changes(&mut app), busy.iter().map(|&entity| (entity, 1)).collect());

    // Exits outside the tick write too.
    app.world_mut().entity_mut(busy[0]).remove::<Agent>();
    app.world_mut().entity_mut(busy[1]).insert(Agent::default());
    assert_eq!(next_changes(&mut app), [(busy[0], 11), (busy[1], 11)].into());
}
