//! A session, on a disk that is a map.

use std::collections::BTreeMap;

use super::*;
use crate::merge::{Choices, Side};
use crate::session::{Declined, Journal, Seen, Session, View};

pub(super) struct Desk {
    pub session: Session,
    pub disk: BTreeMap<String, Contents>,
    serial: u32,
}

impl Desk {
    pub fn of(text: &str) -> Self {
        let disk = BTreeMap::from([(MAIN.to_owned(), text.as_bytes().into())]);
        Self { session: open(&disk, Journal::empty(1)), disk, serial: 0 }
    }

    pub fn copy(&self) -> Self {
        Self {
            session: open(&self.disk, self.session.journal()),
            disk: self.disk.clone(),
            serial: 0,
        }
    }

    /// Stops the session, lets the disk be changed, and starts another from the journal.
    pub fn restart(&mut self, meanwhile: impl FnOnce(&mut BTreeMap<String, Contents>)) {
        let journal = serde_json::to_string(&self.session.journal()).unwrap();
        meanwhile(&mut self.disk);
        self.session = open(&self.disk, serde_json::from_str(&journal).unwrap());
    }

    pub fn write(&mut self, files: &[(&str, Option<&str>)]) {
        let files: Vec<File> =
            files.iter().map(|it| (it.0.into(), it.1.map(|it| it.as_bytes().into()))).collect();
        for (path, contents) in files.clone() {
            self.disk.remove(&path);
            self.disk.extend(contents.map(|it| (path, it)));
        }
        self.session.disk_changed(files);
    }

    pub fn view(&mut self, tree: &str) -> View {
        self.session.view(Some(tree), None, Applied::default())
    }

    /// Sends an edit as a tab that shows `view` does.
    pub fn send(
        &mut self,
        tab: &str,
        view: &View,
        edit: &Value,
        choices: &Choices,
    ) -> std::result::Result<Applied, Declined> {
        self.serial += 1;
        let seen = Seen {
            tab: tab.into(),
            serial: self.serial,
            revision: view.project.revision,
            source: view.source.clone(),
        };
        self.session.edit(&[serde_json::from_value(edit.clone()).unwrap()], &seen, choices)
    }

    fn edit(&mut self, edit: Value) {
        let view = self.view("t");
        self.send("a", &view, &edit, &Choices::new()).unwrap();
    }

    pub fn save(&mut self) -> Result {
        self.session.save(|path, old, new| {
            assert_eq!(self.disk.remove(path).as_ref(), old);
            self.disk.extend(new.map(|it| (path.into(), it.clone())));
            Ok(())
        })
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8(self.session.snapshot().contents(path).unwrap().to_vec()).unwrap()
    }
}

fn open(disk: &BTreeMap<String, Contents>, journal: Journal) -> Session {
    let files = disk.iter().map(|(path, it)| (path.clone(), Some(it.clone()))).collect();
    Session::open(Workspace::new(IdFactory::new(b"test", None), Vec::new()), files, journal)
}

const TREES: &str = "\
action Go { param far int 1 }

tree t id=7 {
    Root id=1 {
        Sequence id=2 {
            Wait id=3 seconds=1
            Go id=4
        }
    }
}
";

fn set(node: u32, property: &str, text: &str) -> Value {
    json!({ "op": "set", "tree": "t", "node": node, "property": property, "text": text, "expr": false })
}

fn conflicts(outcome: std::result::Result<Applied, Declined>) -> Vec<session::ConflictView> {
    let Err(Declined::Conflicts(conflicts)) = outcome else { panic!("{outcome:?}") };
    conflicts
}

#[test]
fn an_edited_file_may_be_moved_in_one_step_or_in_two() {
    let (gone, made) = ((MAIN, None), ("moved.bt.kdl", Some(TREES)));
    for steps in [&[&[gone, made][..]][..], &[&[gone], &[made]], &[&[made], &[gone]]] {
        let mut desk = Desk::of(TREES);
        desk.edit(set(3, "seconds", "2"));
        steps.iter().for_each(|files| desk.write(files));
        assert!(desk.view("t").project.trees.iter().map(|it| &*it.file).eq([made.0]), "{steps:?}");
        desk.save().unwrap();
        assert_eq!(
            desk.disk,
            [(made.0.into(), TREES.replace("ds=1", "ds=2").as_bytes().into())].into()
        );
    }
}

#[test]
fn a_queued_delete_asks_about_what_changed_while_the_server_was_down() {
    let (mut desk, theirs) = (Desk::of(TREES), TREES.replace("Go id=4", "Go id=4 far=9"));
    let (view, delete) = (desk.view("t"), json!({ "op": "delete", "tree": "t", "nodes": [4] }));
    desk.restart(|disk| drop(disk.insert(MAIN.into(), theirs.as_bytes().into())));
    desk.send("a", &view, &set(3, "seconds", "2"), &Choices::new()).unwrap();
    let asked = conflicts(desk.send("a", &view, &delete, &Choices::new()));
    assert_eq!((asked[0].node, &*asked[0].theirs), (Some(4), "Go far=9"));
    desk.send("a", &view, &delete, &[(asked[0].id.clone(), Side::Theirs)].into()).unwrap();
    assert_eq!(desk.text(MAIN), theirs.replace("ds=1", "ds=2"));
}

#[test]
fn a_form_keeps_a_parameter_that_was_added_while_it_was_open() {
    let mut desk = Desk::of(TREES);
    let view = desk.view("t");
    desk.write(&[(MAIN, Some(&TREES.replace("int 1 }", "int 1; param fast bool }")))]);
    let far =
        json!({ "was": "far", "name": "far", "type": "int", "output": false, "default": "5" });
    let form = json!({ "op": "redeclare", "sort": "action", "name": "Go", "doc": "", "parameters": [far] });
    desk.send("a", &view, &form, &Choices::new()).unwrap();
    assert!(
        desk.text(MAIN).contains("param far int 5\n    param fast bool"),
        "{}",
        desk.text(MAIN)
    );
}

#[test]
fn a_tab_does_not_conflict_with_itself_and_a_repeated_command_is_done_once() {
    let mut desk = Desk::of(TREES);
    let view = desk.view("t");
    desk.send("a", &view, &set(3, "seconds", "2"), &Choices::new()).unwrap();
    desk.send("b", &view, &set(4, "far", "3"), &Choices::new()).unwrap();
    desk.send("a", &view, &set(3, "seconds", "4"), &Choices::new()).unwrap();
    assert_eq!(conflicts(desk.send("b", &view, &set(3, "seconds", "5"), &Choices::new())).len(), 1);

    let duplicate = json!({ "op": "duplicate", "tree": "t", "nodes": [4] });
    desk.send("a", &view, &duplicate, &Choices::new()).unwrap();
    desk.restart(|_| {});
    desk.serial -= 1;
    desk.send("a", &view, &duplicate, &Choices::new()).unwrap();
    assert_eq!(desk.text(MAIN).matches("Go id=").count(), 2);
}

#[test]
fn a_conflict_holds_up_only_its_own_file_and_work_goes_on_round_it() {
    let mut desk = Desk::of(TREES);
    desk.edit(set(3, "seconds", "2"));
    desk.edit(json!({ "op": "createTrees", "name": "u", "count": 1, "kind": "ai" }));
    let theirs = TREES.replace("ds=1", "ds=3").replace("int 1", "int 8");
    desk.write(&[(MAIN, Some(&theirs))]);
    desk.edit(set(4, "far", "6"));
    assert!(desk.save().unwrap_err().to_string().contains("conflict"));
    assert!(desk.disk.contains_key("u.bt.kdl") && *desk.disk[MAIN] == *theirs.as_bytes());

    desk.restart(|_| {});
    let conflict = desk.view("t").project.conflicts.remove(0);
    assert_eq!(
        (conflict.node, &*conflict.mine, &*conflict.theirs),
        (Some(3), "seconds=2", "seconds=3")
    );
    desk.session.settle(&conflict.id, Side::Theirs).unwrap();
    desk.save().unwrap();
    assert_eq!(desk.text(MAIN), theirs.replace("Go id=4", "Go id=4 far=6"));
}

#[test]
fn a_conflict_ends_when_either_side_gives_way_or_a_broken_file_is_mended() {
    let mut desk = Desk::of(TREES);
    desk.edit(set(3, "seconds", "2"));
    for broken in [TREES.replace("ds=1", "ds=3"), "tree t {".into(), String::new()] {
        desk.write(&[(MAIN, Some(&broken))]);
        assert_eq!(desk.view("t").project.conflicts.len(), 1);
        desk.write(&[(MAIN, Some(&TREES.replace("int 1", "int 8")))]);
        assert_eq!(desk.text(MAIN), TREES.replace("int 1", "int 8").replace("ds=1", "ds=2"));
    }
    desk.write(&[(MAIN, Some(&TREES.replace("ds=1", "ds=3")))]);
    desk.edit(set(3, "seconds", "3"));
    assert!(desk.session.is_saved());
}

#[test]
fn a_journal_of_the_first_release_opens() {
    let mine = TREES.replace("ds=1", "ds=2");
    let journal = json!({ "revision": 4, "fingerprint": 9, "files": { MAIN: { "base": TREES, "text": mine } } });
    let mut desk = Desk::of(TREES);
    desk.session = open(&desk.disk, serde_json::from_value(journal).unwrap());
    assert_eq!(desk.text(MAIN), mine);
}

#[test]
fn a_preview_says_what_a_rename_reaches_and_stores_nothing() {
    let desk =
        Desk::of(&format!("{TREES}tree other {{ Root {{ NoOp }} }}\ntest runs {{ start t }}\n"));
    let before = desk.text(MAIN);
    let preview =
        desk.session.preview(&[Edit::RenameTree { tree: "t".into(), name: "top".into() }]).unwrap();
    assert!(
        preview
            .reached
            .iter()
            .map(|it| (&*it.sort, &*it.name))
            .eq([("tree", "t"), ("test", "runs")])
    );
    let preview =
        desk.session.preview(&[serde_json::from_value(set(3, "seconds", "1 +")).unwrap()]).unwrap();
    assert_eq!((preview.problems[0].node, desk.text(MAIN)), (Some(3), before));
}

#[test]
fn taking_the_other_change_leaves_their_bytes() {
    let mut desk = Desk::of(TREES);
    let (view, theirs) = (desk.view("t"), TREES.replace("ds=1", "ds=1 name=Theirs"));
    desk.write(&[(MAIN, Some(&theirs))]);
    let edit = set(3, "name", "Mine");
    let asked = conflicts(desk.send("a", &view, &edit, &Choices::new()));
    desk.send("a", &view, &edit, &[(asked[0].id.clone(), Side::Theirs)].into()).unwrap();
    assert_eq!(desk.text(MAIN), theirs);
    assert!(desk.session.is_saved());
}

#[test]
fn a_tab_is_not_asked_about_its_own_edit_that_it_has_yet_to_show() {
    let mut desk = Desk::of(TREES);
    let typing_began = desk.view("t");
    desk.write(&[(MAIN, Some(&TREES.replace("Go id=4", "Go id=4 far=2")))]);
    let shown = desk.view("t");
    desk.send("a", &typing_began, &set(3, "seconds", "5"), &Choices::new()).unwrap();
    let delete = json!({ "op": "delete", "tree": "t", "nodes": [3] });
    desk.send("a", &shown, &delete, &Choices::new()).unwrap();
    assert!(!desk.text(MAIN).contains("Wait") && desk.text(MAIN).contains("far=2"));
}
