//! The runtime's errors as messages. A test holds their English to their `Display`.

use arbory_runtime::{BlobError, Error, Loss, LossKind, ManifestError, SaveError, blob, limits};

use crate::message;
use crate::message::Message;
use crate::phrases::did_you_mean;

impl From<&Error> for Message {
    fn from(error: &Error) -> Self {
        match error {
            Error::Blob(cause) => cause.into(),
            Error::Manifest(cause) => cause.into(),
            Error::Save(cause) => cause.into(),
            Error::BlobInExport { file, cause, .. } => {
                message!("runtime-blob-in-export", file = file, cause = Self::from(cause))
            }
            Error::MissingBlob { file, tree, .. } => {
                message!("runtime-missing-blob", file = file, tree = tree)
            }
            Error::StaleBlob { file, tree, .. } => {
                message!("runtime-stale-blob", file = file, tree = tree)
            }
            Error::MissingNode { tree, signature, .. } => {
                message!("runtime-missing-node", tree = tree, signature = signature)
            }
            Error::ChangedSignature { tree, built_for, registered, .. } => message!(
                "runtime-changed-signature",
                tree = tree,
                old = built_for,
                new = registered
            ),
            Error::AmbiguousNode { tree, node, .. } => {
                message!("runtime-ambiguous-node", tree = tree, node = node)
            }
            Error::WrongTreeKind { tree, kind, node, .. } => {
                message!("runtime-wrong-tree-kind", tree = tree, kind = kind.word(), node = node)
            }
            Error::IdTaken { tree, registered, .. } => {
                message!("runtime-id-taken", tree = tree, registered = registered)
            }
            Error::NameTaken { tree, .. } => message!("runtime-name-taken", tree = tree),
            Error::BadCall { tree, node, problem, .. } => {
                let problem = Self::of_reason(problem);
                message!(
                    "runtime-bad-call",
                    tree = tree,
                    node = node.to_string(),
                    problem = problem
                )
            }
            Error::KeyClash { key, first, second, .. } => {
                message!("runtime-key-clash", first = first, second = second, key = key)
            }
            Error::EventClash { event, first, second, .. } => {
                message!("runtime-event-clash", first = first, second = second, event = event)
            }
            Error::WrongSlotParameter { tree, slot, parameter, caller, .. } => message!(
                "runtime-wrong-slot-parameter",
                tree = tree,
                slot = slot,
                caller = caller,
                parameter = parameter
            ),
            Error::Misfit { tree, slot, .. } => {
                message!("runtime-misfit", tree = tree, slot = slot)
            }
            Error::UnknownTree { tree, .. } => message!("runtime-unknown-tree", tree = tree),
            Error::UnknownAgent => message!("runtime-unknown-agent"),
            Error::UnknownGroup => message!("runtime-unknown-group"),
            Error::DefaultGroup => message!("runtime-default-group"),
            Error::TooManyGroups => message!("runtime-too-many-groups"),
            Error::UnknownMember { member, of, members, .. } => {
                message!("runtime-unknown-member", member = member, of = of, members = members)
            }
            Error::WrongEventValue { event, ty, given, .. } => {
                let (ty, given) = (ty.to_string(), given.to_string());
                message!("runtime-wrong-event-value", event = event, ty = ty, given = given)
            }
            Error::InFrame => message!("runtime-in-frame"),
            Error::ForeignSnapshot => message!("runtime-foreign-snapshot"),
            Error::AlreadyStarted { tree, .. } => message!("runtime-already-started", tree = tree),
            Error::NotStarted { tree, .. } => message!("runtime-not-started", tree = tree),
            Error::UnknownKey { key, scope, .. } => {
                message!("runtime-unknown-key", key = key, scope = scope.word())
            }
            Error::WrongType { key, ty, given, .. } => {
                let (ty, given) = (ty.to_string(), given.to_string());
                message!("runtime-wrong-type", key = key, ty = ty, given = given)
            }
            Error::BadQuery { problem, .. } => {
                message!("runtime-bad-query", problem = Self::of_reason(problem))
            }
            Error::OnOldTrees => message!("runtime-on-old-trees"),
            Error::NoFrame => message!("runtime-no-frame"),
            Error::TooFewContexts { needed, given, .. } => {
                let (needed, given) = (needed.to_string(), given.to_string());
                message!("runtime-too-few-contexts", needed = needed, given = given)
            }
            Error::Lost(loss) => message!("runtime-lost", loss = Self::from(loss)),
            Error::UnknownEvent { event, suggestion, .. } => {
                message!("runtime-unknown-event", event = event)
                    .with_remedy(suggest(suggestion, message!("runtime-unknown-event-help")))
            }
            Error::UnboundKey { key, suggestion, .. } => message!("runtime-unbound-key", key = key)
                .with_remedy(suggest(suggestion, message!("runtime-unbound-key-help"))),
            Error::NoEntities { event, .. } => message!("runtime-no-entities", event = event),
            Error::EventOverflow { event, .. } => {
                message!("runtime-event-overflow", limit = limits::QUEUED_EVENTS, event = event)
            }
            Error::ListFull { key, .. } => {
                message!("runtime-list-full", key = key, limit = limits::LIST_ITEMS)
            }
            Error::Several(errors) => several(errors),
            // A plugin's own words.
            _ => Self::verbatim(error),
        }
    }
}

fn suggest(suggestion: &Option<String>, otherwise: Message) -> Message {
    suggestion.as_deref().map_or(otherwise, did_you_mean)
}

fn several(errors: &[Error]) -> Message {
    const SHOWN: usize = 100;
    let rest = errors.len().saturating_sub(SHOWN);
    let more = (rest > 0).then(|| message!("runtime-more", rest = rest.to_string()));
    let items: Vec<Message> = errors.iter().take(SHOWN).map(Message::from).chain(more).collect();
    message!("runtime-several", count = errors.len().to_string(), items = bullets(&items))
}

/// Nests by halves, because readers of JSON limit its depth.
fn bullets(items: &[Message]) -> Message {
    match items.split_at(items.len() / 2) {
        ([], only) => only.first().cloned().unwrap_or_else(|| Message::verbatim("")),
        (first, second) => {
            message!("runtime-bullets", first = bullets(first), second = bullets(second))
        }
    }
}

impl From<&BlobError> for Message {
    fn from(error: &BlobError) -> Self {
        match error {
            BlobError::NotABlob => message!("runtime-not-a-blob"),
            BlobError::Newer(version) => {
                let (version, ours) = (version.to_string(), blob::VERSION.to_string());
                message!("runtime-newer-blob", version = version, ours = ours)
            }
            BlobError::Damaged { offset, problem, .. } => {
                let problem = Self::of_reason(problem);
                message!("runtime-damaged-blob", offset = offset.to_string(), problem = problem)
            }
            BlobError::Invalid { tree, problem, .. } => {
                message!("runtime-invalid-blob", tree = tree, problem = Self::of_reason(problem))
            }
            _ => Self::verbatim(error),
        }
    }
}

impl From<&ManifestError> for Message {
    fn from(error: &ManifestError) -> Self {
        match error {
            ManifestError::Newer(version) => {
                let (version, ours) = (version.to_string(), blob::MANIFEST_VERSION.to_string());
                message!("runtime-newer-manifest", version = version, ours = ours)
            }
            ManifestError::Damaged { line, problem, .. } => {
                let problem = Self::of_reason(problem);
                message!("runtime-damaged-manifest", line = line.to_string(), problem = problem)
            }
            _ => Self::verbatim(error),
        }
    }
}

impl From<&SaveError> for Message {
    fn from(error: &SaveError) -> Self {
        match error {
            SaveError::NotASave => message!("runtime-not-a-save"),
            SaveError::Newer(version) => {
                let (version, ours) = (version.to_string(), SaveError::VERSION.to_string());
                message!("runtime-newer-save", version = version, ours = ours)
            }
            SaveError::Damaged { offset, problem, .. } => {
                let problem = Self::of_reason(problem);
                message!("runtime-damaged-save", offset = offset.to_string(), problem = problem)
            }
            SaveError::BadTrees(cause) => message!("runtime-bad-trees", cause = cause),
            SaveError::OfCrowd => message!("runtime-save-of-crowd"),
            SaveError::OfAgent => message!("runtime-save-of-agent"),
            _ => Self::verbatim(error),
        }
    }
}

impl From<&Loss> for Message {
    fn from(loss: &Loss) -> Self {
        let (name, tree, reason) = (&loss.name, &loss.tree, Self::of_reason(&loss.reason));
        let node = loss.node.unwrap_or_default().to_string();
        match loss.kind {
            LossKind::Tree => message!("runtime-lost-tree", name = name, reason = reason),
            LossKind::Variant => {
                message!("runtime-lost-variant", name = name, tree = tree, reason = reason)
            }
            LossKind::Key if tree.is_empty() => {
                message!("runtime-lost-shared-key", name = name, reason = reason)
            }
            LossKind::Key => {
                message!("runtime-lost-key", name = name, tree = tree, reason = reason)
            }
            LossKind::Memory => message!(
                "runtime-lost-memory",
                name = name,
                node = node,
                tree = tree,
                reason = reason
            ),
            LossKind::Run => {
                message!("runtime-lost-run", name = name, node = node, tree = tree, reason = reason)
            }
            _ => Self::verbatim(loss),
        }
    }
}
