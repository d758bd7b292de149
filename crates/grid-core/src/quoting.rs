//! A user's text in a message.

/// A short, printable quotation of the user's text.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut chars = text.chars();
    let shown = printable(&chars.by_ref().take(LONGEST).collect::<String>());
    match (text.chars().next(), shown.chars().count(), chars.next()) {
        (Some(char::REPLACEMENT_CHARACTER), 1, _) => "bytes that are not UTF-8 or UTF-16".into(),
        (Some(c), 1, _) if !c.is_ascii_graphic() => format!("`{shown}` (U+{:04X})", c as u32),
        (_, _, None) => format!("`{shown}`"),
        (_, _, Some(_)) => format!("`{shown}...`"),
    }
}

/// Replaces, one for one, the characters that a terminal would act on or not show.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        _ if is_space(c) => ' ',
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Zero-width characters and variation selectors neither are cells nor part them.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Whether `c` is a space of any width, or shows as nothing.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}
