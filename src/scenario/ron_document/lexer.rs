//! Finds where each value of a RON text begins and ends. What the values mean is the `ron` crate's business.

use super::{Node, RonItem};

const DEEPEST: usize = 128;

struct Lexer<'t> {
    text: &'t str,
    at: usize,
}

pub(super) fn parse(text: &str) -> Option<Node> {
    let mut lexer = Lexer { text, at: 0 };
    lexer.eat("\u{feff}");
    lexer.skip()?;
    while lexer.eat("#!") {
        lexer.until("]")?;
        lexer.skip()?;
    }
    let root = lexer.value(0)?;
    lexer.skip()?;
    lexer.rest().is_empty().then_some(root)
}

impl<'t> Lexer<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn eat(&mut self, wanted: &str) -> bool {
        let found = self.rest().starts_with(wanted);
        self.at += if found { wanted.len() } else { 0 };
        found
    }

    fn until(&mut self, end: &str) -> Option<()> {
        self.at += self.rest().find(end)? + end.len();
        Some(())
    }

    fn letter(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    /// Passes over spaces and comments, of which blocks may nest.
    fn skip(&mut self) -> Option<()> {
        loop {
            self.at = self.text.len() - self.rest().trim_start().len();
            if self.eat("//") {
                self.at += self.rest().find('\n').unwrap_or(self.rest().len());
                continue;
            }
            let mut depth = usize::from(self.eat("/*"));
            if depth == 0 {
                return Some(());
            }
            while depth > 0 {
                match () {
                    () if self.eat("/*") => depth += 1,
                    () if self.eat("*/") => depth -= 1,
                    () => _ = self.letter()?,
                }
            }
        }
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let start = self.at;
        let rest = self.rest();
        let is_word = |it: char| it.is_alphanumeric() || "_+-.#".contains(it);
        let word = &rest[..rest.find(|it| !is_word(it)).unwrap_or(rest.len())];
        self.at += word.len();
        let atom = |end| Some(Node { span: start..end, open: None, items: Vec::new() });
        if self.eat("\"") {
            match word.strip_prefix('r') {
                Some(hashes) => self.until(&format!("\"{hashes}"))?,
                None => {
                    while !self.eat("\"") {
                        self.eat("\\");
                        self.letter()?;
                    }
                }
            }
            return atom(self.at);
        }
        if self.eat("'") {
            self.eat("\\");
            self.letter()?;
            self.until("'")?;
            return atom(self.at);
        }
        self.skip()?;
        let open = self.at;
        let Some((_, close)) =
            [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|it| self.eat(it.0))
        else {
            return atom(start + word.len()).filter(|_| !word.is_empty());
        };
        let mut items = Vec::new();
        while depth < DEEPEST && self.skip().is_some() {
            if self.eat(close) {
                return Some(Node { span: start..self.at, open: Some(open), items });
            }
            items.push(self.item(depth + 1, close)?);
        }
        None
    }

    fn item(&mut self, depth: usize, close: &str) -> Option<RonItem> {
        let start = self.at;
        let mut name = None;
        let mut value = self.value(depth)?;
        self.skip()?;
        if self.eat(":") {
            self.skip()?;
            name = Some(std::mem::replace(&mut value, self.value(depth)?).span);
            self.skip()?;
        }
        let end = if self.eat(",") { self.at } else { value.span.end };
        (end > value.span.end || self.rest().starts_with(close)).then_some(RonItem {
            name,
            value,
            span: start..end,
        })
    }
}
