//! Creating a campaign.

use std::collections::BTreeMap;

use sqlx::PgConnection;
use turnpike_engine::{
    model::{FactionId, Fallback, World},
    scenario::{Opening, Scenario, Snapshot},
    text::{self, Report},
    words::{fold, slug},
};

use super::{
    blind::blindfold,
    clock,
    source::{Source, in_file},
};
use crate::{
    app::{
        App,
        error::{Error, Result},
        identity::{Organiser, address, api_token},
        limits,
        notices::{Audience, notify},
        turns::{for_everybody, number_of, take_stock},
    },
    db::{self, campaigns::Campaign, letter::Letter, seats::Seat},
    options::Options,
    schedule::Schedule,
    token::secret,
    zone::Zone,
};

pub struct NewCampaign {
    pub source: Source,
    /// Made from the name unless it is given.
    pub id: Option<String>,
    /// Instead of the scenario's.
    pub name: Option<String>,
    pub schedule: Option<Schedule>,
    /// For deadlines that are set by hand, where there is no schedule.
    pub zone: Option<Zone>,
    /// Addresses, by faction.
    pub players: BTreeMap<String, Option<String>>,
    pub gm: Option<String>,
    /// The GM plays too, and is never shown the world.
    pub blind: bool,
    /// What becomes of undecided routes and bonuses, if not the usual.
    pub undecided: [Option<Fallback>; 2],
    pub options: Options,
    /// The factions that the computer plays.
    pub computers: Vec<String>,
    pub start: bool,
}

impl NewCampaign {
    pub fn of(source: Source) -> Self {
        Self {
            source,
            id: None,
            name: None,
            schedule: None,
            zone: None,
            players: BTreeMap::new(),
            gm: None,
            blind: false,
            undecided: [None; 2],
            options: Options::default(),
            computers: Vec::new(),
            start: true,
        }
    }
}

/// Each seat comes with its API token, which can't be read again.
pub struct Created {
    pub id: String,
    pub gm: (Seat, String),
    pub players: Vec<(Seat, String)>,
    pub warnings: Vec<String>,
}

impl App {
    /// Stores all of it or none.
    pub async fn create_campaign(
        &self,
        organiser: &Organiser,
        mut new: NewCampaign,
    ) -> Result<Created> {
        self.hold_to_quota(organiser, &mut new).await?;
        let picture = new.source.take_picture();
        let NewCampaign {
            source,
            id,
            name,
            schedule,
            zone,
            players,
            gm,
            blind,
            undecided: [routes, bonuses],
            options,
            computers,
            start,
        } = new;
        options.check().map_err(Error::invalid)?;
        let (world, mut warnings) =
            self.heavy_for_organiser(organiser, move || source.read()).await?;
        let (mut emails, gm) =
            (addresses(&world, &players)?, gm.as_deref().map(address).transpose()?);
        let name = name.unwrap_or_else(|| world.setting().name.clone());

        let mut transaction = self.begin_in_queue("new campaigns").await?;
        if let Some(email) = &organiser.email {
            let quota = db::organisers::lock(&mut transaction, email).await?;
            quota.ok_or(Error::Unauthenticated)?.expect_room_for_a_campaign()?;
        }
        let id = match id {
            Some(id) => id,
            None => db::campaigns::free_id(&mut transaction, &slug(&name)).await?,
        };
        let (world, mut campaign) = store(self, &mut transaction, world, &id, name).await?;
        if let Some(picture) = &picture {
            db::pictures::give_to_campaign(&mut *transaction, &id, picture).await?;
        }
        let gm = add_seat(&mut transaction, &id, None, "GM", gm).await?;
        let mut players = Vec::new();
        for faction in world.setting().players() {
            let (key, name) =
                (world.setting().factions.key(faction), &world.setting().factions[faction].name);
            let (seat, token) =
                add_seat(&mut transaction, &id, Some(key), name, emails.remove(&faction).flatten())
                    .await?;
            if seat.email.is_none() && computers.iter().any(|typed| fold(typed) == fold(key)) {
                db::seats::hand_over(&mut *transaction, seat.id, true).await?;
            }
            players.push((seat, token));
        }
        campaign.time_zone = zone.unwrap_or(Zone::UTC).name().to_owned();
        clock::reschedule(&mut campaign, schedule.as_ref())?;
        campaign.set_terms(routes, bonuses)?;
        (campaign.options.0, campaign.organiser) = (options, organiser.email.clone());
        if blind {
            blindfold(&mut transaction, &mut campaign, gm.0.id).await?;
        }
        notify(&mut transaction, Letter::Invitation, Audience::Everybody(&campaign)).await?;
        take_stock(&mut transaction, &mut campaign, &world).await?;
        if start {
            clock::start(&mut transaction, &mut campaign).await?;
        }
        db::campaigns::update(&mut *transaction, &campaign).await?;
        self.commit(transaction).await?;
        warnings.extend(campaign.schedule_warning());
        Ok(Created { id, gm, players, warnings })
    }

    /// An organiser is the GM of what they make, and their invitations count as any GM's do.
    async fn hold_to_quota(&self, organiser: &Organiser, new: &mut NewCampaign) -> Result<()> {
        let Some(quota) = self.quota(organiser).await? else { return Ok(()) };
        quota.expect_room_for_a_campaign()?;
        if address(new.gm.get_or_insert(quota.email.clone()))? != quota.email {
            let reason =
                "you are the first GM of your own campaigns; invite another once it is made";
            return Err(Error::invalid(reason).in_field("gm"));
        }
        self.count_against(&limits::CAMPAIGNS_AN_ORGANISER, &quota.email).await?;
        for email in new.players.values().flatten() {
            self.count_against(&limits::INVITATIONS_A_CAMPAIGN, &quota.email).await?;
            self.count_against(&limits::INVITATIONS_AN_ADDRESS, address(email)?).await?;
        }
        Ok(())
    }
}

fn addresses(
    world: &World,
    typed: &BTreeMap<String, Option<String>>,
) -> Result<BTreeMap<FactionId, Option<String>>> {
    let setting = world.setting();
    if let Some(result) = &world.board().conclusion {
        return Err(Error::Invalid(format!(
            "That campaign is over. {} To play on, remove `result`.",
            text::result(result, world.board())
        )));
    }
    if setting.players().next().is_none() {
        return Err(Error::invalid(
            "there is no faction to play; add some to the scenario, or say how many a map \
             should get",
        ));
    }
    let entry = |(key, email): (&String, &Option<String>)| {
        let faction = setting.factions.named("faction", key).map_err(Error::invalid)?;
        if setting.factions[faction].independent {
            return Err(Error::Invalid(format!("`{key}` is independent, so it has no seat.")));
        }
        Ok((faction, email.as_deref().map(address).transpose()?))
    };
    typed.iter().map(entry).collect()
}

/// Writes the campaign, its opening reports as a published turn, and its first turn.
async fn store(
    app: &App,
    db: &mut PgConnection,
    world: World,
    id: &str,
    name: String,
) -> Result<(World, Campaign)> {
    let tag = Some(id.into());
    let (world, scenario, snapshot, reports) = app
        .heavy(move || {
            let mut scenario = Scenario::of(&world);
            (scenario.name, scenario.tag) = (name, tag);
            let world =
                scenario.validate().map_err(|faults| in_file("the campaign", &faults))?.world;
            let reports = for_everybody(&world, |reader| Report::opening(&world, reader))?;
            let snapshot = Snapshot::of(&world).to_json()?;
            let opening = Opening::of(&world).to_json()?;
            Ok((world, opening, snapshot, reports))
        })
        .await?;
    db::campaigns::insert(&mut *db, id, &world.setting().name, &scenario).await?;
    let opening = db::turns::open(&mut *db, id, number_of(&world)? - 1, &snapshot, "").await?;
    db::turns::publish(&mut *db, opening, "[]", None).await?;
    db::turns::add_reports(&mut *db, opening, reports).await?;
    db::turns::open(&mut *db, id, number_of(&world)?, &snapshot, &secret()?).await?;
    Ok((world, db::campaigns::lock(db, id).await?))
}

async fn add_seat(
    db: &mut PgConnection,
    campaign: &str,
    faction: Option<&str>,
    name: &str,
    email: Option<String>,
) -> Result<(Seat, String)> {
    let seat = db::seats::insert(&mut *db, campaign, faction, name, email.as_deref()).await?;
    let token = api_token(db, &seat).await?;
    Ok((seat, token))
}
