using System;
using System.Linq;
using Ropelab.Portable;

static class Proof
{
    static void Drive(World world, int t)
    {
        world.Ropes[0].Pin(0, 2 * t + (t < 80 ? 0 : 300), 0);
        world.Ropes[0].TurnRoot(t < 20 ? 1 : Math.Cos(Math.PI / 2), t < 20 ? 0 : 1, t >= 50);
        foreach (var obstacle in world.Obstacles.Where(it => !it.IsWall)) obstacle.MoveTo(t, -t, 1, 0);
        world.Ropes[1].ReelSpeed = -30;
        if (t == 100) world.Ropes[1].Cut(2);
        world.Ropes[2].Pull(0, -450, -200);
    }

    static int Main()
    {
        World[] worlds = { WORLDS };
        foreach (var world in worlds)
        {
            for (int t = 0; t < Math.Round(2 * world.StepHz); t++)
            {
                if (world == worlds[0]) Drive(world, t);
                world.Step();
            }
            foreach (var rope in world.Ropes)
            {
                var numbers = rope.X.SelectMany((x, i) => new[] { x, rope.Y[i], rope.Vx[i], rope.Vy[i] });
                foreach (double number in numbers) Console.Write($"#{BitConverter.DoubleToInt64Bits(number)} ");
                foreach (bool intact in rope.Intact.Take(rope.Count - 1)) Console.Write(intact ? "intact " : "torn ");
            }
            Console.WriteLine();
        }
        for (int t = 0; t < 300; t++) worlds[0].Step();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int t = 0; t < 60; t++) worlds[0].Step();
        return GC.GetAllocatedBytesForCurrentThread() == before ? 0 : throw new InvalidOperationException("a step makes garbage");
    }
}
