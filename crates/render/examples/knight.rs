//! Writes a PNG of the classic trapped knight to standard output.

use trapped_knight_render::{Format, Picture, RenderError, Style};
use trapped_knight_walker::Setup;

fn main() -> Result<(), RenderError> {
    Picture::of_walk(Setup::default()).write(
        Format::Png,
        &Style::default(),
        std::io::stdout().lock(),
    )
}
