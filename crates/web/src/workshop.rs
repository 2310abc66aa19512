//! Who works on what, for how long, and in how much memory.
//!
//! Every request first gets a moment at a *counter*, which is enough for any click on a small game. One that
//! needs more then waits for a *bench*, so long work never stands in the way of short. A bench keeps its game's
//! study, so that a search goes on from where the last one stopped.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use loshu_answers::{Study, Values};
use loshu_limits::{Resources, Watch};
use loshu_rules::{AnyGame, Error, ErrorKind, Setup};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::task::JoinError;

use crate::Settings;
use crate::questions::{Nature, Question};
use crate::reply::Reply;
use crate::request::{Request, Source};

const COUNTERS: usize = 4;
const BENCHES: usize = 2;
/// How long a request may work at a counter.
const MOMENT: Duration = Duration::from_millis(400);
const USUAL_TIME: Duration = Duration::from_secs(30);
/// A bench's engines get one of this many shares of the memory, and a counter's half of one. A bench may hold
/// two shares at once: the search's table, and that of the question in hand.
const SHARES: u32 = (2 * BENCHES + COUNTERS / 2) as u32;

self_cell::self_cell! {
    /// A game together with its study.
    struct OwnedStudy {
        owner: AnyGame,
        #[covariant]
        dependent: Study,
    }
}

#[derive(Default)]
struct Bench {
    is_taken: bool,
    last_taken: Option<Instant>,
    kept: Option<(Source, Arc<OwnedStudy>)>,
}

#[derive(Clone, Copy)]
enum Place {
    Counter,
    Bench,
}

pub struct Workshop {
    settings: Settings,
    /// What the engines have: everything, less the quarter of the memory that a table has.
    resources: Resources,
    values: Option<Arc<Values>>,
    /// The free counters, and the free benches.
    places: [Arc<Semaphore>; 2],
    benches: Mutex<[Bench; BENCHES]>,
}

/// One request's work.
struct Job {
    question: Question,
    request: Request,
    is_abandoned: AtomicBool,
}

/// Does something when it is dropped, be that by a return, a panic, or a client that went away.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Workshop {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let for_table = settings.resources.share(1, 4);
        let values =
            settings.table.as_ref().map(|file| Values::open(file, &for_table).map(Arc::new)).transpose()?;
        let resources = if values.is_some() { settings.resources.share(3, 4) } else { settings.resources };
        let places = [COUNTERS, BENCHES].map(|count| Arc::new(Semaphore::new(count)));
        Ok(Self { settings, resources, values, places, benches: Mutex::default() })
    }

    /// How many requests are being worked on, and how many seconds one may take.
    pub fn status(&self) -> Value {
        let free: usize = self.places.iter().map(|places| places.available_permits()).sum();
        json!({ "working": COUNTERS + BENCHES - free, "time": self.most_time().as_secs_f64() })
    }

    fn most_time(&self) -> Duration {
        self.settings.time.unwrap_or(USUAL_TIME)
    }

    /// The reply to a request, unless its work panicked. Dropping the future stops the work.
    pub async fn ask(
        self: &Arc<Self>,
        question: Question,
        request: Request,
    ) -> Result<Result<Reply, Error>, JoinError> {
        let time = match request.time(self.most_time()) {
            Ok(time) => time,
            Err(error) => return Ok(Err(error)),
        };
        let job = Arc::new(Job { question, request, is_abandoned: AtomicBool::new(false) });
        let _stop = Finally(|| job.is_abandoned.store(true, Ordering::Relaxed));
        let (reply, took) = self.work(&job, Place::Counter, time.min(MOMENT)).await?;
        let was_hurried = match &reply {
            Ok(reply) => reply.is_stopped || question.nature == Nature::Adaptive && took > MOMENT / 5,
            Err(error) => error.kind() == ErrorKind::Declined,
        };
        if !was_hurried || time <= MOMENT {
            return Ok(reply);
        }
        drop(reply);
        Ok(self.work(&job, Place::Bench, time.saturating_sub(took).max(MOMENT)).await?.0)
    }

    /// Waits for a place, and works there. Also says how long the work took.
    async fn work(
        self: &Arc<Self>,
        job: &Arc<Job>,
        place: Place,
        time: Duration,
    ) -> Result<(Result<Reply, Error>, Duration), JoinError> {
        let permit = self.places[place as usize].clone().acquire_owned().await;
        let (workshop, job) = (self.clone(), job.clone());
        let task = tokio::task::spawn_blocking(move || {
            let (_permit, start) = (permit, Instant::now());
            let watch =
                Watch { deadline: Some(start + time), cancel: Some(&job.is_abandoned), progress: None };
            let ask = |study: &OwnedStudy| (job.question.ask)(study.borrow_dependent(), &job.request, &watch);
            let reply = job.request.source().and_then(|source| match place {
                Place::Counter => ask(&*workshop.study(&source, place)?),
                Place::Bench => workshop.at_bench(source, ask),
            });
            (reply, start.elapsed())
        });
        task.await
    }

    fn benches(&self) -> MutexGuard<'_, [Bench; BENCHES]> {
        self.benches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The study that some bench keeps of this game, or else a new one.
    fn study(&self, source: &Source, place: Place) -> Result<Arc<OwnedStudy>, Error> {
        let kept = self.benches().iter().find_map(|bench| bench.study_of(source).cloned());
        let whole = self.resources;
        let (threads, shares) = match place {
            Place::Counter => (1, 2 * SHARES),
            // Unless the user says otherwise, one core is left for the counters and the browser.
            Place::Bench => (whole.threads.unwrap_or(whole.thread_count() - 1), SHARES),
        };
        let resources = Resources { threads: Some(threads), ..whole.share(1, shares) };
        let new = || {
            OwnedStudy::try_new(source.game()?, |game| {
                let study = Study::new(game, &Setup::default(), resources)?;
                Ok(self
                    .values
                    .iter()
                    .filter(|values| values.serve(game))
                    .cloned()
                    .fold(study, Study::with_values))
            })
        };
        kept.map_or_else(|| new().map(Arc::new), Ok)
    }

    /// Works at the free bench that has this game's study, or else at the one that has been idle longest.
    fn at_bench(
        &self,
        source: Source,
        ask: impl FnOnce(&OwnedStudy) -> Result<Reply, Error>,
    ) -> Result<Reply, Error> {
        let study = self.study(&source, Place::Bench)?;
        let mut benches = self.benches();
        let free = benches.iter_mut().enumerate().filter(|(_, bench)| !bench.is_taken);
        let (index, bench) = free
            .min_by_key(|(_, bench)| (bench.study_of(&source).is_none(), bench.last_taken))
            .expect("there is a bench for each permit");
        *bench =
            Bench { is_taken: true, last_taken: Some(Instant::now()), kept: Some((source, study.clone())) };
        drop(benches);
        let _leave = Finally(|| self.benches()[index].is_taken = false);
        ask(&study)
    }
}

impl Bench {
    fn study_of(&self, source: &Source) -> Option<&Arc<OwnedStudy>> {
        self.kept.as_ref().filter(|(kept, _)| kept == source).map(|(_, study)| study)
    }
}
