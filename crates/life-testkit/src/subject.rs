//! The thing under test.

use std::any::type_name;
use std::fmt;

use life_core::{Engine, Error, ErrorKind, Generation, Grid, Rules};

use crate::case::Case;
use crate::function::{Function, Rows};
use crate::play::{Stop, Trace};
use crate::{boards, panics};

type Made<'a> = Result<Box<dyn Generation + 'a>, Error>;
type Load<'a> = Box<dyn Fn(&Grid, Rules) -> Made<'static> + 'a>;
type Exchange<'a> = Box<dyn Fn(&[Grid]) -> Result<Vec<Grid>, Error> + 'a>;

/// What a [`Suite`](crate::Suite) tests: an engine, a step function or another program.
pub struct Subject<'a> {
    pub(crate) name: String,
    pub(crate) form: Form<'a>,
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
        exchange: Exchange<'a>,
    },
}

impl<'a> Subject<'a> {
    /// A type that implements [`Engine`].
    pub fn of<E: Engine + 'static>() -> Self {
        let form = Form::Type {
            empty: |width, height, rules| Ok(Box::new(E::empty(width, height, rules)?)),
            load: |grid, rules| Ok(Box::new(E::from_grid(grid, rules)?)),
        };
        Self {
            name: type_name::<E>().to_owned(),
            form,
        }
    }

    /// Whatever a closure makes from a board and rules, as [`Engine::from_grid`] does.
    /// It declines rules with [`Error::unsupported`].
    pub fn new<G: Generation + 'static>(
        new: impl Fn(&Grid, Rules) -> Result<G, Error> + 'a,
    ) -> Self {
        let load: Load<'a> = Box::new(move |grid, rules| Ok(Box::new(new(grid, rules)?)));
        Self {
            name: "my_constructor".to_owned(),
            form: Form::Constructor(load),
        }
    }

    /// A function from one board to the next, each as rows, under Conway's rule on a dead boundary.
    pub fn step(step: impl Fn(Vec<Vec<bool>>) -> Vec<Vec<bool>> + 'a) -> Self {
        Self {
            name: "my_step".to_owned(),
            form: Form::Function(Box::new(step)),
        }
    }

    /// Something that is costly to call, such as another program. `exchange` gets up to `batch`
    /// boards, with sides of 1 and more, and returns the generation after each, under Conway's rule
    /// on a dead boundary.
    ///
    /// An error is a failure. It is traced to one board and shrunk, unless its kind is
    /// [`Backend`](ErrorKind::Backend): use that for what should not be provoked again, such as a
    /// hang.
    pub fn program(
        batch: usize,
        exchange: impl Fn(&[Grid]) -> Result<Vec<Grid>, Error> + 'a,
    ) -> Self {
        let form = Form::Program {
            batch: batch.max(1),
            exchange: Box::new(exchange),
        };
        Self {
            name: "my_program".to_owned(),
            form,
        }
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

    pub(crate) fn is_program(&self) -> bool {
        matches!(self.form, Form::Program { .. })
    }

    /// Whether it has `advance`, edits and a choice of rules to test.
    pub(crate) fn is_engine(&self) -> bool {
        matches!(self.form, Form::Type { .. } | Form::Constructor(_))
    }

    pub(crate) fn batch(&self) -> usize {
        match self.form {
            Form::Program { batch, .. } => batch,
            _ => 1,
        }
    }

    /// Why this form of subject cannot be given the case, if it cannot.
    pub(crate) fn cannot_carry(&self, case: &Case) -> Option<&'static str> {
        if self.is_engine() {
            return None;
        }
        let (width, height) = case.size();
        if case.rules != Rules::CONWAY {
            Some("only an engine can be given other rules")
        } else if self.is_program() && !case.is_one_step() {
            Some("a program takes one step at a time")
        } else if self.is_program() && width.min(height) == 0 {
            Some("a board with no cells cannot be written as text")
        } else if height == 0 && width > 0 {
            Some("a board with no rows has no width")
        } else {
            None
        }
    }

    /// One trace for each case, in order. It may stop after one that did not reach its end.
    pub(crate) fn play(&self, cases: &[Case]) -> Vec<Trace> {
        if let Form::Program { exchange, .. } = &self.form {
            let boards: Vec<Grid> = cases.iter().map(|case| case.board.clone()).collect();
            return ask(exchange, &boards)
                .into_iter()
                .map(Trace::of_one_step)
                .collect();
        }
        let mut traces = Vec::with_capacity(cases.len());
        for case in cases {
            traces.push(Trace::of(&case.script, || self.start(case)));
        }
        traces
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
            Form::Function(step) if rules == Rules::CONWAY => Ok(Box::new(Function {
                rows: board.to_rows(),
                step,
            })),
            Form::Function(_) => Err(Error::unsupported("a step function has one rule")),
            Form::Program { .. } => Err(Error::unsupported("a program is not an engine")),
        }
    }
}

/// The reply to each board, up to the first that fails. A batch that fails is halved until the
/// board to blame is alone.
fn ask(exchange: &Exchange<'_>, boards: &[Grid]) -> Vec<Result<Grid, Stop>> {
    let sent = boards.len();
    let message = match panics::catch(|| exchange(boards)) {
        Err(message) => return vec![Err(Stop::Broken(message))],
        Ok(Err(error)) if error.kind() == ErrorKind::Backend => {
            return vec![Err(Stop::Broken(error.to_string()))];
        }
        Ok(Ok(replies)) if replies.len() == sent => return replies.into_iter().map(Ok).collect(),
        Ok(Ok(replies)) => format!(
            "it was sent {sent} board(s), and answered {}",
            replies.len()
        ),
        Ok(Err(error)) => error.to_string(),
    };
    if sent <= 1 {
        return vec![Err(Stop::Failed(message))];
    }
    let mut replies = Vec::new();
    for half in boards.chunks(sent.div_ceil(2)) {
        replies.extend(ask(exchange, half));
        if replies.last().is_some_and(Result::is_err) {
            return replies;
        }
    }
    let message = format!(
        "{message}\nThat was on {sent} boards together, of which this is the first. \
         It answers each half of them alone, so it may not be made for batches."
    );
    vec![Err(Stop::Broken(message))]
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subject").field(&self.name).finish()
    }
}
