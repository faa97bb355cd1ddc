//! Reads settings from the environment and the configuration file. Every error names the variable
//! or the key that caused it.

use std::env::{self, VarError};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};

use super::path::mistake_in;
use super::secret::{holds_token, redact};

/// How alike two names must be, from 0 to 1, for one to be suggested for the other.
const SIMILAR: f64 = 0.8;
/// The same for a variable that may well be another program's.
const NEARLY_EQUAL: f64 = 0.92;
/// Variables that have no key in the file.
const OTHER_VARIABLES: [&str; 3] =
    ["LUDO_CLOCK_FILE", "LUDO_DEFAULT_METRICS_ADDRESS", "LUDO_TEST_SEED"];

/// The configuration file, overridden by the environment. Each key is removed as it is read, so
/// those left at the end are unknown.
pub struct Source {
    file: PathBuf,
    unread_keys: Table,
    known_keys: Vec<&'static str>,
    warnings: Vec<String>,
}

impl Source {
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let parse = |file: &Path| parse(&read_text(file)?);
        let unread_keys = file.map(|file| parse(file).with_context(|| file.display().to_string()));
        Ok(Self {
            file: file.map(Path::to_owned).unwrap_or_default(),
            unread_keys: unread_keys.transpose()?.unwrap_or_default(),
            known_keys: Vec::new(),
            warnings: Vec::new(),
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
        let text = text.trim();
        if key != "token" && holds_token(text) {
            bail!(
                "{origin}: expected this setting's value, but found a token, which goes in `token` or DISCORD_TOKEN"
            );
        }
        let text = Some(text).filter(|text| !text.is_empty());
        text.map(parse).transpose().map_err(|why| anyhow!("{origin}: {why}"))
    }

    /// Reads a path. A relative path in the file is resolved against the file's folder. One that
    /// looks mistaken is refused unless it exists, as version 0.1.0 may have created it.
    pub fn path(&mut self, key: &'static str) -> Result<Option<PathBuf>> {
        let name = env_var_name(key);
        let folder = if self.is_in_environment(key) { PathBuf::new() } else { self.folder() };
        let path = self.get(key, |text| {
            let path = folder.join(text);
            match mistake_in(text) {
                Some(mistake) if !path.is_file() => Err(mistake.into()),
                _ => Ok(path),
            }
        })?;
        let as_passed = env::var(&name).unwrap_or_default();
        let as_passed = as_passed.trim();
        if unquote(as_passed) != as_passed && Path::new(as_passed).is_file() {
            self.warn(format!(
                "{name}: its quotation marks are part of the name of the file in use"
            ));
            return Ok(Some(as_passed.into()));
        }
        Ok(path)
    }

    /// The folder from which the file's relative paths start.
    pub fn folder(&self) -> PathBuf {
        self.file.parent().map(Path::to_owned).unwrap_or_default()
    }

    pub fn is_in_environment(&self, key: &str) -> bool {
        matches!(env_var(key), Ok(Some(_)))
    }

    /// What the file says for a key that has not been read yet, whatever the environment says.
    pub fn text_in_file(&self, key: &str) -> Option<&str> {
        Some(self.unread_keys.get(key)?.as_str()?.trim()).filter(|text| !text.is_empty())
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(redact(&warning));
    }

    /// Ignores all of `keys` in the file if the environment sets any of them.
    pub fn override_together(&mut self, keys: [&str; 2]) {
        if keys.iter().any(|key| self.is_in_environment(key)) {
            self.unread_keys.retain(|key, _| !keys.contains(&key));
        }
    }

    /// Checks for settings that were never read, and returns the warnings.
    pub fn finish(mut self) -> Result<Vec<String>> {
        self.reject_unknown_keys()?;
        self.warn_of_unknown_variables();
        Ok(self.warnings)
    }

    /// An unknown variable is no error, as a platform may set its own, such as `LUDO_PORT`.
    fn warn_of_unknown_variables(&mut self) {
        let known = self.known_keys.iter().map(|key| env_var_name(key));
        let known: Vec<_> = known.chain(OTHER_VARIABLES.map(String::from)).collect();
        for (name, _) in env::vars_os() {
            let name = name.to_string_lossy().into_owned();
            if known.contains(&name) {
                continue;
            }
            let upper = name.to_uppercase();
            // Most names share their prefix, so only the rest says which was meant.
            let rest = |name: &str| name.split_once('_').map_or(name, |(_, rest)| rest).to_owned();
            let similarity = |known: &str| strsim::jaro(&rest(&upper), &rest(known));
            let nearest = known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
            let is_ours = upper.contains("LUDO_")
                || known.iter().any(|known| strsim::jaro(&upper, known) > NEARLY_EQUAL);
            if is_ours {
                let advice = match nearest.filter(|known| similarity(known) > SIMILAR) {
                    Some(known) => format!("did you mean {known}?"),
                    None => "config.example.toml names every setting".into(),
                };
                self.warn(format!("the variable {name:?} is unknown, and ignored; {advice}"));
            }
        }
    }

    /// Fails if the file has a key that was never read, and suggests the most similar known one.
    fn reject_unknown_keys(&self) -> Result<()> {
        let Some(key) = self.unread_keys.keys().next() else { return Ok(()) };
        let similarity = |known: &str| {
            let forms = [known.to_owned(), env_var_name(known).to_lowercase()];
            forms.iter().map(|form| strsim::jaro(&key.to_lowercase(), form)).fold(0.0, f64::max)
        };
        let nearest = self.known_keys.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
        let advice = match nearest.filter(|known| similarity(known) > SIMILAR) {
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

/// `docker run --env-file` passes on the quotation marks that a shell or Compose would remove.
fn unquote(value: &str) -> &str {
    let pairs = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let inside = |(open, close): &(char, char)| value.strip_prefix(*open)?.strip_suffix(*close);
    pairs.iter().find_map(inside).unwrap_or(value)
}

/// The variable for `key`, without padding or quotation marks. An empty one counts as not set.
pub fn env_var(key: &str) -> Result<Option<String>> {
    match env::var(env_var_name(key)) {
        Ok(text) => {
            Ok(Some(unquote(text.trim()).trim().to_owned()).filter(|text| !text.is_empty()))
        }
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
