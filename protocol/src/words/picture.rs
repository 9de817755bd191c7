//! A game as one SVG picture that needs no page around it, for a notebook or a file.

use super::diagram::Diagram;
use super::paint::wrapped;
use super::phrases;
use super::review::{markup::escaped, svg};
use astragal_engine::{Color, Event, Eyes, Game};

const PIECES: &str = include_str!("../../page/pieces.svg");

/// A notebook puts the picture into its own page, so every rule names the picture's class.
const STYLE: &str = "\
    .astragal{color:#6b5f52;font-family:sans-serif}\
    .astragal .ghost{opacity:.55}\
    .astragal .points circle{fill:#f2c94c;stroke:#33261c;stroke-width:.25}\
    .astragal .points text{fill:#33261c;font-size:3px;font-weight:700;text-anchor:middle}\
    .astragal .arrow{fill:#2470c4;opacity:.75}\
    .astragal .ring{fill:none;stroke:#2470c4}\
    .astragal .caption{fill:#33261c;font:2.8px monospace;white-space:pre}";

/// The characters in a line of the text beside the board, and the distance between two lines.
const CAPTION_WIDTH: usize = 47;
const LINE_HEIGHT: usize = 4;

/// The board with its latest move or placement. Beside it stand each side's points or cards, as
/// some eyes may see them, and what the game is waiting for.
pub fn picture(game: &Game, eyes: Eyes) -> String {
    let is_on_board = |event: &&Event| matches!(event, Event::Move(_) | Event::Place(..));
    let latest = game.events().iter().rfind(is_on_board).map(|&event| (event, "latest"));
    let board = svg::board(game, latest.as_slice());

    let [white, black] = Color::ALL.map(|side| Diagram::new(game, eyes).panel(side));
    let waiting = wrapped(&phrases::waiting(game), CAPTION_WIDTH);
    let below_board = 86 - LINE_HEIGHT * white.len();
    let captions = [caption(&black, 6), caption(&waiting, 43), caption(&white, below_board)];
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="astragal" viewBox="0 0 172 88" width="731" height="374">
<style>{STYLE}</style><rect width="172" height="88" fill="#fffdf8"/>{PIECES}{}
<svg x="1" y="2" width="84" height="84.5">{board}</svg>{}</svg>"##,
        svg::empty_board(),
        captions.concat()
    )
}

fn caption(lines: &[String], top: usize) -> String {
    let text = |(index, line)| {
        let y = top + LINE_HEIGHT * index;
        format!(r#"<text class="caption" x="89" y="{y}">{}</text>"#, escaped(line))
    };
    lines.iter().enumerate().map(text).collect()
}
