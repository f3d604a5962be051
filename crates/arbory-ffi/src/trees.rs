//! Loading exports, and finding their trees.

use std::collections::HashMap;
use std::ffi::{c_char, c_void};

use arbory::{Export, TreeId};

use crate::crowd::arbory_crowd;
use crate::handles::with_world;
use crate::pointers::{array, bytes, invalid, null, out, text};
use crate::result::arbory_result::{self, ARBORY_ERROR_BAD_DATA};
use crate::result::{Failure, Outcome};

const MANIFEST: &str = Export::MANIFEST;

/// A tree, in any crowd that has loaded it. It lasts through reloads and renamings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct arbory_tree {
    /// The id in its file. 0 is null.
    pub id: u64,
}

impl arbory_tree {
    pub(crate) fn id(self) -> Outcome<TreeId> {
        TreeId::new(self.id).ok_or_else(|| match self.id {
            0 => null("tree"),
            id => invalid(format!("{id} is not a tree's id")),
        })
    }
}

/// One file of an export.
#[repr(C)]
pub struct arbory_file {
    /// Its name, without the folder's.
    pub name: *const c_char,
    /// Its contents.
    pub data: *const c_void,
    /// In bytes.
    pub size: usize,
}

/// Loads the export that `arbory build` wrote to a folder, all or nothing. Add its nodes first.
///
/// Its trees replace any with the same id or the same name. Other trees stay, so a second export
/// adds content. At its next tick each agent moves to the new trees, keeping its keys and, where
/// that still fits, its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_load_export(
    crowd: arbory_crowd,
    folder: *const c_char,
) -> arbory_result {
    with_world(crowd, |world| {
        // SAFETY: the header's rule for pointers.
        let export = unsafe { read_folder(folder) }?;
        Ok(world.crowd.registry_mut().load(&export)?)
    })
}

/// As `arbory_load_export`, from files in memory: "manifest.txt", and a blob for each of its lines
/// but the first. A blob's name is its line's text up to the first tab, and ".blob". Do not read that
/// text as a number, since it can start with a zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_load_export_files(
    crowd: arbory_crowd,
    files: *const arbory_file,
    count: usize,
) -> arbory_result {
    with_world(crowd, |world| {
        // SAFETY: the header's rule for pointers.
        let export = unsafe { read_files(files, count) }?;
        Ok(world.crowd.registry_mut().load(&export)?)
    })
}

/// Loads a new version of an export. This is `arbory_load_export`, but it also removes the trees that
/// have left the export. The trees of other exports stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_reload_export(
    crowd: arbory_crowd,
    folder: *const c_char,
) -> arbory_result {
    with_world(crowd, |world| {
        // SAFETY: the header's rule for pointers.
        let export = unsafe { read_folder(folder) }?;
        Ok(world.crowd.registry_mut().reload(&export)?)
    })
}

/// As `arbory_reload_export`, from the files that `arbory_load_export_files` takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_reload_export_files(
    crowd: arbory_crowd,
    files: *const arbory_file,
    count: usize,
) -> arbory_result {
    with_world(crowd, |world| {
        // SAFETY: the header's rule for pointers.
        let export = unsafe { read_files(files, count) }?;
        Ok(world.crowd.registry_mut().reload(&export)?)
    })
}

/// Finds a loaded tree by its name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_find_tree(
    crowd: arbory_crowd,
    name: *const c_char,
    tree: *mut arbory_tree,
) -> arbory_result {
    with_world(crowd, |world| {
        // SAFETY: the header's rule for pointers.
        let (name, tree) = unsafe { (text(name, "name")?, out(tree, "tree")?) };
        tree.write(arbory_tree { id: world.crowd.registry().id(name)?.get() });
        Ok(())
    })
}

unsafe fn read_folder(folder: *const c_char) -> Outcome<Export> {
    // SAFETY: the header's rule for pointers.
    Ok(arbory::read_export(unsafe { text(folder, "folder") }?)?)
}

unsafe fn read_files(files: *const arbory_file, count: usize) -> Outcome<Export> {
    let mut by_name = HashMap::<&str, &[u8]>::new();
    // SAFETY: the header's rule for pointers.
    unsafe {
        for file in array(files, count, "files")? {
            by_name.insert(text(file.name, "name")?, bytes(file.data, file.size, "data")?);
        }
    }
    let manifest = by_name.get(MANIFEST).ok_or_else(|| {
        let message = format!("the export lacks {MANIFEST}; name each file without its folder");
        Failure::new(ARBORY_ERROR_BAD_DATA, message)
    })?;
    Ok(Export::read(&String::from_utf8_lossy(manifest), |name| by_name.get(name))?)
}
