//! `ropelab rescale`.

use super::failure::Outcome;
use super::game_args::Rescale;
use super::input::Source;
use super::output::say;
use crate::analysis::figure;
use crate::scene::{GameScale, Pace, Size};

pub(super) fn rescale(args: &Rescale) -> Outcome {
    let source = Source::read(&args.file)?;
    let from = args.from_tile.unwrap_or_else(|| source.preset.tile_size());
    let scale = GameScale {
        size: args.tile.map_or(Size::Factor(args.size.unwrap_or(1.0)), |to| Size::Tiles { from, to }),
        pace: args.gravity.map_or(Pace::Factor(args.time.unwrap_or(1.0)), Pace::Gravity),
        keeps_level: args.keep_level,
    };
    let (size, time) = scale.factors(&source.preset).map_err(|fault| source.refuse(fault))?;
    let preset = scale.apply_to(&source.preset).map_err(|fault| source.refuse(fault))?;
    let [size, time, gravity, rate] = [size, time, preset.physics.gravity, preset.physics.step_hz].map(figure);
    source.save_as(preset, &args.out)?;
    say(format_args!("Size × {size}, time × {time}: gravity is {gravity} px/s², at {rate} steps a second."));
    Ok(())
}
