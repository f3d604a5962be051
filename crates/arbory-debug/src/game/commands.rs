//! Doing what the client asks.

use arbory_messages::{Message, message};
use arbory_runtime::blob::Query;
use arbory_runtime::{Audience, Crowd, Host, TreeEvent, Value};

use super::Desk;
use super::audience::To;
use super::listener::Connection;
use super::roster::parse_id;
use super::search::Search;
use super::session::{PAUSED, Pace, Session};
use super::survey::Survey;
use crate::journal::Entry;
use crate::protocol::{Attempt, KeyWriter, NodeAt, Receivers};
use crate::wire::{Command, TreeChanges, lock};

/// For a game that never takes them.
const MOST_DRAGS: usize = 256;

impl Session {
    pub(super) fn hear_client<H: Host>(&mut self, crowd: &mut Crowd<H>, desk: &mut Desk) {
        let Some(commands) = self.audience.client.as_ref().and_then(Connection::commands) else {
            return self.drop_client();
        };
        for command in commands {
            if let Err((attempt, problem)) = self.obey(command, crowd, desk) {
                self.audience.tell(To::Client, &Entry::Refused(attempt, problem.into()));
            }
        }
    }

    fn obey<H: Host>(
        &mut self,
        command: Command,
        crowd: &mut Crowd<H>,
        desk: &mut Desk,
    ) -> Result<(), (Attempt, Message)> {
        let wishes = &mut self.wishes;
        match command {
            Command::Agents { search, among, from } => {
                wishes.search = Some(Search::new(search, among, from))
            }
            Command::Select(None) => (self.selected, wishes.hit) = (None, None),
            Command::Select(Some(id)) => {
                let found = parse_id(&id).filter(|&id| crowd.agent(id).is_ok());
                let found = found.ok_or((Attempt::Select, message!("debug-despawned")))?;
                (self.selected, wishes.hit) = (Some(found), None);
            }
            Command::Pause => wishes.pace = PAUSED,
            Command::Resume => (wishes.pace, wishes.hit) = (Pace::Running, None),
            Command::StepFrame => {
                let owed = if let Pace::Stopping(frames) = wishes.pace { frames } else { 0 };
                (wishes.pace, wishes.hit) = (Pace::Stopping(owed.saturating_add(1)), None);
            }
            Command::SetKey { node, key, value } => {
                self.set_key(crowd, &node, &key, &value.0).map_err(|it| (Attempt::SetKey, it))?;
            }
            Command::SendEvent { event, value, to } => {
                let sent = self.send_event(crowd, event, value.map(|it| it.0), to);
                sent.map_err(|it| (Attempt::SendEvent, it))?;
            }
            Command::SetBreakpoints(number, list) => {
                self.tracer.breakpoints.replace(number, list, crowd);
            }
            Command::WatchCrowd(limits) => {
                wishes.limits = limits;
                self.survey.iter_mut().for_each(Survey::hasten);
                if limits.is_none() {
                    self.audience.tell(To::Client, &Entry::NoCrowd);
                }
            }
            Command::Drag(drag) => {
                desk.drags.retain(|it| it.id != drag.id);
                let is_sound = drag.x.is_finite() && drag.y.is_finite();
                desk.drags.extend((is_sound && desk.drags.len() < MOST_DRAGS).then_some(drag));
            }
            Command::Reload(changes) => {
                self.reload(crowd, changes).map_err(|it| (Attempt::Reload, (&it).into()))?;
            }
        }
        Ok(())
    }

    fn set_key<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        node: &NodeAt,
        key: &str,
        literal: &Query,
    ) -> Result<(), Message> {
        self.follow(crowd);
        let (id, follower) = self.tracer.followed.as_ref().ok_or_else(nobody)?;
        let value = constant(literal)?;
        {
            let mut follower = lock(follower);
            let shape = follower.shape.clone();
            let program = shape.programs.iter().find(|it| it.1.to_string() == node.program);
            let (tree, _) = program.ok_or_else(|| message!("debug-other-version-of-tree"))?;
            let values = |crowd: &Crowd<H>| crowd.agent(*id).map(|agent| shape.values(&agent));
            let before = values(crowd).map_err(refusal)?;
            crowd.set_at(*id, (*tree, node.index.into()), key, value).map_err(refusal)?;
            // The game's own writes are left for the next tick, where they can set off breakpoints.
            for (slot, value) in values(crowd).map_err(refusal)?.into_iter().enumerate() {
                if !value.same_as(&before[slot]) {
                    follower.write(slot, value, KeyWriter::Debugger);
                }
            }
            self.tracer.breakpoints.remember(id.index(), &follower);
        }
        self.report(crowd, false);
        Ok(())
    }

    fn send_event<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        event: String,
        literal: Option<Query>,
        to: Receivers,
    ) -> Result<(), Message> {
        let agent = self.selected.filter(|&id| crowd.agent(id).is_ok()).ok_or_else(nobody);
        let to = match to {
            Receivers::Agent => Audience::Agent(agent?),
            Receivers::Group => Audience::Group(crowd.group_of(agent?).map_err(refusal)?),
            Receivers::Everyone => Audience::Everyone,
        };
        let value = literal.as_ref().map(constant).transpose()?;
        crowd.send(to, TreeEvent::new(&*event, value)).map_err(refusal)?;
        self.audience.tell(To::Client, &Entry::Sent(event));
        Ok(())
    }

    fn reload<H: Host>(
        &mut self,
        crowd: &mut Crowd<H>,
        changes: TreeChanges,
    ) -> Result<(), arbory_runtime::Error> {
        let registry = crowd.registry();
        let removed: Vec<_> = changes.removed().filter_map(|id| registry.get(id)).collect();
        let mut blobs: Vec<_> = changes.blobs.into_iter().map(|blob| blob.0).collect();
        blobs.retain(|new| registry.get(new.id()).is_none_or(|old| old.hash() != new.hash()));
        let names =
            blobs.iter().chain(removed.iter().copied()).map(|it| it.name().into()).collect();
        let removed: Vec<_> = removed.iter().map(|blob| blob.id()).collect();
        crowd.registry_mut().update(blobs, removed)?;
        self.audience.tell_trees(crowd);
        self.audience.tell(To::Client, &Entry::Reloaded(names));
        Ok(())
    }
}

fn constant(literal: &Query) -> Result<Value, Message> {
    literal.expr.as_constant().cloned().ok_or_else(|| message!("debug-not-a-literal"))
}

fn nobody() -> Message {
    message!("debug-nobody-selected")
}

fn refusal(error: arbory_runtime::Error) -> Message {
    Message::from(&error)
}
