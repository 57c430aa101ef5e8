//! Which entries a chain of matches connects. Results say nothing about two that it does not.

use crate::Meetings;
use crate::triangle::Triangle;

pub(crate) struct Groups {
    pub members: Vec<Vec<usize>>,
    /// `None` for an entry without matches.
    pub of_entry: Vec<Option<usize>>,
}

impl Groups {
    pub fn new(records: &Triangle<Meetings>, played: &[u64]) -> Self {
        let mut members = Vec::new();
        let mut of_entry = vec![None; played.len()];
        let mut unplaced: Vec<usize> = (0..played.len()).rev().filter(|&entry| played[entry] > 0).collect();
        while let Some(first) = unplaced.pop() {
            let (mut group, mut frontier) = (Vec::new(), vec![first]);
            while let Some(a) = frontier.pop() {
                frontier.extend(unplaced.extract_if(.., |&mut b| records[a.max(b)][a.min(b)].matches() > 0));
                of_entry[a] = Some(members.len());
                group.push(a);
            }
            group.sort_unstable();
            members.push(group);
        }
        Self { members, of_entry }
    }
}
