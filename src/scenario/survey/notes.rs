//! What an import did with a designer's file, where that was more than copy it.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum ImportNote {
    /// With the other properties that could have.
    NamedBy(String, Vec<String>),
    /// How many features had no name.
    Numbered(usize),
    /// A name, and how many features had it.
    Merged(String, usize),
    /// A feature whose name was taken, and the one that it has been given.
    KeptApart(String, String),
    Shortened(String),
    LeftOut(String, WhyLeftOut),
    Enlarged(String),
    CutToBox(String),
    /// How many parts of provinces.
    Islets(usize),
    OwnCoast,
    /// A name, and the town that it was taken for.
    LookedUp(String, String),
    CoarseGround,
    Strait(String, String),
    Roads(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhyLeftOut {
    NoShape,
    Line,
    SparePoint,
    Polar,
    OutsideBox,
    AtSea,
    Crowded,
}

impl fmt::Display for WhyLeftOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoShape => "it encloses nothing",
            Self::Line => "it is a line, not an area",
            Self::SparePoint => "it is a point that is no province's town",
            Self::Polar => "it goes beyond latitude 85",
            Self::OutsideBox => "it is outside the box",
            Self::Crowded => "it is too small to draw, and too near to others to draw larger",
            Self::AtSea => "it lies off the real coast, unless the polygons make their own",
        })
    }
}

impl fmt::Display for ImportNote {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NamedBy(property, others) if others.is_empty() => {
                write!(f, "Provinces are named by the property \"{property}\".")
            }
            Self::NamedBy(property, others) => write!(
                f,
                "Provinces are named by the property \"{property}\". The file also has \"{}\".",
                others.join("\", \"")
            ),
            Self::Numbered(1) => write!(f, "Numbered: 1 province has no name."),
            Self::Numbered(count) => write!(f, "Numbered: {count} provinces have no name."),
            Self::Merged(name, count) => {
                write!(f, "Merged: {count} features are called \"{name}\", and make one province.")
            }
            Self::KeptApart(what, name) => write!(f, "Kept apart: {what} is called \"{name}\"."),
            Self::Shortened(name) => write!(f, "Shortened: the name \"{name}\" is too long."),
            Self::LeftOut(what, why) => write!(f, "Left out: {what}, as {why}."),
            Self::Enlarged(name) => {
                write!(f, "Too small to see, or hidden by another: \"{name}\" is drawn as a spot.")
            }
            Self::CutToBox(name) => write!(f, "Cut: \"{name}\" runs on beyond the box."),
            Self::Islets(1) => write!(f, "Too small to draw: 1 islet of a larger province."),
            Self::Islets(count) => {
                write!(f, "Too small to draw: {count} islets of larger provinces.")
            }
            Self::OwnCoast => write!(f, "All that the polygons leave out is sea."),
            Self::LookedUp(name, town) => write!(f, "Looked up: \"{name}\" is {town}."),
            Self::CoarseGround => write!(
                f,
                "Away from Europe and the Mediterranean, coasts and rivers are coarser and no hills are drawn."
            ),
            Self::Strait(one, other) => {
                write!(f, "Joined by a strait: {one} and {other}, so that both can be reached.")
            }
            Self::Roads(1) => write!(f, "1 road is proposed."),
            Self::Roads(count) => write!(f, "{count} roads are proposed."),
        }
    }
}
