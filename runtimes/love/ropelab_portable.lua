-- The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
-- implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
-- collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.
-- luacheck: no self

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

local function clamp(value, low, high) return min(max(value, low), high) end

local function fill(list, value, count)
  for i = 1, count or #list do list[i] = value end
  return list
end

local function zeros(lists, size) if lists > 0 then return fill({}, 0.0, size), zeros(lists - 1, size) end end

local function copy(from)
  local to = {}
  for i = 1, #from do to[i] = from[i] end
  return to
end

local ROUNDER = 6e15 -- Adding this and taking it away again rounds a number to a whole one.
local TINY = 1e-9 -- A length in px that is nothing but rounding.
local STICKING = 0.3 -- The stiffness of friction that holds, over that of its contact.
local MAX_ATTEMPTS = 10 -- If Newton's method needs more solves than this, the substep is halved.
local SHORTEST_PART = 0.02 -- A part of a substep that is not halved again.
local LENGTH_TOLERANCE = 0.002 -- How far a link may miss the length that its tension implies.
local FREE_HAND = 200000.0 -- In cm/s²: a hand's greatest pull, as an acceleration of the whole rope.
local GENTLE_HAND = 30000.0 -- The same near an obstacle.
local SKIN = 0.25 -- In cm: the least radius that a rope has against obstacles.
local NUDGE = 1e-6 -- In px. A sweep starts this far up, so that a node right on an edge has a side.
local MEND_RATE = 20.0 -- An overlap closes at this rate, in 1/s.
local BURIED_DRAG = 400.0 -- In 1/s: the drag that takes a node out of a solid obstacle.
local SOFT_DRAG = 12.0 -- In 1/s: the drag of a soft obstacle.
local SOFT_RATE = 40.0 -- In 1/s: the natural frequency of a node in a soft obstacle.

--- The keys of a preset's physics, in the same units. A limit of 0 means none.
local Tuning = {}
Tuning.__index = Tuning

function Tuning.new()
  local self = setmetatable({}, Tuning)
  self.node_mass, self.air_friction, self.spring_equilibrium, self.stiffness = 0.05, 0.02, 20.0, 10000.0
  self.spring_damping, self.tear_distance, self.tear_force, self.min_length, self.max_length = 0.0, 0.0, 0.0, 0.0, 0.0
  self.bend_stiffness, self.shape_hz, self.shape_damping, self.inherit_motion = 0.0, 0.0, 0.3, 0.0
  self.teleport_distance, self.radius, self.bounce_percent, self.surface_friction = 0.0, 2.0, 50.0, 0.0
  self.gravity, self.gravity_scale, self.wind, self.gust, self.gust_seconds = 981.0, 1.0, 0.0, 0.0, 2.0
  self.gust_size, self.pixels_per_metre, self.substeps, self.nodes_collide = 300.0, 100.0, 1, true
  self.links_collide = true
  self.is_elastic = false -- Links go slack, and never push.
  self.rests_as_drawn = false -- It rests in the shape and at the length that it starts with, and not straight.
  -- Each curve is a flat list: along, factor, along, factor.
  self.node_mass_curve, self.radius_curve, self.air_friction_curve, self.bend_stiffness_curve = {}, {}, {}, {}
  self.shape_hz_curve = {}
  return self
end

--- A curve's factor, from 0 `along` at the first node to 1 at the last. With no points it is 1.
function Tuning:factor(curve, along)
  local value, k = #curve == 0 and 1.0 or curve[2], 2
  while k < #curve and along > curve[k - 1] do
    local share = (along - curve[k - 1]) / max(curve[k + 1] - curve[k - 1], 1e-12)
    value, k = value + (curve[k + 2] - value) * min(share, 1.0), k + 2
  end
  return value
end

--- A node's own mass.
function Tuning:mass_at(along) return self.node_mass * max(self:factor(self.node_mass_curve, along), 0.001) end

--- The speed of the air at a place and a time.
function Tuning:wind_at(x, y, time)
  local u, v = (self.wind < 0.0 and -x or x) / self.gust_size, y / self.gust_size
  return self.wind + self.gust * self:_gust_at(u, v, time / self.gust_seconds)
end

-- The mean of three waves that travel downwind. Their lengths have no common measure, so it does not repeat.
function Tuning:_gust_at(u, v, age)
  local sum = self:_wave(u + 0.13 * v - age) + self:_wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37)
  return (sum + self:_wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) * (1.0 / 3.0)
end

-- Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
function Tuning:_wave(cycles)
  local part = cycles - (cycles + ROUNDER - ROUNDER)
  return 8.0 * part * (1.0 - 2.0 * abs(part))
end

--- Capsules through some corners. One corner makes a circle, and a closed line a solid polygon.
local Obstacle = {}
Obstacle.__index = Obstacle

--- An obstacle at rest.
function Obstacle.new(xs, ys, rounding, closed)
  local self = setmetatable({}, Obstacle)
  self.radius, self.is_closed = rounding, closed
  self.is_soft = false -- It brushes ropes aside and lets them pass.
  self.is_wall = false -- It stops even a rope whose nodes do not collide.
  self.before_first = closed and #xs or 1 -- The last corner, or in an open line the first.
  -- The corners at the end of the next step, at its start, and as first given.
  self.x, self.y, self.last_x, self.last_y = copy(xs), copy(ys), copy(xs), copy(ys)
  self._own_x, self._own_y = copy(xs), copy(ys)
  -- The box that it sweeps, and its furthest move.
  self.left, self.top, self.right, self.bottom, self.travel = 0.0, 0.0, 0.0, 0.0, 0.0
  self:stop()
  return self
end

--- In the next step it sweeps to this pose: its corners as first given, turned and then shifted.
function Obstacle:move_to(to_x, to_y, cosine, sine)
  for k = 1, #self.x do
    self.x[k] = to_x + (self._own_x[k] * cosine - self._own_y[k] * sine)
    self.y[k] = to_y + (self._own_x[k] * sine + self._own_y[k] * cosine)
    self:_include(k)
  end
end

--- Ends its move, as a world does after a step. Straight after `move_to`, it makes a jump.
function Obstacle:stop()
  self.left, self.right, self.top, self.bottom, self.travel = self.x[1], self.x[1], self.y[1], self.y[1], 0.0
  for k = 1, #self.x do
    self.last_x[k], self.last_y[k] = self.x[k], self.y[k]
    self:_include(k)
  end
end

-- Widens the box and the travel for a corner.
function Obstacle:_include(k)
  local px, py, r = self.x[k], self.y[k], self.radius
  self.left, self.right = min(self.left, px - r), max(self.right, px + r)
  self.top, self.bottom = min(self.top, py - r), max(self.bottom, py + r)
  self.travel = max(self.travel, abs(px - self.last_x[k]) + abs(py - self.last_y[k]))
end

--- A node against an obstacle's edge, or a link against a corner. Take the obstacle's part from the rope's, and either
--- is a segment from p to q that must keep away from the origin.
local Contact = {}
Contact.__index = Contact

function Contact.new()
  local self = setmetatable({}, Contact)
  self.first, self.second = 1, 1 -- The link's nodes, or one node twice.
  -- The corner, the edge that leads back from it, and their velocity.
  self.x, self.y, self.ex, self.ey, self.vx, self.vy = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
  -- The corners of the outline that the segment sweeps: p and q now, and then q and p at the start of the substep.
  self.xs, self.ys = zeros(2, 4)
  -- Its nearest point: how far along, how far away and in which direction, and where it was at the start.
  self.share, self.distance, self.nx, self.ny, self.start_x, self.start_y = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
  -- The distance to keep, a shorter one that counts as passing through, and the distance to spare.
  self.reach, self.core, self.gap, self.start_gap, self.tolerance, self.has_crossed = 0.0, 0.0, 0.0, 0.0, 0.0, false
  -- The forces, the limit of friction, and for the solve in hand the spring and its forces before any limit.
  self.normal_force, self.friction, self.limit, self.stiffness, self.trial_normal = 0.0, 0.0, 0.0, 0.0, 0.0
  self.trial_friction = 0.0
  self.rise, self.slip = 0.0, 0.0 -- The correction's move along the normal and along the surface.
  return self
end

--- Takes corner `b` and the edge back to `a`, a share of the way through the step.
function Contact:place(obstacle, a, b, when)
  local x0, y0, x1, y1 = obstacle.last_x, obstacle.last_y, obstacle.x, obstacle.y
  self.x, self.y = x0[b] + (x1[b] - x0[b]) * when, y0[b] + (y1[b] - y0[b]) * when
  self.ex, self.ey = x0[a] + (x1[a] - x0[a]) * when - self.x, y0[a] + (y1[a] - y0[a]) * when - self.y
end

--- Finds the segment and its nearest point, for nodes at these places.
function Contact:locate(node_x, node_y)
  local qx, qy = node_x[self.second] - self.x, node_y[self.second] - self.y
  local px = node_x[self.first] - self.x - (self.first == self.second and self.ex or 0.0)
  local py = node_y[self.first] - self.y - (self.first == self.second and self.ey or 0.0)
  local dx, dy = qx - px, qy - py
  self.share = clamp(-(px * dx + py * dy) / max(dx * dx + dy * dy, TINY), 0.0, 1.0)
  local rx, ry = px + dx * self.share, py + dy * self.share
  self.xs[1], self.ys[1], self.distance = px, py, max(sqrt(rx * rx + ry * ry), TINY)
  self.xs[2], self.ys[2], self.nx, self.ny = qx, qy, rx / self.distance, ry / self.distance
end

--- Finds the normal and the gap. After passing through, they are those of the side that was hit.
function Contact:measure(node_x, node_y)
  self:locate(node_x, node_y)
  local px, py, qx, qy, x0, y0 = self.xs[1], self.ys[1], self.xs[2], self.ys[2], self.start_x, self.start_y
  local dx, dy, far = self.nx * self.distance - x0, self.ny * self.distance - y0, x0 * x0 + y0 * y0
  -- However the segment has turned, it has crossed the origin if the outline that it swept encloses that.
  local is_behind = px * x0 + py * y0 <= 0.0 or qx * x0 + qy * y0 <= 0.0
  self.has_crossed = is_behind and (self:cuts(1, 2) ~= self:cuts(2, 3)) ~= (self:cuts(3, 4) ~= self:cuts(4, 1))
  -- Or else its nearest point may have met the core on the way.
  local closing, clear = -x0 * dx - y0 * dy, far - self.core * self.core
  local square = closing * closing - (dx * dx + dy * dy) * clear
  if self.has_crossed then
    local ux, uy, side = qx - px, qy - py, px * qy > py * qx and -1.0 or 1.0
    local size = max(sqrt(ux * ux + uy * uy), TINY) * side
    self.nx, self.ny = uy / size, -ux / size
  elseif square > 0.0 and closing + sqrt(square) > clear then
    local hit = clear / (closing + sqrt(square))
    self.nx, self.ny, self.has_crossed = (x0 + dx * hit) / self.core, (y0 + dy * hit) / self.core, true
  end
  self.gap = self.nx * (x0 + dx) + self.ny * (y0 + dy) - self.reach
  self.share = self.first < self.second and self.share or 0.0
end

--- Whether a side cuts the +x axis, as an odd number do if they enclose the origin.
function Contact:cuts(a, b)
  local ya, yb = self.ys[a], self.ys[b]
  return (ya > 0.0) ~= (yb > 0.0) and (self.xs[a] * yb > self.xs[b] * ya) == (yb > 0.0)
end

--- The friction after a share of the correction.
function Contact:friction_at(part)
  return clamp(self.trial_friction - STICKING * self.stiffness * self.slip * part, -self.limit, self.limit)
end

--- The value at the contact of something that each node has.
function Contact:blend(values) return values[self.first] + (values[self.second] - values[self.first]) * self.share end

--- A chain of point masses. Lengths are px, and y points down unless gravity is below 0.
local Rope = {}
Rope.__index = Rope

--- A rope at rest, with a node at each of these points.
function Rope.new(rope_tuning, xs, ys)
  local n = #xs
  local self = setmetatable({}, Rope)
  self.tuning, self.count = rope_tuning, n
  -- Each node's position and velocity. Change them through the calls below.
  self.x, self.y = copy(xs), copy(ys)
  self.vx, self.vy = zeros(2, n)
  self.last_x, self.last_y = copy(xs), copy(ys) -- Each node's position before the latest step.
  self.mass, self.radius, self.drag = zeros(3, n) -- With the weight that the node carries.
  self.force_x, self.force_y = zeros(2, n) -- Steady, in kg px/s². Call `wake` after a change.
  -- Link i joins nodes i and i + 1. Its tension is in kg px/s².
  self.intact = fill({}, false, n)
  self.tension = zeros(1, n)
  self.drawn_x, self.drawn_y = zeros(2, n) -- Each link as drawn. Call `retune` after a change.
  self.reel_speed, self.reel_scale = 0.0, 1.0 -- In px/s, and the factor on each link's rest length.
  self.is_asleep = false -- A rope that has been still for a second is not stepped.
  self.is_clamped = false -- A pin on the first node holds its direction too, by `bend_stiffness`.
  self.has_torn, self.torn_link = false, 1 -- Whether a link tore in the latest step, and which.
  self.solves, self.was_held_back = 0, false -- The latest step's linear solves, and whether they ran out.
  self.max_solves = 100 -- After this many for each substep, the rest of a step is taken in one piece.
  -- What holds each node and where, and the weight on it.
  self._is_pinned, self._is_pulled = fill({}, false, n), fill({}, false, n)
  self._goal_x, self._goal_y, self._weight_mass, self._weight_radius, self._weight_drag = zeros(5, n)
  -- Each link at rest, and its springs.
  self._rest_x, self._rest_y, self._rest_length, self._kink_stiffness, self._shape_rate = zeros(5, n)
  -- A shape spring's mass, a taut link's least pull, and a cm in px.
  self._sway_mass, self._slack_below, self._cm, self._total_length = 0.0, 0.0, 0.0, 0.0
  -- The root's frame, now and next.
  self._root_cos, self._root_sin, self._root_flip, self._goal_cos, self._goal_sin = 1.0, 0.0, 1.0, 1.0, 0.0
  -- The rope's share of the root's turn and move, and the spin that is left.
  self._turn_cos, self._turn_sin, self._inherited, self._root_spin = 0.0, 0.0, 0.0, 0.0
  -- The state one substep ago, and that substep's length, which is 0 after a sudden change.
  self._smooth_seconds, self._calm_seconds, self._spared_seconds = 0.0, 0.0, 0.0
  self._before_x, self._before_y, self._before_vx, self._before_vy, self._stretch_before, self._stretch = zeros(6, n)
  -- The step's length and start, and the substep's length, 1/tau, span as shares of the step, and reel scale.
  self._duration, self._start_time, self._h, self._rate, self._share_from, self._share_to = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
  self._next_scale, self._link_stiffness, self._is_taut = 0.0, 0.0, fill({}, false, n)
  self._next_x, self._next_y, self._base_x, self._base_y, self._push_x, self._push_y, self._inertia = zeros(7, n)
  self._next_stretch, self._next_tension, self._neutral, self._length, self._dir_x, self._dir_y = zeros(6, n)
  -- Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
  self._dxx, self._dxy, self._dyy, self._uxx, self._uxy, self._uyx, self._uyy, self._far_re = zeros(8, n + 2)
  self._far_im, self._rx, self._ry = zeros(3, n + 2)
  self._work, self._taken = 0.0, 0.0 -- The forces' work over a correction, and the share of it that was taken.
  -- Used again in each substep, so as to make no garbage. One is always spare.
  self._contacts, self._contact_count = {}, 0
  self._leeway = 0.0 -- How far a node may move before `contacts` is out of date.
  -- The latest contact force on each node and link in turn, and where each node's sweep starts.
  self._warm_x, self._warm_y = zeros(2, 2 * n)
  self._from_x, self._from_y = zeros(2, n)
  for i = 1, n - 1 do self.drawn_x[i], self.drawn_y[i], self.intact[i] = xs[i + 1] - xs[i], ys[i + 1] - ys[i], true end
  table.insert(self._contacts, Contact.new())
  self:retune()
  self:restart()
  return self
end

--- Call this after a change to `tuning`.
function Rope:retune()
  for i = 1, self.count do self:set_weight(i, self._weight_mass[i], self._weight_radius[i], self._weight_drag[i]) end
  local tuning, links, omega = self.tuning, self.count - 1.0, 2.0 * math.pi * self.tuning.shape_hz
  self._cm, self._total_length, self._sway_mass = tuning.pixels_per_metre / 100.0, 0.0, 1e20
  self._slack_below = tuning.is_elastic and 0.0 or -math.huge
  for i = 1, self.count - 1 do
    local model = tuning.rests_as_drawn and i or 1
    local ex, ey = self.drawn_x[model], self.drawn_y[model]
    local size = max(sqrt(ex * ex + ey * ey), TINY)
    local rest = tuning.rests_as_drawn and size or tuning.spring_equilibrium
    self._rest_x[i], self._rest_y[i] = ex / size * rest, size > TINY and ey / size * rest or rest
    self._rest_length[i], self._total_length = rest, self._total_length + rest
    local metres = max(rest / tuning.pixels_per_metre, 0.01)
    local bending = tuning.bend_stiffness * tuning:factor(tuning.bend_stiffness_curve, (i - 1) / links)
    self._kink_stiffness[i] = min(bending / (metres * metres), 1e9)
    self._shape_rate[i] = omega * tuning:factor(tuning.shape_hz_curve, (i - 1 + 0.5) / links)
  end
  -- Shooting finds springs whose slowest sway is `shape_hz`: with 1 at the tip, the sway must be 0 at the root.
  for _ = 1, (omega > 0.0 and 12 or 0) do
    local shear, fall = 0.0, 0.0
    for i = self.count, 2, -1 do
      shear = shear + tuning:mass_at((i - 1) / links) * (1.0 - fall)
      fall = fall + shear / self._sway_mass
    end
    self._sway_mass = self._sway_mass * fall
  end
end

--- Call this after writing to positions or velocities, so that the change is not extrapolated.
function Rope:restart()
  for i = 1, self.count - 1 do
    local ex, ey = self.x[i + 1] - self.x[i], self.y[i + 1] - self.y[i]
    local extra = sqrt(ex * ex + ey * ey) - self._rest_length[i] * self.reel_scale
    self._stretch[i] = self.intact[i] and extra or 0.0
    self.tension[i] = self.tuning.stiffness * max(self._stretch[i], self._slack_below)
  end
  self._smooth_seconds = 0.0
  self:wake()
end

function Rope:wake() self.is_asleep, self._calm_seconds = false, 0.0 end

--- Hangs a weight on a node, in place of any other. All zeros take it off.
function Rope:set_weight(node, kg, ball_radius, ball_drag)
  local tuning, place = self.tuning, (node - 1) / max(self.count - 1.0, 1.0)
  self._weight_mass[node], self._weight_radius[node], self._weight_drag[node] = kg, ball_radius, ball_drag
  self.mass[node] = tuning:mass_at(place) + kg
  self.radius[node] = max(ball_radius, tuning.radius * tuning:factor(tuning.radius_curve, place))
  self.drag[node] = tuning.air_friction * tuning:factor(tuning.air_friction_curve, place) + ball_drag
  self:wake()
end

--- Holds a node at a point, which it reaches in the next step. Call it again to move it.
function Rope:pin(node, to_x, to_y)
  if not self._is_pinned[node] then self:release(node) end
  self:_set_goal(node, to_x, to_y)
  self._is_pinned[node] = true
end

--- Draws a node to a point as a hand would: with limited force, so never through an obstacle.
function Rope:pull(node, to_x, to_y)
  self._is_pulled[node] = not self._is_pinned[node]
  if self._is_pulled[node] then self:_set_goal(node, to_x, to_y) end
end

--- Ends a pin or a pull.
function Rope:release(node)
  self._is_pinned[node], self._is_pulled[node], self._smooth_seconds = false, false, 0.0
  self:wake()
end

function Rope:cut(link)
  self.intact[link], self.tension[link], self._stretch[link], self._smooth_seconds = false, 0.0, 0.0, 0.0
  self:wake()
end

--- Changes a node's velocity and its past alike, so that a change in every step damps nothing.
function Rope:add_velocity(node, dvx, dvy)
  self.vx[node], self.vy[node] = self.vx[node] + dvx, self.vy[node] + dvy
  self._before_vx[node], self._before_vy[node] = self._before_vx[node] + dvx, self._before_vy[node] + dvy
  self._before_x[node] = self._before_x[node] - dvx * self._smooth_seconds
  self._before_y[node] = self._before_y[node] - dvy * self._smooth_seconds
  self:wake()
end

--- Moves a node and its pin at once, and keeps its velocity.
function Rope:shift(node, dx, dy)
  self.x[node], self.y[node] = self.x[node] + dx, self.y[node] + dy
  self.last_x[node], self.last_y[node] = self.last_x[node] + dx, self.last_y[node] + dy
  self._before_x[node], self._before_y[node] = self._before_x[node] + dx, self._before_y[node] + dy
  self:_set_goal(node, self._goal_x[node] + dx, self._goal_y[node] + dy)
end

function Rope:_set_goal(node, to_x, to_y)
  if to_x ~= self._goal_x[node] or to_y ~= self._goal_y[node] then self:wake() end
  self._goal_x[node], self._goal_y[node] = to_x, to_y
end

--- Says how the root already stands, for a rope that was made turned or mirrored.
function Rope:set_root(cosine, sine, mirrored)
  self._root_cos, self._root_sin, self._root_flip = cosine, sine, mirrored and -1.0 or 1.0
  self._goal_cos, self._goal_sin = cosine, sine
end

--- In the next step the rest shape turns to this angle. Mirroring flips the rope at once.
function Rope:turn_root(cosine, sine, mirrored)
  local c, s, flips = self._root_cos, self._root_sin, mirrored ~= (self._root_flip < 0.0)
  if flips and self.tuning.shape_hz + self.tuning.bend_stiffness > 0.0 then
    self._turn_cos, self._turn_sin, self._inherited = s * s - c * c, -2.0 * c * s, 0.0
    self:_carry(true)
  end
  if flips or cosine ~= self._goal_cos or sine ~= self._goal_sin then self:wake() end
  self._goal_cos, self._goal_sin, self._root_flip = cosine, sine, mirrored and -1.0 or 1.0
end

-- Gives the rope its share of the root's move and turn in this step.
function Rope:_follow_root()
  local dx, dy, limit = self._goal_x[1] - self.x[1], self._goal_y[1] - self.y[1], self.tuning.teleport_distance
  local jumps = self._is_pinned[1] and limit > 0.0 and dx * dx + dy * dy > limit * limit
  local share = jumps and 1.0 or self.tuning.inherit_motion
  local c = 1.0 - share + share * (self._goal_cos * self._root_cos + self._goal_sin * self._root_sin) + TINY
  local s = self._goal_sin * self._root_cos - self._goal_cos * self._root_sin
  local size = sqrt(c * c + share * s * share * s)
  self._turn_cos, self._turn_sin, self._inherited = c / size, share * s / size, share
  self._root_cos, self._root_sin, self._root_spin = self._goal_cos, self._goal_sin, (1.0 - share) * s / self._duration
  if share > 0.0 and self._is_pinned[1] then self:_carry(false) end
  if jumps then self:_halt() end
end

-- Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
function Rope:_carry(flips)
  local c, s, flip, x0, y0 = self._turn_cos, self._turn_sin, flips and -1.0 or 1.0, self.x[1], self.y[1]
  local x1, y1 = x0 + (self._goal_x[1] - x0) * self._inherited, y0 + (self._goal_y[1] - y0) * self._inherited
  for i = 1, self.count do
    if i == 1 or not self._is_pinned[i] then
      local px, py, ux, uy = self.x[i] - x0, (self.y[i] - y0) * flip, self.vx[i], self.vy[i] * flip
      local qx, qy = self._before_x[i] - x0, (self._before_y[i] - y0) * flip
      local wx, wy = self._before_vx[i], self._before_vy[i] * flip
      self.x[i], self.y[i] = x1 + (c * px - s * py), y1 + (s * px + c * py)
      self.vx[i], self.vy[i] = c * ux - s * uy, s * ux + c * uy
      self._before_x[i], self._before_y[i] = x1 + (c * qx - s * qy), y1 + (s * qx + c * qy)
      self._before_vx[i], self._before_vy[i] = c * wx - s * wy, s * wx + c * wy
    end
    if not self.intact[i] then break end
  end
end

-- Stops the rope where it is.
function Rope:_halt()
  for i = 1, self.count do self.last_x[i], self.last_y[i], self.vx[i], self.vy[i] = self.x[i], self.y[i], 0.0, 0.0 end
  self._smooth_seconds = 0.0
end

--- Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
function Rope:step(seconds, time, obstacles)
  self._duration, self._start_time = seconds, time
  self:_take_step(obstacles)
end

function Rope:_take_step(obstacles)
  self.has_torn, self.was_held_back, self.solves, self._leeway = false, false, 0, 0.0
  if self.is_asleep then self:_find_contacts(obstacles) end
  if self._calm_seconds == 0.0 or self.reel_speed ~= 0.0 or self.tuning.gust > 0.0 then self:wake()
  elseif self.is_asleep then return end
  for i = 1, self.count do self.last_x[i], self.last_y[i] = self.x[i], self.y[i] end
  self:_follow_root()
  local scale, total = self.reel_scale, self._total_length > 0.0 and self._total_length or math.huge
  local low = min(max(self.tuning.min_length / total, 0.02), scale)
  local high = max(self.tuning.max_length > 0.0 and self.tuning.max_length / total or 1000.0, scale)
  local reeled, whole = clamp(scale + self.reel_speed * self._duration / total, low, high) - scale, self.tuning.substeps
  local done, part = 0.0, 1.0
  while done < whole do
    local is_spent = self.solves >= self.max_solves * self.tuning.substeps
    part = is_spent and whole - done or min(part, whole - done)
    self._share_from, self._share_to = done / whole, (done + part) / whole
    self._h, self._next_scale = self._duration * part / whole, scale + reeled * self._share_to
    local converged = self:_try_substep(obstacles) or (self._leeway > 0.0 and self:_try_substep(obstacles))
    if not converged and not is_spent and part > SHORTEST_PART then
      part, self._smooth_seconds = 0.5 * part, 0.0
    elseif not converged or not self:_tear() then
      self:_commit(converged)
      done, part = done + part, min(2.0 * part, 1.0)
    end
  end
  self._spared_seconds, self.is_asleep = max(self._spared_seconds - self._duration, 0.0), self._calm_seconds >= 1.0
  if self.is_asleep then self:_halt() end
end

-- Returns whether it converged within `leeway`. If a node went further, that is left wider for another try.
function Rope:_try_substep(obstacles)
  self:_predict()
  if #obstacles == 0 then return self:_iterate() end
  self:_find_contacts(obstacles)
  local converged, allowed, square = self:_iterate(), self._leeway, 0.0
  for i = 1, self.count do
    local dx, dy = self._next_x[i] - self._from_x[i], self._next_y[i] - self._from_y[i]
    square = max(square, dx * dx + dy * dy)
  end
  self._leeway = converged and sqrt(square) > allowed and 2.0 * sqrt(square) or 0.0
  return converged and self._leeway == 0.0
end

-- Newton's method, which usually takes one solve and is more cautious after three. Returns whether it converged.
function Rope:_iterate()
  fill(self._warm_x, 0.0)
  fill(self._warm_y, 0.0)
  for i = 1, self.count do if self._is_pulled[i] then self:_draw_node(i) end end
  for attempt = 1, MAX_ATTEMPTS do
    self:_assemble_links(attempt > 3)
    if self.tuning.bend_stiffness > 0.0 then self:_assemble_bending() end
    self:_assemble_contacts(attempt > 3)
    self:_solve_band()
    self:_search_line()
    local links_agree = self:_check_links(attempt < 7)
    if self:_check_contacts(attempt > 3) and links_agree then return true end
  end
  return false
end

-- The last resort. No node gains much speed, and those of a contact that crossed stay put on its obstacle.
function Rope:_hold_back()
  for i = 1, self.count do
    local dx, dy, ux, uy = self._next_x[i] - self.x[i], self._next_y[i] - self.y[i], self.vx[i], self.vy[i]
    local limit = sqrt(ux * ux + uy * uy) * self._h + self._cm
    local share = self._is_pinned[i] and 1.0 or limit / max(sqrt(dx * dx + dy * dy), limit)
    self._next_x[i], self._next_y[i] = self.x[i] + dx * share, self.y[i] + dy * share
  end
  -- Each node that is put back may make a neighbour cross.
  local turn, turns = 0, 1
  while turn < turns and turn < self.count do
    for n = 1, self._contact_count do
      local c = self._contacts[n]
      c:measure(self._next_x, self._next_y)
      for i = c.first, c.second do
        local px, py = self._from_x[i] + c.vx * self._h, self._from_y[i] + c.vy * self._h
        local is_put_back = self._is_pinned[i] or (px == self._next_x[i] and py == self._next_y[i])
        if c.has_crossed and not is_put_back then self._next_x[i], self._next_y[i], turns = px, py, turn + 2 end
      end
    end
    turn = turn + 1
  end
  self._contact_count, self.was_held_back = 0, true
end

-- Tears the link that is furthest over its limit, and returns whether there was one.
function Rope:_tear()
  local tuning, strength, links, worst = self.tuning, self.tuning.tear_force * 100.0 * self._cm, self.count + 1.0, 1.0
  if self._spared_seconds > 0.0 or tuning.tear_distance + strength == 0.0 then return false end
  for i = 1, self.count - 1 do
    local size = self._rest_length[i] + self._next_stretch[i] / self._next_scale
    local by_length = tuning.tear_distance > 0.0 and size / tuning.tear_distance or 0.0
    local strain = max(by_length, strength > 0.0 and self._next_tension[i] / strength or 0.0)
    if self.intact[i] and strain > worst then worst, self.torn_link, self.has_torn = strain, i, true end
  end
  if self.has_torn then
    -- The other links are spared until a wave could have told them that the load has gone.
    local slowing = (0.25 * links * links * tuning.air_friction + tuning.spring_damping) / tuning.stiffness
    self._spared_seconds = 1.5 * links * sqrt(tuning.node_mass / tuning.stiffness) + slowing
    self:cut(self.torn_link)
  end
  return self.has_torn
end

-- Makes the substep that was tried the rope's state.
function Rope:_commit(converged)
  if not converged then self:_hold_back() end
  for i = 1, self.count do
    self._before_x[i], self._before_y[i] = self.x[i], self.y[i]
    self._before_vx[i], self._before_vy[i], self._stretch_before[i] = self.vx[i], self.vy[i], self._stretch[i]
    self._stretch[i], self.tension[i] = self._next_stretch[i], self._next_tension[i]
  end
  local fastest = 0.0
  for i = 1, self.count do
    local px, py, is_free = self._next_x[i], self._next_y[i], converged and not self._is_pinned[i]
    local ux = is_free and (px - self._base_x[i]) * self._rate or (px - self.x[i]) / self._h
    local uy = is_free and (py - self._base_y[i]) * self._rate or (py - self.y[i]) / self._h
    self.x[i], self.y[i], self.vx[i], self.vy[i], fastest = px, py, ux, uy, max(fastest, ux * ux + uy * uy)
  end
  self.reel_scale, self._smooth_seconds = self._next_scale, converged and self._h or 0.0
  self:_finish_contacts()
  -- In cm/s. A rope that touches something never quite stops.
  local calm = self._contact_count > 0 and 0.02 or 0.001
  self._calm_seconds = sqrt(fastest) < calm * self._cm and self._calm_seconds + self._h or 0.0
end

-- Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. Apart from links and contacts, the
-- force on the node is `push`, less `inertia` times its way from `base`.
function Rope:_predict()
  local tuning, time, low = self.tuning, self._start_time + self._duration * self._share_to, self._slack_below
  local ratio = self._h <= 2.0 * self._smooth_seconds and self._h / self._smooth_seconds or 0.0
  local past, steady, gust = ratio * ratio / (1.0 + 2.0 * ratio), tuning.wind, tuning.gust
  self._rate, self._contact_count = (1.0 + 2.0 * ratio) / (self._h * (1.0 + ratio)), 0
  local gravity, lift = tuning.gravity * tuning.gravity_scale, tuning.gravity * (tuning.gravity_scale - 1.0)
  -- Damping acts as a stiffer spring, whose rest length is shifted by `neutral`.
  self._link_stiffness = tuning.stiffness + tuning.spring_damping * self._rate
  local damped = 1.0 - tuning.stiffness / self._link_stiffness
  local remaining = (1.0 - self._share_to) / (1.0 - self._share_from)
  for i = 1, self.count do
    local px, py, ux, uy, m = self.x[i], self.y[i], self.vx[i], self.vy[i], self.mass[i]
    local wind = gust > 0.0 and tuning:wind_at(px, py, time) or steady
    local fx, fy = self.force_x[i] + self.drag[i] * wind, self.force_y[i] - self._weight_mass[i] * lift
    self._push_x[i] = fx + m * (ux + (ux - self._before_vx[i]) * past) * self._rate
    self._push_y[i] = fy + m * ((uy + (uy - self._before_vy[i]) * past) * self._rate + gravity)
    self._inertia[i] = (m * self._rate + self.drag[i]) * self._rate
    self._base_x[i], self._base_y[i] = px + (px - self._before_x[i]) * past, py + (py - self._before_y[i]) * past
    self._next_x[i], self._next_y[i] = px + ux * self._h, py + uy * self._h
    if self._is_pinned[i] then
      local gx, gy = self._goal_x[i], self._goal_y[i]
      self._next_x[i], self._next_y[i] = gx - (gx - px) * remaining, gy - (gy - py) * remaining
    end
    local now, old = self._stretch[i], self._stretch_before[i]
    local trend = damped > 0.0 and max(now, low) * (1.0 + past) - max(old, low) * past or 0.0
    self._neutral[i], self._next_tension[i] = max(trend, low) * damped, self.tension[i]
    self._is_taut[i] = self.intact[i] and (low < 0.0 or now >= -0.02 * self._rest_length[i])
  end
end

-- Draws a pulled node its share of the way to its goal, by a spring of limited force.
function Rope:_draw_node(i)
  local tuning, share, kg = self.tuning, (self._share_to - self._share_from) / (1.0 - self._share_from), 0.0
  for j = 1, self.count do kg = kg + self.mass[j] end
  local limit = kg * self._cm * (self._contact_count > 0 and GENTLE_HAND or FREE_HAND)
  local by_length = tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium)
  local to_tear = tuning.tear_force > 0.0 and tuning.tear_force * 100.0 * self._cm or by_length
  local dx, dy = (self._goal_x[i] - self.x[i]) * share, (self._goal_y[i] - self.y[i]) * share
  local k = max(limit, 3.0 * to_tear) / max(sqrt(dx * dx + dy * dy), self._cm)
  self._push_x[i] = self._push_x[i] + k * (self.x[i] + dx - self._base_x[i])
  self._push_y[i] = self._push_y[i] + k * (self.y[i] + dy - self._base_y[i])
  self._inertia[i] = self._inertia[i] + k
end

-- Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing.
function Rope:_assemble_links(is_late)
  local tuning, k, hz = self.tuning, self._link_stiffness, self.tuning.shape_hz
  local clamped = self.is_clamped and self._is_pinned[1] and 2.0 * self._kink_stiffness[1] or 0.0
  local kxx, kxy, kyy, fx, fy = 0.0, 0.0, 0.0, 0.0, 0.0
  for i = 1, self.count do
    local px, py, m = self._next_x[i], self._next_y[i], self._inertia[i]
    local sxx, sxy, syy, sx, sy = m + kxx, kxy, m + kyy, self._push_x[i] - fx, self._push_y[i] - fy
    if self._is_taut[i] then
      local ex, ey = self._next_x[i + 1] - px, self._next_y[i + 1] - py
      local size, rest = max(sqrt(ex * ex + ey * ey), TINY), self._rest_length[i] * self._next_scale
      local nx, ny = ex / size, size > TINY and ey / size or 1.0
      -- Late in Newton's method a link that pushes is stiff sideways too, so that it cannot buckle far.
      local pulling = is_late and abs(self._next_tension[i]) or self._next_tension[i]
      local sideways = rest > 0.0 and clamp(pulling / size, 0.0, k) or tuning.stiffness
      local along, force = k - sideways, k * (size - rest - self._neutral[i])
      kxx, kxy, kyy = sideways + along * nx * nx, along * nx * ny, sideways + along * ny * ny
      fx, fy, self._length[i], self._dir_x[i], self._dir_y[i] = force * nx, force * ny, size, nx, ny
    else
      kxx, kxy, kyy, fx, fy = 0.0, 0.0, 0.0, 0.0, 0.0
    end
    if (hz > 0.0 or i == 1) and self.intact[i] then
      -- A damped spring draws the link to its rest vector in the root's frame. A clamp stiffens the first.
      local ax, ay = self._rest_x[i] * self._root_flip * self._next_scale, self._rest_y[i] * self._next_scale
      local gx, gy = ax * self._root_cos - ay * self._root_sin, ax * self._root_sin + ay * self._root_cos
      local ex, ey, omega = self._next_x[i + 1] - px, self._next_y[i + 1] - py, self._shape_rate[i]
      local ux = (ex - (self._base_x[i + 1] - self._base_x[i])) * self._rate + self._root_spin * gy
      local uy = (ey - (self._base_y[i + 1] - self._base_y[i])) * self._rate - self._root_spin * gx
      local spring = self._sway_mass * omega * omega + (i == 1 and clamped or 0.0)
      local damper = 2.0 * tuning.shape_damping * self._sway_mass * omega
      fx, fy = fx + (spring * (ex - gx) + damper * ux), fy + (spring * (ey - gy) + damper * uy)
      kxx, kyy = kxx + (spring + damper * self._rate), kyy + (spring + damper * self._rate)
    end
    self._dxx[i], self._dxy[i], self._dyy[i] = sxx + kxx, sxy + kxy, syy + kyy
    self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i] = -kxx, -kxy, -kxy, -kyy
    self._rx[i], self._ry[i] = sx + fx - m * (px - self._base_x[i]), sy + fy - m * (py - self._base_y[i])
  end
end

-- A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
-- ratio at rest. That is linear in the positions.
function Rope:_assemble_bending()
  for i = 2, self.count - 1 do
    local g, j = i - 1, i + 1
    local k = self.intact[g] and self.intact[i] and self._kink_stiffness[i] or 0.0
    local ax, ay, bx, by = self._rest_x[g], self._rest_y[g], self._rest_x[i], self._rest_y[i]
    local square = max(ax * ax + ay * ay, TINY)
    local re, im = square > TINY and (ax * bx + ay * by) / square or 1.0, (ax * by - ay * bx) / square * self._root_flip
    local ex, ey = self._next_x[i] - self._next_x[g], self._next_y[i] - self._next_y[g]
    local fx = k * (re * ex - im * ey - (self._next_x[j] - self._next_x[i]))
    local fy = k * (re * ey + im * ex - (self._next_y[j] - self._next_y[i]))
    local tx, ty, turned = re * fx + im * fy, re * fy - im * fx, k * (re * re + im * im)
    local before, after = turned + k * re, k + k * re
    self._rx[g], self._ry[g] = self._rx[g] + tx, self._ry[g] + ty
    self._rx[i], self._ry[i] = self._rx[i] - (tx + fx), self._ry[i] - (ty + fy)
    self._rx[j], self._ry[j] = self._rx[j] + fx, self._ry[j] + fy
    self._dxx[g], self._dyy[g] = self._dxx[g] + turned, self._dyy[g] + turned
    self._dxx[i], self._dyy[i] = self._dxx[i] + (before + after), self._dyy[i] + (before + after)
    self._dxx[j], self._dyy[j] = self._dxx[j] + k, self._dyy[j] + k
    self._uxx[g], self._uyy[g] = self._uxx[g] - before, self._uyy[g] - before
    self._uxx[i], self._uyy[i] = self._uxx[i] - after, self._uyy[i] - after
    self._uxy[g], self._uyx[g] = self._uxy[g] - k * im, self._uyx[g] + k * im
    self._uxy[i], self._uyx[i] = self._uxy[i] - k * im, self._uyx[i] + k * im
    self._far_re[g], self._far_im[g] = k * re, -k * im
  end
end

-- Takes each link's tension from the solve, and returns whether every link's length agrees with it.
function Rope:_check_links(may_slacken)
  local agrees = true
  for i = 1, self.count - 1 do
    local ex, ey = self._next_x[i + 1] - self._next_x[i], self._next_y[i + 1] - self._next_y[i]
    local size, rest = sqrt(ex * ex + ey * ey), self._rest_length[i] * self._next_scale
    local tolerance = LENGTH_TOLERANCE * max(size, self._cm)
    if self._is_taut[i] then
      local dx, dy = self._rx[i + 1] - self._rx[i], self._ry[i + 1] - self._ry[i]
      local solved = self._length[i] + self._dir_x[i] * dx + self._dir_y[i] * dy
      local whole = self._link_stiffness * (solved - rest - self._neutral[i])
      local force = self._next_tension[i] + (whole - self._next_tension[i]) * self._taken
      self._next_stretch[i], self._next_tension[i] = solved - rest, max(force, self._slack_below)
      if force < self._slack_below and may_slacken then self._is_taut[i] = false end
      agrees = agrees and self._is_taut[i] and abs(size - solved) <= tolerance
    else
      self._next_stretch[i], self._next_tension[i] = self.intact[i] and size - rest or 0.0, 0.0
      local allowed = self._neutral[i] + tolerance * sqrt(min(self._inertia[i] / self._link_stiffness, 1.0))
      self._is_taut[i] = self.intact[i] and size - rest > allowed
      agrees = agrees and not self._is_taut[i]
    end
  end
  return agrees
end

-- Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
function Rope:_solve_band()
  local bends, sum = self.tuning.bend_stiffness > 0.0, 0.0
  for i = 1, self.count do
    -- The diagonal block gives way to its inverse, which is 0 for a pinned node.
    local a, b, d, fx, fy = self._dxx[i], self._dxy[i], self._dyy[i], self._rx[i], self._ry[i]
    local inverse = self._is_pinned[i] and 0.0 or 1.0 / max(a * d - b * b, 1e-16 * a * d)
    local ixx, ixy, iyy = d * inverse, -b * inverse, a * inverse
    local pxx, pxy, pyx, pyy = self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i]
    local gxx, gxy = ixx * pxx + ixy * pyx, ixx * pxy + ixy * pyy
    local gyx, gyy = ixy * pxx + iyy * pyx, ixy * pxy + iyy * pyy
    local zx, zy = ixx * fx + ixy * fy, ixy * fx + iyy * fy
    local j, k = i + 1, i + 2
    self._dxx[i], self._dxy[i], self._dyy[i], sum = ixx, ixy, iyy, sum + (fx * zx + fy * zy)
    self._dxx[j], self._dyy[j] = self._dxx[j] - (pxx * gxx + pyx * gyx), self._dyy[j] - (pxy * gxy + pyy * gyy)
    self._dxy[j] = self._dxy[j] - (pxx * gxy + pyx * gyy)
    self._rx[j], self._ry[j] = self._rx[j] - (pxx * zx + pyx * zy), self._ry[j] - (pxy * zx + pyy * zy)
    if bends then
      local re, im = self._far_re[i], self._far_im[i]
      local hxx, hxy = ixx * re + ixy * im, ixy * re - ixx * im
      local hyx, hyy = ixy * re + iyy * im, iyy * re - ixy * im
      self._uxx[j], self._uxy[j] = self._uxx[j] - (pxx * hxx + pyx * hyx), self._uxy[j] - (pxx * hxy + pyx * hyy)
      self._uyx[j], self._uyy[j] = self._uyx[j] - (pxy * hxx + pyy * hyx), self._uyy[j] - (pxy * hxy + pyy * hyy)
      self._dxx[k], self._dyy[k] = self._dxx[k] - (re * hxx + im * hyx), self._dyy[k] - (re * hyy - im * hxy)
      self._dxy[k] = self._dxy[k] - (re * hxy + im * hyy)
      self._rx[k], self._ry[k] = self._rx[k] - (re * zx + im * zy), self._ry[k] - (re * zy - im * zx)
    end
  end
  local dx, dy = 0.0, 0.0
  for i = self.count, 1, -1 do
    local fx = self._rx[i] - self._uxx[i] * dx - self._uxy[i] * dy
    local fy = self._ry[i] - self._uyx[i] * dx - self._uyy[i] * dy
    if bends then
      fx = fx - (self._far_re[i] * self._rx[i + 2] - self._far_im[i] * self._ry[i + 2])
      fy = fy - (self._far_im[i] * self._rx[i + 2] + self._far_re[i] * self._ry[i + 2])
    end
    dx, dy = self._dxx[i] * fx + self._dxy[i] * fy, self._dxy[i] * fx + self._dyy[i] * fy
    self._rx[i], self._ry[i] = dx, dy
    self._next_x[i], self._next_y[i] = self._next_x[i] + dx, self._next_y[i] + dy
  end
  self._work, self._taken, self.solves = sum, 1.0, self.solves + 1
end

-- Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
function Rope:_find_contacts(obstacles)
  local left, right, top, bottom, margin, square = self.x[1], self.x[1], self.y[1], self.y[1], 0.0, 0.0
  local start, up = self._share_from, self.tuning.gravity < 0.0 and NUDGE or -NUDGE
  for i = 1, self.count do
    -- The first substep sweeps from where the rope was before its root carried it.
    local px, py = start > 0.0 and self.x[i] or self.last_x[i], start > 0.0 and self.y[i] or self.last_y[i]
    local dx, dy = self._next_x[i] - px, self._next_y[i] - py
    self._from_x[i], self._from_y[i] = px + 0.3 * NUDGE, py + up
    left, right, top, bottom = min(left, px), max(right, px), min(top, py), max(bottom, py)
    margin, square = max(margin, self.radius[i]), max(square, dx * dx + dy * dy)
  end
  self._leeway = self.is_asleep and 0.0 or max(self._leeway, 1.25 * sqrt(square) + 3.0 * self._cm)
  margin = margin + max(self._leeway, self._cm)
  for _, obstacle in ipairs(obstacles) do
    local is_level = obstacle.top < bottom + margin and obstacle.bottom > top - margin
    local is_near = is_level and obstacle.left < right + margin and obstacle.right > left - margin
    if is_near and not self.is_asleep and (self.tuning.nodes_collide or obstacle.is_wall) then self:_meet(obstacle)
    elseif is_near and self.tuning.nodes_collide and obstacle.travel > 0.0 then self._calm_seconds = 0.0 end
  end
end

-- Lists one obstacle's contacts with each node and the link before it. None from `clear` on is buried so far.
function Rope:_meet(obstacle)
  local xs, ys, margin = obstacle.x, obstacle.y, self._leeway + obstacle.radius + obstacle.travel
  local span, clear = self.tuning.links_collide and not obstacle.is_wall and 1 or 0, 1
  for i = 1, self.count do
    local g = i > clear and self.intact[i - 1] and i - span or i
    local px, py, qx, qy = self._from_x[g], self._from_y[g], self._from_x[i], self._from_y[i]
    local r = self.radius[i] + margin
    local x0, x1, y0, y1 = min(px, qx) - r, max(px, qx) + r, min(py, qy) - r, max(py, qy) + r
    local is_near = y0 < obstacle.bottom and y1 > obstacle.top and x0 < obstacle.right and x1 > obstacle.left
    clear = is_near and self:_expel(i, obstacle) and i + 1 or clear
    if is_near and i >= clear and not obstacle.is_soft then
      for b = 1, #xs do
        local a = b > 1 and b - 1 or obstacle.before_first
        local is_beside = (xs[a] < x1 or xs[b] < x1) and (xs[a] > x0 or xs[b] > x0)
        local is_level = (ys[a] < y1 or ys[b] < y1) and (ys[a] > y0 or ys[b] > y0)
        if is_beside and is_level and (a ~= b or #xs == 1) then self:_add_contact(i, i, obstacle, a, b) end
        if g < i and xs[b] > x0 and xs[b] < x1 and ys[b] > y0 and ys[b] < y1 then
          self:_add_contact(g, i, obstacle, a, b)
        end
      end
    end
  end
end

function Rope:_add_contact(first, second, obstacle, a, b)
  local c = self._contacts[self._contact_count + 1]
  c.first, c.second = first, second
  c:place(obstacle, a, b, self._share_from)
  c:locate(self._from_x, self._from_y)
  local is_between_balls = first ~= second and min(self._weight_radius[first], self._weight_radius[second]) > 0.0
  local thinner = is_between_balls and self.tuning.radius or min(self.radius[first], self.radius[second])
  local own, px, py, qx, qy = max(thinner, SKIN * self._cm), c.xs[1], c.ys[1], c.xs[2], c.ys[2]
  local apart, reach, x0, y0, ex, ey = c.distance, own + obstacle.radius, c.x, c.y, c.ex, c.ey
  -- A corner neither levers a link off its own pin, nor holds in one that was laid across the edge.
  local u, v, w = px * ey - py * ex, qx * ey - qy * ex, px * qy - py * qx
  local is_across = first ~= second and u * v < 0.0 and w * (w - u + v) < 0.0
  local at_first = self._is_pinned[first] and (self._is_pinned[second] or px * px + py * py < reach * reach)
  local at_second = self._is_pinned[second] and qx * qx + qy * qy < reach * reach
  if is_across or at_first or at_second or apart > reach + self._leeway + obstacle.travel then return end
  c.xs[3], c.ys[3], c.start_x, c.start_y = qx, qy, c.nx * apart, c.ny * apart
  c.xs[4], c.ys[4], c.start_gap, c.core = px, py, apart - reach, min(reach - 0.75 * own, 0.999 * apart)
  c:place(obstacle, a, b, self._share_to)
  local back = first == second and 1.0 - c.share or 0.0
  c.vx, c.vy = (c.x - x0 + (c.ex - ex) * back) / self._h, (c.y - y0 + (c.ey - ey) * back) / self._h
  c.reach = min(reach, apart + MEND_RATE * self._h * max(reach - apart, 3.0 * SKIN * self._cm))
  c.tolerance = clamp(0.05 * own, 0.025 * self._cm, 0.1 * self._cm)
  -- A node is moved out of an overlap and not pushed, which would give it speed and friction.
  local mend = first == second and max(c.reach - apart, 0.0) or 0.0
  self._base_x[first], self._base_y[first] = self._base_x[first] + c.nx * mend, self._base_y[first] + c.ny * mend
  c:measure(self._next_x, self._next_y)
  -- A contact that touches takes over the force that its node or link had.
  local slot, touches = first + second - 1, min(c.start_gap, c.gap) < 2.0 * c.tolerance and c.gap < own
  local fx, fy, grip = self._warm_x[slot], self._warm_y[slot], self.tuning.surface_friction
  c.normal_force = touches and max(fx * c.nx + fy * c.ny, 0.0) or 0.0
  c.friction = clamp(fy * c.nx - fx * c.ny, -grip * c.normal_force, grip * c.normal_force)
  self._warm_x[slot] = self._warm_x[slot] - (c.normal_force * c.nx - c.friction * c.ny)
  self._warm_y[slot] = self._warm_y[slot] - (c.normal_force * c.ny + c.friction * c.nx)
  self._contact_count = self._contact_count + 1
  if self._contact_count == #self._contacts then table.insert(self._contacts, Contact.new()) end
end

-- If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
function Rope:_expel(i, obstacle)
  local px, py, r = self._from_x[i], self._from_y[i], obstacle.is_soft and self.radius[i] or 0.0
  local is_level = py + r >= obstacle.top and py - r <= obstacle.bottom
  if not is_level or px + r < obstacle.left or px - r > obstacle.right then return false end
  local dx, dy = obstacle.x[1] - obstacle.last_x[1], obstacle.y[1] - obstacle.last_y[1]
  local probe = self._contacts[self._contact_count + 1]
  -- A soft one is taken at the moment when its middle is nearest, so that a fast one does not skip the node.
  local ex, ey = px - 0.5 * (obstacle.left + obstacle.right), py - 0.5 * (obstacle.top + obstacle.bottom)
  local swept, latest = sqrt(dx * dx + dy * dy) + TINY, obstacle.is_soft and self._share_to or self._share_from
  local when = min(max(0.5 + (ex * dx + ey * dy) / (swept * swept), self._share_from), latest)
  local nearest, nx, ny, side = math.huge, 0.0, 0.0, 1.0
  probe.first, probe.second = i, i
  for b = 1, #obstacle.x do
    probe:place(obstacle, b > 1 and b - 1 or obstacle.before_first, b, when)
    probe:locate(self._from_x, self._from_y)
    side = obstacle.is_closed and probe:cuts(1, 2) and -side or side
    if probe.distance < nearest then nearest, nx, ny = probe.distance, probe.nx, probe.ny end
  end
  local depth = obstacle.radius - side * nearest + self.radius[i]
  if obstacle.is_soft and depth > 0.0 then
    local m = self.mass[i] * min(2.0 * depth / (swept * (self._share_to - self._share_from)), 1.0)
    local k, damper = m * SOFT_RATE * SOFT_RATE, m * SOFT_DRAG
    self._push_x[i] = self._push_x[i] + (k * (px + side * nx * depth - self._base_x[i]) + damper * dx / self._duration)
    self._push_y[i] = self._push_y[i] + (k * (py + side * ny * depth - self._base_y[i]) + damper * dy / self._duration)
    self._inertia[i] = self._inertia[i] + (k + damper * self._rate)
  elseif depth > self.radius[i] then
    local force = side * self.mass[i] * BURIED_DRAG * MEND_RATE * min(depth + 0.5 * self._cm, 10.0 * self._cm)
    self._push_x[i], self._push_y[i] = self._push_x[i] + force * nx, self._push_y[i] + force * ny
    self._inertia[i] = self._inertia[i] + self.mass[i] * BURIED_DRAG * self._rate
  end
  return depth > self.radius[i]
end

-- Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
-- stiffness follows its load, since a far stiffer one would make Newton's method erratic.
function Rope:_assemble_contacts(is_late)
  for n = 1, self._contact_count do
    local c = self._contacts[n]
    local i = c.first
    local pulling = max(abs(self._next_tension[i]), i > 1 and abs(self._next_tension[i - 1]) or 0.0)
    local lever, nx, ny = max(self._rest_length[i] * self._next_scale, c.reach), c.nx, c.ny
    local sideways = c:blend(self._inertia) + pulling / lever
    local k = min(max(20.0 * sideways, c.normal_force / (0.05 * self._cm)), 1e7 * self._inertia[i])
    c.stiffness, c.trial_normal = k, c.normal_force - k * c.gap
    c.limit, c.trial_friction = self.tuning.surface_friction * c.normal_force, 0.0
    if c.trial_normal > 0.0 or c.limit > 0.0 then
      -- The rope's velocity over the surface, times tau.
      local dx = c:blend(self._next_x) - c:blend(self._base_x) - c.vx / self._rate
      local dy = c:blend(self._next_y) - c:blend(self._base_y) - c.vy / self._rate
      c.trial_friction = c.friction - STICKING * k * (dy * nx - dx * ny)
      local normal, tangent = max(c.trial_normal, 0.0), c:friction_at(0.0)
      -- A link that slides to and fro over a corner can keep Newton's method from settling.
      local damper = is_late and 4.0 * c.normal_force / lever or 0.0
      local kn, kt = normal > 0.0 and k or 0.0, abs(tangent) < c.limit and STICKING * k or damper
      local fx, fy, both = normal * nx - tangent * ny, normal * ny + tangent * nx, c.share * (1.0 - c.share)
      local kxx, kxy, kyy = kn * nx * nx + kt * ny * ny, (kn - kt) * nx * ny, kn * ny * ny + kt * nx * nx
      for j = i, c.second do
        local w = j == i and 1.0 - c.share or c.share
        self._rx[j], self._ry[j], self._dxy[j] = self._rx[j] + w * fx, self._ry[j] + w * fy, self._dxy[j] + w * w * kxy
        self._dxx[j], self._dyy[j] = self._dxx[j] + w * w * kxx, self._dyy[j] + w * w * kyy
      end
      self._uxx[i], self._uxy[i] = self._uxx[i] + both * kxx, self._uxy[i] + both * kxy
      self._uyx[i], self._uyy[i] = self._uyx[i] + both * kxy, self._uyy[i] + both * kyy
    end
  end
end

-- The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
-- correction at which the energy is least, by bisection on the energy's slope, and takes the rest back.
function Rope:_search_line()
  for n = 1, self._contact_count do
    local c = self._contacts[n]
    local dx, dy = c:blend(self._rx), c:blend(self._ry)
    c.rise, c.slip = dx * c.nx + dy * c.ny, dy * c.nx - dx * c.ny
  end
  local low, share = 0.0, 0.9
  for _ = 1, 8 do
    local slope = (share - 1.0) * self._work
    for n = 1, self._contact_count do
      local c = self._contacts[n]
      local pressing = c.trial_normal - c.stiffness * c.rise * share
      slope = slope + (c.trial_normal > 0.0 and min(pressing, 0.0) or -max(pressing, 0.0)) * c.rise
      if c.limit > 0.0 then
        local kt = abs(c.trial_friction) < c.limit and STICKING * c.stiffness or 0.0
        slope = slope + (c:friction_at(0.0) - kt * c.slip * share - c:friction_at(share)) * c.slip
      end
    end
    if slope > 0.0 then self._taken = share
    elseif self._taken == 1.0 then return
    else low = share end
    share = 0.5 * (low + self._taken)
  end
  for i = 1, self.count do
    self._next_x[i] = self._next_x[i] - self._rx[i] * (1.0 - self._taken)
    self._next_y[i] = self._next_y[i] - self._ry[i] * (1.0 - self._taken)
  end
end

-- Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
function Rope:_check_contacts(is_late)
  local agrees = self._taken == 1.0
  for n = 1, self._contact_count do
    local c = self._contacts[n]
    if self._taken == 1.0 then
      local old_friction, old_limit, normal = c.friction, c.limit, max(c.trial_normal - c.stiffness * c.rise, 0.0)
      c.normal_force, c.limit = normal, self.tuning.surface_friction * normal
      c.friction = c:friction_at(1.0)
      local change = old_limit > 0.0 and abs(c.friction - old_friction) or c.limit
      agrees = agrees and (change <= 0.1 * c.limit + 10.0 * self._cm * self.mass[c.first] or is_late)
    end
    c:measure(self._next_x, self._next_y)
    agrees = agrees and not c.has_crossed and (c.normal_force > 0.0 and abs(c.gap) or -c.gap) <= c.tolerance
  end
  return agrees
end

-- Keeps each force for the next substep, and sets the speed with which the rope leaves an impact or an overlap.
function Rope:_finish_contacts()
  local gravity, bounce = self.tuning.gravity * self.tuning.gravity_scale, self.tuning.bounce_percent / 100.0
  for n = 1, self._contact_count do
    local c = self._contacts[n]
    local slot = c.first + c.second - 1
    local nx, ny, surface, fall = c.nx, c.ny, c.nx * c.vx + c.ny * c.vy, gravity * self._h
    self._warm_x[slot] = self._warm_x[slot] + (c.normal_force * nx - c.friction * ny)
    self._warm_y[slot] = self._warm_y[slot] + (c.normal_force * ny + c.friction * nx)
    local closing = surface - nx * c:blend(self._before_vx) - ny * c:blend(self._before_vy)
    local is_impact = c.normal_force > 0.0 and closing > 20.0 * self._cm
    if is_impact or c.start_gap < -2.0 * c.tolerance then
      local impact = sqrt(max(closing * closing - 2.0 * gravity * ny * c.start_gap, 0.0))
      local leaving = is_impact and closing > 2.0 * abs(fall) and impact * bounce or 0.0
      local change = surface + leaving - nx * c:blend(self.vx) - ny * c:blend(self.vy)
      local a, b = (1.0 - c.share) / self.mass[c.first], c.share / self.mass[c.second]
      for i = c.first, c.second do
        if not self._is_pinned[i] then
          local gain = change * (i == c.first and a or b) / (a * (1.0 - c.share) + b * c.share)
          local ux, uy = self.vx[i] + gain * nx, self.vy[i] + gain * ny
          -- The node's past becomes that of a free flight, so that the impact is not extrapolated.
          self.vx[i], self.vy[i], self._before_vx[i], self._before_vy[i] = ux, uy, ux, uy - fall
          self._before_x[i], self._before_y[i] = self.x[i] - ux * self._h, self.y[i] - (uy - 0.5 * fall) * self._h
        end
      end
    end
  end
end

--- Ropes and the obstacles that they meet. Add to either list, or take from it, between steps.
local World = {}
World.__index = World

function World.new(steps_a_second)
  local self = setmetatable({}, World)
  self.ropes, self.obstacles, self.step_hz, self.steps = {}, {}, steps_a_second, 0.0
  self.blend = 0.0 -- For smooth drawing, go this share of the way from `last_x` to `x`.
  return self
end

--- Takes the steps that fit in a frame, or in its first quarter of a second.
function World:advance(seconds)
  self.blend = self.blend + clamp(seconds, 0.0, 0.25) * self.step_hz
  while self.blend > 0.999999 do
    self:step()
    self.blend = max(self.blend - 1.0, 0.0)
  end
end

function World:step()
  for _, rope in ipairs(self.ropes) do rope:step(1.0 / self.step_hz, self.steps / self.step_hz, self.obstacles) end
  for _, obstacle in ipairs(self.obstacles) do if obstacle.travel > 0.0 then obstacle:stop() end end
  self.steps = self.steps + 1.0
end

return { Tuning = Tuning, Obstacle = Obstacle, Rope = Rope, World = World }
