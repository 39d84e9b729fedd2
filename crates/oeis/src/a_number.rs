use std::fmt;
use std::str::FromStr;

/// The name of an OEIS entry, such as `A316667`. It is read in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ANumber(u32);

/// A text is not an [`ANumber`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an A-number, which is an A and six digits, as in A316667")]
pub struct NotAnANumber(String);

impl ANumber {
    /// The entry that a file named like `b316667.txt` or `b316667 (1).txt` belongs to.
    pub fn from_bfile_name(name: &str) -> Option<Self> {
        let rest = name.strip_prefix(['b', 'B'])?;
        Self::from_digits(
            &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len())],
        )
    }

    /// The entry that a text names: by its A-number, by the address of its page or its b-file, or by
    /// that file's name.
    pub fn named_by(text: &str) -> Result<Self, NotAnANumber> {
        let text = text.trim();
        let in_address = || {
            text.split_once("oeis.org/")?
                .1
                .split(|c: char| !c.is_ascii_alphanumeric())
                .find_map(|word| word.parse().ok().or(Self::from_bfile_name(word)))
        };
        let in_file_name = || {
            Self::from_bfile_name(
                text.rsplit(['/', '\\']).next().filter(|name| name.ends_with(".txt"))?,
            )
        };
        text.parse().or_else(|error| in_address().or_else(in_file_name).ok_or(error))
    }

    /// The name of its b-file.
    pub fn bfile_name(self) -> String {
        format!("b{:06}.txt", self.0)
    }

    /// The address of its page.
    pub fn url(self) -> String {
        format!("https://oeis.org/{self}")
    }

    fn from_digits(digits: &str) -> Option<Self> {
        let is_well_formed = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_well_formed).map(Self)
    }
}

impl FromStr for ANumber {
    type Err = NotAnANumber;

    fn from_str(text: &str) -> Result<Self, NotAnANumber> {
        let number = text.strip_prefix(['A', 'a']).and_then(Self::from_digits);
        number.ok_or_else(|| NotAnANumber(text.chars().take(60).collect()))
    }
}

impl fmt::Display for ANumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("A{:06}", self.0))
    }
}
