//! Which generations of a run become frames of a GIF.

use anyhow::{Result, ensure};
use life_core::Generation;

use crate::exit::note;
use crate::image::{Animation, Canvas};
use crate::numbers;

/// Unless told otherwise, a long run skips generations to keep to this many frames after the first.
const MOST_FRAMES: u64 = 300;

/// A GIF is held in memory until it is whole, so it is bounded, in all and in frames.
const MOST_PIXELS: u64 = 1 << 32;
const LEAST_PIXELS_A_FRAME: u64 = 1 << 12;

#[derive(Debug, clap::Args)]
#[group(id = "film")]
pub(super) struct Args {
    /// Generations from one frame of a GIF to the next [default: enough for about 300 frames]
    #[arg(long, value_name = "N", value_parser = numbers::positive)]
    every: Option<u64>,

    /// Frames a second in a GIF [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=50))]
    fps: Option<u16>,
}

impl Args {
    pub(super) fn are_given(&self) -> bool {
        self.every.is_some() || self.fps.is_some()
    }
}

pub(super) struct Film {
    animation: Animation,
    every: u64,
    /// The number of steps after which the latest frame was taken.
    latest: Option<u64>,
}

impl Film {
    /// Too many frames are an error before a run. Once its `work_is_done`, they are thinned out.
    pub(super) fn start(
        canvas: Canvas,
        args: &Args,
        steps: u64,
        work_is_done: bool,
    ) -> Result<Self> {
        let wanted = args.every.unwrap_or(steps.div_ceil(MOST_FRAMES).max(1));
        let room = MOST_PIXELS / canvas.pixels().max(LEAST_PIXELS_A_FRAME);
        let every = wanted.max(steps.div_ceil(room.saturating_sub(1).max(1)));
        if every > wanted {
            let frames = steps.div_ceil(wanted).saturating_add(1);
            let trouble = format!("{frames} frames of this size are too many for a GIF");
            ensure!(work_is_done, "{trouble}: raise --every, or lower --scale");
            note(format_args!(
                "note: {trouble}, so it has one every {every} generations"
            ));
        }
        Ok(Self {
            animation: Animation::start(canvas, args.fps.unwrap_or(20))?,
            every,
            latest: None,
        })
    }

    /// Takes a frame if one is due after `done` steps. Gives the number of steps to the next.
    pub(super) fn look(&mut self, life: &impl Generation, done: u64) -> Result<u64> {
        if done.is_multiple_of(self.every) {
            self.animation.add_frame(life)?;
            self.latest = Some(done);
        }
        Ok(self.every - done % self.every)
    }

    /// Ends on the board that was reached, whether or not a frame was due.
    pub(super) fn finish(mut self, life: &impl Generation, done: u64) -> Result<Vec<u8>> {
        if self.latest != Some(done) {
            self.animation.add_frame(life)?;
        }
        self.animation.finish()
    }
}
