//! The seats of factions and GMs, and who holds each.

use serde::Serialize;
use sqlx::{PgConnection, PgExecutor, Result, query, query_as, query_scalar};

use crate::token::Hash;

#[derive(Clone, Debug)]
pub struct Seat {
    pub id: i64,
    pub campaign: String,
    /// `None` for a GM.
    pub faction: Option<String>,
    pub name: String,
    pub email: Option<String>,
    pub player: Option<String>,
    pub computer: bool,
    pub standing: Participation,
    pub aliases: Vec<String>,
    pub subscribed: bool,
    pub unsubscribe_token: String,
    pub blind: bool,
    /// Goes up whenever somebody's access to it ends.
    pub tenure: i32,
    /// The GM has emptied it.
    pub vacant: bool,
    /// Whoever has the joining link can ask for it.
    pub free: bool,
    /// The computer looks after it until its player comes back.
    pub covered: bool,
}

/// Whether a seat's faction is still in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Participation {
    Playing,
    Resigned,
    Eliminated,
    /// It joined in a turn that was rolled back.
    Undone,
}

impl Participation {
    /// What a list of seats says of one that is out of the game.
    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Playing | Self::Undone => None,
            Self::Resigned => Some("Resigned"),
            Self::Eliminated => Some("Eliminated"),
        }
    }
}

/// From its column, which is checked to hold one of the four.
impl From<String> for Participation {
    fn from(word: String) -> Self {
        match &*word {
            "playing" => Self::Playing,
            "resigned" => Self::Resigned,
            "eliminated" => Self::Eliminated,
            _ => Self::Undone,
        }
    }
}

impl Seat {
    pub fn is_sighted_gm(&self) -> bool {
        self.faction.is_none() && !self.blind
    }

    /// Whether it is a faction that is still in the game.
    pub fn is_playing(&self) -> bool {
        self.faction.is_some() && self.standing == Participation::Playing
    }

    /// Whether a turn should wait for its orders.
    pub fn is_awaited(&self) -> bool {
        self.is_playing() && !self.is_the_computer_s() && !self.vacant
    }

    pub fn is_the_computer_s(&self) -> bool {
        self.computer || self.covered
    }

    pub fn addresses(&self) -> impl Iterator<Item = &String> {
        self.email.iter().chain(&self.aliases)
    }
}

/// A faction that joins again after a rollback gets its old seat.
pub async fn insert(
    db: impl PgExecutor<'_>,
    campaign: &str,
    faction: Option<&str>,
    name: &str,
    email: Option<&str>,
) -> Result<Seat> {
    query_as!(
        Seat,
        "insert into seats (campaign, faction, name, email) values ($1, $2, $3, $4)
         on conflict (campaign, faction)
         do update set name = $3, standing = 'playing', vacant = false
         returning *",
        campaign,
        faction,
        name,
        email
    )
    .fetch_one(db)
    .await
}

pub async fn get(db: impl PgExecutor<'_>, id: i64) -> Result<Seat> {
    find(db, id).await?.ok_or(sqlx::Error::RowNotFound)
}

pub async fn find(db: impl PgExecutor<'_>, id: i64) -> Result<Option<Seat>> {
    query_as!(Seat, "select * from seats where id = $1", id).fetch_optional(db).await
}

/// The GM's first.
pub async fn of_campaign(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Seat>> {
    Ok(on_record(db, campaign)
        .await?
        .into_iter()
        .filter(|seat| seat.standing != Participation::Undone)
        .collect())
}

/// Those that a rollback has undone too.
pub async fn on_record(db: impl PgExecutor<'_>, campaign: &str) -> Result<Vec<Seat>> {
    query_as!(Seat, "select * from seats where campaign = $1 order by id", campaign)
        .fetch_all(db)
        .await
}

pub async fn of_person(db: impl PgExecutor<'_>, email: &str) -> Result<Vec<Seat>> {
    query_as!(Seat, "select * from seats where email = $1 order by id", email).fetch_all(db).await
}

/// The seats that a token grants, by themselves or through a person's address.
pub async fn granted(db: impl PgExecutor<'_>, token: &Hash, kind: &str) -> Result<Vec<Seat>> {
    query_as!(
        Seat,
        "with live as (
             select *
             from grants
             where hash = $1 and kind = $2 and (expires_at > now()) is not false
         )
         select *
         from seats
         where id = any(array(select seat from live)) or email = any(array(select email from live))
         order by id",
        token.bytes(),
        kind,
    )
    .fetch_all(db)
    .await
}

/// Locks the seats that these tokens grant, so that their grants can be copied with no revocation
/// in between.
pub async fn lock_granted(db: impl PgExecutor<'_>, tokens: [Option<&str>; 2]) -> Result<()> {
    let hashes =
        Vec::from_iter(tokens.into_iter().flatten().map(|token| Hash::of(token).bytes().to_vec()));
    query!(
        "select id
         from seats
         where id in (select seat from grants where hash = any($1))
         order by id for no key update",
        &hashes
    )
    .fetch_all(db)
    .await?;
    Ok(())
}

/// Refuses the requests that are under way, when they come to take the campaign's lock.
pub async fn end_tenure(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!("update seats set tenure = tenure + 1 where id = $1", seat).execute(db).await?;
    Ok(())
}

/// Ends a seat's links, sessions, tokens and hook, and the requests that are under way.
pub async fn revoke_access(db: &mut PgConnection, seat: i64) -> Result<()> {
    // The seat comes first, so that a sign-in which holds its lock has finished before the grants
    // are looked for.
    end_tenure(&mut *db, seat).await?;
    query!("delete from grants where seat = $1", seat).execute(&mut *db).await?;
    super::hooks::delete_of_seat(db, seat).await
}

pub async fn by_unsubscribe_token(db: impl PgExecutor<'_>, token: &str) -> Result<Option<Seat>> {
    query_as!(Seat, "select * from seats where unsubscribe_token = $1", token)
        .fetch_optional(db)
        .await
}

/// Forgets all that was known of whoever sat there. Their orders stay on record, but never come
/// back on file.
pub async fn hand_over(db: impl PgExecutor<'_>, seat: i64, computer: bool) -> Result<()> {
    query!(
        "with
             misses as (update orders set missed = false where seat = $1 and missed),
             voted as (delete from votes where seat = $1),
             sent as (
                 update submissions set disowned = true
                 where seat = $1 and taken and disowned is not true
             )
         update seats
         set email = null, player = null, aliases = '{}', subscribed = true,
             unsubscribe_token = default, computer = $2, vacant = not $2, covered = false
         where id = $1",
        seat,
        computer
    )
    .execute(db)
    .await?;
    Ok(())
}

/// A person takes the seat, from the computer if need be. It is then no longer on offer.
pub async fn occupy(db: impl PgExecutor<'_>, seat: i64, email: Option<&str>) -> Result<()> {
    query!(
        "update seats
         set email = coalesce($2, email), computer = false, vacant = false, free = false,
             covered = false
         where id = $1",
        seat,
        email
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Makes these the free seats of a campaign.
pub async fn set_free(db: impl PgExecutor<'_>, campaign: &str, seats: &[i64]) -> Result<()> {
    query!("update seats set free = id = any($2) where campaign = $1", campaign, seats)
        .execute(db)
        .await?;
    Ok(())
}

/// Gives the computer the seats that missed each of the last so many turns, and returns them.
pub async fn cover(db: impl PgExecutor<'_>, campaign: &str, turns: i64) -> Result<Vec<Seat>> {
    query_as!(
        Seat,
        "with last as (
             select id
             from turns
             where campaign = $1 and state = 'published'
             order by number desc limit $2
         )
         update seats s set covered = true
         where campaign = $1 and standing = 'playing' and not covered
           and (
               select count(*) from orders where seat = s.id and missed and turn in (table last)
           ) = $2
         returning *",
        campaign,
        turns
    )
    .fetch_all(db)
    .await
}

pub async fn end_cover(db: impl PgExecutor<'_>, campaign: &str) -> Result<()> {
    query!("update seats set covered = false where campaign = $1 and covered", campaign)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn set_details(
    db: impl PgExecutor<'_>,
    seat: i64,
    player: Option<&str>,
    aliases: &[String],
) -> Result<()> {
    query!("update seats set player = $2, aliases = $3 where id = $1", seat, player, aliases)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn set_subscribed(db: impl PgExecutor<'_>, seat: i64, subscribed: bool) -> Result<()> {
    query!("update seats set subscribed = $2 where id = $1", seat, subscribed).execute(db).await?;
    Ok(())
}

/// Returns whether that was a change.
pub async fn set_blind(db: impl PgExecutor<'_>, seat: i64, blind: bool) -> Result<bool> {
    Ok(query!("update seats set blind = $2 where id = $1 and blind <> $2", seat, blind)
        .execute(db)
        .await?
        .rows_affected()
        > 0)
}

/// Takes each faction's status. A seat whose faction isn't among them joined in a turn that was
/// taken back.
pub async fn set_statuses(
    db: impl PgExecutor<'_>,
    campaign: &str,
    factions: &[String],
    statuses: &[String],
) -> Result<()> {
    query!(
        "with gone as (
             update seats set standing = 'undone'
             where campaign = $1 and faction <> all($2) and standing <> 'undone'
         )
         update seats s set standing = new.standing
         from unnest($2::text[], $3::text[]) new (faction, standing)
         where s.campaign = $1 and s.faction = new.faction and s.standing <> new.standing",
        campaign,
        factions,
        statuses,
    )
    .execute(db)
    .await?;
    Ok(())
}

/// Whether any of its mail is being read or sent. If none is, none will be until the transaction
/// ends.
pub async fn has_mail_in_hand(db: impl PgExecutor<'_>, seat: i64) -> Result<bool> {
    query_scalar!(
        r#"select (select count(*) from inbox where seat = $1)
               + (select count(*) from outbox where seat = $1)
               > (select count(*)
                  from (select from inbox where seat = $1 for update skip locked) free)
               + (select count(*)
                  from (select from outbox where seat = $1 for update skip locked) free)
               as "busy!""#,
        seat
    )
    .fetch_one(db)
    .await
}

pub async fn delete(db: impl PgExecutor<'_>, seat: i64) -> Result<()> {
    query!("delete from seats where id = $1", seat).execute(db).await?;
    Ok(())
}

/// Anybody can list an alias, so one counts only for an address that has no seat of its own.
pub async fn writing_from(db: impl PgExecutor<'_>, email: &str) -> Result<Vec<Seat>> {
    query_as!(
        Seat,
        "select *
         from seats
         where email = $1 or $1 = any(aliases) and not exists (select from seats where email = $1)
         order by id",
        email
    )
    .fetch_all(db)
    .await
}

pub async fn end_blindness(db: impl PgExecutor<'_>, campaign: &str) -> Result<()> {
    query!("update seats set blind = false where campaign = $1 and blind", campaign)
        .execute(db)
        .await?;
    Ok(())
}
