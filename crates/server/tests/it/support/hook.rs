//! Somebody's webhook, on this machine. It keeps what it is posted, and answers as it is told to.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
};
use serde_json::Value;
use tokio::net::TcpListener;

use super::{TestApp, eventually};

#[derive(Clone)]
pub struct Hook {
    pub url: String,
    posts: Arc<Mutex<Vec<Post>>>,
    answers: Arc<Mutex<VecDeque<u16>>>,
}

#[derive(Clone)]
pub struct Post {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: String,
}

impl Post {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Hook {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/the-secret-path", listener.local_addr().unwrap());
        let hook = Self { url, posts: Arc::default(), answers: Arc::default() };
        let own = hook.clone();
        let take = async move |uri, headers, body| {
            own.posts.lock().unwrap().push(Post { uri, headers, body });
            let status = own.answers.lock().unwrap().pop_front().unwrap_or(200);
            let headers = [("retry-after", "599.5"), ("location", "/elsewhere")];
            (StatusCode::from_u16(status).unwrap(), headers, "the body of its answer")
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(take)).into_future());
        hook
    }

    /// To the next post.
    pub fn answer(&self, status: u16) {
        self.answers.lock().unwrap().push_back(status);
    }

    pub fn posts(&self) -> Vec<Post> {
        self.posts.lock().unwrap().clone()
    }

    /// The first that has these words.
    pub async fn await_post(&self, words: &str) -> Post {
        let find = || self.posts().into_iter().find(|post| post.body.contains(words));
        eventually(words, async || find().is_some()).await;
        find().unwrap()
    }
}

impl TestApp {
    pub async fn with_hooks() -> Self {
        Self::with(|settings| settings.private_hooks = Some("127.0.0.1".to_owned())).await
    }

    /// Makes the open turn's reminders fall due.
    pub async fn near_deadline(&self) {
        let near = "update turns set deadline = now() + interval '1 h', opened_at = now() - interval '2 days'
                    where state = 'open'";
        self.sql(near).await;
    }
}
