//! A scenario that stands by itself in a new folder, for a designer to change.

use std::path::Path;
use std::sync::Arc;

use super::draft::{Address, Edit, EditError};
use super::origin::SHIPPED;
use super::ron_document::quoted;
use super::survey::NewMap;
use super::{Origin, ROOT_FILE, map, shipped};
use crate::atlas::build::MapBuilder;
use crate::engine::Files;
use crate::model::LONGEST_NAME;

const STARTER: &str = "starter";
/// The towns of the starter's two armies, as its files name them.
const CAMPS: [&[&str]; 2] = [&["charleroi"], &["brussels", "nivelles"]];

/// Under a new id. The shipped files that it borrows become its own.
fn set_apart(mut edit: Edit, id: &str) -> Result<Files, EditError> {
    edit.set(&Address::of(ROOT_FILE).field("id"), &quoted(id))?;
    edit.adopt(&Files::new())?;
    Ok(edit.files)
}

/// Every file of a scenario, ready to be written in a folder.
pub fn copy(of: &Origin, folder: &Path, id: &str) -> Result<Files, EditError> {
    set_apart(Edit::of(&Origin::File(folder.join(ROOT_FILE)), &of.read()?), id)
}

/// The same for the starter, on its own map or on a new one. Only its plan is shipped, so it is drawn here.
pub fn starter(own_map: Option<&NewMap>, folder: &Path, id: &str) -> Result<Files, EditError> {
    let read = |name: &str| {
        let path = name.strip_prefix(SHIPPED).map_or(format!("{STARTER}/{name}"), String::from);
        shipped(&path).map(|bytes| (Arc::from(name), Arc::new(bytes.to_vec().into())))
    };
    let mut edit =
        Edit::of(&Origin::File(folder.join(ROOT_FILE)), &Files::from_iter(read(ROOT_FILE)));
    let root = edit.root()?;
    let plan = edit.map()?.file;
    edit.files.extend(root.includes().iter().filter_map(|(name, _)| read(name)));
    match own_map {
        Some(own_map) => {
            move_camps(&mut edit, own_map)?;
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let name: String = name.chars().take(LONGEST_NAME).collect();
            edit.set(&Address::of(ROOT_FILE).field("name"), &quoted(&name))?;
        }
        None => {
            let origin = Origin::File(folder.join(&*plan));
            let built = map::draw(&origin, edit.files[&plan].to_vec(), &mut MapBuilder::default())?;
            built.files().for_each(|(name, bytes)| edit.put(&root.map_file(name), bytes));
        }
    }
    set_apart(edit, id)
}

/// Sets the starter's armies at the two far ends of another map.
fn move_camps(edit: &mut Edit, own_map: &NewMap) -> Result<(), EditError> {
    let camps: Vec<_> = own_map.far_apart(&[], 2).iter().map(|it| &own_map.places[*it]).collect();
    let camp_of = |town: &str| CAMPS.iter().position(|towns| towns.contains(&town));
    edit.repoint("province", |town| Some(camps[camp_of(town)?].id.clone()))?;
    own_map.lay_under(edit)?;
    let root = Address::of(ROOT_FILE);
    let about = format!("France marches from {} on {}.", camps[0].name, camps[1].name);
    edit.set(&root.field("about"), &quoted(&about))?;
    edit.set(&root.field("turns"), "20")
}
