//! Asking before anything that can't be undone.

use std::sync::Arc;

use askama::Template;
use axum::{
    extract::FromRequestParts,
    http::request::Parts,
    response::{IntoResponse, Response},
};

use super::submission::Submission;
use crate::{
    app::{Error, Result},
    http::pages::Page,
};

const FIELD: &str = "confirmed";

#[derive(Template)]
#[template(path = "pages/question.html")]
struct QuestionPage<'a> {
    question: Question,
    submission: &'a Submission,
}

pub struct Question {
    pub title: String,
    /// What it will do, as sentences.
    pub consequences: Vec<String>,
    /// The words on the button that does it.
    pub answer: &'static str,
}

pub struct Confirmation(Arc<Submission>);

impl Confirmation {
    /// The page that asks, and sends the same form again. `None` once that has been answered.
    pub fn ask(&self, question: Question) -> Option<Response> {
        let Self(submission) = self;
        submission
            .values(FIELD)
            .next()
            .is_none()
            .then(|| Page(QuestionPage { question, submission }).into_response())
    }
}

impl<S: Sync> FromRequestParts<S> for Confirmation {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let submission = parts.extensions.get().cloned();
        Ok(Self(submission.ok_or_else(|| anyhow::anyhow!("the route is not among the forms"))?))
    }
}
