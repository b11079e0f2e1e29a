//! `list`, `check` and `atlas`.

use std::io::Write;
use std::path::Path;

use super::{Failure, in_file, load_scenario, refused};
use crate::engine::replace_files;
use crate::report::words::count;
use crate::scenario::{self, Origin, Scenario, shipped_ids};

pub(super) fn list(out: &mut impl Write) -> Result<(), Failure> {
    for id in shipped_ids() {
        let Ok(scenario) = Scenario::load(&Origin::Shipped(id.into())) else {
            writeln!(out, "{id}  (has faults; `bivouac check {id}` shows them)")?;
            continue;
        };
        writeln!(out, "{id}  {}", scenario.name)?;
        for rule in &scenario.options {
            writeln!(
                out,
                "    --option {}={}  {}",
                rule.id,
                if rule.on { "on" } else { "off" },
                rule.about
            )?;
        }
    }
    Ok(())
}

pub(super) fn check(references: &[String], out: &mut impl Write) -> Result<(), Failure> {
    let mut faults = Vec::new();
    for reference in references {
        // Starting it finds a sequence that would run on for ever.
        let started = load_scenario(reference).and_then(|scenario| {
            scenario.start(0, &Default::default()).map_err(in_file(Path::new(reference)))?;
            Ok(scenario.remarks)
        });
        match started {
            Ok(remarks) => {
                remarks.iter().for_each(|remark| eprintln!("note: {remark}"));
                writeln!(out, "{reference}: no faults")?
            }
            Err(Failure::Refused(cause)) => faults.push(cause),
            Err(other) => return Err(other),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(refused(faults.join("\n"))) }
}

pub(super) fn atlas(folder: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let built = scenario::redraw(folder).map_err(refused)?;
    let shapes = count(built.geometry.shapes.len(), "shape");
    let files: Vec<_> = built.files().collect();
    let placed: Vec<_> = files.iter().map(|(name, it)| (folder.join(name), &it[..])).collect();
    replace_files(&placed).map_err(refused)?;
    Ok(writeln!(out, "Drew {shapes} in {}", folder.display())?)
}
