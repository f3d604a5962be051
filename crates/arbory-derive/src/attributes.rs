//! What the derives' `#[arbory(...)]` attributes share.

use syn::{Attribute, Error, LitStr, Result, meta::ParseNestedMeta};

pub fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("arbory"))
}

/// The names in `was = "Old Older"`, each with the literal, for errors to point to.
pub fn earlier_names(meta: &ParseNestedMeta<'_>) -> Result<Vec<(String, LitStr)>> {
    let literal: LitStr = meta.value()?.parse()?;
    let text = literal.value();
    if text.trim().is_empty() || text.contains([',', '|', ';']) {
        let message = r#"`was` takes earlier names with spaces between, as in `was = "Old Older"`"#;
        return Err(Error::new_spanned(literal, message));
    }
    Ok(text.split_whitespace().map(|name| (name.into(), literal.clone())).collect())
}
