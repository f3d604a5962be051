//! `AlwaysFail`: turns any finish into failure.

use super::remapper::Remapper;
use crate::model::Status;

pub(crate) const RULE: Remapper =
    Remapper { success: Status::Failure, failure: Status::Failure, optional: Status::Failure };
