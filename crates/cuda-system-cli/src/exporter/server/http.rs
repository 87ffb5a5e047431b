//! The little of HTTP/1.1 that a scrape needs: one request, one reply, and the connection closes.

use std::sync::Arc;

/// The most that a request's line and headers may take.
pub const MAX_REQUEST_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 100;

const METRICS_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

/// What a client asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub route: Route,
    /// False for `HEAD`.
    pub wants_body: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Metrics,
    /// A status, and a line for the reader.
    Fixed(&'static str, &'static str),
}

impl Route {
    pub const STOPPING: Route = Route::Fixed("503 Service Unavailable", "the exporter is stopping");
    pub const LATE: Route = Route::Fixed("503 Service Unavailable", "the snapshot took too long");
    pub const TOO_LARGE: Route =
        Route::Fixed("431 Request Header Fields Too Large", "the limit is 16 KiB and 100 headers");
    const MALFORMED: Route = Route::Fixed("400 Bad Request", "this is not an HTTP/1 request");
}

/// Reads a request. `None` means that more of it is still to come.
pub fn parse(received: &[u8]) -> Option<Request> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let route = match request.parse(&received[..received.len().min(MAX_REQUEST_BYTES)]) {
        Ok(httparse::Status::Complete(_)) => route(request.method?, request.path?),
        Ok(httparse::Status::Partial) if received.len() < MAX_REQUEST_BYTES => return None,
        Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => Route::TOO_LARGE,
        Err(_) => Route::MALFORMED,
    };
    Some(Request { route, wants_body: request.method != Some("HEAD") })
}

fn route(method: &str, target: &str) -> Route {
    if !matches!(method, "GET" | "HEAD") {
        return Route::Fixed("405 Method Not Allowed", "use GET");
    }
    // A client that believes it is talking to a proxy sends the whole URL.
    let url = target.strip_prefix("http://");
    let path = url.map_or(target, |url| url.trim_start_matches(|c| c != '/'));
    match path.split('?').next() {
        Some("/metrics") => Route::Metrics,
        Some("/" | "") => Route::Fixed("200 OK", "cuda-system: the metrics are at /metrics"),
        _ => Route::Fixed("404 Not Found", "the metrics are at /metrics"),
    }
}

/// A reply that is being sent. The scrapes that shared a snapshot share its text.
#[derive(Debug)]
pub struct Reply {
    head: String,
    body: Option<Arc<str>>,
    sent: usize,
}

impl Reply {
    /// Answers `request`. Only [`Route::Metrics`] uses `metrics`.
    pub fn new(request: Request, metrics: Option<&Arc<str>>) -> Reply {
        let (status, kind, body) = match request.route {
            Route::Metrics => ("200 OK", METRICS_TYPE, metrics.cloned().unwrap_or_default()),
            Route::Fixed(status, line) => (status, "text/plain", format!("{line}\n").into()),
        };
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nAllow: GET, HEAD\r\n\
             X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n",
            body.len()
        );
        Reply { head, body: request.wants_body.then_some(body), sent: 0 }
    }

    /// The next bytes to send; none once all have gone.
    pub fn pending(&self) -> &[u8] {
        match self.sent.checked_sub(self.head.len()) {
            None => &self.head.as_bytes()[self.sent..],
            Some(sent) => &self.body.as_deref().unwrap_or_default().as_bytes()[sent..],
        }
    }

    pub fn advance(&mut self, bytes: usize) {
        self.sent += bytes;
    }
}

#[cfg(test)]
mod tests {
    use super::{MAX_REQUEST_BYTES, Route, parse};

    fn route(request: &str) -> Option<Route> {
        parse(request.as_bytes()).map(|request| request.route)
    }

    #[test]
    fn every_spelling_of_a_scrape_is_one() {
        for target in ["/metrics", "/metrics?a=b", "http://gpu-7:9835/metrics"] {
            assert_eq!(route(&format!("GET {target} HTTP/1.1\r\n\r\n")), Some(Route::Metrics));
        }
        assert_eq!(route("GET /metrics HTTP/1.0\n\n"), Some(Route::Metrics));
    }

    #[test]
    fn no_part_of_a_request_is_taken_for_the_whole() {
        let request = "GET /metrics HTTP/1.1\r\nHost: a\r\n\r\n";
        assert!((0..request.len()).all(|end| route(&request[..end]).is_none()));
    }

    #[test]
    fn the_size_limit_is_exact() {
        let of_size = |size: usize| {
            let frame = "GET /metrics HTTP/1.1\r\nA: _\r\n\r\n";
            route(&frame.replace('_', &"x".repeat(size + 1 - frame.len())))
        };
        assert_eq!(of_size(MAX_REQUEST_BYTES), Some(Route::Metrics));
        assert_eq!(of_size(MAX_REQUEST_BYTES + 1), Some(Route::TOO_LARGE));
    }
}
