// A world on the portable solver, behind the calls of ropelab.h. This part makes it, steps it and tunes it.

#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using static Ropelab.NativeMethods;

namespace Ropelab
{
    sealed partial class FallbackWorld : Engine
    {
        /// <summary>No number is larger, and a wall is a rectangle that reaches this far in px.</summary>
        const double Far = 1e7;
        const string Lengths = " spring_equilibrium tear_distance min_length max_length teleport_distance radius "
            + "gravity wind gust gust_size ";
        const string AboveZero = " node_mass stiffness step_hz substeps gust_seconds gust_size pixels_per_metre ";
        const string Signed = " gravity gravity_scale wind ";

        readonly Portable.World sim = new Portable.World(60);
        readonly Portable.Tuning tuning = new Portable.Tuning();
        readonly Things<FallbackRope> ropes = new Things<FallbackRope>("rope");
        readonly Things<FallbackAnchor> anchors = new Things<FallbackAnchor>("anchor");
        readonly Things<FallbackWeight> weights = new Things<FallbackWeight>("weight");
        readonly Things<FallbackObstacle> obstacles = new Things<FallbackObstacle>("obstacle");
        readonly List<Tear> tears = new List<Tear>(), cuts = new List<Tear>();
        /// <summary>The px in one of the game's lengths, and 1 if its y points down.</summary>
        readonly double unit, down;
        Keys worldKeys, material;
        double time, sideGravity, blend = 1;
        /// <summary>The time that has not been stepped yet, in steps.</summary>
        double owed;
        long steps;
        bool followsGame;

        public FallbackWorld(Listing preset, WorldOptions options)
        {
            (worldKeys, material) = (preset["world"][0], preset["material"][0]);
            unit = options.HasFlag(WorldOptions.Metres) ? worldKeys["pixels_per_metre"][0] : 1;
            down = options.HasFlag(WorldOptions.YUp) ? -1 : 1;
            Retune();
            if (!options.HasFlag(WorldOptions.Empty)) AddScene(preset);
        }

        double SecondsAhead => owed / sim.StepHz;

        static double Within(string name, double value, double low = -Far, double high = Far) =>
            value >= low && value <= high
                ? value
                : throw new RopelabException(Status.Range, $"{name} is {value}, but must be from {low} to {high}");

        Vec2 In(Vec2 vector) => new Vec2(Within("x", vector.X) * unit, Within("y", vector.Y) * unit);

        Pose In(Vec2 at, double angle) => new Pose(In(at), Within("angle", angle));

        Vec2 Out(Vec2 vector) => new Vec2(vector.X / unit, vector.Y / unit);

        Pose Out(Pose pose) => new Pose(Out(pose.At), pose.Angle);

        /// <summary>Sets a list's count, and says whether there is room for its items.</summary>
        static bool Fits(int needed, UIntPtr capacity, out UIntPtr count) =>
            (int)(count = (UIntPtr)needed) <= (int)capacity;

        static void Give<T>(List<T> list, T[]? items, UIntPtr capacity, out UIntPtr count)
        {
            if (Fits(list.Count, capacity, out count) && items != null) list.CopyTo(items);
        }

        static void GiveIds<T>(Things<T> list, int[] ids, UIntPtr capacity, out UIntPtr count) where T : Thing
        {
            if (!Fits(list.Count, capacity, out count)) return;
            for (int i = 0; i < list.Count; i++) ids[i] = list[i].Id;
        }

        internal override void Ropes(int[] ids, UIntPtr room, out UIntPtr count) =>
            GiveIds(ropes, ids, room, out count);

        internal override void Anchors(int[] ids, UIntPtr room, out UIntPtr count) =>
            GiveIds(anchors, ids, room, out count);

        internal override void Weights(int[] ids, UIntPtr room, out UIntPtr count) =>
            GiveIds(weights, ids, room, out count);

        internal override void Obstacles(int[] ids, UIntPtr room, out UIntPtr count) =>
            GiveIds(obstacles, ids, room, out count);

        internal override void Tears(Tear[] items, UIntPtr room, out UIntPtr count) =>
            Give(tears, items, room, out count);

        internal override void Bodies(int[] ids, UIntPtr room, out UIntPtr count) => count = UIntPtr.Zero;

        internal override void Attachments(int[] ids, UIntPtr room, out UIntPtr count) => count = UIntPtr.Zero;

        internal override void Zones(int[] ids, UIntPtr room, out UIntPtr count) => count = UIntPtr.Zero;

        internal override void Breaks(Breakage[] items, UIntPtr room, out UIntPtr count) => count = UIntPtr.Zero;

        internal override void Poll(out byte retuned) => retuned = 0;

        internal override void Clock(out Clock clock) => clock = new Clock(time, 1 / sim.StepHz, steps);

        internal override void WindAt(Vec2 point, out Vec2 wind) =>
            wind = Out(new Vec2(tuning.WindAt(In(point).X, In(point).Y, time), 0));

        internal override void SetBlend(double share) => (blend, followsGame) = (Within("blend", share, 0, 1), false);

        internal override void Step()
        {
            BeginFrame();
            (owed, blend, followsGame) = (0, 1, false);
            StepTo(1);
            EndFrame(1 / sim.StepHz);
        }

        internal override void Advance(double seconds)
        {
            double frame = Math.Min(Within("seconds", seconds, 0), 0.25) * sim.StepHz;
            BeginFrame();
            // Sixty frames of 1/60 s must be sixty steps, however the sum rounds.
            for (owed += frame; owed > 1 - 1e-9;)
            {
                owed = owed > 1 + 1e-9 ? owed - 1 : 0;
                StepTo(1 - owed / frame);
            }
            (blend, followsGame) = (owed, true);
            if (seconds > 0) EndFrame(seconds);
        }

        void BeginFrame()
        {
            tears.Clear();
            tears.AddRange(cuts);
            cuts.Clear();
        }

        /// <summary>Takes a step that ends a share of the way through the frame.</summary>
        void StepTo(double share)
        {
            foreach (var anchor in anchors) anchor.Hold(share);
            foreach (var obstacle in obstacles) obstacle.Sweep(share);
            sim.Steps = time * sim.StepHz;
            sim.Step();
            (time, steps) = (time + 1 / sim.StepHz, steps + 1);
            foreach (var rope in ropes)
            {
                var cause = rope.Sim.Tuning.TearForce > 0 ? Cause.Force : Cause.Distance;
                if (rope.Sim.HasTorn) tears.Add(TearOf(rope, rope.Sim.TornLink, cause));
            }
        }

        Tear TearOf(FallbackRope rope, int link, Cause cause) =>
            new Tear(Out((rope.At(link) + rope.At(link + 1)) * 0.5), time, rope.Id, link, cause);

        void EndFrame(double seconds)
        {
            foreach (var anchor in anchors) anchor.Start = anchor.Goal;
            foreach (var obstacle in obstacles) obstacle.Start = obstacle.Goal;
            foreach (var weight in weights) weight.Answer(seconds, SecondsAhead, new Vec2(sideGravity, tuning.Gravity));
        }

        internal override void Settle() => ropes.ForEach(rope => rope.Settle(sim, time));

        internal override void RopeSettle(int rope) => ropes.Numbered(rope).Settle(sim, time);

        Portable.Tuning Tuned(Portable.Tuning filled, Keys own) =>
            Listing.Tune(filled, new Keys(worldKeys, material, own), down);

        void Retune()
        {
            sim.StepHz = worldKeys["step_hz"][0];
            Tuned(tuning, new Keys());
            ropes.ForEach(Retune);
        }

        void Retune(FallbackRope rope)
        {
            Tuned(rope.Sim.Tuning, rope.Own);
            rope.Sim.Retune();
            rope.Weigh(sideGravity);
        }

        internal override void Retune(byte[] preset)
        {
            var listing = Listing.Read(preset);
            (worldKeys, material) = (listing["world"][0], listing["material"][0]);
            Retune();
        }

        internal override void SetSideGravity(double acceleration)
        {
            sideGravity = Within("acceleration", acceleration) * unit;
            Retune();
        }

        /// <summary>A value for one of these keys, in the form in which a preset has it.</summary>
        double[] Setting(Keys known, string key, string text)
        {
            bool IsIn(string list) => list.Contains(" " + key + " ");
            bool isNumber = double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double value);
            if (known.Find(key)?.Length != 1 || !(isNumber || text == "None"))
            {
                throw Lacks($"Setting {key} to {text} here");
            }
            double least = key == "substeps" ? 1 : IsIn(AboveZero) ? 1e-9 : IsIn(Signed) ? -Far : 0;
            return new[] { Within(key, value, least, 1e15) * (IsIn(Lengths) ? unit : 1) };
        }

        internal override void Set(byte[] key, byte[] value)
        {
            var keys = worldKeys.ContainsKey(Text(key)) ? worldKeys : material;
            keys[Text(key)] = Setting(keys, Text(key), Text(value));
            Retune();
        }

        internal override void RopeSet(int rope, byte[] key, byte[] value)
        {
            ropes.Numbered(rope).Own[Text(key)] = Setting(material, Text(key), Text(value));
            Retune(ropes.Numbered(rope));
        }

        static Keys MaterialOf(byte[]? preset) => preset == null ? new Keys() : Listing.Read(preset)["material"][0];

        internal override void RopeSetMaterial(int id, byte[] preset)
        {
            var (rope, keys) = (ropes.Numbered(id), MaterialOf(preset));
            keys["rests_as_drawn"] = new[] { rope.Sim.Tuning.RestsAsDrawn ? 1.0 : 0 };
            rope.Own = keys;
            Retune(rope);
        }

        internal override void RopeSetCurve(int rope, byte[] key, Vec2[] points, UIntPtr count)
        {
            var (name, numbers) = (Text(key) + "_curve", new double[2 * (int)count]);
            if (!material.ContainsKey(name)) throw new RopelabException(Status.Range, $"there is no {name}");
            for (int i = 0; i < (int)count; i++)
            {
                numbers[2 * i] = Within("along", points[i].X, i == 0 ? 0 : points[i - 1].X, 1);
                numbers[2 * i + 1] = Within("factor", points[i].Y, 0, 100);
            }
            ropes.Numbered(rope).Own[name] = numbers;
            Retune(ropes.Numbered(rope));
        }
    }
}
