// The C# game that `run` times.

using System;
using System.Collections.Generic;
using System.Linq;
using Ropelab;

int count = int.Parse(Environment.GetEnvironmentVariable("ROPES"));
int frames = int.Parse(Environment.GetEnvironmentVariable("FRAMES"));
string draw = Environment.GetEnvironmentVariable("DRAW");
bool isLine = draw == "line", isStrip = draw == "strip";
using var world = new World(VinePreset.Text, WorldOptions.Empty);
var ropes = Enumerable.Range(0, count)
    .Select(i => world.AddPresetRope(VinePreset.Text, new Pose(new Vec2(30 * i, 0)))).ToArray();
var (path, pieces, strip) = (new List<Vec2>(), new List<Piece>(), new Strip());
for (int frame = 0; frame < frames; frame++)
{
    world.Advance(1.0 / 60);
    foreach (var rope in ropes)
    {
        if (isLine)
        {
            rope.GetPath(path);
            rope.GetPieces(pieces);
        }
        else if (isStrip) rope.GetStrip(strip);
    }
}
