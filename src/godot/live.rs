//! The live link, for a tuning resource.

use ::godot::prelude::*;

use super::tuning::values;
use crate::live::LiveLink;

#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
struct RopelabLiveLink {
    link: Option<LiveLink>,
}

#[godot_api]
impl RopelabLiveLink {
    /// Returns what went wrong, or nothing.
    #[func]
    fn watch(&mut self, path: String) -> String {
        crate::resident::stay_loaded();
        LiveLink::watch(&path).map(|link| self.link = Some(link)).err().map_or_else(String::new, |it| it.to_string())
    }

    /// Null if the file has not changed, a string if it cannot be read, and otherwise the resource's new properties.
    #[func]
    fn poll(&self) -> Variant {
        match self.link.as_ref().and_then(LiveLink::poll) {
            None => Variant::nil(),
            Some(Err(error)) => error.to_string().to_variant(),
            Some(Ok(preset)) => {
                let ropes = preset.scene.ropes.iter().map(|rope| {
                    let (physics, own) = (preset.physics.with(&rope.physics), &rope.physics);
                    values(&physics, |param| param.is_overridden(own), own.curves.is_some()).to_variant()
                });
                let mut properties = values(&preset.physics, |_| true, true);
                properties.set(&"rope_overrides".to_variant(), &ropes.collect::<VarArray>().to_variant());
                properties.to_variant()
            }
        }
    }
}
