//! The passes that draw only what glows in a group, for its bloom to spread.
//!
//! The group's layers are [drawn again](super::redraw) on a target like its own, each with its glow in colour and the
//! rest in black, which hides the glow behind it.
//!
//! For example, take a ground, a wall with windows and a crowd. The ground is left out, since nothing at or below it
//! glows. The wall paints its windows, and the crowd paints black over those that it stands before.

use nalgebra_glm::DVec2;

use super::pass_writer::PassWriter;
use super::redraw::Redraw;
use super::schedule::Schedule;
use crate::base::Result;
use crate::gpu::{Features, TargetId};

impl<'a> PassWriter<'a> {
    /// Returns the target with the glow of one of a schedule's groups, which must be released, or `None` if nothing in
    /// view glows.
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
