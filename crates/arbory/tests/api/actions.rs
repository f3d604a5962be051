//! The game's code changes between a save and its load.

use std::marker::PhantomData;

use arbory::prelude::*;
use arbory::{Blob, Entity, Error};

use crate::game::{Log, crowd_with, errors, frame};

/// State that an action fills as it starts, and shows in each call.
trait Shown: Record + Default + std::fmt::Debug + 'static {
    fn filled() -> Self {
        Self::default()
    }
}

struct Aim<S>(PhantomData<fn() -> S>);

impl<S: Shown> GameNode for Aim<S> {
    const NAME: &str = "Aim";
    const SLOTS: usize = 0;

    fn declare(_: &mut arbory::Declaration) -> Self {
        Self(PhantomData)
    }
}

impl<S: Shown> Action<Log> for Aim<S> {
    type State = S;

    fn enter(&self, state: &mut S, cx: &mut Call<Log>) {
        *state = S::filled();
        cx.host_mut().note("enter");
    }

    fn execute(&self, state: &mut S, cx: &mut Call<Log>) -> Status {
        cx.host_mut().note(format!("{state:?}"));
        Status::Running
    }

    fn exit(&self, state: &mut S, _: Exit, cx: &mut Call<Log>) {
        cx.host_mut().note(format!("exit {state:?}"));
    }
}

#[derive(Debug, Default, Record)]
enum Phase {
    #[default]
    Draw,
    Hold,
}

#[derive(Debug, Default, Record)]
struct First {
    shots: u32,
    misses: u32,
    phase: Phase,
    target: Option<Entity>,
}

impl Shown for First {
    fn filled() -> Self {
        Self { shots: 3, misses: 1, phase: Phase::Hold, target: Some(Entity::new(5)) }
    }
}

/// The frame after a save of `First` is loaded by a game that has `S`, and what that load reports.
fn loaded_as<S: Shown>() -> (String, String) {
    let tree = "tree t { Root { Aim } }";
    let mut old = crowd_with(tree, |nodes| _ = nodes.action::<Aim<First>>());
    old.spawn("t").unwrap();
    frame(&mut old);
    let mut new = crowd_with(tree, |nodes| _ = nodes.action::<Aim<S>>());
    new.load(&old.save().unwrap(), |_| Entity::new(6)).unwrap();
    // A save before the next tick must lose nothing more.
    let reported = errors(&mut new);
    new.load(&new.save().unwrap(), |it| it).unwrap();
    (frame(&mut new), reported)
}

#[test]
fn state_is_loaded_by_field() {
    #[derive(Debug, Default, Record)]
    enum Phase {
        #[default]
        Hold,
        Loose,
        Draw,
    }
    #[derive(Debug, Record)]
    struct Moved {
        target: Option<Entity>,
        spread: f32,
        misses: u32,
        phase: Phase,
        shots: u32,
    }
    impl Default for Moved {
        fn default() -> Self {
            Self { target: None, spread: 0.5, misses: 0, phase: Phase::Loose, shots: 0 }
        }
    }
    impl Shown for Moved {}
    let wanted = "Moved { target: Some(entity 6), spread: 0.5, misses: 1, phase: Hold, shots: 3 }";
    assert_eq!(loaded_as::<Moved>(), (wanted.into(), String::new()));
}

#[test]
fn fields_of_one_type_that_trade_places_keep_their_values() {
    #[derive(Debug, Default, Record)]
    struct Traded {
        misses: u32,
        shots: u32,
        phase: Phase,
        target: Option<Entity>,
    }
    impl Shown for Traded {}
    assert!(loaded_as::<Traded>().0.starts_with("Traded { misses: 1, shots: 3,"));
}

#[test]
fn an_action_whose_field_changed_type_exits_with_the_rest_and_starts_again() {
    #[derive(Debug, Default, Record)]
    struct Retyped {
        shots: f32,
        misses: u32,
    }
    impl Shown for Retyped {}
    let (calls, reported) = loaded_as::<Retyped>();
    assert!(calls.starts_with("exit Retyped { shots: 0.0, misses: 1 }, enter"), "{calls}");
    assert!(
        reported.contains("the run of `Aim` (node 2) in tree `t` is aborted: the game has"),
        "{reported}"
    );
}

/// An action that shows its parameters.
macro_rules! strike {
    ($(#[$attribute:meta])* $name:ident { $($(#[$default:meta])* $field:ident: $ty:ty),* }) => {
        #[derive(GameNode)]
        $(#[$attribute])*
        struct $name { $($(#[$default])* $field: Input<$ty>),* }

        impl Action<Log> for $name {
            type State = ();

            fn execute(&self, _: &mut (), cx: &mut Call<Log>) -> Status {
                let values = ($(cx.get(self.$field),)*);
                cx.host_mut().note(format!("{values:?}"));
                Status::Running
            }

            fn exit(&self, _: &mut (), _: Exit, cx: &mut Call<Log>) {
                let values = ($(cx.get(self.$field),)*);
                cx.host_mut().note(format!("exit {values:?}"));
            }
        }
    };
}

strike!(Hit { damage: i64 });
strike!(
    #[arbory(name = "Hit")]
    Widened {
        #[arbory(default = 2.5)]
        reach: f32,
        damage: i64
    }
);
strike!(
    #[arbory(name = "Hit")]
    Demanding { damage: i64, weapon: String }
);
strike!(
    #[arbory(was = "Hit")]
    Strike { damage: i64 }
);

/// The blobs and a save of a game in which `Hit` is running.
fn shipped() -> (Vec<Blob>, Vec<u8>) {
    let mut old = crowd_with("tree t { Root { Hit damage=7 } }", |nodes| _ = nodes.action::<Hit>());
    old.spawn("t").unwrap();
    frame(&mut old);
    (old.registry().trees().cloned().collect(), old.save().unwrap())
}

fn after_loading(mut crowd: Crowd<Log>) -> String {
    crowd.load(&shipped().1, |it| it).unwrap();
    frame(&mut crowd)
}

fn with_old_export<A: Action<Log>>() -> Result<Crowd<Log>, Error> {
    let mut crowd = crowd_with("", |nodes| _ = nodes.action::<A>());
    let registered = crowd.registry_mut().register_all(shipped().0);
    registered.map(|()| crowd)
}

#[test]
fn a_parameter_that_is_added_with_a_default_disturbs_nothing() {
    assert_eq!(after_loading(with_old_export::<Widened>().unwrap()), "(2.5, 7)");
    let rebuilt =
        crowd_with("tree t { Root { Hit damage=7 reach=4 } }", |it| _ = it.action::<Widened>());
    assert_eq!(after_loading(rebuilt), "(4.0, 7)");
}

#[test]
fn one_without_a_default_needs_a_new_export_and_the_action_exits() {
    assert!(matches!(with_old_export::<Demanding>(), Err(Error::ChangedSignature { .. })));
    let rebuilt = crowd_with("tree t { Root { Hit damage=9 weapon=axe } }", |it| {
        _ = it.action::<Demanding>()
    });
    assert_eq!(after_loading(rebuilt), r#"exit (7, ""), (9, "axe")"#);
}

#[test]
fn a_renamed_action_carries_on() {
    assert_eq!(after_loading(with_old_export::<Strike>().unwrap()), "(7,)");
    let rebuilt = crowd_with("tree t { Root { Strike damage=8 } }", |it| _ = it.action::<Strike>());
    assert_eq!(after_loading(rebuilt), "(8,)");
}

#[test]
fn a_renamed_closure_carries_on_whether_the_game_or_a_tree_file_says_so() {
    let mut old =
        crowd_with("tree t { Root { Nap } }", |it| _ = it.action_fn("Nap", |_| Status::Running));
    old.spawn("t").unwrap();
    frame(&mut old);
    let by_game = crowd_with("tree t { Root { Rest } }", |it| {
        _ = it.action_fn("Rest", |_| Status::Running).was("Rest", "Nap")
    });
    let by_file = crowd_with("action Rest was=Nap\ntree t { Root { Rest } }", |it| {
        _ = it.action_fn("Rest", |_| Status::Running)
    });
    for mut new in [by_game, by_file] {
        new.load(&old.save().unwrap(), |it| it).unwrap();
        assert_eq!(errors(&mut new), "");
    }
}
