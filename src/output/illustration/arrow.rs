//! The curve of an arrow from one candidate to another.

use crate::grid::{CELLS, Cell};
use crate::logic::Candidate;
use crate::output::drawing::Point;

/// The radius of the ring round a candidate.
pub const RADIUS: f32 = 8.5;
/// The length of an arrow's head.
const HEAD: f32 = 9.0;

pub type Place = [f32; 2];

pub fn centre(Candidate { cell, digit }: Candidate) -> Place {
    let Point { x, y } = Point::of_candidate(cell, digit.value());
    [x as f32, y as f32]
}

pub fn distance([x, y]: Place, [to_x, to_y]: Place) -> f32 {
    // `hypot` would make every run load the maths library.
    ((to_x - x).powi(2) + (to_y - y).powi(2)).sqrt()
}

/// The place so far from `from`, in the direction of `to`.
fn towards(from: Place, to: Place, far: f32) -> Place {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * far / distance(from, to))
}

/// The place so far from `from`, at a right angle to the direction of `to`.
fn beside(from @ [x, y]: Place, [to_x, to_y]: Place, far: f32) -> Place {
    towards(from, [x + to_y - y, y - to_x + x], far)
}

/// The shaft is a parabola from the start to the neck. It bows, so that it passes by the candidates
/// that stand in line with its ends.
pub struct Arrow {
    start: Place,
    control: Place,
    neck: Place,
    tip: Place,
}

impl Arrow {
    /// With a `bow` of 1 it clears one candidate.
    pub fn new(from: Candidate, to: Candidate, bow: f32) -> Self {
        // It bows towards the middle of its cell, or else of the grid, and so stays within it.
        let Point { x, y } = Point::of_cell(if from.cell == to.cell { to.cell } else { Cell(CELLS / 2) });
        let inside = [x as f32, y as f32];
        let [from, to] = [from, to].map(centre);
        let length = distance(from, to);
        // Between neighbours it must bow far to be seen.
        let bow = if length < 30.0 { 30.0 } else { 18.0 * bow + length / 16.0 };
        let middle = towards(from, to, length / 2.0);
        let [left, right] = [bow, -bow].map(|offset| beside(middle, to, offset));
        let control = if distance(left, inside) <= distance(right, inside) { left } else { right };
        Self {
            start: towards(from, control, RADIUS),
            control,
            neck: towards(to, control, RADIUS + HEAD),
            tip: towards(to, control, RADIUS),
        }
    }

    /// The paths of the shaft and the head.
    pub fn paths(&self) -> [String; 2] {
        let [one, other] = [HEAD, -HEAD].map(|offset| beside(self.neck, self.tip, offset / 2.0));
        let [start, control, neck, tip, one, other] =
            [self.start, self.control, self.neck, self.tip, one, other]
                .map(|[x, y]| format!("{x:.1},{y:.1}"));
        [format!("M{start}Q{control} {neck}"), format!("M{tip}L{one} {other}Z")]
    }

    /// The place for a label: on the shaft, as near its middle as keeps clear of what is `taken`.
    pub fn clear_place(&self, taken: &[Place]) -> Place {
        let at = |t: f32| {
            let rest = 1.0 - t;
            [0, 1].map(|i| {
                rest * rest * self.start[i] + 2.0 * rest * t * self.control[i] + t * t * self.neck[i]
            })
        };
        let room = |place| taken.iter().map(|&other| distance(place, other)).fold(2.0 * RADIUS, f32::min);
        let score = |t: &f32| room(at(*t)) - 4.0 * (t - 0.5).abs();
        let best = (2..=18).map(|step| step as f32 / 20.0).max_by(|a, b| score(a).total_cmp(&score(b)));
        at(best.unwrap_or(0.5))
    }
}
