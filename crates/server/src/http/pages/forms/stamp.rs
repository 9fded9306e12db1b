//! The hidden field that each form is given: a secret that tells it from the same form on another
//! visit, and the address of its page.

use std::sync::LazyLock;

use axum::{
    http::{Uri, header},
    response::{IntoResponse, Response},
};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use crate::{app::Error, http::problem::is_page, token::secret};

pub const FIELD: &str = "_stamp";

/// Users' text has its angle brackets and quotation marks escaped, so only a template can match
/// this.
static FORM: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"<form [^>]*method="post"[^>]*>"#).expect("every page uses it"));

pub async fn on_each_form(response: Response, page: &str) -> Response {
    if !is_page(&response) {
        return response;
    }
    let (mut head, body) = response.into_parts();
    head.headers.remove(header::CONTENT_LENGTH);
    let stamped = async {
        let html = axum::body::to_bytes(body, usize::MAX).await?;
        let (secret, page) =
            (secret()?.to_uppercase(), utf8_percent_encode(page, NON_ALPHANUMERIC));
        let with_stamp =
            format!(r#"${{0}}<input type="hidden" name="{FIELD}" value="{secret} {page}">"#);
        anyhow::Ok(FORM.replace_all(str::from_utf8(&html)?, with_stamp).into_owned())
    };
    match stamped.await {
        Ok(html) => Response::from_parts(head, html.into()),
        Err(error) => Error::from(error).into_response(),
    }
}

/// Without its notice, which was about something else.
pub fn page_of(uri: &Uri) -> String {
    let query = Vec::from_iter(
        uri.query()
            .unwrap_or_default()
            .split('&')
            .filter(|pair| !pair.is_empty() && !pair.starts_with("done=")),
    );
    if query.is_empty() {
        uri.path().to_owned()
    } else {
        format!("{}?{}", uri.path(), query.join("&"))
    }
}

/// The page that a stamp names, if that is one of ours.
pub fn page_in(stamp: &str) -> Option<String> {
    let page = percent_decode_str(stamp.split_once(' ')?.1).decode_utf8().ok()?;
    let is_plain = page.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    (is_plain && page.starts_with('/') && !page.starts_with("//")).then(|| page.into_owned())
}
