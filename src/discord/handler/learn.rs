//! Learn. A lesson is played in one ephemeral message, and nothing about it is stored.

use super::{Handler, HandlerResult};
use crate::discord::lesson_id::LessonId;
use crate::discord::pages;
use crate::service::ServiceError;

impl Handler<'_> {
    /// `/ludo-me learn`, and every control of a lesson.
    pub async fn learn(&self, id: LessonId) -> HandlerResult {
        let learner = self.caller.person.clone();
        let page = self.bot.render_pool.run(move || pages::lesson(id, &learner));
        self.in_page_queue(page).await?.map_err(|error| {
            tracing::error!("cannot play a lesson: {error:#}");
            ServiceError::Internal.into()
        })
    }
}
