-- Those whom the host lets make campaigns of their own.
create table organisers (
    email text primary key check (email = lower(email)),
    most_campaigns integer not null check (most_campaigns >= 0),
    most_worlds integer not null check (most_worlds >= 0)
);

alter table campaigns
    -- Never used again, as an id can be once its campaign is gone.
    add serial bigint generated always as identity,
    -- Whose quota it counts against. It is no reference, so that it still does if they are removed and invited again.
    add organiser text,
    -- It has been deleted, and can be brought back until then.
    add goes_at timestamptz;
create index on campaigns (organiser);

alter table grants
    drop constraint grants_kind_check,
    add check (kind in ('link', 'session', 'api', 'organiser', 'calendar')),
    drop constraint grants_check1,
    add check ((kind in ('link', 'session')) = (expires_at is not null));

alter table seats
    -- Whoever has the campaign's joining link can ask for it.
    add free boolean not null default false,
    -- The computer looks after it until its player comes back.
    add covered boolean not null default false;

create table joinings (
    campaign text primary key references campaigns on delete cascade,
    -- Stored as it is, since the GM passes it round again and it lets nobody in by itself.
    token text not null unique,
    vetted boolean not null,
    start_when_full boolean not null
);

create table applications (
    id bigint generated always as identity primary key,
    seat bigint not null references seats on delete cascade,
    email text not null,
    player text,
    -- The hash of the token in the letter that proves the address.
    link bytea unique,
    -- The address is proved, and it waits for the GM.
    proved boolean not null default false,
    made_at timestamptz not null default now()
);
create index on applications (seat);

create table votes (
    turn bigint not null references turns on delete cascade,
    seat bigint not null references seats on delete cascade,
    motion text not null check (motion in ('draw', 'concede', 'pause', 'resume')),
    winner text check ((winner is null) = (motion <> 'concede')),
    primary key (turn, seat, motion)
);
-- The players paused it, so they can also end the pause.
alter table campaigns add paused_by_vote boolean not null default false;

create table hooks (
    id bigint generated always as identity primary key,
    campaign text not null references campaigns on delete cascade,
    -- Null for the channel that all share.
    seat bigint unique references seats on delete cascade,
    service text not null check (service in ('discord', 'slack', 'json')),
    url text not null,
    secret text not null,
    -- Its service has said that it is gone.
    stopped boolean not null default false,
    tried_at timestamptz,
    error text
);
create unique index on hooks (campaign) where seat is null;
create index on hooks (campaign);

-- A letter for a hook has no recipient and no seat.
alter table outbox add hook bigint references hooks on delete cascade;
create index on outbox (hook, id) where hook is not null;

-- Without these, each row that is deleted has a whole table searched for references to it.
create index on orders (submission);
create index on orders (held) where held is not null;
create index on orders (seat);
create index on submissions (seat);
create index on requests (filed_in);
create index on requests (closed_in);
create index on log (seat) where seat is not null;
create index on votes (seat);
