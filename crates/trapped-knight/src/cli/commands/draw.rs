use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::numbering::Point;
use crate::render::{Dot, Format, Picture, StartMap, Style, Theme, Track};
use crate::sweep::{Done, Shard, Sweep, Value, in_order};
use anyhow::{Context, Result, bail, ensure};

use crate::cli::chosen::Chosen;
use crate::cli::options::Options;
use crate::cli::output::Files;
use crate::cli::sweeping::watched;
use crate::cli::values;

/// Draw a walk, two walks, or a start sweep as a map
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight draw A335844 --mark 'is_prime(n)' -o walk.svg
  trapped-knight draw A316667 --dot 'red=choices == 1' -o forced.png
  trapped-knight draw A316667 --crop 6 --steps 1..60 --theme dark -o centre.png
  trapped-knight draw A330189 --versus as-worded -o explorer.html
  trapped-knight draw --start k --over k=1..301^2 --report last -o map.png")]
pub(crate) struct Args {
    /// The file to write: .svg, .png or .html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The width in pixels, or WIDTHxHEIGHT
    #[arg(long, default_value = "1200", value_parser = size)]
    size: (u32, Option<u32>),
    /// The background
    #[arg(long, default_value = "light", value_parser = ["light", "dark"])]
    theme: String,
    /// A heading for the caption
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Show only the squares within R of the origin, or between the corners X1,Y1,X2,Y2
    #[arg(long, value_name = "R|X1,Y1,X2,Y2", value_parser = crop, allow_hyphen_values = true)]
    crop: Option<(Point, Point)>,
    /// Draw only these steps. Either end may be left out
    #[arg(long, value_name = "A..B", value_parser = steps)]
    steps: Option<RangeInclusive<u64>>,
    /// Tint the squares where this is not 0, such as 'is_prime(n)'
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    mark: Option<String>,
    /// Put a dot on the squares of the path where EXPR is not 0. Repeatable; `none` hides an entry's own
    #[arg(long, value_name = "COLOR=EXPR")]
    dot: Vec<String>,
    /// How many threads a map uses (default: one for each core)
    #[arg(long, value_name = "N", value_parser = values::positive)]
    threads: Option<NonZeroUsize>,
    /// Add a second walk, and mark where they part: an A-number, a rule file or `as-worded`
    #[arg(long, value_name = "WALK")]
    versus: Option<String>,
    #[command(flatten)]
    options: Options,
}

fn size(text: &str) -> Result<(u32, Option<u32>)> {
    // Whatever is too large for a `u32` is refused with the others that are too large.
    let pixels = |text| values::count(text).map(|pixels| u32::try_from(pixels).unwrap_or(u32::MAX));
    let (width, height) =
        text.split_once(['x', 'X']).map_or((text, None), |(width, height)| (width, Some(height)));
    Ok((pixels(width)?, height.map(pixels).transpose()?))
}

fn crop(text: &str) -> Result<(Point, Point)> {
    match text.split(',').map(values::integer).collect::<Result<Vec<_>>>()?[..] {
        [radius] if radius >= 0 => Ok((Point::new(-radius, -radius), Point::new(radius, radius))),
        [x1, y1, x2, y2] => Ok((Point::new(x1, y1), Point::new(x2, y2))),
        _ => bail!("expected a radius, or two corners as X1,Y1,X2,Y2"),
    }
}

fn steps(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").context("expected a range such as 1..100")?;
    let end =
        |text: &str, otherwise| if text.is_empty() { Ok(otherwise) } else { values::count(text) };
    Ok(end(first, 1)?..=end(last, u64::MAX)?)
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let format = self
            .output
            .extension()
            .and_then(|extension| Format::from_extension(extension.to_str()?));
        let format = format.with_context(|| {
            format!("unknown extension in {}: use .svg, .png or .html", self.output.display())
        })?;
        let chosen = self.options.resolve()?;
        let other = self
            .versus
            .as_deref()
            .map(|name| self.options.flags.choose_other(name, &chosen))
            .transpose()?;
        let inputs = chosen.inputs.iter().chain(other.iter().flat_map(|other| &other.inputs));
        let output = Files::reading(inputs.cloned()).claim(Some(&self.output))?;
        let style = self.style(&chosen)?;
        style.check()?;
        let picture = match (chosen.sequence.sweep(), &other) {
            (Some(sweep), None) => {
                ensure!(
                    format != Format::Html,
                    "the explorer shows walks; draw a map as SVG or PNG"
                );
                Picture::of_map(start_map(sweep, self.threads)?)
            }
            (_, Some(other)) => Picture::comparing(
                Track::of_walk(&chosen.name, chosen.setup()?.clone()),
                Track::of_walk(&other.name, other.setup()?.clone()),
            ),
            (None, None) => Picture::of_walk(chosen.setup()?.clone()),
        };
        output.write(|out| Ok(picture.write(format, &style, out)?))
    }

    fn style(&self, chosen: &Chosen) -> Result<Style> {
        let mut style = Style::default();
        (style.width, style.height) = self.size;
        style.theme = if self.theme == "dark" { Theme::Dark } else { Theme::Light };
        let published = chosen.entry.as_ref().filter(|_| chosen.is_published);
        style.title =
            self.title.clone().or(published.map(|entry| format!("{}: {}", entry.id, entry.title)));
        (style.crop, style.steps) = (self.crop, self.steps.clone());
        let scope = chosen.sequence.scope().clone().with_choices();
        style.mark =
            self.mark.as_deref().map(|text| scope.expr(text)).transpose().context("in `mark`")?;
        ensure!(
            style.mark.iter().all(|mark| !mark.describes_a_move() || mark.describes_a_choice()),
            "in `mark`: a mark describes a square, not a move; --dot takes either"
        );
        let own = published
            .filter(|_| self.dot.is_empty() && self.versus.is_none())
            .map_or(&self.dot, |entry| &entry.dots);
        let dots = own.iter().filter(|text| *text != "none").map(|text| Dot::parse(text, &scope));
        style.dots = dots.collect::<Result<_, _>>().context("in `dot`")?;
        let label = chosen.definition.get("print").and(chosen.sequence.columns().first());
        style.label =
            label.filter(|label| !label.describes_a_move() && !label.describes_a_choice()).cloned();
        Ok(style)
    }
}

fn start_map(sweep: &Sweep, threads: Option<NonZeroUsize>) -> Result<StartMap> {
    let template = sweep.template();
    let varies_the_start = (0..sweep.ranges().len()).all(|slot| template.start_uses(slot));
    ensure!(
        varies_the_start && !sweep.is_distinct(),
        "a map needs one walk for each start square, as in `--start k --over k=1..10000`, without --distinct"
    );
    let fits = sweep.walk_count().is_some_and(|walks| walks <= StartMap::MAX_SQUARES);
    ensure!(fits, "too many starts for a map: the limit is {}", StartMap::MAX_SQUARES);
    let mut map = None;
    let records = watched(sweep, Shard::WHOLE, threads, Done::nothing_of(Shard::WHOLE))?;
    for row in sweep.tabulate(in_order(records, Shard::WHOLE)) {
        let row = row?;
        let setup = template.setup(&row.parameters)?;
        let (start, numbering) = (setup.start()?.number, setup.numbering());
        let map = map.get_or_insert_with(|| {
            let (report, rule) = (
                sweep.reports()[0].expr.to_string(),
                setup.starting_at(numbering.first()).to_string(),
            );
            match report.as_str() {
                "last" => StartMap::new(numbering, rule, "last square").with_categories(),
                _ => StartMap::new(numbering, rule, report),
            }
        });
        map.push(start, row.value.get().filter(|_| matches!(row.value, Value::Final(_))))?;
    }
    map.context("the sweep keeps no walk")
}
