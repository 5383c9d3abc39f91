//! Where to go, in the command line's words. It is written as a command, or as a link to the page.

use std::str::FromStr;

use crate::rules::input::BadInput;
use crate::rules::words::{joined, quoted};
use crate::session::seed::Seed;
use crate::session::terms::Terms;

const PROGRAM: &str = "tossup ";
const LONGEST: usize = 25_000;
const LONGEST_ADDRESS: usize = 500;
/// The keys that a command writes as a flag with a value.
const FLAGS: [&str; 7] = ["date", "game", "name", "rule", "seed", "seed-hex", "strategy"];
/// What a sentence in a chat may put straight after a link.
const PUNCTUATION: [char; 12] = ['.', ',', ';', ':', '!', '?', ')', ']', '>', '"', '\'', '`'];
/// How the keys begin that sites and mail services add to a link, to follow whoever opens it.
const TRACKERS: [&str; 11] = [
    "utm_", "fbclid", "gclid", "dclid", "msclkid", "twclid", "ttclid", "igsh", "mc_", "mkt_tok",
    "_hs",
];
/// A mail that is forwarded can pass through several filters.
const MOST_WRAPPERS: usize = 4;

/// `#play/pig?goal=50` has two words and a pair. A flag such as `rush` is a pair with no value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Link {
    pub words: Vec<String>,
    pub pairs: Vec<(String, String)>,
}

/// Where the page is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebAddress(String);

impl FromStr for WebAddress {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let address = text.trim().split('#').next().unwrap_or_default();
        let is_web =
            ["http://", "https://"].iter().any(|scheme| address.to_lowercase().starts_with(scheme));
        if is_web
            && address.len() <= LONGEST_ADDRESS
            && address.chars().all(|c| c.is_ascii_graphic())
        {
            return Ok(Self(address.into()));
        }
        Err(BadInput(format!(
            "web-address must begin with https:// or http://, in up to {LONGEST_ADDRESS} plain characters with no spaces, not {}",
            quoted(text)
        )))
    }
}

fn encoded(text: &str) -> String {
    // A stop at the end would be taken for the end of a sentence.
    String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())).replace('.', "%2E")
}

/// The same text, with any link that a mail filter has wrapped in one of its own taken out again.
pub fn unwrapped(text: &str) -> String {
    let words = text.split_inclusive(char::is_whitespace).map(|word| {
        let mut word = word.to_owned();
        for _ in 0..MOST_WRAPPERS {
            let Some(inner) = link_within(word.trim_end()) else { break };
            word = inner + " ";
        }
        word
    });
    words.collect()
}

/// The address that another has among its query's values.
fn link_within(address: &str) -> Option<String> {
    let (place, query) = address.split_once('?')?;
    if !place.contains("://") || address.contains('#') {
        return None;
    }
    let mut values = form_urlencoded::parse(query.as_bytes()).map(|(_, value)| value);
    values.find(|value| value.contains("://")).map(String::from)
}

impl Link {
    pub fn to(words: &[&str]) -> Self {
        Self { words: words.iter().map(|&word| word.into()).collect(), pairs: Vec::new() }
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.pairs.push((key.into(), value.to_string()));
        self
    }

    pub fn with_any(self, key: &str, value: &Option<impl ToString>) -> Self {
        match value {
            Some(value) => self.with(key, value.to_string()),
            None => self,
        }
    }

    pub fn followed_by(mut self, words: Vec<String>) -> Self {
        self.words.extend(words);
        self
    }

    pub fn on(self, Terms { name, no_coach }: &Terms) -> Self {
        let link = self.with_any("name", name);
        if *no_coach { link.with("no-coach", "") } else { link }
    }

    /// The link or command in some pasted text, if there is one.
    pub fn find(text: &str) -> Option<Result<Self, BadInput>> {
        let text = &unwrapped(text);
        let is_a_link = |word: &&str| word.starts_with('#') || word.contains("://");
        let links = text.split_whitespace().filter(is_a_link);
        if let Some((_, fragment)) = links.filter_map(|link| link.split_once('#')).next_back() {
            return Some(Self::from_fragment(fragment));
        }
        let start = text.rfind(PROGRAM)? + PROGRAM.len();
        Some(Self::from_command(text[start..].lines().next().unwrap_or_default()))
    }

    /// What follows the `#`.
    pub fn from_fragment(fragment: &str) -> Result<Self, BadInput> {
        if fragment.len() > LONGEST {
            return Err(BadInput(format!("a link has at most {LONGEST} characters")));
        }
        let fragment = fragment.trim().trim_end_matches(PUNCTUATION).replace("&amp;", "&");
        // Whatever adds to a link does not look at its fragment, so it may use either mark.
        let (path, query) = fragment.split_once(['?', '&']).unwrap_or((&fragment, ""));
        let query = TRACKERS.iter().fold(query.to_owned(), |query, tracker| {
            query.replace(&format!("?{tracker}"), &format!("&{tracker}"))
        });
        let words = path.split('/').flat_map(|word| form_urlencoded::parse(word.as_bytes()));
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned();
        let mut pairs =
            Vec::from_iter(pairs.map(|(key, value)| (key.trim().to_lowercase(), value)));
        pairs.retain(|(key, _)| !TRACKERS.iter().any(|tracker| key.starts_with(tracker)));
        Ok(Self { words: words.map(|(word, _)| word.into()).collect(), pairs })
    }

    /// What follows the program's name.
    pub fn from_command(line: &str) -> Result<Self, BadInput> {
        let line = line.trim().trim_end_matches(['.', '`']).replace(['“', '”'], "\"");
        let unreadable = || BadInput(format!("{} is not a whole command", quoted(&line)));
        if line.len() > LONGEST {
            return Err(unreadable());
        }
        let mut words = shlex::split(&line).ok_or_else(unreadable)?.into_iter();
        let mut link = Self::default();
        while let Some(word) = words.next() {
            let flag = word.strip_prefix("--").map(str::to_lowercase);
            link = match (word.trim_start_matches('-').split_once('='), flag) {
                (Some((key, value)), _) => link.with(&key.to_lowercase(), value),
                (None, Some(flag)) if FLAGS.contains(&flag.as_str()) => {
                    link.with(&flag, words.next().unwrap_or_default())
                }
                (None, Some(flag)) => link.with(&flag, ""),
                (None, None) => link.followed_by(vec![word]),
            };
        }
        Ok(link)
    }

    pub fn fragment(&self) -> String {
        let pair = |(key, value): &(String, String)| match value.as_str() {
            "" => encoded(key),
            value => format!("{}={}", encoded(key), encoded(value)),
        };
        let path = joined(self.words.iter().map(|word| encoded(word)), "/");
        let query = joined(self.pairs.iter().map(pair), "&");
        if query.is_empty() { path } else { format!("{path}?{query}") }
    }

    fn command(&self) -> String {
        let pair = |(key, value): &(String, String)| match (key.as_str(), value.parse::<Seed>()) {
            ("seed", Ok(seed)) => seed.as_a_flag(),
            _ if value.is_empty() => format!("--{key}"),
            _ if FLAGS.contains(&key.as_str()) => format!("--{key} {value}"),
            _ => format!("{key}={value}"),
        };
        let words = self.words.iter().cloned().chain(self.pairs.iter().map(pair));
        format!("{PROGRAM}{}", joined(words, " "))
    }

    /// For a friend: a link where the page has an address, and otherwise a command.
    pub fn to_share(&self, address: Option<&WebAddress>) -> String {
        address
            .map_or_else(|| self.command(), |address| format!("{}#{}", address.0, self.fragment()))
    }
}

#[cfg(test)]
mod tests;
