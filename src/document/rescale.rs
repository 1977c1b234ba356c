//! Rescaling the preset together with all of its variants.

use super::content::Content;
use crate::scene::{GameScale, Invalid};

impl Content {
    /// Each item keeps its id, and each variant its slot.
    pub(super) fn rescaled(&self, scale: GameScale) -> Result<Self, Invalid> {
        let mut new = Self { ids: self.ids.clone(), ..Self::new(scale.apply_to(&self.whole())?) };
        new.variants.iter_mut().zip(&self.variants).for_each(|(new, old)| new.slot = old.slot);
        Ok(new)
    }
}
