//! What concerns a person and no one game: learning, settings and being forgotten.

use super::{Handler, Reply};
use crate::ai::Level;
use crate::discord::click::{Own, Print};
use crate::discord::markup::count;
use crate::discord::page::Page;
use crate::discord::pages;
use crate::rules::Rules;
use crate::text;

impl Handler<'_> {
    pub async fn own(&self, click: Own) -> Reply {
        let (service, user) = (self.service, self.user());
        match click {
            Own::Help => return Ok(pages::help()),
            Own::Topic(print) => {
                let topic = text::topics(Rules::newest())
                    .iter()
                    .find(|topic| Print::of(&topic.name) == print);
                return Ok(
                    topic.map_or_else(pages::unknown_topic, |topic| pages::topic(topic, &[]))
                );
            }
            Own::Practice => return self.practise(None, Level::Easy, 1).await,
            Own::Forget => return self.forget().await,
            Own::Dismiss => return Ok(Page::say("All right: nothing was changed.")),
            Own::Notify(notify) => service.people.set_notify(user, notify).await?,
            Own::Tips(tips) => service.people.set_tips(user, tips).await?,
            Own::Settings => {}
        }
        Ok(pages::settings(&service.people.preferences(user).await?))
    }

    async fn forget(&self) -> Reply {
        let done =
            "Done: your results and settings are gone, and your finished games no longer name you.";
        Ok(Page::say(match self.service.people.forget(self.user()).await? {
            0 => done.to_owned(),
            open => format!(
                "{done} You still have a seat in {}. Run this again once that is over.",
                count(open, "open game"),
            ),
        }))
    }
}
