//! The transposition table (TT).
//!
//! It is made of 16-bit atomics, which every target can load and store, and threads share it
//! without locks. A probe may thus see halves of two entries. That costs a wrong score at worst,
//! since a TT move is checked for legality before it is played.
//!
//! Sixteen bits of key are too few for a win or a loss, which is trusted at any depth. Such an
//! entry has an [`extra_check`] in place of its static evaluation or, in a small TT, of a missing
//! move.

mod cluster;
mod entry;

use core::sync::atomic::Ordering::Relaxed;

use cluster::{AGES, Tag, WAYS};
pub use cluster::{Cluster, Slot};
pub use entry::Entry;

use super::Bound;
use crate::board::{Move, Position};
use crate::eval::{Evaluation, Score};
use crate::profile::Profile;

/// A key that differs with the halfmove clock.
#[inline(always)]
pub fn key_with_clock(position: &Position) -> u64 {
    position.key() ^ (u64::from(position.halfmove_clock()) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

const NO_EVAL: i16 = i16::MIN;

/// Sixteen more bits of `key`, mixed with the stored `score` so that a torn entry fails too.
#[inline(always)]
fn extra_check(key: u64, score: u16) -> u16 {
    (key >> 16) as u16 ^ score
}

/// A view of the TT, which each thread copies.
#[derive(Clone, Copy)]
pub struct Tt<'a> {
    /// Never empty, and fewer than 2³².
    clusters: &'a [Cluster],
    epoch: u16,
    age: u16,
    first_way: u8,
}

impl<'a> Tt<'a> {
    pub fn new<P: Profile>(clusters: &'a [Cluster]) -> Self {
        Self { clusters, epoch: 0, age: 0, first_way: Cluster::ways::<P>().start as u8 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.clusters)
    }

    /// The same TT, using only its first `bytes`.
    pub fn shrunk_to(self, bytes: usize) -> Option<Self> {
        Some(Self { clusters: self.clusters.get(..bytes / size_of::<Cluster>())?, ..self })
    }

    /// A sixteenth of the TT for quiescence, and the rest for an MCTS tree.
    #[cfg(feature = "mcts")]
    pub fn split_for_tree(self) -> (Self, &'a [Cluster]) {
        let (clusters, rest) = self.clusters.split_at(self.clusters.len().div_ceil(16));
        (Self { clusters, ..self }, rest)
    }

    /// A half for the ordinary search, and one for the mate solver unless there is only one cluster.
    pub fn halves(self) -> (Self, Option<Self>) {
        let (clusters, rest) = self.clusters.split_at(self.clusters.len().div_ceil(2));
        (Self { clusters, ..self }, (!rest.is_empty()).then_some(Self { clusters: rest, ..self }))
    }

    /// The raw words of the cluster of `key`, for the mate solver's entries. They are zeros after a
    /// clear.
    #[inline(always)]
    pub fn raw_slots(&self, key: u64) -> &'a [Slot] {
        let cluster = self.cluster(key);
        // A small TT has no epochs, and its `reset` leaves the scores.
        let epoch = if self.first_way == 0 { 1 } else { self.epoch };
        if cluster.epoch() != epoch {
            cluster.slots.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
            cluster.checks[0].store(epoch, Relaxed);
        }
        &cluster.slots
    }

    pub fn clear<P: Profile>(&mut self) {
        (self.epoch, self.age) = (self.epoch.wrapping_add(P::LARGE_TT.into()), 0);
        // Without epochs, or when they wrap around, the memory must really be cleared.
        if self.epoch == 0 {
            self.clusters.iter().for_each(|cluster| cluster.reset(0));
        }
    }

    /// Makes the entries of earlier searches the first to be replaced.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// The entry of the position `key`, with mate scores adjusted to its `ply`.
    #[inline(always)]
    pub fn probe<P: Profile>(&self, key: u64, ply: usize) -> Option<Entry> {
        let cluster = self.cluster(key);
        let way = cluster.way_of::<P>(key)?;
        let ([mv, score, _], tag) = (&cluster.slots[way], cluster.tag(way));
        if tag.0 == 0 || P::LARGE_TT && cluster.epoch() != self.epoch {
            return None;
        }
        let (mate, stored) = (Score::mate_at(0), score.load(Relaxed));
        let score = Score((stored as i16).into()).clamp(-mate, mate);
        let mut eval = cluster.eval::<P>(way).map_or(NO_EVAL, |eval| eval.load(Relaxed) as i16);
        let mut mv = mv.load(Relaxed);
        if P::SOLVES_MATES && score.is_decisive() {
            if P::LARGE_TT {
                (eval as u16 == extra_check(key, stored)).then_some(())?;
                eval = NO_EVAL;
            } else if mv == extra_check(key, stored) {
                mv = 0;
            } else {
                // The caller checks that this move is legal.
                Move::from_bits(mv)?;
            }
        }
        Some(Entry {
            mv: Move::from_bits(mv),
            score: score.nearer_by(-(ply as i32)),
            bound: tag.bound(),
            eval: (eval != NO_EVAL).then(|| Evaluation::unpack(eval)),
            depth: tag.depth(),
            was_pv: tag.was_pv(),
        })
    }

    /// Stores `entry`, unless this search has stored a much deeper one for `key`.
    #[inline]
    pub fn store<P: Profile>(&self, key: u64, ply: usize, entry: &Entry) {
        let cluster = self.cluster(key);
        if P::LARGE_TT && cluster.epoch() != self.epoch {
            cluster.reset(self.epoch);
        }
        let own = cluster.way_of::<P>(key);
        let way = own.unwrap_or_else(|| self.least_useful::<P>(cluster));
        let [mv, score, tag] = &cluster.slots[way];
        let has_extra_check = P::SOLVES_MATES && entry.score.is_decisive();
        if entry.mv.is_some() || own.is_none() {
            mv.store(entry.mv.map_or(0, Move::to_bits), Relaxed);
        }
        let old = cluster.tag(way);
        let outweighed = old.depth() >= entry.depth + 4 + 2 * i32::from(entry.was_pv);
        if own.is_some()
            && outweighed
            && old.relative_age(self.age) == 0
            && entry.bound != Some(Bound::Exact)
            && !(has_extra_check && entry.is_proof())
        {
            return;
        }
        cluster.checks[way].store(key as u16, Relaxed);
        let stored = entry.score.nearer_by(ply as i32).0 as u16;
        score.store(stored, Relaxed);
        tag.store(Tag::new(entry, self.age).0, Relaxed);
        if let Some(eval) = cluster.eval::<P>(way) {
            let plain = entry.eval.and_then(Evaluation::packed).unwrap_or(NO_EVAL) as u16;
            eval.store(if has_extra_check { extra_check(key, stored) } else { plain }, Relaxed);
        } else if has_extra_check && entry.mv.is_none() {
            mv.store(extra_check(key, stored), Relaxed);
        }
    }

    /// Prefetches the entry of the position after `mv`: a cache miss costs about as much as a node.
    #[inline(always)]
    pub fn prefetch_after<P: Profile>(&self, position: &Position, mv: Move) {
        if P::LARGE_TT {
            crate::backend::prefetch(self.cluster(position.likely_key_after(mv)));
        }
    }

    /// The thousandths of the table that this search has written, by a sample.
    pub fn permille_full(&self) -> u32 {
        let sample = &self.clusters[..self.clusters.len().min(250)];
        let ways = usize::from(self.first_way)..WAYS;
        let is_live = |cluster: &&Cluster| ways.start == 0 || cluster.epoch() == self.epoch;
        let live = sample.iter().filter(is_live);
        let tags = live.flat_map(|cluster| ways.clone().map(|way| cluster.tag(way)));
        let used = tags.filter(|tag| tag.0 != 0 && tag.relative_age(self.age) == 0).count();
        (1000 * used / (ways.len() * sample.len()).max(1)) as u32
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &'a Cluster {
        &self.clusters[(((key >> 32) * self.clusters.len() as u64) >> 32) as usize]
    }

    /// The replacement scheme: an empty slot, or else the shallowest and oldest entry. A small TT
    /// also spares what was on a PV.
    #[inline(always)]
    fn least_useful<P: Profile>(&self, cluster: &Cluster) -> usize {
        let worth = |way: &usize| match cluster.tag(*way) {
            Tag(0) => i32::MIN,
            tag if P::LARGE_TT => tag.depth() - 4 * tag.relative_age(self.age),
            tag => tag.depth() - 6 * tag.relative_age(self.age) + 3 * i32::from(tag.was_pv()),
        };
        Cluster::ways::<P>().min_by_key(worth).unwrap_or(WAYS - 1)
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::profile::{Full, Small};

    fn entry(depth: i32, score: Score) -> Entry {
        Entry {
            score,
            bound: Some(Bound::Lower),
            eval: Some(Score(-5).into()),
            depth,
            ..Entry::NONE
        }
    }

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let clusters = [Cluster::zeroed()];
        let tt = Tt::new::<Full>(&clusters);
        tt.store::<Full>(7, 4, &entry(3, Score::mate_at(9)));
        assert_eq!(
            tt.probe::<Full>(7, 2),
            Some(Entry { eval: None, ..entry(3, Score::mate_at(7)) })
        );
        assert_eq!(tt.probe::<Full>(8, 2), None);
    }

    #[test]
    fn a_proof_needs_more_than_sixteen_bits_of_key() {
        let (clusters, twin) = ([Cluster::zeroed()], 7 | 1 << 20);
        let tt = Tt::new::<Full>(&clusters);
        tt.store::<Full>(7, 0, &entry(3, Score(50)));
        assert!(tt.probe::<Full>(twin, 0).is_some());
        for proof in [Score::mate_at(9), -Score::tablebase_win_at(2)] {
            tt.store::<Full>(7, 0, &entry(3, proof));
            assert!(tt.probe::<Full>(7, 0).is_some() && tt.probe::<Full>(twin, 0).is_none());
        }
    }

    /// Which of five entries a cluster keeps, and how full it is then.
    fn kept<P: Profile>() -> ([bool; 5], u32) {
        let clusters = [Cluster::zeroed()];
        let tt = Tt::new::<P>(&clusters);
        for (key, depth) in [(1, 9), (2, 1), (3, 5), (4, 3), (5, 0)] {
            tt.store::<P>(key, 0, &entry(depth, Score::DRAW));
        }
        ([1, 2, 3, 4, 5].map(|key| tt.probe::<P>(key, 0).is_some()), tt.permille_full())
    }

    #[test]
    fn the_shallowest_entry_makes_way() {
        assert_eq!(kept::<Full>(), ([true, false, true, false, true], 1000));
        assert_eq!(kept::<Small>(), ([true, false, true, true, true], 1000));
    }

    fn forgets<P: Profile>() {
        let clusters = [Cluster::zeroed()];
        let mut tt = Tt::new::<P>(&clusters);
        tt.store::<P>(7, 0, &entry(3, Score::DRAW));
        for _ in 0..70_000 {
            tt.clear::<P>();
            assert_eq!((tt.probe::<P>(7, 0), tt.permille_full()), (None, 0));
        }
    }

    #[test]
    fn no_number_of_clearings_brings_an_entry_back() {
        forgets::<Full>();
        forgets::<Small>();
    }
}
