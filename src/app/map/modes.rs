//! What the provinces are coloured by, and the key to it.

use bevy_egui::egui::{self, Align2, Button, Color32, Context, Rect, RichText, Sense, vec2};

use super::Scene;
use crate::app::theme::{self, PAPER};
use crate::model::{Province, ProvinceId, Terrain, Wintry};
use crate::report::forces::factors;
use crate::report::words;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Political,
    Terrain,
    Forage,
    Supply,
    Winter,
}

const fn rgb(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

pub const TERRAINS: [(Terrain, Color32); 5] = [
    (Terrain::Clear, rgb(0xE4E0A6)),
    (Terrain::Forest, rgb(0x5E9A55)),
    (Terrain::Mountain, rgb(0x9A6B4A)),
    (Terrain::Marsh, rgb(0x4FA3A8)),
    (Terrain::Desert, rgb(0xF2B64F)),
];
const FROZEN: Color32 = rgb(0x7FB2E0);
/// From the worst to the best.
const RAMP: [Color32; 6] =
    [rgb(0xB5482F), rgb(0xE08B45), rgb(0xEDCB6A), rgb(0xC2D27A), rgb(0x74B061), rgb(0x26804B)];

fn by_distance(distance: usize) -> Color32 {
    RAMP[[5, 4, 2, 1].get(distance).copied().unwrap_or(0)]
}

impl Mode {
    /// None where the political colours stand.
    pub(super) fn wash(self, scene: &Scene, id: ProvinceId) -> Option<Color32> {
        let board = scene.view.board();
        let province = scene.view.board().the::<Province>(id);
        let wash = match self {
            Self::Political => return None,
            _ if province.terrain == Terrain::Sea => return None,
            Self::Terrain => TERRAINS.iter().find(|it| it.0 == province.terrain).map(|it| it.1),
            Self::Winter => province.winter.then_some(FROZEN),
            Self::Forage => RAMP.get(usize::from(province.forage.max(1)) - 1).copied(),
            Self::Supply => {
                let nearest =
                    scene.chains.as_ref().and_then(|(_, it)| it.nearest(board, id, |_| true));
                nearest.map(|(_, distance)| by_distance(distance.into()))
            }
        };
        Some(wash.unwrap_or(PAPER))
    }

    fn key(self, scene: &Scene) -> (String, Vec<(Color32, String)>) {
        let board = scene.view.board();
        match (self, &scene.chains) {
            (Self::Political, _) => Default::default(),
            (Self::Terrain, _) => (
                String::new(),
                TERRAINS.map(|(kind, wash)| (wash, words::sentence(factors::terrain(kind)))).into(),
            ),
            (Self::Forage, _) => (
                "Forage value".into(),
                RAMP.into_iter().zip((1..).map(|it: u8| it.to_string())).collect(),
            ),
            (Self::Winter, _) => {
                let now =
                    if board.global::<Wintry>().0 { "It is winter" } else { "It is not winter" };
                (now.into(), vec![(FROZEN, "Winter zone".into())])
            }
            (Self::Supply, None) => ("No power is moving".into(), Vec::new()),
            (Self::Supply, Some((power, _))) => {
                let costs = board.land().supply.costs.iter().enumerate();
                let title = format!(
                    "{} supply, a corps a month",
                    factors::adjective(board, power.nation())
                );
                (
                    title,
                    costs
                        .map(|(distance, cost)| (by_distance(distance), cost.to_string()))
                        .collect(),
                )
            }
        }
    }

    /// The switch, at the foot of the map.
    pub(super) fn choose(&mut self, ctx: &Context, map: Rect, scene: &Scene) {
        let area = egui::Area::new("map modes".into())
            .pivot(Align2::LEFT_BOTTOM)
            .order(egui::Order::Background);
        area.fixed_pos(map.left_bottom() + vec2(8.0, -8.0)).show(ctx, |ui| {
            theme::card().inner_margin(5).stroke(egui::Stroke::NONE).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding = vec2(8.0, 1.0);
                ui.horizontal(|ui| {
                    let more: &[_] = match scene.view.board().depot_chains() {
                        Some(_) => &[(Self::Forage, "Forage"), (Self::Supply, "Supply")],
                        None => &[(Self::Winter, "Winter")],
                    };
                    for &(mode, name) in
                        [(Self::Political, "Political"), (Self::Terrain, "Terrain")]
                            .iter()
                            .chain(more)
                    {
                        let button =
                            Button::new(RichText::new(name).size(14.5)).selected(*self == mode);
                        if ui
                            .add(button.frame_when_inactive(*self == mode))
                            .on_hover_text("Colours the map by this")
                            .clicked()
                        {
                            *self = mode;
                        }
                    }
                    let (title, swatches) = self.key(scene);
                    if !title.is_empty() {
                        ui.label(crate::app::widgets::aside(format!("  {title}")).size(14.0));
                    }
                    for (wash, meaning) in swatches {
                        ui.add_space(4.0);
                        let (swatch, _) = ui.allocate_exact_size(vec2(13.0, 13.0), Sense::hover());
                        ui.painter().rect_filled(swatch, 2.0, PAPER.lerp_to_gamma(wash, 0.7));
                        ui.label(RichText::new(meaning).size(14.0));
                    }
                });
            });
        });
    }
}
