-- What becomes of a request that the GM doesn't decide.
alter table campaigns
    add undecided_routes text not null default 'wait'
        check (undecided_routes in ('automatic', 'pass', 'lapse', 'hold', 'wait')),
    add undecided_bonuses text not null default 'pass'
        check (undecided_bonuses in ('automatic', 'pass', 'lapse', 'hold'));

-- When the GM was last mailed about this turn's waiting requests.
alter table turns add gm_told_at timestamptz;

-- These two are as the open turn found them, and are rewritten in the transaction that opens it.
create table villages (
    campaign text not null references campaigns on delete cascade,
    id text not null,
    name text not null,
    faction text not null,
    place text not null,
    side text,
    meeting_house boolean not null,
    primary key (campaign, id)
);

create table routes (
    campaign text not null,
    id text not null,
    faction text not null,
    from_village text not null,
    to_village text not null check (to_village <> from_village),
    status text not null check (status in ('proposed', 'approved')),
    sides text[] not null check (cardinality(sides) > 0),
    primary key (campaign, id),
    foreign key (campaign, from_village) references villages on delete cascade,
    foreign key (campaign, to_village) references villages on delete cascade
);
create index on routes (campaign, from_village);
create index on routes (campaign, to_village);

create table requests (
    id bigint generated always as identity primary key,
    seat bigint not null references seats on delete cascade,
    kind text not null check (kind in ('route', 'bonus')),
    -- The exact chain or river order, which is what an approval holds for.
    subject text not null,
    -- What the GM is shown of it.
    request jsonb not null,
    -- False for a route in force that the GM revoked or amended unasked.
    asked boolean not null,
    -- The orders on file no longer ask for it. The row stays, so that asking again finds the decision.
    withdrawn boolean not null default false,
    status text not null default 'pending' check (status in ('pending', 'approved', 'rejected', 'revoked', 'lapsed')),
    verdict jsonb check ((verdict is null) = (status = 'pending')),
    note text,
    filed_in bigint not null references turns on delete cascade,
    filed_at timestamptz not null default now(),
    -- The turn that used it up. With the orders, the requests closed in a turn were its inputs.
    closed_in bigint references turns on delete cascade
);
create unique index one_open_request on requests (seat, md5(subject)) where closed_in is null;
create index on requests (seat, id);
create index on requests (seat) where status = 'pending' and closed_in is null and not withdrawn;

create view waiting_requests as
select r.id, r.kind, r.filed_at, s.campaign,
       case r.kind when 'route' then c.undecided_routes else c.undecided_bonuses end = 'hold' as holds_the_turn
from requests r join seats s on s.id = r.seat join campaigns c on c.id = s.campaign
where r.status = 'pending' and r.closed_in is null and not r.withdrawn;

-- The campaign's log.
create table log (
    id bigint generated always as identity primary key,
    campaign text not null references campaigns on delete cascade,
    turn integer not null,
    -- The seat that it concerns, which may read it too. Null if it is for everybody.
    seat bigint references seats on delete cascade,
    kind text not null,
    text text not null,
    at timestamptz not null default now()
);
create index on log (campaign, id);
create index on log (seat, turn) where kind = 'route-change';
