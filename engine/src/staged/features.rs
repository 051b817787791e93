//! One seat's view as a vector of plain facts, and the reward.

use super::action::distance;
use super::draft::Draft;
use crate::history::FaceDown;
use crate::{Card, Dealer, Game, Members, Money, Phase, Position, PublicMove, Seat, View};

const FAMILIES: usize = 6;
const MEMBERS: usize = 8;
const CARDS: usize = 32;
const SITES: usize = 30;

/// Declares the blocks of the vector, in order.
macro_rules! blocks {
    ($($block:ident = $name:literal: $length:expr,)+) => {
        #[derive(Clone, Copy)]
        enum Block { $($block),+ }

        /// The name and the length of each block of features, in order.
        pub const BLOCKS: &[(&str, usize)] = &[$(($name, $length)),+];
    };
}

blocks! {
    Phase = "phase": 5,
    Year = "year": 1,
    YearsLeft = "years_left": 1,
    TurnsLeft = "turns_left": 1,
    LastCard = "last_card": 1,
    Hand = "hand": CARDS,
    Unseen = "unseen": CARDS,
    Seated = "seated": FAMILIES,
    ToMove = "to_move": FAMILIES,
    Place = "place": FAMILIES,
    Cash = "cash": FAMILIES,
    Level = "level": FAMILIES,
    Wealth = "wealth": FAMILIES,
    Income = "income": FAMILIES,
    Cards = "cards": FAMILIES,
    Exchanged = "exchanged": FAMILIES,
    Discarded = "discarded": FAMILIES,
    HarmDone = "harm_done": FAMILIES,
    HarmSuffered = "harm_suffered": FAMILIES,
    Bodyguards = "bodyguards": FAMILIES * 4,
    Home = "home": FAMILIES * MEMBERS,
    OnSites = "on_sites": FAMILIES * MEMBERS,
    Jail = "jail": FAMILIES * MEMBERS,
    Harbour = "harbour": FAMILIES * MEMBERS,
    OwnSites = "own_sites": SITES,
    RivalSites = "rival_sites": SITES,
    SiteMembers = "site_members": SITES,
    SiteOwner = "site_owner": SITES,
    Shielded = "shielded": SITES,
    DraftCards = "draft_cards": CARDS,
    DraftSite = "draft_site": SITES,
    DraftFamily = "draft_family": FAMILIES,
    DraftMembers = "draft_members": MEMBERS,
    DraftValue = "draft_value": 1,
    DraftMinimum = "draft_minimum": 1,
    DraftLevels = "draft_levels": 2,
}

/// Where each block starts, and where the last one ends.
const STARTS: [usize; BLOCKS.len() + 1] = {
    let (mut starts, mut block) = ([0; BLOCKS.len() + 1], 0);
    while block < BLOCKS.len() {
        starts[block + 1] = starts[block] + BLOCKS[block].1;
        block += 1;
    }
    starts
};

/// The length of an observation.
pub const FEATURES: usize = STARTS[BLOCKS.len()];

/// By set of members, a flag for each.
static FLAGS: [[f32; MEMBERS]; 256] = {
    let (mut flags, mut entry) = ([[0.0; MEMBERS]; 256], 0);
    while entry < 256 * MEMBERS {
        let (set, member) = (entry / MEMBERS, entry % MEMBERS);
        flags[set][member] = (set >> member & 1) as f32;
        entry += 1;
    }
    flags
};

struct FeatureWriter<'a>(&'a mut [f32; FEATURES]);

impl FeatureWriter<'_> {
    #[inline(always)]
    fn at(&mut self, block: Block, index: usize) -> &mut f32 {
        &mut self.0[STARTS[block as usize] + index]
    }

    /// Sets a row of a block to one flag for each member.
    #[inline(always)]
    fn members(&mut self, block: Block, row: usize, members: Members) {
        let flags = &FLAGS[usize::from(members.bits())];
        self.0[STARTS[block as usize] + row * MEMBERS..][..MEMBERS].copy_from_slice(flags);
    }
}

/// Money is counted in $100,000, and most counts in tens, so that features are of about the size of 1.
fn money(amount: Money) -> f32 {
    amount.thousands() as f32 * 0.01
}

fn tens(count: u8) -> f32 {
    f32::from(count) * 0.1
}

/// The game's view with the cards of `seat` in place of the mover's. It is for reading cards and
/// what is public: its [`View::seat`] and its moves are still the mover's.
#[inline]
pub(crate) fn cards_of<'g>(game: &'g Game<'_, impl Dealer>, seat: Seat) -> View<'g> {
    View { hand: game.state().hand(seat), face_down: &game.face_down[seat.index()], ..game.view() }
}

/// Appends to `rows` what `seat` observes while it has got as far as `draft` with its move. Families
/// are listed clockwise from its own. docs/python.md describes each block.
pub fn observe(game: &Game<'_, impl Dealer>, seat: Seat, draft: &Draft, rows: &mut Vec<f32>) {
    let face_down = |other| {
        let FaceDown { exchanged, discarded, .. } = game.face_down[Seat::index(other)];
        [exchanged.len() as u8, discarded.len() as u8]
    };
    write_row(&cards_of(game, seat), seat, face_down, draft, rows);
}

/// The same for the seat to move, from its view alone. That is slower, since it goes through the
/// year's moves.
pub fn observe_view(view: &View<'_>, draft: &Draft, rows: &mut Vec<f32>) {
    let mut face_down = [[0; 2]; FAMILIES];
    view.retrace(|position, mv| {
        let [exchanged, discarded] = &mut face_down[position.to_move().index()];
        match mv {
            PublicMove::Exchanged(cards) => *exchanged = cards,
            PublicMove::FaceDown => *discarded += 1,
            PublicMove::Open(_) => {}
        }
    });
    write_row(view, view.seat(), |other| face_down[other.index()], draft, rows);
}

/// `face_down` gives how many cards a seat has exchanged and discarded this year, which is public.
#[inline(always)]
fn write_row(
    view: &View<'_>,
    seat: Seat,
    face_down: impl Fn(Seat) -> [u8; 2],
    draft: &Draft,
    rows: &mut Vec<f32>,
) {
    // It is written in place, since copying it would take a quarter of a step's time.
    rows.resize(rows.len() + FEATURES, 0.0);
    let mut features = FeatureWriter(rows.last_chunk_mut().expect("the row was just added"));
    table(view, &mut features);
    for (row, other) in view.rules().players().round_from(seat).enumerate() {
        family(view, seat, other, row, &mut features);
        let [exchanged, discarded] = face_down(other);
        *features.at(Block::Exchanged, row) = tens(exchanged);
        *features.at(Block::Discarded, row) = tens(discarded);
    }
    board(view.position(), seat, &mut features);
    drafted(view.position(), seat, draft, &mut features);
}

#[inline]
fn table(view: &View<'_>, features: &mut FeatureWriter<'_>) {
    let position = view.position();
    if position.ending().is_none() {
        *features.at(Block::Phase, position.phase().index() - Phase::Exchange.index()) = 1.0;
    }
    *features.at(Block::Year, 0) = tens(position.year());
    *features.at(Block::YearsLeft, 0) = tens((view.rules().last_year() - position.year()).min(10));
    *features.at(Block::TurnsLeft, 0) = tens(position.turns_left());
    *features.at(Block::LastCard, 0) = position.last_card_limit_applies().into();
    view.hand().iter().for_each(|card| *features.at(Block::Hand, card.index()) += 1.0);
    let unseen = view.unseen();
    Card::every().for_each(|card| *features.at(Block::Unseen, card.index()) = tens(unseen[card]));
}

/// Fills the row of `other`'s family, as `seat` sees it.
#[inline]
fn family(view: &View<'_>, seat: Seat, other: Seat, row: usize, features: &mut FeatureWriter<'_>) {
    let position = view.position();
    let family = position.family(other);
    let is_to_move = position.to_move() == other && position.ending().is_none();
    *features.at(Block::Seated, row) = 1.0;
    *features.at(Block::ToMove, row) = is_to_move.into();
    *features.at(Block::Place, row) = tens(position.place_of(other) as u8);
    *features.at(Block::Cash, row) = money(family.cash());
    *features.at(Block::Level, row) = tens(family.level());
    let goal = view.rules().invest_price() * view.rules().goal();
    *features.at(Block::Wealth, row) =
        position.wealth(other).thousands() as f32 / goal.thousands() as f32;
    *features.at(Block::Income, row) = money(position.income(other));
    *features.at(Block::Cards, row) = tens(family.cards());
    *features.at(Block::HarmDone, row) = money(view.harm(seat, other));
    *features.at(Block::HarmSuffered, row) = money(view.harm(other, seat));
    let bodyguards = [
        family.bodyguards_home(),
        family.bodyguards_on_sites(),
        family.bodyguards_legal(),
        family.bodyguards_parked(),
    ];
    for (place, count) in bodyguards.into_iter().enumerate() {
        *features.at(Block::Bodyguards, row * bodyguards.len() + place) = tens(count);
    }
    features.members(Block::Home, row, family.home());
    features.members(Block::OnSites, row, family.on_sites());
    features.members(Block::Harbour, row, family.harbour() | family.left_out());
    for member in family.prisoners().iter() {
        *features.at(Block::Jail, row * MEMBERS + member.index()) =
            family.block(member).unwrap_or_default().into();
    }
}

#[inline]
fn board(position: &Position<'_>, seat: Seat, features: &mut FeatureWriter<'_>) {
    let rules = position.rules();
    for site in position.held_sites().iter() {
        let (holding, index) = (position.holding(site), site.index());
        let owner = holding.owner().unwrap_or(seat);
        let block = if owner == seat { Block::OwnSites } else { Block::RivalSites };
        *features.at(block, index) = money(position.site_value(site));
        *features.at(Block::SiteMembers, index) = money(rules.members_value(holding.members()));
        *features.at(Block::SiteOwner, index) = tens(distance(seat, owner, rules.players()));
        *features.at(Block::Shielded, index) = position.shielded_sites().contains(site).into();
    }
}

#[inline]
fn drafted(position: &Position<'_>, seat: Seat, draft: &Draft, features: &mut FeatureWriter<'_>) {
    let rules = position.rules();
    for card in draft.given.iter().chain(draft.card) {
        *features.at(Block::DraftCards, card.index()) += 1.0;
    }
    if let Some(site) = draft.site {
        *features.at(Block::DraftSite, site.index()) = 1.0;
        *features.at(Block::DraftMinimum, 0) = money(position.minimum_stake(site));
    }
    if let Some(victim) = draft.victim {
        *features.at(Block::DraftFamily, distance(seat, victim, rules.players()).into()) = 1.0;
    }
    features.members(Block::DraftMembers, 0, draft.members);
    *features.at(Block::DraftValue, 0) = money(rules.members_value(draft.members));
    *features.at(Block::DraftLevels, usize::from(draft.steps < 0)) =
        tens(draft.steps.unsigned_abs());
}

/// A seat's share of the win. It is 0 while the game goes on, and if it ends unfinished.
pub fn win_share(position: &Position<'_>, seat: Seat) -> f64 {
    let winners = position.ending().map(|ending| ending.winners).unwrap_or_default();
    if winners.contains(seat) { 1.0 / winners.len() as f64 } else { 0.0 }
}
