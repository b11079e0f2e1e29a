//! Commands with named units, added to a forces file from a list.

use super::edit::refused;
use super::{Address, Edit, EditError, KnownIds, fresh_id};
use crate::model::{Arm, slug_of, unknown};

use crate::scenario::ron_document::quoted;

/// For a command or a unit that is given none.
const USUAL_RATING: u32 = 85;
const USUAL_ACE: u32 = 10;

/// Its seat, its place and its units' grades go by id or by name.
#[derive(Debug, PartialEq)]
pub struct ListedCommand {
    pub row: usize,
    pub seat: String,
    pub name: String,
    pub commander: String,
    pub place: String,
    pub rating: Option<u32>,
    pub units: Vec<ListedUnit>,
}

#[derive(Debug, PartialEq)]
pub struct ListedUnit {
    pub row: usize,
    pub name: String,
    pub arm: Arm,
    pub figures: u32,
    /// Empty for the middling one.
    pub grade: String,
    pub ace: Option<u32>,
}

fn look_up(known: &KnownIds, kind: &str, typed: &str, row: usize) -> Result<String, EditError> {
    let all: Vec<_> = known.of_kind(kind).collect();
    let key = |text: &str| slug_of(&deunicode::deunicode(text));
    let by_name: Vec<_> = all.iter().filter(|it| key(&it.name) == key(typed)).collect();
    match (all.iter().find(|it| it.id == key(typed)), &by_name[..]) {
        _ if typed.is_empty() && kind == "grade" && !all.is_empty() => {
            Ok(all[all.len() / 2].id.clone())
        }
        (_, &[found]) | (Some(found), _) => Ok(found.id.clone()),
        (None, []) => {
            refused(format!("row {row}: {}", unknown(kind, typed, all.iter().map(|it| &*it.name))))
        }
        (None, several) => {
            let ids: Vec<_> = several.iter().map(|it| &*it.id).collect();
            refused(format!(
                "row {row}: \"{typed}\" could be {}; write one of those",
                ids.join(" or ")
            ))
        }
    }
}

fn entry(command: &ListedCommand, id: &str, known: &KnownIds) -> Result<String, EditError> {
    let mut units = String::new();
    for ListedUnit { row, name, arm, figures, grade, ace } in &command.units {
        units += &format!(
            "    (name: {}, arm: {arm:?}, figures: {figures}, grade: \"{}\", ace: {}),\n",
            quoted(name),
            look_up(known, "grade", grade, *row)?,
            ace.unwrap_or(USUAL_ACE),
        );
    }
    Ok(format!(
        "(id: \"{id}\", name: {}, commander: {}, rating: {}, seat: \"{}\", at: \"{}\", units: [\n{units}])",
        quoted(&command.name),
        quoted(&command.commander),
        command.rating.unwrap_or(USUAL_RATING),
        look_up(known, "seat", &command.seat, command.row)?,
        look_up(known, "province", &command.place, command.row)?,
    ))
}

impl Edit {
    /// They take the place of all the commands of the seats that they name. Returns how many those had.
    pub fn muster(&mut self, commands: &[ListedCommand]) -> Result<usize, EditError> {
        let root = self.root()?;
        let Some(file) = root.forces.filter(|_| root.tables.is_some()) else {
            return refused("this campaign does not count its armies in named units");
        };
        let list = Address::of(&file).field("commands");
        let mut known = self.known_ids();
        let seats = commands.iter().map(|it| look_up(&known, "seat", &it.seat, it.row));
        let seats: Vec<_> = seats.collect::<Result<_, _>>()?;
        let count = |edit: &Self| {
            Ok::<_, EditError>(
                edit.document(&file)?.get(&list.path).map_or(0, |it| it.parts().len()),
            )
        };
        let before = count(self)?;
        self.strike(&list, |it| {
            it.field("seat").and_then(|it| it.string()).is_some_and(|it| seats.contains(&it))
        })?;
        let replaced = before - count(self)?;
        known = self.known_ids();
        for square in self.plan()?.squares.iter().flat_map(|it| it.terrain().into_keys()) {
            let id = crate::atlas::square_id(square);
            known.add("province", &id, &id);
        }
        for command in commands {
            let is_taken = |id: &str| known.has("command", id) || known.has("leader", id);
            let id = fresh_id(&command.commander, is_taken);
            self.push(&list, &entry(command, &id, &known)?)?;
            known.add("command", &id, &command.name);
        }
        Ok(replaced)
    }
}
