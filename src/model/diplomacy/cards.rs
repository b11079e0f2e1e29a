//! The cards that a regime plays.

use serde::{Deserialize, Serialize};

use crate::model::{Blocks, Footing, PieceId, PoliticalPoints, PowerId, Rations};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Supply(Rations),
    Points(PoliticalPoints),
    Units(PieceId, Blocks),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Card {
    Footing(Footing),
    ForcedMarch,
    War(PowerId),
    Peace(PowerId),
    Give(PowerId, Gift),
    Join(PowerId),
    Sleep(PowerId),
    Wake(PowerId),
}
