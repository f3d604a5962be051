//! A tree and its variants, as a table.

use std::collections::HashMap;

use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::outline::Tree;
use crate::refused::Result;
use crate::snapshot::Snapshot;
use crate::spelling::{shown_change, shown_default};

/// A row for a tree and for each of its variants, and a column for each constant.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct VariantTable {
    /// The constants of the tree and of all that it calls, and then any other names that a variant has.
    pub constants: Vec<ConstantView>,
    /// The tree first, and each variant beneath its parent. A variant that comes down to no tree is alone.
    pub rows: Vec<VariantRow>,
}

/// A column of a [`VariantTable`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ConstantView {
    /// Its name.
    pub name: String,
    /// Its type; none if no tree has such a constant.
    pub r#type: Option<String>,
}

/// A row of a [`VariantTable`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct VariantRow {
    /// The name of the tree or the variant.
    pub name: String,
    /// How many parents there are above it.
    pub depth: usize,
    /// Its value of each constant.
    pub cells: Vec<VariantCell>,
}

/// One constant's value in one row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct VariantCell {
    /// The value; empty for a default that is not stated.
    pub text: String,
    /// The name of the row that states it.
    pub from: String,
}

impl Snapshot {
    /// The table that a tree or a variant is in.
    ///
    /// # Errors
    ///
    /// If it is not there.
    pub fn variants(&self, tree: &str) -> Result<VariantTable> {
        let catalogue = Catalogue::new(&self.files);
        let asked = catalogue.tree(tree)?;
        let top = catalogue.base(asked).unwrap_or(asked);
        let variants = Vec::from_iter(catalogue.variants_of(top));
        let (constants, defaults) = columns(&catalogue, top, &variants);
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        variants.iter().for_each(|&it| children.entry(it.parent()).or_default().push(it));

        let defaults = defaults.into_iter().map(|text| VariantCell { text, from: top.name.into() });
        let (mut rows, mut waiting) = (Vec::new(), vec![(top, 0, Vec::from_iter(defaults))]);
        while let Some((tree, depth, mut cells)) = waiting.pop() {
            for line in tree.changes().iter().rev() {
                let Some(column) = constants.iter().position(|it| it.name == line.name.value)
                else {
                    continue;
                };
                cells[column] = VariantCell {
                    text: shown_change(line, tree.source.text()),
                    from: tree.name.into(),
                };
            }
            let own = children.remove(&Some(tree.name)).into_iter().flatten().rev();
            waiting.extend(own.map(|it| (it, depth + 1, cells.clone())));
            rows.push(VariantRow { name: tree.name.into(), depth, cells });
        }
        Ok(VariantTable { constants, rows })
    }
}

/// With their defaults.
fn columns<'a>(
    catalogue: &Catalogue<'a>,
    top: Tree<'a>,
    variants: &[Tree<'a>],
) -> (Vec<ConstantView>, Vec<String>) {
    let declared = catalogue.constants(top).map(|(tree, key)| {
        (key.name, Some(key.type_name()), shown_default(key, tree.source.text()))
    });
    let changed = variants
        .iter()
        .chain([&top])
        .flat_map(|it| it.changes())
        .map(|it| (&*it.name.value, None, String::new()));
    let (mut constants, mut defaults, mut places) =
        (Vec::new(), Vec::<String>::new(), HashMap::new());
    for (name, r#type, default) in declared.chain(changed) {
        match *places.entry(name).or_insert(constants.len()) {
            new if new == constants.len() => {
                constants.push(ConstantView { name: name.into(), r#type });
                defaults.push(default);
            }
            known if defaults[known].is_empty() => defaults[known] = default,
            _ => {}
        }
    }
    (constants, defaults)
}
