//! A request that is not answered, and why.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::analyze::AnalyzerError;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    cause: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }

    /// For a request that is well formed, and still cannot be met.
    pub(super) fn unfit(cause: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

impl From<AnalyzerError> for Refusal {
    fn from(error: AnalyzerError) -> Self {
        Self::unfit(error)
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self::new(status, format!("the request is over {} KiB", super::MAX_BODY >> 10))
            }
            status => {
                let text = rejection.body_text();
                let cause = text.split_once("target type: ").map_or(&text[..], |(_, cause)| cause);
                Self::new(status, cause)
            }
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(serde_json::json!({"error": self.cause}))).into_response()
    }
}
