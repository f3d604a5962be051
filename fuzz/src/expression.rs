//! Expressions. The first byte picks a key, and the rest is the expression that is written to it.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use arbory_compiler::asset::{Literal, Project};
use arbory_compiler::files::Sources;
use arbory_compiler::{Diagnostic, compile};
use arbory_editor::{read_condition, read_key_value};
use arbory_runtime::Blob;
use arbory_runtime::blob::{Op, Query};
use arbory_testkit::{Case, Driver, Fast, Plain, Step, compare};

use crate::seeds;

const WORDS: &str = "true false none self now Command.idle escape tree.probe Ready() Fact( .x .y .z \
                     [0] ?1:2 'calm' \\u{1F600} \\' 1_000 血";

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let (project, errors) = Sources::from_texts([("", include_str!("expression.bt.kdl"))]).read();
    assert_eq!(errors, []);
    project
});
static BLOB: LazyLock<Blob> = LazyLock::new(|| compile(&PROJECT).trees.remove(0).blob);

pub fn seed() {
    let mut texts = BTreeSet::from_iter(BLOB.tree().keys.iter().map(|key| key.name.clone()));
    for blob in seeds::projects().flatten() {
        let expressions = blob.tree().nodes.iter().flat_map(|node| node.expressions());
        texts.extend(expressions.map(|it| it.text.clone()));
    }
    let keys = 0..BLOB.tree().keys.len() as u8;
    let for_each_key = |text: String| keys.clone().map(move |it| [&[it], text.as_bytes()].concat());
    seeds::write("expression", texts.into_iter().flat_map(for_each_key));

    let operators: String = Op::ALL.iter().map(|op| format!("{} ", op.word())).collect();
    let keys: String = BLOB.tree().keys.iter().map(|key| format!("{} ", key.name)).collect();
    seeds::dictionary("expression", &[WORDS, &operators, &keys, seeds::NUMBERS]);
}

pub fn check(input: &[u8]) {
    let Some((&key, text)) = input.split_first() else { return };
    let Ok(text) = str::from_utf8(text) else { return };
    let key = &BLOB.tree().keys[usize::from(key) % BLOB.tree().keys.len()];

    if let Ok(query) = read_condition(text, BLOB.tree()) {
        let bytes = query.to_bytes();
        assert_eq!(Query::from_bytes(&bytes).map(|it| it.to_bytes()), Some(bytes));
    }
    _ = read_key_value(text, key);

    let compile = |text: &str| {
        let mut project = PROJECT.clone();
        std::sync::Arc::make_mut(&mut project.trees[0]).nodes[0].children[0].arguments =
            vec![Literal::from(&*key.name).into(), Literal::from(text).into()];
        compile(&project)
    };
    let compilation = compile(text);
    let Some(tree) = compilation.trees.first() else {
        return assert!(
            compilation.diagnostics.iter().any(Diagnostic::is_error),
            "refused silently"
        );
    };

    let kept = &tree.blob.tree().nodes[1].expressions().next().unwrap().text;
    let again = compile(kept).trees.pop().map(|it| it.blob.hash());
    assert_eq!(again, Some(tree.blob.hash()), "`{kept}` means something else");

    let frame = Step::Frame(Duration::from_millis(250));
    let steps = vec![Step::Spawn(vec![tree.blob.id()]), frame.clone(), frame];
    let trees = vec![tree.blob.clone()];
    let case = Case { seed: 5, trees, nodes_ask_for_changes: false, steps };
    assert_eq!(compare(&case, Plain::new(&case), Fast::new(&case, Driver::Crowd)), Ok(()));
}
