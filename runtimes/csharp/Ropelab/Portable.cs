// The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
// implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
// collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.

using System;
using System.Collections.Generic;
using static Ropelab.Portable.Common;

namespace Ropelab.Portable {

static class Common {
    public const double Rounder = 6e15; // Adding this and taking it away again rounds a number to a whole one.
    public const double Tiny = 1e-9; // A length in px that is nothing but rounding.
    public const double Sticking = 0.3; // The stiffness of friction that holds, over that of its contact.
    public const int MaxAttempts = 10; // If Newton's method needs more solves than this, the substep is halved.
    public const double ShortestPart = 0.02; // A part of a substep that is not halved again.
    public const double LengthTolerance = 0.002; // How far a link may miss the length that its tension implies.
    public const double FreeHand = 200000.0; // In cm/s²: a hand's greatest pull, as an acceleration of the whole rope.
    public const double GentleHand = 30000.0; // The same near an obstacle.
    public const double Skin = 0.25; // In cm: the least radius that a rope has against obstacles.
    public const double Nudge = 1e-6; // In px. A sweep starts this far up, so that a node right on an edge has a side.
    public const double MendRate = 20.0; // An overlap closes at this rate, in 1/s.
    public const double BuriedDrag = 400.0; // In 1/s: the drag that takes a node out of a solid obstacle.
    public const double SoftDrag = 12.0; // In 1/s: the drag of a soft obstacle.
    public const double SoftRate = 40.0; // In 1/s: the natural frequency of a node in a soft obstacle.
    public static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);
    public static double[] Zeros(int size) => new double[size];
}

/// <summary>The keys of a preset's physics, in the same units. A limit of 0 means none.</summary>
public sealed class Tuning {
    public double NodeMass = 0.05, AirFriction = 0.02, SpringEquilibrium = 20.0, Stiffness = 10000.0, SpringDamping;
    public double TearDistance, TearForce, MinLength, MaxLength, BendStiffness, ShapeHz, ShapeDamping = 0.3;
    public double InheritMotion, TeleportDistance, Radius = 2.0, BouncePercent = 50.0, SurfaceFriction, Gravity = 981.0;
    public double GravityScale = 1.0, Wind, Gust, GustSeconds = 2.0, GustSize = 300.0, PixelsPerMetre = 100.0;
    public int Substeps = 1;
    public bool NodesCollide = true, LinksCollide = true;
    public bool IsElastic; // Links go slack, and never push.
    public bool RestsAsDrawn; // It rests in the shape and at the length that it starts with, and not straight.
    // Each curve is a flat list: along, factor, along, factor.
    public List<double> NodeMassCurve = new List<double>(), RadiusCurve = new List<double>();
    public List<double> AirFrictionCurve = new List<double>(), BendStiffnessCurve = new List<double>();
    public List<double> ShapeHzCurve = new List<double>();

    /// <summary>A curve's factor, from 0 `along` at the first node to 1 at the last. With no points it is 1.</summary>
    public double Factor(List<double> curve, double along) {
        double value = curve.Count == 0 ? 1.0 : curve[1];
        int k = 2;
        while (k < curve.Count && along > curve[k - 2]) {
            double share = (along - curve[k - 2]) / Math.Max(curve[k] - curve[k - 2], 1e-12);
            (value, k) = (value + (curve[k + 1] - value) * Math.Min(share, 1.0), k + 2);
        }
        return value;
    }

    /// <summary>A node's own mass.</summary>
    public double MassAt(double along) => NodeMass * Math.Max(Factor(NodeMassCurve, along), 0.001);

    /// <summary>The speed of the air at a place and a time.</summary>
    public double WindAt(double x, double y, double time) {
        double u = (Wind < 0.0 ? -x : x) / GustSize, v = y / GustSize;
        return Wind + Gust * GustAt(u, v, time / GustSeconds);
    }

    // The mean of three waves that travel downwind. Their lengths have no common measure, so it does not repeat.
    double GustAt(double u, double v, double age) {
        double sum = Wave(u + 0.13 * v - age) + Wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37);
        return (sum + Wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) * (1.0 / 3.0);
    }

    // Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
    double Wave(double cycles) {
        double part = cycles - (cycles + Rounder - Rounder);
        return 8.0 * part * (1.0 - 2.0 * Math.Abs(part));
    }
}

/// <summary>Capsules through some corners. One corner makes a circle, and a closed line a solid polygon.</summary>
public sealed class Obstacle {
    public double Radius;
    public bool IsClosed;
    public bool IsSoft; // It brushes ropes aside and lets them pass.
    public bool IsWall; // It stops even a rope whose nodes do not collide.
    public int BeforeFirst; // The last corner, or in an open line the first.
    // The corners at the end of the next step, at its start, and as first given.
    public double[] X, Y, LastX, LastY;
    double[] ownX, ownY;
    public double Left, Top, Right, Bottom, Travel; // The box that it sweeps, and its furthest move.

    /// <summary>An obstacle at rest.</summary>
    public Obstacle(double[] xs, double[] ys, double rounding, bool closed) {
        (Radius, IsClosed, BeforeFirst) = (rounding, closed, closed ? xs.Length - 1 : 0);
        (X, Y, LastX, LastY) = ((double[])xs.Clone(), (double[])ys.Clone(), (double[])xs.Clone(), (double[])ys.Clone());
        (ownX, ownY) = ((double[])xs.Clone(), (double[])ys.Clone());
        Stop();
    }

    /// <summary>In the next step it sweeps to this pose: its corners as first given, turned and then shifted.</summary>
    public void MoveTo(double toX, double toY, double cosine, double sine) {
        for (int k = 0; k < X.Length; k++) {
            X[k] = toX + (ownX[k] * cosine - ownY[k] * sine);
            Y[k] = toY + (ownX[k] * sine + ownY[k] * cosine);
            Include(k);
        }
    }

    /// <summary>Ends its move, as a world does after a step. Straight after `MoveTo`, it makes a jump.</summary>
    public void Stop() {
        (Left, Right, Top, Bottom, Travel) = (X[0], X[0], Y[0], Y[0], 0.0);
        for (int k = 0; k < X.Length; k++) {
            (LastX[k], LastY[k]) = (X[k], Y[k]);
            Include(k);
        }
    }

    // Widens the box and the travel for a corner.
    void Include(int k) {
        double px = X[k], py = Y[k], r = Radius;
        (Left, Right) = (Math.Min(Left, px - r), Math.Max(Right, px + r));
        (Top, Bottom) = (Math.Min(Top, py - r), Math.Max(Bottom, py + r));
        Travel = Math.Max(Travel, Math.Abs(px - LastX[k]) + Math.Abs(py - LastY[k]));
    }
}

/// <summary>A node against an obstacle's edge, or a link against a corner. Take the obstacle's part from the rope's,
/// and either is a segment from p to q that must keep away from the origin.</summary>
sealed class Contact {
    public int First, Second; // The link's nodes, or one node twice.
    public double X, Y, Ex, Ey, Vx, Vy; // The corner, the edge that leads back from it, and their velocity.
    // The corners of the outline that the segment sweeps: p and q now, and then q and p at the start of the substep.
    public double[] Xs, Ys;
    // Its nearest point: how far along, how far away and in which direction, and where it was at the start.
    public double Share, Distance, Nx, Ny, StartX, StartY;
    // The distance to keep, a shorter one that counts as passing through, and the distance to spare.
    public double Reach, Core, Gap, StartGap, Tolerance;
    public bool HasCrossed;
    // The forces, the limit of friction, and for the solve in hand the spring and its forces before any limit.
    public double NormalForce, Friction, Limit, Stiffness, TrialNormal, TrialFriction;
    public double Rise, Slip; // The correction's move along the normal and along the surface.

    public Contact() { (Xs, Ys) = (Zeros(4), Zeros(4)); }

    /// <summary>Takes corner `b` and the edge back to `a`, a share of the way through the step.</summary>
    public void Place(Obstacle obstacle, int a, int b, double when) {
        double[] x0 = obstacle.LastX, y0 = obstacle.LastY, x1 = obstacle.X, y1 = obstacle.Y;
        (X, Y) = (x0[b] + (x1[b] - x0[b]) * when, y0[b] + (y1[b] - y0[b]) * when);
        (Ex, Ey) = (x0[a] + (x1[a] - x0[a]) * when - X, y0[a] + (y1[a] - y0[a]) * when - Y);
    }

    /// <summary>Finds the segment and its nearest point, for nodes at these places.</summary>
    public void Locate(double[] nodeX, double[] nodeY) {
        double qx = nodeX[Second] - X, qy = nodeY[Second] - Y;
        double px = nodeX[First] - X - (First == Second ? Ex : 0.0);
        double py = nodeY[First] - Y - (First == Second ? Ey : 0.0);
        double dx = qx - px, dy = qy - py;
        Share = Clamp(-(px * dx + py * dy) / Math.Max(dx * dx + dy * dy, Tiny), 0.0, 1.0);
        double rx = px + dx * Share, ry = py + dy * Share;
        Xs[0] = px; Ys[0] = py; Distance = Math.Max(Math.Sqrt(rx * rx + ry * ry), Tiny);
        Xs[1] = qx; Ys[1] = qy; Nx = rx / Distance; Ny = ry / Distance;
    }

    /// <summary>Finds the normal and the gap. After passing through, they are those of the side that was hit.</summary>
    public void Measure(double[] nodeX, double[] nodeY) {
        Locate(nodeX, nodeY);
        double px = Xs[0], py = Ys[0], qx = Xs[1], qy = Ys[1], x0 = StartX, y0 = StartY;
        double dx = Nx * Distance - x0, dy = Ny * Distance - y0, far = x0 * x0 + y0 * y0;
        // However the segment has turned, it has crossed the origin if the outline that it swept encloses that.
        bool isBehind = px * x0 + py * y0 <= 0.0 || qx * x0 + qy * y0 <= 0.0;
        HasCrossed = isBehind && (Cuts(0, 1) != Cuts(1, 2)) != (Cuts(2, 3) != Cuts(3, 0));
        // Or else its nearest point may have met the core on the way.
        double closing = -x0 * dx - y0 * dy, clear = far - Core * Core;
        double square = closing * closing - (dx * dx + dy * dy) * clear;
        if (HasCrossed) {
            double ux = qx - px, uy = qy - py, side = px * qy > py * qx ? -1.0 : 1.0;
            double size = Math.Max(Math.Sqrt(ux * ux + uy * uy), Tiny) * side;
            (Nx, Ny) = (uy / size, -ux / size);
        } else if (square > 0.0 && closing + Math.Sqrt(square) > clear) {
            double hit = clear / (closing + Math.Sqrt(square));
            (Nx, Ny, HasCrossed) = ((x0 + dx * hit) / Core, (y0 + dy * hit) / Core, true);
        }
        Gap = Nx * (x0 + dx) + Ny * (y0 + dy) - Reach;
        Share = First < Second ? Share : 0.0;
    }

    /// <summary>Whether a side cuts the +x axis, as an odd number do if they enclose the origin.</summary>
    public bool Cuts(int a, int b) {
        double ya = Ys[a], yb = Ys[b];
        return (ya > 0.0) != (yb > 0.0) && (Xs[a] * yb > Xs[b] * ya) == (yb > 0.0);
    }

    /// <summary>The friction after a share of the correction.</summary>
    public double FrictionAt(double part) => Clamp(TrialFriction - Sticking * Stiffness * Slip * part, -Limit, Limit);

    /// <summary>The value at the contact of something that each node has.</summary>
    public double Blend(double[] values) => values[First] + (values[Second] - values[First]) * Share;
}

/// <summary>A chain of point masses. Lengths are px, and y points down unless gravity is below 0.</summary>
public sealed class Rope {
    public Tuning Tuning;
    public int Count;
    public double[] X, Y, Vx, Vy; // Each node's position and velocity. Change them through the calls below.
    public double[] LastX, LastY; // Each node's position before the latest step.
    public double[] Mass, Radius, Drag; // With the weight that the node carries.
    public double[] ForceX, ForceY; // Steady, in kg px/s². Call `Wake` after a change.
    // Link i joins nodes i and i + 1. Its tension is in kg px/s².
    public double[] Tension;
    public bool[] Intact;
    public double[] DrawnX, DrawnY; // Each link as drawn. Call `Retune` after a change.
    public double ReelSpeed, ReelScale = 1.0; // In px/s, and the factor on each link's rest length.
    public bool IsAsleep; // A rope that has been still for a second is not stepped.
    public bool IsClamped; // A pin on the first node holds its direction too, by `BendStiffness`.
    // Whether a link tore in the latest step, and which.
    public bool HasTorn;
    public int TornLink;
    // The latest step's linear solves, and whether they ran out.
    public int Solves;
    public bool WasHeldBack;
    public int MaxSolves = 100; // After this many for each substep, the rest of a step is taken in one piece.
    // What holds each node and where, and the weight on it.
    bool[] isPinned, isPulled;
    double[] goalX, goalY, weightMass, weightRadius, weightDrag;
    double[] restX, restY, restLength, kinkStiffness, shapeRate; // Each link at rest, and its springs.
    double swayMass, slackBelow, cm, totalLength; // A shape spring's mass, a taut link's least pull, and a cm in px.
    double rootCos = 1.0, rootSin, rootFlip = 1.0, goalCos = 1.0, goalSin; // The root's frame, now and next.
    // The rope's share of the root's turn and move, and the spin that is left.
    double turnCos, turnSin, inherited, rootSpin;
    // The state one substep ago, and that substep's length, which is 0 after a sudden change.
    double[] beforeX, beforeY, beforeVx, beforeVy, stretchBefore, stretch;
    double smoothSeconds, calmSeconds, sparedSeconds;
    // The step's length and start, and the substep's length, 1/tau, span as shares of the step, and reel scale.
    double duration, startTime, h, rate, shareFrom, shareTo, nextScale, linkStiffness;
    double[] nextX, nextY, baseX, baseY, pushX, pushY, inertia, nextStretch, nextTension, neutral, length, dirX, dirY;
    bool[] isTaut;
    // Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
    double[] dxx, dxy, dyy, uxx, uxy, uyx, uyy, farRe, farIm, rx, ry;
    double work, taken; // The forces' work over a correction, and the share of it that was taken.
    // Used again in each substep, so as to make no garbage. One is always spare.
    List<Contact> contacts = new List<Contact>();
    int contactCount;
    double leeway; // How far a node may move before `contacts` is out of date.
    // The latest contact force on each node and link in turn, and where each node's sweep starts.
    double[] warmX, warmY, fromX, fromY;

    /// <summary>A rope at rest, with a node at each of these points.</summary>
    public Rope(Tuning ropeTuning, double[] xs, double[] ys) {
        int n = xs.Length;
        (Tuning, Count, X, Y, Vx, Vy) = (ropeTuning, n, (double[])xs.Clone(), (double[])ys.Clone(), Zeros(n), Zeros(n));
        (LastX, LastY, Mass, Radius, Drag) = ((double[])xs.Clone(), (double[])ys.Clone(), Zeros(n), Zeros(n), Zeros(n));
        (ForceX, ForceY, Tension, Intact) = (Zeros(n), Zeros(n), Zeros(n), new bool[n]);
        (DrawnX, DrawnY, isPinned, isPulled) = (Zeros(n), Zeros(n), new bool[n], new bool[n]);
        (goalX, goalY, weightMass, weightRadius, weightDrag) = (Zeros(n), Zeros(n), Zeros(n), Zeros(n), Zeros(n));
        (restX, restY, restLength, kinkStiffness, shapeRate) = (Zeros(n), Zeros(n), Zeros(n), Zeros(n), Zeros(n));
        (beforeX, beforeY, beforeVx, beforeVy, stretchBefore) = (Zeros(n), Zeros(n), Zeros(n), Zeros(n), Zeros(n));
        (stretch, nextX, nextY, baseX, baseY) = (Zeros(n), Zeros(n), Zeros(n), Zeros(n), Zeros(n));
        (pushX, pushY, inertia, nextStretch, nextTension) = (Zeros(n), Zeros(n), Zeros(n), Zeros(n), Zeros(n));
        (neutral, length, dirX, dirY, isTaut) = (Zeros(n), Zeros(n), Zeros(n), Zeros(n), new bool[n]);
        (dxx, dxy, dyy) = (Zeros(n + 2), Zeros(n + 2), Zeros(n + 2));
        (uxx, uxy, uyx, uyy, farRe) = (Zeros(n + 2), Zeros(n + 2), Zeros(n + 2), Zeros(n + 2), Zeros(n + 2));
        (farIm, rx, ry, warmX, warmY) = (Zeros(n + 2), Zeros(n + 2), Zeros(n + 2), Zeros(2 * n), Zeros(2 * n));
        (fromX, fromY) = (Zeros(n), Zeros(n));
        for (int i = 0; i < n - 1; i++) {
            (DrawnX[i], DrawnY[i], Intact[i]) = (xs[i + 1] - xs[i], ys[i + 1] - ys[i], true);
        }
        contacts.Add(new Contact());
        Retune();
        Restart();
    }

    /// <summary>Call this after a change to `Tuning`.</summary>
    public void Retune() {
        for (int i = 0; i < Count; i++) SetWeight(i, weightMass[i], weightRadius[i], weightDrag[i]);
        double links = (double)Count - 1.0, omega = 2.0 * Math.PI * Tuning.ShapeHz;
        (cm, totalLength, swayMass) = (Tuning.PixelsPerMetre / 100.0, 0.0, 1e20);
        slackBelow = Tuning.IsElastic ? 0.0 : -double.PositiveInfinity;
        for (int i = 0; i < Count - 1; i++) {
            int model = Tuning.RestsAsDrawn ? i : 0;
            double ex = DrawnX[model], ey = DrawnY[model];
            double size = Math.Max(Math.Sqrt(ex * ex + ey * ey), Tiny);
            double rest = Tuning.RestsAsDrawn ? size : Tuning.SpringEquilibrium;
            (restX[i], restY[i]) = (ex / size * rest, size > Tiny ? ey / size * rest : rest);
            (restLength[i], totalLength) = (rest, totalLength + rest);
            double metres = Math.Max(rest / Tuning.PixelsPerMetre, 0.01);
            double bending = Tuning.BendStiffness * Tuning.Factor(Tuning.BendStiffnessCurve, (double)i / links);
            kinkStiffness[i] = Math.Min(bending / (metres * metres), 1e9);
            shapeRate[i] = omega * Tuning.Factor(Tuning.ShapeHzCurve, ((double)i + 0.5) / links);
        }
        // Shooting finds springs whose slowest sway is `ShapeHz`: with 1 at the tip, the sway must be 0 at the root.
        for (int turn = 0; turn < (omega > 0.0 ? 12 : 0); turn++) {
            double shear = 0.0, fall = 0.0;
            for (int i = Count - 1; i >= 1; i--) {
                shear += Tuning.MassAt((double)i / links) * (1.0 - fall);
                fall += shear / swayMass;
            }
            swayMass *= fall;
        }
    }

    /// <summary>Call this after writing to positions or velocities, so that the change is not extrapolated.</summary>
    public void Restart() {
        for (int i = 0; i < Count - 1; i++) {
            double ex = X[i + 1] - X[i], ey = Y[i + 1] - Y[i];
            double extra = Math.Sqrt(ex * ex + ey * ey) - restLength[i] * ReelScale;
            stretch[i] = Intact[i] ? extra : 0.0;
            Tension[i] = Tuning.Stiffness * Math.Max(stretch[i], slackBelow);
        }
        smoothSeconds = 0.0;
        Wake();
    }

    public void Wake() { (IsAsleep, calmSeconds) = (false, 0.0); }

    /// <summary>Hangs a weight on a node, in place of any other. All zeros take it off.</summary>
    public void SetWeight(int node, double kg, double ballRadius, double ballDrag) {
        double place = (double)node / Math.Max((double)Count - 1.0, 1.0);
        (weightMass[node], weightRadius[node], weightDrag[node]) = (kg, ballRadius, ballDrag);
        Mass[node] = Tuning.MassAt(place) + kg;
        Radius[node] = Math.Max(ballRadius, Tuning.Radius * Tuning.Factor(Tuning.RadiusCurve, place));
        Drag[node] = Tuning.AirFriction * Tuning.Factor(Tuning.AirFrictionCurve, place) + ballDrag;
        Wake();
    }

    /// <summary>Holds a node at a point, which it reaches in the next step. Call it again to move it.</summary>
    public void Pin(int node, double toX, double toY) {
        if (!isPinned[node]) Release(node);
        SetGoal(node, toX, toY);
        isPinned[node] = true;
    }

    /// <summary>Draws a node to a point as a hand would: with limited force, so never through an obstacle.</summary>
    public void Pull(int node, double toX, double toY) {
        isPulled[node] = !isPinned[node];
        if (isPulled[node]) SetGoal(node, toX, toY);
    }

    /// <summary>Ends a pin or a pull.</summary>
    public void Release(int node) {
        (isPinned[node], isPulled[node], smoothSeconds) = (false, false, 0.0);
        Wake();
    }

    public void Cut(int link) {
        (Intact[link], Tension[link], stretch[link], smoothSeconds) = (false, 0.0, 0.0, 0.0);
        Wake();
    }

    /// <summary>Changes a node's velocity and its past alike, so that a change in every step damps nothing.</summary>
    public void AddVelocity(int node, double dvx, double dvy) {
        (Vx[node], Vy[node]) = (Vx[node] + dvx, Vy[node] + dvy);
        (beforeVx[node], beforeVy[node]) = (beforeVx[node] + dvx, beforeVy[node] + dvy);
        beforeX[node] -= dvx * smoothSeconds;
        beforeY[node] -= dvy * smoothSeconds;
        Wake();
    }

    /// <summary>Moves a node and its pin at once, and keeps its velocity.</summary>
    public void Shift(int node, double dx, double dy) {
        (X[node], Y[node]) = (X[node] + dx, Y[node] + dy);
        (LastX[node], LastY[node]) = (LastX[node] + dx, LastY[node] + dy);
        (beforeX[node], beforeY[node]) = (beforeX[node] + dx, beforeY[node] + dy);
        SetGoal(node, goalX[node] + dx, goalY[node] + dy);
    }

    void SetGoal(int node, double toX, double toY) {
        if (toX != goalX[node] || toY != goalY[node]) Wake();
        (goalX[node], goalY[node]) = (toX, toY);
    }

    /// <summary>Says how the root already stands, for a rope that was made turned or mirrored.</summary>
    public void SetRoot(double cosine, double sine, bool mirrored) {
        (rootCos, rootSin, rootFlip) = (cosine, sine, mirrored ? -1.0 : 1.0);
        (goalCos, goalSin) = (cosine, sine);
    }

    /// <summary>In the next step the rest shape turns to this angle. Mirroring flips the rope at once.</summary>
    public void TurnRoot(double cosine, double sine, bool mirrored) {
        double c = rootCos, s = rootSin;
        bool flips = mirrored != (rootFlip < 0.0);
        if (flips && Tuning.ShapeHz + Tuning.BendStiffness > 0.0) {
            (turnCos, turnSin, inherited) = (s * s - c * c, -2.0 * c * s, 0.0);
            Carry(true);
        }
        if (flips || cosine != goalCos || sine != goalSin) Wake();
        (goalCos, goalSin, rootFlip) = (cosine, sine, mirrored ? -1.0 : 1.0);
    }

    // Gives the rope its share of the root's move and turn in this step.
    void FollowRoot() {
        double dx = goalX[0] - X[0], dy = goalY[0] - Y[0], limit = Tuning.TeleportDistance;
        bool jumps = isPinned[0] && limit > 0.0 && dx * dx + dy * dy > limit * limit;
        double share = jumps ? 1.0 : Tuning.InheritMotion;
        double c = 1.0 - share + share * (goalCos * rootCos + goalSin * rootSin) + Tiny;
        double s = goalSin * rootCos - goalCos * rootSin;
        double size = Math.Sqrt(c * c + share * s * share * s);
        (turnCos, turnSin, inherited) = (c / size, share * s / size, share);
        (rootCos, rootSin, rootSpin) = (goalCos, goalSin, (1.0 - share) * s / duration);
        if (share > 0.0 && isPinned[0]) Carry(false);
        if (jumps) Halt();
    }

    // Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
    void Carry(bool flips) {
        double c = turnCos, s = turnSin, flip = flips ? -1.0 : 1.0, x0 = X[0], y0 = Y[0];
        double x1 = x0 + (goalX[0] - x0) * inherited, y1 = y0 + (goalY[0] - y0) * inherited;
        for (int i = 0; i < Count; i++) {
            if (i == 0 || !isPinned[i]) {
                double px = X[i] - x0, py = (Y[i] - y0) * flip, ux = Vx[i], uy = Vy[i] * flip;
                double qx = beforeX[i] - x0, qy = (beforeY[i] - y0) * flip;
                double wx = beforeVx[i], wy = beforeVy[i] * flip;
                (X[i], Y[i]) = (x1 + (c * px - s * py), y1 + (s * px + c * py));
                (Vx[i], Vy[i]) = (c * ux - s * uy, s * ux + c * uy);
                (beforeX[i], beforeY[i]) = (x1 + (c * qx - s * qy), y1 + (s * qx + c * qy));
                (beforeVx[i], beforeVy[i]) = (c * wx - s * wy, s * wx + c * wy);
            }
            if (!Intact[i]) break;
        }
    }

    // Stops the rope where it is.
    void Halt() {
        for (int i = 0; i < Count; i++) (LastX[i], LastY[i], Vx[i], Vy[i]) = (X[i], Y[i], 0.0, 0.0);
        smoothSeconds = 0.0;
    }

    /// <summary>Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.</summary>
    public void Step(double seconds, double time, List<Obstacle> obstacles) {
        (duration, startTime) = (seconds, time);
        TakeStep(obstacles);
    }

    void TakeStep(List<Obstacle> obstacles) {
        (HasTorn, WasHeldBack, Solves, leeway) = (false, false, 0, 0.0);
        if (IsAsleep) FindContacts(obstacles);
        if (calmSeconds == 0.0 || ReelSpeed != 0.0 || Tuning.Gust > 0.0) Wake();
        else if (IsAsleep) return;
        for (int i = 0; i < Count; i++) (LastX[i], LastY[i]) = (X[i], Y[i]);
        FollowRoot();
        double scale = ReelScale, total = totalLength > 0.0 ? totalLength : double.PositiveInfinity;
        double low = Math.Min(Math.Max(Tuning.MinLength / total, 0.02), scale);
        double high = Math.Max(Tuning.MaxLength > 0.0 ? Tuning.MaxLength / total : 1000.0, scale);
        double reeled = Clamp(scale + ReelSpeed * duration / total, low, high) - scale, whole = (double)Tuning.Substeps;
        double done = 0.0, part = 1.0;
        while (done < whole) {
            bool isSpent = Solves >= MaxSolves * Tuning.Substeps;
            part = isSpent ? whole - done : Math.Min(part, whole - done);
            (shareFrom, shareTo) = (done / whole, (done + part) / whole);
            (h, nextScale) = (duration * part / whole, scale + reeled * shareTo);
            bool converged = TrySubstep(obstacles) || (leeway > 0.0 && TrySubstep(obstacles));
            if (!converged && !isSpent && part > ShortestPart) {
                (part, smoothSeconds) = (0.5 * part, 0.0);
            } else if (!converged || !Tear()) {
                Commit(converged);
                (done, part) = (done + part, Math.Min(2.0 * part, 1.0));
            }
        }
        (sparedSeconds, IsAsleep) = (Math.Max(sparedSeconds - duration, 0.0), calmSeconds >= 1.0);
        if (IsAsleep) Halt();
    }

    // Returns whether it converged within `leeway`. If a node went further, that is left wider for another try.
    bool TrySubstep(List<Obstacle> obstacles) {
        Predict();
        if (obstacles.Count == 0) return Iterate();
        FindContacts(obstacles);
        bool converged = Iterate();
        double allowed = leeway, square = 0.0;
        for (int i = 0; i < Count; i++) {
            double dx = nextX[i] - fromX[i], dy = nextY[i] - fromY[i];
            square = Math.Max(square, dx * dx + dy * dy);
        }
        leeway = converged && Math.Sqrt(square) > allowed ? 2.0 * Math.Sqrt(square) : 0.0;
        return converged && leeway == 0.0;
    }

    // Newton's method, which usually takes one solve and is more cautious after three. Returns whether it converged.
    bool Iterate() {
        Array.Clear(warmX, 0, warmX.Length);
        Array.Clear(warmY, 0, warmY.Length);
        for (int i = 0; i < Count; i++) if (isPulled[i]) DrawNode(i);
        for (int attempt = 0; attempt < MaxAttempts; attempt++) {
            AssembleLinks(attempt > 2);
            if (Tuning.BendStiffness > 0.0) AssembleBending();
            AssembleContacts(attempt > 2);
            SolveBand();
            SearchLine();
            bool linksAgree = CheckLinks(attempt < 6);
            if (CheckContacts(attempt > 2) && linksAgree) return true;
        }
        return false;
    }

    // The last resort. No node gains much speed, and those of a contact that crossed stay put on its obstacle.
    void HoldBack() {
        for (int i = 0; i < Count; i++) {
            double dx = nextX[i] - X[i], dy = nextY[i] - Y[i], ux = Vx[i], uy = Vy[i];
            double limit = Math.Sqrt(ux * ux + uy * uy) * h + cm;
            double share = isPinned[i] ? 1.0 : limit / Math.Max(Math.Sqrt(dx * dx + dy * dy), limit);
            (nextX[i], nextY[i]) = (X[i] + dx * share, Y[i] + dy * share);
        }
        // Each node that is put back may make a neighbour cross.
        int turn = 0, turns = 1;
        while (turn < turns && turn < Count) {
            for (int n = 0; n < contactCount; n++) {
                Contact c = contacts[n];
                c.Measure(nextX, nextY);
                for (int i = c.First; i < c.Second + 1; i++) {
                    double px = fromX[i] + c.Vx * h, py = fromY[i] + c.Vy * h;
                    bool isPutBack = isPinned[i] || (px == nextX[i] && py == nextY[i]);
                    if (c.HasCrossed && !isPutBack) (nextX[i], nextY[i], turns) = (px, py, turn + 2);
                }
            }
            turn += 1;
        }
        (contactCount, WasHeldBack) = (0, true);
    }

    // Tears the link that is furthest over its limit, and returns whether there was one.
    bool Tear() {
        double strength = Tuning.TearForce * 100.0 * cm, links = (double)Count + 1.0, worst = 1.0;
        if (sparedSeconds > 0.0 || Tuning.TearDistance + strength == 0.0) return false;
        for (int i = 0; i < Count - 1; i++) {
            double size = restLength[i] + nextStretch[i] / nextScale;
            double byLength = Tuning.TearDistance > 0.0 ? size / Tuning.TearDistance : 0.0;
            double strain = Math.Max(byLength, strength > 0.0 ? nextTension[i] / strength : 0.0);
            if (Intact[i] && strain > worst) (worst, TornLink, HasTorn) = (strain, i, true);
        }
        if (HasTorn) {
            // The other links are spared until a wave could have told them that the load has gone.
            double slowing = (0.25 * links * links * Tuning.AirFriction + Tuning.SpringDamping) / Tuning.Stiffness;
            sparedSeconds = 1.5 * links * Math.Sqrt(Tuning.NodeMass / Tuning.Stiffness) + slowing;
            Cut(TornLink);
        }
        return HasTorn;
    }

    // Makes the substep that was tried the rope's state.
    void Commit(bool converged) {
        if (!converged) HoldBack();
        for (int i = 0; i < Count; i++) {
            (beforeX[i], beforeY[i]) = (X[i], Y[i]);
            (beforeVx[i], beforeVy[i], stretchBefore[i]) = (Vx[i], Vy[i], stretch[i]);
            (stretch[i], Tension[i]) = (nextStretch[i], nextTension[i]);
        }
        double fastest = 0.0;
        for (int i = 0; i < Count; i++) {
            double px = nextX[i], py = nextY[i];
            bool isFree = converged && !isPinned[i];
            double ux = isFree ? (px - baseX[i]) * rate : (px - X[i]) / h;
            double uy = isFree ? (py - baseY[i]) * rate : (py - Y[i]) / h;
            (X[i], Y[i], Vx[i], Vy[i], fastest) = (px, py, ux, uy, Math.Max(fastest, ux * ux + uy * uy));
        }
        (ReelScale, smoothSeconds) = (nextScale, converged ? h : 0.0);
        FinishContacts();
        // In cm/s. A rope that touches something never quite stops.
        double calm = contactCount > 0 ? 0.02 : 0.001;
        calmSeconds = Math.Sqrt(fastest) < calm * cm ? calmSeconds + h : 0.0;
    }

    // Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. Apart from links and contacts,
    // the force on the node is `push`, less `inertia` times its way from `base`.
    void Predict() {
        double time = startTime + duration * shareTo, low = slackBelow;
        double ratio = h <= 2.0 * smoothSeconds ? h / smoothSeconds : 0.0;
        double past = ratio * ratio / (1.0 + 2.0 * ratio), steady = Tuning.Wind, gust = Tuning.Gust;
        (rate, contactCount) = ((1.0 + 2.0 * ratio) / (h * (1.0 + ratio)), 0);
        double gravity = Tuning.Gravity * Tuning.GravityScale, lift = Tuning.Gravity * (Tuning.GravityScale - 1.0);
        // Damping acts as a stiffer spring, whose rest length is shifted by `neutral`.
        linkStiffness = Tuning.Stiffness + Tuning.SpringDamping * rate;
        double damped = 1.0 - Tuning.Stiffness / linkStiffness, remaining = (1.0 - shareTo) / (1.0 - shareFrom);
        for (int i = 0; i < Count; i++) {
            double px = X[i], py = Y[i], ux = Vx[i], uy = Vy[i], m = Mass[i];
            double wind = gust > 0.0 ? Tuning.WindAt(px, py, time) : steady;
            double fx = ForceX[i] + Drag[i] * wind, fy = ForceY[i] - weightMass[i] * lift;
            pushX[i] = fx + m * (ux + (ux - beforeVx[i]) * past) * rate;
            pushY[i] = fy + m * ((uy + (uy - beforeVy[i]) * past) * rate + gravity);
            inertia[i] = (m * rate + Drag[i]) * rate;
            (baseX[i], baseY[i]) = (px + (px - beforeX[i]) * past, py + (py - beforeY[i]) * past);
            (nextX[i], nextY[i]) = (px + ux * h, py + uy * h);
            if (isPinned[i]) {
                double gx = goalX[i], gy = goalY[i];
                (nextX[i], nextY[i]) = (gx - (gx - px) * remaining, gy - (gy - py) * remaining);
            }
            double now = stretch[i], old = stretchBefore[i];
            double trend = damped > 0.0 ? Math.Max(now, low) * (1.0 + past) - Math.Max(old, low) * past : 0.0;
            (neutral[i], nextTension[i]) = (Math.Max(trend, low) * damped, Tension[i]);
            isTaut[i] = Intact[i] && (low < 0.0 || now >= -0.02 * restLength[i]);
        }
    }

    // Draws a pulled node its share of the way to its goal, by a spring of limited force.
    void DrawNode(int i) {
        double share = (shareTo - shareFrom) / (1.0 - shareFrom), kg = 0.0;
        for (int j = 0; j < Count; j++) kg += Mass[j];
        double limit = kg * cm * (contactCount > 0 ? GentleHand : FreeHand);
        double byLength = Tuning.Stiffness * (Tuning.TearDistance - Tuning.SpringEquilibrium);
        double toTear = Tuning.TearForce > 0.0 ? Tuning.TearForce * 100.0 * cm : byLength;
        double dx = (goalX[i] - X[i]) * share, dy = (goalY[i] - Y[i]) * share;
        double k = Math.Max(limit, 3.0 * toTear) / Math.Max(Math.Sqrt(dx * dx + dy * dy), cm);
        pushX[i] += k * (X[i] + dx - baseX[i]);
        pushY[i] += k * (Y[i] + dy - baseY[i]);
        inertia[i] += k;
    }

    // Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing.
    void AssembleLinks(bool isLate) {
        double k = linkStiffness, hz = Tuning.ShapeHz;
        double clamped = IsClamped && isPinned[0] ? 2.0 * kinkStiffness[0] : 0.0;
        double kxx = 0.0, kxy = 0.0, kyy = 0.0, fx = 0.0, fy = 0.0;
        for (int i = 0; i < Count; i++) {
            double px = nextX[i], py = nextY[i], m = inertia[i];
            double sxx = m + kxx, sxy = kxy, syy = m + kyy, sx = pushX[i] - fx, sy = pushY[i] - fy;
            if (isTaut[i]) {
                double ex = nextX[i + 1] - px, ey = nextY[i + 1] - py;
                double size = Math.Max(Math.Sqrt(ex * ex + ey * ey), Tiny), rest = restLength[i] * nextScale;
                double nx = ex / size, ny = size > Tiny ? ey / size : 1.0;
                // Late in Newton's method a link that pushes is stiff sideways too, so that it cannot buckle far.
                double pulling = isLate ? Math.Abs(nextTension[i]) : nextTension[i];
                double sideways = rest > 0.0 ? Clamp(pulling / size, 0.0, k) : Tuning.Stiffness;
                double along = k - sideways, force = k * (size - rest - neutral[i]);
                (kxx, kxy, kyy) = (sideways + along * nx * nx, along * nx * ny, sideways + along * ny * ny);
                (fx, fy, length[i], dirX[i], dirY[i]) = (force * nx, force * ny, size, nx, ny);
            } else {
                kxx = kxy = kyy = fx = fy = 0.0;
            }
            if ((hz > 0.0 || i == 0) && Intact[i]) {
                // A damped spring draws the link to its rest vector in the root's frame. A clamp stiffens the first.
                double ax = restX[i] * rootFlip * nextScale, ay = restY[i] * nextScale;
                double gx = ax * rootCos - ay * rootSin, gy = ax * rootSin + ay * rootCos;
                double ex = nextX[i + 1] - px, ey = nextY[i + 1] - py, omega = shapeRate[i];
                double ux = (ex - (baseX[i + 1] - baseX[i])) * rate + rootSpin * gy;
                double uy = (ey - (baseY[i + 1] - baseY[i])) * rate - rootSpin * gx;
                double spring = swayMass * omega * omega + (i == 0 ? clamped : 0.0);
                double damper = 2.0 * Tuning.ShapeDamping * swayMass * omega;
                (fx, fy) = (fx + (spring * (ex - gx) + damper * ux), fy + (spring * (ey - gy) + damper * uy));
                (kxx, kyy) = (kxx + (spring + damper * rate), kyy + (spring + damper * rate));
            }
            (dxx[i], dxy[i], dyy[i]) = (sxx + kxx, sxy + kxy, syy + kyy);
            (uxx[i], uxy[i], uyx[i], uyy[i]) = (-kxx, -kxy, -kxy, -kyy);
            (rx[i], ry[i]) = (sx + fx - m * (px - baseX[i]), sy + fy - m * (py - baseY[i]));
        }
    }

    // A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
    // ratio at rest. That is linear in the positions.
    void AssembleBending() {
        for (int i = 1; i < Count - 1; i++) {
            int g = i - 1, j = i + 1;
            double k = Intact[g] && Intact[i] ? kinkStiffness[i] : 0.0;
            double ax = restX[g], ay = restY[g], bx = restX[i], by = restY[i];
            double square = Math.Max(ax * ax + ay * ay, Tiny);
            double re = square > Tiny ? (ax * bx + ay * by) / square : 1.0;
            double im = (ax * by - ay * bx) / square * rootFlip;
            double ex = nextX[i] - nextX[g], ey = nextY[i] - nextY[g];
            double fx = k * (re * ex - im * ey - (nextX[j] - nextX[i]));
            double fy = k * (re * ey + im * ex - (nextY[j] - nextY[i]));
            double tx = re * fx + im * fy, ty = re * fy - im * fx, turned = k * (re * re + im * im);
            double before = turned + k * re, after = k + k * re;
            (rx[g], ry[g]) = (rx[g] + tx, ry[g] + ty);
            (rx[i], ry[i]) = (rx[i] - (tx + fx), ry[i] - (ty + fy));
            (rx[j], ry[j]) = (rx[j] + fx, ry[j] + fy);
            (dxx[g], dyy[g]) = (dxx[g] + turned, dyy[g] + turned);
            (dxx[i], dyy[i]) = (dxx[i] + (before + after), dyy[i] + (before + after));
            (dxx[j], dyy[j]) = (dxx[j] + k, dyy[j] + k);
            (uxx[g], uyy[g]) = (uxx[g] - before, uyy[g] - before);
            (uxx[i], uyy[i]) = (uxx[i] - after, uyy[i] - after);
            (uxy[g], uyx[g]) = (uxy[g] - k * im, uyx[g] + k * im);
            (uxy[i], uyx[i]) = (uxy[i] - k * im, uyx[i] + k * im);
            (farRe[g], farIm[g]) = (k * re, -k * im);
        }
    }

    // Takes each link's tension from the solve, and returns whether every link's length agrees with it.
    bool CheckLinks(bool maySlacken) {
        bool agrees = true;
        for (int i = 0; i < Count - 1; i++) {
            double ex = nextX[i + 1] - nextX[i], ey = nextY[i + 1] - nextY[i];
            double size = Math.Sqrt(ex * ex + ey * ey), rest = restLength[i] * nextScale;
            double tolerance = LengthTolerance * Math.Max(size, cm);
            if (isTaut[i]) {
                double dx = rx[i + 1] - rx[i], dy = ry[i + 1] - ry[i];
                double solved = length[i] + dirX[i] * dx + dirY[i] * dy;
                double whole = linkStiffness * (solved - rest - neutral[i]);
                double force = nextTension[i] + (whole - nextTension[i]) * taken;
                (nextStretch[i], nextTension[i]) = (solved - rest, Math.Max(force, slackBelow));
                if (force < slackBelow && maySlacken) isTaut[i] = false;
                agrees = agrees && isTaut[i] && Math.Abs(size - solved) <= tolerance;
            } else {
                (nextStretch[i], nextTension[i]) = (Intact[i] ? size - rest : 0.0, 0.0);
                double allowed = neutral[i] + tolerance * Math.Sqrt(Math.Min(inertia[i] / linkStiffness, 1.0));
                isTaut[i] = Intact[i] && size - rest > allowed;
                agrees = agrees && !isTaut[i];
            }
        }
        return agrees;
    }

    // Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
    void SolveBand() {
        bool bends = Tuning.BendStiffness > 0.0;
        double sum = 0.0;
        for (int i = 0; i < Count; i++) {
            // The diagonal block gives way to its inverse, which is 0 for a pinned node.
            double a = dxx[i], b = dxy[i], d = dyy[i], fx = rx[i], fy = ry[i];
            double inverse = isPinned[i] ? 0.0 : 1.0 / Math.Max(a * d - b * b, 1e-16 * a * d);
            double ixx = d * inverse, ixy = -b * inverse, iyy = a * inverse;
            double pxx = uxx[i], pxy = uxy[i], pyx = uyx[i], pyy = uyy[i];
            double gxx = ixx * pxx + ixy * pyx, gxy = ixx * pxy + ixy * pyy;
            double gyx = ixy * pxx + iyy * pyx, gyy = ixy * pxy + iyy * pyy;
            double zx = ixx * fx + ixy * fy, zy = ixy * fx + iyy * fy;
            int j = i + 1, k = i + 2;
            (dxx[i], dxy[i], dyy[i], sum) = (ixx, ixy, iyy, sum + (fx * zx + fy * zy));
            (dxx[j], dyy[j]) = (dxx[j] - (pxx * gxx + pyx * gyx), dyy[j] - (pxy * gxy + pyy * gyy));
            dxy[j] -= pxx * gxy + pyx * gyy;
            (rx[j], ry[j]) = (rx[j] - (pxx * zx + pyx * zy), ry[j] - (pxy * zx + pyy * zy));
            if (bends) {
                double re = farRe[i], im = farIm[i];
                double hxx = ixx * re + ixy * im, hxy = ixy * re - ixx * im;
                double hyx = ixy * re + iyy * im, hyy = iyy * re - ixy * im;
                (uxx[j], uxy[j]) = (uxx[j] - (pxx * hxx + pyx * hyx), uxy[j] - (pxx * hxy + pyx * hyy));
                (uyx[j], uyy[j]) = (uyx[j] - (pxy * hxx + pyy * hyx), uyy[j] - (pxy * hxy + pyy * hyy));
                (dxx[k], dyy[k]) = (dxx[k] - (re * hxx + im * hyx), dyy[k] - (re * hyy - im * hxy));
                dxy[k] -= re * hxy + im * hyy;
                (rx[k], ry[k]) = (rx[k] - (re * zx + im * zy), ry[k] - (re * zy - im * zx));
            }
        }
        double dx = 0.0, dy = 0.0;
        for (int i = Count - 1; i >= 0; i--) {
            double fx = rx[i] - uxx[i] * dx - uxy[i] * dy;
            double fy = ry[i] - uyx[i] * dx - uyy[i] * dy;
            if (bends) {
                fx -= farRe[i] * rx[i + 2] - farIm[i] * ry[i + 2];
                fy -= farIm[i] * rx[i + 2] + farRe[i] * ry[i + 2];
            }
            (dx, dy) = (dxx[i] * fx + dxy[i] * fy, dxy[i] * fx + dyy[i] * fy);
            (rx[i], ry[i]) = (dx, dy);
            (nextX[i], nextY[i]) = (nextX[i] + dx, nextY[i] + dy);
        }
        (work, taken, Solves) = (sum, 1.0, Solves + 1);
    }

    // Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
    void FindContacts(List<Obstacle> obstacles) {
        double left = X[0], right = X[0], top = Y[0], bottom = Y[0], margin = 0.0, square = 0.0;
        double start = shareFrom, up = Tuning.Gravity < 0.0 ? Nudge : -Nudge;
        for (int i = 0; i < Count; i++) {
            // The first substep sweeps from where the rope was before its root carried it.
            double px = start > 0.0 ? X[i] : LastX[i], py = start > 0.0 ? Y[i] : LastY[i];
            double dx = nextX[i] - px, dy = nextY[i] - py;
            (fromX[i], fromY[i]) = (px + 0.3 * Nudge, py + up);
            (left, right, top) = (Math.Min(left, px), Math.Max(right, px), Math.Min(top, py));
            bottom = Math.Max(bottom, py);
            (margin, square) = (Math.Max(margin, Radius[i]), Math.Max(square, dx * dx + dy * dy));
        }
        leeway = IsAsleep ? 0.0 : Math.Max(leeway, 1.25 * Math.Sqrt(square) + 3.0 * cm);
        margin += Math.Max(leeway, cm);
        foreach (var obstacle in obstacles) {
            bool isLevel = obstacle.Top < bottom + margin && obstacle.Bottom > top - margin;
            bool isNear = isLevel && obstacle.Left < right + margin && obstacle.Right > left - margin;
            if (isNear && !IsAsleep && (Tuning.NodesCollide || obstacle.IsWall)) Meet(obstacle);
            else if (isNear && Tuning.NodesCollide && obstacle.Travel > 0.0) calmSeconds = 0.0;
        }
    }

    // Lists one obstacle's contacts with each node and the link before it. None from `clear` on is buried so far.
    void Meet(Obstacle obstacle) {
        double[] xs = obstacle.X, ys = obstacle.Y;
        double margin = leeway + obstacle.Radius + obstacle.Travel;
        int span = Tuning.LinksCollide && !obstacle.IsWall ? 1 : 0, clear = 0;
        for (int i = 0; i < Count; i++) {
            int g = i > clear && Intact[i - 1] ? i - span : i;
            double px = fromX[g], py = fromY[g], qx = fromX[i], qy = fromY[i], r = Radius[i] + margin;
            double x0 = Math.Min(px, qx) - r, x1 = Math.Max(px, qx) + r, y0 = Math.Min(py, qy) - r;
            double y1 = Math.Max(py, qy) + r;
            bool isNear = y0 < obstacle.Bottom && y1 > obstacle.Top && x0 < obstacle.Right && x1 > obstacle.Left;
            clear = isNear && Expel(i, obstacle) ? i + 1 : clear;
            if (isNear && i >= clear && !obstacle.IsSoft) {
                for (int b = 0; b < xs.Length; b++) {
                    int a = b > 0 ? b - 1 : obstacle.BeforeFirst;
                    bool isBeside = (xs[a] < x1 || xs[b] < x1) && (xs[a] > x0 || xs[b] > x0);
                    bool isLevel = (ys[a] < y1 || ys[b] < y1) && (ys[a] > y0 || ys[b] > y0);
                    if (isBeside && isLevel && (a != b || xs.Length == 1)) AddContact(i, i, obstacle, a, b);
                    if (g < i && xs[b] > x0 && xs[b] < x1 && ys[b] > y0 && ys[b] < y1) AddContact(g, i, obstacle, a, b);
                }
            }
        }
    }

    void AddContact(int first, int second, Obstacle obstacle, int a, int b) {
        Contact c = contacts[contactCount];
        (c.First, c.Second) = (first, second);
        c.Place(obstacle, a, b, shareFrom);
        c.Locate(fromX, fromY);
        bool isBetweenBalls = first != second && Math.Min(weightRadius[first], weightRadius[second]) > 0.0;
        double thinner = isBetweenBalls ? Tuning.Radius : Math.Min(Radius[first], Radius[second]);
        double own = Math.Max(thinner, Skin * cm), px = c.Xs[0], py = c.Ys[0], qx = c.Xs[1], qy = c.Ys[1];
        double apart = c.Distance, reach = own + obstacle.Radius, x0 = c.X, y0 = c.Y, ex = c.Ex, ey = c.Ey;
        // A corner neither levers a link off its own pin, nor holds in one that was laid across the edge.
        double u = px * ey - py * ex, v = qx * ey - qy * ex, w = px * qy - py * qx;
        bool isAcross = first != second && u * v < 0.0 && w * (w - u + v) < 0.0;
        bool atFirst = isPinned[first] && (isPinned[second] || px * px + py * py < reach * reach);
        bool atSecond = isPinned[second] && qx * qx + qy * qy < reach * reach;
        if (isAcross || atFirst || atSecond || apart > reach + leeway + obstacle.Travel) return;
        c.Xs[2] = qx; c.Ys[2] = qy; c.StartX = c.Nx * apart; c.StartY = c.Ny * apart;
        c.Xs[3] = px; c.Ys[3] = py; c.StartGap = apart - reach; c.Core = Math.Min(reach - 0.75 * own, 0.999 * apart);
        c.Place(obstacle, a, b, shareTo);
        double back = first == second ? 1.0 - c.Share : 0.0;
        (c.Vx, c.Vy) = ((c.X - x0 + (c.Ex - ex) * back) / h, (c.Y - y0 + (c.Ey - ey) * back) / h);
        c.Reach = Math.Min(reach, apart + MendRate * h * Math.Max(reach - apart, 3.0 * Skin * cm));
        c.Tolerance = Clamp(0.05 * own, 0.025 * cm, 0.1 * cm);
        // A node is moved out of an overlap and not pushed, which would give it speed and friction.
        double mend = first == second ? Math.Max(c.Reach - apart, 0.0) : 0.0;
        (baseX[first], baseY[first]) = (baseX[first] + c.Nx * mend, baseY[first] + c.Ny * mend);
        c.Measure(nextX, nextY);
        // A contact that touches takes over the force that its node or link had.
        int slot = first + second;
        bool touches = Math.Min(c.StartGap, c.Gap) < 2.0 * c.Tolerance && c.Gap < own;
        double fx = warmX[slot], fy = warmY[slot], grip = Tuning.SurfaceFriction;
        c.NormalForce = touches ? Math.Max(fx * c.Nx + fy * c.Ny, 0.0) : 0.0;
        c.Friction = Clamp(fy * c.Nx - fx * c.Ny, -grip * c.NormalForce, grip * c.NormalForce);
        warmX[slot] -= c.NormalForce * c.Nx - c.Friction * c.Ny;
        warmY[slot] -= c.NormalForce * c.Ny + c.Friction * c.Nx;
        contactCount += 1;
        if (contactCount == contacts.Count) contacts.Add(new Contact());
    }

    // If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
    bool Expel(int i, Obstacle obstacle) {
        double px = fromX[i], py = fromY[i], r = obstacle.IsSoft ? Radius[i] : 0.0;
        bool isLevel = py + r >= obstacle.Top && py - r <= obstacle.Bottom;
        if (!isLevel || px + r < obstacle.Left || px - r > obstacle.Right) return false;
        double dx = obstacle.X[0] - obstacle.LastX[0], dy = obstacle.Y[0] - obstacle.LastY[0];
        Contact probe = contacts[contactCount];
        // A soft one is taken at the moment when its middle is nearest, so that a fast one does not skip the node.
        double ex = px - 0.5 * (obstacle.Left + obstacle.Right), ey = py - 0.5 * (obstacle.Top + obstacle.Bottom);
        double swept = Math.Sqrt(dx * dx + dy * dy) + Tiny, latest = obstacle.IsSoft ? shareTo : shareFrom;
        double when = Math.Min(Math.Max(0.5 + (ex * dx + ey * dy) / (swept * swept), shareFrom), latest);
        double nearest = double.PositiveInfinity, nx = 0.0, ny = 0.0, side = 1.0;
        (probe.First, probe.Second) = (i, i);
        for (int b = 0; b < obstacle.X.Length; b++) {
            probe.Place(obstacle, b > 0 ? b - 1 : obstacle.BeforeFirst, b, when);
            probe.Locate(fromX, fromY);
            side = obstacle.IsClosed && probe.Cuts(0, 1) ? -side : side;
            if (probe.Distance < nearest) (nearest, nx, ny) = (probe.Distance, probe.Nx, probe.Ny);
        }
        double depth = obstacle.Radius - side * nearest + Radius[i];
        if (obstacle.IsSoft && depth > 0.0) {
            double m = Mass[i] * Math.Min(2.0 * depth / (swept * (shareTo - shareFrom)), 1.0);
            double k = m * SoftRate * SoftRate, damper = m * SoftDrag;
            pushX[i] += k * (px + side * nx * depth - baseX[i]) + damper * dx / duration;
            pushY[i] += k * (py + side * ny * depth - baseY[i]) + damper * dy / duration;
            inertia[i] += k + damper * rate;
        } else if (depth > Radius[i]) {
            double force = side * Mass[i] * BuriedDrag * MendRate * Math.Min(depth + 0.5 * cm, 10.0 * cm);
            (pushX[i], pushY[i]) = (pushX[i] + force * nx, pushY[i] + force * ny);
            inertia[i] += Mass[i] * BuriedDrag * rate;
        }
        return depth > Radius[i];
    }

    // Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
    // stiffness follows its load, since a far stiffer one would make Newton's method erratic.
    void AssembleContacts(bool isLate) {
        for (int n = 0; n < contactCount; n++) {
            Contact c = contacts[n];
            int i = c.First;
            double pulling = Math.Max(Math.Abs(nextTension[i]), i > 0 ? Math.Abs(nextTension[i - 1]) : 0.0);
            double lever = Math.Max(restLength[i] * nextScale, c.Reach), nx = c.Nx, ny = c.Ny;
            double sideways = c.Blend(inertia) + pulling / lever;
            double k = Math.Min(Math.Max(20.0 * sideways, c.NormalForce / (0.05 * cm)), 1e7 * inertia[i]);
            (c.Stiffness, c.TrialNormal) = (k, c.NormalForce - k * c.Gap);
            (c.Limit, c.TrialFriction) = (Tuning.SurfaceFriction * c.NormalForce, 0.0);
            if (c.TrialNormal > 0.0 || c.Limit > 0.0) {
                // The rope's velocity over the surface, times tau.
                double dx = c.Blend(nextX) - c.Blend(baseX) - c.Vx / rate;
                double dy = c.Blend(nextY) - c.Blend(baseY) - c.Vy / rate;
                c.TrialFriction = c.Friction - Sticking * k * (dy * nx - dx * ny);
                double normal = Math.Max(c.TrialNormal, 0.0), tangent = c.FrictionAt(0.0);
                // A link that slides to and fro over a corner can keep Newton's method from settling.
                double damper = isLate ? 4.0 * c.NormalForce / lever : 0.0;
                double kn = normal > 0.0 ? k : 0.0, kt = Math.Abs(tangent) < c.Limit ? Sticking * k : damper;
                double fx = normal * nx - tangent * ny, fy = normal * ny + tangent * nx;
                double both = c.Share * (1.0 - c.Share);
                double kxx = kn * nx * nx + kt * ny * ny, kxy = (kn - kt) * nx * ny, kyy = kn * ny * ny + kt * nx * nx;
                for (int j = i; j < c.Second + 1; j++) {
                    double w = j == i ? 1.0 - c.Share : c.Share;
                    (rx[j], ry[j], dxy[j]) = (rx[j] + w * fx, ry[j] + w * fy, dxy[j] + w * w * kxy);
                    (dxx[j], dyy[j]) = (dxx[j] + w * w * kxx, dyy[j] + w * w * kyy);
                }
                (uxx[i], uxy[i]) = (uxx[i] + both * kxx, uxy[i] + both * kxy);
                (uyx[i], uyy[i]) = (uyx[i] + both * kxy, uyy[i] + both * kyy);
            }
        }
    }

    // The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
    // correction at which the energy is least, by bisection on the energy's slope, and takes the rest back.
    void SearchLine() {
        for (int n = 0; n < contactCount; n++) {
            Contact c = contacts[n];
            double dx = c.Blend(rx), dy = c.Blend(ry);
            (c.Rise, c.Slip) = (dx * c.Nx + dy * c.Ny, dy * c.Nx - dx * c.Ny);
        }
        double low = 0.0, share = 0.9;
        for (int turn = 0; turn < 8; turn++) {
            double slope = (share - 1.0) * work;
            for (int n = 0; n < contactCount; n++) {
                Contact c = contacts[n];
                double pressing = c.TrialNormal - c.Stiffness * c.Rise * share;
                slope += (c.TrialNormal > 0.0 ? Math.Min(pressing, 0.0) : -Math.Max(pressing, 0.0)) * c.Rise;
                if (c.Limit > 0.0) {
                    double kt = Math.Abs(c.TrialFriction) < c.Limit ? Sticking * c.Stiffness : 0.0;
                    slope += (c.FrictionAt(0.0) - kt * c.Slip * share - c.FrictionAt(share)) * c.Slip;
                }
            }
            if (slope > 0.0) taken = share;
            else if (taken == 1.0) return;
            else low = share;
            share = 0.5 * (low + taken);
        }
        for (int i = 0; i < Count; i++) {
            nextX[i] -= rx[i] * (1.0 - taken);
            nextY[i] -= ry[i] * (1.0 - taken);
        }
    }

    // Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
    bool CheckContacts(bool isLate) {
        bool agrees = taken == 1.0;
        for (int n = 0; n < contactCount; n++) {
            Contact c = contacts[n];
            if (taken == 1.0) {
                double oldFriction = c.Friction, oldLimit = c.Limit;
                double normal = Math.Max(c.TrialNormal - c.Stiffness * c.Rise, 0.0);
                (c.NormalForce, c.Limit) = (normal, Tuning.SurfaceFriction * normal);
                c.Friction = c.FrictionAt(1.0);
                double change = oldLimit > 0.0 ? Math.Abs(c.Friction - oldFriction) : c.Limit;
                agrees = agrees && (change <= 0.1 * c.Limit + 10.0 * cm * Mass[c.First] || isLate);
            }
            c.Measure(nextX, nextY);
            agrees = agrees && !c.HasCrossed && (c.NormalForce > 0.0 ? Math.Abs(c.Gap) : -c.Gap) <= c.Tolerance;
        }
        return agrees;
    }

    // Keeps each force for the next substep, and sets the speed with which the rope leaves an impact or an overlap.
    void FinishContacts() {
        double gravity = Tuning.Gravity * Tuning.GravityScale, bounce = Tuning.BouncePercent / 100.0;
        for (int n = 0; n < contactCount; n++) {
            Contact c = contacts[n];
            int slot = c.First + c.Second;
            double nx = c.Nx, ny = c.Ny, surface = c.Nx * c.Vx + c.Ny * c.Vy, fall = gravity * h;
            warmX[slot] += c.NormalForce * nx - c.Friction * ny;
            warmY[slot] += c.NormalForce * ny + c.Friction * nx;
            double closing = surface - nx * c.Blend(beforeVx) - ny * c.Blend(beforeVy);
            bool isImpact = c.NormalForce > 0.0 && closing > 20.0 * cm;
            if (isImpact || c.StartGap < -2.0 * c.Tolerance) {
                double impact = Math.Sqrt(Math.Max(closing * closing - 2.0 * gravity * ny * c.StartGap, 0.0));
                double leaving = isImpact && closing > 2.0 * Math.Abs(fall) ? impact * bounce : 0.0;
                double change = surface + leaving - nx * c.Blend(Vx) - ny * c.Blend(Vy);
                double a = (1.0 - c.Share) / Mass[c.First], b = c.Share / Mass[c.Second];
                for (int i = c.First; i < c.Second + 1; i++) {
                    if (!isPinned[i]) {
                        double gain = change * (i == c.First ? a : b) / (a * (1.0 - c.Share) + b * c.Share);
                        double ux = Vx[i] + gain * nx, uy = Vy[i] + gain * ny;
                        // The node's past becomes that of a free flight, so that the impact is not extrapolated.
                        (Vx[i], Vy[i], beforeVx[i], beforeVy[i]) = (ux, uy, ux, uy - fall);
                        (beforeX[i], beforeY[i]) = (X[i] - ux * h, Y[i] - (uy - 0.5 * fall) * h);
                    }
                }
            }
        }
    }
}

/// <summary>Ropes and the obstacles that they meet. Add to either list, or take from it, between steps.</summary>
public sealed class World {
    public List<Rope> Ropes = new List<Rope>();
    public List<Obstacle> Obstacles = new List<Obstacle>();
    public double StepHz, Steps;
    public double Blend; // For smooth drawing, go this share of the way from `LastX` to `X`.

    public World(double stepsASecond) { StepHz = stepsASecond; }

    /// <summary>Takes the steps that fit in a frame, or in its first quarter of a second.</summary>
    public void Advance(double seconds) {
        Blend += Clamp(seconds, 0.0, 0.25) * StepHz;
        while (Blend > 0.999999) {
            Step();
            Blend = Math.Max(Blend - 1.0, 0.0);
        }
    }

    public void Step() {
        foreach (var rope in Ropes) rope.Step(1.0 / StepHz, Steps / StepHz, Obstacles);
        foreach (var obstacle in Obstacles) if (obstacle.Travel > 0.0) obstacle.Stop();
        Steps += 1.0;
    }
}
}
