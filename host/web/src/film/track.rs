//! A list of numbers through time, kept as its changes from frame to frame. `assets/film.js` reads it.

use serde::Serialize;

/// Each kind of number has an array of its own, which compresses better than mixing them.
#[derive(Default, Serialize)]
pub struct Track<T> {
    /// By frame: the length of the list, and how many of its numbers changed.
    lengths: Vec<usize>,
    counts: Vec<usize>,
    /// By change: how far it is from the frame's last one, and what was added. A reader goes back by subtracting.
    gaps: Vec<usize>,
    deltas: Vec<i64>,
    /// It never shrinks: numbers past the end of a shorter list wait there for a longer one.
    #[serde(skip)]
    now: Vec<T>,
}

impl<T: Copy + Default + PartialEq + Into<i64>> Track<T> {
    pub fn push(&mut self, list: &[T]) {
        // Most of a board is unchanged, and a run compares far faster than its numbers would one by one.
        const RUN: usize = 64;
        self.now.resize(self.now.len().max(list.len()), T::default());
        let (before, mut last) = (self.gaps.len(), 0);
        let runs = self.now[..list.len()].chunks_mut(RUN).zip(list.chunks(RUN)).enumerate();
        for (run, (old, new)) in runs.filter(|(_, (old, new))| old != new) {
            for (index, (old, &new)) in (run * RUN..).zip(old.iter_mut().zip(new)) {
                if *old != new {
                    self.gaps.push(index - std::mem::replace(&mut last, index));
                    self.deltas.push(new.into() - std::mem::replace(old, new).into());
                }
            }
        }
        self.lengths.push(list.len());
        self.counts.push(self.gaps.len() - before);
    }

    /// Roughly its bytes as JSON.
    pub fn size(&self) -> usize {
        5 * (self.gaps.len() + self.lengths.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_are_kept_even_as_the_list_shrinks_and_grows() {
        let mut track = Track::<u8>::default();
        let long = |last| [vec![5, 0, 2], vec![0; 97], vec![last]].concat();
        [long(9), vec![4], long(8)].iter().for_each(|list| track.push(list));
        assert_eq!((track.lengths, track.counts), (vec![101, 1, 101], vec![3, 1, 2]));
        assert_eq!((track.gaps, track.deltas), (vec![0, 2, 98, 0, 0, 100], vec![5, 2, 9, -1, 1, -1]));
    }
}
