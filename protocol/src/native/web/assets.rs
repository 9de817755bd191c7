//! The page's files, which are part of the binary.

use pulldown_cmark::{Options, Parser, html};

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embedded!(
    "api.js",
    "bar.js",
    "base.css",
    "board.css",
    "board.js",
    "cards.js",
    "confirm.js",
    "dom.js",
    "fit.js",
    "forms.css",
    "guide.css",
    "guide.js",
    "icon.svg",
    "keys.js",
    "lobby.js",
    "main.js",
    "memory.js",
    "muster.js",
    "panels.js",
    "phone.css",
    "play.js",
    "prompt.js",
    "props.css",
    "report.js",
    "scene.js",
    "slips.js",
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
