//! Tables that are built at compile time.

/// `array::from_fn` for constants.
macro_rules! table {
    ($blank:expr, |$index:ident| $entry:expr) => {{
        let mut entries = [$blank; _];
        let mut $index: usize = 0;
        while $index < entries.len() {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}
pub(super) use table;
