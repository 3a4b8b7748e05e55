//! The grid as one self-contained SVG: distances as bands of colour, with the route on top.

use super::blocks::Blocks;
use super::overlay::overlay;
use super::svg::{BANDS, MARGIN, Map, Ramp, Runs, head};
use super::{CARD, CUT_OFF, FAINT, FREE, GridPicture, INK, WALL};
use crate::grid::{Distances, Point};

/// The most blocks on a side, which keeps any picture to a few megabytes.
const MAX_BLOCKS: usize = 1024;
const FOOTER: f64 = 58.0;

/// From near to far. All are darker than the route, and lighter than the card.
const RAMP: Ramp = Ramp([[32, 165, 140], [38, 118, 184], [108, 82, 196], [186, 68, 140]]);

impl GridPicture<'_> {
    /// An SVG, with any `distances` from the starts as bands of colour under the route.
    #[must_use]
    pub fn svg(&self, distances: Option<&Distances>) -> String {
        draw(self, distances)
    }
}

fn draw(picture: &GridPicture, distances: Option<&Distances>) -> String {
    let map @ Map { cell, across, down, width } =
        Map::new(picture.grid.rows(), picture.grid.columns());
    let height = down + 2.0 * MARGIN + FOOTER;
    let heat = distances.and_then(|map| Some(Heat { map, farthest: map.farthest()?.1 }));

    let caption = picture.caption();
    let head = head(width, height, &format!("A {} grid: {caption}", picture.grid.size()));
    let cells = cells(picture, heat);
    let overlay = overlay(picture.route, [picture.starts, picture.goals], cell);
    let numbers = heat.filter(|_| map.fits_numbers()).map(|heat| numbers(picture, heat, cell));
    let (numbers, legend) = (numbers.unwrap_or_default(), heat.map(legend).unwrap_or_default());
    format!(
        r##"{head}<rect width="{width}" height="{height}" rx="16" fill="{CARD}"/>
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
        map.left(),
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

/// One path for each colour, with a stroke for each run of blocks in a row.
fn cells(picture: &GridPicture, heat: Option<Heat>) -> String {
    let grid = picture.grid;
    let size = grid.rows().max(grid.columns()).div_ceil(MAX_BLOCKS);
    let blocks = Blocks { grid, height: size, width: size };
    let (free, wall) = if heat.is_some() { (CUT_OFF, CARD) } else { (FREE, WALL) };
    let colours = (0..BANDS).map(|band| RAMP.colour(band)).chain([free.into(), wall.into()]);
    let paint = |block| {
        let nearest = |heat: Heat| {
            blocks.cells(block).filter_map(|cell| heat.map.get(cell)).min().map(|d| heat.band(d))
        };
        if blocks.is_wall(block) { BANDS + 1 } else { heat.and_then(nearest).unwrap_or(BANDS) }
    };

    let mut paths = vec![Runs::default(); BANDS + 2];
    blocks.points().for_each(|block| paths[paint(block)].add(block));
    let strokes: String = colours
        .zip(paths)
        .filter(|(colour, path)| colour != CARD && !path.is_empty())
        .map(|(colour, path)| format!("<path stroke=\"{colour}\" d=\"{path}\"/>\n"))
        .collect();
    format!("<g transform=\"scale({size})\" shape-rendering=\"crispEdges\">\n{strokes}</g>\n")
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
    let ramp: String =
        (0..BANDS).map(|band| swatch(14 + 5 * band, 5, &RAMP.colour(band))).collect();
    let farthest = format!("{} from the start", heat.farthest);
    [text(0, "0"), ramp, text(180, &farthest), swatch(360, 12, CUT_OFF), text(378, "out of reach")]
        .concat()
}
