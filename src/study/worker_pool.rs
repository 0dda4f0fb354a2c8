//! Worker threads that each take one whole run at a time.

use std::{
    num::NonZero,
    panic,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use rayon::ThreadPoolBuilder;

use crate::{Error, Result};

/// The threads that run a sweep.
///
/// Each worker has its own rayon pool. In a shared pool, a run that waits for its subtasks would steal another whole
/// run, and finish only after that one.
#[derive(Clone, Copy, Debug)]
pub struct WorkerPool {
    /// The total number of threads. `None` means one for each core.
    pub thread_count: Option<usize>,
    /// Called on each thread before its first task, for example to lower the thread's priority.
    pub on_thread_start: fn(),
}

impl WorkerPool {
    /// A pool of `thread_count` threads, or of one for each core if that is `None`.
    pub fn new(thread_count: Option<usize>) -> Self {
        Self { thread_count, on_thread_start: || () }
    }

    /// Calls `run_task` on each of `tasks`, starting them in order, and starts no more after an error. If there are
    /// fewer tasks than threads, the remaining threads are divided among the workers' rayon pools.
    pub(crate) fn run_tasks<T: Sync>(self, tasks: &[T], run_task: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
        let thread_count = self.thread_count.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
        let worker_count = thread_count.max(1).min(tasks.len());
        let next_index = AtomicUsize::new(0);
        let run_worker = |worker_index: usize| {
            let pool = ThreadPoolBuilder::new()
                .num_threads((thread_count + worker_index) / worker_count)
                .start_handler(move |_| (self.on_thread_start)())
                .build()
                .map_err(Error::from_thread_pool_failure)?;
            pool.install(|| {
                while let Some(task) = tasks.get(next_index.fetch_add(1, Ordering::Relaxed)) {
                    if let Err(error) = run_task(task) {
                        next_index.store(tasks.len(), Ordering::Relaxed);
                        return Err(error);
                    }
                }
                Ok(())
            })
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..worker_count).map(|index| scope.spawn(move || run_worker(index))).collect();
            for worker in workers {
                worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
            }
            Ok(())
        })
    }
}
