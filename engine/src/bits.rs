//! Small sets held in the bits of one integer.

/// The number of set bits in a byte, from a table: baseline x86-64 has no `popcnt` instruction.
#[inline]
pub(crate) const fn ones(byte: u8) -> u8 {
    const ONES: &[u8; 256] = &{
        let mut ones = [0; 256];
        let mut byte = 0;
        while byte < ones.len() {
            ones[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        ones
    };
    ONES[byte as usize]
}

/// A word with the running counts of its set bits, so that the n-th is found without a branch
/// (the "select" operation).
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    bits: u64,
    /// Byte `n` counts the set bits in bytes 0 to `n` of `bits`.
    totals: u64,
}

/// A one in each byte of a word.
pub(crate) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

impl Ranked {
    #[inline(always)]
    pub(crate) fn new(bits: u64) -> Self {
        let pairs = bits - (bits >> 1 & (EACH_BYTE * 0x55));
        let nibbles = (pairs & (EACH_BYTE * 0x33)) + (pairs >> 2 & (EACH_BYTE * 0x33));
        let bytes = (nibbles + (nibbles >> 4)) & (EACH_BYTE * 0x0f);
        Self { bits, totals: bytes.wrapping_mul(EACH_BYTE) }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        (self.totals >> 56) as usize
    }

    /// The place of the set bit that has `rank` others below it. There must be one.
    #[inline(always)]
    pub(crate) fn nth(self, rank: usize) -> u8 {
        const PLACES: &[[u8; 8]; 256] = &{
            let mut places = [[0; 8]; 256];
            let mut entry = 0;
            while entry < 256 * 8 {
                let (byte, place) = (entry / 8, entry % 8);
                if byte >> place & 1 != 0 {
                    places[byte][ones((byte % (1 << place)) as u8) as usize] = place as u8;
                }
                entry += 1;
            }
            places
        };
        let beyond = (self.totals + EACH_BYTE * (127 - rank as u64)) & (EACH_BYTE << 7);
        let shift = beyond.trailing_zeros() & 56;
        let (byte, below) = ((self.bits >> shift) as u8, (self.totals << 8 >> shift) as u8);
        shift as u8 + PLACES[usize::from(byte)][(rank - usize::from(below)) % 8]
    }
}

/// Declares a set of `$item`, which has `index()` and a private `at(u8)`.
macro_rules! bit_set {
    ($(#[$doc:meta])* $name:ident of $item:ident in $bits:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $bits);

        impl $name {
            /// The empty set.
            pub const NONE: Self = Self(0);

            /// The set that holds just `item`.
            #[inline]
            pub const fn only(item: $item) -> Self {
                Self(1 << item.index())
            }

            /// Whether `item` is in the set.
            #[inline]
            pub const fn contains(self, item: $item) -> bool {
                self.0 >> item.index() & 1 != 0
            }

            /// Whether the set is empty.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// How many are in the set.
            #[inline]
            pub const fn len(self) -> usize {
                match size_of::<$bits>() {
                    1 => crate::bits::ones(self.0 as u8) as usize,
                    _ => self.0.count_ones() as usize,
                }
            }

            /// The set with bit `index()` standing for each of its items, for table look-ups.
            #[inline]
            pub const fn bits(self) -> $bits {
                self.0
            }

            /// The items in order.
            #[inline]
            pub fn iter(self) -> impl Iterator<Item = $item> + Clone {
                let mut rest = self.0;
                std::iter::from_fn(move || {
                    (rest != 0).then(|| {
                        let index = rest.trailing_zeros();
                        rest &= rest - 1;
                        $item::at(index as u8)
                    })
                })
            }
        }

        impl FromIterator<$item> for $name {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::NONE, |set, item| set | Self::only(item))
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl std::ops::SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_seq(self.iter())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let items = Vec::<$item>::deserialize(from)?;
                let set: Self = items.iter().copied().collect();
                if set.len() == items.len() {
                    Ok(set)
                } else {
                    Err(serde::de::Error::custom("the list names one entry twice"))
                }
            }
        }
    };
}
pub(crate) use bit_set;

#[cfg(test)]
mod tests {
    use super::Ranked;
    use crate::Stream;

    #[test]
    fn each_set_bit_is_found_by_its_rank() {
        let mut stream = Stream::new(1);
        let sparse = std::iter::repeat_with(|| stream.bits() & stream.bits()).take(1000);
        for bits in sparse.chain([0, 1, 1 << 63, u64::MAX]) {
            let ranked = Ranked::new(bits);
            let found = (0..ranked.len()).map(|rank| ranked.nth(rank));
            assert!(found.eq((0..64).filter(|place| bits >> place & 1 != 0)), "{bits:b}");
        }
    }
}
