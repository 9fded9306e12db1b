//! Errors as responses: `application/problem+json` (RFC 9457) under `/api`, and a page elsewhere.

use axum::{
    Json,
    extract::Request,
    http::response::Parts,
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use turnpike_engine::{orders::LARGEST_ORDERS, text::Receipt};
use utoipa::ToSchema;

use super::pages;
use crate::app::{Error, LARGEST_UPLOAD};

#[derive(Clone, Serialize, ToSchema)]
pub struct Problem {
    pub status: u16,
    pub title: &'static str,
    /// What is wrong, and what to do.
    pub detail: String,
    /// For a refused file, each fault with its line and key.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub faults: Vec<String>,
    /// The field of a page's form that is at fault.
    #[serde(skip)]
    pub field: Option<String>,
    /// Refused orders add the keys of their receipt.
    #[serde(flatten)]
    #[schema(ignore, value_type = Object)]
    pub receipt: Option<Receipt>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Into<String>) -> Self {
        let title = status.canonical_reason().unwrap_or("Error");
        Self {
            status: status.as_u16(),
            title,
            detail: detail.into(),
            faults: Vec::new(),
            field: None,
            receipt: None,
        }
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub fn no_valid_line(receipt: Receipt) -> Self {
        let detail = match receipt.refused.is_empty() {
            true => {
                "There were no orders in that, so nothing was changed. To have none on file, \
                 withdraw them."
            }
            false => "No line was valid, so nothing was changed.",
        };
        Self { receipt: Some(receipt), ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail) }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let error = match error {
            Error::InField { field, cause } => {
                return Self { field: Some(field), ..Self::from(*cause) };
            }
            error => error,
        };
        let status = match &error {
            Error::Unauthenticated => StatusCode::UNAUTHORIZED,
            Error::OnlyFor(_) => StatusCode::FORBIDDEN,
            Error::NotFound(_) => StatusCode::NOT_FOUND,
            Error::Conflict(_) => StatusCode::CONFLICT,
            Error::Stale => StatusCode::PRECONDITION_FAILED,
            Error::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Error::TooOften { .. } => StatusCode::TOO_MANY_REQUESTS,
            Error::Invalid(_) | Error::InField { .. } => StatusCode::UNPROCESSABLE_ENTITY,
            Error::Faults(faults) => {
                return Self {
                    faults: faults.clone(),
                    ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, error.to_string())
                };
            }
            _ if error.is_outage() => {
                tracing::error!("the database failed: {error}");
                let detail = match error.is_full_disk() {
                    true => {
                        "The server's disk is full, so nothing was changed. Tell its host, and try \
                         again later."
                    }
                    false => "The database is not answering. Try again in a moment.",
                };
                return Self::new(StatusCode::SERVICE_UNAVAILABLE, detail);
            }
            Error::Database(_) | Error::Internal(_) => {
                tracing::error!("a request failed: {error:#}");
                return Self::new(
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "Something went wrong. The server's log has the cause.",
                );
            }
        };
        Self::new(status, error.to_string())
    }
}

/// The body is left to [`present`], which knows who asked.
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status(), axum::Extension(self)).into_response()
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let header = match &self {
            Error::Unauthenticated => {
                Some([(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))])
            }
            Error::TooOften { seconds, .. } => Some([(header::RETRY_AFTER, (*seconds).into())]),
            _ => None,
        };
        (header, Problem::from(self)).into_response()
    }
}

/// Gives every error the same form, those from extractors, limits and the router included.
pub async fn present(request: Request, next: Next) -> Response {
    let for_program = request.uri().path().starts_with("/api/");
    let response = next.run(request).await;
    if response.status().as_u16() < 400 || is_page(&response) {
        return response;
    }
    let (head, problem) = taken_apart(response).await;
    if for_program {
        (head, [(header::CONTENT_TYPE, "application/problem+json")], Json(problem)).into_response()
    } else {
        (head, pages::error(problem)).into_response()
    }
}

pub fn is_page(response: &Response) -> bool {
    response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
}

/// What a refusal says, and its head, ready for another body.
pub async fn taken_apart(refusal: Response) -> (Parts, Problem) {
    let (mut head, body) = refusal.into_parts();
    let problem = match head.extensions.remove::<Problem>() {
        Some(problem) => problem,
        None => {
            let said = axum::body::to_bytes(body, 4_096).await.unwrap_or_default();
            Problem::new(head.status, detail(head.status, &String::from_utf8_lossy(&said)))
        }
    };
    head.headers.remove(header::CONTENT_LENGTH);
    head.headers.remove(header::CONTENT_TYPE);
    (head, problem)
}

fn detail(status: StatusCode, said: &str) -> String {
    match status {
        StatusCode::PAYLOAD_TOO_LARGE => format!(
            "That is too large, so nothing was changed. A scenario or map may have {} MiB, and \
             orders {} KiB.",
            LARGEST_UPLOAD >> 20,
            LARGEST_ORDERS >> 10
        ),
        StatusCode::FORBIDDEN => "That form came from another site, so it was ignored.".to_owned(),
        StatusCode::METHOD_NOT_ALLOWED => {
            "This address does not take that kind of request.".to_owned()
        }
        StatusCode::NOT_FOUND => "There is nothing at this address.".to_owned(),
        _ if said.is_empty() || status.is_server_error() => {
            "The request could not be carried out.".to_owned()
        }
        _ => said.to_owned(),
    }
}
