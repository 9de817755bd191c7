//! Who plays a saved game on, and the sheets that a board is given.

use super::{ASTRAGAL, Gui};
use serde_json::{Value, json};
use std::fs;

fn saved(white: &str, black: &str) -> String {
    json!({ "format": 1, "variant": "battle", "white": white, "black": black, "events": [] })
        .to_string()
}

#[test]
fn a_saved_game_names_its_level_once_however_often_it_is_saved() {
    let gui = Gui::start(&["--variant", "battle", "--level", "2"]);
    assert_eq!(gui.record()["black"], "Astragal level 2");
    let other = Gui::start(&["--level", "9"]);
    assert_eq!(other.post("open", gui.record().to_string()).json()["setup"]["level"], 2);
    assert_eq!(other.get("/api/doubt").json(), Value::Null);
    assert_eq!(other.record()["black"], "Astragal level 2");
}

#[test]
fn a_file_on_the_command_line_keeps_its_level_unless_a_flag_gives_another() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.jsonl");
    fs::write(&file, saved("Astragal level 4", "Player")).unwrap();
    let file = file.to_str().unwrap();
    assert_eq!(Gui::start(&[file]).state()["setup"]["level"], 4);
    assert_eq!(Gui::start(&[file, "--level", "11"]).state()["setup"]["level"], 11);
}

#[test]
fn whatever_a_record_leaves_open_about_its_engines_is_asked() {
    let gui = Gui::start(&["--side", "none"]);
    for (white, black, doubt) in [
        ("Astragal level 1", "Astragal level 2", "different levels"),
        ("You", "Astragal", "at which level"),
        ("You", "Astragal level 21", "at which level"),
        ("You", "Rival level 3", "Rival, which is not here"),
    ] {
        let mut setup = gui.post("open", saved(white, black)).json()["setup"].clone();
        assert!(gui.get("/api/doubt").body.contains(doubt), "{black}");
        setup["level"] = 21.into();
        assert_eq!(gui.post("reseat", setup.to_string()).status, 400);
        setup["level"] = 6.into();
        assert_eq!(gui.post("reseat", setup.to_string()).json()["setup"]["level"], 6);
        assert_eq!(gui.get("/api/doubt").json(), Value::Null);
    }
}

#[test]
fn a_sheet_from_a_file_is_offered_but_cannot_displace_a_bundled_one() {
    let gui = Gui::start(&[]);
    let ember = astragal_engine::Sheet::bundled()[0].to_toml().replace("Ember Host", "Changed");
    assert!(gui.post("sheet", &ember).body.contains("another sheet has this name"));
    assert_eq!(gui.post("sheet", ember.replace("\"ember\"", "\"ash\"")).json()["name"], "ash");
    gui.new_game(json!({ "variant": "trickster" })).json();
    gui.act("warband:ash:1,2,3,4,5,6").json();
    assert_eq!(gui.settle()["players"]["white"]["deck"]["title"], "Changed");
}

#[test]
fn a_folder_of_sheets_that_holds_none_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = || {
        let mut command = assert_cmd::Command::new(ASTRAGAL);
        let output = command.arg("--sheets").arg(folder.path()).assert().success();
        String::from_utf8_lossy(&output.get_output().stderr).into_owned()
    };
    let marsh = include_str!("../../sheets/marsh.toml");
    fs::write(folder.path().join("marsh.toml.txt"), marsh).unwrap();
    assert!(warnings().starts_with("warning: ") && warnings().contains(".toml"));
    fs::write(folder.path().join("marsh.toml"), marsh).unwrap();
    assert_eq!(warnings(), "");
}
