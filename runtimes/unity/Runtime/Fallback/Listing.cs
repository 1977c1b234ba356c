// Reads the lines that an export adds to a preset for the fallback, which has no reader for the preset itself.
// src/export/fallback.rs, in ropelab's source, describes them.

#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Ropelab
{
    /// <summary>Lists of numbers, by name.</summary>
    sealed class Keys : Dictionary<string, double[]>
    {
        public Keys(params Keys[] layers)
        {
            foreach (var pair in layers.SelectMany(layer => layer)) this[pair.Key] = pair.Value;
        }

        public double[]? Find(string key) => TryGetValue(key, out var numbers) ? numbers : null;
    }

    /// <summary>A preset as sections. The numbers of a section's first line are under the key "".</summary>
    sealed class Listing
    {
        public const string Edited = "this preset was edited after its export, so it cannot run where there is no "
            + "library. Make the change in its source and export again, or call Set";
        const string Unlisted = "with no library, a preset must come from `ropelab export --to unity`";
        const string Mark = "// For the portable solver";
        static readonly string[] Kinds = { "world", "material", "rope", "anchor", "weight", "obstacle" };

        readonly Dictionary<string, List<Keys>> sections = Kinds.ToDictionary(kind => kind, _ => new List<Keys>());

        /// <summary>What the preset has and the portable solver leaves out.</summary>
        public string? Lacks { get; private set; }

        public List<Keys> this[string kind] => sections[kind];

        /// <summary>Whether a preset's text has changed since an export listed it.</summary>
        public static bool IsEdited(string text)
        {
            int start = text.IndexOf(Mark, StringComparison.Ordinal), sum = 0;
            for (int i = 0; i < start; i++)
            {
                if (text[i] >= '!' && text[i] <= '~') sum = (sum * 31 + text[i]) % 1000003;
            }
            string checksum = "//> checksum " + sum.ToString(CultureInfo.InvariantCulture);
            return start >= 0 && !LinesFrom(text, start).Contains(checksum);
        }

        public static Listing Read(byte[]? preset)
        {
            string text = NativeMethods.Text(preset);
            int start = text.IndexOf(Mark, StringComparison.Ordinal);
            if (start < 0 || IsEdited(text)) throw new RopelabException(Status.Preset, start < 0 ? Unlisted : Edited);
            var lines = LinesFrom(text, start);
            var (listing, section) = (new Listing(), new Keys());
            foreach (var words in lines.Select(line => line.Split(' ')).Where(words => words[0] == "//>"))
            {
                if (words[1] == "lacks")
                {
                    listing.Lacks = string.Join(" ", words.Skip(2));
                    continue;
                }
                bool opens = listing.sections.TryGetValue(words[1], out var list);
                if (opens) list!.Add(section = new Keys());
                section[opens ? "" : words[1]] =
                    words.Skip(2).Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
            }
            return listing;
        }

        /// <summary>Fills a tuning, for a world whose y points down if <paramref name="down"/> is 1.</summary>
        public static Portable.Tuning Tune(Portable.Tuning it, Keys keys, double down)
        {
            double Get(string key) => keys[key][0];
            List<double> Curve(string key) => keys[key + "_curve"].ToList();
            (it.NodeMass, it.AirFriction, it.Stiffness) = (Get("node_mass"), Get("air_friction"), Get("stiffness"));
            (it.SpringEquilibrium, it.SpringDamping) = (Get("spring_equilibrium"), Get("spring_damping"));
            (it.IsElastic, it.RestsAsDrawn) = (Get("is_elastic") != 0, Get("rests_as_drawn") != 0);
            (it.TearDistance, it.TearForce) = (Get("tear_distance"), Get("tear_force"));
            (it.MinLength, it.MaxLength, it.Radius) = (Get("min_length"), Get("max_length"), Get("radius"));
            (it.ShapeHz, it.ShapeDamping) = (Get("shape_hz"), Get("shape_damping"));
            (it.BendStiffness, it.BendStiffnessCurve) = (Get("bend_stiffness"), Curve("bend_stiffness"));
            (it.InheritMotion, it.TeleportDistance) = (Get("inherit_motion"), Get("teleport_distance"));
            (it.BouncePercent, it.SurfaceFriction) = (Get("bounce_percent"), Get("surface_friction"));
            (it.NodesCollide, it.LinksCollide) = (Get("nodes_collide") != 0, Get("links_collide") != 0);
            (it.Substeps, it.PixelsPerMetre) = ((int)Get("substeps"), Get("pixels_per_metre"));
            (it.Gravity, it.GravityScale, it.Wind) = (Get("gravity") * down, Get("gravity_scale"), Get("wind"));
            (it.Gust, it.GustSeconds, it.GustSize) = (Get("gust"), Get("gust_seconds"), Get("gust_size"));
            (it.NodeMassCurve, it.RadiusCurve) = (Curve("node_mass"), Curve("radius"));
            (it.AirFrictionCurve, it.ShapeHzCurve) = (Curve("air_friction"), Curve("shape_hz"));
            return it;
        }

        static IEnumerable<string> LinesFrom(string text, int start) =>
            text.Substring(start).Split('\n').Select(line => line.Trim());
    }
}
