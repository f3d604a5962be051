//! Finds each kind's file.

use alloc::boxed::Box;

use super::{composites, decorators, game, gated, leaves, ordered, states, wrappers};
use crate::kinds::Kind;
use crate::linker::NodeLinker;
use crate::model::Sort;
use crate::walk::AnyRule;

pub(crate) fn link_rule(it: &mut NodeLinker<'_, '_>) -> Box<dyn AnyRule> {
    match it.data.kind {
        Kind::PrioritySelector => Box::new(gated::priority_selector::link(it)),
        Kind::PacedSequence => Box::new(gated::paced_sequence::link(it)),
        Kind::GatedParallel => Box::new(gated::gated_parallel::link(it)),
        Kind::ParallelFlexible => Box::new(gated::parallel_flexible::link(it)),

        Kind::CooldownGate if it.is_shared() => Box::new(wrappers::shared_gate::link(it)),
        Kind::CooldownGate => Box::new(wrappers::cooldown_gate::link(it)),
        Kind::Filter => Box::new(wrappers::filter::link(it)),
        Kind::TimeLimit => Box::new(wrappers::time_limit::link(it)),
        Kind::Timeout => Box::new(wrappers::timeout::link(it)),
        Kind::Finally => Box::new(wrappers::finally::Finally),
        // A `Root` beneath the top stands for the call of a tree in a slot.
        Kind::SubTree | Kind::Root => Box::new(wrappers::sub_tree::SubTree),

        Kind::Sequence => Box::new(ordered::sequence::link(it)),
        Kind::Selector => Box::new(ordered::selector::link(it)),
        Kind::RandomSequence => Box::new(ordered::random_sequence::link(it)),
        Kind::RandomSelector => Box::new(ordered::random_selector::link(it)),
        Kind::FlipSelector => Box::new(ordered::flip_selector::link(it)),
        Kind::UtilitySelector => Box::new(ordered::utility_selector::link(it)),
        Kind::ProbabilitySelector => Box::new(ordered::probability_selector::link(it)),
        Kind::ResumingSequence => Box::new(ordered::resuming_sequence::link(it)),

        Kind::Parallel => Box::new(composites::parallel::link(it)),
        Kind::StepSequencer => Box::new(composites::step_sequencer::link(it)),
        Kind::Switch => Box::new(composites::switch::link(it)),
        Kind::Slot => Box::new(composites::slot::link(it)),
        Kind::BinarySelector => Box::new(composites::binary_selector::link(it)),

        Kind::Invert => Box::new(decorators::invert::RULE),
        Kind::AlwaysSuccess => Box::new(decorators::always_success::RULE),
        Kind::AlwaysFail => Box::new(decorators::always_fail::RULE),
        Kind::Optional => Box::new(decorators::optional::RULE),
        Kind::Remapper => Box::new(decorators::remapper::link(it)),
        Kind::Repeat => Box::new(decorators::repeat::link(it)),
        Kind::UntilSuccess => Box::new(decorators::until_success::link(it)),
        Kind::UntilFail => Box::new(decorators::until_fail::link(it)),
        Kind::Iterator => Box::new(decorators::iterator::link(it)),
        Kind::Conditional => Box::new(decorators::conditional::link(it)),
        Kind::WaitUntil => Box::new(decorators::wait_until::WaitUntil),
        Kind::Interruptor => Box::new(decorators::interruptor::Interruptor),
        Kind::Service => Box::new(decorators::service::link(it)),
        Kind::Guard if it.is_shared() => Box::new(decorators::shared_guard::link(it)),
        Kind::Guard => Box::new(decorators::guard::link(it)),
        Kind::Monitor => Box::new(decorators::monitor::link(it)),

        Kind::Wait => Box::new(leaves::wait::link(it)),
        Kind::NoOp => Box::new(leaves::no_op::NoOp),
        Kind::End => Box::new(leaves::end::End),
        Kind::CheckBlackboard => Box::new(leaves::check_blackboard::link(it)),
        Kind::CheckDistance => Box::new(leaves::check_distance::link(it)),
        Kind::SetBlackboard => Box::new(leaves::set_blackboard::link(it)),
        Kind::SendEvent => Box::new(leaves::send_event::link(it)),
        Kind::CheckEvent => Box::new(leaves::check_event::link(it)),

        Kind::PickBest => Box::new(leaves::pick_best::link(it)),
        Kind::WaitEvent => Box::new(leaves::wait_event::link(it)),
        Kind::Uninterruptible => Box::new(wrappers::uninterruptible::link(it)),
        Kind::Suspend => Box::new(decorators::suspend::link(it)),
        Kind::Timeline => Box::new(composites::timeline::link(it)),
        Kind::StateMachine => Box::new(states::state_machine::link(it)),
        Kind::State => Box::new(states::state::link(it)),
        Kind::Go => states::go::link(it),
        Kind::Game => {
            let site = it.game_site();
            match it.bound.game_nodes[site.game].sort {
                Sort::Condition => Box::new(game::condition::GameCondition(site)),
                Sort::Instant => Box::new(game::instant::GameInstant(site)),
                Sort::Action => Box::new(game::action::link(site)),
                Sort::Decorator | Sort::Composite => Box::new(game::composite::link(it, site)),
                Sort::Function => unreachable!("the loader lets no function stand as a node"),
            }
        }
    }
}
