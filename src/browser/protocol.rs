//! What the page and the arcade say to each other, as JSON. A test writes `web/src/protocol.ts`
//! from these types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::app::{Button, Marks};
use crate::session::file_id::FileId;
use crate::ui::action::Target;
use crate::ui::view::View;

/// An action, as it was sent.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Named {
    Name(String),
    Target(Target),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Input {
    /// First, after `store` and `system`. Also to switch between the two faces, with the
    /// last bookmark.
    Start {
        plain: bool,
        address: Option<String>,
        fragment: String,
        bookmark: Option<String>,
        marks: Option<Marks>,
    },
    /// The fragment has changed. It has no `#`, and is as `location.hash` encodes it.
    Link {
        fragment: String,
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
    /// An action of the view or of a button, on the screen with this number.
    Act {
        screen: u32,
        #[cfg_attr(test, ts(as = "crate::ui::action::Action"))]
        action: Named,
    },
    /// The whole text of a field.
    Edit {
        field: usize,
        text: String,
    },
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
    /// Call `work` soon, and then `frame`.
    pub may_work: bool,
    /// How many screens there are to go back through. 0 is the menu.
    pub depth: usize,
    /// A link is being opened, so `depth` and `bookmark` do not yet say where the player is.
    pub opening: bool,
    /// The screen on top: a number that no other has had, and its name.
    pub screen: u32,
    pub title: &'static str,
    /// Keep it in `history.state`, and give it to `start` after a reload.
    pub bookmark: String,
    pub marks: Option<Marks>,
    /// The screen on show, and then any dialogs over it. None in plain mode.
    pub views: Vec<View>,
    pub buttons: Vec<Button>,
    /// A remark, until the next key or touch.
    pub notice: Option<String>,
    pub is_saving: bool,
    /// For the page's style, and for the felt and what lies on it.
    pub colours: BTreeMap<&'static str, String>,
    pub felt_colours: BTreeMap<&'static str, String>,
    /// To trace pieces with.
    pub felt_theme: String,
    /// For the share sheet or the clipboard. On refusal, show it.
    pub share: Option<String>,
    /// The same, but always for the clipboard, since it goes into a form.
    pub hand_in: Option<String>,
    /// A file's name and text.
    pub download: Option<(String, String)>,
    /// Go to the teacher's page.
    pub is_to_teach: bool,
    /// Plain mode's new lines, for the log. They may hold line breaks.
    pub said: Vec<Line>,
    /// Files that have changed since the last frame. Write them before showing this one.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub unsaved: Vec<FileId>,
    /// The recordings that this tab is writing to. Hold a Web Lock for each, and for no others.
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    pub claimed: Vec<FileId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub text: String,
    pub is_to_share: bool,
}
