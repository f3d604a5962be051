//! Arbory's derives and `include_export!`.
//!
//! **This crate is internal to Arbory.** Use them through `arbory`, which documents them.
//!
//! The code that they write says `arbory::`, not `::arbory::`, so that it also works where that
//! name is imported from a crate that re-exports it.

mod attributes;
mod enumeration;
mod export;
mod game_node;
mod record;

use proc_macro::TokenStream;
use syn::{Error, parse_macro_input};

/// Implements `GameNode` for a struct of `Input` and `Output` fields.
#[proc_macro_derive(GameNode, attributes(arbory))]
pub fn derive_game_node(input: TokenStream) -> TokenStream {
    game_node::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Implements `Record` for a struct of records, or an enum without fields.
#[proc_macro_derive(Record)]
pub fn derive_record(input: TokenStream) -> TokenStream {
    record::derive(parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Implements `FromValue`, and `From<Self>` for `Value`, for an enum without fields.
#[proc_macro_derive(Enum, attributes(arbory))]
pub fn derive_enum(input: TokenStream) -> TokenStream {
    enumeration::derive(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Embeds an export folder, given relative to the crate's `Cargo.toml`, and gives a
/// `Result<Export, Error>`.
#[proc_macro]
pub fn include_export(input: TokenStream) -> TokenStream {
    export::include(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}
