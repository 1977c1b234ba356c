use std::io::{self, Cursor, Write};
use std::path::Path;

use base64::Engine;

use super::Map;
use crate::math::{Pose, Vec2};
use crate::scene::{Action, Keys, LevelFile, Preset, Scene, Shape, Solid, Take};
use crate::sim::World;

/// Tile 1 is plain, and tile 2 is a wedge with its right angle at the bottom left, half as high as the tile.
const TILESET: &str = r#"<tileset tilewidth="16" tileheight="16" columns="4" margin="1" spacing="2">
    <image source="../art/tiles.png" width="72" height="18"/>
    <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 0,-8"/></object></objectgroup></tile>
</tileset>"#;

fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?>
<map orientation="orthogonal" tilewidth="16" tileheight="16"><tileset firstgid="1" source="sets/a.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, width: usize, cells: &[u32]) -> String {
    let (height, cells) = (cells.len() / width, Vec::from_iter(cells.iter().map(u32::to_string)).join(",\n"));
    format!(r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#)
}

/// Opens the first of the files.
fn open_room(files: &[(&str, &[u8])], room: &str) -> Result<Map, String> {
    let read = |path: &Path| {
        let found =
            files.iter().copied().chain([("sets/a.tsx", TILESET.as_bytes())]).find(|it| Path::new(it.0) == path);
        found.map(|it| it.1.to_vec()).ok_or_else(|| io::Error::other("there is no such file"))
    };
    Map::open(Path::new(files[0].0), room, &read).map_err(|error| error.to_string())
}

fn open(text: &str) -> Result<Map, String> {
    open_room(&[("a.tmx", text.as_bytes())], "")
}

fn scene_of(map: &Map) -> Result<Scene, String> {
    let mut preset = Preset::new(Default::default(), Scene::default());
    let solids = map.solids(&map.pick_layers(&[]), 1.0).map_err(|error| error.to_string())?;
    solids.add_to(&mut preset.scene, LevelFile::new("a")).unwrap();
    preset.validate().unwrap();
    Ok(preset.scene)
}

fn scene(layers: &str) -> Scene {
    scene_of(&open(&tmx(layers)).unwrap()).unwrap()
}

/// How many obstacles a point is in.
fn depth(scene: &Scene, point: impl Into<Vec2>) -> usize {
    let point = point.into();
    let solids = scene.obstacles.iter().map(|it| Solid::new(&it.shape, Pose { at: it.at, angle: it.angle }));
    solids.filter(|solid| solid.clearance(point).distance < 0.0).count()
}

fn area(scene: &Scene) -> f64 {
    let of = |corners: Vec<Vec2>| {
        (0..corners.len()).map(|i| corners[i].cross(corners[(i + 1) % corners.len()])).sum::<f64>()
    };
    scene.obstacles.iter().map(|it| of(it.shape.corners()).abs() / 2.0).sum()
}

#[test]
fn random_tiles_become_valid_obstacles_that_cover_exactly_those_cells() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (width, height, share) = (random.usize(2..40), random.usize(2..30), 0.4 + 0.55 * random.f64());
        // Every other map has wedges, turned every way.
        let mut cell = || match (random.f64() < share, seed % 2 == 1 && random.u8(..4) == 0) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => 2 | random.u32(..8) << 29,
        };
        let cells = Vec::from_iter((0..width * height).map(|_| cell()));
        let scene = scene(&layer("a", width, &cells));
        let wanted: f64 = cells.iter().map(|&cell| [0.0, 256.0, 64.0][cell as usize & 3]).sum();
        // A cut across a slope is rounded to a hundredth of a pixel.
        assert!((area(&scene) - wanted).abs() < 1.0, "seed {seed}: {} for {wanted}", area(&scene));
        for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| **cell < 2).step_by(3) {
            let centre = ((index % width) as f64 * 16.0 + 8.003, (index / width) as f64 * 16.0 + 8.003);
            assert_eq!(depth(&scene, centre), cell as usize, "seed {seed}, cell {index}");
        }
    }
}

#[test]
fn a_full_map_is_one_box() {
    let [only] = &scene(&layer("a", 300, &[1; 60_000])).obstacles[..] else { panic!("it is not one obstacle") };
    assert_eq!((&only.shape, only.at), (&Shape::Rect { size: (4800.0, 3200.0).into() }, (2400.0, 1600.0).into()));
    assert!(only.preview_only && only.imported);
}

#[test]
fn each_flip_turns_a_collision_shape_as_tiled_does() {
    // The wedge's right angle, thin end and third corner, for the bits horizontal, vertical and diagonal.
    let wanted = [
        [(0, 16), (16, 16), (0, 8)],
        [(16, 0), (16, 16), (8, 0)],
        [(0, 0), (16, 0), (0, 8)],
        [(16, 16), (16, 0), (8, 16)],
        [(16, 16), (0, 16), (16, 8)],
        [(0, 0), (0, 16), (8, 0)],
        [(16, 0), (0, 0), (16, 8)],
        [(0, 16), (0, 0), (8, 16)],
    ];
    for (bits, wanted) in (0..).zip(wanted) {
        let wedge = &scene(&layer("a", 1, &[2 | bits << 29])).obstacles[0];
        let corners = Vec::from_iter(
            wedge.shape.corners().iter().map(|&it| ((it + wedge.at).x as i32, (it + wedge.at).y as i32)),
        );
        assert!(corners.len() == 3 && wanted.iter().all(|it| corners.contains(it)), "{bits:03b}: {corners:?}");
    }
}

#[test]
fn every_packing_and_json_give_the_same_level() {
    let cells = [1, 0, 2, 1, 1, 2 | 1 << 31];
    let bytes = cells.map(u32::to_le_bytes).concat();
    let (mut zlib, mut gzip) = (
        flate2::write::ZlibEncoder::new(vec![], Default::default()),
        flate2::write::GzEncoder::new(vec![], Default::default()),
    );
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let wanted = scene(&layer("a", 3, &cells));
    let json = |data: &str| {
        let text = format!(
            r#"{{"orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, "source": "sets/a.tsx"}}],
            "layers": [{{"name": "a", "type": "tilelayer", "width": 3, "height": 2, {data}}}]}}"#
        );
        scene_of(&open(&format!("\u{feff}{text}")).unwrap()).unwrap()
    };
    for (compression, packed) in
        [("", bytes.clone()), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let text = base64::engine::general_purpose::STANDARD.encode(packed);
        let data = format!("<data encoding='base64' compression='{compression}'>\r\n  {text}\r\n</data>");
        assert_eq!(scene(&format!("<layer name='a' width='3' height='2'>{data}</layer>")), wanted);
        assert_eq!(json(&format!(r#""encoding": "base64", "compression": "{compression}", "data": "{text}""#)), wanted);
    }
    assert_eq!(json(&format!(r#""data": {cells:?}"#)), wanted);
    let tiles: String =
        cells.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") }).concat();
    assert_eq!(scene(&format!("<layer name='a' width='3' height='2'><data>{tiles}</data></layer>")), wanted);
}

#[test]
fn chunks_of_an_infinite_map_merge_and_groups_add_their_offsets() {
    let chunk = |x: i32| format!("<chunk x='{x}' y='-1' width='2' height='1'>1,1</chunk>");
    let layer = format!("<layer name='a' offsetx='1'><data encoding='csv'>{}{}</data></layer>", chunk(-2), chunk(0));
    let scene = scene(&format!(
        "<group name='g' offsetx='100' offsety='5'><group name='h' offsety='0.5'>{layer}</group></group>"
    ));
    let [only] = &scene.obstacles[..] else { panic!("it is not one obstacle") };
    assert_eq!((&only.shape, only.at), (&Shape::Rect { size: (64.0, 16.0).into() }, (101.0, -2.5).into()));
}

#[test]
fn objects_keep_their_shapes() {
    let map = tmx(r#"<objectgroup name="o">
        <object x="100" y="0" width="40" height="10" rotation="90"/>
        <object x="0" y="100" width="20" height="20"><ellipse/></object>
        <object x="0" y="200" width="80" height="20"><ellipse/></object>
        <object x="0" y="300" width="10" height="50"><capsule/></object>
        <object x="0" y="400"><polyline points="0,0 10,0 10,10"/></object>
        <object x="5" y="5"><point/></object><object x="5" y="5" width="9" height="9"><text>Hello</text></object>
        <object x="200" y="32" width="64" height="32" gid="2"/>
        <object x="300" y="16" template="sets/t.tx"/>
    </objectgroup>"#);
    let template =
        br#"<template><tileset firstgid="7" source="a.tsx"/><object gid="8" width="16" height="16"/></template>"#;
    let scene = scene_of(&open_room(&[("a.tmx", map.as_bytes()), ("sets/t.tx", template)], "").unwrap()).unwrap();
    let has = |shape: Shape, at: (f64, f64)| scene.obstacles.iter().any(|it| it.shape == shape && it.at == at.into());
    assert!(has(Shape::Rect { size: (10.0, 40.0).into() }, (95.0, 20.0)));
    assert!(has(Shape::Circle { radius: 10.0 }, (10.0, 110.0)));
    assert!(has(Shape::Capsule { radius: 5.0, length: 40.0 }, (5.0, 325.0)));
    assert!(has(
        Shape::Polyline { points: [(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0)].map(Vec2::from).into() },
        (5.0, 405.0)
    ));
    let inside = [(78.0, 210.0), (5.0, 346.0), (202.0, 18.0), (255.0, 31.0), (301.0, 10.0)];
    let outside = [(75.0, 202.0), (8.0, 8.0), (202.0, 14.0), (314.0, 10.0)];
    assert_eq!((inside.map(|it| depth(&scene, it)), outside.map(|it| depth(&scene, it))), ([1; 5], [0; 4]));
    assert_eq!(
        (scene.obstacles.len(), scene.level.unwrap().files),
        (7, ["a.tsx", "t.tx", "tiles.png"].map(String::from).into())
    );
}

#[test]
fn layers_are_solid_by_their_names_unless_they_are_picked() {
    let defaults = |names: &[&str]| {
        let layers: String = names.iter().map(|name| layer(name, 1, &[1])).collect();
        let hidden = layer("Old", 1, &[1]).replace("<layer", "<layer visible='0'");
        open(&tmx(&(layers + &hidden + &layer("Empty", 1, &[0])))).unwrap().pick_layers(&[])
    };
    assert_eq!(defaults(&["Background", "Ground", "BG 2", "Platforms", "Decorations"]), ["Ground", "Platforms"]);
    assert_eq!(defaults(&["Ground", "Collision"]), ["Collision"]);
    assert_eq!(defaults(&["Sky"]), ["Sky", "Old"]);
}

#[test]
fn a_level_that_cannot_be_used_is_refused_with_its_cause() {
    let good = tmx(&layer("a", 2, &[1, 1]));
    let mut bomb = flate2::write::ZlibEncoder::new(vec![], Default::default());
    bomb.write_all(&[0; 100_000]).unwrap();
    let bomb = base64::engine::general_purpose::STANDARD.encode(bomb.finish().unwrap());
    let checkered = Vec::from_iter((0..151 * 151).map(|index| index % 2));
    for (text, cause) in [
        (good.replace("orthogonal", "isometric"), "a.tmx: the map is isometric"),
        (good.replace("a.tsx", "b.tsx"), "b.tsx: this tileset cannot be read: there is no such file"),
        (good.replace("firstgid=\"1\"", "firstgid=\"5\""), "the layer \"a\" uses tile 1, which is in no tileset"),
        (good.replace("width=\"2\"", "width=\"two\""), "`width` is \"two\", not a number, on line 2"),
        (good.replace("width=\"2\"", "width=\"3\""), "has 2 cells, but its size calls for 3"),
        (good.replace("width=\"2\"", "width=\"4000000000\""), "the limit is 16000000 cells"),
        (good.replace("csv\">1,\n1", &format!("base64\" compression=\"zlib\">{bomb}")), "has more than the 2 cells"),
        (good.replace("<layer", "<layer offsetx='1e12'"), "px from its origin"),
        (good[..good.len() - 6].to_owned(), "it ends too soon"),
        (tmx(&"<group>".repeat(100_000)), "it nests over 64 deep"),
        (tmx(&layer("a", 1, &[0])), "it has no tile or shape that could be solid"),
        (tmx(&layer("a", 151, &checkered)), "it needs over 10000 obstacles"),
        ("(physics: ())".into(), "it is not a Tiled map"),
    ] {
        let error = open(&text).and_then(|map| scene_of(&map)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_ldtk_project_is_laid_out_and_its_ladders_are_not_solid() {
    let layers = r#""layerInstances": [{"__identifier": "Walls", "__cWid": 2, "__gridSize": 8, "__pxTotalOffsetY": 4,
        "layerDefUid": 1, "intGridCsv": [0, 2, 1, 1]}]"#;
    let project = format!(
        r#"{{"worldLayout": "LinearHorizontal", "defs": {{"layers": [{{"uid": 1, "intGridValues": [
            {{"value": 1, "identifier": null}}, {{"value": 2, "identifier": "ladder"}}]}}]}},
        "levels": [{{"identifier": "One", "worldX": -1, "pxWid": 16, {layers}}},
            {{"identifier": "Two", "worldX": -1, "pxWid": 16, "externalRelPath": "p/two.ldtkl", "layerInstances": null}}]}}"#
    );
    let two = format!("{{{layers}}}");
    let files = [("p.ldtk", project.as_bytes()), ("p/two.ldtkl", two.as_bytes())];
    for (room, width) in [("", 32.0), ("two", 16.0)] {
        let map = open_room(&files, room).unwrap();
        assert_eq!(map.layer_names(), ["Walls/1", "Walls/ladder"]);
        let Scene { obstacles, grid, .. } = scene_of(&map).unwrap();
        let found = Vec::from_iter(obstacles.iter().map(|it| (&it.shape, it.at)));
        assert_eq!(
            (found, grid),
            (vec![(&Shape::Rect { size: (width, 8.0).into() }, (width / 2.0, 16.0).into())], Some(8.0))
        );
    }
    assert!(open_room(&files, "Three").err().unwrap().contains(r#"only ["One", "Two"]"#));
    assert!(open_room(&files[..1], "").err().unwrap().contains("two.ldtkl: this level file cannot be read"));
}

fn picture(size: (u32, u32), is_solid: impl Fn(f64, f64) -> bool) -> Scene {
    let pixel = |x: u32, y: u32| {
        image::Rgba([9, 9, 9, if is_solid(f64::from(x) + 0.5, f64::from(y) + 0.5) { 200 } else { 60 }])
    };
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_fn(size.0, size.1, pixel).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    scene_of(&open_room(&[("a.png", bytes.get_ref())], "").unwrap()).unwrap()
}

#[test]
fn a_pictures_stairs_become_slopes_and_its_blocks_stay_sharp() {
    let is_solid =
        |x: f64, y: f64| y > 60.0 - x / 5.0 || (20.0..30.0).contains(&Vec2::new(x - 40.0, y - 20.0).length());
    let scene = picture((120, 70), is_solid);
    for (x, y) in (0..120 * 70).map(|index| (f64::from(index % 120) + 0.501, f64::from(index / 120) + 0.501)) {
        // A pixel on the very edge may fall to either side.
        let is_found = depth(&scene, (x, y)) == 1;
        let around = [(0.0, 0.0), (0.5, 0.0), (-0.5, 0.0), (0.0, 0.5), (0.0, -0.5)];
        assert!(around.iter().any(|by| is_solid(x + by.0, y + by.1) == is_found), "at {x}, {y}");
    }
    let slope = picture((120, 70), |x, y| y > 60.0 - x / 5.0);
    assert!(slope.obstacles[0].shape.corners().len() <= 6, "{:?}", slope.obstacles);
    let bar = picture((50, 9), |x, y| x > 10.0 && (3.0..4.0).contains(&y));
    assert_eq!(bar.obstacles[0].shape, Shape::Rect { size: (40.0, 1.0).into() });
}

/// A floor at y = 0 whose jagged underside has so many corners that it is cut into several pieces.
fn on_a_cut_floor(text: &str) -> Preset {
    let cells = Vec::from_iter((0..1200).map(|index| u32::from(index < 600 || index % 2 == 0)));
    let mut preset = Preset::from_ron(text).unwrap();
    preset.scene.obstacles = scene(&layer("a", 600, &cells)).obstacles;
    assert!(preset.scene.obstacles.len() >= 8);
    preset
}

#[test]
fn a_rope_slides_over_the_cuts_in_a_floor_without_catching() {
    let text = "(physics: (air_friction: 0, surface_friction: 0, radius: 2),
        scene: (ropes: [(path: [(20, -2), (220, -2)], nodes: 21, velocity: (700, 0))]))";
    let mut world = World::new(&on_a_cut_floor(text)).unwrap();
    for _ in 0..300 {
        world.step().unwrap();
        for node in world.ropes().next().unwrap().nodes() {
            assert!((node.velocity.x - 700.0).abs() < 1.0 && (node.position.y + 2.0).abs() < 0.2, "{node:?}");
        }
    }
}

#[test]
fn the_player_runs_over_the_cuts_in_a_floor_at_full_speed() {
    let preset = on_a_cut_floor("(scene: (player: (at: (20, -20), size: (12, 40), mass: 70, speed: 400)))");
    let mut world = World::new(&preset).unwrap();
    world
        .play(&Take { seconds: 9.0, actions: vec![(0.0, Action::Keys(Keys { right: true, ..Keys::default() }))] })
        .unwrap();
    for step in 0..480 {
        world.step().unwrap();
        let player = world.player().unwrap();
        assert!(step < 60 || (player.velocity.distance((400.0, 0.0).into()) < 4.0), "{player:?}");
    }
}

#[cfg(feature = "gui")]
#[test]
fn art_is_cut_from_its_tileset_and_found_by_area() {
    let art = super::Art::from(open(&tmx(&layer("a", 3, &[1, 0, 3 | 1 << 31]))).unwrap());
    let view = crate::math::Area::around([(30.0, 0.0).into(), (99.0, 9.0).into()]);
    let [sprite] = Vec::from_iter(art.sprites_in(view))[..] else { panic!("it is not one sprite") };
    assert_eq!(art.pictures[sprite.picture].path, Path::new("sets/../art/tiles.png"));
    assert_eq!(
        [sprite.source.min, sprite.corners[0], sprite.corners[2]],
        [(37.0, 1.0), (48.0, 0.0), (32.0, 16.0)].map(Vec2::from)
    );
}
