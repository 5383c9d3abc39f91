use super::*;

#[test]
fn a_shared_link_is_found_whole_in_a_chat() {
    let address: WebAddress = " HTTPS://localhost/t.html#old".parse().unwrap();
    for seed in ["elm", "two words", "a&b=c?d/e#f+g%", "wait...", "zoë (2)"] {
        let link = Link::to(&["puzzles"]).with("rush", "").with("seed", seed);
        let shared = link.to_share(Some(&address));
        for text in
            [shared.clone(), format!("Try this ({shared})."), format!("#1: <{shared}>\nbye")]
        {
            assert_eq!(Link::find(&text), Some(Ok(link.clone())), "{text}");
        }
    }
    assert_eq!(Link::find("walrus-lantern-crumpet-417"), None);
    assert!("javascript:alert(1)".parse::<WebAddress>().is_err());
}

#[test]
fn a_shared_command_is_the_same_link() {
    let link = Link::to(&["tour"]).with("goal", 75).with("seed", "two words");
    assert_eq!(link.to_share(None), "tossup tour goal=75 --seed \"two words\"");
    let pasted = format!("Tossup Tour: broke\n{}\n10:41", link.to_share(None));
    assert_eq!(Link::find(&pasted), Some(Ok(link)));
}

#[test]
fn a_link_that_was_wrapped_or_added_to_is_the_clean_one() {
    let wrap = |link: &str| format!("https://filter.example/?url={}&data=05%7C02", encoded(link));
    for fragment in ["kiln", "play/pig?goal=50&seed=a+b%26c%3F&class", "race/aeabcd"] {
        let clean = format!("https://localhost/t.html#{fragment}");
        for text in [
            wrap(&clean),
            format!("Try this: {} Bye", wrap(&wrap(&clean))),
            clean.replace('&', "&amp;"),
            format!("{clean}&fbclid=x"),
            format!("{clean}?utm_source=mail&amp;utm_medium=x"),
            wrap(&format!("{clean}&fbclid=x")),
        ] {
            assert_eq!(Link::find(&text), Some(Link::from_fragment(fragment)), "{text}");
        }
    }
}
