//! What each request comes to.

use arbory_messages::message;

use super::compile::{self, Compile};
use super::viewer::{Cursor, Viewer};
use super::{events, search};
use crate::Error;
use crate::protocol::{Request, Update};
use crate::wire::Command;

/// Does the viewer's part of a request, and gives the game's, if it has one.
pub fn translate(
    request: Request,
    viewer: &mut Viewer,
    compiler: &dyn Compile,
) -> Result<Option<Command>, Error> {
    let is_live = viewer.archive.is_live();
    Ok(match request {
        Request::Agents { search, among, from } if is_live => {
            Some(Command::Agents { search, among, from })
        }
        Request::Agents { search, among, from } => {
            let crowd = viewer.crowd().map(|it| &**it);
            let page = search::in_the_past(&viewer.archive, crowd, (search, among, from));
            viewer.archive.answer(Update::Agents(page));
            None
        }
        Request::Select { agent } => {
            if !is_live && !viewer.select_past(agent.as_deref()) {
                return Err(Error::Declined(message!("debug-not-followed")));
            }
            viewer.seek(None);
            is_live.then_some(Command::Select(agent))
        }
        Request::Explain { node } => {
            viewer.explained = node;
            None
        }
        Request::Seek { moment, step } => {
            viewer.seek(moment.map(|moment| Cursor { moment, step }));
            None
        }
        Request::Pause => Some(Command::Pause),
        Request::Resume => {
            viewer.seek(None);
            is_live.then_some(Command::Resume)
        }
        Request::Step | Request::StepFrame => {
            (!viewer.advance(request == Request::Step) && is_live).then_some(Command::StepFrame)
        }
        Request::SetKey { node, key, text } => {
            let value = compile::key_value(&viewer.archive, (&node, &key), &text, compiler);
            let value = value.map_err(Error::Declined)?;
            // The change would not show in the past.
            if is_live {
                viewer.seek(None);
            }
            Some(Command::SetKey { node, key, value })
        }
        Request::SendEvent { event, text, to } => {
            let value = events::value(&viewer.archive.setting.trees, (&event, &text), compiler);
            Some(Command::SendEvent { event, value: value.map_err(Error::Declined)?, to })
        }
        Request::SetBreakpoints { breakpoints } => {
            viewer.breakpoints.replace(breakpoints);
            viewer.breakpoints.renew(&viewer.archive, compiler)
        }
        Request::WatchCrowd { limits: Some(limits) }
            if !(0.0..f64::MAX).contains(&limits.stuck_seconds) =>
        {
            return Err(Error::Declined(message!("debug-bad-stuck-time")));
        }
        Request::WatchCrowd { limits } => is_live.then_some(Command::WatchCrowd(limits)),
        Request::Drag(drag) => {
            (drag.x.is_finite() && drag.y.is_finite()).then_some(Command::Drag(drag))
        }
    })
}
