//! Where a setting comes from, so that an error can name the place.

use std::env::{self, VarError};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};

/// The environment, over a file whose keys are taken as they are read.
pub struct Source {
    file: PathBuf,
    unread: Table,
    known: Vec<&'static str>,
}

impl Source {
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let parse = |file: &Path| parse(&read_text(file)?);
        let unread = file.map(|file| parse(file).with_context(|| file.display().to_string()));
        Ok(Self {
            file: file.map(Path::to_owned).unwrap_or_default(),
            unread: unread.transpose()?.unwrap_or_default(),
            known: Vec::new(),
        })
    }

    /// The setting called `key`. An empty value is as good as none.
    pub fn get<T>(
        &mut self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        self.known.push(key);
        let in_file = self.unread.remove(key);
        let (place, text) = match (variable(key)?, in_file) {
            (Some(text), _) => (variable_name(key), text),
            (None, None) => return Ok(None),
            (None, Some(value)) => {
                let place = format!("{}: {key}", self.file.display());
                match value {
                    Value::String(text) => (place, text),
                    Value::Integer(number) => (place, number.to_string()),
                    other => bail!(
                        "{place}: expected text or a whole number, not this {}",
                        other.type_str()
                    ),
                }
            }
        };
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        text.map(parse).transpose().map_err(|why| anyhow!("{place}: {why}"))
    }

    /// A path, which in the file starts from the file's folder.
    pub fn path(&mut self, key: &'static str) -> Result<Option<PathBuf>> {
        let folder = self.file.parent().filter(|_| matches!(variable(key), Ok(None)));
        let folder = folder.map(Path::to_owned).unwrap_or_default();
        self.get(key, |text| {
            // In double quotes, the `\n` of `C:\new` is a line break.
            if text.contains(char::is_control) {
                return Err("write a path with backslashes in single quotes".into());
            } else if text == "~" || text.starts_with("~/") {
                return Err("only a shell knows what ~ means; write the whole path".into());
            }
            Ok(folder.join(text))
        })
    }

    /// Ignores all of `keys` in the file if the environment sets any of them.
    pub fn override_together(&mut self, keys: [&str; 2]) {
        if keys.iter().any(|key| matches!(variable(key), Ok(Some(_)))) {
            self.unread.retain(|key, _| !keys.contains(&key));
        }
    }

    pub fn refuse_unknown_keys(self) -> Result<()> {
        let Some(key) = self.unread.keys().next() else { return Ok(()) };
        let likeness = |known: &str| {
            let forms = [known.to_owned(), variable_name(known).to_lowercase()];
            forms.iter().map(|form| strsim::jaro(&key.to_lowercase(), form)).fold(0.0, f64::max)
        };
        let nearest = self.known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let advice = match nearest.filter(|known| likeness(known) > 0.8) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the keys are {}", self.known.join(", ")),
        };
        bail!("{}: unknown key `{}`; {advice}", self.file.display(), key.escape_debug())
    }
}

fn variable_name(key: &str) -> String {
    let prefix = if key.starts_with("token") { "DISCORD" } else { "LUDO" };
    format!("{prefix}_{}", key.to_uppercase())
}

fn variable(key: &str) -> Result<Option<String>> {
    match env::var(variable_name(key)) {
        Ok(text) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => bail!("{}: it is not UTF-8", variable_name(key)),
    }
}

/// toml's own message quotes the line, which may hold the token. This names only its key.
fn parse(text: &str) -> Result<Table> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let index = before.matches('\n').count();
        let line = text.lines().nth(index).unwrap_or_default();
        let cause = if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            "it holds a no-break or other special space, so type it anew".to_owned()
        } else if line.trim_start().starts_with("```") {
            "the backticks came along from a chat or a page, so delete their lines".to_owned()
        } else {
            error.message().trim().replace('\n', "; ")
        };
        let assignment = line.split_once('=');
        let key = assignment.map(|(key, _)| key.trim()).filter(|key| key.len() <= 30);
        anyhow!(
            "line {}{}: {cause}. Write a setting as key = \"value\", and a Windows path in single quotes",
            index + 1,
            key.map(|key| format!(" ({})", key.escape_debug())).unwrap_or_default(),
        )
    })
}

/// Reads text as editors save it: UTF-8 or UTF-16, with or without a mark, with any line ends.
pub fn read_text(file: &Path) -> Result<String> {
    let bytes = fs::read(file)?;
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok()
    };
    let text = match &bytes[..] {
        [0xff, 0xfe, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).ok(),
    };
    let text =
        text.filter(|text| !text.contains('\0')).context("it is not UTF-8; save it as that")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
