//! A route and its ends, as SVG to lay over a grid.

use super::{CARD, INK, ROUTE};
use crate::grid::Point;

/// The most points in one element. libxml2, which many viewers use, refuses an attribute of 10 MB.
const MAX_POLYLINE: usize = 10_000;

/// The route and its ends, in units of cells, which are `cell` pixels wide.
pub fn overlay(route: &[Point], [starts, goals]: [&[Point]; 2], cell: f64) -> String {
    // Leave out what would be under a pixel from the point before it.
    let pixel = (1.0 / cell).ceil() as usize;
    let mut route = route.to_vec();
    route.dedup_by_key(|point| (point.row / pixel, point.column / pixel));
    if route.len() > MAX_POLYLINE {
        route = corners(&route);
    }
    let lines = polylines(&route);

    let (stroke, radius) = ((2.0 / cell).max(0.12), (7.0 / cell).max(0.36));
    let starts = rings(starts, ROUTE, radius, stroke);
    let goals = rings(goals, INK, radius, stroke);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(route: &[Point]) -> Vec<Vec<String>> {
        let svg = overlay(route, [&[], &[]], 1.0);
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
