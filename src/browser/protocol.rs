//! What the page and the arcade say to each other, as JSON. A test writes `web/src/protocol.ts`
//! from these types.

use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use crate::app::Button;
use crate::session::file_id::FileId;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Input {
    /// First, after `store`, `window` and `system`. Also to switch between the two faces, with the
    /// last bookmark.
    Start {
        plain: bool,
        address: Option<String>,
        fragment: String,
        bookmark: Option<String>,
    },
    /// The fragment has changed. It has no `#`, and is as `location.hash` encodes it.
    Link {
        fragment: String,
    },
    /// Cell sizes are in whole device pixels. The next frame gives every cell. `touch` words things
    /// for a finger.
    Window {
        columns: u16,
        rows: u16,
        cell_width: u16,
        cell_height: u16,
        touch: bool,
    },
    System {
        light: bool,
        still: bool,
    },
    /// `KeyboardEvent.key` and `.repeat`. Never one with Ctrl, Cmd or Alt (AltGr aside), nor Tab or
    /// a function key.
    Key {
        key: String,
        repeat: bool,
    },
    Tap {
        column: u16,
        row: u16,
    },
    Press {
        button: usize,
    },
    /// By a drag or the wheel. Above zero shows later rows.
    Scroll {
        rows: isize,
    },
    /// Also the whole text of the real field that stands in while `typing`, followed by Enter.
    Paste {
        text: String,
    },
    Back,
    /// In plain mode.
    Line {
        text: String,
    },
    /// Why the browser's storage takes nothing, or None once it does again.
    Saving {
        failure: Option<String>,
    },
    /// The recordings that other tabs hold.
    Held {
        #[cfg_attr(test, ts(as = "Vec<String>"))]
        names: Vec<FileId>,
    },
    /// Files have come in by `store` or `import`, or the date may have changed.
    Refresh,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// Ask for another animation frame.
    pub moving: bool,
    /// There is slow work. If it is still so after 200 ms, say that the player is waiting.
    pub busy: bool,
    /// Call `work` soon, and then `frame`. It is false while pieces are in flight, even if `busy`.
    pub may_work: bool,
    /// How many screens there are to go back through. 0 is the menu.
    pub depth: usize,
    /// A link is being opened, so `depth` and `bookmark` do not yet say where the player is.
    pub opening: bool,
    /// The name of the screen on top. Buttons need only keep their places while it stays the same.
    pub title: &'static str,
    /// Keep it in `history.state`, and give it to `start` after a reload.
    pub bookmark: String,
    /// For the page round the canvas, as CSS.
    pub colours: Colours,
    pub buttons: Vec<NumberedButton>,
    /// The last on top, each stretched over its cells.
    pub pictures: Vec<PlacedPicture>,
    /// Dialogs and cards. Pictures do not show inside these, and show faded elsewhere.
    pub covers: Vec<Cells>,
    /// A line of text is wanted. A phone needs a real field for it.
    pub typing: bool,
    /// For the share sheet or the clipboard. Call `frame` inside the event that caused it. On
    /// refusal, show it.
    pub share: Option<String>,
    /// The same, but always for the clipboard, since it goes into a form.
    pub hand_in: Option<String>,
    /// Plain mode's new lines, for the log. They may hold line breaks.
    pub said: Vec<String>,
    /// Files that have changed since the last frame. Write them before showing this one.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub unsaved: Vec<FileId>,
    /// The recordings that this tab is writing to. Hold a Web Lock for each, and for no others.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub claimed: Vec<FileId>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Colours {
    pub ground: String,
    pub felt: String,
    pub text: String,
    pub dim: String,
    pub accent: String,
    pub line: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NumberedButton {
    /// For `press`. It holds until the next frame.
    pub id: usize,
    #[serde(flatten)]
    pub button: Button,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlacedPicture {
    /// It always stands for the same pixels.
    pub id: u32,
    pub resting: bool,
    #[serde(flatten)]
    pub cells: Cells,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
