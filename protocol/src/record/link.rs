//! Positions and moves in the links that chess sites give. A link is only text: none is fetched.

use percent_encoding::percent_decode_str;

/// The ranks of a FEN's board, which a link spells as so many parts of its path.
const RANKS: usize = 8;

/// Whether a word is a web address, with its scheme or without.
pub fn is_link(word: &str) -> bool {
    let is_host = |host: &str| {
        let labels = host.rsplit_once('.').filter(|(name, _)| !name.is_empty());
        labels.is_some_and(|(_, end)| end.len() > 1 && end.chars().all(char::is_alphabetic))
    };
    word.contains("://") || word.split_once('/').is_some_and(|(host, _)| is_host(host))
}

/// What a link holds, as a position and its moves, if it holds either.
pub fn unpack(link: &str) -> Option<String> {
    let link = link.trim_matches(['<', '>', ' ']);
    let parts = || link.split(['?', '&', '#']);
    let parameter = |key: &str| parts().find_map(|part| part.strip_prefix(key)).map(decode);
    let in_path = || Some(decode(parts().next()?.split_once("/pgn/")?.1));
    let moves = parameter("pgn=").or_else(|| parameter("moves=")).or_else(in_path);
    let mut others = parts().filter(|part| !part.starts_with("pgn="));
    let fen = parameter("fen=").or_else(|| others.find_map(|part| fen_at_end(&decode(part))));
    match (fen, moves) {
        (Some(fen), Some(moves)) => Some(format!("{fen} moves {moves}")),
        (fen, moves) => fen.or(moves),
    }
}

/// Sites write a space as `_`, `+` or `%20`. A `+` that was a check is no loss.
pub fn decode(text: &str) -> String {
    percent_decode_str(&text.replace(['_', '+'], " ")).decode_utf8_lossy().into()
}

/// The FEN that a path or a parameter ends with.
fn fen_at_end(text: &str) -> Option<String> {
    let text = text.trim_end_matches('/');
    let path = text.split(' ').next()?;
    let ranks: Vec<&str> = path.rsplit(['/', '=']).take(RANKS).collect();
    let is_rank = |rank: &&str| rank.chars().all(|c| "12345678pnbrqkPNBRQK".contains(c));
    let length = ranks.iter().map(|rank| rank.len() + 1).sum::<usize>() - 1;
    (ranks.len() == RANKS && ranks.iter().all(is_rank)).then(|| text[path.len() - length..].into())
}
