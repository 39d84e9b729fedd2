//! The tables and lists that a file's opening holds, and the ways to read each.

use super::columns::{self, Pick, SAMPLED_ROWS, Sample};
use super::layout::{Layout, Rows, Shape, Use, is_a_sentence, is_numbered_heading};
use super::lines::Line;
use super::run::{self, Run};
use super::table::{self, Table};
use super::terms::{Selection, Terms};
use super::text::{
    self, Labelled, OPENERS, content, cuts, is_padding, labelled, tidy, uncommented,
};
use super::{Format, Hints, Problem, ReadError};
use crate::ANumber;

/// Even lines with no more numbers than this may as well be a table as a list.
const NARROW: usize = 4;
/// A line in brackets with more numbers than this is a list of its own, unless many more are like it.
const WIDE: usize = 8;
/// So many lines are looked at for a second row, and for a heading.
const NEARBY: usize = 3;
/// No more tables and lists than this are tried.
const MAX_BLOCKS: usize = 20;

/// One way to read one table or list.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// The position of its first line in the opening.
    pub(super) start: usize,
    /// The line that names its columns.
    pub(super) heading: Option<u64>,
    pub(super) layout: Layout,
    pub(super) selection: Selection,
    pub(super) format: Format,
    /// Whether nothing in the file says that these are the terms.
    pub(super) is_guess: bool,
    /// The headings or numbers of the selected columns, if there was a choice of them.
    pub(super) columns: Vec<String>,
}

impl Reading {
    /// What takes its rows. `before` are the lines above it, the last of which may be dots.
    pub(super) fn terms(&self, before: &[Line], hints: &Hints) -> Terms {
        let mut terms = Terms::new(self.selection.clone(), hints);
        let above = before.iter().rfind(|line| !content(&line.text).is_empty());
        if above.is_some_and(|line| is_padding(&line.text) && text::has_ellipsis(&line.text)) {
            terms.leave_a_gap();
        }
        terms
    }
}

/// Some lines that are one table or one list.
#[derive(Default)]
pub(super) struct Block {
    /// Likeliest first.
    pub(super) readings: Vec<Reading>,
    /// What its columns or its list can be called.
    pub(super) labels: Vec<String>,
    pub(super) first_line: u64,
    /// The position after its last line in the opening.
    end: usize,
    numbers: usize,
}

/// Every block, the largest first.
pub(super) fn blocks(lines: &[Line], hints: &Hints) -> Result<Vec<Block>, ReadError> {
    let mut blocks = Vec::new();
    let mut asides = Vec::new();
    let mut start = 0;
    while start < lines.len() && blocks.len() < MAX_BLOCKS {
        let line = &lines[start];
        let block =
            Place { lines, start, hints }.block().map_err(|problem| problem.at(line.number))?;
        let Some(block) = block else {
            start += 1;
            continue;
        };
        start = block.end;
        // A line such as `start = 1` or `>>> walk(9)` holds the terms only if nothing else does.
        let is_an_aside = block.numbers < 3 && line.text.contains(char::is_alphabetic);
        if is_an_aside { asides.push(block) } else { blocks.push(block) }
    }
    blocks.extend(asides.pop().filter(|_| blocks.is_empty()));
    blocks.sort_by_key(|block| std::cmp::Reverse(block.numbers));
    Ok(blocks)
}

/// A line at which a block may begin.
#[derive(Clone, Copy)]
struct Place<'a> {
    lines: &'a [Line],
    start: usize,
    hints: &'a Hints,
}

/// A layout, with its first rows.
struct Sampled {
    layout: Layout,
    sample: Sample,
    heading: Option<u64>,
    end: usize,
    is_even: bool,
}

impl<'a> Place<'a> {
    fn text(self) -> &'a str {
        &self.lines[self.start].text
    }

    fn following(self) -> impl Iterator<Item = &'a Line> {
        self.lines[self.start + 1..].iter().filter(|line| !is_padding(&line.text))
    }

    fn is_named_as_a_bfile(self) -> bool {
        self.hints.file_name.as_deref().and_then(ANumber::from_bfile_name).is_some()
    }

    /// Whether the line is a name with one number, such as `start = 1`, that the next does not go on from.
    fn is_a_setting(self) -> bool {
        let Labelled { label, rest } = labelled(uncommented(self.text()));
        !label.is_empty()
            && cuts(rest).nth(1).is_none()
            && !goes_on(rest)
            && self.following().next().is_some()
    }

    fn block(self) -> Result<Option<Block>, Problem> {
        if cuts(content(self.text())).next().is_none() || is_numbered_heading(self.text()) {
            return Ok(None);
        }
        let wants_a_list = self.hints.format == Some(Format::List);
        let table = self.table().filter(|_| !wants_a_list);
        let is_wider = |groups: &Sampled| {
            table.as_ref().is_none_or(|table| table.layout.width() > groups.layout.width())
        };
        let groups = self.groups().filter(|groups| !wants_a_list && is_wider(groups));
        let mut block = Block { first_line: self.lines[self.start].number, ..Block::default() };
        for grid in groups.iter().chain(&table) {
            self.add_columns(grid, &mut block)?;
        }
        let is_indexed = |grid: &Sampled| {
            grid.layout.width() > 1 && grid.sample.rows.len() > 1 && grid.sample.mostly_counts(0)
        };
        let may_be_a_list = matches!(self.hints.format, None | Some(Format::List))
            && !groups.iter().chain(&table).any(is_indexed);
        if let Some(list) = self.list().filter(|_| may_be_a_list) {
            let is_doubtful = |grid: &Sampled| {
                let width = grid.layout.width();
                grid.heading.is_some()
                    || grid.is_even && (2..=NARROW).contains(&width) && grid.sample.rows.len() > 1
            };
            let is_guess = groups.is_some() || table.as_ref().is_some_and(is_doubtful);
            // What the file says of its columns counts for more than that it could be a list.
            let sure = block.readings.iter().take_while(|reading| !reading.is_guess).count();
            let reading = self.reading(
                &list,
                Pick { selection: Selection::of(vec![0]), is_guess },
                Format::List,
            );
            let heading = table.as_ref().and_then(|table| table.heading);
            block.readings.insert(sure, Reading { heading, ..reading });
            if block.labels.is_empty() {
                let label = list.layout.label.as_deref().map(text::name_in);
                block.labels.push(label.unwrap_or(format!("line {}", block.first_line)));
            }
            block.end = block.end.max(list.end);
        }
        self.add_one_pair(&mut block);
        if block.readings.is_empty() && block.labels.is_empty() {
            return Ok(None);
        }
        let texts = self.lines[self.start..block.end].iter().map(|line| content(&line.text));
        block.numbers =
            texts.map(|text| cuts(labelled(text).rest).take(10_000).count()).sum::<usize>();
        block.numbers +=
            usize::from(groups.is_some() || table.is_some_and(|table| table.sample.rows.len() > 1));
        Ok(Some(block))
    }

    /// The table that begins here, if a second row, a heading or the hints show that there is one.
    fn table(self) -> Option<Sampled> {
        let text = self.text();
        let has_a_heading = self.heading(table::delimited_width(text)).is_some();
        let table = Table::beginning_with(text, has_a_heading)?;
        let width = table.width();
        let heading = self.heading(width).filter(|_| !matches!(table, Table::Json(_)));
        let like_it =
            self.following().take(NEARBY).filter(|line| table.cells(&line.text).is_some()).count();
        let is_plain_pair = width == 2 && table.is_plain() && !text.contains(',');
        let is_told = match self.hints.format {
            Some(Format::BFile | Format::Table | Format::Points) => {
                text::number(content(text)).is_some()
            }
            _ => {
                is_plain_pair
                    && self.is_named_as_a_bfile()
                    && self.following().all(|line| cuts(&line.text).nth(2).is_none())
                    && self.following().count() != 1
            }
        };
        let is_headed = heading.is_some()
            && width > 1
            && (text::words(text).is_empty() || matches!(table, Table::Delimited { .. }));
        let is_a_list = width == 1 && table.is_plain() && self.hints.format != Some(Format::BFile)
            || run::counter_of(content(text)).is_some()
                && !self
                    .following()
                    .take(1)
                    .any(|line| run::counter_of(content(&line.text)) == Some(2) && width > 2)
            || width > WIDE
                && like_it < NEARBY
                && content(text).starts_with(OPENERS)
                && !matches!(table, Table::Json(_));
        let is_shown = like_it > 0
            || is_told
            || is_headed
            || matches!(table, Table::Json(_)) && width > 1 && !text.contains('[');
        if is_a_list || !is_shown {
            return None;
        }
        let names = table.names_in_a_row();
        let mut sampled = self.sampled(Layout::new(Shape::Table(table), "", text), names)?;
        if let Some(Heading { line, names, .. }) = heading {
            sampled.heading = Some(line);
            sampled.sample.names = names;
            sampled.sample.has_a_heading = true;
        }
        // pandas names a lone column beneath it, and begins each row with a count.
        if width == 2 && self.following().any(|line| line.text.contains("dtype: ")) {
            sampled.sample.names = vec![String::new(), "value".to_owned()];
        }
        Some(sampled)
    }

    /// The line above that best names so many columns. A row of units may stand between.
    fn heading(self, width: usize) -> Option<Heading> {
        let above = self.lines[..self.start].iter().rev().filter(|line| !is_padding(&line.text));
        let headings =
            above.take(NEARBY).map_while(|line| {
                let names = table::names_over(&line.text, self.text(), width)?;
                let has_numbers = names.iter().any(|name| text::number(name) == Some(name));
                let unknown =
                    names.iter().filter(|name| !columns::is_known(name, self.hints)).count();
                let is_a_title = content(&line.text).ends_with(':');
                (!has_numbers && !is_a_title || is_numbered_heading(&line.text))
                    .then_some(Heading { line: line.number, names, unknown })
            });
        headings.min_by_key(|heading| heading.unknown)
    }

    /// The run of groups that begins here, with or without a label.
    fn groups(self) -> Option<Sampled> {
        let whole = Some(uncommented(self.text())).filter(|_| !self.is_a_setting())?;
        let readings = [Labelled { label: "", rest: whole }, labelled(whole)];
        readings.into_iter().find_map(|Labelled { label, rest }| {
            let more = self.lines[self.start + 1..]
                .iter()
                .take(2 * WIDE + 4)
                .map(|line| uncommented(&line.text));
            let text: String =
                [rest].into_iter().chain(more).map(|text| format!("{text:.400} ")).collect();
            let run = Run::of_groups(&text)?;
            // A greeting with a number in it must not pass for the first group.
            let comes_again = |word: &String| text.matches(word.as_str()).count() > 1;
            let has_a_group = cuts(rest).nth(run.width() - 1).is_some() || goes_on(rest);
            if !has_a_group
                || !text::words(&run::unwrapped(cuts(rest).next()?.gap)).iter().all(comes_again)
            {
                return None;
            }
            let names = run.names.clone();
            let sampled = self.sampled(Layout::new(Shape::Run(run), label, rest), names)?;
            let is_marked_off = text
                .contains(|c: char| !c.is_ascii_digit() && !" \t,-−".contains(c))
                || cuts(rest).nth(3).is_some();
            let is_convincing = sampled.is_even || sampled.sample.begins_to_count();
            (sampled.sample.rows.len() > 1 && is_marked_off && is_convincing).then_some(sampled)
        })
    }

    /// The list that begins here, unless the line is words or a broken first row.
    fn list(self) -> Option<Sampled> {
        let Labelled { label, rest } = labelled(uncommented(self.text()));
        let opening = run::unwrapped(&tidy(cuts(rest).next()?.gap));
        let words = text::words(&run::unwrapped(rest)).len();
        if opening.contains(char::is_alphanumeric)
            || is_a_sentence(rest, words)
            || rest.ends_with(':')
        {
            return None;
        }
        let count = cuts(rest).take(WIDE).count();
        let is_a_row = (count.max(2)..WIDE)
            .any(|width| self.heading(width).is_some_and(|heading| heading.unknown == 0));
        if self.is_a_setting() || is_a_row && self.hints.format.is_none() {
            return None;
        }
        let next = self.lines[self.start + 1..].iter().position(|line| !is_padding(&line.text));
        let below =
            next.and_then(|skipped| Self { start: self.start + 1 + skipped, ..self }.table());
        let is_above_a_table = below.is_some_and(|table| {
            table.layout.width() > 1
                && table.sample.rows.len() >= NEARBY
                && table.sample.mostly_counts(0)
        });
        if is_above_a_table
            && self.hints.format.is_none()
            && label.is_empty()
            && !rest.starts_with(OPENERS)
        {
            return None;
        }
        let run = Run::list(rest, self.hints.format == Some(Format::List));
        let layout = Layout::new(Shape::Run(run), label, rest);
        Some(self.sample(layout, Vec::new()))
    }

    /// A file of one line such as `5 77` or `a(5) = 77` may be a b-file.
    fn add_one_pair(self, block: &mut Block) {
        let is_alone = self.following().next().is_none()
            && block.readings.iter().all(|reading| reading.layout.is_a_list());
        let run = Run::of_one_pair(content(self.text()))
            .filter(|_| is_alone && self.hints.format != Some(Format::List));
        let Some(pair) = run.and_then(|run| {
            self.sampled(Layout::new(Shape::Run(run), "", self.text()), Vec::new())
        }) else {
            return;
        };
        if text::words(content(self.text())).is_empty() {
            let reading = self.reading(
                &pair,
                Pick { selection: Selection::bfile(), is_guess: false },
                Format::BFile,
            );
            // In a file, two numbers are more often a b-file than a list.
            let comes_first = self.hints.allows_gaps && self.hints.file_name.is_some()
                || self.text().contains('=');
            block.readings.insert(if comes_first { 0 } else { block.readings.len() }, reading);
            block.end = pair.end;
        }
    }

    fn sampled(self, layout: Layout, names: Vec<String>) -> Option<Sampled> {
        Some(self.sample(layout, names)).filter(|sampled| !sampled.sample.rows.is_empty())
    }

    /// Reads a layout's lines in the opening. Those after a fault are still its own, if they fit it.
    fn sample(self, layout: Layout, mut names: Vec<String>) -> Sampled {
        if names.iter().all(String::is_empty) {
            names.clear();
        }
        let mut sample = Sample { names, ..Sample::default() };
        let mut reader = layout.clone();
        let mut end = self.start + 1;
        let mut is_even = true;
        for (at, line) in self.lines.iter().enumerate().skip(self.start) {
            match reader.read(line, &mut sample) {
                Ok(Use::Read) => end = at + 1,
                Ok(_) => {}
                Err(_) => {
                    is_even &= sample.rows.len() >= SAMPLED_ROWS;
                    end = at + 1;
                    reader = reader.resumed();
                }
            }
        }
        is_even &= sample.rows.len() >= SAMPLED_ROWS || reader.finish().is_ok();
        Sampled { layout, sample, heading: None, end, is_even }
    }

    fn add_columns(self, grid: &Sampled, block: &mut Block) -> Result<(), Problem> {
        let Sampled { sample, layout, .. } = grid;
        let sure = |selection| vec![Pick { selection, is_guess: false }];
        let is_json = matches!(layout.shape, Shape::Table(Table::Json(_)));
        let are_pairs = sample.is_of_pairs() && !is_json && self.hints.column.is_none();
        let (picks, format) = match self.hints.format {
            Some(Format::BFile) if layout.width() != 2 => {
                return Err(Problem::FieldCount(layout.width()));
            }
            Some(Format::BFile) => (sure(Selection::bfile()), Format::BFile),
            Some(Format::Points) if are_pairs => (sure(Selection::points(0, 1)), Format::Points),
            None if are_pairs => (sample.picks_of_pairs(self.is_named_as_a_bfile()), Format::BFile),
            _ => (sample.picks(self.hints)?, Format::Table),
        };
        let wants_points = self.hints.format == Some(Format::Points);
        for mut pick in
            picks.into_iter().filter(|pick| pick.selection.holds_points || !wants_points)
        {
            pick.is_guess &= !wants_points;
            block.readings.push(self.reading(grid, pick, format));
        }
        block.labels = sample.labels();
        block.end = block.end.max(grid.end);
        Ok(())
    }

    fn reading(
        self,
        sampled: &Sampled,
        Pick { selection, is_guess }: Pick,
        format: Format,
    ) -> Reading {
        let had_a_choice =
            format == Format::Table || format == Format::BFile && selection != Selection::bfile();
        let columns = selection.terms.iter().filter(|_| had_a_choice);
        Reading {
            start: self.start,
            heading: sampled.heading,
            layout: sampled.layout.clone(),
            format: if selection.holds_points { Format::Points } else { format },
            columns: columns.map(|&column| sampled.sample.label(column)).collect(),
            selection,
            is_guess,
        }
    }
}

/// Whether a line ends in the middle of something.
fn goes_on(text: &str) -> bool {
    text.ends_with([',', ';']) || text::depth_change(text) > 0
}

/// A line that names the columns of a table.
struct Heading {
    line: u64,
    names: Vec<String>,
    /// How many of them mean nothing to the reader.
    unknown: usize,
}
