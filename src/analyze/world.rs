//! The board under some suppositions, and the singles that follow from them.

use super::board::Board;
use super::candidate::Candidate;
use super::geometry::{CHOICES, Choice};
use super::sets::{Candidates, Slots};

/// Unlike on a [`Board`], a true candidate stays an option.
#[derive(Clone)]
pub(super) struct World {
    pub(super) options: [Slots; CHOICES],
    pub(super) truths: Candidates,
}

/// A true candidate, and the choice that left no other; `None` for a supposition.
pub(super) type Inference = (Candidate, Option<Choice>);

impl World {
    pub(super) const fn of(board: &Board) -> Self {
        Self { options: board.options, truths: Candidates::NONE }
    }

    /// Fills in singles, and returns the first choice to run out of options. The trail is the queue.
    pub(super) fn propagate(
        &mut self,
        supposed: Candidate,
        trail: &mut Vec<Inference>,
    ) -> Option<Choice> {
        let mut next = trail.len();
        trail.push((supposed, None));
        self.truths.insert(supposed);
        while let Some(&(truth, _)) = trail.get(next) {
            next += 1;
            for (made, slot) in truth.choices() {
                for rival in Slots(self.options[made.index()].0 & !(1 << slot)).iter() {
                    for (choice, slot) in made.option(rival).choices() {
                        let Slots(left) = &mut self.options[choice.index()];
                        *left &= !(1 << slot);
                        if *left & left.wrapping_sub(1) != 0 {
                            continue;
                        }
                        if *left == 0 {
                            return Some(choice);
                        }
                        let single = choice.option(left.trailing_zeros() as usize);
                        if !self.truths.contains(single) {
                            self.truths.insert(single);
                            trail.push((single, Some(choice)));
                        }
                    }
                }
            }
        }
        None
    }
}
