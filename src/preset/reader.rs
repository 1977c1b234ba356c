//! A serde deserializer over the syntax tree. It accepts any unambiguous spelling, and gives each error a position.

use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

use super::error::{Fault, quote};
use super::lexer;
use super::syntax::{Form, Node, Tree};
use crate::params::{Param, nearest_word};
use crate::scene::limits::MAX_VARIANTS;
use crate::scene::{MAX_NODES, MAX_OBSTACLES, MAX_PARTS, Preset};

/// The key, limit and unit of each list whose length is checked before it is built.
/// An item takes far more memory than its text.
const COUNTED: [(&str, usize, &str); 6] = [
    ("ropes", MAX_NODES, "nodes"),
    ("obstacles", MAX_OBSTACLES, "obstacles"),
    ("anchors", MAX_PARTS, "anchors"),
    ("weights", MAX_PARTS, "weights"),
    ("variants", MAX_VARIANTS, "variants"),
    ("actions", 1_000_000, "actions"),
];

/// Sections for which `None` means the same as leaving them out.
const SECTIONS: [&str; 3] = ["scene", "physics", "walls"];

/// Builds the preset, without validating its values.
pub(super) fn preset(tree: &Tree) -> Result<Preset, Fault> {
    let root = tree.root();
    // A newer file may have keys that are unknown here, and its version is the better thing to report.
    let version = root.field("version").and_then(|node| Reader::new(node).read::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > Preset::VERSION) {
        return Ok(Preset { version, ..Preset::default() });
    }
    Reader::new(root).read().map_err(|fault| match tree.place_of(fault.offset.unwrap_or_default()) {
        place if place.is_empty() => *fault,
        place => Fault { cause: format!("{place}: {}", fault.cause), ..*fault },
    })
}

/// One pointer wide, since the code for every field passes it on.
type Error = Box<Fault>;

impl de::Error for Error {
    #[inline(never)]
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self::new(Fault { offset: None, cause: cause.to_string() })
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("needs the key `{key}`"))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: Node<'a>,
    /// The key that it stands under, even when `Some(..)` comes between.
    key: Option<&'a str>,
    /// Whether the name before the brackets has already been read as an enum variant.
    named: bool,
}

// These are kept out of line, or each type's code would have its own copy, which a browser must download.
impl<'a> Reader<'a> {
    #[inline(never)]
    fn new(node: Node<'a>) -> Self {
        Self { node: node.bare(), key: node.key(), named: false }
    }

    fn read<T: Deserialize<'a>>(self) -> Result<T, Error> {
        self.seed(std::marker::PhantomData)
    }

    #[inline(never)]
    fn seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|fault| self.locate(fault))
    }

    #[inline(never)]
    fn locate(&self, mut fault: Error) -> Error {
        fault.offset.get_or_insert(self.node.start());
        fault
    }

    #[inline(never)]
    fn must_be(self, wanted: &str) -> Error {
        let comma = (self.node.form() == Form::Group).then(|| self.node.decimal_comma()).flatten();
        comma.map_or_else(
            || de::Error::custom(format!("is {}, but must be {wanted}", quote(self.node.text()))),
            Box::new,
        )
    }

    /// Whether it is a group with no name or a fitting one. `Some(a, b)` is `Some((a, b))`.
    fn is_group(self, names: &[&str]) -> bool {
        let fits = |name: &&str| self.node.name().eq_ignore_ascii_case(name);
        self.node.form() == Form::Group && (self.named || names.iter().chain(&["", "Some"]).any(fits))
    }

    #[inline(never)]
    fn number(self) -> Result<f64, Error> {
        if self.node.form() != Form::Plain {
            return Err(self.must_be("a number"));
        }
        lexer::number(self.node.text()).map_err(de::Error::custom)
    }

    #[inline(never)]
    fn whole(self, most: u64) -> Result<u64, Error> {
        let number = self.number()?;
        if number.fract() == 0.0 && (0.0..=most as f64).contains(&number) {
            return Ok(number as u64);
        }
        Err(self.must_be(&match self.key.map(Param::find) {
            Some(Ok(param)) => param.expected(),
            _ if number > most as f64 => format!("at most {most}"),
            _ => "a whole number, 0 or more".to_owned(),
        }))
    }

    #[inline(never)]
    fn list(self) -> Result<Items<impl Iterator<Item = Node<'a>>>, Error> {
        if self.node.form() != Form::List {
            return Err(de::Error::custom(format!("is {}, but must be a list in `[..]`", quote(self.node.text()))));
        }
        let count = self.node.children().count();
        match COUNTED.iter().find(|(key, limit, _)| self.key == Some(key) && count > *limit) {
            Some((key, limit, unit)) => {
                Err(de::Error::custom(format!("has {count} {key}, but the limit is {limit} {unit}")))
            }
            None => Ok(Items(self.node.children())),
        }
    }

    #[inline(never)]
    fn tuple(self, length: usize) -> Result<Items<impl Iterator<Item = Node<'a>>>, Error> {
        let items = self.node.children();
        let bracketed = self.is_group(&["Vec2"]) || self.node.form() == Form::List;
        if !bracketed || items.clone().count() != length || items.clone().any(|item| item.key().is_some()) {
            return Err(self.must_be(&format!("{length} values in `(..)`, with no keys")));
        }
        Ok(Items(items))
    }

    #[inline(never)]
    fn fields(self, name: &str, keys: &[&str]) -> Result<Fields<'a, impl Iterator<Item = Node<'a>> + use<'a>>, Error> {
        let alias = if matches!(name, "Overrides" | "PhysicsChanges") { "Physics" } else { name };
        let word_alone = self.named && !self.node.has_brackets();
        if !(word_alone || self.is_group(&[name, alias])) || self.node.children().any(|item| item.key().is_none()) {
            let verdict = if self.node.index == 0 { "not a preset: it " } else { "" };
            let example: Vec<_> = keys.iter().take(3).map(|key| format!("{key}: ..")).collect();
            let (found, example) = (quote(self.node.text()), example.join(", "));
            return Err(de::Error::custom(format!("{verdict}is {found}, but must be keys and values: `({example})`")));
        }
        self.check_keys(name, keys)?;
        let left_out = |field: &Node| field.is("None") && field.key().is_some_and(|key| SECTIONS.contains(&key));
        Ok(Fields { rest: self.node.children().filter(move |field| !left_out(field)), value: self.node })
    }

    #[inline(never)]
    fn variant(self, words: &[&'static str]) -> Result<Variant<'a>, Error> {
        let typed = if self.node.form() == Form::Text { self.node.text().trim_matches('"') } else { self.node.name() };
        match words.iter().find(|word| word.eq_ignore_ascii_case(typed)) {
            Some(word) => Ok(Variant { word, reader: Self { named: true, ..self } }),
            None => {
                let (found, words) = (quote(self.node.text()), words.join(", "));
                Err(de::Error::custom(format!("is {found}, but must be one of {words}")))
            }
        }
    }

    fn check_keys(self, type_name: &str, known: &[&str]) -> Result<(), Error> {
        // The loop ends within `known.len()` rounds, however long the group is.
        for (index, child) in self.node.children().enumerate() {
            let key = child.key().unwrap_or_default();
            if !known.contains(&key) {
                let foreign = !self.node.children().any(|other| known.contains(&other.key().unwrap_or_default()));
                let verdict = if foreign && self.node.index == 0 { "not a preset: " } else { "" };
                return Err(
                    Fault::new(child.key_start(), format!("{verdict}{}", unknown_key(key, type_name, known))).into()
                );
            }
            if self.node.children().take(index).any(|earlier| earlier.key() == Some(key)) {
                return Err(Fault::new(child.key_start(), format!("repeated key `{key}`; keep only one")).into());
            }
        }
        Ok(())
    }
}

fn unknown_key(key: &str, type_name: &str, known: &[&str]) -> String {
    let nearest = nearest_word(key, known.iter().copied()).unwrap_or_default();
    match (Param::find(key), type_name) {
        (Ok(_), "Overrides") => format!("`{key}` belongs to the world, so a rope cannot override it"),
        (Ok(_), "Preset" | "Rope" | "Variant" | "VariantRope") => {
            format!("unknown key `{key}` here; it belongs inside `physics: (..)`")
        }
        (_, "Preset") if ["pixels_y_up", "metres_y_down", "metres_y_up"].contains(&key) => {
            "it is exported data in other units; open the preset that it came from".to_owned()
        }
        _ => format!("unknown key {}; the nearest known key is `{nearest}`", quote(key)),
    }
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Error;

    forward_to_deserialize_any! {
        <W: Visitor<'a>> i8 i16 i32 i64 u16 char bytes byte_buf unit unit_struct newtype_struct tuple_struct map
        identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value, Error> {
        Err(de::Error::custom("has a type that presets do not use"))
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match (self.node.is("true"), self.node.is("false")) {
            (false, false) => Err(self.must_be("true or false")),
            (on, _) => visitor.visit_bool(on),
        }
    }

    fn deserialize_u8<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u64(self.whole(u8::MAX.into())?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u64(self.whole(u32::MAX.into())?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_string(visitor)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.form() != Form::Text {
            return Err(self.must_be("text in double quotes"));
        }
        visitor.visit_string(lexer::string(self.node.text()).map_err(<Error as de::Error>::custom)?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.is("None") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.list()?)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.tuple(length)?)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(self.fields(name, keys)?)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.variant(words)?)
    }
}

struct Items<I>(I);

impl<'a, I: Iterator<Item = Node<'a>>> de::SeqAccess<'a> for Items<I> {
    type Error = Error;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|item| Reader::new(item).seed(seed)).transpose()
    }
}

struct Fields<'a, I> {
    rest: I,
    /// The field whose key was read last.
    value: Node<'a>,
}

impl<'a, I: Iterator<Item = Node<'a>>> Fields<'a, I> {
    /// Goes to the next field, and gives its key.
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        self.value = self.rest.next()?;
        Some(self.value.key().unwrap_or_default())
    }

    #[inline(never)]
    fn read<S: DeserializeSeed<'a>>(&self, seed: S) -> Result<S::Value, Error> {
        Reader::new(self.value).seed(seed)
    }
}

impl<'a, I: Iterator<Item = Node<'a>>> de::MapAccess<'a> for Fields<'a, I> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.advance().map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.read(seed)
    }
}

struct Variant<'a> {
    word: &'static str,
    reader: Reader<'a>,
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        seed.deserialize(self.word.into_deserializer()).map(|word| (word, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'a> {
    type Error = Error;

    #[inline(never)]
    fn unit_variant(self) -> Result<(), Error> {
        let alone = self.reader.node.children().next().is_none();
        if alone { Ok(()) } else { Err(self.reader.must_be(&format!("`{}` alone", self.word))) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        // `Keys(left: true)` is `Keys((left: true))`.
        self.reader.node.wrapped().map_or(self.reader, Reader::new).seed(seed)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_tuple(self.reader, length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_struct(self.reader, self.word, keys, visitor)
    }
}
