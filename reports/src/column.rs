//! The names of the tables and columns that are read again after they are written, as charts do.
//!
//! They are constants, so a mistyped name does not compile. Reading a column that its table lacks
//! panics: see [`ResultTable::get`](crate::table::ResultTable::get).
#![allow(missing_docs, reason = "each constant is the name that it holds")]

/// The name of a column, as in the header of a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub(crate) &'static str);

pub const A: Column = Column("a");
pub const B: Column = Column("b");
pub const BOT: Column = Column("bot");
pub const CARD: Column = Column("card");
pub const CHANGE: Column = Column("change");
pub const CI_HIGH: Column = Column("ci_high");
pub const CI_LOW: Column = Column("ci_low");
pub const DEALT: Column = Column("dealt");
pub const DEVIATION: Column = Column("deviation");
pub const DIFF_HIGH: Column = Column("diff_high");
pub const DIFF_LOW: Column = Column("diff_low");
pub const DIFFERENCE: Column = Column("difference");
pub const DISCARD_SHARE: Column = Column("discard_share");
pub const EXCHANGED: Column = Column("exchanged");
pub const FAIR_SHARE: Column = Column("fair_share");
pub const FIELD: Column = Column("field");
pub const FIGURE: Column = Column("figure");
pub const GAMES: Column = Column("games");
pub const GENERATION: Column = Column("generation");
pub const HERO: Column = Column("hero");
pub const MEAN_INCOME: Column = Column("mean_income");
pub const MECHANISM: Column = Column("mechanism");
pub const METRIC: Column = Column("metric");
pub const NOTE: Column = Column("note");
pub const OBSERVED: Column = Column("observed");
pub const OTHERS_WEALTH: Column = Column("others_wealth");
pub const POSITION: Column = Column("position");
pub const RATING: Column = Column("rating");
pub const ROUND: Column = Column("round");
pub const SEAT: Column = Column("seat");
pub const SECONDS_PER_TURN: Column = Column("seconds_per_turn");
pub const SHARE: Column = Column("share");
pub const SIGNIFICANT: Column = Column("significant");
pub const SIMULATED: Column = Column("simulated");
pub const STAKE_SHARE: Column = Column("stake_share");
pub const UNFINISHED: Column = Column("unfinished");
pub const TRAIN_GAMES: Column = Column("train_games");
pub const VALUE: Column = Column("value");
pub const WIN_RATE: Column = Column("win_rate");
pub const WINNER_WEALTH: Column = Column("winner_wealth");
pub const YEAR: Column = Column("year");
pub const YEARS: Column = Column("years");

/// The names of tables, which are those of their files without `.csv`.
pub mod tables {
    pub const ASSUMPTIONS: &str = "assumptions";
    pub const BALANCE: &str = "balance";
    pub const BOT_WIN_RATES: &str = "bot_win_rates";
    pub const CARDS: &str = "cards";
    pub const CAUSES: &str = "causes";
    pub const COMPARE: &str = "compare";
    pub const GAME_LENGTHS: &str = "game_lengths";
    pub const LEARNING_CURVE: &str = "learning_curve";
    pub const MATCHUPS: &str = "matchups";
    pub const MECHANISMS: &str = "mechanisms";
    pub const METRICS: &str = "metrics";
    pub const PLAYTESTS: &str = "playtests";
    pub const POSITIONS: &str = "positions";
    pub const RATINGS: &str = "ratings";
    pub const ROUNDS: &str = "rounds";
    pub const SEAT_WIN_RATES: &str = "seat_win_rates";
    pub const SUMMARY: &str = "summary";
    pub const SWEEP: &str = "sweep";
    pub const WEALTH_BY_YEAR: &str = "wealth_by_year";
}
