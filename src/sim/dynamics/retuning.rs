//! Which changes of tuning the integrator can carry on through.
//!
//! After a sudden change it starts again with backward Euler, which damps motion. So a game that alters the wind or a
//! stiffness a little in every step must not count as making one.

use crate::params::Physics;

/// A value has jumped if it changes by this share of itself. A rest length has at a tenth of that.
const JUMP: f64 = 0.1;

pub fn is_a_jump(old: &Physics, new: &Physics) -> bool {
    let jumps = |value: fn(&Physics) -> f64, share: f64| (value(new) - value(old)).abs() > share * value(old).abs();
    let model = |it: &Physics| {
        (it.spring, it.collide, it.reeling, it.self_collision, it.stretch_limit_percent, it.pixels_per_metre)
    };
    let values: [fn(&Physics) -> f64; 8] = [
        |it| it.stiffness,
        |it| it.spring_damping,
        |it| it.bend_stiffness,
        |it| it.node_mass,
        |it| it.radius,
        |it| it.gravity,
        |it| it.gravity_scale,
        |it| it.shape_hz,
    ];
    (old.solver != new.solver || !new.solver.is_implicit())
        || model(old) != model(new)
        || jumps(|it| it.spring_equilibrium, 0.1 * JUMP)
        || values.into_iter().any(|value| jumps(value, JUMP))
}
