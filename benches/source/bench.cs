using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Ropelab.Portable;

static class Bench
{
    const int Nodes = 51, Steps = 180;
    static readonly int Substeps = int.Parse(Environment.GetEnvironmentVariable("SUBSTEPS"));

    static double[] Line(double spacing) => Enumerable.Range(0, Nodes).Select(i => spacing * i).ToArray();

    static (Action, double[], double[]) Portable()
    {
        var tuning = new Tuning { NodeMass = 0.02, AirFriction = 0, SpringEquilibrium = 10, Stiffness = 4e6 };
        var rope = new Rope(tuning, Line(10), Line(0));
        var level = new List<Obstacle>();
        rope.Pin(0, 0, 0);
        rope.SetWeight(Nodes - 1, 100, 0, 0);
        return (() => rope.Step(1.0 / 60, 0, level), rope.X, rope.Y);
    }

    static (Action, double[], double[]) Verlet()
    {
        double[] x = Line(10), y = Line(0), oldX = Line(10), oldY = Line(0), inverse = Line(0);
        for (int i = 1; i < Nodes; i++) inverse[i] = 1 / (i == Nodes - 1 ? 100.02 : 0.02);
        double fall = 981 / Math.Pow(60 * Substeps, 2);
        void Step()
        {
            for (int substep = 0; substep < Substeps; substep++)
            {
                for (int i = 1; i < Nodes; i++)
                {
                    double px = x[i], py = y[i];
                    x[i] += px - oldX[i]; y[i] += py - oldY[i] + fall;
                    oldX[i] = px; oldY[i] = py;
                }
                for (int i = 0; i < Nodes - 1; i++)
                {
                    double dx = x[i + 1] - x[i], dy = y[i + 1] - y[i], length = Math.Sqrt(dx * dx + dy * dy);
                    double a = inverse[i], b = inverse[i + 1], pull = (length - 10) / (length * (a + b));
                    x[i] += dx * pull * a; y[i] += dy * pull * a;
                    x[i + 1] -= dx * pull * b; y[i + 1] -= dy * pull * b;
                }
            }
        }
        return (Step, x, y);
    }

    static string Measure(Func<(Action, double[], double[])> make, int swings)
    {
        double longest = 0, best = double.PositiveInfinity;
        for (int run = 0; run < 3; run++)
        {
            var before = Process.GetCurrentProcess().TotalProcessorTime;
            for (int swing = 0; swing < swings; swing++)
            {
                var timed = make().Item1;
                for (int n = 0; n < Steps; n++) timed();
            }
            best = Math.Min(best, (Process.GetCurrentProcess().TotalProcessorTime - before).TotalSeconds);
        }
        var (step, x, y) = make();
        for (int n = 0; n < Steps; n++)
        {
            step();
            double Link(int i) => Math.Sqrt(Math.Pow(x[i] - x[i - 1], 2) + Math.Pow(y[i] - y[i - 1], 2));
            longest = Math.Max(longest, Enumerable.Range(1, Nodes - 1).Sum(i => Link(i)));
        }
        return FormattableString.Invariant($"{longest / 5 - 100} {1e6 * best / (swings * Steps)}");
    }

    static void Main() => Console.WriteLine($"{Measure(Portable, 400)} {Measure(Verlet, 5)}");
}
