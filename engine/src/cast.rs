//! The cast of a game: which named family sits in which seat.

use crate::{FamilyId, NamedFamily, Rules, Seat, Stream, UnknownName, names};

/// By seat, its named family. The other seats have a plain one, as all do in the printed game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cast([Option<FamilyId>; 6]);

/// Why a list of families cannot be the cast of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum CastError {
    #[error("`families` is given, but the rules have no named families")]
    Unwanted,
    #[error("`families` must name the family in each seat")]
    Length,
    #[error("`families`: {0}")]
    Unknown(#[from] UnknownName),
    #[error("`families` has `{0}` more often than the lot can draw it")]
    TooOften(&'static str),
}

impl Cast {
    /// Draws by lot which families play, and where they sit.
    #[inline(never)]
    pub(crate) fn drawn(rules: &Rules, mut stream: Stream) -> Self {
        let mut pool = [None; FamilyId::COUNT];
        let size = pool.iter_mut().zip(Self::pool(rules)).map(|(slot, it)| *slot = it).count();
        stream.shuffle(&mut pool[..size]);
        Self::seating(pool, rules)
    }

    /// The first families in their alphabetical order, without a lot.
    pub(crate) fn in_order(rules: &Rules) -> Self {
        Self::seating(Self::pool(rules), rules)
    }

    /// The cast that [`Self::names`] gave.
    pub fn from_names(names: &[String], rules: &Rules) -> Result<Self, CastError> {
        match (rules.named_families(), names.len()) {
            ([], 0) => return Ok(Self::default()),
            ([], _) => return Err(CastError::Unwanted),
            (_, seats) if seats != rules.players().get() => return Err(CastError::Length),
            _ => {}
        }
        let known = rules.named_families().iter().map(|it| it.name).chain([NamedFamily::PLAIN]);
        let (mut pool, mut cast) = (Vec::from_iter(Self::pool(rules)), Self::default());
        for (seat, typed) in cast.0.iter_mut().zip(names) {
            let name = names::find("family", typed, known.clone())?;
            let place = pool.iter().position(|&family| name_of(family, rules) == name);
            *seat = pool.remove(place.ok_or(CastError::TooOften(name))?);
        }
        Ok(cast)
    }

    /// The name in each seat, as records and the protocol list them. The list is empty unless the
    /// rules have named families.
    pub fn names(self, rules: &Rules) -> Vec<String> {
        let seats = rules.players().seats().filter(|_| !rules.named_families().is_empty());
        seats.map(|seat| self.name(seat, rules).to_owned()).collect()
    }

    /// The named family in a seat.
    #[inline]
    pub fn family(self, seat: Seat) -> Option<FamilyId> {
        self.0[seat.index()]
    }

    pub(crate) fn name(self, seat: Seat, rules: &Rules) -> &'static str {
        name_of(self.family(seat), rules)
    }

    /// What the lot draws from: the named families, and as many plain ones as the table still needs.
    fn pool(rules: &Rules) -> impl Iterator<Item = Option<FamilyId>> {
        let named = rules.named_families().len();
        let plain = std::iter::repeat_n(None, rules.players().get().saturating_sub(named));
        FamilyId::all().take(named).map(Some).chain(plain)
    }

    fn seating(families: impl IntoIterator<Item = Option<FamilyId>>, rules: &Rules) -> Self {
        let mut cast = Self::default();
        let seats = &mut cast.0[..rules.players().get()];
        seats.iter_mut().zip(families).for_each(|(seat, family)| *seat = family);
        cast
    }
}

fn name_of(family: Option<FamilyId>, rules: &Rules) -> &'static str {
    family.map_or(NamedFamily::PLAIN, |family| rules.named_families()[family.index()].name)
}
