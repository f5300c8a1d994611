//! Splitting text at white space.

/// The words of a text, each with its offset.
///
/// Text pasted from a page or a file brings no-break spaces and byte order marks, so those part
/// words too.
#[derive(Clone)]
pub struct Words<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0 }
    }

    /// Where the last word ended.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The length of the space at the cursor; `None` at the end of the text.
    #[inline_if_hosted(always)]
    fn space(&self) -> Option<usize> {
        Some(match self.text.get(self.offset..)? {
            [] => return None,
            [b' ' | b'\t'..=b'\r', ..] => 1,
            [0xc2, 0xa0, ..] => 2,
            [0xef, 0xbb, 0xbf, ..] => 3,
            _ => 0,
        })
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = (usize, &'a [u8]);

    #[inline_if_hosted]
    fn next(&mut self) -> Option<Self::Item> {
        while let length @ 1.. = self.space()? {
            self.offset += length;
        }
        let start = self.offset;
        while self.space() == Some(0) {
            self.offset += 1;
        }
        Some((start, self.text.get(start..self.offset)?))
    }
}

/// Reads decimal digits, stopping at the largest `u32`.
pub fn number(digits: &[u8]) -> Option<u32> {
    let add = |sum: u32, digit: &u8| {
        digit.is_ascii_digit().then(|| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
    };
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}
