-- A GM who plays too, and so is shown nothing through this seat.
alter table seats add blind boolean not null default false check (not blind or faction is null);

alter table turns
    -- When its orders closed for good. A turn that is closed and still `open` is in review.
    add closed_at timestamptz,
    -- The GM's edits rewrite `snapshot`, and are counted so that no server goes on with the world in its cache.
    add edits integer not null default 0,
    -- What `snapshot` was before the first of them.
    add unedited text check ((unedited is null) = (edits = 0)),
    -- All that the GM had decided when it was published, as the engine was given it.
    add rulings jsonb;

create table edits (
    id bigint generated always as identity primary key,
    turn bigint not null references turns on delete cascade,
    edit jsonb not null,
    summary text not null,
    made_at timestamptz not null default now()
);
create index on edits (turn, id);

create table battle_rulings (
    turn bigint not null references turns on delete cascade,
    battle text not null,
    ruling jsonb not null,
    primary key (turn, battle)
);

create table report_notes (
    turn bigint not null references turns on delete cascade,
    faction text not null,
    text text not null,
    primary key (turn, faction)
);

-- For the chart, which would otherwise read every report.
alter table reports add score bigint, add soldiers bigint;

-- An entry for some of the players names their factions.
alter table log add audience text[];
