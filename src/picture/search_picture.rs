//! A picture of any search, and how much of it is shown.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroUsize;

use super::GridPicture;
use super::animation::{Animation, Words};
use super::blocks::Blocks;
use super::scenes::{EndCells, Labels, Moving, Order, Scene, WeightedRoute};
use crate::grid::engines::job::Job;
use crate::grid::{
    Ends, Grid, Motion, Point, Query, Question, Routes, Rules, RulesError, Searcher,
};

const MAX_BYTES: usize = 2_000_000;
/// The most blocks on a side of a still SVG, and of an animated one.
const MAX_STILL_SIDE: usize = 1024;
const MAX_ANIMATED_SIDE: usize = 512;
const MAX_FRAMES: usize = 600;
/// Each frame takes a look at every cell. This bounds the time for all, but for the fewest frames.
const MAX_CELLS_DRAWN: usize = 1 << 27;
const FEWEST_FRAMES: usize = 4;
/// An SVG that is too large loses frames until it has this few, and only then merges cells.
const ENOUGH_FRAMES: usize = 40;

/// What a [`SearchPicture`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// A best route: over the distances from the starts, over the weights, or second by second among
    /// moving walls.
    Route,
    /// A breadth-first search, visit by visit, with its tree and its queue.
    Bfs,
    /// A depth-first search, visit by visit, with its tree and its stack.
    Dfs,
    /// The regions, in colours.
    Labels,
}

/// One search, as an SVG or as frames of text.
///
/// ```
/// use wallfall::grid::{Grid, Query, Rules};
/// use wallfall::picture::{SearchPicture, Subject};
///
/// let (rules, maze) = (Rules::default(), "...\n...".parse::<Grid>()?);
/// let picture = SearchPicture::new(Subject::Dfs, &rules, Query::on(&maze))?;
/// assert_eq!(picture.caption(), "DFS visits 6 cells; its tree reaches 1,2 in 5 moves");
/// assert!(picture.svg()?.contains("DFS visit 3: stack of 3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SearchPicture<'a> {
    rules: &'a Rules,
    /// The query's own walls, or their first frame.
    grid: Cow<'a, Grid>,
    ends: EndCells,
    /// Empty if there is none, or none was asked for.
    route: Vec<Point>,
    /// `None` for a route among standing walls with no weights, which is a [`GridPicture`].
    scene: Option<Box<dyn Scene + 'a>>,
}

/// A picture as text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AsciiFrames {
    /// Each is a line for its title, which a still picture leaves empty, and a line for each row.
    pub frames: Vec<String>,
    /// Signs that may occur, and what they mean.
    pub legend: Vec<(&'static str, &'static str)>,
    /// What is left out, if cells are merged or frames skipped.
    pub omission: Option<String>,
}

impl<'a> SearchPicture<'a> {
    /// Runs the search.
    ///
    /// # Errors
    ///
    /// If it has no answer under these rules, or the system has no memory for it. Only a route takes
    /// weights or moving walls.
    ///
    /// # Panics
    ///
    /// Unless the query has exactly one grid.
    #[track_caller]
    pub fn new(subject: Subject, rules: &'a Rules, query: Query<'a>) -> Result<Self, RulesError> {
        let size = query.size();
        let corners = rules.corners(size).into();
        let job = Job::new(rules, &query, &corners);
        assert!(job.len == 1, "a picture is of one grid, not {}", job.len);
        let grid = query.grid.map_or_else(|| Cow::Owned(job.walls.grid(0)), Cow::Borrowed);
        let on_grid = |ends: Ends<'_>| ends.cells(0).filter(|&at| size.contains(at)).collect();
        let mut ends = EndCells { starts: on_grid(job.starts), goals: on_grid(job.goals) };
        let mut route = Vec::new();
        let scene: Option<Box<dyn Scene>> = match subject {
            Subject::Route => {
                let (mut searcher, mut routes) = (Searcher::new(rules, size)?, Routes::default());
                searcher.ask(Question::Route, query, &mut routes)?;
                route.extend(routes.get(0).unwrap_or_default());
                if rules.walls_move() {
                    Some(Box::new(Moving::new(rules, query, ends.clone(), route.clone())?))
                } else if query.weights.is_some() {
                    let (ends, route) = (ends.clone(), route.clone());
                    Some(Box::new(WeightedRoute::new(&mut searcher, query, &grid, ends, route)?))
                } else {
                    None
                }
            }
            Subject::Bfs | Subject::Dfs => {
                Question::Reach.answer_type(rules, &query)?;
                Some(Box::new(Order::new(subject, rules, &grid, &ends)?))
            }
            Subject::Labels => {
                Question::Labels.answer_type(rules, &query)?;
                ends = EndCells::default();
                Some(Box::new(Labels::new(rules, &grid)?))
            }
        };
        Ok(Self { rules, grid, ends, route, scene })
    }

    /// What the search found, in a few words.
    #[must_use]
    pub fn caption(&self) -> String {
        self.scene.as_ref().map_or_else(|| self.with_route().caption(), |scene| scene.caption())
    }

    /// An SVG. Searches and moving walls are animated by CSS, and their last frame is what shows
    /// where there is no animation.
    ///
    /// An animation has at most 600 frames and 512 blocks of cells on a side, and fewer if it would
    /// pass 2 MB. It says what it has left out.
    ///
    /// # Errors
    ///
    /// If the system has no memory for it.
    pub fn svg(&self) -> Result<String, RulesError> {
        let Some(scene) = self.scene.as_deref() else { return self.route_svg() };
        let side = self.grid.rows().max(self.grid.columns());
        let most_blocks = if scene.last_moment() == 0 { MAX_STILL_SIDE } else { MAX_ANIMATED_SIDE };
        let (mut block, mut most_frames) = (side.div_ceil(most_blocks), MAX_FRAMES);
        loop {
            let blocks = Blocks { grid: &self.grid, height: block, width: block };
            let view = View::new(scene, blocks, most_frames);
            let mut animation = Animation::new(blocks, view.moments.len(), self.rules.timing());
            scene.record(blocks, &view.moments, &mut |frame| animation.add(frame))?;
            let words =
                Words { caption: scene.caption(), omission: view.omission, keys: scene.keys() };
            let svg = animation.finish(&self.ends, words);
            if svg.len() <= MAX_BYTES || block >= side {
                return Ok(svg);
            }
            let excess = svg.len().div_ceil(MAX_BYTES);
            if view.moments.len() > ENOUGH_FRAMES {
                most_frames = view.moments.len().div_ceil(excess).max(ENOUGH_FRAMES);
            } else {
                block *= excess.isqrt().max(2);
            }
        }
    }

    /// One picture, and its caption on the last line. Each character stands for `height` by `width`
    /// cells. It is the last frame, except that walls that only fall are drawn before they do.
    ///
    /// # Errors
    ///
    /// If the system has no memory for it.
    pub fn ascii(&self, height: NonZeroUsize, width: NonZeroUsize) -> Result<String, RulesError> {
        if *self.rules.motion() == Motion::falling() {
            let picture = GridPicture { falls: true, ..self.with_route() };
            return Ok(picture.ascii(height, width) + &picture.caption());
        }
        let frames = self.ascii_frames(height, width, 2)?.frames;
        let (_, rows) = frames[frames.len() - 1].split_once('\n').expect("a frame has a title");
        Ok(format!("{rows}{}", self.caption()))
    }

    /// At most so many frames, but always the first and the last. Each character stands for `height`
    /// by `width` cells.
    ///
    /// # Errors
    ///
    /// If the system has no memory for it.
    pub fn ascii_frames(
        &self,
        height: NonZeroUsize,
        width: NonZeroUsize,
        most_frames: usize,
    ) -> Result<AsciiFrames, RulesError> {
        let blocks = Blocks { grid: &self.grid, height: height.get(), width: width.get() };
        let Some(scene) = self.scene.as_deref() else {
            let frames = vec![format!("\n{}", self.with_route().ascii(height, width))];
            let legend = WeightedRoute::SIGNS.into();
            return Ok(AsciiFrames { frames, legend, omission: merging(blocks) });
        };
        let View { moments, omission } = View::new(scene, blocks, most_frames);
        let goals = blocks.along(self.ends.goals.iter().copied());
        let mut frames = Vec::new();
        scene.record(blocks, &moments, &mut |frame| {
            frames.push(frame.ascii(blocks.columns(), &goals));
        })?;
        Ok(AsciiFrames { frames, legend: scene.signs(), omission })
    }

    fn with_route(&self) -> GridPicture<'_> {
        let EndCells { starts, goals } = &self.ends;
        GridPicture { grid: &self.grid, starts, goals, route: &self.route, falls: false }
    }

    /// The colours count moves, even if the route is octile.
    fn route_svg(&self) -> Result<String, RulesError> {
        let rules =
            Rules::new(self.rules.moves().clone()).with_diagonals(self.rules.diagonals())?;
        let mut searcher = Searcher::new(&rules, self.grid.size())?;
        let distances = searcher.distances(&self.grid, &self.ends.starts)?;
        Ok(self.with_route().svg(Some(distances)))
    }
}

impl fmt::Debug for SearchPicture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SearchPicture").field(&self.caption()).finish()
    }
}

/// Which frames are shown.
struct View {
    moments: Vec<usize>,
    omission: Option<String>,
}

impl View {
    /// They are evenly spaced, but for the last.
    fn new(scene: &dyn Scene, blocks: Blocks<'_>, most_frames: usize) -> Self {
        let affordable = (MAX_CELLS_DRAWN / blocks.grid.size().cells()).max(FEWEST_FRAMES);
        let last = scene.last_moment();
        let stride = last.div_ceil(most_frames.clamp(2, affordable) - 1).max(1);
        let skipping = (stride > 1).then(|| format!("one {} in {stride} is shown", scene.unit()));
        let omissions = [merging(blocks), skipping].into_iter().flatten();
        Self {
            moments: (0..last).step_by(stride).chain([last]).collect(),
            omission: omissions.reduce(|first, second| format!("{first}, and {second}")),
        }
    }
}

fn merging(blocks @ Blocks { height, width, .. }: Blocks<'_>) -> Option<String> {
    (!blocks.are_cells()).then(|| format!("cells are merged in blocks of {height}x{width}"))
}
