//! Somebody who sends requests, and the answers that they get.

use std::sync::{Arc, Mutex};

use reqwest::{Client, Method, RequestBuilder, header::HeaderMap, multipart, redirect::Policy};
use serde_json::Value;

/// Follows no redirect. Callers made from one another share a cookie, like the tabs of a browser.
#[derive(Clone)]
pub struct Caller {
    client: Client,
    origin: String,
    /// Put before every path.
    pub prefix: String,
    headers: HeaderMap,
    cookie: Arc<Mutex<Option<String>>>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub bytes: Vec<u8>,
    request: String,
}

/// Nothing, text, bytes, JSON, a [`Form`] or a multipart form.
pub trait Payload {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder;
}

pub struct Form<'a>(pub &'a [(&'a str, &'a str)]);

impl Caller {
    pub(super) fn new(origin: &str) -> Self {
        #[expect(
            deprecated,
            reason = "reqwest needs some provider, and this is the one that the server has"
        )]
        rustls::crypto::ring::default_provider().install_default().ok();
        // With no roots of its own, each client would read all of the system's certificates.
        let client = Client::builder()
            .no_proxy()
            .redirect(Policy::none())
            .tls_certs_only([])
            .build()
            .unwrap();
        let (prefix, headers, cookie) = Default::default();
        Self { client, origin: origin.to_owned(), prefix, headers, cookie }
    }

    pub fn under(&self, prefix: &str) -> Self {
        Self { prefix: prefix.to_owned(), ..self.clone() }
    }

    /// The same caller, at another server.
    pub fn at(&self, app: &super::TestApp) -> Self {
        Self { origin: app.url.clone(), ..self.clone() }
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut caller = self.clone();
        caller.headers.insert(name, value.parse().unwrap());
        caller
    }

    pub fn bearing(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    /// `NAME=VALUE`.
    pub fn cookie(&self) -> Option<String> {
        self.cookie.lock().unwrap().clone()
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, ()).await
    }

    pub async fn post(&self, path: &str, payload: impl Payload) -> Reply {
        self.send("POST", path, payload).await
    }

    pub async fn put(&self, path: &str, payload: impl Payload) -> Reply {
        self.send("PUT", path, payload).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, ()).await
    }

    /// The JSON at a path that must answer 200.
    pub async fn read(&self, path: &str) -> Value {
        self.get(path).await.expect(200).json()
    }

    /// The same, where it must be an array.
    pub async fn list(&self, path: &str) -> Vec<Value> {
        serde_json::from_value(self.read(path).await).unwrap()
    }

    /// Submits a form that must be taken, and returns the page that it leads to.
    pub async fn submit(&self, path: &str, payload: impl Payload) -> String {
        let taken = self.post(path, payload).await.expect(303);
        self.under("").get(taken.header("location")).await.expect(200).text
    }

    pub async fn send(&self, method: &str, path: &str, payload: impl Payload) -> Reply {
        let url = format!("{}{}{path}", self.origin, self.prefix);
        let mut request = self
            .client
            .request(method.parse::<Method>().unwrap(), &url)
            .headers(self.headers.clone());
        if let Some(cookie) = self.cookie() {
            request = request.header("cookie", cookie);
        }
        let response = payload.add_to(request).send().await.unwrap();
        if let Some(cookie) = response.headers().get("set-cookie") {
            *self.cookie.lock().unwrap() =
                cookie.to_str().unwrap().split(';').next().map(str::to_owned);
        }
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = Vec::from(response.bytes().await.unwrap());
        Reply {
            status,
            headers,
            text: String::from_utf8_lossy(&bytes).into_owned(),
            bytes,
            request: format!("{method} {url}"),
        }
    }
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{} answered:\n{}", self.request, self.text);
        self
    }

    /// Checks that this is a well-formed problem with that status, and returns its `detail`.
    #[track_caller]
    pub fn problem(self, status: u16) -> String {
        let reply = self.expect(status);
        assert_eq!(reply.header("content-type"), "application/problem+json", "{}", reply.request);
        assert_eq!(reply.json()["status"], status);
        reply.json()["detail"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}

impl Payload for () {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder {
        request
    }
}

impl Payload for &str {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder {
        self.as_bytes().to_vec().add_to(request)
    }
}

impl Payload for Vec<u8> {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder {
        request.body(self)
    }
}

impl Payload for Value {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder {
        request.json(&self)
    }
}

impl Payload for Form<'_> {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder {
        request.form(self.0)
    }
}

impl Payload for multipart::Form {
    fn add_to(self, request: RequestBuilder) -> RequestBuilder {
        request.multipart(self)
    }
}
