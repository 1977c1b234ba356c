//! Writes the statements that build a preset's world on the generated source.

use std::mem::take;

use serde_json::Value;

use super::language::Language::{self, *};
use crate::math::Vec2;
use crate::sim::portable::{Obstacle, Rope, Tuning, World};

/// A list on one line may be this long, which leaves room for what stands round it.
const LIST_WIDTH: usize = 84;

pub struct Builder {
    language: Language,
    lines: Vec<String>,
    declared: Vec<&'static str>,
}

impl Builder {
    /// The body of a function that returns the world, a line at a time and not indented.
    pub fn lines(language: Language, world: &World, poses: &[[Vec2; 2]]) -> Vec<String> {
        let mut builder = Self { language, lines: Vec::new(), declared: Vec::new() };
        builder.make("world", "World", &[language.number(world.step_hz)]);
        for (place, rope) in world.ropes.iter().enumerate() {
            if place == 0 || rope.tuning != world.ropes[place - 1].tuning {
                builder.tuning(&rope.tuning);
            }
            builder.rope(rope);
        }
        world.obstacles.iter().zip(poses).for_each(|(obstacle, &pose)| builder.obstacle(obstacle, pose));
        builder.statement("return world");
        if language == Js {
            for name in take(&mut builder.declared) {
                let first = builder.lines.iter().position(|line| line.starts_with(&format!("let {name} =")));
                let changes = builder.lines.iter().any(|line| line.starts_with(&format!("{name} =")));
                if !changes && let Some(line) = first {
                    builder.lines[line].replace_range(..3, "const");
                }
            }
        }
        builder.lines
    }

    fn tuning(&mut self, tuning: &Tuning) {
        self.lines.push(String::new());
        self.make("tuning", "Tuning", &[]);
        let Ok(Value::Object(fields)) = serde_json::to_value(tuning) else { unreachable!("a tuning is a struct") };
        let defaults = serde_json::to_value(Tuning::new()).unwrap_or_default();
        for (key, value) in fields.into_iter().filter(|(key, value)| defaults[key] != *value) {
            let text = match value {
                Value::Bool(truth) => self.language.truth(truth),
                Value::Number(count) if count.is_u64() => count.to_string(),
                Value::Array(points) => {
                    let list = self.list(points.iter().filter_map(Value::as_f64));
                    list.replace("new double[]", "new System.Collections.Generic.List<double>")
                }
                number => self.language.number(number.as_f64().unwrap_or_default()),
            };
            self.set(&format!("tuning.{}", self.language.member(&key)), &text);
        }
    }

    fn rope(&mut self, rope: &Rope) {
        let language = self.language;
        let numbers = |numbers: &[f64]| numbers.iter().map(|&number| language.number(number)).collect::<Vec<_>>();
        let at_node = |node: usize, rest: &[f64]| [vec![language.index(node)], numbers(rest)].concat();
        self.lines.push(String::new());
        self.points(&rope.x, &rope.y);
        self.make("rope", "Rope", &["tuning".into(), "xs".into(), "ys".into()]);
        if rope.tuning.rests_as_drawn || rope.tuning.shape_hz + rope.tuning.bend_stiffness > 0.0 {
            // Building may have turned the rope, or shifted it to its anchors. A straight one has only a direction.
            let plain = Rope::new(rope.tuning.clone(), &rope.x, &rope.y);
            let (links, before) = (if rope.tuning.rests_as_drawn { rope.count } else { 1 }, self.lines.len());
            self.elements("drawn_x", &rope.drawn_x[..links], &plain.drawn_x);
            self.elements("drawn_y", &rope.drawn_y[..links], &plain.drawn_y);
            if self.lines.len() > before {
                ["retune", "restart"].into_iter().for_each(|method| self.call("rope", method, &[]));
            }
        }
        let zeros = vec![0.0; rope.count];
        for (field, values) in [("vx", &rope.vx), ("vy", &rope.vy), ("force_y", &rope.force_y)] {
            self.elements(field, values, &zeros);
        }
        for node in 0..rope.count {
            let weight = [rope.weight_mass[node], rope.weight_radius[node], rope.weight_drag[node]];
            if weight != [0.0; 3] {
                self.call("rope", "set_weight", &at_node(node, &weight));
            }
            if rope.is_pinned[node] || rope.is_pulled[node] {
                let method = if rope.is_pinned[node] { "pin" } else { "pull" };
                self.call("rope", method, &at_node(node, &[rope.goal_x[node], rope.goal_y[node]]));
            }
            if node + 1 < rope.count && !rope.intact[node] {
                self.call("rope", "cut", &at_node(node, &[]));
            }
        }
        if [rope.root_cos, rope.root_sin, rope.root_flip] != [1.0, 0.0, 1.0] {
            let mirrored = language.truth(rope.root_flip < 0.0);
            self.call("rope", "set_root", &[numbers(&[rope.root_cos, rope.root_sin]), vec![mirrored]].concat());
        }
        self.flag("rope", "is_clamped", rope.is_clamped);
        self.add("ropes", "rope");
    }

    fn obstacle(&mut self, obstacle: &Obstacle, [origin, axis]: [Vec2; 2]) {
        let language = self.language;
        self.lines.push(String::new());
        self.points(&obstacle.own_x, &obstacle.own_y);
        let (radius, is_closed) = (language.number(obstacle.radius), language.truth(obstacle.is_closed));
        self.make("obstacle", "Obstacle", &["xs".into(), "ys".into(), radius, is_closed]);
        if (origin, axis) != (Vec2::ZERO, Vec2::new(1.0, 0.0)) {
            self.call("obstacle", "move_to", &[origin.x, origin.y, axis.x, axis.y].map(|it| language.number(it)));
            self.call("obstacle", "stop", &[]);
        }
        self.flag("obstacle", "is_soft", obstacle.is_soft);
        self.flag("obstacle", "is_wall", obstacle.is_wall);
        self.add("obstacles", "obstacle");
    }

    fn points(&mut self, xs: &[f64], ys: &[f64]) {
        for (name, values) in [("xs", xs), ("ys", ys)] {
            self.assign(name, &self.list(values.iter().copied()));
        }
    }

    /// Sets each element of one of the rope's lists that is not what it is already.
    fn elements(&mut self, field: &str, values: &[f64], present: &[f64]) {
        let language = self.language;
        for (place, (&value, _)) in values.iter().zip(present).enumerate().filter(|(_, (new, old))| new != old) {
            self.set(&format!("rope.{}[{}]", language.member(field), language.index(place)), &language.number(value));
        }
    }

    fn flag(&mut self, object: &str, field: &str, is_set: bool) {
        if is_set {
            self.set(&format!("{object}.{}", self.language.member(field)), &self.language.truth(true));
        }
    }

    fn list(&self, values: impl Iterator<Item = f64>) -> String {
        let mut rows: Vec<String> = Vec::new();
        for number in values.map(|value| self.language.number(value)) {
            match rows.last_mut() {
                Some(row) if row.len() + number.len() < LIST_WIDTH => *row += &format!(", {number}"),
                _ => rows.push(number),
            }
        }
        let [open, close] = self.language.pick([
            ["[", "]"],
            ["{ ", " }"],
            ["PackedFloat64Array([", "])"],
            ["new double[] { ", " }"],
            ["[", "]"],
        ]);
        match &rows[..] {
            [row] if row.len() + open.len() < LIST_WIDTH - 24 => format!("{open}{row}{close}"),
            _ => {
                let indent = self.language.indent();
                let rows: String = rows.iter().map(|row| format!("{indent}{row},\n")).collect();
                format!("{}\n{rows}{}", open.trim_end(), close.trim_start())
            }
        }
    }

    fn make(&mut self, name: &'static str, class: &str, arguments: &[String]) {
        let form = self.language.pick(["new portable.@", "portable.@.new", "Portable.@.new", "new @", "portable.@"]);
        self.assign(name, &format!("{}({})", form.replace('@', class), arguments.join(", ")));
    }

    /// Declares a variable at its first use.
    fn assign(&mut self, name: &'static str, value: &str) {
        if self.declared.contains(&name) {
            return self.set(name, value);
        }
        self.declared.push(name);
        let [keyword, sign] =
            self.language.pick([["let ", "="], ["local ", "="], ["var ", ":="], ["var ", "="], ["", "="]]);
        self.statement(&format!("{keyword}{name} {sign} {value}"));
    }

    fn set(&mut self, place: &str, value: &str) {
        self.statement(&format!("{place} = {value}"));
    }

    fn call(&mut self, object: &str, method: &str, arguments: &[String]) {
        let mark = if self.language == Lua { ':' } else { '.' };
        self.statement(&format!("{object}{mark}{}({})", self.language.member(method), arguments.join(", ")));
    }

    fn add(&mut self, list: &str, item: &str) {
        let form = self.language.pick(["@.push($)", "table.insert(@, $)", "@.append($)", "@.Add($)", "@.append($)"]);
        self.statement(&form.replace('@', &format!("world.{}", self.language.member(list))).replace('$', item));
    }

    fn statement(&mut self, text: &str) {
        let end = if matches!(self.language, Js | CSharp) { ";" } else { "" };
        self.lines.extend(format!("{text}{end}").lines().map(str::to_owned));
    }
}
