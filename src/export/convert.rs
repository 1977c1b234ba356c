//! What `ron` and `json` share: a preset cut down to its physics, in metres, or y-up.
//!
//! Converted data sits under one key that names its convention, such as `metres_y_up`. A reader
//! that expects any other convention, ropelab included, finds none of the keys that it wants.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::text::Stem;
use super::unsupported::Notes;
use crate::params::Physics;
use crate::scene::{Invalid, Preset, Scene};

/// Each convention's key, whether it is in metres, and whether y points up.
pub(super) const CONVENTIONS: [(&str, bool, bool); 3] =
    [("pixels_y_up", false, true), ("metres_y_down", true, false), ("metres_y_up", true, true)];

/// A `ron` or `json` export in metres or y-up, as `ron::from_str` or `serde_json::from_str` reads it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Converted {
    #[serde(default, deserialize_with = "present")]
    pixels_y_up: Option<Preset>,
    #[serde(default, deserialize_with = "present")]
    metres_y_down: Option<Preset>,
    #[serde(default, deserialize_with = "present")]
    metres_y_up: Option<Preset>,
}

fn present<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Preset>, D::Error> {
    Preset::deserialize(from).map(Some)
}

impl Converted {
    /// The preset in pixels with y down again. Lengths that were in metres may differ in their last bit.
    pub fn into_preset(self) -> Result<Preset, Invalid> {
        let found = [self.pixels_y_up, self.metres_y_down, self.metres_y_up].into_iter().zip(CONVENTIONS);
        let mut found = found.filter_map(|(preset, convention)| Some((preset?, convention)));
        let (Some((mut preset, (_, metres, y_up))), None) = (found.next(), found.next()) else {
            let keys = CONVENTIONS.map(|(key, ..)| key).join(", ");
            return Err(Invalid::new(format!("must have exactly one of the keys {keys}")).under("the file"));
        };
        let had_no_scene = preset.scene == Scene::hanging_rope(preset.physics.spring_equilibrium);
        if metres {
            let pixels_per_metre = preset.physics.pixels_per_metre;
            preset.scale_lengths(|metres| metres * pixels_per_metre);
        }
        if y_up {
            flip(&mut preset);
        }
        if had_no_scene {
            preset.scene = Scene::hanging_rope(preset.physics.spring_equilibrium);
        }
        preset.validate().map(|()| preset)
    }
}

/// The data to write, and the key and file name that say what form it is in.
pub(super) struct Data {
    pub preset: Preset,
    pub physics_only: bool,
    /// The key that it goes under, unless it is an ordinary preset.
    pub convention: Option<&'static str>,
    /// The file's name without its extension.
    pub name: String,
    pub notes: Notes,
}

/// A preset without its scene, look and take, which is still a preset.
#[derive(Serialize)]
#[serde(rename = "Preset")]
struct Tuning<'a> {
    version: u32,
    name: &'a str,
    description: &'a str,
    physics: &'a Physics,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a> {
    Whole(&'a Preset),
    Tuning(Tuning<'a>),
}

impl Data {
    pub fn new(original: &Preset, stem: &Stem, options: &Options) -> Self {
        let mut preset = original.clone();
        if options.metres {
            preset.scale_lengths(|pixels| pixels / original.physics.pixels_per_metre);
        }
        if options.y_up {
            flip(&mut preset);
        }
        let wanted = |&(_, metres, y_up): &(&str, bool, bool)| (metres, y_up) == (options.metres, options.y_up);
        let convention = CONVENTIONS.into_iter().find(wanted).map(|(key, ..)| key);
        let parts = [Some(stem.kebab()), options.physics_only.then(|| "physics".into()), convention.map(Into::into)];
        let name = parts.into_iter().flatten().collect::<Vec<String>>().join(".");
        Self { preset, physics_only: options.physics_only, convention, name, notes: notes(original, options) }
    }

    /// The preset, or as much of it as was asked for.
    pub fn body(&self) -> impl Serialize {
        let Preset { name, description, physics, .. } = &self.preset;
        if self.physics_only {
            Body::Tuning(Tuning { version: Preset::VERSION, name, description, physics })
        } else {
            Body::Whole(&self.preset)
        }
    }

    /// The body under its convention's key, if it has one.
    pub fn marked(&self) -> Option<impl Serialize> {
        self.convention.map(|key| BTreeMap::from([(key, self.body())]))
    }
}

fn notes(preset: &Preset, options: &Options) -> Notes {
    let mut notes = Notes::default();
    if options.physics_only {
        let take = if preset.take.is_some() { ", the recorded take" } else { "" };
        notes.add(format!("The scene{take} and the look are left out."));
        if preset.scene.ropes.iter().any(|rope| !rope.physics.is_empty()) {
            notes.add("Ropes with values of their own lose them, since those are part of the scene.");
        }
        notes.lacks_variants(preset);
    } else {
        notes.lacks_pictures(preset);
    }
    if options.metres {
        notes.add("Lengths are metres. `pixels_per_metre` is the scale that was used.");
    }
    if options.y_up {
        notes.add("y points up, so a `gravity` below 0 pulls down and angles turn anticlockwise.");
    }
    if options.metres || options.y_up {
        notes.add("The workbench does not open converted data, so keep the preset.");
    }
    notes
}

/// Mirrors between y-down and y-up. Gravity stays the acceleration along +y.
fn flip(preset: &mut Preset) {
    preset.physics.gravity = 0.0 - preset.physics.gravity;
    for gravity in preset.variants.iter_mut().filter_map(|variant| variant.physics.gravity.as_mut()) {
        *gravity = 0.0 - *gravity;
    }
    preset.scene.flip();
    for (_, action) in preset.take.iter_mut().flat_map(|take| &mut take.actions) {
        action.vectors_mut().into_iter().for_each(|vector| *vector = vector.flipped());
    }
}
