alter table seats
    -- Goes up whenever somebody's access ends, so that a request which began before can be told from one after.
    add tenure integer not null default 0,
    -- The GM has emptied it, so no turn waits for it.
    add vacant boolean not null default false,
    -- `undone`: its faction joined in a turn that was rolled back. The seat is kept for the record of what it sent.
    drop constraint seats_standing_check,
    add check (standing in ('playing', 'resigned', 'eliminated', 'undone'));
update seats s set vacant = true
where faction is not null and email is null and not computer and not exists (select from grants where seat = s.id)
  and exists (select from submissions where seat = s.id and disowned);

alter table outbox
    -- Hashes of its wording, by which a quotation of it is known. Null until it is sent, and once it is pruned.
    add phrases bytea,
    -- Lower goes first. Somebody is sitting in front of a screen for a sign-in link, and may be for a receipt.
    add rank smallint not null generated always as (
        case
            when letter->>'kind' = 'sign-in' then 0
            when letter->>'kind' in ('answer', 'application', 'invitation', 'new-address', 'organiser') then 1
            else 2
        end
    ) stored;
create index on outbox (rank, id) where state = 'waiting';
-- When the queue has just filled, Postgres would choose this one and read all of it for each letter.
drop index outbox_due_at_idx;

-- A message has its `seat` as soon as its headers are read, and its `outcome` once the rest is.
create index on inbox (seat, arrived_at, id) where outcome is null;

-- The messages that the IMAP server would not hand over.
alter table mailbox add refusals jsonb not null default '{}';

-- An archive could bring in a deadline that no calendar can show.
update turns set deadline = '9000-01-01 00:00Z' where deadline > '9000-01-01 00:00Z';

-- Only campaigns on hexes kept this table up to date.
delete from villages v where not exists (select from routes where campaign = v.campaign);
insert into villages
select campaign, key, value->>'name', value->>'faction', value->>'at', value->>'side',
       (value->>'meeting_house')::boolean is true
from turns, jsonb_each(snapshot::jsonb->'villages') where state = 'open'
on conflict do nothing;
