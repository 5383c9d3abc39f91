//! The least that a ratatui program can do, for scale: one panel that counts keys.

use crossterm::event::{self, KeyCode};
use ratatui::widgets::{Block, Paragraph};

fn main() -> std::io::Result<()> {
    ratatui::run(|terminal| {
        for keys in 0.. {
            terminal.draw(|frame| {
                frame.render_widget(
                    Paragraph::new(format!("{keys} keys")).block(Block::bordered()),
                    frame.area(),
                )
            })?;
            if event::read()?.as_key_press_event().is_some_and(|key| key.code == KeyCode::Char('q'))
            {
                break;
            }
        }
        Ok(())
    })
}
