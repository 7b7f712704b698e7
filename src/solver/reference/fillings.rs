//! Every way to fill some cells that sums tie together, found by trying each digit in each place.

/// The digit's value for each place.
pub(super) type Filling = Box<[u8]>;

/// Places whose digits add up to a total.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) places: Vec<usize>,
    pub(super) total: u32,
}

/// `rivals` lists, for each place, the places that must hold another digit.
pub(super) fn all(digits: usize, lines: &[Line], rivals: &[Vec<usize>]) -> Vec<Filling> {
    // Going on with the line that lacks the fewest places completes lines early.
    let mut order: Vec<usize> = Vec::new();
    loop {
        let lacking = |line: &Line| -> Vec<usize> {
            line.places.iter().copied().filter(|place| !order.contains(place)).collect()
        };
        let open = lines.iter().map(lacking).filter(|places| !places.is_empty());
        let Some(places) = open.min_by_key(Vec::len) else { break };
        order.extend(places);
    }
    let steps = order.iter().enumerate().map(|(at, &place)| {
        let is_filled = |other: &usize| order[..=at].contains(other);
        let ends_here =
            |line: &&Line| line.places.contains(&place) && line.places.iter().all(is_filled);
        Step { place, rivals: &rivals[place], completed: lines.iter().filter(ends_here).collect() }
    });
    let mut found = Vec::new();
    extend(digits as u32, &steps.collect::<Vec<_>>(), &mut vec![0; rivals.len()], &mut found);
    found
}

struct Step<'a> {
    place: usize,
    rivals: &'a [usize],
    /// The lines of which this is the last place to be filled.
    completed: Vec<&'a Line>,
}

fn extend(digits: u32, steps: &[Step], values: &mut [u8], found: &mut Vec<Filling>) {
    let Some((step, rest)) = steps.split_first() else { return found.push((&*values).into()) };
    let (mut lowest, mut highest) = (1, digits);
    for line in &step.completed {
        let so_far = line.places.iter().map(|&place| u32::from(values[place])).sum();
        let missing = line.total.saturating_sub(so_far);
        (lowest, highest) = (lowest.max(missing), highest.min(missing));
    }
    if lowest > highest {
        return;
    }
    let taken = step.rivals.iter().fold(0_u32, |taken, &rival| taken | 1 << values[rival]);
    for value in (lowest..=highest).filter(|value| taken >> value & 1 == 0) {
        values[step.place] = value as u8;
        extend(digits, rest, values, found);
    }
    values[step.place] = 0;
}
