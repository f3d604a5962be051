//! The checker, tried on tree files.
#![cfg(feature = "kdl")]

mod blobs;
mod clocks;
mod declarations;
mod errors;
mod events;
mod expressions;
mod language;
mod renames;
#[path = "../support/mod.rs"]
mod support;
mod warnings;

use arbory_compiler::files::{Loaded, Sources};
use arbory_compiler::{CompiledTree, Diagnostic};

/// The game's nodes that every case may use.
const GAME: &str = r#"
action A
action B
instant Do
condition Ready
condition Near { param range float; param name_of string "orc" }
action Run { param to vec2; param speed float 2.0; output reached vec2 }
action Cast kinds="skill"
condition Charged kinds="skill"
decorator Steer
"#;

/// A source text and what checking it gave.
struct Checked {
    text: String,
    loaded: Loaded,
}

fn check(text: &str) -> Checked {
    let loaded = Loaded::new(Sources::from_texts([("case.bt.kdl", text), ("game.bt.kdl", GAME)]));
    let input = format!("{text} {GAME}");
    loaded.diagnostics.iter().take(100).for_each(|it| support::assert_in_chinese(it, &input));
    Checked { text: text.into(), loaded }
}

/// A tree with a key of each type, and this under its `Root`.
fn tree(body: &str) -> String {
    format!(
        "tree main {{
            blackboard {{
                bool a; int n; float health; vec2 here; vec3 there; entity target; string mood
                list route of=vec2
            }}
            Root {{\n{body}\n}}
        }}"
    )
}

impl Checked {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// The diagnostic's code and the text that it points to.
    fn summary(&self, diagnostic: &Diagnostic) -> String {
        assert!(!diagnostic.help.to_string().is_empty(), "{diagnostic:?} has no remedy");
        let span = diagnostic.span;
        format!("{} at {}", diagnostic.code, &self.text[span.start as usize..span.end as usize])
    }

    #[track_caller]
    fn has_errors(&self, wanted: &[&str]) -> &Self {
        let found: Vec<String> = self.errors().map(|error| self.summary(error)).collect();
        assert_eq!(found, wanted, "\n{}", self.loaded.report());
        self
    }

    /// There is one error, and its message or help holds `words`.
    #[track_caller]
    fn has_error(&self, summary: &str, words: &str) {
        let error = self.has_errors(&[summary]).errors().next().unwrap();
        assert!(
            error.message.to_string().contains(words) || error.help.to_string().contains(words),
            "{error:#?}"
        );
    }

    fn compiled(&self) -> Vec<&str> {
        self.loaded.compilation.trees.iter().map(|tree| tree.blob.name()).collect()
    }

    #[track_caller]
    fn main(&self) -> &CompiledTree {
        let mut trees = self.has_errors(&[]).loaded.compilation.trees.iter();
        trees.find(|tree| tree.blob.name() == "main").unwrap()
    }
}
