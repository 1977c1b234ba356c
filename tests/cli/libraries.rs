//! `export --with-library` and `source`. A script stands in for Cargo here; `.ci/installed` uses the real one.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use ropelab::export::Library;

use crate::{Folder, Output, ROPELAB};

const EXPORT: &str = "export spring.ron --to love --out game --with-library";
const STAMP: &str = concat!("ropelab library ", env!("CARGO_PKG_VERSION"), "\0");

/// A folder with the program installed in it, far from any library, and a script for Cargo if there is one.
fn installed(cargo: Option<&str>) -> Folder {
    let folder = Folder(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    folder.write("spring.ron", crate::SPRING);
    fs::create_dir_all(folder.path("bin/lib")).unwrap();
    fs::hard_link(ROPELAB, folder.path("bin/ropelab")).unwrap();
    if let Some(script) = cargo {
        folder.write("cargo.sh", script);
        fs::set_permissions(folder.path("cargo.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn export(folder: &Folder, status: i32) -> Output {
    let mut command = Command::new(folder.path("bin/ropelab"));
    command.current_dir(folder.path("")).args(EXPORT.split(' ')).env_remove("ROPELAB_LIBRARIES");
    command.env("HOME", folder.path("home")).env_remove("XDG_CACHE_HOME").env("CARGO", folder.path("cargo.sh"));
    Output::of(&mut command).with_status(Some(status))
}

fn exported(folder: &Folder) -> String {
    folder.read(&format!("game/{}", Library::Native.file_name()))
}

#[test]
fn a_prebuilt_library_of_this_version_is_used_and_one_of_another_is_not() {
    let (folder, name) = (installed(None), Library::Native.file_name());
    folder.write(&format!("bin/lib/{name}"), "ropelab library 0.0.1\0");
    export(&folder, 1).says(&format!("there is no {name} of ropelab")).says("install Rust 1.").says("release archive");
    assert!(!folder.path("game").exists());
    for place in ["bin", "bin/lib"] {
        folder.write(&format!("{place}/{name}"), &format!("{place}{STAMP}"));
        export(&folder, 0);
        assert_eq!(exported(&folder), format!("{place}{STAMP}"));
    }
}

#[test]
fn a_library_is_built_for_the_host_from_the_carried_source_once() {
    let name = Library::Native.file_name();
    let folder = installed(Some(&format!(
        "#!/bin/sh\nset -e\ncase \"$*\" in *'--target host-tuple'*) to=host;; *) exit;; esac
        mkdir -p target/$to/release\ngrep -c 'fn ropelab_version' src/capi/world.rs >target/$to/release/{name}
        printf '{}\\0' >>target/$to/release/{name}\n",
        STAMP.trim_end_matches('\0')
    )));
    export(&folder, 0).says("Building");
    assert_eq!(exported(&folder), format!("1\n{STAMP}"));
    fs::remove_file(folder.path("cargo.sh")).unwrap();
    fs::remove_dir_all(folder.path("game")).unwrap();
    assert!(!export(&folder, 0).err.contains("Building"));
    assert_eq!(exported(&folder), format!("1\n{STAMP}"));
}

#[test]
fn a_failed_build_repeats_what_cargo_said_and_writes_nothing() {
    let folder =
        installed(Some("#!/bin/sh\nprintf '  Building [=> ] 1/9: libc\\rerror: linker not found\\n' >&2\nexit 1\n"));
    export(&folder, 1).says("It needs Rust 1.").says("It said:\nerror: linker not found");
    assert!(!folder.path("game").exists());
}

#[test]
fn the_source_goes_only_into_an_empty_folder() {
    let folder = Folder::new();
    folder.run(1, "source .").says("not empty");
    folder.run(0, "source engine");
    assert!(folder.read("engine/Cargo.toml").contains("name = \"ropelab\""));
    assert_eq!(folder.read("engine/src/lib.rs"), include_str!("../../src/lib.rs"));
}
