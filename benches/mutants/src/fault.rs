//! Faults, and the probe through which a solver learns whether one is switched on.
//!
//! A solver marks the sites at which a mistake could be made. Faults are made from a site
//! mechanically: one for each of some table entries drawn at random, or for each of some limits.

use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Bound,
    Limit,
    Undo,
    Deduction,
    Table,
    SecondSolution,
    Shortcut,
    State,
}

#[derive(Clone, Copy)]
pub enum Faults {
    One,
    /// Of the first number of entries, the second number are drawn.
    Drawn(usize, usize),
    /// Something that is used beyond one of these sizes goes wrong.
    Over(&'static [usize]),
}

pub struct Site {
    pub name: &'static str,
    pub kind: Kind,
    pub faults: Faults,
}

/// Declares a solver's sites, as the enum `At` and the list `SITES`.
macro_rules! sites {
    ($($(#[$doc:meta])* $name:ident: $kind:ident, $faults:expr;)+) => {
        #[derive(Clone, Copy)]
        enum At { $($(#[$doc])* $name),+ }

        impl From<At> for usize {
            fn from(site: At) -> Self {
                site as Self
            }
        }

        const SITES: &[$crate::fault::Site] = {
            use $crate::fault::{Faults::*, Kind, Site};
            &[$(Site { name: stringify!($name), kind: Kind::$kind, faults: $faults }),+]
        };
    };
}
pub(crate) use sites;

#[derive(Clone, Debug)]
pub struct Fault {
    /// Solver, site, and entry or limit: `backtrack/Depth/16`.
    pub name: String,
    pub kind: Kind,
    pub site: usize,
    pub number: usize,
    pub is_limit: bool,
}

impl Fault {
    pub fn all(solver: &str, sites: &[Site]) -> Vec<Self> {
        let of_site = |(site, Site { name, kind, faults }): (usize, &Site)| {
            let numbers = match *faults {
                Faults::One => vec![0],
                Faults::Drawn(entries, count) => draw(name, entries, count),
                Faults::Over(limits) => limits.to_vec(),
            };
            let (is_limit, kind) = (matches!(faults, Faults::Over(_)), *kind);
            let name = |number| format!("{solver}/{name}/{number}");
            let fault = |number| Self { name: name(number), kind, site, number, is_limit };
            numbers.into_iter().map(fault).collect::<Vec<_>>()
        };
        sites.iter().enumerate().flat_map(of_site).collect()
    }

    /// Sites alternate between the halves, so that no held-out fault has a near copy in the other.
    pub fn is_held_out(&self) -> bool {
        self.site % 2 == 1
    }
}

fn draw(name: &str, entries: usize, count: usize) -> Vec<usize> {
    let hash = |entry: &usize| {
        let mix =
            |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        entry.to_string().bytes().chain(name.bytes()).fold(1, |h, b| mix(h, b).rotate_left(29))
    };
    let mut numbers: Vec<usize> = (0..entries).collect();
    numbers.sort_by_cached_key(hash);
    numbers.truncate(count);
    numbers.sort_unstable();
    numbers
}

/// More than any solver has sites, and more than any site has entries.
const SITES: usize = 32;
const ENTRIES: usize = 2048;

/// Switches on at most one fault, and notes which others would have changed the run. Only those
/// need a run of their own, which is what makes the benchmark quick.
pub struct Probe {
    /// The site and number of the fault that is on.
    active: (usize, usize),
    /// For each site and entry, the latest run that reached it.
    reached: Box<[[u32; ENTRIES]; SITES]>,
    peaks: [usize; SITES],
    run: u32,
    nodes_left: usize,
}

impl Probe {
    pub fn new() -> Self {
        let reached = Box::new([[0; _]; _]);
        Self { active: (SITES, 0), reached, peaks: [0; _], run: 0, nodes_left: 0 }
    }

    pub fn start(&mut self, fault: Option<&Fault>, nodes: usize) {
        self.active = fault.map_or((SITES, 0), |fault| (fault.site, fault.number));
        (self.peaks, self.run, self.nodes_left) = ([0; _], self.run + 1, nodes);
    }

    /// Whether this entry of the site is the faulty one.
    #[inline]
    pub fn hits(&mut self, site: impl Into<usize>, entry: usize) -> bool {
        let site = site.into();
        self.reached[site][entry] = self.run;
        self.active == (site, entry)
    }

    #[inline]
    pub fn is_on(&mut self, site: impl Into<usize>) -> bool {
        self.hits(site, 0)
    }

    /// Whether the site has a limit, and `used` is over it.
    #[inline]
    pub fn over(&mut self, site: impl Into<usize>, used: usize) -> bool {
        let site = site.into();
        self.peaks[site] = self.peaks[site].max(used);
        self.active.0 == site && used > self.active.1
    }

    /// Crashes where an array of the site's size would be overrun.
    #[inline]
    #[track_caller]
    pub fn fits(&mut self, site: impl Into<usize>, used: usize) {
        assert!(!self.over(site, used), "a buffer is overrun");
    }

    /// Counts a search node. Once this is `false` the solver must return, and its answer is void.
    pub fn may_go_on(&mut self) -> bool {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.nodes_left > 0
    }

    /// Runs another solver on the same budget, with none of its faults.
    pub fn apart<T>(&mut self, solve: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static INNER: RefCell<Probe> = RefCell::new(Probe::new()));
        INNER.with_borrow_mut(|inner| {
            inner.start(None, self.nodes_left);
            let result = solve(inner);
            self.nodes_left = inner.nodes_left;
            result
        })
    }

    pub fn finished(&self) -> bool {
        self.nodes_left > 0
    }

    pub fn peak(&self, site: usize) -> usize {
        self.peaks[site]
    }

    pub fn would_change(&self, fault: &Fault) -> bool {
        if fault.is_limit {
            self.peaks[fault.site] > fault.number
        } else {
            self.reached[fault.site][fault.number] == self.run
        }
    }
}
