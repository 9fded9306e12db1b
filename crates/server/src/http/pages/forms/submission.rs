//! A form as it was sent.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{FromRequestParts, Request},
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use regex::bytes::Regex;
use sha2::{Digest, Sha256};

use super::stamp;
use crate::{
    app::{App, LARGEST_UPLOAD, Organiser},
    http::pages::session::Signed,
};

/// Without files. It is what the handlers take, and holds the longest orders.
const LARGEST_FORM: usize = 2 << 20;

pub struct Submission {
    pub head: Parts,
    /// Where the form was, or else its own address.
    pub page: String,
    /// In order, without the stamp. Those of a form with files are not read.
    pub fields: Vec<(String, String)>,
    /// The same for a repeat and for nothing else. A form that a program made up has none.
    pub fingerprint: Option<String>,
}

impl Submission {
    /// Also gives the request back, with this among its extensions.
    pub async fn read(app: &App, request: Request) -> Result<(Arc<Self>, Request), Box<Response>> {
        let (mut head, mut body) = request.into_parts();
        let kind = head
            .headers
            .get(header::CONTENT_TYPE)
            .and_then(|kind| kind.to_str().ok())
            .unwrap_or_default()
            .to_owned();
        let boundary = kind.split_once("boundary=").map(|(_, boundary)| boundary);
        // Only an organiser sends files, and nobody else's are waited for.
        let limit = match boundary {
            Some(_) => Signed::<Organiser>::from_request_parts(&mut head, app)
                .await
                .ok()
                .map(|_| LARGEST_UPLOAD),
            None => kind.starts_with("application/x-www-form-urlencoded").then_some(LARGEST_FORM),
        };
        let mut submission = Self {
            page: head.uri.path().to_owned(),
            head: head.clone(),
            fields: Vec::new(),
            fingerprint: None,
        };
        if let Some(limit) = limit {
            let too_large = |_| StatusCode::PAYLOAD_TOO_LARGE.into_response();
            let bytes = axum::body::to_bytes(body, limit).await.map_err(too_large)?;
            match boundary {
                Some(boundary) => submission.read_parts(&bytes, boundary),
                None => submission.read_fields(&bytes),
            }
            body = bytes.into();
        }
        let submission = Arc::new(submission);
        head.extensions.insert(submission.clone());
        Ok((submission, Request::from_parts(head, body)))
    }

    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn read_fields(&mut self, bytes: &Bytes) {
        self.fields = url::form_urlencoded::parse(bytes).into_owned().collect();
        let stamps = Vec::from_iter(self.fields.extract_if(.., |(name, _)| name == stamp::FIELD));
        if let Some(page) = stamps.first().and_then(|(_, stamp)| stamp::page_in(stamp)) {
            self.page = page;
            self.take_fingerprint([&bytes[..]]);
        }
    }

    /// A browser makes up another boundary each time, so that is left out.
    fn read_parts(&mut self, bytes: &Bytes, boundary: &str) {
        let [boundary, stamp] = [boundary, &format!("name=\"{}\"", stamp::FIELD)]
            .map(|text| Regex::new(&regex::escape(text)).ok());
        if let Some(boundary) =
            boundary.filter(|_| stamp.is_some_and(|stamp| stamp.is_match(bytes)))
        {
            self.take_fingerprint(boundary.split(bytes));
        }
    }

    /// It leaves out the cookie, which the first of two clicks may have changed.
    fn take_fingerprint<'a>(&mut self, pieces: impl IntoIterator<Item = &'a [u8]>) {
        let hash = pieces.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
        self.fingerprint = Some(format!("{} {}", self.head.uri, hex::encode(hash)));
    }
}
