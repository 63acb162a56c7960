//! The passes that draw only what glows in a group, for its bloom to spread.
//!
//! The group's layers are [drawn again](super::redraw) on a target of the group's size. Each layer
//! draws its glow in colour and everything else in black, which hides any glow behind it.
//!
//! For example, take a ground layer, a wall with lit windows, and a crowd. The ground is skipped,
//! since nothing at or below it glows. The wall draws its windows, and the crowd draws black over
//! the windows that it stands in front of.

use nalgebra_glm::DVec2;

use super::pass_writer::PassWriter;
use super::redraw::Redraw;
use super::schedule::Schedule;
use crate::base::Result;
use crate::gpu::{Features, TargetId};

impl<'a> PassWriter<'a> {
    /// Draws the glow of one of a schedule's groups. Returns the target, which the caller must
    /// release, or `None` if nothing in view glows.
    pub(super) fn add_glow(
        &mut self,
        schedule: &'a Schedule,
        group: usize,
    ) -> Result<Option<TargetId>> {
        let rect = schedule.groups[group].rect;
        let redraw = Redraw {
            schedule,
            output: Features::GLOW_ONLY,
            rect,
            blank: [0.0; 4],
            from_picture: rect.to_picture().inverse(),
            fall: DVec2::zeros(),
            takes: |_| true,
            marks: |draws| draws.has_glow,
        };
        redraw.add(schedule.steps_within(group), self)
    }
}
