//! Breaking text into lines that fit a terminal.

/// The columns of a terminal that nobody has resized.
const WIDTH: usize = 80;

/// `text` after `prefix`, broken at spaces. Each later line begins with `indent` spaces.
pub(super) fn wrap(prefix: &str, indent: usize, text: &str) -> String {
    let (mut wrapped, mut column) = (prefix.to_owned(), prefix.chars().count());
    for (index, word) in text.split(' ').filter(|word| !word.is_empty()).enumerate() {
        let length = word.chars().count();
        if index > 0 && column + 1 + length > WIDTH {
            wrapped += &format!("\n{:indent$}", "");
            column = indent;
        } else if index > 0 {
            wrapped.push(' ');
            column += 1;
        }
        wrapped += word;
        column += length;
    }
    wrapped
}

/// Each line of `text`, broken at spaces.
pub(super) fn paragraphs(text: &str) -> String {
    text.lines().map(|line| wrap("", 0, line)).collect::<Vec<_>>().join("\n")
}

/// An indented line of a list, which hangs if it is broken.
pub(super) fn item(text: &str) -> String {
    wrap("  ", 4, text)
}
