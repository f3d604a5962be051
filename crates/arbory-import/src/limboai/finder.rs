//! Finds the files that `res://` paths name, on the disk or among those that were handed over.

use std::collections::HashMap;

use crate::source::{Companions, Include, endings, file_name, folder, folders, tidy};

/// How many folders above the start of a relative path may hold `project.godot`.
const MOST_ABOVE: usize = 8;
/// How many of the folders above a file, and of the folders in a path, a guess tries.
const NEARBY: usize = 4;

pub(super) struct Finder<'a> {
    include: Include<'a>,
    pub companions: &'a Companions,
    /// The paths of the sources and the companions, by their files' names.
    at_hand: HashMap<String, Vec<String>>,
    /// The project's folder for each folder that has asked.
    roots: HashMap<String, Option<String>>,
}

pub(super) struct Found {
    pub name: String,
    /// Empty for a source, which has been read already.
    pub bytes: Vec<u8>,
    /// Whether only its path's ending led to it.
    pub is_guess: bool,
}

impl<'a> Finder<'a> {
    pub fn new(sources: Vec<String>, companions: &'a Companions, include: Include<'a>) -> Self {
        let mut at_hand: HashMap<String, Vec<String>> = HashMap::new();
        for name in sources.into_iter().chain(companions.keys().cloned()) {
            at_hand.entry(file_name(&name).into()).or_default().push(name);
        }
        Self { include, companions, at_hand, roots: HashMap::new() }
    }

    /// The file that `path` means in the file `from`.
    pub fn find(&mut self, from: &str, path: &str) -> Option<Found> {
        let Some(path) = path.strip_prefix("res://").map(tidy) else {
            return self.open(&format!("{}{path}", folder(from)), false);
        };
        let in_project = self.root(from).and_then(|root| self.open(&(root + &path), false));
        in_project.or_else(|| self.guess(from, &path))
    }

    /// The nearby or handed-over file whose path has the longest ending in common with this one.
    fn guess(&mut self, from: &str, path: &str) -> Option<Found> {
        let tails: Vec<&str> = endings(path).collect();
        for tail in &tails[tails.len().saturating_sub(2 * NEARBY)..] {
            let mut nearby = above(from).take(NEARBY);
            if let Some(found) = nearby.find_map(|it| self.open(&(it + tail), true)) {
                return Some(found);
            }
            let namesakes = self.at_hand.get(file_name(path)).into_iter().flatten();
            let alike: Vec<_> = namesakes.filter(|it| endings(it).any(|it| it == *tail)).collect();
            if let [only] = alike[..] {
                return self.open(&only.clone(), true);
            }
        }
        None
    }

    fn root(&mut self, from: &str) -> Option<String> {
        let include = &mut self.include;
        let search = || above(from).find(|it| include(&format!("{it}project.godot")).is_ok());
        self.roots.entry(folder(from).into()).or_insert_with(search).clone()
    }

    fn open(&mut self, path: &str, is_guess: bool) -> Option<Found> {
        let name = tidy(path);
        let bytes = match self.at_hand.get(file_name(&name)).is_some_and(|it| it.contains(&name)) {
            true => self.companions.get(&name).cloned().unwrap_or_default(),
            false => (self.include)(&name).ok()?,
        };
        Some(Found { name, bytes, is_guess })
    }
}

/// A file's folder and those above it, the nearest first.
fn above(file: &str) -> impl Iterator<Item = String> {
    let is_relative = !file.starts_with('/') && !file.contains(':');
    let start = &file[..file.len() - file.trim_start_matches("../").len()];
    let named =
        folders(file).filter(move |it| it.len() > start.len() || !is_relative && !it.is_empty());
    let unnamed = (0..=MOST_ABOVE).filter(move |_| is_relative);
    named.map(String::from).chain(unnamed.map(move |count| start.to_owned() + &"../".repeat(count)))
}
