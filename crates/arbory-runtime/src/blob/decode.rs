//! Reads a blob's body into plain data. This checks its form only; `validate` checks its sense.

use alloc::{string::String, vec::Vec};

use glam::{Vec2, Vec3};

use super::encode::LIST_BIT;
use super::{Argument, BlobError, Expr, KeyData, NodeData, Op, Property, Target, Term, TreeData};
use crate::kinds::Kind;
use crate::model::{
    Declaration, Entity, ItemType, Parameter, Scope, Sort, TreeId, TreeKind, Type, Value,
};

type Read<T> = Result<T, BlobError>;

pub(super) fn tree(body: &[u8]) -> Read<TreeData> {
    let mut input = Reader { rest: body, length: body.len() };
    let tree = TreeData {
        id: input.tree_id()?,
        name: input.text()?,
        kind: input.choice(TreeKind::from_number, "unknown kind of tree")?,
        keys: input.list(Reader::key)?,
        game_nodes: input.list(Reader::signature)?,
        nodes: input.list(Reader::node)?,
    };
    if input.rest.is_empty() { Ok(tree) } else { Err(input.damaged("bytes follow the last node")) }
}

struct Reader<'a> {
    rest: &'a [u8],
    length: usize,
}

impl Reader<'_> {
    fn damaged(&self, problem: &'static str) -> BlobError {
        BlobError::Damaged { offset: super::header::SIZE + self.length - self.rest.len(), problem }
    }

    fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        let (array, rest) =
            self.rest.split_first_chunk().ok_or_else(|| self.damaged("it ends too soon"))?;
        self.rest = rest;
        Ok(*array)
    }

    fn byte(&mut self) -> Read<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn number(&mut self) -> Read<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn float(&mut self) -> Read<f32> {
        self.number().map(f32::from_bits)
    }

    fn choice<T>(&mut self, parse: impl Fn(u8) -> Option<T>, problem: &'static str) -> Read<T> {
        parse(self.byte()?).ok_or_else(|| self.damaged(problem))
    }

    fn flag(&mut self) -> Read<bool> {
        self.choice(|byte| (byte <= 1).then_some(byte == 1), "a flag is neither 0 nor 1")
    }

    fn tree_id(&mut self) -> Read<TreeId> {
        TreeId::new(u64::from_le_bytes(self.array()?))
            .ok_or_else(|| self.damaged("a tree id is out of range"))
    }

    fn text(&mut self) -> Read<String> {
        let length = self.number()? as usize;
        let (bytes, rest) =
            self.rest.split_at_checked(length).ok_or_else(|| self.damaged("it ends too soon"))?;
        let text = str::from_utf8(bytes).map_err(|_| self.damaged("a text is not UTF-8"))?;
        self.rest = rest;
        Ok(text.into())
    }

    /// Grows as items arrive, so a false count cannot ask for memory.
    fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = (0..self.number()?).map(|_| read(self)).collect::<Read<Vec<T>>>()?;
        items.shrink_to_fit();
        Ok(items)
    }

    fn ty(&mut self) -> Read<Type> {
        let parse = |byte: u8| {
            let item = ItemType::from_number(byte & !LIST_BIT)?;
            Some(if byte & LIST_BIT == 0 { Type::of(item) } else { Type::List(item) })
        };
        self.choice(parse, "unknown type")
    }

    fn value(&mut self) -> Read<Value> {
        match self.ty()? {
            Type::List(item) => {
                let items = self.list(|input| match input.ty()? {
                    ty if ty == Type::of(item) => input.item(item),
                    _ => Err(input.damaged("an item does not have its list's type")),
                })?;
                Ok(Value::List(item, items.into()))
            }
            ty => self.item(ty.item()),
        }
    }

    fn item(&mut self, ty: ItemType) -> Read<Value> {
        Ok(match ty {
            ItemType::Bool => self.flag()?.into(),
            ItemType::Int => i64::from_le_bytes(self.array()?).into(),
            ItemType::Float => self.float()?.into(),
            ItemType::Vec2 => Vec2::new(self.float()?, self.float()?).into(),
            ItemType::Vec3 => Vec3::new(self.float()?, self.float()?, self.float()?).into(),
            ItemType::Entity => Entity(u64::from_le_bytes(self.array()?)).into(),
            ItemType::String => self.text()?.into(),
        })
    }

    fn key(&mut self) -> Read<KeyData> {
        Ok(KeyData {
            name: self.text()?,
            ty: self.ty()?,
            scope: self.choice(Scope::from_number, "unknown scope")?,
            default: if self.flag()? { Some(self.value()?) } else { None },
        })
    }

    fn signature(&mut self) -> Read<Declaration> {
        let name = self.text()?;
        let sort = self.choice(Sort::from_number, "unknown sort of game node")?;
        let parameters = self.list(|input| {
            let parameter = Parameter::input(input.text()?, input.ty()?);
            Ok(Parameter { output: input.flag()?, ..parameter })
        })?;
        Ok(Declaration { parameters, ..Declaration::new(sort, name) })
    }

    fn node(&mut self) -> Read<NodeData> {
        Ok(NodeData {
            kind: self.choice(Kind::from_number, "unknown kind of node")?,
            id: self.number()?,
            name: self.text()?,
            children: u16::from_le_bytes(self.array()?),
            properties: self.list(|input| {
                Ok((input.choice(Property::from_number, "unknown property")?, input.expr()?))
            })?,
            arguments: self.list(Self::argument)?,
            target: match self.byte()? {
                0 => Target::None,
                1 => Target::Game(self.number()?),
                2 => Target::Tree {
                    id: self.tree_id()?,
                    bindings: self.list(|input| Ok((input.text()?, input.expr()?)))?,
                },
                _ => return Err(self.damaged("unknown form of target")),
            },
        })
    }

    fn argument(&mut self) -> Read<Option<Argument>> {
        Ok(Some(match self.byte()? {
            0 => return Ok(None),
            1 => Argument::Expr(self.expr()?),
            2 => Argument::Word(self.byte()?),
            3 => Argument::Key(self.number()?),
            4 => Argument::Event(self.text()?),
            _ => return Err(self.damaged("unknown form of argument")),
        }))
    }

    fn expr(&mut self) -> Read<Expr> {
        let terms = self.list(|input| {
            Ok(match input.byte()? {
                0 => Term::Constant(input.value()?),
                1 => Term::Key(input.number()?),
                2 => Term::Call(input.number()?),
                3 => Term::Op(input.choice(Op::from_number, "unknown operator")?),
                _ => return Err(input.damaged("unknown form of term")),
            })
        })?;
        Ok(Expr { terms, text: self.text()? })
    }
}
