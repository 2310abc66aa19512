//! The explorer: one page and the JSON endpoints behind it, served to this machine only.
//!
//! ```no_run
//! let server = loshu_web::Server::bind(0, Default::default())?;
//! println!("http://{}/", server.address());
//! server.run(&Default::default())?;
//! # Ok::<(), loshu_rules::Error>(())
//! ```

mod assets;
mod http;
mod questions;
mod reply;
mod request;
mod workshop;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use loshu_limits::{Resources, Watch};
use loshu_rules::Error;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::workshop::Workshop;

/// More connections than this wait their turn.
const MAX_CONNECTIONS: usize = 256;
/// The longest that a request's line and headers may be.
const MAX_HEAD_BYTES: usize = 32 << 10;
/// How often the server looks whether it should stop.
const POLL: Duration = Duration::from_millis(100);
/// That of a main thread, where the engines run otherwise.
const STACK_BYTES: usize = 8 << 20;

/// What a server may use.
#[derive(Clone, Default)]
pub struct Settings {
    /// The memory that all requests share, and the threads that one may have.
    pub resources: Resources,
    /// The longest that a request may work. The default is 30 seconds.
    pub time: Option<Duration>,
    /// A table or an opening book, in which the values of its game are looked up.
    pub table: Option<PathBuf>,
}

/// A server that has its port.
pub struct Server {
    listener: std::net::TcpListener,
    address: SocketAddr,
    workshop: Arc<Workshop>,
}

impl Server {
    /// Takes a port on the loopback address; 0 takes any that is free.
    pub fn bind(port: u16, settings: Settings) -> Result<Self, Error> {
        let bind = || {
            let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        };
        let (address, listener) = bind().map_err(|error: io::Error| {
            Error::new(format!("cannot listen on port {port}: {error}")).help("--port 0 takes any free port")
        })?;
        Ok(Self { listener, address, workshop: Arc::new(Workshop::new(settings)?) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests until `watch` is over.
    pub fn run(self, watch: &Watch) -> Result<(), Error> {
        let run = || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .thread_stack_size(STACK_BYTES)
                .build()?;
            let served = runtime.block_on(self.accept(watch));
            runtime.shutdown_background();
            served
        };
        run().map_err(|error| Error::declined(format!("the server failed: {error}")))
    }

    async fn accept(self, watch: &Watch<'_>) -> io::Result<()> {
        let (listener, places) =
            (TcpListener::from_std(self.listener)?, Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        while !watch.is_over() {
            let next = async { (places.clone().acquire_owned().await, listener.accept().await) };
            let Ok((place, accepted)) = timeout(POLL, next).await else { continue };
            let Ok((stream, _)) = accepted else {
                // Most likely there are no descriptors left, until a connection closes.
                sleep(POLL).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let workshop = self.workshop.clone();
            tokio::spawn(async move {
                let service = service_fn(|request| http::respond(&workshop, request));
                let mut connection = http1::Builder::new();
                connection
                    .timer(TokioTimer::new())
                    .header_read_timeout(http::PATIENCE)
                    .max_header_size(MAX_HEAD_BYTES);
                // A client that goes away is no fault of the server's. Its request is dropped, which stops the work.
                connection.serve_connection(TokioIo::new(stream), service).await.ok();
                drop(place);
            });
        }
        Ok(())
    }
}
