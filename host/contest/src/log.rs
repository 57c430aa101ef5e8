//! A contest's log: one JSON object a line, on standard error.

use serde_json::{Value, json};
use std::io::Write;

/// `log!("upload", bot = id, version = number)`
#[macro_export]
macro_rules! log {
    ($event:expr $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::log::write($event, &[$((stringify!($key), serde_json::json!($value))),*])
    };
}

pub fn write(event: &str, fields: &[(&str, Value)]) {
    let mut record = json!({ "time": format!("{:.3}", jiff::Timestamp::now()), "event": event });
    fields.iter().for_each(|(key, value)| record[key] = value.clone());
    // Strangers' text must not drive the terminal of whoever reads this.
    let mut line = String::new();
    for unit in record.to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => line.push(byte.into()),
            _ => line += &format!("\\u{unit:04x}"),
        }
    }
    let _ = std::io::stderr().write_all((line + "\n").as_bytes());
}
