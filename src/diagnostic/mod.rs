//! Source files, places in them, and the messages that point at those places.

mod code;
mod render;
mod sources;
mod span;
mod wording;

pub(crate) use code::{Code, Severity};
pub(crate) use sources::Sources;
pub(crate) use span::{FileId, Span};
pub(crate) use wording::{closest, did_you_mean, filled, listed, printable, quoted};

/// One fault or warning: what is wrong, where, and what to write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The first, if any, is the place of the fault. The others may be in other files.
    pub labels: Vec<Label>,
    /// May have several lines, which are shown as they are.
    pub help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub span: Span,
    /// May be empty.
    pub text: String,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let labels = vec![Label { span, text: String::new() }];
        Diagnostic { severity: code.severity(), code, message: message.into(), labels, help: None }
    }

    /// A fault that lies in no file, such as an unknown option on the command line.
    pub fn unplaced(code: Code, message: impl Into<String>) -> Self {
        Diagnostic { labels: Vec::new(), ..Diagnostic::new(code, Span::default(), message) }
    }

    /// Puts words under the place of the fault.
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.labels[0].text = text.into();
        self
    }

    /// Points at a further place.
    pub fn also(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.maybe_help(Some(help.into()))
    }

    /// Sets the help, unless there is some already.
    pub fn maybe_help(mut self, help: Option<String>) -> Self {
        self.help = self.help.or(help);
        self
    }

    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
