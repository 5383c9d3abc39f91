use jiff::civil::date;

use super::*;

#[test]
fn a_date_is_read_however_it_is_spelled_unless_that_is_ambiguous() {
    let today = date(2026, 3, 4);
    for text in ["2026-03-04", "2026/3/4", " 2026.03.04", "20260304", "Today"] {
        assert_eq!(read_date(text, today), Ok(today), "{text}");
    }
    for text in ["03/04/2026", "2026-02-30", "soon", ""] {
        assert!(read_date(text, today).unwrap_err().0.contains("year first"), "{text}");
    }
}
