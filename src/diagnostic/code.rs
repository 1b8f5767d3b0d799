//! The stable names of faults and warnings. `docs/diagnostics.md` explains each.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

macro_rules! codes {
    ($($severity:ident { $($code:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Code {
            $($($code,)*)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$code,)*)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(Code::$code => $name,)*)*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $($(Code::$code => Severity::$severity,)*)*
                }
            }
        }
    };
}

codes! {
    Error {
        UnreadableFile = "unreadable-file",
        Encoding = "encoding",
        Syntax = "syntax",
        Unbalanced = "unbalanced",
        UnknownWord = "unknown-word",
        Misplaced = "misplaced",
        Missing = "missing",
        Duplicate = "duplicate",
        UnknownName = "unknown-name",
        BadName = "bad-name",
        BadSymbol = "bad-symbol",
        BadPicture = "bad-picture",
        BadBoard = "bad-board",
        BadSetup = "bad-setup",
        BadPattern = "bad-pattern",
        BadNumber = "bad-number",
        BadCastling = "bad-castling",
        BadShuffle = "bad-shuffle",
        OffBoard = "off-board",
        WrongType = "wrong-type",
        NeedsBrackets = "needs-brackets",
        NotKnownHere = "not-known-here",
        Cycle = "cycle",
        UnknownGame = "unknown-game",
        UnknownOption = "unknown-option",
        OptionClash = "option-clash",
        Limit = "limit",
        TestFailed = "test-failed",
        BadValue = "bad-value",
        Unsupported = "unsupported",
    }
    Warning {
        IgnoredSetting = "ignored-setting",
        Misread = "misread",
        CannotMove = "cannot-move",
        NeverAppears = "never-appears",
        UnreachablePromotion = "unreachable-promotion",
        UnreachableGoal = "unreachable-goal",
        GetsStuck = "gets-stuck",
        StartsInCheck = "starts-in-check",
        StartsFinished = "starts-finished",
        InheritedDraw = "inherited-draw",
        NoEnding = "no-ending",
        AddsNothing = "adds-nothing",
        LostLine = "lost-line",
        SymbolAsPattern = "symbol-as-pattern",
        EitherSide = "either-side",
        BeforeMove = "before-move",
        PromotesAtOnce = "promotes-at-once",
        NoLongerFits = "no-longer-fits",
        OutOfRange = "out-of-range",
        SmallValue = "small-value",
    }
}

impl Code {
    /// What a file can `allow`: the limit on work, and all warnings but the importer's.
    pub fn allowable() -> impl Iterator<Item = Code> {
        let is_imported = |code: Code| matches!(code, Code::IgnoredSetting | Code::Misread);
        let is_warning = move |code: Code| code.severity() == Severity::Warning && !is_imported(code);
        Code::ALL.iter().copied().filter(move |&code| code == Code::Limit || is_warning(code))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_manual_lists_every_code() {
        let rows = include_str!("../../docs/diagnostics.md").lines();
        let listed: BTreeSet<&str> = rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
        assert_eq!(listed, Code::ALL.iter().map(|code| code.name()).collect());
    }
}
