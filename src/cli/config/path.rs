//! Paths that were almost certainly not meant as they are written.

/// Prefixes with which other programs name a SQLite database.
const URL_PREFIXES: [&str; 3] = ["sqlite:", "file:", ":memory:"];

/// What is wrong with a path that names no file, if anything is. Without this, the bot would create
/// a database under the odd name, and every game would seem lost.
pub fn mistake_in(path: &str) -> Option<&'static str> {
    let quotes = ['"', '\'', '`', '“', '”', '‘', '’'];
    // In double quotes, the `\n` of `C:\new` is a line break.
    if path.contains(char::is_control) {
        Some("write a path with backslashes in single quotes")
    } else if path.starts_with('~') {
        Some("only a shell knows what ~ means; write the whole path")
    } else if path.contains('$') || path.starts_with('%') {
        Some("a variable in it was not expanded; write the whole path")
    } else if path.starts_with(quotes) || path.ends_with(quotes) {
        Some("it has a stray quotation mark")
    } else if path.contains(" #") {
        Some("a comment came along with the value; put it on a line of its own")
    } else if URL_PREFIXES.iter().any(|prefix| path.starts_with(prefix)) {
        Some("expected the path of a file, and not a URL")
    } else if path.ends_with(['/', '\\']) {
        Some("that is a folder; name a file in it")
    } else {
        None
    }
}
