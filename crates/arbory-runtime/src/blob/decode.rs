//! Reads a blob's body into plain data. This checks its form only; `validate` checks its sense.

use alloc::{string::String, vec::Vec};

use super::{
    Argument, EventData, EventRule, Expr, KeyData, NodeData, Op, Property, Query, Target, Term,
    TreeData,
};
use crate::codec::{Read, Reader};
use crate::kinds::Kind;
use crate::model::{Declaration, Parameter, Scope, Sort, TreeKind};

pub(super) fn tree(body: &[u8], version: u32) -> Read<TreeData> {
    let mut input = Reader::new(body);
    let mut tree = TreeData {
        id: input.tree_id()?,
        name: input.text()?,
        kind: input.choice(TreeKind::from_number, "unknown kind of tree")?,
        fits: Some(input.text()?).filter(|slot| !slot.is_empty()),
        enums: input.list(Reader::enumeration)?,
        events: input.list(|input| Ok(EventData { name: input.text()?, ty: input.ty()? }))?,
        keys: input.list(Reader::key)?,
        game_nodes: input.list(Reader::signature)?,
        nodes: input.list(Reader::node)?,
        event_rules: Vec::new(),
        variant: None,
    };
    if version >= 2 {
        let keys = tree.keys.iter_mut().map(|key| &mut key.was);
        for was in keys.chain(tree.game_nodes.iter_mut().map(|node| &mut node.was)) {
            *was = input.texts()?;
        }
        for it in &mut tree.enums {
            it.renamed = input.list(|input| Ok((input.text()?, input.text()?)))?;
        }
        tree.event_rules = input.list(|input| {
            Ok(EventRule {
                name: input.text()?,
                lasts: input.float()?,
                keeps_latest: input.flag()?,
            })
        })?;
        tree.variant = input.optional(|input| input.list(Reader::value))?;
    }
    input.finish().map(|()| tree)
}

pub(super) fn query(bytes: &[u8]) -> Read<Query> {
    let mut input = Reader::new(bytes);
    let query = Query {
        keys: input.list(Reader::key)?,
        game_nodes: input.list(Reader::signature)?,
        expr: input.expr()?,
    };
    input.finish().map(|()| query)
}

impl Reader<'_> {
    fn key(&mut self) -> Read<KeyData> {
        Ok(KeyData {
            name: self.text()?,
            ty: self.ty()?,
            scope: self.choice(Scope::from_number, "unknown scope")?,
            default: self.optional(Self::value)?,
            was: Vec::new(),
        })
    }

    fn signature(&mut self) -> Read<Declaration> {
        let name = self.text()?;
        let sort = self.choice(Sort::from_number, "unknown sort of game node")?;
        let parameters = self.list(|input| {
            let parameter = Parameter::input(input.text()?, input.ty()?);
            Ok(Parameter { output: input.flag()?, ..parameter })
        })?;
        let mut declaration = Declaration { parameters, ..Declaration::new(sort, name) };
        if sort == Sort::Function {
            declaration.gives = self.ty()?;
        }
        Ok(declaration)
    }

    fn node(&mut self) -> Read<NodeData> {
        Ok(NodeData {
            kind: self.choice(Kind::from_number, "unknown kind of node")?,
            id: self.number()?,
            name: self.text()?,
            children: self.short()?,
            properties: self.list(|input| {
                Ok((input.choice(Property::from_number, "unknown property")?, input.expr()?))
            })?,
            arguments: self.list(Self::argument)?,
            target: match self.byte()? {
                0 => Target::None,
                1 => Target::Game(self.number()?),
                2 => Target::Tree { id: self.tree_id()?, bindings: self.bindings()? },
                3 => Target::Slot { name: self.text()?, bindings: self.bindings()? },
                _ => return Err(self.damaged("unknown form of target")),
            },
        })
    }

    fn bindings(&mut self) -> Read<Vec<(String, Expr)>> {
        self.list(|input| Ok((input.text()?, input.expr()?)))
    }

    fn argument(&mut self) -> Read<Option<Argument>> {
        Ok(Some(match self.byte()? {
            0 => return Ok(None),
            1 => Argument::Expr(self.expr()?),
            2 => Argument::Word(self.byte()?),
            3 => Argument::Key(self.number()?),
            4 => Argument::Event(self.text()?),
            5 => Argument::Name(self.text()?),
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
