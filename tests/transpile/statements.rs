//! Translates statements, and lays out lines and comments.

use syn::{BinOp, Expr, Local, Pat, Stmt};

use crate::expressions::{Rank, Writer};
use crate::language::Language::*;
use crate::language::{WIDTH, pack};
use crate::source::{Type, name_of};

/// The text of a place, and of the value that it gets.
pub struct Assignment {
    place: String,
    value: String,
    /// The same as `place += ...`, if the value is the place changed by something.
    change: Option<String>,
    is_literal: bool,
}

impl Assignment {
    pub fn new(place: String, value: String) -> Self {
        let is_literal = value.parse::<f64>().is_ok() || value.to_lowercase().parse::<bool>().is_ok();
        Self { place, value, change: None, is_literal }
    }
}

impl Writer<'_> {
    /// The columns that are left at this depth. A tab counts as four.
    pub fn room(&self) -> usize {
        WIDTH - self.depth * self.language.indent().replace('\t', "    ").len()
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        let indent = if text.as_ref().is_empty() { "" } else { self.language.indent() };
        self.lines.push(indent.repeat(self.depth) + text.as_ref());
    }

    /// Text with each `name` in it spelt as this language has it.
    fn spelt(&self, text: &str) -> String {
        let fields = self.program.classes.iter().flat_map(|class| &class.fields);
        let is_public = |name: &str| fields.clone().any(|field| field.name == name && field.is_public);
        let is_method = |name: &str| self.class.methods.iter().any(|method| method.name == name);
        let spell = |(place, part): (usize, &str)| match place % 2 {
            0 => part.to_owned(),
            _ if is_public(part) || is_method(part) => format!("`{}`", self.language.member(part, true)),
            _ => format!("`{}`", self.language.local(part)),
        };
        text.split('`').enumerate().map(spell).collect()
    }

    /// Writes wrapped text.
    pub fn prose(&mut self, [first, later, end]: [&str; 3], text: &str) {
        let text = self.spelt(text) + end;
        for (place, line) in pack(text.split(' '), " ", self.room() - first.len()).iter().enumerate() {
            self.line(format!("{}{line}", if place == 0 { first } else { later }));
        }
    }

    pub fn comment(&mut self, text: &str) {
        if !text.is_empty() {
            self.prose([self.language.comment_mark(), self.language.comment_mark(), ""], text);
        }
    }

    /// Writes lines with a comment, which stands beside a single line if it fits there. `above` writes it otherwise.
    pub fn commented(&mut self, text: &str, above: impl FnOnce(&mut Self), lines: impl FnOnce(&mut Self)) {
        let first = self.lines.len();
        lines(self);
        let mut written = self.lines.split_off(first);
        let beside = format!("{}{}", self.language.pick([" // ", "  # ", " -- ", " // ", "  # "]), self.spelt(text));
        match &mut written[..] {
            [only] if !text.is_empty() && only.trim().len() + beside.chars().count() <= self.room() => *only += &beside,
            _ => above(self),
        }
        self.lines.extend(written);
    }

    fn simple(&mut self, text: String) {
        self.line(text + if self.language.has_braces() { ";" } else { "" });
    }

    /// Writes a heading, what `inside` writes one level deeper, and the line that closes them.
    pub fn nest(&mut self, heading: String, inside: impl FnOnce(&mut Self)) {
        let (locals, first) = (self.locals.clone(), self.lines.len());
        self.line(heading);
        self.depth += 1;
        inside(self);
        (self.depth, self.locals) = (self.depth - 1, locals);
        let end = self.language.pick(["}", "", "end", "}", ""]);
        if !end.is_empty() {
            self.line(end);
            if let Some(short) = self.shortened(&self.lines[first..]) {
                self.lines.splice(first.., short);
            }
        }
    }

    /// A block whose every arm is one short statement, with a line for each arm, as is the custom where blocks are closed.
    fn shortened(&self, block: &[String]) -> Option<Vec<String>> {
        let is_control = ["if ", "for ", "foreach "].iter().any(|word| block[0].trim_start().starts_with(word));
        let arms = block[..block.len() - 1].chunks(2).map(|arm| {
            let [heading, only] = arm else { return None };
            let depth = |line: &str| line.len() - line.trim_start().len();
            let is_arm = depth(heading) == depth(&block[0]) && depth(only) > depth(heading);
            let (bare, only) = (heading.trim_end_matches('{').replacen("} else", "else", 1), only.trim());
            let is_simple = only.matches(';').count() == 1 && (block.len() == 3 || !only.starts_with("if "));
            let joined = match (self.language, only.strip_prefix("return ")) {
                (Lua, _) if std::ptr::eq(heading, &block[block.len() - 3]) => format!("{heading} {only} end"),
                (Lua, _) => format!("{heading} {only}"),
                _ if is_control && is_simple => format!("{bare}{only}"),
                (CSharp, Some(value)) => format!("{bare}=> {value}"),
                _ if block.len() == 3 && is_simple => format!("{heading} {only} }}"),
                _ => return None,
            };
            (is_arm && joined.len() <= WIDTH).then_some(joined)
        });
        arms.collect()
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
            Expr::ForLoop(it) => match self.whole_copies(it) {
                Some(lines) => lines.iter().for_each(|line| self.line(line)),
                None => self.repeat(it),
            },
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
                self.assign("", pairs.map(|(place, value)| self.assignment(place, value)).collect());
            }
            Expr::Binary(it) if matches!(it.op, BinOp::AddAssign(_) | BinOp::SubAssign(_) | BinOp::MulAssign(_)) => {
                let value = Expr::Binary(it.clone());
                self.assign("", vec![self.assignment(&it.left, &value)]);
            }
            _ => self.simple(self.code(expression).text()),
        }
    }

    fn assignment(&self, place: &Expr, value: &Expr) -> Assignment {
        let place = self.code(place);
        let (base, text) = (self.base(&place.kind), self.value(value, &place.kind));
        let mut assignment = Assignment::new(place.plus(base).text(), text);
        if let Expr::Binary(it) = value
            && self.language != Lua
            && self.code(&it.left).text() == assignment.place
            && let Some(sign @ ('+' | '-' | '*')) = assignment.value[assignment.place.len()..].chars().nth(1)
        {
            assignment.change = Some(format!("{} {sign}= {}", assignment.place, self.code(&it.right).at(Rank::Choice)));
        }
        assignment
    }

    /// Writes the assignments of one tuple, such as the x and the y of a vector, on as few lines as they fit.
    pub fn assign(&mut self, keyword: &str, all: Vec<Assignment>) {
        if let Some(name) = first_read_after_set(&all) {
            self.refuse(&format!("a tuple that reads `{name}` after setting it"));
        }
        let mut rest = &all[..];
        while !rest.is_empty() {
            let fits = |count: &usize| self.spell(keyword, &rest[..*count]).len() <= self.room();
            let parts_twins = |count: usize| rest.get(count).is_some_and(|next| is_twin(&rest[count - 1], next));
            let count = (1..=rest.len()).rev().filter(|&count| !parts_twins(count)).find(fits);
            let (line, later) = rest.split_at(count.unwrap_or(1));
            self.line(self.spell(keyword, line));
            rest = later;
        }
    }

    fn spell(&self, keyword: &str, all: &[Assignment]) -> String {
        let (language, end) = (self.language, if self.language.has_braces() { ";" } else { "" });
        let list =
            |each: &dyn Fn(&Assignment) -> String, between| all.iter().map(each).collect::<Vec<_>>().join(between);
        let (place, value) = (|it: &Assignment| it.place.clone(), |it: &Assignment| it.value.clone());
        let plain = |it: &Assignment| it.change.clone().unwrap_or_else(|| format!("{} = {}", it.place, it.value));
        let is_chain = keyword.is_empty() && all.iter().all(|it| it.is_literal && it.value == all[0].value);
        match language {
            GdScript if !keyword.is_empty() => list(&|it| format!("var {} := {}", it.place, it.value), "; "),
            _ if all.len() == 1 => format!("{keyword}{}{end}", plain(&all[0])),
            JavaScript | CSharp | Python if is_chain => format!("{} = {}{end}", list(&place, " = "), all[0].value),
            Python | Lua => format!("{keyword}{} = {}", list(&place, ", "), list(&value, ", ")),
            JavaScript | CSharp if !keyword.is_empty() => format!("{keyword}{};", list(&plain, ", ")),
            // Mono's compiler cannot take a tuple apart into an element whose index is a number.
            CSharp
                if !all
                    .iter()
                    .any(|it| it.place.split('[').nth(1).is_some_and(|at| at.starts_with(char::is_numeric))) =>
            {
                format!("({}) = ({});", list(&place, ", "), list(&value, ", "))
            }
            JavaScript | GdScript | CSharp => list(&plain, "; ") + end,
        }
    }

    fn declare(&mut self, local: &Local) {
        let Some(init) = local.init.as_ref().filter(|init| init.diverge.is_none()) else { self.refuse("this `let`") };
        let (pattern, written) =
            if let Pat::Type(it) = &local.pat { (&*it.pat, Some(&*it.ty)) } else { (&local.pat, None) };
        let patterns = if let Pat::Tuple(tuple) = pattern { tuple.elems.iter().collect() } else { vec![pattern] };
        let (mut keyword, mut declared) = (String::new(), Vec::new());
        for (place, (pattern, value)) in patterns.into_iter().zip(parts(&init.expr)).enumerate() {
            let kind = match written {
                Some(syn::Type::Tuple(each)) => Type::of(&each.elems[place]),
                Some(only) => Type::of(only),
                None => self.code(value).kind,
            };
            let (name, text) = (name_of(pattern), self.value(value, &kind));
            if !self.is_own_field(&name, &kind) {
                let changes = matches!(pattern, Pat::Ident(it) if it.mutability.is_some());
                let typed = self.language.type_name(&kind, false) + " ";
                let own = self.language.pick([if changes { "let " } else { "const " }, "", "local ", &typed, "var "]);
                if own != keyword {
                    self.assign(&std::mem::replace(&mut keyword, own.into()), std::mem::take(&mut declared));
                }
                declared.push(Assignment::new(self.language.local(&name), text));
            }
            self.add_local(name, kind);
        }
        self.assign(&keyword, declared);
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

    /// Python and GDScript copy a whole list far sooner than they loop, so a loop over every node that only copies
    /// becomes a line for each list.
    fn whole_copies(&self, repeat: &syn::ExprForLoop) -> Option<Vec<String>> {
        let form = self.language.pick([None, Some("@[:] = $"), None, None, Some("@ = $.duplicate()")])?;
        let Expr::Range(syn::ExprRange { start: Some(start), end: Some(end), .. }) = &*repeat.expr else { return None };
        let is_whole = self.code(start).text() == "0" && self.code(end).text().trim_start_matches("self.") == "count";
        let list = |element: &Expr| match element {
            Expr::Index(it) if matches!(&*it.index, Expr::Path(at) if at.path.is_ident(&name_of(&repeat.pat))) => {
                Some(self.code(&it.expr).text())
            }
            _ => None,
        };
        let mut lines = Vec::new();
        for statement in &repeat.body.stmts {
            let Stmt::Expr(Expr::Assign(it), _) = statement else { return None };
            for (to, from) in parts(&it.left).into_iter().zip(parts(&it.right)) {
                lines.push(form.replace('@', &list(to)?).replace('$', &list(from)?));
            }
        }
        is_whole.then_some(lines)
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
                let to = |offset| self.code(end).plus(offset).at(Rank::Or);
                let keyword = if language == CSharp { "int" } else { "let" };
                let heading = match (language, is_reversed) {
                    (Lua, false) => format!("for {it} = {}, {} do", from(1), to(0)),
                    (Lua, true) => format!("for {it} = {}, {}, -1 do", to(0), from(1)),
                    (GdScript, false) if from(0) == "0" => format!("for {it} in {}:", to(0)),
                    (Python, false) if from(0) == "0" => format!("for {it} in range({}):", self.code(end).text()),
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

/// Whether two places are the x and the y of one vector.
fn is_twin(a: &Assignment, b: &Assignment) -> bool {
    let plain = |it: &Assignment| it.place.replace(['x', 'y', 'X', 'Y'], "");
    plain(a) == plain(b)
}

/// The first place that a later assignment reads, or sets again. Any element of a list counts as the same place.
fn first_read_after_set(all: &[Assignment]) -> Option<&str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let mut names = all.iter().map(|it| it.place.split('[').next().unwrap()).enumerate();
    let found = names.find(|&(place, name)| {
        let reads = |text: &str| {
            let is_whole = |(at, _)| {
                !text[..at].ends_with(is_in_name)
                    && !text[at + name.len()..].starts_with(|it: char| it.is_alphanumeric() || it == '_')
            };
            text.match_indices(name).any(is_whole)
        };
        all[place + 1..].iter().any(|later| reads(&later.value) || reads(&later.place))
    });
    found.map(|(_, name)| name)
}
