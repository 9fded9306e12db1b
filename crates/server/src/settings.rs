//! Settings: a TOML file, with the environment laid over it.

use std::{
    fmt::{Debug, Display},
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Context, Result, anyhow, ensure};
use confique::{Config, Layer};
use serde::{
    Deserialize,
    de::{Error as _, value::Error as Unusable},
};
use tokio_rustls::rustls::{
    ClientConfig, RootCertStore,
    crypto::ring,
    pki_types::{CertificateDer, pem::PemObject},
};
use turnpike_engine::scenario::{Document, Format};
use url::Url;

/// No `Debug`, since most of these hold passwords. `config/turnpike.example.toml` describes each.
#[derive(Clone, Default, Config)]
#[config(layer_attr(serde(deny_unknown_fields)))]
pub struct Settings {
    #[config(env = "TURNPIKE_LISTEN", parse_env = unless_empty)]
    pub listen: Option<String>,
    #[config(env = "DATABASE_URL", parse_env = unless_empty)]
    pub database_url: Option<String>,
    #[config(env = "TURNPIKE_DATA_DIR", parse_env = unless_empty)]
    pub data_dir: Option<PathBuf>,
    #[config(env = "TURNPIKE_PUBLIC_URL", parse_env = unless_empty)]
    pub public_url: Option<String>,
    #[config(env = "TURNPIKE_BEHIND_PROXY", default = false)]
    pub behind_proxy: bool,
    #[config(env = "TURNPIKE_HOST_TOKEN", parse_env = unless_empty)]
    pub host_token: Option<String>,
    #[config(env = "TURNPIKE_SMTP_URL", parse_env = unless_empty)]
    pub smtp_url: Option<String>,
    #[config(env = "TURNPIKE_MAIL_FROM", parse_env = unless_empty)]
    pub mail_from: Option<String>,
    #[config(env = "TURNPIKE_IMAP_URL", parse_env = unless_empty)]
    pub imap_url: Option<String>,
    #[config(env = "TURNPIKE_CERTIFICATE", parse_env = unless_empty)]
    pub certificate: Option<PathBuf>,
    /// The name that `certificate` had when only IMAP used it.
    #[config(env = "TURNPIKE_IMAP_CERTIFICATE", parse_env = unless_empty)]
    pub imap_certificate: Option<PathBuf>,
    #[config(env = "TURNPIKE_MAIL_PIPE", default = false)]
    pub mail_pipe: bool,
    #[config(env = "TURNPIKE_PRIVATE_HOOKS", parse_env = unless_empty)]
    pub private_hooks: Option<String>,
    #[config(env = "TURNPIKE_ROLE", parse_env = unless_empty, default = "all")]
    pub role: Role,
    #[config(env = "TURNPIKE_JSON_LOG", default = false)]
    pub json_log: bool,
}

/// Compose files and shells often set a variable to nothing to mean "unset". Confique takes an
/// empty variable that fails to parse in that way.
fn unless_empty<T: FromStr<Err: Display>>(variable: &str) -> Result<T, Unusable> {
    match variable {
        "" => Err(Unusable::custom("it is empty")),
        _ => variable.parse().map_err(Unusable::custom),
    }
}

/// The part of the work that a process does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    All,
    /// Pages and the API.
    Web,
    /// Turns and mail. It answers only `/api/v1/healthz` and `/api/v1/metrics`.
    Worker,
}

impl FromStr for Role {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> Result<Self> {
        serde_json::from_value(word.to_lowercase().into()).context("a role is all, web or worker")
    }
}

impl Settings {
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let mut layers: [<Self as Config>::Layer; 2] =
            [Layer::from_env()?, file.map(Self::read).transpose()?.unwrap_or_else(Layer::empty)];
        for layer in &mut layers {
            layer.certificate = layer.certificate.take().or(layer.imap_certificate.take());
        }
        let [environment, file] = layers;
        let mut settings = Self::builder().layer(environment).layer(file).load()?;
        settings.host_token.take_if(|token| token.is_empty());
        Ok(settings)
    }

    /// As a scenario is read, so that a fault gets its line and a suggestion.
    fn read(path: &Path) -> Result<<Self as Config>::Layer> {
        let bytes =
            std::fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
        let settings = Document::new(&bytes, Format::Toml).and_then(|document| document.parse());
        settings.map_err(|fault| anyhow!(fault.in_file(&path.to_string_lossy())))
    }

    pub(crate) fn listen(&self) -> &str {
        self.listen.as_deref().unwrap_or("127.0.0.1:8080")
    }

    pub(crate) fn data_dir(&self) -> PathBuf {
        self.data_dir.clone().unwrap_or_else(turnpike_postgres::default_data_dir)
    }

    pub(crate) fn tls(&self) -> Result<ClientConfig> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        for certificate in self.extra_certificates()? {
            roots.add(certificate).context("the extra certificate can't be used")?;
        }
        #[expect(deprecated, reason = "ring builds without cmake, and lettre uses it too")]
        let config = ClientConfig::builder_with_provider(ring::default_provider().into());
        Ok(config
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth())
    }

    /// Trusted beside the system's, for mail, webhooks and Postgres.
    pub(crate) fn extra_certificates(&self) -> Result<Vec<CertificateDer<'static>>> {
        let Some(path) = &self.certificate else { return Ok(Vec::new()) };
        let read =
            CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let certificates =
            read.with_context(|| format!("can't read the certificates in {}", path.display()))?;
        ensure!(
            !certificates.is_empty(),
            "{} holds no certificate; it should be a PEM file",
            path.display()
        );
        Ok(certificates)
    }

    /// The configured start of every link, without a final slash.
    pub(crate) fn public_url(&self) -> Result<Option<String>> {
        let Some(text) = &self.public_url else { return Ok(None) };
        let advice = || {
            format!(
                "the public URL `{text}` should be like https://games.example.org, with no path"
            )
        };
        let url = Url::parse(text).with_context(advice)?;
        ensure!(matches!(url.scheme(), "http" | "https") && url.path() == "/", advice());
        Ok(Some(url.origin().ascii_serialization()))
    }
}

/// How a browser on this machine reaches a listening address.
pub(crate) fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_file_is_valid_with_every_line_switched_on() {
        let example = include_str!("../../../config/turnpike.example.toml");
        let lines: Vec<_> = example
            .lines()
            .filter_map(|line| line.strip_prefix('#').filter(|rest| rest.contains(" = ")))
            .collect();
        let file =
            Document::new(lines.join("\n").as_bytes(), Format::Toml).unwrap().parse().unwrap();
        let settings = Settings::builder().layer(file).load().unwrap();
        assert_eq!(settings.public_url().unwrap().as_deref(), Some("https://games.example.org"));
    }

    #[test]
    fn a_public_url_with_a_path_is_refused() {
        let settings = Settings {
            public_url: Some("https://example.org/turnpike".into()),
            ..Settings::default()
        };
        assert!(settings.public_url().unwrap_err().to_string().contains("no path"));
    }
}
