//! Long lists come a page at a time, newest first.

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The id of the last one on the page before.
    pub before: Option<i64>,
}
