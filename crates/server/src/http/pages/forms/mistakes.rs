//! A form that was refused is shown again on its own page, as it was filled in, with the reason
//! beside its field.

use std::collections::BTreeMap;

use askama::Template;
use axum::{
    Router,
    body::Body,
    extract::Request,
    http::{Method, header},
    response::{Html, IntoResponse, Response},
};
use dom_query::{Document, Selection};
use tower::ServiceExt;
use turnpike_engine::words::fold;

use super::submission::Submission;
use crate::{
    app::Error,
    http::{
        pages::error_with,
        problem::{Problem, is_page, taken_apart},
    },
};

/// Hidden fields whose names start so say what a form showed, and go back into it with what was
/// typed.
const SHOWN: &str = "was.";
const TYPED_FIELDS: &str =
    "input[name]:not([type=hidden], [type=checkbox], [type=radio], [type=file]), textarea[name]";
/// How axum begins when it can't read a field.
const UNREADABLE: &str = "Failed to deserialize form body: ";

#[derive(Template)]
#[template(path = "pages/mistake.html")]
struct Mistake<'a> {
    problem: &'a Problem,
    /// What there was no form left to put back into.
    typed: &'a [String],
}

/// A handler that shows its own page again, with the problem as an extension, has only that put in.
pub async fn in_place(refusal: Response, submission: &Submission, pages: Router) -> Response {
    let (head, problem, page) =
        match (is_page(&refusal), refusal.extensions().get::<Problem>().cloned()) {
            (true, None) => return refusal,
            (true, Some(problem)) => {
                let (mut head, body) = refusal.into_parts();
                head.headers.remove(header::CONTENT_LENGTH);
                (head, problem, text_of(body).await)
            }
            (false, _) => {
                let (head, problem) = taken_apart(refusal).await;
                (head, reworded(problem), page_again(submission, pages).await)
            }
        };
    let typed = submission.typed();
    let Some(page) = page else { return (head, error_with(problem, typed)).into_response() };
    let refill =
        Refill { action: submission.head.uri.path().to_owned(), fields: submission.fields.clone() };
    match tokio::task::spawn_blocking(move || refill.mark(&page, &problem, &typed)).await {
        Ok(html) => (head, Html(html)).into_response(),
        Err(error) => Error::Internal(error.into()).into_response(),
    }
}

async fn page_again(submission: &Submission, pages: Router) -> Option<String> {
    let mut request = Request::from_parts(submission.head.clone(), Body::empty());
    (*request.method_mut(), *request.uri_mut()) = (Method::GET, submission.page.parse().ok()?);
    // Those of the form's own route would be taken for the page's.
    let client =
        request.extensions_mut().remove::<axum::extract::ConnectInfo<std::net::SocketAddr>>();
    request.extensions_mut().clear();
    if let Some(client) = client {
        request.extensions_mut().insert(client);
    }
    let Ok(page) = pages.oneshot(request).await;
    if page.status().is_success() && is_page(&page) {
        text_of(page.into_body()).await
    } else {
        None
    }
}

async fn text_of(body: Body) -> Option<String> {
    String::from_utf8(axum::body::to_bytes(body, usize::MAX).await.ok()?.into()).ok()
}

fn reworded(problem: Problem) -> Problem {
    match problem.detail.strip_prefix(UNREADABLE).and_then(|rest| rest.split_once(": ")) {
        Some((field, cause)) => Problem {
            field: Some(field.to_owned()),
            detail: format!("That can't be used here: {cause}."),
            ..problem.clone()
        },
        None => problem,
    }
}

struct Refill {
    action: String,
    fields: Vec<(String, String)>,
}

impl Refill {
    fn mark(&self, page: &str, problem: &Problem, typed: &[String]) -> String {
        let document = Document::from(page);
        let mut values = BTreeMap::<_, Vec<_>>::new();
        self.fields.iter().for_each(|(name, value)| {
            values.entry(name.as_str()).or_default().push(value.as_str())
        });
        let Some(form) =
            document.select("form[method=post]").iter().find(|form| self.is_from(form, &values))
        else {
            document.select("main").prepend_html(Mistake { problem, typed }.to_string());
            return document.html().into();
        };
        if !self.fields.is_empty() {
            refill(&form, values);
        }
        let notice = Mistake { problem, typed: &[] }.to_string();
        match field_at_fault(&form, problem) {
            Some(field) => {
                for (attribute, value) in
                    [("aria-invalid", "true"), ("aria-describedby", "mistake"), ("autofocus", "")]
                {
                    field.set_attr(attribute, value);
                }
                let parent = field.parent();
                if parent.is("label, .row:not(form)") { &parent } else { &field }
                    .after_html(notice);
                field.ancestors(None).filter("details").set_attr("open", "");
            }
            None => {
                form.prepend_html(notice);
                form.select("#mistake").set_attr("autofocus", "");
            }
        }
        form.ancestors(None).filter("details").set_attr("open", "");
        // A script then knows that what the form holds is not saved.
        form.set_attr("data-refused", "");
        document.html().into()
    }

    /// Whether it is a form for this action, and about the same thing.
    fn is_from(&self, form: &Selection, values: &BTreeMap<&str, Vec<&str>>) -> bool {
        let is_for_it = |element: &Selection, key| {
            element.attr(key).is_some_and(|action| *action == self.action)
        };
        let has_the_action = !form.has_attr("action")
            || is_for_it(form, "action")
            || form.select("[formaction]").iter().any(|button| is_for_it(&button, "formaction"));
        let agrees = |hidden: Selection| {
            let (name, value) = (hidden.attr_or("name", ""), hidden.attr_or("value", ""));
            let says_nothing_of_it = &*name == "turn" || name.starts_with(SHOWN);
            says_nothing_of_it || values.get(&*name).is_some_and(|sent| sent.contains(&&*value))
        };
        // Forms with one action may differ only in their fields.
        let has_a_field = |field: Selection| values.contains_key(&*field.attr_or("name", ""));
        has_the_action
            && (values.is_empty()
                || (form.select("input[type=hidden]").iter().all(agrees)
                    && form.select("[name]").iter().any(has_a_field)))
    }
}

fn refill(form: &Selection, mut values: BTreeMap<&str, Vec<&str>>) {
    let toggle = |element: &Selection, attribute, is_on| {
        if is_on { element.set_attr(attribute, "") } else { element.remove_attr(attribute) }
    };
    // Several fields may share a name, and are then sent in order.
    values.values_mut().for_each(|sent| sent.reverse());
    for field in form.select("input[name], textarea[name], select[name]").iter() {
        let name = field.attr_or("name", "");
        if field.is("[type=checkbox], [type=radio]") {
            toggle(
                &field,
                "checked",
                values
                    .get(&*name)
                    .is_some_and(|sent| sent.contains(&&*field.attr_or("value", "on"))),
            );
        } else if let Some(value) = values.get_mut(&*name).and_then(Vec::pop) {
            for option in field.select("option").iter() {
                toggle(
                    &option,
                    "selected",
                    *option.attr("value").unwrap_or_else(|| option.text()) == *value,
                );
            }
            if field.is("textarea") {
                field.set_text(value);
            } else if field.is("input:not([type=hidden])") || name.starts_with(SHOWN) {
                field.set_attr("value", value);
            }
        }
    }
}

/// The one that the problem names, or else whose value it quotes, or else the only one that takes
/// typing.
fn field_at_fault<'a>(form: &Selection<'a>, problem: &Problem) -> Option<Selection<'a>> {
    let is_named = |field: &Selection| field.attr("name").as_deref() == problem.field.as_deref();
    let quoted = Vec::from_iter(
        problem.detail.split('`').skip(1).step_by(2).map(fold).filter(|words| !words.is_empty()),
    );
    let is_quoted = |field: &Selection| {
        let value = fold(&field.attr("value").unwrap_or_else(|| field.text()));
        quoted.iter().any(|words| value.contains(words))
    };
    let typed = form.select(TYPED_FIELDS);
    let named = form.select("[name]:not([type=hidden], button)").iter().find(is_named);
    named
        .or_else(|| typed.iter().find(is_quoted))
        .or_else(|| (typed.length() == 1).then_some(typed))
}

impl Submission {
    /// What a person may have typed, to copy if its form has gone.
    fn typed(&self) -> Vec<String> {
        let typed = |(name, value): &(String, String)| {
            let is_ours =
                name.starts_with(SHOWN) || ["button", "turn", "revision"].contains(&&**name);
            match value.trim() {
                "" | "true" | "false" => None,
                _ if is_ours => None,
                // A number says nothing without its field.
                number if number.parse::<i64>().is_ok() => Some(format!("{name}: {number}")),
                _ => Some(value.clone()),
            }
        };
        self.fields.iter().filter_map(typed).collect()
    }
}
