//! Saying why an edit was refused, in the window's names for things and not the file's.

use crate::scene::Invalid;

/// The lists of a scene, each with what one of its items is called.
const LISTS: [(&str, &str); 7] = [
    ("ropes", "Rope"),
    ("anchors", "Anchor"),
    ("weights", "Weight"),
    ("obstacles", "Obstacle"),
    ("zones", "Zone"),
    ("bodies", "Body"),
    ("attachments", "Attachment"),
];
/// Keys whose faults read as those of the item itself.
const UNSPOKEN: [&str; 5] = ["scene", "shape", "points", "a", "b"];

pub fn in_words(Invalid { place, cause }: &Invalid) -> String {
    let item = place.split('.').find_map(|part| {
        let (list, index) = part.strip_suffix(']')?.split_once('[')?;
        Some(format!("{} {index}", LISTS.iter().find(|entry| entry.0 == list)?.1))
    });
    let key = place.rsplit('.').next().and_then(|part| part.split('[').next()).unwrap_or_default();
    let key = (!UNSPOKEN.contains(&key) && LISTS.iter().all(|entry| entry.0 != key)).then(|| key.replace('_', " "));
    match (item, key) {
        (Some(item), Some(key)) => format!("{item}’s {key} {cause}."),
        (Some(item), None) => format!("{item} {cause}."),
        (None, Some(key)) if key == "solver" => format!("The solver {cause}."),
        (None, Some(_)) => format!("{place}: {cause}"),
        (None, None) => format!("The scene {cause}."),
    }
}
