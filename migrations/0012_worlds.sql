-- The worlds that people make in the editor.
create table worlds (
    id bigint generated always as identity primary key,
    -- Null for the host. It is no foreign key, so that one who is invited again finds their work.
    organiser text,
    name text not null,
    -- Every change adds one, and must name the revision that it was made on.
    revision integer not null default 0,
    -- The last change's, so that a repeat of it does nothing.
    stamp text,
    -- The steps after this id have been undone.
    head bigint not null default 0,
    picture bytea,
    picture_area jsonb check ((picture is null) = (picture_area is null)),
    picture_revision integer not null default 0,
    changed_at timestamptz not null default now()
);
create index on worlds (organiser);

-- A step is a stroke, or a whole new scenario. A stroke's scenario is worked out when it is looked at, and kept only for
-- the last one looked at and for checkpoints.
create table world_steps (
    id bigint generated always as identity primary key,
    world bigint not null references worlds on delete cascade,
    summary text not null,
    stroke text,
    scenario text,
    checkpoint boolean not null,
    -- It is as it came from the generator or the samples, and so is nobody's work.
    is_stock boolean not null,
    made_at timestamptz not null default now(),
    check (case when checkpoint then scenario else stroke end is not null)
);
create index on world_steps (world, id);

-- What lies under a campaign's map. It never changes.
create table pictures (
    campaign text primary key references campaigns on delete cascade,
    area jsonb not null,
    jpeg bytea not null
);
