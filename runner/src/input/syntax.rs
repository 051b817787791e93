//! The syntax of rules, bot and batch files: TOML, in which a value may also lack its quotes.
//!
//! A recursive-descent parser reads the tokens of TOML's own lexer, and `toml` decodes strings. The
//! one addition is the *bare value*: it runs to the end of its line, or in a list to the next
//! comma, and is kept exactly as it was typed. Only the key that it belongs to knows whether
//! `2026_01` is a number or a name.

use std::ops::Range;

use capone_engine::names::{self, excerpt};
use toml::de::DeValue;
use toml_parser::Source;
use toml_parser::lexer::Token;
use toml_parser::lexer::TokenKind::{
    self, Atom, BasicString, Comma, Comment, Dot, Eof, Equals, LeftCurlyBracket, LeftSquareBracket,
    LiteralString, MlBasicString, MlLiteralString, Newline, RightCurlyBracket, RightSquareBracket,
    Whitespace,
};

/// The recursion limit. Deeper lists would only overflow the stack.
const MAX_DEPTH: usize = 32;

const LINE_FORM: &str = "a line is `key = value` or `[section]`";

pub(super) const BACKSLASHES: &str =
    "in double quotes a backslash escapes, so write a path with / or in single quotes";

/// The quotation marks that word processors put in place of plain ones.
const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

/// One line of a file, or more if its value is a long list. Keys are dotted and folded.
pub(super) enum Statement {
    /// `[key]`
    Section {
        key: String,
        line: usize,
        span: Range<usize>,
    },
    /// `[[key]]`
    ListSection {
        key: String,
        line: usize,
    },
    Pair(Pair),
}

/// `key = value`
pub(super) struct Pair {
    pub(super) key: String,
    pub(super) value: Value,
    pub(super) line: usize,
    pub(super) extent: Extent,
}

/// Where a pair stands in its file's text.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) key: usize,
    pub(super) value: usize,
    pub(super) end: usize,
}

pub(super) enum Value {
    Quoted(String),
    Bare(String),
    List(Vec<Value>),
    Table { pairs: Vec<Pair>, line: usize },
}

pub(super) struct SyntaxError {
    pub(super) line: usize,
    pub(super) message: String,
}

type Result<T> = std::result::Result<T, SyntaxError>;

/// Reads a whole file.
pub(super) fn statements(text: &str) -> Result<Vec<Statement>> {
    let (mut parser, mut statements) = (Parser::new(text), Vec::new());
    while parser.skip(&[Whitespace, Comment, Newline]) != Eof {
        statements.push(parser.statement()?);
        if !matches!(parser.skip(&[Whitespace, Comment]), Newline | Eof) {
            return Err(parser.error("something follows the end", "put text in one pair of quotes"));
        }
    }
    Ok(statements)
}

/// Reads text that is one value and nothing else.
pub(super) fn value(text: &str) -> Option<Value> {
    let mut parser = Parser::new(text);
    parser.value(None, 0).ok().filter(|_| parser.skip(&[Whitespace]) == Eof)
}

/// The comments in some text, each with its `#`.
pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    let comments = Source::new(text).lex().filter(|token| token.kind() == Comment);
    comments.map(|token| &text[token.span().start()..token.span().end()])
}

struct Parser<'a> {
    text: &'a str,
    /// The last is `Eof`, which is never consumed.
    tokens: Vec<Token>,
    next: usize,
    /// The line of the next token, from 1.
    line: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, tokens: Source::new(text).lex().collect(), next: 0, line: 1 }
    }

    fn kind(&self) -> TokenKind {
        self.tokens[self.next].kind()
    }

    /// Where the next token starts.
    fn offset(&self) -> usize {
        self.tokens[self.next].span().start()
    }

    fn peek(&self) -> &'a str {
        &self.text[self.offset()..self.tokens[self.next].span().end()]
    }

    fn advance(&mut self) {
        self.line += self.peek().matches('\n').count();
        self.next += 1;
    }

    /// Consumes all tokens of these kinds, and returns the kind of the next.
    fn skip(&mut self, kinds: &[TokenKind]) -> TokenKind {
        while kinds.contains(&self.kind()) {
            self.advance();
        }
        self.kind()
    }

    /// Consumes the next token if it is of this kind.
    fn accept(&mut self, kind: TokenKind) -> bool {
        let is_next = self.skip(&[Whitespace]) == kind;
        if is_next {
            self.advance();
        }
        is_next
    }

    fn error_in(&self, line: usize, fault: &str, advice: &str) -> SyntaxError {
        let typed = self.text.split('\n').nth(line - 1).unwrap_or_default();
        let typed = excerpt(typed.trim()).replace(char::is_control, " ");
        SyntaxError { line, message: format!("{fault} in `{typed}`; {advice}") }
    }

    fn error(&self, fault: &str, advice: &str) -> SyntaxError {
        self.error_in(self.line, fault, advice)
    }

    fn statement(&mut self) -> Result<Statement> {
        let (line, start) = (self.line, self.offset());
        if !self.accept(LeftSquareBracket) {
            return self.pair(None, 0).map(Statement::Pair);
        }
        let is_list = self.accept(LeftSquareBracket);
        let key = self.key()?;
        if !self.accept(RightSquareBracket) || is_list && !self.accept(RightSquareBracket) {
            return Err(self.error("a `]` is missing after the name", LINE_FORM));
        }
        Ok(if is_list {
            Statement::ListSection { key, line }
        } else {
            Statement::Section { key, line, span: start..self.offset() }
        })
    }

    fn key(&mut self) -> Result<String> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.accept(Dot) {
            parts.push(match self.skip(&[Whitespace]) {
                BasicString | LiteralString => names::fold(&self.quoted()?),
                Atom => {
                    let part = names::fold(self.peek());
                    self.advance();
                    part
                }
                _ => return Err(self.error("a name is missing", LINE_FORM)),
            });
        }
        let key = parts.join(".");
        // A section's name is repeated for each key below it, so a huge one would fill the memory.
        if excerpt(&key) != key || key.contains(char::is_control) {
            return Err(self.error("that is no key", LINE_FORM));
        }
        Ok(key)
    }

    /// `closer` is the bracket that ends the list or table which this stands in.
    fn pair(&mut self, closer: Option<TokenKind>, depth: usize) -> Result<Pair> {
        let (line, start, key) = (self.line, self.offset(), self.key()?);
        if !self.accept(Equals) {
            return Err(self.error(&format!("no `=` follows `{key}`"), LINE_FORM));
        } else if matches!(self.skip(&[Whitespace]), Comment | Newline | Eof) {
            return Err(self.error(&format!("`{key}` has no value"), LINE_FORM));
        }
        let (value_start, value) = (self.offset(), self.value(closer, depth)?);
        let end = self.text[..self.offset()].trim_end().len();
        Ok(Pair { key, value, line, extent: Extent { key: start, value: value_start, end } })
    }

    fn value(&mut self, closer: Option<TokenKind>, depth: usize) -> Result<Value> {
        let line = self.line;
        match self.skip(&[Whitespace]) {
            _ if depth > MAX_DEPTH => Err(self.error("lists are nested too deeply", LINE_FORM)),
            BasicString | LiteralString | MlBasicString | MlLiteralString => {
                self.quoted().map(Value::Quoted)
            }
            LeftSquareBracket => {
                let item = |parser: &mut Self| parser.value(Some(RightSquareBracket), depth + 1);
                self.items(RightSquareBracket, item).map(Value::List)
            }
            LeftCurlyBracket => {
                let pair = |parser: &mut Self| parser.pair(Some(RightCurlyBracket), depth + 1);
                Ok(Value::Table { pairs: self.items(RightCurlyBracket, pair)?, line })
            }
            _ => self.bare(closer),
        }
    }

    /// What stands between an opening bracket and its `closer`, separated by commas.
    fn items<T>(
        &mut self,
        closer: TokenKind,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        const BLANK: &[TokenKind] = &[Whitespace, Comment, Newline];
        let (opened, mut items) = (self.line, Vec::new());
        self.advance();
        while ![closer, Eof].contains(&self.skip(BLANK)) {
            items.push(item(self)?);
            let line = self.line;
            if self.skip(BLANK) != closer && !self.accept(Comma) {
                let advice = "separate the entries by commas, and close each bracket";
                return Err(self.error_in(line, "a comma or a closing bracket is missing", advice));
            }
        }
        if !self.accept(closer) {
            return Err(self.error_in(opened, "a bracket is opened", "close it"));
        }
        Ok(items)
    }

    fn quoted(&mut self) -> Result<String> {
        let text = match DeValue::parse(self.peek()) {
            Ok(value) => value.get_ref().as_str().unwrap_or_default().to_owned(),
            Err(error) if self.peek().contains('\\') => {
                return Err(self.error(error.message(), BACKSLASHES));
            }
            Err(error) => return Err(self.error(error.message(), "close each quotation mark")),
        };
        self.advance();
        Ok(text)
    }

    fn bare(&mut self, closer: Option<TokenKind>) -> Result<Value> {
        let (start, line) = (self.offset(), self.line);
        let ends = |kind| {
            matches!(kind, Comment | Newline | Eof)
                || closer.is_some_and(|closer| kind == Comma || kind == closer)
        };
        while !ends(self.kind()) {
            self.advance();
        }
        let untrimmed = &self.text[start..self.offset()];
        let typed = untrimmed.trim();
        let refuse = |fault| Err(self.error_in(line, fault, "put text in plain double quotes"));
        if typed.is_empty() {
            return Err(self.error("a value is missing", "write one between each two commas"));
        } else if let Some(rest) = typed.strip_prefix(CURLY_QUOTES) {
            return match rest.strip_suffix(CURLY_QUOTES) {
                Some(text) => Ok(Value::Quoted(text.to_owned())),
                None => refuse("a quotation mark is not closed"),
            };
        }
        // In `bot#2` and `bot #2` the `#` may well belong to the text. After a number it cannot.
        let may_go_on = typed == untrimmed
            || self.peek().trim_start_matches('#').starts_with(|next: char| next.is_ascii_digit());
        if self.kind() == Comment && may_go_on && DeValue::parse(typed).is_err() {
            return refuse("the `#` may be part of the value or begin a comment");
        } else if typed.starts_with('=') || typed.contains(" =") || typed.contains("= ") {
            return refuse("there is a second `=`");
        }
        Ok(Value::Bare(typed.to_owned()))
    }
}
