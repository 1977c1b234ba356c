//! Writes a whole file: its head, its constants and its classes.

use syn::Expr;

use crate::expressions::Writer;
use crate::language::Language::{self, *};
use crate::language::pack;
use crate::source::{Class, Field, Method, Program, Type};
use crate::statements::Assignment;

const ABOUT: &str = "The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. \
    Each step is one implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid \
    bodies, knots or self collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.";

/// What each language needs before the constants.
const HEADS: [&str; 5] = [
    "\n/** @type {(value: number, low: number, high: number) => number} */\n\
     const clamp = (value, low, high) => Math.min(Math.max(value, low), high);\n\
     const zeros = (/** @type {number} */ size) => new Float64Array(size);\n\
     const copy = (/** @type {ArrayLike<number>} */ values) => Float64Array.from(values);\n",
    "\nfrom __future__ import annotations\n\nimport math\n",
    "-- luacheck: no self\n\nlocal abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt\n\n\
     local function clamp(value, low, high) return min(max(value, low), high) end\n\n\
     local function fill(list, value, count)\n  for i = 1, count or #list do list[i] = value end\n  return list\nend\n\n\
     local function zeros(lists, size) if lists > 0 then return fill({}, 0.0, size), zeros(lists - 1, size) end end\n\n\
     local function copy(from)\n  local to = {}\n  for i = 1, #from do to[i] = from[i] end\n  return to\nend\n",
    "\nusing System;\nusing System.Collections.Generic;\nusing static Ropelab.Portable.Common;\n",
    "",
];
const PYTHON_HELPERS: &str = "\n\ndef _clamp(value: float, low: float, high: float) -> float:\n    \
    return min(max(value, low), high)\n\n\ndef _zeros(lists: int, size: int) -> list[list[float]]:\n    \
    return [[0.0] * size for _ in range(lists)]";
/// In GDScript, a class with more lists than this sizes them with a helper.
const FEW_LISTS: usize = 2;
const GDSCRIPT_HELPER: &str = "\nfunc _resize(lists: Array, size: int) -> void:\n\tfor list: Variant in lists:\n\t\t\
    @warning_ignore(\"unsafe_method_access\")\n\t\tlist.resize(size)";
const CSHARP_HELPERS: [&str; 2] = [
    "public static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);",
    "public static double[] Zeros(int size) => new double[size];",
];

pub fn write(program: &Program, language: Language) -> String {
    let (class, locals, lines) = (&program.classes[0], Default::default(), Vec::new());
    let mut writer = Writer { language, program, class, method: "", locals, lines, depth: 0 };
    match language {
        Python => writer.prose(["\"\"\"", "", "\"\"\""], ABOUT),
        GdScript => {
            writer.lines.extend([
                "# gdlint: disable=class-definitions-order".into(),
                "@tool".into(),
                "extends RefCounted".into(),
            ]);
            writer.prose(["## ", "## ", ""], ABOUT);
        }
        _ => writer.comment(ABOUT),
    }
    writer.line(language.pick(HEADS));
    if language == CSharp {
        // Its members are not indented, which leaves their lines more room.
        writer.line("namespace Ropelab.Portable {\n");
        writer.nest("static class Common {".into(), |inner| {
            inner.constants();
            CSHARP_HELPERS.iter().for_each(|helper| inner.line(helper));
        });
    } else {
        writer.constants();
    }
    writer.lines.extend((language == Python).then(|| PYTHON_HELPERS.into()));
    for class in &program.classes {
        (writer.class, writer.method) = (class, "new");
        writer.line("");
        writer.lines.extend(matches!(language, Python | GdScript).then(String::new));
        writer.class(class);
    }
    let exported = program.classes.iter().filter(|class| class.is_public).map(|class| format!("{0} = {0}", class.name));
    match language {
        CSharp => writer.line("}"),
        Lua => writer.line(format!("\nreturn {{ {} }}", exported.collect::<Vec<_>>().join(", "))),
        _ => {}
    }
    writer.lines.join("\n") + "\n"
}

impl<'a> Writer<'a> {
    fn constants(&mut self) {
        for constant in &self.program.constants {
            let forms = ["const @ = $;", "@ = $", "local @ = $", "public const % @ = $;", "const @ := $"];
            let form = self.language.pick(forms).replace('%', &self.language.type_name(&constant.kind, false));
            let value = self.code(constant.value.as_ref().unwrap()).text();
            let line = form.replace('@', &self.language.constant(&constant.name)).replace('$', &value);
            self.commented(&constant.doc, |it| it.comment(&constant.doc), |it| it.line(line));
        }
    }

    /// The comment that stands above a class or a member. Python's stands below.
    fn doc(&mut self, text: &str, is_public: bool) {
        match self.language {
            _ if text.is_empty() => {}
            JavaScript => self.prose(["/** ", " * ", " */"], text),
            CSharp if is_public => self.prose(["/// <summary>", "/// ", "</summary>"], text),
            Lua if is_public => self.prose(["--- ", "--- ", ""], text),
            GdScript => self.prose(["## ", "## ", ""], text),
            CSharp | Lua => self.comment(text),
            Python => self.prose(["\"\"\"", "", "\"\"\""], text),
        }
    }

    fn class(&mut self, class: &'a Class) {
        let (language, name) = (self.language, &class.name);
        if language != Python {
            self.doc(&class.doc, true);
        }
        let members = |inner: &mut Self| {
            if language == Python {
                inner.doc(&class.doc, true);
            }
            if matches!(language, CSharp | GdScript) {
                inner.declare_fields();
            }
            if !matches!(language, CSharp | GdScript) || !class.fields.iter().all(Self::is_plain) {
                inner.function(&class.new, true);
            }
            class.methods.iter().for_each(|method| inner.function(method, false));
            let lists = class.fields.iter().filter(|field| matches!(field.value, Some(Expr::Macro(_))));
            if language == GdScript && lists.count() > FEW_LISTS {
                GDSCRIPT_HELPER.lines().for_each(|line| inner.line(line));
            }
        };
        let public = |word| if class.is_public { word } else { "" };
        match language {
            JavaScript => self.nest(format!("{}class {name} {{", public("export ")), members),
            CSharp => self.nest(format!("{}sealed class {name} {{", public("public ")), members),
            Python | GdScript => self.nest(format!("class {name}:"), members),
            Lua => {
                self.line(format!("local {name} = {{}}\n{name}.__index = {name}"));
                members(self);
            }
        }
    }

    /// A field's first value, if `new` gives it none.
    fn default_of(&self, field: &Field) -> String {
        match &field.kind {
            Type::Float => self.float("0.0").text(),
            Type::Int | Type::Index => self.base(&field.kind).to_string(),
            Type::Bool => self.truth(false),
            Type::Class(name) => self.make(name),
            Type::List(_) if self.language == CSharp => self.make(&self.language.type_name(&field.kind, true)),
            Type::List(_) => self.language.pick(["[]", "[]", "{}", "", "[]"]).into(),
        }
    }

    /// Whether a field's first value needs nothing that `new` is given.
    fn is_plain(field: &Field) -> bool {
        matches!(field.value, None | Some(Expr::Lit(_)))
    }

    fn first_value(&self, field: &Field) -> String {
        let Some(Expr::Macro(list)) = &field.value else {
            return field.value.as_ref().map_or_else(|| self.default_of(field), |value| self.value(value, &field.kind));
        };
        let (element, count) = (self.code(&self.repeat_of(list).expr), self.count(field));
        match (self.language, element.text().to_lowercase().as_str()) {
            (JavaScript, "0") => format!("zeros({count})"),
            (JavaScript, "false") => format!("Array({count}).fill(false)"),
            (Python, "0.0" | "false") => format!("[{}] * {count}", element.text()),
            (Lua, "0.0" | "false") => format!("fill({{}}, {}, {count})", element.text()),
            (CSharp, "0.0") => format!("Zeros({count})"),
            (CSharp, "false") => format!("new bool[{count}]"),
            (GdScript, "0.0" | "false") => count,
            _ => self.refuse("a list that does not start as zeros"),
        }
    }

    fn repeat_of(&self, list: &syn::ExprMacro) -> syn::ExprRepeat {
        syn::parse_str(&format!("[{}]", list.mac.tokens)).unwrap_or_else(|_| self.refuse("this macro"))
    }

    /// The size of a field that starts as a `vec!`.
    fn count(&self, field: &Field) -> String {
        let Some(Expr::Macro(list)) = &field.value else { self.refuse("this list") };
        self.code(&self.repeat_of(list).len).text()
    }

    /// Each comment's fields.
    fn groups(&self) -> impl Iterator<Item = &'a [Field]> + use<'a> {
        self.class.fields.chunk_by(|_, next| next.doc.is_empty())
    }

    fn declare_fields(&mut self) {
        for group in self.groups() {
            let above = |it: &mut Self| it.doc(&group[0].doc, group[0].is_public && group.len() == 1);
            let is_alike = |a: &Field, b: &Field| a.kind == b.kind && a.is_public == b.is_public;
            self.commented(&group[0].doc, above, |it| group.chunk_by(is_alike).for_each(|run| it.declare_run(run)));
        }
    }

    fn declare_run(&mut self, run: &[Field]) {
        let language = self.language;
        let kind = language.type_name(&run[0].kind, run[0].value.is_none());
        let declare = |field: &Field| {
            let name = language.member(&field.name, field.is_public);
            let is_zero = field.value.is_none() && !matches!(field.kind, Type::Class(_) | Type::List(_));
            match (language, Self::is_plain(field), &field.kind) {
                (GdScript, false, _) | (GdScript, _, Type::List(_)) => format!("var {name}: {kind}"),
                (GdScript, ..) => format!("var {name} := {}", self.first_value(field)),
                (_, true, _) if !is_zero => format!("{name} = {}", self.first_value(field)),
                _ => name,
            }
        };
        let start = format!("{}{kind} ", if run[0].is_public { "public " } else { "" });
        let declared: Vec<_> = run.iter().map(declare).collect();
        match language {
            CSharp => {
                let lines = pack(declared, ", ", self.room() - start.len() - 1);
                lines.iter().for_each(|it| self.line(format!("{start}{it};")));
            }
            _ => pack(declared, "; ", self.room()).iter().for_each(|line| self.line(line)),
        }
    }

    /// The part of a constructor that gives the fields their first values.
    fn set_fields(&mut self) {
        if matches!(self.language, CSharp | GdScript) {
            return self.set_each(self.class.fields.iter().filter(|field| !Self::is_plain(field)));
        }
        for group in self.groups() {
            self.commented(&group[0].doc, |it| it.comment(&group[0].doc), |it| it.set_each(group.iter()));
        }
    }

    fn set_each(&mut self, fields: impl Iterator<Item = &'a Field>) {
        let (language, mut plain, mut lists) = (self.language, Vec::new(), Vec::new());
        for field in fields {
            let owner = language.pick(["this.", "self.", "self.", "", ""]);
            let name = owner.to_owned() + &language.member(&field.name, field.is_public);
            let (value, kind) = (self.first_value(field), language.type_name(&field.kind, true));
            match (language, &field.kind, &field.value) {
                (GdScript, _, Some(Expr::Macro(_))) => lists.push((name, value)),
                (Lua | Python, _, Some(Expr::Macro(_))) if value.contains("0.0") => {
                    lists.push((name, self.count(field)))
                }
                (Python, Type::List(_), None) => self.line(format!("{name}: {kind} = {value}")),
                (JavaScript, Type::List(_), None) => self.line(format!("{name} = /** @type {{{kind}}} */ ({value});")),
                _ => plain.push(Assignment::new(name, value)),
            }
        }
        self.assign("", plain);
        // Lists of one size are made by one call.
        lists.sort_by(|a, b| a.1.cmp(&b.1));
        if language == GdScript && lists.len() <= FEW_LISTS {
            return lists.iter().for_each(|(name, size)| self.line(format!("{name}.resize({size})")));
        }
        for alike in lists.chunk_by(|a, b| a.1 == b.1) {
            let form = language.pick(["", "@ = _zeros($, %)", "@ = zeros($, %)", "", "_resize([@], %)"]);
            let form = form.replace('%', &alike[0].1);
            for names in pack(alike.iter().map(|it| &it.0), ", ", self.room() - form.len()) {
                self.line(match (language, names.split(',').count()) {
                    (Python, 1) => format!("{names} = [0.0] * {}", alike[0].1),
                    (_, count) => form.replace('$', &count.to_string()).replace('@', &names),
                });
            }
        }
    }

    fn function(&mut self, method: &'a Method, is_new: bool) {
        let (language, class) = (self.language, self.class);
        self.method = if is_new { "new" } else { &method.name };
        let name = match is_new {
            true => language.pick(["constructor", "__init__", "new", &class.name, "_init"]).to_owned(),
            false => language.method(&method.name, method.is_public),
        };
        let list = |form: &str, between: &str| {
            let spell = |(name, kind): &(String, Type)| {
                form.replace('%', &language.type_name(kind, method.growing.contains(name)))
                    .replace('$', &language.local(name))
            };
            method.parameters.iter().map(spell).collect::<Vec<_>>().join(between)
        };
        let nothing = if language == Python { "None" } else { "void" };
        let result = method.returns.as_ref().map_or(nothing.into(), |kind| language.type_name(kind, false));
        let public = if method.is_public { "public " } else { "" };
        // A JSDoc type follows the comment if it fits on that line, and else stands beside each parameter if that fits.
        let signature = match is_new {
            true => list("@param {%} $", " "),
            false => format!("@type {{({}) => {result}}}", list("$: %", ", ")),
        };
        let is_short = !method.doc.is_empty() && format!("/** {} {signature} */", method.doc).len() <= self.room();
        let inline = format!("{name}({}) {{", list("/** @type {%} */ $", ", "));
        let is_inline = method.parameters.is_empty() || (!is_short && inline.len() <= self.room());
        let heading = match language {
            JavaScript if is_inline => inline,
            JavaScript => format!("{name}({}) {{", list("$", ", ")),
            Python => format!("def {name}(self{}) -> {result}:", list(", $: %", "")),
            Lua => format!("function {}{}{name}({})", class.name, if is_new { '.' } else { ':' }, list("$", ", ")),
            CSharp if is_new => format!("{public}{name}({}) {{", list("% $", ", ")),
            CSharp => format!("{public}{result} {name}({}) {{", list("% $", ", ")),
            GdScript => format!("func {name}({}) -> {result}:", list("$: %", ", ")),
        };
        if !(is_new && language == JavaScript) {
            self.line("");
        }
        match language {
            Python => {}
            JavaScript if !is_inline && (is_short || method.doc.is_empty()) => {
                self.doc(format!("{} {signature}", method.doc).trim(), true)
            }
            JavaScript if !is_inline => {
                self.prose(["/** ", " * ", ""], &method.doc);
                self.line(format!(" * {signature} */"));
            }
            _ => self.doc(&method.doc, method.is_public),
        }
        self.nest(heading, |inner| {
            if language == Python {
                inner.doc(&method.doc, true);
            }
            method.parameters.iter().for_each(|(name, kind)| inner.add_local(name.clone(), kind.clone()));
            inner.block(&method.body, method.returns.as_ref());
            if is_new {
                inner
                    .lines
                    .extend((language == Lua).then(|| format!("  local self = setmetatable({{}}, {})", class.name)));
                inner.set_fields();
                inner.block(&class.finish, None);
                inner.lines.extend((language == Lua).then(|| "  return self".into()));
            }
        });
    }
}
