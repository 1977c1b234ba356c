-- The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
-- implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
-- collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.
-- luacheck: no self

local abs, floor, max, min, sqrt = math.abs, math.floor, math.max, math.min, math.sqrt

local function clamp(value, low, high) return min(max(value, low), high) end

local function fill(list, value, count)
  for i = 1, count or #list do list[i] = value end
  return list
end

local function copy(to, from)
  for i = 1, #from do to[i] = from[i] end
  return to
end

-- A length in px that is nothing but rounding.
local TINY = 1e-9
-- The stiffness of friction that holds, over that of its contact.
local STICKING = 0.3
-- Newton's method gets this many solves. If they are not enough, the substep is halved, down to a shortest part.
local MAX_ATTEMPTS = 10
local SHORTEST_PART = 0.02
-- The share of its length by which a link may differ from the length that its tension implies.
local LENGTH_TOLERANCE = 0.002
-- A hand's greatest pull, as an acceleration of the whole rope in cm/s²: in the open, and near an obstacle.
local FREE_HAND = 200000.0
local GENTLE_HAND = 30000.0
-- In cm: the least radius that a rope has against obstacles.
local SKIN = 0.25
-- An overlap closes at this rate, in 1/s.
local MEND_RATE = 20.0
-- In 1/s: the drag that takes a node out of a solid obstacle, and a soft obstacle's drag and spring.
local BURIED_DRAG = 400.0
local SOFT_DRAG = 12.0
local SOFT_RATE = 40.0

--- The keys of a preset's physics, in the same units. A limit of 0 means none.
local Tuning = {}
Tuning.__index = Tuning

function Tuning.new()
  local self = setmetatable({}, Tuning)
  self.node_mass, self.air_friction, self.spring_equilibrium, self.stiffness = 0.05, 0.02, 20.0, 10000.0
  self.spring_damping = 0.0
  -- Links go slack, and never push.
  self.is_elastic = false
  -- The rope rests in the shape and at the length that it starts with, and not straight.
  self.rests_as_drawn, self.tear_distance, self.tear_force, self.min_length, self.max_length = false, 0.0, 0.0, 0.0, 0.0
  self.bend_stiffness, self.shape_hz, self.shape_damping, self.inherit_motion = 0.0, 0.0, 0.3, 0.0
  self.teleport_distance, self.radius, self.bounce_percent, self.surface_friction = 0.0, 2.0, 50.0, 0.0
  self.nodes_collide, self.links_collide, self.substeps, self.gravity, self.gravity_scale = true, true, 1, 981.0, 1.0
  self.wind, self.gust, self.gust_seconds, self.gust_size, self.pixels_per_metre = 0.0, 0.0, 2.0, 300.0, 100.0
  -- Each curve is a flat list: along, factor, along, factor.
  self.node_mass_curve, self.radius_curve, self.air_friction_curve, self.bend_stiffness_curve = {}, {}, {}, {}
  self.shape_hz_curve = {}
  return self
end

--- A curve's factor, where `along` runs from 0 at the first node to 1 at the last. With no points it is 1.
function Tuning:factor(curve, along)
  local value, k = #curve == 0 and 1.0 or curve[2], 2
  while k < #curve and along > curve[k - 1] do
    local share = (along - curve[k - 1]) / max(curve[k + 1] - curve[k - 1], 1e-12)
    value = value + (curve[k + 2] - value) * min(share, 1.0)
    k = k + 2
  end
  return value
end

--- The speed of the air at a place and a time. A gust is the mean of three waves that travel downwind.
function Tuning:wind_at(x, y, time)
  local u, v, age = (self.wind < 0.0 and -x or x) / self.gust_size, y / self.gust_size, time / self.gust_seconds
  local sum = self:_wave(u + 0.13 * v - age) + self:_wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37)
  return self.wind + self.gust * (sum + self:_wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) / 3.0
end

-- Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
function Tuning:_wave(cycles)
  local part = cycles - floor(cycles + 0.5)
  return 8.0 * part * (1.0 - 2.0 * abs(part))
end

--- A line of capsules through some corners. One corner makes a circle, and a closed line is a solid polygon.
local Obstacle = {}
Obstacle.__index = Obstacle

function Obstacle.new(xs, ys, corner_radius, closed)
  local self = setmetatable({}, Obstacle)
  -- It brushes ropes aside and lets them pass.
  self.is_soft = false
  -- It stops even a rope whose nodes do not collide.
  self.is_wall, self.radius, self.is_closed = false, corner_radius, closed
  -- The corners at the end of the next step, and at its start.
  self.x, self.y, self.last_x, self.last_y = copy({}, xs), copy({}, ys), copy({}, xs), copy({}, ys)
  -- The box that it sweeps in the next step.
  self.left, self.top, self.right, self.bottom, self.is_moving, self._own_x = 0.0, 0.0, 0.0, 0.0, false, copy({}, xs)
  self._own_y = copy({}, ys)
  self:stop()
  return self
end

--- In the next step it sweeps to this pose: its corners as first given, turned by an angle and then shifted.
function Obstacle:move_to(to_x, to_y, cosine, sine)
  for k = 1, #self.x do
    self.x[k] = to_x + (self._own_x[k] * cosine - self._own_y[k] * sine)
    self.y[k] = to_y + (self._own_x[k] * sine + self._own_y[k] * cosine)
    self.is_moving = self.is_moving or self.x[k] ~= self.last_x[k] or self.y[k] ~= self.last_y[k]
    self:_include(k)
  end
end

--- Ends its move. A world calls this after each step. Call it straight after `move_to` to make the move a jump.
function Obstacle:stop()
  self.left, self.right, self.top, self.bottom, self.is_moving = self.x[1], self.x[1], self.y[1], self.y[1], false
  for k = 1, #self.x do
    self.last_x[k], self.last_y[k] = self.x[k], self.y[k]
    self:_include(k)
  end
end

--- A corner's x, a share of the way through the step.
function Obstacle:x_at(corner, share) return self.last_x[corner] + (self.x[corner] - self.last_x[corner]) * share end

function Obstacle:y_at(corner, share) return self.last_y[corner] + (self.y[corner] - self.last_y[corner]) * share end

--- The other end of the edge that starts at a corner. The last edge of an open line is a point.
function Obstacle:after(corner)
  if corner < #self.x then return corner + 1 end
  return self.is_closed and 1 or corner
end

--- Whether a point is inside the polygon: a ray from there crosses an odd number of edges.
function Obstacle:encloses(px, py, share)
  local is_inside, ax, ay = false, self:x_at(#self.x, share), self:y_at(#self.x, share)
  for k = 1, #self.x do
    local bx = self.last_x[k] + (self.x[k] - self.last_x[k]) * share
    local by = self.last_y[k] + (self.y[k] - self.last_y[k]) * share
    if (ay > py) ~= (by > py) and px < ax + (bx - ax) * (py - ay) / (by - ay) then is_inside = not is_inside end
    ax, ay = bx, by
  end
  return is_inside and self.is_closed
end

function Obstacle:_include(k)
  self.left, self.top = min(self.left, self.x[k] - self.radius), min(self.top, self.y[k] - self.radius)
  self.right, self.bottom = max(self.right, self.x[k] + self.radius), max(self.bottom, self.y[k] + self.radius)
end

--- A point against a segment: a node against an obstacle's edge, or an obstacle's corner against a link.
local Contact = {}
Contact.__index = Contact

function Contact.new()
  local self = setmetatable({}, Contact)
  -- The link's two nodes, or the same node twice.
  self.first, self.second = 1, 1
  -- The edge or the corner at the end of the substep, and its velocity.
  self.ax, self.ay, self.bx, self.by, self.vx, self.vy = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
  -- The point in the segment's frame at the start of the substep, and now; and the segment's direction and length.
  self._start_u, self.start_w, self.u, self.w, self._start_x, self._start_y = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
  self._start_length, self._dir_x, self._dir_y, self.length = 0.0, 0.0, 0.0, 0.0
  -- The distance to keep, and a shorter one at which the point counts as passing through.
  self.reach, self.core = 0.0, 0.0
  -- The unit vector along which the rope is pushed, and the place on the link where that acts.
  self.nx, self.ny, self.share, self.start_gap, self.gap, self.has_crossed = 0.0, 0.0, 0.0, 0.0, 0.0, false
  self.tolerance, self.normal_force, self.friction = 0.0, 0.0, 0.0
  -- For the solve in hand: the spring, its forces before they are limited, and the limit of friction.
  self.stiffness, self.trial_normal, self.trial_friction, self.limit = 0.0, 0.0, 0.0, 0.0
  -- The correction's move along the normal and along the surface.
  self.rise, self.slip = 0.0, 0.0
  return self
end

--- Finds a point's place along a segment, u, and across it, w. Returns the distance between the two.
function Contact:locate(px, py, x0, y0, x1, y1)
  self.length = sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
  self._dir_x = self.length > TINY and (x1 - x0) / self.length or 1.0
  self._dir_y = self.length > TINY and (y1 - y0) / self.length or 0.0
  self.u, self.w = (px - x0) * self._dir_x + (py - y0) * self._dir_y, (py - y0) * self._dir_x - (px - x0) * self._dir_y
  local beyond = self.u - clamp(self.u, 0.0, self.length)
  return sqrt(beyond * beyond + self.w * self.w)
end

--- Takes the place that was located last as the start of the substep.
function Contact:begin(first_node, second_node)
  self.first, self.second, self._start_u, self.start_w = first_node, second_node, self.u, self.w
  self._start_x, self._start_y, self._start_length = self._dir_x, self._dir_y, self.length
  self.normal_force, self.friction, self.limit = 0.0, 0.0, 0.0
end

--- Finds the normal and the gap. If the point has passed through the core, they are those of the side that it hit.
function Contact:measure(xs, ys)
  if self.first == self.second then
    self:locate(xs[self.first], ys[self.first], self.ax, self.ay, self.bx, self.by)
  else
    self:locate(self.ax, self.ay, xs[self.first], ys[self.first], xs[self.second], ys[self.second])
  end
  local at_u, at_w = self._start_u, self.start_w
  self.has_crossed = true
  -- Conservative advancement: each round goes as far toward the end as is sure to be clear.
  for _ = 1, 4 do
    local clear = max(self:_face(at_u, at_w) - self.core, 0.0)
    local closing = self.nx * (at_u - self.u) + self.ny * (at_w - self.w)
    if closing <= clear then
      self.has_crossed = false
      self:_face(self.u, self.w)
      break
    end
    at_u = at_u + (self.u - at_u) * clear / closing; at_w = at_w + (self.w - at_w) * clear / closing
  end
  if not self.has_crossed and self.start_w * self.w < 0.0 and self:_crosses() then
    self.has_crossed, self.nx, self.ny = true, 0.0, self.start_w / abs(self.start_w)
  end
  self.gap = self.nx * (self.u - self.share * self.length) + self.ny * self.w - self.reach
  local side = self.first == self.second and 1.0 or -1.0
  local along, across = self.nx * side, self.ny * side
  self.nx, self.ny = along * self._dir_x - across * self._dir_y, along * self._dir_y + across * self._dir_x
  if side > 0.0 then
    self.share = 0.0
  elseif along == 0.0 and self.length > TINY then
    self.share = clamp(self.u / self.length, 0.0, 1.0)
  end
end

-- Whether a point that changed sides went through the segment. One that turns can seem to have been passed by.
function Contact:_crosses()
  local t, stride, place = 0.5, 0.25, 0.0
  for _ = 1, 10 do
    local a, b, c, d = (1.0 - t) * self._start_x, (1.0 - t) * self._start_y, t * self._dir_x, t * self._dir_y
    local ex, ey = a * self._start_length + c * self.length, b * self._start_length + d * self.length
    local px = a * self._start_u - b * self.start_w + c * self.u - d * self.w
    local py = b * self._start_u + a * self.start_w + d * self.u + c * self.w
    t = t + ((ex * py - ey * px) * self.start_w > 0.0 and stride or -stride)
    stride, place = 0.5 * stride, (ex * px + ey * py) / max(ex * ex + ey * ey, TINY)
  end
  return place > 0.0 and place < 1.0
end

-- Points the normal, in the segment's frame, from the segment to a place. Returns their distance.
function Contact:_face(at_u, at_w)
  local foot = clamp(at_u, 0.0, self.length)
  local distance = sqrt((at_u - foot) * (at_u - foot) + at_w * at_w)
  self.nx, self.ny = distance > TINY and (at_u - foot) / distance or 0.0, distance > TINY and at_w / distance or -1.0
  self.share = foot / max(self.length, TINY)
  return distance
end

--- The forces after a share of the correction.
function Contact:normal_at(part) return max(self.trial_normal - self.stiffness * self.rise * part, 0.0) end

function Contact:friction_at(part)
  return clamp(self.trial_friction - STICKING * self.stiffness * self.slip * part, -self.limit, self.limit)
end

--- The slope of the contact's energy after a share of the correction, less the slope that the solve assumed.
function Contact:surprise(part)
  local pressing = self.trial_normal - self.stiffness * self.rise * part
  local slope = (self.trial_normal > 0.0 and min(pressing, 0.0) or -max(pressing, 0.0)) * self.rise
  if self.limit > 0.0 then
    local kt = abs(self.trial_friction) < self.limit and STICKING * self.stiffness or 0.0
    slope = slope + (self:friction_at(0.0) - kt * self.slip * part - self:friction_at(part)) * self.slip
  end
  return slope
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
  -- Each node's position and velocity. Read them, and change them through the calls below.
  self.x, self.y, self.vx, self.vy = copy({}, xs), copy({}, ys), fill({}, 0.0, n), fill({}, 0.0, n)
  -- Each node's position before the latest step.
  self.last_x, self.last_y = copy({}, xs), copy({}, ys)
  -- With the weight that the node carries.
  self.mass, self.radius, self.drag = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  -- A steady force on each node, in kg px/s². Call `wake` after a change.
  self.force_x, self.force_y = fill({}, 0.0, n), fill({}, 0.0, n)
  -- Link i joins nodes i and i + 1. Its tension is in kg px/s²: divide by `pixels_per_metre` for newtons.
  self.tension, self.intact = fill({}, 0.0, n), fill({}, false, n)
  -- Each link as it was drawn, which gives the rest shape. Call `retune` after a change.
  self.drawn_x, self.drawn_y = fill({}, 0.0, n), fill({}, 0.0, n)
  -- In px/s. Reeling changes `reel_scale`, which multiplies each link's rest length.
  self.reel_speed, self.reel_scale = 0.0, 1.0
  -- A pin on the first node holds the rope's direction too, through `bend_stiffness`.
  self.is_clamped = false
  -- Whether a link tore in the latest step, and which.
  self.has_torn, self.torn_link, self.is_asleep = false, 1, false
  -- The linear solves of the latest step, and whether it had to stop the rope short of an obstacle.
  self.solves, self.was_held_back = 0, false
  -- After this many solves for each substep, the rest of a step is taken in one piece.
  self.max_solves, self._is_pinned, self._is_pulled = 100, fill({}, false, n), fill({}, false, n)
  self._goal_x, self._goal_y, self._weight_mass = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._weight_radius, self._weight_drag, self._rest_x = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._rest_y, self._rest_length, self._kink_stiffness = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._shape_stiffness, self._shape_drag, self._total_length, self._cm = fill({}, 0.0, n), fill({}, 0.0, n), 0.0, 0.0
  -- The root's frame, the one that it takes in the next step, and its turn in radians a second.
  self._root_cos, self._root_sin, self._root_flip, self._goal_cos, self._goal_sin = 1.0, 0.0, 1.0, 1.0, 0.0
  self._root_spin = 0.0
  -- The state one substep ago, and that substep's length, which is 0 after a sudden change.
  self._before_x, self._before_y, self._before_vx = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._before_vy, self._stretch, self._stretch_before = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._smooth_seconds, self._calm_seconds, self._spared_seconds = 0.0, 0.0, 0.0
  -- The substep being tried: its length, 1/tau, the shares of the step that it spans, and its reel scale.
  self._h, self._rate, self._share_from, self._share_to, self._next_scale = 0.0, 0.0, 0.0, 0.0, 0.0
  self._next_x, self._next_y, self._base_x = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._base_y, self._aim_x, self._aim_y = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._inertia, self._next_stretch, self._next_tension = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._neutral, self._length, self._dir_x = fill({}, 0.0, n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._dir_y, self._is_taut = fill({}, 0.0, n), fill({}, false, n)
  -- Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
  self._dxx, self._dxy, self._dyy = fill({}, 0.0, n + 2), fill({}, 0.0, n + 2), fill({}, 0.0, n + 2)
  self._uxx, self._uxy, self._uyx = fill({}, 0.0, n + 2), fill({}, 0.0, n + 2), fill({}, 0.0, n + 2)
  self._uyy, self._far_re, self._far_im = fill({}, 0.0, n + 2), fill({}, 0.0, n), fill({}, 0.0, n)
  self._rx, self._ry = fill({}, 0.0, n + 2), fill({}, 0.0, n + 2)
  -- Only the first `contact_count` are in use, so that a step makes no garbage.
  self._contacts, self._contact_count, self._leeway, self._warm_x = {}, 0, 0.0, fill({}, 0.0, 2 * n)
  self._warm_y, self._from_x, self._from_y = fill({}, 0.0, 2 * n), fill({}, 0.0, n), fill({}, 0.0, n)
  self._is_buried = fill({}, false, n)
  for i = 1, n - 1 do self.drawn_x[i], self.drawn_y[i], self.intact[i] = xs[i + 1] - xs[i], ys[i + 1] - ys[i], true end
  self:retune(); self:restart()
  return self
end

--- Call this after a change to `tuning`.
function Rope:retune()
  local tuning = self.tuning
  self._cm, self._total_length = tuning.pixels_per_metre / 100.0, 0.0
  for i = 1, self.count - 1 do
    local model = tuning.rests_as_drawn and i or 1
    local ex, ey = self.drawn_x[model], self.drawn_y[model]
    local drawn = sqrt(ex * ex + ey * ey)
    local rest = tuning.rests_as_drawn and drawn or tuning.spring_equilibrium
    self._rest_x[i] = drawn > TINY and ex / drawn * rest or 0.0
    self._rest_y[i], self._rest_length[i] = drawn > TINY and ey / drawn * rest or rest, rest
    self._total_length = self._total_length + rest
    local metres = max(rest / tuning.pixels_per_metre, 0.01)
    local bending = tuning.bend_stiffness * tuning:factor(tuning.bend_stiffness_curve, self:_along(i - 1))
    self._kink_stiffness[i] = min(bending / (metres * metres), 1e9)
  end
  if tuning.shape_hz > 0.0 and self.count > 1 then self:_tune_shape() end
  for i = 1, self.count do self:set_weight(i, self._weight_mass[i], self._weight_radius[i], self._weight_drag[i]) end
end

--- Call this after writing to positions or velocities, so that the solver does not extrapolate across the change.
function Rope:restart()
  for i = 1, self.count - 1 do
    local ex, ey = self.x[i + 1] - self.x[i], self.y[i + 1] - self.y[i]
    local extra = sqrt(ex * ex + ey * ey) - self._rest_length[i] * self.reel_scale
    self._stretch[i] = self.intact[i] and extra or 0.0
    self.tension[i] = self.tuning.stiffness * self:_acting(self._stretch[i])
  end
  self._smooth_seconds = 0.0
  self:wake()
end

function Rope:wake() self.is_asleep, self._calm_seconds = false, 0.0 end

--- Hangs a weight on a node, in place of any other. All zeros take it off.
function Rope:set_weight(node, kg, ball_radius, ball_drag)
  local tuning = self.tuning
  local place = self:_along(node - 1)
  self._weight_mass[node], self._weight_radius[node], self._weight_drag[node] = kg, ball_radius, ball_drag
  self.mass[node] = tuning.node_mass * max(tuning:factor(tuning.node_mass_curve, place), 0.001) + kg
  self.radius[node] = max(ball_radius, tuning.radius * tuning:factor(tuning.radius_curve, place))
  self.drag[node] = tuning.air_friction * tuning:factor(tuning.air_friction_curve, place) + ball_drag
  self:wake()
end

--- Holds a node at a point, which it reaches in the next step whatever the forces. Call it again to move it.
function Rope:pin(node, to_x, to_y)
  if not self._is_pinned[node] then self:release(node) end
  self._is_pinned[node] = true
  self:_set_goal(node, to_x, to_y)
end

--- Draws a node to a point as a hand would: with limited force, so never through an obstacle.
function Rope:pull(node, to_x, to_y)
  if not self._is_pinned[node] then
    self._is_pulled[node] = true
    self:_set_goal(node, to_x, to_y)
  end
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
  self.vx[node] = self.vx[node] + dvx; self.vy[node] = self.vy[node] + dvy
  self._before_vx[node] = self._before_vx[node] + dvx; self._before_vy[node] = self._before_vy[node] + dvy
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

-- The part of a stretch that gives a force.
function Rope:_acting(extra) return self.tuning.is_elastic and max(extra, 0.0) or extra end

function Rope:_set_goal(node, to_x, to_y)
  if to_x ~= self._goal_x[node] or to_y ~= self._goal_y[node] then self:wake() end
  self._goal_x[node], self._goal_y[node] = to_x, to_y
end

function Rope:_along(links) return links / max(self.count - 1.0, 1.0) end

-- Finds the springs that make the slowest sway equal `shape_hz`, by inverse iteration on a trial sway in `rx`.
function Rope:_tune_shape()
  local tuning = self.tuning
  local omega, tip = 2.0 * math.pi * tuning.shape_hz, 1.0
  for i = 1, self.count do
    self._rx[i] = self:_along(i - 1)
    self._ry[i] = tuning.node_mass * max(tuning:factor(tuning.node_mass_curve, self._rx[i]), 0.001)
  end
  for _ = 1, 8 do
    local shear, sway = 0.0, 0.0
    for i = self.count, 2, -1 do
      shear = shear + self._ry[i] * self._rx[i] / tip
      self._rx[i] = shear
    end
    for i = 2, self.count do
      sway = sway + self._rx[i]
      self._rx[i] = sway
    end
    tip = sway
  end
  for i = 1, self.count - 1 do
    local factor = tuning:factor(tuning.shape_hz_curve, self:_along(i - 1 + 0.5))
    self._shape_stiffness[i] = omega * omega * tip * factor * factor
    self._shape_drag[i] = 2.0 * tuning.shape_damping * omega * tip * factor
  end
end

--- Says how the root already stands, for a rope that was made turned or mirrored from how it was drawn.
function Rope:set_root(cosine, sine, mirrored)
  self._root_cos, self._root_sin, self._goal_cos, self._goal_sin = cosine, sine, cosine, sine
  self._root_flip = mirrored and -1.0 or 1.0
end

--- In the next step the rest shape turns to this angle from how it was drawn. Mirroring flips the rope at once.
function Rope:turn_root(cosine, sine, mirrored)
  if mirrored ~= (self._root_flip < 0.0) then
    local c, s = self._root_cos, self._root_sin
    if self.tuning.shape_hz + self.tuning.bend_stiffness > 0.0 then
      self:_carry(s * s - c * c, -2.0 * c * s, -1.0, 0.0, 0.0)
    end
    self._root_flip = -self._root_flip
    self:wake()
  end
  if cosine ~= self._goal_cos or sine ~= self._goal_sin then self:wake() end
  self._goal_cos, self._goal_sin = cosine, sine
end

-- Gives the rope its share of the root's move and turn in this step.
function Rope:_follow_root(seconds)
  local tuning = self.tuning
  local dx, dy = self._goal_x[1] - self.x[1], self._goal_y[1] - self.y[1]
  local turn_cos = self._goal_cos * self._root_cos + self._goal_sin * self._root_sin
  local turn_sin = self._goal_sin * self._root_cos - self._goal_cos * self._root_sin
  local jumps = tuning.teleport_distance > 0.0 and sqrt(dx * dx + dy * dy) > tuning.teleport_distance
  local share = jumps and 1.0 or tuning.inherit_motion
  self._root_cos, self._root_sin, self._root_spin = self._goal_cos, self._goal_sin, (1.0 - share) * turn_sin / seconds
  if share > 0.0 and self._is_pinned[1] then
    local c, s = 1.0 - share + share * turn_cos + TINY, share * turn_sin
    local size = sqrt(c * c + s * s)
    self:_carry(c / size, s / size, 1.0, share * dx, share * dy)
    if jumps then
      for i = 1, self.count do
        self.last_x[i], self.last_y[i], self.vx[i], self.vy[i] = self.x[i], self.y[i], 0.0, 0.0
      end
      self._smooth_seconds = 0.0
    end
  end
end

-- Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
function Rope:_carry(c, s, flip, dx, dy)
  local x0, y0 = self.x[1], self.y[1]
  for i = 1, self.count do
    if i == 1 or not self._is_pinned[i] then
      local px, py = self.x[i] - x0, (self.y[i] - y0) * flip
      self.x[i], self.y[i] = x0 + dx + (c * px - s * py), y0 + dy + (s * px + c * py)
      px, py = self._before_x[i] - x0, (self._before_y[i] - y0) * flip
      self._before_x[i], self._before_y[i] = x0 + dx + (c * px - s * py), y0 + dy + (s * px + c * py)
      px, py = self.vx[i], self.vy[i] * flip
      self.vx[i], self.vy[i], px, py = c * px - s * py, s * px + c * py, self._before_vx[i], self._before_vy[i] * flip
      self._before_vx[i], self._before_vy[i] = c * px - s * py, s * px + c * py
    end
    if not self.intact[i] then break end
  end
end

--- Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
function Rope:step(seconds, time, obstacles)
  self.has_torn, self.was_held_back, self.solves = false, false, 0
  if self.reel_speed ~= 0.0 or self.tuning.gust > 0.0 then self:wake() end
  if self.is_asleep then
    self:_begin_sweep()
    self._leeway = self._cm
    self:_find_contacts(obstacles)
    if self._calm_seconds > 0.0 then return end
    self:wake()
  end
  copy(self.last_x, self.x); copy(self.last_y, self.y)
  self:_follow_root(seconds)
  local scale_from, scale_to, done, part, whole = self.reel_scale, self:_reeled(seconds), 0.0, 1.0, self.tuning.substeps
  while done < whole do
    local is_spent = self.solves >= self.max_solves * self.tuning.substeps
    part = is_spent and whole - done or min(part, whole - done)
    self._share_from, self._share_to, self._h = done / whole, (done + part) / whole, seconds * part / whole
    self._next_scale = scale_from + (scale_to - scale_from) * self._share_to
    local converged = self:_try_substep(time + seconds * self._share_to, obstacles)
    if not converged and not is_spent and part > SHORTEST_PART then
      part, self._smooth_seconds = 0.5 * part, 0.0
    elseif not converged or not self:_tear() then
      self:_commit(converged)
      done, part = done + part, min(2.0 * part, 1.0)
    end
  end
  self._spared_seconds = max(self._spared_seconds - seconds, 0.0)
  if self._calm_seconds >= 1.0 then
    self.is_asleep, self._smooth_seconds = true, 0.0
    for i = 1, self.count do self.last_x[i], self.last_y[i], self.vx[i], self.vy[i] = self.x[i], self.y[i], 0.0, 0.0 end
  end
end

-- The reel scale at the end of this step.
function Rope:_reeled(seconds)
  if self.reel_speed == 0.0 or self._total_length == 0.0 then return self.reel_scale end
  local tuning = self.tuning
  local low = min(max(tuning.min_length / self._total_length, 0.02), self.reel_scale)
  local high = tuning.max_length > 0.0 and tuning.max_length / self._total_length or 1000.0
  return clamp(self.reel_scale + self.reel_speed * seconds / self._total_length, low, max(high, self.reel_scale))
end

-- Empties the list of contacts. The first substep sweeps from where the rope was before its root carried it.
function Rope:_begin_sweep()
  self._contact_count = 0
  copy(self._from_x, self._share_from == 0.0 and self.last_x or self.x)
  copy(self._from_y, self._share_from == 0.0 and self.last_y or self.y)
end

-- The furthest that any node moves in the substep being tried.
function Rope:_travel()
  local square = 0.0
  for i = 1, self.count do
    local dx, dy = self._next_x[i] - self._from_x[i], self._next_y[i] - self._from_y[i]
    square = max(square, dx * dx + dy * dy)
  end
  return sqrt(square)
end

-- Solves a substep, and again with a wider search if a node went further than the search for contacts allowed.
function Rope:_try_substep(time, obstacles)
  self._leeway = 0.0
  for _ = 1, 3 do
    self:_predict(time); self:_begin_sweep()
    if #obstacles == 0 then
      self._leeway = math.huge
      return self:_iterate()
    end
    self._leeway = max(self._leeway, 1.25 * self:_travel() + 3.0 * self._cm)
    self:_find_contacts(obstacles)
    fill(self._warm_x, 0.0); fill(self._warm_y, 0.0)
    if not self:_iterate() then return false end
    if self:_travel() <= self._leeway then return true end
    self._leeway = 2.0 * self:_travel()
  end
  self._leeway = 0.0
  return false
end

-- Newton's method. Returns whether it converged, which usually takes one solve.
function Rope:_iterate()
  for i = 1, self.count do if self._is_pulled[i] then self:_hold(i) end end
  for attempt = 1, MAX_ATTEMPTS do
    self:_assemble_links(attempt > 3)
    if self.tuning.bend_stiffness > 0.0 then self:_assemble_bending() end
    if self.tuning.shape_hz > 0.0 then
      for i = 1, self.count - 1 do self:_assemble_shape(i, self._shape_stiffness[i], self._shape_drag[i]) end
    end
    self:_assemble_contacts(attempt > 3)
    local work = self:_solve_band()
    local share = self._contact_count > 0 and self:_search_line(work) or 1.0
    self.solves = self.solves + 1
    local links_agree = self:_check_links(share, attempt < 7)
    if self:_check_contacts(share == 1.0, attempt > 3) and links_agree then
      self:_keep_forces()
      return true
    end
  end
  return false
end

-- The last resort. The rope goes only so far that it passes through nothing, and no node gains speed.
function Rope:_hold_back()
  local share = min(self._leeway / max(self:_travel(), TINY), 1.0)
  for attempt = 1, 6 do
    for i = 1, self.count do
      if not self._is_pinned[i] then
        self._next_x[i] = self._from_x[i] + (self._next_x[i] - self._from_x[i]) * share
        self._next_y[i] = self._from_y[i] + (self._next_y[i] - self._from_y[i]) * share
      end
      self._next_stretch[i] = self._stretch[i] + (self._next_stretch[i] - self._stretch[i]) * share
    end
    share = 1.0
    for c = 1, self._contact_count do
      self._contacts[c]:measure(self._next_x, self._next_y)
      if self._contacts[c].has_crossed then share = attempt < 5 and 0.4 or 0.0 end
    end
  end
  for i = 1, self.count do
    local dx, dy = self._next_x[i] - self.x[i], self._next_y[i] - self.y[i]
    local speed = sqrt(self.vx[i] * self.vx[i] + self.vy[i] * self.vy[i])
    local kept = min(speed / max(sqrt(dx * dx + dy * dy), TINY), 1.0 / self._h) / self._rate
    self._base_x[i], self._base_y[i] = self._next_x[i] - dx * kept, self._next_y[i] - dy * kept
  end
  self._contact_count, self.was_held_back = 0, true
end

-- Tears the link that is furthest over its limit, and returns whether there was one.
function Rope:_tear()
  local tuning = self.tuning
  if self._spared_seconds > 0.0 or tuning.tear_distance + tuning.tear_force == 0.0 then return false end
  local max_length = tuning.tear_distance > 0.0 and tuning.tear_distance or math.huge
  local max_force, worst = tuning.tear_force > 0.0 and tuning.tear_force * 100.0 * self._cm or math.huge, 1.0
  for i = 1, self.count - 1 do
    local size = self._rest_length[i] + self._next_stretch[i] / self._next_scale
    local strain = max(size / max_length, self._next_tension[i] / max_force)
    if self.intact[i] and strain > worst then worst, self.torn_link, self.has_torn = strain, i, true end
  end
  if self.has_torn then
    -- The other links are spared until a wave could have told them that the load has gone.
    local links = self.count + 1.0
    local slowing = (0.25 * links * links * tuning.air_friction + tuning.spring_damping) / tuning.stiffness
    self._spared_seconds = 1.5 * links * sqrt(tuning.node_mass / tuning.stiffness) + slowing
    self:cut(self.torn_link)
  end
  return self.has_torn
end

-- Makes the substep that was tried the rope's state.
function Rope:_commit(converged)
  if not converged then self:_hold_back() end
  copy(self._before_x, self.x); copy(self._before_y, self.y)
  copy(self._before_vx, self.vx); copy(self._before_vy, self.vy)
  copy(self._stretch_before, self._stretch); copy(self.x, self._next_x)
  copy(self.y, self._next_y); copy(self._stretch, self._next_stretch)
  copy(self.tension, self._next_tension)
  local fastest = 0.0
  for i = 1, self.count do
    local ux, uy = (self.x[i] - self._base_x[i]) * self._rate, (self.y[i] - self._base_y[i]) * self._rate
    if self._is_pinned[i] then
      ux, uy = (self.x[i] - self._before_x[i]) / self._h, (self.y[i] - self._before_y[i]) / self._h
    end
    self.vx[i], self.vy[i], fastest = ux, uy, max(fastest, ux * ux + uy * uy)
  end
  self.reel_scale, self._smooth_seconds = self._next_scale, converged and self._h or 0.0
  self:_bounce()
  -- In cm/s. A rope that touches something never quite stops.
  local calm = self._contact_count > 0 and 0.02 or 0.001
  self._calm_seconds = sqrt(fastest) < calm * self._cm and self._calm_seconds + self._h or 0.0
end

-- Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. With no force from links or
-- contacts the node would end at `aim`, and `inertia` is the stiffness with which it is drawn there.
function Rope:_predict(time)
  local tuning = self.tuning
  local ratio = self._h <= 2.0 * self._smooth_seconds and self._h / self._smooth_seconds or 0.0
  local past = ratio * ratio / (1.0 + 2.0 * ratio)
  self._rate = (1.0 + 2.0 * ratio) / (self._h * (1.0 + ratio))
  local damped = 1.0 - tuning.stiffness / (tuning.stiffness + tuning.spring_damping * self._rate)
  local lift = tuning.gravity * (tuning.gravity_scale - 1.0)
  local gravity, gusty, elastic, wind = tuning.gravity + lift, tuning.gust > 0.0, tuning.is_elastic, tuning.wind
  for i = 1, self.count do
    local px, py, ux, uy, m = self.x[i], self.y[i], self.vx[i], self.vy[i], self.mass[i]
    if gusty then wind = self.tuning:wind_at(px, py, time) end
    local fx = m * (ux + (ux - self._before_vx[i]) * past) * self._rate + self.drag[i] * wind
    local fy = m * ((uy + (uy - self._before_vy[i]) * past) * self._rate + gravity) - self._weight_mass[i] * lift
    local bx, by = px + (px - self._before_x[i]) * past, py + (py - self._before_y[i]) * past
    local k = (m * self._rate + self.drag[i]) * self._rate
    self._base_x[i], self._base_y[i], self._inertia[i] = bx, by, k
    self._aim_x[i], self._aim_y[i] = bx + (fx + self.force_x[i]) / k, by + (fy + self.force_y[i]) / k
    self._next_x[i], self._next_y[i] = px + ux * self._h, py + uy * self._h
    if self._is_pinned[i] then self:_hold(i) end
    -- Damping acts as a stiffer spring whose rest length is shifted by `neutral`.
    if damped > 0.0 then
      local now = self:_acting(self._stretch[i])
      self._neutral[i] = self:_acting(now + (now - self:_acting(self._stretch_before[i])) * past) * damped
    else
      self._neutral[i] = 0.0
    end
    self._next_tension[i] = self.tension[i]
    self._is_taut[i] = self.intact[i] and not (elastic and self._stretch[i] < -0.02 * self._rest_length[i])
  end
end

-- Adds a spring from a node to a point, for this substep.
function Rope:_attract(i, to_x, to_y, k)
  self._inertia[i] = self._inertia[i] + k
  self._aim_x[i] = self._aim_x[i] + (to_x - self._aim_x[i]) * k / self._inertia[i]
  self._aim_y[i] = self._aim_y[i] + (to_y - self._aim_y[i]) * k / self._inertia[i]
end

function Rope:_total_mass()
  local total = 0.0
  for i = 1, self.count do total = total + self.mass[i] end
  return total
end

-- Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing. Once
-- Newton's method is `struggling`, a link that pushes gets that too, so that it cannot buckle far.
function Rope:_assemble_links(struggling)
  local k = self.tuning.stiffness + self.tuning.spring_damping * self._rate
  local kxx, kxy, kyy, fx, fy = 0.0, 0.0, 0.0, 0.0, 0.0
  for i = 1, self.count do
    local px, py, m = self._next_x[i], self._next_y[i], self._inertia[i]
    local sxx, sxy, syy, sx, sy = m + kxx, kxy, m + kyy, (self._aim_x[i] - px) * m - fx, (self._aim_y[i] - py) * m - fy
    if self._is_taut[i] then
      local ex, ey = self._next_x[i + 1] - px, self._next_y[i + 1] - py
      local size, rest = max(sqrt(ex * ex + ey * ey), TINY), self._rest_length[i] * self._next_scale
      local nx, ny = ex / size, size > TINY and ey / size or 1.0
      local pulling = struggling and abs(self._next_tension[i]) or self._next_tension[i]
      local sideways = rest > 0.0 and clamp(pulling / size, 0.0, k) or self.tuning.stiffness
      local lengthways, force = k - sideways, k * (size - rest - self._neutral[i])
      kxx, kxy = sideways + lengthways * nx * nx, lengthways * nx * ny
      kyy, fx, fy = sideways + lengthways * ny * ny, force * nx, force * ny
      self._length[i], self._dir_x[i], self._dir_y[i] = size, nx, ny
    else
      kxx, kxy, kyy, fx, fy = 0.0, 0.0, 0.0, 0.0, 0.0
    end
    self._dxx[i], self._dxy[i], self._dyy[i] = sxx + kxx, sxy + kxy, syy + kyy
    self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i] = -kxx, -kxy, -kxy, -kyy
    self._rx[i], self._ry[i] = sx + fx, sy + fy
  end
end

-- Takes each link's tension from the solve, and returns whether every link's length agrees with it.
function Rope:_check_links(share, may_release)
  local k, agrees = self.tuning.stiffness + self.tuning.spring_damping * self._rate, true
  for i = 1, self.count - 1 do
    local j = i + 1
    local ex, ey = self._next_x[j] - self._next_x[i], self._next_y[j] - self._next_y[i]
    local size, rest = sqrt(ex * ex + ey * ey), self._rest_length[i] * self._next_scale
    local tolerance = LENGTH_TOLERANCE * max(size, self._cm)
    if self._is_taut[i] then
      local dx, dy = self._rx[j] - self._rx[i], self._ry[j] - self._ry[i]
      local solved = self._length[i] + self._dir_x[i] * dx + self._dir_y[i] * dy
      local force = k * (solved - rest - self._neutral[i])
      self._next_stretch[i] = solved - rest
      self._next_tension[i] = self._next_tension[i] + (force - self._next_tension[i]) * share
      agrees = agrees and abs(size - solved) <= tolerance
      if self._next_tension[i] < 0.0 and self.tuning.is_elastic then
        self._next_tension[i], self._is_taut[i], agrees = 0.0, not may_release, agrees and not may_release
      end
    else
      self._next_stretch[i], self._next_tension[i] = self.intact[i] and size - rest or 0.0, 0.0
      local over = self._next_stretch[i] - self._neutral[i]
      if self.intact[i] and over > tolerance * sqrt(min(self._inertia[i] / k, 1.0)) then
        self._is_taut[i], agrees = true, false
      end
    end
  end
  return agrees
end

-- A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
-- ratio at rest. That is linear in the positions.
function Rope:_assemble_bending()
  for i = 2, self.count - 1 do
    local g = i - 1
    local k = self.intact[g] and self.intact[i] and self._kink_stiffness[i] or 0.0
    local ax, ay, bx, by = self._rest_x[g], self._rest_y[g], self._rest_x[i], self._rest_y[i]
    local square = ax * ax + ay * ay
    local re = square > TINY and (ax * bx + ay * by) / square or 1.0
    local im = square > TINY and (ax * by - ay * bx) / square * self._root_flip or 0.0
    local ex, ey = self._next_x[i] - self._next_x[g], self._next_y[i] - self._next_y[g]
    local fx = k * (re * ex - im * ey - (self._next_x[i + 1] - self._next_x[i]))
    local fy, turned = k * (re * ey + im * ex - (self._next_y[i + 1] - self._next_y[i])), k * (re * re + im * im)
    self:_add_spring(i, -1.0, 1.0, fx, fy, k, 0.0, k)
    self:_add_spring(g, 1.0, -1.0, re * fx + im * fy, re * fy - im * fx, turned, 0.0, turned)
    -- The terms that join the two links.
    self._far_re[g], self._far_im[g] = k * re, -k * im
    self._dxx[i], self._dyy[i] = self._dxx[i] + 2.0 * k * re, self._dyy[i] + 2.0 * k * re
    for j = g, i do
      self._uxx[j], self._uxy[j] = self._uxx[j] - k * re, self._uxy[j] - k * im
      self._uyx[j], self._uyy[j] = self._uyx[j] + k * im, self._uyy[j] - k * re
    end
  end
  if self.is_clamped and self._is_pinned[1] then self:_assemble_shape(1, 2.0 * self._kink_stiffness[1], 0.0) end
end

-- A damped spring from a link to its rest vector in the root's frame.
function Rope:_assemble_shape(i, k, damping)
  if self.intact[i] then
    local ax, ay = self._rest_x[i] * self._root_flip * self._next_scale, self._rest_y[i] * self._next_scale
    local gx, gy = ax * self._root_cos - ay * self._root_sin, ax * self._root_sin + ay * self._root_cos
    local ex, ey = self._next_x[i + 1] - self._next_x[i], self._next_y[i + 1] - self._next_y[i]
    local ux = (ex - (self._base_x[i + 1] - self._base_x[i])) * self._rate + self._root_spin * gy
    local uy = (ey - (self._base_y[i + 1] - self._base_y[i])) * self._rate - self._root_spin * gx
    local fx, fy = k * (gx - ex) - damping * ux, k * (gy - ey) - damping * uy
    self:_add_spring(i, -1.0, 1.0, fx, fy, k + damping * self._rate, 0.0, k + damping * self._rate)
  end
end

-- Takes a pinned node its share of the way to its goal, or draws a pulled one there.
function Rope:_hold(i)
  local remaining = (1.0 - self._share_to) / (1.0 - self._share_from)
  local dx, dy = self._goal_x[i] - self.x[i], self._goal_y[i] - self.y[i]
  local to_x, to_y = self._goal_x[i] - dx * remaining, self._goal_y[i] - dy * remaining
  if self._is_pinned[i] then
    self._next_x[i], self._next_y[i] = to_x, to_y
  else
    local tuning = self.tuning
    local by_length = tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium)
    local to_tear = tuning.tear_force > 0.0 and tuning.tear_force * 100.0 * self._cm or by_length
    local strength = self._contact_count > 0 and GENTLE_HAND or FREE_HAND
    local limit = max(strength * self._cm * self:_total_mass(), 3.0 * to_tear)
    self:_attract(i, to_x, to_y, limit / max(sqrt(dx * dx + dy * dy) * (1.0 - remaining), self._cm))
  end
end

-- Adds a force and a stiffness that act on `a` times one node's position plus `b` times the next one's.
function Rope:_add_spring(i, a, b, fx, fy, kxx, kxy, kyy)
  for j = i, i + 1 do
    local weight = j == i and a or b
    self._rx[j], self._ry[j] = self._rx[j] + weight * fx, self._ry[j] + weight * fy
    self._dxx[j] = self._dxx[j] + weight * weight * kxx; self._dxy[j] = self._dxy[j] + weight * weight * kxy
    self._dyy[j] = self._dyy[j] + weight * weight * kyy
  end
  self._uxx[i], self._uxy[i] = self._uxx[i] + a * b * kxx, self._uxy[i] + a * b * kxy
  self._uyx[i], self._uyy[i] = self._uyx[i] + a * b * kxy, self._uyy[i] + a * b * kyy
end

-- Solves for every node's correction at once, by block elimination down the rope and substitution back up it. Returns
-- the work of the forces over that correction, if there are contacts.
function Rope:_solve_band()
  local bends, work = self.tuning.bend_stiffness > 0.0, 0.0
  for i = 1, self.count do
    -- The diagonal block gives way to its inverse, which is 0 for a pinned node.
    local a, b, d = self._dxx[i], self._dxy[i], self._dyy[i]
    local inverse = self._is_pinned[i] and 0.0 or 1.0 / max(a * d - b * b, 1e-16 * a * d)
    local ixx, ixy, iyy = d * inverse, -b * inverse, a * inverse
    self._dxx[i], self._dxy[i], self._dyy[i] = ixx, ixy, iyy
    local pxx, pxy, pyx, pyy = self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i]
    local gxx, gxy = ixx * pxx + ixy * pyx, ixx * pxy + ixy * pyy
    local gyx, gyy, fx, fy = ixy * pxx + iyy * pyx, ixy * pxy + iyy * pyy, self._rx[i], self._ry[i]
    if self._contact_count > 0 then work = work + (ixx * fx * fx + 2.0 * ixy * fx * fy + iyy * fy * fy) end
    local j = i + 1
    self._dxx[j] = self._dxx[j] - (pxx * gxx + pyx * gyx); self._dxy[j] = self._dxy[j] - (pxx * gxy + pyx * gyy)
    self._dyy[j] = self._dyy[j] - (pxy * gxy + pyy * gyy); self._rx[j] = self._rx[j] - (gxx * fx + gyx * fy)
    self._ry[j] = self._ry[j] - (gxy * fx + gyy * fy)
    if bends then
      local re, im = self._far_re[i], self._far_im[i]
      local hxx, hxy, hyx, hyy = ixx * re + ixy * im, ixy * re - ixx * im, ixy * re + iyy * im, iyy * re - ixy * im
      self._uxx[j] = self._uxx[j] - (pxx * hxx + pyx * hyx); self._uxy[j] = self._uxy[j] - (pxx * hxy + pyx * hyy)
      self._uyx[j] = self._uyx[j] - (pxy * hxx + pyy * hyx); self._uyy[j] = self._uyy[j] - (pxy * hxy + pyy * hyy)
      self._dxx[j + 1] = self._dxx[j + 1] - (re * hxx + im * hyx)
      self._dxy[j + 1] = self._dxy[j + 1] - (re * hxy + im * hyy)
      self._dyy[j + 1] = self._dyy[j + 1] - (re * hyy - im * hxy)
      self._rx[j + 1] = self._rx[j + 1] - (hxx * fx + hyx * fy)
      self._ry[j + 1] = self._ry[j + 1] - (hxy * fx + hyy * fy)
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
    self._next_x[i] = self._next_x[i] + dx; self._next_y[i] = self._next_y[i] + dy
  end
  return work
end

-- Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
function Rope:_find_contacts(obstacles)
  local left, right, top, bottom, margin = self.x[1], self.x[1], self.y[1], self.y[1], 0.0
  for i = 1, self.count do
    local px, py = self._from_x[i], self._from_y[i]
    left, right, top, bottom = min(left, px), max(right, px), min(top, py), max(bottom, py)
    margin = max(margin, self.radius[i])
  end
  margin = margin + self._leeway
  left, right, top, bottom = left - margin, right + margin, top - margin, bottom + margin
  for _, obstacle in ipairs(obstacles) do
    local is_near = obstacle.top < bottom and obstacle.left < right and obstacle.right > left
    if is_near and obstacle.bottom > top and (self.tuning.nodes_collide or obstacle.is_wall) then
      if not self.is_asleep then
        self:_meet(obstacle, margin + obstacle.radius)
      elseif obstacle.is_moving then
        self._calm_seconds = 0.0
      end
    end
  end
end

-- Lists the contacts with one obstacle.
function Rope:_meet(obstacle, margin)
  for i = 1, self.count do
    local px, py, own = self._from_x[i], self._from_y[i], self.radius[i]
    local may_be_in = py + own > obstacle.top and py - own < obstacle.bottom and px + own > obstacle.left
    self._is_buried[i] = may_be_in and px - own < obstacle.right and self:_expel(i, obstacle)
  end
  if obstacle.is_soft then return end
  local links = self.tuning.links_collide and not obstacle.is_wall
  for k = 1, #obstacle.x do
    local other = obstacle:after(k)
    local ax, ay, bx, by = obstacle.x[k], obstacle.y[k], obstacle.x[other], obstacle.y[other]
    local swept_a = abs(ax - obstacle.last_x[k]) + abs(ay - obstacle.last_y[k])
    local swept = swept_a + abs(bx - obstacle.last_x[other]) + abs(by - obstacle.last_y[other])
    local near, mid_x, mid_y = margin + swept, 0.5 * (ax + bx), 0.5 * (ay + by)
    local half_x, half_y = 0.5 * abs(bx - ax) + near, 0.5 * abs(by - ay) + near
    for i = 1, self.count do
      local px, py = self._from_x[i], self._from_y[i]
      local is_near = abs(py - mid_y) < half_y and abs(px - mid_x) < half_x
      if is_near and not self._is_buried[i] and not self._is_pinned[i] and (other ~= k or k == 1) then
        self:_add_contact(i, i, obstacle, k, swept)
      end
      if links and self.intact[i] and abs(py - ay) < near + abs(self._from_y[i + 1] - py) then
        local is_clear = not self._is_buried[i] and not self._is_buried[i + 1]
        if is_clear and abs(px - ax) < near + abs(self._from_x[i + 1] - px) then
          self:_add_contact(i, i + 1, obstacle, k, swept)
        end
      end
    end
  end
end

-- The first contact that is not in use.
function Rope:_spare_contact()
  if self._contact_count == #self._contacts then table.insert(self._contacts, Contact.new()) end
  return self._contact_count + 1
end

function Rope:_add_contact(first, second, obstacle, corner, swept)
  local c = self:_spare_contact()
  local contact = self._contacts[c]
  local other = first == second and obstacle:after(corner) or corner
  local ax, ay = obstacle:x_at(corner, self._share_from), obstacle:y_at(corner, self._share_from)
  local bx, by = obstacle:x_at(other, self._share_from), obstacle:y_at(other, self._share_from)
  local px, py, qx, qy = self._from_x[first], self._from_y[first], self._from_x[second], self._from_y[second]
  local own = min(self.radius[first], self.radius[second])
  if first ~= second and min(self._weight_radius[first], self._weight_radius[second]) > 0.0 then
    own = min(own, self.tuning.radius)
  end
  own = max(own, SKIN * self._cm)
  local distance, reach = contact:locate(px, py, ax, ay, bx, by), own + obstacle.radius
  local apart = first == second and distance or contact:locate(ax, ay, px, py, qx, qy)
  -- A link is not levered off a corner that its own pin overlaps.
  local at_first = self._is_pinned[first] and (self._is_pinned[second] or distance < reach)
  local at_second = self._is_pinned[second] and (qx - ax) * (qx - ax) + (qy - ay) * (qy - ay) < reach * reach
  if apart > reach + self._leeway + swept or (apart < TINY and first ~= second) or at_first or at_second then return end
  contact:begin(first, second)
  if apart < TINY then
    -- A node that starts right on an edge belongs on its open side.
    local is_behind = obstacle:encloses(px + (by - ay) * 1e-7, py - (bx - ax) * 1e-7, self._share_from)
    contact.start_w = is_behind and 1e-6 or -1e-6
  end
  contact.ax, contact.ay = obstacle:x_at(corner, self._share_to), obstacle:y_at(corner, self._share_to)
  contact.bx, contact.by = obstacle:x_at(other, self._share_to), obstacle:y_at(other, self._share_to)
  local share = clamp(contact.u / max(contact.length, TINY), 0.0, 1.0)
  contact.vx = ((contact.ax - ax) * (1.0 - share) + (contact.bx - bx) * share) / self._h
  contact.vy = ((contact.ay - ay) * (1.0 - share) + (contact.by - by) * share) / self._h
  contact.start_gap = apart - reach
  contact.reach = min(reach, apart + MEND_RATE * self._h * max(reach - apart, 3.0 * SKIN * self._cm))
  contact.core = min(apart, reach) - 0.75 * min(apart, own)
  contact.tolerance = clamp(0.05 * own, 0.025 * self._cm, 0.1 * self._cm)
  contact:measure(self._next_x, self._next_y)
  if first == second and contact.reach > apart then
    -- A node is moved out of an overlap and not pushed, which would give it speed and friction.
    local dx, dy = contact.nx * (contact.reach - apart), contact.ny * (contact.reach - apart)
    self._base_x[first], self._base_y[first] = self._base_x[first] + dx, self._base_y[first] + dy
    self._aim_x[first], self._aim_y[first] = self._aim_x[first] + dx, self._aim_y[first] + dy
  end
  if min(contact.start_gap, contact.gap) < 2.0 * contact.tolerance and contact.gap < own then
    local slot = first + second - 1
    local fx, fy, nx, ny = self._warm_x[slot], self._warm_y[slot], contact.nx, contact.ny
    local normal = max(fx * nx + fy * ny, 0.0)
    local limit = self.tuning.surface_friction * normal
    contact.normal_force, contact.friction = normal, clamp(fy * nx - fx * ny, -limit, limit)
    self._warm_x[slot] = self._warm_x[slot] - (normal * nx - contact.friction * ny)
    self._warm_y[slot] = self._warm_y[slot] - (normal * ny + contact.friction * nx)
  end
  self._contact_count = self._contact_count + 1
end

-- If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
function Rope:_expel(i, obstacle)
  local px, py, span = self._from_x[i], self._from_y[i], self._share_to - self._share_from
  local dx, dy = obstacle.x[1] - obstacle.last_x[1], obstacle.y[1] - obstacle.last_y[1]
  local swept, when = sqrt(dx * dx + dy * dy) + TINY, self._share_from
  if obstacle.is_soft then
    -- The moment at which its middle is nearest, so that a fast one does not skip the node.
    local mid_x, mid_y = 0.5 * (obstacle.left + obstacle.right), 0.5 * (obstacle.top + obstacle.bottom)
    when = clamp(0.5 + ((px - mid_x) * dx + (py - mid_y) * dy) / (swept * swept), when, self._share_to)
  end
  local side = obstacle.is_closed and obstacle:encloses(px, py, when) and -1.0 or 1.0
  if side > 0.0 and obstacle.radius == 0.0 and not obstacle.is_soft then return false end
  local c = self:_spare_contact()
  local probe = self._contacts[c]
  local nearest, out_x, out_y = math.huge, 0.0, 0.0
  for k = 1, #obstacle.x do
    local ax, ay = obstacle:x_at(k, when), obstacle:y_at(k, when)
    local bx, by = obstacle:x_at(obstacle:after(k), when), obstacle:y_at(obstacle:after(k), when)
    local distance = probe:locate(px, py, ax, ay, bx, by)
    if distance < nearest then
      local share = clamp(probe.u / max(probe.length, TINY), 0.0, 1.0)
      nearest, out_x = distance, (px - ax - (bx - ax) * share) * side / max(distance, TINY)
      out_y = distance > TINY and (py - ay - (by - ay) * share) * side / distance or -1.0
    end
  end
  local depth = obstacle.radius - side * nearest + self.radius[i]
  if obstacle.is_soft and depth > 0.0 then
    local m, pace = self.mass[i] * min(2.0 * depth / (swept * span), 1.0), span / (self._h * self._rate)
    self:_attract(i, px + out_x * depth, py + out_y * depth, m * SOFT_RATE * SOFT_RATE)
    self:_attract(i, self._base_x[i] + dx * pace, self._base_y[i] + dy * pace, m * SOFT_DRAG * self._rate)
  elseif depth > self.radius[i] + TINY then
    local lead = min(MEND_RATE * (depth + 0.5 * self._cm), 200.0 * self._cm) / self._rate
    local firmness = self.mass[i] * BURIED_DRAG * self._rate
    self:_attract(i, self._base_x[i] + out_x * lead, self._base_y[i] + out_y * lead, firmness)
  end
  return depth > self.radius[i] + TINY
end

-- Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
-- stiffness follows its load, since a far stiffer one would make Newton's method erratic.
function Rope:_assemble_contacts(struggling)
  for c = 1, self._contact_count do
    local contact = self._contacts[c]
    local i = contact.first
    local pulling = max(abs(self._next_tension[i]), i > 1 and abs(self._next_tension[i - 1]) or 0.0)
    local lever = max(self._rest_length[i] * self._next_scale, contact.reach)
    local sideways = contact:blend(self._inertia) + pulling / lever
    local k = min(max(20.0 * sideways, contact.normal_force / (0.05 * self._cm)), 1e7 * self._inertia[i])
    local nx, ny = contact.nx, contact.ny
    contact.stiffness, contact.trial_normal = k, contact.normal_force - k * contact.gap
    contact.limit, contact.trial_friction = self.tuning.surface_friction * contact.normal_force, 0.0
    if contact.limit > 0.0 then
      -- The rope's velocity over the surface, times tau.
      local dx = contact:blend(self._next_x) - contact:blend(self._base_x) - contact.vx / self._rate
      local dy = contact:blend(self._next_y) - contact:blend(self._base_y) - contact.vy / self._rate
      contact.trial_friction = contact.friction - STICKING * k * (dy * nx - dx * ny)
    end
    if contact.trial_normal > 0.0 or contact.limit > 0.0 then
      local normal, tangent = contact:normal_at(0.0), contact:friction_at(0.0)
      local kn = normal > 0.0 and k or 0.0
      -- A link that slides to and fro over a corner can keep Newton's method from settling.
      local damper = struggling and 4.0 * contact.normal_force / max(contact.length, contact.reach) or 0.0
      local kt = abs(tangent) < contact.limit and STICKING * k or damper
      local fx, fy, share = normal * nx - tangent * ny, normal * ny + tangent * nx, contact.share
      local kxx, kyy = kn * nx * nx + kt * ny * ny, kn * ny * ny + kt * nx * nx
      self:_add_spring(i, 1.0 - share, share, fx, fy, kxx, (kn - kt) * nx * ny, kyy)
    end
  end
end

-- The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
-- correction at which the energy is least, given the work that the whole correction was expected to do.
function Rope:_search_line(work)
  for c = 1, self._contact_count do
    local contact = self._contacts[c]
    local dx, dy = contact:blend(self._rx), contact:blend(self._ry)
    contact.rise, contact.slip = dx * contact.nx + dy * contact.ny, dy * contact.nx - dx * contact.ny
  end
  local low, high, share = 0.0, 1.0, 0.9
  for _ = 1, 8 do
    local slope = (share - 1.0) * work
    for c = 1, self._contact_count do slope = slope + self._contacts[c]:surprise(share) end
    if slope > 0.0 then
      high = share
    elseif high == 1.0 then
      return 1.0
    else
      low = share
    end
    share = 0.5 * (low + high)
  end
  for i = 1, self.count do
    self._next_x[i] = self._next_x[i] - self._rx[i] * (1.0 - high)
    self._next_y[i] = self._next_y[i] - self._ry[i] * (1.0 - high)
  end
  return high
end

-- Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
function Rope:_check_contacts(is_whole, is_late)
  local agrees = is_whole
  for c = 1, self._contact_count do
    local contact = self._contacts[c]
    if is_whole then
      local before, was_unloaded = contact.friction, contact.limit == 0.0
      contact.normal_force = contact:normal_at(1.0)
      contact.limit = self.tuning.surface_friction * contact.normal_force
      contact.friction = contact:friction_at(1.0)
      local change = was_unloaded and contact.limit or abs(contact.friction - before)
      local allowed = 0.1 * contact.limit + 10.0 * self._cm * self.mass[contact.first]
      agrees = agrees and (change <= allowed or is_late)
    end
    contact:measure(self._next_x, self._next_y)
    local error = contact.normal_force > 0.0 and abs(contact.gap) or -contact.gap
    agrees = agrees and error <= contact.tolerance
  end
  return agrees
end

-- Keeps the force on each node and link, from which the next substep's contacts start.
function Rope:_keep_forces()
  for c = 1, self._contact_count do
    local contact = self._contacts[c]
    local slot = contact.first + contact.second - 1
    self._warm_x[slot] = self._warm_x[slot] + (contact.normal_force * contact.nx - contact.friction * contact.ny)
    self._warm_y[slot] = self._warm_y[slot] + (contact.normal_force * contact.ny + contact.friction * contact.nx)
  end
end

-- Sets the speed with which the rope leaves each impact, and takes away any that it got from an overlap.
function Rope:_bounce()
  local gravity = self.tuning.gravity * self.tuning.gravity_scale
  for c = 1, self._contact_count do
    local contact = self._contacts[c]
    local nx, ny = contact.nx, contact.ny
    local surface = nx * contact.vx + ny * contact.vy
    local closing = surface - nx * contact:blend(self._before_vx) - ny * contact:blend(self._before_vy)
    local is_impact = contact.normal_force > 0.0 and closing > 20.0 * self._cm
    if is_impact or contact.start_gap < -2.0 * contact.tolerance then
      local impact = sqrt(max(closing * closing - 2.0 * gravity * ny * contact.start_gap, 0.0))
      local rebounds = is_impact and closing > 2.0 * abs(gravity) * self._h
      local leaving = rebounds and impact * self.tuning.bounce_percent / 100.0 or 0.0
      local change, share = surface + leaving - nx * contact:blend(self.vx) - ny * contact:blend(self.vy), contact.share
      local a, b = (1.0 - share) / self.mass[contact.first], share / self.mass[contact.second]
      local impulse = change / (a * (1.0 - share) + b * share)
      for i = contact.first, contact.second do
        if not self._is_pinned[i] then
          local gain = impulse * (i == contact.first and a or b)
          self.vx[i], self.vy[i] = self.vx[i] + gain * nx, self.vy[i] + gain * ny
          -- The node's past becomes that of a free flight, so that the impact is not extrapolated.
          self._before_vx[i], self._before_vy[i] = self.vx[i], self.vy[i] - gravity * self._h
          self._before_x[i] = self.x[i] - self.vx[i] * self._h
          self._before_y[i] = self.y[i] - (self.vy[i] - 0.5 * gravity * self._h) * self._h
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
  -- The time not yet stepped, as a share of a step. For smooth drawing, go this far from `last_x` to `x`.
  self.blend = 0.0
  return self
end

--- Takes the steps that fit in a frame. Of a frame longer than a quarter of a second, the rest is dropped.
function World:advance(seconds)
  self.blend = self.blend + clamp(seconds, 0.0, 0.25) * self.step_hz
  while self.blend > 0.999999 do
    self:step()
    self.blend = max(self.blend - 1.0, 0.0)
  end
end

function World:step()
  for _, rope in ipairs(self.ropes) do rope:step(1.0 / self.step_hz, self.steps / self.step_hz, self.obstacles) end
  for _, obstacle in ipairs(self.obstacles) do if obstacle.is_moving then obstacle:stop() end end
  self.steps = self.steps + 1.0
end

return { Tuning = Tuning, Obstacle = Obstacle, Rope = Rope, World = World }
