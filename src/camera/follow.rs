//! Following a target: the dead zone moves a goal, and smoothing moves the camera after the goal.
//!
//! Keeping the two apart lets the smoothing be solved in closed form. So while the goal moves at a
//! steady speed, the camera's path does not depend on the frame rate.

use nalgebra_glm::DVec2;

use super::Camera;
use super::state::{Easing, FollowState};
use crate::base::Vec2Like;
use crate::base::math::{self, per_axis};

impl Camera {
    /// Moves the camera to follow a target in world pixels. Call this once a frame, with the
    /// seconds since the last call as `dt`.
    ///
    /// By default the target is kept centred, within the [bounds](Self::set_bounds). To loosen
    /// that, see [`set_dead_zone`](Self::set_dead_zone) and [`set_smoothing`](Self::set_smoothing).
    /// A call is ignored if the target or `dt` is NaN.
    pub fn follow(&mut self, target: impl Vec2Like, dt: f64) {
        let target = target.into_glm();
        let before = self.settled_position();
        let last_goal = self.following.map_or(before, |following| self.confine(following.goal));
        let goal = self.confine(last_goal + self.beyond_dead_zone(target - last_goal));
        if !(math::is_finite(goal) && dt.is_finite()) {
            // One bad frame, or a minimised window, must not leave the position NaN for good.
            return;
        }
        // On the first call, treat the goal as stationary, and not as having moved in this step.
        let last_goal = if self.following.is_some() { last_goal } else { goal };
        let position = per_axis(|axis| {
            smooth_towards(before[axis], [last_goal[axis], goal[axis]], self.smoothing[axis], dt)
        });

        // Rounding the target and the camera separately would make the target flicker between two
        // pixels. So the camera is placed relative to the rounded target.
        let screen = self.screen();
        let density = self.zoom * (screen.pixel / self.grid_pixel(screen));
        let drawn = math::snap_to_grid(target, density);
        let lead = target - position;
        let steadied = |wanted: DVec2, last: Option<DVec2>| {
            let Some(last) = last else { return wanted };
            per_axis(|axis| {
                // Rounding must not move the view backwards, or move it while the camera rests.
                let travel = position[axis] - before[axis];
                let step = wanted[axis] - last[axis];
                let adrift = (last[axis] - position[axis]).abs() * density[axis].abs() >= 1.0;
                if adrift || (travel.abs() > 1e-6 && travel * step > 0.0) {
                    wanted[axis]
                } else {
                    last[axis]
                }
            })
        };
        let snapped = steadied(
            drawn - math::round_to_grid(lead, density),
            self.following.map(|state| state.snapped),
        );
        let pixelated = steadied(drawn - lead, self.following.map(|state| state.pixelated));
        self.position = Some(position);
        self.following = Some(FollowState { goal, snapped, pixelated });
        self.easing.take_if(|easing| {
            easing.elapsed += dt.max(0.0);
            easing.elapsed >= easing.seconds
        });
    }

    /// The view's centre during an [`ease_bounds`](Self::ease_bounds) glide towards `position`.
    pub(super) fn eased(&self, position: DVec2) -> DVec2 {
        self.easing.map_or(position, |Easing { from, seconds, elapsed }| {
            from.lerp(&position, math::smoothstep([0.0, seconds], elapsed))
        })
    }

    /// The part of an offset from the view's centre that lies outside the dead zone.
    fn beyond_dead_zone(&self, offset: DVec2) -> DVec2 {
        let turn = math::rotation(self.rotation);
        let on_screen = turn.transpose() * offset.component_mul(&self.zoom);
        let excess = per_axis(|axis| {
            let reach = (self.dead_zone[axis] * self.view_size()[axis] / 2.0).max(0.0);
            on_screen[axis] - on_screen[axis].clamp(-reach, reach)
        });
        (turn * excess).component_div(&self.zoom)
    }
}

/// Solves `position' = (goal - position) / lag` in closed form, for a goal that moves at a steady
/// speed during the step.
fn smooth_towards(position: f64, [from, to]: [f64; 2], lag: f64, dt: f64) -> f64 {
    if !(lag > 0.0 && lag.is_finite()) {
        return to;
    }
    if dt <= 0.0 {
        return position;
    }
    let behind = (to - from) / dt * lag;
    to - behind + (position - from + behind) * (-dt / lag).exp()
}
