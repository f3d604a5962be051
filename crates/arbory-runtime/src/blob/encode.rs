//! Writes a blob's body. `docs/format.md` describes the layout, and `decode` mirrors this file.

use alloc::vec::Vec;

use super::{Argument, Expr, KeyData, NodeData, Target, Term, TreeData};
use crate::model::{Declaration, Type, Value};

/// Set in a type's byte when it is a list of the type in the other bits.
pub(super) const LIST_BIT: u8 = 0x80;

pub(super) fn tree(tree: &TreeData) -> Vec<u8> {
    let mut out = Writer::default();
    out.bytes(&tree.id.get().to_le_bytes());
    out.text(&tree.name);
    out.byte(tree.kind as u8);
    out.list(&tree.keys, Writer::key);
    out.list(&tree.game_nodes, Writer::signature);
    out.list(&tree.nodes, Writer::node);
    out.0
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn number(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    fn tagged(&mut self, tag: u8, number: u32) {
        self.byte(tag);
        self.number(number);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u32);
        self.bytes(text.as_bytes());
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u32);
        items.iter().for_each(|item| write(self, item));
    }

    fn floats(&mut self, floats: &[f32]) {
        floats.iter().for_each(|float| self.number(float.to_bits()));
    }

    fn ty(&mut self, ty: Type) {
        self.byte(ty.item() as u8 | if matches!(ty, Type::List(_)) { LIST_BIT } else { 0 });
    }

    fn value(&mut self, value: &Value) {
        self.ty(value.ty());
        match value {
            Value::Bool(value) => self.byte(u8::from(*value)),
            Value::Int(value) => self.bytes(&value.to_le_bytes()),
            Value::Float(value) => self.floats(&[*value]),
            Value::Vec2(value) => self.floats(&value.to_array()),
            Value::Vec3(value) => self.floats(&value.to_array()),
            Value::Entity(entity) => self.bytes(&entity.0.to_le_bytes()),
            Value::String(text) => self.text(text),
            Value::List(_, items) => self.list(items, Self::value),
        }
    }

    fn key(&mut self, key: &KeyData) {
        self.text(&key.name);
        self.ty(key.ty);
        self.byte(key.scope as u8);
        self.byte(u8::from(key.default.is_some()));
        if let Some(default) = &key.default {
            self.value(default);
        }
    }

    fn signature(&mut self, declaration: &Declaration) {
        self.text(&declaration.name);
        self.byte(declaration.sort as u8);
        self.list(&declaration.parameters, |out, parameter| {
            out.text(&parameter.name);
            out.ty(parameter.ty);
            out.byte(u8::from(parameter.output));
        });
    }

    fn node(&mut self, node: &NodeData) {
        self.tagged(node.kind as u8, node.id);
        self.text(&node.name);
        self.bytes(&node.children.to_le_bytes());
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
                self.bytes(&id.get().to_le_bytes());
                self.list(bindings, |out, (name, expr)| {
                    out.text(name);
                    out.expr(expr);
                });
            }
        }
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
            Some(Argument::Event(name)) => {
                self.byte(4);
                self.text(name);
            }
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
