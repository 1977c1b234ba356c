// A rope tuned in ropelab. To change it, change the preset and export again.

namespace Ropelab
{
    public static class SwingPreset
    {
        /// <summary>The preset, for the constructor of <see cref="World"/>.</summary>
        public static readonly string Text = string.Concat(
            "Preset(\n",
            "    version: 1,\n",
            "    name: \"Swing\",\n",
            "    description: \"\",\n",
            "    physics: (\n",
            "        solver: Implicit,\n",
            "        node_mass: 0.1,\n",
            "        air_friction: 0.5,\n",
            "        spring_equilibrium: 20.0,\n",
            "        bounce_percent: 50.0,\n",
            "        tear_distance: None,\n",
            "        stiffness: 100000.0,\n",
            "        spring: Spring,\n",
            "        spring_damping: 0.0,\n",
            "        tear_force: None,\n",
            "        bend_stiffness: 0.0,\n",
            "        surface_friction: 0.0,\n",
            "        radius: 2.0,\n",
            "        collide: Links,\n",
            "        substeps: 1,\n",
            "        iterations: 8,\n",
            "        follow_lag: 1.0,\n",
            "        follow_distance: 0.0,\n",
            "        gravity: 981.0,\n",
            "        wind: 0.0,\n",
            "        self_collision: false,\n",
            "        step_hz: 60.0,\n",
            "        pixels_per_metre: 100.0,\n",
            "    ),\n",
            "    look: Beads,\n",
            "    scene: (\n",
            "        walls: (floor: Some(600.0)),\n",
            "        ropes: [\n",
            "            (path: [(0.0, 0.0), (0.0, 200.0)], nodes: Some(11)),\n",
            "            (path: [(1000.0, 0.0), (1000.0, 100.0)], nodes: Some(6)),\n",
            "        ],\n",
            "        anchors: [\n",
            "            (at: (0.0, 0.0), holds: Some((rope: 0, node: 0))),\n",
            "            (\n",
            "                at: (1000.0, 0.0),\n",
            "                holds: Some((rope: 1, node: 0)),\n",
            "                driver: Some(Path(keys: [(0.0, (1000.0, 0.0)), (1.0, (1100.0, 0.0))])),\n",
            "            ),\n",
            "        ],\n",
            "        weights: [(mass: 2.0, radius: 8.0, holds: Some((rope: 0, node: 10)))],\n",
            "        obstacles: [(shape: Circle(radius: 20.0), at: (-500.0, 100.0))],\n",
            "    ),\n",
            ")\n");
    }
}
