use std::io::Write;

use image::Rgba;

use super::*;
use crate::math::Vec2;
use crate::scene::{Preset, Sprite};

fn read(name: &str, bytes: &[u8]) -> Result<SpriteSheet, String> {
    SpriteSheet::read(Path::new(name), Ok(bytes.to_vec()))
}

fn as_png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Little-endian numbers, each with its width in bytes.
fn numbers(numbers: &[(i64, usize)]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&(number, width)| number.to_le_bytes().into_iter().chain(std::iter::repeat(0)).take(width))
        .collect()
}

/// A block that starts with its own length.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    [numbers(&[(parts.concat().len() as i64 + 4, 4)]), parts.concat()].concat()
}

fn text(text: &str) -> Vec<u8> {
    [numbers(&[(text.len() as i64, 2)]), text.into()].concat()
}

fn layer(name: &str, flags: i64, kind: i64, level: i64) -> Vec<u8> {
    sized(&[&numbers(&[(0x2004, 2), (flags, 2), (kind, 2), (level, 2), (0, 6), (255, 4)]), &text(name), &[0; 4]])
}

/// A block of 4 × 10 px in one colour.
fn cel(layer: i64, (x, y): (i64, i64), opacity: i64, colour: [u8; 4]) -> Vec<u8> {
    let mut pixels = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    pixels.write_all(&colour.repeat(40)).unwrap();
    let head = [(0x2005, 2), (layer, 2), (x, 2), (y, 2), (opacity, 1), (2, 9), (4, 2), (10, 2)];
    sized(&[&numbers(&head), &pixels.finish().unwrap()])
}

fn aseprite((width, height): (i64, i64), frames: &[(i64, Vec<Vec<u8>>)]) -> Vec<u8> {
    let header = numbers(&[(0, 4), (0xa5e0, 2), (frames.len() as i64, 2), (width, 2), (height, 2), (32, 2), (1, 114)]);
    let frame = |(milliseconds, chunks): &(i64, Vec<Vec<u8>>)| {
        sized(&[&numbers(&[(0xf1fa, 2), (chunks.len() as i64, 2), (*milliseconds, 8)]), &chunks.concat()])
    };
    [header, frames.iter().flat_map(frame).collect()].concat()
}

const RED: [u8; 4] = [255, 0, 0, 255];

/// Four frames of 12 × 16 px, with tags, a slice, a hidden group and a reference layer.
pub fn hero() -> Vec<u8> {
    let tag = |name, from, to, direction| [numbers(&[(from, 2), (to, 2), (direction, 13)]), text(name)].concat();
    let tags = [tag("run_attack", 0, 1, 0), tag("Hero Idle", 0, 0, 0), tag("Run", 1, 3, 2), tag("fall", 2, 3, 1)];
    let key = |frame, x, y| numbers(&[(frame, 4), (x, 4), (y, 4), (2, 4), (2, 4), (1, 4), (0, 4)]);
    let first = vec![
        layer("Body", 1, 0, 0),
        layer("Hidden group", 0, 1, 0),
        layer("Sketch", 1, 0, 1),
        layer("Photo", 0x41, 0, 0),
        sized(&[&numbers(&[(0x2018, 2), (tags.len() as i64, 10)]), &tags.concat()]),
        sized(&[&numbers(&[(0x2022, 2), (2, 4), (2, 8)]), &text("hair"), &key(0, 3, 6), &key(2, 4, 4)]),
        cel(0, (4, 6), 255, RED),
        cel(2, (0, 0), 255, [0, 255, 0, 255]),
        cel(3, (8, 0), 255, [0, 0, 255, 255]),
    ];
    let later = [(80, (4, 5), 255), (120, (5, 4), 255), (80, (4, 5), 51)];
    let later = later.map(|(milliseconds, at, opacity)| (milliseconds, vec![cel(0, at, opacity, RED)]));
    aseprite((12, 16), &[&[(500, first)][..], &later].concat())
}

#[test]
fn an_aseprite_file_gives_its_visible_layers_its_times_its_tags_and_its_pivots() {
    let sheet = read("hero.aseprite", &hero()).unwrap();
    let Sprite { frame_size, frame_seconds, animations, .. } = &sheet.sprite;
    assert_eq!((*frame_size, &frame_seconds[..]), ((12, 16), &[0.5, 0.08, 0.12, 0.08][..]));
    assert_eq!(
        [&animations.idle[..], &animations.run, &animations.fall, &animations.jump],
        [&[0][..], &[1, 2, 3, 2], &[3, 2], &[]]
    );
    assert_eq!(
        sheet.marks,
        [("hair".to_owned(), [(4.0, 6.0), (4.0, 6.0), (5.0, 4.0), (5.0, 4.0)].map(Vec2::from).into())]
    );
    let drawn = |frame| sheet.drawn_area(&sheet.sprite, frame).map(|area| [area.min, area.max].map(<(f64, f64)>::from));
    assert_eq!([drawn(0), drawn(2)], [Some([(4.0, 6.0), (8.0, 16.0)]), Some([(5.0, 4.0), (9.0, 14.0)])]);
    let (x, y) = sheet.corner(&sheet.sprite, 3).unwrap();
    assert_eq!(sheet.picture[(x + 5, y + 8)], Rgba([255, 0, 0, 51]));
}

#[test]
fn a_damaged_aseprite_file_never_panics() {
    let (whole, mut dice) = (hero(), fastrand::Rng::with_seed(1));
    for length in 0..whole.len() {
        assert!(read("cut.ase", &whole[..length]).is_err_and(|error| error.contains("cut.ase")), "{length}");
    }
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        // The size of a frame stays, since a larger one only takes longer.
        bytes[dice.usize(12..whole.len())] = [dice.u8(..), dice.u8(..5)][dice.usize(..2)];
        if let Ok(sheet) = read("damaged.ase", &bytes) {
            sheet.sprite.validate().unwrap();
        }
    }
}

#[test]
fn what_cannot_be_worn_is_refused_with_its_cause() {
    let plain = || vec![layer("Body", 1, 0, 0)];
    for (name, bytes, cause) in [
        ("a.ase", aseprite((8, 8), &vec![(100, vec![]); 1025]), "1025 frames, and the limit is 1024"),
        ("a.ase", aseprite((9000, 8), &[(100, plain())]), "do not fit in a sheet of 8192 px"),
        ("a.ase", aseprite((8, 8), &[(100, vec![layer("Map", 1, 2, 0)])]), "\"Map\" is a tilemap"),
        ("a.ase", aseprite((8, 8), &[(100, plain())]), "nothing is drawn in it"),
        ("a.png", as_png(&RgbaImage::new(8193, 1)), "at most 8192 px"),
        ("a.png", b"GIF89a".to_vec(), "Save it as a PNG first"),
    ] {
        let error = read(name, &bytes).err().unwrap();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn the_frames_of_a_png_are_found_from_its_gaps() {
    let cut = |picture: &RgbaImage| read("sheet.png", &as_png(picture)).unwrap().sprite;
    // Rows of 2, 5 and 1 figures, in cells of 20 × 30 px.
    let has_figure = |x: u32, y: u32| x / 20 < [2, 5, 1][y as usize / 30] && (5..15).contains(&(x % 20)) && y % 30 > 3;
    let rows = cut(&RgbaImage::from_fn(100, 90, |x, y| Rgba([255 * u8::from(has_figure(x, y)); 4])));
    assert_eq!((rows.frame_size, rows.frame_seconds.len()), ((20, 30), 15));
    assert_eq!(
        [&rows.animations.idle[..], &rows.animations.run, &rows.animations.jump],
        [&[0, 1][..], &[5, 6, 7, 8, 9], &[10]]
    );

    let strip = cut(&RgbaImage::from_pixel(48, 16, Rgba(RED)));
    assert_eq!((strip.frame_size, strip.animations.run), ((16, 16), vec![0, 1, 2]));
    assert_eq!(cut(&RgbaImage::from_pixel(30, 47, Rgba(RED))).frame_size, (30, 47));
}

#[test]
fn a_point_on_the_head_follows_it_through_every_frame_at_any_size() {
    // Where the top left corner of the built-in character's head is drawn.
    let heads = [(3, 3), (3, 4), (4, 3), (4, 4), (4, 2), (4, 3), (4, 4), (4, 2), (3, 2), (3, 3), (6, 6), (3, 3)];
    for zoom in [1, 5] {
        let mut sheet = SpriteSheet::built_in();
        sheet.picture =
            image::imageops::resize(&sheet.picture, 192 * zoom, 24 * zoom, image::imageops::FilterType::Nearest);
        sheet.sprite.frame_size = (16 * zoom, 24 * zoom);
        let roots = heads.map(|(x, y)| Vec2::new(f64::from(x) + 0.5, f64::from(y) + 2.5) * f64::from(zoom));
        for (found, root) in sheet.follow(&sheet.sprite, roots[3], 3).into_iter().zip(roots) {
            assert!(found.distance(root) < 0.5 * f64::from(zoom), "{found:?} is not on the pixel at {root:?}");
        }
    }
}

#[test]
fn a_new_sprite_fits_the_box_stays_on_the_ground_and_takes_the_strands_to_its_marks() {
    let text = "(scene: (walls: (floor: 20), ropes: [(path: [(0, 0), (-9, 0)])], player: (mass: 70, sprite: (frame_size: (28, 40))),
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0), on_sprite: [(0, 0)]), (at: (0, 0), on_sprite: [(14, 20)])]))";
    let (mut preset, sheet) = (Preset::from_ron(text).unwrap(), read("hero.ase", &hero()).unwrap());
    sheet.put_on(sheet.sprite.clone(), None, &mut preset, Vec2::ZERO);
    preset.validate().unwrap();
    let (player, anchors) = (preset.scene.player.unwrap(), preset.scene.anchors);
    assert_eq!((player.at, player.size, player.sprite.unwrap().scale), (Vec2::ZERO, Vec2::new(16.0, 40.0), 4.0));
    assert_eq!((&anchors[0].on_sprite, anchors[0].at), (&sheet.marks[0].1, Vec2::new(-8.0, -20.0)));
    assert_eq!(anchors[1].on_sprite[..3], [(6.0, 11.0), (6.0, 10.0), (7.0, 9.0)].map(Vec2::from));
}
