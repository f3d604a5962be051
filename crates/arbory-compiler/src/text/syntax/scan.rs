use arbory_runtime::{Sort, TreeId};

use super::lex::{Lexer, Token, TokenKind, is_newline};
use super::literal;
use crate::asset::Literal;

/// The trees and declarations that text seems to define, with the trees' ids, however broken it is.
pub(in crate::text) fn scan_definitions(
    text: &str,
) -> impl Iterator<Item = (String, Option<TreeId>)> {
    text.split(|c| is_newline(c) || c == ';' || c == '}').filter_map(definition)
}

fn definition(line: &str) -> Option<(String, Option<TreeId>)> {
    let mut tokens = Lexer::new(line)
        .filter(|token| !matches!(token.kind, TokenKind::Space | TokenKind::BlockComment));
    let keyword = tokens.next()?.text;
    if !["tree", "variant", "enum", "event", "slot"].contains(&keyword)
        && Sort::from_word(keyword).is_none()
    {
        return None;
    }
    let name = match tokens.next()? {
        Token { kind: TokenKind::Quoted, text, .. } => literal::quoted(text).ok()?.0,
        token => token.text.trim_start_matches('"').into(),
    };
    let header = tokens.take_while(|token| token.kind != TokenKind::OpenBrace);
    let id = match header.skip_while(|token| token.text != "id").nth(2) {
        Some(token) if let Ok(Literal::Int(id)) = literal::word(token.text) => {
            u64::try_from(id).ok().and_then(TreeId::new)
        }
        _ => None,
    };
    Some((name, id))
}
