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
use life_core::Generation;
use ratatui::crossterm::event::{self, Event};

use self::keys::Action;
use self::player::Player;
use self::screen::Screen;
pub(crate) use self::screen::half_block;
use self::view::{Sight, View};
use crate::board::Board;
use crate::choice::Choice;
use crate::edge::EdgeWatch;
use crate::exit::{Outcome, note, printable};
use crate::input::{Fallback, Input, Plane};
use crate::life::Life;
use crate::numbers::{self, grouped, metric};
use crate::output::Output;
use crate::signals::Stop;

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

    /// Where the s key saves the board [default: life-GENERATION.rle]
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
    let board = match args.plane.unbounded {
        true => args.input.plane(fallback, engine, None)?,
        false => args.input.board_for(fallback, engine)?,
    };
    board.check_steps(args.generations.unwrap_or(0))?;
    if let Some(path) = &args.output {
        let output = Output::check(Some(path), None, None, &board)?;
        ensure!(
            output.is_file() && !output.is_animation(),
            "`life watch` saves one board, to a pattern file or a PNG"
        );
    }
    let stop = Stop::default();
    let life = Life::load(&board, engine, &stop)?;
    let edge = EdgeWatch::new(&board, board.steps_left(), board.is_plane, &stop);
    let mut view = View::new(board.size, room);
    if let Some(live) = life.bounding_box() {
        view.centre_on(live);
    }
    let pause_at = args.generations.map(|steps| board.generation + steps);
    let mut session = Session {
        player: Player::new(life, edge, args.speed, args.paused, pause_at),
        view,
        board: &board,
        save_to: args.output.as_deref(),
        message: None,
    };
    stop.catch_for_tidying()?;
    let outcome = session.play(&stop)?;
    note(format_args!("{} ({board})", session.position()));
    Ok(outcome)
}

struct Session<'a> {
    player: Player,
    view: View,
    board: &'a Board,
    save_to: Option<&'a Path>,
    /// Shown until the next key.
    message: Option<String>,
}

impl Session<'_> {
    fn play(&mut self, stop: &Stop) -> Result<Outcome> {
        let mut screen = Screen::take().context("cannot use the terminal")?;
        let events = listen(stop.clone()).context("cannot start a thread to read the keyboard")?;
        let (mut is_stale, mut drawing) = (true, Duration::ZERO);
        let (mut sight, mut frame_start) = (Sight::new()?, Instant::now());
        while !stop.requested() {
            if is_stale {
                let start = Instant::now();
                sight.look(self.view, &self.player.life)?;
                screen.draw(&sight, &self.status(), self.message.as_deref())?;
                drawing = start.elapsed();
            }
            let was_paused = self.player.is_paused();
            let first = events.recv_timeout(FRAME.saturating_sub(frame_start.elapsed()));
            is_stale = first.is_ok();
            for event in first.into_iter().chain(events.try_iter()) {
                let event = event.context("cannot read the keyboard")?;
                if let Some(outcome) = self.handle(&event)? {
                    return Ok(outcome);
                }
            }

            let elapsed = std::mem::replace(&mut frame_start, Instant::now()).elapsed();
            let before = (self.player.life.generation(), self.player.is_paused());
            if !was_paused {
                // A view that is slow to draw should not starve the stepping.
                self.player.play(elapsed, FRAME.max(drawing))?;
            }
            is_stale |= before != (self.player.life.generation(), self.player.is_paused());
        }
        // The stop may be the quit key's, with other keys still ahead of it.
        for event in events.try_iter().map_while(Result::ok) {
            if let Some(outcome) = self.handle(&event)? {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Interrupted)
    }

    /// Gives an outcome if it is time to leave.
    fn handle(&mut self, event: &Event) -> Result<Option<Outcome>> {
        if event.is_resize() {
            self.view.resize(screen::room()?);
        }
        let Some(key) = event.as_key_press_event() else {
            return Ok(None);
        };
        self.message = None;
        match keys::action(key) {
            None => {}
            Some(Action::Quit) => return Ok(Some(Outcome::Done)),
            Some(Action::Pause) => self.player.set_paused(!self.player.is_paused()),
            Some(Action::Step) => self.player.step()?,
            Some(Action::Slower) => self.player.slower(),
            Some(Action::Faster) => self.player.faster(),
            Some(Action::Pan { right, down }) => self.view.pan(right, down),
            Some(Action::ZoomIn) => self.view.zoom_by(-1),
            Some(Action::ZoomOut) => self.view.zoom_by(1),
            Some(Action::Fit) if !self.board.is_plane => self.view.fit(),
            Some(Action::Fit) => match self.player.life.bounding_box() {
                Some(live) => self.view.fit_to(live),
                None => self.message = Some("nothing is alive".to_owned()),
            },
            Some(Action::Centre) => match self.player.life.bounding_box() {
                Some(live) => self.view.centre_on(live),
                None => self.message = Some("nothing is alive".to_owned()),
            },
            // The board is still here after a failed save, so that is no reason to leave.
            Some(Action::Save) => {
                let message = self
                    .save()
                    .unwrap_or_else(|why| format!("not saved: {why:#}"));
                self.message = Some(printable(&message));
            }
        }
        Ok(None)
    }

    fn save(&self) -> Result<String> {
        let life = &self.player.life;
        let path = self
            .save_to
            .map_or_else(|| unused_name(life.generation()), Path::to_owned);
        let output = Output::check(Some(&path), None, None, self.board)?;
        let lost = output.write(life, self.board)?;
        let lost = lost.map(|lost| format!("; {lost}")).unwrap_or_default();
        Ok(format!("saved {}{lost}", path.display()))
    }

    fn position(&self) -> String {
        let life = &self.player.life;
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
        let (scale, engine) = (self.view.scale(), self.player.life.name());
        format!(
            " {} | {pace} | {scale} | {} | {engine}",
            self.position(),
            self.board
        )
    }
}

/// A name in the current folder that no file has.
fn unused_name(generation: u64) -> PathBuf {
    let (mut path, mut copy) = (PathBuf::from(format!("life-{generation}.rle")), 1);
    while path.symlink_metadata().is_ok() {
        copy += 1;
        path = format!("life-{generation}-{copy}.rle").into();
    }
    path
}

/// Reads the keyboard on a thread of its own, since a read never returns once the terminal is gone.
/// The quit key also requests a `stop`, which cuts a long step short.
fn listen(stop: Stop) -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, events) = mpsc::sync_channel(64);
    thread::Builder::new().spawn(move || {
        loop {
            let event = event::read();
            let key = event.as_ref().ok().and_then(Event::as_key_press_event);
            if sender.send(event).is_err() {
                return;
            }
            if key.and_then(keys::action) == Some(Action::Quit) {
                stop.request();
            }
        }
    })?;
    Ok(events)
}
