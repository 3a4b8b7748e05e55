//! The flags that make walls move, besides `--fall`.

use std::num::NonZeroU32;

use anyhow::{Context, Result, ensure};
use wallfall::grid::io::Endpoint;
use wallfall::grid::{Layer, Motion, Playback, Rules, Timing, Wrap};

use super::rules::{CostFlag, RuleFlags, build};
use crate::flags;

#[derive(clap::Args, Clone, Default)]
pub struct MotionFlags {
    /// Cells that hold MARK are walls that move so far each second, and leave at the edge. May be
    /// repeated
    #[arg(long, value_name = "MARK=DOWN,RIGHT", allow_hyphen_values = true, value_parser = parse_drift)]
    pub drift: Vec<(String, Layer)>,
    /// Drifting walls come back in at the other side of the grid, or of what is inside its border
    #[arg(long, value_name = "WHERE", value_parser = flags::one_of(&Wrap::ALL, Wrap::name))]
    pub wrap: Option<Wrap>,
    /// Cells that hold MARK are walls, and each second so are their four neighbours, as with fire. May
    /// be repeated
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = parse_mark)]
    pub spread: Vec<String>,
    /// Cells that hold MARK are free, and nothing spreads to them. May be repeated
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = parse_mark, requires = "spread")]
    pub safe: Vec<String>,
    /// The input's grids are the walls at seconds 0, 1, 2 and so on. Then the last one stays, or they
    /// start again
    #[arg(long, value_name = "THEN", value_parser = flags::one_of(&Playback::ALL, Playback::name),
        conflicts_with_all = ["batch", "fall", "drift", "wrap", "spread"])]
    pub frames: Option<Playback>,
    /// together: a move lands on a cell that is free at the next second. player-first: on one that is
    /// free now and, unless it is a goal, then too [default: together; with --fall, player-first]
    #[arg(long, value_name = "WHO", value_parser = flags::one_of(&Timing::ALL, Timing::name), hide_possible_values = true)]
    pub timing: Option<Timing>,
    /// The second at which the player appears; distances count from there [default: 0]
    #[arg(long, value_name = "T")]
    pub depart: Option<u32>,
}

fn parse_mark(text: &str) -> Result<String> {
    ensure!(matches!(text.parse(), Ok(Endpoint::Mark(_))), "a mark is one character or value");
    Ok(text.to_owned())
}

fn parse_drift(text: &str) -> Result<(String, Layer)> {
    let split = || {
        let (mark, vector) = text.rsplit_once('=')?;
        let (down, right) = vector.split_once(',')?;
        Some((
            mark,
            Layer::Drift { down: down.trim().parse().ok()?, right: right.trim().parse().ok()? },
        ))
    };
    let (mark, drift) = split().context("expected MARK=DOWN,RIGHT, such as '>=0,1'")?;
    Ok((parse_mark(mark)?, drift))
}

impl MotionFlags {
    /// Each mark, and what its cells do.
    pub fn layers(&self) -> impl Iterator<Item = (&str, Layer)> {
        let drifting = self.drift.iter().map(|(mark, drift)| (mark.as_str(), *drift));
        let spreading = self.spread.iter().map(|mark| (mark.as_str(), Layer::Spread));
        drifting.chain(spreading).chain(self.safe.iter().map(|mark| (mark.as_str(), Layer::Safe)))
    }

    /// The rules of all these flags, for an input of so many `frames`.
    pub fn rules(&self, rules: &RuleFlags, cost: CostFlag, frames: usize) -> Result<Rules> {
        let frames = u32::try_from(frames).ok().and_then(NonZeroU32::new);
        let frames = frames.context("there are too many frames")?;
        let walls_move = rules.fall || self.frames.is_some() || self.layers().next().is_some();
        for (flag, is_given) in
            [("timing", self.timing.is_some()), ("depart", self.depart.is_some())]
        {
            ensure!(
                walls_move || !is_given,
                "--{flag} needs walls that move: --fall, --drift, --spread or --frames"
            );
        }
        let motion =
            self.frames.map_or_else(|| rules.motion(), |then| Motion::frames(frames, then));
        let motion = motion.with_layers(self.layers().map(|(_, layer)| layer)).with_wrap(self.wrap);
        build(rules.builder().motion(motion).timing(self.timing).cost(cost.cost))
    }
}
