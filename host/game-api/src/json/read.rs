use crate::schema::{Choice, Type};
use serde_json::Value;

/// Reads a bot's line into `words`. The error says what was expected, for the bot's author.
///
/// A bare word stands for a plain variant, in any letter case. A record's flags may be left out, and a record with
/// nothing else but one choice may be given as that choice.
pub fn read_action(ty: &Type, line: &[u8], words: &mut Vec<i32>) -> Result<(), String> {
    words.clear();
    let line = line.trim_ascii();
    if let Type::Choice(choice) = ty
        && let Some(tag) = plain_tag(choice, line)
    {
        words.push(tag);
        words.resize(choice.words(), 0);
        return Ok(());
    }
    let text = || String::from_utf8_lossy(&line[..line.len().min(80)]).into_owned();
    let value = match line.first() {
        Some(b'{' | b'[' | b'"') => {
            serde_json::from_slice(line).map_err(|why| format!("{:?} is not JSON: {why}", text()))?
        }
        _ => Value::String(text()),
    };
    read_value(ty, &value, words).map_err(|expected| format!("{:?} is not an action: expected {expected}", text()))
}

fn plain_tag(choice: &Choice, word: &[u8]) -> Option<i32> {
    let mut variants = choice.variants.iter();
    let tag =
        variants.position(|variant| variant.carries.is_empty() && word.eq_ignore_ascii_case(variant.name.as_bytes()));
    tag.map(|tag| tag as i32)
}

fn read_value(ty: &Type, value: &Value, words: &mut Vec<i32>) -> Result<(), String> {
    match ty {
        Type::Int | Type::Byte => {
            let whole = value.as_f64().filter(|number| f64::from(*number as i32) == *number);
            words.push(whole.ok_or("a 32-bit integer")? as i32);
        }
        Type::Bool => words.push(if value.is_null() { 0 } else { value.as_bool().ok_or("true or false")?.into() }),
        Type::Choice(choice) => {
            let end = words.len() + choice.words();
            read_choice(choice, value, words)?;
            words.resize(end, 0);
        }
        Type::Record(record) => {
            let is_word =
                value.is_string() && record.members.iter().filter(|member| member.ty != Type::Bool).count() == 1;
            if is_word {
                for member in &record.members {
                    read_value(&member.ty, if member.ty == Type::Bool { &Value::Null } else { value }, words)?;
                }
            } else {
                read_object(record.members.iter().map(|member| (&member.name, &member.ty)).collect(), value, words)?;
            }
        }
        Type::Repeat { of, count } => {
            let items =
                value.as_array().filter(|items| items.len() == *count).ok_or_else(|| format!("an array of {count}"))?;
            items.iter().try_for_each(|item| read_value(of, item, words))?;
        }
    }
    Ok(())
}

fn read_choice(choice: &Choice, value: &Value, words: &mut Vec<i32>) -> Result<(), String> {
    if let Some(tag) = value.as_str().and_then(|word| plain_tag(choice, word.as_bytes())) {
        words.push(tag);
        return Ok(());
    }
    if let Some((name, carried)) =
        value.as_object().filter(|object| object.len() == 1).and_then(|object| object.iter().next())
        && let Some(tag) = choice.variants.iter().position(|variant| variant.name.eq_ignore_ascii_case(name))
    {
        words.push(tag as i32);
        return read_object(
            choice.variants[tag].carries.iter().map(|name| (name, &Type::Int)).collect(),
            carried,
            words,
        );
    }
    let forms = choice.variants.iter().map(|variant| match variant.carries.as_slice() {
        [] => variant.name.clone(),
        carries => format!("{{\"{}\": {{{}}}}}", variant.name, carries.join(", ")),
    });
    Err(format!("one of {}", forms.collect::<Vec<_>>().join(", ")))
}

fn read_object(members: Vec<(&String, &Type)>, value: &Value, words: &mut Vec<i32>) -> Result<(), String> {
    let is_known = |key: &String| members.iter().any(|(name, _)| *name == key);
    if !value.as_object().is_some_and(|object| object.keys().all(is_known)) {
        let names: Vec<_> = members.iter().map(|(name, _)| name.as_str()).collect();
        let stray = value.as_object().and_then(|object| object.keys().find(|key| !is_known(key)));
        let stray = stray.map(|key| format!(", not {key:.40?}")).unwrap_or_default();
        return Err(format!("an object with the keys {}{stray}", names.join(", ")));
    }
    members.iter().try_for_each(|(name, ty)| {
        read_value(ty, &value[name], words).map_err(|expected| format!("{expected} for `{name}`"))
    })
}
