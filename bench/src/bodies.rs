//! Workloads in which each agent has a body of the game's, which several contestants drive.

use crate::measure::Game;

/// The game's own data for one agent.
pub trait Body: Send + Sync + 'static {
    fn new(id: u32) -> Self;

    /// Changes it before a frame.
    fn sense(&mut self, frame: u32);

    fn checksum(&self) -> u64;
}

/// Some bodies, and whatever drives them.
pub trait Driver {
    type Body: Body;

    fn populate(&mut self, bodies: Vec<Self::Body>);

    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Self::Body));

    /// Is called once the bodies have changed, outside the timing.
    fn sensed(&mut self) {}

    fn tick(&mut self);
}

impl<T: Driver> Game for T {
    fn populate(&mut self, agents: u32) {
        let mut bodies: Vec<T::Body> = (0..agents).map(Body::new).collect();
        // In id order, the branch predictor would flatter the fast contestants.
        fastrand::Rng::with_seed(1).shuffle(&mut bodies);
        Driver::populate(self, bodies);
    }

    fn sense(&mut self, frame: u32) {
        self.for_each(&mut |body| body.sense(frame));
        self.sensed();
    }

    fn tick(&mut self) {
        Driver::tick(self);
    }

    fn checksum(&mut self) -> u64 {
        let mut sum = 0;
        self.for_each(&mut |body| sum += body.checksum());
        sum
    }
}
