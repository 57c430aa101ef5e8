//! What a schema must satisfy. A plugin's schema is a stranger's text that ends up in generated source code, so its
//! names are held to plain identifiers here, once, for every language.

use super::{Part, Schema, Shape, Type};

const MAX_NAMES: usize = 256;

impl Schema {
    pub fn validate(&self) -> Result<(), String> {
        distinct_names("the game", [self.game.as_str()], false)?;
        distinct_names("the view", self.fields.iter().map(|field| field.name.as_str()), false)?;
        for field in &self.fields {
            plain_doc(&field.doc)?;
            match (&field.ty, field.shape) {
                (Type::Repeat { .. }, _) => return Err(format!("`{}` must be a list or an array", field.name)),
                (Type::Byte, Shape::One) => return Err(format!("`{}` is a lone byte; use an integer", field.name)),
                (_, Shape::Grid { width: 0, .. }) => return Err(format!("`{}` is a grid with no width", field.name)),
                (ty, _) => validate_type(ty)?,
            }
        }
        let piece = match &self.action {
            Type::Repeat { of, .. } => of,
            action => action,
        };
        if piece.name().is_none() || !(1..=Self::MAX_ACTION_WORDS).contains(&self.action.words()) {
            let most = Self::MAX_ACTION_WORDS;
            return Err(format!("an action must be a choice, a record, or an array of one, of 1 to {most} integers"));
        }
        validate_type(piece)?;
        distinct_names("the schema's types", self.named_types().into_iter().filter_map(Type::name), true)?;
        for part in [Part::Shared, Part::Own] {
            let mut slot = 0;
            for field in self.fields.iter().filter(|field| field.part == part) {
                if field.slot != slot {
                    return Err(format!("`{}` claims the wrong place in the header", field.name));
                }
                slot += field.slot_size();
            }
            if self.layout(part).size > Self::MAX_PART_SIZE {
                return Err(format!("the view is larger than the limit of {} MiB", Self::MAX_PART_SIZE >> 20));
            }
        }
        Ok(())
    }
}

fn validate_type(ty: &Type) -> Result<(), String> {
    match ty {
        Type::Choice(choice) if !choice.variants.is_empty() => {
            plain_doc(&choice.doc)?;
            distinct_names(&choice.name, choice.variants.iter().map(|variant| variant.name.as_str()), false)?;
            choice.variants.iter().try_for_each(|variant| {
                plain_doc(&variant.doc)?;
                distinct_names(&variant.name, variant.carries.iter().map(String::as_str), false)
            })
        }
        Type::Record(record) if !record.members.is_empty() => {
            plain_doc(&record.doc)?;
            distinct_names(&record.name, record.members.iter().map(|member| member.name.as_str()), false)?;
            record.members.iter().try_for_each(|member| {
                plain_doc(&member.doc)?;
                match &member.ty {
                    Type::Int | Type::Bool => Ok(()),
                    Type::Choice(choice) if choice.is_plain() => validate_type(&member.ty),
                    _ => Err(format!("`{}.{}` must be an integer, a flag or a plain choice", record.name, member.name)),
                }
            })
        }
        Type::Choice(_) | Type::Record(_) => Err("a choice or record is empty".into()),
        _ => Ok(()),
    }
}

/// Documentation becomes comments, which it must not be able to end.
fn plain_doc(doc: &str) -> Result<(), String> {
    let breaks_out = |letter: char| letter.is_control() || matches!(letter, '\\' | '\u{2028}' | '\u{2029}');
    if doc.contains(breaks_out) || ["*/", "/*", "\"\"\"", "??/"].iter().any(|text| doc.contains(text)) {
        return Err(format!("the documentation {doc:?} must be one line, without backslashes or comment marks"));
    }
    Ok(())
}

fn distinct_names<'a>(owner: &str, names: impl IntoIterator<Item = &'a str>, capital: bool) -> Result<(), String> {
    let mut seen = Vec::new();
    for name in names {
        let well_formed = if capital {
            name.starts_with(|first: char| first.is_ascii_uppercase())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        } else {
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        };
        if !well_formed || name.len() > 64 {
            let style = if capital { "LikeThis" } else { "like_this" };
            return Err(format!(
                "the name {name:?} in {owner} must be written {style}, in at most 64 ASCII characters"
            ));
        }
        if seen.contains(&name) {
            return Err(format!("the name `{name}` appears twice in {owner}"));
        }
        seen.push(name);
        if seen.len() > MAX_NAMES {
            return Err(format!("there are more than {MAX_NAMES} names in {owner}"));
        }
    }
    Ok(())
}
