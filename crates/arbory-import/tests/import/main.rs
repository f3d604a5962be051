//! Imports samples, and runs what comes out.

mod behavior3;
mod behaviour;
mod differences;
mod files;
mod ids;
mod includes;
mod keys;
mod left_out;
mod limboai;
mod marks;
mod scripts;

use std::collections::HashMap;
use std::io;

use arbory_compiler::files::{Export, IdFactory, Loaded, Sources};
use arbory_compiler::testing::{CrowdDriver, Outcome, Suite};
use arbory_import::{Imported, Importer, Problem, RemarkKind};
use arbory_messages::assert_translated;

const MODELS: &str = r#"<TreeNodesModel>
    <Action ID="A"/><Action ID="B"/><Condition ID="Is"/>
</TreeNodesModel>"#;

/// A file of version 4 with these trees, and with [`MODELS`].
fn v4(trees: &str) -> String {
    format!("<root BTCPP_format=\"4\">{trees}{MODELS}</root>")
}

fn v3(trees: &str) -> String {
    format!("<root>{trees}{MODELS}</root>")
}

fn tree(name: &str, top: &str) -> String {
    format!("<BehaviorTree ID=\"{name}\">{top}</BehaviorTree>")
}

/// A file of version 4 whose second line is an include.
fn including(path: &str, trees: &str) -> String {
    v4(&format!("\n<include path=\"{path}\"/>{trees}"))
}

/// Runs an import, with other files that it may include.
fn run(importer: Importer, others: &[(&str, &str)]) -> Result<Imported, Vec<Problem>> {
    let input = format!("{importer:?} {others:?}").replace("\\n", " ");
    let outcome = importer.run(&IdFactory::new(b"test", None), |path| {
        let file = others.iter().find(|file| file.0 == path).ok_or(io::ErrorKind::NotFound)?;
        Ok(file.1.into())
    });
    let (report, problems) = match &outcome {
        Ok(imported) => (&imported.report[..], &imported.problems),
        Err(problems) => (&[][..], problems),
    };
    // These quote the parsers of XML and JSON.
    let own = problems.iter().filter(|it| it.code != "malformed").map(|it| &it.message);
    let said =
        report.iter().map(|it| &it.message).chain(own).chain(problems.iter().map(|it| &*it.help));
    said.take(100).for_each(|message| assert_translated(message, &input));
    outcome
}

fn importer(files: &[(&str, &str)]) -> Importer {
    let mut importer = Importer::new();
    files.iter().for_each(|(name, text)| importer.add(name, text.as_bytes()));
    importer
}

/// An import that has worked.
struct Done(Imported);

#[track_caller]
fn import_all(files: &[(&str, &str)]) -> Done {
    let imported = run(importer(files), &[]).unwrap();
    assert_eq!(imported.problems, []);
    Done(imported)
}

#[track_caller]
fn import(xml: &str) -> Done {
    import_all(&[("main.xml", xml)])
}

/// Imports a tree `Main` of version 4.
#[track_caller]
fn main4(top: &str) -> Done {
    import(&v4(&tree("Main", top)))
}

#[track_caller]
fn main3(top: &str) -> Done {
    import(&v3(&tree("Main", top)))
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// The seven digits in `id=1234567`.
fn node_id(word: &str) -> Option<&str> {
    word.strip_prefix("id=").filter(|id| id.len() == 7)
}

impl Done {
    /// The files, with the random ids of each tree's nodes replaced by 1, 2, 3 and so on.
    fn text(&self) -> String {
        let (mut text, mut numbers) = (String::new(), HashMap::new());
        for line in self.0.files.iter().flat_map(|file| file.text.lines()) {
            if line.starts_with("tree ") {
                numbers.clear();
            }
            let words = line.split(' ').map(|word| match node_id(word) {
                Some(id) => {
                    let next = numbers.len() + 1;
                    format!("id={}", numbers.entry(id).or_insert(next))
                }
                None => numbers.get(word).map_or_else(|| word.into(), usize::to_string),
            });
            text += &(words.collect::<Vec<_>>().join(" ") + "\n");
        }
        text
    }

    #[track_caller]
    fn holds(self, parts: &[&str]) -> Self {
        assert_holds(&self.text(), parts);
        self
    }

    #[track_caller]
    fn reports(self, parts: &[&str]) -> Self {
        assert_holds(&self.0.report.iter().map(|it| format!("{it}\n")).collect::<String>(), parts);
        self
    }

    /// The report has a remark of this kind, with these words.
    #[track_caller]
    fn marks(self, kind: RemarkKind, words: &str) -> Self {
        let report = &self.0.report;
        assert!(
            report.iter().any(|it| it.kind == kind && it.message.to_string().contains(words)),
            "{report:?}"
        );
        self
    }

    /// No remark has these words.
    #[track_caller]
    fn never_reports(self, words: &str) -> Self {
        assert!(
            !self.0.report.iter().any(|it| it.message.to_string().contains(words)),
            "{:?}",
            self.0.report
        );
        self
    }

    /// Nothing is marked.
    #[track_caller]
    fn unmarked(self) -> Self {
        assert!(!self.text().contains("Import, "), "{}", self.text());
        self
    }

    /// It builds, and passes a test that starts `Main` and has ticks of 0.1 s.
    #[track_caller]
    fn passes(self, steps: &str) -> Self {
        let test = format!("test it dt=0.1 {{ start Main; {steps} }}");
        let files = self.0.files.iter().map(|file| (file.name.as_str(), file.text.as_str()));
        let loaded = Loaded::new(Sources::from_texts(files.chain([("test", test.as_str())])));
        assert!(Export::new(&loaded).is_ok(), "{}", loaded.report());
        let suite = Suite::new(&loaded.project, &loaded.compilation);
        assert_eq!(suite.diagnostics(), [], "{}", self.text());
        assert_eq!(suite.tests()[0].run::<CrowdDriver>(None), Outcome::Passed, "{}", self.text());
        self
    }
}
