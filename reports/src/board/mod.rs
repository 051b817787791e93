//! The one drawing of the table, which the replay page and the browser's table share. Each page
//! lays its parts out, and sizes them.

pub mod art;

use capone_engine::{Business, Family, Hand, Members, Money, Position, Seat, Site, Target};
use maud::{Markup, html};

use crate::nouns;
use crate::words::{self, capitalised};

/// The id and the name of the section that holds each list of [`Board::parts`].
pub const SECTIONS: [(&str, &str); 3] =
    [("families", "Families"), ("board", "Board"), ("elsewhere", "Off the board")];

/// The style sheet of the parts, with all pictures.
pub fn style() -> String {
    art::style() + include_str!("board.css")
}

/// An amount where room is short: `$45k`.
pub fn short(amount: Money) -> String {
    format!("${}k", words::count(amount.thousands().into()))
}

/// A badge in the seat's colour. It shows the number too, for readers who cannot tell the colours
/// apart.
pub fn badge(seat: Seat) -> Markup {
    html! { span class={ "badge seat" (seat) } title={ "seat " (seat) } { (seat) } }
}

/// The table at one moment.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    /// All that is public.
    pub position: &'a Position<'a>,
    /// What each seat is called.
    pub players: &'a [String],
    /// By seat, the hands that lie open. Of any other only the backs are drawn.
    pub hands: [Option<Hand>; 6],
    /// What lies on top of a site, a member or a family, such as the button that aims a card at it.
    pub overlay: &'a dyn Fn(Target) -> Markup,
}

impl<'a> Board<'a> {
    /// What everybody can see of a position.
    pub fn new(position: &'a Position<'a>, players: &'a [String]) -> Self {
        Self { position, players, hands: [None; 6], overlay: &|_| html! {} }
    }

    /// The families, the businesses, and the places off the board. A game always has the same number
    /// of each.
    pub fn parts(&self) -> [Vec<Markup>; 3] {
        let rules = self.position.rules();
        let families = rules.players().seats().map(|seat| self.family(seat));
        let open = Business::ALL.into_iter().filter(|&one| !rules.sites_of(one).is_empty());
        let none = Members::NONE;
        let off_board = vec![
            self.place("Legal businesses", "legal", |seat, it| {
                self.pieces(seat, none, it.bodyguards_legal())
            }),
            self.place("Away", "away", |seat, it| self.pieces(seat, it.away(), 0)),
            self.place("Jail", "jail", |seat, it| self.pieces(seat, it.prisoners(), 0)),
            self.place("Park", "park", |seat, it| self.pieces(seat, none, it.bodyguards_parked())),
            self.place("Harbour", "harbour", |seat, it| self.pieces(seat, it.harbour(), 0)),
        ];
        [families.collect(), open.map(|one| self.business(one)).collect(), off_board]
    }

    /// Each piece has its name, its picture and a figure, and a page shows what it has room for.
    fn pieces(&self, seat: Seat, members: Members, bodyguards: u8) -> Markup {
        let (rules, family) = (self.position.rules(), self.position.family(seat));
        html! {
            @for member in members.iter() {
                @let (name, value) = (nouns::member(member), rules.member_value(member));
                span.piece data-art=(member.name()) data-figure=(value.thousands()) title={ (name) ", " (value) } {
                    span.word { (name) }
                    @if let Some(block) = family.block(member) { span.block { " (block " (block) ")" } }
                    ((self.overlay)(Target::Member(seat, member)))
                }
            }
            @if bodyguards > 0 {
                @let name = nouns::pieces(Members::NONE, bodyguards);
                span.piece.guards data-art="bodyguard" data-figure={ "×" (bodyguards) } title=(name) { span.word { (name) } }
            }
        }
    }

    fn family(&self, seat: Seat) -> Markup {
        let (position, rules) = (self.position, self.position.rules());
        let (family, goal) = (position.family(seat), rules.goal());
        let won = position.ending().is_some_and(|ending| ending.winners.contains(seat));
        let name = nouns::with_family(&self.players[seat.index()], seat, position);
        let at_home = rules.pieces_value(family.home(), family.bodyguards_home());
        html! {
            div class={ "part family seat" (seat) } {
                h3 { (badge(seat)) span.name title=(name) { (name) } @if won { span.won { "winner" } } b { (family.cash()) } }
                div.row.level {
                    span.label { "Level " (family.level()) "/" (goal) }
                    span.levels { @for level in 0..goal { i.bought[level < family.level()] {} } }
                }
                div.row.home { span.label { "Home" } span.pieces { (self.pieces(seat, family.home(), family.bodyguards_home())) } }
                @if let Some(hand) = self.hands[seat.index()] {
                    div.row.hand {
                        span.label { "Hand" }
                        span.pieces { @for card in hand.iter() { span.card { (nouns::card(card, rules)) } } }
                    }
                } @else {
                    div.row.sums {
                        span { "Home " b { (short(at_home)) } }
                        span { "Sites " b { (short(position.income(seat))) } }
                        span.backs data-art="cards" title=(words::counted(family.cards().into(), "card")) { (family.cards()) }
                    }
                }
                ((self.overlay)(Target::Payer(seat)))
            }
        }
    }

    fn business(&self, business: Business) -> Markup {
        let rules = self.position.rules();
        html! {
            div.part {
                h3 data-art=(business.name()) {
                    span.name { (capitalised(&business.name().replace('_', " "))) }
                    span.small title="card value" { (short(rules.card_value(business))) }
                }
                @for site in rules.sites_of(business).iter() { (self.site(site)) }
            }
        }
    }

    fn site(&self, site: Site) -> Markup {
        let (holding, overlay) = (self.position.holding(site), (self.overlay)(Target::Site(site)));
        html! {
            @if let Some(owner) = holding.owner() {
                div class={ "site pieces seat" (owner) } title=(nouns::site(site)) {
                    (badge(owner)) b { (short(self.position.site_value(site))) }
                    (self.pieces(owner, holding.members(), holding.bodyguards()))
                    @if self.position.shielded_sites().contains(site) { span.card { "shield" } }
                    (overlay)
                }
            } @else {
                div.site.empty { "site " (site.number()) (overlay) }
            }
        }
    }

    fn place(&self, name: &str, art: &str, those: impl Fn(Seat, &Family) -> Markup) -> Markup {
        html! {
            div.part {
                h3 data-art=(art) { (name) }
                @for seat in self.position.rules().players().seats() {
                    @let those = those(seat, self.position.family(seat));
                    @if !those.0.is_empty() { div class={ "there pieces seat" (seat) } { (badge(seat)) (those) } }
                }
            }
        }
    }
}
