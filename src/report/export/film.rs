//! A campaign as an animated GIF. Each frame holds only the pixels that have changed.

use std::borrow::Cow;

use color_quant::NeuQuant;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;

use super::{ExportError, Studio, drawing, raster};
use crate::report::history::{Time, Weight};
use crate::report::picture::Layer;

const MOST_FRAMES: Time = 240.0;
const MOST_FRAMES_A_ROUND: Time = 6.0;
/// In hundredths of a second: for a frame, for one with great news, and for the last.
const DELAYS: [u16; 3] = [22, 70, 400];
/// The frames that are drawn at one time.
const BATCH: usize = 8;
/// The place in the palette that means "as before".
const UNCHANGED: u8 = 255;

pub(super) fn shoot(
    studio: &mut Studio,
    progress: &mut impl FnMut(f32),
) -> Result<Vec<u8>, ExportError> {
    let history = &studio.history;
    let definitions = studio.plate.definitions();
    let ((start, end), length) = (history.span(), history.length().max(1.0));
    let frames =
        (length * (MOST_FRAMES / length).floor().clamp(1.0, MOST_FRAMES_A_ROUND)).min(MOST_FRAMES);
    // Each is taken just before the calendar moves, so that it bears the date of its news.
    let moments = (1..frames as u16)
        .map(|frame| history.position_at(Time::from(frame) * length / frames).saturating_sub(1));
    let mut shots = vec![(start, DELAYS[1])];
    for position in moments.chain([end]) {
        match history.headline(shots[shots.len() - 1].0..position) {
            _ if position == end => shots.push((end, DELAYS[2])),
            Some(line) => shots.push((position, DELAYS[usize::from(line.weight == Weight::Great)])),
            None => {}
        }
    }
    let captions = shots.windows(2).map(|pair| {
        history.headline(pair[0].0..pair[1].0).filter(|line| line.weight > Weight::Minor)
    });
    let captions = captions.zip(&shots[1..]).map(|(line, shot)| {
        line.map_or_else(|| studio.caption(shot.0), |it| it.story.headline.clone())
    });
    let captions: Vec<_> = [String::new()].into_iter().chain(captions).collect();
    let mut draw = |places: &[usize]| -> Result<Vec<Pixmap>, ExportError> {
        let maps = places
            .iter()
            .map(|it| studio.map(shots[*it].0, &captions[*it], Layer::Frame, &definitions));
        maps.collect::<Result<Vec<_>, _>>()?.par_iter().map(raster).collect()
    };

    let samples = draw(&[0, shots.len() / 2, shots.len() - 1])?;
    let colours = NeuQuant::new(
        3,
        UNCHANGED.into(),
        &samples.iter().flat_map(Pixmap::data).copied().collect::<Vec<_>>(),
    );
    let width = samples[0].width() as u16;
    let height = samples[0].height() as u16;
    let palette = [colours.color_map_rgb(), vec![0; 3]].concat();
    let mut film = gif::Encoder::new(Vec::new(), width, height, &palette).map_err(drawing)?;
    film.set_repeat(gif::Repeat::Infinite).map_err(drawing)?;
    // What was last drawn at each pixel, and the colour that stands there for it.
    let mut screen = vec![([0; 4], UNCHANGED); usize::from(width) * usize::from(height)];
    for batch in (0..shots.len()).collect::<Vec<_>>().chunks(BATCH) {
        for (place, picture) in batch.iter().zip(draw(batch)?) {
            let change = |(pixel, (drawn, shown)): (&[u8; 4], &mut ([u8; 4], u8))| {
                let colour = if std::mem::replace(drawn, *pixel) == *pixel {
                    *shown
                } else {
                    colours.index_of(pixel) as u8
                };
                if std::mem::replace(shown, colour) == colour { UNCHANGED } else { colour }
            };
            let buffer = Cow::Owned(
                picture.data().as_chunks().0.iter().zip(&mut screen).map(change).collect(),
            );
            let delay = shots[*place].1;
            let transparent = Some(UNCHANGED);
            film.write_frame(&gif::Frame {
                width,
                height,
                delay,
                transparent,
                buffer,
                ..gif::Frame::default()
            })
            .map_err(drawing)?;
            progress(*place as f32 / shots.len() as f32);
        }
    }
    film.into_inner().map_err(drawing)
}
