//! `AlwaysSuccess`: turns any finish into success.

use super::remapper::Remapper;
use crate::model::Status;

pub(crate) const RULE: Remapper =
    Remapper { success: Status::Success, failure: Status::Success, optional: Status::Success };
