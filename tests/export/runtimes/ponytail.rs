//! A short game in which a character with a ponytail runs through grass into a pool, and turns back. It makes every
//! call on strands, air and water. Each wrapper plays it too, and must read the same numbers as this does.

use ropelab::export::Target;
use ropelab::{
    Attachment, End, Obstacle, Overrides, Preset, RigidBody, Root, Shape, Strip, StripStyle, Vec2, World, Zone,
};

use super::native::{STRICT_C, VALGRIND, check_readings};
use super::snippets::{block, watch_love};
use super::{Game, built_in};

/// A ponytail with a bead at its tip, and a blade of grass.
pub const STRANDS: &str = "(
    physics: (shape_hz: 4, inherit_motion: 0.3, node_mass: 0.01, wind: 10, gust: 40, curves: (radius: [(0, 1), (1, 0.3)])),
    scene: (
        ropes: [
            (path: [(0, 0), (-8, -2), (-15, 2), (-19, 9), (-20, 17)], rest: Drawn),
            (path: [(50, 0), (51, -8), (53, -16), (57, -23)], rest: Drawn, physics: (gravity_scale: 0)),
        ],
        anchors: [
            (at: (0, 0), holds: (rope: 0, node: 0), clamps: true), (at: (50, 0), holds: (rope: 1, node: 0), clamps: true),
        ],
        weights: [(mass: 0.005, radius: 1, holds: (rope: 0, node: 4))],
    ))";

/// The built-in ponytail, on art that looks to the left and is drawn at twice the size, with a bead on its tip.
pub fn lefty() -> Preset {
    let mut preset = built_in("ponytail");
    preset.name = "Lefty".into();
    let sprite = preset.scene.player.as_mut().unwrap().sprite.as_mut().unwrap();
    (sprite.drawn_facing_left, sprite.scale) = (true, 2.0);
    preset.scene.anchors[0].on_sprite.iter_mut().for_each(|point| point.x = 16.0 - point.x);
    preset.scene.weights.push(ron::from_str("(mass: 0.002, radius: 1, holds: Some((rope: 0, node: 10)))").unwrap());
    preset
}

fn zone(shape: Shape, (x, y, angle): (f64, f64, f64), (density, drag, flow): (f64, f64, Vec2)) -> Zone {
    let mut zone = Zone::new(shape, (x, y));
    (zone.angle, zone.density, zone.drag, zone.flow) = (angle, density, drag, flow);
    zone
}

/// The numbers that were read, and the final hash.
fn play() -> Result<(Vec<f64>, u64), Box<dyn std::error::Error>> {
    let preset = Preset::from_ron(STRANDS)?;
    let mut world = World::empty(&preset.physics)?;
    let (hair, head) = world.add_preset_rope(&preset, 0, Root { angle: 10.0, ..Root::at((100.0, 50.0)) })?;
    let (blade, ground) = world.add_preset_rope(&preset, 1, Root { mirrored: true, ..Root::at((160.0, 100.0)) })?;
    let (head, ground) = head.zip(ground).ok_or("no root")?;
    let mut material = *world.rope(blade)?.material();
    material.set("shape_hz", 2.0)?;
    material.curves.get_or_insert(preset.physics.curves).set("node_mass", &[(0.0, 2.0), (1.0, 0.5)])?;
    world.set_material(blade, &material)?;
    let mut legs = Obstacle::new(Shape::Circle { radius: 8.0 }, (100.0, 88.0));
    legs.soft = true;
    let legs = world.add_obstacle(&legs)?;

    let (basin, water) = (Shape::Rect { size: Vec2::new(60.0, 80.0) }, (1.0, 4.0, Vec2::new(20.0, 0.0)));
    let pool = world.add_zone(&zone(basin.clone(), (210.0, 70.0, 5.0), water))?;
    let draught = (0.0, 6.0, Vec2::new(0.0, -200.0));
    let fan = world.add_zone(&zone(Shape::Circle { radius: 20.0 }, (120.0, 60.0, 0.0), draught))?;
    let points = [(-20.0, 0.0), (20.0, 0.0), (0.0, -40.0)].map(Vec2::from).into();
    world.add_zone(&zone(Shape::Polygon { points }, (160.0, 100.0, 0.0), water))?;
    world.settle_rope(blade)?;
    let mut read = vec![world.rope(blade)?.pose_at(1.0).point.x];
    world.settle()?;
    let door = world.add_rigid_body(&RigidBody::new(Shape::Rect { size: Vec2::new(40.0, 4.0) }, 2.0, (400.0, 0.0)))?;
    let mut hinge = Attachment::new(End::world((380.0, 0.0)), End::body(door, (-20.0, 0.0)));
    (hinge.limits, hinge.damping) = (Some((-10.0, 30.0)), 0.01);
    world.add_attachment(&hinge)?;

    for frame in 0..100 {
        let x = f64::from(220 - 2 * (frame - 60_i32).abs());
        world.move_anchor(head, (x, 50.0))?;
        world.turn_anchor(head, f64::from(frame % 10), frame > 60)?;
        world.move_obstacle(legs, (x, 88.0), 0.0)?;
        if frame == 70 {
            world.set_zone(pool, &zone(basin.clone(), (200.0, 60.0, 0.0), draught))?;
            world.remove_zone(fan)?;
        }
        world.advance(1.0 / 50.0)?;
    }
    // It runs to the left now, so its hair trails to the right.
    let (tip, root) = (world.rope(hair)?.pose_at(1.0), world.anchor(head)?);
    assert!(tip.point.x > root.point.x + 10.0, "{tip:?} {root:?}");
    let wind = world.wind_at(Vec2::new(30.0, 40.0));
    read.extend([tip.point.x, tip.point.y, tip.angle, world.rope(hair)?.radius_at(0.5), wind.x]);
    read.extend([root.point.x, root.angle, world.rigid_body(door)?.angle]);

    let mut strip = Strip::default();
    let tiled = StripStyle { width_scale: 2.0, tile_length: Some(6.0), smoothing: 4, whole_pixels: true };
    for style in [StripStyle::default(), tiled, StripStyle::default()] {
        world.rope(hair)?.strip(&style, &mut strip);
        let corners = strip.positions.iter().zip(&strip.uvs);
        let corners = corners.map(|(at, uv)| [at.x, at.y, uv.x, uv.y].map(|number| f64::from(number as f32)));
        read.push(corners.map(|[x, y, u, v]| x + 2.0 * y + 3.0 * u + 5.0 * v).sum());
        read.push(strip.indices.iter().sum::<u32>().into());
    }
    let counts = [world.anchors().count(), world.weights().count(), world.obstacles().count(), world.zones().count()];
    read.extend(counts.map(|count| count as f64));

    world.clamp_anchor(ground, false)?;
    world.set_material(blade, &Overrides::default())?;
    world.set_material(hair, &Preset::from_ron("(physics: (node_mass: 0.2))")?.physics.material())?;
    (0..5).try_for_each(|_| world.step())?;
    Ok((read, world.hash()))
}

/// Plays a wrapper's own version of the game, which is one file of source.
fn prove(target: Target, (name, source): (&str, &str), command: &str) {
    let game = Game::new();
    game.export_with_library("vine", target, ".");
    game.write("strands.ron", STRANDS);
    game.write("proof.h", include_str!("c/proof.h"));
    game.write("conf.lua", include_str!("love/conf.lua"));
    game.write("package.json", r#"{ "type": "module" }"#);
    game.write(name, source);
    check_readings(&game.run(command), play().unwrap());
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn c_wears_a_ponytail_as_rust_does() {
    let build = format!("gcc -std=c99 {STRICT_C} game.c -o game -L. -lropelab -Wl,-rpath,$PWD");
    let command = format!(r#"{build} && {VALGRIND} ./game "$(cat strands.ron)""#);
    prove(Target::C, ("game.c", include_str!("c/ponytail.c")), &command);
}

#[test]
#[ignore = "needs Mono"]
fn csharp_wears_a_ponytail_as_rust_does() {
    let command = "mcs -warn:4 -warnaserror Game.cs Ropelab/*.cs && mono Game.exe";
    prove(Target::CSharp, ("Game.cs", include_str!("csharp/Ponytail.cs")), command);
}

#[test]
#[ignore = "needs LÖVE and luacheck"]
fn love_wears_a_ponytail_as_rust_does() {
    let command = "luacheck --quiet --std luajit+love . >&2 && love .";
    prove(Target::Love, ("main.lua", include_str!("love/ponytail.lua")), command);
}

#[test]
#[ignore = "needs Node and Rust's wasm32 target"]
fn js_wears_a_ponytail_as_rust_does() {
    prove(Target::Js, ("game.js", include_str!("js/ponytail.js")), "node game.js");
}

#[test]
#[ignore = "needs LÖVE, luacheck and Xvfb"]
fn the_ponytail_on_loves_page_is_drawn_with_the_library_and_without() {
    let page = include_str!("../../../docs/love.md").split_once("## A ponytail").unwrap().1;
    // Without the character, so that only the hair can light a pixel.
    let program = block(page, "lua").replace("love.graphics.rectangle", "-- ");
    let game = Game::new();
    game.write("ponytail.ron", STRANDS);
    game.export_with_library("ponytail.ron", Target::Love, ".");
    watch_love(&game, &program);
    game.run("rm libropelab.so");
    watch_love(&game, &program);
}

#[test]
#[ignore = "needs LÖVE, luacheck and Xvfb"]
fn the_lines_that_love_prints_for_a_character_root_its_hair_where_the_workbench_does() {
    for preset in [built_in("ponytail"), lefty()] {
        let game = Game::new();
        game.write("worn.ron", &preset.to_ron());
        let program = game.export_with_library("worn.ron", Target::Love, ".");
        watch_love(&game, &program.replace("love.graphics.rectangle", "-- "));

        let world = World::new(&preset).unwrap();
        let player = world.player().unwrap();
        let root = world.anchors().next().unwrap().position - player.point - Vec2::new(0.0, 0.5 * player.size.y);
        game.write("conf.lua", include_str!("love/conf.lua"));
        game.write("main.lua", &(program + "print(placeOf(roots[1]))\nos.exit()\n"));
        assert_eq!(game.run("love ."), format!("{}\t{}\n", root.x, root.y));
    }
}
