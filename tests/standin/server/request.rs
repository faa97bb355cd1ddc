//! Reads a REST request, JSON or multipart.

use std::str::FromStr;
use std::time::Instant;

use axum::body::{Bytes, to_bytes};
use axum::extract::{FromRequest, Multipart};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use serde_json::Value;

use super::Route;
use super::error::{ApiError, Result, require};
use crate::standin::TOKEN;

pub struct Request {
    pub route: Route,
    pub parameters: Vec<String>,
    pub authorized: bool,
    pub arrived: Instant,
    /// Null if there is none.
    pub body: Value,
    pub uploads: Vec<Upload>,
}

pub struct Upload {
    /// The `n` of `files[n]`.
    pub index: u64,
    pub filename: String,
    pub bytes: Bytes,
}

impl Request {
    pub async fn read(http: axum::extract::Request) -> Result<Self> {
        let arrived = Instant::now();
        let (route, parameters) = Route::find(http.method().as_str(), http.uri().path())
            .ok_or(ApiError::UNKNOWN_ROUTE)?;
        require(http.uri().query().is_none_or(str::is_empty), "the stand-in reads no query")?;
        let headers = http.headers();
        let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let authorized = header(AUTHORIZATION).and_then(|t| t.strip_prefix("Bot ")) == Some(TOKEN);
        let is_multipart = header(CONTENT_TYPE).is_some_and(|t| t.starts_with("multipart/"));

        // A truncated body is not a violation: the bot may just have been killed.
        let (json, uploads) = if is_multipart {
            read_form(http).await?
        } else {
            let bytes = to_bytes(http.into_body(), usize::MAX).await;
            (bytes.map_err(|_| ApiError::TRUNCATED_BODY)?, Vec::new())
        };
        let body = match json.as_ref() {
            [] => Value::Null,
            json => serde_json::from_slice(json).map_err(ApiError::invalid)?,
        };
        Ok(Self { route, parameters, authorized, arrived, body, uploads })
    }

    /// The path's parameter at `index`, as an id.
    pub fn id<Id: FromStr>(&self, index: usize) -> Result<Id> {
        let parameter = &self.parameters[index];
        parameter.parse().map_err(|_| ApiError::invalid(format!("{parameter:?} is not an id")))
    }
}

async fn read_form(http: axum::extract::Request) -> Result<(Bytes, Vec<Upload>)> {
    let mut form = Multipart::from_request(http, &()).await.map_err(ApiError::invalid)?;
    let (mut json, mut uploads) = (Bytes::new(), Vec::new());
    while let Some(field) = form.next_field().await.map_err(|_| ApiError::TRUNCATED_BODY)? {
        let name = field.name().unwrap_or_default().to_owned();
        let filename = field.file_name().unwrap_or_default().to_owned();
        let bytes = field.bytes().await.map_err(|_| ApiError::TRUNCATED_BODY)?;
        if name == "payload_json" {
            json = bytes;
            continue;
        }
        let index = name.strip_prefix("files[").and_then(|n| n.strip_suffix(']')?.parse().ok());
        let index = index.ok_or_else(|| ApiError::invalid(format!("unknown field {name:?}")))?;
        uploads.push(Upload { index, filename, bytes });
    }
    Ok((json, uploads))
}
