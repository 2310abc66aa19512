use clap::Args;
use loshu_limits::Watch;
use loshu_rules::Error;
use loshu_web::{Server, Settings};
use serde_json::json;

use crate::console::{Console, Exit};

/// Explore games in a browser
#[derive(Args)]
#[command(after_help = "\
Examples:
  loshu serve
  loshu serve --port 0 --memory 1G
  loshu serve --table connect4.book

It listens on this machine only, until Ctrl-C. --memory is shared by all requests, and --time is the limit for each [default: 30s].")]
pub struct Serve {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 4920)]
    port: u16,
}

impl Serve {
    pub fn run(&self, console: &Console) -> Result<Exit, Error> {
        console.overrun.disarm();
        let server = Server::bind(
            self.port,
            Settings {
                resources: console.resources,
                time: console.common.time,
                table: console.common.table.clone(),
            },
        )?;
        let url = format!("http://{}/", server.address());
        console.watch(|watch| {
            console.print(&match console.common.json {
                true => json!({ "url": url }).to_string(),
                false => format!("The explorer is at {url} until you press Ctrl-C."),
            })?;
            server.run(&Watch { deadline: None, ..*watch }).map(|()| Exit::Answered)
        })
    }
}
