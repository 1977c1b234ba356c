//! Where a library comes from: beside the program, from the cache, or from a build.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, thread};

use super::cargo;
use super::error::LibraryError;
use super::source::{fingerprint, write_source};
use crate::analysis::Progress;
use crate::export::{Build, Library, Platform};
use crate::preset::write_atomic;
use crate::stamp::STAMP;

/// What ropelab calls an import library, and what Cargo does with MinGW and with Visual Studio.
const IMPORT_LIBRARIES: [&str; 3] = [Build::IMPORT_LIBRARY, "libropelab.dll.a", "ropelab.dll.lib"];

/// A platform's library. If none is [ready made](ready_made), Cargo builds it, which takes minutes.
pub fn obtain(library: Library, platform: Platform, progress: &Progress) -> Result<Build, LibraryError> {
    if let Some(build) = ready_made(library, platform) {
        return Ok(build);
    }
    let cache =
        cache_folder().map_err(|cause| LibraryError::Cache { folder: "the user's cache folder".into(), cause })?;
    let in_cache = |cause| LibraryError::Cache { folder: cache.clone(), cause };
    let _turn = wait_for_turn(&cache, progress).map_err(in_cache)?.ok_or(LibraryError::Cancelled)?;
    if let Some(built_meanwhile) = ready_made(library, platform) {
        return Ok(built_meanwhile);
    }
    let package = cache.join("build");
    write_source(&package).map_err(in_cache)?;
    let built = cargo::build(library, platform, &package, progress)?;
    let build = read(library, platform, &built).map_err(in_cache)?;
    keep(library, &build, &cache.join(platform.to_string())).map_err(in_cache)?;
    // It is hundreds of megabytes that only a failed build has any use for.
    fs::remove_dir_all(package).ok();
    Ok(build)
}

/// Reads a library, with the import library beside it if it can have one.
fn read(library: Library, platform: Platform, path: &Path) -> io::Result<Build> {
    let mut build = Build::new(platform, fs::read(path)?);
    if library == Library::Native && platform.system == "windows" {
        build.import_library = IMPORT_LIBRARIES.iter().find_map(|name| fs::read(path.with_file_name(name)).ok());
    }
    Ok(build)
}

/// The library is written last, so that whoever finds it finds the whole build.
fn keep(library: Library, build: &Build, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    build.import_library.iter().try_for_each(|bytes| write_atomic(&folder.join(Build::IMPORT_LIBRARY), bytes))?;
    write_atomic(&folder.join(library.file_name_on(build.platform)), &build.bytes)
}

/// A prebuilt library of this version, or one that was built before.
pub fn ready_made(library: Library, platform: Platform) -> Option<Build> {
    let program = env::current_exe().and_then(fs::canonicalize).ok();
    let beside = program.as_deref().and_then(Path::parent).into_iter().flat_map(|it| [it.join("lib"), it.to_owned()]);
    let places = env::var_os("ROPELAB_LIBRARIES").map(PathBuf::from).into_iter().chain(beside).chain(cache_folder());
    // Several platforms share a file name, so a library outside a platform's folder counts only as this machine's.
    let folders =
        places.flat_map(|it| [Some(it.join(platform.to_string())), (platform == Platform::host()).then_some(it)]);
    // Godot's extension has a name that nothing else builds, and the add-on checks its version.
    let is_current =
        |build: &Build| library == Library::Godot || build.bytes.windows(STAMP.len()).any(|it| it == STAMP.as_bytes());
    let paths = folders.flatten().map(|folder| folder.join(library.file_name_on(platform)));
    paths.filter_map(|path| read(library, platform, &path).ok()).find(is_current)
}

fn cache_folder() -> io::Result<PathBuf> {
    let caches = dirs::cache_dir().ok_or_else(|| io::Error::other("this user has no home folder"))?;
    Ok(caches.join("ropelab").join(format!("{}-{:08x}", env!("CARGO_PKG_VERSION"), fingerprint())))
}

/// Waits until no other ropelab is building here, and keeps others out until the file is dropped. `None` if cancelled.
fn wait_for_turn(cache: &Path, progress: &Progress) -> io::Result<Option<File>> {
    fs::create_dir_all(cache)?;
    let lock = File::create(cache.join("lock"))?;
    while progress.check().is_ok() {
        match lock.try_lock() {
            Ok(()) => return Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
            Err(TryLockError::Error(cause)) => return Err(cause),
        }
    }
    Ok(None)
}
