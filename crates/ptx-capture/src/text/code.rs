//! Reads inside one statement: which tokens are code, and which may name a symbol.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token};
use super::statement::{Role, Statement, skip_location};

/// Where a token stands in an instruction. A kernel may be called `add`, and so is an opcode.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Before an opcode, label or declaration.
    Start,
    /// After the `@` of a predicate.
    Guard,
    /// After the first word, which a `:` would make a label.
    AfterWord,
    /// In a declaration, where a `{` opens a function's body.
    Declaration,
    /// In operands or an initial value, where a `{` opens a list.
    Values,
}

impl Place {
    /// Moves past `token`, and says whether it may be the use of a symbol.
    #[inline]
    pub fn advance(&mut self, token: &Token<'_>) -> bool {
        let is_name = token.kind == Kind::Name;
        let (next, is_use) = match (*self, token.text) {
            (_, b";") | (Self::Start, b"{" | b"}") | (Self::AfterWord, b":") => {
                (Self::Start, false)
            }
            (Self::Start, b"@") => (Self::Guard, false),
            (Self::Start, _) if is_name => (Self::AfterWord, false),
            (Self::Guard, _) => (if is_name { Self::Start } else { Self::Guard }, is_name),
            (Self::Declaration, b"{") => (Self::Start, false),
            (Self::Declaration, b"=") | (Self::AfterWord | Self::Values, _) => {
                (Self::Values, is_name)
            }
            (Self::Start | Self::Declaration, _) => (Self::Declaration, is_name),
        };
        *self = next;
        is_use
    }
}

pub(super) enum Part<'a> {
    Token(Token<'a>),
    DebugData(Range<usize>),
}

/// A statement's tokens, with its debug data set apart.
pub(super) struct Code<'a> {
    lexer: Lexer<'a>,
    is_target: bool,
}

impl<'a> Code<'a> {
    pub fn new(text: &'a [u8], statement: &Statement) -> Self {
        Self {
            lexer: Lexer::within(text, &statement.span),
            is_target: statement.role == Role::Target,
        }
    }
}

impl<'a> Iterator for Code<'a> {
    type Item = Part<'a>;

    #[inline]
    fn next(&mut self) -> Option<Part<'a>> {
        let token = self.lexer.next()?;
        match token.text {
            b".loc" => skip_location(&mut self.lexer),
            b"," if self.is_target && self.lexer.eat(b"debug") => {}
            b"debug" if self.is_target && self.lexer.eat(b",") => {}
            _ if token.kind == Kind::Hash => {}
            _ => return Some(Part::Token(token)),
        }
        Some(Part::DebugData(token.start..self.lexer.position()))
    }
}
