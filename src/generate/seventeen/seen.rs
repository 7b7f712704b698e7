//! A Bloom filter of the grids that the search has met.

/// It may take a new grid for an old one, which costs the search that grid and nothing more.
pub(super) struct Seen {
    pub(super) words: Vec<u64>,
    pub(super) len: u64,
}

/// At this load about one new grid in twenty is taken for an old one.
const MOST_PER_WORD: u64 = 9;

impl Seen {
    pub(super) fn new(words: usize) -> Self {
        Self { words: vec![0; words], len: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.words.fill(0);
        self.len = 0;
    }

    pub(super) fn contains(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        self.words[word] & bits == bits
    }

    /// Returns whether the hash is new.
    pub(super) fn insert(&mut self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        let is_new = self.words[word] & bits != bits;
        self.words[word] |= bits;
        self.len += u64::from(is_new);
        is_new
    }

    pub(super) fn is_full(&self) -> bool {
        self.len >= MOST_PER_WORD * self.words.len() as u64
    }

    /// Four bits of one word, so that a look-up misses the cache once.
    fn place(&self, hash: u64) -> (usize, u64) {
        let word = ((hash >> 32) * self.words.len() as u64) >> 32;
        (word as usize, (0..4).fold(0, |bits, field| bits | 1 << ((hash >> (6 * field)) % 64)))
    }
}
