use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use arbory_compiler::files::{Export, Loaded};
use bevy_app::{App, Startup};
use bevy_arbory::{LoadError, prelude::*};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::world::World;
use tempfile::TempDir;

use crate::harness::{add_work, agents, bare_app, diary, frame, logged, next_entry, spawn, until};

struct Assets(TempDir);

impl Assets {
    /// A folder whose tree `main` calls `part`, in another file.
    fn new(folder: &str) -> Self {
        let assets = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(assets.0.path().join(folder).join("parts")).unwrap();
        let main = "action Work { param job string }\ntree main id=1 { Root { SubTree part } }";
        assets.write(&format!("{folder}/main.bt.kdl"), main);
        assets.write(
            &format!("{folder}/parts/part.bt.kdl"),
            "tree part id=2 { Root { Work job=one } }",
        );
        assets
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    /// As most editors save: Bevy's watcher sees a rename, and reloads nothing.
    fn write_by_rename(&self, file: &str, text: &str) {
        self.write("draft.tmp", text);
        fs::rename(self.0.path().join("draft.tmp"), self.0.path().join(file)).unwrap();
    }

    fn build(&self, folder: &str) {
        let loaded = Loaded::from_paths([self.0.path().join(folder)]);
        Export::new(&loaded).unwrap().write(&self.0.path().join("export")).unwrap();
    }

    fn app(&self, plugin: ArboryPlugin) -> App {
        self.app_that_watches(true, plugin)
    }

    fn app_that_watches(&self, watches: bool, plugin: ArboryPlugin) -> App {
        let (mut app, file_path) =
            (bare_app(), self.0.path().canonicalize().unwrap().display().to_string());
        let watch_for_changes_override = Some(watches);
        app.add_plugins((
            AssetPlugin { file_path, watch_for_changes_override, ..Default::default() },
            plugin,
        ));
        add_work(&mut app);
        app
    }
}

#[test]
fn declarations_are_written_among_the_assets() {
    let assets = Assets::new("trees");
    assets.app(ArboryPlugin::default().declarations("trees/nodes.bt.kdl")).update();
    let written = fs::read_to_string(assets.0.path().join("trees/nodes.bt.kdl")).unwrap();
    assert!(written.contains("action Work"), "{written}");
}

#[test]
fn a_folder_loads_and_saving_a_subtree_keeps_what_still_fits() {
    let assets = Assets::new("trees");
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    spawn(&mut app, Agent::new("main"));
    assert_eq!(next_entry(&mut app), "enter one");
    let edited = "tree part id=2 { Root { Work job=two } }; tree sign { Root { NoOp } }";
    assets.write("trees/parts/part.bt.kdl", edited);
    until(&mut app, |app| agents(app).registry().get("sign").map(drop));
    assert_eq!(frame(&mut app), "");
    assets.write("trees/parts/part.bt.kdl", "tree part id=2 { Root { Work id=9 job=other } }");
    assert_eq!(next_entry(&mut app), "exit two, enter other");

    assets.write("trees/added.bt.kdl", "tree added { Root { Work job=three } }");
    spawn(&mut app, Agent::new("added"));
    assert_eq!(next_entry(&mut app), "enter three");
    assert_eq!(logged("the tree `main`"), [""; 0]);
}

#[test]
fn other_files_in_the_folder_are_passed_over() {
    let assets = Assets::new("trees");
    assets.build("trees");
    // Where the editor puts it.
    fs::rename(assets.0.path().join("export"), assets.0.path().join("trees/export")).unwrap();
    assets.write("trees/README.md", "Our trees.");
    assets.write("trees/parts/LICENSE", "");
    let mut app = assets.app(ArboryPlugin::default().sources("trees").export("trees/export"));
    spawn(&mut app, Agent::new("main"));
    assert_eq!(next_entry(&mut app), "enter one");

    assets.write("trees/sign.bt.kdl", "tree sign { Root { NoOp } }");
    until(&mut app, |app| agents(app).registry().get("sign").map(drop));
    fs::remove_file(assets.0.path().join("trees/sign.bt.kdl")).unwrap();
    until(&mut app, |app| agents(app).registry().get("sign").is_none().then_some(()));
}

#[test]
fn a_missing_folder_is_named_and_ends_the_loading() {
    let assets = Assets::new("trees");
    let mut app = assets.app(ArboryPlugin::default().sources("tress"));
    until(&mut app, |app| (!agents(app).is_loading()).then_some(()));
    assert!(matches!(&logged("cannot be searched")[..], [only] if only.contains("tress")));
}

#[test]
fn several_folders_make_one_project() {
    let assets = Assets::new("trees");
    fs::rename(assets.0.path().join("trees/parts"), assets.0.path().join("more")).unwrap();
    let mut app = assets.app(ArboryPlugin::default().sources("trees").sources("more"));
    spawn(&mut app, Agent::new("main"));
    assert_eq!(next_entry(&mut app), "enter one");
    assets.write("more/part.bt.kdl", "tree part id=2 { Root { Work id=9 job=two } }");
    assert_eq!(next_entry(&mut app), "exit one, enter two");
}

#[test]
fn a_files_handle_makes_an_agent() {
    let assets = Assets::new("trees");
    let mut app = assets.app(ArboryPlugin::default());
    let handle = app.world().resource::<AssetServer>().load::<TreeFile>("trees/parts/part.bt.kdl");
    spawn(&mut app, Agent::new(handle));
    assert_eq!(next_entry(&mut app), "enter one");
    assert_eq!(logged("the tree `trees/parts"), [""; 0]);
}

#[test]
fn a_broken_edit_is_logged_and_the_last_good_tree_runs_on() {
    let assets = Assets::new("trees");
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    spawn(&mut app, Agent::new("main"));
    next_entry(&mut app);
    assets.write("trees/parts/part.bt.kdl", "tree part id=2 { Root { Wrok job=two } }");
    let report = until(&mut app, |_| logged("Wrok job").pop());
    assert!(
        report.contains("part.bt.kdl:1:25") && report.contains("did you mean `Work`"),
        "{report}"
    );
    assert_eq!(frame(&mut app), "");
    assets.write("trees/parts/part.bt.kdl", "tree part id=2 { Root { Work id=9 job=mended } }");
    assert_eq!(next_entry(&mut app), "exit one, enter mended");
}

#[test]
fn a_shipped_game_loads_the_export() {
    let assets = Assets::new("trees");
    assets.build("trees");
    fs::remove_dir_all(assets.0.path().join("trees")).unwrap();
    let mut app = assets.app(ArboryPlugin::default().export("export"));
    spawn(&mut app, Agent::new("main"));
    assert_eq!(next_entry(&mut app), "enter one");
}

#[test]
#[cfg(debug_assertions)]
fn a_debug_build_warns_of_an_export_that_is_older_than_its_sources() {
    let assets = Assets::new("aged");
    let warnings = || {
        _ = assets.app(ArboryPlugin::default().sources("aged").export("export"));
        logged("aged/").len()
    };
    assets.build("aged");
    assert_eq!(warnings(), 0);
    let manifest =
        File::options().write(true).open(assets.0.path().join("export/manifest.txt")).unwrap();
    manifest.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    assert_eq!(warnings(), 1);
    // Building again ends the warning, even though no blob changes.
    assets.build("aged");
    assert_eq!(warnings(), 1);
}

#[test]
fn a_missing_tree_gets_one_message() {
    let assets = Assets::new("trees");
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    (0..3).for_each(|_| _ = spawn(&mut app, Agent::new("mian")));
    until(&mut app, |_| logged("`mian`").pop());
    (0..5).for_each(|_| app.update());
    assert_eq!((logged("`mian`").len(), diary(&app)), (1, String::new()));
}

#[test]
fn a_global_that_is_written_while_the_trees_load_is_there_for_the_first_tick() {
    let assets = Assets::new("trees");
    let part =
        "tree part id=2 { blackboard { string job scope=global }; Root { Work job=(expr)job } }";
    assets.write("trees/parts/part.bt.kdl", part);
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    spawn(&mut app, Agent::new("main"));
    agents(&mut app).set_global("job", "early").unwrap();
    assert_eq!(next_entry(&mut app), "enter early");
}

#[test]
fn a_groups_key_waits_for_the_trees_and_a_save_is_refused_until_then() {
    let assets = Assets::new("trees");
    let part =
        "tree part id=2 { blackboard { string job scope=group }; Root { Work job=(expr)job } }";
    assets.write("trees/parts/part.bt.kdl", part);
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    let group = spawn(&mut app, AgentGroup);
    spawn(&mut app, (Agent::new("main"), InGroup(group)));
    agents(&mut app).set_group_key(group, "job", "early").unwrap();
    app.add_systems(Startup, |world: &mut World| {
        assert_eq!(world.load_agents(&[], &mut ()), Err(LoadError::TooEarly));
    });
    assert_eq!(next_entry(&mut app), "enter early");
}

#[test]
fn what_is_sent_while_the_trees_load_arrives_even_if_the_first_load_fails() {
    let assets = Assets::new("trees");
    let part = r#"tree part id=2 {
        blackboard { string job scope=global }
        Root { Sequence { CheckEvent all scope=global; CheckEvent ours; CheckEvent own; Work job=(expr)job } }
    }"#;
    for first in [part, "tree part id=2 { Root { Unmended } }"] {
        assets.write("trees/parts/part.bt.kdl", first);
        let mut app = assets.app(ArboryPlugin::default().sources("trees"));
        let group = spawn(&mut app, AgentGroup);
        let agent = spawn(&mut app, (Agent::new("main"), InGroup(group)));
        let mut early = agents(&mut app);
        early.broadcast("all").unwrap();
        early.send_to_group(group, "ours").unwrap();
        early.send(agent, "own").unwrap();
        early.set_global("job", "early").unwrap();
        until(&mut app, |app| (!agents(app).is_loading()).then_some(()));
        assets.write("trees/parts/part.bt.kdl", part);
        assert_eq!(next_entry(&mut app), "enter early");
    }
}

#[test]
fn a_broadcast_and_a_global_wait_for_a_files_handle() {
    let assets = Assets::new("trees");
    let tree = r#"tree lone {
        blackboard { string job scope=global }
        Root { Sequence { CheckEvent all scope=global; Work job=(expr)job } }
    }"#;
    assets.write("lone.bt.kdl", tree);
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    until(&mut app, |app| (!agents(app).is_loading()).then_some(()));
    let handle = app.world().resource::<AssetServer>().load::<TreeFile>("lone.bt.kdl");
    spawn(&mut app, Agent::new(handle));
    agents(&mut app).broadcast("all").unwrap();
    agents(&mut app).set_global("job", "early").unwrap();
    assert_eq!(next_entry(&mut app), "enter early");
}

const FILES: usize = 30;

/// Tree `tN` of each version has the key `vVERSION`.
fn save_many(assets: &Assets, version: usize) {
    for file in 0..FILES {
        let id = 100 + file;
        let text =
            format!("tree t{file} id={id} {{ blackboard {{ int v{version} }}; Root {{ NoOp }} }}");
        let name = format!("trees/{file}.bt.kdl");
        match (file + version) % 3 {
            0 => assets.write(&name, &text),
            1 => assets.write_by_rename(&name, &text),
            _ => {
                _ = fs::remove_file(assets.0.path().join(&name));
                assets.write(&name, &text);
            }
        }
    }
}

fn has_all_of(app: &mut App, version: usize) -> Option<()> {
    let (agents, key) = (agents(app), format!("v{version}"));
    let is_new = |file| {
        let blob = agents.registry().get(&*format!("t{file}"));
        blob.is_some_and(|it| it.tree().keys[0].name == key)
    };
    (0..FILES).all(is_new).then_some(())
}

#[test]
fn a_save_of_many_files_reloads_all_however_each_is_written() {
    let assets = Assets::new("trees");
    save_many(&assets, 0);
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    for version in 1..4 {
        until(&mut app, |app| has_all_of(app, version - 1));
        save_many(&assets, version);
    }
    until(&mut app, |app| has_all_of(app, 3));
}

#[test]
fn an_export_that_is_built_again_is_reloaded_whole() {
    let assets = Assets::new("trees");
    save_many(&assets, 0);
    assets.build("trees");
    let mut app = assets.app(ArboryPlugin::default().export("export"));
    until(&mut app, |app| has_all_of(app, 0));
    save_many(&assets, 1);
    assets.build("trees");
    until(&mut app, |app| has_all_of(app, 1));
}

#[test]
fn a_tree_that_moves_to_another_file_runs_on() {
    let assets = Assets::new("trees");
    let part = "tree moved id=3 { Root { Work job=one } }";
    assets.write("trees/a.bt.kdl", part);
    let mut app = assets.app(ArboryPlugin::default().sources("trees"));
    spawn(&mut app, Agent::new("moved"));
    assert_eq!(next_entry(&mut app), "enter one");
    assets.write("trees/a.bt.kdl", "");
    assets.write_by_rename("trees/b.bt.kdl", &format!("{part}\ntree sign {{ Root {{ NoOp }} }}"));
    until(&mut app, |app| agents(app).registry().get("sign").map(drop));
    assert_eq!(frame(&mut app), "");
}

#[test]
fn a_file_that_the_game_has_loaded_is_reloaded_after_a_rename_onto_it() {
    let assets = Assets::new("trees");
    let mut app = assets.app(ArboryPlugin::default());
    let handle = app.world().resource::<AssetServer>().load::<TreeFile>("trees/parts/part.bt.kdl");
    spawn(&mut app, Agent::new(handle));
    assert_eq!(next_entry(&mut app), "enter one");
    let edited = "tree part id=2 { Root { Work id=9 job=two } }";
    assets.write_by_rename("trees/parts/part.bt.kdl", edited);
    assert_eq!(next_entry(&mut app), "exit one, enter two");
}

#[test]
fn without_the_watcher_reloading_one_file_reloads_all() {
    let assets = Assets::new("trees");
    for (version, plugin, file) in [
        (0, ArboryPlugin::default().sources("trees"), "trees/0.bt.kdl"),
        (2, ArboryPlugin::default().export("export"), "export/manifest.txt"),
    ] {
        save_many(&assets, version);
        assets.build("trees");
        let mut app = assets.app_that_watches(false, plugin);
        let server = app.world().resource::<AssetServer>().clone();
        until(&mut app, |app| has_all_of(app, version));
        until(&mut app, |_| server.is_loaded(server.get_path_id(file)?).then_some(()));
        save_many(&assets, version + 1);
        assets.build("trees");
        server.reload(file);
        until(&mut app, |app| has_all_of(app, version + 1));
    }
}
