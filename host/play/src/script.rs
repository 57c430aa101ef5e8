//! Tells a Python program that reads standard input from a script that defines a function for the arena to call.

/// Whether its code, comments and strings aside, has `stdin`, `input(`, `open(0` or `read(0`.
pub fn reads_standard_input(script: &[u8]) -> bool {
    let tokens = tokens(script);
    (0..tokens.len())
        .any(|at| matches!(tokens[at..], [b"stdin", ..] | [b"input", b"(", ..] | [b"open" | b"read", b"(", b"0", ..]))
}

/// Words and punctuation marks.
fn tokens(mut rest: &[u8]) -> Vec<&[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut tokens = Vec::new();
    while let Some(first) = rest.first() {
        let len = match first {
            b'#' => rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count(),
            b'"' | b'\'' => string_len(rest),
            _ => rest.iter().take_while(|byte| is_letter(byte)).count().max(1),
        };
        if !first.is_ascii_whitespace() {
            tokens.push(&rest[..len]);
        }
        rest = &rest[len..];
    }
    tokens
}

/// Of the string at the start of `text`, with its quotes.
fn string_len(text: &[u8]) -> usize {
    let quotes = &text[..if text.starts_with(&[text[0]; 3]) { 3 } else { 1 }];
    let mut at = quotes.len();
    while at < text.len() && !text[at..].starts_with(quotes) {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + quotes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_ways_to_read_are_recognised() {
        let ways =
            ["n = int(input ())", "for line in sys.stdin: pass", "from sys import stdin", "open(0)", "'#';input()"];
        for script in ways {
            assert!(reads_standard_input(script.as_bytes()), "{script}");
        }
    }

    #[test]
    fn comments_strings_and_other_names_are_not_reading() {
        let others =
            ["# input()", r#""""a " stdin""""#, r"'\' input('", "parse_input(1)", "input = 1", "open('a')", "'\\"];
        for script in others {
            assert!(!reads_standard_input(script.as_bytes()), "{script}");
        }
    }
}
