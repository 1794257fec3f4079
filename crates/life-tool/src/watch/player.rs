//! Plays a board at a chosen speed.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_app::Run;

/// The speeds that the keys step through, in generations a second.
const SPEEDS: &[u64] = &[
    1,
    2,
    5,
    10,
    20,
    30,
    60,
    120,
    300,
    1_000,
    3_000,
    10_000,
    100_000,
    1_000_000,
    1_000_000_000,
];

/// The shortest time over which the rate is measured.
const MEASURE_OVER: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(super) struct Player {
    pub(super) run: Run,
    paused: bool,
    /// Generations a second, if the engine can keep up.
    speed: u64,
    /// The fraction of a generation that has fallen due.
    owed: f64,
    /// Playing pauses, once, at this generation.
    pause_at: u64,
    /// Generations and time since the rate was last worked out.
    measuring: (u64, Duration),
    rate: Option<f64>,
}

impl Player {
    pub(super) fn new(run: Run, speed: u64, paused: bool, pause_at: u64) -> Self {
        Self {
            run,
            paused,
            speed,
            owed: 0.0,
            pause_at,
            measuring: (0, Duration::ZERO),
            rate: None,
        }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn speed(&self) -> u64 {
        self.speed
    }

    /// Generations a second, as lately achieved.
    pub(super) fn rate(&self) -> Option<f64> {
        self.rate
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.set_speed(self.speed);
    }

    pub(super) fn faster(&mut self) {
        let next = SPEEDS.iter().find(|&&speed| speed > self.speed);
        self.set_speed(*next.unwrap_or(&self.speed));
    }

    pub(super) fn slower(&mut self) {
        let next = SPEEDS.iter().rfind(|&&speed| speed < self.speed);
        self.set_speed(*next.unwrap_or(&self.speed));
    }

    fn set_speed(&mut self, speed: u64) {
        (self.speed, self.measuring, self.rate) = (speed, (0, Duration::ZERO), None);
    }

    /// Pauses, and moves on by one generation.
    pub(super) fn step(&mut self) -> Result<()> {
        self.set_paused(true);
        let steps = u64::from(self.run.life().generation() < u64::MAX);
        self.run.advance(steps, |_| true)?;
        Ok(())
    }

    /// Takes the generations that fall due in `elapsed`, or as many as fit in about `budget`. The
    /// rest are dropped, or a slow engine would fall ever further behind.
    pub(super) fn play(&mut self, elapsed: Duration, budget: Duration) -> Result<()> {
        if self.paused {
            return Ok(());
        }
        self.owed += elapsed.as_secs_f64() * self.speed as f64;
        let now = self.run.life().generation();
        let end = if self.pause_at >= now {
            self.pause_at
        } else {
            u64::MAX
        };
        let (steps, start) = ((self.owed as u64).min(end - now), Instant::now());
        let done = self.run.advance(steps, |_| start.elapsed() < budget)?;
        self.owed = self.owed.fract();

        let (generations, time) = (self.measuring.0 + done, self.measuring.1 + elapsed);
        self.measuring = (generations, time);
        if time >= MEASURE_OVER && done > 0 {
            self.rate = Some(generations as f64 / time.as_secs_f64());
            self.measuring = (0, Duration::ZERO);
        }
        if self.run.life().generation() == end {
            self.pause_at = u64::MAX;
            self.set_paused(true);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use life_core::{Generation, Grid, Rules};

    use super::*;

    fn engine() -> life_engines::AnyEngine {
        life_engines::AnyEngine::from_grid("naive", &Grid::soup(8, 8, 1).unwrap(), Rules::CONWAY)
            .unwrap()
    }

    fn player(speed: u64, pause_at: Option<u64>) -> Player {
        player_from(0, speed, pause_at)
    }

    fn player_from(generation: u64, speed: u64, pause_at: Option<u64>) -> Player {
        let mut life = engine();
        life.set_generation(generation);
        Player::new(Run::new(life), speed, false, pause_at.unwrap_or(u64::MAX))
    }

    fn play_for_two_seconds(player: &mut Player) -> u64 {
        for _ in 0..16 {
            (player.play(Duration::from_millis(125), Duration::MAX)).unwrap();
        }
        player.run.life().generation()
    }

    #[test]
    fn it_keeps_to_its_speed_and_measures_it() {
        for speed in [1, 5, 300] {
            let mut player = player(speed, None);
            assert_eq!(play_for_two_seconds(&mut player), 2 * speed);
            assert_eq!(player.rate(), Some(speed as f64));
        }
    }

    #[test]
    fn it_pauses_once_at_the_generation_asked_for() {
        let mut player = player(40, Some(7));
        assert_eq!(play_for_two_seconds(&mut player), 7);
        player.set_paused(false);
        assert_eq!(play_for_two_seconds(&mut player), 87);
    }

    #[test]
    fn it_stops_where_the_generations_run_out() {
        let mut player = player_from(u64::MAX - 3, 40, None);
        play_for_two_seconds(&mut player);
        player.step().unwrap();
        let mut expected = engine();
        expected.advance(3);
        assert_eq!(
            player.run.life().to_grid().unwrap(),
            expected.to_grid().unwrap()
        );
    }
}
