-- Documents that the engine wrote are `text`, not `jsonb`, so that they come back byte for byte.

create table campaigns (
    id text primary key,
    name text not null,
    -- The opening position, with the map, rules and unit types spelt out, so that an upgrade changes no running game.
    scenario text not null,
    started boolean not null default false,
    paused boolean not null default false,
    -- Why the last attempt to run a turn failed. The scheduler leaves such a campaign to its GM.
    trouble text,
    cron text,
    time_zone text not null,
    created_at timestamptz not null default now()
);

-- A player's place in a campaign or, without a faction, a GM's.
create table seats (
    id bigint generated always as identity primary key,
    campaign text not null references campaigns on delete cascade,
    faction text,
    name text not null,
    email text check (email = lower(email)),
    unique (campaign, faction)
);
create index on seats (email);

create table turns (
    id bigint generated always as identity primary key,
    campaign text not null references campaigns on delete cascade,
    number integer not null check (number >= 0),
    attempt integer not null default 1,
    state text not null check (state in ('open', 'published', 'abandoned')),
    -- The world when the turn opened, less what `campaigns.scenario` holds. Never changed.
    snapshot text not null,
    seed text not null,
    deadline timestamptz,
    opened_at timestamptz not null default now(),
    published_at timestamptz,
    engine_version integer,
    events text,
    unique (campaign, number, attempt),
    check (state <> 'published' or (published_at, engine_version, events) is not null)
);
create unique index one_live_attempt on turns (campaign, number) where state <> 'abandoned';
create unique index one_open_turn on turns (campaign) where state = 'open';
create index on turns (deadline) where state = 'open';

create table reports (
    turn bigint not null references turns on delete cascade,
    -- Null for the GM's.
    faction text,
    report text not null
);
create unique index on reports (turn, coalesce(faction, ''));

-- Everything that a seat ever sent, taken or not.
create table submissions (
    id bigint generated always as identity primary key,
    turn bigint not null references turns on delete cascade,
    seat bigint not null references seats on delete cascade,
    channel text not null,
    text text not null,
    receipt text not null,
    taken boolean not null,
    received_at timestamptz not null default now()
);
create index on submissions (turn, seat);

-- What is on file. For a published turn, these were its inputs.
create table orders (
    turn bigint not null references turns on delete cascade,
    seat bigint not null references seats on delete cascade,
    submission bigint references submissions,
    -- Counts the changes of `submission`, so that a stale page can't overwrite newer orders.
    revision integer not null default 0,
    ready boolean not null default false,
    primary key (turn, seat)
);

-- What the bearer of a token may do. Only the token's SHA-256 is kept. A browser's session can have several rows.
create table grants (
    hash bytea not null,
    kind text not null check (kind in ('link', 'session', 'api')),
    host boolean not null,
    email text,
    seat bigint references seats on delete cascade,
    expires_at timestamptz,
    check (host::int + (email is not null)::int + (seat is not null)::int = 1),
    check ((kind = 'api') = (expires_at is null))
);
create index on grants (hash);
create index on grants (seat);

-- Says what to write rather than holding the message, so that no sign-in link is ever stored.
create table outbox (
    id bigint generated always as identity primary key,
    message_id uuid not null default gen_random_uuid(),
    recipient text not null,
    seat bigint references seats on delete cascade,
    letter jsonb not null,
    state text not null default 'waiting' check (state in ('waiting', 'sent', 'failed')),
    attempts integer not null default 0,
    last_error text,
    queued_at timestamptz not null default now(),
    due_at timestamptz not null default now()
);
create index on outbox (due_at) where state = 'waiting';
create index on outbox (seat, id);

-- Rate limits, shared by all servers. Losing them in a crash does no harm.
create unlogged table tallies (
    subject bytea primary key,
    count bigint not null,
    resets_at timestamptz not null
);

-- Where the server was last reached, for commands that run beside it.
create table site (
    single boolean primary key default true check (single),
    public_url text not null
);
