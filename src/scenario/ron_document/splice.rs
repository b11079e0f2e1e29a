//! Changing, adding and removing one value, laid out like its neighbours. Each gives the whole new
//! text, or none if the path leads nowhere.

use std::ops::Range;

use super::{Node, PathStep, RonDocument, RonItem};

/// A line is broken before it would grow past so many characters.
const WIDEST: usize = 130;
const INDENT: &str = "    ";

impl RonDocument {
    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |it| it + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        at + self.text[at..].find(['\r', '\n']).unwrap_or(self.text.len() - at)
    }

    fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[self.line_start(at)..at].trim().is_empty()
    }

    /// Further lines of the new text take the indent of the line that it goes on, and the file's line ending.
    fn splice(&self, span: Range<usize>, new: &str) -> String {
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let new =
            new.replace('\r', "").replace('\n', &format!("{ending}{}", self.indent(span.start)));
        [&self.text[..span.start], &new, &self.text[span.end..]].concat()
    }

    /// A field that is not written yet is added.
    pub fn set(&self, path: &[PathStep], new: &str) -> Option<String> {
        match (self.get(path), path.split_last()?) {
            (Some(value), _) => Some(self.splice(value.node.span.clone(), new)),
            (None, (PathStep::Field(name), parent)) => {
                self.append(self.get(parent)?.node, &format!("{name}: {new}"))
            }
            (None, _) => None,
        }
    }

    /// Adds to a list, before an item or failing that at its end. A list that is not written yet is begun.
    pub fn insert(&self, list: &[PathStep], before: usize, new: &str) -> Option<String> {
        let Some(found) = self.get(list) else {
            return self.set(list, &format!("[\n{INDENT}{new},\n]"));
        };
        let Some(next) = found.node.items.get(before) else { return self.append(found.node, new) };
        let gap = if self.has_own_lines(next) { "\n" } else { " " };
        Some(self.splice(next.span.start..next.span.start, &format!("{new},{gap}")))
    }

    /// Whether nothing but a comment shares an item's lines, and it ends with a comma.
    fn has_own_lines(&self, item: &RonItem) -> bool {
        let trail = self.text[item.span.end..self.line_end(item.span.end)].trim();
        let has_comma = item.span.end > item.value.span.end;
        self.starts_line(item.span.start)
            && has_comma
            && (trail.is_empty() || trail.starts_with("//"))
    }

    /// Moves an item of a list to another place in it. Where each item has lines of its own, the
    /// comments above it and beside it go too.
    pub fn reorder(&self, list: &[PathStep], from: usize, to: usize) -> Option<String> {
        let node = self.get(list)?.node;
        let items = node.items.get(from.min(to)..=from.max(to))?;
        let spans: Vec<_> = if items.iter().all(|item| self.has_own_lines(item)) {
            let before = node.items[..from.min(to)].last().map_or(node.open?, |it| it.span.end);
            let ends = items.iter().map(|item| item.span.end);
            let ends: Vec<_> =
                [before].into_iter().chain(ends).map(|at| self.line_end(at)).collect();
            ends.windows(2).map(|pair| pair[0]..pair[1]).collect()
        } else {
            items.iter().map(|item| item.value.span.clone()).collect()
        };
        let mut texts: Vec<_> =
            spans.iter().map(|span| self.text[span.clone()].to_owned()).collect();
        if from < to {
            texts.rotate_left(1);
        } else {
            texts.rotate_right(1);
        }
        Some(self.replaced(spans.into_iter().zip(texts).collect()))
    }

    /// With each span, given in order, replaced.
    pub fn replaced(&self, changes: Vec<(Range<usize>, String)>) -> String {
        let mut text = self.text.clone();
        changes.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
        text
    }

    fn append(&self, node: &Node, new: &str) -> Option<String> {
        let open = node.open?;
        let close = node.span.end - 1;
        let Some(last) = node.items.last() else {
            return Some(match self.starts_line(close) {
                true => self.splice(close..close, &format!("{INDENT}{new},\n")),
                false => self.splice(open + 1..open + 1, new),
            });
        };
        let start = last.span.start;
        let end = last.span.end;
        let has_comma = end > last.value.span.end;
        let first_line = new.lines().next().unwrap_or_default();
        let width = self.text[self.line_start(end)..self.line_end(end)].chars().count();
        let fits = width + first_line.chars().count() + 2 <= WIDEST;
        let (before, after) = if has_comma { ("", ",") } else { (",", "") };
        if !self.starts_line(close) {
            let hangs = self.line_start(end) == self.line_start(open);
            let gap =
                if fits { " ".into() } else { format!("\n{}", if hangs { INDENT } else { "" }) };
            return Some(self.splice(end..end, &format!("{before}{gap}{new}{after}")));
        }
        let trail = self.text[end..self.line_end(end)].trim();
        if !self.starts_line(start) && fits && trail.is_empty() && first_line == new {
            return Some(self.splice(end..end, &format!("{before} {new}{after}")));
        }
        // A comment on the last item's line stays with it.
        let foot = if trail.starts_with("//") { self.line_end(end) } else { end };
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let fresh = format!("\n{new}{after}").replace('\r', "");
        let fresh = fresh.replace('\n', &format!("{ending}{}", self.indent(start)));
        Some(
            [&self.text[..end], before, &self.text[end..foot], &fresh, &self.text[foot..]].concat(),
        )
    }

    /// A line that is left empty goes too. Comments around the value stay.
    pub fn remove(&self, path: &[PathStep]) -> Option<String> {
        let (step, parent) = path.split_last()?;
        let parent = self.get(parent)?;
        let place = parent.place(step)?;
        let (items, Range { start, end }) =
            (&parent.node.items, parent.node.items[place].span.clone());
        let after = &self.text[end..self.line_end(end)];
        let previous =
            items[..place].last().filter(|it| self.text[it.span.end..start].trim().is_empty());
        let span = match previous {
            _ if self.starts_line(start) && after.trim().is_empty() => {
                self.line_start(start)..end + self.text[end..].find('\n').map_or(0, |it| it + 1)
            }
            Some(previous) if end == items[place].value.span.end => previous.value.span.end..end,
            Some(previous) if !self.starts_line(start) => previous.span.end..end,
            _ => start..end + after.len() - after.trim_start().len(),
        };
        Some(self.splice(span, ""))
    }
}
