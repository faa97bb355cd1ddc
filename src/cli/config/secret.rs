//! Keeping a token out of all output, wherever it was pasted by mistake.

use std::path::Path;

/// A file name that is longer than this may be a token.
const LONGEST_PLAIN_NAME: usize = 20;

/// `text`, without anything that has the shape of a token.
pub fn redact(text: &str) -> String {
    tokens_in(text).fold(text.to_owned(), |text, token| text.replace(token, "[a token, not shown]"))
}

pub fn holds_token(text: &str) -> bool {
    tokens_in(text).next().is_some()
}

/// A token is three runs of base64 with dots between them: the bot's id, a time and a signature.
fn tokens_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
    words.filter(|word| {
        let lengths: Vec<_> = word.split('.').map(str::len).collect();
        let has_shape = lengths.windows(3).any(|parts| matches!(parts, [(18..), 5..=8, (16..)]));
        has_shape && word.contains(|c: char| c.is_ascii_uppercase())
    })
}

/// The path of a token file. If there is no such file, it may be the token itself, or a part of it.
pub fn show_token_file(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_plain = name.len() <= LONGEST_PLAIN_NAME && name.matches('.').count() <= 1;
    if is_plain || path.exists() {
        path.display().to_string()
    } else {
        "that token_file or DISCORD_TOKEN_FILE names (not shown, as it may be the token)".into()
    }
}

/// A URL without its user name, password and query.
pub fn show_url(url: &str) -> String {
    let Ok(url) = reqwest::Url::parse(url) else { return String::new() };
    format!("{}{}", url.origin().ascii_serialization(), url.path().trim_end_matches('/'))
}
