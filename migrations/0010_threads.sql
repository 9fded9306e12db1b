alter table messages
  -- For a message to several factions, which has a row for each: all of them and its writer, sorted, with spaces between.
  add circle text,
  -- True of each of those rows but the first, so that the writer sees one.
  add is_copy boolean not null default false,
  -- The factions that it is between. A lone one is with the GM, and none means the GM to all.
  add thread text not null generated always as (coalesce(
    circle,
    least(sender collate "C", recipient) || coalesce(' ' || case when (sender, recipient) is not null
      then greatest(sender collate "C", recipient) end, ''),
    ''
  )) stored;

-- A null reader is the GM, who gets every despatch.
create function can_read(m messages, reader text) returns boolean immutable language sql
return m.sender is not distinct from reader and not m.is_copy
  or (m.sender, m.recipient) is null
  or m.captor = reader
  or m.recipient is not distinct from reader and coalesce(m.fate, 'delivered') = 'delivered'
  or reader is null and m.despatch is not null;

-- The messages that have reached a seat since it last opened their thread.
create table unread (
  seat bigint not null references seats on delete cascade,
  message bigint not null references messages on delete cascade,
  primary key (seat, message)
);
create index on unread (message);
