//! What the debugger does before and after each frame.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{mem, thread};

use arbory_runtime::monitor::{self, Monitor, TracedTurn};
use arbory_runtime::{AgentId, Crowd, Host};

use super::Desk;
use super::audience::{Audience, To};
use super::census::Census;
use super::errors::Errors;
use super::follower::Follower;
use super::listener::Listener;
use super::roster::{Names, Search};
use super::tracer::{Catch, Tracer};
use crate::discovery::program_name;
use crate::journal::{Entry, Nanos, nanos};
use crate::protocol::{Attempt, BreakpointHit, GameStatus, Limits, Link, Scene};
use crate::wire::lock;

/// How often a client hears that time has passed.
const STATUS_PERIOD: Duration = Duration::from_millis(50);
/// The least game time between two rounds of the census, and between two that are recorded.
const CENSUS_PERIOD: Nanos = 100_000_000;
const RECORDED_PERIOD: Nanos = 1_000_000_000;

pub struct Session {
    desk: Arc<Mutex<Desk>>,
    listener: Option<Listener>,
    pub audience: Audience,
    pub tracer: Tracer,
    pub wishes: Wishes,
    pub selected: Option<AgentId>,
    frame: u64,
    errors: Errors,
    scene: Option<Scene>,
    survey: Option<Survey>,
    /// As it stands, and as it was last told.
    status: GameStatus,
    told: Option<(GameStatus, Instant)>,
}

/// What the client has asked for, which goes when it does.
#[derive(Default)]
pub struct Wishes {
    pub pace: Pace,
    pub hit: Option<BreakpointHit>,
    pub limits: Option<Limits>,
    pub search: Option<Search>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pace {
    #[default]
    Running,
    /// It runs this many more frames, and is then paused.
    Stopping(u32),
}

pub const PAUSED: Pace = Pace::Stopping(0);

/// The census, and when its findings were last told.
#[derive(Default)]
struct Survey {
    census: Census,
    told: Option<Nanos>,
    /// With how many alerts.
    recorded: Option<(Nanos, usize)>,
}

impl<H: Host> Monitor<H> for Session {
    fn poll(&mut self, crowd: &mut Crowd<H>) -> bool {
        let desk = self.desk.clone();
        let desk = &mut *lock(&desk);
        self.errors.collect(crowd, &mut self.audience);
        self.admit(desk);
        if let Some(choice) = desk.choice.take() {
            self.selected = Some(choice);
        }
        if desk.is_watched || !self.audience.is_empty() {
            self.audience.tell_trees(crowd);
            self.hear_client(crowd, desk);
            self.follow(crowd);
            self.tell_scene(desk);
            if self.wishes.search.as_mut().is_some_and(|it| it.advance(crowd, &desk.names)) {
                let page = self.wishes.search.take().map(|it| Entry::Agents(it.into_page()));
                page.iter().for_each(|page| self.audience.tell(To::Client, page));
            }
            self.keep_survey(crowd);
            if self.wishes.pace == PAUSED {
                self.take_census(crowd, &desk.names);
            }
            self.conclude(crowd, desk);
        }
        self.wishes.pace == PAUSED
    }

    fn frame_ended(&mut self, crowd: &mut Crowd<H>) {
        self.frame += 1;
        self.errors.collect(crowd, &mut self.audience);
        let desk = self.desk.clone();
        let desk = &mut *lock(&desk);
        if !desk.is_watched {
            return;
        }
        if let Pace::Stopping(frames) = &mut self.wishes.pace {
            *frames = frames.saturating_sub(1);
        }
        self.tracer.take_catch().into_iter().for_each(|catch| self.stop_at(catch, crowd));
        for problem in self.tracer.breakpoints.take_problems() {
            self.audience.tell(To::Client, &Entry::Refused(Attempt::Breakpoint, problem));
        }
        self.report(crowd, self.wishes.pace != Pace::Running);
        if let Some(survey) = &mut self.survey {
            let limits = self.wishes.limits.unwrap_or_default();
            survey.census.hear_aborts(crowd, limits, &self.tracer.catalogue);
            self.tracer.profile.draw_sample(crowd.contexts_needed());
            self.take_census(crowd, &desk.names);
        }
        self.conclude(crowd, desk);
    }
}

impl monitor::Tracer for Session {
    fn turn(&self, turn: TracedTurn<'_, '_>) {
        self.tracer.turn(turn);
    }
}

impl Session {
    pub(super) fn new(desk: Arc<Mutex<Desk>>, listener: Option<Listener>) -> Self {
        let (audience, tracer, wishes, selected, scene, survey, told) = Default::default();
        let status = GameStatus::blank(program_name(), Link::Live);
        Self {
            desk,
            listener,
            audience,
            tracer,
            wishes,
            selected,
            frame: 0,
            errors: Errors::default(),
            scene,
            survey,
            status,
            told,
        }
    }

    /// Takes in a new client, and starts or ends a recording.
    fn admit(&mut self, desk: &mut Desk) {
        let client = self.listener.as_ref().and_then(Listener::newcomer);
        let order = desk.recording_order.take();
        if client.is_none() && order.is_none() {
            return;
        }
        // A newcomer could make nothing of these.
        self.tell_echoes(To::Both);
        self.audience.flush();
        if client.is_some() {
            self.drop_client();
            self.audience.client = client;
        }
        if let Some(recorder) = order {
            self.end_recording();
            self.audience.recorder = recorder;
        }
        self.audience.forget();
        self.errors.retell(&mut self.audience);

        self.tracer.followed.iter().for_each(|(_, follower)| lock(follower).restate());
        self.survey.iter_mut().for_each(|it| it.recorded = None);
        self.told = None;
        desk.scene = desk.scene.take().or(self.scene.take());
    }

    pub fn drop_client(&mut self) {
        self.audience.client = None;
        (self.wishes, self.tracer.breakpoints) = Default::default();
    }

    fn end_recording(&mut self) {
        self.tell_echoes(To::Both);
        self.audience.tell(To::Recording, &Entry::Status(self.status.clone()));
        self.audience.tell(To::Recording, &Entry::End);
        self.audience.flush();
    }

    /// Follows the selected agent, for as long as there is one and somebody to tell.
    pub fn follow<H: Host>(&mut self, crowd: &Crowd<H>) {
        let is_alive = |id: &AgentId| crowd.agent(*id).is_ok();
        if self.audience.recorder.is_some() && self.selected.is_none() {
            self.selected = crowd.ids().next();
        }
        let wanted = self.selected.filter(|id| is_alive(id) && !self.audience.is_empty());
        // After a load, its id may be another agent's.
        let serial = wanted.and_then(|id| crowd.agent(id).ok()).map(|agent| agent.serial());
        if wanted.zip(serial)
            != self.tracer.followed.as_ref().map(|(id, it)| (*id, lock(it).serial))
        {
            self.tell_echoes(To::Both);
            self.tracer.followed = wanted.and_then(|id| {
                let agent = crowd.agent(id).ok()?;
                Some((id, Follower::new(&agent, self.tracer.catalogue.shape(&agent)).into()))
            });
        }
        self.report(crowd, false);
    }

    fn stop_at<H: Host>(&mut self, Catch { index, hit, follower }: Catch, crowd: &Crowd<H>) {
        // The game may have despawned it later in the frame.
        let is_same = |id: &AgentId| {
            let serial = crowd.agent(*id).map(|agent| agent.serial());
            follower
                .as_ref()
                .map_or(self.selected == Some(*id), |it| serial.is_ok_and(|s| s == it.serial))
        };
        let Some(id) = crowd.id_at(index).filter(is_same) else { return };
        if let Some(follower) = follower {
            self.report(crowd, false);
            self.tell_echoes(To::Both);
            (self.selected, self.tracer.followed) = (Some(id), Some((id, follower.into())));
        }
        let (breakpoint, step) = hit;
        self.wishes.hit = Some(BreakpointHit { breakpoint, agent: id.to_bits().to_string(), step });
        self.wishes.pace = PAUSED;
    }

    /// Tells what has happened to the followed agent. A frame that is to be `shown` counts as a
    /// moment even if nothing did.
    pub fn report<H: Host>(&mut self, crowd: &Crowd<H>, shown: bool) {
        if let Some((id, follower)) = &self.tracer.followed {
            let when = (*id, self.frame, nanos(crowd.clock()));
            lock(follower).report(when, shown, crowd.registry(), &mut self.audience);
        }
    }

    fn tell_echoes(&mut self, to: To) {
        if let Some((_, follower)) = &self.tracer.followed {
            lock(follower).tell_echoes(to, &mut self.audience);
        }
    }

    fn tell_scene(&mut self, desk: &mut Desk) {
        if let Some(scene) = desk.scene.take().filter(|it| Some(it) != self.scene.as_ref()) {
            self.audience.tell(To::Both, &Entry::Scene(scene.clone()));
            self.scene = Some(scene);
        }
    }

    fn keep_survey<H: Host>(&mut self, crowd: &mut Crowd<H>) {
        let is_wanted = self.wishes.limits.is_some() || self.audience.recorder.is_some();
        if is_wanted != self.survey.is_some() {
            crowd.keep_vitals(is_wanted);
            self.survey = is_wanted.then(Survey::default);
            self.tracer.profile = Default::default();
        }
    }

    /// Makes the census due, even if no time passes.
    pub fn hasten_census(&mut self) {
        self.survey.iter_mut().for_each(|it| it.told = None);
    }

    fn take_census<H: Host>(&mut self, crowd: &mut Crowd<H>, names: &Names) {
        let Some(Survey { census, told, recorded }) = &mut self.survey else { return };
        let (now, limits) = (nanos(crowd.clock()), self.wishes.limits.unwrap_or_default());
        let is_due = !census.is_between_rounds()
            || told.is_none_or(|told| now.abs_diff(told) >= CENSUS_PERIOD);
        if !is_due || !census.advance(crowd, limits, &self.tracer.catalogue) {
            return;
        }
        *told = Some(now);
        let view = census.conclude(crowd, names, &self.tracer.profile, &mut self.audience);
        let alerts = view.alerts.len();
        let entry = Entry::Crowd(view);
        if self.wishes.limits.is_some() {
            self.audience.tell(To::Client, &entry);
        }
        if recorded.is_none_or(|(time, had)| now.abs_diff(time) >= RECORDED_PERIOD || had != alerts)
        {
            *recorded = Some((now, alerts));
            self.audience.tell(To::Recording, &entry);
        }
    }

    fn conclude<H: Host>(&mut self, crowd: &mut Crowd<H>, desk: &mut Desk) {
        self.tell_status(crowd, &desk.names);
        if !self.audience.flush() {
            self.drop_client();
        }
        if let Some(failure) = self.audience.failure.take() {
            desk.recording_failure = Some(failure);
        }
        desk.is_watched = !self.audience.is_empty();
        if !desk.is_watched {
            self.tracer.followed = None;
            self.keep_survey(crowd);
        }
        self.tracer.aim(crowd);
    }

    fn tell_status<H: Host>(&mut self, crowd: &Crowd<H>, names: &Names) {
        // An agent that has been despawned stays selected, so that its past can be read.
        let last = self.status.selected.take();
        let selected = self.selected.and_then(|id| {
            names.row(crowd, id).or(last.filter(|it| it.id == id.to_bits().to_string()))
        });
        self.status = GameStatus {
            name: mem::take(&mut self.status.name),
            link: Link::Live,
            paused: self.wishes.pace != Pace::Running,
            hit: self.wishes.hit.clone(),
            frame: self.frame.to_string(),
            time: crowd.clock().as_secs_f64(),
            agents: crowd.len() as u32,
            selected,
        };
        let gist = |it: &GameStatus| {
            let selected = it.selected.as_ref().map(|row| (row.id.clone(), row.name.clone()));
            (selected, it.paused.then(|| (it.frame.clone(), it.hit.clone())))
        };
        let to = match &self.told {
            Some((told, _)) if *told == self.status => return,
            Some((told, when)) if gist(told) == gist(&self.status) => {
                if when.elapsed() < STATUS_PERIOD {
                    return;
                }
                To::Client
            }
            _ => To::Both,
        };
        self.tell_echoes(to);
        self.audience.tell(to, &Entry::Status(self.status.clone()));
        self.told = Some((self.status.clone(), Instant::now()));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.end_recording();
        }
    }
}
