//! A name that someone typed, and that is none of the ones there are.

#[derive(Clone, Debug)]
pub struct Unknown {
    pub name: String,
    pub known: Vec<String>,
}

impl Unknown {
    pub fn new(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Unknown {
        Unknown { name: name.into(), known: known.into_iter().map(|known| known.as_ref().into()).collect() }
    }

    /// The name that was probably meant, or else all of them.
    pub fn suggestion(&self) -> String {
        let typed: String = self.name.chars().take(100).flat_map(char::to_lowercase).collect();
        let distance = |candidate: &&String| strsim::damerau_levenshtein(&typed, &candidate.to_lowercase());
        match self.known.iter().min_by_key(distance) {
            Some(nearest) if distance(&nearest) <= 1 + nearest.len() / 4 => format!("did you mean `{nearest}`?"),
            Some(_) => format!("the choices are: {}", self.known.join(", ")),
            None => "there are none to choose from".into(),
        }
    }
}
