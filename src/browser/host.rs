//! Carries out tasks on the page's one thread, for whichever face is on show.

use std::collections::VecDeque;
use std::pin::Pin;

use jiff::civil::Date;

use super::colours::colours;
use super::full_face::FullFace;
use super::protocol::{Frame, Input, Line};
use crate::app::{self, Message, SMALLEST};
use crate::games::{self, CATALOG};
use crate::plain::{Conversation, Heard, LONGEST_LINE, Pause, Said};
use crate::play::link::{Link, WebAddress};
use crate::play::modes;
use crate::rules::input::BadInput;
use crate::rules::progress::advance;
use crate::rules::words::sentence;
use crate::session::file_id::FileId;
use crate::store::import::import;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::storage::Surroundings;
use crate::tasks::{Dispatcher, Duty, Finished, Launch, Opening, Reply, Task, read_settings};
use crate::ui::display::Display;
use crate::ui::settings::{Motion, Settings};
use crate::ui::theme::ThemeName;

enum ShownFace {
    NotStarted,
    Full(Box<FullFace>),
    Plain(PlainFace),
}

struct PlainFace {
    conversation: Conversation,
    /// Lines that were typed while it was at work.
    typed: VecDeque<String>,
    wants_a_line: bool,
    bookmark: Link,
}

type Running = Pin<Box<dyn Future<Output = Option<Finished>>>>;

pub struct Host {
    pub memory: Memory,
    pub dispatcher: Dispatcher,
    face: ShownFace,
    address: Option<WebAddress>,
    wants_stillness: bool,
    is_light: bool,
    today: Date,
    /// They take turns, a breath at a time.
    jobs: VecDeque<Running>,
    said: Vec<Line>,
    share: Option<String>,
    hand_in: Option<String>,
    download: Option<(String, String)>,
    is_to_teach: bool,
}

fn opening(fragment: &str) -> Result<Opening, BadInput> {
    Opening::of(Link::from_fragment(fragment)?)
}

impl Host {
    pub fn new(surroundings: Surroundings) -> Self {
        let memory = Memory::default();
        let library = Library::new(memory.clone(), surroundings, &CATALOG, true);
        Self {
            memory,
            today: library.today(),
            dispatcher: Dispatcher::new(library),
            face: ShownFace::NotStarted,
            address: None,
            wants_stillness: false,
            is_light: false,
            jobs: VecDeque::new(),
            said: Vec::new(),
            share: None,
            hand_in: None,
            download: None,
            is_to_teach: false,
        }
    }

    /// The system's preferences, wherever the player has not chosen otherwise.
    fn settings(&self) -> Settings {
        let mut settings = Settings::new(games::keymap());
        if self.is_light {
            settings.theme = ThemeName::Light;
        }
        if self.wants_stillness {
            settings.motion = Motion::Off;
        }
        settings.web_address = self.address.clone();
        read_settings(&mut settings, &self.dispatcher.library);
        settings
    }

    fn start(&mut self, plain: bool, fragment: &str) {
        let opening = opening(fragment);
        let launch = self.launch(&opening);
        if plain {
            let bookmark = opening.and(Link::from_fragment(fragment));
            return self.start_talking(Conversation::new(launch), bookmark.unwrap_or_default());
        }
        let (model, tasks) = app::init(launch, Display::PAGE, SMALLEST);
        self.face = ShownFace::Full(Box::new(FullFace::new(model)));
        self.perform(tasks);
        self.send(Message::NewDay);
    }

    fn launch(&mut self, opening: &Result<Opening, BadInput>) -> Launch {
        self.jobs.clear();
        self.dispatcher.close_all();
        let launch =
            Launch::new(opening.clone().unwrap_or(Opening::Home), None, &mut self.dispatcher);
        let mut launch = launch.expect("a browser has randomness for a seed");
        launch.settings = self.settings();
        launch.warnings.extend(opening.clone().err().map(|why| why.0));
        launch
    }

    /// Until something is recorded, a reload follows `bookmark`.
    fn start_talking(&mut self, conversation: Conversation, bookmark: Link) {
        let typed = VecDeque::new();
        self.face =
            ShownFace::Plain(PlainFace { conversation, typed, wants_a_line: false, bookmark });
        self.converse(None);
    }

    pub fn hear(&mut self, event: Input, now: f64) {
        let today = self.dispatcher.library.today();
        if std::mem::replace(&mut self.today, today) != today {
            self.send(Message::NewDay);
        }
        match (event, &mut self.face) {
            (Input::Start { plain, address, fragment, bookmark, marks }, _) => {
                self.address = address.and_then(|address| address.parse().ok());
                self.start(plain, &bookmark.unwrap_or(fragment));
                self.send(Message::Marks(marks));
            }
            (Input::Link { fragment }, ShownFace::Plain(_)) => self.start(true, &fragment),
            (Input::Link { fragment }, _) => self.send(Message::Go(opening(&fragment))),
            (Input::System { light, still }, _) => {
                self.is_light = light;
                self.wants_stillness = still;
                self.send(Message::Host(Display::PAGE, self.settings().into()));
            }
            (Input::Saving { failure }, face) => {
                self.memory.files().failure = failure;
                // Recording nothing tells each open session how it stands.
                if let ShownFace::Full(_) = face {
                    let tasks = modes::all().map(|mode| Task::Record(mode.id, Vec::new()));
                    self.perform(tasks.collect());
                }
            }
            (Input::Held { names }, _) => self.memory.files().held = names.into_iter().collect(),
            (Input::Refresh, _) => self.send(Message::NewDay),
            (Input::Line { text }, ShownFace::Plain(plain)) => {
                let text = String::from_iter(text.chars().take(LONGEST_LINE));
                if std::mem::take(&mut plain.wants_a_line) {
                    self.converse(Some(Heard::Line(text)));
                } else {
                    plain.typed.push_back(text);
                }
            }
            (event, ShownFace::Full(full)) => {
                let message = full.message(event, now);
                [full.tick(now)].into_iter().chain(message).for_each(|message| self.send(message));
            }
            _ => {}
        }
    }

    /// Takes a file that the browser's storage has already.
    pub fn store(&self, file: &FileId, bytes: Vec<u8>) {
        self.memory.files().fill(file, bytes);
    }

    pub fn import(&self, file: &FileId, bytes: &[u8]) -> String {
        let imported = import(&self.dispatcher.library, file, bytes);
        imported.unwrap_or_else(|error| format!("Not opened: {error}"))
    }

    fn send(&mut self, message: Message) {
        if let ShownFace::Full(full) = &mut self.face {
            let tasks = app::update(&mut full.model, message);
            self.perform(tasks);
        }
    }

    /// Lets plain mode talk until it needs a line that has not been typed, or a task.
    fn converse(&mut self, mut heard: Option<Heard>) {
        while let ShownFace::Plain(plain) = &mut self.face {
            if let Some(Heard::Reply(Reply::Recorded(_, receipt))) = &heard {
                let file =
                    receipt.file.as_ref().map(|file| Link::to(&["resume", &file.to_string()]));
                plain.bookmark = file.unwrap_or_default();
            }
            let (lines, pause) = plain.conversation.go_on(heard.take());
            self.said.extend(lines.into_iter().map(|said| match said {
                Said::Line(text) => Line { text, is_to_share: false },
                Said::ToShare(text) => Line { text, is_to_share: true },
                Said::Aside(remark) => Line { text: sentence(remark), is_to_share: false },
            }));
            match pause {
                // A page cannot be left, so it goes back to the menu.
                Pause::Over => {
                    let launch = self.launch(&Ok(Opening::Home));
                    return self
                        .start_talking(Conversation::after_another(launch), Link::default());
                }
                Pause::For(task) => match self.dispatcher.dispatch(task) {
                    Some(Duty::Reply(reply)) => heard = Some(Heard::Reply(reply)),
                    Some(Duty::HandIn(line)) => self.hand_in = Some(line),
                    Some(duty) => return self.carry_out(duty),
                    None => {}
                },
                Pause::ForALine => match plain.typed.pop_front() {
                    Some(line) => heard = Some(Heard::Line(line)),
                    None => return plain.wants_a_line = true,
                },
            }
        }
    }

    fn perform(&mut self, tasks: Vec<Task>) {
        let duties =
            Vec::from_iter(tasks.into_iter().filter_map(|task| self.dispatcher.dispatch(task)));
        duties.into_iter().for_each(|duty| self.carry_out(duty));
    }

    fn carry_out(&mut self, duty: Duty) {
        match duty {
            Duty::Reply(reply) if matches!(self.face, ShownFace::Plain(_)) => {
                self.converse(Some(Heard::Reply(reply)))
            }
            Duty::Reply(reply) => self.send(Message::Reply(reply)),
            Duty::Run(job) => self.jobs.push_back(Box::pin(job.run())),
            Duty::Copy(text) => self.share = Some(text),
            Duty::HandIn(line) => self.hand_in = Some(line),
            Duty::Spreadsheet { stem, text } => self.download = Some((stem + ".csv", text)),
            Duty::Teach => self.is_to_teach = true,
            Duty::Keep(_) => {}
            Duty::Quit => self.send(Message::Go(Ok(Opening::Home))),
        }
    }

    /// Takes a job on to its next breath. It says whether to go straight on to more, which it does
    /// not once a job has ended, since that may have set pieces moving.
    pub fn work(&mut self) -> bool {
        let Some(mut job) = self.jobs.pop_front() else { return false };
        let Some(finished) = advance(job.as_mut()) else {
            self.jobs.push_back(job);
            return true;
        };
        if let Some(reply) = finished.and_then(|job| self.dispatcher.finished(job)) {
            self.carry_out(Duty::Reply(reply));
        }
        false
    }

    pub fn frame(&mut self, now: f64) -> Frame {
        if let ShownFace::Full(full) = &mut self.face {
            let tick = full.tick(now);
            self.send(tick);
        }
        let (frame, theme) = match &mut self.face {
            ShownFace::Full(full) => (full.frame(now), full.model.settings().theme),
            ShownFace::Plain(plain) => {
                let bookmark = plain.bookmark.fragment();
                (Frame { may_work: true, bookmark, ..Frame::default() }, self.settings().theme)
            }
            ShownFace::NotStarted => (Frame::default(), self.settings().theme),
        };
        let theme = match theme {
            ThemeName::Terminal if self.is_light => ThemeName::Light,
            ThemeName::Terminal => ThemeName::Felt,
            chosen => chosen,
        };
        // The felt is deep green in a bright room too.
        let felt_theme = if theme == ThemeName::Light { ThemeName::Felt } else { theme };
        let mut files = self.memory.files();
        Frame {
            busy: !self.jobs.is_empty(),
            may_work: frame.may_work && !self.jobs.is_empty(),
            colours: colours(theme),
            felt_colours: colours(felt_theme),
            felt_theme: felt_theme.to_string(),
            share: self.share.take(),
            hand_in: self.hand_in.take(),
            download: self.download.take(),
            is_to_teach: std::mem::take(&mut self.is_to_teach),
            said: std::mem::take(&mut self.said),
            unsaved: std::mem::take(&mut files.unsaved).into_iter().collect(),
            claimed: files.claimed.iter().cloned().collect(),
            ..frame
        }
    }
}
