//! A preset in the fragment of an address: `#rope=`, then its RON, compressed with zlib and written in base64url.
//!
//! A browser never sends the fragment to the page's host. The checksum of zlib catches a link that was cut or altered.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::preset::PresetError;
use crate::scene::{Look, Preset};

const MARK: &str = "#rope=";
/// The percent escapes of the mark's signs, and of a line break. No character of base64url is ever escaped.
const ESCAPES: [(&str, &str); 5] = [("%23", "#"), ("%3D", "="), ("%20", " "), ("%0D", "\r"), ("%0A", "\n")];
/// The most characters after the mark. Browsers refuse an address that is much longer.
const MAX_LENGTH: usize = 500_000;
/// The most bytes of RON that a link may unpack to.
const MAX_TEXT: usize = 4 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("This is not a link to a rope, since it has no “{MARK}”.")]
    NoRope,
    #[error("The link is damaged. It may have been cut short, so copy the whole of it again.")]
    Damaged,
    #[error("The rope is too large for a link, which holds 500,000 characters and unpacks to 4 MiB. Send its file.")]
    TooLarge,
    #[error("The rope in the link does not load: {}", .0.cause())]
    Preset(#[from] PresetError),
}

/// The end of an address, from `#rope=` on.
#[derive(Clone, Debug, PartialEq)]
pub struct Link(String);

/// Takes out what names a file, and says whether there was any. The reader has no such file, and the maker of a link
/// must not choose a path for the reader's machine to open.
fn remove_pictures(preset: &mut Preset) -> bool {
    let mut had_any = preset.scene.backdrop.take().is_some() | preset.scene.level.take().is_some();
    for sprite in preset.scene.player.iter_mut().flat_map(|player| &mut player.sprite) {
        had_any |= !std::mem::take(&mut sprite.path).is_empty();
    }
    for look in preset.scene.ropes.iter_mut().filter_map(|rope| rope.look.as_mut()).chain([&mut preset.look]) {
        if let Look::Sprite { path } = look {
            had_any |= !std::mem::take(path).is_empty();
        }
    }
    had_any
}

impl Link {
    /// Also says whether pictures were left out.
    pub fn to(mut preset: Preset) -> Result<(Self, bool), LinkError> {
        let lost_pictures = remove_pictures(&mut preset);
        let text = preset.to_ron();
        let link = (text.len() <= MAX_TEXT).then(|| Self::packing(&text)).ok_or(LinkError::TooLarge)?;
        link.packed()?;
        Ok((link, lost_pictures))
    }

    fn packing(text: &str) -> Self {
        let mut bytes = Vec::new();
        ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut bytes).expect("it is all in memory");
        Self(format!("{MARK}{}", URL_SAFE_NO_PAD.encode(bytes)))
    }

    /// Finds the link in an address, whatever page that names. Mail or chat may have broken it into lines, escaped its
    /// signs, or taken in the punctuation after it.
    pub fn within(address: &str) -> Result<Self, LinkError> {
        let unescape = |text: String, (escape, sign): (&str, &str)| {
            text.replace(escape, sign).replace(&escape.to_lowercase(), sign)
        };
        let address = ESCAPES.into_iter().fold(address.to_owned(), unescape);
        let (_, rest) = address.split_once(MARK).ok_or(LinkError::NoRope)?;
        let is_base64url = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        Ok(Self(MARK.chars().chain(rest.chars().filter(|c| !c.is_whitespace()).take_while(is_base64url)).collect()))
    }

    pub fn fragment(&self) -> &str {
        &self.0
    }

    fn packed(&self) -> Result<&str, LinkError> {
        Some(&self.0[MARK.len()..]).filter(|packed| packed.len() <= MAX_LENGTH).ok_or(LinkError::TooLarge)
    }

    pub fn preset(&self) -> Result<Preset, LinkError> {
        let packed = URL_SAFE_NO_PAD.decode(self.packed()?).map_err(|_| LinkError::Damaged)?;
        let mut text = Vec::new();
        let unpacked = ZlibDecoder::new(&packed[..]).take(MAX_TEXT as u64 + 1).read_to_end(&mut text);
        match unpacked {
            Ok(1..=MAX_TEXT) => {}
            Ok(0) | Err(_) => return Err(LinkError::Damaged),
            Ok(_) => return Err(LinkError::TooLarge),
        }
        let mut preset = Preset::from_ron(str::from_utf8(&text).map_err(|_| LinkError::Damaged)?)?;
        remove_pictures(&mut preset);
        Ok(preset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::preset::GALLERY;
    use crate::scene::{Action, Take};

    #[test]
    fn every_built_in_preset_comes_back_from_its_link() {
        for &(_, name, _) in GALLERY {
            let preset = Preset::built_in(name).unwrap();
            let (link, _) = Link::to(preset.clone()).unwrap();
            let (first, second) = link.fragment().split_at(70);
            let mailed = format!(" https://example.org/ropes/?a=b{first}\r\n{second}\n");
            assert_eq!(Link::within(&mailed).unwrap().preset(), Ok(preset), "{name}");
        }
    }

    #[test]
    fn a_link_opens_as_chat_and_mail_pass_it_on() {
        let (link, _) = Link::to(Preset::default()).unwrap();
        let (first, second) = link.packed().unwrap().split_at(30);
        for mark in ["#rope=", "#rope%3D", "%23rope%3d"] {
            for end in ["", ".", ")", "].", ">, she said", "%3D%3D", "=", "%29", "”"] {
                for gap in ["", "%0D%0A", "%20"] {
                    let passed_on = format!("(https://example.org/{mark}{first}{gap}{second}{end}");
                    assert_eq!(Link::within(&passed_on).as_ref(), Ok(&link), "{passed_on}");
                }
            }
        }
    }

    /// Links that have been sent must go on opening. This one was made with Python's `zlib` and `base64`.
    #[test]
    fn the_format_stays_as_it_is() {
        let link = Link::within("#rope=eJzTyEvMTbVSUPI4vC0jVUlHoSCjsjgzudhKQSO9KLEss6TSSsHUwEBTEwAZww0O").unwrap();
        assert_eq!(link.preset(), Ok(Preset::from_ron("(name: \"Höhe\", physics: (gravity: 500))").unwrap()));
    }

    #[test]
    fn a_link_that_is_cut_or_altered_anywhere_never_gives_another_rope() {
        let (Link(whole), _) = Link::to(Preset::default()).unwrap();
        for place in MARK.len()..whole.len() {
            assert_eq!(Link(whole[..place].to_owned()).preset(), Err(LinkError::Damaged), "cut at {place}");
            for other in ["A", "é"].into_iter().filter(|&other| other != &whole[place..=place]) {
                let altered = Link([&whole[..place], other, &whole[place + 1..]].concat()).preset();
                assert!(altered == Err(LinkError::Damaged) || altered == Ok(Preset::default()), "altered at {place}");
            }
        }
    }

    #[test]
    fn a_link_past_either_limit_is_neither_made_nor_opened() {
        let padded = |length: usize| Link::packing(&format!("(){}", " ".repeat(length - 2))).preset();
        assert_eq!([padded(MAX_TEXT), padded(MAX_TEXT + 1)], [Ok(Preset::default()), Err(LinkError::TooLarge)]);
        assert_eq!(Link(format!("{MARK}{}", "A".repeat(MAX_LENGTH + 1))).preset(), Err(LinkError::TooLarge));

        let mut random = fastrand::Rng::with_seed(1);
        let point = |_| (0.0, Action::Point { to: (random.f64(), random.f64()).into(), seconds: random.f64() });
        let take = Take { seconds: 1.0, actions: (0..16_000).map(point).collect() };
        assert_eq!(Link::to(Preset { take: Some(take), ..Preset::default() }), Err(LinkError::TooLarge));
    }

    #[test]
    fn a_link_names_no_file() {
        let text = "(look: Sprite(path: \"/art/link.png\"), scene: (backdrop: (path: \"level.png\")))";
        let plain = Preset::from_ron("(look: Sprite(path: \"\"), scene: ())").unwrap();
        assert_eq!(Link::packing(text).preset(), Ok(plain.clone()));
        assert_eq!(Link::to(Preset::from_ron(text).unwrap()), Ok((Link::packing(&plain.to_ron()), true)));
    }
}
