//! What an output holds, and whether its file's name says otherwise.

use std::fmt;

use wallfall::format::Format;

/// What the bytes of an output are, as far as it matters to the place they go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Text that comes only when the work is done.
    Total,
    Csv,
    JsonLines,
    Svg,
    /// Raw bytes, which are not for a terminal.
    Binary,
    /// A NumPy array whose shape is known at the start.
    Npy,
    /// A NumPy array whose header is completed at the end. On its way to a stream it is spooled.
    GrowingNpy,
}

impl From<Format> for Content {
    fn from(format: Format) -> Self {
        match format {
            Format::Npy => Self::GrowingNpy,
            Format::Json => Self::JsonLines,
            _ if format.is_binary() => Self::Binary,
            _ => Self::Text,
        }
    }
}

impl Content {
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Binary | Self::Npy | Self::GrowingNpy)
    }

    /// What to ask for, if a name that ends in `extension` promises some other content.
    pub fn advice(self, extension: &str) -> Option<&'static str> {
        Some(match (extension, self) {
            ("csv", Self::Csv)
            | ("jsonl" | "ndjson", Self::JsonLines)
            | ("svg", Self::Svg)
            | ("npy", Self::Npy | Self::GrowingNpy) => return None,
            ("json", Self::JsonLines) => {
                "parse each line by itself, or join them with `jq -s`; the usual name is .jsonl"
            }
            ("png" | "jpg" | "jpeg" | "gif" | "pdf", Self::Svg) => "end the name in .svg",
            ("json" | "jsonl" | "ndjson", _) => {
                "for JSON Lines, use `wallfall solve --print jsonl`, or `--to json` with convert or generate"
            }
            ("npy", Self::Text) => {
                "to get a NumPy array, choose a --print that gives numbers, or leave out any --to"
            }
            ("npy" | "npz" | "pt" | "pth" | "pkl" | "h5" | "hdf5" | "mat" | "safetensors", _) => {
                "for a NumPy array, end the name in .npy and ask for no other format"
            }
            ("csv" | "tsv" | "parquet" | "feather" | "arrow" | "xls" | "xlsx" | "ods", _) => {
                "for a table, use `wallfall solve --print csv`; for a NumPy array, end the name in .npy"
            }
            ("svg" | "png" | "jpg" | "jpeg" | "gif" | "pdf", _) => {
                "to draw a picture, use `wallfall show --svg FILE` or `wallfall grid --svg FILE`"
            }
            ("gz" | "bz2" | "xz" | "zst" | "zip", _) => "to compress it, use a pipe instead of -o",
            _ => return None,
        })
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Text | Self::Total => "plain text",
            Self::Csv => "CSV",
            Self::JsonLines => "JSON Lines",
            Self::Svg => "SVG",
            Self::Binary => "raw bytes",
            Self::Npy | Self::GrowingNpy => "one .npy array",
        })
    }
}
