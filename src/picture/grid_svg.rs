//! The grid as one self-contained SVG: distances as bands of colour, with the route on top.

use super::grid_picture::Blocks;
use super::{CARD, FAINT, FREE, GridPicture, INK, ROUTE, WALL};
use crate::grid::{Distances, Point};

/// The most blocks on a side, which keeps any picture to a few megabytes.
const MAX_BLOCKS: usize = 1024;
/// The most points in one element. libxml2, which many viewers use, refuses an attribute of 10 MB.
const MAX_POLYLINE: usize = 10_000;
/// In pixels: the longer side of the map, the largest cell, and the smallest that shows a number.
const MAP: f64 = 1024.0;
const LARGEST_CELL: f64 = 44.0;
const NUMBERED_CELL: f64 = 24.0;
const MARGIN: f64 = 26.0;
const NARROWEST: f64 = 520.0;
const FOOTER: f64 = 58.0;

const BANDS: usize = 32;
/// From near to far. All are darker than the route, and lighter than the card.
const RAMP: [[f64; 3]; 4] =
    [[32.0, 165.0, 140.0], [38.0, 118.0, 184.0], [108.0, 82.0, 196.0], [186.0, 68.0, 140.0]];
/// Between bands of colour, walls recede and the cells that are cut off stand out.
const CUT_OFF: &str = "#4a5568";

impl GridPicture<'_> {
    /// An SVG, with any `distances` from the starts as bands of colour under the route.
    #[must_use]
    pub fn svg(&self, distances: Option<&Distances>) -> String {
        draw(self, distances)
    }
}

fn draw(picture: &GridPicture, distances: Option<&Distances>) -> String {
    let (rows, columns) = (picture.grid.rows() as f64, picture.grid.columns() as f64);
    let cell = (MAP / rows.max(columns)).min(LARGEST_CELL);
    // Whole pixels keep the cells even.
    let cell = if cell >= 1.0 { cell.floor() } else { cell };
    let (across, down) = ((columns * cell).ceil(), (rows * cell).ceil());
    let (width, height) = (across.max(NARROWEST) + 2.0 * MARGIN, down + 2.0 * MARGIN + FOOTER);
    let heat = distances.and_then(|map| Some(Heat { map, farthest: map.farthest()?.1 }));

    let (caption, cells, overlay) =
        (picture.caption(), cells(picture, heat), overlay(picture, cell));
    let numbers = heat.filter(|_| cell >= NUMBERED_CELL).map(|heat| numbers(picture, heat, cell));
    let (numbers, legend) = (numbers.unwrap_or_default(), heat.map(legend).unwrap_or_default());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif">
<title>A {rows}x{columns} grid: {caption}</title>
<rect width="{width}" height="{height}" rx="16" fill="{CARD}"/>
<g transform="translate({} {MARGIN})">
<g transform="scale({cell})" fill="none">
{cells}{overlay}</g>
{numbers}<rect x="-.5" y="-.5" width="{}" height="{}" fill="none" stroke="{CUT_OFF}"/>
</g>
<g transform="translate({MARGIN} {})" font-size="13" fill="{FAINT}">
<text y="30" font-size="16" fill="{INK}">{caption}</text>
{legend}</g>
</svg>
"##,
        ((width - across) / 2.0).floor(),
        across + 1.0,
        down + 1.0,
        MARGIN + down,
    )
}

#[derive(Clone, Copy)]
struct Heat<'a> {
    map: &'a Distances,
    farthest: u32,
}

impl Heat<'_> {
    fn band(self, distance: u32) -> usize {
        (u64::from(distance) * (BANDS as u64 - 1) / u64::from(self.farthest.max(1))) as usize
    }
}

fn colour(band: usize) -> String {
    let along = (band * (RAMP.len() - 1)) as f64 / BANDS as f64;
    let (from, to) = (RAMP[along as usize], RAMP[along as usize + 1]);
    let [red, green, blue] = [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * along.fract()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One path for each colour, with a stroke for each run of blocks in a row.
fn cells(picture: &GridPicture, heat: Option<Heat>) -> String {
    let grid = picture.grid;
    let size = grid.rows().max(grid.columns()).div_ceil(MAX_BLOCKS);
    let blocks = Blocks { grid, height: size, width: size };
    let (free, wall) = if heat.is_some() { (CUT_OFF, CARD) } else { (FREE, WALL) };
    let colours = (0..BANDS).map(colour).chain([free.into(), wall.into()]);
    let paint = |block| {
        let nearest = |heat: Heat| {
            blocks.cells(block).filter_map(|cell| heat.map.get(cell)).min().map(|d| heat.band(d))
        };
        if blocks.is_wall(block) { BANDS + 1 } else { heat.and_then(nearest).unwrap_or(BANDS) }
    };

    // Each path remembers where its pen is, since relative moves are shorter to write.
    let mut paths = vec![(String::new(), (0, 0)); BANDS + 2];
    for row in 0..blocks.rows() {
        let line: Vec<_> = (0..blocks.columns()).map(|at| paint(Point::new(row, at))).collect();
        let mut left = 0;
        for run in line.chunk_by(usize::eq) {
            let (path, (x, y)) = &mut paths[run[0]];
            *path += &format!("m{} {}h{}", left as isize - *x as isize, row - *y, run.len());
            left += run.len();
            (*x, *y) = (left, row);
        }
    }
    let strokes: String = colours
        .zip(paths)
        .filter(|(colour, (path, _))| colour != CARD && !path.is_empty())
        .map(|(colour, (path, _))| format!("<path stroke=\"{colour}\" d=\"M0 .5{path}\"/>\n"))
        .collect();
    format!("<g transform=\"scale({size})\" shape-rendering=\"crispEdges\">\n{strokes}</g>\n")
}

/// The route and its ends, in units of cells.
fn overlay(picture: &GridPicture, cell: f64) -> String {
    // Leave out what would be under a pixel from the point before it.
    let pixel = (1.0 / cell).ceil() as usize;
    let mut route = picture.route.to_vec();
    route.dedup_by_key(|point| (point.row / pixel, point.column / pixel));
    if route.len() > MAX_POLYLINE {
        route = corners(&route);
    }
    let lines = polylines(&route);

    let (stroke, radius) = ((2.0 / cell).max(0.12), (7.0 / cell).max(0.36));
    let starts = rings(picture.starts, ROUTE, radius, stroke);
    let goals = rings(picture.goals, INK, radius, stroke);
    format!(
        r#"<g transform="translate(.5 .5)" stroke-width="{stroke:.2}" stroke-linejoin="round">
{lines}{starts}{goals}</g>
"#
    )
}

/// A ring around each lone cell, and one outline around each group of cells that touch.
fn rings(cells: &[Point], colour: &str, radius: f64, stroke: f64) -> String {
    let mut marked = cells.to_vec();
    marked.sort_unstable();
    marked.dedup();
    let (mut circles, mut links) = (String::new(), Vec::new());
    for &Point { row, column } in &marked {
        let touches = |&(down, right): &(isize, isize)| {
            let near = Point::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            marked.binary_search(&near).is_ok()
        };
        let onward = [(0, 1), (1, -1), (1, 0), (1, 1)];
        if !onward.iter().any(|&(down, right)| touches(&(down, right)) || touches(&(-down, -right)))
        {
            circles += &format!(
                "<circle cx=\"{column}\" cy=\"{row}\" r=\"{radius:.2}\" fill=\"{CARD}\" stroke=\"{colour}\"/>\n"
            );
        }
        let link = |(down, right)| format!("M{column} {row}l{right} {down}");
        links.extend(onward.into_iter().filter(touches).map(link));
    }
    // A wide stroke under a narrower one leaves only the outline of the whole.
    let layer = |colour: &str, width: f64| -> String {
        let path = |links: &[String]| {
            let data = links.concat();
            format!(
                "<path stroke=\"{colour}\" stroke-width=\"{width:.2}\" stroke-linecap=\"round\" d=\"{data}\"/>\n"
            )
        };
        links.chunks(MAX_POLYLINE).map(path).collect()
    };
    layer(colour, 2.0 * radius + stroke) + &layer(CARD, 2.0 * radius - stroke) + &circles
}

/// The ends of a route and the points where it turns, which draw the same line.
fn corners(route: &[Point]) -> Vec<Point> {
    let step = |from: Point, to: Point| {
        (to.row.wrapping_sub(from.row), to.column.wrapping_sub(from.column))
    };
    let turns = route.array_windows().filter(|&&[a, b, c]| step(a, b) != step(b, c));
    let turns = turns.map(|[_, corner, _]| corner);
    route.first().into_iter().chain(turns).chain(route.last()).copied().collect()
}

/// The route in as many parts as it needs. Each starts where the one before ends.
fn polylines(route: &[Point]) -> String {
    let polyline = |start: usize| {
        let part = route[start..].iter().take(MAX_POLYLINE);
        let points: String = part.map(|at| format!("{},{} ", at.column, at.row)).collect();
        format!("<polyline stroke=\"{ROUTE}\" points=\"{points}\"/>\n")
    };
    (0..route.len().max(2) - 1).step_by(MAX_POLYLINE - 1).map(polyline).collect()
}

fn numbers(picture: &GridPicture, heat: Heat, cell: f64) -> String {
    let size = 0.4 * cell;
    let label = |at: Point| {
        let (x, y) = ((at.column as f64 + 0.5) * cell, (at.row as f64 + 0.64) * cell);
        Some(format!("<text x=\"{x:.1}\" y=\"{y:.1}\">{}</text>\n", heat.map.get(at)?))
    };
    let labels: String = picture.grid.size().points().filter_map(label).collect();
    format!(
        r#"<g font-size="{size:.1}" text-anchor="middle" fill="{INK}" stroke="{CARD}" stroke-width="5" stroke-linejoin="round" paint-order="stroke">
{labels}</g>
"#
    )
}

fn legend(heat: Heat) -> String {
    let swatch = |x: usize, width: usize, fill: &str| {
        format!("<rect x=\"{x}\" y=\"44\" width=\"{width}\" height=\"12\" fill=\"{fill}\"/>")
    };
    let text = |x: usize, words: &str| format!("<text x=\"{x}\" y=\"55\">{words}</text>\n");
    let ramp: String = (0..BANDS).map(|band| swatch(14 + 5 * band, 5, &colour(band))).collect();
    let farthest = format!("{} from the start", heat.farthest);
    [text(0, "0"), ramp, text(180, &farthest), swatch(360, 12, CUT_OFF), text(378, "out of reach")]
        .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(route: &[Point]) -> Vec<Vec<String>> {
        let grid = &".".parse().unwrap();
        let svg = overlay(&GridPicture { grid, starts: &[], goals: &[], route, falls: false }, 1.0);
        let points = |rest: &str| {
            rest.split('"').next().unwrap().split_whitespace().map(String::from).collect()
        };
        svg.split("points=\"").skip(1).map(points).collect()
    }

    #[test]
    fn cells_that_touch_share_one_outline() {
        let cells = [(0, 1), (0, 2), (1, 0), (5, 6)].map(Point::from);
        let svg = rings(&cells, INK, 0.5, 0.1);
        assert_eq!(svg.matches("<circle").count(), 1);
        assert!(svg.contains(r#"<circle cx="6" cy="5""#), "{svg}");
        assert_eq!(svg.matches(r#"d="M1 0l1 0M1 0l-1 1""#).count(), 2, "{svg}");
    }

    #[test]
    fn a_long_route_is_drawn_by_its_corners_in_parts_that_join() {
        let straight: Vec<_> = (0..20_000).map(|column| Point::new(0, column)).collect();
        assert_eq!(parts(&straight), [["0,0", "19999,0"]]);

        let zigzag: Vec<_> = (0..20_000).map(|column| Point::new(column % 2, column)).collect();
        let ends = |part: &Vec<String>| format!("{} to {}", part[0], part[part.len() - 1]);
        let ends: Vec<_> = parts(&zigzag).iter().map(ends).collect();
        assert_eq!(ends, ["0,0 to 9999,1", "9999,1 to 19998,0", "19998,0 to 19999,1"]);
    }
}
