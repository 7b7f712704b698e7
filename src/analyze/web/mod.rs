//! The analyzer's page and its JSON API.

mod api;
mod puzzles;
mod refusal;
mod workers;

use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::map_response;
use axum::response::Response;
use axum::routing::get;

use refusal::Refusal;
use workers::Workers;

const MAX_BODY: usize = 64 << 10;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 6] = [
    ("/", "text/html; charset=utf-8", include_str!("assets/index.html")),
    ("/assets/style.css", "text/css; charset=utf-8", include_str!("assets/style.css")),
    ("/assets/icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
    ("/assets/app.js", SCRIPT, include_str!("assets/app.js")),
    ("/assets/board.js", SCRIPT, include_str!("assets/board.js")),
    ("/assets/panel.js", SCRIPT, include_str!("assets/panel.js")),
];

/// Serves until the process ends.
pub(crate) fn serve(listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router()).await
    })
}

fn router() -> Router {
    let with_asset = |router: Router, (path, kind, content): (_, &'static str, &'static str)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], content) }))
    };
    ASSETS
        .into_iter()
        .fold(api::routes().with_state(Workers::new()), with_asset)
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the API takes POST, and the page GET")
        })
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(map_response(guard))
}

async fn guard(mut response: Response) -> Response {
    let policy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
