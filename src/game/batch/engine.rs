//! The ways to solve a batch, and the choice of one.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use bytemuck::cast_slice_mut;

use super::kernel::{self, BLOCK, BestMoves, Seconds, VerdictBit};
use super::route::Routes;
use super::{NO_MOVE, PaddedRoute, TRAPPED, replay};
use crate::base::Isa;
use crate::base::ordered::run_all;
use crate::{Board, reference};

/// Starting a thread costs about as much as solving this many boards on a vector kernel.
const MIN_BOARDS_PER_THREAD: usize = 1 << 18;

/// A way to solve boards that this CPU can run. All of them give the same answers.
///
/// | name | what it is |
/// |---|---|
/// | `avx512`, `avx2`, `neon`, `portable` | the batch kernel, on that instruction set |
/// | `flood` | one bitboard at a time |
/// | `bfs`, `dfs` | the [plain searches](crate::reference) |
/// | `auto` | the first of these that the CPU has, which is the [`Default`] |
///
/// The plain searches give only verdicts and seconds, and leave the other questions to the flood.
///
/// ```
/// use wallfall::batch::Engine;
///
/// for engine in Engine::available() {
///     let mut verdicts = [0];
///     engine.solve_bits(&[0, 0xff, 0x7f], &mut verdicts);
///     assert_eq!(verdicts, [0b101], "{engine}");
/// }
/// assert_eq!("flood".parse(), Ok(Engine::FLOOD));
/// ```
#[derive(Clone, Copy)]
pub struct Engine(Method);

#[derive(Clone, Copy)]
enum Method {
    Kernel(Isa),
    Flood,
    Bfs,
    Dfs,
}

impl Engine {
    /// One bitboard at a time.
    pub const FLOOD: Self = Self(Method::Flood);
    /// The plain breadth-first search.
    pub const BFS: Self = Self(Method::Bfs);
    /// The plain depth-first search.
    pub const DFS: Self = Self(Method::Dfs);

    /// The batch kernel on the instructions that every CPU of the target has.
    #[must_use]
    pub fn portable() -> Self {
        Self::named("portable").expect("portable code runs anywhere")
    }

    /// The batch kernel on AVX2, if this CPU has it.
    #[must_use]
    pub fn avx2() -> Option<Self> {
        Self::named("avx2")
    }

    /// The batch kernel on AVX-512, if this CPU has it with the Ice Lake extensions.
    #[must_use]
    pub fn avx512() -> Option<Self> {
        Self::named("avx512")
    }

    /// The batch kernel on NEON, if this CPU has it.
    #[must_use]
    pub fn neon() -> Option<Self> {
        Self::named("neon")
    }

    fn named(name: &str) -> Option<Self> {
        Self::available().find(|engine| engine.name() == name)
    }

    /// Every engine that this CPU can run, the default first.
    pub fn available() -> impl Iterator<Item = Self> {
        Isa::available().map(Method::Kernel).map(Self).chain([Self::FLOOD, Self::BFS, Self::DFS])
    }

    /// The name that [`FromStr`] takes.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.0 {
            Method::Kernel(isa) => isa.name(),
            Method::Flood => "flood",
            Method::Bfs => "bfs",
            Method::Dfs => "dfs",
        }
    }

    /// [`solve_bits`](super::solve_bits) on this engine.
    ///
    /// # Panics
    ///
    /// Unless `verdicts.len() == walls.len().div_ceil(64)`.
    pub fn solve_bits(self, walls: &[u64], verdicts: &mut [u64]) {
        assert_room(walls, verdicts, BLOCK);
        match self.0 {
            Method::Kernel(isa) => {
                kernel::solve::<VerdictBit>(isa, walls, cast_slice_mut(verdicts));
                verdicts.iter_mut().for_each(|word| *word = u64::from_le(*word));
            }
            Method::Flood => bits_one_by_one(walls, verdicts, Board::is_escapable),
            Method::Bfs => bits_one_by_one(walls, verdicts, reference::bfs),
            Method::Dfs => bits_one_by_one(walls, verdicts, reference::dfs),
        }
    }

    /// [`solve_seconds`](super::solve_seconds) on this engine.
    ///
    /// # Panics
    ///
    /// Unless `seconds.len() == walls.len()`.
    pub fn solve_seconds(self, walls: &[u64], seconds: &mut [i8]) {
        assert_room(walls, seconds, 1);
        match self.0 {
            Method::Kernel(isa) => kernel::solve::<Seconds>(isa, walls, cast_slice_mut(seconds)),
            Method::Flood => seconds_one_by_one(walls, seconds, Board::seconds),
            Method::Bfs => seconds_one_by_one(walls, seconds, reference::bfs_seconds),
            Method::Dfs => seconds_one_by_one(walls, seconds, reference::dfs_seconds),
        }
    }

    /// [`best_moves`](super::best_moves) on this engine.
    ///
    /// # Panics
    ///
    /// Unless `masks.len() == walls.len()`.
    pub fn best_moves(self, walls: &[u64], masks: &mut [u16]) {
        assert_room(walls, masks, 1);
        if let Method::Kernel(isa) = self.0 {
            return kernel::solve::<BestMoves>(isa, walls, masks);
        }
        for (&walls, mask) in walls.iter().zip(masks) {
            *mask = Board::from_bits(walls).best_moves().map(|step| 1 << step as u16).sum();
        }
    }

    /// [`routes`](super::routes) on this engine.
    ///
    /// # Panics
    ///
    /// Unless `routes.len() == walls.len()`.
    pub fn routes(self, walls: &[u64], routes: &mut [PaddedRoute]) {
        assert_room(walls, routes, 1);
        if let Method::Kernel(isa) = self.0 {
            return kernel::solve::<Routes>(isa, walls, routes);
        }
        for (&walls, padded) in walls.iter().zip(routes) {
            padded.fill(NO_MOVE);
            let route = Board::from_bits(walls).route();
            padded.iter_mut().zip(route.iter().flatten()).for_each(|(to, &step)| *to = step as i8);
        }
    }

    /// [`replay`](super::replay()) on this engine.
    ///
    /// # Panics
    ///
    /// Unless both outputs are as long as `walls`, and `moves` holds a whole number of moves, below
    /// 2³¹, for each board.
    pub fn replay(
        self,
        walls: &[u64],
        moves: &[i8],
        seconds: &mut [i32],
        first_illegal: &mut [i32],
    ) {
        assert_room(walls, seconds, 1);
        assert_room(walls, first_illegal, 1);
        let width = moves.len().checked_div(walls.len()).unwrap_or(0);
        assert!(
            width * walls.len() == moves.len() && i32::try_from(width).is_ok(),
            "wrong length of routes for {} boards",
            walls.len()
        );
        if let Method::Kernel(isa) = self.0 {
            return replay::on_vectors(isa, walls, moves, seconds, first_illegal);
        }
        for (index, &walls) in walls.iter().enumerate() {
            (seconds[index], first_illegal[index]) =
                replay::one(Board::from_bits(walls), &moves[index * width..][..width]);
        }
    }

    /// [`solve_bits`](Self::solve_bits) on up to `threads` threads, the caller's among them. A
    /// batch too small to repay a thread starts none.
    ///
    /// # Panics
    ///
    /// Unless `verdicts.len() == walls.len().div_ceil(64)`.
    pub fn solve_bits_threaded(self, walls: &[u64], verdicts: &mut [u64], threads: NonZeroUsize) {
        self.solve_in_chunks(walls, verdicts, BLOCK, threads, Self::solve_bits);
    }

    /// [`solve_seconds`](Self::solve_seconds) on up to `threads` threads, the caller's among them.
    /// A batch too small to repay a thread starts none.
    ///
    /// # Panics
    ///
    /// Unless `seconds.len() == walls.len()`.
    pub fn solve_seconds_threaded(self, walls: &[u64], seconds: &mut [i8], threads: NonZeroUsize) {
        self.solve_in_chunks(walls, seconds, 1, threads, Self::solve_seconds);
    }

    fn solve_in_chunks<A: Send>(
        self,
        walls: &[u64],
        answers: &mut [A],
        boards_per_answer: usize,
        threads: NonZeroUsize,
        solve: fn(Self, &[u64], &mut [A]),
    ) {
        assert_room(walls, answers, boards_per_answer);
        let min_per_thread = match self.0 {
            Method::Kernel(_) => MIN_BOARDS_PER_THREAD,
            Method::Flood | Method::Bfs | Method::Dfs => MIN_BOARDS_PER_THREAD / 64,
        };
        let chunks = threads.get().min(walls.len() / min_per_thread).max(1);
        let chunk = walls.len().div_ceil(chunks).max(1).next_multiple_of(BLOCK);
        let jobs = walls.chunks(chunk).zip(answers.chunks_mut(chunk / boards_per_answer));
        run_all(jobs, threads, || |(walls, answers)| solve(self, walls, answers));
    }
}

#[track_caller]
pub(super) fn assert_room<A>(walls: &[u64], answers: &[A], boards_per_answer: usize) {
    assert_eq!(
        answers.len(),
        walls.len().div_ceil(boards_per_answer),
        "wrong length of output for {} boards",
        walls.len()
    );
}

fn bits_one_by_one(walls: &[u64], verdicts: &mut [u64], solve: impl Fn(Board) -> bool) {
    for (block, word) in walls.chunks(BLOCK).zip(verdicts) {
        *word = block
            .iter()
            .rfold(0, |word, &walls| word << 1 | u64::from(solve(Board::from_bits(walls))));
    }
}

fn seconds_one_by_one(walls: &[u64], seconds: &mut [i8], solve: impl Fn(Board) -> Option<u8>) {
    for (&walls, answer) in walls.iter().zip(seconds) {
        *answer = solve(Board::from_bits(walls)).map_or(TRAPPED, u8::cast_signed);
    }
}

impl Default for Engine {
    #[inline]
    fn default() -> Self {
        Self(Method::Kernel(Isa::best()))
    }
}

impl FromStr for Engine {
    type Err = ParseEngineError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "auto" => Ok(Self::default()),
            _ => Self::named(name).ok_or_else(|| ParseEngineError(name.to_owned())),
        }
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Engine {}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Engine({self})")
    }
}

/// A name that is not that of an [`Engine`] on this CPU. Its message lists those that are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU has no engine {0:?}; it has auto, {names}", names = available_names())]
pub struct ParseEngineError(String);

fn available_names() -> String {
    Engine::available().map(Engine::name).collect::<Vec<_>>().join(", ")
}
