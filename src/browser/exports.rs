//! What the page's script can call, and the clock and randomness that it lends in return.

use std::panic;
use std::sync::Mutex;

use jiff::Timestamp;
use jiff::tz::Offset;
use wasm_bindgen::prelude::*;

use super::desk::{self, Desk};
use super::host::Host;
use super::sprites::{Sprite, sprite};
use crate::marking::Delivery;
use crate::marking::lessons::LESSONS;
use crate::rules::words::sentence;
use crate::session::file_id::FileId;
use crate::store::lines::MEGABYTE;
use crate::store::recording::MOST_MEGABYTES;
use crate::store::storage::{Storage, Surroundings};
use crate::ui::pieces::Look;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues, catch)]
    fn fill_at_random(bytes: &mut [u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_now() -> f64;
}

const SURROUNDINGS: Surroundings = Surroundings {
    now: || Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default(),
    // The browser knows the zone's rules, which would double the size of the page.
    local_time: |time| {
        let date = js_sys::Date::new(&JsValue::from_f64(time.as_millisecond() as f64));
        let seconds = -60.0 * date.get_timezone_offset();
        Offset::from_seconds(seconds as i32).unwrap_or(Offset::UTC).to_datetime(time)
    },
    entropy: || {
        let mut bytes = [0; 8];
        fill_at_random(&mut bytes).ok().map(|()| u64::from_le_bytes(bytes))
    },
};

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// A panic ends in a trap, which tells the script nothing. So its words are kept for it to fetch.
pub fn main() {
    panic::set_hook(Box::new(|panic| {
        LAST_PANIC.lock().into_iter().for_each(|mut last| *last = panic.to_string());
    }));
}

#[wasm_bindgen]
pub fn last_panic() -> String {
    LAST_PANIC.lock().map(|last| last.clone()).unwrap_or_default()
}

#[wasm_bindgen]
pub fn most_bytes() -> f64 {
    (MOST_MEGABYTES * MEGABYTE) as f64
}

/// `send` takes an `Input` as JSON, and `frame` gives a `Frame`.
#[wasm_bindgen]
pub struct Arcade(Host);

#[wasm_bindgen]
impl Arcade {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Host::new(SURROUNDINGS))
    }

    pub fn store(&self, name: &str, bytes: Vec<u8>) {
        self.0.store(&FileId::new(name), bytes);
    }

    pub fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        self.0.memory.files().bytes(&FileId::new(name)).ok().map(Vec::from)
    }

    pub fn recordings(&self) -> Vec<String> {
        self.0.memory.list(&|_| true).into_iter().flatten().map(|file| file.id.into()).collect()
    }

    pub fn import(&self, name: &str, bytes: &[u8]) -> String {
        self.0.import(&FileId::new(name), bytes)
    }

    pub fn send(&mut self, input: &str, now: f64) -> Result<(), JsError> {
        self.0.hear(serde_json::from_str(input)?, now);
        Ok(())
    }

    pub fn work(&mut self, milliseconds: f64) {
        let deadline = milliseconds_now() + milliseconds;
        while self.0.work() && milliseconds_now() < deadline {}
    }

    pub fn frame(&mut self, now: f64) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.frame(now))?)
    }
}

/// `row` is a list of looks, as JSON.
#[wasm_bindgen]
pub fn trace(row: &str, index: usize, theme: &str, across: f32) -> Result<Sprite, JsError> {
    let row: Vec<Look> = serde_json::from_str(row)?;
    Ok(sprite(&row, index, theme.parse()?, across))
}

/// The page at `#mark`.
#[wasm_bindgen]
pub struct Marker(Desk);

#[wasm_bindgen]
impl Marker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Desk::new(SURROUNDINGS))
    }

    pub fn games(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&desk::games())?)
    }

    pub fn fresh_seed(&self) -> Option<String> {
        self.0.library.fresh_seed().ok().map(|seed| seed.as_str().into())
    }

    pub fn lessons(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&*LESSONS)?)
    }

    pub fn handout(&mut self, lesson: usize) -> Result<String, JsError> {
        Ok(serde_json::to_string(&LESSONS.get(lesson).map(|lesson| self.0.handout(lesson)))?)
    }

    /// A link where the page has an address, and otherwise a command.
    pub fn link(
        &self,
        setup: &str,
        seed: &str,
        has_own_dice: bool,
        address: Option<String>,
    ) -> Result<String, JsError> {
        let work = desk::classwork(setup, seed, has_own_dice)
            .map_err(|why| JsError::new(&sentence(why)))?;
        Ok(work.link().to_share(address.and_then(|address| address.parse().ok()).as_ref()))
    }

    pub fn preview(&mut self, setup: &str, seed: &str, has_own_dice: bool) -> Vec<String> {
        desk::classwork(setup, seed, has_own_dice).map_or(Vec::new(), |work| self.0.preview(&work))
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.deliveries.push(Delivery { file: FileId::new(path), bytes: Some(bytes.into()) });
    }

    /// Marks what has been added since it last did.
    pub fn mark(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.mark())?)
    }
}
