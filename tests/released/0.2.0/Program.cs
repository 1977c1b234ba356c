// In the export's folder, run `dotnet new console`, save this as Program.cs, and run `dotnet run`.
// For a Unity package with a component, export to `unity`.
using var world = new Ropelab.World(Ropelab.WreckingBallPreset.Text);
for (int frame = 0; frame < 60; frame++) world.Advance(1.0 / 60); // In a game, once a frame with that frame's seconds.

var path = new System.Collections.Generic.List<Ropelab.Vec2>();
foreach (var rope in world.GetRopes())
{
    rope.GetPath(path); // The line to draw. If the rope can tear, draw each of GetPieces.
    System.Console.WriteLine($"A rope ends at {path[^1].X:F0}, {path[^1].Y:F0}");
}
