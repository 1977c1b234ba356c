"""The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept."""

from __future__ import annotations

import math

ROUNDER = 6e15  # Adding this and taking it away again rounds a number to a whole one.
TINY = 1e-9  # A length in px that is nothing but rounding.
STICKING = 0.3  # The stiffness of friction that holds, over that of its contact.
MAX_ATTEMPTS = 10  # If Newton's method needs more solves than this, the substep is halved.
SHORTEST_PART = 0.02  # A part of a substep that is not halved again.
LENGTH_TOLERANCE = 0.002  # How far a link may miss the length that its tension implies.
FREE_HAND = 200000.0  # In cm/s²: a hand's greatest pull, as an acceleration of the whole rope.
GENTLE_HAND = 30000.0  # The same near an obstacle.
SKIN = 0.25  # In cm: the least radius that a rope has against obstacles.
NUDGE = 1e-6  # In px. A sweep starts this far up, so that a node right on an edge has a side.
MEND_RATE = 20.0  # An overlap closes at this rate, in 1/s.
BURIED_DRAG = 400.0  # In 1/s: the drag that takes a node out of a solid obstacle.
SOFT_DRAG = 12.0  # In 1/s: the drag of a soft obstacle.
SOFT_RATE = 40.0  # In 1/s: the natural frequency of a node in a soft obstacle.


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _zeros(lists: int, size: int) -> list[list[float]]:
    return [[0.0] * size for _ in range(lists)]


class Tuning:
    """The keys of a preset's physics, in the same units. A limit of 0 means none."""

    def __init__(self) -> None:
        self.node_mass, self.air_friction, self.spring_equilibrium, self.stiffness = 0.05, 0.02, 20.0, 10000.0
        self.spring_damping = self.tear_distance = self.tear_force = self.min_length = self.max_length = 0.0
        self.bend_stiffness, self.shape_hz, self.shape_damping, self.inherit_motion = 0.0, 0.0, 0.3, 0.0
        self.teleport_distance, self.radius, self.bounce_percent, self.surface_friction = 0.0, 2.0, 50.0, 0.0
        self.gravity, self.gravity_scale, self.wind, self.gust, self.gust_seconds = 981.0, 1.0, 0.0, 0.0, 2.0
        self.gust_size, self.pixels_per_metre, self.substeps, self.nodes_collide = 300.0, 100.0, 1, True
        self.links_collide = True
        self.is_elastic = False  # Links go slack, and never push.
        self.rests_as_drawn = False  # It rests in the shape and at the length that it starts with, and not straight.
        # Each curve is a flat list: along, factor, along, factor.
        self.node_mass_curve: list[float] = []
        self.radius_curve: list[float] = []
        self.air_friction_curve: list[float] = []
        self.bend_stiffness_curve: list[float] = []
        self.shape_hz_curve: list[float] = []

    def factor(self, curve: list[float], along: float) -> float:
        """A curve's factor, from 0 `along` at the first node to 1 at the last. With no points it is 1."""
        value, k = 1.0 if not curve else curve[1], 2
        while k < len(curve) and along > curve[k - 2]:
            share = (along - curve[k - 2]) / max(curve[k] - curve[k - 2], 1e-12)
            value, k = value + (curve[k + 1] - value) * min(share, 1.0), k + 2
        return value

    def mass_at(self, along: float) -> float:
        """A node's own mass."""
        return self.node_mass * max(self.factor(self.node_mass_curve, along), 0.001)

    def wind_at(self, x: float, y: float, time: float) -> float:
        """The speed of the air at a place and a time."""
        u, v = (-x if self.wind < 0.0 else x) / self.gust_size, y / self.gust_size
        return self.wind + self.gust * self._gust_at(u, v, time / self.gust_seconds)

    def _gust_at(self, u: float, v: float, age: float) -> float:
        """The mean of three waves that travel downwind. Their lengths have no common measure, so it does not repeat."""
        sum = self._wave(u + 0.13 * v - age) + self._wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37)
        return (sum + self._wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) * (1.0 / 3.0)

    def _wave(self, cycles: float) -> float:
        """Nearly a sine, with a period of 1. A real sine would differ from one platform to the next."""
        part = cycles - (cycles + ROUNDER - ROUNDER)
        return 8.0 * part * (1.0 - 2.0 * abs(part))


class Obstacle:
    """Capsules through some corners. One corner makes a circle, and a closed line a solid polygon."""

    def __init__(self, xs: list[float], ys: list[float], rounding: float, closed: bool) -> None:
        """An obstacle at rest."""
        self.radius, self.is_closed = rounding, closed
        self.is_soft = False  # It brushes ropes aside and lets them pass.
        self.is_wall = False  # It stops even a rope whose nodes do not collide.
        self.before_first = len(xs) - 1 if closed else 0  # The last corner, or in an open line the first.
        # The corners at the end of the next step, at its start, and as first given.
        self.x, self.y = [float(it) for it in xs], [float(it) for it in ys]
        self.last_x, self.last_y = [float(it) for it in xs], [float(it) for it in ys]
        self._own_x, self._own_y = [float(it) for it in xs], [float(it) for it in ys]
        # The box that it sweeps, and its furthest move.
        self.left = self.top = self.right = self.bottom = self.travel = 0.0
        self.stop()

    def move_to(self, to_x: float, to_y: float, cosine: float, sine: float) -> None:
        """In the next step it sweeps to this pose: its corners as first given, turned and then shifted."""
        for k in range(len(self.x)):
            self.x[k] = to_x + (self._own_x[k] * cosine - self._own_y[k] * sine)
            self.y[k] = to_y + (self._own_x[k] * sine + self._own_y[k] * cosine)
            self._include(k)

    def stop(self) -> None:
        """Ends its move, as a world does after a step. Straight after `move_to`, it makes a jump."""
        self.left, self.right, self.top, self.bottom, self.travel = self.x[0], self.x[0], self.y[0], self.y[0], 0.0
        for k in range(len(self.x)):
            self.last_x[k], self.last_y[k] = self.x[k], self.y[k]
            self._include(k)

    def _include(self, k: int) -> None:
        """Widens the box and the travel for a corner."""
        px, py, r = self.x[k], self.y[k], self.radius
        self.left, self.right = min(self.left, px - r), max(self.right, px + r)
        self.top, self.bottom = min(self.top, py - r), max(self.bottom, py + r)
        self.travel = max(self.travel, abs(px - self.last_x[k]) + abs(py - self.last_y[k]))


class Contact:
    """A node against an obstacle's edge, or a link against a corner. Take the obstacle's part from the rope's, and
    either is a segment from p to q that must keep away from the origin."""

    def __init__(self) -> None:
        self.first = self.second = 0  # The link's nodes, or one node twice.
        # The corner, the edge that leads back from it, and their velocity.
        self.x = self.y = self.ex = self.ey = self.vx = self.vy = 0.0
        # The corners of the outline that the segment sweeps: p and q now, and then q and p at the start of the substep.
        self.xs, self.ys = _zeros(2, 4)
        # Its nearest point: how far along, how far away and in which direction, and where it was at the start.
        self.share = self.distance = self.nx = self.ny = self.start_x = self.start_y = 0.0
        # The distance to keep, a shorter one that counts as passing through, and the distance to spare.
        self.reach = self.core = self.gap = self.start_gap = self.tolerance = 0.0
        self.has_crossed = False
        # The forces, the limit of friction, and for the solve in hand the spring and its forces before any limit.
        self.normal_force = self.friction = self.limit = self.stiffness = self.trial_normal = self.trial_friction = 0.0
        self.rise = self.slip = 0.0  # The correction's move along the normal and along the surface.

    def place(self, obstacle: Obstacle, a: int, b: int, when: float) -> None:
        """Takes corner `b` and the edge back to `a`, a share of the way through the step."""
        x0, y0, x1, y1 = obstacle.last_x, obstacle.last_y, obstacle.x, obstacle.y
        self.x, self.y = x0[b] + (x1[b] - x0[b]) * when, y0[b] + (y1[b] - y0[b]) * when
        self.ex, self.ey = x0[a] + (x1[a] - x0[a]) * when - self.x, y0[a] + (y1[a] - y0[a]) * when - self.y

    def locate(self, node_x: list[float], node_y: list[float]) -> None:
        """Finds the segment and its nearest point, for nodes at these places."""
        qx, qy = node_x[self.second] - self.x, node_y[self.second] - self.y
        px = node_x[self.first] - self.x - (self.ex if self.first == self.second else 0.0)
        py = node_y[self.first] - self.y - (self.ey if self.first == self.second else 0.0)
        dx, dy = qx - px, qy - py
        self.share = _clamp(-(px * dx + py * dy) / max(dx * dx + dy * dy, TINY), 0.0, 1.0)
        rx, ry = px + dx * self.share, py + dy * self.share
        self.xs[0], self.ys[0], self.distance = px, py, max(math.sqrt(rx * rx + ry * ry), TINY)
        self.xs[1], self.ys[1], self.nx, self.ny = qx, qy, rx / self.distance, ry / self.distance

    def measure(self, node_x: list[float], node_y: list[float]) -> None:
        """Finds the normal and the gap. After passing through, they are those of the side that was hit."""
        self.locate(node_x, node_y)
        px, py, qx, qy, x0, y0 = self.xs[0], self.ys[0], self.xs[1], self.ys[1], self.start_x, self.start_y
        dx, dy, far = self.nx * self.distance - x0, self.ny * self.distance - y0, x0 * x0 + y0 * y0
        # However the segment has turned, it has crossed the origin if the outline that it swept encloses that.
        is_behind = px * x0 + py * y0 <= 0.0 or qx * x0 + qy * y0 <= 0.0
        self.has_crossed = is_behind and (self.cuts(0, 1) != self.cuts(1, 2)) != (self.cuts(2, 3) != self.cuts(3, 0))
        # Or else its nearest point may have met the core on the way.
        closing, clear = -x0 * dx - y0 * dy, far - self.core * self.core
        square = closing * closing - (dx * dx + dy * dy) * clear
        if self.has_crossed:
            ux, uy, side = qx - px, qy - py, -1.0 if px * qy > py * qx else 1.0
            size = max(math.sqrt(ux * ux + uy * uy), TINY) * side
            self.nx, self.ny = uy / size, -ux / size
        elif square > 0.0 and closing + math.sqrt(square) > clear:
            hit = clear / (closing + math.sqrt(square))
            self.nx, self.ny, self.has_crossed = (x0 + dx * hit) / self.core, (y0 + dy * hit) / self.core, True
        self.gap = self.nx * (x0 + dx) + self.ny * (y0 + dy) - self.reach
        self.share = self.share if self.first < self.second else 0.0

    def cuts(self, a: int, b: int) -> bool:
        """Whether a side cuts the +x axis, as an odd number do if they enclose the origin."""
        ya, yb = self.ys[a], self.ys[b]
        return (ya > 0.0) != (yb > 0.0) and (self.xs[a] * yb > self.xs[b] * ya) == (yb > 0.0)

    def friction_at(self, part: float) -> float:
        """The friction after a share of the correction."""
        return _clamp(self.trial_friction - STICKING * self.stiffness * self.slip * part, -self.limit, self.limit)

    def blend(self, values: list[float]) -> float:
        """The value at the contact of something that each node has."""
        return values[self.first] + (values[self.second] - values[self.first]) * self.share


class Rope:
    """A chain of point masses. Lengths are px, and y points down unless gravity is below 0."""

    def __init__(self, rope_tuning: Tuning, xs: list[float], ys: list[float]) -> None:
        """A rope at rest, with a node at each of these points."""
        n = len(xs)
        self.tuning, self.count = rope_tuning, n
        # Each node's position and velocity. Change them through the calls below.
        self.x, self.y = [float(it) for it in xs], [float(it) for it in ys]
        self.vx, self.vy = _zeros(2, n)
        # Each node's position before the latest step.
        self.last_x, self.last_y = [float(it) for it in xs], [float(it) for it in ys]
        self.mass, self.radius, self.drag = _zeros(3, n)  # With the weight that the node carries.
        self.force_x, self.force_y = _zeros(2, n)  # Steady, in kg px/s². Call `wake` after a change.
        # Link i joins nodes i and i + 1. Its tension is in kg px/s².
        self.intact = [False] * n
        self.tension = [0.0] * n
        self.drawn_x, self.drawn_y = _zeros(2, n)  # Each link as drawn. Call `retune` after a change.
        self.reel_speed, self.reel_scale = 0.0, 1.0  # In px/s, and the factor on each link's rest length.
        self.is_asleep = False  # A rope that has been still for a second is not stepped.
        self.is_clamped = False  # A pin on the first node holds its direction too, by `bend_stiffness`.
        self.has_torn, self.torn_link = False, 0  # Whether a link tore in the latest step, and which.
        self.solves, self.was_held_back = 0, False  # The latest step's linear solves, and whether they ran out.
        self.max_solves = 100  # After this many for each substep, the rest of a step is taken in one piece.
        # What holds each node and where, and the weight on it.
        self._is_pinned, self._is_pulled = [False] * n, [False] * n
        self._goal_x, self._goal_y, self._weight_mass, self._weight_radius, self._weight_drag = _zeros(5, n)
        # Each link at rest, and its springs.
        self._rest_x, self._rest_y, self._rest_length, self._kink_stiffness, self._shape_rate = _zeros(5, n)
        # A shape spring's mass, a taut link's least pull, and a cm in px.
        self._sway_mass = self._slack_below = self._cm = self._total_length = 0.0
        # The root's frame, now and next.
        self._root_cos, self._root_sin, self._root_flip, self._goal_cos, self._goal_sin = 1.0, 0.0, 1.0, 1.0, 0.0
        # The rope's share of the root's turn and move, and the spin that is left.
        self._turn_cos = self._turn_sin = self._inherited = self._root_spin = 0.0
        # The state one substep ago, and that substep's length, which is 0 after a sudden change.
        self._smooth_seconds = self._calm_seconds = self._spared_seconds = 0.0
        self._before_x, self._before_y, self._before_vx, self._before_vy, self._stretch_before = _zeros(5, n)
        self._stretch = [0.0] * n
        # The step's length and start, and the substep's length, 1/tau, span as shares of the step, and reel scale.
        self._duration = self._start_time = self._h = self._rate = self._share_from = self._share_to = 0.0
        self._next_scale, self._link_stiffness, self._is_taut = 0.0, 0.0, [False] * n
        self._next_x, self._next_y, self._base_x, self._base_y, self._push_x, self._push_y = _zeros(6, n)
        self._inertia, self._next_stretch, self._next_tension, self._neutral, self._length, self._dir_x = _zeros(6, n)
        self._dir_y = [0.0] * n
        # Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
        self._dxx, self._dxy, self._dyy, self._uxx, self._uxy, self._uyx, self._uyy, self._far_re = _zeros(8, n + 2)
        self._far_im, self._rx, self._ry = _zeros(3, n + 2)
        self._work = self._taken = 0.0  # The forces' work over a correction, and the share of it that was taken.
        # Used again in each substep, so as to make no garbage. One is always spare.
        self._contacts: list[Contact] = []
        self._contact_count = 0
        self._leeway = 0.0  # How far a node may move before `contacts` is out of date.
        # The latest contact force on each node and link in turn, and where each node's sweep starts.
        self._warm_x, self._warm_y = _zeros(2, 2 * n)
        self._from_x, self._from_y = _zeros(2, n)
        for i in range(n - 1):
            self.drawn_x[i], self.drawn_y[i], self.intact[i] = xs[i + 1] - xs[i], ys[i + 1] - ys[i], True
        self._contacts.append(Contact())
        self.retune()
        self.restart()

    def retune(self) -> None:
        """Call this after a change to `tuning`."""
        for i in range(self.count):
            self.set_weight(i, self._weight_mass[i], self._weight_radius[i], self._weight_drag[i])
        tuning, links, omega = self.tuning, float(self.count) - 1.0, math.tau * self.tuning.shape_hz
        self._cm, self._total_length, self._sway_mass = tuning.pixels_per_metre / 100.0, 0.0, 1e20
        self._slack_below = 0.0 if tuning.is_elastic else -math.inf
        for i in range(self.count - 1):
            model = i if tuning.rests_as_drawn else 0
            ex, ey = self.drawn_x[model], self.drawn_y[model]
            size = max(math.sqrt(ex * ex + ey * ey), TINY)
            rest = size if tuning.rests_as_drawn else tuning.spring_equilibrium
            self._rest_x[i], self._rest_y[i] = ex / size * rest, ey / size * rest if size > TINY else rest
            self._rest_length[i], self._total_length = rest, self._total_length + rest
            metres = max(rest / tuning.pixels_per_metre, 0.01)
            bending = tuning.bend_stiffness * tuning.factor(tuning.bend_stiffness_curve, float(i) / links)
            self._kink_stiffness[i] = min(bending / (metres * metres), 1e9)
            self._shape_rate[i] = omega * tuning.factor(tuning.shape_hz_curve, (float(i) + 0.5) / links)
        # Shooting finds springs whose slowest sway is `shape_hz`: with 1 at the tip, the sway must be 0 at the root.
        for _ in range(12 if omega > 0.0 else 0):
            shear = fall = 0.0
            for i in range(self.count - 1, 0, -1):
                shear += tuning.mass_at(float(i) / links) * (1.0 - fall)
                fall += shear / self._sway_mass
            self._sway_mass *= fall

    def restart(self) -> None:
        """Call this after writing to positions or velocities, so that the change is not extrapolated."""
        for i in range(self.count - 1):
            ex, ey = self.x[i + 1] - self.x[i], self.y[i + 1] - self.y[i]
            extra = math.sqrt(ex * ex + ey * ey) - self._rest_length[i] * self.reel_scale
            self._stretch[i] = extra if self.intact[i] else 0.0
            self.tension[i] = self.tuning.stiffness * max(self._stretch[i], self._slack_below)
        self._smooth_seconds = 0.0
        self.wake()

    def wake(self) -> None:
        self.is_asleep, self._calm_seconds = False, 0.0

    def set_weight(self, node: int, kg: float, ball_radius: float, ball_drag: float) -> None:
        """Hangs a weight on a node, in place of any other. All zeros take it off."""
        tuning, place = self.tuning, float(node) / max(float(self.count) - 1.0, 1.0)
        self._weight_mass[node], self._weight_radius[node], self._weight_drag[node] = kg, ball_radius, ball_drag
        self.mass[node] = tuning.mass_at(place) + kg
        self.radius[node] = max(ball_radius, tuning.radius * tuning.factor(tuning.radius_curve, place))
        self.drag[node] = tuning.air_friction * tuning.factor(tuning.air_friction_curve, place) + ball_drag
        self.wake()

    def pin(self, node: int, to_x: float, to_y: float) -> None:
        """Holds a node at a point, which it reaches in the next step. Call it again to move it."""
        if not self._is_pinned[node]:
            self.release(node)
        self._set_goal(node, to_x, to_y)
        self._is_pinned[node] = True

    def pull(self, node: int, to_x: float, to_y: float) -> None:
        """Draws a node to a point as a hand would: with limited force, so never through an obstacle."""
        self._is_pulled[node] = not self._is_pinned[node]
        if self._is_pulled[node]:
            self._set_goal(node, to_x, to_y)

    def release(self, node: int) -> None:
        """Ends a pin or a pull."""
        self._is_pinned[node], self._is_pulled[node], self._smooth_seconds = False, False, 0.0
        self.wake()

    def cut(self, link: int) -> None:
        self.intact[link], self.tension[link], self._stretch[link], self._smooth_seconds = False, 0.0, 0.0, 0.0
        self.wake()

    def add_velocity(self, node: int, dvx: float, dvy: float) -> None:
        """Changes a node's velocity and its past alike, so that a change in every step damps nothing."""
        self.vx[node], self.vy[node] = self.vx[node] + dvx, self.vy[node] + dvy
        self._before_vx[node], self._before_vy[node] = self._before_vx[node] + dvx, self._before_vy[node] + dvy
        self._before_x[node] -= dvx * self._smooth_seconds
        self._before_y[node] -= dvy * self._smooth_seconds
        self.wake()

    def shift(self, node: int, dx: float, dy: float) -> None:
        """Moves a node and its pin at once, and keeps its velocity."""
        self.x[node], self.y[node] = self.x[node] + dx, self.y[node] + dy
        self.last_x[node], self.last_y[node] = self.last_x[node] + dx, self.last_y[node] + dy
        self._before_x[node], self._before_y[node] = self._before_x[node] + dx, self._before_y[node] + dy
        self._set_goal(node, self._goal_x[node] + dx, self._goal_y[node] + dy)

    def _set_goal(self, node: int, to_x: float, to_y: float) -> None:
        if to_x != self._goal_x[node] or to_y != self._goal_y[node]:
            self.wake()
        self._goal_x[node], self._goal_y[node] = to_x, to_y

    def set_root(self, cosine: float, sine: float, mirrored: bool) -> None:
        """Says how the root already stands, for a rope that was made turned or mirrored."""
        self._root_cos, self._root_sin, self._root_flip = cosine, sine, -1.0 if mirrored else 1.0
        self._goal_cos, self._goal_sin = cosine, sine

    def turn_root(self, cosine: float, sine: float, mirrored: bool) -> None:
        """In the next step the rest shape turns to this angle. Mirroring flips the rope at once."""
        c, s, flips = self._root_cos, self._root_sin, mirrored != (self._root_flip < 0.0)
        if flips and self.tuning.shape_hz + self.tuning.bend_stiffness > 0.0:
            self._turn_cos, self._turn_sin, self._inherited = s * s - c * c, -2.0 * c * s, 0.0
            self._carry(True)
        if flips or cosine != self._goal_cos or sine != self._goal_sin:
            self.wake()
        self._goal_cos, self._goal_sin, self._root_flip = cosine, sine, -1.0 if mirrored else 1.0

    def _follow_root(self) -> None:
        """Gives the rope its share of the root's move and turn in this step."""
        dx, dy, limit = self._goal_x[0] - self.x[0], self._goal_y[0] - self.y[0], self.tuning.teleport_distance
        jumps = self._is_pinned[0] and limit > 0.0 and dx * dx + dy * dy > limit * limit
        share = 1.0 if jumps else self.tuning.inherit_motion
        c = 1.0 - share + share * (self._goal_cos * self._root_cos + self._goal_sin * self._root_sin) + TINY
        s = self._goal_sin * self._root_cos - self._goal_cos * self._root_sin
        size = math.sqrt(c * c + share * s * share * s)
        self._turn_cos, self._turn_sin, self._inherited = c / size, share * s / size, share
        self._root_cos, self._root_sin = self._goal_cos, self._goal_sin
        self._root_spin = (1.0 - share) * s / self._duration
        if share > 0.0 and self._is_pinned[0]:
            self._carry(False)
        if jumps:
            self._halt()

    def _carry(self, flips: bool) -> None:
        """Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its
        past."""
        c, s, flip, x0, y0 = self._turn_cos, self._turn_sin, -1.0 if flips else 1.0, self.x[0], self.y[0]
        x1, y1 = x0 + (self._goal_x[0] - x0) * self._inherited, y0 + (self._goal_y[0] - y0) * self._inherited
        for i in range(self.count):
            if i == 0 or not self._is_pinned[i]:
                px, py, ux, uy = self.x[i] - x0, (self.y[i] - y0) * flip, self.vx[i], self.vy[i] * flip
                qx, qy = self._before_x[i] - x0, (self._before_y[i] - y0) * flip
                wx, wy = self._before_vx[i], self._before_vy[i] * flip
                self.x[i], self.y[i] = x1 + (c * px - s * py), y1 + (s * px + c * py)
                self.vx[i], self.vy[i] = c * ux - s * uy, s * ux + c * uy
                self._before_x[i], self._before_y[i] = x1 + (c * qx - s * qy), y1 + (s * qx + c * qy)
                self._before_vx[i], self._before_vy[i] = c * wx - s * wy, s * wx + c * wy
            if not self.intact[i]:
                break

    def _halt(self) -> None:
        """Stops the rope where it is."""
        for i in range(self.count):
            self.last_x[i], self.last_y[i], self.vx[i], self.vy[i] = self.x[i], self.y[i], 0.0, 0.0
        self._smooth_seconds = 0.0

    def step(self, seconds: float, time: float, obstacles: list[Obstacle]) -> None:
        """Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend."""
        self._duration, self._start_time = seconds, time
        self._take_step(obstacles)

    def _take_step(self, obstacles: list[Obstacle]) -> None:
        self.has_torn, self.was_held_back, self.solves, self._leeway = False, False, 0, 0.0
        if self.is_asleep:
            self._find_contacts(obstacles)
        if self._calm_seconds == 0.0 or self.reel_speed != 0.0 or self.tuning.gust > 0.0:
            self.wake()
        elif self.is_asleep:
            return
        self.last_x[:] = self.x
        self.last_y[:] = self.y
        self._follow_root()
        scale, total = self.reel_scale, self._total_length if self._total_length > 0.0 else math.inf
        low = min(max(self.tuning.min_length / total, 0.02), scale)
        high = max(self.tuning.max_length / total if self.tuning.max_length > 0.0 else 1000.0, scale)
        reeled = _clamp(scale + self.reel_speed * self._duration / total, low, high) - scale
        whole = float(self.tuning.substeps)
        done, part = 0.0, 1.0
        while done < whole:
            is_spent = self.solves >= self.max_solves * self.tuning.substeps
            part = whole - done if is_spent else min(part, whole - done)
            self._share_from, self._share_to = done / whole, (done + part) / whole
            self._h, self._next_scale = self._duration * part / whole, scale + reeled * self._share_to
            converged = self._try_substep(obstacles) or (self._leeway > 0.0 and self._try_substep(obstacles))
            if not converged and not is_spent and part > SHORTEST_PART:
                part, self._smooth_seconds = 0.5 * part, 0.0
            elif not converged or not self._tear():
                self._commit(converged)
                done, part = done + part, min(2.0 * part, 1.0)
        self._spared_seconds = max(self._spared_seconds - self._duration, 0.0)
        self.is_asleep = self._calm_seconds >= 1.0
        if self.is_asleep:
            self._halt()

    def _try_substep(self, obstacles: list[Obstacle]) -> bool:
        """Returns whether it converged within `leeway`. If a node went further, that is left wider for another try."""
        self._predict()
        if not obstacles:
            return self._iterate()
        self._find_contacts(obstacles)
        converged, allowed, square = self._iterate(), self._leeway, 0.0
        for i in range(self.count):
            dx, dy = self._next_x[i] - self._from_x[i], self._next_y[i] - self._from_y[i]
            square = max(square, dx * dx + dy * dy)
        self._leeway = 2.0 * math.sqrt(square) if converged and math.sqrt(square) > allowed else 0.0
        return converged and self._leeway == 0.0

    def _iterate(self) -> bool:
        """Newton's method, which usually takes one solve and is more cautious after three. Returns whether it
        converged."""
        self._warm_x[:] = [0.0] * len(self._warm_x)
        self._warm_y[:] = [0.0] * len(self._warm_y)
        for i in range(self.count):
            if self._is_pulled[i]:
                self._draw_node(i)
        for attempt in range(MAX_ATTEMPTS):
            self._assemble_links(attempt > 2)
            if self.tuning.bend_stiffness > 0.0:
                self._assemble_bending()
            self._assemble_contacts(attempt > 2)
            self._solve_band()
            self._search_line()
            links_agree = self._check_links(attempt < 6)
            if self._check_contacts(attempt > 2) and links_agree:
                return True
        return False

    def _hold_back(self) -> None:
        """The last resort. No node gains much speed, and those of a contact that crossed stay put on its obstacle."""
        for i in range(self.count):
            dx, dy, ux, uy = self._next_x[i] - self.x[i], self._next_y[i] - self.y[i], self.vx[i], self.vy[i]
            limit = math.sqrt(ux * ux + uy * uy) * self._h + self._cm
            share = 1.0 if self._is_pinned[i] else limit / max(math.sqrt(dx * dx + dy * dy), limit)
            self._next_x[i], self._next_y[i] = self.x[i] + dx * share, self.y[i] + dy * share
        # Each node that is put back may make a neighbour cross.
        turn, turns = 0, 1
        while turn < turns and turn < self.count:
            for n in range(self._contact_count):
                c = self._contacts[n]
                c.measure(self._next_x, self._next_y)
                for i in range(c.first, c.second + 1):
                    px, py = self._from_x[i] + c.vx * self._h, self._from_y[i] + c.vy * self._h
                    is_put_back = self._is_pinned[i] or (px == self._next_x[i] and py == self._next_y[i])
                    if c.has_crossed and not is_put_back:
                        self._next_x[i], self._next_y[i], turns = px, py, turn + 2
            turn += 1
        self._contact_count, self.was_held_back = 0, True

    def _tear(self) -> bool:
        """Tears the link that is furthest over its limit, and returns whether there was one."""
        tuning, strength, links = self.tuning, self.tuning.tear_force * 100.0 * self._cm, float(self.count) + 1.0
        worst = 1.0
        if self._spared_seconds > 0.0 or tuning.tear_distance + strength == 0.0:
            return False
        for i in range(self.count - 1):
            size = self._rest_length[i] + self._next_stretch[i] / self._next_scale
            by_length = size / tuning.tear_distance if tuning.tear_distance > 0.0 else 0.0
            strain = max(by_length, self._next_tension[i] / strength if strength > 0.0 else 0.0)
            if self.intact[i] and strain > worst:
                worst, self.torn_link, self.has_torn = strain, i, True
        if self.has_torn:
            # The other links are spared until a wave could have told them that the load has gone.
            slowing = (0.25 * links * links * tuning.air_friction + tuning.spring_damping) / tuning.stiffness
            self._spared_seconds = 1.5 * links * math.sqrt(tuning.node_mass / tuning.stiffness) + slowing
            self.cut(self.torn_link)
        return self.has_torn

    def _commit(self, converged: bool) -> None:
        """Makes the substep that was tried the rope's state."""
        if not converged:
            self._hold_back()
        self._before_x[:] = self.x
        self._before_y[:] = self.y
        self._before_vx[:] = self.vx
        self._before_vy[:] = self.vy
        self._stretch_before[:] = self._stretch
        self._stretch[:] = self._next_stretch
        self.tension[:] = self._next_tension
        fastest = 0.0
        for i in range(self.count):
            px, py, is_free = self._next_x[i], self._next_y[i], converged and not self._is_pinned[i]
            ux = (px - self._base_x[i]) * self._rate if is_free else (px - self.x[i]) / self._h
            uy = (py - self._base_y[i]) * self._rate if is_free else (py - self.y[i]) / self._h
            self.x[i], self.y[i], self.vx[i], self.vy[i], fastest = px, py, ux, uy, max(fastest, ux * ux + uy * uy)
        self.reel_scale, self._smooth_seconds = self._next_scale, self._h if converged else 0.0
        self._finish_contacts()
        # In cm/s. A rope that touches something never quite stops.
        calm = 0.02 if self._contact_count > 0 else 0.001
        self._calm_seconds = self._calm_seconds + self._h if math.sqrt(fastest) < calm * self._cm else 0.0

    def _predict(self) -> None:
        """Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. Apart from links and
        contacts, the force on the node is `push`, less `inertia` times its way from `base`."""
        tuning, time, low = self.tuning, self._start_time + self._duration * self._share_to, self._slack_below
        ratio = self._h / self._smooth_seconds if self._h <= 2.0 * self._smooth_seconds else 0.0
        past, steady, gust = ratio * ratio / (1.0 + 2.0 * ratio), tuning.wind, tuning.gust
        self._rate, self._contact_count = (1.0 + 2.0 * ratio) / (self._h * (1.0 + ratio)), 0
        gravity, lift = tuning.gravity * tuning.gravity_scale, tuning.gravity * (tuning.gravity_scale - 1.0)
        # Damping acts as a stiffer spring, whose rest length is shifted by `neutral`.
        self._link_stiffness = tuning.stiffness + tuning.spring_damping * self._rate
        damped = 1.0 - tuning.stiffness / self._link_stiffness
        remaining = (1.0 - self._share_to) / (1.0 - self._share_from)
        for i in range(self.count):
            px, py, ux, uy, m = self.x[i], self.y[i], self.vx[i], self.vy[i], self.mass[i]
            wind = tuning.wind_at(px, py, time) if gust > 0.0 else steady
            fx, fy = self.force_x[i] + self.drag[i] * wind, self.force_y[i] - self._weight_mass[i] * lift
            self._push_x[i] = fx + m * (ux + (ux - self._before_vx[i]) * past) * self._rate
            self._push_y[i] = fy + m * ((uy + (uy - self._before_vy[i]) * past) * self._rate + gravity)
            self._inertia[i] = (m * self._rate + self.drag[i]) * self._rate
            self._base_x[i] = px + (px - self._before_x[i]) * past
            self._base_y[i] = py + (py - self._before_y[i]) * past
            self._next_x[i], self._next_y[i] = px + ux * self._h, py + uy * self._h
            if self._is_pinned[i]:
                gx, gy = self._goal_x[i], self._goal_y[i]
                self._next_x[i], self._next_y[i] = gx - (gx - px) * remaining, gy - (gy - py) * remaining
            now, old = self._stretch[i], self._stretch_before[i]
            trend = max(now, low) * (1.0 + past) - max(old, low) * past if damped > 0.0 else 0.0
            self._neutral[i], self._next_tension[i] = max(trend, low) * damped, self.tension[i]
            self._is_taut[i] = self.intact[i] and (low < 0.0 or now >= -0.02 * self._rest_length[i])

    def _draw_node(self, i: int) -> None:
        """Draws a pulled node its share of the way to its goal, by a spring of limited force."""
        tuning, share, kg = self.tuning, (self._share_to - self._share_from) / (1.0 - self._share_from), 0.0
        for j in range(self.count):
            kg += self.mass[j]
        limit = kg * self._cm * (GENTLE_HAND if self._contact_count > 0 else FREE_HAND)
        by_length = tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium)
        to_tear = tuning.tear_force * 100.0 * self._cm if tuning.tear_force > 0.0 else by_length
        dx, dy = (self._goal_x[i] - self.x[i]) * share, (self._goal_y[i] - self.y[i]) * share
        k = max(limit, 3.0 * to_tear) / max(math.sqrt(dx * dx + dy * dy), self._cm)
        self._push_x[i] += k * (self.x[i] + dx - self._base_x[i])
        self._push_y[i] += k * (self.y[i] + dy - self._base_y[i])
        self._inertia[i] += k

    def _assemble_links(self, is_late: bool) -> None:
        """Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from
        buzzing."""
        tuning, k, hz = self.tuning, self._link_stiffness, self.tuning.shape_hz
        clamped = 2.0 * self._kink_stiffness[0] if self.is_clamped and self._is_pinned[0] else 0.0
        kxx = kxy = kyy = fx = fy = 0.0
        for i in range(self.count):
            px, py, m = self._next_x[i], self._next_y[i], self._inertia[i]
            sxx, sxy, syy, sx, sy = m + kxx, kxy, m + kyy, self._push_x[i] - fx, self._push_y[i] - fy
            if self._is_taut[i]:
                ex, ey = self._next_x[i + 1] - px, self._next_y[i + 1] - py
                size, rest = max(math.sqrt(ex * ex + ey * ey), TINY), self._rest_length[i] * self._next_scale
                nx, ny = ex / size, ey / size if size > TINY else 1.0
                # Late in Newton's method a link that pushes is stiff sideways too, so that it cannot buckle far.
                pulling = abs(self._next_tension[i]) if is_late else self._next_tension[i]
                sideways = _clamp(pulling / size, 0.0, k) if rest > 0.0 else tuning.stiffness
                along, force = k - sideways, k * (size - rest - self._neutral[i])
                kxx, kxy, kyy = sideways + along * nx * nx, along * nx * ny, sideways + along * ny * ny
                fx, fy, self._length[i], self._dir_x[i], self._dir_y[i] = force * nx, force * ny, size, nx, ny
            else:
                kxx = kxy = kyy = fx = fy = 0.0
            if (hz > 0.0 or i == 0) and self.intact[i]:
                # A damped spring draws the link to its rest vector in the root's frame. A clamp stiffens the first.
                ax, ay = self._rest_x[i] * self._root_flip * self._next_scale, self._rest_y[i] * self._next_scale
                gx, gy = ax * self._root_cos - ay * self._root_sin, ax * self._root_sin + ay * self._root_cos
                ex, ey, omega = self._next_x[i + 1] - px, self._next_y[i + 1] - py, self._shape_rate[i]
                ux = (ex - (self._base_x[i + 1] - self._base_x[i])) * self._rate + self._root_spin * gy
                uy = (ey - (self._base_y[i + 1] - self._base_y[i])) * self._rate - self._root_spin * gx
                spring = self._sway_mass * omega * omega + (clamped if i == 0 else 0.0)
                damper = 2.0 * tuning.shape_damping * self._sway_mass * omega
                fx, fy = fx + (spring * (ex - gx) + damper * ux), fy + (spring * (ey - gy) + damper * uy)
                kxx, kyy = kxx + (spring + damper * self._rate), kyy + (spring + damper * self._rate)
            self._dxx[i], self._dxy[i], self._dyy[i] = sxx + kxx, sxy + kxy, syy + kyy
            self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i] = -kxx, -kxy, -kxy, -kyy
            self._rx[i], self._ry[i] = sx + fx - m * (px - self._base_x[i]), sy + fy - m * (py - self._base_y[i])

    def _assemble_bending(self) -> None:
        """A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is
        their ratio at rest. That is linear in the positions."""
        for i in range(1, self.count - 1):
            g, j = i - 1, i + 1
            k = self._kink_stiffness[i] if self.intact[g] and self.intact[i] else 0.0
            ax, ay, bx, by = self._rest_x[g], self._rest_y[g], self._rest_x[i], self._rest_y[i]
            square = max(ax * ax + ay * ay, TINY)
            re = (ax * bx + ay * by) / square if square > TINY else 1.0
            im = (ax * by - ay * bx) / square * self._root_flip
            ex, ey = self._next_x[i] - self._next_x[g], self._next_y[i] - self._next_y[g]
            fx = k * (re * ex - im * ey - (self._next_x[j] - self._next_x[i]))
            fy = k * (re * ey + im * ex - (self._next_y[j] - self._next_y[i]))
            tx, ty, turned = re * fx + im * fy, re * fy - im * fx, k * (re * re + im * im)
            before, after = turned + k * re, k + k * re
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

    def _check_links(self, may_slacken: bool) -> bool:
        """Takes each link's tension from the solve, and returns whether every link's length agrees with it."""
        agrees = True
        for i in range(self.count - 1):
            ex, ey = self._next_x[i + 1] - self._next_x[i], self._next_y[i + 1] - self._next_y[i]
            size, rest = math.sqrt(ex * ex + ey * ey), self._rest_length[i] * self._next_scale
            tolerance = LENGTH_TOLERANCE * max(size, self._cm)
            if self._is_taut[i]:
                dx, dy = self._rx[i + 1] - self._rx[i], self._ry[i + 1] - self._ry[i]
                solved = self._length[i] + self._dir_x[i] * dx + self._dir_y[i] * dy
                whole = self._link_stiffness * (solved - rest - self._neutral[i])
                force = self._next_tension[i] + (whole - self._next_tension[i]) * self._taken
                self._next_stretch[i], self._next_tension[i] = solved - rest, max(force, self._slack_below)
                if force < self._slack_below and may_slacken:
                    self._is_taut[i] = False
                agrees = agrees and self._is_taut[i] and abs(size - solved) <= tolerance
            else:
                self._next_stretch[i], self._next_tension[i] = size - rest if self.intact[i] else 0.0, 0.0
                allowed = self._neutral[i] + tolerance * math.sqrt(min(self._inertia[i] / self._link_stiffness, 1.0))
                self._is_taut[i] = self.intact[i] and size - rest > allowed
                agrees = agrees and not self._is_taut[i]
        return agrees

    def _solve_band(self) -> None:
        """Solves for every node's correction at once, by block elimination down the rope and substitution back up
        it."""
        bends, sum = self.tuning.bend_stiffness > 0.0, 0.0
        for i in range(self.count):
            # The diagonal block gives way to its inverse, which is 0 for a pinned node.
            a, b, d, fx, fy = self._dxx[i], self._dxy[i], self._dyy[i], self._rx[i], self._ry[i]
            inverse = 0.0 if self._is_pinned[i] else 1.0 / max(a * d - b * b, 1e-16 * a * d)
            ixx, ixy, iyy = d * inverse, -b * inverse, a * inverse
            pxx, pxy, pyx, pyy = self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i]
            gxx, gxy = ixx * pxx + ixy * pyx, ixx * pxy + ixy * pyy
            gyx, gyy = ixy * pxx + iyy * pyx, ixy * pxy + iyy * pyy
            zx, zy = ixx * fx + ixy * fy, ixy * fx + iyy * fy
            j, k = i + 1, i + 2
            self._dxx[i], self._dxy[i], self._dyy[i], sum = ixx, ixy, iyy, sum + (fx * zx + fy * zy)
            self._dxx[j], self._dyy[j] = self._dxx[j] - (pxx * gxx + pyx * gyx), self._dyy[j] - (pxy * gxy + pyy * gyy)
            self._dxy[j] -= pxx * gxy + pyx * gyy
            self._rx[j], self._ry[j] = self._rx[j] - (pxx * zx + pyx * zy), self._ry[j] - (pxy * zx + pyy * zy)
            if bends:
                re, im = self._far_re[i], self._far_im[i]
                hxx, hxy = ixx * re + ixy * im, ixy * re - ixx * im
                hyx, hyy = ixy * re + iyy * im, iyy * re - ixy * im
                self._uxx[j] -= pxx * hxx + pyx * hyx
                self._uxy[j] -= pxx * hxy + pyx * hyy
                self._uyx[j] -= pxy * hxx + pyy * hyx
                self._uyy[j] -= pxy * hxy + pyy * hyy
                self._dxx[k], self._dyy[k] = self._dxx[k] - (re * hxx + im * hyx), self._dyy[k] - (re * hyy - im * hxy)
                self._dxy[k] -= re * hxy + im * hyy
                self._rx[k], self._ry[k] = self._rx[k] - (re * zx + im * zy), self._ry[k] - (re * zy - im * zx)
        dx = dy = 0.0
        for i in range(self.count - 1, -1, -1):
            fx = self._rx[i] - self._uxx[i] * dx - self._uxy[i] * dy
            fy = self._ry[i] - self._uyx[i] * dx - self._uyy[i] * dy
            if bends:
                fx -= self._far_re[i] * self._rx[i + 2] - self._far_im[i] * self._ry[i + 2]
                fy -= self._far_im[i] * self._rx[i + 2] + self._far_re[i] * self._ry[i + 2]
            dx, dy = self._dxx[i] * fx + self._dxy[i] * fy, self._dxy[i] * fx + self._dyy[i] * fy
            self._rx[i], self._ry[i] = dx, dy
            self._next_x[i], self._next_y[i] = self._next_x[i] + dx, self._next_y[i] + dy
        self._work, self._taken, self.solves = sum, 1.0, self.solves + 1

    def _find_contacts(self, obstacles: list[Obstacle]) -> None:
        """Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's
        calm."""
        left, right, top, bottom, margin, square = self.x[0], self.x[0], self.y[0], self.y[0], 0.0, 0.0
        start, up = self._share_from, NUDGE if self.tuning.gravity < 0.0 else -NUDGE
        for i in range(self.count):
            # The first substep sweeps from where the rope was before its root carried it.
            px, py = self.x[i] if start > 0.0 else self.last_x[i], self.y[i] if start > 0.0 else self.last_y[i]
            dx, dy = self._next_x[i] - px, self._next_y[i] - py
            self._from_x[i], self._from_y[i] = px + 0.3 * NUDGE, py + up
            left, right, top, bottom = min(left, px), max(right, px), min(top, py), max(bottom, py)
            margin, square = max(margin, self.radius[i]), max(square, dx * dx + dy * dy)
        self._leeway = 0.0 if self.is_asleep else max(self._leeway, 1.25 * math.sqrt(square) + 3.0 * self._cm)
        margin += max(self._leeway, self._cm)
        for obstacle in obstacles:
            is_level = obstacle.top < bottom + margin and obstacle.bottom > top - margin
            is_near = is_level and obstacle.left < right + margin and obstacle.right > left - margin
            if is_near and not self.is_asleep and (self.tuning.nodes_collide or obstacle.is_wall):
                self._meet(obstacle)
            elif is_near and self.tuning.nodes_collide and obstacle.travel > 0.0:
                self._calm_seconds = 0.0

    def _meet(self, obstacle: Obstacle) -> None:
        """Lists one obstacle's contacts with each node and the link before it. None from `clear` on is buried so
        far."""
        xs, ys, margin = obstacle.x, obstacle.y, self._leeway + obstacle.radius + obstacle.travel
        span, clear = 1 if self.tuning.links_collide and not obstacle.is_wall else 0, 0
        for i in range(self.count):
            g = i - span if i > clear and self.intact[i - 1] else i
            px, py, qx, qy = self._from_x[g], self._from_y[g], self._from_x[i], self._from_y[i]
            r = self.radius[i] + margin
            x0, x1, y0, y1 = min(px, qx) - r, max(px, qx) + r, min(py, qy) - r, max(py, qy) + r
            is_near = y0 < obstacle.bottom and y1 > obstacle.top and x0 < obstacle.right and x1 > obstacle.left
            clear = i + 1 if is_near and self._expel(i, obstacle) else clear
            if is_near and i >= clear and not obstacle.is_soft:
                for b in range(len(xs)):
                    a = b - 1 if b > 0 else obstacle.before_first
                    is_beside = (xs[a] < x1 or xs[b] < x1) and (xs[a] > x0 or xs[b] > x0)
                    is_level = (ys[a] < y1 or ys[b] < y1) and (ys[a] > y0 or ys[b] > y0)
                    if is_beside and is_level and (a != b or len(xs) == 1):
                        self._add_contact(i, i, obstacle, a, b)
                    if g < i and xs[b] > x0 and xs[b] < x1 and ys[b] > y0 and ys[b] < y1:
                        self._add_contact(g, i, obstacle, a, b)

    def _add_contact(self, first: int, second: int, obstacle: Obstacle, a: int, b: int) -> None:
        c = self._contacts[self._contact_count]
        c.first, c.second = first, second
        c.place(obstacle, a, b, self._share_from)
        c.locate(self._from_x, self._from_y)
        is_between_balls = first != second and min(self._weight_radius[first], self._weight_radius[second]) > 0.0
        thinner = self.tuning.radius if is_between_balls else min(self.radius[first], self.radius[second])
        own, px, py, qx, qy = max(thinner, SKIN * self._cm), c.xs[0], c.ys[0], c.xs[1], c.ys[1]
        apart, reach, x0, y0, ex, ey = c.distance, own + obstacle.radius, c.x, c.y, c.ex, c.ey
        # A corner neither levers a link off its own pin, nor holds in one that was laid across the edge.
        u, v, w = px * ey - py * ex, qx * ey - qy * ex, px * qy - py * qx
        is_across = first != second and u * v < 0.0 and w * (w - u + v) < 0.0
        at_first = self._is_pinned[first] and (self._is_pinned[second] or px * px + py * py < reach * reach)
        at_second = self._is_pinned[second] and qx * qx + qy * qy < reach * reach
        if is_across or at_first or at_second or apart > reach + self._leeway + obstacle.travel:
            return
        c.xs[2], c.ys[2], c.start_x, c.start_y = qx, qy, c.nx * apart, c.ny * apart
        c.xs[3], c.ys[3], c.start_gap, c.core = px, py, apart - reach, min(reach - 0.75 * own, 0.999 * apart)
        c.place(obstacle, a, b, self._share_to)
        back = 1.0 - c.share if first == second else 0.0
        c.vx, c.vy = (c.x - x0 + (c.ex - ex) * back) / self._h, (c.y - y0 + (c.ey - ey) * back) / self._h
        c.reach = min(reach, apart + MEND_RATE * self._h * max(reach - apart, 3.0 * SKIN * self._cm))
        c.tolerance = _clamp(0.05 * own, 0.025 * self._cm, 0.1 * self._cm)
        # A node is moved out of an overlap and not pushed, which would give it speed and friction.
        mend = max(c.reach - apart, 0.0) if first == second else 0.0
        self._base_x[first], self._base_y[first] = self._base_x[first] + c.nx * mend, self._base_y[first] + c.ny * mend
        c.measure(self._next_x, self._next_y)
        # A contact that touches takes over the force that its node or link had.
        slot, touches = first + second, min(c.start_gap, c.gap) < 2.0 * c.tolerance and c.gap < own
        fx, fy, grip = self._warm_x[slot], self._warm_y[slot], self.tuning.surface_friction
        c.normal_force = max(fx * c.nx + fy * c.ny, 0.0) if touches else 0.0
        c.friction = _clamp(fy * c.nx - fx * c.ny, -grip * c.normal_force, grip * c.normal_force)
        self._warm_x[slot] -= c.normal_force * c.nx - c.friction * c.ny
        self._warm_y[slot] -= c.normal_force * c.ny + c.friction * c.nx
        self._contact_count += 1
        if self._contact_count == len(self._contacts):
            self._contacts.append(Contact())

    def _expel(self, i: int, obstacle: Obstacle) -> bool:
        """If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true."""
        px, py, r = self._from_x[i], self._from_y[i], self.radius[i] if obstacle.is_soft else 0.0
        is_level = py + r >= obstacle.top and py - r <= obstacle.bottom
        if not is_level or px + r < obstacle.left or px - r > obstacle.right:
            return False
        dx, dy = obstacle.x[0] - obstacle.last_x[0], obstacle.y[0] - obstacle.last_y[0]
        probe = self._contacts[self._contact_count]
        # A soft one is taken at the moment when its middle is nearest, so that a fast one does not skip the node.
        ex, ey = px - 0.5 * (obstacle.left + obstacle.right), py - 0.5 * (obstacle.top + obstacle.bottom)
        swept, latest = math.sqrt(dx * dx + dy * dy) + TINY, self._share_to if obstacle.is_soft else self._share_from
        when = min(max(0.5 + (ex * dx + ey * dy) / (swept * swept), self._share_from), latest)
        nearest, nx, ny, side = math.inf, 0.0, 0.0, 1.0
        probe.first, probe.second = i, i
        for b in range(len(obstacle.x)):
            probe.place(obstacle, b - 1 if b > 0 else obstacle.before_first, b, when)
            probe.locate(self._from_x, self._from_y)
            side = -side if obstacle.is_closed and probe.cuts(0, 1) else side
            if probe.distance < nearest:
                nearest, nx, ny = probe.distance, probe.nx, probe.ny
        depth = obstacle.radius - side * nearest + self.radius[i]
        if obstacle.is_soft and depth > 0.0:
            m = self.mass[i] * min(2.0 * depth / (swept * (self._share_to - self._share_from)), 1.0)
            k, damper = m * SOFT_RATE * SOFT_RATE, m * SOFT_DRAG
            self._push_x[i] += k * (px + side * nx * depth - self._base_x[i]) + damper * dx / self._duration
            self._push_y[i] += k * (py + side * ny * depth - self._base_y[i]) + damper * dy / self._duration
            self._inertia[i] += k + damper * self._rate
        elif depth > self.radius[i]:
            force = side * self.mass[i] * BURIED_DRAG * MEND_RATE * min(depth + 0.5 * self._cm, 10.0 * self._cm)
            self._push_x[i], self._push_y[i] = self._push_x[i] + force * nx, self._push_y[i] + force * ny
            self._inertia[i] += self.mass[i] * BURIED_DRAG * self._rate
        return depth > self.radius[i]

    def _assemble_contacts(self, is_late: bool) -> None:
        """Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
        stiffness follows its load, since a far stiffer one would make Newton's method erratic."""
        for n in range(self._contact_count):
            c = self._contacts[n]
            i = c.first
            pulling = max(abs(self._next_tension[i]), abs(self._next_tension[i - 1]) if i > 0 else 0.0)
            lever, nx, ny = max(self._rest_length[i] * self._next_scale, c.reach), c.nx, c.ny
            sideways = c.blend(self._inertia) + pulling / lever
            k = min(max(20.0 * sideways, c.normal_force / (0.05 * self._cm)), 1e7 * self._inertia[i])
            c.stiffness, c.trial_normal = k, c.normal_force - k * c.gap
            c.limit, c.trial_friction = self.tuning.surface_friction * c.normal_force, 0.0
            if c.trial_normal > 0.0 or c.limit > 0.0:
                # The rope's velocity over the surface, times tau.
                dx = c.blend(self._next_x) - c.blend(self._base_x) - c.vx / self._rate
                dy = c.blend(self._next_y) - c.blend(self._base_y) - c.vy / self._rate
                c.trial_friction = c.friction - STICKING * k * (dy * nx - dx * ny)
                normal, tangent = max(c.trial_normal, 0.0), c.friction_at(0.0)
                # A link that slides to and fro over a corner can keep Newton's method from settling.
                damper = 4.0 * c.normal_force / lever if is_late else 0.0
                kn, kt = k if normal > 0.0 else 0.0, STICKING * k if abs(tangent) < c.limit else damper
                fx, fy, both = normal * nx - tangent * ny, normal * ny + tangent * nx, c.share * (1.0 - c.share)
                kxx, kxy, kyy = kn * nx * nx + kt * ny * ny, (kn - kt) * nx * ny, kn * ny * ny + kt * nx * nx
                for j in range(i, c.second + 1):
                    w = 1.0 - c.share if j == i else c.share
                    self._rx[j], self._ry[j] = self._rx[j] + w * fx, self._ry[j] + w * fy
                    self._dxy[j] += w * w * kxy
                    self._dxx[j], self._dyy[j] = self._dxx[j] + w * w * kxx, self._dyy[j] + w * w * kyy
                self._uxx[i], self._uxy[i] = self._uxx[i] + both * kxx, self._uxy[i] + both * kxy
                self._uyx[i], self._uyy[i] = self._uyx[i] + both * kxy, self._uyy[i] + both * kyy

    def _search_line(self) -> None:
        """The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of
        its correction at which the energy is least, by bisection on the energy's slope, and takes the rest back."""
        for n in range(self._contact_count):
            c = self._contacts[n]
            dx, dy = c.blend(self._rx), c.blend(self._ry)
            c.rise, c.slip = dx * c.nx + dy * c.ny, dy * c.nx - dx * c.ny
        low, share = 0.0, 0.9
        for _ in range(8):
            slope = (share - 1.0) * self._work
            for n in range(self._contact_count):
                c = self._contacts[n]
                pressing = c.trial_normal - c.stiffness * c.rise * share
                slope += (min(pressing, 0.0) if c.trial_normal > 0.0 else -max(pressing, 0.0)) * c.rise
                if c.limit > 0.0:
                    kt = STICKING * c.stiffness if abs(c.trial_friction) < c.limit else 0.0
                    slope += (c.friction_at(0.0) - kt * c.slip * share - c.friction_at(share)) * c.slip
            if slope > 0.0:
                self._taken = share
            elif self._taken == 1.0:
                return
            else:
                low = share
            share = 0.5 * (low + self._taken)
        for i in range(self.count):
            self._next_x[i] -= self._rx[i] * (1.0 - self._taken)
            self._next_y[i] -= self._ry[i] * (1.0 - self._taken)

    def _check_contacts(self, is_late: bool) -> bool:
        """Takes each contact's forces from a whole correction, measures it again, and returns whether all have
        settled."""
        agrees = self._taken == 1.0
        for n in range(self._contact_count):
            c = self._contacts[n]
            if self._taken == 1.0:
                old_friction, old_limit, normal = c.friction, c.limit, max(c.trial_normal - c.stiffness * c.rise, 0.0)
                c.normal_force, c.limit = normal, self.tuning.surface_friction * normal
                c.friction = c.friction_at(1.0)
                change = abs(c.friction - old_friction) if old_limit > 0.0 else c.limit
                agrees = agrees and (change <= 0.1 * c.limit + 10.0 * self._cm * self.mass[c.first] or is_late)
            c.measure(self._next_x, self._next_y)
            agrees = agrees and not c.has_crossed and (abs(c.gap) if c.normal_force > 0.0 else -c.gap) <= c.tolerance
        return agrees

    def _finish_contacts(self) -> None:
        """Keeps each force for the next substep, and sets the speed with which the rope leaves an impact or an
        overlap."""
        gravity, bounce = self.tuning.gravity * self.tuning.gravity_scale, self.tuning.bounce_percent / 100.0
        for n in range(self._contact_count):
            c = self._contacts[n]
            slot = c.first + c.second
            nx, ny, surface, fall = c.nx, c.ny, c.nx * c.vx + c.ny * c.vy, gravity * self._h
            self._warm_x[slot] += c.normal_force * nx - c.friction * ny
            self._warm_y[slot] += c.normal_force * ny + c.friction * nx
            closing = surface - nx * c.blend(self._before_vx) - ny * c.blend(self._before_vy)
            is_impact = c.normal_force > 0.0 and closing > 20.0 * self._cm
            if is_impact or c.start_gap < -2.0 * c.tolerance:
                impact = math.sqrt(max(closing * closing - 2.0 * gravity * ny * c.start_gap, 0.0))
                leaving = impact * bounce if is_impact and closing > 2.0 * abs(fall) else 0.0
                change = surface + leaving - nx * c.blend(self.vx) - ny * c.blend(self.vy)
                a, b = (1.0 - c.share) / self.mass[c.first], c.share / self.mass[c.second]
                for i in range(c.first, c.second + 1):
                    if not self._is_pinned[i]:
                        gain = change * (a if i == c.first else b) / (a * (1.0 - c.share) + b * c.share)
                        ux, uy = self.vx[i] + gain * nx, self.vy[i] + gain * ny
                        # The node's past becomes that of a free flight, so that the impact is not extrapolated.
                        self.vx[i], self.vy[i], self._before_vx[i], self._before_vy[i] = ux, uy, ux, uy - fall
                        self._before_x[i] = self.x[i] - ux * self._h
                        self._before_y[i] = self.y[i] - (uy - 0.5 * fall) * self._h


class World:
    """Ropes and the obstacles that they meet. Add to either list, or take from it, between steps."""

    def __init__(self, steps_a_second: float) -> None:
        self.ropes: list[Rope] = []
        self.obstacles: list[Obstacle] = []
        self.step_hz, self.steps = steps_a_second, 0.0
        self.blend = 0.0  # For smooth drawing, go this share of the way from `last_x` to `x`.

    def advance(self, seconds: float) -> None:
        """Takes the steps that fit in a frame, or in its first quarter of a second."""
        self.blend += _clamp(seconds, 0.0, 0.25) * self.step_hz
        while self.blend > 0.999999:
            self.step()
            self.blend = max(self.blend - 1.0, 0.0)

    def step(self) -> None:
        for rope in self.ropes:
            rope.step(1.0 / self.step_hz, self.steps / self.step_hz, self.obstacles)
        for obstacle in self.obstacles:
            if obstacle.travel > 0.0:
                obstacle.stop()
        self.steps += 1.0
