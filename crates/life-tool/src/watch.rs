//! `life watch`: plays a board in the terminal.

mod keys;
mod player;
mod screen;
mod view;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use life_app::{ImageOptions, Run};
use life_core::Generation;
use life_formats::ErrorKind;
use ratatui::crossterm::event::{self, Event};

use self::keys::Action;
use self::player::Player;
use self::screen::Screen;
pub(crate) use self::screen::half_block;
use self::view::View;
use crate::choice::Choice;
use crate::exit::{Outcome, note, printable};
use crate::input::{Fallback, Input, Plane, steps_from};
use crate::numbers::{self, grouped, metric};
use crate::output::Output;
use crate::signals::{GRACE, Stop};

pub(crate) const EXAMPLES: &str = "\
Examples:
  life watch
  life watch gosper-gun
  life watch --rule B36/S23 --boundary wrap --seed 7
  life watch acorn --unbounded
  life watch --soup 16384x16384

With no pattern, a soup fills the terminal. The keys are listed on screen.";

const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Generations a second, if the engine can keep up
    #[arg(long, value_name = "N", default_value = "20", value_parser = numbers::positive)]
    speed: u64,

    /// Start paused
    #[arg(long)]
    paused: bool,

    /// Pause after this many steps
    #[arg(short, long, value_name = "N", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Where the s key saves the board, or else quitting does [default: life-GENERATION.rle, on s alone]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    choice: Choice,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    plane: Plane,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    ensure!(
        io::stdout().is_terminal(),
        "`life watch` needs a terminal: `life run` writes to files and pipes"
    );
    args.choice.prepare()?;
    let room = screen::room()?;
    let (fallback, engine) = (Fallback::Fill(room), args.choice.engine);
    let (mut run, _) = args.input.open(&args.plane, fallback, engine, None)?;
    args.choice.cap_memory(&mut run, 1);
    let life = run.life();
    let pause_at = life.generation() + steps_from(life.generation(), args.generations)?;
    if let Some(path) = &args.output {
        let output = output_to(path, &run)?;
        ensure!(
            !output.is_stream && !output.is_animation(),
            "`life watch` saves one board, to a pattern file or a PNG"
        );
    }
    let mut view = View::new((life.width(), life.height()), room)?;
    if let Some(live) = life.bounding_box() {
        view.centre_on(live);
    }
    let mut session = Session {
        player: Player::new(run, args.speed, args.paused, pause_at),
        view,
        save_to: args.output.as_deref(),
        saved_at: None,
        message: None,
    };
    let stop = Stop::for_tidying()?;
    let outcome = session.play(&stop);
    let run = &session.player.run;
    // The board is worth keeping even if the terminal has gone. A board that was saved by choice is
    // worth more than the one that happened to be on the screen at the end.
    let saved = match (session.save_to, session.saved_at) {
        (None, _) => Ok(None),
        (Some(path), Some(at)) => Ok(Some(format!(
            "{} has generation {}",
            path.display(),
            grouped(at)
        ))),
        (Some(path), None) => output_to(path, run)
            .and_then(|output| output.finish(run, None, &stop))
            .map(|lost| Some(saved_message(path, lost))),
    };
    match &saved {
        Ok(Some(message)) => note(message),
        Err(why) if outcome.is_err() => note(format_args!("not saved: {why:#}")),
        _ => {}
    }
    let outcome = outcome?;
    note(format_args!("{} ({run})", session.position()));
    saved.map(|_| outcome)
}

fn output_to(path: &Path, run: &Run) -> Result<Output> {
    Output::check(Some(path), None, ImageOptions::default(), run)
}

fn saved_message(path: &Path, lost: Option<String>) -> String {
    let lost = lost.map(|lost| format!("; {lost}")).unwrap_or_default();
    format!("saved {}{lost}", path.display())
}

struct Session<'a> {
    player: Player,
    view: View,
    save_to: Option<&'a Path>,
    /// The generation that the `s` key last saved.
    saved_at: Option<u64>,
    /// Shown until the next key.
    message: Option<String>,
}

impl Session<'_> {
    fn play(&mut self, stop: &Stop) -> Result<Outcome> {
        let mut screen = Screen::take().context("cannot use the terminal")?;
        let events = listen().context("cannot start a thread to read the keyboard")?;
        let (mut is_stale, mut drawing) = (true, Duration::ZERO);
        let mut frame_start = Instant::now();
        while !stop.requested() {
            if is_stale {
                let start = Instant::now();
                self.view.look(self.player.run.life())?;
                screen.draw(&self.view, &self.status(), self.message.as_deref())?;
                drawing = start.elapsed();
            }
            let was_paused = self.player.is_paused();
            let first = events.recv_timeout(FRAME.saturating_sub(frame_start.elapsed()));
            is_stale = first.is_ok();
            for event in first.into_iter().chain(events.try_iter()) {
                let event = event.context("cannot read the keyboard")?;
                match self.handle(&event)? {
                    Some(Action::Quit) => return Ok(Outcome::Done),
                    Some(Action::Save) => {
                        screen.draw(&self.view, &self.status(), Some("saving: q stops it"))?;
                        self.save(&events, stop);
                    }
                    _ => {}
                }
            }

            let elapsed = std::mem::replace(&mut frame_start, Instant::now()).elapsed();
            let before = (self.player.run.life().generation(), self.player.is_paused());
            if !was_paused {
                // A view that is slow to draw should not starve the stepping.
                self.player.play(elapsed, FRAME.max(drawing))?;
            }
            is_stale |= before != (self.player.run.life().generation(), self.player.is_paused());
        }
        Ok(Outcome::Interrupted)
    }

    /// Obeys a key, or returns its action if that is for the caller: to quit or to save.
    fn handle(&mut self, event: &Event) -> Result<Option<Action>> {
        if event.is_resize() {
            self.view.resize(screen::room()?)?;
        }
        let Some(key) = event.as_key_press_event() else {
            return Ok(None);
        };
        self.message = None;
        match keys::action(key) {
            None => {}
            Some(action @ (Action::Quit | Action::Save)) => return Ok(Some(action)),
            Some(Action::Pause) => self.player.set_paused(!self.player.is_paused()),
            Some(Action::Step) => self.player.step()?,
            Some(Action::Slower) => self.player.slower(),
            Some(Action::Faster) => self.player.faster(),
            Some(Action::Pan { right, down }) => self.view.pan(right.into(), down.into()),
            Some(Action::ZoomIn) => self.view.zoom_by(2.0),
            Some(Action::ZoomOut) => self.view.zoom_by(0.5),
            Some(Action::Fit) if !self.player.run.is_plane() => self.view.fit(),
            Some(Action::Fit) => match self.player.run.life().bounding_box() {
                Some(live) => self.view.fit_to(live),
                None => self.message = Some("nothing is alive".to_owned()),
            },
            Some(Action::Centre) => match self.player.run.life().bounding_box() {
                Some(live) => self.view.centre_on(live),
                None => self.message = Some("nothing is alive".to_owned()),
            },
        }
        Ok(None)
    }

    /// Saves the board, unless a signal or the key for quitting stops that. The board is still here
    /// after a failed save, so that is no reason to leave.
    fn save(&mut self, events: &Receiver<io::Result<Event>>, stop: &Stop) {
        let (run, start) = (&self.player.run, Instant::now());
        let is_quit = |event: io::Result<Event>| {
            let key = event.ok().and_then(|event| event.as_key_press_event());
            key.and_then(keys::action) == Some(Action::Quit)
        };
        // Keys that are typed ahead of a short save are left for afterwards.
        let go_on =
            |_| start.elapsed() < GRACE || !(stop.requested() || events.try_iter().any(is_quit));
        let save_as = |path: &Path| {
            let lost = output_to(path, run)?.write(run, go_on)?;
            anyhow::Ok(saved_message(path, lost))
        };
        let generation = run.life().generation();
        let saved = match self.save_to {
            Some(path) => save_as(path),
            None => save_as(&unused_name(generation, "rle")).or_else(|error| {
                let kind = error.downcast_ref().map(life_formats::Error::kind);
                ensure!(kind == Some(ErrorKind::TooLarge), error);
                save_as(&unused_name(generation, "mc"))
            }),
        };
        if saved.is_ok() {
            self.saved_at = Some(generation);
        }
        let message = saved.unwrap_or_else(|why| format!("not saved: {why:#}"));
        self.message = Some(printable(&message));
    }

    fn position(&self) -> String {
        let life = self.player.run.life();
        let (generation, population) = (grouped(life.generation()), grouped(life.population()));
        format!("generation {generation}, population {population}")
    }

    fn status(&self) -> String {
        let speed = grouped(self.player.speed());
        let pace = match (self.player.is_paused(), self.player.rate()) {
            (true, _) => format!("paused ({speed}/s)"),
            (false, None) => format!("{speed}/s"),
            (false, Some(rate)) => format!("{}/s of {speed}", metric(rate)),
        };
        let (scale, engine) = (self.view.scale(), self.player.run.life().name());
        format!(
            " {} | {pace} | {scale} | {} | {engine}",
            self.position(),
            self.player.run
        )
    }
}

/// A name in the current folder that no file has.
fn unused_name(generation: u64, extension: &str) -> PathBuf {
    let (mut path, mut copy) = (PathBuf::from(format!("life-{generation}.{extension}")), 1);
    while path.symlink_metadata().is_ok() {
        copy += 1;
        path = format!("life-{generation}-{copy}.{extension}").into();
    }
    path
}

/// Reads the keyboard on a thread of its own, since a read never returns once the terminal is gone.
fn listen() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
    Ok(events)
}
