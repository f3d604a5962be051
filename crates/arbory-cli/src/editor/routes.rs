//! The routes, and the checks that every request passes first.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io::Write;
use std::sync::Arc;

use arbory::limits::FILE_BYTES;
use arbory_editor::{Applied, Refused};
use axum::body::Bytes;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Query, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;
use serde_json::json;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::{BroadcastStream, WatchStream};

use super::Shared;
use super::debugger::protocol::DebugCommand;
use super::protocol::{Command, CommandRequest, CopyRequest, Reply, RunRequest};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    // The address holds the token.
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];
/// The most that may be dropped on the page. `arbory edit FILE` opens any size.
const RECORDING_BYTES: usize = 256 << 20;
const USE_THE_ADDRESS: &str = "open the full address that `arbory edit` printed";

type App = State<Arc<Shared>>;
type Asked = Query<HashMap<String, String>>;
type Body<T> = Result<Json<T>, JsonRejection>;

struct Failure(StatusCode, String);

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl From<Refused> for Failure {
    fn from(Refused(reason): Refused) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, reason.to_string())
    }
}

impl From<JsonRejection> for Failure {
    fn from(rejection: JsonRejection) -> Self {
        Self(rejection.status(), rejection.body_text())
    }
}

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/api/view", get(view))
        .route("/api/command", post(command))
        .route("/api/events", get(events))
        .route("/api/copy", post(copy))
        .route("/api/file", get(file))
        .route("/api/search", get(search))
        .route("/api/run", post(run))
        .route("/api/tests", post(tests))
        .route("/api/debug", post(debug))
        .route("/api/recording", post(recording).layer(DefaultBodyLimit::max(RECORDING_BYTES)))
        .fallback(get(page))
        .layer(DefaultBodyLimit::max(2 * FILE_BYTES))
        .layer(from_fn_with_state(shared.clone(), admit))
        .with_state(shared)
}

async fn admit(State(shared): App, request: Request, next: Next) -> Response {
    let (headers, uri) = (request.headers(), request.uri());
    let mut response = if !shared.access.is_local(headers) {
        let reason = format!("this request is from or for another site; {USE_THE_ADDRESS}");
        Failure(StatusCode::FORBIDDEN, reason).into_response()
    } else if uri.path().starts_with("/api/") && !shared.access.has_token(headers, uri) {
        let reason = format!("the token is missing or wrong; {USE_THE_ADDRESS}");
        Failure(StatusCode::UNAUTHORIZED, reason).into_response()
    } else {
        next.run(request).await
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The page holds nothing of the project, and without the token can only explain that.
async fn page(State(shared): App, headers: HeaderMap, uri: Uri) -> Result<Response, Failure> {
    let is_index = ["/", "/index.html"].contains(&uri.path());
    let name = if is_index { "index.html" } else { uri.path().trim_start_matches('/') };
    let (media_type, bytes) = shared.page.file(name).ok_or_else(not_found)?;
    let is_refused = is_index && !shared.access.has_token(&headers, &uri);
    let status = if is_refused { StatusCode::UNAUTHORIZED } else { StatusCode::OK };
    Ok((status, [(header::CONTENT_TYPE, media_type)], bytes).into_response())
}

async fn view(State(shared): App, Query(asked): Asked) -> Response {
    answer(move || {
        let tree = asked.get("tree").map(|it| &**it);
        let reply = shared.session().reply(tree, None, Applied::default());
        Ok(shared.debugger.lay_over(reply, tree))
    })
    .await
}

async fn command(State(shared): App, body: Body<CommandRequest>) -> Response {
    let (keep, kept) = tokio::sync::oneshot::channel();
    let response = answer(move || {
        let Json(CommandRequest { revision, tree, shown, command }) = body?;
        let mut session = shared.session();
        keep.send(session.snapshot()).ok();
        if revision != session.revision() {
            let reason = "the project has changed in another tab or on disk; look, then try again";
            return Err(Failure(StatusCode::CONFLICT, reason.into()));
        }
        if let (Command::Edit { .. }, Some(tree)) = (&command, &tree) {
            shared.debugger.check_editable(tree)?;
        }
        let (applied, import) = session.carry_out(&command)?;
        let reply = Reply { import, ..session.reply(tree.as_deref(), shown, applied) };
        Ok(shared.debugger.lay_over(reply, tree.as_deref()))
    })
    .await;
    // Freeing a large project's last snapshot is slow, and the reply need not wait for it.
    tokio::task::spawn_blocking(move || drop(kept));
    response
}

/// One stream for all news, since a browser allows a site few connections.
async fn events(State(shared): App, Query(asked): Asked) -> impl IntoResponse {
    let revisions = WatchStream::new(shared.session().revisions());
    let revisions = revisions.map(|it| Event::default().data(it.to_string()));
    let is_debugging = asked.contains_key("debug");
    let news = BroadcastStream::new(shared.debugger.subscribe()).take_while(move |_| is_debugging);
    shared.debugger.start_over();
    let news = news.filter_map(move |json| {
        let json = json.inspect_err(|_lagged| shared.debugger.start_over()).ok()?;
        Some(Event::default().event("debug").data(json))
    });
    Sse::new(revisions.merge(news).map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default())
}

async fn debug(State(shared): App, body: Body<DebugCommand>) -> Response {
    answer(move || Ok(shared.debugger.carry_out(body?.0, &shared.snapshot())?)).await
}

async fn recording(State(shared): App, Query(asked): Asked, bytes: Bytes) -> Response {
    answer(move || {
        let cannot = |it| Refused::raw(format!("cannot keep a copy of the recording: {it}"));
        let mut copy = tempfile::NamedTempFile::new().map_err(cannot)?;
        copy.write_all(&bytes).map_err(cannot)?;
        // An error should name the user's file, and not this copy.
        let (path, name) = (copy.path().display().to_string(), asked.get("name"));
        let rename =
            |Refused(it)| Refused::raw(it.to_string().replace(&path, name.map_or("", |name| name)));
        Ok(shared.debugger.open_recording(copy.path()).map_err(rename)?)
    })
    .await
}

async fn copy(State(shared): App, body: Body<CopyRequest>) -> Response {
    answer(move || {
        let Json(CopyRequest { tree, nodes }) = body?;
        Ok(json!({ "text": shared.snapshot().copy(&tree, &nodes)? }))
    })
    .await
}

async fn file(State(shared): App, Query(asked): Asked) -> Response {
    answer(move || asked.get("path").and_then(|it| shared.session().file(it)).ok_or_else(not_found))
        .await
}

async fn search(State(shared): App, Query(asked): Asked) -> Response {
    answer(move || Ok(shared.snapshot().search(asked.get("q").map_or("", |it| it)))).await
}

async fn run(State(shared): App, body: Body<RunRequest>) -> Response {
    answer(move || {
        let Json(RunRequest { tree, run }) = body?;
        Ok(shared.snapshot().run(&tree, &run, &shared.versions)?)
    })
    .await
}

async fn tests(State(shared): App) -> Response {
    answer(move || Ok(shared.snapshot().test())).await
}

/// Works on a thread of its own, so that a long run holds up no other request.
async fn answer<T: Serialize>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Response {
    let done = tokio::task::spawn_blocking(|| work().map(Json).into_response()).await;
    done.unwrap_or_else(|_| {
        let reason = "the editor met a bug, which it has printed in its terminal; please report it";
        Failure(StatusCode::INTERNAL_SERVER_ERROR, reason.into()).into_response()
    })
}

fn not_found() -> Failure {
    Failure(StatusCode::NOT_FOUND, "there is no such file or route".into())
}
