//! A schema's names as identifiers. Different names always give different identifiers.

use arena_game_api::schema::Variant;

/// Adds an underscore to one of the space-separated `reserved` words, and to whatever that could then collide with.
pub fn escaped(name: &str, reserved: &str) -> String {
    let stem = name.trim_end_matches('_');
    if reserved.split_whitespace().any(|word| word == stem) { format!("{name}_") } else { name.into() }
}

/// `like_this` becomes `likeThis`. An underscore that no letter follows is kept.
pub fn lower_camel(name: &str) -> String {
    let mut camel = String::new();
    for letter in name.chars() {
        if letter.is_ascii_lowercase() && camel.ends_with('_') {
            camel.pop();
            camel.push(letter.to_ascii_uppercase());
        } else {
            camel.push(letter);
        }
    }
    camel
}

/// `like_this` becomes `LikeThis`.
pub fn upper_camel(name: &str) -> String {
    lower_camel(&format!("_{name}"))
}

/// A variant's constant in a language whose enums have no scope of their own.
pub fn tag(choice: &str, variant: &Variant) -> String {
    format!("{choice}_{}", upper_camel(&variant.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similar_names_stay_apart() {
        let names = ["a_b", "ab", "a__b", "a1", "a_1", "a_", "self", "self_"];
        let identifiers = names.map(|name| escaped(&upper_camel(name), "Self"));
        assert_eq!(identifiers, ["AB", "Ab", "A_B", "A1", "A_1", "A_", "Self_", "Self__"]);
    }
}
