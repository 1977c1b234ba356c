//! How each language spells names, types and comments.

use crate::source::Type;

pub const WIDTH: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    JavaScript,
    Python,
    Lua,
    CSharp,
    GdScript,
}
use Language::*;

impl Language {
    /// Picks this language's entry, in the order above.
    pub fn pick<T>(self, each: [T; 5]) -> T {
        each.into_iter().nth(self as usize).unwrap()
    }

    pub fn has_braces(self) -> bool {
        matches!(self, JavaScript | CSharp)
    }

    pub fn indent(self) -> &'static str {
        self.pick(["  ", "    ", "  ", "    ", "\t"])
    }

    pub fn local(self, name: &str) -> String {
        let mut words = name.split('_');
        if self.has_braces() {
            words.next().unwrap().to_owned() + &words.map(capital).collect::<String>()
        } else {
            name.into()
        }
    }

    pub fn member(self, name: &str, is_public: bool) -> String {
        match (self, is_public) {
            (CSharp, true) => capital(&self.local(name)),
            (CSharp, false) | (_, true) => self.local(name),
            (_, false) => format!("_{}", self.local(name)),
        }
    }

    /// In C#, a private method has a capital too.
    pub fn method(self, name: &str, is_public: bool) -> String {
        self.member(name, is_public || self == CSharp)
    }

    pub fn constant(self, name: &str) -> String {
        if self == CSharp { self.member(&name.to_lowercase(), true) } else { name.into() }
    }

    /// A list that `grows` starts empty.
    pub fn type_name(self, kind: &Type, grows: bool) -> String {
        match kind {
            Type::Float => self.pick(["number", "float", "number", "double", "float"]).into(),
            Type::Int | Type::Index => self.pick(["number", "int", "integer", "int", "int"]).into(),
            Type::Bool => self.pick(["boolean", "bool", "boolean", "bool", "bool"]).into(),
            Type::Class(name) => name.clone(),
            Type::List(element) => match (self, self.type_name(element, false), &**element) {
                (JavaScript, _, Type::Float) if !grows => "ArrayLike<number>".into(),
                (GdScript, _, Type::Float) => "PackedFloat64Array".into(),
                (GdScript, name, _) => format!("Array[{name}]"),
                (Python, name, _) => format!("list[{name}]"),
                (CSharp, name, element) if grows || matches!(element, Type::Class(_)) => format!("List<{name}>"),
                (_, name, _) => format!("{name}[]"),
            },
        }
    }

    pub fn comment_mark(self) -> &'static str {
        self.pick(["// ", "# ", "-- ", "// ", "# "])
    }
}

fn capital(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Joins pieces into as few lines of this width as it can.
pub fn pack(pieces: impl IntoIterator<Item = impl AsRef<str>>, between: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.chars().count() + between.len() + piece.as_ref().chars().count() <= width => {
                *line += &format!("{between}{}", piece.as_ref());
            }
            _ => lines.push(piece.as_ref().into()),
        }
    }
    lines
}
