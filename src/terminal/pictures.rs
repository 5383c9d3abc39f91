//! Pieces as pictures, by kitty's graphics protocol.
//!
//! It asks for no replies, since those would arrive among the keys. A piece that stays as it is
//! is sent once, and then left alone.

use std::fmt::Write;

use data_encoding::BASE64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use ratatui::layout::Size;

use crate::ui::pieces::Picture;

pub const REMOVE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
const LONGEST_CHUNK: usize = 4096;
/// The quickest that still finds the runs of clear pixels.
const COMPRESSION: u8 = 1;

/// The pictures that the terminal is showing.
#[derive(Default)]
pub struct Pictures {
    /// Each with its id. Of two that overlap, the terminal puts the higher id on top.
    shown: Vec<(Picture, u32)>,
    last_id: u32,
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
                    self.last_id = self.last_id % u32::MAX + 1;
                    send(picture, self.last_id, cell, &mut commands);
                    self.last_id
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
    let mut keys = format!(
        "a=T,f=32,o=z,i={id},s={},v={},c={},r={},z=0,C=1,",
        sprite.width, sprite.height, area.width, area.height
    );
    for start in (0..payload.len()).step_by(LONGEST_CHUNK) {
        let end = payload.len().min(start + LONGEST_CHUNK);
        let more = u8::from(end < payload.len());
        _ = write!(
            commands,
            "\x1b_G{}q=2,m={more};{}\x1b\\",
            std::mem::take(&mut keys),
            &payload[start..end]
        );
    }
}
