//! Random gestures in two tabs, edits on disk, saves and restarts lose no accepted edit.
//!
//! Every edit leaves a mark that no other has. A mark may go only if someone who could see it has
//! replaced or deleted it, or if the user was asked and chose the other side.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::sessions::Desk;
use super::*;
use crate::merge::{Choices, Side};
use crate::session::{Declined, View};

const TREES: &str = "\
tree t id=7 {
    Root id=1 {
        Selector id=2 {
            Sequence id=3 {
                A id=4
                B id=5
            }
            C id=6
        }
    }
}

tree u id=8 {
    Root id=1 {
        Sequence id=2 { D id=3 }
    }
}
";

type Marks = BTreeSet<String>;

fn marks_in<'a>(files: impl IntoIterator<Item = &'a Contents>) -> Marks {
    let texts = files.into_iter().map(|it| str::from_utf8(it).unwrap());
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| word.starts_with("mark")).map(String::from).collect()
}

fn gesture(tree: &TreeView, [op, a, b, c]: [usize; 4], mark: &str) -> Value {
    let node = |n: usize| tree.nodes[n % tree.nodes.len()].key;
    let at = slot(node(b), c % 3);
    let mut edit = match op % 10 {
        0 | 1 => {
            json!({ "op": "set", "node": node(a), "property": (["p", "q"][b % 2]), "text": mark, "expr": false })
        }
        2 => json!({ "op": "add", "at": at, "kind": mark }),
        3 => json!({ "op": "wrap", "nodes": [node(a)], "kind": mark }),
        4 => json!({ "op": "paste", "at": at, "text": format!("// {mark}\nNoOp") }),
        5 | 6 => json!({ "op": "move", "nodes": [node(a)], "to": at }),
        7 => json!({ "op": (["delete", "unwrap"][b % 2]), "nodes": [node(a)] }),
        8 => {
            json!({ "op": "setKey", "name": mark, "type": "int", "scope": "agent", "default": "" })
        }
        _ => json!({ "op": "pin", "node": node(a), "at": [b, c] }),
    };
    edit["tree"] = tree.name.clone().into();
    edit
}

/// Makes an edit on a copy of some files, as a person with only those would.
fn on_copy(
    files: &BTreeMap<String, Contents>,
    edit: impl FnOnce(&Snapshot) -> Value,
) -> Option<BTreeMap<String, Contents>> {
    let mut workspace = Workspace::new(IdFactory::new(b"other", None), Vec::new());
    workspace.load(files.iter().map(|(path, it)| (path.clone(), Some(it.clone()))));
    workspace.apply(&[serde_json::from_value(edit(workspace.now())).unwrap()]).ok()?;
    Some(files_of(workspace.now()))
}

fn files_of(project: &Snapshot) -> BTreeMap<String, Contents> {
    project.files().map(|(path, it)| (path.into(), it.clone())).collect()
}

struct Team {
    desk: Desk,
    /// What each tab shows, and the files as they were then.
    tabs: Vec<(View, BTreeMap<String, Contents>)>,
    /// The marks that must be there at the end.
    owed: Marks,
}

impl Team {
    fn marks(&self) -> Marks {
        marks_in(files_of(&self.desk.session.snapshot()).values())
    }

    fn note(&mut self, before: &BTreeMap<String, Contents>, after: &BTreeMap<String, Contents>) {
        let [before, after] = [before, after].map(|it| marks_in(it.values()));
        self.owed.retain(|it| after.contains(it) || !before.contains(it));
        self.owed.extend(after.difference(&before).cloned());
    }

    /// Forgives the marks that only the side which an answer has turned down would have kept.
    fn forgive(&mut self, other_answer: Marks) {
        let kept = self.marks();
        self.owed.retain(|it| kept.contains(it) || !other_answer.contains(it));
    }

    fn look(&mut self, tab: usize, tree: &str) {
        self.tabs[tab] = (self.desk.view(tree), files_of(&self.desk.session.snapshot()));
    }

    fn edit_in_tab(&mut self, tab: usize, numbers: [usize; 4], mark: &str, side: Side) {
        let (view, files) = &self.tabs[tab];
        let edit = gesture(view.tree.as_ref().unwrap(), numbers, mark);
        let (Some(meant), before, mut choices) =
            (on_copy(files, |_| edit.clone()), self.marks(), Choices::new())
        else {
            return;
        };
        loop {
            match self.desk.send(&tab.to_string(), view, &edit, &choices) {
                Ok(_) => break,
                Err(Declined::Conflicts(asked)) => {
                    choices.extend(asked.into_iter().map(|it| (it.id, side)))
                }
                Err(_) => return assert_eq!(self.marks(), before),
            }
        }
        let (files, tree) = (files.clone(), view.tree.as_ref().unwrap().name.clone());
        self.note(&files, &meant);
        match side {
            _ if choices.is_empty() => {}
            Side::Mine => self.forgive(before),
            Side::Theirs => self.forgive([mark.into()].into()),
        }
        self.look(tab, &tree);
    }

    fn edit_on_disk(&mut self, tree: &str, numbers: [usize; 4], mark: &str, is_down: bool) {
        let before = self.desk.disk.clone();
        let Some(mut after) =
            on_copy(&before, |it| gesture(&it.tree(tree).unwrap(), numbers, mark))
        else {
            return;
        };
        if numbers[3].is_multiple_of(4) {
            after = after.into_values().map(|it| (format!("{mark}.bt.kdl"), it)).collect();
        }
        self.note(&before, &after);
        if is_down {
            return self.desk.restart(|disk| *disk = after);
        }
        let gone = before.keys().filter(|it| !after.contains_key(*it)).map(|it| (&**it, None));
        self.desk.write(&Vec::from_iter(
            gone.chain(after.iter().map(|it| (&**it.0, str::from_utf8(it.1).ok()))),
        ));
    }

    /// The marks that are there after some answer to each of the open conflicts.
    fn within_reach(&self) -> Marks {
        let with = |side| {
            let mut copy = self.desk.copy();
            while let Some(conflict) = copy.view("t").project.conflicts.pop() {
                copy.session.settle(&conflict.id, side).unwrap();
            }
            marks_in(files_of(&copy.session.snapshot()).values())
        };
        &with(Side::Mine) | &with(Side::Theirs)
    }

    fn answer(&mut self, side: Side) -> bool {
        let Some(conflict) = self.desk.view("t").project.conflicts.pop() else { return false };
        let before = self.within_reach();
        self.desk.session.settle(&conflict.id, side).unwrap();
        let after = self.within_reach();
        self.owed.retain(|it| after.contains(it) || !before.contains(it));
        true
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300 * std::env::var("ARBORY_CASES").map_or(1, |it| it.parse().unwrap()),
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_accepted_edit_of_either_side_is_lost(steps in vec((0..16_usize, proptest::array::uniform4(0..840_usize)), 1..24)) {
        let mut desk = Desk::of(TREES);
        let tabs = (0..2).map(|_| (desk.view("t"), desk.disk.clone())).collect();
        let mut team = Team { desk, tabs, owed: Marks::new() };
        for (number, (step, numbers)) in steps.into_iter().enumerate() {
            let (mark, tree) = (format!("mark{number}"), ["t", "t", "u"][numbers[3] % 3]);
            let side = [Side::Mine, Side::Theirs][numbers[2] % 2];
            match step {
                0..6 => team.edit_in_tab(step % 2, numbers, &mark, side),
                6..11 => team.edit_on_disk(tree, numbers, &mark, step == 10),
                11 | 12 => team.look(step % 2, tree),
                13 => drop(team.desk.save()),
                14 => team.desk.restart(|_| {}),
                _ => drop(team.answer(side)),
            }
            let lost = &team.owed - &team.within_reach();
            prop_assert!(lost.is_empty(), "{lost:?} after step {number}:\n{:?}", team.desk.session.journal());
            let project = team.desk.view("t").project;
            prop_assert!(project.trees.iter().map(|it| &*it.name).eq(["t", "u"]), "{:?}", project.trees);
            prop_assert!(project.conflicts.iter().all(|it| it.tree.is_some()), "{:?}", project.conflicts);
        }
        while team.answer(Side::Theirs) {}
        team.desk.save().unwrap();
        prop_assert!(marks_in(team.desk.disk.values()).is_superset(&team.owed));
    }
}
