//! A record as one line.

use std::fmt::Write;

use trapped_knight_numbering::{Number, Point};

use crate::Record;

const REACH: &str = "reach";

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

pub(super) fn format(record: &Record) -> String {
    let Record { position, outcome, steps, last, point: Point { x, y }, largest, .. } = record;
    let mut line = format!("{position} {} {steps} {last} {x} {y}", outcome.name());
    let mut add =
        |field: &dyn std::fmt::Display| write!(line, " {field}").expect("a string takes any text");
    match largest {
        Some(largest) => add(largest),
        None => add(&"-"),
    }
    if record.migration.has_former_reach {
        add(&REACH);
    }
    record.measures().iter().for_each(|value| add(value));
    format!("{line} #{}", checksum(&line))
}

pub(super) fn parse(line: &str, is_version_1: bool) -> Option<Record> {
    let is_checked = line.contains(" #");
    let line = match line.split_once(" #") {
        Some((fields, stated)) if stated == checksum(fields) => fields,
        None if is_version_1 => line,
        _ => return None,
    };
    let mut fields = line.split(' ').peekable();
    let position = fields.next()?.parse().ok()?;
    let outcome = fields.next()?;
    let outcome = Record::OUTCOMES.into_iter().find(|known| known.name() == outcome)?;
    let mut integer = || fields.next()?.parse::<i64>().ok();
    let steps = integer()?.try_into().ok()?;
    let last = Number(integer()?);
    let mut record =
        Record::new(position, outcome, steps, last, Point::new(integer()?, integer()?));
    if fields.next_if_eq(&"-").is_none() {
        record.largest = Some(Number(fields.next()?.parse().ok()?));
    }
    if !is_checked && fields.peek().is_some() {
        return None;
    }
    record.migration.has_former_reach = fields.next_if_eq(&REACH).is_some();
    record.with_measures(&fields.map(|field| field.parse().ok()).collect::<Option<Vec<_>>>()?)
}
