//! `export --with-library` and `source`. A script stands in for Cargo here; `.ci/installed` uses the real one.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use ropelab::export::{Library, Platform};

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
    run(folder, status, EXPORT)
}

fn run(folder: &Folder, status: i32, line: &str) -> Output {
    let mut command = Command::new(folder.path("bin/ropelab"));
    command.current_dir(folder.path("")).args(line.split(' ')).env_remove("ROPELAB_LIBRARIES");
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

/// An installed program with each platform's libraries beside it, as in a release archive. Each holds its own path.
fn unpacked() -> Folder {
    let folder = installed(None);
    let files = [
        ("linux-x86_64", "libropelab.so libropelab_godot.so"),
        ("linux-arm64", "libropelab.so"),
        ("macos-arm64", "libropelab.dylib"),
        ("macos-x86_64", "libropelab.dylib"),
        ("windows-x86_64", "ropelab.dll ropelab.lib ropelab_godot.dll"),
        (".", "ropelab.wasm"),
    ];
    for (platform, names) in files {
        fs::create_dir_all(folder.path(&format!("bin/lib/{platform}"))).unwrap();
        let glibc = if platform.starts_with("linux") { "GLIBC_2.3.4\0GLIBC_2.28\0GLIBC_2.9\0" } else { "" };
        for path in names.split(' ').map(|name| format!("{platform}/{name}")) {
            folder.write(&format!("bin/lib/{path}"), &format!("{path}\0{glibc}{STAMP}"));
        }
    }
    folder
}

#[test]
fn each_platform_gets_its_own_library_with_no_cargo_and_the_export_says_what_runs_where() {
    let folder = unpacked();
    let (linux, windows) = ("linux-x86_64/libropelab.so", "windows-x86_64/ropelab.dll");
    let plugins = "Packages/com.ropelab.ropes/Plugins";
    for (target, without, places) in [
        ("c", "cannot run the ropes", [linux.to_owned(), windows.to_owned()]),
        ("csharp", "cannot run the ropes", [linux.to_owned(), windows.to_owned()]),
        ("love", "runs the portable solver", [linux.to_owned(), windows.to_owned()]),
        ("unity", "runs the portable solver", [linux, windows].map(|path| format!("{plugins}/{path}"))),
        (
            "godot",
            "runs the portable solver",
            ["linux.x86_64.so", "windows.x86_64.dll"].map(|end| format!("addons/ropelab/bin/libropelab_godot.{end}")),
        ),
    ] {
        let line = format!("export spring.ron --to {target} --out {target}");
        run(&folder, 0, &line).says(&format!("No library comes with this export. A platform with none {without}."));
        run(&folder, 0, &format!("{line} --with-library --platform Windows-x86_64,linux-x86_64,linux-x86_64"))
            .says("The full engine comes for linux-x86_64 (glibc 2.28 or later), windows-x86_64.")
            .says(&format!("A platform with no library {without}."));
        for (place, platform) in places.iter().zip(["linux-x86_64/", "windows-x86_64/"]) {
            assert!(folder.read(&format!("{target}/{place}")).starts_with(platform), "{target}/{place}");
        }
        assert_eq!(folder.path(&format!("{target}/windows-x86_64/ropelab.lib")).exists(), target == "c");
    }
    run(&folder, 0, "export spring.ron --to js --out js --platform windows-x86_64").says("Every platform runs");
    assert!(folder.path("js/ropelab.wasm").exists());
}

#[test]
fn a_platform_with_no_library_stops_the_export_and_never_gets_this_machines() {
    let folder = unpacked();
    folder.write("bin/lib/libropelab.so", STAMP);
    run(&folder, 1, &format!("{EXPORT} --platform linux-x86_64,android-arm64"))
        .says("for android-arm64")
        .says("rustup target add aarch64-linux-android")
        .says("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER");
    run(&folder, 2, &format!("{EXPORT} --platform win64")).says("unknown platform `win64`").says("windows-x86_64");
    assert!(!folder.path("game").exists());
}

#[test]
fn a_game_never_has_this_machines_library_twice() {
    let (folder, host, name) = (unpacked(), Platform::host(), Library::Native.file_name());
    let places = || [format!("game/{name}"), format!("game/{host}/{name}")].map(|path| folder.path(&path).exists());
    export(&folder, 0);
    assert_eq!(places(), [true, false]);
    run(&folder, 0, &format!("{EXPORT} --platform {host}"));
    assert_eq!(places(), [false, true]);
    folder.write(&format!("bin/lib/{host}/{name}"), &format!("newer{STAMP}"));
    export(&folder, 0);
    assert_eq!(places(), [false, true]);
    assert!(folder.read(&format!("game/{host}/{name}")).starts_with("newer"));

    folder.write(&format!("game/{name}"), "the user's own");
    run(&folder, 0, &format!("{EXPORT} --platform {host}"));
    assert_eq!(exported(&folder), "the user's own");
}

#[test]
fn another_platforms_library_is_built_for_its_target_and_kept_with_its_import_library() {
    let folder = installed(Some(&format!(
        "#!/bin/sh\nset -e\nto=target/$(echo \"$*\" | sed 's/.*--target \\([^ ]*\\).*/\\1/')/release\nmkdir -p $to
        printf '%s {}\\0' \"$*\" | tee $to/ropelab.dll >$to/libropelab.dylib\necho imports >$to/libropelab.dll.a\n",
        STAMP.trim_end_matches('\0')
    )));
    for out in ["built", "kept"] {
        run(&folder, 0, &format!("export spring.ron --to c --out {out} --platform windows-x86_64,macos-arm64"));
        assert!(folder.read(&format!("{out}/windows-x86_64/ropelab.dll")).contains("--target x86_64-pc-windows-gnu"));
        assert_eq!(folder.read(&format!("{out}/windows-x86_64/ropelab.lib")), "imports\n");
        let for_macos = folder.read(&format!("{out}/macos-arm64/libropelab.dylib"));
        assert!(for_macos.contains("-install_name,@rpath/libropelab.dylib"), "{for_macos}");
        fs::remove_file(folder.path("cargo.sh")).ok();
    }
}

#[test]
fn the_source_goes_only_into_an_empty_folder() {
    let folder = Folder::new();
    folder.run(1, "source .").says("not empty");
    folder.run(0, "source engine");
    assert!(folder.read("engine/Cargo.toml").contains("name = \"ropelab\""));
    assert_eq!(folder.read("engine/src/lib.rs"), include_str!("../../src/lib.rs"));
}
