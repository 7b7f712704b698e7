//! Runs contenders in turn, so that a slow spell of the machine touches them all.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::Result;

type Contender<'a> = Box<dyn Fn() -> Result<Duration> + 'a>;

#[derive(Default)]
pub struct Race<'a>(Vec<(usize, Contender<'a>)>);

impl<'a> Race<'a> {
    /// Adds a contender that does `items` pieces of work and says how long they took.
    pub fn enter(mut self, items: usize, contender: impl Fn() -> Result<Duration> + 'a) -> Self {
        self.0.push((items, Box::new(contender)));
        self
    }

    pub fn enter_each<T, R>(self, items: &'a [T], work: impl Fn(&T) -> R + 'a) -> Self {
        self.enter(items.len(), move || {
            let started = Instant::now();
            for item in items {
                black_box(work(item));
            }
            Ok(started.elapsed())
        })
    }

    /// Each contender's best time, in microseconds an item.
    pub fn run(self, rounds: u32) -> Result<Vec<f64>> {
        let mut best = vec![f64::MAX; self.0.len()];
        for _ in 0..rounds {
            for (best, (items, contender)) in best.iter_mut().zip(&self.0) {
                *best = best.min(contender()?.as_secs_f64() * 1e6 / *items as f64);
            }
        }
        Ok(best)
    }
}
