//! The page's files, which are part of the binary.

use pulldown_cmark::{Options, Parser, html};

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../page/", $name)))),*] };
}

/// Each script, style and picture, by name.
pub const FILES: &[(&str, &str)] = &embedded!(
    "analysis.js",
    "api.js",
    "bar.js",
    "base.css",
    "board.css",
    "board.js",
    "cards.js",
    "confirm.js",
    "dom.js",
    "editor.js",
    "fit.js",
    "forms.css",
    "guide.css",
    "guide.js",
    "icon.svg",
    "keys.js",
    "links.js",
    "lobby.js",
    "main.js",
    "memory.js",
    "muster.js",
    "opponent.js",
    "panels.js",
    "phone.css",
    "play.js",
    "position.js",
    "prompt.js",
    "props.css",
    "report.js",
    "review.js",
    "scene.js",
    "sheets.js",
    "slips.js",
    "stepping.js",
    "study.css",
    "study.js",
    "table.css",
    "transport.js",
    "view.js"
);

/// The board's page, with the pieces in it.
pub fn index() -> String {
    include_str!("../../../page/index.html")
        .replace("<!-- pieces.svg -->", include_str!("../../../page/pieces.svg"))
}

/// The manual's page of rules.
pub fn rules() -> String {
    let mut body = String::new();
    html::push_html(&mut body, Parser::new_ext(crate::words::RULES, Options::ENABLE_TABLES));
    include_str!("../../../page/rules.html").replace("<!-- rules.md -->", &body)
}

/// A file's media type and text.
pub fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, text) = FILES.iter().find(|(known, _)| *known == name)?;
    let media = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some((media, text))
}
