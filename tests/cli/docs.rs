//! The examples in the help and in the docs work as shown.

use ropelab::Preset;

use crate::Folder;

/// Runs each line that calls a command, in order, in one folder. Returns how many there were.
fn run_examples(text: &str) -> usize {
    let folder = Folder::new();
    folder.write("cave.tmx", crate::importing::CAVE);
    let commands = ["check", "run", "compare", "sweep", "tune", "import", "rescale", "export", "list"];
    let lines = text.lines().filter_map(|line| line.trim().strip_prefix("ropelab "));
    let examples: Vec<_> =
        lines.filter(|line| commands.contains(&line.split(' ').next().unwrap_or_default())).collect();
    for line in &examples {
        folder.run(0, &line.split("  ").next().unwrap_or_default().replace('\'', ""));
    }
    examples.len()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix(['\n', '\r'])).collect()
}

#[test]
fn every_example_in_the_help_runs() {
    for command in ["", "check", "run", "compare", "sweep", "tune", "import", "export"] {
        assert!(run_examples(&Folder::new().run(0, &format!("{command} --help")).out) > 0, "{command}");
    }
}

#[test]
fn every_command_in_the_docs_runs() {
    for page in [
        include_str!("../../docs/command-line.md"),
        include_str!("../../docs/comparing.md"),
        include_str!("../../docs/levels.md"),
        include_str!("../../docs/materials.md"),
        include_str!("../../docs/recordings.md"),
        include_str!("../../docs/rescaling.md"),
        include_str!("../../docs/source.md"),
        include_str!("../../docs/tuning.md"),
    ] {
        assert!(run_examples(&blocks(page, "sh").concat()) > 0);
    }
}

#[test]
fn every_flag_is_in_the_docs() {
    for command in ["check", "run", "compare", "sweep", "tune", "import", "export"] {
        let help = Folder::new().run(0, &format!("{command} --help")).out;
        for flag in help.lines().filter_map(|line| line.split_whitespace().next()).filter(|word| word.starts_with("--"))
        {
            assert!(include_str!("../../docs/command-line.md").contains(&format!("`{flag}")), "{command} {flag}");
        }
    }
}

#[test]
fn every_preset_in_the_docs_loads() {
    let presets = blocks(include_str!("../../docs/preset-format.md"), "ron");
    assert!(!presets.is_empty());
    presets.iter().for_each(|text| drop(Preset::from_ron(text).unwrap()));
}
