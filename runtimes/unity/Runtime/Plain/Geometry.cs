// The little geometry that the components need.

using System;
using System.Collections.Generic;

namespace Ropelab
{
    public partial struct Vec2
    {
        public double Length => Math.Sqrt(X * X + Y * Y);

        /// <summary>The unit vector this way, or zero.</summary>
        public Vec2 Direction => this * (1 / Math.Max(Length, 1e-12));

        /// <summary>Its angle, from +x toward +y.</summary>
        public double Degrees => Math.Atan2(Y, X) * 180 / Math.PI;

        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        public static Vec2 operator *(Vec2 a, double factor) => new Vec2(a.X * factor, a.Y * factor);

        public double Dot(Vec2 other) => X * other.X + Y * other.Y;

        public double Cross(Vec2 other) => X * other.Y - Y * other.X;

        /// <summary>Turned from +x toward +y.</summary>
        public Vec2 Turned(double degrees)
        {
            if (degrees == 0) return this;
            double cos = Math.Cos(degrees * Math.PI / 180), sin = Math.Sin(degrees * Math.PI / 180);
            return new Vec2(X * cos - Y * sin, X * sin + Y * cos);
        }
    }

    /// <summary>A bounding box.</summary>
    readonly struct Area
    {
        /// <summary>How far round a rope to look for colliders: further than it moves in a step, in metres.</summary>
        const double Margin = 2;

        public readonly Vec2 Min, Max;

        public Area(Vec2 min, Vec2 max) { Min = min; Max = max; }

        /// <summary>Where colliders matter to a rope. The list is working memory.</summary>
        public static Area Near(Rope rope, List<Vec2> points)
        {
            rope.GetPoints(points);
            Vec2 min = points[0], max = points[0], margin = new Vec2(Margin, Margin);
            foreach (var point in points)
            {
                min = new Vec2(Math.Min(min.X, point.X), Math.Min(min.Y, point.Y));
                max = new Vec2(Math.Max(max.X, point.X), Math.Max(max.Y, point.Y));
            }
            return new Area(min - margin, max + margin);
        }

        /// <summary>Whether it meets the square about a circle.</summary>
        public bool Meets(Vec2 centre, double radius) =>
            centre.X + radius >= Min.X && centre.X - radius <= Max.X
            && centre.Y + radius >= Min.Y && centre.Y - radius <= Max.Y;
    }
}
