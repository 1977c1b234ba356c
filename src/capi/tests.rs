//! Metres, saved bytes and the version, through the C calls themselves.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use super::boundary::last_error;
use super::drawing::*;
use super::parts::*;
use super::player::*;
use super::rig_types::*;
use super::rigs::*;
use super::ropes::*;
use super::saving::*;
use super::strand_types::*;
use super::strands::*;
use super::tuning::*;
use super::types::*;
use super::world::*;
use super::zones::*;

/// A power of two, so that a length goes to metres and back without rounding.
const SCALE: f64 = 64.0;

fn ok(status: RopelabStatus) {
    assert_eq!(status, RopelabStatus::Ok, "{}", last_error());
}

fn get<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> RopelabStatus) -> T {
    let mut result = MaybeUninit::uninit();
    ok(call(Some(&mut result)));
    // SAFETY: a call that succeeds sets its result.
    unsafe { result.assume_init() }
}

fn list<T>(call: impl Fn(*mut T, usize, Option<&mut MaybeUninit<usize>>) -> RopelabStatus) -> Vec<T> {
    let mut items = Vec::with_capacity(get(|count| call(null_mut(), 0, count)));
    let count = get(|count| call(items.as_mut_ptr(), items.capacity(), count));
    // SAFETY: the call wrote that many.
    unsafe { items.set_len(count) };
    items
}

fn new_world(flags: u32) -> *mut RopelabWorld {
    let scene = "(player: (at: (900, 0), mass: 50))";
    let preset = CString::new(format!("(physics: (pixels_per_metre: {SCALE}), scene: {scene})")).unwrap();
    // SAFETY: the text ends in a zero byte.
    get(|world| unsafe { ropelab_world_new(preset.as_ptr(), flags, world) })
}

/// Makes every call that has a length in it, in a unit of so many pixels. Returns the hash, and what was read in px.
unsafe fn use_every_length(flags: u32, unit: f64) -> (u64, Vec<f64>) {
    let (world, mut read) = (new_world(flags), Vec::new());
    let (l, v) = (|px: f64| px / unit, |x: f64, y: f64| RopelabVec2 { x: x / unit, y: y / unit });
    let pose = |x, y| RopelabPose { at: v(x, y), angle: 10.0 };
    let end = |kind: RopelabEndKind, id, node, at| RopelabEndpoint { at, along: 0.0, kind: kind as u32, id, node };
    let corners = [v(0.0, 0.0), v(30.0, 0.0), v(0.0, 30.0)];
    let typed = |px: f64| CString::new(format!("Some({})", l(px))).unwrap();
    // SAFETY: every pointer is null or valid.
    unsafe {
        ok(ropelab_set(world, c"tear_distance".as_ptr(), typed(640.0).as_ptr()));
        ok(ropelab_set(world, c"wind".as_ptr(), c"32 px/s".as_ptr()));
        ok(ropelab_set(world, c"node_mass".as_ptr(), c"0.25".as_ptr()));
        ok(ropelab_set_walls(world, f64::INFINITY, f64::INFINITY, l(400.0), f64::INFINITY));
        get(|id| ropelab_rope_add(world, v(0.0, 0.0), v(200.0, 0.0), l(220.0), null(), id));
        get(|id| ropelab_rope_add_slack(world, v(0.0, -90.0), v(200.0, -90.0), 0.1, null(), id));
        get(|id| ropelab_anchor_add(world, v(1.0, 2.0), 0, 0, id));
        get(|id| ropelab_weight_add(world, 2.0, l(8.0), 0, 5, id));
        get(|id| ropelab_weight_add_loose(world, 2.0, l(8.0), v(300.0, 385.0), id));
        get(|id| ropelab_obstacle_add_circle(world, v(60.0, 60.0), l(20.0), id));
        get(|id| ropelab_obstacle_add_rect(world, v(300.0, 100.0), v(20.0, 30.0), 5.0, id));
        get(|id| ropelab_obstacle_add_polygon(world, v(400.0, 100.0), corners.as_ptr(), 3, id));
        get(|id| ropelab_obstacle_add_polyline(world, v(500.0, 100.0), corners.as_ptr(), 3, id));
        get(|id| ropelab_obstacle_add_capsule(world, v(600.0, 100.0), l(5.0), l(40.0), 0.0, id));
        get(|id| ropelab_body_add_circle(world, pose(220.0, 0.0), l(10.0), 3.0, 0.0, id));
        get(|id| ropelab_body_add_rect(world, pose(400.0, 0.0), v(20.0, 30.0), 3.0, 0.0, id));
        get(|id| ropelab_body_add_capsule(world, pose(500.0, 0.0), l(5.0), l(20.0), 3.0, 0.0, id));
        get(|id| ropelab_body_add_polygon(world, pose(600.0, 0.0), corners.as_ptr(), 3, 3.0, 0.0, id));
        let (tail, side) =
            (end(RopelabEndKind::Node, 0, 11, v(0.0, 0.0)), end(RopelabEndKind::Body, 0, 0, v(-8.0, 3.0)));
        get(|id| ropelab_attachment_add(world, tail, side, f64::INFINITY, 0.0, id));
        let strand = get(|id| ropelab_rope_add_preset(world, c"()".as_ptr(), 0, pose(-300.0, -200.0), true, id));
        ok(ropelab_rope_set(world, strand, c"radius".as_ptr(), typed(4.0).as_ptr()));
        let fluid = || RopelabFluid { density: 1.0, drag: 2.0, flow: v(8.0, 4.0) };
        get(|id| ropelab_zone_add_rect(world, pose(0.0, 0.0), v(20.0, 30.0), fluid(), id));
        get(|id| ropelab_zone_add_circle(world, pose(0.0, 0.0), l(20.0), fluid(), id));
        get(|id| ropelab_zone_add_polygon(world, pose(-500.0, 0.0), corners.as_ptr(), 3, fluid(), id));
        ok(ropelab_zone_set(world, 1, pose(-300.0, 0.0), fluid()));
        ok(ropelab_rope_reel(world, 0, l(-20.0)));
        ok(ropelab_rope_teleport(world, 1, v(5.0, 6.0)));
        ok(ropelab_rope_apply_impulse(world, 1, 0.5, v(3.0, 4.0)));
        ok(ropelab_body_push(world, 1, v(30.0, 40.0), v(405.0, 2.0)));
        ok(ropelab_body_spin(world, 2, l(l(500.0))));
        ok(ropelab_anchor_move(world, 0, v(4.0, 4.0)));
        ok(ropelab_obstacle_move(world, 1, v(302.0, 100.0), 6.0));
        (0..20).for_each(|_| ok(ropelab_step(world)));
        let (hinge, corner) =
            (end(RopelabEndKind::World, 0, 0, v(700.0, 5.0)), end(RopelabEndKind::Body, 3, 0, v(1.0, 1.0)));
        get(|id| ropelab_attachment_add(world, hinge, corner, 1e-3, 0.0, id));
        ok(ropelab_weight_set_body(world, 0, 2.0, v(80.0, 90.0), v(10.0, 20.0)));
        ok(ropelab_body_hand_in(world, 0, 3.0, l(l(200.0)), pose(230.0, 60.0), v(10.0, 20.0), 5.0));
        assert!(get(|count| ropelab_cut_across(world, v(150.0, -99.0), v(150.0, 50.0), count)) > 0);
        ok(ropelab_step(world));

        let (body, impulse) =
            (get(|it| ropelab_body_state(world, 1, it)), get(|it| ropelab_body_impulse(world, 0, it)));
        let (joint, player) =
            (get(|it| ropelab_attachment_state(world, 0, it)), get(|it| ropelab_player_state(world, it)));
        let place = get(|it| ropelab_nearest(world, v(50.0, 9.0), it));
        let link = list(|items, room, count| ropelab_rope_links(world, 0, items, room, count)).remove(2);
        let vectors = [
            list(|items, room, count| ropelab_rope_points(world, 0, items, room, count))[3],
            list(|items, room, count| ropelab_rope_path(world, 0, items, room, count))[3],
            list(|items, room, count| ropelab_tears(world, items, room, count))[0].at,
            list(|items, room, count| ropelab_breaks(world, items, room, count))[0].at,
            get(|it| ropelab_rope_pose(world, strand, 0.3, it)).at,
            get(|it| ropelab_anchor_state(world, 1, it)).pose.at,
            get(|it| ropelab_wind_at(world, v(50.0, 9.0), it)),
            get(|it| ropelab_weight_point(world, 1, it)),
            get(|it| ropelab_weight_body_impulse(world, 0, it)),
            get(|it| ropelab_obstacle_pose(world, 1, it)).at,
            get(|it| ropelab_body_pose(world, 2, it)).at,
        ];
        let fields =
            [body.pose.at, body.centre, body.velocity, impulse.linear, joint.b.at, joint.point_a, joint.point_b];
        let vectors = vectors.into_iter().chain(fields).chain([player.point, player.velocity, player.size, place.at]);
        let lengths = vectors.flat_map(|it| [it.x, it.y]).chain([place.distance, link.length, link.rest_length]);
        read.extend(lengths.map(|length| length * unit));
        let corner = list(|items, room, count| {
            let style = RopelabStripStyle { width_scale: 0.0, tile_length: l(8.0), smoothing: 0, whole_pixels: true };
            ropelab_rope_strip(
                world,
                strand,
                style,
                items,
                room,
                count,
                null_mut(),
                0,
                Some(&mut MaybeUninit::uninit()),
            )
        })
        .remove(5);
        let radius = get(|it| ropelab_rope_radius(world, strand, 0.5, it));
        read.extend([f64::from(corner.x) * unit, corner.u.into(), radius * unit]);
        read.extend([body.inertia, impulse.angular].map(|squared| squared * unit * unit));
        read.extend([link.tension, joint.force.y, get(|it| ropelab_anchor_force(world, 0, it)).y]);
        // The saved state has every obstacle's shape, which the hash has not.
        let bytes = list(|items, room, count| ropelab_save(world, items, room, count));
        (crc32fast::hash(&crate::World::from_bytes(&bytes).unwrap().to_bytes()[..bytes.len() - 4]).into(), read)
    }
}

#[test]
fn a_world_in_metres_is_the_same_world_with_every_length_converted() {
    // SAFETY: it makes its own pointers.
    let (pixels, metres) = unsafe { (use_every_length(0, 1.0), use_every_length(ROPELAB_METRES, SCALE)) };
    assert_eq!(metres, pixels);
}

#[test]
fn a_loaded_world_keeps_its_flags_and_bad_bytes_are_refused() {
    let world = new_world(ROPELAB_METRES | ROPELAB_Y_UP);
    // SAFETY: every pointer is null or valid, and a count past the limit is refused unread.
    unsafe {
        let bytes = list(|items, room, count| ropelab_save(world, items, room, count));
        let loaded = get(|world| ropelab_load(bytes.as_ptr(), bytes.len(), world));
        ok(ropelab_step(loaded));
        let player = get(|it| ropelab_player_state(loaded, it));
        assert!(player.point.x == 900.0 / SCALE && player.velocity.y < 0.0);

        let load = |bytes, count| ropelab_load(bytes, count, Some(&mut MaybeUninit::uninit()));
        assert_eq!(load(null(), 0), RopelabStatus::Null);
        assert_eq!(
            [0, bytes.len() - 1, usize::MAX].map(|count| load(bytes.as_ptr(), count)),
            [RopelabStatus::Range; 3]
        );
    }
}

#[test]
fn the_library_and_the_header_have_the_crates_version() {
    // SAFETY: the version ends in a zero byte.
    assert_eq!(unsafe { CStr::from_ptr(ropelab_version()) }.to_str(), Ok(env!("CARGO_PKG_VERSION")));
    let line = concat!("#define ROPELAB_VERSION \"", env!("CARGO_PKG_VERSION"), "\"\n");
    assert!(include_str!("../../runtimes/c/ropelab.h").contains(line), "change it in src/capi/cbindgen.toml");
}
