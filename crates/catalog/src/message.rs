//! Words that speak of options, which each front spells its own way.

use std::fmt;
use std::ops::Deref;

/// How a [`Message`] speaks of an option, which it gives by its name in a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    /// As what the message is about.
    Subject(&'static str),
    /// As something to give or to look at.
    Option(&'static str),
    /// With a value, as an example.
    Setting(&'static str, &'static str),
}

/// The spelling of a rule file.
impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Subject(name) | Self::Option(name) => write!(f, "`{name}`"),
            Self::Setting(name, value) => write!(f, "`{name} = {value}`"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Mention(Mention),
}

/// Some words, with the options that they mention kept apart. It displays and dereferences as text in
/// the spelling of a rule file.
///
/// ```
/// use trapped_knight_catalog::{Mention, Message};
///
/// let message = Message::from("it goes on").see("max-steps");
/// assert_eq!(&*message, "it goes on (see `max-steps`)");
/// let as_flag = |mention: &Mention| format!("--{}", mention.option());
/// assert_eq!(message.spelled(as_flag), "it goes on (see --max-steps)");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// The option whose value is at fault, which stands before the rest.
    subject: Option<&'static str>,
    parts: Vec<Part>,
    /// The options to look at, which stand after the rest.
    pointers: Vec<&'static str>,
    text: String,
}

impl Mention {
    /// The option's name.
    pub fn option(&self) -> &'static str {
        match self {
            Self::Subject(name) | Self::Option(name) | Self::Setting(name, _) => name,
        }
    }
}

impl Message {
    fn changed(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        Self { text: self.spelled(Mention::to_string), ..self }
    }

    /// The same, followed by more words.
    #[must_use]
    pub fn then(self, more: impl Into<Self>) -> Self {
        let more = more.into();
        let mut joined = match more.subject {
            Some(subject) => self.then("in ").mentioning(Mention::Subject(subject)).then(": "),
            None => self,
        };
        joined.parts.extend(more.parts);
        joined.changed(|message| message.pointers.extend(more.pointers))
    }

    fn mentioning(self, mention: Mention) -> Self {
        self.changed(|message| message.parts.push(Part::Mention(mention)))
    }

    /// The same, followed by an option.
    #[must_use]
    pub fn option(self, name: &'static str) -> Self {
        self.mentioning(Mention::Option(name))
    }

    /// The same, followed by an option with a value.
    #[must_use]
    pub fn setting(self, name: &'static str, value: &'static str) -> Self {
        self.mentioning(Mention::Setting(name, value))
    }

    /// The same, with a pointer to an option at its end.
    #[must_use]
    pub fn see(self, name: &'static str) -> Self {
        self.changed(|message| message.pointers.push(name))
    }

    /// The same, said of an option's value.
    #[must_use]
    pub fn about(self, name: &'static str) -> Self {
        Self::default().then(self).changed(|message| message.subject = Some(name))
    }

    /// The same without the option that it is about, for a front that shows it beside that option.
    #[must_use]
    pub fn without_its_subject(self) -> Self {
        self.changed(|message| message.subject = None)
    }

    /// The same without its pointers to options, as for a caption.
    #[must_use]
    pub fn without_pointers(self) -> Self {
        self.changed(|message| message.pointers.clear())
    }

    /// Its text, with each option as `spell` writes it.
    pub fn spelled(&self, spell: impl Fn(&Mention) -> String) -> String {
        let mut text = String::new();
        if let Some(subject) = self.subject {
            text += &format!("in {}: ", spell(&Mention::Subject(subject)));
        }
        for part in &self.parts {
            match part {
                Part::Text(words) => text += words,
                Part::Mention(mention) => text += &spell(mention),
            }
        }
        if !self.pointers.is_empty() {
            let pointers: Vec<String> =
                self.pointers.iter().map(|name| spell(&Mention::Option(name))).collect();
            text += &format!(" (see {})", pointers.join(" and "));
        }
        text
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { parts: vec![Part::Text(text.clone())], text, ..Self::default() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}
