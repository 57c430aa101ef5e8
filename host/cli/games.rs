//! `arena games`

use crate::failure::Result;
use crate::{options, output};
use arena_game_api::schema::{Shape, Type};
use arena_library::house_names;
use arena_play::{Game, Quantity, Venue};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in game, a plugin or a tournament file to describe: its rules, limits, view and action
    game: Option<String>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Some(name) = self.game else {
            let games = Game::all_built_in();
            if self.json {
                return output::json(&games.iter().map(as_json).collect::<Result<Vec<_>>>()?);
            }
            let row = |game: &Game| {
                let house_bots = house_names(&game.smallest_table()?).join(" ");
                Ok(vec![game.id.name.clone(), game.players(), house_bots, game.about().summary.clone()])
            };
            let rows = games.iter().map(row).collect::<Result<Vec<_>>>()?;
            return output::print(output::table(&["game", "players", "house bots", ""], rows));
        };
        let venue = options::GameOptions::default().resolve(&name, Some(1))?.venue;
        if !self.json {
            return output::print(describe(&venue)?);
        }
        let mut about = as_json(&venue.table.game)?;
        about["in_effect"] = json!({ "rules": venue.table.rules, "limits": venue.conditions.limits });
        output::json(&about)
    }
}

fn as_json(game: &Game) -> Result<Value> {
    let table = game.smallest_table()?;
    let mut about = json!(game.about());
    about["house_bots"] = json!(house_names(&table));
    about["schema"] = json!(table.schema());
    about["marker"] = json!(table.schema().marker());
    Ok(about)
}

fn describe(venue: &Venue) -> Result<String> {
    let game = &venue.table.game;
    let (about, table, limits) = (game.about(), game.smallest_table()?, venue.conditions.limits);
    let rules = about.rules.iter().map(|rule| {
        let value = &venue.table.rules[&rule.name];
        // A rule that names a file holds all of its text too.
        vec![rule.name.clone(), value.get("file").unwrap_or(value).to_string(), rule.doc.clone()]
    });
    let fields = table.schema().fields.iter().map(|field| {
        let shape = match field.shape {
            Shape::One => "",
            Shape::List { .. } | Shape::Array { .. } => "list of ",
            Shape::Grid { .. } => "grid of ",
        };
        vec![field.name.clone(), format!("{shape}{}", field.ty), field.doc.clone()]
    });
    let types = table.schema().named_types().into_iter().map(|ty| vec![ty.to_string(), contents(ty)]);
    let parts = [
        format!("{}: {}", about.name, output::inline(&about.summary)),
        format!(
            "players     {}\nlimits      start-up {}, turn {}, bank {}, memory {}\nhouse bots  {}\naction      {}",
            game.players(),
            limits.startup,
            limits.turn,
            limits.bank,
            Quantity::show_bytes(limits.memory),
            Some(house_names(&table).join(" ")).filter(|names| !names.is_empty()).unwrap_or("none".into()),
            table.schema().action,
        ),
        output::table(&["rule", "value", ""], rules),
        output::table(&["view", "type", ""], fields),
        output::table(&["type", ""], types),
    ];
    Ok(parts.join("\n\n"))
}

fn contents(ty: &Type) -> String {
    match ty {
        Type::Record(record) => {
            let members = record.members.iter().map(|member| format!("{}: {}", member.name, member.ty));
            members.collect::<Vec<_>>().join(", ")
        }
        Type::Choice(choice) => {
            let variants = choice.variants.iter().map(|variant| match variant.carries.as_slice() {
                [] => variant.name.clone(),
                carries => format!("{}({})", variant.name, carries.join(", ")),
            });
            variants.collect::<Vec<_>>().join(" | ")
        }
        _ => String::new(),
    }
}
