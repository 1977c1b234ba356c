// The Unity game that `run` times, on the tests' stand-in for Unity. A Rope2D draws a line, and a Strand2D a strip.

using System;
using System.IO;
using System.Reflection;
using Ropelab;
using UnityEngine;

int count = int.Parse(Environment.GetEnvironmentVariable("ROPES"));
int frames = int.Parse(Environment.GetEnvironmentVariable("FRAMES"));
bool isLine = Environment.GetEnvironmentVariable("DRAW") == "line";
var preset = new TextAsset(File.ReadAllText("Assets/Ropes/vine.ron.txt"));
Time.deltaTime = Time.fixedDeltaTime = 1f / 60;
Action play = null;
for (int i = 0; i < count; i++)
{
    var holder = new GameObject("Vine");
    holder.transform.position = new Vector3(0.3f * i, 0, 0);
    if (isLine)
    {
        holder.AddComponent<LineRenderer>();
        var rope = holder.AddComponent<Rope2D>();
        (rope.Preset, rope.CollidesWith) = (preset, 0);
        play += Message(rope, "FixedUpdate") + Message(rope, "LateUpdate");
    }
    else
    {
        holder.AddComponent<MeshFilter>();
        holder.AddComponent<MeshRenderer>();
        var strand = holder.AddComponent<Strand2D>();
        (strand.Preset, strand.Smoothing) = (preset, 1);
        play += Message(strand, "LateUpdate");
    }
}
for (int frame = 0; frame < frames; frame++) play?.Invoke();

static Action Message(MonoBehaviour script, string name) =>
    script.GetType().GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).CreateDelegate<Action>(script);
