//! Prints, as CSV, how the knight fares from each of the first 20 squares.

use trapped_knight_rules::Expr;
use trapped_knight_sweep::{Format, Range, RowWriter, Sweep, Template};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut template = Template::default();
    template.start = Some(Expr::parameter(0, "k"));
    let sweep = Sweep::new(template, vec![Range::new("k", 1, 20)])?;
    let mut writer = RowWriter::new(&sweep, Format::Csv, std::io::stdout().lock())?;
    for row in sweep.rows(None)? {
        writer.write(&row?)?;
    }
    Ok(())
}
