//! Reads the declarations in `ropelab.h`. It knows only the forms that cbindgen writes, and panics on any other.

/// The version of the library that a wrapper needs. The header's `ROPELAB_VERSION` is the same.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Something with a name and a doc comment.
pub struct Item<'a, T> {
    /// The comment's lines, without their `//`.
    pub doc: Vec<&'a str>,
    pub name: &'a str,
    pub value: T,
}

/// A type as C spells it, such as `const char *`.
pub type Type<'a> = &'a str;

pub struct Signature<'a> {
    pub returns: Type<'a>,
    pub parameters: Vec<(Type<'a>, &'a str)>,
}

#[derive(Default)]
pub struct Header<'a> {
    /// The constants that are numbers.
    pub constants: Vec<Item<'a, &'a str>>,
    /// Each with its variants and their values.
    pub enums: Vec<Item<'a, Vec<Item<'a, &'a str>>>>,
    /// Structs with no fields shown, which callers know only by pointer.
    pub handles: Vec<&'a str>,
    pub structs: Vec<Item<'a, Vec<Item<'a, Type<'a>>>>>,
    pub functions: Vec<Item<'a, Signature<'a>>>,
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut header = Self::default();
        let mut rest = text;
        while let Some(doc) = next_doc(&mut rest) {
            if rest.starts_with("typedef enum {") || rest.starts_with("typedef struct {") {
                let is_enum = take(&mut rest, "{").contains("enum");
                let (body, name) = (take(&mut rest, "\n}"), take(&mut rest, ";"));
                if is_enum {
                    header.enums.push(Item { doc, name, value: members(body, ",", variant) });
                } else {
                    header.structs.push(Item { doc, name, value: members(body, ";", typed_name) });
                }
            } else if rest.starts_with("typedef struct ") {
                header.handles.push(typed_name(take(&mut rest, ";")).1);
            } else if rest.starts_with(['#', '}']) || rest.starts_with("extern \"C\"") {
                let line = take(&mut rest, "\n");
                let constant = line.strip_prefix("#define ").and_then(|definition| definition.split_once(' '));
                let number = constant.filter(|(name, _)| *name != "ROPELAB_VERSION");
                header.constants.extend(number.map(|(name, value)| Item { doc, name, value }));
            } else {
                let (returns, name) = typed_name(take(&mut rest, "("));
                let list = take(&mut rest, ");").split(',').filter(|&parameter| parameter != "void");
                let value = Signature { returns, parameters: list.map(typed_name).collect() };
                header.functions.push(Item { doc, name, value });
            }
        }
        header
    }
}

/// Removes the text up to and including `end` from the front of `rest`, and returns what came before `end`.
fn take<'a>(rest: &mut &'a str, end: &str) -> &'a str {
    let (taken, after) = rest.split_once(end).unwrap_or_else(|| panic!("expected {end:?} in ropelab.h after: {rest}"));
    *rest = after;
    taken.trim()
}

/// Moves on to the next declaration, if there is one, and returns the comment above it.
fn next_doc<'a>(rest: &mut &'a str) -> Option<Vec<&'a str>> {
    let mut doc = Vec::new();
    *rest = rest.trim_start();
    while rest.starts_with("//") {
        doc.push(take(rest, "\n").trim_start_matches('/').trim());
        *rest = rest.trim_start();
    }
    (!rest.is_empty()).then_some(doc)
}

/// The fields of a struct or the variants of an enum. `split` gives each one's value and name.
fn members<'a>(mut body: &'a str, end: &str, split: fn(&str) -> (&str, &str)) -> Vec<Item<'a, &'a str>> {
    let mut members = Vec::new();
    while let Some(doc) = next_doc(&mut body) {
        let (value, name) = split(take(&mut body, end));
        members.push(Item { doc, name, value });
    }
    members
}

fn variant(declaration: &str) -> (&str, &str) {
    let (name, value) = declaration.split_once(" = ").unwrap_or_else(|| panic!("give {declaration} a number"));
    (value, name)
}

fn typed_name(declaration: &str) -> (Type<'_>, &str) {
    let end_of_type = declaration.rfind([' ', '*']).unwrap_or_else(|| panic!("{declaration} has no type"));
    let (kind, name) = declaration.split_at(end_of_type + 1);
    (kind.trim(), name)
}

/// A function's declaration, with its parameters on indented lines of their own if it is wider than `width`.
pub fn wrapped(declaration: &str, width: usize) -> String {
    if declaration.len() <= width {
        return declaration.into();
    }
    let (head, parameters) = declaration.split_once('(').expect("a function has parameters");
    let mut lines = vec![format!("{head}(")];
    for (place, parameter) in parameters.split_inclusive(", ").enumerate() {
        match lines.last_mut() {
            Some(line) if place > 0 && line.len() + parameter.trim_end().len() <= width => *line += parameter,
            _ => lines.push(format!("    {parameter}")),
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
