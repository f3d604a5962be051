//! Writes one tree, and marks what turns out not to fit the types that were chosen.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use arbory_messages::{Message, message};
use arbory_runtime::kdl::{Name, Quoted, arguments};
use arbory_runtime::kinds::Form;
use arbory_runtime::limits::FILE_BYTES;
use arbory_runtime::{Scope, Type, Value};

use super::declarations::ORIGINAL;
use super::expression::{Speller, Spelt, Why, string};
use super::{Writer, Written};
use crate::RemarkKind;
use crate::draft::{Kind, Node, Origin, Tree, append, remark};
use crate::expr::{Expr, Key};
use crate::keys::KnownKey;
use crate::leaves;
use crate::names::{Names, UNCONVERTED, UNCONVERTED_BRANCH};
use crate::report::{list, quote};
use crate::types::form;

struct TreeWriter<'a> {
    writer: &'a Writer<'a>,
    index: usize,
    tree: &'a Tree,
    file: &'a mut Written,
    nodes: String,

    origins: Vec<Origin>,
    /// The lines of the keys that hold lists, since an expression cannot spell one.
    lists: String,
    key_names: Names,
    /// Those of the node that is being written.
    marks: Vec<(RemarkKind, Message)>,
    /// Whether that node calculates with floats, or compares them.
    works_on_floats: bool,
}

pub(super) fn write(writer: &Writer<'_>, index: usize, file: &mut Written) {
    let tree = &writer.draft.trees[index];
    let key_names = Names::of(writer.boards[index].keys.iter().map(|it| it.name.as_str()));
    let (nodes, lists, marks, works_on_floats) = Default::default();
    let origins = vec![tree.origin.clone()];
    let mut it = TreeWriter {
        writer,
        index,
        tree,
        file,
        nodes,
        origins,
        lists,
        key_names,
        marks,
        works_on_floats,
    };
    it.nodes.push_str("Root id=1 {\n");

    it.node(&tree.top);
    it.nodes.push_str("}\n");
    tree.drafts.iter().for_each(|draft| it.node(draft));
    let keys = it.blackboard() + &it.lists;
    let blackboard = if keys.is_empty() { keys } else { format!("blackboard {{\n{keys}}}\n") };
    let id = writer.ids[index].map_or(0, |id| id.get());
    let head = format!("tree {} id={id}{}", Name(&tree.name), note(&tree.note));
    let parts = blackboard + &it.nodes;
    let _ = write!(it.file.text, "\n{head} {{\n{parts}}}\n");
    it.file.origins.push(it.origins);
}

fn note(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!(" note={}", Quoted(text)) }
}

fn key_line(name: &str, ty: Type, scope: Scope, default: Option<&Value>, text: &str) -> String {
    let (name, text) = (Name(name), note(text));
    let scope = if scope == Scope::Agent { String::new() } else { format!(" scope={scope}") };
    let Type::List(item) = ty else {
        let default = default.map(|it| arguments(it).to_string()).unwrap_or_default();
        return format!("{ty} {name}{default}{scope}{text}\n");
    };
    let items = default.map_or(&[][..], Value::items);
    let items: String = items.iter().map(|item| format!("-{}\n", arguments(item))).collect();
    let items = if items.is_empty() { items } else { format!(" {{\n{items}}}") };
    format!("list {name} of={item}{scope}{text}{items}\n")
}

impl<'a> TreeWriter<'a> {
    fn remark(&mut self, kind: RemarkKind, origin: &Origin, message: Message) {
        self.file.remarks.push(remark(&self.writer.draft.sources, kind, origin, message));
    }

    fn blackboard(&mut self) -> String {
        let Writer { draft, boards, types, .. } = *self.writer;
        let (mut lines, mut seen) = (String::new(), HashSet::new());
        let [mut guessed, mut constants, mut unset, mut floats, mut ints] =
            [const { Vec::new() }; 5];
        let defaults = self.tree.declared.iter();
        let defaults: HashMap<&String, &Expr> =
            defaults.filter_map(|it| Some((&it.name, it.default.as_ref()?))).collect();
        for (position, known) in boards[self.index].keys.iter().enumerate() {
            if known.may_be_unset {
                unset.push(known.name.as_str());
            }
            if !known.is_mentioned || !seen.insert(&known.name) {
                continue;
            }
            let ty = types.of_key(self.index, position);
            let (mut default, mut note) = (None, "");
            match &known.key {
                &Key::Helper(index) => {
                    let helper = &self.tree.helpers[index];
                    default =
                        helper.default.as_ref().and_then(|it| self.first_value(it, known, ty));
                    note = helper.note;
                }
                Key::Own(name) if let Some(value) = defaults.get(name) => {
                    default = self.first_value(value, known, ty);
                }
                Key::Root(name) if let Some(&number) = draft.constants.get(name) => {
                    default = types.is_tag(self.index, position).then_some(Value::Int(number));
                    note = "A constant that the game defined. Give it its value.";
                    constants.push(known.name.as_str());
                }
                _ if types.is_fallback(self.index, position) => guessed.push(known.name.as_str()),
                _ if types.is_guessed_number(self.index, position) => match ty {
                    Type::Int => ints.push(known.name.as_str()),
                    _ => floats.push(known.name.as_str()),
                },
                _ => {}
            }
            lines += &key_line(&known.name, ty, known.scope, default.as_ref(), note);
        }
        let (name, origin) = (quote(&self.tree.name), &self.tree.origin);
        // A key that calls share has one type, though their trees may declare several.
        for declared in &self.tree.declared {
            let (name, ty) = self.key(&Key::Own(declared.name.clone()));
            if let Some(written) = declared.ty.filter(|it| !ty.accepts(*it)) {
                let (name, ty, written) = (quote(name), ty.to_string(), written.to_string());
                let message =
                    message!("import-cannot-hold", name = name, ty = ty, written = written);
                self.remark(RemarkKind::Changed, origin, message);
            }
        }
        if !guessed.is_empty() {
            let message = message!("import-passed-along", keys = list(guessed), name = &name);
            self.remark(RemarkKind::Inferred, origin, message);
        }
        for (keys, ty) in [(floats, Type::Float), (ints, Type::Int)] {
            if !keys.is_empty() {
                let message =
                    message!("import-number-kind", keys = list(keys), ty = ty.to_string());
                self.remark(RemarkKind::Inferred, origin, message);
            }
        }
        if !unset.is_empty() {
            let message = message!("import-unset", keys = list(unset), name = name);
            self.remark(RemarkKind::Changed, origin, message);
        }
        if !constants.is_empty() {
            let message = message!("import-constants", names = list(constants));
            self.remark(RemarkKind::Changed, origin, message);
        }
        lines
    }

    fn first_value(&mut self, value: &Expr, known: &KnownKey, ty: Type) -> Option<Value> {
        let first = value.value(ty);
        if first.is_none() && !value.is_blank() {
            let name = quote(&known.name);
            let message = message!("import-first-value", name = name, ty = ty.to_string());
            self.remark(RemarkKind::Unconverted, &known.origin, message);
        }
        first
    }

    fn node(&mut self, node: &Node) {
        if self.nodes.len() > FILE_BYTES {
            return;
        }
        self.origins.push(node.origin.clone());
        let id = self.origins.len();
        self.marks.clone_from(&node.marks);
        let (head, settings) = self.head(node).unwrap_or_else(|why| {
            self.marks.extend(why.map(|why| (RemarkKind::Unconverted, why)));
            let has_children = !node.children.is_empty();
            self.file.stand_ins[usize::from(has_children)] = true;
            let kind = if has_children { UNCONVERTED_BRANCH } else { UNCONVERTED };
            (kind.into(), format!(" {ORIGINAL}={}", Quoted(&node.origin.text)))
        });
        let name = node.name.as_ref().map(|name| format!(" name={}", Quoted(name)));
        let enabled = node.enabled.as_ref().map(|test| self.required(test, Type::Bool, node));
        let enabled = enabled.map(|test| format!(" enabled={test}"));
        let weight = node.weight.as_ref().map(|it| self.required(it, Type::Float, node));
        let weight = weight.map(|it| format!(" weight={it}")).unwrap_or_default();
        if std::mem::take(&mut self.works_on_floats) {
            self.remark(RemarkKind::Changed, &node.origin, message!("import-floats"));
        }
        let mut text = node.note.clone();
        if !self.marks.is_empty() {
            for (kind, message) in std::mem::take(&mut self.marks) {
                append(&mut text, &format!("Import, {kind}: {message}."));
                self.remark(kind, &node.origin, message);
            }
            append(&mut text, &format!("Original: {}", node.origin.text));
        }
        let (name, enabled) = (name.unwrap_or_default(), enabled.unwrap_or_default());
        let _ =
            write!(self.nodes, "{head} id={id}{name}{settings}{weight}{enabled}{}", note(&text));

        if !node.children.is_empty() {
            self.nodes.push_str(" {\n");
            node.children.iter().for_each(|child| self.node(child));
            self.nodes.push('}');
        }
        self.nodes.push('\n');
    }

    /// What comes before a node's id, and what after. The error is for a node that needs a
    /// stand-in, with the reason unless its marks have that.
    fn head(&mut self, node: &Node) -> Result<(String, String), Option<Why>> {
        let Writer { draft, boards, types, ids, .. } = *self.writer;
        match &node.kind {
            Kind::Unconverted => Err(None),
            Kind::BuiltIn(kind) => Ok(self.built_in(kind, node)?),
            Kind::Game(name, _) => Ok(self.game(name, node)),
            Kind::Leaf(leaf) => {
                let mut settings = String::new();
                for (name, value) in &node.arguments {
                    let value = self.spell(value, leaves::parameter_type(leaf, name))?;
                    settings += &format!(" {name}={}", value.setting(true));
                }
                Ok((self.writer.leaves.name(leaf).into(), settings))
            }
            Kind::Set(key) => {
                let (name, ty) = self.key(key);
                let value = self.spell(node.argument("value").unwrap_or(&Expr::Zero), ty)?;
                Ok((
                    format!("SetBlackboard {} {}", Name(name), value.setting(false)),
                    String::new(),
                ))
            }
            &Kind::Call(callee, _) => {
                let mut settings = format!(" tree={}", ids[callee].map_or(0, |id| id.get()));
                for (name, value) in &node.arguments {
                    let position = boards[callee].position(&Key::Own(name.clone()));
                    let ty = types.of_key(callee, position);
                    settings += &self.optional(&boards[callee].keys[position].name, value, ty);
                }
                Ok((format!("SubTree {}", Name(&draft.trees[callee].name)), settings))
            }
        }
    }

    fn built_in(&mut self, kind: &str, node: &Node) -> Result<(String, String), Why> {
        let (mut head, mut settings) = (kind.to_owned(), String::new());
        if let Some([(list, ty), (_, item)]) = node.walk().map(|keys| keys.map(|it| self.key(it)))
            && (ty == item || ty.single() != item)
        {
            let (text, given) = (quote(list), ty.to_string());
            let wanted = Type::List(item.item()).to_string();
            return Err(message!("import-wrong-type", text = text, given = given, ty = wanted));
        }
        for (name, value) in &node.arguments {
            let setting = match (value, form(kind, name)) {
                (Expr::Word(word), _) => (*word).to_owned(),
                (Expr::Key(key), Some(Form::Key { .. })) => Name(self.key(key).0).to_string(),
                (Expr::As(ty, key), Some(Form::Key { .. })) => {
                    self.output(key, *ty, |held| held == *ty)?
                }
                (_, Some(Form::Value(ty))) if node.children.is_empty() => {
                    self.spell(value, ty)?.setting(true)
                }
                // A branch keeps its kind, since its parent may rely on its being a test.
                (_, Some(Form::Value(ty))) => self.required(value, ty, node),
                _ => self.required(value, Type::Int, node),
            };
            match name.as_str() {
                "" => head += &format!(" {setting}"),
                _ => settings += &format!(" {name}={setting}"),
            }
        }
        Ok((head, settings))
    }

    fn game(&mut self, name: &str, node: &Node) -> (String, String) {
        let (index, signature) = self.writer.signatures.get(name);
        let mut settings = String::new();
        for (port, value) in &node.arguments {
            let (position, known) = signature.port(port);
            let ty = self.writer.types.of_port(index, position);
            if let Some(name) = &known.input {
                settings += &self.optional(name, value, ty);
            }
            let is_for_input = known.input.is_some() && value.key().is_none();
            if let Some(name) = known.output.as_ref().filter(|_| !is_for_input && !value.is_blank())
            {
                let key = self.output(value, ty, |held| held.accepts(ty));
                settings += &self.setting(name, key);
            }
        }
        (Name(&self.writer.declarations[index].name).to_string(), settings)
    }

    /// The name of a key to which values of a type are written.
    fn output(
        &self,
        value: &Expr,
        written: Type,
        suits: impl Fn(Type) -> bool,
    ) -> Result<String, Why> {
        match self.key(value.key().ok_or(message!("import-output-key"))?) {
            (name, ty) if suits(ty) => Ok(Name(name).to_string()),
            (name, ty) => Err(message!(
                "import-cannot-hold",
                name = quote(name),
                ty = ty.to_string(),
                written = written.to_string()
            )),
        }
    }

    /// ` name=value`, or nothing and a mark.
    fn setting(&mut self, name: &str, value: Result<String, Why>) -> String {
        value.map(|value| format!(" {}={value}", Name(name))).unwrap_or_else(|why| {
            let message = message!("import-left-out", name = quote(name), why = why);
            self.marks.push((RemarkKind::Unconverted, message));
            String::new()
        })
    }

    /// The setting of a parameter that can be left out.
    fn optional(&mut self, name: &str, value: &Expr, ty: Type) -> String {
        if value.is_blank() && !matches!(ty, Type::String | Type::List(_)) {
            return String::new();
        }
        let value = self.spell(value, ty).map(|it| it.setting(true));
        self.setting(name, value)
    }

    /// The value of a parameter that cannot, with a stand-in if need be.
    fn required(&mut self, value: &Expr, ty: Type, node: &Node) -> String {
        let spelt = self.spell(value, ty).unwrap_or_else(|why| {
            self.marks.push((RemarkKind::Unconverted, why));
            self.file.stand_ins[0] = true;
            let test = format!("{UNCONVERTED}({})", string(&node.origin.text));
            Spelt::atom(if ty == Type::Bool { test } else { format!("{test} ? 1 : 0") }, ty)
        });
        spelt.setting(true)
    }

    fn spell(&mut self, value: &Expr, ty: Type) -> Result<Spelt, Why> {
        let speller = Speller { key: &|key| self.key(key), leaves: self.writer.leaves };
        let spelt = speller.spell_as(value, ty)?;
        let replaces_null = speller.replaces_null(value, ty);
        self.works_on_floats |= speller.works_on_floats(value);
        if replaces_null {
            self.marks.push((RemarkKind::Changed, message!("import-null")));
        }
        if let (Type::Float, Some(float)) = (ty, value.rounded()) {
            let message = message!("import-rounded", float = float.to_string());
            self.marks.push((RemarkKind::Changed, message));
        }
        let Some(list @ Value::List(..)) = &spelt.value else { return Ok(spelt) };
        let name = self.key_names.fresh("items");
        self.lists += &key_line(&name, ty, Scope::Local, Some(list), "");
        Ok(Spelt::atom(name, ty))
    }

    fn key(&self, key: &Key) -> (&'a str, Type) {
        let board = &self.writer.boards[self.index];
        let position = board.position(key);
        (&board.keys[position].name, self.writer.types.of_key(self.index, position))
    }
}
