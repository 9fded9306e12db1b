//! Talking to an SMTP server a step at a time, since the step that is refused says whose fault it
//! is.

use std::{error::Error as _, sync::Once, time::Duration};

use anyhow::{Context, Result, bail};
use lettre::{
    Message,
    transport::smtp::{
        self,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::{AsyncSmtpConnection, Certificate, TlsParameters},
        commands::{Data, Mail, Rcpt, Rset},
        extension::{ClientId, Extension, MailBodyParameter, MailParameter},
    },
};
use tokio::time::timeout;
use url::Url;

use super::{
    decoded, is_this_machine,
    post::{Fault, Undelivered},
};
use crate::settings::Settings;

const PATIENCE: Duration = Duration::from_secs(30);
const PATIENCE_FOR_THE_LETTER: Duration = Duration::from_secs(60);
/// In a refusal without a telling code, these say that it is our side's fault, whatever else it
/// names.
const OUR_FAULTS: [&str; 9] =
    ["auth", "block", "limit", "policy", "relay", "sender", "sending", "spam", "verify"];
const THEIR_FAULTS: [&str; 3] = ["mailbox", "recipient", "user"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encryption {
    None,
    IfOffered,
    Required,
    FromTheStart,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// The greeting, TLS, the password and `MAIL FROM`, which are the same for every letter.
    Opening,
    Recipient,
    Letter,
}

pub(super) struct Smtp {
    host: String,
    port: u16,
    hello: ClientId,
    credentials: Option<Credentials>,
    encryption: Encryption,
    tls: Option<TlsParameters>,
    warning_of_no_tls: Once,
}

impl Smtp {
    pub fn new(url: &str, settings: &Settings) -> Result<Self> {
        // The cause is left out, since it may quote the password.
        let advice = "the SMTP URL should be like smtps://USER:PASSWORD@HOST or smtp://HOST:PORT";
        let url = Url::parse(url).ok().context(advice)?;
        let host = url.host_str().context(advice)?.trim_matches(['[', ']']).to_owned();
        let asked = url.query_pairs().find(|(key, _)| key == "tls").map(|(_, value)| value);
        let (encryption, port) = match (url.scheme(), asked.as_deref()) {
            ("smtps", _) => (Encryption::FromTheStart, 465),
            ("smtp", Some("required")) => (Encryption::Required, 587),
            ("smtp", Some("opportunistic")) => (Encryption::IfOffered, 587),
            ("smtp", None) if url.password().is_some() && !is_this_machine(&host) => {
                (Encryption::IfOffered, 25)
            }
            ("smtp", None) => (Encryption::None, 25),
            _ => bail!(advice),
        };
        let mut tls = TlsParameters::builder(host.clone());
        for certificate in settings.extra_certificates()? {
            tls = tls.add_root_certificate(Certificate::from_der(certificate.to_vec())?);
        }
        let own_name = Some(url.path().trim_matches('/')).filter(|name| !name.is_empty());
        Ok(Self {
            port: url.port().unwrap_or(port),
            hello: own_name
                .map_or_else(ClientId::default, |name| ClientId::Domain(name.to_owned())),
            credentials: url
                .password()
                .map(|password| Credentials::new(decoded(url.username()), decoded(password))),
            tls: (encryption != Encryption::None).then(|| tls.build()).transpose()?,
            warning_of_no_tls: Once::new(),
            host,
            encryption,
        })
    }

    pub async fn connect(&self) -> Result<AsyncSmtpConnection, Undelivered> {
        Step::Opening.take(PATIENCE, self.log_in()).await
    }

    async fn log_in(&self) -> Result<AsyncSmtpConnection, smtp::Error> {
        let (server, wrapper) = (
            (&*self.host, self.port),
            self.tls.clone().filter(|_| self.encryption == Encryption::FromTheStart),
        );
        let mut connection =
            AsyncSmtpConnection::connect_tokio1(server, None, &self.hello, wrapper, None).await?;
        if let Some(tls) = self
            .tls
            .clone()
            .filter(|_| self.encryption == Encryption::Required || connection.can_starttls())
        {
            connection.starttls(tls, &self.hello).await?;
        }
        if let Some(credentials) = &self.credentials {
            if !connection.is_encrypted() && !is_this_machine(&self.host) {
                let warning = "offers no TLS, so ITS PASSWORD AND ALL MAIL TRAVEL IN CLEAR; use a \
                     server that has TLS";
                self.warning_of_no_tls
                    .call_once(|| tracing::warn!("the SMTP server at {} {warning}", self.host));
            }
            connection.auth(DEFAULT_MECHANISMS, credentials).await?;
        }
        Ok(connection)
    }
}

pub(super) async fn send(
    connection: &mut AsyncSmtpConnection,
    message: &Message,
) -> Result<(), Undelivered> {
    let (envelope, bytes, mut options) = (message.envelope(), message.formatted(), Vec::new());
    if envelope.to().iter().chain(envelope.from()).any(|address| !address.to_string().is_ascii()) {
        if !connection.server_info().supports_feature(Extension::SmtpUtfEight) {
            let reason = "the SMTP server takes only addresses in ASCII".to_owned();
            return Err(Undelivered { reason, fault: Fault::Final });
        }
        options.push(MailParameter::SmtpUtfEight);
    }
    options.extend(
        (!bytes.is_ascii()).then_some(MailParameter::Body(MailBodyParameter::EightBitMime)),
    );
    Step::Opening
        .take(PATIENCE, connection.command(Mail::new(envelope.from().cloned(), options)))
        .await?;
    for recipient in envelope.to() {
        Step::Recipient
            .take(PATIENCE, connection.command(Rcpt::new(recipient.clone(), Vec::new())))
            .await?;
    }
    Step::Letter.take(PATIENCE, connection.command(Data)).await?;
    Step::Letter.take(PATIENCE_FOR_THE_LETTER, connection.message(&bytes)).await.map(drop)
}

/// Makes a connection ready for another letter. Returns whether it still works.
pub(super) async fn reset(connection: &mut AsyncSmtpConnection) -> bool {
    Step::Opening.take(PATIENCE, connection.command(Rset)).await.is_ok()
}

pub(super) async fn hang_up(mut connection: AsyncSmtpConnection) {
    timeout(Duration::from_secs(2), connection.abort()).await.ok();
}

impl Step {
    async fn take<T>(
        self,
        patience: Duration,
        step: impl Future<Output = Result<T, smtp::Error>>,
    ) -> Result<T, Undelivered> {
        let (reason, fault) = match timeout(patience, step).await {
            Ok(Ok(done)) => return Ok(done),
            Ok(Err(error)) => {
                let said =
                    error.source().map(ToString::to_string).unwrap_or_default().to_lowercase();
                let advice = if said.contains("certificate") {
                    "; a private one goes in TURNPIKE_CERTIFICATE"
                } else {
                    ""
                };
                (format!("{error}{advice}"), self.fault(error.status().map(u16::from), &said))
            }
            Err(_) => {
                let fault = if self == Self::Opening { Fault::Server } else { Fault::Hanging };
                ("the SMTP server did not answer".to_owned(), fault)
            }
        };
        Err(Undelivered { reason, fault })
    }

    /// Goes by the enhanced status code of RFC 3463 where that tells, and else by the words.
    /// Postfix, for one, puts off refusing the sender until it has heard the recipient.
    fn fault(self, code: Option<u16>, said: &str) -> Fault {
        let says = |words: &[&str]| words.iter().any(|word| said.contains(word));
        let enhanced =
            Vec::from_iter(said.split_whitespace().next().unwrap_or_default().split('.'));
        match (code, &enhanced[..]) {
            _ if self == Self::Opening => Fault::Server,
            (Some(421 | 530), _) | (Some(_), [_, "4", "5"] | [_, "1", "7" | "8"]) => Fault::Server,
            (Some(500..), _) if says(&["sender address rejected", "submissionquota"]) => {
                Fault::Server
            }
            (None | Some(..500), _) | (_, ["5", "7", _]) => Fault::Letter,
            (
                _,
                ["5", "1", "1" | "2" | "3" | "6" | "10"]
                | ["5", "2", "1" | "2" | "3"]
                | ["5", "3", "4"],
            ) => Fault::Final,
            (Some(552), _) if self == Self::Letter && !says(&["sending"]) => Fault::Final,
            (Some(550..), _)
                if !says(&OUR_FAULTS) && (self == Self::Recipient || says(&THEIR_FAULTS)) =>
            {
                Fault::Final
            }
            _ => Fault::Letter,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_for_another_machine_goes_under_tls_if_there_is_any() {
        let encryption = |url| Smtp::new(url, &Settings::default()).unwrap().encryption;
        assert_eq!(encryption("smtp://gm:secret@mail.example.org:587"), Encryption::IfOffered);
        for url in
            ["smtp://gm:secret@127.0.0.1", "smtp://gm:secret@[::1]", "smtp://mail.example.org"]
        {
            assert_eq!(encryption(url), Encryption::None, "{url}");
        }
    }

    #[test]
    fn only_a_fault_of_the_recipient_or_the_size_is_final() {
        for (step, code, said, fault) in [
            (Step::Opening, 554, "no service", Fault::Server),
            (Step::Opening, 550, "5.1.1 who are you?", Fault::Server),
            (Step::Letter, 550, "5.4.5 daily user sending limit exceeded", Fault::Server),
            (
                Step::Recipient,
                550,
                "5.1.0 <gm@example.org>: sender address rejected: user unknown",
                Fault::Server,
            ),
            (
                Step::Letter,
                554,
                "5.2.0 storedrv.submission.exception:submissionquotaexceededexception",
                Fault::Server,
            ),
            (Step::Letter, 554, "5.2.0 cannot submit the message", Fault::Letter),
            (Step::Recipient, 554, "5.7.1 relay access denied", Fault::Letter),
            (Step::Recipient, 550, "relaying not permitted", Fault::Letter),
            (Step::Recipient, 450, "4.2.0 greylisted", Fault::Letter),
            (Step::Letter, 554, "transaction failed", Fault::Letter),
            (Step::Recipient, 550, "5.1.1 no such user", Fault::Final),
            (Step::Recipient, 550, "unrouteable address", Fault::Final),
            (Step::Letter, 552, "size limit exceeded", Fault::Final),
        ] {
            assert_eq!(step.fault(Some(code), said), fault, "{said}");
        }
    }
}
