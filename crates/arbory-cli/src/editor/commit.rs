//! What a tree was at the last commit, as Git tells.

use std::path::Path;
use std::process::{Command, Stdio};

use arbory_editor::Snapshot;
use arbory_editor::merge::TreeChanges;

/// How a tree differs from the last commit. There is no answer without Git, a repository or a commit.
pub fn changes(root: &Path, project: &Snapshot, tree: &str) -> Option<TreeChanges> {
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        // Neither reading a blob nor searching a commit needs a program that the repository names.
        command.args(["-c", "core.fsmonitor=false"]).args(arguments).current_dir(root);
        command
            .stdin(Stdio::null())
            .output()
            .ok()
            .filter(|it| it.status.success())
            .map(|it| it.stdout)
    };
    let since = |path: &str| {
        project.changes(tree, git(&["cat-file", "blob", &format!("HEAD:./{path}")])?.into())
    };
    let (path, id) = project.home_of(tree)?;
    // The tree may have come from another file.
    let elsewhere = || {
        let found =
            git(&["grep", "-lzF", "--no-color", &format!("id={}", id?), "HEAD", "--", "*.kdl"])?;
        let paths =
            str::from_utf8(&found).ok()?.split('\0').filter_map(|it| it.strip_prefix("HEAD:"));
        paths.take(8).filter_map(since).find(|it| !it.is_new)
    };
    let is_new = || {
        git(&["rev-parse", "--verify", "HEAD"])
            .map(|_| TreeChanges { is_new: true, ..TreeChanges::default() })
    };
    since(path).filter(|it| !it.is_new).or_else(elsewhere).or_else(is_new)
}
