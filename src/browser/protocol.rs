//! What the page and the arcade say to each other, as JSON. `web/src/protocol.ts` is the other
//! side, and documents each field.

use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use crate::app::Button;
use crate::session::file_id::FileId;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum PageEvent {
    Start { plain: bool, address: Option<String>, fragment: String, bookmark: Option<String> },
    Link { fragment: String },
    Window { columns: u16, rows: u16, cell_width: u16, cell_height: u16, touch: bool },
    System { light: bool, still: bool },
    Key { key: String, repeat: bool },
    Tap { column: u16, row: u16 },
    Press { button: usize },
    Scroll { rows: isize },
    Paste { text: String },
    Back,
    Line { text: String },
    Saving { failure: Option<String> },
    Held { names: Vec<FileId> },
    Refresh,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageFrame {
    pub moving: bool,
    pub busy: bool,
    pub may_work: bool,
    pub depth: usize,
    pub opening: bool,
    pub title: &'static str,
    pub bookmark: String,
    pub colours: PageColours,
    pub buttons: Vec<NumberedButton>,
    pub pictures: Vec<PlacedPicture>,
    pub covers: Vec<Cells>,
    pub typing: bool,
    pub share: Option<String>,
    pub hand_in: Option<String>,
    pub said: Vec<String>,
    pub unsaved: Vec<FileId>,
    pub claimed: Vec<FileId>,
}

#[derive(Default, Serialize)]
pub struct PageColours {
    pub ground: String,
    pub felt: String,
    pub text: String,
    pub dim: String,
    pub accent: String,
    pub line: String,
}

#[derive(Serialize)]
pub struct NumberedButton {
    pub id: usize,
    #[serde(flatten)]
    pub button: Button,
}

#[derive(Serialize)]
pub struct PlacedPicture {
    pub id: u32,
    pub resting: bool,
    #[serde(flatten)]
    pub cells: Cells,
}

#[derive(Serialize)]
pub struct Cells {
    column: u16,
    row: u16,
    columns: u16,
    rows: u16,
}

impl From<Rect> for Cells {
    fn from(area: Rect) -> Self {
        Self { column: area.x, row: area.y, columns: area.width, rows: area.height }
    }
}
