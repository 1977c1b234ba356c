//! Reads the MessagePack that [`pack`](super::pack()) writes.
//!
//! `rmp_serde`'s own reader offers every form of data to every type, so each type is compiled with code for forms that
//! it never has. That was half of the WebAssembly runtime. This reader accepts only the form that a type asks for.

use rmp::Marker;
use rmp::decode::{read_array_len, read_f64, read_int, read_map_len, read_str_from_slice};
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Error as _, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};

/// Room for the most deeply nested driver.
const MAX_DEPTH: usize = 200;
/// Far above any energy or force in a world, and small enough that a product of a few does not overflow.
const MAX_NUMBER: f64 = 1e60;

/// Reads a value. It fails on a number that no world holds, such as NaN, which saves a check on every field.
pub fn unpack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Error> {
    T::deserialize(&mut Reader { rest: bytes, depth: 0 })
}

/// One pointer wide, since the code for every field passes it on.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<de::value::Error>);

impl de::Error for Error {
    #[inline(never)]
    fn custom<T: std::fmt::Display>(cause: T) -> Self {
        Self(Box::new(de::value::Error::custom(cause)))
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    depth: usize,
}

#[inline(never)]
fn lacks(wanted: &str) -> Error {
    Error::custom(format!("{wanted} is missing"))
}

// These are kept out of line, or each type's code would have its own copy.
impl<'a> Reader<'a> {
    fn peek(&self) -> Marker {
        self.rest.first().map_or(Marker::Reserved, |&byte| Marker::from_u8(byte))
    }

    #[inline(never)]
    fn read<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    /// Takes a value that is only a marker, if it comes next.
    #[inline(never)]
    fn take(&mut self, marker: Marker) -> bool {
        let is_next = self.peek() == marker;
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    #[inline(never)]
    fn switch(&mut self) -> Result<bool, Error> {
        let is_on = self.take(Marker::True);
        if is_on || self.take(Marker::False) { Ok(is_on) } else { Err(lacks("true or false")) }
    }

    #[inline(never)]
    fn unsigned(&mut self) -> Result<u64, Error> {
        read_int(&mut self.rest).map_err(|_| lacks("a count"))
    }

    #[inline(never)]
    fn signed(&mut self) -> Result<i64, Error> {
        read_int(&mut self.rest).map_err(|_| lacks("a whole number"))
    }

    #[inline(never)]
    fn number(&mut self) -> Result<f64, Error> {
        let number = read_f64(&mut self.rest).map_err(|_| lacks("a number"))?;
        if number.abs() <= MAX_NUMBER {
            Ok(number)
        } else {
            Err(Error::custom(format!("it holds the number {number:e}")))
        }
    }

    #[inline(never)]
    fn text(&mut self) -> Result<&'a str, Error> {
        let (text, rest) = read_str_from_slice(self.rest).map_err(|_| lacks("a name"))?;
        self.rest = rest;
        Ok(text)
    }

    /// Goes into a list or a map, and gives how many items it has.
    #[inline(never)]
    fn open(&mut self, is_map: bool) -> Result<usize, Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Error::custom("it is nested too deeply"));
        }
        let count = if is_map { read_map_len(&mut self.rest) } else { read_array_len(&mut self.rest) };
        count.map(|count| count as usize).map_err(|_| lacks(if is_map { "a map" } else { "a list" }))
    }

    #[inline(never)]
    fn close(&mut self, unread: usize) -> Result<(), Error> {
        self.depth -= 1;
        if unread == 0 { Ok(()) } else { Err(Error::custom("a list is too long")) }
    }

    /// Passes over a value of any form.
    #[inline(never)]
    fn skip(&mut self) -> Result<(), Error> {
        use Marker::*;
        match self.peek() {
            Null if self.take(Null) => Ok(()),
            True | False => self.switch().map(drop),
            F64 => self.number().map(drop),
            U64 => self.unsigned().map(drop),
            FixStr(_) | Str8 | Str16 | Str32 => self.text().map(drop),
            marker @ (FixArray(_) | Array16 | Array32 | FixMap(_) | Map16 | Map32) => {
                let is_map = matches!(marker, FixMap(_) | Map16 | Map32);
                for _ in 0..self.open(is_map)? {
                    is_map.then(|| self.skip()).transpose()?;
                    self.skip()?;
                }
                self.close(0)
            }
            _ => self.signed().map(drop),
        }
    }
}

/// The methods for types that are read alike.
macro_rules! read_as {
    ($($visit:ident($read:ident): $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.$read()?)
        }
    )*)*};
}

impl<'a> de::Deserializer<'a> for &mut Reader<'a> {
    type Error = Error;

    read_as! {
        visit_bool(switch): deserialize_bool;
        visit_u64(unsigned): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        visit_i64(signed): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        visit_f64(number): deserialize_f64;
        visit_borrowed_str(text): deserialize_str deserialize_string deserialize_identifier;
    }

    forward_to_deserialize_any!(<W: Visitor<'a>> f32 char bytes byte_buf unit unit_struct);

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("it has a type that worlds do not use"))
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.take(Marker::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut items = Items { unread: self.open(false)?, reader: self };
        let value = visitor.visit_seq(&mut items)?;
        items.reader.close(items.unread).map(|()| value)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut items = Items { unread: self.open(true)?, reader: self };
        let value = visitor.visit_map(&mut items)?;
        items.reader.close(items.unread).map(|()| value)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    /// A variant is its name alone, or a map from its name to its contents.
    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        let has_contents = self.peek() == Marker::FixMap(1);
        has_contents.then(|| self.open(true)).transpose()?;
        let value = visitor.visit_enum(Variant { reader: self, has_contents })?;
        has_contents.then(|| self.close(0)).transpose().map(|_| value)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The inside of a list or a map.
struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    unread: usize,
}

impl Items<'_, '_> {
    fn take_one(&mut self) -> bool {
        self.unread.checked_sub(1).inspect(|&unread| self.unread = unread).is_some()
    }
}

impl<'a> de::SeqAccess<'a> for Items<'_, 'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        if self.take_one() { self.reader.read(seed).map(Some) } else { Ok(None) }
    }
}

impl<'a> de::MapAccess<'a> for Items<'_, 'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.reader.read(seed)
    }
}

struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    has_contents: bool,
}

impl<'r, 'a> Variant<'r, 'a> {
    fn contents(self) -> Result<&'r mut Reader<'a>, Error> {
        if self.has_contents { Ok(self.reader) } else { Err(lacks("a variant's data")) }
    }
}

impl<'a> de::EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        seed.deserialize(BorrowedStrDeserializer::new(self.reader.text()?)).map(|name| (name, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.has_contents { self.reader.skip() } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        self.contents()?.read(seed)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_seq(self.contents()?, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_map(self.contents()?, visitor)
    }
}
