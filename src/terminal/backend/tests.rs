use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

use super::*;
use crate::app::tests::App;

/// Each cell's text and background, and its foreground where that shows. A block that is drawn
/// the other way round is turned back.
fn seen(bytes: &[u8]) -> Vec<String> {
    let mut parser = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    parser.process(bytes);
    let describe = |cell: &vt100::Cell| {
        let glyph = cell.contents().chars().next().unwrap_or(' ');
        let (front, back) = if cell.inverse() {
            (cell.bgcolor(), cell.fgcolor())
        } else {
            (cell.fgcolor(), cell.bgcolor())
        };
        match complement(glyph) {
            _ if glyph == ' ' => format!("{back:?}"),
            _ if glyph == '█' => format!("{front:?}"),
            Some(other) if other < glyph => format!("{other}{back:?}{front:?}"),
            _ => format!("{glyph}{front:?}{back:?}"),
        }
    };
    (0..24 * 80)
        .map(|index| describe(parser.screen().cell(index / 80, index % 80).unwrap()))
        .collect()
}

#[test]
fn a_frame_that_changes_nothing_writes_nothing() {
    let backend = CompactBackend::new(Vec::new(), Size::new(80, 24));
    let mut terminal = ratatui::Terminal::new(backend).unwrap();
    let written = ["heads", "heads", "tails"].map(|text| {
        terminal.draw(|frame| frame.render_widget(text, frame.area())).unwrap();
        terminal.backend_mut().present(false).unwrap();
        !std::mem::take(&mut terminal.backend_mut().out).is_empty()
    });
    assert_eq!(written, [true, false, true]);
}

#[test]
fn it_shows_what_the_stock_backend_shows_in_under_three_quarters_of_the_bytes() {
    crossterm::style::force_color_output(true);
    let mut app = App::at("demo", "versus-dice");
    let mut ours = CompactBackend::new(Vec::new(), Size::new(80, 24));
    let mut stock = Vec::new();
    let mut shown = Buffer::default();
    app.rush("Space");
    for _ in 0..60 {
        let (frame, _) = app.wait(16).frame(80, 24);
        shown.resize(frame.area);
        ours.draw(shown.diff(&frame).into_iter()).and_then(|()| ours.present(false)).unwrap();
        CrosstermBackend::new(&mut stock).draw(shown.diff(&frame).into_iter()).unwrap();
        shown = frame;
    }
    assert_eq!(seen(&ours.out), seen(&stock));
    println!("{} bytes against {}", ours.out.len(), stock.len());
    assert!(4 * ours.out.len() < 3 * stock.len());
}
