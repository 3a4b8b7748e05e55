//! Chooses how to decode an input, from the options and its first bytes.

use super::planes::Planes;
use super::records::{Record, Records};
use super::text::Parser;
use super::{Format, InvalidInput, Note, Problem, ReadOptions, npy};
use crate::base::npy::MAGIC as NPY_MAGIC;
use crate::base::text;

/// Enough bytes that no raw boards would spell text by chance.
const SNIFF_LEN: usize = 24;

pub(super) enum Decoder {
    Undecided,
    Text(Box<Parser>, text::Decoder),
    Records(Records),
    Planes(Planes),
}

impl Decoder {
    /// The decoder for an input that starts with `head`, and how many bytes it is to skip; `None`
    /// if it is too early to tell.
    pub fn choose(
        options: ReadOptions,
        head: &[u8],
        at_end: bool,
    ) -> Result<Option<(Self, usize)>, Box<InvalidInput>> {
        let text = |encoding| Self::Text(Box::new(Parser::new(options)), encoding);
        let refuse = |problem| Err(InvalidInput::at_byte(0, problem));
        let array = || {
            Ok(npy::read_header(options, head, at_end)?.map(|(body, start)| match body {
                npy::Body::Records(records) => (Self::Records(records), start),
                npy::Body::Planes(planes) => (Self::Planes(planes), start),
            }))
        };
        let is_npy = head.starts_with(NPY_MAGIC);
        Ok(Some(match options.format {
            Some(Format::Bin) => (Self::Records(Records::BIN), 0),
            _ if !at_end && !is_npy && NPY_MAGIC.starts_with(head) => return Ok(None),
            Some(Format::Npy) => return array(),
            None if is_npy => return array(),
            Some(expected) if is_npy => {
                return refuse(Problem::WrongFormat { expected, found: Format::Npy });
            }
            None if options.named_bin => match head.first_chunk() {
                None if !at_end => return Ok(None),
                Some(start) if is_board_text(start) => return refuse(Problem::MisnamedText),
                _ => (Self::Records(Records::BIN), 0),
            },
            _ if options.strict => (text(text::Decoder::Utf8), 0),
            _ => match text::Decoder::detect(head, at_end) {
                Some((encoding, mark)) => (text(encoding), mark),
                None => return Ok(None),
            },
        }))
    }

    pub fn notes(&self) -> Vec<Note> {
        match self {
            Self::Text(parser, _) => parser.notes(),
            Self::Records(Records { record: record @ Record::Bits(_), decoded: 1.., .. })
                if !record.is_word() =>
            {
                vec![Note::NarrowItems]
            }
            _ => Vec::new(),
        }
    }
}

fn is_board_text(head: &[u8; SNIFF_LEN]) -> bool {
    let is_made_of = |alphabet: &[u8]| head.iter().all(|byte| alphabet.contains(byte));
    (is_made_of(b".#SMA\r\n") && matches!(head[8], b'\r' | b'\n'))
        || (is_made_of(b".#[\", ") && head.starts_with(b"[\""))
        || (is_made_of(b"0123456789abcdefx\r\n") && head.starts_with(b"0x"))
}
