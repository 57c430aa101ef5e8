//! `arena games`

use crate::options::{self, Chosen};
use crate::output;
use arena_game_api::schema::{Shape, Type};
use arena_play::{Game, Quantity, Result};
use arena_tournament::Terms;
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
                vec![game.id.name.clone(), game.players(), house_bots(game).join(" "), game.about().summary.clone()]
            };
            return output::print(output::table(&["game", "players", "house bots", ""], games.iter().map(row)));
        };
        let Chosen { game, terms, .. } = options::typed_game(&name)?;
        if !self.json {
            return output::print(describe(&game, &terms)?);
        }
        let mut about = as_json(&game)?;
        about["in_effect"] = json!({ "rules": terms.rules, "limits": terms.limits });
        output::json(&about)
    }
}

fn house_bots(game: &Game) -> Vec<&'static str> {
    if game.plugin.is_none() { arena_kit::house::names(&game.id.name) } else { Vec::new() }
}

fn as_json(game: &Game) -> Result<Value> {
    let table = game.smallest_table()?;
    let mut about = json!(game.about());
    about["house_bots"] = json!(house_bots(game));
    about["schema"] = json!(table.schema());
    about["marker"] = json!(table.schema().marker());
    Ok(about)
}

fn describe(game: &Game, terms: &Terms) -> Result<String> {
    let (about, table, limits) = (game.about(), game.smallest_table()?, terms.limits);
    let rules = about.rules.iter().map(|rule| {
        let value = &terms.rules[&rule.name];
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
            Some(house_bots(game).join(" ")).filter(|names| !names.is_empty()).unwrap_or("none".into()),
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
