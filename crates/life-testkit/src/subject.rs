//! The thing under test.

use std::any::type_name;
use std::cell::RefCell;
use std::{fmt, slice};

use life_core::{Engine, Error, ErrorKind, Generation, Grid, Rules};

use crate::case::Case;
use crate::function::{Function, Rows};
use crate::limits::{Interface, Limits};
use crate::play::{Held, Player, Stop, Trace};
use crate::{boards, panics};

type Made<'a> = Result<Box<dyn Player + 'a>, Error>;
type Load<'a> = Box<dyn Fn(&Grid, Rules) -> Made<'static> + 'a>;
/// Gives a program's answer to each case. The flag asks for a process that has seen no other.
type Exchange<'a> = Box<dyn Fn(&[Case], bool) -> Result<Vec<Grid>, Error> + 'a>;

/// What a [`Suite`](crate::Suite) tests: an engine, a step function or another program.
pub struct Subject<'a> {
    pub(crate) name: String,
    pub(crate) form: Form<'a>,
    /// What its suite states, for the properties, which are given a subject and no suite.
    #[cfg(feature = "proptest")]
    pub(crate) stated_limits: Limits,
}

fn hold<G: Generation + 'static>(life: G, clone: Option<fn(&G) -> G>) -> Box<dyn Player> {
    Box::new(Held { life, clone })
}

pub(crate) enum Form<'a> {
    Type {
        empty: fn(usize, usize, Rules) -> Made<'static>,
        load: fn(&Grid, Rules) -> Made<'static>,
    },
    Constructor(Load<'a>),
    Function(Box<dyn Fn(Rows) -> Rows + 'a>),
    Program {
        batch: usize,
        interface: Interface,
        exchange: Exchange<'a>,
    },
}

impl<'a> Subject<'a> {
    /// A type that implements [`Engine`].
    pub fn of<E: Engine + 'static>() -> Self {
        let form = Form::Type {
            empty: |width, height, rules| Ok(hold(E::empty(width, height, rules)?, None)),
            load: |grid, rules| Ok(hold(E::from_grid(grid, rules)?, None)),
        };
        Self::of_form(type_name::<E>(), form)
    }

    /// As [`of`](Self::of), for an engine that is `Clone`. The kit's properties then test its clones too.
    pub fn of_clonable<E: Engine + Clone + 'static>() -> Self {
        let form = Form::Type {
            empty: |width, height, rules| Ok(hold(E::empty(width, height, rules)?, Some(E::clone))),
            load: |grid, rules| Ok(hold(E::from_grid(grid, rules)?, Some(E::clone))),
        };
        Self::of_form(type_name::<E>(), form)
    }

    /// Whatever a closure makes from a board and rules, as [`Engine::from_grid`] does.
    /// It declines rules with [`Error::unsupported`].
    pub fn new<G: Generation + 'static>(
        new: impl Fn(&Grid, Rules) -> Result<G, Error> + 'a,
    ) -> Self {
        Self::of_constructor(move |grid, rules| Ok(hold(new(grid, rules)?, None)))
    }

    /// As [`new`](Self::new), for an engine that is `Clone`. The kit's properties then test its clones too.
    pub fn new_clonable<G: Generation + Clone + 'static>(
        new: impl Fn(&Grid, Rules) -> Result<G, Error> + 'a,
    ) -> Self {
        Self::of_constructor(move |grid, rules| Ok(hold(new(grid, rules)?, Some(G::clone))))
    }

    fn of_constructor(load: impl Fn(&Grid, Rules) -> Made<'static> + 'a) -> Self {
        Self::of_form("my_constructor", Form::Constructor(Box::new(load)))
    }

    fn of_form(name: &str, form: Form<'a>) -> Self {
        Self {
            name: name.to_owned(),
            form,
            #[cfg(feature = "proptest")]
            stated_limits: Limits::default(),
        }
    }

    /// A function from one board to the next, each as rows. It runs Conway's rule on a dead
    /// boundary, unless the suite states another [rule](crate::Suite::rule) or
    /// [boundary](crate::Suite::boundary).
    pub fn step(step: impl Fn(Vec<Vec<bool>>) -> Vec<Vec<bool>> + 'a) -> Self {
        Self::of_form("my_step", Form::Function(Box::new(step)))
    }

    /// Something that is costly to call, such as another program. `exchange` gets up to `batch`
    /// boards, with sides of 1 and more, and returns the generation after each, under the one rule
    /// and boundary that a [step function](Self::step) would have.
    ///
    /// An error is a failure. It is traced to one board and shrunk, unless its kind is
    /// [`TimedOut`](ErrorKind::TimedOut) or [`Backend`](ErrorKind::Backend): use the first if the
    /// program took too long, and the second for anything else that should not be provoked again.
    /// A `Backend` error whose message starts with `timed out` also counts as a time-out.
    pub fn program(
        batch: usize,
        exchange: impl Fn(&[Grid]) -> Result<Vec<Grid>, Error> + 'a,
    ) -> Self {
        Self::of_program(batch.max(1), Interface::OneStep, move |cases, _| {
            let boards: Vec<Grid> = cases.iter().map(|case| case.board.clone()).collect();
            exchange(&boards)
        })
    }

    /// A program that keeps running, and answers one request after another.
    ///
    /// `start` starts it, and returns a function from a board, its rules and a number of generations
    /// to the board after that many. That may decline with [`Error::unsupported`], and its other
    /// errors are as for [`program`](Self::program). The program is started again only after a
    /// failure, to learn whether earlier requests had a part in it.
    ///
    /// ```
    /// use life_testkit::{Grid, Rules, Subject, Suite};
    ///
    /// let answer = |board: &Grid, rules: Rules, generations: u64| {
    ///     Ok((0..generations).fold(board.clone(), |board, _| life_naive::step(&board, rules)))
    /// };
    /// Suite::new().quick().run(&Subject::stream(|| Ok(answer))).assert_ok();
    /// ```
    pub fn stream<Answer>(start: impl Fn() -> Result<Answer, Error> + 'a) -> Self
    where
        Answer: FnMut(&Grid, Rules, u64) -> Result<Grid, Error> + 'a,
    {
        let running = RefCell::new(None);
        Self::of_program(1, Interface::Runs, move |cases, afresh| {
            let kept = running.take().filter(|_| !afresh);
            let mut answer = kept.map_or_else(&start, Ok)?;
            let ask = |case: &Case| answer(&case.board, case.rules, case.generations());
            let replies: Result<_, _> = cases.iter().map(ask).collect();
            if !matches!(&replies, Err(error) if error.kind() != ErrorKind::Unsupported) {
                running.replace(Some(answer));
            }
            replies
        })
    }

    fn of_program(
        batch: usize,
        interface: Interface,
        exchange: impl Fn(&[Case], bool) -> Result<Vec<Grid>, Error> + 'a,
    ) -> Self {
        let exchange = Box::new(exchange);
        let form = Form::Program {
            batch,
            interface,
            exchange,
        };
        Self::of_form("my_program", form)
    }

    /// Names it in reports. The test to paste uses the name as source code, so the best one is the
    /// type, closure, function or command line as you would write it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Adds to `limits` whatever follows from this form of subject.
    pub(crate) fn narrow(&self, limits: &mut Limits) {
        let (interface, batch) = match self.form {
            Form::Type { .. } | Form::Constructor(_) => (Interface::Engine, 1),
            Form::Function(_) => (Interface::Runs, 1),
            Form::Program {
                interface, batch, ..
            } => (interface, batch),
        };
        limits.interface = limits.interface.min(interface);
        limits.batch = limits.batch.min(batch);
        limits.program |= matches!(self.form, Form::Program { .. });
        // These have no way to be told a rule.
        if interface == Interface::OneStep || matches!(self.form, Form::Function(_)) {
            limits.require_only();
        }
    }

    /// One trace for each case, in order. It may stop after one that did not reach its end.
    pub(crate) fn play(&self, cases: &[Case]) -> Vec<Trace> {
        match &self.form {
            Form::Program { exchange, .. } => ask(exchange, cases)
                .into_iter()
                .map(Trace::of_run)
                .collect(),
            _ => (cases
                .iter()
                .map(|case| Trace::of(&case.script, || self.start(case))))
            .collect(),
        }
    }

    /// The trace of a case that follows its own `earlier` cases and, in a program, no others.
    pub(crate) fn play_alone(&self, case: &Case) -> Trace {
        let cases = [&case.earlier, slice::from_ref(case)].concat();
        match &self.form {
            Form::Program { exchange, .. } => {
                let replies = exchange_once(exchange, &cases, true);
                Trace::of_run(replies.map(|mut boards| boards.swap_remove(cases.len() - 1)))
            }
            _ => self.play(&cases).swap_remove(cases.len() - 1),
        }
    }

    fn start(&self, case: &Case) -> Made<'_> {
        if !case.from_empty {
            return self.load(&case.board, case.rules);
        }
        let (width, height) = case.size();
        let mut life = match self.form {
            Form::Type { empty, .. } => empty(width, height, case.rules)?,
            _ => self.load(&boards::blank(width, height), case.rules)?,
        };
        for (x, y) in case.board.live_cells() {
            life.set(x, y, true);
        }
        Ok(life)
    }

    pub(crate) fn load(&self, board: &Grid, rules: Rules) -> Made<'_> {
        match &self.form {
            Form::Type { load, .. } => load(board, rules),
            Form::Constructor(load) => load(board, rules),
            Form::Function(step) => Ok(Box::new(Function {
                rows: board.to_rows(),
                step,
            })),
            Form::Program { .. } => Err(Error::unsupported("a program is not an engine")),
        }
    }
}

fn exchange_once(exchange: &Exchange<'_>, cases: &[Case], afresh: bool) -> Result<Vec<Grid>, Stop> {
    match panics::catch(|| exchange(cases, afresh)).map_err(Stop::Broken)? {
        Ok(replies) if replies.len() == cases.len() => Ok(replies),
        Ok(replies) => Err(Stop::Failed(format!(
            "it was sent {} board(s), and answered {}",
            cases.len(),
            replies.len()
        ))),
        Err(error) => Err(stop_for(&error)),
    }
}

fn stop_for(error: &Error) -> Stop {
    let text = error.to_string();
    match (error.kind(), text.strip_prefix("timed out")) {
        (ErrorKind::TimedOut, _) => Stop::TimedOut(text),
        (ErrorKind::Backend, Some(rest)) => {
            Stop::TimedOut(rest.trim_start_matches([':', ' ']).to_owned())
        }
        (ErrorKind::Backend, None) => Stop::Broken(text),
        (ErrorKind::Unsupported, _) => Stop::Declined(text),
        _ => Stop::Failed(text),
    }
}

/// The reply to each case, up to the first that fails. A batch that fails is halved until the case
/// to blame is alone.
fn ask(exchange: &Exchange<'_>, cases: &[Case]) -> Vec<Result<Grid, Stop>> {
    let message = match exchange_once(exchange, cases, false) {
        Ok(replies) => return replies.into_iter().map(Ok).collect(),
        Err(Stop::Failed(message)) if cases.len() > 1 => message,
        Err(stop) => return vec![Err(stop)],
    };
    let mut replies = Vec::new();
    for half in cases.chunks(cases.len().div_ceil(2)) {
        replies.extend(ask(exchange, half));
        if replies.last().is_some_and(Result::is_err) {
            return replies;
        }
    }
    // Each half is answered alone, so the last case fails only after the others.
    replies.pop();
    replies.push(Err(Stop::Failed(message)));
    replies
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subject").field(&self.name).finish()
    }
}
