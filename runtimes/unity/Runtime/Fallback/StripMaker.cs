// The triangles of a rope in the fallback, by the method of src/sim/world/strip.rs in ropelab's source.

#nullable enable

using System;
using System.Collections.Generic;

namespace Ropelab
{
    sealed class StripMaker
    {
        const double MitreCosine = 0.5, FanDegrees = 45;

        public readonly List<Vertex> Vertices = new List<Vertex>();
        public readonly List<int> Indices = new List<int>();
        readonly List<Piece> pieces = new List<Piece>();
        /// <summary>The centre line of one piece.</summary>
        readonly List<(Vec2 At, double Along, double U)> line = new List<(Vec2, double, double)>();

        /// <summary>The points are in px, and the style and the result are in units of so many px.</summary>
        public void Fill(FallbackRope rope, Vec2[] points, StripStyle style, double unit)
        {
            Vertices.Clear();
            Indices.Clear();
            rope.FindPieces(pieces);
            var (link, distance, parts) = (0, 0.0, Math.Max(style.Smoothing, 1));
            foreach (var piece in pieces)
            {
                line.Clear();
                for (; link < piece.First; link++) distance += rope.RestLength(link);
                for (int last = piece.First + piece.Count - 1; link < last; distance += rope.RestLength(link++))
                {
                    for (int part = link == piece.First ? 0 : 1; part <= parts; part++)
                    {
                        double t = (double)part / parts, along = (link + t) / rope.Links;
                        double tiles = (distance + rope.RestLength(link) * t) / (style.TileLength * unit);
                        line.Add((OnCurve(points, piece, link, t), along, style.TileLength > 0 ? tiles : along));
                    }
                }
                Widen(rope, style, unit);
            }
        }

        /// <summary>A point of the cubic Hermite curve along a link.</summary>
        static Vec2 OnCurve(Vec2[] points, Piece piece, int link, double t)
        {
            var chord = points[link + 1] - points[link];
            var way = chord.Direction;
            Vec2? Tangent(int other) => other < piece.First || other >= piece.First + piece.Count - 1
                ? (Vec2?)null
                : ((points[other + 1] - points[other]).Direction + way) * 0.5;
            Vec2 Mirrored(Vec2? tangent) => tangent is Vec2 it ? way * (2 * it.Dot(way)) - it : way;
            var (before, after) = (Tangent(link - 1), Tangent(link + 1));
            var bulge = ((before ?? Mirrored(after)) - way) * (1 - t) - ((after ?? Mirrored(before)) - way) * t;
            return points[link] + chord * t + bulge * (chord.Length * t * (1 - t));
        }

        void Widen(FallbackRope rope, StripStyle style, double unit)
        {
            Vec2 Way(int i) => (line[i + 1].At - line[i].At).Direction;
            int first = Vertices.Count;
            for (int i = 0; i < line.Count; i++)
            {
                var (before, after) = (Way(Math.Max(i - 1, 0)), Way(Math.Min(i, line.Count - 2)));
                double cosine = before.Dot(after), turn = new Vec2(cosine, before.Cross(after)).Degrees;
                double width = 2 * rope.RadiusAt(line[i].Along) * (style.WidthScale == 0 ? 1 : style.WidthScale);
                double wholeWidth = Math.Max(Math.Floor(width + 0.5), 1);
                int gaps = cosine >= MitreCosine ? 0 : (int)Math.Ceiling(Math.Abs(turn) / FanDegrees);
                for (int gap = 0; gap <= gaps; gap++)
                {
                    var way = gaps == 0 ? (before + after) * (1 / (1 + cosine)) : before.Turned(turn * gap / gaps);
                    var across = new Vec2(-way.Y, way.X);
                    var rung = style.WholePixels ? Round(across * wholeWidth) : across * width;
                    var start = style.WholePixels ? Round(line[i].At - rung * 0.5) : line[i].At - rung * 0.5;
                    Vertices.Add(new Vertex(start * (1 / unit), line[i].U, rope.IsMirrored ? 1 : 0));
                    Vertices.Add(new Vertex((start + rung) * (1 / unit), line[i].U, rope.IsMirrored ? 0 : 1));
                }
            }
            for (int corner = first + 2; corner < Vertices.Count; corner += 2)
            {
                AddTriangle(corner - 2, corner, corner - 1);
                AddTriangle(corner - 1, corner, corner + 1);
            }
        }

        static Vec2 Round(Vec2 vector) => new Vec2(Math.Floor(vector.X + 0.5), Math.Floor(vector.Y + 0.5));

        void AddTriangle(int a, int b, int c)
        {
            Vec2 From(int corner) => new Vec2(Vertices[corner].X - Vertices[a].X, Vertices[corner].Y - Vertices[a].Y);
            bool isFolded = From(b).Cross(From(c)) < 0;
            Indices.Add(a);
            Indices.Add(isFolded ? c : b);
            Indices.Add(isFolded ? b : c);
        }
    }
}
