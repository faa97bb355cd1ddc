//! Reads settings from the environment and the configuration file. Every error names the variable
//! or the key that caused it.

use std::env::{self, VarError};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};

/// The configuration file, overridden by the environment. Each key is removed as it is read, so
/// those left at the end are unknown.
pub struct Source {
    file: PathBuf,
    unread_keys: Table,
    known_keys: Vec<&'static str>,
}

impl Source {
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let parse = |file: &Path| parse(&read_text(file)?);
        let unread_keys = file.map(|file| parse(file).with_context(|| file.display().to_string()));
        Ok(Self {
            file: file.map(Path::to_owned).unwrap_or_default(),
            unread_keys: unread_keys.transpose()?.unwrap_or_default(),
            known_keys: Vec::new(),
        })
    }

    /// Reads and parses the setting called `key`. An empty value counts as not set.
    pub fn get<T>(
        &mut self,
        key: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        self.known_keys.push(key);
        let in_file = self.unread_keys.remove(key);
        let (origin, text) = match (env_var(key)?, in_file) {
            (Some(text), _) => (env_var_name(key), text),
            (None, None) => return Ok(None),
            (None, Some(value)) => {
                let origin = format!("{}: {key}", self.file.display());
                match value {
                    Value::String(text) => (origin, text),
                    Value::Integer(number) => (origin, number.to_string()),
                    other => bail!(
                        "{origin}: expected text or a whole number, not this {}",
                        other.type_str()
                    ),
                }
            }
        };
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        text.map(parse).transpose().map_err(|why| anyhow!("{origin}: {why}"))
    }

    /// Reads a path. A relative path in the file is resolved against the file's folder.
    pub fn path(&mut self, key: &'static str) -> Result<Option<PathBuf>> {
        let folder = match (env_var(key)?, self.file.parent()) {
            (None, Some(folder)) => folder.to_owned(),
            _ => PathBuf::new(),
        };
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
        if keys.iter().any(|key| matches!(env_var(key), Ok(Some(_)))) {
            self.unread_keys.retain(|key, _| !keys.contains(&key));
        }
    }

    /// Fails if the file has a key that was never read, and suggests the most similar known one.
    pub fn reject_unknown_keys(self) -> Result<()> {
        let Some(key) = self.unread_keys.keys().next() else { return Ok(()) };
        let similarity = |known: &str| {
            let forms = [known.to_owned(), env_var_name(known).to_lowercase()];
            forms.iter().map(|form| strsim::jaro(&key.to_lowercase(), form)).fold(0.0, f64::max)
        };
        let nearest = self.known_keys.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
        let advice = match nearest.filter(|known| similarity(known) > 0.8) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("the keys are {}", self.known_keys.join(", ")),
        };
        bail!("{}: unknown key `{}`; {advice}", self.file.display(), key.escape_debug())
    }
}

fn env_var_name(key: &str) -> String {
    let prefix = if key.starts_with("token") { "DISCORD" } else { "LUDO" };
    format!("{prefix}_{}", key.to_uppercase())
}

fn env_var(key: &str) -> Result<Option<String>> {
    match env::var(env_var_name(key)) {
        Ok(text) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => bail!("{}: it is not UTF-8", env_var_name(key)),
    }
}

/// Parses TOML. The `toml` crate's error quotes the bad line, which may hold the token, so this
/// error gives only the line's number and key.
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

/// Reads a text file in UTF-8, or in UTF-16 if it has a byte order mark.
pub fn read_text(file: &Path) -> Result<String> {
    let bytes = fs::read(file)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    // UTF-16 without a byte order mark is often valid UTF-8, but full of NULs.
    if is_malformed || text.contains('\0') {
        bail!("it is not UTF-8; save it as that");
    }
    // TOML accepts CRLF, but not the lone CR that ends a line in some editors.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
