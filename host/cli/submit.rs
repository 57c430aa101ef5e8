//! `arena submit`

use crate::failure::{Failure, Result, Status};
use crate::{check, output};
use arena_contest::{Name, Token};
use arena_library::{BotFile, Building, Origin};
use arena_play::Digest;
use arena_tournament::TrialReport;
use serde::Deserialize;
use serde_json::Value;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;
use ureq::Agent;
use ureq::http::header::{AUTHORIZATION, CONTENT_TYPE, LOCATION};
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

const CONNECT_TIME: Duration = Duration::from_secs(20);
/// The answer comes after the trial, which may wait behind many others.
const WHOLE_TIME: Duration = Duration::from_secs(20 * 60);
const TOKEN_HELP: &str = "--token or ARENA_TOKEN must be the token that this contest gave you";

#[derive(clap::Args)]
pub struct Args {
    /// A module, a script, or a source file or project, which is built here first
    bot: PathBuf,
    /// The contest's address
    #[arg(long, value_name = "URL", env = "ARENA_SERVER")]
    server: Uri,
    /// Your token. The variable keeps it out of the process list
    #[arg(long, env = "ARENA_TOKEN", hide_env_values = true)]
    token: String,
    /// The bot's name, which makes a new version if you have one called that [default: the file's stem]
    #[arg(long)]
    name: Option<String>,
    /// Trust only the certificate authorities in this PEM file
    #[arg(long, value_name = "FILE")]
    ca_file: Option<PathBuf>,
    /// Send the token unencrypted to another machine, as on a network that you trust
    #[arg(long)]
    allow_http: bool,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
}

#[derive(Deserialize)]
struct Entered {
    bot: Version,
    report: TrialReport,
}

#[derive(Deserialize)]
struct Version {
    id: u64,
    name: String,
    version: u32,
}

#[derive(Deserialize)]
struct Refused {
    error: String,
    help: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (site, agent) = (self.site()?, self.agent()?);
        let name = self.name.clone().unwrap_or_else(|| Origin::Path(self.bot.clone()).default_name());
        Name::parse(&name)
            .map_err(|error| Failure::input(error, format!("use {}; choose one with --name", Name::RULE)))?;
        let token = Token::parse(&self.token).ok_or_else(|| Failure::input("that is not a valid token", TOKEN_HELP))?;
        let file = BotFile::read(&self.bot, Building::Allowed, None)?;
        let (kind, form) = form(&name, file.kind.extension(), &file.bytes);
        let request = agent.post(format!("{site}/api/bots")).header(CONTENT_TYPE, kind);
        let response = request.header(AUTHORIZATION, format!("Bearer {}", token.reveal())).send(form);
        let answer = read(response.map_err(|why| {
            Failure::failed(format!("no answer from {site}: {why}"))
                .with_help("check the address and its scheme; if the upload got there, it is on your page all the same")
        })?)?;
        let Entered { bot, report } = Entered::deserialize(&answer).map_err(|_| not_a_contest(StatusCode::OK))?;
        if self.json {
            return output::json(&answer);
        }
        let despite = match report.fault_count {
            _ if report.ok => "",
            0 => ", although its trial ran out of time",
            _ => ", despite its faults",
        };
        let entered = format!("entered {} as version {}{despite}: {site}/bots/{}", bot.name, bot.version, bot.id);
        output::print(format!("{}\n\n{entered}", check::describe(&report)))
    }

    fn site(&self) -> Result<String> {
        // Under a path, the root may be another site, which must not be sent the token.
        let parts = self.server.scheme_str().zip(self.server.authority()).filter(|_| self.server.path() == "/");
        let Some((scheme @ ("http" | "https"), authority)) = parts else {
            let message = format!("`{}` is not a contest's address", self.server);
            return Err(Failure::input(
                message,
                "give one with a scheme and no path, such as https://contest.example.org",
            ));
        };
        if scheme == "http" && !self.is_local() && !self.allow_http {
            let message = format!("your token would travel to {authority} unencrypted");
            return Err(Failure::input(message, "use https, or pass --allow-http if you trust the network"));
        }
        Ok(format!("{scheme}://{authority}"))
    }

    fn is_local(&self) -> bool {
        let host = self.server.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    fn agent(&self) -> Result<Agent> {
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let roots = self.ca_file.as_deref().map_or(Ok(RootCerts::WebPki), authorities)?;
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(roots).build())
            // The token is for this address and no other.
            .max_redirects(0)
            .proxy(ureq::Proxy::try_from_env().filter(|_| !self.is_local()))
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECT_TIME))
            .timeout_global(Some(WHOLE_TIME));
        Ok(config.build().new_agent())
    }
}

fn authorities(path: &Path) -> Result<RootCerts> {
    let pem = std::fs::read(path).map_err(arena_disk::Error::unreadable(path))?;
    let certificate = |item| if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None };
    let found: Vec<_> = parse_pem(&pem).filter_map(certificate).collect();
    if found.is_empty() {
        return Err(Failure::input(format!("{} holds no certificate", path.display()), "give a PEM file"));
    }
    Ok(RootCerts::new_with_certs(&found))
}

/// The content type and the body.
fn form(name: &str, extension: &str, code: &[u8]) -> (String, Vec<u8>) {
    // No file holds its own hash.
    let boundary = Digest::of(code);
    let field = |name: &str| format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
    let head = format!("{}\r\n\r\n{name}\r\n{}; filename=\"bot.{extension}\"\r\n\r\n", field("name"), field("file"));
    let body = [head.as_bytes(), code, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
    (format!("multipart/form-data; boundary={boundary}"), body)
}

fn read(mut response: Response<ureq::Body>) -> Result<Value> {
    let status = response.status();
    if let Some(place) = response.headers().get(LOCATION).filter(|_| status.is_redirection()) {
        let message = format!("the server redirects to {}", String::from_utf8_lossy(place.as_bytes()));
        return Err(Failure::input(message, "the token was not sent there; if you trust it, give it as --server"));
    }
    let body =
        response.body_mut().read_to_vec().map_err(|why| Failure::failed(format!("the answer was cut off: {why}")))?;
    let answer = serde_json::from_slice(&body).map_err(|_| not_a_contest(status))?;
    if status.is_success() {
        return Ok(answer);
    }
    let Refused { error, help } = Refused::deserialize(answer).map_err(|_| not_a_contest(status))?;
    let help = if status == StatusCode::UNAUTHORIZED { Some(TOKEN_HELP.into()) } else { help };
    let is_bad_input = status.is_client_error() && status != StatusCode::TOO_MANY_REQUESTS;
    Err(Failure { message: error, help, status: if is_bad_input { Status::BadInput } else { Status::Failed } })
}

fn not_a_contest(status: StatusCode) -> Failure {
    Failure::failed(format!("the server answered {status}, and not as a contest does"))
        .with_help("check the address; a proxy may have refused the upload, or the server may be busy or down")
}
