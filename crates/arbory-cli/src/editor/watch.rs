//! Follows changes on disk.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::channel;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::export;
use super::shared::Shared;

/// Many programs write a file in several steps.
const SETTLING: Duration = Duration::from_millis(40);
/// Some file systems send no news, and the system may run out of watches.
const POLLING: Duration = Duration::from_secs(2);

pub fn run(shared: &Shared) {
    let (sender, news) = channel();
    let relay = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        // The server's own reading would otherwise wake it for ever.
        if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
            relay.send(event.paths).ok();
        }
    });
    let (mut watched, mut suspects) = (BTreeSet::new(), BTreeSet::new());
    loop {
        let searched = refresh(shared, &suspects);
        // A folder that is named may have been replaced, which ends its watch.
        watched.retain(|folder| searched.contains(folder) && !suspects.contains(folder));
        let mut wait = POLLING;
        for folder in searched {
            // One by one, so that `target` and its like use up no watches.
            if let (true, Ok(watcher)) = (watched.insert(folder.clone()), &mut watcher) {
                watcher.watch(&folder, RecursiveMode::NonRecursive).ok();
                // It may have changed between the search and the watch.
                wait = Duration::ZERO;
            }
        }
        let first = news.recv_timeout(wait);
        std::thread::sleep(SETTLING);
        suspects = first.into_iter().chain(news.try_iter()).flatten().collect();
    }
}

/// Takes in what has changed, and gives the folders to watch.
fn refresh(shared: &Shared, suspects: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let mut folder = shared.folder();
    let (changed, listing) = (folder.refresh(suspects), export::listing(folder.root()));
    let mut project = shared.project();
    project.take_in(&folder, changed);
    project.follow_export(Some(listing));
    // The next command reports a journal that cannot be written.
    project.announce().ok();
    folder.searched.iter().chain(project.export.path().filter(|it| it.is_dir())).cloned().collect()
}
