//! Scenes of one frame: regions in colours, and weights as shading under a route.

use super::{EndCells, Key, Scene, count};
use crate::grid::memory::zeroed;
use crate::grid::{
    AnswerType, Answers, Grid, Point, Query, Question, Rules, RulesError, Searcher, Weights,
};
use crate::picture::blocks::Blocks;
use crate::picture::frame::{Frame, Mark, REGION_COLOURS, REGION_SIGNS};
use crate::picture::grid_picture::summary;
use crate::picture::svg::BANDS;

/// The number of each free cell, if there is room for them.
fn numbers(blocks: Blocks<'_>, number: impl Fn(Point) -> Option<String>) -> Vec<(Point, String)> {
    if !blocks.fit_numbers() {
        return Vec::new();
    }
    blocks.points().filter_map(|cell| Some((cell, number(cell)?))).collect()
}

pub struct Labels {
    regions: usize,
    /// In reading order.
    labels: Vec<i32>,
}

impl Labels {
    pub fn new(rules: &Rules, grid: &Grid) -> Result<Self, RulesError> {
        let mut labels = zeroed(grid.size().cells())?;
        let regions = Searcher::new(rules, grid.size())?.labels(grid, &mut labels)?;
        Ok(Self { regions, labels })
    }
}

impl Scene for Labels {
    fn caption(&self) -> String {
        count(self.regions, "region")
    }

    fn keys(&self) -> Vec<(Key, String)> {
        let colours_repeat = self.regions > REGION_COLOURS.into();
        let regions = if colours_repeat { "regions; colours repeat" } else { "regions" };
        let colours = |band: u8| Mark::Region(band * REGION_COLOURS / BANDS as u8);
        vec![(Key::Ramp(colours), regions.into()), (Key::Tile(Mark::Wall), "wall".into())]
    }

    fn signs(&self) -> Vec<(&'static str, &'static str)> {
        vec![("#", "wall")]
    }

    fn record(
        &self,
        blocks: Blocks<'_>,
        _: &[usize],
        draw: &mut dyn FnMut(Frame),
    ) -> Result<(), RulesError> {
        let label = |cell: Point| {
            let label = self.labels[cell.row * blocks.grid.columns() + cell.column];
            (label > 0).then_some(label as usize)
        };
        // The least is seldom a speck, since a large region tends to begin early.
        let mark = |block| match blocks.cells(block).filter_map(label).min() {
            Some(label) if !blocks.is_wall(block) => {
                Mark::Region(((label - 1) % REGION_SIGNS.len()) as u8)
            }
            _ => Mark::Wall,
        };
        draw(Frame {
            marks: blocks.points().map(mark).collect(),
            numbers: numbers(blocks, |cell| Some(label(cell)?.to_string())),
            ..Frame::default()
        });
        Ok(())
    }
}

pub struct WeightedRoute<'a> {
    weights: Weights<'a>,
    columns: usize,
    /// The least weight of a free cell and the greatest, if there is one.
    range: Option<(f64, f64)>,
    ends: EndCells,
    route: Vec<Point>,
    cost: f64,
}

impl<'a> WeightedRoute<'a> {
    pub const SIGNS: [(&'static str, &'static str); 4] =
        [("#", "wall"), ("S", "start"), ("*", "route"), ("G", "goal")];

    /// The query has weights, and this one `grid`.
    pub fn new(
        searcher: &mut Searcher,
        query: Query<'a>,
        grid: &Grid,
        ends: EndCells,
        route: Vec<Point>,
    ) -> Result<Self, RulesError> {
        let cost = match Question::Distance.answer_type(searcher.rules(), &query)? {
            AnswerType::I32 => least_total::<i32>(searcher, query)?,
            AnswerType::F32 => least_total::<f32>(searcher, query)?,
            _ => least_total::<f64>(searcher, query)?,
        };
        let weights = query.weights.expect("it has weights");
        // One set of weights may serve for all of a query's grids.
        let (cells, first) = (grid.size().cells(), query.only.map_or(0, |(first, _)| first));
        let start = first * cells % weights.cells();
        let weights = weights.slice(start..start + cells);
        let mut scene = Self { weights, columns: grid.columns(), range: None, ends, route, cost };
        let free = grid.size().points().filter_map(|cell| scene.weight(grid, cell));
        let ranges = free.map(|weight| (weight, weight));
        scene.range = ranges.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        Ok(scene)
    }

    /// `None` for a wall.
    fn weight(&self, grid: &Grid, cell: Point) -> Option<f64> {
        let index = cell.row * self.columns + cell.column;
        let weight = match self.weights {
            Weights::U8(weights) => weights[index].into(),
            Weights::U32(weights) => weights[index].into(),
            Weights::F32(weights) => weights[index].into(),
            Weights::F64(weights) => weights[index],
        };
        (grid.is_free(cell) && weight.is_finite()).then_some(weight)
    }

    /// The mean of a block's free cells, unless most are walls.
    fn mean(&self, blocks: Blocks<'_>, block: Point) -> Option<f64> {
        let weights = blocks.cells(block).filter_map(|cell| self.weight(blocks.grid, cell));
        let (sum, free) = weights.fold((0.0, 0), |(sum, free), weight| (sum + weight, free + 1));
        (2 * free >= blocks.area(block)).then(|| sum / free as f64)
    }
}

impl Scene for WeightedRoute<'_> {
    fn caption(&self) -> String {
        let summary = summary(&self.route, &self.ends.goals, "move");
        match self.route.is_empty() {
            true => summary,
            false => format!("{summary}, at a cost of {}", brief(self.cost)),
        }
    }

    fn keys(&self) -> Vec<(Key, String)> {
        let weights = self.range.map(|(least, most)| {
            (Key::Ramp(Mark::Weight), format!("weights {} to {}", brief(least), brief(most)))
        });
        let keys = [
            (Key::Tile(Mark::Wall), "wall"),
            (Key::Route, "a cheapest route"),
            (Key::Start, "start"),
            (Key::Goal, "goal"),
        ];
        weights.into_iter().chain(keys.map(|(key, meaning)| (key, meaning.into()))).collect()
    }

    fn signs(&self) -> Vec<(&'static str, &'static str)> {
        Self::SIGNS.into()
    }

    fn record(
        &self,
        blocks: Blocks<'_>,
        _: &[usize],
        draw: &mut dyn FnMut(Frame),
    ) -> Result<(), RulesError> {
        let means = Vec::from_iter(blocks.points().map(|block| self.mean(blocks, block)));
        // Shades go by rank, so that one huge weight does not make all the others look alike.
        let mut levels = Vec::from_iter(means.iter().flatten().copied());
        levels.sort_unstable_by(f64::total_cmp);
        levels.dedup();
        let shade = |mean: f64| {
            let rank = levels.partition_point(|&level| level < mean);
            Mark::Weight((rank * (BANDS - 1) / (levels.len() - 1).max(1)) as u8)
        };
        let EndCells { starts, goals } = &self.ends;
        let starts = starts.iter().map(|&cell| (blocks.of(cell), 'S'));
        draw(Frame {
            marks: means.iter().map(|mean| mean.map_or(Mark::Wall, shade)).collect(),
            signs: starts.chain(goals.iter().map(|&cell| (blocks.of(cell), 'G'))).collect(),
            numbers: numbers(blocks, |cell| self.weight(blocks.grid, cell).map(brief)),
            route: blocks.along(self.route.iter().copied()),
            ..Frame::default()
        });
        Ok(())
    }
}

/// As the search sums it, in its own type.
fn least_total<T>(searcher: &mut Searcher, query: Query<'_>) -> Result<f64, RulesError>
where
    T: Copy + Default + Into<f64>,
    for<'a> &'a mut [T]: Into<Answers<'a>>,
{
    let mut total = [T::default()];
    searcher.ask(Question::Distance, query, &mut total[..])?;
    Ok(total[0].into())
}

/// A number with at most two decimals or, if that would be long or show nothing, with an exponent.
fn brief(number: f64) -> String {
    if number == 0.0 || (0.01..1e12).contains(&number) {
        ((number * 100.0).round() / 100.0).to_string()
    } else {
        format!("{number:.1e}")
    }
}
