//! Standard algebraic notation, less the check marks, which depend on the rules.

use super::{Board, Move, Role};

impl Board {
    /// How `mv` is written when `legal` are the moves that it must be told from.
    pub fn san(&self, mv: Move, legal: &[Move]) -> String {
        if mv == Move::PASS {
            return "--".into();
        }
        let (from, to, role) = (mv.from(), mv.to(), self.role_on(mv.from()));
        if role == Role::King && from.file().abs_diff(to.file()) == 2 {
            return if to > from { "O-O" } else { "O-O-O" }.into();
        }
        let (origin, captures) = (from.to_string(), self.victim(mv).is_some());
        let rivals = || {
            let origins = legal.iter().filter(|other| other.to() == to).map(|other| other.from());
            origins.filter(|&other| other != from && self.role_on(other) == role)
        };
        let hint = match role {
            Role::Pawn => &origin[..usize::from(captures)],
            _ if rivals().next().is_none() => "",
            _ if rivals().all(|other| other.file() != from.file()) => &origin[..1],
            _ if rivals().all(|other| other.rank() != from.rank()) => &origin[1..],
            _ => &origin,
        };
        let piece = if role == Role::Pawn { String::new() } else { role.letter().into() };
        let promotion = mv.promotion().map_or(String::new(), |role| format!("={}", role.letter()));
        format!("{piece}{hint}{}{to}{promotion}", if captures { "x" } else { "" })
    }

    /// The moves among `legal` that `text` could mean. Capture, check and promotion marks are
    /// optional, and a needless origin does no harm.
    pub fn matching_san(&self, text: &str, legal: &[Move]) -> Vec<Move> {
        let bare = |san: &str| -> String {
            san.chars()
                .filter(|c| !"x=+#!?".contains(*c))
                .map(|c| if c == '0' { 'O' } else { c })
                .collect()
        };
        let wanted = bare(text);
        let spellings = |mv: Move| {
            let (short, origin) = (bare(&self.san(mv, &[])), mv.from().to_string());
            let mut all = vec![short.clone()];
            if short.starts_with(['N', 'B', 'R', 'Q', 'K']) {
                let hints = [&origin[..1], &origin[1..], &origin];
                all.extend(hints.map(|hint| format!("{}{hint}{}", &short[..1], &short[1..])));
            }
            all
        };
        let matching = |same: fn(&str, &str) -> bool| -> Vec<Move> {
            let fits = |mv: &Move| spellings(*mv).iter().any(|spelling| same(spelling, &wanted));
            legal.iter().copied().filter(fits).collect()
        };
        // Case is what tells the bishop's Bc3 from the pawn's bc3, so it is ignored only at need.
        let exact = matching(|a, b| a == b);
        if exact.is_empty() { matching(str::eq_ignore_ascii_case) } else { exact }
    }
}
