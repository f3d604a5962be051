//! The frame that each callback runs in, and what it knows of its node.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::Arc;

use arbory::{Call, Check, Declaration};

use crate::call::{ARBORY_MAX_STATE, arbory_call};
use crate::loans::Loans;
use crate::members::Member;
use crate::pointers::{invalid, null};
use crate::result::arbory_result::{self, ARBORY_ERROR_NOT_ALLOWED, ARBORY_ERROR_STALE};
use crate::result::{Failure, Outcome, guarded};
use crate::value::{arbory_entity, arbory_type};
use crate::world::{Shared, lock};

const ENTITY_SIZE: usize = size_of::<arbory_entity>();

/// All of one of the game's nodes but its callbacks.
pub(crate) struct Signature {
    pub declaration: Declaration,
    /// By slot.
    pub types: Vec<arbory_type>,
    /// A function's result.
    pub gives: arbory_type,
    pub shared: Arc<Shared>,
    pub data: *mut c_void,
    pub state_size: usize,
    /// The offset of each in the state.
    pub entities: Vec<usize>,
}

// SAFETY: only the thread that holds the crowd calls it, and the header says that this may be any.
unsafe impl Send for Signature {}
// SAFETY: likewise.
unsafe impl Sync for Signature {}

/// A copy of a run's state, since columns keep nothing aligned.
#[repr(C, align(16))]
struct StateBuffer([MaybeUninit<u8>; ARBORY_MAX_STATE]);

pub(crate) enum Access<'f, 'a, 'h> {
    Check(&'f mut Check<'a, 'h, Member>),
    Call(&'f mut Call<'a, 'h, Member>),
}

/// What stands behind the pointer that a callback gets.
#[repr(C)]
pub(crate) struct Frame<'f, 'a, 'h> {
    call: arbory_call,
    access: Access<'f, 'a, 'h>,
    pub node: &'f Signature,
    loans: Option<Box<Loans>>,
    has_failed: bool,
}

thread_local! {
    /// The frame of the callback that this thread is in. No other pointer to a call is followed.
    static CURRENT: Cell<*const c_void> = const { Cell::new(ptr::null()) };
}

/// Puts back the outer frame, which there is if a callback ticks another crowd.
struct Entered<'a>(&'a Cell<*const c_void>, *const c_void);

impl Drop for Entered<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

impl<'a, 'h> Frame<'_, 'a, 'h> {
    #[inline(always)]
    pub fn check(&mut self) -> &mut Check<'a, 'h, Member> {
        match &mut self.access {
            Access::Check(check) => check,
            Access::Call(call) => call,
        }
    }

    #[inline(always)]
    pub fn call(&mut self) -> Outcome<&mut Call<'a, 'h, Member>> {
        match &mut self.access {
            Access::Call(call) => Ok(call),
            Access::Check(_) => Err(Failure::new(
                ARBORY_ERROR_NOT_ALLOWED,
                "a check may only read, since it can be skipped or repeated; use an instant",
            )),
        }
    }

    pub fn loans(&mut self) -> &mut Loans {
        self.loans.get_or_insert_with(|| self.node.spare_loans())
    }

    #[cold]
    pub fn fail(&mut self, message: &str) {
        if !std::mem::replace(&mut self.has_failed, true) {
            self.node.note_fault(self.check().host(), message);
        }
    }
}

#[inline(always)]
pub(crate) fn with_current<R>(frame: *const c_void, callback: impl FnOnce() -> R) -> R {
    CURRENT.with(|current| {
        let _entered = Entered(current, current.replace(frame));
        callback()
    })
}

/// Gives the current frame, if it is the one that a call stands for.
#[inline(always)]
pub(crate) fn is_current<T>(call: *const T, frame: *const c_void) -> Outcome<*const c_void> {
    match CURRENT.get() {
        _ if call.is_null() => Err(null("call")),
        current if current == frame => Ok(current),
        _ => {
            let message = "the call is over, or is another thread's; use it only in its callback";
            Err(Failure::new(ARBORY_ERROR_STALE, message))
        }
    }
}

/// Runs the body of an exported function that takes a call. Its failure is also the node's.
#[inline(always)]
pub(crate) fn with_frame(
    call: *const arbory_call,
    body: impl FnOnce(&mut Frame) -> Outcome,
) -> arbory_result {
    guarded(|| {
        let current = is_current(call, call.cast())?;
        // SAFETY: `visit` made it current, is waiting for the callback, and leaves it alone till then.
        let frame = unsafe { &mut *current.cast::<Frame>().cast_mut() };
        catch_unwind(AssertUnwindSafe(|| body(frame)))
            .unwrap_or_else(|panic| Err(frame.node.shared.put_off(panic)))
            .inspect_err(|failure| frame.fail(failure.message()))
    })
}

impl Signature {
    pub fn checked(mut self) -> Outcome<Self> {
        let (name, size, entities) = (&self.declaration.name, self.state_size, &mut self.entities);
        if size > ARBORY_MAX_STATE {
            return Err(invalid(format!(
                "`{name}` has {size} bytes of state, and the most is {ARBORY_MAX_STATE}; keep the \
                 rest in a table, under the run's id"
            )));
        }
        entities.sort_unstable();
        let ends = entities.iter().skip(1).chain([&size]);
        if entities.iter().zip(ends).any(|(&at, &end)| end.saturating_sub(at) < ENTITY_SIZE) {
            return Err(invalid(format!(
                "the entities of `{name}` overlap, or lie beyond its state"
            )));
        }
        Ok(self)
    }

    #[cold]
    pub fn note_fault(&self, member: &Member, message: &str) {
        let (name, index) = (&self.declaration.name, member.agent.id as u32);
        self.shared.note_fault(|| format!("`{name}` failed in agent #{index}: {message}"));
    }

    /// Runs a callback, and gives what it gave unless it failed.
    #[inline(always)]
    pub fn visit<R>(
        &self,
        access: Access<'_, '_, '_>,
        state: *mut c_void,
        callback: impl FnOnce(*const arbory_call) -> R,
    ) -> Option<R> {
        let check: &Check<Member> = match &access {
            Access::Check(check) => check,
            Access::Call(call) => call,
        };
        let Member { context, agent, .. } = *check.host();
        let call = arbory_call { context, state, data: self.data, agent, dt: check.dt() };
        let mut frame = Frame { call, access, node: self, loans: None, has_failed: false };
        let pointer: *const arbory_call = (&raw mut frame).cast_const().cast();
        let result = with_current(pointer.cast(), || callback(pointer));
        if let Some(loans) = frame.loans {
            self.take_back(loans);
        }
        (!frame.has_failed).then_some(result)
    }

    pub fn spare_loans(&self) -> Box<Loans> {
        lock(&self.shared.spare_loans).take().unwrap_or_default()
    }

    #[inline(never)]
    pub fn take_back(&self, mut loans: Box<Loans>) {
        loans.recall();
        *lock(&self.shared.spare_loans) = Some(loans);
    }

    #[inline(always)]
    pub fn visit_with_state<R>(
        &self,
        cx: &mut Call<Member>,
        callback: impl FnOnce(*const arbory_call) -> R,
    ) -> Option<R> {
        if self.state_size == 0 {
            return self.visit(Access::Call(cx), ptr::null_mut(), callback);
        }
        let mut buffer = MaybeUninit::<StateBuffer>::uninit();
        let copy = buffer.as_mut_ptr().cast::<u8>();
        // SAFETY: `checked` found the state to fit the buffer.
        unsafe {
            self.copy_state_out(cx, copy);
            let result = self.visit(Access::Call(cx), copy.cast(), callback);
            self.copy_state_in(copy, cx);
            result
        }
    }

    #[inline(always)]
    pub unsafe fn copy_state_out(&self, cx: &mut Call<Member>, copy: *mut u8) {
        if self.state_size > 0 {
            let held = cx.state();
            // SAFETY: the runtime and the caller each have `state_size` bytes, which hold each entity.
            unsafe {
                copy_state(held.as_ptr(), copy, held.len());
                self.shift_entities(copy, -1);
            }
        }
    }

    #[inline(always)]
    pub unsafe fn copy_state_in(&self, copy: *mut u8, cx: &mut Call<Member>) {
        if self.state_size > 0 {
            let held = cx.state();
            // SAFETY: as in `copy_state_out`.
            unsafe {
                self.shift_entities(copy, 1);
                copy_state(copy, held.as_mut_ptr(), held.len());
            }
        }
    }

    /// An agent keeps an entity as its number plus 1, little-endian, so that zeroes mean none.
    #[inline(always)]
    unsafe fn shift_entities(&self, state: *mut u8, by: i64) {
        for &at in &self.entities {
            // SAFETY: the caller's state holds each entity.
            unsafe {
                let entity = state.add(at).cast::<arbory_entity>();
                let held = entity.read_unaligned();
                let shifted =
                    if by < 0 { u64::from_le(held) } else { held }.wrapping_add_signed(by);
                entity.write_unaligned(if by < 0 { shifted } else { shifted.to_le() });
            }
        }
    }
}

/// The commonest sizes are a single move, where a call of `memcpy` would cost more than the node.
#[inline(always)]
unsafe fn copy_state(from: *const u8, to: *mut u8, size: usize) {
    unsafe fn copy<T>(from: *const u8, to: *mut u8) {
        // SAFETY: the caller's two places have that size.
        unsafe { to.cast::<T>().write_unaligned(from.cast::<T>().read_unaligned()) }
    }
    // SAFETY: the caller's two places have `size` bytes, and are apart.
    unsafe {
        match size {
            1 => copy::<u8>(from, to),
            4 => copy::<u32>(from, to),
            8 => copy::<u64>(from, to),
            _ => ptr::copy_nonoverlapping(from, to, size),
        }
    }
}
