// The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
// implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
// collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.

using System;
using System.Collections.Generic;
using static Ropelab.Portable.Common;

namespace Ropelab.Portable {

static class Common {
    // A length in px that is nothing but rounding.
    public const double Tiny = 1e-9;
    // The stiffness of friction that holds, over that of its contact.
    public const double Sticking = 0.3;
    // Newton's method gets this many solves. If they are not enough, the substep is halved, down to a shortest part.
    public const int MaxAttempts = 10;
    public const double ShortestPart = 0.02;
    // The share of its length by which a link may differ from the length that its tension implies.
    public const double LengthTolerance = 0.002;
    // A hand's greatest pull, as an acceleration of the whole rope in cm/s²: in the open, and near an obstacle.
    public const double FreeHand = 200000.0;
    public const double GentleHand = 30000.0;
    // In cm: the least radius that a rope has against obstacles.
    public const double Skin = 0.25;
    // An overlap closes at this rate, in 1/s.
    public const double MendRate = 20.0;
    // In 1/s: the drag that takes a node out of a solid obstacle, and a soft obstacle's drag and spring.
    public const double BuriedDrag = 400.0;
    public const double SoftDrag = 12.0;
    public const double SoftRate = 40.0;
    public static double Clamp(double value, double low, double high) => Math.Min(Math.Max(value, low), high);
    public static void Fill(double[] list, double value) { for (int i = 0; i < list.Length; i++) list[i] = value; }
}

/// <summary>The keys of a preset's physics, in the same units. A limit of 0 means none.</summary>
public sealed class Tuning {
    public double NodeMass = 0.05, AirFriction = 0.02, SpringEquilibrium = 20.0, Stiffness = 10000.0;
    public double SpringDamping;
    /// <summary>Links go slack, and never push.</summary>
    public bool IsElastic;
    /// <summary>The rope rests in the shape and at the length that it starts with, and not straight.</summary>
    public bool RestsAsDrawn;
    public double TearDistance, TearForce, MinLength, MaxLength, BendStiffness, ShapeHz;
    public double ShapeDamping = 0.3;
    public double InheritMotion, TeleportDistance;
    public double Radius = 2.0, BouncePercent = 50.0;
    public double SurfaceFriction;
    public bool NodesCollide = true, LinksCollide = true;
    public int Substeps = 1;
    public double Gravity = 981.0, GravityScale = 1.0;
    public double Wind, Gust;
    public double GustSeconds = 2.0, GustSize = 300.0, PixelsPerMetre = 100.0;
    // Each curve is a flat list: along, factor, along, factor.
    public List<double> NodeMassCurve = new List<double>(), RadiusCurve = new List<double>();
    public List<double> AirFrictionCurve = new List<double>(), BendStiffnessCurve = new List<double>();
    public List<double> ShapeHzCurve = new List<double>();

    /// <summary>A curve's factor, where `Along` runs from 0 at the first node to 1 at the last. With no points it is
    /// 1.</summary>
    public double Factor(List<double> curve, double along) {
        double value = curve.Count == 0 ? 1.0 : curve[1];
        int k = 2;
        while (k < curve.Count && along > curve[k - 2]) {
            double share = (along - curve[k - 2]) / Math.Max(curve[k] - curve[k - 2], 1e-12);
            value += (curve[k + 1] - value) * Math.Min(share, 1.0);
            k += 2;
        }
        return value;
    }

    /// <summary>The speed of the air at a place and a time. A gust is the mean of three waves that travel
    /// downwind.</summary>
    public double WindAt(double x, double y, double time) {
        double u = (Wind < 0.0 ? -x : x) / GustSize, v = y / GustSize, age = time / GustSeconds;
        double sum = Wave(u + 0.13 * v - age) + Wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37);
        return Wind + Gust * (sum + Wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) / 3.0;
    }

    // Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
    double Wave(double cycles) {
        double part = cycles - Math.Floor(cycles + 0.5);
        return 8.0 * part * (1.0 - 2.0 * Math.Abs(part));
    }
}

/// <summary>A line of capsules through some corners. One corner makes a circle, and a closed line is a solid
/// polygon.</summary>
public sealed class Obstacle {
    /// <summary>It brushes ropes aside and lets them pass.</summary>
    public bool IsSoft;
    /// <summary>It stops even a rope whose nodes do not collide.</summary>
    public bool IsWall;
    public double Radius;
    public bool IsClosed;
    // The corners at the end of the next step, and at its start.
    public double[] X, Y, LastX, LastY;
    // The box that it sweeps in the next step.
    public double Left, Top, Right, Bottom;
    public bool IsMoving;
    double[] ownX, ownY;

    public Obstacle(double[] xs, double[] ys, double cornerRadius, bool closed) {
        Radius = cornerRadius; IsClosed = closed; X = (double[])xs.Clone(); Y = (double[])ys.Clone();
        LastX = (double[])xs.Clone(); LastY = (double[])ys.Clone(); ownX = (double[])xs.Clone();
        ownY = (double[])ys.Clone();
        Stop();
    }

    /// <summary>In the next step it sweeps to this pose: its corners as first given, turned by an angle and then
    /// shifted.</summary>
    public void MoveTo(double toX, double toY, double cosine, double sine) {
        for (int k = 0; k < X.Length; k++) {
            X[k] = toX + (ownX[k] * cosine - ownY[k] * sine); Y[k] = toY + (ownX[k] * sine + ownY[k] * cosine);
            IsMoving = IsMoving || X[k] != LastX[k] || Y[k] != LastY[k];
            Include(k);
        }
    }

    /// <summary>Ends its move. A world calls this after each step. Call it straight after `MoveTo` to make the move a
    /// jump.</summary>
    public void Stop() {
        Left = X[0]; Right = X[0]; Top = Y[0]; Bottom = Y[0]; IsMoving = false;
        for (int k = 0; k < X.Length; k++) {
            LastX[k] = X[k]; LastY[k] = Y[k];
            Include(k);
        }
    }

    /// <summary>A corner's x, a share of the way through the step.</summary>
    public double XAt(int corner, double share) => LastX[corner] + (X[corner] - LastX[corner]) * share;

    public double YAt(int corner, double share) => LastY[corner] + (Y[corner] - LastY[corner]) * share;

    /// <summary>The other end of the edge that starts at a corner. The last edge of an open line is a point.</summary>
    public int After(int corner) {
        if (corner < X.Length - 1) return corner + 1;
        return IsClosed ? 0 : corner;
    }

    /// <summary>Whether a point is inside the polygon: a ray from there crosses an odd number of edges.</summary>
    public bool Encloses(double px, double py, double share) {
        bool isInside = false;
        double ax = XAt(X.Length - 1, share), ay = YAt(X.Length - 1, share);
        for (int k = 0; k < X.Length; k++) {
            double bx = LastX[k] + (X[k] - LastX[k]) * share, by = LastY[k] + (Y[k] - LastY[k]) * share;
            if ((ay > py) != (by > py) && px < ax + (bx - ax) * (py - ay) / (by - ay)) isInside = !isInside;
            ax = bx; ay = by;
        }
        return isInside && IsClosed;
    }

    void Include(int k) {
        Left = Math.Min(Left, X[k] - Radius); Top = Math.Min(Top, Y[k] - Radius);
        Right = Math.Max(Right, X[k] + Radius); Bottom = Math.Max(Bottom, Y[k] + Radius);
    }
}

/// <summary>A point against a segment: a node against an obstacle's edge, or an obstacle's corner against a
/// link.</summary>
sealed class Contact {
    // The link's two nodes, or the same node twice.
    public int First, Second;
    // The edge or the corner at the end of the substep, and its velocity.
    public double Ax, Ay, Bx, By, Vx, Vy;
    // The point in the segment's frame at the start of the substep, and now; and the segment's direction and length.
    double startU;
    public double StartW, U, W;
    double startX, startY, startLength, dirX, dirY;
    public double Length;
    // The distance to keep, and a shorter one at which the point counts as passing through.
    public double Reach, Core;
    // The unit vector along which the rope is pushed, and the place on the link where that acts.
    public double Nx, Ny, Share, StartGap, Gap;
    public bool HasCrossed;
    public double Tolerance, NormalForce, Friction;
    // For the solve in hand: the spring, its forces before they are limited, and the limit of friction.
    public double Stiffness, TrialNormal, TrialFriction, Limit;
    // The correction's move along the normal and along the surface.
    public double Rise, Slip;

    /// <summary>Finds a point's place along a segment, u, and across it, w. Returns the distance between the
    /// two.</summary>
    public double Locate(double px, double py, double x0, double y0, double x1, double y1) {
        Length = Math.Sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
        dirX = Length > Tiny ? (x1 - x0) / Length : 1.0; dirY = Length > Tiny ? (y1 - y0) / Length : 0.0;
        U = (px - x0) * dirX + (py - y0) * dirY; W = (py - y0) * dirX - (px - x0) * dirY;
        double beyond = U - Clamp(U, 0.0, Length);
        return Math.Sqrt(beyond * beyond + W * W);
    }

    /// <summary>Takes the place that was located last as the start of the substep.</summary>
    public void Begin(int firstNode, int secondNode) {
        First = firstNode; Second = secondNode; startU = U; StartW = W;
        startX = dirX; startY = dirY; startLength = Length; NormalForce = 0.0; Friction = 0.0; Limit = 0.0;
    }

    /// <summary>Finds the normal and the gap. If the point has passed through the core, they are those of the side that
    /// it hit.</summary>
    public void Measure(double[] xs, double[] ys) {
        if (First == Second) {
            Locate(xs[First], ys[First], Ax, Ay, Bx, By);
        } else {
            Locate(Ax, Ay, xs[First], ys[First], xs[Second], ys[Second]);
        }
        double atU = startU, atW = StartW;
        HasCrossed = true;
        // Conservative advancement: each round goes as far toward the end as is sure to be clear.
        for (int turn = 0; turn < 4; turn++) {
            double clear = Math.Max(Face(atU, atW) - Core, 0.0), closing = Nx * (atU - U) + Ny * (atW - W);
            if (closing <= clear) {
                HasCrossed = false;
                Face(U, W);
                break;
            }
            atU += (U - atU) * clear / closing; atW += (W - atW) * clear / closing;
        }
        if (!HasCrossed && StartW * W < 0.0 && Crosses()) {
            HasCrossed = true; Nx = 0.0; Ny = StartW / Math.Abs(StartW);
        }
        Gap = Nx * (U - Share * Length) + Ny * W - Reach;
        double side = First == Second ? 1.0 : -1.0;
        double along = Nx * side, across = Ny * side;
        Nx = along * dirX - across * dirY; Ny = along * dirY + across * dirX;
        if (side > 0.0) {
            Share = 0.0;
        } else if (along == 0.0 && Length > Tiny) {
            Share = Clamp(U / Length, 0.0, 1.0);
        }
    }

    // Whether a point that changed sides went through the segment. One that turns can seem to have been passed by.
    bool Crosses() {
        double t = 0.5, stride = 0.25, place = 0.0;
        for (int turn = 0; turn < 10; turn++) {
            double a = (1.0 - t) * startX, b = (1.0 - t) * startY, c = t * dirX, d = t * dirY;
            double ex = a * startLength + c * Length, ey = b * startLength + d * Length;
            double px = a * startU - b * StartW + c * U - d * W, py = b * startU + a * StartW + d * U + c * W;
            t += (ex * py - ey * px) * StartW > 0.0 ? stride : -stride;
            stride = 0.5 * stride; place = (ex * px + ey * py) / Math.Max(ex * ex + ey * ey, Tiny);
        }
        return place > 0.0 && place < 1.0;
    }

    // Points the normal, in the segment's frame, from the segment to a place. Returns their distance.
    double Face(double atU, double atW) {
        double foot = Clamp(atU, 0.0, Length);
        double distance = Math.Sqrt((atU - foot) * (atU - foot) + atW * atW);
        Nx = distance > Tiny ? (atU - foot) / distance : 0.0; Ny = distance > Tiny ? atW / distance : -1.0;
        Share = foot / Math.Max(Length, Tiny);
        return distance;
    }

    /// <summary>The forces after a share of the correction.</summary>
    public double NormalAt(double part) => Math.Max(TrialNormal - Stiffness * Rise * part, 0.0);

    public double FrictionAt(double part) => Clamp(TrialFriction - Sticking * Stiffness * Slip * part, -Limit, Limit);

    /// <summary>The slope of the contact's energy after a share of the correction, less the slope that the solve
    /// assumed.</summary>
    public double Surprise(double part) {
        double pressing = TrialNormal - Stiffness * Rise * part;
        double slope = (TrialNormal > 0.0 ? Math.Min(pressing, 0.0) : -Math.Max(pressing, 0.0)) * Rise;
        if (Limit > 0.0) {
            double kt = Math.Abs(TrialFriction) < Limit ? Sticking * Stiffness : 0.0;
            slope += (FrictionAt(0.0) - kt * Slip * part - FrictionAt(part)) * Slip;
        }
        return slope;
    }

    /// <summary>The value at the contact of something that each node has.</summary>
    public double Blend(double[] values) => values[First] + (values[Second] - values[First]) * Share;
}

/// <summary>A chain of point masses. Lengths are px, and y points down unless gravity is below 0.</summary>
public sealed class Rope {
    public Tuning Tuning;
    public int Count;
    // Each node's position and velocity. Read them, and change them through the calls below.
    public double[] X, Y, Vx, Vy;
    // Each node's position before the latest step.
    public double[] LastX, LastY;
    // With the weight that the node carries.
    public double[] Mass, Radius, Drag;
    // A steady force on each node, in kg px/s². Call `Wake` after a change.
    public double[] ForceX, ForceY;
    /// <summary>Link i joins nodes i and i + 1. Its tension is in kg px/s²: divide by `PixelsPerMetre` for
    /// newtons.</summary>
    public double[] Tension;
    public bool[] Intact;
    // Each link as it was drawn, which gives the rest shape. Call `Retune` after a change.
    public double[] DrawnX, DrawnY;
    /// <summary>In px/s. Reeling changes `ReelScale`, which multiplies each link's rest length.</summary>
    public double ReelSpeed;
    public double ReelScale = 1.0;
    /// <summary>A pin on the first node holds the rope's direction too, through `BendStiffness`.</summary>
    public bool IsClamped;
    /// <summary>Whether a link tore in the latest step, and which.</summary>
    public bool HasTorn;
    public int TornLink;
    public bool IsAsleep;
    /// <summary>The linear solves of the latest step, and whether it had to stop the rope short of an
    /// obstacle.</summary>
    public int Solves;
    public bool WasHeldBack;
    /// <summary>After this many solves for each substep, the rest of a step is taken in one piece.</summary>
    public int MaxSolves = 100;
    bool[] isPinned, isPulled;
    double[] goalX, goalY, weightMass, weightRadius, weightDrag, restX, restY, restLength, kinkStiffness;
    double[] shapeStiffness, shapeDrag;
    double totalLength, cm;
    // The root's frame, the one that it takes in the next step, and its turn in radians a second.
    double rootCos = 1.0;
    double rootSin;
    double rootFlip = 1.0, goalCos = 1.0;
    double goalSin, rootSpin;
    // The state one substep ago, and that substep's length, which is 0 after a sudden change.
    double[] beforeX, beforeY, beforeVx, beforeVy, stretch, stretchBefore;
    double smoothSeconds, calmSeconds, sparedSeconds;
    // The substep being tried: its length, 1/tau, the shares of the step that it spans, and its reel scale.
    double h, rate, shareFrom, shareTo, nextScale;
    double[] nextX, nextY, baseX, baseY, aimX, aimY, inertia, nextStretch, nextTension, neutral, length, dirX, dirY;
    bool[] isTaut;
    // Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
    double[] dxx, dxy, dyy, uxx, uxy, uyx, uyy, farRe, farIm, rx, ry;
    // Only the first `ContactCount` are in use, so that a step makes no garbage.
    List<Contact> contacts = new List<Contact>();
    int contactCount;
    double leeway;
    double[] warmX, warmY, fromX, fromY;
    bool[] isBuried;

    /// <summary>A rope at rest, with a node at each of these points.</summary>
    public Rope(Tuning ropeTuning, double[] xs, double[] ys) {
        int n = xs.Length;
        Tuning = ropeTuning; Count = n; X = (double[])xs.Clone(); Y = (double[])ys.Clone(); Vx = new double[n];
        Vy = new double[n]; LastX = (double[])xs.Clone(); LastY = (double[])ys.Clone(); Mass = new double[n];
        Radius = new double[n]; Drag = new double[n]; ForceX = new double[n]; ForceY = new double[n];
        Tension = new double[n]; Intact = new bool[n]; DrawnX = new double[n]; DrawnY = new double[n];
        isPinned = new bool[n]; isPulled = new bool[n]; goalX = new double[n]; goalY = new double[n];
        weightMass = new double[n]; weightRadius = new double[n]; weightDrag = new double[n]; restX = new double[n];
        restY = new double[n]; restLength = new double[n]; kinkStiffness = new double[n];
        shapeStiffness = new double[n]; shapeDrag = new double[n]; beforeX = new double[n]; beforeY = new double[n];
        beforeVx = new double[n]; beforeVy = new double[n]; stretch = new double[n]; stretchBefore = new double[n];
        nextX = new double[n]; nextY = new double[n]; baseX = new double[n]; baseY = new double[n];
        aimX = new double[n]; aimY = new double[n]; inertia = new double[n]; nextStretch = new double[n];
        nextTension = new double[n]; neutral = new double[n]; length = new double[n]; dirX = new double[n];
        dirY = new double[n]; isTaut = new bool[n]; dxx = new double[n + 2]; dxy = new double[n + 2];
        dyy = new double[n + 2]; uxx = new double[n + 2]; uxy = new double[n + 2]; uyx = new double[n + 2];
        uyy = new double[n + 2]; farRe = new double[n]; farIm = new double[n]; rx = new double[n + 2];
        ry = new double[n + 2]; warmX = new double[2 * n]; warmY = new double[2 * n]; fromX = new double[n];
        fromY = new double[n]; isBuried = new bool[n];
        for (int i = 0; i < n - 1; i++) {
            DrawnX[i] = xs[i + 1] - xs[i]; DrawnY[i] = ys[i + 1] - ys[i]; Intact[i] = true;
        }
        Retune(); Restart();
    }

    /// <summary>Call this after a change to `Tuning`.</summary>
    public void Retune() {
        cm = Tuning.PixelsPerMetre / 100.0; totalLength = 0.0;
        for (int i = 0; i < Count - 1; i++) {
            int model = Tuning.RestsAsDrawn ? i : 0;
            double ex = DrawnX[model], ey = DrawnY[model];
            double drawn = Math.Sqrt(ex * ex + ey * ey);
            double rest = Tuning.RestsAsDrawn ? drawn : Tuning.SpringEquilibrium;
            restX[i] = drawn > Tiny ? ex / drawn * rest : 0.0; restY[i] = drawn > Tiny ? ey / drawn * rest : rest;
            restLength[i] = rest;
            totalLength += rest;
            double metres = Math.Max(rest / Tuning.PixelsPerMetre, 0.01);
            double bending = Tuning.BendStiffness * Tuning.Factor(Tuning.BendStiffnessCurve, Along((double)i));
            kinkStiffness[i] = Math.Min(bending / (metres * metres), 1e9);
        }
        if (Tuning.ShapeHz > 0.0 && Count > 1) TuneShape();
        for (int i = 0; i < Count; i++) SetWeight(i, weightMass[i], weightRadius[i], weightDrag[i]);
    }

    /// <summary>Call this after writing to positions or velocities, so that the solver does not extrapolate across the
    /// change.</summary>
    public void Restart() {
        for (int i = 0; i < Count - 1; i++) {
            double ex = X[i + 1] - X[i], ey = Y[i + 1] - Y[i];
            double extra = Math.Sqrt(ex * ex + ey * ey) - restLength[i] * ReelScale;
            stretch[i] = Intact[i] ? extra : 0.0;
            Tension[i] = Tuning.Stiffness * Acting(stretch[i]);
        }
        smoothSeconds = 0.0;
        Wake();
    }

    public void Wake() { IsAsleep = false; calmSeconds = 0.0; }

    /// <summary>Hangs a weight on a node, in place of any other. All zeros take it off.</summary>
    public void SetWeight(int node, double kg, double ballRadius, double ballDrag) {
        double place = Along((double)node);
        weightMass[node] = kg; weightRadius[node] = ballRadius; weightDrag[node] = ballDrag;
        Mass[node] = Tuning.NodeMass * Math.Max(Tuning.Factor(Tuning.NodeMassCurve, place), 0.001) + kg;
        Radius[node] = Math.Max(ballRadius, Tuning.Radius * Tuning.Factor(Tuning.RadiusCurve, place));
        Drag[node] = Tuning.AirFriction * Tuning.Factor(Tuning.AirFrictionCurve, place) + ballDrag;
        Wake();
    }

    /// <summary>Holds a node at a point, which it reaches in the next step whatever the forces. Call it again to move
    /// it.</summary>
    public void Pin(int node, double toX, double toY) {
        if (!isPinned[node]) Release(node);
        isPinned[node] = true;
        SetGoal(node, toX, toY);
    }

    /// <summary>Draws a node to a point as a hand would: with limited force, so never through an obstacle.</summary>
    public void Pull(int node, double toX, double toY) {
        if (!isPinned[node]) {
            isPulled[node] = true;
            SetGoal(node, toX, toY);
        }
    }

    /// <summary>Ends a pin or a pull.</summary>
    public void Release(int node) {
        isPinned[node] = false; isPulled[node] = false; smoothSeconds = 0.0;
        Wake();
    }

    public void Cut(int link) {
        Intact[link] = false; Tension[link] = 0.0; stretch[link] = 0.0; smoothSeconds = 0.0;
        Wake();
    }

    /// <summary>Changes a node's velocity and its past alike, so that a change in every step damps nothing.</summary>
    public void AddVelocity(int node, double dvx, double dvy) {
        Vx[node] += dvx; Vy[node] += dvy;
        beforeVx[node] += dvx; beforeVy[node] += dvy;
        beforeX[node] -= dvx * smoothSeconds; beforeY[node] -= dvy * smoothSeconds;
        Wake();
    }

    /// <summary>Moves a node and its pin at once, and keeps its velocity.</summary>
    public void Shift(int node, double dx, double dy) {
        X[node] = X[node] + dx; Y[node] = Y[node] + dy; LastX[node] = LastX[node] + dx; LastY[node] = LastY[node] + dy;
        beforeX[node] = beforeX[node] + dx; beforeY[node] = beforeY[node] + dy;
        SetGoal(node, goalX[node] + dx, goalY[node] + dy);
    }

    // The part of a stretch that gives a force.
    double Acting(double extra) => Tuning.IsElastic ? Math.Max(extra, 0.0) : extra;

    void SetGoal(int node, double toX, double toY) {
        if (toX != goalX[node] || toY != goalY[node]) Wake();
        goalX[node] = toX; goalY[node] = toY;
    }

    double Along(double links) => links / Math.Max((double)Count - 1.0, 1.0);

    // Finds the springs that make the slowest sway equal `ShapeHz`, by inverse iteration on a trial sway in `Rx`.
    void TuneShape() {
        double omega = 2.0 * Math.PI * Tuning.ShapeHz, tip = 1.0;
        for (int i = 0; i < Count; i++) {
            rx[i] = Along((double)i);
            ry[i] = Tuning.NodeMass * Math.Max(Tuning.Factor(Tuning.NodeMassCurve, rx[i]), 0.001);
        }
        for (int turn = 0; turn < 8; turn++) {
            double shear = 0.0, sway = 0.0;
            for (int i = Count - 1; i >= 1; i--) {
                shear += ry[i] * rx[i] / tip;
                rx[i] = shear;
            }
            for (int i = 1; i < Count; i++) {
                sway += rx[i];
                rx[i] = sway;
            }
            tip = sway;
        }
        for (int i = 0; i < Count - 1; i++) {
            double factor = Tuning.Factor(Tuning.ShapeHzCurve, Along((double)i + 0.5));
            shapeStiffness[i] = omega * omega * tip * factor * factor;
            shapeDrag[i] = 2.0 * Tuning.ShapeDamping * omega * tip * factor;
        }
    }

    /// <summary>Says how the root already stands, for a rope that was made turned or mirrored from how it was
    /// drawn.</summary>
    public void SetRoot(double cosine, double sine, bool mirrored) {
        rootCos = cosine; rootSin = sine; goalCos = cosine; goalSin = sine; rootFlip = mirrored ? -1.0 : 1.0;
    }

    /// <summary>In the next step the rest shape turns to this angle from how it was drawn. Mirroring flips the rope at
    /// once.</summary>
    public void TurnRoot(double cosine, double sine, bool mirrored) {
        if (mirrored != (rootFlip < 0.0)) {
            double c = rootCos, s = rootSin;
            if (Tuning.ShapeHz + Tuning.BendStiffness > 0.0) Carry(s * s - c * c, -2.0 * c * s, -1.0, 0.0, 0.0);
            rootFlip = -rootFlip;
            Wake();
        }
        if (cosine != goalCos || sine != goalSin) Wake();
        goalCos = cosine; goalSin = sine;
    }

    // Gives the rope its share of the root's move and turn in this step.
    void FollowRoot(double seconds) {
        double dx = goalX[0] - X[0], dy = goalY[0] - Y[0], turnCos = goalCos * rootCos + goalSin * rootSin;
        double turnSin = goalSin * rootCos - goalCos * rootSin;
        bool jumps = Tuning.TeleportDistance > 0.0 && Math.Sqrt(dx * dx + dy * dy) > Tuning.TeleportDistance;
        double share = jumps ? 1.0 : Tuning.InheritMotion;
        rootCos = goalCos; rootSin = goalSin; rootSpin = (1.0 - share) * turnSin / seconds;
        if (share > 0.0 && isPinned[0]) {
            double c = 1.0 - share + share * turnCos + Tiny, s = share * turnSin;
            double size = Math.Sqrt(c * c + s * s);
            Carry(c / size, s / size, 1.0, share * dx, share * dy);
            if (jumps) {
                for (int i = 0; i < Count; i++) { LastX[i] = X[i]; LastY[i] = Y[i]; Vx[i] = 0.0; Vy[i] = 0.0; }
                smoothSeconds = 0.0;
            }
        }
    }

    // Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
    void Carry(double c, double s, double flip, double dx, double dy) {
        double x0 = X[0], y0 = Y[0];
        for (int i = 0; i < Count; i++) {
            if (i == 0 || !isPinned[i]) {
                double px = X[i] - x0, py = (Y[i] - y0) * flip;
                X[i] = x0 + dx + (c * px - s * py); Y[i] = y0 + dy + (s * px + c * py);
                px = beforeX[i] - x0; py = (beforeY[i] - y0) * flip;
                beforeX[i] = x0 + dx + (c * px - s * py); beforeY[i] = y0 + dy + (s * px + c * py);
                px = Vx[i]; py = Vy[i] * flip;
                Vx[i] = c * px - s * py; Vy[i] = s * px + c * py; px = beforeVx[i]; py = beforeVy[i] * flip;
                beforeVx[i] = c * px - s * py; beforeVy[i] = s * px + c * py;
            }
            if (!Intact[i]) break;
        }
    }

    /// <summary>Moves the rope on by `Seconds`. `Time` is the time at the start, on which only gusts depend.</summary>
    public void Step(double seconds, double time, List<Obstacle> obstacles) {
        HasTorn = false; WasHeldBack = false; Solves = 0;
        if (ReelSpeed != 0.0 || Tuning.Gust > 0.0) Wake();
        if (IsAsleep) {
            BeginSweep();
            leeway = cm;
            FindContacts(obstacles);
            if (calmSeconds > 0.0) return;
            Wake();
        }
        X.CopyTo(LastX, 0); Y.CopyTo(LastY, 0);
        FollowRoot(seconds);
        double scaleFrom = ReelScale, scaleTo = Reeled(seconds);
        double done = 0.0, part = 1.0, whole = (double)Tuning.Substeps;
        while (done < whole) {
            bool isSpent = Solves >= MaxSolves * Tuning.Substeps;
            part = isSpent ? whole - done : Math.Min(part, whole - done);
            shareFrom = done / whole; shareTo = (done + part) / whole; h = seconds * part / whole;
            nextScale = scaleFrom + (scaleTo - scaleFrom) * shareTo;
            bool converged = TrySubstep(time + seconds * shareTo, obstacles);
            if (!converged && !isSpent && part > ShortestPart) {
                part = 0.5 * part; smoothSeconds = 0.0;
            } else if (!converged || !Tear()) {
                Commit(converged);
                done = done + part; part = Math.Min(2.0 * part, 1.0);
            }
        }
        sparedSeconds = Math.Max(sparedSeconds - seconds, 0.0);
        if (calmSeconds >= 1.0) {
            IsAsleep = true; smoothSeconds = 0.0;
            for (int i = 0; i < Count; i++) { LastX[i] = X[i]; LastY[i] = Y[i]; Vx[i] = 0.0; Vy[i] = 0.0; }
        }
    }

    // The reel scale at the end of this step.
    double Reeled(double seconds) {
        if (ReelSpeed == 0.0 || totalLength == 0.0) return ReelScale;
        double low = Math.Min(Math.Max(Tuning.MinLength / totalLength, 0.02), ReelScale);
        double high = Tuning.MaxLength > 0.0 ? Tuning.MaxLength / totalLength : 1000.0;
        return Clamp(ReelScale + ReelSpeed * seconds / totalLength, low, Math.Max(high, ReelScale));
    }

    // Empties the list of contacts. The first substep sweeps from where the rope was before its root carried it.
    void BeginSweep() {
        contactCount = 0;
        (shareFrom == 0.0 ? LastX : X).CopyTo(fromX, 0); (shareFrom == 0.0 ? LastY : Y).CopyTo(fromY, 0);
    }

    // The furthest that any node moves in the substep being tried.
    double Travel() {
        double square = 0.0;
        for (int i = 0; i < Count; i++) {
            double dx = nextX[i] - fromX[i], dy = nextY[i] - fromY[i];
            square = Math.Max(square, dx * dx + dy * dy);
        }
        return Math.Sqrt(square);
    }

    // Solves a substep, and again with a wider search if a node went further than the search for contacts allowed.
    bool TrySubstep(double time, List<Obstacle> obstacles) {
        leeway = 0.0;
        for (int turn = 0; turn < 3; turn++) {
            Predict(time); BeginSweep();
            if (obstacles.Count == 0) {
                leeway = double.PositiveInfinity;
                return Iterate();
            }
            leeway = Math.Max(leeway, 1.25 * Travel() + 3.0 * cm);
            FindContacts(obstacles);
            Fill(warmX, 0.0); Fill(warmY, 0.0);
            if (!Iterate()) return false;
            if (Travel() <= leeway) return true;
            leeway = 2.0 * Travel();
        }
        leeway = 0.0;
        return false;
    }

    // Newton's method. Returns whether it converged, which usually takes one solve.
    bool Iterate() {
        for (int i = 0; i < Count; i++) { if (isPulled[i]) Hold(i); }
        for (int attempt = 0; attempt < MaxAttempts; attempt++) {
            AssembleLinks(attempt > 2);
            if (Tuning.BendStiffness > 0.0) AssembleBending();
            if (Tuning.ShapeHz > 0.0) {
                for (int i = 0; i < Count - 1; i++) AssembleShape(i, shapeStiffness[i], shapeDrag[i]);
            }
            AssembleContacts(attempt > 2);
            double work = SolveBand();
            double share = contactCount > 0 ? SearchLine(work) : 1.0;
            Solves += 1;
            bool linksAgree = CheckLinks(share, attempt < 6);
            if (CheckContacts(share == 1.0, attempt > 2) && linksAgree) {
                KeepForces();
                return true;
            }
        }
        return false;
    }

    // The last resort. The rope goes only so far that it passes through nothing, and no node gains speed.
    void HoldBack() {
        double share = Math.Min(leeway / Math.Max(Travel(), Tiny), 1.0);
        for (int attempt = 0; attempt < 6; attempt++) {
            for (int i = 0; i < Count; i++) {
                if (!isPinned[i]) {
                    nextX[i] = fromX[i] + (nextX[i] - fromX[i]) * share;
                    nextY[i] = fromY[i] + (nextY[i] - fromY[i]) * share;
                }
                nextStretch[i] = stretch[i] + (nextStretch[i] - stretch[i]) * share;
            }
            share = 1.0;
            for (int c = 0; c < contactCount; c++) {
                contacts[c].Measure(nextX, nextY);
                if (contacts[c].HasCrossed) share = attempt < 4 ? 0.4 : 0.0;
            }
        }
        for (int i = 0; i < Count; i++) {
            double dx = nextX[i] - X[i], dy = nextY[i] - Y[i], speed = Math.Sqrt(Vx[i] * Vx[i] + Vy[i] * Vy[i]);
            double kept = Math.Min(speed / Math.Max(Math.Sqrt(dx * dx + dy * dy), Tiny), 1.0 / h) / rate;
            baseX[i] = nextX[i] - dx * kept; baseY[i] = nextY[i] - dy * kept;
        }
        contactCount = 0; WasHeldBack = true;
    }

    // Tears the link that is furthest over its limit, and returns whether there was one.
    bool Tear() {
        if (sparedSeconds > 0.0 || Tuning.TearDistance + Tuning.TearForce == 0.0) return false;
        double maxLength = Tuning.TearDistance > 0.0 ? Tuning.TearDistance : double.PositiveInfinity;
        double maxForce = Tuning.TearForce > 0.0 ? Tuning.TearForce * 100.0 * cm : double.PositiveInfinity, worst = 1.0;
        for (int i = 0; i < Count - 1; i++) {
            double size = restLength[i] + nextStretch[i] / nextScale;
            double strain = Math.Max(size / maxLength, nextTension[i] / maxForce);
            if (Intact[i] && strain > worst) { worst = strain; TornLink = i; HasTorn = true; }
        }
        if (HasTorn) {
            // The other links are spared until a wave could have told them that the load has gone.
            double links = (double)Count + 1.0;
            double slowing = (0.25 * links * links * Tuning.AirFriction + Tuning.SpringDamping) / Tuning.Stiffness;
            sparedSeconds = 1.5 * links * Math.Sqrt(Tuning.NodeMass / Tuning.Stiffness) + slowing;
            Cut(TornLink);
        }
        return HasTorn;
    }

    // Makes the substep that was tried the rope's state.
    void Commit(bool converged) {
        if (!converged) HoldBack();
        X.CopyTo(beforeX, 0); Y.CopyTo(beforeY, 0);
        Vx.CopyTo(beforeVx, 0); Vy.CopyTo(beforeVy, 0);
        stretch.CopyTo(stretchBefore, 0); nextX.CopyTo(X, 0);
        nextY.CopyTo(Y, 0); nextStretch.CopyTo(stretch, 0);
        nextTension.CopyTo(Tension, 0);
        double fastest = 0.0;
        for (int i = 0; i < Count; i++) {
            double ux = (X[i] - baseX[i]) * rate, uy = (Y[i] - baseY[i]) * rate;
            if (isPinned[i]) { ux = (X[i] - beforeX[i]) / h; uy = (Y[i] - beforeY[i]) / h; }
            Vx[i] = ux; Vy[i] = uy; fastest = Math.Max(fastest, ux * ux + uy * uy);
        }
        ReelScale = nextScale; smoothSeconds = converged ? h : 0.0;
        Bounce();
        // In cm/s. A rope that touches something never quite stops.
        double calm = contactCount > 0 ? 0.02 : 0.001;
        calmSeconds = Math.Sqrt(fastest) < calm * cm ? calmSeconds + h : 0.0;
    }

    // Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. With no force from links or
    // contacts the node would end at `Aim`, and `Inertia` is the stiffness with which it is drawn there.
    void Predict(double time) {
        double ratio = h <= 2.0 * smoothSeconds ? h / smoothSeconds : 0.0;
        double past = ratio * ratio / (1.0 + 2.0 * ratio);
        rate = (1.0 + 2.0 * ratio) / (h * (1.0 + ratio));
        double damped = 1.0 - Tuning.Stiffness / (Tuning.Stiffness + Tuning.SpringDamping * rate);
        double lift = Tuning.Gravity * (Tuning.GravityScale - 1.0);
        double gravity = Tuning.Gravity + lift;
        bool gusty = Tuning.Gust > 0.0, elastic = Tuning.IsElastic;
        double wind = Tuning.Wind;
        for (int i = 0; i < Count; i++) {
            double px = X[i], py = Y[i], ux = Vx[i], uy = Vy[i], m = Mass[i];
            if (gusty) wind = Tuning.WindAt(px, py, time);
            double fx = m * (ux + (ux - beforeVx[i]) * past) * rate + Drag[i] * wind;
            double fy = m * ((uy + (uy - beforeVy[i]) * past) * rate + gravity) - weightMass[i] * lift;
            double bx = px + (px - beforeX[i]) * past, by = py + (py - beforeY[i]) * past;
            double k = (m * rate + Drag[i]) * rate;
            baseX[i] = bx; baseY[i] = by; inertia[i] = k;
            aimX[i] = bx + (fx + ForceX[i]) / k; aimY[i] = by + (fy + ForceY[i]) / k;
            nextX[i] = px + ux * h; nextY[i] = py + uy * h;
            if (isPinned[i]) Hold(i);
            // Damping acts as a stiffer spring whose rest length is shifted by `Neutral`.
            if (damped > 0.0) {
                double now = Acting(stretch[i]);
                neutral[i] = Acting(now + (now - Acting(stretchBefore[i])) * past) * damped;
            } else {
                neutral[i] = 0.0;
            }
            nextTension[i] = Tension[i]; isTaut[i] = Intact[i] && !(elastic && stretch[i] < -0.02 * restLength[i]);
        }
    }

    // Adds a spring from a node to a point, for this substep.
    void Attract(int i, double toX, double toY, double k) {
        inertia[i] += k;
        aimX[i] += (toX - aimX[i]) * k / inertia[i]; aimY[i] += (toY - aimY[i]) * k / inertia[i];
    }

    double TotalMass() {
        double total = 0.0;
        for (int i = 0; i < Count; i++) total += Mass[i];
        return total;
    }

    // Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing. Once
    // Newton's method is `Struggling`, a link that pushes gets that too, so that it cannot buckle far.
    void AssembleLinks(bool struggling) {
        double k = Tuning.Stiffness + Tuning.SpringDamping * rate, kxx = 0.0, kxy = 0.0, kyy = 0.0, fx = 0.0, fy = 0.0;
        for (int i = 0; i < Count; i++) {
            double px = nextX[i], py = nextY[i], m = inertia[i];
            double sxx = m + kxx, sxy = kxy, syy = m + kyy, sx = (aimX[i] - px) * m - fx, sy = (aimY[i] - py) * m - fy;
            if (isTaut[i]) {
                double ex = nextX[i + 1] - px, ey = nextY[i + 1] - py;
                double size = Math.Max(Math.Sqrt(ex * ex + ey * ey), Tiny), rest = restLength[i] * nextScale;
                double nx = ex / size, ny = size > Tiny ? ey / size : 1.0;
                double pulling = struggling ? Math.Abs(nextTension[i]) : nextTension[i];
                double sideways = rest > 0.0 ? Clamp(pulling / size, 0.0, k) : Tuning.Stiffness;
                double lengthways = k - sideways, force = k * (size - rest - neutral[i]);
                kxx = sideways + lengthways * nx * nx; kxy = lengthways * nx * ny;
                kyy = sideways + lengthways * ny * ny; fx = force * nx; fy = force * ny;
                length[i] = size; dirX[i] = nx; dirY[i] = ny;
            } else {
                kxx = 0.0; kxy = 0.0; kyy = 0.0; fx = 0.0; fy = 0.0;
            }
            dxx[i] = sxx + kxx; dxy[i] = sxy + kxy; dyy[i] = syy + kyy;
            uxx[i] = -kxx; uxy[i] = -kxy; uyx[i] = -kxy; uyy[i] = -kyy; rx[i] = sx + fx; ry[i] = sy + fy;
        }
    }

    // Takes each link's tension from the solve, and returns whether every link's length agrees with it.
    bool CheckLinks(double share, bool mayRelease) {
        double k = Tuning.Stiffness + Tuning.SpringDamping * rate;
        bool agrees = true;
        for (int i = 0; i < Count - 1; i++) {
            int j = i + 1;
            double ex = nextX[j] - nextX[i], ey = nextY[j] - nextY[i];
            double size = Math.Sqrt(ex * ex + ey * ey), rest = restLength[i] * nextScale;
            double tolerance = LengthTolerance * Math.Max(size, cm);
            if (isTaut[i]) {
                double dx = rx[j] - rx[i], dy = ry[j] - ry[i];
                double solved = length[i] + dirX[i] * dx + dirY[i] * dy;
                double force = k * (solved - rest - neutral[i]);
                nextStretch[i] = solved - rest;
                nextTension[i] += (force - nextTension[i]) * share;
                agrees = agrees && Math.Abs(size - solved) <= tolerance;
                if (nextTension[i] < 0.0 && Tuning.IsElastic) {
                    nextTension[i] = 0.0; isTaut[i] = !mayRelease; agrees = agrees && !mayRelease;
                }
            } else {
                nextStretch[i] = Intact[i] ? size - rest : 0.0; nextTension[i] = 0.0;
                double over = nextStretch[i] - neutral[i];
                if (Intact[i] && over > tolerance * Math.Sqrt(Math.Min(inertia[i] / k, 1.0))) {
                    isTaut[i] = true; agrees = false;
                }
            }
        }
        return agrees;
    }

    // A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
    // ratio at rest. That is linear in the positions.
    void AssembleBending() {
        for (int i = 1; i < Count - 1; i++) {
            int g = i - 1;
            double k = Intact[g] && Intact[i] ? kinkStiffness[i] : 0.0;
            double ax = restX[g], ay = restY[g], bx = restX[i], by = restY[i];
            double square = ax * ax + ay * ay;
            double re = square > Tiny ? (ax * bx + ay * by) / square : 1.0;
            double im = square > Tiny ? (ax * by - ay * bx) / square * rootFlip : 0.0;
            double ex = nextX[i] - nextX[g], ey = nextY[i] - nextY[g];
            double fx = k * (re * ex - im * ey - (nextX[i + 1] - nextX[i]));
            double fy = k * (re * ey + im * ex - (nextY[i + 1] - nextY[i])), turned = k * (re * re + im * im);
            AddSpring(i, -1.0, 1.0, fx, fy, k, 0.0, k);
            AddSpring(g, 1.0, -1.0, re * fx + im * fy, re * fy - im * fx, turned, 0.0, turned);
            // The terms that join the two links.
            farRe[g] = k * re; farIm[g] = -k * im; dxx[i] = dxx[i] + 2.0 * k * re; dyy[i] = dyy[i] + 2.0 * k * re;
            for (int j = g; j < i + 1; j++) {
                uxx[j] = uxx[j] - k * re; uxy[j] = uxy[j] - k * im; uyx[j] = uyx[j] + k * im; uyy[j] = uyy[j] - k * re;
            }
        }
        if (IsClamped && isPinned[0]) AssembleShape(0, 2.0 * kinkStiffness[0], 0.0);
    }

    // A damped spring from a link to its rest vector in the root's frame.
    void AssembleShape(int i, double k, double damping) {
        if (Intact[i]) {
            double ax = restX[i] * rootFlip * nextScale, ay = restY[i] * nextScale;
            double gx = ax * rootCos - ay * rootSin, gy = ax * rootSin + ay * rootCos;
            double ex = nextX[i + 1] - nextX[i], ey = nextY[i + 1] - nextY[i];
            double ux = (ex - (baseX[i + 1] - baseX[i])) * rate + rootSpin * gy;
            double uy = (ey - (baseY[i + 1] - baseY[i])) * rate - rootSpin * gx;
            double fx = k * (gx - ex) - damping * ux, fy = k * (gy - ey) - damping * uy;
            AddSpring(i, -1.0, 1.0, fx, fy, k + damping * rate, 0.0, k + damping * rate);
        }
    }

    // Takes a pinned node its share of the way to its goal, or draws a pulled one there.
    void Hold(int i) {
        double remaining = (1.0 - shareTo) / (1.0 - shareFrom), dx = goalX[i] - X[i], dy = goalY[i] - Y[i];
        double toX = goalX[i] - dx * remaining, toY = goalY[i] - dy * remaining;
        if (isPinned[i]) {
            nextX[i] = toX; nextY[i] = toY;
        } else {
            double byLength = Tuning.Stiffness * (Tuning.TearDistance - Tuning.SpringEquilibrium);
            double toTear = Tuning.TearForce > 0.0 ? Tuning.TearForce * 100.0 * cm : byLength;
            double strength = contactCount > 0 ? GentleHand : FreeHand;
            double limit = Math.Max(strength * cm * TotalMass(), 3.0 * toTear);
            Attract(i, toX, toY, limit / Math.Max(Math.Sqrt(dx * dx + dy * dy) * (1.0 - remaining), cm));
        }
    }

    // Adds a force and a stiffness that act on `A` times one node's position plus `B` times the next one's.
    void AddSpring(int i, double a, double b, double fx, double fy, double kxx, double kxy, double kyy) {
        for (int j = i; j < i + 2; j++) {
            double weight = j == i ? a : b;
            rx[j] = rx[j] + weight * fx; ry[j] = ry[j] + weight * fy;
            dxx[j] += weight * weight * kxx; dxy[j] += weight * weight * kxy;
            dyy[j] += weight * weight * kyy;
        }
        uxx[i] = uxx[i] + a * b * kxx; uxy[i] = uxy[i] + a * b * kxy;
        uyx[i] = uyx[i] + a * b * kxy; uyy[i] = uyy[i] + a * b * kyy;
    }

    // Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
    // Returns the work of the forces over that correction, if there are contacts.
    double SolveBand() {
        bool bends = Tuning.BendStiffness > 0.0;
        double work = 0.0;
        for (int i = 0; i < Count; i++) {
            // The diagonal block gives way to its inverse, which is 0 for a pinned node.
            double a = dxx[i], b = dxy[i], d = dyy[i];
            double inverse = isPinned[i] ? 0.0 : 1.0 / Math.Max(a * d - b * b, 1e-16 * a * d);
            double ixx = d * inverse, ixy = -b * inverse, iyy = a * inverse;
            dxx[i] = ixx; dxy[i] = ixy; dyy[i] = iyy;
            double pxx = uxx[i], pxy = uxy[i], pyx = uyx[i], pyy = uyy[i];
            double gxx = ixx * pxx + ixy * pyx, gxy = ixx * pxy + ixy * pyy;
            double gyx = ixy * pxx + iyy * pyx, gyy = ixy * pxy + iyy * pyy, fx = rx[i], fy = ry[i];
            if (contactCount > 0) work += ixx * fx * fx + 2.0 * ixy * fx * fy + iyy * fy * fy;
            int j = i + 1;
            dxx[j] -= pxx * gxx + pyx * gyx; dxy[j] -= pxx * gxy + pyx * gyy;
            dyy[j] -= pxy * gxy + pyy * gyy; rx[j] -= gxx * fx + gyx * fy;
            ry[j] -= gxy * fx + gyy * fy;
            if (bends) {
                double re = farRe[i], im = farIm[i];
                double hxx = ixx * re + ixy * im, hxy = ixy * re - ixx * im;
                double hyx = ixy * re + iyy * im, hyy = iyy * re - ixy * im;
                uxx[j] -= pxx * hxx + pyx * hyx; uxy[j] -= pxx * hxy + pyx * hyy;
                uyx[j] -= pxy * hxx + pyy * hyx; uyy[j] -= pxy * hxy + pyy * hyy;
                dxx[j + 1] -= re * hxx + im * hyx; dxy[j + 1] -= re * hxy + im * hyy;
                dyy[j + 1] -= re * hyy - im * hxy;
                rx[j + 1] -= hxx * fx + hyx * fy; ry[j + 1] -= hxy * fx + hyy * fy;
            }
        }
        double dx = 0.0, dy = 0.0;
        for (int i = Count - 1; i >= 0; i--) {
            double fx = rx[i] - uxx[i] * dx - uxy[i] * dy, fy = ry[i] - uyx[i] * dx - uyy[i] * dy;
            if (bends) {
                fx -= farRe[i] * rx[i + 2] - farIm[i] * ry[i + 2];
                fy -= farIm[i] * rx[i + 2] + farRe[i] * ry[i + 2];
            }
            dx = dxx[i] * fx + dxy[i] * fy; dy = dxy[i] * fx + dyy[i] * fy;
            rx[i] = dx; ry[i] = dy;
            nextX[i] += dx; nextY[i] += dy;
        }
        return work;
    }

    // Lists the pairs that may touch if no node moves further than `Leeway`. A moving obstacle ends a rope's calm.
    void FindContacts(List<Obstacle> obstacles) {
        double left = X[0], right = X[0], top = Y[0], bottom = Y[0], margin = 0.0;
        for (int i = 0; i < Count; i++) {
            double px = fromX[i], py = fromY[i];
            left = Math.Min(left, px); right = Math.Max(right, px); top = Math.Min(top, py);
            bottom = Math.Max(bottom, py); margin = Math.Max(margin, Radius[i]);
        }
        margin += leeway;
        left = left - margin; right = right + margin; top = top - margin; bottom = bottom + margin;
        foreach (var obstacle in obstacles) {
            bool isNear = obstacle.Top < bottom && obstacle.Left < right && obstacle.Right > left;
            if (isNear && obstacle.Bottom > top && (Tuning.NodesCollide || obstacle.IsWall)) {
                if (!IsAsleep) {
                    Meet(obstacle, margin + obstacle.Radius);
                } else if (obstacle.IsMoving) {
                    calmSeconds = 0.0;
                }
            }
        }
    }

    // Lists the contacts with one obstacle.
    void Meet(Obstacle obstacle, double margin) {
        for (int i = 0; i < Count; i++) {
            double px = fromX[i], py = fromY[i], own = Radius[i];
            bool mayBeIn = py + own > obstacle.Top && py - own < obstacle.Bottom && px + own > obstacle.Left;
            isBuried[i] = mayBeIn && px - own < obstacle.Right && Expel(i, obstacle);
        }
        if (obstacle.IsSoft) return;
        bool links = Tuning.LinksCollide && !obstacle.IsWall;
        for (int k = 0; k < obstacle.X.Length; k++) {
            int other = obstacle.After(k);
            double ax = obstacle.X[k], ay = obstacle.Y[k], bx = obstacle.X[other], by = obstacle.Y[other];
            double sweptA = Math.Abs(ax - obstacle.LastX[k]) + Math.Abs(ay - obstacle.LastY[k]);
            double swept = sweptA + Math.Abs(bx - obstacle.LastX[other]) + Math.Abs(by - obstacle.LastY[other]);
            double near = margin + swept, midX = 0.5 * (ax + bx), midY = 0.5 * (ay + by);
            double halfX = 0.5 * Math.Abs(bx - ax) + near, halfY = 0.5 * Math.Abs(by - ay) + near;
            for (int i = 0; i < Count; i++) {
                double px = fromX[i], py = fromY[i];
                bool isNear = Math.Abs(py - midY) < halfY && Math.Abs(px - midX) < halfX;
                if (isNear && !isBuried[i] && !isPinned[i] && (other != k || k == 0)) {
                    AddContact(i, i, obstacle, k, swept);
                }
                if (links && Intact[i] && Math.Abs(py - ay) < near + Math.Abs(fromY[i + 1] - py)) {
                    bool isClear = !isBuried[i] && !isBuried[i + 1];
                    if (isClear && Math.Abs(px - ax) < near + Math.Abs(fromX[i + 1] - px)) {
                        AddContact(i, i + 1, obstacle, k, swept);
                    }
                }
            }
        }
    }

    // The first contact that is not in use.
    int SpareContact() {
        if (contactCount == contacts.Count) contacts.Add(new Contact());
        return contactCount;
    }

    void AddContact(int first, int second, Obstacle obstacle, int corner, double swept) {
        int c = SpareContact();
        Contact contact = contacts[c];
        int other = first == second ? obstacle.After(corner) : corner;
        double ax = obstacle.XAt(corner, shareFrom), ay = obstacle.YAt(corner, shareFrom);
        double bx = obstacle.XAt(other, shareFrom), by = obstacle.YAt(other, shareFrom);
        double px = fromX[first], py = fromY[first], qx = fromX[second], qy = fromY[second];
        double own = Math.Min(Radius[first], Radius[second]);
        if (first != second && Math.Min(weightRadius[first], weightRadius[second]) > 0.0) {
            own = Math.Min(own, Tuning.Radius);
        }
        own = Math.Max(own, Skin * cm);
        double distance = contact.Locate(px, py, ax, ay, bx, by), reach = own + obstacle.Radius;
        double apart = first == second ? distance : contact.Locate(ax, ay, px, py, qx, qy);
        // A link is not levered off a corner that its own pin overlaps.
        bool atFirst = isPinned[first] && (isPinned[second] || distance < reach);
        bool atSecond = isPinned[second] && (qx - ax) * (qx - ax) + (qy - ay) * (qy - ay) < reach * reach;
        if (apart > reach + leeway + swept || (apart < Tiny && first != second) || atFirst || atSecond) return;
        contact.Begin(first, second);
        if (apart < Tiny) {
            // A node that starts right on an edge belongs on its open side.
            bool isBehind = obstacle.Encloses(px + (by - ay) * 1e-7, py - (bx - ax) * 1e-7, shareFrom);
            contact.StartW = isBehind ? 1e-6 : -1e-6;
        }
        contact.Ax = obstacle.XAt(corner, shareTo); contact.Ay = obstacle.YAt(corner, shareTo);
        contact.Bx = obstacle.XAt(other, shareTo); contact.By = obstacle.YAt(other, shareTo);
        double share = Clamp(contact.U / Math.Max(contact.Length, Tiny), 0.0, 1.0);
        contact.Vx = ((contact.Ax - ax) * (1.0 - share) + (contact.Bx - bx) * share) / h;
        contact.Vy = ((contact.Ay - ay) * (1.0 - share) + (contact.By - by) * share) / h;
        contact.StartGap = apart - reach;
        contact.Reach = Math.Min(reach, apart + MendRate * h * Math.Max(reach - apart, 3.0 * Skin * cm));
        contact.Core = Math.Min(apart, reach) - 0.75 * Math.Min(apart, own);
        contact.Tolerance = Clamp(0.05 * own, 0.025 * cm, 0.1 * cm);
        contact.Measure(nextX, nextY);
        if (first == second && contact.Reach > apart) {
            // A node is moved out of an overlap and not pushed, which would give it speed and friction.
            double dx = contact.Nx * (contact.Reach - apart), dy = contact.Ny * (contact.Reach - apart);
            baseX[first] = baseX[first] + dx; baseY[first] = baseY[first] + dy;
            aimX[first] = aimX[first] + dx; aimY[first] = aimY[first] + dy;
        }
        if (Math.Min(contact.StartGap, contact.Gap) < 2.0 * contact.Tolerance && contact.Gap < own) {
            int slot = first + second;
            double fx = warmX[slot], fy = warmY[slot], nx = contact.Nx, ny = contact.Ny;
            double normal = Math.Max(fx * nx + fy * ny, 0.0);
            double limit = Tuning.SurfaceFriction * normal;
            contact.NormalForce = normal; contact.Friction = Clamp(fy * nx - fx * ny, -limit, limit);
            warmX[slot] -= normal * nx - contact.Friction * ny;
            warmY[slot] -= normal * ny + contact.Friction * nx;
        }
        contactCount += 1;
    }

    // If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
    bool Expel(int i, Obstacle obstacle) {
        double px = fromX[i], py = fromY[i], span = shareTo - shareFrom;
        double dx = obstacle.X[0] - obstacle.LastX[0], dy = obstacle.Y[0] - obstacle.LastY[0];
        double swept = Math.Sqrt(dx * dx + dy * dy) + Tiny, when = shareFrom;
        if (obstacle.IsSoft) {
            // The moment at which its middle is nearest, so that a fast one does not skip the node.
            double midX = 0.5 * (obstacle.Left + obstacle.Right), midY = 0.5 * (obstacle.Top + obstacle.Bottom);
            when = Clamp(0.5 + ((px - midX) * dx + (py - midY) * dy) / (swept * swept), when, shareTo);
        }
        double side = obstacle.IsClosed && obstacle.Encloses(px, py, when) ? -1.0 : 1.0;
        if (side > 0.0 && obstacle.Radius == 0.0 && !obstacle.IsSoft) return false;
        int c = SpareContact();
        Contact probe = contacts[c];
        double nearest = double.PositiveInfinity, outX = 0.0, outY = 0.0;
        for (int k = 0; k < obstacle.X.Length; k++) {
            double ax = obstacle.XAt(k, when), ay = obstacle.YAt(k, when);
            double bx = obstacle.XAt(obstacle.After(k), when), by = obstacle.YAt(obstacle.After(k), when);
            double distance = probe.Locate(px, py, ax, ay, bx, by);
            if (distance < nearest) {
                double share = Clamp(probe.U / Math.Max(probe.Length, Tiny), 0.0, 1.0);
                nearest = distance; outX = (px - ax - (bx - ax) * share) * side / Math.Max(distance, Tiny);
                outY = distance > Tiny ? (py - ay - (by - ay) * share) * side / distance : -1.0;
            }
        }
        double depth = obstacle.Radius - side * nearest + Radius[i];
        if (obstacle.IsSoft && depth > 0.0) {
            double m = Mass[i] * Math.Min(2.0 * depth / (swept * span), 1.0), pace = span / (h * rate);
            Attract(i, px + outX * depth, py + outY * depth, m * SoftRate * SoftRate);
            Attract(i, baseX[i] + dx * pace, baseY[i] + dy * pace, m * SoftDrag * rate);
        } else if (depth > Radius[i] + Tiny) {
            double lead = Math.Min(MendRate * (depth + 0.5 * cm), 200.0 * cm) / rate;
            double firmness = Mass[i] * BuriedDrag * rate;
            Attract(i, baseX[i] + outX * lead, baseY[i] + outY * lead, firmness);
        }
        return depth > Radius[i] + Tiny;
    }

    // Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
    // stiffness follows its load, since a far stiffer one would make Newton's method erratic.
    void AssembleContacts(bool struggling) {
        for (int c = 0; c < contactCount; c++) {
            Contact contact = contacts[c];
            int i = contact.First;
            double pulling = Math.Max(Math.Abs(nextTension[i]), i > 0 ? Math.Abs(nextTension[i - 1]) : 0.0);
            double lever = Math.Max(restLength[i] * nextScale, contact.Reach);
            double sideways = contact.Blend(inertia) + pulling / lever;
            double k = Math.Min(Math.Max(20.0 * sideways, contact.NormalForce / (0.05 * cm)), 1e7 * inertia[i]);
            double nx = contact.Nx, ny = contact.Ny;
            contact.Stiffness = k; contact.TrialNormal = contact.NormalForce - k * contact.Gap;
            contact.Limit = Tuning.SurfaceFriction * contact.NormalForce; contact.TrialFriction = 0.0;
            if (contact.Limit > 0.0) {
                // The rope's velocity over the surface, times tau.
                double dx = contact.Blend(nextX) - contact.Blend(baseX) - contact.Vx / rate;
                double dy = contact.Blend(nextY) - contact.Blend(baseY) - contact.Vy / rate;
                contact.TrialFriction = contact.Friction - Sticking * k * (dy * nx - dx * ny);
            }
            if (contact.TrialNormal > 0.0 || contact.Limit > 0.0) {
                double normal = contact.NormalAt(0.0), tangent = contact.FrictionAt(0.0);
                double kn = normal > 0.0 ? k : 0.0;
                // A link that slides to and fro over a corner can keep Newton's method from settling.
                double damper = struggling ? 4.0 * contact.NormalForce / Math.Max(contact.Length, contact.Reach) : 0.0;
                double kt = Math.Abs(tangent) < contact.Limit ? Sticking * k : damper;
                double fx = normal * nx - tangent * ny, fy = normal * ny + tangent * nx, share = contact.Share;
                double kxx = kn * nx * nx + kt * ny * ny, kyy = kn * ny * ny + kt * nx * nx;
                AddSpring(i, 1.0 - share, share, fx, fy, kxx, (kn - kt) * nx * ny, kyy);
            }
        }
    }

    // The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
    // correction at which the energy is least, given the work that the whole correction was expected to do.
    double SearchLine(double work) {
        for (int c = 0; c < contactCount; c++) {
            Contact contact = contacts[c];
            double dx = contact.Blend(rx), dy = contact.Blend(ry);
            contact.Rise = dx * contact.Nx + dy * contact.Ny; contact.Slip = dy * contact.Nx - dx * contact.Ny;
        }
        double low = 0.0, high = 1.0, share = 0.9;
        for (int turn = 0; turn < 8; turn++) {
            double slope = (share - 1.0) * work;
            for (int c = 0; c < contactCount; c++) slope += contacts[c].Surprise(share);
            if (slope > 0.0) {
                high = share;
            } else if (high == 1.0) {
                return 1.0;
            } else {
                low = share;
            }
            share = 0.5 * (low + high);
        }
        for (int i = 0; i < Count; i++) { nextX[i] -= rx[i] * (1.0 - high); nextY[i] -= ry[i] * (1.0 - high); }
        return high;
    }

    // Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
    bool CheckContacts(bool isWhole, bool isLate) {
        bool agrees = isWhole;
        for (int c = 0; c < contactCount; c++) {
            Contact contact = contacts[c];
            if (isWhole) {
                double before = contact.Friction;
                bool wasUnloaded = contact.Limit == 0.0;
                contact.NormalForce = contact.NormalAt(1.0);
                contact.Limit = Tuning.SurfaceFriction * contact.NormalForce;
                contact.Friction = contact.FrictionAt(1.0);
                double change = wasUnloaded ? contact.Limit : Math.Abs(contact.Friction - before);
                double allowed = 0.1 * contact.Limit + 10.0 * cm * Mass[contact.First];
                agrees = agrees && (change <= allowed || isLate);
            }
            contact.Measure(nextX, nextY);
            double error = contact.NormalForce > 0.0 ? Math.Abs(contact.Gap) : -contact.Gap;
            agrees = agrees && error <= contact.Tolerance;
        }
        return agrees;
    }

    // Keeps the force on each node and link, from which the next substep's contacts start.
    void KeepForces() {
        for (int c = 0; c < contactCount; c++) {
            Contact contact = contacts[c];
            int slot = contact.First + contact.Second;
            warmX[slot] += contact.NormalForce * contact.Nx - contact.Friction * contact.Ny;
            warmY[slot] += contact.NormalForce * contact.Ny + contact.Friction * contact.Nx;
        }
    }

    // Sets the speed with which the rope leaves each impact, and takes away any that it got from an overlap.
    void Bounce() {
        double gravity = Tuning.Gravity * Tuning.GravityScale;
        for (int c = 0; c < contactCount; c++) {
            Contact contact = contacts[c];
            double nx = contact.Nx, ny = contact.Ny;
            double surface = nx * contact.Vx + ny * contact.Vy;
            double closing = surface - nx * contact.Blend(beforeVx) - ny * contact.Blend(beforeVy);
            bool isImpact = contact.NormalForce > 0.0 && closing > 20.0 * cm;
            if (isImpact || contact.StartGap < -2.0 * contact.Tolerance) {
                double impact = Math.Sqrt(Math.Max(closing * closing - 2.0 * gravity * ny * contact.StartGap, 0.0));
                bool rebounds = isImpact && closing > 2.0 * Math.Abs(gravity) * h;
                double leaving = rebounds ? impact * Tuning.BouncePercent / 100.0 : 0.0;
                double change = surface + leaving - nx * contact.Blend(Vx) - ny * contact.Blend(Vy);
                double share = contact.Share;
                double a = (1.0 - share) / Mass[contact.First], b = share / Mass[contact.Second];
                double impulse = change / (a * (1.0 - share) + b * share);
                for (int i = contact.First; i < contact.Second + 1; i++) {
                    if (!isPinned[i]) {
                        double gain = impulse * (i == contact.First ? a : b);
                        Vx[i] = Vx[i] + gain * nx; Vy[i] = Vy[i] + gain * ny;
                        // The node's past becomes that of a free flight, so that the impact is not extrapolated.
                        beforeVx[i] = Vx[i]; beforeVy[i] = Vy[i] - gravity * h; beforeX[i] = X[i] - Vx[i] * h;
                        beforeY[i] = Y[i] - (Vy[i] - 0.5 * gravity * h) * h;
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
    public double StepHz;
    public double Steps;
    /// <summary>The time not yet stepped, as a share of a step. For smooth drawing, go this far from `LastX` to
    /// `X`.</summary>
    public double Blend;

    public World(double stepsASecond) { StepHz = stepsASecond; }

    /// <summary>Takes the steps that fit in a frame. Of a frame longer than a quarter of a second, the rest is
    /// dropped.</summary>
    public void Advance(double seconds) {
        Blend += Clamp(seconds, 0.0, 0.25) * StepHz;
        while (Blend > 0.999999) {
            Step();
            Blend = Math.Max(Blend - 1.0, 0.0);
        }
    }

    public void Step() {
        foreach (var rope in Ropes) rope.Step(1.0 / StepHz, Steps / StepHz, Obstacles);
        foreach (var obstacle in Obstacles) { if (obstacle.IsMoving) obstacle.Stop(); }
        Steps += 1.0;
    }
}

}
