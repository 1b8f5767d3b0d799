//! Property tests that hold two ways to one answer together: the fast generator and the reference one, a game and
//! the same game respelt, a position and its FEN. They run on every shipped game and on composed ones.
//!
//! `WAZIR_DEFINITIONS=20000 WAZIR_PATIENCE=15 cargo test --release --lib composed -- --nocapture` tries more composed
//! games, on all cores. `WAZIR_PATIENCE` gives each random game about so many milliseconds, since a few are very slow.
//! `WAZIR_FIRST_SEED` starts elsewhere, and a run of one game prints it. `WAZIR_GAMES` plays more games of each shipped
//! one, and `WAZIR_SOLVED_SQUARES` solves three pieces on boards of up to so many squares.

mod answers;
mod composed;
mod definitions;
mod generators;
mod later_words;
mod respelling;
mod templates;

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

/// The error says what differed.
type Verdict<T = ()> = Result<T, String>;

fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Verdict {
    if found == expected { Ok(()) } else { Err(format!("{what}: {found:?} against {expected:?}")) }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// Endless unless it is set, so that an ordinary run does not depend on the clock.
fn patience() -> Duration {
    Duration::from_millis(setting("WAZIR_PATIENCE", u64::MAX))
}

/// Counts up to `most`, or until patience runs out.
fn rounds(most: usize) -> impl Iterator<Item = usize> {
    let (start, patience) = (Instant::now(), patience());
    (0..most).take_while(move |&round| round == 0 || start.elapsed() < patience)
}

/// Runs `test`, with a panic as one more kind of fault.
fn guarded<T>(test: impl FnOnce() -> Verdict<T>) -> Verdict<T> {
    catch_unwind(AssertUnwindSafe(test)).unwrap_or_else(|_| Err("a panic".to_owned()))
}

/// Tests every case, and only then fails if any did. So that a hang can be found, it names the cases that it is
/// waiting for whenever a minute passes with no result.
fn each_in_parallel<Case: Debug + Sync, T: Send>(
    cases: Vec<Case>,
    test: impl Fn(&Case) -> Verdict<T> + Sync,
) -> Vec<T> {
    let (waiting, running) = (Mutex::new(cases.iter().enumerate()), Mutex::new(std::collections::BTreeMap::new()));
    let (sender, results) = channel();
    let (mut passed, mut failed) = (Vec::new(), Vec::new());
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, thread::available_parallelism().map_or(1, usize::from)) {
            let (next, running, test) = (|| waiting.lock().unwrap().next(), &running, &test);
            scope.spawn(move || {
                while let Some((index, case)) = next() {
                    running.lock().unwrap().insert(index, case);
                    sender.send((case, guarded(|| test(case)))).unwrap();
                    running.lock().unwrap().remove(&index);
                }
            });
        }
        loop {
            match results.recv_timeout(Duration::from_secs(60)) {
                Ok((_, Ok(result))) => passed.push(result),
                Ok((case, Err(fault))) => {
                    println!("==== {case:?}: {fault}");
                    failed.push(case);
                }
                Err(RecvTimeoutError::Timeout) => println!("waiting for {:?}", running.lock().unwrap().values()),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    assert!(failed.is_empty(), "{} of {} failed: {failed:?}", failed.len(), cases.len());
    passed
}
