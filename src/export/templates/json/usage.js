// ropelab.schema.json gives the meaning, unit and range of every key.
const preset = JSON.parse(require("fs").readFileSync("__FILE__", "utf8"))__UNDER__;
const { node_mass, stiffness, spring_equilibrium } = preset.physics;
