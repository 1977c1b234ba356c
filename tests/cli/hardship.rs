//! Little memory, a full disk, a read-only folder and a killed save.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::{Folder, Output, ROPELAB, SPRING};

/// Saves over `spring.ron`, since the target holds as it is.
const SAVE: &str = "tune spring.ron --vary wind=0:1 --target tears=0 --seconds 0.1 --set gravity=5 --out spring.ron";

/// Runs ropelab after some shell commands that set its limits.
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Output {
    let script = format!("{limits}; exec \"$0\" {arguments}");
    Output::of(Command::new("sh").current_dir(&folder.0).args(["-c", &script, ROPELAB]))
}

#[test]
fn each_limit_is_refused_by_name_in_256_mib_with_a_small_stack() {
    let filled = |opening: &str, item: &str, closing: &str| {
        format!("{opening}{}{closing}", item.repeat(((16 << 20) - 99) / item.len()))
    };
    let folder = Folder::new();
    let check = |file: &str| limited(&folder, "ulimit -d 262144; ulimit -s 1024", &format!("check {file}"));
    for (text, words) in [
        (filled("(scene: (ropes: [", "(path:[]),", "]))"), "250000 nodes"),
        (filled("(scene: (ropes: [(path: [", "(0,0),", "])]))"), "250000 nodes"),
        ("(scene: (ropes: [(path: [(0, 0)], nodes: 4000000000)]))".to_owned(), "250000 nodes"),
        (filled("(scene: (obstacles: [", "(shape:Circle(radius:1)),", "]))"), "10000 obstacles"),
        (filled("(scene: (anchors: [", "(at:(0,0)),", "]))"), "250000 anchors"),
        (filled("(take: (actions: [", "(0,Press),", "]))"), "1000000 actions"),
        (filled("(scene: (anchors: [(at: (0, 0), driver: All([", "Pointer,", "]))]))"), "64 parts"),
        (filled("(name: ", "[", ")"), "64 levels"),
        (filled("(name: [", "0,", "])"), "must be text"),
        (filled("(", "a:0,", ")"), "unknown key"),
        (filled("(", "/*", ")"), "never closed"),
    ] {
        folder.write("big.ron", &text);
        check("big.ron").with_status(Some(2)).says(words);
    }
    fs::File::create(folder.path("big.ron")).unwrap().set_len(1 << 32).unwrap();
    check("big.ron").with_status(Some(2)).says("16 MiB");
}

#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_file_and_no_litter() {
    let folder = Folder::new();
    // With the signal ignored, a write past 512 bytes fails as one to a full disk does.
    limited(&folder, "trap '' XFSZ; ulimit -f 1", SAVE).with_status(Some(1)).says("spring.ron: not saved");
    assert_eq!(folder.read("spring.ron"), SPRING);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    folder.run(0, SAVE);
    assert!(folder.read("spring.ron").contains("gravity: 5.0"));
}

#[test]
fn a_save_that_is_killed_part_way_leaves_the_old_file() {
    let folder = Folder::new();
    // The system kills the process at its 513th byte.
    limited(&folder, "ulimit -c 0; ulimit -f 1", SAVE).with_status(None);
    assert_eq!(folder.read("spring.ron"), SPRING);
}

#[test]
fn a_save_into_a_read_only_folder_leaves_the_old_file() {
    let folder = Folder::new();
    let mut command = folder.command(SAVE);
    // No folder is read-only to root, so root tries as nobody, from a place that nobody can reach.
    if fs::metadata(folder.path("")).unwrap().uid() == 0 {
        let copy = folder.path("ropelab");
        assert!(Command::new("cp").arg(ROPELAB).arg(&copy).status().unwrap().success());
        command = Command::new(copy);
        command.current_dir(&folder.0).args(SAVE.split(' ')).uid(65534).gid(65534);
    }
    let set_mode = |mode| fs::set_permissions(folder.path(""), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    let output = Output::of(&mut command);
    set_mode(0o755);
    output.with_status(Some(1)).says("spring.ron: not saved").says("denied");
    assert_eq!(folder.read("spring.ron"), SPRING);
}
