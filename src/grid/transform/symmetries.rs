//! The symmetry group of a rule set. The same moves are proposed for every rule set, and only
//! those that are shown to keep its rules become generators.

use std::array;
use std::collections::BTreeSet;

use super::group::Group;
use super::{LineOrder, Transform};
use crate::grid::{Cell, Extras, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Symmetries {
    pub(crate) group: Group,
    /// The generators in cycle notation. None follows from those before it.
    pub(crate) generators: Vec<String>,
}

impl Transform {
    /// Whether the proposed moves are known to generate the whole group of these rules.
    pub(crate) fn knows_symmetries(rules: Rules) -> bool {
        rules.extras() != Extras::Other && (rules.size() == 6 || rules.shape().is_square())
    }

    pub(crate) fn symmetries(rules: Rules) -> Symmetries {
        let (mut group, mut generators) = (Group::trivial(), Vec::new());
        for (name, transform) in proposals(rules) {
            if !group.contains(&transform) && transform.keeps(rules) {
                group.add(&transform);
                generators.push(name);
            }
        }
        Symmetries { group, generators }
    }

    /// Whether solutions go to solutions.
    fn keeps(&self, rules: Rules) -> bool {
        let totals = rules.houses().sums.iter().map(|sum| (sum.cells.len(), sum.total));
        self.permutes_constraints(rules)
            && BTreeSet::from_iter(totals)
                .into_iter()
                .all(|(count, total)| self.relabelling_keeps_total(rules, count, total))
    }

    /// Whether `count` digits that add up to `total` still do so when they are relabelled. Digits
    /// are taken to differ if every sum's cells must.
    fn relabelling_keeps_total(&self, rules: Rules, count: usize, total: u32) -> bool {
        let houses = rules.houses();
        let sees = |a: &Cell, b: &Cell| a == b || houses.peers[a.index()].contains(b);
        let differ = |cells: &[Cell]| cells.iter().all(|a| cells.iter().all(|b| sees(a, b)));
        let repeats = if houses.sums.iter().all(|sum| differ(&sum.cells)) { 1 } else { count };
        // Each choice of digits, as their number, their sum, and their sum when relabelled.
        let mut choices = BTreeSet::from([(0, 0, 0)]);
        for digit in rules.digits().flat_map(|digit| std::iter::repeat_n(digit.get(), repeats)) {
            let (old, new) = (u32::from(digit), u32::from(self.values[usize::from(digit)]));
            let longer =
                choices.iter().map(|&(n, before, after)| (n + 1, before + old, after + new));
            let longer: Vec<_> =
                longer.filter(|&(n, before, _)| n <= count && before <= total).collect();
            choices.extend(longer);
        }
        choices
            .into_iter()
            .all(|(n, before, after)| (n, before) != (count, total) || after == total)
    }
}

fn proposals(rules: Rules) -> Vec<(String, Transform)> {
    let (size, same) = (rules.size(), order_by(rules.size(), |line| line));
    let mut moves = vec![("transpose".to_owned(), Transform::of_lines(rules, &same, &same, true))];
    let mut orders = line_orders(size, rules.shape().rows());
    orders.extend(line_orders(size, rules.shape().columns()));
    // The plainest moves go first, so that they are the ones listed.
    orders.sort_by_cached_key(|order| (cycles(order).matches(' ').count(), cycles(order)));
    orders.dedup();
    for order in &orders {
        let axes =
            [("rows", order, &same), ("columns", &same, order), ("rows and columns", order, order)];
        moves.extend(axes.map(|(name, rows, columns)| {
            (format!("{name} {}", cycles(order)), Transform::of_lines(rules, rows, columns, false))
        }));
    }
    let swaps = (1..size).map(|digit| order_by(size, |at| swapped(at, digit - 1, digit)));
    for order in swaps.chain([order_by(size, |at| size - 1 - at)]) {
        let mut relabelling = Transform::identity();
        relabelling.values[1..].copy_from_slice(&order.map(|digit| digit as u8 + 1));
        moves.push((format!("digits {}", cycles(&order)), relabelling));
    }
    moves
}

/// The reversal, each order within one band or within all bands, and each swap of two bands;
/// every one of them both alone and followed by its mirror image.
fn line_orders(size: usize, height: usize) -> Vec<LineOrder> {
    let mut orders = vec![order_by(size, |at| size - 1 - at)];
    for inner in Transform::orders(height) {
        let moved = |at: usize| at / height * height + inner[at % height];
        orders.push(order_by(size, moved));
        let within = |band| order_by(size, |at| if at / height == band { moved(at) } else { at });
        orders.extend((0..size / height).map(within));
    }
    for second in 1..size / height {
        orders.extend((0..second).map(|first| {
            order_by(size, |at| swapped(at / height, first, second) * height + at % height)
        }));
    }
    let mirrored = |order: &LineOrder| order_by(size, |at| size - 1 - order[size - 1 - order[at]]);
    orders.iter().flat_map(|order| [*order, mirrored(order)]).collect()
}

fn order_by(size: usize, source: impl Fn(usize) -> usize) -> LineOrder {
    array::from_fn(|at| if at < size { source(at) } else { at })
}

fn swapped(item: usize, a: usize, b: usize) -> usize {
    if item == a || item == b { a + b - item } else { item }
}

/// Cycle notation, counted from 1: `(1 2)(15 16)`.
fn cycles(order: &LineOrder) -> String {
    let cycle = |start: usize| {
        let next = |&at: &usize| Some(order[at]).filter(|&next| next != start);
        let members: Vec<usize> = std::iter::successors(Some(start), next).collect();
        let names: Vec<String> = members.iter().map(|at| (at + 1).to_string()).collect();
        let leads = members.len() > 1 && members.iter().min() == Some(&start);
        leads.then(|| format!("({})", names.join(" ")))
    };
    (0..order.len()).filter_map(cycle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    #[test]
    fn groups_have_their_known_orders() {
        let factorial = |n: usize| (1..=n as u128).product::<u128>();
        for (rules, cell_permutations) in [
            ("2x2.classic", 128),
            ("2x3.classic", 3456),
            ("3x2.classic", 3456),
            ("3x3.classic", 3_359_232),
            ("4x4.classic", 2 * 24_u128.pow(10)),
            ("2x2.x", 16),
            ("2x3.x", 8),
            ("3x3.x", 96),
            ("4x4.x", 18_432),
        ] {
            let rules: Rules = rules.parse().unwrap();
            let group = Transform::symmetries(rules).group;
            assert_eq!(group.cell_permutations(), cell_permutations, "{rules}");
            assert_eq!(group.order(), cell_permutations * factorial(rules.size()), "{rules}");
        }
    }

    #[test]
    fn draws_keep_the_rules_and_lie_in_the_group() {
        let mut rng = Rng::new(1, 0);
        for rules in
            Rules::all().filter(|&rules| Transform::knows_symmetries(rules)).chain([Rules::MADE_UP])
        {
            let group = Transform::symmetries(rules).group;
            for _ in 0..30 {
                let transform = Transform::random(rules, &mut rng);
                assert!(transform.keeps(rules) && group.contains(&transform), "{rules}");
            }
        }
    }

    #[test]
    fn draws_reach_exactly_the_magic_x_group() {
        let mut rng = Rng::new(2, 0);
        let draws = (0..20_000).map(|_| Transform::random(Rules::MAGIC_X, &mut rng));
        let group = Transform::symmetries(Rules::MAGIC_X).group;
        assert_eq!((group.cell_permutations(), group.order()), (512, 1024));
        assert!(draws.collect::<BTreeSet<_>>() == group.elements().into_iter().collect());
    }

    #[test]
    fn draws_are_frozen() {
        let mut bytes = Vec::new();
        for rules in Rules::all().filter(|&rules| Transform::knows_symmetries(rules)) {
            for stream in 0..20 {
                let transform = Transform::random(rules, &mut Rng::new(3, stream));
                bytes.extend(
                    transform.sources[..rules.cell_count()].iter().map(|cell| cell.index() as u8),
                );
                bytes.extend(transform.values);
            }
        }
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&bytes), 8_242_468_175_348_718_670);
    }
}
