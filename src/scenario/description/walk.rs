//! Going through a file's values beside their description.

use super::Takes;
use crate::scenario::ron_document::{PathStep, Value};

/// One value, with what it should be.
#[derive(Clone, Copy)]
pub struct Visit<'v> {
    pub path: &'v [PathStep],
    pub value: Value<'v>,
    pub takes: &'v Takes,
    /// That of its field, or its label within brackets.
    pub name: &'v str,
    /// That of the value which it is a part of.
    pub outer_name: &'v str,
    /// The value that it is a part of, with what that should be.
    pub within: Option<(Value<'v>, &'v Takes)>,
}

/// Visits each value before its parts. One that the description has no place for is passed over.
pub fn walk(root: Value, takes: &Takes, visitor: &mut impl FnMut(Visit)) {
    descend(
        Visit { path: &[], value: root, takes, name: "", outer_name: "", within: None },
        visitor,
    );
}

fn descend(visit: Visit, visitor: &mut impl FnMut(Visit)) {
    let Visit { value, takes, .. } = visit;
    visitor(visit);
    let parts = takes.parts_of(value);
    for (step, part) in value.parts().filter(|(_, part)| part.text() != "None") {
        let described = match takes {
            Takes::List(item) if value.is_list() => Some((visit.name, &**item)),
            _ if value.is_list() => None,
            _ => parts.iter().find(|it| it.0 == step).map(|it| (&*it.1.name, &it.1.takes)),
        };
        let Some((name, its)) = described else { continue };
        let path = &[visit.path, &[step]].concat();
        let within = Some((value, takes));
        descend(
            Visit { path, value: part, takes: its, name, outer_name: visit.name, within },
            visitor,
        );
    }
}
