//! The variants of the open preset: pinning, naming and promoting them, and their form in a file.

use std::collections::BTreeSet;

use super::content::{Content, Listed, MAX_VARIANTS, Variant};
use crate::analysis;
use crate::scene::{self, Invalid, Preset};

/// What the preset's tuning is called when a variant takes its place, if it had no name.
const FORMER: &str = "Former";

impl Content {
    /// The preset with its variants, as it is saved.
    pub fn whole(&self) -> Preset {
        let Listed { own_name, running, waiting } = &self.listed;
        Preset { tuning_name: own_name.clone(), variants: [&running[..], waiting].concat(), ..self.preset.clone() }
    }

    /// Whether the two would be saved alike.
    pub fn saves_as(&self, other: &Self) -> bool {
        self.preset == other.preset && self.listed == other.listed
    }

    pub fn own_name(&self) -> &str {
        if self.listed.own_name.is_empty() { "Preset" } else { &self.listed.own_name }
    }

    /// The names of the variants that are kept and do not run.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = &str> {
        self.listed.waiting.iter().map(|variant| variant.name.as_str())
    }

    fn free_slot(&self) -> Option<usize> {
        (1..=MAX_VARIANTS).find(|&slot| self.variants.iter().all(|variant| variant.slot != slot))
    }

    /// `wanted`, with a number after it if a tuning in another slot has that name.
    fn free_name(&self, wanted: &str, slot: usize) -> String {
        let wanted = Some(wanted.trim()).filter(|name| !name.is_empty()).unwrap_or("Variant");
        let others = || self.slots().filter(|found| found.0 != slot).map(|found| found.1).chain(self.waiting());
        let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        names.find(|name| others().all(|other| other != name)).unwrap_or_default()
    }

    /// Adds a variant. Without a name it gets a letter.
    pub fn pin(&mut self, name: Option<String>, preset: Preset) -> Result<(), Invalid> {
        let full = || Invalid::new("four are pinned already; remove one first").under("variants");
        let slot = self.free_slot().ok_or_else(full)?;
        let letter = || ('A'..='Z').map(String::from).find(|letter| self.free_name(letter, slot) == *letter);
        let name = self.free_name(&name.or_else(letter).unwrap_or_default(), slot);
        self.variants.push(Variant { slot, name, preset });
        Ok(())
    }

    pub fn rename(&mut self, slot: usize, name: &str) {
        let is_unnamed = slot == 0 && matches!(name.trim(), "" | "Preset");
        let name = if is_unnamed { String::new() } else { self.free_name(name, slot) };
        match self.variants.iter_mut().find(|variant| variant.slot == slot) {
            Some(variant) => variant.name = name,
            None if slot == 0 => self.listed.own_name = name,
            None => {}
        }
    }

    /// Deletes a variant. With the last one goes the name of the preset's own tuning, so that the file needs no
    /// newer format for it.
    pub fn unpin(&mut self, slot: usize) {
        self.variants.retain(|variant| variant.slot != slot);
        if self.variants.is_empty() && self.listed.waiting.is_empty() {
            self.listed.own_name.clear();
        }
    }

    /// Swaps a variant with the preset's own tuning. Each keeps its name.
    pub fn promote(&mut self, slot: usize) -> Result<(), Invalid> {
        let Some(variant) = self.variants.iter_mut().find(|variant| variant.slot == slot) else { return Ok(()) };
        let promoted = Preset { name: self.preset.name.clone(), ..analysis::variant(&self.preset, &variant.preset)? };
        variant.preset = std::mem::replace(&mut self.preset, promoted);
        let raised = std::mem::take(&mut variant.name);
        let lowered =
            std::mem::replace(&mut self.listed.own_name, if raised == FORMER { String::new() } else { raised });
        self.rename(slot, if lowered.is_empty() { FORMER } else { &lowered });
        Ok(())
    }

    /// Runs a waiting variant in place of the one in a slot, which then waits.
    pub fn swap_in(&mut self, waiting: usize, slot: usize) {
        let Some(place) = self.variants.iter().position(|variant| variant.slot == slot) else { return };
        if waiting < self.listed.waiting.len() {
            let Variant { name, preset, .. } = self.variants.remove(place);
            self.listed.waiting[..=waiting].rotate_right(1);
            self.listed.waiting.push(scene::Variant::between(name, &self.preset, &preset));
        }
    }

    /// Keeps the waiting variants in step with the deletion of ropes.
    pub(super) fn forget_ropes(&mut self, gone: &BTreeSet<usize>) {
        for variant in &mut self.listed.waiting {
            variant.ropes.retain(|it| !gone.contains(&it.rope));
            variant.ropes.iter_mut().for_each(|it| it.rope -= gone.range(..it.rope).count());
        }
    }

    /// Keeps the values of the waiting variants through an edit of the preset's own tuning, which was `before`.
    pub(super) fn rebase_waiting(&mut self, before: &Preset) -> Result<(), Invalid> {
        // Ropes are paired by place, and an edit that adds or deletes one retunes nothing.
        let is_retuned = before.scene.ropes.len() == self.preset.scene.ropes.len()
            && scene::Variant::between("", before, &self.preset) != scene::Variant::default();
        if is_retuned { analysis::rebase(&mut self.listed.waiting, before, &self.preset) } else { Ok(()) }
    }

    /// Gives free slots to waiting variants, and copies the preset's scene to all that run.
    pub(super) fn sync_variants(&mut self) -> Result<(), Invalid> {
        while let Some(slot) = self.free_slot().filter(|_| !self.listed.waiting.is_empty()) {
            let mut preset = self.preset.clone();
            self.listed.waiting[0].apply_to(&mut preset)?;
            self.variants.push(Variant { slot, name: self.listed.waiting.remove(0).name, preset });
        }
        for variant in &mut self.variants {
            variant.preset = analysis::variant(&self.preset, &variant.preset)?;
        }
        let listed = |variant: &Variant| scene::Variant::between(&variant.name, &self.preset, &variant.preset);
        self.listed.running = self.variants.iter().map(listed).collect();
        Ok(())
    }
}
