//! Finds tasks' scripts and their ancestors, and names the nodes that they become.

use std::collections::HashMap;
use std::rc::Rc;

use arbory_messages::message;

use super::finder::Finder;
use super::project::fetch;
use super::script::Text;
use super::task::Task;
use super::tree::Converter;
use super::variant::Variant;
use crate::names::Names;
use crate::report::quote;
use crate::source::file_name;
use crate::{RemarkKind, leaves};

/// More than any game has. Scripts that extend each other in a circle stop here.
const MOST_ANCESTORS: usize = 16;

pub(super) struct Script {
    /// The name of its node.
    pub name: String,
    /// As the tree's file has it.
    pub path: String,
    /// Its text and then its ancestors'. Empty if it is not at hand.
    pub lineage: Vec<Text>,
}

impl Script {
    pub fn ticks(&self) -> bool {
        self.lineage.iter().any(|it| it.ticks)
    }
}

pub(super) struct Scripts<'a> {
    finder: Finder<'a>,
    /// By the source and the id under which a task refers to it.
    by_reference: HashMap<(usize, String), Rc<Script>>,
    /// By its text or, if that is not at hand, its path.
    by_content: HashMap<String, Rc<Script>>,
    /// The companion that has each `class_name`. It is filled when it is first needed.
    classes: Option<HashMap<String, String>>,
    names: Names,
    /// The names of the nodes whose models are in the draft.
    pub modelled: Names,
}

impl<'a> Scripts<'a> {
    pub fn new(finder: Finder<'a>) -> Self {
        let (by_reference, by_content, classes, names, modelled) = Default::default();
        Self { finder, by_reference, by_content, classes, names, modelled }
    }

    /// The path and the text of the script that one in the file `from` extends.
    fn parent(&mut self, from: &str, extends: &str) -> Option<(String, String)> {
        if extends.ends_with(".gd") {
            return self.finder.find(from, extends).map(|it| (it.name, super::decode(&it.bytes)));
        }
        let companions = self.finder.companions;
        let classes = self.classes.get_or_insert_with(|| {
            let class = |bytes| Text::read(&super::decode(bytes)).class_name;
            let scripts = companions.iter().filter(|it| it.0.ends_with(".gd"));
            scripts
                .map(|(name, bytes)| (class(bytes), name.clone()))
                .filter(|it| !it.0.is_empty())
                .collect()
        });
        let name = classes.get(extends)?;
        Some((name.clone(), super::decode(&companions[name])))
    }
}

impl Converter<'_> {
    pub fn script(&mut self, task: &Task<'_>, reference: &Variant) -> Rc<Script> {
        let id = (self.file, format!("{reference:?}"));
        if let Some(known) = self.scripts.by_reference.get(&id) {
            return known.clone();
        }
        let (path, found) = match self.project.path(self.file, reference) {
            Some(path) => {
                let found = fetch(path, &task.origin, self.draft, &mut self.scripts.finder);
                let found = found.filter(|_| path.ends_with(".gd"));
                (path.to_owned(), found.map(|it| (it.name, super::decode(&it.bytes))))
            }
            None => {
                let embedded = self.project.resolve(self.file, reference);
                let text = embedded.map(|it| {
                    (self.draft.sources[self.file].name.clone(), it.text("script/source").into())
                });
                let name = embedded.map(|it| it.text("resource_name")).filter(|it| !it.is_empty());
                (name.map_or_else(|| format!("{}_task", self.scope.name), String::from), text)
            }
        };
        let content = format!("{}\n{}", path, found.as_ref().map_or("", |it| &it.1));
        let script = match self.scripts.by_content.get(&content) {
            Some(known) => known.clone(),
            None => Rc::new(self.new_script(task, path, found)),
        };
        self.scripts.by_content.insert(content, script.clone());
        self.scripts.by_reference.insert(id, script.clone());
        script
    }

    fn new_script(
        &mut self,
        task: &Task<'_>,
        path: String,
        mut found: Option<(String, String)>,
    ) -> Script {
        let mut lineage = Vec::new();
        while let Some((name, source)) = found.filter(|_| lineage.len() <= MOST_ANCESTORS) {
            let text = Text::read(&source);
            self.spent += source.len();
            found = self.scripts.parent(&name, &text.extends);
            self.draft.consulted.push(name);
            lineage.push(text);
        }
        let wanted = match lineage.first().map(|it| &it.class_name).filter(|it| !it.is_empty()) {
            Some(class) => class.clone(),
            None => {
                let file = file_name(&path);
                let stem = file.rsplit_once('.').map_or(file, |it| it.0);
                // A C# script is named as its class is.
                if file.ends_with(".cs") { stem.into() } else { pascal_case(stem) }
            }
        };
        let name = self.scripts.names.fresh_unless(&wanted, |it| leaves::named(it).is_some());
        if name != wanted {
            let (old, new, why) =
                (quote(&wanted), quote(&name), message!("import-limbo-name-taken"));
            let message = message!("import-node-renamed", old = old, new = new, why = why);
            self.draft.remark(RemarkKind::Renamed, &task.origin, message);
        }
        Script { name, path, lineage }
    }
}

/// As the add-on names a script: by Godot's `to_pascal_case`, but with `2D` and `3D`.
fn pascal_case(stem: &str) -> String {
    let letters: Vec<char> = stem.chars().collect();
    let mut name = String::new();
    for (at, &letter) in letters.iter().enumerate().filter(|it| it.1.is_alphanumeric()) {
        let before = at.checked_sub(1).map_or('_', |it| letters[it]);
        let is_before_lower = letters.get(at + 1).is_some_and(|it| it.is_lowercase());
        let starts_word = !before.is_alphanumeric()
            || letter.is_uppercase() && (before.is_lowercase() || is_before_lower)
            || before.is_ascii_digit() && is_before_lower;
        if starts_word {
            name.extend(letter.to_uppercase())
        } else {
            name.extend(letter.to_lowercase())
        }
    }
    name.replace("2d", "2D").replace("3d", "3D")
}
