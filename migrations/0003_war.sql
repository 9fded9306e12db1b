alter table campaigns
    -- How the GM runs it; a key that is left out has its default.
    add options jsonb not null default '{}',
    -- How it ended, as a sentence. Its open turn then holds the final position, and is never played.
    add result text;

alter table seats
    -- What its player likes to be called.
    add player text,
    add computer boolean not null default false check (not computer or faction is not null),
    -- As the open turn found it.
    add standing text not null default 'playing' check (standing in ('playing', 'resigned', 'eliminated'));

create table messages (
    id bigint generated always as identity primary key,
    campaign text not null references campaigns on delete cascade,
    turn integer not null,
    -- Factions, with null for the GM. From the GM to nobody in particular, it is for all.
    sender text,
    recipient text,
    text text not null,
    -- The mail that brought it, so that reading that again sends nothing twice.
    mail bigint unique
);
create index on messages (campaign, id);
