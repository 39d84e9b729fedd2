//! Breaking text into lines.

use super::Font;

impl Font {
    /// Breaks a text at spaces into at most `max_lines`, and ends it with `…` if it is cut.
    pub(crate) fn wrap(&self, text: &str, size: f64, width: f64, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() && lines.len() < max_lines {
            let mut used = 0.0;
            let overflow = rest.char_indices().skip(1).find(|&(_, c)| {
                used += self.width(c.encode_utf8(&mut [0; 4]), size);
                used > width - 2.0 * size
            });
            let end = overflow.map_or(rest.len(), |(end, _)| rest[..end].rfind(' ').unwrap_or(end));
            let is_cut = end < rest.len() && lines.len() + 1 == max_lines;
            lines.push(format!("{}{}", &rest[..end], if is_cut { "…" } else { "" }));
            rest = rest[end..].trim_start();
        }
        lines
    }
}
