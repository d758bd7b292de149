//! Finds words in source code, as far as all our languages agree on what a word is.

/// What follows one of these is declared in the file itself.
const DECLARING: [&str; 4] = ["class", "enum", "interface", "record"];

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// What stands before and after each place where `word` stands whole.
fn around<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let places = code.match_indices(word).map(|(at, _)| (&code[..at], &code[at + word.len()..]));
    places.filter(|(before, after)| !before.ends_with(is_in_word) && !after.starts_with(is_in_word))
}

/// Whether the code uses a word that it does not declare.
pub(super) fn holds(code: &str, word: &str) -> bool {
    let declares = |before: &str| DECLARING.iter().any(|own| before.trim_end().ends_with(own));
    !word.is_empty()
        && around(code, word).next().is_some()
        && !around(code, word).any(|(before, _)| declares(before))
}

pub(super) fn defines_main(code: &str) -> bool {
    around(code, "main").any(|(before, after)| {
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_in_string = line.replace("'\"'", "").matches('"').count() % 2 == 1;
        !is_in_string && after.trim_start().starts_with('(')
    })
}

/// The lines with one of the `keywords`. A language without those names its files anywhere.
pub(super) fn imports(code: &str, keywords: &[&str]) -> String {
    let is_import = |line: &&str| {
        keywords.is_empty() || keywords.iter().any(|keyword| around(line, keyword).next().is_some())
    };
    code.lines().filter(is_import).collect::<Vec<_>>().join("\n")
}

/// Python's docstrings count as comments. A comment's sign within a string does not.
pub(super) fn without_comments(text: &str, line_comment: &str) -> String {
    let block = if line_comment == "#" { ("\"\"\"", "\"\"\"") } else { ("/*", "*/") };
    let mut code = String::new();
    let mut quote = None;
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let comment = [(line_comment, "\n"), block].into_iter().find_map(|(opening, closing)| {
            let inside = rest.strip_prefix(opening).filter(|_| quote.is_none())?;
            Some(inside.split_once(closing).map_or("", |(_, after)| after))
        });
        if let Some(after) = comment {
            code.push('\n');
            rest = after;
            continue;
        }
        quote = match c {
            '\n' => None,
            '"' | '\'' if quote.is_none() => Some(c),
            _ => quote.filter(|&opening| opening != c),
        };
        code.push(c);
        rest = &rest[c.len_utf8()..];
    }
    code
}
