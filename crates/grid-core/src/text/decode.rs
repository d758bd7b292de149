//! Turns a file's bytes into UTF-8 without a byte-order mark.

use std::io::{self, Cursor, Read};

/// Bytes of UTF-16 converted at a time.
const CHUNK: u64 = 1 << 14;

/// UTF-16 is known by its byte-order mark or, without one, by a zero byte in the first character.
pub fn decode<'a>(mut reader: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::with_capacity(3);
    reader.by_ref().take(3).read_to_end(&mut head)?;
    let (mark, unit): (usize, Option<Unit>) = match head[..] {
        [0xef, 0xbb, 0xbf] => (3, None),
        [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
        [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
        [1..=0x7f, 0, ..] => (0, Some(u16::from_le_bytes)),
        [0, 1..=0x7f, ..] => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let bytes = Cursor::new(head.split_off(mark)).chain(reader);
    Ok(match unit {
        None => Box::new(bytes),
        Some(unit) => Box::new(Utf16 { bytes, unit, raw: Vec::new(), text: Cursor::default() }),
    })
}

type Unit = fn([u8; 2]) -> u16;

struct Utf16<R> {
    bytes: R,
    unit: Unit,
    raw: Vec<u8>,
    text: Cursor<String>,
}

impl<R: Read> Utf16<R> {
    fn convert_chunk(&mut self) -> io::Result<()> {
        let ended = (self.bytes.by_ref().take(CHUNK).read_to_end(&mut self.raw)? as u64) < CHUNK;
        let (mut units, odd_byte) = self.raw.as_chunks::<2>();
        // Half of a surrogate pair waits for the other half.
        if let [complete @ .., last] = units
            && !ended
            && (0xd800..0xdc00).contains(&(self.unit)(*last))
        {
            units = complete;
        }
        let decoded = char::decode_utf16(units.iter().map(|&unit| (self.unit)(unit)));
        let mut text: String = decoded.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        if !odd_byte.is_empty() {
            // A tool that appends Ctrl-Z writes one byte, whatever the encoding.
            text.push(if odd_byte == [0x1a] { '\u{1a}' } else { char::REPLACEMENT_CHARACTER });
        }
        let used = 2 * units.len() + odd_byte.len();
        self.raw.drain(..used);
        self.text = Cursor::new(text);
        Ok(())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.convert_chunk()?;
        }
        self.text.read(out)
    }
}
