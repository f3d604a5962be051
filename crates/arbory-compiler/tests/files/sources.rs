use std::fs;
use std::path::Path;

use arbory_compiler::files::{Loaded, Sources};

fn names(sources: &Sources, root: &Path) -> Vec<String> {
    let paths = sources.files().map(|(_, file)| file.path().unwrap().strip_prefix(root).unwrap());
    paths.map(|path| path.to_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn files_are_sorted_and_listed_once() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let wanted = ["a.bt.kdl", "my trees/英雄.bt.kdl", "named.txt", "z.bt.kdl"];
    let others =
        ["b.kdl", ".git/c.bt.kdl", "target/c.bt.kdl", "node_modules/c.bt.kdl", "._a.bt.kdl"];
    for name in wanted.iter().chain(&others) {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), "").unwrap();
    }
    let sources = Sources::from_paths(["z.bt.kdl", "named.txt", "", ""].map(|it| root.join(it)));
    assert_eq!(names(&sources, root), wanted);
    let mut seen = Vec::new();
    let loaded = Loaded::with_progress(sources, |it| seen.push((it.done, it.total)));
    assert_eq!((seen, loaded.diagnostics), (vec![(1, 4), (2, 4), (3, 4), (4, 4)], vec![]));
}

#[test]
fn finding_nothing_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Sources::from_paths([folder.path()]).errors()[0].code, "no-files");
    let missing = Sources::from_paths([folder.path().join("gone")]);
    assert!(matches!(missing.errors(), [only] if only.message.to_string().contains("gone")));
}

#[cfg(unix)]
#[test]
fn links_and_pipes_neither_hang_nor_lead_astray() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("project");
    fs::create_dir(&root).unwrap();
    fs::write(folder.path().join("outside.bt.kdl"), "").unwrap();
    fs::write(root.join("a.bt.kdl"), "").unwrap();
    for (target, link) in
        [(".", "here"), ("..", "up"), ("a.bt.kdl", "b.bt.kdl"), ("loop.bt.kdl", "loop.bt.kdl")]
    {
        symlink(target, root.join(link)).unwrap();
    }
    let made = std::process::Command::new("mkfifo").arg(root.join("pipe.bt.kdl")).status();
    assert!(made.unwrap().success());
    let sources = Sources::from_paths([&root]);
    assert_eq!(names(&sources, &root), ["a.bt.kdl"]);
    let [link, pipe] = sources.errors() else { panic!("{:?}", sources.errors()) };
    assert!(
        link.message.to_string().contains("loop.bt.kdl")
            && pipe.message.to_string().contains("not a regular file")
    );
}

#[test]
fn another_encoding_is_one_error() {
    let text = "action A\n// é\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = text.encode_utf16().flat_map(u16::to_be_bytes);
    for (bytes, line) in [
        ([&[0xff, 0xfe], &little[..]].concat(), 1),
        (little, 1),
        ([0xfe, 0xff].into_iter().chain(big).collect(), 1),
        (b"action A\n// \xe9\n".to_vec(), 2),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.bt.kdl"), bytes).unwrap();
        fs::write(folder.path().join("b.bt.kdl"), "tree t { Root { A } }").unwrap();
        let loaded = Loaded::from_paths([folder.path()]);
        let found: Vec<_> =
            loaded.located().map(|it| (it.code, it.place.unwrap().start.line)).collect();
        assert_eq!(found, [("encoding", line)]);
    }
}
