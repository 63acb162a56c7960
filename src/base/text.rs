//! Turns a file's bytes into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::encoding::DecodingReader;
use quick_xml::events::Event;

/// Decodes text in the encoding that a byte order mark or an XML declaration gives, or else as
/// UTF-8. An error names the first line that is not valid.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<String, String> {
    let (text, encoding, has_errors) = declared(&bytes).decode(&bytes);
    if has_errors {
        let line = text.split('\u{FFFD}').take(1).flat_map(|valid| valid.split('\n')).count();
        return Err(format!("line {line} is not {} text", encoding.name()));
    }
    let Cow::Borrowed(valid) = text else { return Ok(text.into_owned()) };
    // Reuse the buffer, since copying a large map would be slow.
    bytes.drain(..bytes.len() - valid.len());
    String::from_utf8(bytes).map_err(|cause| cause.to_string())
}

fn declared(bytes: &[u8]) -> &'static Encoding {
    let start = bytes[..bytes.len().min(256)].trim_ascii_start();
    let mut reader = Reader::from_reader(DecodingReader::new(start));
    if let Ok(Event::Decl(declaration)) = reader.read_event_into(&mut Vec::new())
        && let Some(encoding) = declaration.encoder()
        && reader.get_ref().encoding() == UTF_8
    {
        // A declaration that reads as UTF-8 is not in UTF-16, whatever it says.
        return encoding.output_encoding();
    }
    reader.get_ref().encoding()
}
