//! Points that are joined in a row and pinned at the first: a rope, or a scarf.

use multiplane::glm::DVec2;

/// Each step is cut into steps of at most so many seconds, which keeps the links stiff.
const SUBSTEP: f64 = 1.0 / 480.0;

pub struct Chain {
    pub points: Vec<DVec2>,
    pub velocities: Vec<DVec2>,
    link_length: f64,
    /// The share of its speed that a point loses in a second, were it to go on at that rate.
    drag: f64,
}

impl Chain {
    /// A straight one, in which `link` is the way from each point to the next.
    pub fn new(pin: DVec2, link: DVec2, count: u32, drag: f64) -> Self {
        let points = Vec::from_iter((0..count).map(|index| pin + link * f64::from(index)));
        Self {
            velocities: vec![DVec2::zeros(); points.len()],
            points,
            link_length: link.norm(),
            drag,
        }
    }

    /// Moves the first point to `pin`. `acceleration` is given the index of each other point.
    pub fn step(&mut self, pin: DVec2, acceleration: impl Fn(usize) -> DVec2, dt: f64) {
        let count = (dt / SUBSTEP).ceil();
        let pin_step = (pin - self.points[0]) / count;
        for _ in 0..count as u32 {
            self.points[0] += pin_step;
            self.substep(&acceleration, dt / count);
        }
    }

    fn substep(&mut self, acceleration: impl Fn(usize) -> DVec2, dt: f64) {
        for index in 1..self.points.len() {
            let velocity =
                self.velocities[index] * (1.0 - self.drag * dt) + acceleration(index) * dt;
            let free = self.points[index] + velocity * dt;
            let link = free - self.points[index - 1];
            let slack = link * (self.link_length / link.norm().max(1e-9) - 1.0);
            self.points[index] = free + slack;
            // The link pulls on both of its ends.
            self.velocities[index] = velocity + slack / dt;
            self.velocities[index - 1] -= slack * (0.95 / dt);
        }
    }
}
