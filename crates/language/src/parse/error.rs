use std::fmt;
use std::ops::Range;

/// How many characters are shown on each side of a mistake.
const CONTEXT: usize = 40;

/// A mistake in a text. It displays as a message above the text, with the place marked.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError {
    message: String,
    span: Range<usize>,
    excerpt: String,
}

impl ParseError {
    pub(super) fn new(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let mut before: Vec<char> = text[..span.start].chars().rev().take(CONTEXT + 1).collect();
        let mut after: Vec<char> = text[span.start..].chars().take(CONTEXT + 1).collect();
        for side in [&mut before, &mut after] {
            if let Some(last) = side.get_mut(CONTEXT) {
                *last = '…';
            }
        }
        let marks = "^".repeat(text[span.clone()].chars().count().clamp(1, CONTEXT));
        let line: String = before.iter().rev().chain(&after).copied().map(visible).collect();
        let excerpt = format!("    {line}\n    {}{marks}", " ".repeat(before.len()));
        Self { message: message.into(), span, excerpt }
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.message, self.excerpt)
    }
}

/// The same as its display, so that it is readable when `main` returns it.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ParseError {}

/// Advice for an unknown `word`: the name that it most likely misspells, or else all the names.
pub fn suggest(word: &str, names: &[&str]) -> String {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    let distance = |name: &str| match strsim::damerau_levenshtein(&word, name) {
        distance if distance <= (word.len() + 1) / 3 => Some(distance),
        distance => (word.len() > 2 && name.contains(&word)).then_some(distance),
    };
    match names.iter().filter_map(|name| Some((distance(name)?, name))).min() {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("the choices are {}", names.join(", ")),
    }
}
