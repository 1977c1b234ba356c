//! Writes MessagePack with named fields, byte for byte as `rmp_serde::to_vec_named` does.
//!
//! That writer can fail at every field, and compiles each type twice, which came to a tenth of the WebAssembly
//! runtime. This one writes only to memory, so a field is two calls with nothing to check.

use std::convert::Infallible;
use std::fmt;

use rmp::encode::{self, ByteBuf};
use serde::ser::{self, Serialize};

/// Writes a value whose lists and maps all know their lengths.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut writer = Writer(ByteBuf::new());
    let Ok(()) = value.serialize(&mut writer);
    writer.0.into_vec()
}

struct Writer(ByteBuf);

/// It has no values, so the compiler drops every check for it.
#[derive(Debug, thiserror::Error)]
enum Never {}

impl ser::Error for Never {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        unreachable!("a world is plain data, but {cause}")
    }
}

type Written<T = ()> = Result<T, Never>;

fn in_memory<T>(written: Result<T, encode::ValueWriteError<Infallible>>) -> Written {
    let Ok(_) = written;
    Ok(())
}

// These are kept out of line, or each field would have its own copy.
impl Writer {
    #[inline(never)]
    fn open(&mut self, is_map: bool, length: Option<usize>) -> Written<&mut Self> {
        let length = length.expect("a world's lists know their lengths") as u32;
        let write = if is_map { encode::write_map_len } else { encode::write_array_len };
        in_memory(write(&mut self.0, length)).map(|()| self)
    }

    /// A variant that has contents is a map from its name to those.
    #[inline(never)]
    fn variant(&mut self, name: &str) -> Written<&mut Self> {
        self.open(true, Some(1))?.put(name).map(|()| self)
    }

    #[inline(never)]
    fn put<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        value.serialize(self)
    }

    #[inline(never)]
    fn field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Written {
        self.put(key).and_then(|()| self.put(value))
    }
}

/// The methods for types that one function of `rmp` writes.
macro_rules! write_with {
    ($($write:ident: $($method:ident($type:ty))*;)*) => {$($(
        #[inline(never)]
        fn $method(self, value: $type) -> Written {
            in_memory(encode::$write(&mut self.0, value.into()))
        }
    )*)*};
}

impl ser::Serializer for &mut Writer {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    write_with! {
        write_uint: serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64);
        write_sint: serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64);
        write_f32: serialize_f32(f32);
        write_f64: serialize_f64(f64);
        write_str: serialize_str(&str);
        write_bin: serialize_bytes(&[u8]);
    }

    fn serialize_bool(self, value: bool) -> Written {
        let Ok(()) = encode::write_bool(&mut self.0, value);
        Ok(())
    }

    fn serialize_char(self, value: char) -> Written {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    #[inline(never)]
    fn serialize_unit(self) -> Written {
        let Ok(()) = encode::write_nil(&mut self.0);
        Ok(())
    }

    fn serialize_none(self) -> Written {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.put(value)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.open(false, Some(0)).map(drop)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Written {
        self.put(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        self.put(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, name: &str, value: &T) -> Written {
        self.variant(name)?.put(value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Written<Self> {
        self.open(false, length)
    }

    fn serialize_tuple(self, length: usize) -> Written<Self> {
        self.open(false, Some(length))
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Written<Self> {
        self.open(false, Some(length))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &str, length: usize) -> Written<Self> {
        self.variant(name)?.open(false, Some(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Written<Self> {
        self.open(true, length)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Written<Self> {
        self.open(true, Some(length))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &str, length: usize) -> Written<Self> {
        self.variant(name)?.open(true, Some(length))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The inside of each kind of list or map. Its length came first, so nothing marks its end.
macro_rules! write_items {
    ($($kind:ident: $($method:ident($($key:ident)?) by $write:ident),*;)*) => {$(
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = Never;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Written {
                self.$write($($key,)? value)
            })*

            fn end(self) -> Written {
                Ok(())
            }
        }
    )*};
}

write_items! {
    SerializeSeq: serialize_element() by put;
    SerializeTuple: serialize_element() by put;
    SerializeTupleStruct: serialize_field() by put;
    SerializeTupleVariant: serialize_field() by put;
    SerializeMap: serialize_key() by put, serialize_value() by put;
    SerializeStruct: serialize_field(key) by field;
    SerializeStructVariant: serialize_field(key) by field;
}

#[cfg(test)]
mod tests {
    use super::pack;
    use crate::scene::Preset;

    #[test]
    fn it_writes_what_rmp_serde_does() {
        let every_key = Preset::from_ron(include_str!("../../../tests/files/version-3.ron")).unwrap();
        let other_forms = (std::collections::BTreeMap::from([(-200_i64, u64::MAX)]), (), 'é', Ok::<_, ()>(0.5_f32));
        let value = (every_key, other_forms);
        assert_eq!(pack(&value), rmp_serde::to_vec_named(&value).unwrap());
    }
}
