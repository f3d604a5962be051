//! The system's errors as messages.

use std::io;

use crate::message;
use crate::message::Message;

/// An error that was made by `io::Error::other(message)` gives that message back.
impl From<&io::Error> for Message {
    fn from(error: &io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            Some(own) => own.clone(),
            None => {
                let kind = format!("{:?}", error.kind());
                message!("system-error", kind = kind, text = error.to_string())
            }
        }
    }
}
