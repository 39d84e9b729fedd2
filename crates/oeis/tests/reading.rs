//! Files as people save them, and files that must be refused.

use std::io::{self, Read, repeat};

use trapped_knight_oeis::Format::{self, BFile, Entry, List};
use trapped_knight_oeis::{ANumber, ReadError, Reader};

type Contents = (Format, Option<i64>, Vec<i64>);

/// The format, the first index and the terms.
fn read(input: impl Read, format: Option<Format>) -> Result<Contents, ReadError> {
    let reader = Reader::new(input, None, format)?;
    let (format, terms) = (reader.format(), reader.collect::<Result<Vec<_>, _>>()?);
    Ok((format, terms[0].index, terms.iter().map(|term| term.value).collect()))
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn b_files_saved_in_many_ways() {
    let texts = [
        "1 5\n2 -7\n3 9\n",
        "1 5\r\n2 -7\r\n3 9",
        "1 5\r2 -7\r3 9\r",
        "\u{feff}1 5\n2 −7\n3 +9\n\n\n",
        "# note\n\n  1\t\t5  # after a term\n# between\n2\u{a0}-7\n003 9\n\u{1a}",
        "n,a(n)\n1,5\n2,-7\n3,9\n",
        "```text\n1 5\n2 -7\n3 9\n```\n",
        "sep=;\nTable of n, a(n) for n = 1..3\n;\n\"n\";\"a(n)\"\n\"1\";\"5\";\n2; -7;\n3 ;9;\n;;\n",
        "\"# one, two\",\n1,5\n2,-7\n3,9\n",
    ];
    let mut files: Vec<Vec<u8>> = texts.map(Vec::from).into();
    files.push(b"# Dani\xebl\n1 5\n2 -7\n3 9\n".to_vec());
    files.push(format!("# {}\n1 5\n2 -7\n3 9\n", "long ".repeat(10_000)).into());
    for text in ["\u{feff}1 5\r\n2 −7\r\n3 9\r\n", "\u{feff}1 5\n2 -7\n3 9"] {
        files.extend([utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    }
    for file in files {
        let shown = String::from_utf8_lossy(&file).into_owned();
        assert_eq!(
            read(&file[..], None).expect(&shown),
            (BFile, Some(1), vec![5, -7, 9]),
            "{shown}"
        );
    }
}

#[test]
fn lists_saved_in_many_ways() {
    let texts = [
        "5,-7,9",
        "5 -7 9\n",
        "[5, −7, 9]",
        "{5,\n-7,\n9}\n",
        "(\n 5,\n -7,\n 9,\n)",
        "a(n)\n5\n-7\n9",
        "5, -7, 9, ...",
        "[5; -7; 9, …]",
        "5 -7\n9",
    ];
    for text in texts {
        assert_eq!(
            read(text.as_bytes(), None).expect(text),
            (List, None, vec![5, -7, 9]),
            "{text}"
        );
    }
}

#[test]
fn entries_saved_in_many_ways() {
    let texts = [
        "%I A000045 M0692 #2112 Aug 26 2023\n%S A000045 5,\n%T A000045 -7,\n%U A000045 9\n%N A000045 A name.\n%O A000045 0,4\n",
        "# Greetings\nSearch: id:a000045\nShowing 1-1 of 1\n\n%S A000045 5,-7,9\n%C A000045 a\u{2028}%S A000045 1\n%O A000045 0\n",
        "%S A000045 5,7,9\n%V A000045 5,-7,9\n%O A000045 0,1\n%Y A000045 A000032\n",
        "{\"count\": 1, \"results\": [{\"number\": 45, \"data\": \"5,-7,9\", \"offset\": \"0,4\"}]}",
        "[\n\t{\n\t\t\"number\": 45,\n\t\t\"data\": \"5,-7,9\",\n\t\t\"offset\": \"0,4\"\n\t}\n]",
    ];
    for text in texts {
        assert_eq!(
            read(text.as_bytes(), None).expect(text),
            (Entry, Some(0), vec![5, -7, 9]),
            "{text}"
        );
        assert_eq!(
            Reader::new(text.as_bytes(), None, None).unwrap().a_number(),
            "a000045".parse().ok()
        );
    }
    assert_eq!(
        read(&b"%I #3\n%S 5,-7\n%O 2,1\n"[..], None).unwrap(),
        (Entry, Some(2), vec![5, -7])
    );
}

#[test]
fn indices_may_be_negative_or_descend() {
    assert_eq!(read(&b"-1 5\n0 7"[..], None).unwrap(), (BFile, Some(-1), vec![5, 7]));
    assert_eq!(read(&b"1 3\n0 1\n-1 4"[..], None).unwrap(), (BFile, Some(1), vec![3, 1, 4]));
}

#[test]
fn a_name_or_a_flag_decides_the_format() {
    let text = &b"# A000001 (b-file synthesized from sequence entry)\n1 1"[..];
    let named = Reader::new(text, Some("B000001 (2).txt"), None).unwrap();
    assert_eq!(
        (named.format(), named.a_number(), named.is_synthesized()),
        (BFile, "A000001".parse().ok(), true)
    );
    assert_eq!(named.count(), 1);
    assert_eq!(read(text, None).unwrap(), (List, None, vec![1, 1]));
    assert!(read(&b"n,a(n)\n1,\n2,4"[..], None).unwrap_err().to_string().contains("line 2"));
    assert_eq!(read(&b"1 1\n2 4"[..], Some(List)).unwrap(), (List, None, vec![1, 1, 2, 4]));
    for name in ["b1.txt", "b0000011.txt", "b000001x.txt", "a000001.txt", "b+00001"] {
        assert_eq!(ANumber::from_bfile_name(name), None);
    }
}

#[test]
fn refusals_give_the_line_and_the_cause() {
    let huge = format!("1 {}", "9".repeat(5000));
    let cases = [
        (BFile, "", "the file is empty"),
        (BFile, "# only\n\n", "the file is empty"),
        (BFile, "You are crawling too fast.", "line 1: expected terms, found \"You are"),
        (BFile, "\n<!DOCTYPE html>\n<p>404</p>", "line 2: this is an HTML page"),
        (BFile, "1 1\n3 2", "line 2: there is a gap in the indices: 1 is followed by 3"),
        (BFile, "1 1\r\n2 2\r\n1 3", "line 3: there is a gap"),
        (BFile, "1 1\r\r1 2", "line 3: the index 1 is repeated"),
        (BFile, "1 2.7e+11", "line 1: \"2.7e+11\" is not an integer"),
        (BFile, "l 1\n2 2\n3 3", "line 1: \"l 1\" does not fit"),
        (BFile, "l 1\n2 2", "line 1: \"l 1\" does not fit"),
        (BFile, "1", "line 1: expected two fields"),
        (BFile, "1 2 3", "line 1: expected two fields"),
        (BFile, "1 1\n2 2\nsome words\n3 3", "line 3: \"some words\" does not fit"),
        (BFile, "1 1\n2 2\n3", "line 3: \"3\" does not fit"),
        (BFile, &huge, "does not fit in 64 bits"),
        (List, "1\n#N/A\n2", "line 2: \"#N/A\" is not an integer"),
        (List, "1,,2", "line 1: a value is missing"),
        (List, "[]", "expected terms"),
        (List, "[1,\n2", "line 2: the list is not closed"),
        (List, "1, ...\n9", "line 2: the list is not closed, or goes on"),
        (List, "1\x00,\x002\x00", "UTF-16 without its byte-order mark"),
        (Entry, "%N A000001 A name.", "no terms"),
        (Entry, "%S A000001 1,2\n%S A000002 1,2", "line 2: there is more than one entry"),
        (Entry, "%S A000001 1,2\n%O A000001 9223372036854775807", "does not fit"),
        (Entry, "{\"results\": null}", "exactly one entry"),
    ];
    for (format, text, message) in cases {
        let error = read(text.as_bytes(), Some(format)).unwrap_err().to_string();
        assert!(error.contains(message) && error.len() < 200, "{text:?}: {error}");
    }
}

#[test]
fn endless_text_between_two_terms_is_refused() {
    let text = format!("1, 2,\n{}3", "...\n".repeat(50_000));
    let error = read(text.as_bytes(), None).unwrap_err().to_string();
    assert!(error.contains("too long"), "{error}");
}

/// Its first read is interrupted, and then it has ended.
struct Signal {
    has_come: bool,
}

impl Read for Signal {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if std::mem::replace(&mut self.has_come, true) {
            return Ok(0);
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}

#[test]
fn a_read_that_a_signal_interrupts_is_tried_again() {
    let input = b"1 5\n2 -".chain(Signal { has_come: false }).chain(&b"7\n3 9\n"[..]);
    assert_eq!(read(input, None).unwrap(), (BFile, Some(1), vec![5, -7, 9]));
}

#[test]
fn endless_input_is_refused() {
    let rows = "1 1\n2 1\n3 1\n4 1\n5 1\n6 1\n7 1\n8 1\n";
    for (start, byte, message) in [
        ("", 0, "binary"),
        ("", b'7', "too long"),
        ("", b'\n', "in a row"),
        (rows, b'\n', "in a row"),
    ] {
        let error = read(start.as_bytes().chain(repeat(byte)), None).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
