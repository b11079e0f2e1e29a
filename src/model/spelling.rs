//! Names as people type them, and mistype them.

/// A name as it is typed in an order: `XII Corps` is `xii-corps`.
pub fn slug_of(name: &str) -> String {
    let name = name.replace(['’', '\''], "");
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// The known word most like a mistyped one, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// A name that nothing has.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("there is no {what} \"{typed}\"{}", self.hint())]
pub struct Unknown {
    pub what: String,
    pub typed: String,
    /// What may have been meant.
    pub near: Option<String>,
}

impl Unknown {
    fn hint(&self) -> String {
        self.near.as_ref().map_or(String::new(), |near| format!("; did you mean \"{near}\"?"))
    }
}

pub fn unknown<'a>(what: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Unknown {
    Unknown { what: what.into(), typed: typed.into(), near: nearest(typed, known).map(Into::into) }
}

/// Text or a number that is not what it is given as.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BadValue {
    #[error("\"{0}\" is not a hex; they run from a1 to m9, and even rows end at l")]
    Hex(String),
    #[error("a unit faces 12, 2, 4, 6, 8 or 10 o'clock, not {0}")]
    Facing(u8),
    #[error("\"{0}\" is not a colour; write one like \"#274796\"")]
    Colour(String),
    #[error("{0} is out of range")]
    OutOfRange(f64),
}
