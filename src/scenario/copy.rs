//! A scenario that stands by itself in a new folder, for a designer to change.

use std::path::Path;
use std::sync::Arc;

use super::draft::{Address, Edit, EditError};
use super::origin::SHIPPED;
use super::ron_document::quoted;
use super::survey::{self, MapImport};
use super::{Origin, ROOT_FILE, map, shipped};
use crate::atlas::RELIEF_FILE;
use crate::engine::Files;

const STARTER: &str = "starter";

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
pub fn starter(survey: Option<MapImport>, folder: &Path, id: &str) -> Result<Files, EditError> {
    let read = |name: &str| {
        let path = name.strip_prefix(SHIPPED).map_or(format!("{STARTER}/{name}"), String::from);
        shipped(&path).map(|bytes| (Arc::from(name), Arc::new(bytes.to_vec().into())))
    };
    let mut edit =
        Edit::of(&Origin::File(folder.join(ROOT_FILE)), &Files::from_iter(read(ROOT_FILE)));
    let root = edit.root()?;
    let plan = edit.map()?.file;
    edit.files.extend(root.includes().iter().filter_map(|(name, _)| read(name)));
    if let Some(survey) = &survey {
        edit.put(&plan, survey.plan().into());
        survey.picture.iter().for_each(|it| edit.put(&root.map_file(RELIEF_FILE), it.clone()));
    }
    let built = map::draw(&Origin::File(folder.join(&*plan)), edit.files[&plan].to_vec())?;
    built.files().for_each(|(name, bytes)| edit.put(&root.map_file(name), bytes));
    if let Some(survey) = &survey {
        survey::settle(
            &mut edit,
            survey,
            &folder.file_name().unwrap_or_default().to_string_lossy(),
        )?;
    }
    set_apart(edit, id)
}
