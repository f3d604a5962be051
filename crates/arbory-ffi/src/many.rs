//! Calling a node for many agents at once.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use arbory::Status;
use arbory_runtime::{Group, Listed, Results};

use crate::agent::arbory_agent;
use crate::call::{ARBORY_FAILURE, arbory_status, input_in, write_output};
use crate::frame::{Signature, is_current, with_current};
use crate::loans::Loans;
use crate::members::Member;
use crate::pointers::{array, invalid, optional_text, out};
use crate::result::{Outcome, arbory_result, guarded};
use crate::value::{arbory_type, arbory_value};

/// The most agents that `many` is given at once.
pub const ARBORY_MAX_CALLS: usize = 128;

/// What `many` is given. Each array has an item for each agent. It lasts until `many` returns.
#[repr(C)]
pub struct arbory_calls {
    /// From 1 to `ARBORY_MAX_CALLS`.
    pub count: usize,
    /// The agents', from `arbory_spawn`.
    pub contexts: *const *mut c_void,
    /// The runs' states, as an array of the node's own struct. It is null for a node without state.
    pub states: *mut c_void,
    /// The node's.
    pub data: *mut c_void,
    /// The agents.
    pub agents: *const arbory_agent,
    /// The seconds that each one's tick covers.
    pub dts: *const f32,
    /// For `many` to fill in as `execute` would. A condition that holds gives `ARBORY_SUCCESS`. They
    /// start as `ARBORY_FAILURE`.
    pub results: *mut arbory_status,
}

pub(crate) type Many = unsafe extern "C-unwind" fn(calls: *const arbory_calls);

/// A call has fewer agents if their states would take more bytes than this.
const STATE_BYTES: usize = 8192;

#[repr(C, align(16))]
struct States([MaybeUninit<u8>; STATE_BYTES]);

/// What stands behind the pointer that `many` gets.
#[repr(C)]
struct Frame<'f, 'a, 'c, 'h> {
    calls: arbory_calls,
    node: &'f Signature,
    group: &'f mut Group<'a, 'c, 'h, Member>,
    rows: &'f [usize],
    loans: Option<Box<Loans>>,
    /// A bit for each agent.
    failed: u128,
}

/// It sets these frames apart from those of single calls, which may later be at the same address.
fn tagged(calls: *const arbory_calls) -> *const c_void {
    calls.cast::<c_void>().wrapping_byte_add(1)
}

impl Frame<'_, '_, '_, '_> {
    #[cold]
    fn fail(&mut self, position: usize, message: &str) {
        if self.failed >> position & 1 == 0 {
            self.failed |= 1 << position;
            self.group.call(self.rows[position], |cx| self.node.note_fault(cx.host(), message));
        }
    }
}

/// Calls `many` for some agents, and records for each the result that `status_of` makes of its own.
pub(crate) fn call_many(
    (node, many): (&Signature, Many),
    group: &mut Group<'_, '_, '_, Member>,
    (listed, mut given): (Listed<'_>, Results<'_>),
    status_of: impl Fn(arbory_status, &Member) -> Status,
) {
    let (size, mut rows) = (node.state_size, listed.rows().peekable());
    let mut states = States([MaybeUninit::uninit(); _]);
    let states = states.0.as_mut_ptr().cast::<u8>();
    let (mut held, mut contexts) = ([0; ARBORY_MAX_CALLS], [ptr::null_mut(); ARBORY_MAX_CALLS]);
    let (mut agents, mut dts) =
        ([arbory_agent { id: 0 }; ARBORY_MAX_CALLS], [0.0; ARBORY_MAX_CALLS]);
    while rows.peek().is_some() {
        let mut count = 0;
        for row in rows.by_ref().take(ARBORY_MAX_CALLS.min(STATE_BYTES / size.max(1))) {
            given.set(row, Status::Failure);
            group.call(row, |cx| {
                // An action whose `enter` failed is not executed.
                if !std::mem::take(&mut cx.host_mut().failed_to_enter) {
                    let Member { context, agent, .. } = *cx.host();
                    (held[count], contexts[count], agents[count], dts[count]) =
                        (row, context, agent, cx.dt());
                    // SAFETY: no more are taken than the buffer has room for.
                    unsafe { node.copy_state_out(cx, states.add(count * size)) };
                    count += 1;
                }
            });
        }
        let mut results = [ARBORY_FAILURE; ARBORY_MAX_CALLS];
        let calls = arbory_calls {
            count,
            contexts: contexts.as_ptr(),
            states: if size == 0 { ptr::null_mut() } else { states.cast() },
            data: node.data,
            agents: agents.as_ptr(),
            dts: dts.as_ptr(),
            results: results.as_mut_ptr(),
        };
        let mut frame = Frame { calls, node, group, rows: &held[..count], loans: None, failed: 0 };
        let pointer = (&raw mut frame).cast_const().cast();
        if count > 0 {
            // SAFETY: the header's rule for callbacks.
            with_current(tagged(pointer), || unsafe { many(pointer) });
        }
        let Frame { loans, failed, .. } = frame;
        loans.into_iter().for_each(|loans| node.take_back(loans));
        for (position, &row) in held[..count].iter().enumerate() {
            let result =
                if failed >> position & 1 == 0 { results[position] } else { ARBORY_FAILURE };
            group.call(row, |cx| {
                // SAFETY: that is where it was copied to.
                unsafe { node.copy_state_in(states.add(position * size), cx) };
                given.set(row, status_of(result, cx.host()));
            });
        }
    }
}

/// Runs the body of an exported function that takes calls. Its failure is also the node's, for each agent.
fn with_frame(
    calls: *const arbory_calls,
    body: impl FnOnce(&mut Frame) -> Outcome,
) -> arbory_result {
    guarded(|| {
        let current = is_current(calls, tagged(calls))?.wrapping_byte_sub(1);
        // SAFETY: `call_many` made it current, is waiting for the callback, and leaves it alone till then.
        let frame = unsafe { &mut *current.cast::<Frame>().cast_mut() };
        catch_unwind(AssertUnwindSafe(|| body(frame)))
            .unwrap_or_else(|panic| Err(frame.node.shared.put_off(panic)))
            .inspect_err(|failure| {
                frame.fail(0, failure.message());
                frame.failed = u128::MAX;
            })
    })
}

/// As `arbory_call_get`, for each of the agents. `values` must have room for them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_calls_get(
    calls: *const arbory_calls,
    slot: usize,
    r#type: arbory_type,
    values: *mut arbory_value,
) -> arbory_result {
    with_frame(calls, |Frame { node, group, rows, loans, .. }| {
        // SAFETY: the header's rule for pointers.
        unsafe { out(values, "values") }?;
        // SAFETY: likewise, and there is room for each agent.
        let place = |position: usize| unsafe { out(values.add(position), "values") };
        (0..rows.len())
            .try_for_each(|position| place(position).map(|it| it.write(arbory_value::NONE)))?;
        input_in(node, slot, r#type)?;
        for (position, &row) in rows.iter().enumerate() {
            let input = group
                .call(row, |cx| cx.argument(slot))
                .flatten()
                .expect("linking gives each input a value");
            let loans = loans.get_or_insert_with(|| node.spare_loans());
            place(position)?.write(arbory_value::of(&input, r#type, || loans));
        }
        Ok(())
    })
}

/// As `arbory_call_set`, with a value for each of the agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_calls_set(
    calls: *const arbory_calls,
    slot: usize,
    values: *const arbory_value,
) -> arbory_result {
    // SAFETY: the header's rule for pointers.
    with_frame(calls, |Frame { node, group, rows, .. }| unsafe {
        rows.iter().zip(array(values, rows.len(), "values")?).try_for_each(|(&row, given)| {
            group.call(row, |cx| write_output(node, cx, slot, &given)).unwrap_or(Ok(()))
        })
    })
}

/// As `arbory_call_fail`, for the agent at a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arbory_calls_fail(
    calls: *const arbory_calls,
    position: usize,
    message: *const c_char,
) -> arbory_result {
    with_frame(calls, |frame| {
        if position >= frame.rows.len() {
            return Err(invalid(format!(
                "there is no agent at {position}, among {}",
                frame.rows.len()
            )));
        }
        // SAFETY: the header's rule for pointers.
        frame.fail(position, unsafe { optional_text(message, "message") }?);
        Ok(())
    })
}
