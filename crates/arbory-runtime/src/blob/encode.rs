//! Writes a blob's body. `docs/format.md` describes the layout, and `decode` mirrors this file.

use alloc::{string::String, vec::Vec};

use super::{Argument, Expr, KeyData, NodeData, Query, Target, Term, TreeData};
use crate::codec::{Sink, Writer};
use crate::model::{Declaration, Sort};

pub(super) fn tree(tree: &TreeData, version: u32) -> Vec<u8> {
    let mut out: Writer = Writer::default();
    out.long(tree.id.get());
    out.text(&tree.name);
    out.byte(tree.kind as u8);
    out.text(tree.fits.as_deref().unwrap_or_default());
    out.list(&tree.enums, Writer::enumeration);
    out.list(&tree.events, |out, event| {
        out.text(&event.name);
        out.ty(event.ty);
    });
    out.list(&tree.keys, Writer::key);
    out.list(&tree.game_nodes, Writer::signature);
    out.list(&tree.nodes, Writer::node);
    if version >= 2 {
        tree.keys.iter().for_each(|key| out.texts(&key.was));
        tree.game_nodes.iter().for_each(|node| out.texts(&node.was));
        for it in &tree.enums {
            out.list(&it.renamed, |out, (member, was)| {
                out.text(member);
                out.text(was);
            });
        }
        out.list(&tree.event_rules, |out, rule| {
            out.text(&rule.name);
            out.floats(&[rule.lasts]);
            out.byte(rule.keeps_latest.into());
        });
        out.optional(tree.variant.as_ref(), |out, values| out.list(values, Writer::value));
    }
    out.0
}

pub(super) fn query(query: &Query) -> Vec<u8> {
    let mut out: Writer = Writer::default();
    out.list(&query.keys, Writer::key);
    out.list(&query.game_nodes, Writer::signature);
    out.expr(&query.expr);
    out.0
}

impl<S: Sink> Writer<S> {
    fn tagged(&mut self, tag: u8, number: u32) {
        self.byte(tag);
        self.number(number);
    }

    fn tagged_text(&mut self, tag: u8, text: &str) {
        self.byte(tag);
        self.text(text);
    }

    fn key(&mut self, key: &KeyData) {
        self.text(&key.name);
        self.ty(key.ty);
        self.byte(key.scope as u8);
        self.optional(key.default.as_ref(), Self::value);
    }

    pub fn signature(&mut self, declaration: &Declaration) {
        self.text(&declaration.name);
        self.byte(declaration.sort as u8);
        self.list(&declaration.parameters, |out, parameter| {
            out.text(&parameter.name);
            out.ty(parameter.ty);
            out.byte(u8::from(parameter.output));
        });
        if declaration.sort == Sort::Function {
            self.ty(declaration.gives);
        }
    }

    fn node(&mut self, node: &NodeData) {
        self.tagged(node.kind as u8, node.id);
        self.text(&node.name);
        self.short(node.children);
        self.list(&node.properties, |out, (property, expr)| {
            out.byte(*property as u8);
            out.expr(expr);
        });
        self.list(&node.arguments, |out, argument| out.argument(argument.as_ref()));
        match &node.target {
            Target::None => self.byte(0),
            Target::Game(index) => self.tagged(1, *index),
            Target::Tree { id, bindings } => {
                self.byte(2);
                self.long(id.get());
                self.bindings(bindings);
            }
            Target::Slot { name, bindings } => {
                self.tagged_text(3, name);
                self.bindings(bindings);
            }
        }
    }

    fn bindings(&mut self, bindings: &[(String, Expr)]) {
        self.list(bindings, |out, (name, expr)| {
            out.text(name);
            out.expr(expr);
        });
    }

    fn argument(&mut self, argument: Option<&Argument>) {
        match argument {
            None => self.byte(0),
            Some(Argument::Expr(expr)) => {
                self.byte(1);
                self.expr(expr);
            }
            Some(Argument::Word(word)) => self.bytes(&[2, *word]),
            Some(Argument::Key(key)) => self.tagged(3, *key),
            Some(Argument::Event(name)) => self.tagged_text(4, name),
            Some(Argument::Name(name)) => self.tagged_text(5, name),
        }
    }

    fn expr(&mut self, expr: &Expr) {
        self.list(&expr.terms, |out, term| match term {
            Term::Constant(value) => {
                out.byte(0);
                out.value(value);
            }
            Term::Key(key) => out.tagged(1, *key),
            Term::Call(condition) => out.tagged(2, *condition),
            Term::Op(op) => out.bytes(&[3, *op as u8]),
        });
        self.text(&expr.text);
    }
}
