alter table messages
    -- For one that goes by courier: the id that the engine knows it by, and what has become of it.
    add despatch text,
    add fate text check (fate in ('riding', 'delivered', 'captured', 'lost', 'recalled')),
    -- The turn in which its ride ended, and the faction that took it on the way.
    add ended integer,
    add captor text,
    add check ((despatch is null) = (fate is null));
create unique index on messages (campaign, despatch) where despatch is not null;

-- It was made in review, and changes what the turn leaves rather than what it is played from.
alter table edits add in_review boolean not null default false;

-- The factions that have been sent their part of a battle in review.
create table battle_sheets (
    turn bigint not null references turns on delete cascade,
    faction text not null,
    battle text not null,
    heading text not null,
    primary key (turn, faction, battle)
);

-- A GM's new address, until the link that was mailed to it is used.
create table address_changes (
    seat bigint primary key references seats on delete cascade,
    email text not null,
    -- The hash of that link's token. Null until the letter is written.
    link bytea unique
);

-- What a form led to, for whoever sends it again. Only the form itself gives the key to `sealed`, which is null while
-- the first is being dealt with.
create unlogged table form_results (
    id bytea primary key,
    sealed bytea,
    expires_at timestamptz not null
);

-- The end of a campaign lifts the fog for a blind GM too.
update seats set blind = false where campaign in (select id from campaigns where result is not null);
