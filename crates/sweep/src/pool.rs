//! What the threads of a sweep share: the walks to take, and the answers so far.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::sweep::Walks;
use crate::worker::{Answer, Task, Worker};
use crate::{Done, Sweep};

/// How far the threads may run ahead of the oldest unfinished walk. This bounds the memory.
const MAX_LEAD: usize = 1 << 16;
/// Answers are collected on a timer, because waking a thread costs as much as a short walk.
const POLL: Duration = Duration::from_millis(10);
/// A thread takes one more task at a time for every so many answers that wait to be collected, up
/// to a limit. So quick walks seldom touch the queue, and slow ones are dealt out singly.
const ANSWERS_PER_EXTRA_TASK: usize = 8;
const MAX_TASKS_AT_ONCE: usize = 1024;

/// A walk that has been handed to a thread.
struct Issued {
    position: u64,
    is_collected: bool,
}

struct Queue {
    walks: Walks,
    next_position: u64,
    done: Done,
    is_closed: bool,
    /// From the oldest walk that is not collected.
    issued: VecDeque<Issued>,
}

/// One thread's answers, on cache lines of their own.
#[derive(Default)]
#[repr(align(128))]
struct Outbox(Mutex<Vec<Answer>>);

pub(crate) struct Pool {
    pub(crate) sweep: Sweep,
    queue: Mutex<Queue>,
    outboxes: Vec<Outbox>,
    has_answers: Condvar,
    has_room: Condvar,
    stop: Arc<AtomicBool>,
}

/// A panic ends the whole sweep, so what it was doing need not be sound.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    fn is_full(&self) -> bool {
        self.issued.len() >= MAX_LEAD
    }

    /// The next walk that is not yet done. A range that fails gives its error as that walk's answer.
    fn issue(&mut self) -> Option<Result<Task, Answer>> {
        while !self.is_closed && !self.is_full() {
            let position = self.next_position;
            self.next_position += 1;
            let task = match self.walks.next() {
                Some(Ok(_)) if !self.done.is_wanted(position) => continue,
                Some(Ok(parameters)) => Ok(Task { position, parameters }),
                Some(Err(error)) => Err(Answer { position, record: Err(error) }),
                None => {
                    self.is_closed = true;
                    return None;
                }
            };
            self.issued.push_back(Issued { position, is_collected: false });
            return Some(task);
        }
        None
    }

    fn mark_collected(&mut self, position: u64) {
        // Unless walks are skipped, a position's place follows from the oldest.
        let guess = (position - self.issued[0].position) as usize;
        let place = match self.issued.get(guess) {
            Some(issued) if issued.position == position => guess,
            _ => self.issued.partition_point(|issued| issued.position < position),
        };
        self.issued[place].is_collected = true;
        while self.issued.front().is_some_and(|oldest| oldest.is_collected) {
            self.issued.pop_front();
        }
    }
}

impl Pool {
    pub(crate) fn new(sweep: &Sweep, threads: usize, done: Done) -> Self {
        let walks = sweep.walks();
        let queue =
            Queue { walks, next_position: 0, done, is_closed: false, issued: VecDeque::new() };
        Self {
            sweep: sweep.clone(),
            queue: Mutex::new(queue),
            outboxes: (0..threads).map(|_| Outbox::default()).collect(),
            has_answers: Condvar::new(),
            has_room: Condvar::new(),
            stop: Arc::default(),
        }
    }

    /// All that the thread with this number does.
    pub(crate) fn work(&self, thread: usize) {
        let outbox = &self.outboxes[thread];
        let mut worker = Worker::new(&self.sweep, self.outboxes.len(), &self.stop);
        loop {
            let tasks = std::iter::from_fn(|| self.take_tasks(outbox)).flatten();
            worker.run(tasks, |answer| self.post(outbox, answer));
            self.has_answers.notify_one();
            let must_wait = |queue: &mut Queue| !queue.is_closed && queue.is_full();
            let queue = self.has_room.wait_while(lock(&self.queue), must_wait);
            if queue.unwrap_or_else(PoisonError::into_inner).is_closed {
                return;
            }
        }
    }

    /// Takes the next walk on this thread, for a sweep that has no threads of its own.
    pub(crate) fn take_one_walk(&self) {
        let issued = lock(&self.queue).issue();
        let answer = match issued {
            Some(Ok(task)) => self.sweep.answer_alone(&task),
            Some(Err(failure)) => failure,
            None => return,
        };
        self.post(&self.outboxes[0], answer);
    }

    /// It never waits, because the caller's batch may hold the very walk that the others wait for.
    fn take_tasks(&self, outbox: &Outbox) -> Option<Vec<Task>> {
        let waiting = lock(&outbox.0).len();
        let wanted = (1 + waiting / ANSWERS_PER_EXTRA_TASK).min(MAX_TASKS_AT_ONCE);
        let mut queue = lock(&self.queue);
        let mut tasks = Vec::new();
        while tasks.len() < wanted {
            match queue.issue() {
                Some(Ok(task)) => tasks.push(task),
                Some(Err(failure)) => lock(&outbox.0).push(failure),
                None => break,
            }
        }
        (!tasks.is_empty()).then_some(tasks)
    }

    fn post(&self, outbox: &Outbox, answer: Answer) {
        if answer.record.is_err() {
            lock(&self.queue).is_closed = true;
        }
        lock(&outbox.0).push(answer);
    }

    /// Waits a moment, and gives `take` the answers that have come. `spare` is an empty list, which
    /// a thread gets in place of its full one, so that neither must grow again.
    pub(crate) fn collect(&self, spare: &mut Vec<Answer>, mut take: impl FnMut(Answer)) {
        let mut queue = lock(&self.queue);
        if !self.sweep.manner.control.stays_on_one_thread() {
            let waited = self.has_answers.wait_timeout(queue, POLL);
            (queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        }
        for outbox in &self.outboxes {
            std::mem::swap(spare, &mut lock(&outbox.0));
            for answer in spare.drain(..) {
                queue.mark_collected(answer.position);
                take(answer);
            }
        }
        self.has_room.notify_all();
    }

    /// Whether every walk before this position that is going to run has been collected.
    pub(crate) fn is_collected_up_to(&self, position: u64) -> bool {
        let queue = lock(&self.queue);
        queue.is_closed && queue.issued.front().is_none_or(|oldest| oldest.position > position)
    }

    pub(crate) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        lock(&self.queue).is_closed = true;
        self.has_room.notify_all();
    }
}
