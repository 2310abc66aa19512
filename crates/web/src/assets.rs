//! The page's files, which are part of the program. No request reaches the file system.

use hyper::body::Bytes;
use loshu_draw::{FONTS, Theme};

macro_rules! page_files {
    ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = page_files! {
    "index.html" "icon.svg" "style.css"
    "api.js" "board.js" "dom.js" "game.js" "main.js" "state.js"
    "views/disguise.js" "views/explore.js" "views/menace.js" "views/play.js" "views/reports.js" "views/trees.js"
};

const TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".ttf", "font/ttf"),
];

/// The type and the content of what is served at `path`.
pub fn find(path: &str) -> Option<(&'static str, Bytes)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let content = match name {
        "palette.css" => Theme::style_sheet().into(),
        "regular.ttf" => FONTS[0].into(),
        "bold.ttf" => FONTS[1].into(),
        _ => FILES.iter().find(|(file, _)| *file == name)?.1.into(),
    };
    Some((TYPES.iter().find(|(ending, _)| name.ends_with(ending))?.1, content))
}
