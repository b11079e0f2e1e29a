//! Replacing files whole or not at all, one writer at a time.
//!
//! A file's new contents go into a hidden draft beside it, which is then renamed over it. The draft's
//! name follows from the file's, and its writer keeps it locked, so the draft is also the file's lock.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

const DRAFT_PREFIX: &str = ".bivouac-draft-";

/// The sole right to replace a file. Whoever else wants it waits until this is used or dropped.
pub struct Lease {
    /// With any links followed.
    target: PathBuf,
    draft_path: PathBuf,
    draft: File,
}

impl Lease {
    pub fn take(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        let name = target.file_name().ok_or_else(not_a_file)?;
        // Hashed, as the name itself may already be as long as a name can be.
        let tag = blake3::hash(name.as_encoded_bytes()).to_hex();
        let draft_path = target.with_file_name(format!("{DRAFT_PREFIX}{}", &tag[..16]));
        let draft = lock_new(&draft_path)?;
        Ok(Self { target, draft_path, draft })
    }

    pub fn replace(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_draft(bytes)?;
        self.put_in_place()
    }

    fn write_draft(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Ok(old) = fs::metadata(&self.target) {
            if !old.is_file() {
                return Err(not_a_file());
            }
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            self.draft.set_permissions(old.permissions())?;
        }
        self.draft.write_all(bytes)?;
        self.draft.sync_all()
    }

    fn put_in_place(self) -> io::Result<()> {
        fs::rename(&self.draft_path, &self.target)?;
        sweep(self.target.parent().expect("a file is in a folder"));
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // One that cannot be removed now is swept up later.
        _ = remove_if_held(&self.draft, &self.draft_path);
    }
}

fn not_a_file() -> io::Error {
    io::Error::other("it is not a file")
}

/// The whole path of the file that a path leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => match path.read_link() {
            Ok(onward) => follow_links(&path.with_file_name("").join(onward)),
            Err(_) => std::path::absolute(path),
        },
        found => found,
    }
}

/// Creates a draft and locks it, once any earlier writer has finished with that name.
fn lock_new(path: &Path) -> io::Result<File> {
    loop {
        match File::create_new(path) {
            Ok(draft) => {
                draft.lock()?;
                if is_still_at(&draft, path)? {
                    return Ok(draft);
                }
            }
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists && !path.is_symlink() => {
                wait_for_writer(path)?
            }
            Err(cause) => return Err(cause),
        }
    }
}

/// A draft that is still there when its lock comes free was left by a writer that was killed.
fn wait_for_writer(path: &Path) -> io::Result<()> {
    let draft = match File::options().write(true).open(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        opened => opened?,
    };
    draft.lock()?;
    remove_if_held(&draft, path)
}

fn is_still_at(draft: &File, path: &Path) -> io::Result<bool> {
    let held = Handle::from_file(draft.try_clone()?)?;
    Ok(Handle::from_path(path).is_ok_and(|there| there == held))
}

fn remove_if_held(draft: &File, path: &Path) -> io::Result<()> {
    if is_still_at(draft, path)? { fs::remove_file(path) } else { Ok(()) }
}

/// Removes the drafts that killed writers have left in a folder, as far as it may.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            _ = remove_if_held(&draft, &entry.path());
        }
    }
}

pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Lease::take(path)?.replace(bytes)
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Unwritten {
    path: PathBuf,
    cause: io::Error,
}

/// Replaces files that belong together, in this order. None changes until all have been written out.
pub fn replace_files(files: &[(PathBuf, &[u8])]) -> Result<(), Unwritten> {
    let mut drafts: Vec<(&PathBuf, Lease)> = Vec::new();
    for (path, bytes) in files {
        let unwritten = |cause| Unwritten { path: path.clone(), cause };
        // It would wait for ever for a lease that it holds itself.
        let target = follow_links(path).map_err(unwritten)?;
        drafts.retain(|(_, lease)| lease.target != target);
        let mut lease = Lease::take(path).map_err(unwritten)?;
        lease.write_draft(bytes).map_err(unwritten)?;
        drafts.push((path, lease));
    }
    for (path, lease) in drafts {
        lease.put_in_place().map_err(|cause| Unwritten { path: path.clone(), cause })?;
    }
    Ok(())
}

/// Writes a file under the first of the names, numbered from 1, that none has yet. Returns that name.
pub fn write_new(name: impl Fn(u32) -> PathBuf, bytes: &[u8]) -> io::Result<PathBuf> {
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    for path in (1..).map(name).filter(is_free) {
        let lease = Lease::take(&path)?;
        if is_free(&path) {
            return lease.replace(bytes).map(|()| path);
        }
    }
    unreachable!("some number is free")
}

/// `club.bivouac` for 1, `club (2).bivouac` for 2, and so on.
pub fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    if number > 1 {
        name.push(format!(" ({number})"));
    }
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// None if there are more megabytes than that.
pub fn read_at_most(source: impl Read, megabytes: u64) -> io::Result<Option<Vec<u8>>> {
    let most = megabytes << 20;
    let mut bytes = Vec::new();
    source.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}
