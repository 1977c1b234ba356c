export type Status = "ok" | "null" | "stale" | "range" | "preset" | "diverged" | "internal";
export type Cause = "distance" | "force" | "cut" | "crushed";
export type EndKind = "node" | "body" | "world" | "slide";
export type StripStyle = {
    /**
     * The drawn width as a multiple of the rope's thickness. 0 counts as 1.
     */
    widthScale: number;
    /**
     * The length of unstretched rope that one copy of the texture covers. With 0, one copy covers it all.
     */
    tileLength: number;
    /**
     * How many pieces of a curve each link is drawn as, up to 32. 0 and 1 draw it straight.
     */
    smoothing: number;
    /**
     * Every corner is on a whole pixel of the preset, and the rope is at least one pixel wide.
     */
    wholePixels: boolean;
};
export type Vertex = {
    x: number;
    y: number;
    /**
     * The texture coordinate along the rope.
     */
    u: number;
    /**
     * The texture coordinate across it, which is 0 or 1.
     */
    v: number;
};
export type Vec2 = {
    x: number;
    y: number;
};
export type Pose = {
    at: Vec2;
    angle: number;
};
export type PlayerState = {
    /**
     * Where to draw its centre.
     */
    point: Vec2;
    velocity: Vec2;
    size: Vec2;
    /**
     * Where it is on a rope, if it `holds` one.
     */
    along: number;
    ropeId: number;
    holds: boolean;
    /**
     * It holds the rope by a slide.
     */
    rides: boolean;
};
export type BodyState = {
    /**
     * Of its shape's origin.
     */
    pose: Pose;
    /**
     * Its centre of mass, and the velocity of that.
     */
    centre: Vec2;
    velocity: Vec2;
    /**
     * In degrees a second.
     */
    spin: number;
    mass: number;
    /**
     * About its centre of mass, in kg*px*px.
     */
    inertia: number;
    asleep: boolean;
};
export type Impulse = {
    /**
     * Through its centre of mass, in kg*px/s.
     */
    linear: Vec2;
    /**
     * From +x toward +y, in kg*px*px/s. Over the inertia, that is radians a second.
     */
    angular: number;
};
export type Endpoint = {
    at: Vec2;
    along: number;
    kind: EndKind;
    id: number;
    node: number;
};
export type Hinge = {
    /**
     * The least and the most that end b turns against end a, in degrees from how they start. With -infinity and infinity it turns freely.
     */
    low: number;
    high: number;
    /**
     * In N*m*s/rad.
     */
    damping: number;
};
export type AttachmentState = {
    a: Endpoint;
    b: Endpoint;
    /**
     * Where to draw each end. They are apart only while they are drawn together, or once it has broken.
     */
    pointA: Vec2;
    pointB: Vec2;
    /**
     * On end b. End a feels the opposite.
     */
    force: Vec2;
    /**
     * False once it has broken or come off.
     */
    intact: boolean;
};
export type Breakage = {
    at: Vec2;
    time: number;
    attachmentId: number;
    /**
     * It was a slide that came off at a tear. Otherwise its force passed its limit.
     */
    cameOff: boolean;
};
export type Piece = {
    /**
     * The place in the path of its first point.
     */
    first: number;
    /**
     * How many points it has, which is at least 2.
     */
    count: number;
};
export type Link = {
    length: number;
    restLength: number;
    /**
     * Below 0 when it pushes.
     */
    tension: number;
    /**
     * False once it is torn or cut.
     */
    intact: boolean;
};
export type Place = {
    at: Vec2;
    /**
     * From 0 at node 0 to 1 at the last node.
     */
    along: number;
    /**
     * From the point that was asked about.
     */
    distance: number;
    ropeId: number;
};
export type AnchorState = {
    /**
     * Where to draw it, and how far it is turned.
     */
    pose: Pose;
    /**
     * The rope and the node, if it `holds` one.
     */
    ropeId: number;
    node: number;
    holds: boolean;
    clamps: boolean;
    mirrored: boolean;
};
export type Clock = {
    /**
     * Seconds simulated.
     */
    time: number;
    /**
     * The length of one step.
     */
    stepSeconds: number;
    /**
     * Steps taken.
     */
    steps: number;
};
export type Tear = {
    /**
     * Where its middle was.
     */
    at: Vec2;
    time: number;
    ropeId: number;
    link: number;
    cause: Cause;
};
export type Fluid = {
    /**
     * 0 is air and 1 is water. A thing floats if its `relative_density` is less.
     */
    density: number;
    /**
     * The rate, in 1/s, at which a thing inside takes on the velocity of the flow.
     */
    drag: number;
    /**
     * In px/s.
     */
    flow: Vec2;
};
export type Calls = {
    ropelab_last_error: () => number;
    ropelab_rope_strip: (world: number, rope: number, style: number, vertices: number, vertex_capacity: number, vertex_count: number, indices: number, index_capacity: number, index_count: number) => number;
    ropelab_rope_pose: (world: number, rope: number, along: number, pose: number) => number;
    ropelab_rope_radius: (world: number, rope: number, along: number, radius: number) => number;
    ropelab_rope_set_force: (world: number, rope: number, node: number, force: number) => number;
    ropelab_weight_set_force: (world: number, weight: number, force: number) => number;
    ropelab_body_set_force: (world: number, body: number, force: number, torque: number) => number;
    ropelab_set_side_gravity: (world: number, acceleration: number) => number;
    ropelab_grab: (world: number, at: number, reach: number, holds: number) => number;
    ropelab_move_pointer: (world: number, to: number) => number;
    ropelab_let_go: (world: number) => number;
    ropelab_anchor_add: (world: number, at: number, rope: number, node: number, anchor: number) => number;
    ropelab_anchor_move: (world: number, anchor: number, to: number) => number;
    ropelab_anchor_remove: (world: number, anchor: number) => number;
    ropelab_anchors: (world: number, anchors: number, capacity: number, count: number) => number;
    ropelab_anchor_force: (world: number, anchor: number, force: number) => number;
    ropelab_weight_add: (world: number, mass: number, radius: number, rope: number, node: number, weight: number) => number;
    ropelab_weight_add_loose: (world: number, mass: number, radius: number, at: number, weight: number) => number;
    ropelab_weight_remove: (world: number, weight: number) => number;
    ropelab_weights: (world: number, weights: number, capacity: number, count: number) => number;
    ropelab_weight_point: (world: number, weight: number, point: number) => number;
    ropelab_weight_set_body: (world: number, weight: number, mass: number, position: number, velocity: number) => number;
    ropelab_weight_body_impulse: (world: number, weight: number, impulse: number) => number;
    ropelab_obstacle_add_circle: (world: number, at: number, radius: number, obstacle: number) => number;
    ropelab_obstacle_add_rect: (world: number, at: number, size: number, angle: number, obstacle: number) => number;
    ropelab_obstacle_add_polygon: (world: number, at: number, corners: number, count: number, obstacle: number) => number;
    ropelab_obstacle_add_polyline: (world: number, at: number, points: number, count: number, obstacle: number) => number;
    ropelab_obstacle_add_capsule: (world: number, at: number, radius: number, length: number, angle: number, obstacle: number) => number;
    ropelab_obstacle_pose: (world: number, obstacle: number, pose: number) => number;
    ropelab_obstacle_move: (world: number, obstacle: number, to: number, angle: number) => number;
    ropelab_obstacle_set_soft: (world: number, obstacle: number, soft: number) => number;
    ropelab_obstacle_remove: (world: number, obstacle: number) => number;
    ropelab_obstacles: (world: number, obstacles: number, capacity: number, count: number) => number;
    ropelab_obstacle_force: (world: number, obstacle: number, force: number) => number;
    ropelab_player_steer: (world: number, right: number, up: number) => number;
    ropelab_player_hold: (world: number) => number;
    ropelab_player_ride: (world: number) => number;
    ropelab_player_let_go: (world: number) => number;
    ropelab_player_state: (world: number, state: number) => number;
    ropelab_body_add_circle: (world: number, pose: number, radius: number, mass: number, drag: number, body: number) => number;
    ropelab_body_add_rect: (world: number, pose: number, size: number, mass: number, drag: number, body: number) => number;
    ropelab_body_add_capsule: (world: number, pose: number, radius: number, length: number, mass: number, drag: number, body: number) => number;
    ropelab_body_add_polygon: (world: number, pose: number, corners: number, count: number, mass: number, drag: number, body: number) => number;
    ropelab_body_remove: (world: number, body: number) => number;
    ropelab_bodies: (world: number, bodies: number, capacity: number, count: number) => number;
    ropelab_body_pose: (world: number, body: number, pose: number) => number;
    ropelab_body_state: (world: number, body: number, state: number) => number;
    ropelab_body_push: (world: number, body: number, impulse: number, at: number) => number;
    ropelab_body_spin: (world: number, body: number, impulse: number) => number;
    ropelab_body_hand_in: (world: number, body: number, mass: number, inertia: number, centre: number, velocity: number, spin: number) => number;
    ropelab_body_impulse: (world: number, body: number, impulse: number) => number;
    ropelab_attachment_add: (world: number, a: number, b: number, strength: number, friction: number, id: number) => number;
    ropelab_hinge_add: (world: number, a: number, b: number, strength: number, hinge: number, id: number) => number;
    ropelab_attachment_remove: (world: number, attachment: number) => number;
    ropelab_attachments: (world: number, attachments: number, capacity: number, count: number) => number;
    ropelab_attachment_state: (world: number, attachment: number, state: number) => number;
    ropelab_breaks: (world: number, breaks: number, capacity: number, count: number) => number;
    ropelab_rope_add: (world: number, from: number, to: number, length: number, material: number, rope: number) => number;
    ropelab_rope_add_slack: (world: number, from: number, to: number, slack: number, material: number, rope: number) => number;
    ropelab_rope_remove: (world: number, rope: number) => number;
    ropelab_ropes: (world: number, ropes: number, capacity: number, count: number) => number;
    ropelab_rope_points: (world: number, rope: number, points: number, capacity: number, count: number) => number;
    ropelab_rope_path: (world: number, rope: number, points: number, capacity: number, count: number) => number;
    ropelab_rope_pieces: (world: number, rope: number, pieces: number, capacity: number, count: number) => number;
    ropelab_rope_links: (world: number, rope: number, links: number, capacity: number, count: number) => number;
    ropelab_rope_reel: (world: number, rope: number, speed: number) => number;
    ropelab_rope_teleport: (world: number, rope: number, offset: number) => number;
    ropelab_rope_apply_impulse: (world: number, rope: number, along: number, impulse: number) => number;
    ropelab_rope_set_load: (world: number, rope: number, along: number, mass: number) => number;
    ropelab_rope_set_numbered_load: (world: number, rope: number, number: number, along: number, mass: number) => number;
    ropelab_rope_nodes_paid_out: (world: number, rope: number, nodes: number) => number;
    ropelab_rope_cut: (world: number, rope: number, link: number) => number;
    ropelab_cut_across: (world: number, from: number, to: number, count: number) => number;
    ropelab_nearest: (world: number, point: number, place: number) => number;
    ropelab_save: (world: number, bytes: number, capacity: number, count: number) => number;
    ropelab_load: (bytes: number, count: number, world: number) => number;
    ropelab_rope_add_preset: (world: number, preset: number, index: number, root: number, mirrored: number, rope: number) => number;
    ropelab_rope_root: (world: number, rope: number, anchor: number) => number;
    ropelab_anchor_clamp: (world: number, anchor: number, clamps: number) => number;
    ropelab_anchor_turn: (world: number, anchor: number, angle: number, mirrored: number) => number;
    ropelab_anchor_state: (world: number, anchor: number, state: number) => number;
    ropelab_settle: (world: number) => number;
    ropelab_rope_settle: (world: number, rope: number) => number;
    ropelab_retune: (world: number, preset: number) => number;
    ropelab_set: (world: number, key: number, value: number) => number;
    ropelab_rope_set: (world: number, rope: number, key: number, value: number) => number;
    ropelab_rope_set_material: (world: number, rope: number, material: number) => number;
    ropelab_rope_set_curve: (world: number, rope: number, key: number, points: number, count: number) => number;
    ropelab_version: () => number;
    ropelab_world_new: (preset: number, flags: number, world: number) => number;
    ropelab_world_free: (world: number) => number;
    ropelab_step: (world: number) => number;
    ropelab_advance: (world: number, seconds: number) => number;
    ropelab_set_blend: (world: number, blend: number) => number;
    ropelab_clock: (world: number, clock: number) => number;
    ropelab_hash: (world: number, hash: number) => number;
    ropelab_tears: (world: number, tears: number, capacity: number, count: number) => number;
    ropelab_set_walls: (world: number, left: number, right: number, bottom: number, top: number) => number;
    ropelab_watch: (world: number, path: number) => number;
    ropelab_poll: (world: number, retuned: number) => number;
    ropelab_snapshot_new: (world: number, snapshot: number) => number;
    ropelab_restore: (world: number, snapshot: number) => number;
    ropelab_snapshot_free: (snapshot: number) => number;
    ropelab_zone_add_rect: (world: number, pose: number, size: number, fluid: number, zone: number) => number;
    ropelab_zone_add_circle: (world: number, pose: number, radius: number, fluid: number, zone: number) => number;
    ropelab_zone_add_polygon: (world: number, pose: number, corners: number, count: number, fluid: number, zone: number) => number;
    ropelab_zone_set: (world: number, zone: number, pose: number, fluid: number) => number;
    ropelab_zone_remove: (world: number, zone: number) => number;
    ropelab_zones: (world: number, zones: number, capacity: number, count: number) => number;
    ropelab_wind_at: (world: number, point: number, wind: number) => number;
};
/**
 * The C calls, for the wrapper's own use. A struct is passed by its address.
 * @typedef {object} Calls
 * @property {() => number} ropelab_last_error
 * @property {(world: number, rope: number, style: number, vertices: number, vertex_capacity: number,
 *   vertex_count: number, indices: number, index_capacity: number, index_count: number) => number} ropelab_rope_strip
 * @property {(world: number, rope: number, along: number, pose: number) => number} ropelab_rope_pose
 * @property {(world: number, rope: number, along: number, radius: number) => number} ropelab_rope_radius
 * @property {(world: number, rope: number, node: number, force: number) => number} ropelab_rope_set_force
 * @property {(world: number, weight: number, force: number) => number} ropelab_weight_set_force
 * @property {(world: number, body: number, force: number, torque: number) => number} ropelab_body_set_force
 * @property {(world: number, acceleration: number) => number} ropelab_set_side_gravity
 * @property {(world: number, at: number, reach: number, holds: number) => number} ropelab_grab
 * @property {(world: number, to: number) => number} ropelab_move_pointer
 * @property {(world: number) => number} ropelab_let_go
 * @property {(world: number, at: number, rope: number, node: number, anchor: number) => number} ropelab_anchor_add
 * @property {(world: number, anchor: number, to: number) => number} ropelab_anchor_move
 * @property {(world: number, anchor: number) => number} ropelab_anchor_remove
 * @property {(world: number, anchors: number, capacity: number, count: number) => number} ropelab_anchors
 * @property {(world: number, anchor: number, force: number) => number} ropelab_anchor_force
 * @property {(world: number, mass: number, radius: number,
 *   rope: number, node: number, weight: number) => number} ropelab_weight_add
 * @property {(world: number, mass: number, radius: number,
 *   at: number, weight: number) => number} ropelab_weight_add_loose
 * @property {(world: number, weight: number) => number} ropelab_weight_remove
 * @property {(world: number, weights: number, capacity: number, count: number) => number} ropelab_weights
 * @property {(world: number, weight: number, point: number) => number} ropelab_weight_point
 * @property {(world: number, weight: number, mass: number,
 *   position: number, velocity: number) => number} ropelab_weight_set_body
 * @property {(world: number, weight: number, impulse: number) => number} ropelab_weight_body_impulse
 * @property {(world: number, at: number, radius: number, obstacle: number) => number} ropelab_obstacle_add_circle
 * @property {(world: number, at: number, size: number,
 *   angle: number, obstacle: number) => number} ropelab_obstacle_add_rect
 * @property {(world: number, at: number, corners: number,
 *   count: number, obstacle: number) => number} ropelab_obstacle_add_polygon
 * @property {(world: number, at: number, points: number,
 *   count: number, obstacle: number) => number} ropelab_obstacle_add_polyline
 * @property {(world: number, at: number, radius: number,
 *   length: number, angle: number, obstacle: number) => number} ropelab_obstacle_add_capsule
 * @property {(world: number, obstacle: number, pose: number) => number} ropelab_obstacle_pose
 * @property {(world: number, obstacle: number, to: number, angle: number) => number} ropelab_obstacle_move
 * @property {(world: number, obstacle: number, soft: number) => number} ropelab_obstacle_set_soft
 * @property {(world: number, obstacle: number) => number} ropelab_obstacle_remove
 * @property {(world: number, obstacles: number, capacity: number, count: number) => number} ropelab_obstacles
 * @property {(world: number, obstacle: number, force: number) => number} ropelab_obstacle_force
 * @property {(world: number, right: number, up: number) => number} ropelab_player_steer
 * @property {(world: number) => number} ropelab_player_hold
 * @property {(world: number) => number} ropelab_player_ride
 * @property {(world: number) => number} ropelab_player_let_go
 * @property {(world: number, state: number) => number} ropelab_player_state
 * @property {(world: number, pose: number, radius: number,
 *   mass: number, drag: number, body: number) => number} ropelab_body_add_circle
 * @property {(world: number, pose: number, size: number,
 *   mass: number, drag: number, body: number) => number} ropelab_body_add_rect
 * @property {(world: number, pose: number, radius: number, length: number,
 *   mass: number, drag: number, body: number) => number} ropelab_body_add_capsule
 * @property {(world: number, pose: number, corners: number, count: number,
 *   mass: number, drag: number, body: number) => number} ropelab_body_add_polygon
 * @property {(world: number, body: number) => number} ropelab_body_remove
 * @property {(world: number, bodies: number, capacity: number, count: number) => number} ropelab_bodies
 * @property {(world: number, body: number, pose: number) => number} ropelab_body_pose
 * @property {(world: number, body: number, state: number) => number} ropelab_body_state
 * @property {(world: number, body: number, impulse: number, at: number) => number} ropelab_body_push
 * @property {(world: number, body: number, impulse: number) => number} ropelab_body_spin
 * @property {(world: number, body: number, mass: number, inertia: number,
 *   centre: number, velocity: number, spin: number) => number} ropelab_body_hand_in
 * @property {(world: number, body: number, impulse: number) => number} ropelab_body_impulse
 * @property {(world: number, a: number, b: number,
 *   strength: number, friction: number, id: number) => number} ropelab_attachment_add
 * @property {(world: number, a: number, b: number,
 *   strength: number, hinge: number, id: number) => number} ropelab_hinge_add
 * @property {(world: number, attachment: number) => number} ropelab_attachment_remove
 * @property {(world: number, attachments: number, capacity: number, count: number) => number} ropelab_attachments
 * @property {(world: number, attachment: number, state: number) => number} ropelab_attachment_state
 * @property {(world: number, breaks: number, capacity: number, count: number) => number} ropelab_breaks
 * @property {(world: number, from: number, to: number,
 *   length: number, material: number, rope: number) => number} ropelab_rope_add
 * @property {(world: number, from: number, to: number,
 *   slack: number, material: number, rope: number) => number} ropelab_rope_add_slack
 * @property {(world: number, rope: number) => number} ropelab_rope_remove
 * @property {(world: number, ropes: number, capacity: number, count: number) => number} ropelab_ropes
 * @property {(world: number, rope: number, points: number,
 *   capacity: number, count: number) => number} ropelab_rope_points
 * @property {(world: number, rope: number, points: number,
 *   capacity: number, count: number) => number} ropelab_rope_path
 * @property {(world: number, rope: number, pieces: number,
 *   capacity: number, count: number) => number} ropelab_rope_pieces
 * @property {(world: number, rope: number, links: number,
 *   capacity: number, count: number) => number} ropelab_rope_links
 * @property {(world: number, rope: number, speed: number) => number} ropelab_rope_reel
 * @property {(world: number, rope: number, offset: number) => number} ropelab_rope_teleport
 * @property {(world: number, rope: number, along: number, impulse: number) => number} ropelab_rope_apply_impulse
 * @property {(world: number, rope: number, along: number, mass: number) => number} ropelab_rope_set_load
 * @property {(world: number, rope: number, number: number,
 *   along: number, mass: number) => number} ropelab_rope_set_numbered_load
 * @property {(world: number, rope: number, nodes: number) => number} ropelab_rope_nodes_paid_out
 * @property {(world: number, rope: number, link: number) => number} ropelab_rope_cut
 * @property {(world: number, from: number, to: number, count: number) => number} ropelab_cut_across
 * @property {(world: number, point: number, place: number) => number} ropelab_nearest
 * @property {(world: number, bytes: number, capacity: number, count: number) => number} ropelab_save
 * @property {(bytes: number, count: number, world: number) => number} ropelab_load
 * @property {(world: number, preset: number, index: number,
 *   root: number, mirrored: number, rope: number) => number} ropelab_rope_add_preset
 * @property {(world: number, rope: number, anchor: number) => number} ropelab_rope_root
 * @property {(world: number, anchor: number, clamps: number) => number} ropelab_anchor_clamp
 * @property {(world: number, anchor: number, angle: number, mirrored: number) => number} ropelab_anchor_turn
 * @property {(world: number, anchor: number, state: number) => number} ropelab_anchor_state
 * @property {(world: number) => number} ropelab_settle
 * @property {(world: number, rope: number) => number} ropelab_rope_settle
 * @property {(world: number, preset: number) => number} ropelab_retune
 * @property {(world: number, key: number, value: number) => number} ropelab_set
 * @property {(world: number, rope: number, key: number, value: number) => number} ropelab_rope_set
 * @property {(world: number, rope: number, material: number) => number} ropelab_rope_set_material
 * @property {(world: number, rope: number, key: number,
 *   points: number, count: number) => number} ropelab_rope_set_curve
 * @property {() => number} ropelab_version
 * @property {(preset: number, flags: number, world: number) => number} ropelab_world_new
 * @property {(world: number) => number} ropelab_world_free
 * @property {(world: number) => number} ropelab_step
 * @property {(world: number, seconds: number) => number} ropelab_advance
 * @property {(world: number, blend: number) => number} ropelab_set_blend
 * @property {(world: number, clock: number) => number} ropelab_clock
 * @property {(world: number, hash: number) => number} ropelab_hash
 * @property {(world: number, tears: number, capacity: number, count: number) => number} ropelab_tears
 * @property {(world: number, left: number, right: number, bottom: number, top: number) => number} ropelab_set_walls
 * @property {(world: number, path: number) => number} ropelab_watch
 * @property {(world: number, retuned: number) => number} ropelab_poll
 * @property {(world: number, snapshot: number) => number} ropelab_snapshot_new
 * @property {(world: number, snapshot: number) => number} ropelab_restore
 * @property {(snapshot: number) => number} ropelab_snapshot_free
 * @property {(world: number, pose: number, size: number, fluid: number, zone: number) => number} ropelab_zone_add_rect
 * @property {(world: number, pose: number, radius: number,
 *   fluid: number, zone: number) => number} ropelab_zone_add_circle
 * @property {(world: number, pose: number, corners: number,
 *   count: number, fluid: number, zone: number) => number} ropelab_zone_add_polygon
 * @property {(world: number, zone: number, pose: number, fluid: number) => number} ropelab_zone_set
 * @property {(world: number, zone: number) => number} ropelab_zone_remove
 * @property {(world: number, zones: number, capacity: number, count: number) => number} ropelab_zones
 * @property {(world: number, point: number, wind: number) => number} ropelab_wind_at
 */
/** The engine refused a call, or a rope diverged. */
declare class RopelabError extends Error {
    status: Status;
    /** @param {Status} status @param {string} message */
    constructor(status: Status, message: string);
}
/** A world or a snapshot in the engine. It is freed by hand, or once nothing refers to this. */
declare class Handle {
    value: number;
    /** The engine never gives a number out twice, so freeing one again does nothing. @type {() => void} */
    free: () => void;
    /** @param {number} value @param {(handle: number) => number} release */
    constructor(value: number, release: (handle: number) => number);
}
/** One instance of the WebAssembly. What these methods put in its memory is good for the one call that takes it. */
declare class Native {
    #private;
    /** @type {Calls & {ropelab_wasm_alloc(size: number): number, ropelab_wasm_free(at: number, size: number): void}} */
    c: Calls & {
        ropelab_wasm_alloc(size: number): number;
        ropelab_wasm_free(at: number, size: number): void;
    };
    version: string;
    /** Where a call stores its result. */
    out: number;
    /** @param {WebAssembly.Exports} exports @param {string} name */
    constructor(exports: WebAssembly.Exports, name: string);
    /** The memory. Any call may make it grow, which empties the old arrays. */
    get arrays(): {
        view: DataView<ArrayBuffer>;
        f64: Float64Array<ArrayBuffer>;
        f32: Float32Array<ArrayBuffer>;
        u32: Uint32Array<ArrayBuffer>;
    };
    get view(): DataView<ArrayBuffer>;
    /** How many bytes there are at `room(0)`. */
    get roomSize(): number;
    /** @param {number} status */
    check(status: number): void;
    /** Checks a call, and gives the id, handle or count that it stored. @param {number} status */
    number(status: number): number;
    /**
     * Checks a call, and gives the struct that it stored.
     * @template T
     * @param {{read(view: DataView, at: number, out?: T): T}} layout
     * @param {number} status
     * @param {T} [out] An object to fill, in place of a new one.
     */
    get<T>(layout: {
        read(view: DataView, at: number, out?: T): T;
    }, status: number, out?: T): T;
    /**
     * Stores a struct, and gives its address.
     * @template T
     * @param {{write(view: DataView, at: number, value: T): void}} layout
     * @param {T} value
     */
    put<T>(layout: {
        write(view: DataView, at: number, value: T): void;
    }, value: T): number;
    /** @param {Vec2} value */
    vec(value: Vec2): number;
    /** The address of at least `size` bytes. @param {number} size @param {0 | 1} [which] */
    room(size: number, which?: 0 | 1): number;
    /** @param {Uint8Array} bytes @param {0 | 1} [which] */
    bytes(bytes: Uint8Array, which?: 0 | 1): number;
    /** @param {string} text @param {0 | 1} [which] */
    text(text: string, which?: 0 | 1): number;
    /** The value of a physics key as text, to go with that key's own. @param {number | string | boolean | null} value */
    setting(value: number | string | boolean | null): number;
    /** @param {readonly Vec2[]} points */
    points(points: readonly Vec2[]): number;
}
export type Lister = (items: number, capacity: number, count: number) => number;
/**
 * The one object for each thing of a kind, so that `===` compares things.
 * @template T
 */
declare class Things<T> {
    #private;
    /** @param {(id: number) => T} make */
    constructor(make: (id: number) => T);
    /** @param {number} id */
    get(id: number): T;
    /** @param {number} id */
    forget(id: number): void;
    /**
     * The same array as last time, unless the things have changed. So a loop over it may add and remove them.
     * @param {Native} n
     * @param {Lister} call
     * @returns {readonly T[]}
     */
    all(n: Native, call: Lister): readonly T[];
}
export type Context = {
    n: Native;
    handle: Handle;
    ropes: Things<Rope>;
    anchors: Things<Anchor>;
    weights: Things<Weight>;
    obstacles: Things<Obstacle>;
};
/**
 * What a world shares with the things in it, for the wrapper's own use.
 * @typedef {object} Context
 * @property {Native} n
 * @property {Handle} handle
 * @property {Things<Rope>} ropes
 * @property {Things<Anchor>} anchors
 * @property {Things<Weight>} weights
 * @property {Things<Obstacle>} obstacles
 */
/** A point that fixes a node. */
declare class Anchor {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {Context} world @param {number} id */
    constructor(world: Context, id: number);
    /** Says where it is at the end of the next step or advance. @param {Vec2} to */
    move(to: Vec2): void;
    /** Flips in x and then turns the rest shape of the rope whose root it is. @param {number} degrees */
    turn(degrees: number, mirrored?: boolean): void;
    /** Says whether it holds its rope's direction as well as its end. @param {boolean} clamps */
    clamp(clamps: boolean): void;
    /** @param {AnchorState} [out] */
    state(out?: AnchorState): AnchorState;
    /** @param {Vec2} [out] */
    force(out?: Vec2): Vec2;
    remove(): void;
}
/** A heavy ball, on a rope or loose. */
declare class Weight {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {Context} world @param {number} id */
    constructor(world: Context, id: number);
    /** Where to draw it. @param {Vec2} [out] Such as a sprite. */
    point(out?: Vec2): Vec2;
    /**
     * Makes it stand for the game's own body. In each physics step of the game: call this, advance the world by that
     * step's length, and then apply {@link bodyImpulse}.
     * @param {number} mass
     * @param {Vec2} position
     * @param {Vec2} velocity
     */
    setBody(mass: number, position: Vec2, velocity: Vec2): void;
    /** Puts a steady force in newtons on it, in place of its last, until it is set to 0. @param {Vec2} force */
    setForce(force: Vec2): void;
    /** The impulse in kg·px/s that the rope gave the body in the latest step or advance. @param {Vec2} [out] */
    bodyImpulse(out?: Vec2): Vec2;
    remove(): void;
}
/** A solid shape that pushes ropes and is not pushed back. */
declare class Obstacle {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {Context} world @param {number} id */
    constructor(world: Context, id: number);
    /** Where to draw it, so that it meets the ropes and weights as they are drawn. @param {Pose} [out] */
    pose(out?: Pose): Pose;
    /**
     * Sweeps it to a position and an angle during the next step or advance.
     * @param {Vec2} to
     * @param {number} degrees
     */
    move(to: Vec2, degrees: number): void;
    /** A soft obstacle brushes ropes aside and lets them slip past, as a character does grass. @param {boolean} soft */
    setSoft(soft: boolean): void;
    /** The force with which ropes and weights press on it. @param {Vec2} [out] */
    force(out?: Vec2): Vec2;
    remove(): void;
}
/**
 * Triangles that cover a rope. Its arrays are views of buffers that are kept, so a frame in which their lengths stay
 * the same makes no garbage.
 */
declare class Strip {
    /** x, y, u, v for each corner. u runs along the rope, and v across it. */
    vertices: Float32Array<ArrayBuffer>;
    /** Three corners for each triangle, which winds from +x toward +y. */
    indices: Uint32Array<ArrayBuffer>;
}
/** A row of nodes joined by links. Each array that it gives is its own, and the same method's next call refills it. */
declare class Rope {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {Context} world @param {number} id */
    constructor(world: Context, id: number);
    nodeCount(): number;
    /** Where to draw each node, smoothly at any frame rate: x, y, x, y and so on. */
    points(): Float64Array<ArrayBufferLike>;
    /** The nodes, and the bends of links round corners and pegs. It runs across a torn link: see {@link pieces}. */
    path(): Float64Array<ArrayBufferLike>;
    /**
     * The lines to draw: each stretch of {@link path} that is not torn.
     * @returns {readonly Float64Array[]}
     */
    pieces(): readonly Float64Array[];
    /**
     * Triangles for a texture, which follow its path and its thickness, with a gap at each tear.
     * @param {Partial<StripStyle>} [style]
     */
    strip(style?: Partial<StripStyle>): Strip;
    /** Where to draw a bone or a sprite, a share of the way from node 0. @param {number} along @param {Pose} [out] */
    poseAt(along: number, out?: Pose): Pose;
    /** Half its thickness, a share of the way from node 0. @param {number} along */
    radiusAt(along: number): number;
    /** The anchor that holds node 0. It throws if there is none. @returns {Anchor} */
    root(): Anchor;
    /** Brings it to rest at once. */
    settle(): void;
    /**
     * Sets one material key for this rope alone, such as "shape_hz".
     * @param {string} key
     * @param {number | string | boolean | null} value null turns a limit off.
     */
    set(key: string, value: number | string | boolean | null): void;
    /** Gives it the tuning of a preset's text, or the world's own with null. @param {string | null} material */
    setMaterial(material: string | null): void;
    /**
     * Varies a key such as "radius" along it. With no points the key is even again.
     * @param {string} key
     * @param {readonly (readonly [along: number, factor: number])[]} points
     */
    setCurve(key: string, points: readonly (readonly [along: number, factor: number])[]): void;
    /**
     * Link i joins nodes i and i + 1.
     * @returns {readonly Link[]}
     */
    links(): readonly Link[];
    /** Adds an anchor that holds a node. @param {number} node @param {Vec2} at @returns {Anchor} */
    addAnchor(node: number, at: Vec2): Anchor;
    /** Hangs a weight on a node. @param {number} node @param {number} mass @param {number} radius @returns {Weight} */
    addWeight(node: number, mass: number, radius: number): Weight;
    /** Lets it out at a speed, or takes it in below 0, until the speed is set to 0. @param {number} speed */
    reel(speed: number): void;
    /** How many nodes a spool has added after node 0, or taken away if it is below 0. */
    nodesPaidOut(): number;
    /** Moves it with its weights and anchors, keeping its shape and speed. @param {Vec2} offset */
    teleport(offset: Vec2): void;
    /**
     * Strikes it, a share of the way from node 0.
     * @param {number} along
     * @param {Vec2} impulse In kg·px/s.
     */
    applyImpulse(along: number, impulse: Vec2): void;
    /**
     * Puts a steady force on a node, in place of its last, until it is set to 0.
     * @param {number} node
     * @param {Vec2} force In newtons.
     */
    setForce(node: number, force: Vec2): void;
    /**
     * Rests a mass on it, in place of its last load. A mass of 0 takes it off.
     * @param {number} along
     * @param {number} mass
     */
    setLoad(along: number, mass: number): void;
    /**
     * As {@link setLoad}, but replaces only the load that the game gave this number. That method sets load 0.
     * @param {number} number
     * @param {number} along
     * @param {number} mass
     */
    setNumberedLoad(number: number, along: number, mass: number): void;
    /** An attachment's end, on a node. @param {number} node @returns {Endpoint} */
    endAt(node: number): Endpoint;
    /**
     * An attachment's end that runs along it, starting a share of the way from node 0.
     * @param {number} along
     * @returns {Endpoint}
     */
    slideAt(along: number): Endpoint;
    /** @param {number} link */
    cut(link: number): void;
    /** Its anchors stay, holding nothing, and its weights come loose. */
    remove(): void;
}
export type ZoneContext = Context & {
    zones: Things<Zone>;
};
/** A region that lifts and drags what is inside it. */
declare class Zone {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {ZoneContext} world @param {number} id */
    constructor(world: ZoneContext, id: number);
    /** Gives it another pose and fluid. It keeps its shape. @param {Pose} pose @param {Partial<Fluid>} fluid */
    set(pose: Pose, fluid: Partial<Fluid>): void;
    remove(): void;
}
export type RigContext = Context & {
    bodies: Things<Body>;
    attachments: Things<Attachment>;
};
/** @typedef {Context & {bodies: Things<Body>, attachments: Things<Attachment>}} RigContext */
/** A solid that moves and turns under forces. */
declare class Body {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {RigContext} world @param {number} id */
    constructor(world: RigContext, id: number);
    /** Where to draw it, so that it meets the ropes as they are drawn. @param {Pose} [out] */
    pose(out?: Pose): Pose;
    /** @param {BodyState} [out] */
    state(out?: BodyState): BodyState;
    /** An attachment's end, at a point in the frame of its shape. @param {Vec2} at @returns {Endpoint} */
    endAt(at: Vec2): Endpoint;
    /** Strikes it with an impulse in kg·px/s, at a point of the world. @param {Vec2} impulse @param {Vec2} at */
    push(impulse: Vec2, at: Vec2): void;
    /** Sets the steady force in N through its centre of mass, and the torque in N·m. @param {Vec2} force */
    setForce(force: Vec2, torque?: number): void;
    /** Gives it an angular impulse. Over its inertia, that is radians a second. @param {number} impulse */
    spin(impulse: number): void;
    /**
     * Makes it stand for the game's own body, as `setBody` does a weight. Afterwards apply {@link impulse}.
     * @param {number} mass
     * @param {number} inertia
     * @param {Pose} centre Of its centre of mass, as is the velocity.
     * @param {Vec2} velocity
     * @param {number} spin In degrees a second.
     */
    handIn(mass: number, inertia: number, centre: Pose, velocity: Vec2, spin: number): void;
    /** All that acted on it but gravity in the latest step or advance, if it was handed in. @param {Impulse} [out] */
    impulse(out?: Impulse): Impulse;
    /** Removes it, and its attachments. */
    remove(): void;
}
/** Two ends that stay on one point: a knot, a hinge, an eye or a trolley. */
declare class Attachment {
    #private;
    /** @readonly */
    readonly id: number;
    /** @param {RigContext} world @param {number} id */
    constructor(world: RigContext, id: number);
    /** @param {AttachmentState} [out] */
    state(out?: AttachmentState): AttachmentState;
    remove(): void;
}
/** The player's box. Calls on it throw if the scene has none. */
declare class Player {
    #private;
    /** @param {Context} world */
    constructor(world: Context);
    /** @param {PlayerState} [out] */
    state(out?: PlayerState): PlayerState;
    /**
     * Says which keys are now held, by the signs. On a rope, up and down climb.
     * @param {number} right
     * @param {number} up
     */
    steer(right: number, up: number): void;
    /** Takes hold of the nearest rope within reach, if there is one. */
    hold(): void;
    /** As {@link hold}, but by a slide, as on a zip line. */
    ride(): void;
    letGo(): void;
}
/** Everything about a world at one moment. */
declare class Snapshot {
    /** For the wrapper's own use. @readonly */
    readonly inner: {
        native: Native;
        handle: Handle;
    };
    /** @param {Native} native @param {Handle} handle */
    constructor(native: Native, handle: Handle);
    /** Frees it now, and not when it is collected. */
    free(): void;
}
/** Ropes and what they meet, stepped at a fixed rate. What a preset lists is numbered by its place, from 0. */
declare class World {
    #private;
    /** @readonly */
    readonly player: Player;
    /** @param {Native} n @param {Handle} handle */
    constructor(n: Native, handle: Handle);
    /** Frees it now, and not when it is collected. Calls on it and on its things then throw. */
    free(): void;
    /** Takes one fixed step. */
    step(): void;
    /** Takes as many steps as fit into a frame's time, and keeps the remainder. @param {number} seconds */
    advance(seconds: number): void;
    /**
     * For a game that calls {@link step} itself: draws things a share of the way from the state before the latest
     * step (0) to the latest state (1).
     * @param {number} blend
     */
    setBlend(blend: number): void;
    /** @param {Clock} [out] */
    clock(out?: Clock): Clock;
    /** A digest of every position, velocity and tear: the 16 hex digits that `ropelab run` prints. */
    hash(): string;
    /**
     * The links that parted in the latest step or advance. The next call refills the array and its objects.
     * @returns {readonly Tear[]}
     */
    tears(): readonly Tear[];
    /**
     * As {@link tears}, for the attachments that broke or came off.
     * @returns {readonly Breakage[]}
     */
    breaks(): readonly Breakage[];
    /** Takes another preset's tuning without stopping the motion. @param {string} preset */
    retune(preset: string): void;
    /**
     * Sets one physics key, such as "gravity".
     * @param {string} key
     * @param {number | string | boolean | null} value null turns a limit off.
     */
    set(key: string, value: number | string | boolean | null): void;
    /** Gives gravity a part along x. @param {number} acceleration */
    setSideGravity(acceleration: number): void;
    /**
     * Puts the pointer at a point, takes hold of the nearest weight, body or rope within reach, and says whether there
     * was one. The pointer pulls with a limited force, which an anchor does not.
     * @param {Vec2} at
     * @param {number} reach
     */
    grab(at: Vec2, reach: number): boolean;
    /** Says where the pointer is at the end of the next step or advance. @param {Vec2} to */
    movePointer(to: Vec2): void;
    /** Lets go of what the pointer holds, which keeps the velocity that it has. */
    letGo(): void;
    /** Replaces the walls. @param {{left?: number, right?: number, floor?: number, ceiling?: number}} walls */
    setWalls({ left, right, floor, ceiling }: {
        left?: number;
        right?: number;
        floor?: number;
        ceiling?: number;
    }): void;
    /** Starts the live link to a preset's URL or, in Node, its path. See {@link poll}. @param {string | URL} address */
    watch(address: string | URL): void;
    /**
     * Retunes the world if the watched preset has changed, and says whether it did. Call it every frame.
     * @param {(problem: string) => void} [report] Hears once of a broken or missing file. The old values stay in force.
     */
    poll(report?: (problem: string) => void): boolean;
    /** Keeps its whole state, to go back to. */
    snapshot(): Snapshot;
    /** @param {Snapshot} snapshot */
    restore({ inner }: Snapshot): void;
    /** Its whole state as bytes, for a saved game or a network. `loadWorld` reads them. @returns {Uint8Array} */
    save(): Uint8Array;
    /** @param {number} id */
    rope(id: number): Rope;
    /** @param {number} id */
    anchor(id: number): Anchor;
    /** @param {number} id */
    weight(id: number): Weight;
    /** @param {number} id */
    obstacle(id: number): Obstacle;
    /** @param {number} id */
    body(id: number): Body;
    /** @param {number} id */
    attachment(id: number): Attachment;
    /** @param {number} id */
    zone(id: number): Zone;
    /** Every rope, oldest first. */
    ropes(): readonly Rope[];
    anchors(): readonly Anchor[];
    weights(): readonly Weight[];
    obstacles(): readonly Obstacle[];
    zones(): readonly Zone[];
    /** Every body, oldest first. */
    bodies(): readonly Body[];
    /** Every attachment, oldest first. One that has broken stays until it is removed. */
    attachments(): readonly Attachment[];
    /**
     * Adds a rope between two points, held by nothing yet. Without a length or a slack it is just taut.
     * @param {Vec2} from
     * @param {Vec2} to
     * @param {{length?: number, slack?: number, material?: string}} [options] The material is another preset's text.
     */
    addRope(from: Vec2, to: Vec2, { length, slack, material }?: {
        length?: number;
        slack?: number;
        material?: string;
    }): Rope;
    /**
     * Adds a rope of a preset's text, with its tuning, rest shape, weights and root. Its node 0 goes to `at`.
     * It is flipped in x if it is mirrored, and then turned.
     * @param {string} preset
     * @param {Vec2} at
     * @param {{degrees?: number, mirrored?: boolean, index?: number}} [options] The index says which rope.
     */
    addPresetRope(preset: string, at: Vec2, { degrees, mirrored, index }?: {
        degrees?: number;
        mirrored?: boolean;
        index?: number;
    }): Rope;
    /** Brings everything to rest at once. No time passes. */
    settle(): void;
    /** The wind with its gusts at a point, now. @param {Vec2} point @param {Vec2} [out] */
    windAt(point: Vec2, out?: Vec2): Vec2;
    /** Adds water or moving air. @param {Pose} centre @param {Vec2} size @param {Partial<Fluid>} fluid */
    addRectZone(centre: Pose, size: Vec2, fluid: Partial<Fluid>): Zone;
    /** @param {Pose} centre @param {number} radius @param {Partial<Fluid>} fluid */
    addCircleZone(centre: Pose, radius: number, fluid: Partial<Fluid>): Zone;
    /** @param {Pose} pose @param {readonly Vec2[]} corners About the pose. @param {Partial<Fluid>} fluid */
    addPolygonZone(pose: Pose, corners: readonly Vec2[], fluid: Partial<Fluid>): Zone;
    /** Adds a weight that falls and rests on ropes. @param {Vec2} at @param {number} mass @param {number} radius */
    addLooseWeight(at: Vec2, mass: number, radius: number): Weight;
    /** Adds a round obstacle. @param {Vec2} at @param {number} radius */
    addCircle(at: Vec2, radius: number): Obstacle;
    /** Adds a rectangular obstacle. @param {Vec2} centre @param {Vec2} size */
    addRect(centre: Vec2, size: Vec2, degrees?: number): Obstacle;
    /**
     * Adds a bar along x with round ends, as an obstacle.
     * @param {Vec2} centre
     * @param {number} radius
     * @param {number} length Between the centres of its ends.
     */
    addCapsule(centre: Vec2, radius: number, length: number, degrees?: number): Obstacle;
    /** Adds an obstacle whose corners are given about `at`. @param {Vec2} at @param {readonly Vec2[]} corners */
    addPolygon(at: Vec2, corners: readonly Vec2[]): Obstacle;
    /** Adds an open line about `at`, solid from both sides. @param {Vec2} at @param {readonly Vec2[]} points */
    addPolyline(at: Vec2, points: readonly Vec2[]): Obstacle;
    /** Adds a body. `drag` is air friction in kg/s. @param {Pose} pose @param {number} radius @param {number} mass */
    addCircleBody(pose: Pose, radius: number, mass: number, drag?: number): Body;
    /** @param {Pose} pose @param {Vec2} size @param {number} mass */
    addRectBody(pose: Pose, size: Vec2, mass: number, drag?: number): Body;
    /** @param {Pose} pose @param {number} radius @param {number} length @param {number} mass */
    addCapsuleBody(pose: Pose, radius: number, length: number, mass: number, drag?: number): Body;
    /** Its corners must be convex. @param {Pose} pose @param {readonly Vec2[]} corners @param {number} mass */
    addPolygonBody(pose: Pose, corners: readonly Vec2[], mass: number, drag?: number): Body;
    /** An attachment's end, at a fixed point. @param {Vec2} at @returns {Endpoint} */
    endAt(at: Vec2): Endpoint;
    /**
     * Joins two ends, each from the `endAt` of a rope, a body or the world, or from a rope's `slideAt`.
     * @param {Endpoint} a
     * @param {Endpoint} b
     * @param {{breakForce?: number, friction?: number}} [options] Friction is for a slide.
     */
    attach(a: Endpoint, b: Endpoint, { breakForce, friction }?: {
        breakForce?: number;
        friction?: number;
    }): Attachment;
    /**
     * Joins a body to another or to a fixed point, by a hinge with limits or damping.
     * @param {Endpoint} a
     * @param {Endpoint} b
     * @param {Partial<Hinge> & {breakForce?: number}} options
     */
    addHinge(a: Endpoint, b: Endpoint, { low, high, damping, breakForce }: Partial<Hinge> & {
        breakForce?: number;
    }): Attachment;
    /** Cuts every link that crosses a line, and gives how many. @param {Vec2} from @param {Vec2} to */
    cutAcross(from: Vec2, to: Vec2): number;
    /** The nearest place on any rope, or null if there is no rope. @param {Vec2} point @param {Place} [out] */
    nearest(point: Vec2, out?: Place): Place | null;
}
export { RopelabError };
export { Anchor, Obstacle, Weight };
export { Attachment, Body, Player };
export { Rope };
export { Strip };
export { Snapshot, World };
export { Zone };
export type WorldOptions = {
    /**
     * y points up. The scene is mirrored, and gravity pulls toward -y.
     */
    yUp?: boolean;
    /**
     * Every length, speed and impulse, going in or coming out, is in metres.
     */
    metres?: boolean;
    /**
     * Takes the preset's tuning and none of its scene.
     */
    empty?: boolean;
    /**
     * Plays the preset's recorded take, as `ropelab run` does.
     */
    playTake?: boolean;
};
/**
 * @typedef {object} WorldOptions
 * @property {boolean} [yUp] y points up. The scene is mirrored, and gravity pulls toward -y.
 * @property {boolean} [metres] Every length, speed and impulse, going in or coming out, is in metres.
 * @property {boolean} [empty] Takes the preset's tuning and none of its scene.
 * @property {boolean} [playTake] Plays the preset's recorded take, as `ropelab run` does.
 */
/** The loaded engine, which makes worlds. */
export declare class Ropelab {
    #private;
    /** The version of ropelab.wasm. @readonly */
    readonly version: string;
    /** @param {Native} native */
    constructor(native: Native);
    /**
     * Starts a world from the text of a preset.
     * @param {string} preset
     * @param {WorldOptions} [options]
     */
    world(preset: string, { yUp, metres, empty, playTake }?: WorldOptions): World;
    /**
     * Makes a world from what {@link World.save} gave. It goes on exactly as the saved one would have.
     * @param {Uint8Array} bytes
     */
    loadWorld(bytes: Uint8Array): World;
}
/**
 * Loads the engine. Once is enough for any number of worlds.
 * @param {string | URL | BufferSource | WebAssembly.Module} [source] By default, ropelab.wasm beside this file.
 * @returns {Promise<Ropelab>}
 */
export declare function load(source?: string | URL | BufferSource | WebAssembly.Module): Promise<Ropelab>;
