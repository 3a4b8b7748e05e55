//! Sorts the flags of `wallfall grid` under headings, and keeps `-h` to a screen.

use clap::Arg;

/// Each heading's flags, with the line that `-h` has for each. It leaves out those with none.
const HEADINGS: [(&str, &[(&str, &str)]); 6] = [
    (
        "Answer",
        &[
            ("print", "What to print"),
            ("plus", "Add N to a distance"),
            ("none", "What to print if there is no route"),
            ("answer", "What to print if there is, with {distance} or {moves}"),
            ("check-route", "Say whether FILE holds a best route"),
            ("output", "Write to FILE; NAME.npy is an array"),
            ("svg", "Also draw the search"),
            ("play", ""),
        ],
    ),
    (
        "Cells",
        &[
            ("open", "The free characters, or a number [default: .]"),
            ("wall", "Or else the walls"),
            ("start", "ROW,COLUMN, a mark or a side [default: top left]"),
            ("goal", "The same [default: bottom right]"),
            ("weights", "A cell's number is the cost of entering it"),
            ("weight", ""),
            ("no-margin", ""),
        ],
    ),
    (
        "Moves",
        &[
            ("moves", "4, 8, knight, stay, or pairs DOWN,RIGHT [default: 4]"),
            ("diagonals", ""),
            ("cost", ""),
        ],
    ),
    (
        "Walls that move",
        &[
            ("fall", "Walls drop a row after each move"),
            ("drift", "Walls that move so far each second"),
            ("wrap", ""),
            ("spread", "Walls that spread, as fire does"),
            ("safe", ""),
            ("frames", ""),
            ("timing", ""),
            ("depart", ""),
        ],
    ),
    (
        "Layout of the file",
        &[
            ("batch", "Read many grids"),
            ("skip-lines", ""),
            ("skip-columns", ""),
            ("separator", ""),
            ("strict", ""),
        ],
    ),
    ("Scenarios", &[("scen", ""), ("check", "")]),
];

/// Any other argument is left as it is.
pub fn arrange(argument: Arg) -> Arg {
    let flags =
        HEADINGS.iter().flat_map(|(heading, flags)| flags.iter().map(move |flag| (heading, flag)));
    let found = flags.enumerate().find(|(_, (_, (name, _)))| argument.get_long() == Some(name));
    let Some((order, (heading, (_, brief)))) = found else { return argument };
    let argument = argument.help_heading(heading).display_order(order);
    let full = argument.get_long_help().or(argument.get_help()).cloned().unwrap_or_default();
    if brief.is_empty() {
        argument.hide_short_help(true)
    } else {
        argument.long_help(full).help(brief)
    }
}
