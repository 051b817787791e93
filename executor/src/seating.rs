//! Who sits where: the order of a mixed table, and a tournament's schedule of tables.

use capone_engine::{Deal, PlayerCount, Stream};

/// The place of the line-up that each seat takes in a deal's first game. Later games rotate it.
pub fn order(deal: Deal, players: PlayerCount) -> [u8; 6] {
    let mut order = [0, 1, 2, 3, 4, 5];
    deal.seating().shuffle(&mut order[..players.get()]);
    order
}

/// The tables at which a pool of `bots` meets; deal `n` takes table `n`, cyclically.
///
/// A round is a cyclic block design: it seats the pool in a ring and takes every run of neighbours
/// as a table. So each round gives every bot the same number of seats and connects them all, and a
/// ring shorter than the table repeats bots. Hill climbing arranges each ring so that those who
/// have met least sit near each other.
pub fn schedule(bots: usize, players: PlayerCount) -> Vec<Vec<u8>> {
    const ROUNDS: usize = 60;
    const SWAPS_A_BOT: usize = 12;
    let (mut stream, seats) = (Stream::new(0), players.get());
    let mut met = vec![vec![0; bots]; bots];
    let mut ring: Vec<u8> = (0..bots as u8).collect();
    let mut tables = Vec::new();
    for _ in 0..ROUNDS {
        stream.shuffle(&mut ring);
        let repeat_cost = |ring: &[u8]| {
            meetings(ring, seats).map(|(a, b, times)| met[a][b] * times).sum::<usize>()
        };
        let mut least = repeat_cost(&ring);
        for _ in 0..SWAPS_A_BOT * bots {
            let [one, other] = [(); 2].map(|()| stream.below(bots as u32) as usize);
            ring.swap(one, other);
            match repeat_cost(&ring) {
                now if now <= least => least = now,
                _ => ring.swap(one, other),
            }
        }
        for (a, b, times) in meetings(&ring, seats) {
            met[a][b] += times;
            met[b][a] += times;
        }
        tables.extend(
            (0..bots).map(|first| (0..seats).map(|seat| ring[(first + seat) % bots]).collect()),
        );
    }
    tables
}

/// The pairs of neighbours in a ring, each with the number of tables that it shares.
fn meetings(ring: &[u8], seats: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    (1..seats).flat_map(move |gap| {
        let (passed, ahead) = ring.split_at(gap % ring.len());
        let pairs = ring.iter().zip(ahead.iter().chain(passed));
        pairs.map(move |(&one, &other)| (one.into(), other.into(), seats - gap))
    })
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
            let allowed = if bots < 8 { 1.1 } else { 2.0 };
            assert!(
                *most as f64 <= *fewest as f64 * allowed,
                "{bots} at {players}: {fewest} to {most}"
            );
        }
    }
}
