//! Carries out a tab's command, and makes the reply.

use arbory_editor::session::{Declined, Seen};
use arbory_editor::{Applied, Direction};

use super::export;
use super::project::Project;
use super::protocol::{Command, CommandRequest, ImportView, Reply};
use super::shared::Shared;

pub fn carry_out(shared: &Shared, request: CommandRequest) -> Result<Reply, Declined> {
    let CommandRequest { seen, tree, shown, command } = request;
    if let (Command::Edit { .. }, Some(tree)) = (&command, &tree) {
        shared.debugger.check_editable(tree)?;
    }
    let outcome = act(shared, command, &seen);
    // A save that is refused may still have written some files, or found a conflict.
    let mut project = shared.project();
    project.announce()?;
    let (applied, import) = outcome?;
    Ok(Reply { import, ..reply(shared, &mut project, tree.as_deref(), shown, applied) })
}

fn act(
    shared: &Shared,
    command: Command,
    seen: &Seen,
) -> Result<(Applied, Option<ImportView>), Declined> {
    let mut applied = Applied::default();
    match command {
        Command::Edit { edits, choices } => {
            let mut project = shared.project();
            // A rename must know which names have been exported.
            project.follow_export(None);
            applied = project.session.edit(&edits, seen, &choices.unwrap_or_default())?;
        }
        Command::Import { files } => {
            let mut project = shared.project();
            if !project.session.has_done(seen) {
                let (applied, report) = project.import(&files, seen)?;
                return Ok((applied, Some(report)));
            }
        }
        Command::Undo => applied = shared.project().session.go(Direction::Undo, seen)?,
        Command::Redo => applied = shared.project().session.go(Direction::Redo, seen)?,
        Command::Settle { conflict, keep } => shared.project().session.settle(&conflict, keep)?,
        Command::Save => shared.with_folder(Project::save)?,
        Command::Export => shared.with_folder(Project::export)?,
        Command::SetExportFolder { folder } => {
            let mut project = shared.project();
            export::choose(project.root(), &folder)?;
            project.follow_export(None);
        }
    }
    Ok((applied, None))
}

/// The project and a tree, for a tab that has them at the revision `shown`, if at all.
pub fn reply(
    shared: &Shared,
    project: &mut Project,
    tree: Option<&str>,
    shown: Option<u64>,
    applied: Applied,
) -> Reply {
    let (view, folder) =
        (project.session.view(tree, shown, applied), project.root().display().to_string());
    let offers_sample = shared.may_offer_sample && view.project.is_empty;
    shared
        .debugger
        .lay_over(Reply { view, folder, offers_sample, carried: Vec::new(), import: None }, tree)
}
