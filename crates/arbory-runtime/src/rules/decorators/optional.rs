//! `Optional`: turns any finish into optional.

use super::remapper::Remapper;
use crate::model::Status;

pub(crate) const RULE: Remapper =
    Remapper { success: Status::Optional, failure: Status::Optional, optional: Status::Optional };
