//! API tokens: whose one is, and making new ones.

use sqlx::PgExecutor;

use super::roles::{Bearer, Host};
use crate::{
    app::{App, error::Result, limits, lock::Locked},
    db::{
        self,
        grants::{API, Grant},
        seats::Seat,
    },
    token::{Hash, secret},
};

impl App {
    pub async fn bearer_of_api_token(&self, token: &str) -> Result<Bearer> {
        let hash = Hash::of(token);
        // Comparing hashes tells a stopwatch nothing about the token.
        if self.host_token.as_ref() == Some(&hash) {
            return Ok(Bearer { host: true, ..Bearer::default() });
        }
        let seats = db::seats::granted(&self.pool, &hash, API).await?;
        if !seats.is_empty() {
            return Ok(Bearer { seats, ..Bearer::default() });
        }
        let grant = db::grants::of_token(&self.pool, &hash, db::grants::ORGANISER).await?.pop();
        Ok(Bearer { organiser: grant.and_then(|grant| grant.email), ..Bearer::default() })
    }

    /// The seat's earlier token stops working.
    pub async fn renew_api_token(&self, seat: &Seat) -> Result<String> {
        self.count_against(&limits::ORDERS_A_SEAT, seat.id).await?;
        replace_api_token(self.lock_even_if_deleted(seat).await?.0, seat).await
    }

    /// The host may be taking the campaign from whoever has the old token, so their requests under
    /// way end too.
    pub async fn renew_gm_token(&self, host: Host, campaign: &str) -> Result<String> {
        let seat = self.gm_seat(host, campaign).await?;
        self.count_against(&limits::ORDERS_A_SEAT, seat.id).await?;
        let (mut transaction, _) = self.lock_for_host(host, campaign).await?;
        db::seats::end_tenure(&mut *transaction, seat.id).await?;
        db::hooks::delete_of_seat(&mut *transaction, seat.id).await?;
        replace_api_token(transaction, &seat).await
    }
}

async fn replace_api_token(mut transaction: Locked, seat: &Seat) -> Result<String> {
    db::grants::revoke(&mut *transaction, API, &Grant::seat(seat.id)).await?;
    let token = api_token(&mut *transaction, seat).await?;
    transaction.commit().await?;
    Ok(token)
}

pub(in crate::app) async fn api_token(db: impl PgExecutor<'_>, seat: &Seat) -> Result<String> {
    let token = secret()?;
    db::grants::insert(db, &Hash::of(&token), API, &Grant::seat(seat.id), None).await?;
    Ok(token)
}
