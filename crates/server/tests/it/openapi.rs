//! The OpenAPI document. `roles` checks it against the server.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{TestApp, assert_has};

/// Each one's method, path and description.
pub fn operations(document: &Value) -> Vec<(String, String, Value)> {
    let mut operations = Vec::new();
    for (path, methods) in document["paths"].as_object().unwrap() {
        let methods = methods.as_object().unwrap().iter();
        operations.extend(methods.map(|(method, operation)| (method.to_uppercase(), path.clone(), operation.clone())));
    }
    assert!(!operations.is_empty());
    operations
}

#[tokio::test]
async fn the_document_is_whole() {
    let app = TestApp::start().await;
    let document = app.api().read("/openapi.json").await;
    for after in document.to_string().split(r##""$ref":"#"##).skip(1) {
        let target = after.split('"').next().unwrap();
        assert!(document.pointer(target).is_some(), "nothing is at {target}");
    }

    let mut ids = BTreeSet::new();
    for (method, path, operation) in operations(&document) {
        assert!(ids.insert(operation["operationId"].to_string()), "{method} {path} repeats an id");
        let parameters = operation["parameters"].as_array().into_iter().flatten();
        let declared = parameters.filter(|parameter| parameter["in"] == "path").map(|parameter| &parameter["name"]);
        assert!(declared.eq(path.split(['{', '}']).skip(1).step_by(2)), "{method} {path} declares other parameters");

        let responses = operation["responses"].as_object().unwrap();
        assert!(responses.len() > 1 && responses["default"]["content"]["application/problem+json"].is_object());
        assert!(
            responses.values().all(|response| response["description"].as_str().is_some_and(|text| !text.is_empty()))
        );
        let is_open = operation["summary"].as_str().unwrap().starts_with("Anyone");
        assert_eq!(operation["security"].is_array(), is_open, "{method} {path}");
    }
}

#[tokio::test]
async fn the_manual_lists_every_route() {
    let app = TestApp::start().await;
    for (method, path, _) in operations(&app.api().read("/openapi.json").await) {
        let path = path.trim_start_matches("/api/v1").replace("/campaigns/{id}/", "…/");
        assert_has(include_str!("../../../../docs/api.md"), &format!("`{method} {path}`"));
    }
}
