//! How many options can still meet each item, kept so that the least is quick to find.

pub(super) type Item = usize;
pub(super) type Size = i16;

/// From its top bits down: whether the item is covered, its size, and as much of its number as
/// fits. So a plain minimum finds the first of the smallest items. Signed, because every vector
/// unit has that minimum.
type Key = i16;

/// Far more than a puzzle has, so that a 16-bit index needs no check.
const MAX_ITEMS: usize = 1 << 16;

/// The minimum is taken over so many keys at once.
const STRIDE: usize = 32;

#[derive(Debug)]
#[repr(align(16))]
struct Keys([Key; MAX_ITEMS]);

#[derive(Debug)]
pub(super) struct Sizes {
    keys: Box<Keys>,
    /// How many of the items must be met.
    required: usize,
    /// The bits of a key below the size.
    number_bits: u32,
    /// The low bits of an item's number that its key has no room for.
    dropped_bits: u32,
}

impl Default for Sizes {
    fn default() -> Self {
        Self { keys: Box::new(Keys([0; _])), required: 0, number_bits: 0, dropped_bits: 0 }
    }
}

impl Sizes {
    const COVERED: Key = 1 << 14;
    pub(super) const MAX: Size = Self::COVERED - 1;

    /// Makes every size zero.
    pub(super) fn reset(&mut self, required: usize, items: usize) {
        self.required = required;
        self.keys.0[..items].fill(0);
    }

    /// Puts the numbers into the keys. Call it once the last option is in.
    pub(super) fn seal(&mut self) {
        let keys = &mut self.keys.0[..self.required];
        let every_size = keys.iter().fold(1, |all, key| all | key) & Self::MAX;
        self.number_bits = Self::MAX.ilog2() - every_size.ilog2();
        self.dropped_bits = (self.required.ilog2() + 1).saturating_sub(self.number_bits);
        for (key, item) in keys.iter_mut().zip(0..self.required as Key) {
            *key = *key & Self::COVERED
                | (*key & Self::MAX) << self.number_bits
                | item >> self.dropped_bits;
        }
    }

    /// Marks an item that needs no option, before the keys are sealed. It may be marked already.
    #[inline(always)]
    pub(super) fn leave_out(&mut self, item: Item) {
        self.keys.0[item] |= Self::COVERED;
    }

    /// Counts one more option, before the keys are sealed.
    #[inline(always)]
    pub(super) fn count(&mut self, item: Item) {
        self.keys.0[item] = self.keys.0[item].wrapping_add(1);
    }

    /// Only the sizes of items that need not be met can wrap, and nothing reads those.
    #[inline(always)]
    pub(super) fn add(&mut self, item: Item, options: Size) {
        self.keys.0[item] = self.keys.0[item].wrapping_add(options << self.number_bits);
    }

    #[inline(always)]
    pub(super) fn cover(&mut self, item: Item) {
        self.keys.0[item] = self.keys.0[item].wrapping_add(Self::COVERED);
    }

    #[inline(always)]
    pub(super) fn uncover(&mut self, item: Item) {
        self.keys.0[item] = self.keys.0[item].wrapping_sub(Self::COVERED);
    }

    pub(super) fn required(&self) -> usize {
        self.required
    }

    /// The items that are still to be met, with their sizes.
    pub(super) fn open(&self) -> impl Iterator<Item = (Item, Size)> {
        let keys = (0..).zip(&self.keys.0[..self.required]);
        keys.filter(|&(_, &key)| key < Self::COVERED)
            .map(|(item, key)| (item, key >> self.number_bits))
    }

    /// The first of [`Self::open`] that has the least size.
    #[inline(always)]
    pub(super) fn least(&self) -> Option<(Item, Size)> {
        let keys = &self.keys.0[..self.required];
        // The last stride overlaps the one before, so that no keys are left over.
        let last: [Key; STRIDE] = *keys.last_chunk().expect("even 4x4 has 64 items");
        let least =
            keys.as_chunks::<STRIDE>().0.iter().fold(last, |least, &stride| {
                std::array::from_fn(|lane| least[lane].min(stride[lane]))
            });
        let least = least.into_iter().fold(Key::MAX, Key::min);
        if least >= Self::COVERED {
            return None;
        }
        let first = ((least & ((1 << self.number_bits) - 1)) as usize) << self.dropped_bits;
        let item = first + keys[first..].iter().position(|&key| key == least)?;
        Some((item, least >> self.number_bits))
    }
}
