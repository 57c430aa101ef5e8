//! Bounds how much costly work may be waiting, in all and for any one asker.

use std::sync::Arc;
use tokio::sync::watch;

pub struct Queue<K> {
    askers: watch::Sender<Vec<K>>,
    length: usize,
    each: usize,
}

pub enum Full {
    ForEveryone,
    ForAsker,
}

/// A place in a queue, until it is dropped.
pub struct Ticket<K: PartialEq>(Arc<Queue<K>>, K);

impl<K: Copy + PartialEq> Queue<K> {
    pub fn new(length: usize, each: usize) -> Arc<Queue<K>> {
        Arc::new(Queue { askers: watch::Sender::new(Vec::new()), length, each })
    }

    pub fn join(self: &Arc<Self>, asker: K) -> Result<Ticket<K>, Full> {
        let mut verdict = Ok(());
        self.askers.send_modify(|askers| verdict = self.check_among(askers, asker).map(|()| askers.push(asker)));
        verdict.map(|()| Ticket(self.clone(), asker))
    }

    /// Whether there is room at this moment.
    pub fn check(&self, asker: K) -> Result<(), Full> {
        self.check_among(&self.askers.borrow(), asker)
    }

    fn check_among(&self, askers: &[K], asker: K) -> Result<(), Full> {
        if askers.iter().filter(|other| **other == asker).count() >= self.each {
            Err(Full::ForAsker)
        } else if askers.len() >= self.length {
            Err(Full::ForEveryone)
        } else {
            Ok(())
        }
    }

    pub fn waiting(&self) -> usize {
        self.askers.borrow().len()
    }

    pub async fn emptied(&self) {
        let _ = self.askers.subscribe().wait_for(Vec::is_empty).await;
    }
}

impl<K: PartialEq> Drop for Ticket<K> {
    fn drop(&mut self) {
        self.0.askers.send_modify(|askers| {
            askers.iter().position(|asker| *asker == self.1).map(|place| askers.swap_remove(place));
        });
    }
}
