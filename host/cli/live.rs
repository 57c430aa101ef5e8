//! `arena live`

use crate::failure::{Failure, Result};
use crate::options;
use crate::output::{self, count};
use arena_live::{Maps, Notice, Settings};
use serde_json::json;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(value_parser = ["blackfriday"], ignore_case = true)]
    game: String,
    /// Bots to shop beside the players: `.wasm`, `.wat`, `.js` or `.py` files, source files, or `house:NAME`
    bots: Vec<String>,
    /// The address and port. `0.0.0.0:8080` lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// The pause between rounds
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = tick)]
    tick: Duration,
    /// The map to open with: a name, or a `.map` file [default: supermarket]
    #[arg(long)]
    map: Option<String>,
    /// A folder of `.map` files for the moderator to choose from, beside the built-in maps
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Play no round until the moderator resumes
    #[arg(long)]
    paused: bool,
    /// The folder for replays
    #[arg(long, value_name = "DIR", default_value = "results/live")]
    out: PathBuf,
    #[command(flatten)]
    options: options::GameOptions,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

fn tick(text: &str) -> Result<Duration, String> {
    options::duration(text).and_then(arena_live::check_tick)
}

impl Args {
    pub fn run(self) -> Result<()> {
        let chosen = self.options.resolve(&self.game, Some(1))?;
        let mut maps = Maps::new(&chosen.venue.table.rules["map"])?;
        self.maps.iter().try_for_each(|folder| maps.add_folder(folder))?;
        self.map.iter().try_for_each(|map| maps.open_with(map))?;
        let settings = Settings {
            listen: self.listen,
            tick: self.tick,
            paused: self.paused,
            maps,
            bots: chosen.library().typed(&self.bots)?,
            venue: chosen.venue,
            sandbox: chosen.settings,
            out: self.out.clone(),
        };
        Ok(arena_live::run(settings, &|notice| self.tell(notice))?)
    }

    fn tell(&self, notice: Notice) {
        match notice {
            Notice::Open { address, token } => self.welcome(address, token).unwrap_or_else(warn),
            Notice::Kept { file, rounds, is_cut_short } => {
                let rest = if is_cut_short { ", which is full: restart the game to record more" } else { "" };
                output::note(format!("kept {} in {}{rest}", count(rounds.into(), "round", "rounds"), file.display()));
            }
            Notice::Fault { bot, fault } => output::note(output::fault(bot, fault)),
            Notice::Trouble(error) => warn(error.into()),
        }
    }

    fn welcome(&self, mut address: SocketAddr, token: &str) -> Result<()> {
        let reach = if address.ip().is_loopback() {
            format!("only this machine can join; to let others in, use --listen 0.0.0.0:{}", address.port())
        } else {
            format!("others join at this machine's address on the network, port {}", address.port())
        };
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}");
        if self.json {
            return output::json(&json!({ "url": url, "token": token, "replays": self.out.to_string_lossy() }));
        }
        let replays = self.out.display();
        output::print(format!(
            "room       {url}\nmoderator  {url}/#token={token}\ntoken      {token}\nreplays    {replays}"
        ))?;
        output::note(format!("{reach}\nCtrl-C closes the room"));
        Ok(())
    }
}

fn warn(error: Failure) {
    output::problem("warning", &error);
}
