// In a checkout of ropelab, build target/release/libropelab.so (.dylib, ropelab.dll), and put it
// beside the game, or in Unity's Assets/Plugins:
//     __BUILD__
var world = new Ropelab.World(Ropelab.__NAME__.Text); // Add WorldOptions.YUp for Unity.
var points = new System.Collections.Generic.List<Ropelab.Vec2>();

// Each frame:
world.Advance(frameSeconds);
world.GetRope(0).GetPoints(points);

// At the end:
world.Dispose();
