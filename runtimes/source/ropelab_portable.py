"""The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept."""

from __future__ import annotations

import math

# A length in px that is nothing but rounding.
TINY = 1e-9
# The stiffness of friction that holds, over that of its contact.
STICKING = 0.3
# Newton's method gets this many solves. If they are not enough, the substep is halved, down to a shortest part.
MAX_ATTEMPTS = 10
SHORTEST_PART = 0.02
# The share of its length by which a link may differ from the length that its tension implies.
LENGTH_TOLERANCE = 0.002
# A hand's greatest pull, as an acceleration of the whole rope in cm/s²: in the open, and near an obstacle.
FREE_HAND = 200000.0
GENTLE_HAND = 30000.0
# In cm: the least radius that a rope has against obstacles.
SKIN = 0.25
# An overlap closes at this rate, in 1/s.
MEND_RATE = 20.0
# In 1/s: the drag that takes a node out of a solid obstacle, and a soft obstacle's drag and spring.
BURIED_DRAG = 400.0
SOFT_DRAG = 12.0
SOFT_RATE = 40.0


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _fill(values: list[float], value: float) -> None:
    values[:] = [value] * len(values)


class Tuning:
    """The keys of a preset's physics, in the same units. A limit of 0 means none."""

    def __init__(self) -> None:
        self.node_mass, self.air_friction, self.spring_equilibrium, self.stiffness = 0.05, 0.02, 20.0, 10000.0
        self.spring_damping = 0.0
        # Links go slack, and never push.
        self.is_elastic = False
        # The rope rests in the shape and at the length that it starts with, and not straight.
        self.rests_as_drawn, self.tear_distance, self.tear_force, self.min_length = False, 0.0, 0.0, 0.0
        self.max_length, self.bend_stiffness, self.shape_hz, self.shape_damping = 0.0, 0.0, 0.0, 0.3
        self.inherit_motion, self.teleport_distance, self.radius, self.bounce_percent = 0.0, 0.0, 2.0, 50.0
        self.surface_friction, self.nodes_collide, self.links_collide, self.substeps = 0.0, True, True, 1
        self.gravity, self.gravity_scale, self.wind, self.gust, self.gust_seconds = 981.0, 1.0, 0.0, 0.0, 2.0
        self.gust_size, self.pixels_per_metre = 300.0, 100.0
        # Each curve is a flat list: along, factor, along, factor.
        self.node_mass_curve: list[float] = []
        self.radius_curve: list[float] = []
        self.air_friction_curve: list[float] = []
        self.bend_stiffness_curve: list[float] = []
        self.shape_hz_curve: list[float] = []

    def factor(self, curve: list[float], along: float) -> float:
        """A curve's factor, where `along` runs from 0 at the first node to 1 at the last. With no points it is 1."""
        value, k = 1.0 if not curve else curve[1], 2
        while k < len(curve) and along > curve[k - 2]:
            share = (along - curve[k - 2]) / max(curve[k] - curve[k - 2], 1e-12)
            value += (curve[k + 1] - value) * min(share, 1.0)
            k += 2
        return value

    def wind_at(self, x: float, y: float, time: float) -> float:
        """The speed of the air at a place and a time. A gust is the mean of three waves that travel downwind."""
        u, v, age = (-x if self.wind < 0.0 else x) / self.gust_size, y / self.gust_size, time / self.gust_seconds
        sum = self._wave(u + 0.13 * v - age) + self._wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37)
        return self.wind + self.gust * (sum + self._wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) / 3.0

    def _wave(self, cycles: float) -> float:
        """Nearly a sine, with a period of 1. A real sine would differ from one platform to the next."""
        part = cycles - math.floor(cycles + 0.5)
        return 8.0 * part * (1.0 - 2.0 * abs(part))


class Obstacle:
    """A line of capsules through some corners. One corner makes a circle, and a closed line is a solid polygon."""

    def __init__(self, xs: list[float], ys: list[float], corner_radius: float, closed: bool) -> None:
        # It brushes ropes aside and lets them pass.
        self.is_soft = False
        # It stops even a rope whose nodes do not collide.
        self.is_wall, self.radius, self.is_closed = False, corner_radius, closed
        # The corners at the end of the next step, and at its start.
        self.x, self.y, self.last_x = [float(it) for it in xs], [float(it) for it in ys], [float(it) for it in xs]
        self.last_y = [float(it) for it in ys]
        # The box that it sweeps in the next step.
        self.left, self.top, self.right, self.bottom, self.is_moving = 0.0, 0.0, 0.0, 0.0, False
        self._own_x, self._own_y = [float(it) for it in xs], [float(it) for it in ys]
        self.stop()

    def move_to(self, to_x: float, to_y: float, cosine: float, sine: float) -> None:
        """In the next step it sweeps to this pose: its corners as first given, turned by an angle and then shifted."""
        for k in range(len(self.x)):
            self.x[k] = to_x + (self._own_x[k] * cosine - self._own_y[k] * sine)
            self.y[k] = to_y + (self._own_x[k] * sine + self._own_y[k] * cosine)
            self.is_moving = self.is_moving or self.x[k] != self.last_x[k] or self.y[k] != self.last_y[k]
            self._include(k)

    def stop(self) -> None:
        """Ends its move. A world calls this after each step. Call it straight after `move_to` to make the move a
        jump."""
        self.left, self.right, self.top, self.bottom, self.is_moving = self.x[0], self.x[0], self.y[0], self.y[0], False
        for k in range(len(self.x)):
            self.last_x[k], self.last_y[k] = self.x[k], self.y[k]
            self._include(k)

    def x_at(self, corner: int, share: float) -> float:
        """A corner's x, a share of the way through the step."""
        return self.last_x[corner] + (self.x[corner] - self.last_x[corner]) * share

    def y_at(self, corner: int, share: float) -> float:
        return self.last_y[corner] + (self.y[corner] - self.last_y[corner]) * share

    def after(self, corner: int) -> int:
        """The other end of the edge that starts at a corner. The last edge of an open line is a point."""
        if corner < len(self.x) - 1:
            return corner + 1
        return 0 if self.is_closed else corner

    def encloses(self, px: float, py: float, share: float) -> bool:
        """Whether a point is inside the polygon: a ray from there crosses an odd number of edges."""
        is_inside = False
        ax, ay = self.x_at(len(self.x) - 1, share), self.y_at(len(self.x) - 1, share)
        for k in range(len(self.x)):
            bx = self.last_x[k] + (self.x[k] - self.last_x[k]) * share
            by = self.last_y[k] + (self.y[k] - self.last_y[k]) * share
            if (ay > py) != (by > py) and px < ax + (bx - ax) * (py - ay) / (by - ay):
                is_inside = not is_inside
            ax, ay = bx, by
        return is_inside and self.is_closed

    def _include(self, k: int) -> None:
        self.left, self.top = min(self.left, self.x[k] - self.radius), min(self.top, self.y[k] - self.radius)
        self.right, self.bottom = max(self.right, self.x[k] + self.radius), max(self.bottom, self.y[k] + self.radius)


class Contact:
    """A point against a segment: a node against an obstacle's edge, or an obstacle's corner against a link."""

    def __init__(self) -> None:
        # The link's two nodes, or the same node twice.
        self.first, self.second = 0, 0
        # The edge or the corner at the end of the substep, and its velocity.
        self.ax, self.ay, self.bx, self.by, self.vx, self.vy = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        # The point in the segment's frame at the start of the substep, and now; and the segment's direction and length.
        self._start_u, self.start_w, self.u, self.w, self._start_x, self._start_y = 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        self._start_length, self._dir_x, self._dir_y, self.length = 0.0, 0.0, 0.0, 0.0
        # The distance to keep, and a shorter one at which the point counts as passing through.
        self.reach, self.core = 0.0, 0.0
        # The unit vector along which the rope is pushed, and the place on the link where that acts.
        self.nx, self.ny, self.share, self.start_gap, self.gap, self.has_crossed = 0.0, 0.0, 0.0, 0.0, 0.0, False
        self.tolerance, self.normal_force, self.friction = 0.0, 0.0, 0.0
        # For the solve in hand: the spring, its forces before they are limited, and the limit of friction.
        self.stiffness, self.trial_normal, self.trial_friction, self.limit = 0.0, 0.0, 0.0, 0.0
        # The correction's move along the normal and along the surface.
        self.rise, self.slip = 0.0, 0.0

    def locate(self, px: float, py: float, x0: float, y0: float, x1: float, y1: float) -> float:
        """Finds a point's place along a segment, u, and across it, w. Returns the distance between the two."""
        self.length = math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
        self._dir_x = (x1 - x0) / self.length if self.length > TINY else 1.0
        self._dir_y = (y1 - y0) / self.length if self.length > TINY else 0.0
        self.u = (px - x0) * self._dir_x + (py - y0) * self._dir_y
        self.w, beyond = (py - y0) * self._dir_x - (px - x0) * self._dir_y, self.u - _clamp(self.u, 0.0, self.length)
        return math.sqrt(beyond * beyond + self.w * self.w)

    def begin(self, first_node: int, second_node: int) -> None:
        """Takes the place that was located last as the start of the substep."""
        self.first, self.second, self._start_u, self.start_w = first_node, second_node, self.u, self.w
        self._start_x, self._start_y, self._start_length = self._dir_x, self._dir_y, self.length
        self.normal_force, self.friction, self.limit = 0.0, 0.0, 0.0

    def measure(self, xs: list[float], ys: list[float]) -> None:
        """Finds the normal and the gap. If the point has passed through the core, they are those of the side that it
        hit."""
        if self.first == self.second:
            self.locate(xs[self.first], ys[self.first], self.ax, self.ay, self.bx, self.by)
        else:
            self.locate(self.ax, self.ay, xs[self.first], ys[self.first], xs[self.second], ys[self.second])
        at_u, at_w, self.has_crossed = self._start_u, self.start_w, True
        # Conservative advancement: each round goes as far toward the end as is sure to be clear.
        for _ in range(4):
            clear = max(self._face(at_u, at_w) - self.core, 0.0)
            closing = self.nx * (at_u - self.u) + self.ny * (at_w - self.w)
            if closing <= clear:
                self.has_crossed = False
                self._face(self.u, self.w)
                break
            at_u += (self.u - at_u) * clear / closing
            at_w += (self.w - at_w) * clear / closing
        if not self.has_crossed and self.start_w * self.w < 0.0 and self._crosses():
            self.has_crossed, self.nx, self.ny = True, 0.0, self.start_w / abs(self.start_w)
        self.gap = self.nx * (self.u - self.share * self.length) + self.ny * self.w - self.reach
        side = 1.0 if self.first == self.second else -1.0
        along, across = self.nx * side, self.ny * side
        self.nx, self.ny = along * self._dir_x - across * self._dir_y, along * self._dir_y + across * self._dir_x
        if side > 0.0:
            self.share = 0.0
        elif along == 0.0 and self.length > TINY:
            self.share = _clamp(self.u / self.length, 0.0, 1.0)

    def _crosses(self) -> bool:
        """Whether a point that changed sides went through the segment. One that turns can seem to have been passed
        by."""
        t, stride, place = 0.5, 0.25, 0.0
        for _ in range(10):
            a, b, c, d = (1.0 - t) * self._start_x, (1.0 - t) * self._start_y, t * self._dir_x, t * self._dir_y
            ex, ey = a * self._start_length + c * self.length, b * self._start_length + d * self.length
            px = a * self._start_u - b * self.start_w + c * self.u - d * self.w
            py = b * self._start_u + a * self.start_w + d * self.u + c * self.w
            t += stride if (ex * py - ey * px) * self.start_w > 0.0 else -stride
            stride, place = 0.5 * stride, (ex * px + ey * py) / max(ex * ex + ey * ey, TINY)
        return place > 0.0 and place < 1.0

    def _face(self, at_u: float, at_w: float) -> float:
        """Points the normal, in the segment's frame, from the segment to a place. Returns their distance."""
        foot = _clamp(at_u, 0.0, self.length)
        distance = math.sqrt((at_u - foot) * (at_u - foot) + at_w * at_w)
        self.nx = (at_u - foot) / distance if distance > TINY else 0.0
        self.ny, self.share = at_w / distance if distance > TINY else -1.0, foot / max(self.length, TINY)
        return distance

    def normal_at(self, part: float) -> float:
        """The forces after a share of the correction."""
        return max(self.trial_normal - self.stiffness * self.rise * part, 0.0)

    def friction_at(self, part: float) -> float:
        return _clamp(self.trial_friction - STICKING * self.stiffness * self.slip * part, -self.limit, self.limit)

    def surprise(self, part: float) -> float:
        """The slope of the contact's energy after a share of the correction, less the slope that the solve assumed."""
        pressing = self.trial_normal - self.stiffness * self.rise * part
        slope = (min(pressing, 0.0) if self.trial_normal > 0.0 else -max(pressing, 0.0)) * self.rise
        if self.limit > 0.0:
            kt = STICKING * self.stiffness if abs(self.trial_friction) < self.limit else 0.0
            slope += (self.friction_at(0.0) - kt * self.slip * part - self.friction_at(part)) * self.slip
        return slope

    def blend(self, values: list[float]) -> float:
        """The value at the contact of something that each node has."""
        return values[self.first] + (values[self.second] - values[self.first]) * self.share


class Rope:
    """A chain of point masses. Lengths are px, and y points down unless gravity is below 0."""

    def __init__(self, rope_tuning: Tuning, xs: list[float], ys: list[float]) -> None:
        """A rope at rest, with a node at each of these points."""
        n = len(xs)
        self.tuning, self.count = rope_tuning, n
        # Each node's position and velocity. Read them, and change them through the calls below.
        self.x, self.y, self.vx, self.vy = [float(it) for it in xs], [float(it) for it in ys], [0.0] * n, [0.0] * n
        # Each node's position before the latest step.
        self.last_x, self.last_y = [float(it) for it in xs], [float(it) for it in ys]
        # With the weight that the node carries.
        self.mass, self.radius, self.drag = [0.0] * n, [0.0] * n, [0.0] * n
        # A steady force on each node, in kg px/s². Call `wake` after a change.
        self.force_x, self.force_y = [0.0] * n, [0.0] * n
        # Link i joins nodes i and i + 1. Its tension is in kg px/s²: divide by `pixels_per_metre` for newtons.
        self.tension, self.intact = [0.0] * n, [False] * n
        # Each link as it was drawn, which gives the rest shape. Call `retune` after a change.
        self.drawn_x, self.drawn_y = [0.0] * n, [0.0] * n
        # In px/s. Reeling changes `reel_scale`, which multiplies each link's rest length.
        self.reel_speed, self.reel_scale = 0.0, 1.0
        # A pin on the first node holds the rope's direction too, through `bend_stiffness`.
        self.is_clamped = False
        # Whether a link tore in the latest step, and which.
        self.has_torn, self.torn_link, self.is_asleep = False, 0, False
        # The linear solves of the latest step, and whether it had to stop the rope short of an obstacle.
        self.solves, self.was_held_back = 0, False
        # After this many solves for each substep, the rest of a step is taken in one piece.
        self.max_solves, self._is_pinned, self._is_pulled, self._goal_x = 100, [False] * n, [False] * n, [0.0] * n
        self._goal_y, self._weight_mass, self._weight_radius = [0.0] * n, [0.0] * n, [0.0] * n
        self._weight_drag, self._rest_x, self._rest_y, self._rest_length = [0.0] * n, [0.0] * n, [0.0] * n, [0.0] * n
        self._kink_stiffness, self._shape_stiffness, self._shape_drag = [0.0] * n, [0.0] * n, [0.0] * n
        self._total_length, self._cm = 0.0, 0.0
        # The root's frame, the one that it takes in the next step, and its turn in radians a second.
        self._root_cos, self._root_sin, self._root_flip, self._goal_cos, self._goal_sin = 1.0, 0.0, 1.0, 1.0, 0.0
        self._root_spin = 0.0
        # The state one substep ago, and that substep's length, which is 0 after a sudden change.
        self._before_x, self._before_y, self._before_vx, self._before_vy = [0.0] * n, [0.0] * n, [0.0] * n, [0.0] * n
        self._stretch, self._stretch_before, self._smooth_seconds, self._calm_seconds = [0.0] * n, [0.0] * n, 0.0, 0.0
        self._spared_seconds = 0.0
        # The substep being tried: its length, 1/tau, the shares of the step that it spans, and its reel scale.
        self._h, self._rate, self._share_from, self._share_to, self._next_scale = 0.0, 0.0, 0.0, 0.0, 0.0
        self._next_x, self._next_y, self._base_x, self._base_y = [0.0] * n, [0.0] * n, [0.0] * n, [0.0] * n
        self._aim_x, self._aim_y, self._inertia, self._next_stretch = [0.0] * n, [0.0] * n, [0.0] * n, [0.0] * n
        self._next_tension, self._neutral, self._length, self._dir_x = [0.0] * n, [0.0] * n, [0.0] * n, [0.0] * n
        self._dir_y, self._is_taut = [0.0] * n, [False] * n
        # Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
        self._dxx, self._dxy, self._dyy, self._uxx = [0.0] * (n + 2), [0.0] * (n + 2), [0.0] * (n + 2), [0.0] * (n + 2)
        self._uxy, self._uyx, self._uyy, self._far_re = [0.0] * (n + 2), [0.0] * (n + 2), [0.0] * (n + 2), [0.0] * n
        self._far_im, self._rx, self._ry = [0.0] * n, [0.0] * (n + 2), [0.0] * (n + 2)
        # Only the first `contact_count` are in use, so that a step makes no garbage.
        self._contacts: list[Contact] = []
        self._contact_count, self._leeway, self._warm_x, self._warm_y = 0, 0.0, [0.0] * (2 * n), [0.0] * (2 * n)
        self._from_x, self._from_y, self._is_buried = [0.0] * n, [0.0] * n, [False] * n
        for i in range(n - 1):
            self.drawn_x[i], self.drawn_y[i], self.intact[i] = xs[i + 1] - xs[i], ys[i + 1] - ys[i], True
        self.retune()
        self.restart()

    def retune(self) -> None:
        """Call this after a change to `tuning`."""
        tuning = self.tuning
        self._cm, self._total_length = tuning.pixels_per_metre / 100.0, 0.0
        for i in range(self.count - 1):
            model = i if tuning.rests_as_drawn else 0
            ex, ey = self.drawn_x[model], self.drawn_y[model]
            drawn = math.sqrt(ex * ex + ey * ey)
            rest = drawn if tuning.rests_as_drawn else tuning.spring_equilibrium
            self._rest_x[i] = ex / drawn * rest if drawn > TINY else 0.0
            self._rest_y[i], self._rest_length[i] = ey / drawn * rest if drawn > TINY else rest, rest
            self._total_length += rest
            metres = max(rest / tuning.pixels_per_metre, 0.01)
            bending = tuning.bend_stiffness * tuning.factor(tuning.bend_stiffness_curve, self._along(float(i)))
            self._kink_stiffness[i] = min(bending / (metres * metres), 1e9)
        if tuning.shape_hz > 0.0 and self.count > 1:
            self._tune_shape()
        for i in range(self.count):
            self.set_weight(i, self._weight_mass[i], self._weight_radius[i], self._weight_drag[i])

    def restart(self) -> None:
        """Call this after writing to positions or velocities, so that the solver does not extrapolate across the
        change."""
        for i in range(self.count - 1):
            ex, ey = self.x[i + 1] - self.x[i], self.y[i + 1] - self.y[i]
            extra = math.sqrt(ex * ex + ey * ey) - self._rest_length[i] * self.reel_scale
            self._stretch[i] = extra if self.intact[i] else 0.0
            self.tension[i] = self.tuning.stiffness * self._acting(self._stretch[i])
        self._smooth_seconds = 0.0
        self.wake()

    def wake(self) -> None:
        self.is_asleep, self._calm_seconds = False, 0.0

    def set_weight(self, node: int, kg: float, ball_radius: float, ball_drag: float) -> None:
        """Hangs a weight on a node, in place of any other. All zeros take it off."""
        tuning = self.tuning
        place = self._along(float(node))
        self._weight_mass[node], self._weight_radius[node], self._weight_drag[node] = kg, ball_radius, ball_drag
        self.mass[node] = tuning.node_mass * max(tuning.factor(tuning.node_mass_curve, place), 0.001) + kg
        self.radius[node] = max(ball_radius, tuning.radius * tuning.factor(tuning.radius_curve, place))
        self.drag[node] = tuning.air_friction * tuning.factor(tuning.air_friction_curve, place) + ball_drag
        self.wake()

    def pin(self, node: int, to_x: float, to_y: float) -> None:
        """Holds a node at a point, which it reaches in the next step whatever the forces. Call it again to move it."""
        if not self._is_pinned[node]:
            self.release(node)
        self._is_pinned[node] = True
        self._set_goal(node, to_x, to_y)

    def pull(self, node: int, to_x: float, to_y: float) -> None:
        """Draws a node to a point as a hand would: with limited force, so never through an obstacle."""
        if not self._is_pinned[node]:
            self._is_pulled[node] = True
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
        self.vx[node] += dvx
        self.vy[node] += dvy
        self._before_vx[node] += dvx
        self._before_vy[node] += dvy
        self._before_x[node] -= dvx * self._smooth_seconds
        self._before_y[node] -= dvy * self._smooth_seconds
        self.wake()

    def shift(self, node: int, dx: float, dy: float) -> None:
        """Moves a node and its pin at once, and keeps its velocity."""
        self.x[node], self.y[node] = self.x[node] + dx, self.y[node] + dy
        self.last_x[node], self.last_y[node] = self.last_x[node] + dx, self.last_y[node] + dy
        self._before_x[node], self._before_y[node] = self._before_x[node] + dx, self._before_y[node] + dy
        self._set_goal(node, self._goal_x[node] + dx, self._goal_y[node] + dy)

    def _acting(self, extra: float) -> float:
        """The part of a stretch that gives a force."""
        return max(extra, 0.0) if self.tuning.is_elastic else extra

    def _set_goal(self, node: int, to_x: float, to_y: float) -> None:
        if to_x != self._goal_x[node] or to_y != self._goal_y[node]:
            self.wake()
        self._goal_x[node], self._goal_y[node] = to_x, to_y

    def _along(self, links: float) -> float:
        return links / max(float(self.count) - 1.0, 1.0)

    def _tune_shape(self) -> None:
        """Finds the springs that make the slowest sway equal `shape_hz`, by inverse iteration on a trial sway in
        `rx`."""
        tuning = self.tuning
        omega, tip = 2.0 * math.pi * tuning.shape_hz, 1.0
        for i in range(self.count):
            self._rx[i] = self._along(float(i))
            self._ry[i] = tuning.node_mass * max(tuning.factor(tuning.node_mass_curve, self._rx[i]), 0.001)
        for _ in range(8):
            shear, sway = 0.0, 0.0
            for i in range(self.count - 1, 0, -1):
                shear += self._ry[i] * self._rx[i] / tip
                self._rx[i] = shear
            for i in range(1, self.count):
                sway += self._rx[i]
                self._rx[i] = sway
            tip = sway
        for i in range(self.count - 1):
            factor = tuning.factor(tuning.shape_hz_curve, self._along(float(i) + 0.5))
            self._shape_stiffness[i] = omega * omega * tip * factor * factor
            self._shape_drag[i] = 2.0 * tuning.shape_damping * omega * tip * factor

    def set_root(self, cosine: float, sine: float, mirrored: bool) -> None:
        """Says how the root already stands, for a rope that was made turned or mirrored from how it was drawn."""
        self._root_cos, self._root_sin, self._goal_cos, self._goal_sin = cosine, sine, cosine, sine
        self._root_flip = -1.0 if mirrored else 1.0

    def turn_root(self, cosine: float, sine: float, mirrored: bool) -> None:
        """In the next step the rest shape turns to this angle from how it was drawn. Mirroring flips the rope at
        once."""
        if mirrored != (self._root_flip < 0.0):
            c, s = self._root_cos, self._root_sin
            if self.tuning.shape_hz + self.tuning.bend_stiffness > 0.0:
                self._carry(s * s - c * c, -2.0 * c * s, -1.0, 0.0, 0.0)
            self._root_flip = -self._root_flip
            self.wake()
        if cosine != self._goal_cos or sine != self._goal_sin:
            self.wake()
        self._goal_cos, self._goal_sin = cosine, sine

    def _follow_root(self, seconds: float) -> None:
        """Gives the rope its share of the root's move and turn in this step."""
        tuning = self.tuning
        dx, dy = self._goal_x[0] - self.x[0], self._goal_y[0] - self.y[0]
        turn_cos = self._goal_cos * self._root_cos + self._goal_sin * self._root_sin
        turn_sin = self._goal_sin * self._root_cos - self._goal_cos * self._root_sin
        jumps = tuning.teleport_distance > 0.0 and math.sqrt(dx * dx + dy * dy) > tuning.teleport_distance
        share, self._root_cos, self._root_sin = 1.0 if jumps else tuning.inherit_motion, self._goal_cos, self._goal_sin
        self._root_spin = (1.0 - share) * turn_sin / seconds
        if share > 0.0 and self._is_pinned[0]:
            c, s = 1.0 - share + share * turn_cos + TINY, share * turn_sin
            size = math.sqrt(c * c + s * s)
            self._carry(c / size, s / size, 1.0, share * dx, share * dy)
            if jumps:
                for i in range(self.count):
                    self.last_x[i], self.last_y[i], self.vx[i], self.vy[i] = self.x[i], self.y[i], 0.0, 0.0
                self._smooth_seconds = 0.0

    def _carry(self, c: float, s: float, flip: float, dx: float, dy: float) -> None:
        """Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its
        past."""
        x0, y0 = self.x[0], self.y[0]
        for i in range(self.count):
            if i == 0 or not self._is_pinned[i]:
                px, py = self.x[i] - x0, (self.y[i] - y0) * flip
                self.x[i], self.y[i] = x0 + dx + (c * px - s * py), y0 + dy + (s * px + c * py)
                px, py = self._before_x[i] - x0, (self._before_y[i] - y0) * flip
                self._before_x[i], self._before_y[i] = x0 + dx + (c * px - s * py), y0 + dy + (s * px + c * py)
                px, py = self.vx[i], self.vy[i] * flip
                self.vx[i], self.vy[i] = c * px - s * py, s * px + c * py
                px, py = self._before_vx[i], self._before_vy[i] * flip
                self._before_vx[i], self._before_vy[i] = c * px - s * py, s * px + c * py
            if not self.intact[i]:
                break

    def step(self, seconds: float, time: float, obstacles: list[Obstacle]) -> None:
        """Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend."""
        self.has_torn, self.was_held_back, self.solves = False, False, 0
        if self.reel_speed != 0.0 or self.tuning.gust > 0.0:
            self.wake()
        if self.is_asleep:
            self._begin_sweep()
            self._leeway = self._cm
            self._find_contacts(obstacles)
            if self._calm_seconds > 0.0:
                return
            self.wake()
        self.last_x[:] = self.x
        self.last_y[:] = self.y
        self._follow_root(seconds)
        scale_from, scale_to = self.reel_scale, self._reeled(seconds)
        done, part, whole = 0.0, 1.0, float(self.tuning.substeps)
        while done < whole:
            is_spent = self.solves >= self.max_solves * self.tuning.substeps
            part = whole - done if is_spent else min(part, whole - done)
            self._share_from, self._share_to, self._h = done / whole, (done + part) / whole, seconds * part / whole
            self._next_scale = scale_from + (scale_to - scale_from) * self._share_to
            converged = self._try_substep(time + seconds * self._share_to, obstacles)
            if not converged and not is_spent and part > SHORTEST_PART:
                part, self._smooth_seconds = 0.5 * part, 0.0
            elif not converged or not self._tear():
                self._commit(converged)
                done, part = done + part, min(2.0 * part, 1.0)
        self._spared_seconds = max(self._spared_seconds - seconds, 0.0)
        if self._calm_seconds >= 1.0:
            self.is_asleep, self._smooth_seconds = True, 0.0
            for i in range(self.count):
                self.last_x[i], self.last_y[i], self.vx[i], self.vy[i] = self.x[i], self.y[i], 0.0, 0.0

    def _reeled(self, seconds: float) -> float:
        """The reel scale at the end of this step."""
        if self.reel_speed == 0.0 or self._total_length == 0.0:
            return self.reel_scale
        tuning = self.tuning
        low = min(max(tuning.min_length / self._total_length, 0.02), self.reel_scale)
        high = tuning.max_length / self._total_length if tuning.max_length > 0.0 else 1000.0
        return _clamp(self.reel_scale + self.reel_speed * seconds / self._total_length, low, max(high, self.reel_scale))

    def _begin_sweep(self) -> None:
        """Empties the list of contacts. The first substep sweeps from where the rope was before its root carried it."""
        self._contact_count = 0
        self._from_x[:] = self.last_x if self._share_from == 0.0 else self.x
        self._from_y[:] = self.last_y if self._share_from == 0.0 else self.y

    def _travel(self) -> float:
        """The furthest that any node moves in the substep being tried."""
        square = 0.0
        for i in range(self.count):
            dx, dy = self._next_x[i] - self._from_x[i], self._next_y[i] - self._from_y[i]
            square = max(square, dx * dx + dy * dy)
        return math.sqrt(square)

    def _try_substep(self, time: float, obstacles: list[Obstacle]) -> bool:
        """Solves a substep, and again with a wider search if a node went further than the search for contacts
        allowed."""
        self._leeway = 0.0
        for _ in range(3):
            self._predict(time)
            self._begin_sweep()
            if not obstacles:
                self._leeway = math.inf
                return self._iterate()
            self._leeway = max(self._leeway, 1.25 * self._travel() + 3.0 * self._cm)
            self._find_contacts(obstacles)
            _fill(self._warm_x, 0.0)
            _fill(self._warm_y, 0.0)
            if not self._iterate():
                return False
            if self._travel() <= self._leeway:
                return True
            self._leeway = 2.0 * self._travel()
        self._leeway = 0.0
        return False

    def _iterate(self) -> bool:
        """Newton's method. Returns whether it converged, which usually takes one solve."""
        for i in range(self.count):
            if self._is_pulled[i]:
                self._hold(i)
        for attempt in range(MAX_ATTEMPTS):
            self._assemble_links(attempt > 2)
            if self.tuning.bend_stiffness > 0.0:
                self._assemble_bending()
            if self.tuning.shape_hz > 0.0:
                for i in range(self.count - 1):
                    self._assemble_shape(i, self._shape_stiffness[i], self._shape_drag[i])
            self._assemble_contacts(attempt > 2)
            work = self._solve_band()
            share = self._search_line(work) if self._contact_count > 0 else 1.0
            self.solves += 1
            links_agree = self._check_links(share, attempt < 6)
            if self._check_contacts(share == 1.0, attempt > 2) and links_agree:
                self._keep_forces()
                return True
        return False

    def _hold_back(self) -> None:
        """The last resort. The rope goes only so far that it passes through nothing, and no node gains speed."""
        share = min(self._leeway / max(self._travel(), TINY), 1.0)
        for attempt in range(6):
            for i in range(self.count):
                if not self._is_pinned[i]:
                    self._next_x[i] = self._from_x[i] + (self._next_x[i] - self._from_x[i]) * share
                    self._next_y[i] = self._from_y[i] + (self._next_y[i] - self._from_y[i]) * share
                self._next_stretch[i] = self._stretch[i] + (self._next_stretch[i] - self._stretch[i]) * share
            share = 1.0
            for c in range(self._contact_count):
                self._contacts[c].measure(self._next_x, self._next_y)
                if self._contacts[c].has_crossed:
                    share = 0.4 if attempt < 4 else 0.0
        for i in range(self.count):
            dx, dy = self._next_x[i] - self.x[i], self._next_y[i] - self.y[i]
            speed = math.sqrt(self.vx[i] * self.vx[i] + self.vy[i] * self.vy[i])
            kept = min(speed / max(math.sqrt(dx * dx + dy * dy), TINY), 1.0 / self._h) / self._rate
            self._base_x[i], self._base_y[i] = self._next_x[i] - dx * kept, self._next_y[i] - dy * kept
        self._contact_count, self.was_held_back = 0, True

    def _tear(self) -> bool:
        """Tears the link that is furthest over its limit, and returns whether there was one."""
        tuning = self.tuning
        if self._spared_seconds > 0.0 or tuning.tear_distance + tuning.tear_force == 0.0:
            return False
        max_length = tuning.tear_distance if tuning.tear_distance > 0.0 else math.inf
        max_force, worst = tuning.tear_force * 100.0 * self._cm if tuning.tear_force > 0.0 else math.inf, 1.0
        for i in range(self.count - 1):
            size = self._rest_length[i] + self._next_stretch[i] / self._next_scale
            strain = max(size / max_length, self._next_tension[i] / max_force)
            if self.intact[i] and strain > worst:
                worst, self.torn_link, self.has_torn = strain, i, True
        if self.has_torn:
            # The other links are spared until a wave could have told them that the load has gone.
            links = float(self.count) + 1.0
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
        self.x[:] = self._next_x
        self.y[:] = self._next_y
        self._stretch[:] = self._next_stretch
        self.tension[:] = self._next_tension
        fastest = 0.0
        for i in range(self.count):
            ux, uy = (self.x[i] - self._base_x[i]) * self._rate, (self.y[i] - self._base_y[i]) * self._rate
            if self._is_pinned[i]:
                ux, uy = (self.x[i] - self._before_x[i]) / self._h, (self.y[i] - self._before_y[i]) / self._h
            self.vx[i], self.vy[i], fastest = ux, uy, max(fastest, ux * ux + uy * uy)
        self.reel_scale, self._smooth_seconds = self._next_scale, self._h if converged else 0.0
        self._bounce()
        # In cm/s. A rope that touches something never quite stops.
        calm = 0.02 if self._contact_count > 0 else 0.001
        self._calm_seconds = self._calm_seconds + self._h if math.sqrt(fastest) < calm * self._cm else 0.0

    def _predict(self, time: float) -> None:
        """Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. With no force from links or
        contacts the node would end at `aim`, and `inertia` is the stiffness with which it is drawn there."""
        tuning = self.tuning
        ratio = self._h / self._smooth_seconds if self._h <= 2.0 * self._smooth_seconds else 0.0
        past, self._rate = ratio * ratio / (1.0 + 2.0 * ratio), (1.0 + 2.0 * ratio) / (self._h * (1.0 + ratio))
        damped = 1.0 - tuning.stiffness / (tuning.stiffness + tuning.spring_damping * self._rate)
        lift = tuning.gravity * (tuning.gravity_scale - 1.0)
        gravity, gusty, elastic, wind = tuning.gravity + lift, tuning.gust > 0.0, tuning.is_elastic, tuning.wind
        for i in range(self.count):
            px, py, ux, uy, m = self.x[i], self.y[i], self.vx[i], self.vy[i], self.mass[i]
            if gusty:
                wind = self.tuning.wind_at(px, py, time)
            fx = m * (ux + (ux - self._before_vx[i]) * past) * self._rate + self.drag[i] * wind
            fy = m * ((uy + (uy - self._before_vy[i]) * past) * self._rate + gravity) - self._weight_mass[i] * lift
            bx, by = px + (px - self._before_x[i]) * past, py + (py - self._before_y[i]) * past
            k = (m * self._rate + self.drag[i]) * self._rate
            self._base_x[i], self._base_y[i], self._inertia[i] = bx, by, k
            self._aim_x[i], self._aim_y[i] = bx + (fx + self.force_x[i]) / k, by + (fy + self.force_y[i]) / k
            self._next_x[i], self._next_y[i] = px + ux * self._h, py + uy * self._h
            if self._is_pinned[i]:
                self._hold(i)
            # Damping acts as a stiffer spring whose rest length is shifted by `neutral`.
            if damped > 0.0:
                now = self._acting(self._stretch[i])
                self._neutral[i] = self._acting(now + (now - self._acting(self._stretch_before[i])) * past) * damped
            else:
                self._neutral[i] = 0.0
            self._next_tension[i] = self.tension[i]
            self._is_taut[i] = self.intact[i] and not (elastic and self._stretch[i] < -0.02 * self._rest_length[i])

    def _attract(self, i: int, to_x: float, to_y: float, k: float) -> None:
        """Adds a spring from a node to a point, for this substep."""
        self._inertia[i] += k
        self._aim_x[i] += (to_x - self._aim_x[i]) * k / self._inertia[i]
        self._aim_y[i] += (to_y - self._aim_y[i]) * k / self._inertia[i]

    def _total_mass(self) -> float:
        total = 0.0
        for i in range(self.count):
            total += self.mass[i]
        return total

    def _assemble_links(self, struggling: bool) -> None:
        """Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing.
        Once Newton's method is `struggling`, a link that pushes gets that too, so that it cannot buckle far."""
        k = self.tuning.stiffness + self.tuning.spring_damping * self._rate
        kxx, kxy, kyy, fx, fy = 0.0, 0.0, 0.0, 0.0, 0.0
        for i in range(self.count):
            px, py, m = self._next_x[i], self._next_y[i], self._inertia[i]
            sxx, sxy, syy = m + kxx, kxy, m + kyy
            sx, sy = (self._aim_x[i] - px) * m - fx, (self._aim_y[i] - py) * m - fy
            if self._is_taut[i]:
                ex, ey = self._next_x[i + 1] - px, self._next_y[i + 1] - py
                size, rest = max(math.sqrt(ex * ex + ey * ey), TINY), self._rest_length[i] * self._next_scale
                nx, ny = ex / size, ey / size if size > TINY else 1.0
                pulling = abs(self._next_tension[i]) if struggling else self._next_tension[i]
                sideways = _clamp(pulling / size, 0.0, k) if rest > 0.0 else self.tuning.stiffness
                lengthways, force = k - sideways, k * (size - rest - self._neutral[i])
                kxx, kxy = sideways + lengthways * nx * nx, lengthways * nx * ny
                kyy, fx, fy = sideways + lengthways * ny * ny, force * nx, force * ny
                self._length[i], self._dir_x[i], self._dir_y[i] = size, nx, ny
            else:
                kxx, kxy, kyy, fx, fy = 0.0, 0.0, 0.0, 0.0, 0.0
            self._dxx[i], self._dxy[i], self._dyy[i] = sxx + kxx, sxy + kxy, syy + kyy
            self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i] = -kxx, -kxy, -kxy, -kyy
            self._rx[i], self._ry[i] = sx + fx, sy + fy

    def _check_links(self, share: float, may_release: bool) -> bool:
        """Takes each link's tension from the solve, and returns whether every link's length agrees with it."""
        k, agrees = self.tuning.stiffness + self.tuning.spring_damping * self._rate, True
        for i in range(self.count - 1):
            j = i + 1
            ex, ey = self._next_x[j] - self._next_x[i], self._next_y[j] - self._next_y[i]
            size, rest = math.sqrt(ex * ex + ey * ey), self._rest_length[i] * self._next_scale
            tolerance = LENGTH_TOLERANCE * max(size, self._cm)
            if self._is_taut[i]:
                dx, dy = self._rx[j] - self._rx[i], self._ry[j] - self._ry[i]
                solved = self._length[i] + self._dir_x[i] * dx + self._dir_y[i] * dy
                force, self._next_stretch[i] = k * (solved - rest - self._neutral[i]), solved - rest
                self._next_tension[i] += (force - self._next_tension[i]) * share
                agrees = agrees and abs(size - solved) <= tolerance
                if self._next_tension[i] < 0.0 and self.tuning.is_elastic:
                    self._next_tension[i], self._is_taut[i], agrees = 0.0, not may_release, agrees and not may_release
            else:
                self._next_stretch[i], self._next_tension[i] = size - rest if self.intact[i] else 0.0, 0.0
                over = self._next_stretch[i] - self._neutral[i]
                if self.intact[i] and over > tolerance * math.sqrt(min(self._inertia[i] / k, 1.0)):
                    self._is_taut[i], agrees = True, False
        return agrees

    def _assemble_bending(self) -> None:
        """A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is
        their ratio at rest. That is linear in the positions."""
        for i in range(1, self.count - 1):
            g = i - 1
            k = self._kink_stiffness[i] if self.intact[g] and self.intact[i] else 0.0
            ax, ay, bx, by = self._rest_x[g], self._rest_y[g], self._rest_x[i], self._rest_y[i]
            square = ax * ax + ay * ay
            re = (ax * bx + ay * by) / square if square > TINY else 1.0
            im = (ax * by - ay * bx) / square * self._root_flip if square > TINY else 0.0
            ex, ey = self._next_x[i] - self._next_x[g], self._next_y[i] - self._next_y[g]
            fx = k * (re * ex - im * ey - (self._next_x[i + 1] - self._next_x[i]))
            fy, turned = k * (re * ey + im * ex - (self._next_y[i + 1] - self._next_y[i])), k * (re * re + im * im)
            self._add_spring(i, -1.0, 1.0, fx, fy, k, 0.0, k)
            self._add_spring(g, 1.0, -1.0, re * fx + im * fy, re * fy - im * fx, turned, 0.0, turned)
            # The terms that join the two links.
            self._far_re[g], self._far_im[g] = k * re, -k * im
            self._dxx[i], self._dyy[i] = self._dxx[i] + 2.0 * k * re, self._dyy[i] + 2.0 * k * re
            for j in range(g, i + 1):
                self._uxx[j], self._uxy[j] = self._uxx[j] - k * re, self._uxy[j] - k * im
                self._uyx[j], self._uyy[j] = self._uyx[j] + k * im, self._uyy[j] - k * re
        if self.is_clamped and self._is_pinned[0]:
            self._assemble_shape(0, 2.0 * self._kink_stiffness[0], 0.0)

    def _assemble_shape(self, i: int, k: float, damping: float) -> None:
        """A damped spring from a link to its rest vector in the root's frame."""
        if self.intact[i]:
            ax, ay = self._rest_x[i] * self._root_flip * self._next_scale, self._rest_y[i] * self._next_scale
            gx, gy = ax * self._root_cos - ay * self._root_sin, ax * self._root_sin + ay * self._root_cos
            ex, ey = self._next_x[i + 1] - self._next_x[i], self._next_y[i + 1] - self._next_y[i]
            ux = (ex - (self._base_x[i + 1] - self._base_x[i])) * self._rate + self._root_spin * gy
            uy = (ey - (self._base_y[i + 1] - self._base_y[i])) * self._rate - self._root_spin * gx
            fx, fy = k * (gx - ex) - damping * ux, k * (gy - ey) - damping * uy
            self._add_spring(i, -1.0, 1.0, fx, fy, k + damping * self._rate, 0.0, k + damping * self._rate)

    def _hold(self, i: int) -> None:
        """Takes a pinned node its share of the way to its goal, or draws a pulled one there."""
        remaining = (1.0 - self._share_to) / (1.0 - self._share_from)
        dx, dy = self._goal_x[i] - self.x[i], self._goal_y[i] - self.y[i]
        to_x, to_y = self._goal_x[i] - dx * remaining, self._goal_y[i] - dy * remaining
        if self._is_pinned[i]:
            self._next_x[i], self._next_y[i] = to_x, to_y
        else:
            tuning = self.tuning
            by_length = tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium)
            to_tear = tuning.tear_force * 100.0 * self._cm if tuning.tear_force > 0.0 else by_length
            strength = GENTLE_HAND if self._contact_count > 0 else FREE_HAND
            limit = max(strength * self._cm * self._total_mass(), 3.0 * to_tear)
            self._attract(i, to_x, to_y, limit / max(math.sqrt(dx * dx + dy * dy) * (1.0 - remaining), self._cm))

    def _add_spring(self, i: int, a: float, b: float, fx: float, fy: float, kxx: float, kxy: float, kyy: float) -> None:
        """Adds a force and a stiffness that act on `a` times one node's position plus `b` times the next one's."""
        for j in range(i, i + 2):
            weight = a if j == i else b
            self._rx[j], self._ry[j] = self._rx[j] + weight * fx, self._ry[j] + weight * fy
            self._dxx[j] += weight * weight * kxx
            self._dxy[j] += weight * weight * kxy
            self._dyy[j] += weight * weight * kyy
        self._uxx[i], self._uxy[i] = self._uxx[i] + a * b * kxx, self._uxy[i] + a * b * kxy
        self._uyx[i], self._uyy[i] = self._uyx[i] + a * b * kxy, self._uyy[i] + a * b * kyy

    def _solve_band(self) -> float:
        """Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
        Returns the work of the forces over that correction, if there are contacts."""
        bends, work = self.tuning.bend_stiffness > 0.0, 0.0
        for i in range(self.count):
            # The diagonal block gives way to its inverse, which is 0 for a pinned node.
            a, b, d = self._dxx[i], self._dxy[i], self._dyy[i]
            inverse = 0.0 if self._is_pinned[i] else 1.0 / max(a * d - b * b, 1e-16 * a * d)
            ixx, ixy, iyy = d * inverse, -b * inverse, a * inverse
            self._dxx[i], self._dxy[i], self._dyy[i] = ixx, ixy, iyy
            pxx, pxy, pyx, pyy = self._uxx[i], self._uxy[i], self._uyx[i], self._uyy[i]
            gxx, gxy = ixx * pxx + ixy * pyx, ixx * pxy + ixy * pyy
            gyx, gyy, fx, fy = ixy * pxx + iyy * pyx, ixy * pxy + iyy * pyy, self._rx[i], self._ry[i]
            if self._contact_count > 0:
                work += ixx * fx * fx + 2.0 * ixy * fx * fy + iyy * fy * fy
            j = i + 1
            self._dxx[j] -= pxx * gxx + pyx * gyx
            self._dxy[j] -= pxx * gxy + pyx * gyy
            self._dyy[j] -= pxy * gxy + pyy * gyy
            self._rx[j] -= gxx * fx + gyx * fy
            self._ry[j] -= gxy * fx + gyy * fy
            if bends:
                re, im = self._far_re[i], self._far_im[i]
                hxx, hxy, hyx, hyy = ixx * re + ixy * im, ixy * re - ixx * im, ixy * re + iyy * im, iyy * re - ixy * im
                self._uxx[j] -= pxx * hxx + pyx * hyx
                self._uxy[j] -= pxx * hxy + pyx * hyy
                self._uyx[j] -= pxy * hxx + pyy * hyx
                self._uyy[j] -= pxy * hxy + pyy * hyy
                self._dxx[j + 1] -= re * hxx + im * hyx
                self._dxy[j + 1] -= re * hxy + im * hyy
                self._dyy[j + 1] -= re * hyy - im * hxy
                self._rx[j + 1] -= hxx * fx + hyx * fy
                self._ry[j + 1] -= hxy * fx + hyy * fy
        dx, dy = 0.0, 0.0
        for i in range(self.count - 1, -1, -1):
            fx = self._rx[i] - self._uxx[i] * dx - self._uxy[i] * dy
            fy = self._ry[i] - self._uyx[i] * dx - self._uyy[i] * dy
            if bends:
                fx -= self._far_re[i] * self._rx[i + 2] - self._far_im[i] * self._ry[i + 2]
                fy -= self._far_im[i] * self._rx[i + 2] + self._far_re[i] * self._ry[i + 2]
            dx, dy = self._dxx[i] * fx + self._dxy[i] * fy, self._dxy[i] * fx + self._dyy[i] * fy
            self._rx[i], self._ry[i] = dx, dy
            self._next_x[i] += dx
            self._next_y[i] += dy
        return work

    def _find_contacts(self, obstacles: list[Obstacle]) -> None:
        """Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's
        calm."""
        left, right, top, bottom, margin = self.x[0], self.x[0], self.y[0], self.y[0], 0.0
        for i in range(self.count):
            px, py = self._from_x[i], self._from_y[i]
            left, right, top, bottom = min(left, px), max(right, px), min(top, py), max(bottom, py)
            margin = max(margin, self.radius[i])
        margin += self._leeway
        left, right, top, bottom = left - margin, right + margin, top - margin, bottom + margin
        for obstacle in obstacles:
            is_near = obstacle.top < bottom and obstacle.left < right and obstacle.right > left
            if is_near and obstacle.bottom > top and (self.tuning.nodes_collide or obstacle.is_wall):
                if not self.is_asleep:
                    self._meet(obstacle, margin + obstacle.radius)
                elif obstacle.is_moving:
                    self._calm_seconds = 0.0

    def _meet(self, obstacle: Obstacle, margin: float) -> None:
        """Lists the contacts with one obstacle."""
        for i in range(self.count):
            px, py, own = self._from_x[i], self._from_y[i], self.radius[i]
            may_be_in = py + own > obstacle.top and py - own < obstacle.bottom and px + own > obstacle.left
            self._is_buried[i] = may_be_in and px - own < obstacle.right and self._expel(i, obstacle)
        if obstacle.is_soft:
            return
        links = self.tuning.links_collide and not obstacle.is_wall
        for k in range(len(obstacle.x)):
            other = obstacle.after(k)
            ax, ay, bx, by = obstacle.x[k], obstacle.y[k], obstacle.x[other], obstacle.y[other]
            swept_a = abs(ax - obstacle.last_x[k]) + abs(ay - obstacle.last_y[k])
            swept = swept_a + abs(bx - obstacle.last_x[other]) + abs(by - obstacle.last_y[other])
            near, mid_x, mid_y = margin + swept, 0.5 * (ax + bx), 0.5 * (ay + by)
            half_x, half_y = 0.5 * abs(bx - ax) + near, 0.5 * abs(by - ay) + near
            for i in range(self.count):
                px, py = self._from_x[i], self._from_y[i]
                is_near = abs(py - mid_y) < half_y and abs(px - mid_x) < half_x
                if is_near and not self._is_buried[i] and not self._is_pinned[i] and (other != k or k == 0):
                    self._add_contact(i, i, obstacle, k, swept)
                if links and self.intact[i] and abs(py - ay) < near + abs(self._from_y[i + 1] - py):
                    is_clear = not self._is_buried[i] and not self._is_buried[i + 1]
                    if is_clear and abs(px - ax) < near + abs(self._from_x[i + 1] - px):
                        self._add_contact(i, i + 1, obstacle, k, swept)

    def _spare_contact(self) -> int:
        """The first contact that is not in use."""
        if self._contact_count == len(self._contacts):
            self._contacts.append(Contact())
        return self._contact_count

    def _add_contact(self, first: int, second: int, obstacle: Obstacle, corner: int, swept: float) -> None:
        c = self._spare_contact()
        contact = self._contacts[c]
        other = obstacle.after(corner) if first == second else corner
        ax, ay = obstacle.x_at(corner, self._share_from), obstacle.y_at(corner, self._share_from)
        bx, by = obstacle.x_at(other, self._share_from), obstacle.y_at(other, self._share_from)
        px, py, qx, qy = self._from_x[first], self._from_y[first], self._from_x[second], self._from_y[second]
        own = min(self.radius[first], self.radius[second])
        if first != second and min(self._weight_radius[first], self._weight_radius[second]) > 0.0:
            own = min(own, self.tuning.radius)
        own = max(own, SKIN * self._cm)
        distance, reach = contact.locate(px, py, ax, ay, bx, by), own + obstacle.radius
        apart = distance if first == second else contact.locate(ax, ay, px, py, qx, qy)
        # A link is not levered off a corner that its own pin overlaps.
        at_first = self._is_pinned[first] and (self._is_pinned[second] or distance < reach)
        at_second = self._is_pinned[second] and (qx - ax) * (qx - ax) + (qy - ay) * (qy - ay) < reach * reach
        if apart > reach + self._leeway + swept or (apart < TINY and first != second) or at_first or at_second:
            return
        contact.begin(first, second)
        if apart < TINY:
            # A node that starts right on an edge belongs on its open side.
            is_behind = obstacle.encloses(px + (by - ay) * 1e-7, py - (bx - ax) * 1e-7, self._share_from)
            contact.start_w = 1e-6 if is_behind else -1e-6
        contact.ax, contact.ay = obstacle.x_at(corner, self._share_to), obstacle.y_at(corner, self._share_to)
        contact.bx, contact.by = obstacle.x_at(other, self._share_to), obstacle.y_at(other, self._share_to)
        share = _clamp(contact.u / max(contact.length, TINY), 0.0, 1.0)
        contact.vx = ((contact.ax - ax) * (1.0 - share) + (contact.bx - bx) * share) / self._h
        contact.vy = ((contact.ay - ay) * (1.0 - share) + (contact.by - by) * share) / self._h
        contact.start_gap = apart - reach
        contact.reach = min(reach, apart + MEND_RATE * self._h * max(reach - apart, 3.0 * SKIN * self._cm))
        contact.core = min(apart, reach) - 0.75 * min(apart, own)
        contact.tolerance = _clamp(0.05 * own, 0.025 * self._cm, 0.1 * self._cm)
        contact.measure(self._next_x, self._next_y)
        if first == second and contact.reach > apart:
            # A node is moved out of an overlap and not pushed, which would give it speed and friction.
            dx, dy = contact.nx * (contact.reach - apart), contact.ny * (contact.reach - apart)
            self._base_x[first], self._base_y[first] = self._base_x[first] + dx, self._base_y[first] + dy
            self._aim_x[first], self._aim_y[first] = self._aim_x[first] + dx, self._aim_y[first] + dy
        if min(contact.start_gap, contact.gap) < 2.0 * contact.tolerance and contact.gap < own:
            slot = first + second
            fx, fy, nx, ny = self._warm_x[slot], self._warm_y[slot], contact.nx, contact.ny
            normal = max(fx * nx + fy * ny, 0.0)
            limit = self.tuning.surface_friction * normal
            contact.normal_force, contact.friction = normal, _clamp(fy * nx - fx * ny, -limit, limit)
            self._warm_x[slot] -= normal * nx - contact.friction * ny
            self._warm_y[slot] -= normal * ny + contact.friction * nx
        self._contact_count += 1

    def _expel(self, i: int, obstacle: Obstacle) -> bool:
        """If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true."""
        px, py, span = self._from_x[i], self._from_y[i], self._share_to - self._share_from
        dx, dy = obstacle.x[0] - obstacle.last_x[0], obstacle.y[0] - obstacle.last_y[0]
        swept, when = math.sqrt(dx * dx + dy * dy) + TINY, self._share_from
        if obstacle.is_soft:
            # The moment at which its middle is nearest, so that a fast one does not skip the node.
            mid_x, mid_y = 0.5 * (obstacle.left + obstacle.right), 0.5 * (obstacle.top + obstacle.bottom)
            when = _clamp(0.5 + ((px - mid_x) * dx + (py - mid_y) * dy) / (swept * swept), when, self._share_to)
        side = -1.0 if obstacle.is_closed and obstacle.encloses(px, py, when) else 1.0
        if side > 0.0 and obstacle.radius == 0.0 and not obstacle.is_soft:
            return False
        c = self._spare_contact()
        probe = self._contacts[c]
        nearest, out_x, out_y = math.inf, 0.0, 0.0
        for k in range(len(obstacle.x)):
            ax, ay = obstacle.x_at(k, when), obstacle.y_at(k, when)
            bx, by = obstacle.x_at(obstacle.after(k), when), obstacle.y_at(obstacle.after(k), when)
            distance = probe.locate(px, py, ax, ay, bx, by)
            if distance < nearest:
                share, nearest = _clamp(probe.u / max(probe.length, TINY), 0.0, 1.0), distance
                out_x = (px - ax - (bx - ax) * share) * side / max(distance, TINY)
                out_y = (py - ay - (by - ay) * share) * side / distance if distance > TINY else -1.0
        depth = obstacle.radius - side * nearest + self.radius[i]
        if obstacle.is_soft and depth > 0.0:
            m, pace = self.mass[i] * min(2.0 * depth / (swept * span), 1.0), span / (self._h * self._rate)
            self._attract(i, px + out_x * depth, py + out_y * depth, m * SOFT_RATE * SOFT_RATE)
            self._attract(i, self._base_x[i] + dx * pace, self._base_y[i] + dy * pace, m * SOFT_DRAG * self._rate)
        elif depth > self.radius[i] + TINY:
            lead = min(MEND_RATE * (depth + 0.5 * self._cm), 200.0 * self._cm) / self._rate
            firmness = self.mass[i] * BURIED_DRAG * self._rate
            self._attract(i, self._base_x[i] + out_x * lead, self._base_y[i] + out_y * lead, firmness)
        return depth > self.radius[i] + TINY

    def _assemble_contacts(self, struggling: bool) -> None:
        """Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
        stiffness follows its load, since a far stiffer one would make Newton's method erratic."""
        for c in range(self._contact_count):
            contact = self._contacts[c]
            i = contact.first
            pulling = max(abs(self._next_tension[i]), abs(self._next_tension[i - 1]) if i > 0 else 0.0)
            lever = max(self._rest_length[i] * self._next_scale, contact.reach)
            sideways = contact.blend(self._inertia) + pulling / lever
            k = min(max(20.0 * sideways, contact.normal_force / (0.05 * self._cm)), 1e7 * self._inertia[i])
            nx, ny = contact.nx, contact.ny
            contact.stiffness, contact.trial_normal = k, contact.normal_force - k * contact.gap
            contact.limit, contact.trial_friction = self.tuning.surface_friction * contact.normal_force, 0.0
            if contact.limit > 0.0:
                # The rope's velocity over the surface, times tau.
                dx = contact.blend(self._next_x) - contact.blend(self._base_x) - contact.vx / self._rate
                dy = contact.blend(self._next_y) - contact.blend(self._base_y) - contact.vy / self._rate
                contact.trial_friction = contact.friction - STICKING * k * (dy * nx - dx * ny)
            if contact.trial_normal > 0.0 or contact.limit > 0.0:
                normal, tangent = contact.normal_at(0.0), contact.friction_at(0.0)
                kn = k if normal > 0.0 else 0.0
                # A link that slides to and fro over a corner can keep Newton's method from settling.
                damper = 4.0 * contact.normal_force / max(contact.length, contact.reach) if struggling else 0.0
                kt = STICKING * k if abs(tangent) < contact.limit else damper
                fx, fy, share = normal * nx - tangent * ny, normal * ny + tangent * nx, contact.share
                kxx, kyy = kn * nx * nx + kt * ny * ny, kn * ny * ny + kt * nx * nx
                self._add_spring(i, 1.0 - share, share, fx, fy, kxx, (kn - kt) * nx * ny, kyy)

    def _search_line(self, work: float) -> float:
        """The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of
        its correction at which the energy is least, given the work that the whole correction was expected to do."""
        for c in range(self._contact_count):
            contact = self._contacts[c]
            dx, dy = contact.blend(self._rx), contact.blend(self._ry)
            contact.rise, contact.slip = dx * contact.nx + dy * contact.ny, dy * contact.nx - dx * contact.ny
        low, high, share = 0.0, 1.0, 0.9
        for _ in range(8):
            slope = (share - 1.0) * work
            for c in range(self._contact_count):
                slope += self._contacts[c].surprise(share)
            if slope > 0.0:
                high = share
            elif high == 1.0:
                return 1.0
            else:
                low = share
            share = 0.5 * (low + high)
        for i in range(self.count):
            self._next_x[i] -= self._rx[i] * (1.0 - high)
            self._next_y[i] -= self._ry[i] * (1.0 - high)
        return high

    def _check_contacts(self, is_whole: bool, is_late: bool) -> bool:
        """Takes each contact's forces from a whole correction, measures it again, and returns whether all have
        settled."""
        agrees = is_whole
        for c in range(self._contact_count):
            contact = self._contacts[c]
            if is_whole:
                before, was_unloaded = contact.friction, contact.limit == 0.0
                contact.normal_force = contact.normal_at(1.0)
                contact.limit = self.tuning.surface_friction * contact.normal_force
                contact.friction = contact.friction_at(1.0)
                change = contact.limit if was_unloaded else abs(contact.friction - before)
                allowed = 0.1 * contact.limit + 10.0 * self._cm * self.mass[contact.first]
                agrees = agrees and (change <= allowed or is_late)
            contact.measure(self._next_x, self._next_y)
            error = abs(contact.gap) if contact.normal_force > 0.0 else -contact.gap
            agrees = agrees and error <= contact.tolerance
        return agrees

    def _keep_forces(self) -> None:
        """Keeps the force on each node and link, from which the next substep's contacts start."""
        for c in range(self._contact_count):
            contact = self._contacts[c]
            slot = contact.first + contact.second
            self._warm_x[slot] += contact.normal_force * contact.nx - contact.friction * contact.ny
            self._warm_y[slot] += contact.normal_force * contact.ny + contact.friction * contact.nx

    def _bounce(self) -> None:
        """Sets the speed with which the rope leaves each impact, and takes away any that it got from an overlap."""
        gravity = self.tuning.gravity * self.tuning.gravity_scale
        for c in range(self._contact_count):
            contact = self._contacts[c]
            nx, ny = contact.nx, contact.ny
            surface = nx * contact.vx + ny * contact.vy
            closing = surface - nx * contact.blend(self._before_vx) - ny * contact.blend(self._before_vy)
            is_impact = contact.normal_force > 0.0 and closing > 20.0 * self._cm
            if is_impact or contact.start_gap < -2.0 * contact.tolerance:
                impact = math.sqrt(max(closing * closing - 2.0 * gravity * ny * contact.start_gap, 0.0))
                rebounds = is_impact and closing > 2.0 * abs(gravity) * self._h
                leaving = impact * self.tuning.bounce_percent / 100.0 if rebounds else 0.0
                change = surface + leaving - nx * contact.blend(self.vx) - ny * contact.blend(self.vy)
                share = contact.share
                a, b = (1.0 - share) / self.mass[contact.first], share / self.mass[contact.second]
                impulse = change / (a * (1.0 - share) + b * share)
                for i in range(contact.first, contact.second + 1):
                    if not self._is_pinned[i]:
                        gain = impulse * (a if i == contact.first else b)
                        self.vx[i], self.vy[i] = self.vx[i] + gain * nx, self.vy[i] + gain * ny
                        # The node's past becomes that of a free flight, so that the impact is not extrapolated.
                        self._before_vx[i], self._before_vy[i] = self.vx[i], self.vy[i] - gravity * self._h
                        self._before_x[i] = self.x[i] - self.vx[i] * self._h
                        self._before_y[i] = self.y[i] - (self.vy[i] - 0.5 * gravity * self._h) * self._h


class World:
    """Ropes and the obstacles that they meet. Add to either list, or take from it, between steps."""

    def __init__(self, steps_a_second: float) -> None:
        self.ropes: list[Rope] = []
        self.obstacles: list[Obstacle] = []
        self.step_hz, self.steps = steps_a_second, 0.0
        # The time not yet stepped, as a share of a step. For smooth drawing, go this far from `last_x` to `x`.
        self.blend = 0.0

    def advance(self, seconds: float) -> None:
        """Takes the steps that fit in a frame. Of a frame longer than a quarter of a second, the rest is dropped."""
        self.blend += _clamp(seconds, 0.0, 0.25) * self.step_hz
        while self.blend > 0.999999:
            self.step()
            self.blend = max(self.blend - 1.0, 0.0)

    def step(self) -> None:
        for rope in self.ropes:
            rope.step(1.0 / self.step_hz, self.steps / self.step_hz, self.obstacles)
        for obstacle in self.obstacles:
            if obstacle.is_moving:
                obstacle.stop()
        self.steps += 1.0
