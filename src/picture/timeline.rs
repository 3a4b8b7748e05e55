//! Animation by CSS alone. Everything runs in one loop, and stops for those who ask for less motion.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

/// Elements change places this many milliseconds early. A screen is often drawn at a whole tenth of a
/// second, and would then catch both the one that goes and the one that comes.
const OFF_BEAT: u32 = 5;

/// The keyframes of one picture.
pub struct Timeline {
    /// Of one loop, in seconds. It is written to a tenth.
    length: f32,
    tracks: Vec<String>,
    /// For how many milliseconds elements are shown. Those with the same share their keyframes.
    lifetimes: BTreeSet<u32>,
}

/// The value of a property through the loop.
pub struct Track {
    property: &'static str,
    stops: Vec<(f32, String)>,
}

impl Track {
    pub fn new(property: &'static str, first: impl ToString) -> Self {
        Self { property, stops: vec![(0.0, first.to_string())] }
    }

    /// Goes to `value` between two times, in seconds.
    pub fn change(&mut self, (from, to): (f32, f32), value: impl ToString) {
        let value = value.to_string();
        if let Some((_, before)) = self.stops.last().cloned().filter(|(_, before)| *before != value)
        {
            self.stops.extend([(from, before), (to, value)]);
        }
    }

    pub fn changes(&self) -> bool {
        self.stops.len() > 1
    }
}

impl Timeline {
    pub fn new(length: f32) -> Self {
        Self { length, tracks: Vec::new(), lifetimes: BTreeSet::new() }
    }

    /// The attributes that make an element follow `track`.
    pub fn animate(&mut self, Track { property, mut stops }: Track) -> String {
        stops.extend(stops.last().map(|(_, last)| (self.length, last.clone())));
        let stop = |(time, value): &(f32, String)| {
            format!("{:.2}%{{{property}:{value}}}", 100.0 * time / self.length)
        };
        let name = format!("k{}", self.tracks.len());
        let stops: String = stops.iter().map(stop).collect();
        self.tracks.push(format!("@keyframes {name}{{{stops}}}\n"));
        format!(r#" class="a" style="animation-name:{name}""#)
    }

    /// The attributes that show an element for only some milliseconds of the loop. In a still
    /// picture it shows if it lasts to the end.
    pub fn show(&mut self, during: Range<u32>) -> String {
        let length = self.milliseconds();
        let lifetime = during.end - during.start;
        if lifetime == length {
            return String::new();
        }
        self.lifetimes.insert(lifetime);
        let still = if during.end == length { "" } else { r#" visibility="hidden""# };
        // As if it had begun in the loop before, since until it begins the still would show.
        let lead = length - during.start + OFF_BEAT;
        format!(
            r#" class="a s" style="animation-name:s{lifetime};animation-delay:-{lead}ms"{still}"#
        )
    }

    pub fn milliseconds(&self) -> u32 {
        (self.length * 10.0).round() as u32 * 100
    }

    pub fn style(&self) -> String {
        let mut style = format!(
            "<style>\n.a{{animation:{:.1}s ease-in-out infinite}}\n\
             @media (prefers-reduced-motion:reduce){{.a{{animation:none!important}}}}\n{}",
            self.length,
            self.tracks.concat()
        );
        if !self.lifetimes.is_empty() {
            style += ".s{animation-timing-function:step-end}\n";
        }
        for &lifetime in &self.lifetimes {
            // Rounded up, so that nothing blinks between one element and the next.
            let percent = (1e6 * f64::from(lifetime) / f64::from(self.milliseconds())).ceil() / 1e4;
            let stops = format!("0%{{visibility:visible}}{percent}%,to{{visibility:hidden}}");
            _ = writeln!(style, "@keyframes s{lifetime}{{{stops}}}");
        }
        style + "</style>\n"
    }
}
