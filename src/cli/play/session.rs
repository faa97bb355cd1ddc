//! One sitting at a terminal: it prints each question, and reads what is typed.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::menu::{Menu, MenuEntry};
use super::progress::{Progress, YOU};
use super::save::SaveFile;
use super::wrap::item;
use super::{look_up, picture, review, screen, story};
use crate::rules::Choice;
use crate::{ai, text};

/// What the person decided.
enum Answer {
    Choose(Choice),
    Resign,
    Leave,
}

pub(super) struct Session<R, W> {
    pub progress: Progress,
    pub save_file: Option<SaveFile>,
    pub png: PathBuf,
    pub input: R,
    pub out: W,
}

impl<R: BufRead, W: Write> Session<R, W> {
    /// Plays until the game ends, or the person leaves it.
    pub fn play(mut self) -> anyhow::Result<()> {
        let mut is_first_question = true;
        while self.progress.play_computers()? {
            // Once the game is under way, failing to write the picture must not end it.
            match picture::write(&self.progress, &self.png) {
                Err(error) if is_first_question => return Err(error),
                Err(error) => writeln!(self.out, "Warning: {error:#}")?,
                Ok(()) => {}
            }
            match self.ask(is_first_question)? {
                Answer::Choose(choice) => self.progress.choose(choice)?,
                Answer::Resign => {
                    self.progress.resign()?;
                    break;
                }
                Answer::Leave => return Ok(()),
            }
            is_first_question = false;
        }
        if let Err(error) = picture::write(&self.progress, &self.png) {
            writeln!(self.out, "Warning: {error:#}")?;
        }
        writeln!(self.out)?;
        for line in story::brief(&self.progress) {
            writeln!(self.out, "{}", item(&line))?;
        }
        if let Some(ending) = story::ending(&self.progress) {
            writeln!(self.out, "\n{ending}")?;
        }
        self.out.flush()?;
        writeln!(self.out, "\n{}", review::review(&self.progress, &self.png))?;
        Ok(())
    }

    fn ask(&mut self, is_first_question: bool) -> io::Result<Answer> {
        // Commands may change the game's orders, so the menu looks at a copy.
        let game = self.progress.game.clone();
        let view = game.view(YOU);
        let choices: Vec<_> = ai::ranked(view).iter().map(|one| one.choice).collect();
        let is_opening = !self.progress.has_begun() && choices.contains(&Choice::Roll);
        let top_menu = if is_opening { Menu::opening(view) } else { Menu::best(view) };
        let screen = if is_opening {
            screen::first(&self.progress)
        } else {
            screen::later(&mut self.progress, is_first_question)
        };
        write!(self.out, "{screen}\n{top_menu}")?;

        let mut menu = top_menu.clone();
        loop {
            let Some(typed) = self.read("> ")? else {
                writeln!(self.out)?;
                self.leave()?;
                return Ok(Answer::Leave);
            };
            let line = typed.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let number = line.trim_end_matches('.');
            let picked = match (word, rest) {
                ("q" | "quit" | "exit", "") => {
                    if self.leave()? || self.confirm("Quit without saving? Type \"yes\": ")? {
                        return Ok(Answer::Leave);
                    }
                    continue;
                }
                ("resign", "") if self.confirm("Resign? Type \"yes\": ")? => {
                    return Ok(Answer::Resign);
                }
                ("resign" | "back" | "", "") => {
                    menu = top_menu.clone();
                    write!(self.out, "{menu}")?;
                    continue;
                }
                ("save", _) => {
                    self.save(file_name(&typed))?;
                    continue;
                }
                ("r", "") => text::find(view, "roll", &choices),
                _ if number.bytes().all(|byte| byte.is_ascii_digit()) => {
                    match number.parse().ok().and_then(|number| menu.get(number)) {
                        Some(MenuEntry::Choice(choice)) => vec![*choice],
                        Some(MenuEntry::Group(_, members)) => members.clone(),
                        Some(MenuEntry::Best(_)) => {
                            menu = Menu::best(view);
                            write!(self.out, "{menu}")?;
                            continue;
                        }
                        None => {
                            writeln!(self.out, "Pick a number from 1 to {}.", menu.len())?;
                            continue;
                        }
                    }
                }
                _ => match look_up::reply(&mut self.progress, &self.png, word, rest) {
                    Some(reply) => {
                        writeln!(self.out, "{reply}")?;
                        continue;
                    }
                    None => text::find(view, &line, &choices),
                },
            };
            match picked[..] {
                [] => writeln!(
                    self.out,
                    "No legal choice has that name. Type \"help\" for the commands."
                )?,
                [choice] => return Ok(Answer::Choose(choice)),
                _ => {
                    menu = Menu::of(view, &picked);
                    write!(self.out, "Which one? (\"back\" goes back)\n{menu}")?;
                }
            }
        }
    }

    /// Saves a game in which there is anything to lose. Returns whether it is safe to leave.
    fn leave(&mut self) -> io::Result<bool> {
        if self.progress.has_begun() {
            return self.save(None);
        }
        let seed = self.progress.seed;
        writeln!(self.out, "You left the game. `--seed {seed}` deals it again.")?;
        Ok(true)
    }

    /// Saves the game, and says how that went. Returns whether it was saved.
    fn save(&mut self, path: Option<&Path>) -> io::Result<bool> {
        match SaveFile::save(&self.progress, path, self.save_file.as_ref()) {
            Ok(file) => {
                let path = quoted(&self.save_file.insert(file).path);
                writeln!(self.out, "Saved. To go on later: ludicrous-ludo play --load {path}")?;
                Ok(true)
            }
            Err(error) => {
                writeln!(self.out, "Not saved: {error:#}.\n\"save FILE\" takes another name.")?;
                Ok(false)
            }
        }
    }

    /// The next line, or `None` at the end of the input.
    fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(self.out, "{prompt}")?;
        self.out.flush()?;
        let mut bytes = Vec::new();
        let ended = self.input.read_until(b'\n', &mut bytes)? == 0;
        Ok((!ended).then(|| String::from_utf8_lossy(&bytes).trim().to_owned()))
    }

    fn confirm(&mut self, question: &str) -> io::Result<bool> {
        let answer = self.read(question)?.unwrap_or_default();
        Ok(matches!(answer.to_lowercase().as_str(), "yes" | "y"))
    }
}

/// What follows the command in `typed`, with its own case and spaces and without any quotes.
fn file_name(typed: &str) -> Option<&Path> {
    let (_, name) = typed.split_once(char::is_whitespace)?;
    Some(Path::new(name.trim().trim_matches(['"', '\''])))
}

/// `path` as it can be typed in a shell.
fn quoted(path: &Path) -> String {
    let name = path.display().to_string();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain { name } else { format!("\"{name}\"") }
}
