//! The shape of `src`: imports follow the order of the layers, and no files import each other in a cycle.
//!
//! Every `use` and every path in the code is followed, through any re-exports, to the file that defines what it
//! names. Test code is left out. Method calls are not followed, since that would take the compiler.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A file may import from its own layer and from those before it. It is in the longest entry that contains it.
#[rustfmt::skip]
const LAYERS: &[&str] = &[
    "resident", "stamp", "math", "params", "scene",
    "sim/error", "sim/event", "sim/substep", "sim/tolerance", "sim/portable", "sim/air", "sim/saved", "sim/dynamics", "sim/collision",
    "sim/constraints", "sim/solver", "sim/space", "sim/control", "sim/world", "sim",
    "preset", "live", "analysis", "picture", "import", "sheet", "export", "library", "capi", "godot", "document", "platform",
    // The window. First what every panel shares, then the panels, then what runs them.
    "gui/theme", "gui/icons", "gui/widgets", "gui/storage", "gui/pending", "gui/session", "gui/figure", "gui/view",
    "gui/commands", "gui/refusal", "gui/request", "gui/command_ui", "gui/solver_loss", "gui/recovery", "gui/screenshot",
    "gui/canvas", "gui/plots", "gui/study", "gui/export_panel", "gui/panels", "gui/import_forms", "gui/rescale_form",
    "gui/app", "gui/wearing", "gui/files", "gui/copies", "gui/importing", "gui/page_imports", "gui/links", "gui/dialogs", "gui/apply", "gui/layout", "gui/frame",
    "gui/launch", "gui/browser", "gui",
    "cli",
];

/// What `document` and `gui` must leave to `platform`: paths that start like this, and calls of these methods.
const PLATFORM_PATHS: &[&str] = &[
    "std::fs",
    "std::env",
    "std::thread",
    "std::sync::mpsc",
    "js_sys",
    "wasm_bindgen",
    "web_sys",
    "web_time",
    "std::time::Instant",
    "std::time::SystemTime",
    "std::path::absolute",
    "rfd",
    "rayon",
    "crate::library",
    "crate::live",
    "crate::preset::read_text",
    "crate::preset::write_atomic",
    "Preset::load",
];
const PLATFORM_METHODS: &[&str] = &["exists", "is_file", "is_dir", "read_dir", "canonicalize", "save", "save_keeping"];

/// A path such as `crate::gui::theme`, split at each `::`.
type Segments = Vec<String>;

/// What one file says about other files.
#[derive(Default)]
struct Source {
    /// The modules that it declares with `mod name;`.
    children: Vec<String>,
    /// Each name that a `use` brings in, with its path.
    imports: BTreeMap<String, Segments>,
    /// Every path in it, in a `use` or in the code.
    paths: Vec<Segments>,
    /// The name of each method that it calls.
    methods: BTreeSet<String>,
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Whether the tokens start with `#[cfg(test)]` or `#[cfg(all(test, ..))]`.
fn starts_test_code(tokens: &[TokenTree]) -> bool {
    let attribute = || tokens.get(1).map(|group| group.to_string().replace(' ', "")).unwrap_or_default();
    is(tokens.first(), "#") && (attribute() == "[cfg(test)]" || attribute().starts_with("[cfg(all(test,"))
}

impl Source {
    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            let mut length = 1;
            if starts_test_code(rest) {
                length += rest.iter().position(|token| is(Some(token), ";") || is_block(token)).unwrap_or(1);
            } else if is(Some(first), "use") && !is(rest.get(1), "<") {
                length = rest.iter().position(|token| is(Some(token), ";")).expect("a `use` ends in `;`");
                self.scan_use(&rest[1..length], Vec::new());
            } else if is(Some(first), "mod") && is(rest.get(2), ";") {
                self.children.push(rest[1].to_string());
            } else if is(Some(first), "pub") && matches!(rest.get(1), Some(TokenTree::Group(_))) {
                // `pub(in crate::gui)` imports nothing.
                length = 2;
            } else if let [dot, TokenTree::Ident(name), TokenTree::Group(_), ..] = rest
                && is(Some(dot), ".")
            {
                self.methods.insert(name.to_string());
            } else if let TokenTree::Group(group) = first {
                self.scan(group.stream());
            } else if let TokenTree::Ident(name) = first {
                let mut path = vec![name.to_string()];
                while let Some([one, two, TokenTree::Ident(next)]) = rest.get(length..length + 3)
                    && is(Some(one), ":")
                    && is(Some(two), ":")
                {
                    path.push(next.to_string());
                    length += 3;
                }
                self.paths.extend((path.len() > 1).then_some(path));
            }
            rest = &rest[length..];
        }
    }

    /// Where it uses the disk, the clock, a thread or a system dialog directly.
    fn platform_uses(&self) -> Vec<String> {
        let paths = self.paths.iter().map(|path| path.join("::"));
        let paths = paths.filter(|path| PLATFORM_PATHS.iter().any(|start| path.starts_with(start)));
        paths.chain(self.methods.iter().filter(|name| PLATFORM_METHODS.contains(&name.as_str())).cloned()).collect()
    }

    /// Reads what follows `use`, or one item of a list in braces whose path so far is `path`.
    fn scan_use(&mut self, tokens: &[TokenTree], mut path: Segments) {
        let end = tokens.iter().position(|token| is(Some(token), "as")).unwrap_or(tokens.len());
        for token in tokens[..end].iter().filter(|token| !is(Some(token), ":")) {
            if let TokenTree::Group(list) = token {
                let list: Vec<TokenTree> = list.stream().into_iter().collect();
                let items = list.split(|token| is(Some(token), ",")).filter(|item| !item.is_empty());
                return items.for_each(|item| self.scan_use(item, path.clone()));
            }
            path.push(token.to_string());
        }
        path.pop_if(|last| last == "self");
        let name = tokens.get(end + 1).map_or_else(|| path[path.len() - 1].clone(), ToString::to_string);
        if name != "*" {
            self.imports.insert(name, path.clone());
        }
        self.paths.push(path);
    }
}

/// Every file of a crate, by its module's path: `gui/theme` for `gui/theme.rs`, and the empty string for `lib.rs`.
struct Crate(BTreeMap<String, Source>);

/// What a path leads to.
enum Target {
    Module(String),
    /// Something that this module defines.
    Item(String),
}

fn join(module: &str, child: &str) -> String {
    if module.is_empty() { child.to_owned() } else { format!("{module}/{child}") }
}

fn is_within(module: &str, folder: &str) -> bool {
    Path::new(module).starts_with(folder)
}

impl Crate {
    fn read(text_of: impl Fn(&str) -> String) -> Self {
        let (mut files, mut unread) = (BTreeMap::new(), vec![String::new()]);
        while let Some(module) = unread.pop() {
            let mut source = Source::default();
            source.scan(text_of(&module).parse().expect("the file is Rust"));
            unread.extend(source.children.iter().map(|child| join(&module, child)));
            files.insert(module, source);
        }
        Self(files)
    }

    fn ours() -> Self {
        Self::read(|module| {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
            let files = [path.join("lib.rs"), path.join("mod.rs"), path.with_extension("rs")];
            files.iter().find_map(|file| std::fs::read_to_string(file).ok()).expect("a module has a file")
        })
    }

    /// Follows a path that is written in `module`. `None` if it is local or leads to another crate.
    fn resolve(&self, module: &str, path: &[String]) -> Option<Target> {
        let mut here = module.to_owned();
        for (index, name) in path.iter().enumerate() {
            let (source, is_last) = (&self.0[&here], index + 1 == path.len());
            // A module and a function may share a name, as in `pub use run::run`. Only a module has more after it.
            let is_child = source.children.contains(name) && !(is_last && source.imports.contains_key(name));
            let import = source.imports.get(name).filter(|import| import[0] != *name || source.children.contains(name));
            here = match (name.as_str(), import) {
                ("crate", _) => String::new(),
                ("self", _) => here,
                ("super", _) => here.rsplit_once('/').map_or("", |(parent, _)| parent).to_owned(),
                _ if is_child => join(&here, name),
                (_, Some(import)) => match self.resolve(&here, import)? {
                    Target::Module(module) => module,
                    item => return Some(item),
                },
                (_, None) => return (index > 0).then_some(Target::Item(here)),
            };
        }
        Some(Target::Module(here))
    }

    /// The other files that define something that `module` names.
    fn imports_of(&self, module: &str) -> BTreeSet<String> {
        let defining_file = |path: &Segments| match self.resolve(module, path)? {
            Target::Item(file) if file != module => Some(file),
            _ => None,
        };
        self.0[module].paths.iter().filter_map(defining_file).collect()
    }

    /// The shortest cycle through each file of these folders that is in one.
    fn cycles(&self, folders: &[&str]) -> Vec<String> {
        let imports: BTreeMap<_, _> = self.0.keys().map(|file| (file, self.imports_of(file))).collect();
        let cycle_through = |start: &String| {
            let (mut routes, mut seen) = (std::collections::VecDeque::from([vec![start.clone()]]), BTreeSet::new());
            while let Some(route) = routes.pop_front() {
                let next = &imports[&route[route.len() - 1]];
                if next.contains(start) {
                    return Some(format!("{} -> {start}", route.join(" -> ")));
                }
                let unseen = next.iter().filter(|&file| seen.insert(file));
                routes.extend(unseen.map(|file| [&route[..], std::slice::from_ref(file)].concat()));
            }
            None
        };
        let files = self.0.keys().filter(|file| folders.iter().any(|folder| is_within(file, folder)));
        files.filter_map(cycle_through).collect()
    }

    /// Each import from a later layer. A `mod.rs` may import from the layers inside its own folder.
    fn imports_against(&self, layers: &[&str]) -> Vec<String> {
        let layer = |file: &str| {
            let containing = (0..layers.len()).filter(|&layer| is_within(file, layers[layer]));
            containing.max_by_key(|&layer| layers[layer].len()).unwrap_or_else(|| panic!("{file} is in no layer"))
        };
        let mut faults = Vec::new();
        for file in self.0.keys().filter(|file| !file.is_empty()) {
            let later = |other: &String| !is_within(other, file) && layer(other) > layer(file);
            faults.extend(self.imports_of(file).into_iter().filter(later).map(|other| format!("{file} -> {other}")));
        }
        faults
    }
}

#[test]
fn no_file_imports_from_a_later_layer() {
    let faults = Crate::ours().imports_against(LAYERS);
    assert!(faults.is_empty(), "these imports go against the order of the layers:\n{}", faults.join("\n"));
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let cycles = Crate::ours().cycles(LAYERS);
    assert!(cycles.is_empty(), "move what these files share into a file below them:\n{}", cycles.join("\n"));
}

#[test]
fn the_document_and_the_window_reach_the_machine_only_through_the_platform() {
    let mut faults = Vec::new();
    for (file, source) in Crate::ours().0 {
        // `launch` opens the native window, so it belongs to one platform as it is.
        if is_within(&file, "document") || is_within(&file, "gui") && file != "gui/launch" {
            faults.extend(source.platform_uses().into_iter().map(|name| format!("{file} uses {name}")));
        }
    }
    assert!(faults.is_empty(), "these belong in `platform`:\n{}", faults.join("\n"));
}

#[test]
fn a_use_of_the_machine_is_seen_in_an_import_a_path_and_a_method_call() {
    let code = "use std::time::{Duration, Instant}; fn f(p: &Path) { if p.exists() { std::fs::read(p); } }";
    assert_eq!(sample(code).0["low/a"].platform_uses(), ["std::time::Instant", "std::fs::read", "exists"]);
}

/// A crate of two layers with no fault, but for what `extra` adds to the file `low/a.rs`.
fn sample(extra: &str) -> Crate {
    Crate::read(|module| match module {
        "" => "mod low; mod high; pub use high::Top as Renamed;".to_owned(),
        "low" => "mod a; mod run; pub use {a::A, run::run}; struct Shared;".to_owned(),
        "low/a" => format!("pub(in crate::low) struct A; {extra}"),
        "low/run" => "use super::A; pub fn run() {}".to_owned(),
        _ => "use crate::low::{self, A}; pub struct Top; fn go() { low::run() }".to_owned(),
    })
}

#[test]
fn the_checks_see_through_re_exports_and_pass_over_comments_strings_and_tests() {
    let cycles = |extra| sample(extra).cycles(&["low/a"]);
    let against = |extra| sample(extra).imports_against(&["low", "high"]);
    let harmless =
        "/** [`crate::Renamed`] */ const S: &str = \"super::Shared\"; #[cfg(test)] mod tests { use crate::Renamed; }";
    assert!(cycles(harmless).is_empty() && against(harmless).is_empty());

    assert_eq!(cycles("use super::Shared;"), ["low/a -> low -> low/a"]);
    assert_eq!(cycles("use super::*;"), ["low/a -> low -> low/a"]);
    assert_eq!(cycles("fn f() { crate::low::run() }"), ["low/a -> low/run -> low/a"]);
    assert_eq!(against("use crate::{Renamed as Other};"), ["low/a -> high"]);
    assert_eq!(against("use crate::high; fn f(_: high::Top) {}"), ["low/a -> high"]);
}
