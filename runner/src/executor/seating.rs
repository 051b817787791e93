//! Who sits where: the order of a mixed table, and a tournament's schedule of tables.

use capone_engine::{Deal, PlayerCount, Stream};

/// The place of the line-up that each seat takes in a deal's first game. Later games rotate it.
pub(crate) fn order(deal: Deal, players: PlayerCount) -> [u8; 6] {
    let mut order = [0, 1, 2, 3, 4, 5];
    deal.seating().shuffle(&mut order[..players.get()]);
    order
}

/// The tables at which a pool of `bots` meets; deal `n` takes table `n`, round and round.
///
/// A round seats the pool in a ring and takes every run of neighbours as a table. So each round
/// gives every bot the same number of seats and connects them all, and a ring shorter than the table
/// repeats bots. Of some rings drawn for a round, the one that evens out the meetings most is taken.
pub(crate) fn schedule(bots: usize, players: PlayerCount) -> Vec<Vec<u8>> {
    const ROUNDS: usize = 60;
    const RINGS_TRIED: usize = 24;
    let mut stream = Stream::new(0);
    let mut met = vec![0u64; bots * bots];
    let mut tables = Vec::new();
    for _ in 0..ROUNDS {
        let rounds = (0..RINGS_TRIED).map(|_| {
            let mut ring: Vec<u8> = (0..bots as u8).collect();
            stream.shuffle(&mut ring);
            let table =
                |first| (0..players.get()).map(|seat| ring[(first + seat) % bots]).collect();
            let round: Vec<Vec<u8>> = (0..bots).map(table).collect();
            let mut met = met.clone();
            for table in &round {
                for (&one, &other) in
                    table.iter().flat_map(|one| table.iter().map(move |other| (one, other)))
                {
                    met[usize::from(one) * bots + usize::from(other)] += 1;
                }
            }
            (round, met)
        });
        let evenest =
            rounds.min_by_key(|(_, met)| met.iter().map(|times| times * times).sum::<u64>());
        let (round, now_met) = evenest.expect("some rings are tried");
        tables.extend(round);
        met = now_met;
    }
    tables
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_round_seats_all_bots_equally_and_all_pairs_meet_about_equally() {
        for (bots, players) in
            [2, 3, 4, 7, 32].into_iter().flat_map(|n| PlayerCount::ALL.map(|it| (n, it)))
        {
            let tables = schedule(bots, players);
            for round in tables.chunks(bots) {
                for bot in 0..bots as u8 {
                    assert_eq!(
                        round.concat().iter().filter(|&&it| it == bot).count(),
                        players.get()
                    );
                }
            }
            let seats = |table: &Vec<u8>, bot| table.iter().filter(|&&it| it == bot).count();
            let pairs = (0..bots as u8).flat_map(|one| (0..one).map(move |other| (one, other)));
            let met: Vec<usize> = pairs
                .map(|(a, b)| tables.iter().map(|it| seats(it, a) * seats(it, b)).sum())
                .collect();
            let (fewest, most) = (met.iter().min().unwrap(), met.iter().max().unwrap());
            let allowed = if bots < 8 { 1.1 } else { 3.0 };
            assert!(
                *most as f64 <= *fewest as f64 * allowed,
                "{bots} at {players}: {fewest} to {most}"
            );
        }
    }
}
