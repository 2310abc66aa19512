//! From an HTTP request to its response, and the guards on the way.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName};
use hyper::{Method, Request, Response, StatusCode};
use loshu_rules::{Error, ErrorKind};
use serde_json::json;

use crate::workshop::Workshop;
use crate::{assets, questions};

/// How long a client may take to send its headers, and again its body.
pub const PATIENCE: Duration = Duration::from_secs(10);
const MAX_BODY_BYTES: usize = 64 << 10;
const JSON: &str = "application/json";
/// The page may load only its own files, run no inline script, and be in no other page's frame.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Why a request got no answer.
struct Refusal(StatusCode, Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let is_declined = error.kind() == ErrorKind::Declined;
        Self(if is_declined { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::BAD_REQUEST }, error)
    }
}

fn refusal(status: StatusCode, message: impl Into<String>) -> Refusal {
    Refusal(status, Error::new(message))
}

pub async fn respond(
    workshop: &Arc<Workshop>,
    request: Request<Incoming>,
) -> Result<Response<Full<Bytes>>, Infallible> {
    let (status, (kind, body)) = match route(workshop, request).await {
        Ok(content) => (StatusCode::OK, content),
        Err(Refusal(status, error)) => {
            let body = json!({ "error": error.message(), "help": error.advice(), "text": error.to_string() });
            (status, (JSON, body.to_string().into()))
        }
    };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-cache")
        .header("cross-origin-resource-policy", "same-origin");
    Ok(response.body(Full::new(body)).expect("the headers are constants"))
}

async fn route(
    workshop: &Arc<Workshop>,
    request: Request<Incoming>,
) -> Result<(&'static str, Bytes), Refusal> {
    check_sender(&request)?;
    let path = request.uri().path();
    let missing = || refusal(StatusCode::NOT_FOUND, "there is nothing at this address");
    let wrong_method = |right| refusal(StatusCode::METHOD_NOT_ALLOWED, format!("this address takes {right}"));
    match (path.strip_prefix("/api/"), request.method()) {
        (None, &Method::GET | &Method::HEAD) => assets::find(path).ok_or_else(missing),
        (None, _) => Err(wrong_method("GET")),
        (Some("status"), &Method::POST) => Ok((JSON, workshop.status().to_string().into())),
        (Some(name), &Method::POST) => {
            let question = questions::find(name).ok_or_else(missing)?;
            let asked = crate::request::Request::parse(&body(request).await?)?;
            let failed = |_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "loshu failed on this request");
            Ok((JSON, workshop.ask(question, asked).await.map_err(failed)??.json.into()))
        }
        (Some(_), _) => Err(wrong_method("POST")),
    }
}

fn header_text(request: &Request<Incoming>, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Keeps out pages of other sites, and those whose own name has been pointed at this machine. Any port will
/// do, so that the server can be reached through a tunnel.
fn check_sender(request: &Request<Incoming>) -> Result<(), Refusal> {
    let host = header_text(request, header::HOST).unwrap_or_default();
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own)) {
        return Err(refusal(StatusCode::FORBIDDEN, "the Host must be 127.0.0.1 or localhost"));
    }
    match header_text(request, header::ORIGIN) {
        Some(origin) if origin.strip_prefix("http://") != Some(host) => {
            Err(refusal(StatusCode::FORBIDDEN, "the Origin must be this server's own page"))
        }
        _ => Ok(()),
    }
}

async fn body(request: Request<Incoming>) -> Result<Bytes, Refusal> {
    // No form can send this type, and no other site's script can without asking first.
    let kind = header_text(&request, header::CONTENT_TYPE).and_then(|kind| kind.split(';').next());
    if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case(JSON)) {
        return Err(refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, format!("the Content-Type must be {JSON}")));
    }
    let too_large =
        || refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("a request may have {} KB", MAX_BODY_BYTES >> 10));
    if request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let read =
        tokio::time::timeout(PATIENCE, Limited::new(request.into_body(), MAX_BODY_BYTES).collect()).await;
    let read =
        read.map_err(|_| refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"))?;
    Ok(read.map_err(|_| too_large())?.to_bytes())
}
