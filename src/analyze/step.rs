//! One deduction, with what it takes to draw it and to say it.

use super::candidate::Candidate;
use super::rating::Rating;
use super::sets::Cells;
use super::words::removals;

/// In a strong link at least one end is true; in a weak link, at most one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) from: Candidate,
    pub(super) to: Candidate,
    pub(super) strong: bool,
}

pub(crate) struct Step {
    pub(crate) technique: &'static str,
    pub(crate) rating: Rating,
    pub(super) place: Option<Candidate>,
    pub(super) remove: Vec<Candidate>,
    /// The candidates that the argument rests on.
    pub(super) pattern: Vec<Candidate>,
    /// Where to look.
    pub(super) cells: Cells,
    pub(super) links: Vec<Link>,
    /// Wording costs more than finding, and a stress run or a rating needs none.
    reason: Box<dyn Fn() -> String + Send>,
}

impl Step {
    /// `reason` gives the sentences that lead up to the conclusion.
    pub(super) fn placing(
        technique: &'static str,
        rating: Rating,
        candidate: Candidate,
        reason: impl Fn() -> String + Send + 'static,
    ) -> Self {
        Self { place: Some(candidate), ..Self::new(technique, rating, Vec::new(), reason) }
    }

    /// `None` if there is nothing to remove.
    pub(super) fn removing(
        technique: &'static str,
        rating: Rating,
        candidates: impl IntoIterator<Item = Candidate>,
        reason: impl Fn() -> String + Send + 'static,
    ) -> Option<Self> {
        let remove: Vec<_> = candidates.into_iter().collect();
        (!remove.is_empty()).then(|| Self::new(technique, rating, remove, reason))
    }

    fn new(
        technique: &'static str,
        rating: Rating,
        remove: Vec<Candidate>,
        reason: impl Fn() -> String + Send + 'static,
    ) -> Self {
        let (pattern, links, reason) = (Vec::new(), Vec::new(), Box::new(reason));
        Self { technique, rating, place: None, remove, pattern, cells: Cells::NONE, links, reason }
    }

    pub(super) fn within(self, cells: Cells) -> Self {
        Self { cells, ..self }
    }

    pub(super) fn resting_on(mut self, pattern: impl IntoIterator<Item = Candidate>) -> Self {
        self.pattern.extend(pattern);
        self.pattern.sort_unstable();
        self.pattern.dedup();
        self
    }

    /// Adds a chain whose links alternate, from a first one that is `strong` or weak.
    pub(super) fn along(mut self, chain: &[Candidate], strong: bool) -> Self {
        self.links.extend(chain.windows(2).enumerate().map(|(at, pair)| Link {
            from: pair[0],
            to: pair[1],
            strong: strong == (at % 2 == 0),
        }));
        self.resting_on(chain.iter().copied())
    }

    pub(crate) fn text(&self) -> String {
        let conclusion = match self.place {
            Some(placed) => {
                format!("So {} is {}.", super::words::cell(placed.cell()), placed.digit())
            }
            None => format!("Remove {}.", removals(&self.remove)),
        };
        format!("{} {conclusion}", (self.reason)())
    }
}
