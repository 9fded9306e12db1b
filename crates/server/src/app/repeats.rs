//! Dealing with a form once, however often it is sent and to whichever server.

use std::time::Duration;

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use super::{App, error::Result};
use crate::{db, token::Hash};

/// In seconds. The first is longer than any request may take, so only a server that died leaves a
/// claim to lapse.
const CLAIM_LIFE: i32 = 130;
const RESULT_LIFE: i32 = 300;
const PATIENCE: Duration = Duration::from_millis(50);

/// The right to deal with a form. Its repeats wait until this is settled.
pub struct Claim {
    id: Hash,
    key: LessSafeKey,
}

pub enum Arrival {
    First(Box<Claim>),
    /// With the first one's result.
    Repeat(Vec<u8>),
}

impl App {
    /// `form` must hold a secret. The result may hold a session's token, so it is sealed with a key
    /// that only the same form gives.
    pub async fn receive_form(&self, form: &str) -> Result<Arrival> {
        let (id, key) = (Hash::of(&format!("id {form}")), Hash::of(&format!("key {form}")));
        let key =
            LessSafeKey::new(UnboundKey::new(&CHACHA20_POLY1305, key.bytes()).map_err(unsealable)?);
        loop {
            if db::form_results::claim(&self.pool, &id, CLAIM_LIFE).await? {
                return Ok(Arrival::First(Claim { id, key }.into()));
            }
            if let Some(mut sealed) = db::form_results::sealed(&self.pool, &id).await? {
                let (nonce, text) = sealed.split_first_chunk_mut().ok_or_else(|| unsealable(()))?;
                let result =
                    key.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::empty(), text);
                return Ok(Arrival::Repeat(result.map_err(unsealable)?.to_vec()));
            }
            tokio::time::sleep(PATIENCE).await;
        }
    }

    /// Without a result, a repeat is dealt with afresh.
    pub async fn settle_form(&self, claim: &Claim, result: Option<Vec<u8>>) -> Result<()> {
        let Some(mut text) = result else {
            return Ok(db::form_results::release(&self.pool, &claim.id).await?);
        };
        let mut nonce = [0; ring::aead::NONCE_LEN];
        getrandom::fill(&mut nonce).map_err(unsealable)?;
        let sealing = claim.key.seal_in_place_append_tag(
            Nonce::assume_unique_for_key(nonce),
            Aad::empty(),
            &mut text,
        );
        sealing.map_err(unsealable)?;
        Ok(db::form_results::keep(
            &self.pool,
            &claim.id,
            &[&nonce, &text[..]].concat(),
            RESULT_LIFE,
        )
        .await?)
    }
}

fn unsealable<E>(_: E) -> anyhow::Error {
    anyhow::anyhow!("the result of a form could not be sealed or opened")
}
