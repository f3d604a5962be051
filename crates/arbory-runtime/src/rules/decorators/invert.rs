//! `Invert`: swaps success and failure.

use super::remapper::Remapper;
use crate::model::Status;

pub(crate) const RULE: Remapper =
    Remapper { success: Status::Failure, failure: Status::Success, optional: Status::Optional };
