//! A multipart form, as the pages and routes that take files read it.

use axum::{
    extract::{FromRequest, Multipart, Request},
    response::{IntoResponse, Response},
};

use serde::de::DeserializeOwned;
use turnpike_maps::Wishes;

use crate::app::{Error, Result, Upload};

const MOST_PARTS: usize = 64;

#[derive(Default)]
pub struct UploadForm {
    pub files: Vec<Upload>,
    fields: Vec<(String, String)>,
}

impl UploadForm {
    pub fn all(&self, name: &str) -> Vec<String> {
        self.fields.iter().filter(|(key, _)| key == name).map(|(_, value)| value.clone()).collect()
    }

    /// `None` if it was left blank.
    pub fn field(&self, name: &str) -> Option<String> {
        self.all(name).pop().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// A field that holds JSON.
    pub fn json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let value = self.field(name).map(|text| serde_json::from_str(&text)).transpose();
        value.map_err(|error| Error::Invalid(format!("The {name} can't be used: {error}.")))
    }

    pub fn wishes(&self) -> Result<Wishes> {
        let preset =
            self.field("preset").map(TryInto::try_into).transpose().map_err(Error::invalid)?;
        Ok(Wishes {
            preset,
            factions: self.factions()?,
            terrains: self.json("terrains")?.unwrap_or_default(),
            base: None,
            sheet: self.field("sheet"),
        })
    }

    pub fn factions(&self) -> Result<Option<usize>> {
        let number = self.field("factions").map(|number| number.parse()).transpose();
        number.map_err(|_| Error::invalid("the number of factions must be a whole number"))
    }
}

impl<S: Send + Sync> FromRequest<S> for UploadForm {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let mut parts =
            Multipart::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        let mut form = Self::default();
        for _ in 0..=MOST_PARTS {
            let Some(part) = parts.next_field().await.map_err(IntoResponse::into_response)? else {
                return Ok(form);
            };
            let (key, file_name) =
                (part.name().unwrap_or_default().to_owned(), part.file_name().map(str::to_owned));
            let bytes = part.bytes().await.map_err(IntoResponse::into_response)?;
            match file_name {
                // A browser sends a nameless file when none was chosen.
                Some(name) if name.is_empty() => {}
                Some(name) => form.files.push(Upload { name, bytes: bytes.into() }),
                None => form.fields.push((key, String::from_utf8_lossy(&bytes).into_owned())),
            }
        }
        Err(Error::TooLarge(format!("A form may have {MOST_PARTS} fields and files."))
            .into_response())
    }
}
