//! What every request shares: the contest, and what the site keeps for itself.

use crate::refusal::{Refusal, Result};
use crate::settings::Settings;
use arena_contest::{Board, Contest, PersonId, Queue};
use arena_http::{Client, Rate, RateLimiter};
use arena_tournament::TrialReport;
use axum::body::Bytes;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// How many replays and private files may be in the making or on their way out, in all and to one client.
const BULKY_IN_ALL: usize = 64;
const BULKY_EACH: usize = 8;

pub struct Site {
    pub contest: Arc<Contest>,
    pub settings: Settings,
    pub request_rate: RateLimiter<Client>,
    pub signup_rate: RateLimiter<Client>,
    upload_rate: RateLimiter<PersonId>,
    pub bulky: Arc<Queue<Client>>,
    /// The uploads that are still being received. Each person has one place, so nobody can take another's.
    pub arriving: Arc<Queue<PersonId>>,
    pub ladder: Mutex<Option<LadderPage>>,
    /// The organiser's text and the game's rules, in HTML.
    pub rules: String,
    pub describe: fn(&TrialReport) -> String,
}

/// The busiest page is made once for each board, so that serving it costs a copy.
#[derive(Clone)]
pub struct LadderPage {
    pub board: Arc<Board>,
    pub page: Bytes,
    pub json: Bytes,
}

impl Site {
    pub fn new(contest: Arc<Contest>, settings: Settings, rules: String, describe: fn(&TrialReport) -> String) -> Site {
        let per = |count, seconds| Rate { count, period: Duration::from_secs(seconds) };
        Site {
            upload_rate: RateLimiter::new(per(settings.uploads_per_hour, 3_600)),
            request_rate: RateLimiter::new(per(settings.requests_per_minute, 60)),
            signup_rate: RateLimiter::new(per(settings.signups_per_hour, 3_600)),
            bulky: Queue::new(BULKY_IN_ALL, BULKY_EACH),
            arriving: Queue::new(usize::MAX, 1),
            ladder: Mutex::default(),
            contest,
            settings,
            rules,
            describe,
        }
    }

    pub fn count_upload(&self, person: PersonId) -> Result<()> {
        let most = self.settings.uploads_per_hour;
        let too_many = |wait| Refusal::too_often(format!("you have had your {most} uploads an hour"), wait);
        self.upload_rate.take(person).map_err(too_many)
    }

    /// Arriving, waiting for their trials, or in them.
    pub fn uploads_waiting(&self) -> usize {
        self.arriving.waiting() + self.contest.uploads_waiting()
    }
}
