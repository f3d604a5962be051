use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result, Variant, ext::IdentExt};

use crate::attributes::{earlier_names, ours};

/// As `arbory::limits::MEMBERS`.
const MOST_MEMBERS: usize = 1_024;

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let ident = &input.ident;
    let declared: Vec<&Variant> = match &input.data {
        Data::Enum(data)
            if (1..=MOST_MEMBERS).contains(&data.variants.len())
                && data.variants.iter().all(|it| it.fields.is_empty()) =>
        {
            data.variants.iter().collect()
        }
        _ => {
            let message = "trees can use only an enum of 1 to 1,024 variants without fields";
            return Err(Error::new_spanned(ident, message));
        }
    };
    if let Some(attribute) = ours(&input.attrs).next() {
        let message = r#"only a variant takes `#[arbory(was = "Old")]`"#;
        return Err(Error::new_spanned(attribute, message));
    }
    let variants: Vec<_> = declared.iter().map(|variant| &variant.ident).collect();
    let members: Vec<String> =
        variants.iter().map(|it| it.unraw().to_string().to_snake_case()).collect();
    let mut seen = HashSet::new();
    if let Some((variant, member)) = variants.iter().zip(&members).find(|(_, it)| !seen.insert(*it))
    {
        let message = format!("two variants would both be `{member}` in trees; rename one");
        return Err(Error::new_spanned(variant, message));
    }
    let (renamed, old): (Vec<_>, Vec<_>) = renames(&declared, &members)?.into_iter().unzip();
    let name = ident.unraw().to_string();
    let spelling: String =
        [&name].into_iter().chain(&members).flat_map(|word| [word, "\0"]).collect();
    let positions: Vec<u16> = (0..).take(variants.len()).collect();
    Ok(quote! {
        const _: () = {
            const ID: arbory::EnumId = arbory::EnumId::from_spelling(#spelling);

            impl ::core::convert::From<#ident> for arbory::Value {
                #[inline]
                fn from(member: #ident) -> Self {
                    Self::Enum(ID, match member { #(#ident::#variants {} => #positions,)* })
                }
            }

            impl arbory::FromValue for #ident {
                const TYPE: arbory::Type = arbory::Type::Enum(ID);

                #[inline]
                fn from_value(value: arbory::Value) -> ::core::option::Option<Self> {
                    match value {
                        #(arbory::Value::Enum(ID, #positions) => ::core::option::Option::Some(Self::#variants {}),)*
                        _ => ::core::option::Option::None,
                    }
                }

                fn definition() -> ::core::option::Option<arbory::EnumDefinition> {
                    let definition = arbory::EnumDefinition::new(#name, [#(#members),*]);
                    ::core::option::Option::Some(definition #(.with_renamed(#renamed, #old))*)
                }
            }
        };
    })
}

/// Each renamed member with each of its earlier names, spelt as trees do.
fn renames<'m>(variants: &[&Variant], members: &'m [String]) -> Result<Vec<(&'m str, String)>> {
    let (mut renames, mut holders) = (Vec::new(), HashMap::new());
    for (variant, member) in variants.iter().zip(members) {
        let mut earlier = Vec::new();
        for attribute in ours(&variant.attrs) {
            attribute.parse_nested_meta(|meta| match meta.path.is_ident("was") {
                true => earlier_names(&meta).map(|names| earlier.extend(names)),
                false => Err(meta.error(r#"expected `was = "Old"`"#)),
            })?;
        }
        for (old, literal) in earlier {
            let old = old.to_snake_case();
            let problem = match holders.insert(old.clone(), member) {
                _ if old == *member => {
                    "is this member's own name; list only those that it had before"
                }
                Some(_) => "is given as an earlier name twice; keep one",
                None => {
                    renames.push((member.as_str(), old));
                    continue;
                }
            };
            return Err(Error::new_spanned(literal, format!("`{old}` {problem}")));
        }
    }
    Ok(renames)
}
