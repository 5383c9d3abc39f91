//! Pieces as pictures, by kitty's graphics protocol.
//!
//! Only the first question asks for a reply, since replies arrive among the keys. A piece that
//! stays as it is is sent once, and then left alone.

use std::fmt::Write;

use data_encoding::BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use ratatui::layout::Size;

use crate::ui::pieces::Picture;

pub const REMOVE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
const LONGEST_CHUNK: usize = 4096;
/// The quickest that still finds the runs of clear pixels. At this level miniz_oxide writes dynamic
/// Huffman blocks, which matters: Ghostty 1.3.1 crashes on a large fixed one.
const COMPRESSION: u8 = 1;

/// The question of whether a terminal has the protocol, until it is answered.
#[derive(Default)]
pub struct Query {
    /// The latest bytes from the terminal.
    heard: Vec<u8>,
}

impl Query {
    /// One that lacks the protocol says nothing, so this goes on to ask for the device's attributes,
    /// which every terminal gives.
    pub const TEXT: &str = "\x1b_Ga=q,i=31,f=24,s=1,v=1;AAAA\x1b\\\x1b[c";

    /// Gives the answer once the attributes have come, which are the last of the replies.
    pub fn hear(&mut self, bytes: &[u8]) -> Option<bool> {
        const LONGEST_REPLIES: usize = 256;
        self.heard.drain(..self.heard.len().saturating_sub(LONGEST_REPLIES));
        self.heard.extend(bytes);
        let heard = String::from_utf8_lossy(&self.heard);
        let (before, attributes) = heard.split_once("\x1b[?")?;
        attributes.contains('c').then(|| before.contains(";OK\x1b\\"))
    }
}

/// The pictures that the terminal is showing.
#[derive(Default)]
pub struct Pictures {
    /// Each with its id.
    shown: Vec<(Picture, u32)>,
}

impl Pictures {
    /// What to send so that it shows these instead, in cells of so many pixels.
    pub fn change_to(&mut self, wanted: &[Picture], cell: Size) -> String {
        let mut commands = String::new();
        let mut old = std::mem::take(&mut self.shown);
        for picture in wanted.iter().filter(|picture| !picture.area().is_empty()) {
            let id = match old.iter().position(|(shown, _)| shown == picture) {
                Some(index) => old.swap_remove(index).1,
                None => {
                    // Konsole frees a picture's pixels only when its id is used again.
                    let is_free =
                        |id: &u32| old.iter().chain(&self.shown).all(|shown| shown.1 != *id);
                    let id = (1..).find(is_free).expect("only a few are in use");
                    send(picture, id, cell, &mut commands);
                    id
                }
            };
            self.shown.push((*picture, id));
        }
        for (_, id) in old {
            _ = write!(commands, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\");
        }
        commands
    }

    /// What to send so that it shows none.
    pub fn clear(&mut self) -> &'static str {
        if std::mem::take(&mut self.shown).is_empty() { "" } else { REMOVE_ALL }
    }
}

fn send(picture: &Picture, id: u32, cell: Size, commands: &mut String) {
    let area = picture.area();
    let sprite = picture.render(cell, !picture.piece.moving);
    let payload = BASE64.encode(&compress_to_vec_zlib(sprite.pixels.as_flattened(), COMPRESSION));
    _ = write!(commands, "\x1b[{};{}H", area.y + 1, area.x + 1);
    // A negative z would put it under the text, but shifts its colours in some versions.
    let z = u8::from(picture.piece.moving);
    // Without a placement id, `p`, WezTerm lets text erase it.
    let mut keys = format!(
        "a=T,f=32,o=z,i={id},p=1,s={},v={},c={},r={},z={z},C=1,",
        sprite.width, sprite.height, area.width, area.height
    );
    for start in (0..payload.len()).step_by(LONGEST_CHUNK) {
        let end = payload.len().min(start + LONGEST_CHUNK);
        let more = u8::from(end < payload.len());
        _ = write!(commands, "\x1b_G{keys}q=2,m={more};{}\x1b\\", &payload[start..end]);
        // Only the first chunk has them.
        keys.clear();
    }
}

#[cfg(test)]
mod tests;
