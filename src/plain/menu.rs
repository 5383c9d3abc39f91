//! The menu of plain mode.

use super::console::Exit;
use super::face::Face;
use super::narrator::replay;
use super::playing::Playing;
use super::{lists, playbook, prompts};
use crate::analysis::pricing::Chapter;
use crate::games::{self, CATALOG};
use crate::marking::lessons;
use crate::play::knowledge::{Knowledge, Learned, Missing};
use crate::play::link::Link;
use crate::play::modes::{self, puzzles::drill};
use crate::play::request::{ModeId, Request};
use crate::rules::input::{BadInput, same_name};
use crate::rules::pairs::Pairs;
use crate::rules::setup::{Rules, Setup};
use crate::rules::words::{capital, quoted};
use crate::session::event::MatchId;
use crate::session::file_id::FileId;
use crate::session::scoreboard::Scoreboard;
use crate::store::open_session::OpenSession;
use crate::tasks::{Job, Opening, Output, Page, by_ids};

const COMMANDS: &str = "playbook, lesson, resume, replay, review, challenge, race, history, stats, collection, teach, seed, score, help, quit";

struct Menu {
    face: Face,
    free_play: Playing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Greeting {
    Menu,
    /// It only says how to hear the menu.
    Brief,
}

/// Goes where it is asked to, and then to the menu.
pub async fn open(
    face: Face,
    free_play: OpenSession,
    opening: Opening,
    output: Option<Output>,
    greeting: Greeting,
) {
    let is_for_the_menu = opening == Opening::Home;
    let mut menu = Menu { free_play: Playing::new(free_play, &face.console), face };
    let exit = match output {
        Some(Output::Loaded(controller, remark)) => {
            remark.iter().for_each(|remark| menu.face.console.aside("note", remark));
            return replay(&controller, &menu.face.console);
        }
        Some(output) => menu.follow(output).await,
        None => menu.go(opening, "replay").await.unwrap_or_else(|why| {
            menu.face.console.say(capital(&why.0));
            Exit::Told
        }),
    };
    let free_play = menu.free_play.controller();
    let is_unused = free_play.table().is_none() && free_play.session().entries().is_empty();
    match exit {
        Exit::Menu => menu.run(if is_for_the_menu { greeting } else { Greeting::Menu }).await,
        Exit::Told => menu.run(Greeting::Brief).await,
        _ if is_unused => return,
        Exit::Done | Exit::Quit => {}
    }
    menu.face.close(menu.free_play.opened).await;
}

impl Menu {
    async fn run(&mut self, greeting: Greeting) {
        let seed = &self.free_play.controller().session().header.seed;
        if greeting == Greeting::Menu {
            self.face.console.say(format_args!("Tossup. Seed {seed}."));
            self.list();
        } else {
            self.face.console.say(format_args!("Tossup. Seed {seed}. Type help for the menu."));
        }
        while let Some(answer) = self.face.console.ask("Choose a game or a command.").await {
            match self.obey(&answer).await {
                Ok(Exit::Quit) => break,
                Ok(Exit::Done | Exit::Menu | Exit::Told) => {}
                Err(BadInput(why)) => self.face.console.say(capital(&why)),
            }
        }
    }

    fn list(&self) {
        let console = &self.face.console;
        for (number, rules) in (1..).zip(games::numbered().map(|cabinet| &cabinet.rules)) {
            console.say(format_args!("{number}. {}: {}", rules.info.id, rules.info.tagline));
        }
        console.say_all(modes::listed().map(|mode| format!("{}: {}", mode.id, mode.tagline)));
        console.say("Type a name or a number, then any options as KEY=VALUE.");
        console.say(format_args!("Commands: {COMMANDS}."));
        console.say("Resume, replay, review and challenge also take a seed or a path, and challenge takes match=N.");
    }

    async fn obey(&mut self, answer: &str) -> Result<Exit, BadInput> {
        if let Some(opening) = Opening::find(answer) {
            return self.go(opening?, "replay").await;
        }
        let (word, rest) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let (rest, which) = match word.as_str() {
            "challenge" => which_match(rest)?,
            _ => (rest, None),
        };
        let file = FileId::new(if rest.is_empty() { FileId::LAST } else { rest });
        let controller = self.free_play.controller();
        let means_this_session = rest.is_empty() && !controller.session().entries().is_empty();
        let job = match word.as_str() {
            "quit" | "q" => return Ok(Exit::Quit),
            "help" | "?" | "" => {
                self.list();
                return Ok(Exit::Menu);
            }
            "resume" if means_this_session => {
                return Ok(self.face.carry_on(&mut self.free_play).await);
            }
            "challenge" if means_this_session => {
                self.face.challenge(controller, which);
                return Ok(Exit::Menu);
            }
            "challenge" => {
                let loaded = self.face.console.job(Job::Load(file)).await.map_err(BadInput)?;
                if let Output::Loaded(controller, _) = loaded {
                    self.face.challenge(&controller, which);
                }
                return Ok(Exit::Menu);
            }
            word if (word == "score" || means_this_session)
                && self.face.look_back(word, controller).await =>
            {
                return Ok(Exit::Menu);
            }
            "seed" if rest.is_empty() => {
                let seed = &controller.session().header.seed;
                let told = format!("The seed is {seed}. Type seed and some text to change it.");
                self.face.console.say(told);
                return Ok(Exit::Menu);
            }
            "seed" => Job::Open(Request::new(ModeId::FREE).on(&rest.parse()?)),
            "playbook" => return self.go(Opening::of(Link::from_command(answer)?)?, &word).await,
            "lesson" => {
                let (game, rule) = CATALOG.rule(rest)?;
                let example = game.own_setup(rule.example);
                let solver = self.face.knowing(|known| known.solver(&example).cloned()).await;
                self.face.console.say_all(playbook::lesson(rule, &example, &solver));
                Job::Open(Request::new(drill::INFO.id).with("rule", rule.id))
            }
            "collection" => return self.go(Opening::Page(Page::Collection), &word).await,
            "teach" => return self.go(Opening::Page(Page::Teach), &word).await,
            "history" => Job::Learn(Missing::Records),
            "stats" | "statistics" => Job::Statistics,
            "replay" | "review" => Job::Load(file),
            "resume" => Job::Resume(file, None),
            "race" if rest.is_empty() => return self.go(Opening::Race, &word).await,
            "race" => Job::race(rest),
            _ => match self.mode_named(answer)? {
                Some(request) => Job::Open(request),
                None => return self.play(answer).await,
            },
        };
        self.go(Opening::Job(job), &word).await
    }

    /// `look` is what to do with a recording that is only loaded.
    async fn go(&mut self, opening: Opening, look: &str) -> Result<Exit, BadInput> {
        let job = match opening {
            Opening::Home => return Ok(Exit::Menu),
            Opening::Table(setup) => return Ok(self.face.sit(&mut self.free_play, setup).await),
            Opening::Job(job) => job,
            Opening::Page(Page::History) => Job::Learn(Missing::Records),
            Opening::Page(Page::Collection) => {
                let read = |known: &Knowledge| Ok(lists::collection(known.records()?));
                let lines = self.face.knowing(read).await;
                self.face.console.say_all(lines);
                return Ok(Exit::Told);
            }
            Opening::Page(Page::Teach) => {
                self.face.console.say_all(lessons::contents());
                return Ok(Exit::Told);
            }
            Opening::Page(Page::Stats) => Job::Statistics,
            Opening::Page(Page::Playbook) => return self.read_playbook(None).await,
            Opening::Playbook(chapter) => return self.read_playbook(Some(chapter)).await,
            Opening::Class(work) => match prompts::ask_name(&self.face.console).await {
                Ok(name) => Job::Open(work.request(name)),
                Err(exit) => return Ok(exit),
            },
            Opening::Race => match prompts::ask_for_a_line(&self.face.console).await {
                Ok(line) => Job::race(line),
                Err(exit) => return Ok(exit),
            },
            Opening::Lab(..) | Opening::Page(Page::Lab) => {
                let why = "the Lab needs the full screen. tossup sim gives its figures in words.";
                return Err(BadInput(why.into()));
            }
            Opening::Page(_) => return Err(BadInput("that needs the full screen.".into())),
        };
        match self.face.console.job(job).await.map_err(BadInput)? {
            Output::Loaded(controller, remark) => {
                remark.iter().for_each(|remark| self.face.console.aside("note", remark));
                self.face.look_back(look, &controller).await;
                Ok(Exit::Told)
            }
            output => Ok(self.follow(output).await),
        }
    }

    async fn read_playbook(&mut self, chapter: Option<Chapter>) -> Result<Exit, BadInput> {
        let console = self.face.console.clone();
        let reviews = console.job(Job::Learn(Missing::Reviews)).await.map_err(BadInput)?;
        let Output::Learned(Learned::Records(records)) = reviews else { return Ok(Exit::Menu) };
        let Some(chapter) = chapter else {
            console.say_all(playbook::contents(&CATALOG, &records.reviews));
            return Ok(Exit::Told);
        };
        let solver = self.face.knowing(|known| known.solver(&chapter.setup).cloned()).await;
        if let Ok(Output::Priced(_, prices)) =
            console.job(Job::Price(chapter.clone(), solver)).await
        {
            console.say_all(playbook::chapter(&chapter, &prices, &records.reviews));
        }
        Ok(Exit::Told)
    }

    /// Tells what a job gave, or plays the session that it opened and any that follow from that.
    async fn follow(&mut self, mut output: Output) -> Exit {
        let console = self.face.console.clone();
        loop {
            self.face.forget_records();
            let (records, lines) = match output {
                Output::Opened(opened) if opened.controller.info.id == ModeId::FREE => {
                    return self.swap(*opened).await;
                }
                Output::Opened(opened) if opened.controller.info.picks_games() => {
                    let mut branch = Playing::new(*opened, &console);
                    let exit = self.face.carry_on(&mut branch).await;
                    self.face.close(branch.opened).await;
                    return exit;
                }
                // Only free play stays open.
                Output::AlreadyOpen(_) => return self.face.carry_on(&mut self.free_play).await,
                Output::Opened(opened) => {
                    let (exit, sequel) = self.face.visit(*opened).await;
                    let Some(job) = sequel else { return exit };
                    match console.job(job).await {
                        Ok(next) => output = next,
                        Err(why) => {
                            console.say(capital(&why));
                            return exit;
                        }
                    }
                    continue;
                }
                Output::Learned(Learned::Records(ref records)) => {
                    (records, lists::history(records))
                }
                Output::Statistics(ref all) => (&all.records, lists::statistics(all)),
                _ => return Exit::Menu,
            };
            records.unlisted.iter().for_each(|why| console.aside("warning", why));
            records.damaged.iter().for_each(|(_, why)| console.aside("skipped", why));
            console.say_all(lines);
            return Exit::Told;
        }
    }

    /// Makes this the session for free play.
    async fn swap(&mut self, opened: OpenSession) -> Exit {
        let console = &self.face.console;
        let old = std::mem::replace(&mut self.free_play, Playing::new(opened, console));
        if !old.controller().session().entries().is_empty() {
            console.say(old.opened.closing_words());
        }
        let controller = self.free_play.controller();
        match controller.table().map(|played| played.setup.clone()) {
            _ if !controller.session().entries().is_empty() => {
                self.face.carry_on(&mut self.free_play).await
            }
            Some(setup) => self.face.sit(&mut self.free_play, setup).await,
            None => {
                let seed = &controller.session().header.seed;
                console.say(format_args!("A new session, with seed {seed}."));
                Exit::Menu
            }
        }
    }

    /// A mode by its name, with any settings after it.
    fn mode_named(&self, answer: &str) -> Result<Option<Request>, BadInput> {
        let (word, rest) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
        let mut modes = modes::listed();
        let Some(mode) =
            modes.find(|mode| same_name(mode.id.0, word) || same_name(mode.name, answer))
        else {
            return Ok(None);
        };
        let settings = Pairs::parse(&[if same_name(mode.name, answer) { "" } else { rest }])?;
        let request = by_ids(Request::with_settings(mode.id, settings))?;
        Ok(Some(request.on_any(self.free_play.controller().chosen_seed())))
    }

    /// A game by its name or number, with any options after it.
    async fn play(&mut self, answer: &str) -> Result<Exit, BadInput> {
        let words: Vec<&str> = answer.split_whitespace().collect();
        let (rules, pairs) = game(&words)?;
        let open = self.free_play.controller().session().open(rules.info.id);
        let setup =
            match open.map(|open| &open.setup).or(self.face.settings.options_of(rules.info.id)) {
                Some(setup) if pairs.is_empty() => setup.clone(),
                _ => Setup::with_options(rules, &Pairs::parse(pairs)?)?,
            };
        let exit = self.face.sit(&mut self.free_play, setup).await;
        if exit == Exit::Done {
            self.face.console.say(Scoreboard::of(self.free_play.controller().session()));
        }
        Ok(exit)
    }
}

/// Takes `match=3` off the end.
fn which_match(text: &str) -> Result<(&str, Option<MatchId>), BadInput> {
    let Some((rest, number)) = text.rsplit_once("match=") else { return Ok((text, None)) };
    let not_a_number = |_| BadInput(format!("match takes a number, not {}", quoted(number)));
    Ok((rest.trim(), Some(MatchId(number.trim().parse().map_err(not_a_number)?))))
}

fn game<'a>(words: &'a [&'a str]) -> Result<(&'static Rules, &'a [&'a str]), BadInput> {
    let index = words[0].parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    if let Some(cabinet) = index.and_then(|index| games::numbered().nth(index)) {
        return Ok((&cabinet.rules, &words[1..]));
    }
    CATALOG.split(words).map_err(|_| {
        let games = games::numbered().map(|cabinet| cabinet.rules.info.id.0);
        let modes = modes::listed().map(|mode| mode.id.0);
        let choices = games.chain(modes).chain(COMMANDS.split(", "));
        BadInput::unknown("choice", words[0], &Vec::from_iter(choices))
    })
}
