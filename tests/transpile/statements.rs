//! Translates statements, and lays out lines and comments.

use syn::{BinOp, Expr, Local, Pat, Stmt};

use crate::expressions::{Assignments, Writer};
use crate::language::Language::*;
use crate::language::{WIDTH, pack};
use crate::source::{Type, name_of};

impl Writer<'_> {
    /// The columns that are left at this depth. A tab counts as four.
    pub fn room(&self) -> usize {
        WIDTH - self.depth * self.language.indent().replace('\t', "    ").len()
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        let indent = if text.as_ref().is_empty() { "" } else { self.language.indent() };
        self.lines.push(indent.repeat(self.depth) + text.as_ref());
    }

    /// Writes wrapped text, with each `name` in it spelt as this language has it.
    pub fn prose(&mut self, [first, later, end]: [&str; 3], text: &str) {
        let spell = |(place, part): (usize, &str)| match place % 2 {
            0 => part.to_owned(),
            _ => format!("`{}`", self.language.member(part, true)),
        };
        let text: String = text.split('`').enumerate().map(spell).collect::<String>() + end;
        for (place, line) in pack(text.split(' '), " ", self.room() - first.len()).iter().enumerate() {
            self.line(format!("{}{line}", if place == 0 { first } else { later }));
        }
    }

    pub fn comment(&mut self, text: &str) {
        if !text.is_empty() {
            self.prose([self.language.comment_mark(), self.language.comment_mark(), ""], text);
        }
    }

    fn simple(&mut self, text: String) {
        // Twins, such as the same step for x and for y, share a line where the linter lets them.
        let outline = |text: &str| text.replace(|letter: char| letter.is_alphanumeric() || " _;".contains(letter), "");
        let (end, before) =
            (if self.language.has_braces() { ";" } else { "" }, self.lines[self.lines.len() - 1].trim());
        let both = format!("{}; {text}{end}", before.trim_end_matches(';'));
        let is_twin = self.simple_line == self.lines.len() && outline(before) == outline(&text);
        if is_twin && self.language != Python && both.len() <= self.room() {
            self.lines.pop();
            return self.line(both);
        }
        self.line(text + end);
        self.simple_line = self.lines.len();
    }

    /// Writes a heading, what `inside` writes one level deeper, and the line that closes them.
    pub fn nest(&mut self, heading: String, inside: impl FnOnce(&mut Self)) {
        let (locals, first) = (self.locals.clone(), self.lines.len());
        self.line(heading);
        self.depth += 1;
        inside(self);
        (self.depth, self.locals) = (self.depth - 1, locals);
        (self.assigned, self.simple_line) = (None, 0);
        let end = self.language.pick(["}", "", "end", "}", ""]);
        if !end.is_empty() {
            self.line(end);
        }
        // A short `if`, loop or function goes on one line, where that is the custom.
        if let ([heading, only, _], false) = (&self.lines[first..], end.is_empty()) {
            let is_control = ["if ", "for ", "foreach "].iter().any(|word| heading.trim_start().starts_with(word));
            let (bare, only) = (heading.trim_end_matches('{'), only.trim());
            let joined = match (self.language, only.strip_prefix("return ")) {
                (Lua, _) => format!("{heading} {only} end"),
                _ if is_control && only.matches(';').count() == 1 && !only.starts_with("if ") => {
                    format!("{bare}{only}")
                }
                (CSharp, Some(value)) => format!("{bare}=> {value}"),
                _ => format!("{heading} {only} }}"),
            };
            if joined.len() <= WIDTH {
                self.lines.splice(first.., [joined]);
            }
        }
    }

    /// If there is a type that it `returns`, the last expression is the result.
    pub fn block(&mut self, statements: &[Stmt], returns: Option<&Type>) {
        let result = statements.len().wrapping_sub(1);
        for (place, statement) in statements.iter().enumerate() {
            match (statement, returns) {
                (Stmt::Local(local), _) => self.declare(local),
                (Stmt::Macro(it), _) if it.mac.path.is_ident("comment") => {
                    self.comment(&it.mac.parse_body::<syn::LitStr>().unwrap().value());
                }
                (Stmt::Expr(value, None), Some(kind)) if place == result => {
                    self.simple(format!("return {}", self.value(value, kind)));
                }
                (Stmt::Expr(expression, _), _) => self.statement(expression),
                _ => self.refuse("this kind of statement"),
            }
        }
    }

    fn statement(&mut self, expression: &Expr) {
        let language = self.language;
        match expression {
            Expr::If(it) => self.branch(it),
            Expr::While(it) => {
                let form = language.pick(["while (@) {", "while @:", "while @ do", "while (@) {", "while @:"]);
                self.nest(form.replace('@', &self.code(&it.cond).text()), |inner| inner.block(&it.body.stmts, None));
            }
            Expr::ForLoop(it) => self.repeat(it),
            Expr::Break(it) if it.label.is_none() => self.simple("break".into()),
            Expr::Return(it) => {
                let method = self.class.methods.iter().find(|method| method.name == self.method);
                let value = it.expr.as_ref().zip(method.and_then(|method| method.returns.as_ref()));
                self.simple(
                    value.map_or("return".into(), |(value, kind)| format!("return {}", self.value(value, kind))),
                );
            }
            Expr::Assign(it) => {
                let pairs = parts(&it.left).into_iter().zip(parts(&it.right));
                let pairs = pairs.map(|(place, value)| {
                    let place = self.code(place);
                    let (base, value) = (self.base(&place.kind), self.value(value, &place.kind));
                    (place.plus(base).text(), value)
                });
                self.assign("", pairs.collect());
            }
            Expr::Binary(it) if matches!(it.op, BinOp::AddAssign(_) | BinOp::SubAssign(_)) => {
                let (place, value) = (self.code(&it.left), self.code(&it.right));
                let sign = if matches!(it.op, BinOp::AddAssign(_)) { '+' } else { '-' };
                self.simple(match language {
                    _ if place.kind == Type::Index => self.refuse("a change to an `Index`"),
                    Lua => format!("{} = {}", place.text(), self.binary(place, it.op, value).text()),
                    _ => format!("{} {sign}= {}", place.text(), value.text()),
                });
            }
            _ => self.simple(self.code(expression).text()),
        }
    }

    /// Writes assignments one after another, as many to a line as fit. They join those on the line before if they can.
    pub fn assign(&mut self, keyword: &str, pairs: Assignments) {
        if let Some(name) = first_read_after_set(&pairs) {
            self.refuse(&format!("a tuple that reads `{name}` after setting it"));
        }
        let language = self.language;
        let spell = |pairs: &[(String, String)]| match language {
            Python | Lua => {
                let (names, values): (Vec<_>, Vec<_>) = pairs.iter().cloned().unzip();
                format!("{keyword}{} = {}", names.join(", "), values.join(", "))
            }
            JavaScript | CSharp => {
                let each: Vec<_> = pairs.iter().map(|(name, value)| format!("{name} = {value}")).collect();
                format!("{keyword}{};", each.join(if keyword.is_empty() { "; " } else { ", " }))
            }
            GdScript => {
                let sign = if keyword.is_empty() { "=" } else { ":=" };
                pairs
                    .iter()
                    .map(|(name, value)| format!("{keyword}{name} {sign} {value}"))
                    .collect::<Vec<_>>()
                    .join("; ")
            }
        };
        if let Some((place, earlier_keyword, earlier)) = self.assigned.take()
            && (place, earlier_keyword.as_str()) == (self.lines.len(), keyword)
        {
            let both = [earlier, pairs.clone()].concat();
            // Python and Lua find every value before they store any, and a method might read what is stored.
            let is_safe = !keyword.is_empty()
                || !matches!(language, Python | Lua)
                || !pairs.iter().any(|it| calls_a_method(&it.1));
            if is_safe && first_read_after_set(&both).is_none() && spell(&both).len() <= self.room() {
                self.lines.pop();
                return self.line(spell(&both));
            }
        }
        let mut rest = &pairs[..];
        while !rest.is_empty() {
            let fits = (2..=rest.len()).rev().find(|&count| spell(&rest[..count]).len() <= self.room()).unwrap_or(1);
            self.line(spell(&rest[..fits]));
            self.assigned = Some((self.lines.len(), keyword.into(), rest[..fits].to_vec()));
            rest = &rest[fits..];
        }
    }

    fn declare(&mut self, local: &Local) {
        let Some(init) = local.init.as_ref().filter(|init| init.diverge.is_none()) else { self.refuse("this `let`") };
        let patterns = if let Pat::Tuple(tuple) = &local.pat { tuple.elems.iter().collect() } else { vec![&local.pat] };
        let mut declared: Vec<(String, (String, String))> = Vec::new();
        for (pattern, value) in patterns.into_iter().zip(parts(&init.expr)) {
            let kind = match (pattern, self.code(value).kind) {
                (Pat::Type(typed), _) => Type::of(&typed.ty),
                (_, kind) => kind,
            };
            let (name, text) = (name_of(pattern), self.value(value, &kind));
            if !self.is_own_field(&name, &kind) {
                let changes = matches!(pattern, Pat::Ident(it) if it.mutability.is_some());
                let typed = self.language.type_name(&kind, false) + " ";
                let keyword =
                    self.language.pick([if changes { "let " } else { "const " }, "", "local ", &typed, "var "]);
                declared.push((keyword.into(), (self.language.local(&name), text)));
            }
            self.add_local(name, kind);
        }
        for alike in declared.chunk_by(|a, b| a.0 == b.0) {
            self.assign(&alike[0].0, alike.iter().map(|it| it.1.clone()).collect());
        }
        if matches!(*init.expr, Expr::Reference(_)) {
            self.assigned = None;
        }
    }

    /// Refuses a name that hides another, since each language would make something else of that.
    pub fn add_local(&mut self, name: String, kind: Type) {
        let fields = self.class.fields.iter().filter(|it| it.is_public).map(|it| &it.name);
        let mut members = fields.chain(self.class.methods.iter().filter(|it| it.is_public).map(|it| &it.name));
        if members.any(|member| *member == name) && !matches!(kind, Type::Class(_)) {
            self.refuse(&format!("`{name}`, which hides a member"));
        }
        if self.locals.insert(name.clone(), kind).is_some() {
            self.refuse(&format!("`{name}`, which hides a local"));
        }
    }

    fn branch(&mut self, first: &syn::ExprIf) {
        let language = self.language;
        let heading = language.pick(["if (@) {", "if @:", "if @ then", "if (@) {", "if @:"]);
        self.nest(heading.replace('@', &self.code(&first.cond).text()), |inner| {
            let (locals, mut arm) = (inner.locals.clone(), first);
            inner.block(&arm.then_branch.stmts, None);
            while let Some((_, other)) = &arm.else_branch {
                (inner.depth, inner.locals) = (inner.depth - 1, locals.clone());
                let (heading, body) = match &**other {
                    Expr::If(next) => {
                        arm = next;
                        let form = language.pick([
                            "} else if (@) {",
                            "elif @:",
                            "elseif @ then",
                            "} else if (@) {",
                            "elif @:",
                        ]);
                        (form.replace('@', &inner.code(&next.cond).text()), &next.then_branch)
                    }
                    Expr::Block(last) => {
                        (language.pick(["} else {", "else:", "else", "} else {", "else:"]).into(), &last.block)
                    }
                    _ => inner.refuse("this `else`"),
                };
                inner.line(heading);
                inner.depth += 1;
                inner.block(&body.stmts, None);
                if matches!(**other, Expr::Block(_)) {
                    break;
                }
            }
        });
    }

    fn repeat(&mut self, repeat: &syn::ExprForLoop) {
        let (language, name) = (self.language, name_of(&repeat.pat));
        let (over, is_reversed) = match &*repeat.expr {
            Expr::MethodCall(it) if it.method == "rev" => (parts(&it.receiver)[0], true),
            other => (other, false),
        };
        let it =
            if name == "_" { language.pick(["turn", "_", "_", "turn", "_turn"]).into() } else { language.local(&name) };
        let (heading, kind) = match over {
            Expr::Range(syn::ExprRange {
                start: Some(start),
                end: Some(end),
                limits: syn::RangeLimits::HalfOpen(_),
                ..
            }) => {
                let from = |offset| self.code(start).plus(offset).text();
                let to = |offset| self.code(end).plus(offset).text();
                let keyword = if language == CSharp { "int" } else { "let" };
                let heading = match (language, is_reversed) {
                    (Lua, false) => format!("for {it} = {}, {} do", from(1), to(0)),
                    (Lua, true) => format!("for {it} = {}, {}, -1 do", to(0), from(1)),
                    (GdScript, false) if from(0) == "0" => format!("for {it} in {}:", to(0)),
                    (Python, false) if from(0) == "0" => format!("for {it} in range({}):", to(0)),
                    (Python | GdScript, false) => format!("for {it} in range({}, {}):", from(0), to(0)),
                    (Python | GdScript, true) => format!("for {it} in range({}, {}, -1):", to(-1), from(-1)),
                    (_, false) => format!("for ({keyword} {it} = {}; {it} < {}; {it}++) {{", from(0), to(0)),
                    (_, true) => format!("for ({keyword} {it} = {}; {it} >= {}; {it}--) {{", to(-1), from(0)),
                };
                (heading, Type::Index)
            }
            _ => {
                let list = self.code(over);
                let (Type::List(element), false) = (&list.kind, is_reversed) else { self.refuse("this loop") };
                let forms = [
                    "for (const $ of @) {",
                    "for $ in @:",
                    "for _, $ in ipairs(@) do",
                    "foreach (var $ in @) {",
                    "for $ in @:",
                ];
                (language.pick(forms).replace('$', &it).replace('@', &list.text()), (**element).clone())
            }
        };
        self.nest(heading, |inner| {
            inner.add_local(name, kind);
            inner.block(&repeat.body.stmts, None);
        });
    }
}

/// The elements of a tuple, or else the one expression, without its brackets.
fn parts(expression: &Expr) -> Vec<&Expr> {
    match expression {
        Expr::Tuple(tuple) => tuple.elems.iter().collect(),
        Expr::Paren(inner) => vec![&inner.expr],
        other => vec![other],
    }
}

/// The first of some (place, value) pairs whose place a later value reads, or a later place is. Any element of a list
/// counts as the same place.
fn first_read_after_set(pairs: &[(String, String)]) -> Option<&str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let mut names = pairs.iter().map(|pair| pair.0.split('[').next().unwrap()).enumerate();
    let found = names.find(|&(place, name)| {
        let reads = |text: &str| {
            let is_whole = |(at, _)| {
                !text[..at].ends_with(is_in_name)
                    && !text[at + name.len()..].starts_with(|it: char| it.is_alphanumeric() || it == '_')
            };
            text.match_indices(name).any(is_whole)
        };
        pairs[place + 1..].iter().any(|(later, value)| reads(value) || reads(later))
    });
    found.map(|(_, name)| name)
}

fn calls_a_method(value: &str) -> bool {
    let callee = |(at, _)| value[..at].rsplit([' ', '(', '[']).next().unwrap();
    value.match_indices('(').map(callee).any(|name: &str| name.contains(['.', ':']) && !name.starts_with("math."))
}
