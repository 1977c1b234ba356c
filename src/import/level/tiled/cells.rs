//! The cells of a tile layer, in each of the ways that Tiled packs them.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

pub enum Cells {
    Listed(Vec<u32>),
    /// CSV or base64.
    Text(String),
}

/// By hand, since an untagged enum would first copy each cell into a form eight times its size.
impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Cells;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tiles, or base64")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Cells, E> {
                Ok(Cells::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Cells, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Cells::Listed)
            }
        }
        from.deserialize_any(Either)
    }
}

impl Cells {
    /// The global tile id of each cell, row by row. There must be `count`, and no more than that are unpacked.
    pub fn unpack(&self, encoding: Option<&str>, compression: &str, count: usize) -> Result<Cow<'_, [u32]>, String> {
        let cells = match (self, encoding) {
            (Self::Listed(cells), _) => Cow::from(cells),
            (Self::Text(text), Some("base64")) => from_base64(text, compression, count)?.into(),
            (Self::Text(text), None | Some("csv")) => {
                let items = text.split(',').map(str::trim_ascii).filter(|item| !item.is_empty());
                let id = |item: &str| item.parse().map_err(|_| format!("has `{item:.20}` in place of a tile's number"));
                items.map(id).collect::<Result<Vec<_>, _>>()?.into()
            }
            (_, Some(other)) => return Err(format!("has the unknown encoding {other:?}")),
        };
        match cells.len() {
            found if found < count => Err(format!("has {found} cells, but its size calls for {count}")),
            found if found > count => Err(format!("has more than the {count} cells that its size calls for")),
            _ => Ok(cells),
        }
    }
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let damaged = |error: &dyn fmt::Display| format!("is damaged: {error}");
    let packed = STANDARD.decode(String::from_iter(text.split_ascii_whitespace())).map_err(|error| damaged(&error))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        other => return Err(format!("has the unknown compression {other:?}")),
    };
    let mut bytes = Vec::new();
    unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
