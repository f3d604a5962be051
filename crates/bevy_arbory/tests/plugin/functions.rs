//! Leaves that give values to expressions.

use arbory::List;
use bevy_arbory::prelude::*;
use bevy_ecs::prelude::*;

use crate::harness::*;

#[derive(Component, Clone)]
struct Vigour(f32);

#[derive(Component)]
struct Rival(Entity);

#[derive(Enum, Clone, Copy, Debug, Default, PartialEq)]
enum Move {
    #[default]
    Guard,
    Lunge,
}

#[derive(GameNode)]
struct VigourOf {
    whom: Input<Option<Entity>>,
}

#[derive(GameNode)]
struct Spar {
    gain: Input<f32>,
    moves: Input<List<Move>>,
}

#[test]
fn a_function_reads_components_and_gives_any_type() {
    let trees = r#"tree t {
        blackboard { entity rival }
        Root {
            Sequence {
                SetBlackboard rival "Rival()"
                Spar gain="VigourOf(rival) - Vigour()" moves="push(Opening(), guard)"
            }
        }
    }"#;
    let mut app = app(trees, |app| {
        app.copy_for_leaves::<Vigour>()
            .add_function("Vigour", |vigour: &Vigour| vigour.0)
            .add_function("Rival", |rival: &Rival| Some(rival.0))
            .add_function("Opening", || List::from([Move::Lunge]))
            .add_function("VigourOf", |args: &Args<VigourOf>, all: Others<Vigour>| {
                args.get(args.whom).and_then(|it| all.get(it)).map_or(0.0, |it| it.0)
            })
            .add_instant("Spar", |vigour: &mut Vigour, args: &Args<Spar>| {
                assert!(args.get(args.moves).iter().eq([Move::Lunge, Move::Guard]));
                vigour.0 += args.get(args.gain) / 2.0;
            })
    });
    let rival = spawn(&mut app, Vigour(10.0));
    let fencer = spawn(&mut app, (Agent::new("t"), Vigour(2.0), Rival(rival)));
    frames::<2>(&mut app);
    assert_eq!(app.world().get::<Vigour>(fencer).unwrap().0, 8.0);

    app.world_mut().despawn(rival);
    frames::<2>(&mut app);
    let held = agents(&mut app).agent(fencer).unwrap().get::<Option<Entity>>("rival");
    assert_eq!((held, app.world().get::<Vigour>(fencer).unwrap().0), (Ok(None), 2.0));
}

#[test]
fn a_function_whose_component_is_missing_gives_zero_and_is_logged() {
    let trees =
        r#"tree t { blackboard { float seen 5.0 }; Root { SetBlackboard seen "Pluck()" } }"#;
    let mut app = app(trees, |app| app.add_function("Pluck", |vigour: &Vigour| vigour.0));
    let agent = spawn(&mut app, Agent::new("t"));
    frames::<2>(&mut app);
    assert_eq!(agents(&mut app).agent(agent).unwrap().get::<f32>("seen"), Ok(0.0));
    assert_eq!(logged("`Pluck`").len(), 1);
}
