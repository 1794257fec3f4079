//! Reading a file under other limits, or with another rule or boundary than its own.

use life_core::{Boundary, Rules};

use crate::{Alive, Limits};

/// How a file is read. [`Pattern::open`](crate::Pattern::open) uses the defaults.
///
/// A rule or a boundary set here replaces the file's own, even one that would be refused. That
/// opens any file whose cells have two states.
///
/// ```
/// use life_core::{Boundary, Rules};
/// use life_formats::{ReadOptions, Remedy};
///
/// let file = "x = 3, y = 1, rule = B2-a/S12:K8*,6\n3o!".as_bytes();
/// let refusal = ReadOptions::new().read(file).unwrap_err();
/// assert_eq!(refusal.remedy(), Some(Remedy::ReplaceRule));
///
/// let options = ReadOptions::new().rule(Rules::CONWAY).boundary(Boundary::Dead);
/// let pattern = options.read(file)?;
/// assert_eq!((pattern.rules(), pattern.board_size()), (Some(Rules::CONWAY), Some((8, 6))));
/// # Ok::<(), life_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ReadOptions {
    pub(crate) limits: Limits,
    pub(crate) rule: Option<Rules>,
    pub(crate) boundary: Option<Boundary>,
    pub(crate) alive: Option<Alive>,
}

impl ReadOptions {
    /// The default [`Limits`], and the file's own rule and boundary.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the limits. They hold for [`Pattern::place`](crate::Pattern::place) too.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Replaces the file's births and survivals by those of `rule`. The boundary stays the file's.
    pub fn rule(self, rule: Rules) -> Self {
        let rule = Some(rule);
        Self { rule, ..self }
    }

    /// Replaces the file's boundary. Its board keeps its size, or has none if a side is infinite.
    pub fn boundary(self, boundary: Boundary) -> Self {
        let boundary = Some(boundary);
        Self { boundary, ..self }
    }

    /// Says which symbol of a picture, a table, an array or an image is alive. The other is dead.
    /// Formats that define their own symbols, such as RLE, pay it no heed.
    ///
    /// ```
    /// use life_formats::{ReadOptions, Remedy};
    ///
    /// let refusal = ReadOptions::new().parse("o*o\no*o").unwrap_err();
    /// assert_eq!(refusal.remedy(), Some(Remedy::NameAlive));
    /// assert_eq!(ReadOptions::new().alive("*".parse()?).parse("o*o\no*o")?.population(), 2);
    /// # Ok::<(), life_formats::Error>(())
    /// ```
    pub fn alive(self, alive: Alive) -> Self {
        let alive = Some(alive);
        Self { alive, ..self }
    }

    /// What the file's rules become.
    pub(crate) fn apply(self, own: Option<Rules>) -> Option<Rules> {
        if (self.rule, self.boundary) == (None, None) {
            return own;
        }
        let own = own.unwrap_or_default();
        let boundary = self.boundary.unwrap_or(own.boundary());
        Some(self.rule.unwrap_or(own).with_boundary(boundary))
    }
}
