//! Translates expressions.

use std::collections::BTreeMap;

use syn::{BinOp, Expr, ExprMethodCall, Lit, Member, Stmt, UnOp};

use crate::language::Language::{self, *};
use crate::source::{Class, Field, Program, Type};

/// How tightly an expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Rank {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

/// An expression's value is its text plus `offset`. Keeping that apart lets Lua's `+ 1` and `- 1` cancel.
pub struct Code {
    text: String,
    rank: Rank,
    offset: i64,
    pub kind: Type,
}

impl Code {
    fn new(text: impl Into<String>, rank: Rank, kind: Type) -> Self {
        Self { text: text.into(), rank, offset: 0, kind }
    }

    pub fn plus(self, offset: i64) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// The text, in brackets if it binds less tightly than this.
    pub fn at(&self, least: Rank) -> String {
        let (text, rank) = match self.offset {
            offset if self.text.is_empty() => (offset.to_string(), Rank::Atom),
            0 => (self.text.clone(), self.rank),
            offset => {
                let rest = Self::new(&self.text, self.rank, Type::Int).at(Rank::Sum);
                (format!("{rest} {} {}", if offset < 0 { '-' } else { '+' }, offset.abs()), Rank::Sum)
            }
        };
        if rank < least { format!("({text})") } else { text }
    }

    pub fn text(&self) -> String {
        self.at(Rank::Choice)
    }
}

/// The place in the program that is being written, and the lines so far.
pub struct Writer<'a> {
    pub language: Language,
    pub program: &'a Program,
    pub class: &'a Class,
    pub method: &'a str,
    pub locals: BTreeMap<String, Type>,
    pub lines: Vec<String>,
    pub depth: usize,
}

impl Writer<'_> {
    pub fn refuse(&self, what: &str) -> ! {
        panic!("cannot translate {what}, in {}::{}", self.class.name, self.method)
    }

    /// What must be added to a value to store it as this type.
    pub fn base(&self, kind: &Type) -> i64 {
        i64::from(self.language == Lua && *kind == Type::Index)
    }

    fn stored(&self, text: String, kind: &Type) -> Code {
        Code::new(text, Rank::Atom, kind.clone()).plus(-self.base(kind))
    }

    /// The text that stores an expression as this type.
    pub fn value(&self, expression: &Expr, kind: &Type) -> String {
        self.shifted(expression, self.base(kind)).text()
    }

    pub fn code(&self, expression: &Expr) -> Code {
        self.shifted(expression, 0)
    }

    fn shifted(&self, expression: &Expr, offset: i64) -> Code {
        let language = self.language;
        let code = match expression {
            Expr::Paren(it) => return self.shifted(&it.expr, offset),
            Expr::Reference(it) => self.code(&it.expr),
            Expr::Lit(it) => match &it.lit {
                Lit::Float(it) => self.float(it.base10_digits()),
                Lit::Int(it) => Code::new("", Rank::Atom, Type::Int).plus(it.base10_parse().unwrap()),
                Lit::Bool(it) => Code::new(self.truth(it.value), Rank::Atom, Type::Bool),
                _ => self.refuse("this literal"),
            },
            Expr::Path(it) => self.name(&it.path.segments.last().unwrap().ident.to_string()),
            Expr::Field(it) => {
                let Member::Named(name) = &it.member else { self.refuse("a tuple") };
                let field = self.field(&it.base, &name.to_string());
                self.stored(self.reach(&it.base, ".", language.member(&field.name, field.is_public)), &field.kind)
            }
            Expr::Index(it) => {
                let list = self.code(&it.expr);
                let Type::List(element) = &list.kind else { self.refuse("this index") };
                self.stored(format!("{}[{}]", list.text, self.value(&it.index, &Type::Index)), element)
            }
            Expr::Unary(it) => match (it.op, language.has_braces()) {
                (UnOp::Neg(_), _) => {
                    Code::new(format!("-{}", self.code(&it.expr).at(Rank::Atom)), Rank::Sign, Type::Float)
                }
                (UnOp::Not(_), has_braces) => {
                    let word = if has_braces { "!" } else { "not " };
                    Code::new(format!("{word}{}", self.code(&it.expr).at(Rank::Atom)), Rank::Not, Type::Bool)
                }
                _ => self.refuse("this operator"),
            },
            Expr::Cast(it) if Type::of(&it.ty) == Type::Float => {
                let code = self.code(&it.expr);
                match language {
                    CSharp => Code::new(format!("(double){}", code.at(Rank::Atom)), Rank::Sign, Type::Float),
                    Python | GdScript => Code::new(format!("float({})", code.text()), Rank::Atom, Type::Float),
                    JavaScript | Lua if code.offset == 0 => Code { kind: Type::Float, ..code },
                    JavaScript | Lua => Code::new(code.text(), Rank::Sum, Type::Float),
                }
            }
            Expr::Cast(_) => self.refuse("this cast"),
            Expr::Binary(it) => self.binary(self.code(&it.left), it.op, self.code(&it.right)),
            Expr::If(it) => return self.choice(it, offset),
            Expr::MethodCall(it) => self.call(it),
            Expr::Call(it) => match &*it.func {
                Expr::Path(made) if made.path.segments.last().unwrap().ident == "new" && it.args.is_empty() => {
                    let name = made.path.segments[0].ident.to_string();
                    Code::new(self.make(&name), Rank::Atom, Type::Class(name))
                }
                Expr::Path(called) if called.path.segments[0].ident == "Self" => {
                    let name = called.path.segments[1].ident.to_string();
                    self.call_of(self.class, &syn::parse_str("self").unwrap(), &name, it.args.iter())
                }
                _ => self.refuse("this call"),
            },
            _ => self.refuse("this kind of expression"),
        };
        code.plus(offset)
    }

    /// JavaScript has one type of number, so it writes a whole one with no point.
    pub fn float(&self, digits: &str) -> Code {
        let whole = digits.strip_suffix(".0").filter(|_| self.language == JavaScript);
        Code::new(whole.unwrap_or(digits), Rank::Atom, Type::Float)
    }

    pub fn truth(&self, value: bool) -> String {
        if self.language == Python { ["False", "True"][usize::from(value)].into() } else { value.to_string() }
    }

    pub fn make(&self, class: &str) -> String {
        self.language.pick(["new @()", "@()", "@.new()", "new @()", "@.new()"]).replace('@', class)
    }

    fn name(&self, name: &str) -> Code {
        let language = self.language;
        let float = |each: [&str; 5]| Code::new(language.pick(each), Rank::Atom, Type::Float);
        match (name, self.locals.get(name), self.program.constants.iter().find(|it| it.name == name)) {
            (_, Some(kind), _) if self.is_own_field(name, kind) => self.stored(language.member(name, true), kind),
            (_, Some(kind), _) => self.stored(language.local(name), kind),
            ("INFINITY", ..) => float(["Infinity", "math.inf", "math.huge", "double.PositiveInfinity", "INF"]),
            ("TAU", ..) => Code {
                rank: language.pick([Rank::Product, Rank::Atom, Rank::Product, Rank::Product, Rank::Atom]),
                ..float(["2.0 * Math.PI", "math.tau", "2.0 * math.pi", "2.0 * Math.PI", "TAU"])
            },
            (_, _, Some(constant)) => self.stored(language.constant(name), &constant.kind),
            _ => self.refuse(&format!("the name `{name}`")),
        }
    }

    /// Whether a local is only a short name for a field, in a language that needs none.
    pub fn is_own_field(&self, name: &str, kind: &Type) -> bool {
        matches!((self.language, kind), (CSharp | GdScript, Type::Class(_)))
            && self.class.fields.iter().any(|field| field.name == name)
    }

    fn is_self(&self, expression: &Expr) -> bool {
        let is_alias = |path: &syn::Path| self.method == "new" && path.is_ident(&self.class.alias);
        matches!(expression, Expr::Path(it) if it.path.is_ident("self") || is_alias(&it.path))
    }

    fn class_of(&self, owner: &Expr) -> Option<&Class> {
        if self.is_self(owner) {
            return Some(self.class);
        }
        let kind = self.code(owner).kind;
        self.program.classes.iter().find(|class| kind == Type::Class(class.name.clone()))
    }

    fn field(&self, owner: &Expr, name: &str) -> &Field {
        let found = self.class_of(owner).and_then(|class| class.fields.iter().find(|field| field.name == name));
        found.filter(|it| it.is_public || self.is_self(owner)).unwrap_or_else(|| self.refuse(&format!("`.{name}`")))
    }

    /// A member of an object.
    fn reach(&self, owner: &Expr, mark: &str, member: String) -> String {
        let is_hidden = || self.locals.keys().any(|local| self.language.local(local) == member);
        match self.language {
            _ if !self.is_self(owner) => format!("{}{mark}{member}", self.code(owner).text),
            Python | Lua => format!("self{mark}{member}"),
            JavaScript => format!("this.{member}"),
            CSharp if is_hidden() => format!("this.{member}"),
            CSharp | GdScript => member,
        }
    }

    pub fn binary(&self, left: Code, operator: BinOp, right: Code) -> Code {
        let (language, is_int) = (self.language, matches!(left.kind, Type::Int | Type::Index));
        let (word, rank, tighter) = match operator {
            BinOp::Add(_) | BinOp::AddAssign(_) => ("+", Rank::Sum, Rank::Product),
            BinOp::Sub(_) | BinOp::SubAssign(_) => ("-", Rank::Sum, Rank::Product),
            BinOp::Mul(_) | BinOp::MulAssign(_) => ("*", Rank::Product, Rank::Sign),
            BinOp::Div(_) if is_int => self.refuse("division of integers"),
            BinOp::Div(_) => ("/", Rank::Product, Rank::Sign),
            BinOp::And(_) => (if language.has_braces() { "&&" } else { "and" }, Rank::And, Rank::And),
            BinOp::Or(_) => (if language.has_braces() { "||" } else { "or" }, Rank::Or, Rank::Or),
            BinOp::Eq(_) => (language.pick(["===", "==", "==", "==", "=="]), Rank::Comparison, Rank::Sum),
            BinOp::Ne(_) => (language.pick(["!==", "!=", "~=", "!=", "!="]), Rank::Comparison, Rank::Sum),
            BinOp::Lt(_) => ("<", Rank::Comparison, Rank::Sum),
            BinOp::Le(_) => ("<=", Rank::Comparison, Rank::Sum),
            BinOp::Gt(_) => (">", Rank::Comparison, Rank::Sum),
            BinOp::Ge(_) => (">=", Rank::Comparison, Rank::Sum),
            _ => self.refuse("this operator"),
        };
        let (mut left, mut right, mut offset) = (left, right, 0);
        if is_int && rank == Rank::Sum {
            offset = left.offset + if word == "+" { right.offset } else { -right.offset };
            (left.offset, right.offset) = (0, 0);
            if right.text.is_empty() {
                return Code { kind: Type::Int, ..left }.plus(offset);
            }
        } else if is_int && rank == Rank::Comparison {
            (left.offset, right.offset) = (0, right.offset - left.offset);
        }
        let kind = if rank < Rank::Sum {
            Type::Bool
        } else if is_int {
            Type::Int
        } else {
            Type::Float
        };
        // An `and` within an `or` is bracketed for the reader.
        let side =
            |code: &Code, least| code.at(if rank == Rank::Or && code.rank == Rank::And { Rank::Not } else { least });
        let first = side(&left, if rank == Rank::Comparison { tighter } else { rank });
        Code::new(format!("{first} {word} {}", side(&right, tighter)), rank, kind).plus(offset)
    }

    fn choice(&self, choice: &syn::ExprIf, offset: i64) -> Code {
        let only = |block: &syn::Block| match &block.stmts[..] {
            [Stmt::Expr(value, None)] => self.shifted(value, offset),
            _ => self.refuse("a value with statements in it"),
        };
        let Some(Expr::Block(other)) = choice.else_branch.as_ref().map(|it| &*it.1) else { self.refuse("this `if`") };
        let (test, yes, no) = (self.code(&choice.cond), only(&choice.then_branch), only(&other.block));
        let (condition, first, second) = (test.at(Rank::Or), yes.at(Rank::Or), no.at(Rank::Or));
        let text = match self.language {
            _ if yes.kind == Type::Bool => self.refuse("a choice between truths"),
            JavaScript | CSharp => format!("{condition} ? {first} : {second}"),
            Python | GdScript => format!("{first} if {condition} else {second}"),
            Lua => format!("{} and {first} or {second}", test.at(Rank::And)),
        };
        Code::new(text, Rank::Choice, yes.kind)
    }

    /// Whether a list is one that starts empty, or one of objects.
    fn grows(&self, list: &Expr) -> bool {
        let is_of_objects = matches!(self.code(list).kind, Type::List(element) if matches!(*element, Type::Class(_)));
        let is_parameter = |name: &String| matches!(list, Expr::Path(it) if it.path.is_ident(name));
        let mut growing = self.class.methods.iter().filter(|it| it.name == self.method).flat_map(|it| &it.growing);
        let Expr::Field(syn::ExprField { base, member: Member::Named(name), .. }) = list else {
            return is_of_objects || growing.any(is_parameter);
        };
        self.field(base, &name.to_string()).value.is_none()
    }

    fn call_of<'e>(&self, class: &Class, owner: &Expr, name: &str, given: impl Iterator<Item = &'e Expr>) -> Code {
        let method = class.methods.iter().find(|method| method.name == name);
        let method = method.unwrap_or_else(|| self.refuse(&format!("the call of `{name}`")));
        let values = given.zip(&method.parameters).map(|(value, (_, kind))| self.value(value, kind));
        let mark = if self.language == Lua { ":" } else { "." };
        let callee = self.reach(owner, mark, self.language.method(name, method.is_public));
        let text = format!("{callee}({})", values.collect::<Vec<_>>().join(", "));
        self.stored(text, method.returns.as_ref().unwrap_or(&Type::Bool))
    }

    fn call(&self, call: &ExprMethodCall) -> Code {
        let (language, name) = (self.language, call.method.to_string());
        if let Some(class) = self.class_of(&call.receiver) {
            return self.call_of(class, &call.receiver, &name, call.args.iter());
        }
        let owner = self.code(&call.receiver);
        let (is_float, is_list) = (owner.kind == Type::Float, matches!(owner.kind, Type::List(_)));
        let atom = |forms, kind| (forms, Rank::Atom, kind);
        // `@` stands for the receiver, and `$` and `%` for the arguments.
        let (forms, rank, kind) = match name.as_str() {
            "sqrt" if is_float => {
                atom(["Math.sqrt(@)", "math.sqrt(@)", "sqrt(@)", "Math.Sqrt(@)", "sqrt(@)"], Type::Float)
            }
            "abs" if is_float => atom(["Math.abs(@)", "abs(@)", "abs(@)", "Math.Abs(@)", "absf(@)"], Type::Float),
            "min" if is_float => {
                atom(["Math.min(@, $)", "min(@, $)", "min(@, $)", "Math.Min(@, $)", "minf(@, $)"], Type::Float)
            }
            "max" if is_float => {
                atom(["Math.max(@, $)", "max(@, $)", "max(@, $)", "Math.Max(@, $)", "maxf(@, $)"], Type::Float)
            }
            "clamp" if is_float => atom(
                ["clamp(@, $, %)", "_clamp(@, $, %)", "clamp(@, $, %)", "Clamp(@, $, %)", "clampf(@, $, %)"],
                Type::Float,
            ),
            "len" if is_list => atom(["@.length", "len(@)", "#@", "@.Length", "@.size()"], Type::Int),
            "is_empty" if is_list => {
                (["@.length === 0", "not @", "#@ == 0", "@.Length == 0", "@.is_empty()"], Rank::Not, Type::Bool)
            }
            "push" => atom(["@.push($)", "@.append($)", "table.insert(@, $)", "@.Add($)", "@.append($)"], Type::Bool),
            "fill" if self.code(&call.args[0]).text() == self.float("0.0").text() => atom(
                ["@.fill($)", "@[:] = [$] * len(@)", "fill(@, $)", "Array.Clear(@, 0, @.Length)", "@.fill($)"],
                Type::Bool,
            ),
            "to_vec" => {
                let forms = ["copy(@)", "[float(it) for it in @]", "copy(@)", "(double[])@.Clone()", "@.duplicate()"];
                atom(forms, owner.kind.clone())
            }
            _ => self.refuse(&format!("the call of `{name}`")),
        };
        let mut form = language.pick(forms).to_owned();
        if is_list && self.grows(&call.receiver) {
            form = form.replace("Length", "Count");
        }
        let argument = |place: usize| self.code(&call.args[place]).text();
        let spell = |letter| match letter {
            '@' => owner.text(),
            '$' => argument(0),
            '%' => argument(1),
            other => other.to_string(),
        };
        Code::new(form.chars().map(spell).collect::<String>(), rank, kind)
    }
}
