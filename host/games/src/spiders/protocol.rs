//! The original contest's text, byte for byte, so that bots written for it run unchanged.

use super::Command;
use super::field::Field;
use super::view::{self, Hero, Monster};

/// The original's runner reads no more than this in one turn.
pub const MAX_REPLY_BYTES: usize = 10_000;
const MAX_MESSAGE_CHARS: usize = 48;

pub fn write_input(field: &Field, side: usize, first: bool, text: &mut Vec<u8>) {
    let (me, opponent) = (view::base(field, side), view::base(field, 1 - side));
    if first {
        write_line(text, &[me.x, me.y]);
        write_line(text, &[3]);
    }
    write_line(text, &[me.health, me.mana]);
    write_line(text, &[opponent.health, opponent.mana]);
    let heroes = || (0..2).flat_map(|team| view::heroes(field, team, side).map(move |hero| (team, hero)));
    write_line(text, &[(heroes().count() + view::monsters(field, side).count()) as i32]);
    for (team, Hero { id, x, y, shield, controlled }) in heroes() {
        let kind = if team == side { 1 } else { 2 };
        write_line(text, &[id, kind, x, y, shield, controlled.into(), -1, -1, -1, -1, -1]);
    }
    for Monster { id, x, y, shield, controlled, health, vx, vy, near_base, threat_for } in view::monsters(field, side) {
        write_line(
            text,
            &[id, 0, x, y, shield, controlled.into(), health, vx, vy, near_base.into(), threat_for as i32],
        );
    }
}

pub fn write_command(command: Command, text: &mut Vec<u8>) {
    let (keywords, numbers): (&str, &[i32]) = match command {
        Command::Wait => ("WAIT ", &[]),
        Command::Move { x, y } => ("MOVE ", &[x, y]),
        Command::Wind { x, y } => ("SPELL WIND ", &[x, y]),
        Command::Shield { id } => ("SPELL SHIELD ", &[id]),
        Command::Control { id, x, y } => ("SPELL CONTROL ", &[id, x, y]),
    };
    text.extend_from_slice(keywords.as_bytes());
    write_line(text, numbers);
}

/// Writes each number and a space, and turns the last space into a line end.
fn write_line(text: &mut Vec<u8>, numbers: &[i32]) {
    for &number in numbers {
        match number {
            // Most fields are one digit or -1, and this is most of the host's work for a text bot.
            0..=9 => text.extend_from_slice(&[b'0' + number as u8, b' ']),
            -1 => text.extend_from_slice(b"-1 "),
            _ => {
                text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                text.push(b' ');
            }
        }
    }
    text.pop();
    text.push(b'\n');
}

/// The first three lines, each ended by LF, CR or CRLF.
pub fn three_lines(mut text: &[u8]) -> Option<[&[u8]; 3]> {
    text = &text[..text.len().min(MAX_REPLY_BYTES)];
    let mut line = || {
        let (line, rest) = text.split_at(text.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?);
        text = rest.strip_prefix(b"\r\n").unwrap_or(&rest[1..]);
        Some(line)
    };
    Some([line()?, line()?, line()?])
}

/// Reads one line's command, and appends its display message to `message`. `None` if the line is malformed.
pub fn read_command(line: &[u8], message: &mut String) -> Option<Command> {
    let mut tokens = Tokens(line);
    let command = match tokens.next() {
        b"WAIT" => Command::Wait,
        b"MOVE" => Command::Move { x: tokens.number()?, y: tokens.number()? },
        b"SPELL" => match tokens.next() {
            b"WIND" => Command::Wind { x: tokens.number()?, y: tokens.number()? },
            b"SHIELD" => Command::Shield { id: tokens.number()? },
            b"CONTROL" => Command::Control { id: tokens.number()?, x: tokens.number()?, y: tokens.number()? },
            _ => return None,
        },
        _ => return None,
    };
    if !tokens.0.is_empty() {
        let rest = String::from_utf8_lossy(tokens.0);
        // Java counts these as line ends, so the original's patterns do not match them.
        if rest.contains(['\u{85}', '\u{2028}', '\u{2029}']) {
            return None;
        }
        message.extend(rest.trim_end().chars().take(MAX_MESSAGE_CHARS));
    }
    Some(command)
}

/// What is left of a line.
struct Tokens<'a>(&'a [u8]);

impl<'a> Tokens<'a> {
    /// Takes everything up to the next blank, which may be nothing, and drops the blanks after it.
    fn next(&mut self) -> &'a [u8] {
        let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t' | 0x0b | 0x0c);
        let (token, rest) = self.0.split_at(self.0.iter().position(is_blank).unwrap_or(self.0.len()));
        self.0 = &rest[rest.iter().take_while(|byte| is_blank(byte)).count()..];
        token
    }

    fn number(&mut self) -> Option<i32> {
        str::from_utf8(self.next()).ok().filter(|token| !token.starts_with('+'))?.parse().ok()
    }
}
