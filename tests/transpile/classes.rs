//! Writes a whole file: its head, its constants and its classes.

use syn::Expr;

use crate::expressions::Writer;
use crate::language::Language::{self, *};
use crate::language::pack;
use crate::source::{Class, Field, Method, Program, Type};

const ABOUT: &str = "The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. \
    Each step is one implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid \
    bodies, knots or self collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.";

/// What each language needs before the constants.
const HEADS: [&str; 5] = [
    "\n/** @type {(value: number, low: number, high: number) => number} */\n\
     const clamp = (value, low, high) => Math.min(Math.max(value, low), high);\n",
    "\nfrom __future__ import annotations\n\nimport math\n",
    "-- luacheck: no self\n\nlocal abs, floor, max, min, sqrt = math.abs, math.floor, math.max, math.min, math.sqrt\n\n\
     local function clamp(value, low, high) return min(max(value, low), high) end\n\n\
     local function fill(list, value, count)\n  for i = 1, count or #list do list[i] = value end\n  return list\nend\n\n\
     local function copy(to, from)\n  for i = 1, #from do to[i] = from[i] end\n  return to\nend\n",
    "\nusing System;\nusing System.Collections.Generic;\nusing static Ropelab.Portable.Common;\n",
    "",
];
const PYTHON_HELPERS: &str = "\n\ndef _clamp(value: float, low: float, high: float) -> float:\n    \
    return min(max(value, low), high)\n\n\ndef _fill(values: list[float], value: float) -> None:\n    \
    values[:] = [value] * len(values)";
const CSHARP_HELPERS: [&str; 2] = [
    "public static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);",
    "public static void Fill(double[] list, double value) { for (int i = 0; i < list.Length; i++) list[i] = value; }",
];

pub fn write(program: &Program, language: Language) -> String {
    let (class, locals, lines) = (&program.classes[0], Default::default(), Vec::new());
    let mut writer =
        Writer { language, program, class, method: "", locals, lines, depth: 0, assigned: None, simple_line: 0 };
    match language {
        Python => writer.prose(["\"\"\"", "", "\"\"\""], ABOUT),
        GdScript => {
            writer.lines.extend([
                "# gdlint: disable=max-file-lines,class-definitions-order".into(),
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
        CSharp => writer.line("\n}"),
        Lua => writer.line(format!("\nreturn {{ {} }}", exported.collect::<Vec<_>>().join(", "))),
        _ => {}
    }
    writer.lines.join("\n") + "\n"
}

impl<'a> Writer<'a> {
    fn constants(&mut self) {
        for constant in &self.program.constants {
            self.comment(&constant.doc);
            let forms = ["const @ = $;", "@ = $", "local @ = $", "public const % @ = $;", "const @ := $"];
            let form = self.language.pick(forms).replace('%', &self.language.type_name(&constant.kind, false));
            let value = self.code(constant.value.as_ref().unwrap()).text();
            self.line(form.replace('@', &self.language.constant(&constant.name)).replace('$', &value));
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
            if !matches!(language, CSharp | GdScript) || !class.new.parameters.is_empty() {
                inner.function(&class.new, true);
            }
            class.methods.iter().for_each(|method| inner.function(method, false));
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
            Type::Float => "0.0".into(),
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
        let repeat = syn::parse_str::<syn::ExprRepeat>(&format!("[{}]", list.mac.tokens));
        let Ok(repeat) = repeat else { self.refuse("this macro") };
        let (element, count) = (self.code(&repeat.expr), self.code(&repeat.len));
        match (self.language, element.text().to_lowercase().as_str()) {
            (JavaScript, "0.0") => format!("new Float64Array({})", count.text()),
            (JavaScript, "false") => format!("Array({}).fill(false)", count.text()),
            (Python, "0.0" | "false") => format!("[{}] * {}", element.text(), count.at(crate::expressions::Rank::Atom)),
            (Lua, "0.0" | "false") => format!("fill({{}}, {}, {})", element.text(), count.text()),
            (CSharp, "0.0" | "false") => {
                format!("new {}[{}]", self.language.type_name(&element.kind, false), count.text())
            }
            (GdScript, "0.0" | "false") => count.text(),
            _ => self.refuse("a list that does not start as zeros"),
        }
    }

    /// Runs of fields that may share a line: they are alike, and only the first has a comment.
    fn runs(&self) -> impl Iterator<Item = &'a [Field]> + use<'a> {
        let is_alike = |a: &Field, b: &Field| a.kind == b.kind && a.value.is_none() == b.value.is_none();
        self.class.fields.chunk_by(move |a, b| is_alike(a, b) && a.is_public == b.is_public && b.doc.is_empty())
    }

    fn declare_fields(&mut self) {
        let language = self.language;
        for run in self.runs() {
            self.doc(&run[0].doc, run[0].is_public && run.len() == 1);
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
                CSharp => pack(declared, ", ", self.room() - start.len() - 1)
                    .iter()
                    .for_each(|it| self.line(format!("{start}{it};"))),
                _ => pack(declared, "; ", self.room()).iter().for_each(|line| self.line(line)),
            }
        }
    }

    fn set_fields(&mut self) {
        let language = self.language;
        let is_declared = matches!(language, CSharp | GdScript);
        let mut waiting = Vec::new();
        for run in self.runs() {
            if !is_declared && !run[0].doc.is_empty() {
                self.assign("", std::mem::take(&mut waiting));
                self.comment(&run[0].doc);
            }
            for field in run.iter().filter(|field| !(is_declared && Self::is_plain(field))) {
                let name = language.pick(["this.", "self.", "self.", "", ""]).to_owned()
                    + &language.member(&field.name, field.is_public);
                let (value, kind) = (self.first_value(field), language.type_name(&field.kind, true));
                match (language, &field.kind, &field.value) {
                    (GdScript, _, Some(Expr::Macro(_))) => waiting.push((name, format!("resize({value})"))),
                    (Python, Type::List(_), None) => self.line(format!("{name}: {kind} = {value}")),
                    (JavaScript, Type::List(_), None) => {
                        self.line(format!("{name} = /** @type {{{kind}}} */ ({value});"))
                    }
                    _ => waiting.push((name, value)),
                }
            }
        }
        let (sized, set): (Vec<_>, _) = waiting.into_iter().partition(|it| it.1.starts_with("resize("));
        self.assign("", set);
        pack(sized.iter().map(|(name, call)| format!("{name}.{call}")), "; ", self.room())
            .iter()
            .for_each(|it| self.line(it));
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
        let heading = match language {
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
        let types = match language {
            JavaScript if method.parameters.is_empty() => String::new(),
            JavaScript if is_new => list("@param {%} $", " "),
            JavaScript => format!("@type {{({}) => {result}}}", list("$: %", ", ")),
            _ => String::new(),
        };
        if language != Python {
            let both = format!("{} {types}", method.doc);
            if both.len() + "/**  */".len() <= self.room() || types.is_empty() {
                self.doc(both.trim(), method.is_public);
            } else {
                self.prose(["/** ", " * ", ""], &method.doc);
                self.line(format!(" * {types} */"));
            }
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
