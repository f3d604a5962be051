//! Valid KDL in untidy layouts, with comments of every sort, for property tests.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

/// Stands in every comment, and nowhere else.
pub const MARK: char = '§';

const NAMES: &[&str] =
    &["tree a", "tree \"b c\"", "SubTree a", "SubTree", "Root", "Wait", "layout", "-", "\"血\""];
const ENTRIES: &[&str] = &[
    "word",
    "-2.5",
    "1_000",
    "0xff",
    "1e3",
    "#nan",
    "#null",
    "id=2",
    "id = 0",
    "tree=7",
    "on=#true",
    "to=(expr)hand",
    "to= ( expr ) \"a // b\"",
    "k /*§*/ = /*§*/ 1",
    r#""a\"\n\u{e9} /* { ;""#,
    r###"##"raw"# \"##"###,
    "\"\"\"\n    two\n     lines /*\n    \"\"\"",
    "#\"\"\"\r\n\t\\n\r\n\t\"\"\"#",
    "note=\"a note that is long enough to leave little room on a line of a hundred characters\"",
    "/-off§",
    "/- §=1",
];
const SPACES: &[&str] = &[
    " ",
    " ",
    " ",
    " ",
    "\t\u{3000}",
    " /* § /* / */ */ ",
    "/*§\n*/",
    " \\ // §\n  ",
    "\\\r\n",
    " \\ /*§*/\n",
];
const ENDINGS: &[&str] =
    &["\n", "\n", "\r\n", ";", " ; ", "\n\n\n", " // § }  \n", "; //§\n", "\u{2028}", " \\\n\n"];
const LEADS: &[&str] =
    &["", "", "", "", "  ", "\n", "// §\n", "/* § */ ", "/*§*/\n\n", "/-", "/- // §\n ", "\\\n"];

fn nodes(block: BoxedStrategy<Option<String>>) -> BoxedStrategy<String> {
    let entries = vec((select(SPACES), select(ENTRIES)).prop_map(|(a, b)| [a, b].concat()), 0..3);
    let node = (select(LEADS), select(NAMES), entries, block, select(ENDINGS)).prop_map(
        |(lead, name, entries, block, ending)| {
            ([lead, name, &entries.concat(), &block.unwrap_or_default()].concat(), ending)
        },
    );
    let join = |(mut nodes, end_last): (Vec<(String, &str)>, bool)| {
        if let Some(last) = nodes.last_mut().filter(|_| !end_last) {
            last.1 = "";
        }
        nodes.into_iter().map(|(node, ending)| node + ending).collect()
    };
    (vec(node, 0..4), any::<bool>()).prop_map(join).boxed()
}

pub fn document() -> impl Strategy<Value = String> {
    let mut inner = nodes(Just(None).boxed());
    for _ in 0..2 {
        let before = select(&[" {", " {", "{\n", " { // §\n\n", " /-{ a§ } {"][..]);
        let after = select(&["}", "}", " }", "\n\n}", "} /-{\n§\n}", "} /*§*/"][..]);
        let block = (before, inner, after).prop_map(|(a, b, c)| [a, &b, c].concat());
        inner = nodes(option::of(block).boxed());
    }
    (select(&["", "", "\u{feff}"][..]), inner).prop_map(|(mark, text)| [mark, &text].concat())
}
