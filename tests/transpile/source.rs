//! Reads Rust into constants and classes, with their comments.

use syn::{Attribute, Expr, FnArg, ImplItem, Item, Lit, Meta, Pat, ReturnType, Stmt, Visibility};

#[derive(Clone, PartialEq)]
pub enum Type {
    Float,
    Int,
    /// An integer that Lua counts from 1.
    Index,
    Bool,
    List(Box<Type>),
    Class(String),
}

impl Type {
    pub fn of(written: &syn::Type) -> Self {
        match written {
            syn::Type::Reference(reference) => Self::of(&reference.elem),
            syn::Type::Slice(slice) => Self::List(Self::of(&slice.elem).into()),
            syn::Type::Path(path) => {
                let segment = &path.path.segments[0];
                match (segment.ident.to_string().as_str(), &segment.arguments) {
                    ("f64", _) => Self::Float,
                    ("usize", _) => Self::Int,
                    ("Index", _) => Self::Index,
                    ("bool", _) => Self::Bool,
                    ("Vec", syn::PathArguments::AngleBracketed(list)) => match &list.args[0] {
                        syn::GenericArgument::Type(element) => Self::List(Self::of(element).into()),
                        _ => panic!("cannot translate this `Vec`"),
                    },
                    (name, syn::PathArguments::None) if name.starts_with(char::is_uppercase) => {
                        Self::Class(name.into())
                    }
                    (name, _) => panic!("cannot translate the type `{name}`"),
                }
            }
            _ => panic!("cannot translate this kind of type"),
        }
    }
}

/// A constant, or a field with the value that `new` gives it.
pub struct Field {
    pub name: String,
    pub doc: String,
    pub is_public: bool,
    pub kind: Type,
    pub value: Option<Expr>,
}

#[derive(Default)]
pub struct Method {
    pub name: String,
    pub doc: String,
    pub is_public: bool,
    pub parameters: Vec<(String, Type)>,
    /// Those parameters that are a `Vec`, and not a slice.
    pub growing: Vec<String>,
    pub returns: Option<Type>,
    pub body: Vec<Stmt>,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub doc: String,
    pub is_public: bool,
    pub fields: Vec<Field>,
    /// Its body is what comes before the struct literal.
    pub new: Method,
    /// The name that `new` gives the object, and what it then does with it.
    pub alias: String,
    pub finish: Vec<Stmt>,
    pub methods: Vec<Method>,
}

#[derive(Default)]
pub struct Program {
    pub constants: Vec<Field>,
    pub classes: Vec<Class>,
}

impl Program {
    pub fn parse(text: &str) -> Self {
        // `syn` drops plain comments, so each becomes a macro.
        let keep_comment = |line: &str| match line.trim().strip_prefix("// ") {
            Some(comment) => format!("comment!({comment:?});\n"),
            None => format!("{line}\n"),
        };
        let text: String = text.lines().filter(|line| !line.starts_with("//!")).map(keep_comment).collect();
        let mut program = Self::default();
        for item in syn::parse_file(&text).unwrap().items {
            match item {
                Item::Use(_) => {}
                Item::Type(alias) if alias.ident == "Index" => {}
                Item::Const(it) => program.constants.push(field(&it.ident, &it.attrs, &it.vis, &it.ty, Some(*it.expr))),
                Item::Struct(it) => {
                    let fields =
                        it.fields.iter().map(|f| field(f.ident.as_ref().unwrap(), &f.attrs, &f.vis, &f.ty, None));
                    let (name, doc, is_public) = (it.ident.to_string(), doc(&it.attrs), is_public(&it.vis));
                    program.classes.push(Class { name, doc, is_public, fields: fields.collect(), ..Class::default() });
                }
                Item::Impl(it) if it.trait_.is_none() => {
                    let is_meant = |class: &&mut Class| Type::of(&it.self_ty) == Type::Class(class.name.clone());
                    let class = program.classes.iter_mut().find(is_meant).expect("a struct comes before its `impl`");
                    it.items.into_iter().for_each(|item| class.add(item));
                }
                _ => panic!("cannot translate this kind of item"),
            }
        }
        program
    }
}

impl Class {
    fn add(&mut self, item: ImplItem) {
        let ImplItem::Fn(it) = item else { panic!("cannot translate an item of {}", self.name) };
        let parameters = it.sig.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(typed) => Some((name_of(&typed.pat), Type::of(&typed.ty))),
            FnArg::Receiver(_) => None,
        });
        let mut method = Method {
            name: it.sig.ident.to_string(),
            doc: doc(&it.attrs),
            is_public: is_public(&it.vis),
            parameters: parameters.collect(),
            growing: it.sig.inputs.iter().filter_map(growing).collect(),
            returns: if let ReturnType::Type(_, kind) = &it.sig.output { Some(Type::of(kind)) } else { None },
            body: it.block.stmts,
        };
        // A function with no `self` becomes a method like any other.
        if method.name != "new" {
            return self.methods.push(method);
        }
        let literal = method.body.iter().enumerate().find_map(|(place, statement)| match statement {
            Stmt::Expr(Expr::Struct(literal), None) => Some((place, String::new(), literal.clone())),
            Stmt::Local(local) => match &*local.init.as_ref()?.expr {
                Expr::Struct(literal) => Some((place, name_of(&local.pat), literal.clone())),
                _ => None,
            },
            _ => None,
        });
        let (place, alias, literal) = literal.expect("`new` has a struct literal");
        for given in literal.fields {
            let is_meant = |it: &&mut Field| matches!(&given.member, syn::Member::Named(name) if *name == it.name);
            self.fields.iter_mut().find(is_meant).unwrap().value = Some(given.expr);
        }
        self.finish = method.body.drain(place..).skip(1).collect();
        self.finish.pop();
        (method.returns, self.alias) = (None, alias);
        self.new = method;
    }
}

fn growing(input: &FnArg) -> Option<String> {
    let FnArg::Typed(typed) = input else { return None };
    matches!(&*typed.ty, syn::Type::Reference(it) if matches!(*it.elem, syn::Type::Path(_)))
        .then(|| name_of(&typed.pat))
}

pub fn name_of(pattern: &Pat) -> String {
    match pattern {
        Pat::Ident(it) => it.ident.to_string(),
        Pat::Type(it) => name_of(&it.pat),
        Pat::Wild(_) => "_".into(),
        _ => panic!("cannot translate this kind of pattern"),
    }
}

fn field(
    name: &syn::Ident,
    attributes: &[Attribute],
    seen: &Visibility,
    kind: &syn::Type,
    value: Option<Expr>,
) -> Field {
    Field { name: name.to_string(), doc: doc(attributes), is_public: is_public(seen), kind: Type::of(kind), value }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(syn::MetaNameValue { value: Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }), .. }) => {
            Some(line.value())
        }
        _ => None,
    });
    lines.collect::<String>().trim().into()
}
