//! Answers many small puzzles at once, on several threads, from the text that has already arrived.
//!
//! Reading is most of the work, so the text itself is shared out. It is cut where a puzzle seems to
//! begin, and each thread reads on from its cut until it has passed the next:
//!
//! ```text
//! |------ piece 1 ------|------ piece 2 ------|------ piece 3 ---x
//!                       ^ piece 2 counts only if piece 1 ended here
//! ```
//!
//! A piece ends early, at x, on a puzzle that needs attention: an error, a note, a long search, or one
//! that has not wholly arrived. That one is left for [`Reader::read`], so nothing is said twice or out
//! of order.

use std::sync::Mutex;
use std::time::Duration;

use grid_core::text::Lines;
use grid_core::{Instant, Options, Run, lock};

use super::Reader;
use crate::input::values::Values;
use crate::puzzle::extras::cells_of_a_line;
use crate::{Ask, Puzzle, Report, Setup};

/// A longer search has all the threads to itself, and shows its progress.
const LONGEST_SEARCH: Duration = Duration::from_millis(300);
/// The window grows only while it takes less than this, so that answers keep coming.
const USUAL_ROUND: Duration = Duration::from_millis(100);
/// No further puzzle is begun after this, in case they suddenly get slower.
const LONGEST_ROUND: Duration = Duration::from_millis(400);
const LEAST_WINDOW: usize = 1 << 10;
const MOST_WINDOW: usize = 1 << 20;
/// More pieces than threads even out a thread that wakes late.
const PIECES_PER_THREAD: usize = 16;
const WORTH_THREADS: Duration = Duration::from_micros(300);
const MOST_LEFT_ALONE: usize = 256;

/// Keeps the work that is thrown away in proportion to the work that counts.
#[derive(Debug, Default)]
pub(super) struct Pace {
    /// The bytes to take on next.
    window: usize,
    is_worth_threads: bool,
    /// After a round that got nowhere: the puzzles to leave alone, and how many of those are left.
    pause: usize,
    paused: usize,
}

#[derive(Default)]
struct Piece {
    answers: Vec<u8>,
    count: usize,
    /// Where its last puzzle ended, and whether the next piece begins there.
    end: usize,
    is_whole: bool,
}

impl Reader<'_> {
    /// Solves the next few of several puzzles, as far as that needs no waiting and gives nothing to
    /// remark on. Returns what `answer` writes for each, in order.
    ///
    /// Call it between calls of [`Reader::read`], for as long as it returns anything.
    pub fn answer_arrived<P: Puzzle>(
        &mut self,
        setup: &Setup<P>,
        prepared: &mut P::Prepared,
        options: &Options,
        answer: impl Fn(&P, &Report<P::Plan>, &mut Vec<u8>) + Sync,
    ) -> Vec<u8> {
        if !self.several || self.count == 0 || !self.is_between_lines() || self.pace.rests() {
            return Vec::new();
        }
        let start = Instant::now();
        let run = Run::new(options);
        let quick = options.clone().threads(1).time_limit(LONGEST_SEARCH);
        let has_levels = self.levels.is_some();
        let text = self.lines.arrived();
        let window = self.pace.window.clamp(LEAST_WINDOW, MOST_WINDOW).min(text.len());
        let threads = if self.pace.is_worth_threads { run.threads() } else { 1 };
        let opening = match has_levels {
            true => Opening::Bracket,
            false if cells_of_a_line(setup).is_some() => Opening::Line,
            false => Opening::AfterBlankLine,
        };
        let cuts =
            cuts(text, window, if threads > 1 { PIECES_PER_THREAD * threads } else { 1 }, opening);
        let end = run.deadline().into_iter().fold(start + LONGEST_ROUND, Instant::min);
        let shared = Round { text, has_levels, options: &quick, end };
        let work = |prepared: &mut P::Prepared, at: usize| {
            shared.piece(cuts[at]..cuts[at + 1], setup, prepared, &answer)
        };
        let pieces: Vec<Mutex<Piece>> = cuts[1..].iter().map(|_| Mutex::default()).collect();
        if threads == 1 {
            *lock(&pieces[0]) = work(prepared, 0);
        } else {
            let _: Result<(), ()> =
                run.tasks(pieces.len(), true, P::Prepared::default, |prepared, at| {
                    let mut piece = lock(&pieces[at]);
                    *piece = work(prepared, at);
                    piece.is_whole.then_some(()).ok_or(())
                });
        }

        let mut answers = Vec::new();
        let mut count = 0;
        let mut end = 0;
        let mut is_whole = true;
        for piece in pieces.iter().map(lock) {
            if is_whole {
                answers.extend_from_slice(&piece.answers);
                count += piece.count;
                end = piece.end;
                is_whole = piece.is_whole;
            }
        }
        // A puzzle that is cut off at the end of what has arrived is nobody's fault.
        let ran_out = || next_puzzle(text, end + 1, opening) == text.len();
        let time = start.elapsed();
        let was_slow = count > 0 && time > LONGEST_ROUND;
        self.pace.adapt(window, count, is_whole || was_slow || ran_out(), time);
        self.lines.pass(end);
        self.count += count;
        answers
    }
}

impl Pace {
    fn rests(&mut self) -> bool {
        let rests = self.paused > 0;
        self.paused -= usize::from(rests);
        rests
    }

    fn adapt(&mut self, window: usize, count: usize, went_well: bool, time: Duration) {
        if !went_well {
            let pause = if count == 0 { (2 * self.pause + 1).min(MOST_LEFT_ALONE) } else { 0 };
            *self = Self { pause, paused: pause, ..Self::default() };
            return;
        }
        self.window = if time > USUAL_ROUND { window / 2 } else { self.window.max(2 * window) };
        self.is_worth_threads |= time > WORTH_THREADS;
    }
}

/// How a puzzle seems to begin.
#[derive(Clone, Copy)]
enum Opening {
    Bracket,
    Line,
    AfterBlankLine,
}

/// Where a puzzle seems to begin, at `from` or later; or else the end of the text.
fn next_puzzle(text: &[u8], from: usize, opening: Opening) -> usize {
    let begins_puzzle = |&at: &usize| {
        let begins_line = text[at - 1] == b'\n' && !b"\r\n".contains(&text[at]);
        begins_line
            && match opening {
                Opening::Bracket => matches!(text[at], b'{' | b'['),
                Opening::Line => true,
                Opening::AfterBlankLine => {
                    text[..at].ends_with(b"\n\n") || text[..at].ends_with(b"\n\r\n")
                }
            }
    };
    (from..text.len()).find(begins_puzzle).unwrap_or(text.len())
}

/// The ends of up to `count` pieces that cover about `window` bytes, from 0. Each has a puzzle or more.
fn cuts(text: &[u8], window: usize, count: usize, opening: Opening) -> Vec<usize> {
    let mut cuts = vec![0];
    for piece in 1..=count {
        let from = (window * piece / count).max(cuts[piece - 1] + 1);
        cuts.push(next_puzzle(text, from, opening));
        if cuts[piece] == text.len() {
            break;
        }
    }
    cuts
}

/// What the pieces of one call share.
struct Round<'a> {
    text: &'a [u8],
    has_levels: bool,
    options: &'a Options,
    /// No puzzle is begun after this.
    end: Instant,
}

impl Round<'_> {
    fn piece<P: Puzzle>(
        &self,
        own: std::ops::Range<usize>,
        setup: &Setup<P>,
        prepared: &mut P::Prepared,
        answer: impl Fn(&P, &Report<P::Plan>, &mut Vec<u8>),
    ) -> Piece {
        let mut reader = Reader::of(Lines::ahead_in(&self.text[own.start..]), true);
        reader.levels = self.has_levels.then(Values::new);
        let ask = setup.settings.ask();
        let mut piece = Piece { end: own.start, ..Piece::default() };
        // `None` where a puzzle needs attention.
        let mut answer_next = |piece: &mut Piece| {
            let begun = Some(Instant::now()).filter(|&now| now < self.end)?;
            let parsed = reader.read(setup).ok().filter(|parsed| parsed.notes().is_empty())?;
            let puzzle = parsed.into_value();
            let report = puzzle.search(prepared, self.options, ask).ok()?;
            // A tie that the search itself gave up would be given up again.
            let is_final = || {
                report.is_optimal()
                    && report.note.is_none()
                    && begun.elapsed() < LONGEST_SEARCH
                    && Instant::now() < self.end
            };
            if !(ask == Ask::Any || report.is_settled() || is_final()) {
                return None;
            }
            // This passes the blank lines, if what follows them has arrived.
            let _ = reader.lines.is_at_end();
            let is_plain = reader.is_between_lines() && reader.levels.is_some() == self.has_levels;
            piece.end = own.start + reader.lines.taken().filter(|_| is_plain)? as usize;
            piece.count += 1;
            answer(&puzzle, &report, &mut piece.answers);
            Some(())
        };
        while piece.end < own.end && answer_next(&mut piece).is_some() {}
        piece.is_whole = piece.end == own.end;
        piece
    }
}
