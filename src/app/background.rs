//! Work that no frame may wait for.

use std::{
    any::Any,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::Resource;
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::ThreadPriority;

use crate::{Cancel, Error, Result, study::WorkerPool};

const NUDGE_EVERY: Duration = Duration::from_millis(300);
/// How long a closing window waits for its tasks.
const LONGEST_WIND_DOWN: Duration = Duration::from_secs(20);

/// Starts tasks, and lends them the cores.
#[derive(Resource, Clone)]
pub struct Background {
    pool: Arc<ThreadPool>,
    crew: WorkerPool,
    wake: Arc<dyn Fn() + Send + Sync>,
    last_nudge: Arc<Mutex<Instant>>,
    /// How many tasks are at work.
    busy: Arc<AtomicUsize>,
}

impl Background {
    /// `wake` asks a sleeping window for a frame.
    pub fn new(threads: Option<usize>, wake: impl Fn() + Send + Sync + 'static) -> Result<Self> {
        // Low priority lets it have every core and still leave the frame rate alone.
        let crew =
            WorkerPool { thread_count: threads, on_thread_start: || drop(ThreadPriority::Min.set_for_current()) };
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(0))
            .start_handler(move |_| (crew.on_thread_start)())
            .build();
        let pool = pool.map_err(Error::from_thread_pool_failure)?;
        Ok(Self {
            pool: Arc::new(pool),
            crew,
            wake: Arc::new(wake),
            last_nudge: Arc::new(Instant::now().into()),
            busy: Arc::default(),
        })
    }

    /// Starts `work` on a thread of its own. The window wakes when it ends.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce(&Self, &Cancel) -> T + Send + 'static) -> Task<T> {
        let task = Task { outcome: Arc::default(), cancel: Cancel::default() };
        let (background, outcome, cancel) = (self.clone(), task.outcome.clone(), task.cancel.clone());
        self.busy.fetch_add(1, Ordering::SeqCst);
        thread::spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&background, &cancel)));
            let explain =
                |payload: Box<_>| Error::Failed(format!("a background task failed: {}", panic_message(&*payload)));
            *locked(&outcome) = Some(result.map_err(explain));
            background.busy.fetch_sub(1, Ordering::SeqCst);
            background.wake();
        });
        task
    }

    /// Starts `work` that posts its results one by one.
    pub fn feed<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self, &Cancel, &(dyn Fn(T) + Sync)) -> Result<()> + Send + 'static,
    ) -> Feed<T> {
        let inbox = Arc::<Mutex<Vec<T>>>::default();
        let outbox = inbox.clone();
        let task = self.spawn(move |background, cancel| {
            work(background, cancel, &|item| {
                locked(&outbox).push(item);
                background.nudge();
            })
        });
        Feed { task, inbox }
    }

    /// For a task that waits on the user or on another program, which a closing window need not.
    pub fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.busy.fetch_sub(1, Ordering::SeqCst);
        let answer = panic::catch_unwind(AssertUnwindSafe(wait));
        self.busy.fetch_add(1, Ordering::SeqCst);
        answer.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    /// Lets the tasks of a closed window end, so that none is cut off before it has saved.
    pub fn wind_down(&self) {
        let began = Instant::now();
        while self.busy.load(Ordering::SeqCst) > 0 && began.elapsed() < LONGEST_WIND_DOWN {
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// Does heavy `work` on the shared cores and waits for it. For tasks, never for a frame.
    pub fn compute<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// Threads for many whole runs, which leave the shared ones free for what is on screen.
    pub fn crew(&self) -> WorkerPool {
        self.crew
    }

    /// Wakes the window for progress that can wait, since a frame for each run could cost more than the run.
    pub fn nudge(&self) {
        let mut last = locked(&self.last_nudge);
        if last.elapsed() >= NUDGE_EVERY {
            *last = Instant::now();
            self.wake();
        }
    }

    pub fn wake(&self) {
        (self.wake)();
    }
}

/// Work under way. Dropping it cancels the work.
pub struct Task<T> {
    outcome: Arc<Mutex<Option<Result<T>>>>,
    cancel: Cancel,
}

impl<T> Task<T> {
    /// The outcome, once, when the work has ended.
    pub fn poll(&self) -> Option<Result<T>> {
        locked(&self.outcome).take()
    }

    /// Asks the work to stop, and keeps its outcome.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// Waits for the work to end. Only for a window that is closing.
    pub fn wait(self) -> Result<T> {
        loop {
            match self.poll() {
                Some(outcome) => return outcome,
                None => thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    /// The outcome of the task in `slot`, which is emptied, when the work has ended.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T>> {
        let outcome = slot.as_ref()?.poll()?;
        *slot = None;
        Some(outcome)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// Work under way whose results come one by one. Dropping it cancels the work.
pub struct Feed<T> {
    task: Task<Result<()>>,
    inbox: Arc<Mutex<Vec<T>>>,
}

impl<T> Feed<T> {
    /// The new results; and the outcome, once, when the work has ended.
    pub fn poll(&self) -> (Vec<T>, Option<Result<()>>) {
        // In this order, so that the last results are in by the time that the work is seen to end.
        let outcome = self.task.poll().map(Result::flatten);
        (std::mem::take(&mut locked(&self.inbox)), outcome)
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("nothing panics while holding it")
}

pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| payload.downcast_ref::<&str>().copied()).unwrap_or("no cause was given")
}

#[test]
fn a_task_that_panics_fails_alone() {
    let background = Background::new(Some(1), || ()).unwrap();
    let failed = background.spawn(|background, _| background.compute::<()>(|| panic!("the cause"))).wait();
    assert_eq!(failed.unwrap_err().to_string(), "a background task failed: the cause");
    assert_eq!(background.spawn(|background, _| background.compute(|| 7)).wait().unwrap(), 7);
}

#[test]
fn a_closing_window_waits_for_a_save_but_not_for_a_dialog() {
    let (background, (answer, dialog)) = (Background::new(Some(1), || ()).unwrap(), std::sync::mpsc::channel::<()>());
    let asking = background.spawn(move |background, _| background.idle(|| dialog.recv()));
    let saving = background.spawn(|_, _| thread::sleep(Duration::from_millis(100)));
    background.wind_down();
    assert!(saving.poll().is_some() && asking.poll().is_none() && background.busy.load(Ordering::SeqCst) == 0);
    drop(answer);
}
