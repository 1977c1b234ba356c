//! What edits change: the preset and its variants.

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::ids::{ItemId, index_of};
use super::item::Item;
use super::remove::Removal;
use crate::math::Vec2;
use crate::scene::{self, Invalid, Preset, SceneIds};
use crate::sim::RopeId;

/// How many variants can run beside the preset.
pub const MAX_VARIANTS: usize = 4;

/// Another tuning, run on the preset's scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// From 1 to [`MAX_VARIANTS`], for as long as it is pinned. It picks the colour.
    pub slot: usize,
    pub name: String,
    pub preset: Preset,
}

/// The variants as a file has them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Listed {
    /// What the preset's own tuning is called, if anything.
    pub own_name: String,
    /// Made from [`Content::variants`] after each edit.
    pub running: Vec<scene::Variant>,
    /// Those for which there is no slot. They are kept, and run when one comes free.
    pub waiting: Vec<scene::Variant>,
}

/// The preset and its variants. Each has a slot, and the preset's is 0.
///
/// An edit may change the scene's items in place, and add items at the end of a list. It must delete with
/// [`Content::remove`], which keeps the ids in step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    /// Its own list of variants is empty: see [`Content::whole`].
    pub preset: Preset,
    pub variants: Vec<Variant>,
    #[serde(default)]
    pub(super) listed: Listed,
    /// The ids of the scene's items, which the variants share.
    #[serde(skip)]
    pub(super) ids: SceneIds,
}

impl Content {
    /// Takes a valid preset apart from its variants, and numbers its items by index.
    pub fn new(mut preset: Preset) -> Self {
        let (own_name, waiting) = (std::mem::take(&mut preset.tuning_name), std::mem::take(&mut preset.variants));
        let listed = Listed { own_name, running: Vec::new(), waiting };
        let mut content = Self { ids: SceneIds::by_place(&preset.scene), preset, variants: Vec::new(), listed };
        // A variant that did not fit the scene would stay waiting, and the first edit would report it.
        content.sync_variants().ok();
        content
    }

    /// The slot, name and preset of everything that runs, the preset first.
    pub fn slots(&self) -> impl Iterator<Item = (usize, &str, &Preset)> {
        let variants = self.variants.iter().map(|variant| (variant.slot, variant.name.as_str(), &variant.preset));
        [(0, self.own_name(), &self.preset)].into_iter().chain(variants)
    }

    pub fn presets(&self) -> impl Iterator<Item = &Preset> {
        self.slots().map(|(_, _, preset)| preset)
    }

    pub fn name(&self, slot: usize) -> &str {
        self.slots().find(|found| found.0 == slot).map_or("", |found| found.1)
    }

    /// The variant in a slot, or else the preset.
    pub fn tuning(&self, slot: usize) -> &Preset {
        self.slots().find(|found| found.0 == slot).map_or(&self.preset, |found| found.2)
    }

    pub fn tuning_mut(&mut self, slot: usize) -> &mut Preset {
        self.variants
            .iter_mut()
            .find(|variant| variant.slot == slot)
            .map_or(&mut self.preset, |variant| &mut variant.preset)
    }

    pub fn ids(&self) -> &SceneIds {
        &self.ids
    }

    pub fn id_of(&self, item: Item) -> Option<ItemId> {
        ItemId::of(item, &self.ids)
    }

    /// Where an item now is, unless it has been deleted.
    pub fn find(&self, id: ItemId) -> Option<Item> {
        id.find(&self.ids).filter(|item| item.is_in(&self.preset.scene))
    }

    pub fn rope_index(&self, id: RopeId) -> Option<usize> {
        index_of(&self.ids.ropes, id)
    }

    /// Deletes an item from the preset and from every variant. A rope or a body takes its attachments with it.
    pub fn remove(&mut self, id: ItemId) {
        self.remove_all(self.find(id));
    }

    pub fn remove_all(&mut self, items: impl IntoIterator<Item = Item>) {
        let items = Vec::from_iter(items);
        self.forget_ropes(
            &items.iter().filter_map(|item| if let Item::Rope(rope) = item { Some(*rope) } else { None }).collect(),
        );
        let removal = Removal::of(items, &self.preset.scene);
        removal.apply_to_ids(&mut self.ids);
        self.presets_mut().for_each(|preset| removal.apply_to(preset));
    }

    /// Deletes what the last import of a level added.
    pub fn remove_level(&mut self) {
        let obstacles = self.preset.scene.obstacles.iter().enumerate();
        self.remove_all(Vec::from_iter(
            obstacles.filter(|(_, it)| it.imported).map(|(index, _)| Item::Obstacle(index)),
        ));
        self.preset.scene.level = None;
    }

    /// Adds a copy of a group to the preset and to every variant, so that each copied rope keeps its tunings.
    pub fn duplicate(&mut self, group: &Group, by: Vec2) {
        self.presets_mut().for_each(|preset| group.duplicate(&mut preset.scene, by));
    }

    fn presets_mut(&mut self) -> impl Iterator<Item = &mut Preset> {
        [&mut self.preset].into_iter().chain(self.variants.iter_mut().map(|variant| &mut variant.preset))
    }

    /// Lays again each rope that an edit has parted from its anchors or the player.
    pub(super) fn lay_to_holders(&mut self, before: &Self) -> Result<(), Invalid> {
        let old = &before.preset.scene;
        let old_anchor = |index: usize| old.anchors.get(index_of(&before.ids.anchors, *self.ids.anchors.get(index)?)?);
        self.preset.scene.follow_sprite(old.player.as_ref(), old_anchor);
        self.preset.validate()?;
        let ropes = self.ids.ropes.iter().take(self.preset.scene.ropes.len()).enumerate();
        let ropes = ropes.filter_map(|(index, &id)| Some((before.rope_index(id)?, index)));
        self.preset.scene.lay_to_holders(&self.preset.physics, &before.preset.scene, ropes);
        Ok(())
    }

    /// Validates the preset, and copies its scene to every variant.
    pub(super) fn validate_and_sync(&mut self) -> Result<(), Invalid> {
        self.preset.validate()?;
        self.sync_variants()?;
        if self.variants.is_empty() { Ok(()) } else { self.whole().validate() }
    }
}
