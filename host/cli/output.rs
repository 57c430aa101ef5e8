//! Everything that reaches the terminal. Names and logs are strangers' text, so all of it is made inert here.

use crate::failure::{Failure, Result};
use arena_game_api::FaultKind;
use arena_play::FaultReport;
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

/// Control characters drive a terminal, and these others reorder what it shows.
fn is_active(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, keep: &[char], escaped: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_active(letter) && !keep.contains(&letter) { safe += &escaped(letter) } else { safe.push(letter) }
    }
    safe
}

/// Text that stays on one line, as a name must.
pub fn inline(text: &str) -> String {
    escape(text, &[], |letter| letter.escape_default().collect())
}

fn inert(text: &str) -> String {
    escape(text, &['\n', '\t'], |letter| letter.escape_default().collect())
}

/// Writes to standard output unchanged. A reader that has gone away, as `head` does, is no error.
pub fn raw(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(why) if why.kind() == ErrorKind::BrokenPipe => IS_UNREAD.store(true, Relaxed),
        written => written.map_err(|why| Failure::failed(format!("cannot write the output: {why}")))?,
    }
    Ok(())
}

/// Whether the reader of standard output has gone away.
pub fn is_unread() -> bool {
    IS_UNREAD.load(Relaxed)
}

/// A result, on standard output.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    raw((inert(text.as_ref()) + "\n").as_bytes())
}

pub fn json(value: &impl Serialize) -> Result<()> {
    raw(json_line(value).as_bytes())
}

pub fn json_line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("plain data");
    escape(&text, &[], |letter| format!("\\u{:04x}", u32::from(letter))) + "\n"
}

/// Progress or advice, on standard error.
pub fn note(text: impl AsRef<str>) {
    let _ = writeln!(std::io::stderr(), "{}", inert(text.as_ref()));
}

/// An error or a warning, with its help.
pub fn problem(kind: &str, error: &Failure) {
    note(format!("{kind}: {}", error.message));
    error.help.iter().for_each(|help| note(format!("  help: {help}")));
}

/// A word of a command that is suggested, as a shell would need it.
pub fn quoted(word: impl AsRef<Path>) -> String {
    let word = word.as_ref().to_string_lossy();
    shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
}

/// Columns whose heading starts with `>` are set to the right.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(headings.iter().map(|heading| inline(heading.trim_start_matches('>'))));
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| inline(&cell))));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if heading.starts_with('>') { CellAlignment::Right } else { CellAlignment::Left });
    }
    table.trim_fmt()
}

/// A bar on standard error, if that is a terminal. It disappears when dropped.
pub fn progress_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> ");
    ProgressBar::no_length().with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

pub fn match_bar() -> ProgressBar {
    progress_bar("[{bar:32}] {human_pos}/{human_len} matches, {eta} left")
}

/// Such as `1 match` or `12,000 matches`.
pub fn count(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", indicatif::HumanCount(number), if number == 1 { one } else { many })
}

/// A fault's story, for the bot's author.
pub fn fault(bot: &str, fault: &FaultReport) -> String {
    let FaultReport { turn, kind, message, budget, spent, backtrace, last_log } = fault;
    let mut lines =
        vec![format!("{}: {kind} in turn {turn}: {}", inline(bot), message.trim_end().replace('\n', "\n    "))];
    let at_least = if matches!(kind, FaultKind::Trap | FaultKind::StackOverflow) { "at least " } else { "" };
    lines.push(format!(
        "    it had spent {at_least}{spent} of its budget of {budget} ({} of {} fuel)",
        spent.0, budget.0
    ));
    lines.extend(backtrace.iter().map(|function| format!("    in {}", inline(function))));
    lines.extend(last_log.iter().map(|line| format!("    log| {line}")));
    lines.join("\n")
}
