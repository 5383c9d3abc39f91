//! The screens. All the games share one, [`Screen::Table`].

pub mod daily;
pub mod help;
pub mod history;
pub mod lab;
pub mod menu;
pub mod options;
pub mod prompt;
pub mod replay;
pub mod review;
pub mod settings;
pub mod statistics;
pub mod table;

use super::page::Page;

macro_rules! screens {
    ($($variant:ident($page:ty)),* $(,)?) => {
        pub enum Screen {
            $($variant(Box<$page>)),*
        }

        $(impl From<$page> for Screen {
            fn from(page: $page) -> Self {
                Self::$variant(Box::new(page))
            }
        })*

        impl Screen {
            pub fn page(&self) -> &dyn Page {
                match self {
                    $(Self::$variant(page) => &**page),*
                }
            }

            pub fn page_mut(&mut self) -> &mut dyn Page {
                match self {
                    $(Self::$variant(page) => &mut **page),*
                }
            }
        }
    };
}

screens! {
    Menu(menu::Menu),
    Table(table::Table),
    Replay(replay::Replay),
    Review(review::ReviewPage),
    Daily(daily::DailyEnd),
    Lab(lab::Lab),
    History(history::History),
    Statistics(statistics::StatisticsPage),
    Settings(settings::SettingsPage),
    Help(help::Help),
    Options(options::OptionsDialog),
    Prompt(prompt::Prompt),
}
