//! Refusing a request whose body is still arriving.
//!
//! Closing a socket with unread data resets it, and many clients then report a broken pipe instead
//! of our answer. So the answer goes out at once, and the rest of the body is read and thrown away.

use std::{sync::Arc, time::Duration};

use axum::{
    body::{Body, HttpBody},
    extract::Request,
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use tokio::sync::Mutex;

use super::moves_an_archive;
use crate::app::{LARGEST_ARCHIVE, LARGEST_UPLOAD};

const PATIENCE: Duration = Duration::from_secs(30);

pub async fn discard(request: Request, next: Next) -> Response {
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    let largest = if moves_an_archive(&request) { LARGEST_ARCHIVE } else { LARGEST_UPLOAD as u64 };
    let (head, body) = request.into_parts();
    let announced_too_much = body.size_hint().lower() > largest;
    let body = Arc::new(Mutex::new(body.into_data_stream().fuse()));
    let response = if announced_too_much {
        StatusCode::PAYLOAD_TOO_LARGE.into_response()
    } else {
        let lent = stream::unfold(body.clone(), |body| async move {
            let chunk = body.lock().await.next().await?;
            Some((chunk, body))
        });
        next.run(Request::from_parts(head, Body::from_stream(lent.fuse()))).await
    };
    tokio::spawn(tokio::time::timeout(PATIENCE, async move {
        let mut rest = body.lock().await;
        while let Some(Ok(_)) = rest.next().await {}
    }));
    response
}
