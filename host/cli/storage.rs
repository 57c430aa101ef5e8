//! `arena storage`

use crate::failure::{Failure, Result};
use crate::output::{self, count};
use arena_play::{Namespace, Quantity, Unknown};
use arena_tournament::{EntryIndex, Error, Lane, MatchNumber, Results};
use serde_json::json;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A results folder
    dir: PathBuf,
    /// The entry whose keys to list. Without one, every entry's total is listed
    bot: Option<String>,
    /// The key whose value to show. Redirect the output to get its exact bytes
    #[arg(conflicts_with = "export")]
    key: Option<String>,
    /// Write each of the entry's keys as a file in a new folder
    #[arg(long, value_name = "DIR", requires = "bot")]
    export: Option<PathBuf>,
    /// Which of the tournament's lanes, from 0
    #[arg(long, default_value_t = 0)]
    lane: u32,
    /// Show storage as it was before this match [default: after the last]
    #[arg(long, value_name = "MATCH")]
    before: Option<MatchNumber>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let results = Results::open(&self.dir)?;
        let tournament = &results.tournament;
        results.check_has_storage()?;
        if self.lane >= tournament.terms.lanes {
            return Err(Failure::input(
                format!("there is no lane {}", self.lane),
                format!("the lanes are 0 to {}", tournament.terms.lanes - 1),
            ));
        }
        let total = tournament.total_matches();
        let (lane, number) = (Lane(self.lane), self.before.unwrap_or(MatchNumber(total)));
        if number.0 > total {
            return Err(Error::NoSuchMatch { number, total }.into());
        }
        let storages = results.storage_before(number)?;
        let Some(name) = &self.bot else {
            let entries = EntryIndex::all(tournament.entries.len()).zip(&tournament.entries);
            let totals = entries.map(|(index, entry)| (&entry.name, storages.get(lane, index)));
            let totals = totals.map(|(name, namespace)| (name, namespace.iter().count(), namespace.size()));
            if self.json {
                return output::json(
                    &totals
                        .map(|(bot, keys, size)| json!({ "bot": bot, "keys": keys, "size": size }))
                        .collect::<Vec<_>>(),
                );
            }
            let rows =
                totals.map(|(name, keys, size)| vec![name.clone(), keys.to_string(), Quantity::show_bytes(size)]);
            return output::print(output::table(&["bot", ">keys", ">size"], rows));
        };
        let namespace = storages.get(lane, tournament.entry_called(name).map_err(Error::UnknownEntry)?);
        match (&self.key, &self.export) {
            (Some(key), _) => self.show(namespace, key),
            (_, Some(folder)) => export(namespace, folder, self.json),
            _ if self.json => output::json(
                &namespace.iter().map(|(key, value)| json!({ "key": key, "size": value.len() })).collect::<Vec<_>>(),
            ),
            _ => output::print(output::table(
                &["key", ">bytes"],
                namespace.iter().map(|(key, value)| vec![key.to_string(), value.len().to_string()]),
            )),
        }
    }

    fn show(&self, namespace: &Namespace, key: &str) -> Result<()> {
        let unknown = || {
            Failure::input(
                format!("there is no key `{key}`"),
                Unknown::new(key, namespace.iter().map(|(key, _)| key)).suggestion(),
            )
        };
        let value = namespace.get(key).ok_or_else(unknown)?;
        if self.json {
            let hex: String = value.iter().map(|byte| format!("{byte:02x}")).collect();
            output::json(&json!({ "key": key, "text": std::str::from_utf8(value).ok(), "hex": hex }))
        } else if std::io::stdout().is_terminal() {
            output::print(std::str::from_utf8(value).map_or_else(|_| value.escape_ascii().to_string(), String::from))
        } else {
            output::raw(value)
        }
    }
}

fn export(namespace: &Namespace, folder: &Path, json: bool) -> Result<()> {
    if arena_disk::is_occupied(folder) {
        return Err(Failure::input(format!("{} is not empty", folder.display()), "export to a new folder"));
    }
    std::fs::create_dir_all(folder).map_err(arena_disk::Error::unwritable(folder))?;
    namespace.iter().try_for_each(|(key, value)| arena_disk::write(&folder.join(file_name(key)), value))?;
    if json {
        let files = namespace.iter().map(|(key, _)| json!({ "key": key, "file": file_name(key) }));
        return output::json(&files.collect::<Vec<_>>());
    }
    output::print(format!("wrote {} to {}", count(namespace.iter().count() as u64, "file", "files"), folder.display()))
}

/// A key is a stranger's text. Percent-coding all but lower-case letters, digits and inner `._-` keeps it inside the
/// folder, visible, and distinct from every other even where case is ignored.
fn file_name(key: &str) -> String {
    let is_plain = |at: usize, byte: u8| {
        matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_') || (at > 0 && matches!(byte, b'.' | b'-'))
    };
    let coded = key
        .bytes()
        .enumerate()
        .map(|(at, byte)| if is_plain(at, byte) { char::from(byte).into() } else { format!("%{byte:02X}") });
    let name: String = coded.collect();
    if name.len() <= 255 { name } else { format!("{name:.180}~{}", arena_play::Digest::of(key.as_bytes())) }
}
