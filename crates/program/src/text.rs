//! Code that is given in both languages.

use crate::Language;

#[derive(Clone, Copy)]
pub(crate) struct Both {
    pub(crate) python: &'static str,
    pub(crate) pari: &'static str,
}

pub(crate) const fn both(python: &'static str, pari: &'static str) -> Both {
    Both { python, pari }
}

impl Language {
    pub(crate) fn pick(self, code: Both) -> &'static str {
        match self {
            Self::Python => code.python,
            Self::Pari => code.pari,
        }
    }

    /// A function. In PARI/GP the last statement of its body gives its value.
    pub(crate) fn function(self, signature: &str, body: &str) -> String {
        let indent = self.pick(both("    ", "  "));
        let body: String = body.lines().map(|line| format!("{indent}{line}\n")).collect();
        match self {
            Self::Python => format!("def {signature}:\n{body}"),
            Self::Pari => format!("{signature} = {{\n{body}}};\n"),
        }
    }

    /// The statement that ends a function with this value.
    pub(crate) fn giving(self, value: &str) -> String {
        format!("{}{value}", self.pick(both("return ", "")))
    }
}

/// Whether some code has this name in it.
pub(crate) fn mentions(code: &str, name: &str) -> bool {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == name)
}
