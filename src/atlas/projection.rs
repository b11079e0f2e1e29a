//! The Lambert conformal conic projection, on a sphere. South of the equator the cone points down.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4};

use geo::{Distance, Haversine, Point};

use super::{LonLat, MapFrame, Outline};

const EARTH_RADIUS_KM: f64 = 6371.0;

/// The furthest that a map may go from the equator.
pub const LAST_LATITUDE: f64 = 85.0;

/// A longitude may run on past 180, as on a map that crosses that line.
pub fn is_on_globe((lon, lat): LonLat) -> bool {
    lon.abs() <= 360.0 && lat.abs() <= LAST_LATITUDE
}

/// The same meridian, within half a turn of another.
pub fn longitude_near(lon: f64, other: f64) -> f64 {
    lon - 360.0 * ((lon - other) / 360.0).round()
}

pub fn kilometres_between(a: LonLat, b: LonLat) -> f64 {
    Haversine.distance(Point::from(a), Point::from(b)) / 1000.0
}

/// The middle of the shortest span of longitude that holds these points.
pub fn middle_longitude(points: &[LonLat]) -> f64 {
    let span = |about: f64| {
        let all = points.iter().map(|at| longitude_near(at.0, about));
        (all.clone().fold(f64::MAX, f64::min), all.fold(f64::MIN, f64::max))
    };
    let [usual, pacific] = [span(0.0), span(180.0)];
    let is_shorter = pacific.1 - pacific.0 + 1.0 < usual.1 - usual.0;
    let (west, east) = if is_shorter { pacific } else { usual };
    longitude_near((west + east) / 2.0, 0.0)
}

/// A small outline about a point, with its radius in kilometres.
pub fn circle(frame: MapFrame, at: LonLat, radius: f64) -> Outline {
    let (x, y) = frame.project(at);
    let corner = |sixth: u8| {
        let (up, across) = (f64::from(sixth) * FRAC_PI_3).sin_cos();
        frame.unproject((x + across * radius, y + up * radius))
    };
    vec![(0..6).map(corner).collect()]
}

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
        let angle = n * (longitude_near(lon, self.centre.0) - self.centre.0).to_radians();
        (radius(lat) * angle.sin(), radius(self.centre.1) - radius(lat) * angle.cos())
    }

    pub fn unproject(&self, (x, y): (f64, f64)) -> LonLat {
        let (n, scale) = self.cone();
        let down = scale / stretch(self.centre.1).powf(n) - y;
        let (x, down) = (x * n.signum(), down * n.signum());
        let lat = 2.0 * (scale.abs() / x.hypot(down)).powf(1.0 / n).atan() - FRAC_PI_2;
        (self.centre.0 + (x.atan2(down) / n).to_degrees(), lat.to_degrees())
    }

    /// The least that holds these points, with a margin of so much of its size on each side.
    pub fn around(points: &[LonLat], margin: f64) -> Self {
        let south = points.iter().map(|at| at.1).fold(f64::MAX, f64::min);
        let north = points.iter().map(|at| at.1).fold(f64::MIN, f64::max);
        let round = |degrees: f64| (degrees * 100.0).round() / 100.0;
        let centre = (round(middle_longitude(points)), round((south + north) / 2.0));
        let third = (north - south) / 3.0;
        // The pair leans away from the equator, about which it would make no cone.
        let away = 0.2_f64.copysign(centre.1);
        let lower = (centre.1 - third + away.min(0.0)).max(-LAST_LATITUDE);
        let upper = (centre.1 + third + away.max(0.0)).min(LAST_LATITUDE);
        let parallels = (round(lower), round(upper));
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

    #[test]
    fn north_is_up_and_distances_hold_in_the_south_on_the_equator_and_across_the_date_line() {
        for ends in [
            [(-58.4, -34.6), (-56.2, -32.9)],
            [(30.0, -1.5), (33.0, 1.5)],
            [(178.0, -18.0), (-179.0, -16.0)],
        ] {
            let frame = MapFrame::around(&ends, 0.1);
            let [from, to] = ends.map(|at| frame.project(at));
            assert!(to.0 > from.0 && to.1 > from.1, "{ends:?}");
            let drawn = (to.0 - from.0).hypot(to.1 - from.1);
            assert!((drawn / kilometres_between(ends[0], ends[1]) - 1.0).abs() < 0.01, "{ends:?}");
            assert!(kilometres_between(frame.unproject(to), ends[1]) < 0.001, "{ends:?}");
        }
    }
}
