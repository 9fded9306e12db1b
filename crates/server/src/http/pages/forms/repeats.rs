//! A form that is sent again, as by a double click, gets the first one's result.

use axum::{
    body::HttpBody,
    http::{HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};

use crate::{
    app::{App, Arrival, Error, Result, contained},
    http::{TIMEOUT, problem::is_page},
};

/// A larger page is one with a map, which only shows how things stand.
const LARGEST_KEPT: u64 = 64 << 10;
const HEADERS_KEPT: [HeaderName; 3] = [header::LOCATION, header::SET_COOKIE, header::CONTENT_TYPE];

#[derive(Serialize, Deserialize)]
struct Kept {
    status: u16,
    headers: Vec<(String, String)>,
    body: String,
}

pub async fn once(
    app: App,
    fingerprint: String,
    handler: impl Future<Output = Response> + Send + 'static,
) -> Response {
    let deal_with_it = async move {
        let claim = match app.receive_form(&fingerprint).await? {
            Arrival::First(claim) => claim,
            Arrival::Repeat(kept) => {
                return Ok(serde_json::from_slice::<Kept>(&kept)?.into_response());
            }
        };
        let response = contained(async { Ok(handler.await) }).await.into_response();
        let is_small = response.body().size_hint().upper().is_some_and(|size| size <= LARGEST_KEPT);
        // A form that was refused has done nothing, and may well be taken next time.
        if !(response.status().is_redirection()
            || (response.status().is_success() && is_page(&response) && is_small))
        {
            note(app.settle_form(&claim, None).await);
            return Ok(response);
        }
        let kept = Kept::of(response).await?;
        note(app.settle_form(&claim, Some(serde_json::to_vec(&kept)?)).await);
        Ok::<_, Error>(kept.into_response())
    };
    // The second click hangs up on the first, which must go on to its end all the same.
    match tokio::spawn(tokio::time::timeout(TIMEOUT, deal_with_it)).await {
        Ok(Ok(result)) => result.into_response(),
        Ok(Err(_)) | Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

/// The form has been dealt with, so its sender must not be told that it failed.
fn note(settled: Result<()>) {
    if let Err(error) = settled {
        tracing::error!("the result of a form was not kept: {error:#}");
    }
}

impl Kept {
    async fn of(response: Response) -> anyhow::Result<Self> {
        let (head, body) = response.into_parts();
        let kept = head.headers.iter().filter(|(name, _)| HEADERS_KEPT.contains(name));
        let headers = kept
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.to_owned())));
        let body = String::from_utf8(axum::body::to_bytes(body, usize::MAX).await?.into())?;
        Ok(Self { status: head.status.as_u16(), headers: headers.collect(), body })
    }
}

impl IntoResponse for Kept {
    fn into_response(self) -> Response {
        let mut response = Response::new(self.body.into());
        *response.status_mut() = StatusCode::from_u16(self.status).unwrap_or_default();
        let header =
            |(name, value)| HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value).ok());
        response.headers_mut().extend(self.headers.into_iter().filter_map(header));
        response
    }
}
