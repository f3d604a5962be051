use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, ExprLit, Field, Lit, LitStr, Result, ext::IdentExt,
    spanned::Spanned,
};

use crate::attributes::{earlier_names, ours};

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(&input.ident, "a game node is a struct of its parameters"));
    };
    let (mut name, mut kinds) = (input.ident.unraw().to_string(), Vec::new());
    let mut was = Vec::new();
    for attribute in ours(&input.attrs) {
        attribute.parse_nested_meta(|meta| {
            if meta.path.is_ident("name") {
                name = meta.value()?.parse::<LitStr>()?.value();
            } else if meta.path.is_ident("kinds") {
                kinds = tree_kinds(&meta.value()?.parse()?)?;
            } else if meta.path.is_ident("was") {
                was.extend(earlier_names(&meta)?);
            } else {
                let message = r#"expected `name = "..."`, `kinds = "ai skill"` or `was = "Old"`"#;
                return Err(meta.error(message));
            }
            Ok(())
        })?;
    }
    if let Some((_, literal)) = was.iter().find(|(old, _)| *old == name) {
        let message =
            format!("`{name}` is the node's own name; list only the names that it had before");
        return Err(Error::new_spanned(literal, message));
    }
    let was = was.iter().map(|(old, _)| old);
    let fields = data.fields.iter().map(parameter).collect::<Result<Vec<_>>>()?;
    let (ident, doc, slots) = (&input.ident, doc_of(&input.attrs), fields.len());
    let (generics, type_arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        impl #generics arbory::GameNode for #ident #type_arguments #bounds {
            const NAME: &'static str = #name;
            const SLOTS: usize = #slots;

            fn declare(declaration: &mut arbory::Declaration) -> Self {
                declaration.doc = #doc.into();
                declaration.kinds = [#(#kinds),*].into();
                #(declaration.was.push(#was.into());)*
                Self { #(#fields),* }
            }
        }
    })
}

/// The field's initialiser, which also declares it.
fn parameter(field: &Field) -> Result<TokenStream> {
    let Some(ident) = &field.ident else {
        return Err(Error::new_spanned(field, "a parameter needs a name; use named fields"));
    };
    let mut default = None;
    for attribute in ours(&field.attrs) {
        attribute.parse_nested_meta(|meta| {
            if !meta.path.is_ident("default") {
                return Err(meta.error("expected `default = VALUE`"));
            }
            default = Some(match meta.value()?.parse::<Expr>()? {
                text @ Expr::Lit(ExprLit { lit: Lit::Str(_), .. }) => quote!(#text.into()),
                value => quote!(#value),
            });
            Ok(())
        })?;
    }
    let (name, doc, ty) = (ident.unraw().to_string(), doc_of(&field.attrs), &field.ty);
    let default = default.map(|value| quote!(.with_default(declaration, #value)));
    let reserved = format!("every node has `{name}`, so no parameter may; rename this field");
    let check = quote_spanned! {ident.span()=>
        const { assert!(!arbory::Parameter::is_reserved(#name), #reserved) };
    };
    let declare = quote_spanned!(ty.span()=> <#ty as arbory::ParameterHandle>::declare);
    Ok(quote!(#ident: { #check #declare(declaration, #name, #doc) #default }))
}

fn tree_kinds(words: &LitStr) -> Result<Vec<TokenStream>> {
    let kind = |word| match word {
        "ai" => Ok(quote!(arbory::TreeKind::Ai)),
        "skill" => Ok(quote!(arbory::TreeKind::Skill)),
        "other" => Ok(quote!(arbory::TreeKind::Other)),
        _ => Err(Error::new_spanned(words, format!("`{word}` is not `ai`, `skill` or `other`"))),
    };
    words.value().split_whitespace().map(kind).collect()
}

/// The first paragraph of the doc comment, on one line: the rest is for programmers.
fn doc_of(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines = docs.filter_map(|doc| match &doc.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
        _ => None,
    });
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
