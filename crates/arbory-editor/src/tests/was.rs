//! Renames that keep what has shipped, and forms that keep what they do not show.

use super::*;

const GAME: &str = r#"
action Hit { param power float 1 }
condition Sees
enum Order idle work flee doc="What to do."
tree t id=1 {
    blackboard {
        float hp 9 note="Life."
        int laps scope=local
        Order order
    }
    Root {
        Sequence when="Sees() && order == work" {
            Hit power=hp
            SetBlackboard laps 1
        }
    }
}
test hits {
    start t
    set order work
    stub Sees success
    stub Hit running
    tick trace="enter Hit, run Hit"
    called Hit power=9
}
"#;

/// A project with its last export.
struct Exported(Project, Vec<arbory_runtime::Blob>);

impl Exported {
    fn of(text: &str) -> Self {
        let mut exported = Self(Project::of(text), Vec::new());
        exported.export();
        exported
    }

    fn export(&mut self) {
        assert_eq!(self.0.errors(), [""; 0]);
        let trees = &self.0.0.now().loaded().compilation.trees;
        self.1 = trees.iter().map(|it| it.blob.clone()).collect();
    }

    #[track_caller]
    fn edit(&mut self, edit: Value) {
        let edits = [serde_json::from_value(edit).unwrap()];
        self.0.0.shipped = Shipped::new(&self.1);
        self.0.0.apply(&edits).unwrap();
        assert_eq!(self.0.errors(), [""; 0]);
    }

    #[track_caller]
    fn rename_key(&mut self, old: Option<&str>, new: &str) {
        self.edit(set_key(old, new, "float", "9"));
    }

    #[track_caller]
    fn set_members(&mut self, of: [&str; 2], members: &[(&str, &str)]) {
        let members: Vec<_> =
            members.iter().map(|it| json!({ "was": it.0, "name": it.1 })).collect();
        let doc = "What to do.";
        self.edit(
            json!({ "op": "setEnum", "was": of[0], "name": of[1], "doc": doc, "members": members }),
        );
    }

    #[track_caller]
    fn has(&self, text: &str) {
        assert!(self.0.text().contains(text), "{}", self.0.text());
    }
}

fn set_key(key: Option<&str>, name: &str, ty: &str, default: &str) -> Value {
    json!({
        "op": "setKey", "tree": "t", "key": key, "name": name, "type": ty, "scope": "agent",
        "default": default,
    })
}

fn rename_node(was: &str, name: &str, sort: &str) -> Value {
    let power = json!({ "was": "power", "name": "power", "type": "float", "output": false, "default": "1.0" });
    let parameters = if sort == "action" { vec![power] } else { Vec::new() };
    json!({ "op": "redeclare", "was": was, "name": name, "sort": sort, "doc": "", "parameters": parameters })
}

#[test]
fn a_key_keeps_the_names_that_have_shipped_and_no_others() {
    let mut game = Exported::of(GAME);
    game.rename_key(Some("hp"), "life");
    game.has("float life 9 note=\"Life.\" was=hp\n");
    game.rename_key(Some("life"), "health");
    game.has("float health 9 note=\"Life.\" was=hp\n");
    game.rename_key(Some("health"), "hp");
    assert_eq!(game.0.text(), GAME);

    game.rename_key(Some("hp"), "life");
    game.export();
    game.rename_key(Some("life"), "health");
    game.has("was=\"life hp\"\n");
    game.rename_key(Some("health"), "hp");
    game.has("float hp 9 note=\"Life.\" was=life\n");

    let mut unexported = Exported(Project::of(GAME), Vec::new());
    unexported.rename_key(Some("hp"), "life");
    assert!(!unexported.0.text().contains("was="));
}

#[test]
fn a_name_that_is_used_again_goes_to_the_key_that_shipped_with_it() {
    let mut game = Exported::of(GAME);
    game.rename_key(Some("hp"), "life");
    game.rename_key(None, "hp");
    game.rename_key(Some("hp"), "mana");
    game.has("was=hp\n        int laps");
    game.has("float mana 9.0\n");

    game.rename_key(Some("mana"), "hp");
    game.export();
    game.rename_key(Some("hp"), "mana");
    game.has("float life 9 note=\"Life.\"\n");
    game.has("float mana 9.0 was=hp\n");
}

#[test]
fn a_shared_key_gets_was_in_every_tree_and_a_private_one_only_where_it_shipped() {
    let mut game = Exported::of(GAME);
    let new = "tree u { blackboard { float hp; int laps scope=local }; Root { Wait seconds=\"hp + laps\" } }";
    game.0.put("new.bt.kdl", new);
    game.rename_key(Some("hp"), "life");
    for tree in ["t", "u"] {
        let mut edit = set_key(Some("laps"), "rounds", "int", "");
        (edit["tree"], edit["scope"]) = (tree.into(), "local".into());
        game.edit(edit);
    }
    game.has("int rounds scope=local was=laps\n");
    assert!(game.0.file("new.bt.kdl").contains("{ float life was=hp; int rounds scope=local }"));
}

#[test]
fn an_export_that_cannot_be_read_may_have_any_name() {
    let mut project = Project::of(GAME);
    let edit = serde_json::from_value(set_key(Some("hp"), "life", "float", "9")).unwrap();
    project.0.shipped = Shipped::unknown();
    project.0.apply(&[edit]).unwrap();
    assert!(project.text().contains("was=hp"));
}

#[test]
fn members_keep_their_shipped_names() {
    let mut game = Exported::of(GAME);
    game.set_members(["Order", "Task"], &[("idle", "idle"), ("work", "work"), ("flee", "flee")]);
    game.set_members(["Task"; 2], &[("idle", "flee"), ("work", "toil"), ("flee", "idle")]);
    game.has("enum Task doc=\"What to do.\" {\n    flee was=idle\n    toil was=work\n    idle was=flee\n}");
    assert_eq!(game.0.0.now().definitions().enums[0].members, ["flee", "toil", "idle"]);
    game.set_members(["Task"; 2], &[("flee", "idle"), ("toil", "labour"), ("idle", "flee")]);
    game.has("{\n    idle\n    labour was=work\n    flee\n}");
    game.0.assert_tests_pass();
    game.set_members(["Task", "Order"], &[("idle", "idle"), ("labour", "work"), ("flee", "flee")]);
    assert_eq!(game.0.text(), GAME);
}

#[test]
fn a_game_node_is_renamed_in_trees_expressions_and_tests() {
    let mut game = Exported::of(GAME);
    game.edit(rename_node("Hit", "Punch", "action"));
    game.edit(rename_node("Punch", "Strike", "action"));
    game.edit(rename_node("Sees", "Spots", "condition"));
    game.has("action Strike was=Hit {");
    game.has("condition Spots was=Sees\n");
    game.has("trace=\"enter Strike, run Strike\"");
    game.0.assert_tests_pass();
    game.edit(rename_node("Spots", "Sees", "condition"));
    game.has("condition Sees\n");

    for (name, reason) in
        [("Strike", "already"), ("Wait", "already"), ("min", "meaning"), ("a b", "spelt")]
    {
        let refusal = game.0.refusal("redeclare", rename_node("Sees", name, "condition"));
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn no_form_erases_what_it_does_not_change() {
    let text = GAME
        .replace("float hp 9", "float hp 9 was=life")
        .replace("action Hit", "action Hit was=Slap\naction Hit was=Cuff")
        .replace("was=Slap", "was=Slap { param power float 1 }")
        .replace("enum Order", "enum Order idle was=rest work flee\nenum Order")
        .replace("flee doc", "flee was=run doc");
    let mut game = Exported::of(&(text + "event hurt float lasts=2.5 keep=latest\n"));
    game.edit(set_key(Some("hp"), "hp", "int", "7"));
    game.has("int hp 7 was=life note=\"Life.\"");
    game.set_members(["Order"; 2], &[("work", "work"), ("flee", "flee"), ("idle", "idle")]);
    game.has("{\n    work\n    flee was=run\n    idle was=rest\n}");
    let mut edit = rename_node("Hit", "Hit", "action");
    edit["doc"] = "Hits.".into();
    game.edit(edit);
    game.has("action Hit was=\"Slap Cuff\" doc=\"Hits.\"");
    game.edit(
        json!({ "op": "setEvent", "was": "hurt", "name": "harmed", "doc": "", "type": "int" }),
    );
    game.has("event harmed int lasts=2.5 keep=latest\n");

    let mut project = Project::of(
        "tree t { blackboard { float hp was=life }; Root { Sequence id=5 when=\"hp > 0\" { Wait id=6 seconds=hp } } }",
    );
    project.edit("extract", json!({ "nodes": [6], "name": "rest" }));
    assert!(project.file("rest.bt.kdl").contains("float hp was=life"));
}

#[test]
fn an_events_form_has_its_type_and_its_rule() {
    let mut project = Project::of("event order lasts=forever\n");
    let shown = |project: &Project| {
        let EventView { r#type, lasts, keep, .. } = project.0.now().definitions().events.remove(0);
        format!("{type}/{lasts}/{keep}")
    };
    assert_eq!(shown(&project), "/forever/all");
    let form = |ty: &str, lasts: &str, keep: &str| json!({ "was": "order", "name": "order", "doc": "", "type": ty, "lasts": lasts, "keep": keep });
    project.edit("setEvent", form("list of int", " 0.5", "latest"));
    assert_eq!(project.text(), "event order list of=int lasts=0.5 keep=latest\n");
    assert_eq!(shown(&project), "list of int/0.5/latest");
    project.edit("setEvent", form("", "", "all"));
    assert_eq!((project.text(), &*shown(&project)), ("event order\n", "//all"));
    for lasts in ["-1", "a while", "1 keep=latest"] {
        assert!(project.refusal("setEvent", form("", lasts, "all")).contains("number of seconds"));
    }
    assert!(project.refusal("setEvent", form("", "", "some")).contains("`latest`"));
}

#[test]
fn a_rename_does_not_hide_the_crowds_clock() {
    let mut project =
        Project::of("tree t { blackboard { float a }; Root { Wait seconds=\"world_time - a\" } }");
    let rename = set_key(Some("a"), "world_time", "float", "");
    assert!(project.refusal("setKey", rename.clone()).contains("clock"));
    project.set(2, "seconds", Some("a"), false);
    project.edit("setKey", rename);
    assert!(project.text().contains("seconds=world_time"));
}
