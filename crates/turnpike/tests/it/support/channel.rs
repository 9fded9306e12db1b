//! A chat channel, as its webhook sees it.

use std::sync::{Arc, Mutex};

use tokio::net::TcpListener;

/// Its address, and all that it has been posted.
pub async fn channel() -> (String, Arc<Mutex<String>>) {
    let (listener, heard) =
        (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::<Mutex<String>>::default());
    let (url, kept) =
        (format!("http://{}/the-secret-path", listener.local_addr().unwrap()), heard.clone());
    let keep = async move |post: String| kept.lock().unwrap().push_str(&post);
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(keep)).into_future());
    (url, heard)
}
