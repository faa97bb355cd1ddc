//! The signatures of the machine, ahead of its rules.
#![allow(unused)]
use super::*;
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Step {
    BeginTurn(Seat),
}
impl Game {
    pub(super) fn is_legal(&self, s: Seat, p: Prompt, c: Choice) -> bool {
        unimplemented!()
    }
    pub(super) fn owed_cast(&self, s: Seat) -> Option<Spell> {
        unimplemented!()
    }
    pub(super) fn list(&self, s: Seat, p: Prompt, l: &mut Vec<Choice>) {
        unimplemented!()
    }
    pub(super) fn withdraw(&mut self, s: Seat) {
        unimplemented!()
    }
    pub(super) fn draw(&mut self, s: Seat) {
        unimplemented!()
    }
    pub(super) fn forget_all_but(&mut self, s: Seat) {
        unimplemented!()
    }
    pub(super) fn finish(&mut self, s: Ending) {
        unimplemented!()
    }
    pub(super) fn then(&mut self, s: [Step; 1]) {
        unimplemented!()
    }
    pub(super) fn run(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
    pub(super) fn answer(&mut self, s: Seat, p: Prompt, c: Choice) {
        unimplemented!()
    }
    pub(super) fn by_default(&self, s: Seat, p: Prompt) -> Option<Choice> {
        unimplemented!()
    }
    pub(super) fn hindrance(&self, s: Seat, c: Card) -> Option<Hindrance> {
        unimplemented!()
    }
}
impl Position {
    pub(super) fn forecast(&self, s: Seat, p: Prompt, c: Choice) -> Option<Forecast> {
        unimplemented!()
    }
    pub(super) fn landing(&self, s: Seat, p: Prompt, c: Choice) -> Option<Landing> {
        unimplemented!()
    }
    /// The work points that one Fortify action would add to `site`, before Overtime.
    pub fn work_rate(&self, site: Site) -> u8 {
        unimplemented!()
    }
}
impl Site {
    /// The pathway spaces that a gun here reaches in clear weather, or those beside any other structure.
    pub fn covers(self) -> Vec<Space> {
        unimplemented!()
    }
}
