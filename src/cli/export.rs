//! `ropelab export` and `ropelab source`.

use std::path::Path;

use super::args;
use super::clash::refuse_clashes;
use super::failure::{Failure, Outcome};
use super::input::Source;
use super::interrupt;
use super::output::{print, say};
use super::progress::with_progress;
use crate::analysis::Likeness;
use crate::export::{Build, Export, ExportError, Library, Options, Overwrite, Platform, Target, variant_stem};
use crate::library;

pub(super) fn export(args: &args::Export) -> Outcome {
    let source = Source::read(&args.file)?;
    let file_stem = args.file.file_stem().filter(|_| source.preset.name.trim().is_empty());
    let stem = file_stem.map_or_else(|| source.preset.name.clone(), |stem| stem.display().to_string());
    let source = source.with(&args.settings)?;
    source.warn();
    let stem = args.name.clone().or_else(|| Some(variant_stem(&stem, source.variant.as_ref()?))).or(Some(stem));
    let options = Options {
        physics_only: args.physics_only,
        metres: args.metres,
        y_up: args.y_up,
        stem,
        language: args.language,
    };
    let make = if args.all_variants { Export::all_variants } else { Export::new };
    let mut export = make(&source.preset, args.to, &options).map_err(|error| Failure::Input(error.to_string()))?;
    let with_library = args.with_library || !args.platform.is_empty();
    match export.missing_library() {
        Some(missing) if with_library => {
            let builds = missing.platforms_to_build(&args.platform).into_iter().map(|it| obtain(missing, it));
            export.add_builds(builds.collect::<Result<_, _>>()?, !args.platform.is_empty());
        }
        None if with_library => say(format_args!("note: the {} target needs no library", args.to)),
        _ => {}
    }
    for path in export.changed_paths(&args.out) {
        refuse_clashes(&[&source], &[("the export", Some(&path))])?;
    }

    interrupt::watch();
    let overwrite = if args.force { Overwrite::Anything } else { Overwrite::OwnFiles };
    let written = export.write(&args.out, overwrite).map_err(|error| match error {
        ExportError::InTheWay(_) => Failure::Other(format!("{error}. Nothing was written; --force replaces them")),
        _ => Failure::Other(error.to_string()),
    })?;
    print(written.iter().map(|path| format!("{}\n", path.display())).collect::<String>())?;
    export.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    if args.to == Target::Source {
        match with_progress("comparing", |progress| Likeness::measure(&source.preset.without_variants(), progress)) {
            Ok(likeness) => say(format_args!("note: {}", likeness.sentence())),
            Err(error) => say(format_args!("note: it cannot be compared with the tuned rope: {error}")),
        }
    }
    export.engines().iter().for_each(|engines| say(format_args!("{engines}")));
    if let Some(missing) = export.missing_library() {
        say(format_args!("note: --with-library would also bring {}, which is ropelab's engine.", missing.file_name()));
    }
    say(format_args!("\nTo use it:\n\n{}", export.usage.trim_end()));
    Ok(())
}

fn obtain(wanted: Library, platform: Platform) -> Result<Build, Failure> {
    if let Some(build) = library::ready_made(wanted, platform) {
        return Ok(build);
    }
    say(format_args!(
        "Building {} with Cargo. It takes a few minutes, and is kept for next time.",
        wanted.title(platform)
    ));
    let built = with_progress("building", |progress| library::obtain(wanted, platform, progress));
    built.map_err(|error| Failure::Other(error.to_string()))
}

pub(super) fn source(folder: &Path) -> Outcome {
    if folder.join(".").read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Failure::Other(format!("{}: it is not empty, so nothing was written", folder.display())));
    }
    let written = library::write_source(folder);
    written.map_err(|cause| Failure::Other(format!("{}: cannot be written: {cause}", folder.display())))?;
    print(format_args!("{}\n", folder.display()))
}
