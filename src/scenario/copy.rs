//! A copy of a scenario that stands by itself, for a designer to change.

use std::sync::Arc;

use super::fault::{Checker, Faults};
use super::origin::SHIPPED;
use super::schema::ScenarioFile;
use super::{Origin, ROOT_FILE, map, shipped};
use crate::atlas::PLAN_FILE;
use crate::engine::Files;

const STARTER: &str = "starter";

/// Every file of a scenario, or with none of the starter, under a new id. The shipped files that it
/// borrows become its own.
pub fn copy(of: Option<&Origin>, id: &str) -> Result<Files, Faults> {
    let (origin, files) = match of {
        Some(origin) => (origin.clone(), origin.read()?),
        None => (Origin::File(ROOT_FILE.into()), starter()?),
    };
    let mut checker = Checker::new(&origin, &files);
    let root = checker.parse::<ScenarioFile>(ROOT_FILE);
    let (root, bytes) = (checker.finish(root)?, &files[ROOT_FILE]);
    let (before, rest) = bytes.split_at(root.id.address() - bytes.as_ptr().addr());
    let [before, rest] = [before, rest].map(String::from_utf8_lossy);
    let text = format!("{before}{}", rest.replacen(&**root.id, id, 1))
        .replace(&format!("\"{SHIPPED}"), "\"");
    let own =
        files.iter().map(|(name, file)| (name.trim_start_matches(SHIPPED).into(), file.clone()));
    Ok(own.chain([(ROOT_FILE.into(), Arc::new(text.into_bytes().into()))]).collect())
}

/// Its map is drawn here, so that only its plan is shipped.
fn starter() -> Result<Files, Faults> {
    let (origin, mut files) = (Origin::File(ROOT_FILE.into()), Files::new());
    let read = |name: &str| {
        let path = name.strip_prefix(SHIPPED).map_or(format!("{STARTER}/{name}"), String::from);
        shipped(&path).map(|bytes| (Arc::from(name), Arc::new(bytes.to_vec().into())))
    };
    files.extend(read(ROOT_FILE));
    let root: ScenarioFile =
        Checker::new(&origin, &files).parse(ROOT_FILE).expect("the starter is sound");
    files.extend(root.includes().iter().filter_map(|(name, _)| read(name)));
    let built = map::draw(&origin, files[&*root.map_file(PLAN_FILE)].to_vec())?;
    files.extend(
        built.files().map(|(name, bytes)| (root.map_file(name).into(), Arc::new(bytes.into()))),
    );
    Ok(files)
}
