//! Shares real CPU time among people, however many bots they have and however slow those are.
//!
//! The time that someone's bots take, on the ladder or on trial, is a debt that fades as the clock runs. Those in debt
//! wait behind those who are not.

use crate::PersonId;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// A debt of fewer seconds than this holds nobody back.
const FREE_CREDIT: f64 = 1.0;
/// The share of the workers that those in debt may use between them, and of one worker that any one of them may.
const DEBTORS_SHARE: f64 = 0.25;

pub struct Ledger {
    workers: usize,
    accounts: Mutex<Accounts>,
    trials: watch::Sender<Trials>,
}

struct Accounts {
    /// In seconds.
    debts: HashMap<PersonId, f64>,
    as_of: Instant,
}

#[derive(Default)]
struct Trials {
    running: usize,
    /// In order of arrival, each with the debt that they came with.
    waiting: Vec<(PersonId, f64)>,
}

/// Leave to run one trial. When it is dropped, its owner is charged for the time that it lasted.
pub struct TrialTurn {
    ledger: Arc<Ledger>,
    owner: PersonId,
    started: Instant,
}

impl Ledger {
    pub fn new(workers: usize) -> Arc<Ledger> {
        let accounts = Mutex::new(Accounts { debts: HashMap::new(), as_of: Instant::now() });
        Arc::new(Ledger { workers, accounts, trials: watch::Sender::default() })
    }

    pub fn charge(&self, person: PersonId, time: Duration) {
        *self.accounts_now().debts.entry(person).or_default() += time.as_secs_f64();
    }

    /// In seconds, of those whose debts hold them back.
    pub fn debts(&self) -> HashMap<PersonId, f64> {
        self.accounts_now()
            .debts
            .iter()
            .filter(|(_, debt)| **debt > FREE_CREDIT)
            .map(|(person, debt)| (*person, *debt))
            .collect()
    }

    fn accounts_now(&self) -> MutexGuard<'_, Accounts> {
        let mut accounts = self.accounts.lock().unwrap_or_else(PoisonError::into_inner);
        accounts.pay_until(Instant::now(), self.workers);
        accounts
    }

    /// Waits for a worker. The next is given to whoever owes least. Each person waits for one turn at a time, and does
    /// not give up.
    pub async fn trial_turn(self: &Arc<Self>, owner: PersonId) -> TrialTurn {
        let debt = self.debts().get(&owner).copied().unwrap_or(0.0);
        self.trials.send_modify(|trials| trials.waiting.push((owner, debt)));
        let start = |trials: &mut Trials| {
            let next = trials.waiting.iter().min_by(|a, b| a.1.total_cmp(&b.1));
            let may_start = trials.running < self.workers && next.is_some_and(|(person, _)| *person == owner);
            if may_start {
                trials.waiting.retain(|(person, _)| *person != owner);
                trials.running += 1;
            }
            may_start
        };
        let mut changes = self.trials.subscribe();
        while !self.trials.send_if_modified(start) {
            let _ = changes.changed().await;
        }
        TrialTurn { ledger: self.clone(), owner, started: Instant::now() }
    }
}

impl Accounts {
    fn pay_until(&mut self, now: Instant, workers: usize) {
        let debtors = self.debts.values().filter(|debt| **debt > FREE_CREDIT).count().max(workers);
        let paid = (now - self.as_of).as_secs_f64() * DEBTORS_SHARE * workers as f64 / debtors as f64;
        self.debts.values_mut().for_each(|debt| *debt -= paid);
        self.debts.retain(|_, debt| *debt > 0.0);
        self.as_of = now;
    }
}

impl Drop for TrialTurn {
    fn drop(&mut self) {
        self.ledger.charge(self.owner, self.started.elapsed());
        self.ledger.trials.send_modify(|trials| trials.running -= 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_in_debt_pay_it_off_with_a_quarter_of_the_workers_between_them() {
        let left_after_40_seconds = |debtors| {
            let as_of = Instant::now();
            let mut accounts = Accounts { debts: (0..debtors).map(|id| (PersonId(id), 100.0)).collect(), as_of };
            accounts.pay_until(as_of + Duration::from_secs(40), 2);
            accounts.debts[&PersonId(0)]
        };
        assert_eq!([1, 2, 4, 20].map(left_after_40_seconds), [90.0, 90.0, 95.0, 99.0]);
    }

    #[test]
    fn the_next_trial_is_that_of_whoever_owes_least() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let order = runtime.block_on(async {
            let (ledger, order) = (Ledger::new(1), Arc::new(Mutex::new(Vec::new())));
            ledger.charge(PersonId(1), Duration::from_secs(9_000));
            ledger.charge(PersonId(3), Duration::from_secs(5_000));
            let first = ledger.trial_turn(PersonId(9)).await;
            let mut trials = tokio::task::JoinSet::new();
            for id in 1..=4 {
                let (ledger, order) = (ledger.clone(), order.clone());
                trials.spawn(async move {
                    let _turn = ledger.trial_turn(PersonId(id)).await;
                    order.lock().unwrap().push(id);
                });
            }
            ledger.trials.subscribe().wait_for(|trials| trials.waiting.len() == 4).await.unwrap();
            drop(first);
            trials.join_all().await;
            order.lock().unwrap().clone()
        });
        assert_eq!(order, [2, 4, 3, 1]);
    }
}
