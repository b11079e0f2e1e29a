//! Reading scenarios of earlier formats. Their text is rewritten in memory, a format at a time, so that
//! comments and line numbers hold. The files on disk change only when the editor next saves.

use std::sync::Arc;

use super::ROOT_FILE;
use super::checker::without_mark;
use super::ron_document::{PathStep, RonDocument};
use crate::engine::Files;
use crate::model::At;

/// A file as the next format would have it, given its name. None if it needs no change.
type TextRewrite = fn(&str, &RonDocument) -> Option<String>;

/// The first leads from format 1 to format 2.
const REWRITES: [TextRewrite; 0] = [];

/// The version of the scenario format that this program writes.
pub(super) const FORMAT: usize = REWRITES.len() + 1;

fn document(file: &[u8]) -> Option<RonDocument> {
    RonDocument::parse(std::str::from_utf8(without_mark(file)).ok()?)
}

/// The format that the main file claims. It is found without the schema, which may be another format's.
pub(super) fn format_of(files: &Files) -> Option<At<usize>> {
    let file = files.get(ROOT_FILE)?;
    let root = document(file)?;
    let value = root.root().field("format")?;
    Some(At::text(&without_mark(file)[value.start()..]).with(value.read()?))
}

/// Files whose format is unknown are left for the checker to refuse.
pub(super) fn upgraded(files: Files) -> Files {
    rewritten(files, &REWRITES)
}

fn rewritten(mut files: Files, rewrites: &[TextRewrite]) -> Files {
    let claimed = format_of(&files).filter(|format| (1..=rewrites.len()).contains(format));
    let Some(format) = claimed else { return files };
    for (next, rewrite) in (2..).zip(rewrites).skip(*format - 1) {
        revise(&mut files, rewrite);
        revise(&mut files, |name, document| {
            let field = [PathStep::Field("format".into())];
            document.set(&field, &format!("{next}")).filter(|_| name == ROOT_FILE)
        });
    }
    files
}

fn revise(files: &mut Files, rewrite: impl Fn(&str, &RonDocument) -> Option<String>) {
    for (name, file) in files {
        if let Some(text) = document(file).and_then(|document| rewrite(name, &document)) {
            *file = Arc::new(text.into_bytes().into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(document: &RonDocument, field: &str, to: &str) -> Option<String> {
        document.root().field(field)?;
        document.set(&[PathStep::Field(field.into())], to)
    }

    /// A scenario's two files, after a history in which format 2 changed one and format 3 the other.
    fn after_two_steps(format: usize) -> [String; 2] {
        let root = format!("// Mine\n(format: {format}, turns: 1)");
        let files = [(ROOT_FILE, root), ("forces.ron", "(pace: 1) // Slow".into())]
            .map(|(name, text)| (name.into(), Arc::new(text.into_bytes().into())));
        let rewrites: [TextRewrite; 2] =
            [|_, document| set(document, "turns", "12"), |_, document| set(document, "pace", "3")];
        let files = rewritten(files.into(), &rewrites);
        [ROOT_FILE, "forces.ron"].map(|name| String::from_utf8(files[name].to_vec()).unwrap())
    }

    #[test]
    fn a_scenario_takes_every_step_from_its_own_format_on_and_keeps_its_comments() {
        assert_eq!(after_two_steps(1), ["// Mine\n(format: 3, turns: 12)", "(pace: 3) // Slow"]);
        assert_eq!(after_two_steps(2), ["// Mine\n(format: 3, turns: 1)", "(pace: 3) // Slow"]);
    }

    #[test]
    fn the_present_format_and_unknown_ones_are_left_alone() {
        for format in [0, 3, 4] {
            let root = format!("// Mine\n(format: {format}, turns: 1)");
            assert_eq!(after_two_steps(format), [&*root, "(pace: 1) // Slow"]);
        }
    }
}
