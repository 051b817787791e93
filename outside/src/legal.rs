//! A seat's legal moves in a form that stays short: stakes, of which there can be thousands, come
//! in stages.

use capone_engine::record::{CardName, WrittenMove};
use capone_engine::{Card, CardKind, Members, Move, Phase, Site, View};
use serde::Serialize;

#[derive(Default, Serialize)]
pub(crate) struct Legal {
    /// Every move that is no stake, ready to be sent back. There is always one.
    moves: Vec<WrittenMove>,
    stakes: Vec<Opening>,
    /// The parties of all stakes in one list, since most sites allow the same ones.
    parties: Vec<Party>,
}

/// A card, and a site that it can be staked on.
#[derive(Serialize)]
struct Opening {
    card: CardName,
    site: Site,
    minimum: u64,
    most_bodyguards: u8,
    /// Indexes into [`Legal::parties`]: those that are allowed here and can reach the minimum.
    parties: Vec<usize>,
}

/// Members who go together.
#[derive(Serialize)]
struct Party {
    members: Members,
    value: u64,
}

impl Legal {
    pub(crate) fn new(view: &View<'_>) -> Self {
        let (position, hand) = (view.position(), view.hand());
        let mut legal = Self::default();
        let written = |mv| WrittenMove::new(mv, hand, view.rules());
        if position.phase() != Phase::Play {
            position.each_move(hand, |mv| {
                legal.moves.extend((!WrittenMove::repeats(mv, hand)).then(|| written(mv)));
            });
            return legal;
        }
        for card in hand.distinct() {
            legal.moves.push(written(Move::Discard(card)));
            if let CardKind::Illegal(_) | CardKind::Takeover = card.kind() {
                position.targets(card).sites().iter().for_each(|site| legal.open(view, card, site));
            } else {
                position.each_use(card, |mv| legal.moves.push(written(mv)));
            }
        }
        legal
    }

    fn open(&mut self, view: &View<'_>, card: Card, site: Site) {
        let stakes = view.position().stakes(site);
        let able = stakes.parties().iter().filter(|&&p| stakes.bodyguards_needed(p).is_some());
        let place = |&members: &Members| {
            self.parties.iter().position(|party| party.members == members).unwrap_or_else(|| {
                let value = view.rules().members_value(members).dollars();
                self.parties.push(Party { members, value });
                self.parties.len() - 1
            })
        };
        let parties = able.map(place).collect();
        let (minimum, most_bodyguards) = (stakes.minimum().dollars(), stakes.most_bodyguards());
        let card = CardName::new(card, view.rules());
        self.stakes.push(Opening { card, site, minimum, most_bodyguards, parties });
    }
}
