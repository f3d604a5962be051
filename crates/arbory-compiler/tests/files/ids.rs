use std::collections::HashSet;
use std::{fs, thread};

use arbory_compiler::files::{IdFactory, Loaded, create_trees};

use crate::{contents, factory};

#[test]
fn an_id_is_a_machine_and_a_count_that_wraps_and_skips() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("count");
    let take = |machine: &[u8], in_use: &HashSet<_>| {
        fs::write(&file, "32766").unwrap();
        IdFactory::new(machine, Some(file.clone())).take(3, in_use).unwrap()
    };
    let counts = |ids: &[arbory_runtime::TreeId]| -> Vec<u64> {
        ids.iter().map(|id| id.get() & 0x7fff).collect()
    };
    let first = take(b"one", &HashSet::new());
    assert_eq!(counts(&first), [32766, 32767, 0]);
    assert!(first.iter().all(|id| id.get() >> 15 == first[0].get() >> 15));
    assert_eq!(counts(&take(b"one", &HashSet::from([first[1]]))), [32766, 0, 1]);
    assert_ne!(take(b"two", &HashSet::new())[0].get() >> 15, first[0].get() >> 15);
}

#[test]
fn factories_that_share_a_file_never_repeat_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let take = || {
        let factory = IdFactory::new(b"one", Some(folder.path().join("state/count")));
        factory.take(80, &HashSet::new()).unwrap()
    };
    let ids: HashSet<_> = thread::scope(|scope| {
        let work = || (0..50).flat_map(|_| take()).collect::<Vec<_>>();
        [(); 8].map(|()| scope.spawn(work)).into_iter().flat_map(|it| it.join().unwrap()).collect()
    });
    assert_eq!(ids.len(), 32_000);
}

#[test]
fn a_factory_works_without_its_file_until_all_ids_are_in_use() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let factory = IdFactory::new(b"one", Some(not_a_folder.path().join("count")));
    let halves = [(); 2].map(|()| factory.take(16_384, &HashSet::new()).unwrap());
    let all: HashSet<_> = halves.into_iter().flatten().collect();
    assert_eq!(all.len(), 32_768);
    assert!(factory.take(1, &all).unwrap_err().to_string().contains("32,768"));
    assert_eq!(factory.take(usize::MAX, &HashSet::new()).unwrap_err().free, 32_768);
}

#[test]
fn new_trees_are_valid_and_formatted() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("my trees/ai");
    let mut names = Vec::new();
    for (name, count) in [("orc", 2), ("英雄", 1), ("null", 1), ("2nd boss", 1)] {
        let trees = create_trees(name, count, &folder, &factory()).unwrap();
        names.extend(trees.into_iter().map(|tree| tree.name));
    }
    assert_eq!(names, ["orc_1", "orc_2", "英雄", "null", "2nd boss"]);
    let loaded = Loaded::from_paths([&folder]);
    assert_eq!((loaded.compilation.trees.len(), &loaded.diagnostics), (5, &vec![]));
    assert_eq!(loaded.sources.check_format().unformatted, []);
}

#[test]
fn a_bad_or_taken_name_makes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("orc_3.bt.kdl"), "tree elf { broken").unwrap();
    let (before, long) = (contents(folder.path()), "a".repeat(201));
    let code = |name, count, inside| {
        create_trees(name, count, &folder.path().join(inside), &factory()).unwrap_err()[0].code
    };
    assert_eq!((code("orc", 4, ""), code("elf", 1, "")), ("name-taken", "name-taken"));
    for name in ["", "../up", "a.bt.kdl", "a\"b", "-a", "a\n", "a\u{202e}", "CON", &long] {
        assert_eq!(code(name, 1, "new"), "bad-name", "{name}");
    }
    assert_eq!(code("many", 40_000, "new/deeper"), "limit");
    assert_eq!(contents(folder.path()), before);
}
