//! A world as bytes, for saved games and for rollback over a network.
//!
//! | Part | Holds |
//! |---|---|
//! | [`MAGIC`], [`FORMAT`] | what the bytes are |
//! | a length, and that many bytes | the [`State`]: what the world is, in a form that every later release reads |
//! | the release's version and a zero, and then the rest | the [`Memory`], which every other release skips |
//! | a CRC-32 | of all before it |
//!
//! The numbers are 32 bits, little end first. The state and the memory are MessagePack with named fields.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::drawing::Drawing;
use super::stepping::World;
use crate::scene::RopeId;
use crate::sim::control::Controls;
use crate::sim::event::Event;
use crate::sim::saved::{FormatOne, State, pack, unpack};
use crate::sim::space::Space;

const MAGIC: &[u8; 8] = b"ropelab\0";
/// Raise it when an earlier release would misread the bytes.
const FORMAT: u32 = 2;
const RELEASE: &[u8] = concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes();
/// Several times a world with the most nodes.
const MAX_BYTES: usize = 1 << 28;

/// Why bytes are not a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// They do not start as a saved world does.
    #[error("the bytes are not a saved ropelab world")]
    NotAWorld,
    /// There are more than 256 MiB.
    #[error("there are {0} bytes, but a saved world has at most {MAX_BYTES}")]
    TooLarge(usize),
    /// A later release wrote them, in this format.
    #[error("the world was saved by a newer ropelab, in format {0}; this one reads up to format {FORMAT}")]
    Newer(u32),
    /// They were changed or cut short.
    #[error("the saved world is damaged: {0}")]
    Damaged(String),
}

impl LoadError {
    fn misfit(part: &str) -> Self {
        Self::Damaged(format!("{part} does not fit the rest"))
    }
}

/// The world exactly as this release holds it, with the solver's warm starts, so that it goes on bit for bit.
/// Its types may change freely.
#[derive(Serialize, Deserialize)]
struct Memory<'a> {
    /// The C interface's unit of length: 1, or the pixels in a metre.
    pixels_per_unit: f64,
    space: Cow<'a, Space>,
    controls: Cow<'a, Controls>,
    preset_ropes: Cow<'a, [RopeId]>,
    owed: f64,
    drawing: Cow<'a, Drawing>,
    events: Cow<'a, [Event]>,
}

impl World {
    /// The whole state, which [`World::from_bytes`] reads on any platform. It takes about 230 bytes a node.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.save_with_unit(1.0)
    }

    /// Reads what [`World::to_bytes`] or `ropelab_save` wrote, in this release or an earlier one. In the release
    /// that wrote them, the same calls go on to give the same bits as in the world that was saved.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::load_with_unit(bytes).map(|(world, _)| world)
    }

    pub(crate) fn save_with_unit(&self, pixels_per_unit: f64) -> Vec<u8> {
        let Self { space, controls, preset_ropes, owed, drawing, events } = self;
        let state = pack(&State {
            pixels_per_unit,
            things: space.to_saved(),
            controls: controls.to_saved(),
            preset_ropes: preset_ropes.to_vec(),
            step_fraction: *owed,
            events: events.clone(),
        });
        let memory = pack(&Memory {
            pixels_per_unit,
            space: Cow::Borrowed(space),
            controls: Cow::Borrowed(controls),
            preset_ropes: Cow::Borrowed(preset_ropes),
            owed: *owed,
            drawing: Cow::Borrowed(drawing),
            events: Cow::Borrowed(events),
        });
        let [format, length] = [FORMAT, state.len() as u32].map(u32::to_le_bytes);
        let mut bytes = [MAGIC.as_slice(), &format, &length, &state, RELEASE, &memory].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub(crate) fn check_saved_size(bytes: usize) -> Result<(), LoadError> {
        if bytes <= MAX_BYTES { Ok(()) } else { Err(LoadError::TooLarge(bytes)) }
    }

    pub(crate) fn load_with_unit(bytes: &[u8]) -> Result<(Self, f64), LoadError> {
        Self::check_saved_size(bytes.len())?;
        match unframe(bytes)? {
            (1, contents) => Self::from_state(decode::<FormatOne>(contents)?.migrate().map_err(LoadError::misfit)?),
            (FORMAT, contents) => {
                let (state, rest) = split_state(contents).ok_or_else(|| LoadError::misfit("the length"))?;
                // Two builds from between releases have one version, but may not read each other's memory.
                let remembered = rest.strip_prefix(RELEASE).and_then(|memory| Self::from_memory(memory).ok());
                remembered.map_or_else(|| Self::from_state(decode(state)?), Ok)
            }
            (0, _) => Err(LoadError::NotAWorld),
            (newer, _) => Err(LoadError::Newer(newer)),
        }
    }

    fn from_state(state: State) -> Result<(Self, f64), LoadError> {
        let mut world = Self {
            space: Space::from_saved(state.things).map_err(LoadError::misfit)?,
            controls: Controls::from_saved(state.controls),
            preset_ropes: state.preset_ropes.into(),
            owed: state.step_fraction,
            drawing: Drawing::default(),
            events: state.events,
        };
        world.controls.costume.iter().for_each(|costume| costume.mark_worn(&mut world.space));
        world.checked(state.pixels_per_unit)
    }

    fn from_memory(bytes: &[u8]) -> Result<(Self, f64), LoadError> {
        let Memory { pixels_per_unit, space, controls, preset_ropes, owed, drawing, events } = decode(bytes)?;
        let (mut space, controls, drawing) = (space.into_owned(), controls.into_owned(), drawing.into_owned());
        space.finish_loading().map_err(LoadError::misfit)?;
        let (preset_ropes, events) = (preset_ropes.into(), events.into_owned());
        Self { space, controls, preset_ropes, owed, drawing, events }.checked(pixels_per_unit)
    }

    /// Checks all of a loaded world but its space.
    fn checked(self, pixels_per_unit: f64) -> Result<(Self, f64), LoadError> {
        if !self.controls.suit(&self.space) {
            return Err(LoadError::misfit("a driver, a load, the take or the pointer"));
        }
        if !(pixels_per_unit > 0.0 && (0.0..=1.0).contains(&self.owed) && self.drawing.is_in_order()) {
            return Err(LoadError::misfit("the frame"));
        }
        Ok((self, pixels_per_unit))
    }
}

/// The format number and what follows it, if the checksum is right.
fn unframe(bytes: &[u8]) -> Result<(u32, &[u8]), LoadError> {
    let framed = bytes.strip_prefix(MAGIC).ok_or(LoadError::NotAWorld)?;
    let parts = framed.split_first_chunk().and_then(|(format, rest)| Some((format, rest.split_last_chunk()?)));
    let whole = parts.filter(|(_, (_, sum))| crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() == **sum);
    let (format, (contents, _)) = whole.ok_or_else(|| LoadError::Damaged("it was changed or cut short".into()))?;
    Ok((u32::from_le_bytes(*format), contents))
}

fn split_state(contents: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = contents.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

fn decode<'a, T: Deserialize<'a>>(part: &'a [u8]) -> Result<T, LoadError> {
    unpack(part).map_err(|error| LoadError::Damaged(error.to_string()))
}
