-- Every message that came in. It is stored before it is read.
create table inbox (
    id bigint generated always as identity primary key,
    arrived_at timestamptz not null default now(),
    -- Dropped once it turns out to be from no seat, since the mailbox may be somebody's own.
    raw bytea,
    -- Null until it has been read.
    outcome text,
    -- The same for two deliveries of one message.
    identity bytea,
    seat bigint references seats on delete cascade
);
create index on inbox (arrived_at, id) where outcome is null;
create index on inbox (identity);
create index on inbox (seat);

-- How far the IMAP mailbox has been read. There is a row only while one is set up.
create table mailbox (
    single boolean primary key default true check (single),
    name text not null,
    uid_validity bigint,
    last_uid bigint not null default 0,
    -- All that arrived before this is in `inbox`.
    fetched_until timestamptz not null default now() - interval '1 hour',
    tried_at timestamptz,
    error text
);

-- `message_id` is also the token of any reply.
alter table outbox
    -- The turn that was open when it was queued.
    add turn bigint references turns on delete set null,
    -- A reply to it has confirmed or decided something, which it can do once.
    add used boolean not null default false,
    drop constraint outbox_state_check,
    add check (state in ('waiting', 'sent', 'failed', 'bounced'));
create unique index on outbox (message_id);
create index on outbox (recipient);
create index on outbox (turn);

alter table seats
    -- Other addresses that its player replies from.
    add aliases text[] not null default '{}',
    -- It is mailed reminders and messages.
    add subscribed boolean not null default true,
    add unsubscribe_token text not null unique default replace(gen_random_uuid()::text, '-', '');

-- The `Date` of the mail that brought it.
alter table submissions add written_at timestamptz;

-- Orders that wait for their player to confirm them.
alter table orders add held bigint references submissions, add held_because text;

alter table turns add reminded_at timestamptz, add told_of_mailbox boolean not null default false;
