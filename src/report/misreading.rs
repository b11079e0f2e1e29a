//! Why an order, ruling, letter or spreadsheet cannot be read, and where in it.

use std::io;
use std::path::Path;

use crate::model::{BadValue, LONGEST_NAME, Unknown};

pub(super) const STALE_ROWS_CURE: &str =
    "write the file afresh, or clear their \"stamp\" to field them anyway";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Misreading {
    #[error("{0}: {1}")]
    At(TextPlace, Box<Self>),
    #[error("{}", .0.iter().map(Self::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<Self>),
    /// It is understood, but the rules refuse it in these words.
    #[error("{0}")]
    Refused(String),

    // Files.
    #[error("{0}")]
    Unopened(String),
    #[error("this file is over {0} MB, which is the most that is read")]
    TooLarge(u64),
    #[error(
        "this is not plain text; save a letter as .txt or .eml, and a spreadsheet as .csv, .xlsx or .ods"
    )]
    NotText,
    #[error("it cannot be read as a workbook: {0}")]
    NoWorkbook(String),

    // Names and values.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error(transparent)]
    Value(#[from] BadValue),
    #[error("no {0} is named")]
    Unnamed(&'static str),
    #[error("\"{typed}\" could be {}; write one of those", ids.join(" or "))]
    Ambiguous { typed: String, ids: Vec<String> },
    /// What was typed, and what was wanted.
    #[error("\"{0}\" is not {1}")]
    IsNot(String, &'static str),
    #[error("\"{0}\" is given twice")]
    Twice(String),
    #[error("count {0} from 1")]
    CountFromOne(&'static str),

    // Orders and rulings.
    #[error("the order is empty")]
    Empty,
    #[error("write that order as: {0}")]
    OrderUsage(&'static str),
    #[error("write that ruling as: {0}")]
    RulingUsage(&'static str),
    #[error("{0} (the rulings are: {1})")]
    NoSuchRuling(Unknown, String),
    #[error("\"{0}\": count tokens from 1, and give 1 for gained or 0 for not")]
    Token(String),
    #[error("\"{0}\" must start with attacker: or defender:")]
    NoRole(String),
    #[error("give the banners of both sides")]
    HalfTheBanners,
    #[error("every headquarters is in the field")]
    NoSpareHeadquarters,
    #[error("the regime can form no more")]
    NoSpareFormation,
    #[error("{0} has no such troops")]
    NoSuchTroops(String),
    #[error("number the players from 1, up to the number of seats")]
    NoSuchPlayer,

    // Letters.
    #[error(
        "it does not say whose it is; give it a line like \"Seat: NAME\", or name its file for the seat"
    )]
    Unsigned,
    #[error("this letter is from another seat, {0}")]
    OtherSeat(String),
    #[error("this is a report, not a letter; put the orders in a file of their own")]
    IsReport,
    #[error("{whole} may have at most {most} {parts}")]
    TooLong { whole: &'static str, most: usize, parts: &'static str },
    #[error(
        "it holds no orders{}; to do nothing this round, write \"No orders\"",
        match (.is_quoting, .has_attachments) {
            (_, true) => ", and its attachments are not read",
            (true, _) => " outside the mail that it quotes",
            _ => "",
        }
    )]
    NoOrders { is_quoting: bool, has_attachments: bool },
    #[error("there is no letter there")]
    NoLetters,
    #[error("there is no new letter to post")]
    NothingNew,
    #[error("no such report has been written; this round’s is report {0}")]
    NoSuchReport(u32),
    #[error("it names {0}, but cannot be read as an order")]
    NoOrderFor(String),
    /// With orders that would be understood.
    #[error("{0}{stop} Write it like {1}, or begin the line with # if it is no order", stop = stop_after(.0))]
    WithForm(Box<Self>, String),
    #[error(
        "it may be meant as an order, but cannot be read as one; reword it, or begin the line with #"
    )]
    LikeAnOrder,
    #[error(
        "it may change the order on line {0}, and cannot be followed; write that order as it is meant, with any condition on its own line, or begin this line with #"
    )]
    MayQualify(usize),
    #[error(
        "it has words that are struck out; delete those, so that they are not taken for orders"
    )]
    StruckOut,
    #[error("a question is not taken for an order")]
    IsQuestion,
    #[error("{command} stands at {at}, not {said}")]
    Elsewhere { command: String, at: String, said: String },
    #[error("line {1} gives {0} another order; keep one of them")]
    OrderedTwice(String, usize),
    #[error("{0} (the questions are: {1})")]
    NoSuchQuestion(Unknown, String),
    #[error(
        "a condition is judged where a command marches to, so put the march first and the rest after \"else\""
    )]
    IdleCondition,
    #[error("a condition is \"if stronger\", \"if weaker\" or \"if clear\"")]
    NoSuchCondition,
    #[error("\"else\" needs an \"if\" before it")]
    LoneElse,
    #[error("\"{0}\" does not belong after the condition")]
    AfterCondition(String),
    #[error(
        "a command falls back from an attack if it has no orders; write \"NAME has no orders\", or march it away"
    )]
    WrittenWithdrawal,
    #[error("both halves must be about the same commands")]
    UnlikeHalves,

    // Any spreadsheet.
    #[error("take one spreadsheet at a time, with no letters beside it")]
    OneSheetAtATime,
    #[error("no row names the columns; one must have {0}")]
    NoHeader(String),
    #[error("the sheets {} all have these columns; keep one of them, or hide the others", .0.join(", "))]
    SeveralSheets(Vec<String>),
    #[error("the column \"{0}\" is missing")]
    NoColumn(String),
    #[error("the column \"{0}\" is missing; is \"{1}\" meant for it?")]
    MisspeltColumn(String, String),
    #[error("the column \"{0}\" is there twice")]
    ColumnTwice(&'static str),
    #[error("there are no rows under the header")]
    NoRows,
    #[error("a cell runs over several lines; is a quotation mark left open?")]
    OpenQuote,
    #[error("it has more cells than there are columns")]
    ExtraCells,
    #[error("\"{text}\" under \"{column}\" is {verdict}")]
    Cell { text: String, column: String, verdict: &'static str },
    #[error("\"{0}\" must be from {1} to {2}")]
    Beyond(String, u32, u32),

    // Lists of towns, and orders of battle.
    #[error("it has no name")]
    Nameless,
    #[error("it has only half of a position")]
    HalfAPosition,
    #[error(
        "there seem to be positions under \"{}\"; give them two columns headed lon and lat, or take them out",
        .0.join("\" and \"")
    )]
    UnreadPositions(Vec<String>),
    #[error("it lists no units")]
    NoUnits,
    #[error("this row is for another seat, {0}")]
    OthersRow(String),
    #[error("{0} on the map; a spreadsheet cannot add one, but the scenario’s editor can")]
    NewCommand(Unknown),
    #[error("a unit’s name must be one line of 1 to {LONGEST_NAME} characters")]
    UnitName,
    #[error("{0} has changed in the game since these rows were written; {STALE_ROWS_CURE}")]
    Outdated(String),

    // Results from the table.
    #[error("no row names the battle")]
    NoBattle,
    #[error("\"{0}\" is not the battle of {1}; a file holds one battle, and nothing else")]
    OtherBattle(String, String),
    #[error("nothing has been filled in under \"lost\" or \"won\"")]
    BlankForm,
    #[error("\"{0}\" is listed twice")]
    ListedTwice(String),
    #[error("this line takes yes or no under \"won\", and no losses")]
    TakesNoLosses,
    #[error("this line takes a number under \"lost\", and nothing under \"won\"")]
    TakesOnlyLosses,
    #[error("another row already says who won")]
    TwoWinners,
    #[error("no row says who won; put yes under \"won\" for the side that held the field")]
    NoWinner,
    #[error(
        "{troops} has {present} in this battle, not {written}; \"present\" cannot be changed here, so put it back or write the sheets afresh"
    )]
    OtherPresent { troops: String, written: u32, present: u32 },
    #[error("{troops} cannot lose {lost} out of {present}")]
    TooManyLost { troops: String, lost: u32, present: u32 },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TextPlace {
    #[error("{0}")]
    File(String),
    #[error("row {0}")]
    Row(usize),
    #[error("line {0}")]
    Line(usize),
    /// One of the orders on a line.
    #[error("line {0}, \"{1}\"")]
    Order(usize, String),
}

fn stop_after(cause: &Misreading) -> &'static str {
    if cause.to_string().ends_with('?') { "" } else { "." }
}

impl Misreading {
    /// Each of several is given the place.
    pub fn at(self, place: TextPlace) -> Self {
        match self {
            Self::Several(all) => {
                Self::Several(all.into_iter().map(|one| one.at(place.clone())).collect())
            }
            one => Self::At(place, Box::new(one)),
        }
    }

    pub fn in_file(self, path: &Path) -> Self {
        self.at(TextPlace::File(path.display().to_string()))
    }
}

impl From<io::Error> for Misreading {
    fn from(error: io::Error) -> Self {
        Self::Unopened(error.to_string())
    }
}
