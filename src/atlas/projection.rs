//! The Lambert conformal conic projection, on a sphere.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::{LonLat, MapFrame};

const EARTH_RADIUS_KM: f64 = 6371.0;

fn stretch(latitude: f64) -> f64 {
    (FRAC_PI_4 + latitude.to_radians() / 2.0).tan()
}

impl MapFrame {
    /// The cone's constant, and the scale of its radii.
    fn cone(&self) -> (f64, f64) {
        let (south, north) = self.parallels;
        let cosines = south.to_radians().cos() / north.to_radians().cos();
        let n = cosines.ln() / (stretch(north) / stretch(south)).ln();
        (n, EARTH_RADIUS_KM * south.to_radians().cos() * stretch(south).powf(n) / n)
    }

    /// To kilometres east and north of the sheet's centre.
    pub fn project(&self, (lon, lat): LonLat) -> (f64, f64) {
        let (n, scale) = self.cone();
        let radius = |latitude| scale / stretch(latitude).powf(n);
        let angle = n * (lon - self.centre.0).to_radians();
        (radius(lat) * angle.sin(), radius(self.centre.1) - radius(lat) * angle.cos())
    }

    pub fn unproject(&self, (x, y): (f64, f64)) -> LonLat {
        let (n, scale) = self.cone();
        let down = scale / stretch(self.centre.1).powf(n) - y;
        let lat = 2.0 * (scale / x.hypot(down)).powf(1.0 / n).atan() - FRAC_PI_2;
        (self.centre.0 + (x.atan2(down) / n).to_degrees(), lat.to_degrees())
    }

    /// The least that holds these points, with a margin of so much of its size on each side.
    pub fn around(points: &[LonLat], margin: f64) -> Self {
        let (west, south, east, north) = points
            .iter()
            .fold((f64::MAX, f64::MAX, f64::MIN, f64::MIN), |(w, s, e, n), &(lon, lat)| {
                (w.min(lon), s.min(lat), e.max(lon), n.max(lat))
            });
        let round = |degrees: f64| (degrees * 100.0).round() / 100.0;
        let centre = (round((west + east) / 2.0), round((south + north) / 2.0));
        let third = (north - south) / 3.0;
        let parallels = (round((centre.1 - third).max(0.1)), round(centre.1 + third + 0.2));
        let frame = Self { centre, parallels, kilometres: (0, 0) };
        let (x, y) = points
            .iter()
            .map(|at| frame.project(*at))
            .fold((0.0f64, 0.0f64), |far, at| (far.0.max(at.0.abs()), far.1.max(at.1.abs())));
        // A window is wider than it is high.
        let size = |half: f64| (half * 2.0 * (1.0 + 2.0 * margin)).ceil().max(50.0) as u16;
        let (x, y) = if margin > 0.0 { (x.max(y * 1.35), y.max(x / 1.6)) } else { (x, y) };
        Self { kilometres: (size(x), size(y)), ..frame }
    }

    /// Half the sheet's width and height, in kilometres.
    pub fn half_size(&self) -> (f64, f64) {
        (f64::from(self.kilometres.0) / 2.0, f64::from(self.kilometres.1) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: MapFrame =
        MapFrame { centre: (3.0, 46.5), parallels: (44.0, 49.0), kilometres: (2000, 1300) };

    #[test]
    fn paris_lies_661_kilometres_from_marseille() {
        let paris = FRAME.project((2.35, 48.86));
        let marseille = FRAME.project((5.37, 43.30));
        let distance = (paris.0 - marseille.0).hypot(paris.1 - marseille.1);
        assert!((distance - 661.0).abs() < 2.0, "{distance}");
    }

    #[test]
    fn unprojecting_undoes_projecting() {
        let (lon, lat) = FRAME.unproject(FRAME.project((-4.49, 48.39)));
        assert!((lon + 4.49).abs() < 1e-9 && (lat - 48.39).abs() < 1e-9);
    }
}
