alter table turns
    -- Everybody is ready, and it runs at this time unless one of them takes that back.
    add early_at timestamptz,
    -- What the players are promised of `seed`.
    add seed_hash text,
    -- The version of Turnpike that played it.
    add release text,
    -- The open requests when its orders closed, for a rollback to put back.
    add requests jsonb;
update turns set seed_hash = encode(sha256(convert_to(seed, 'UTF8')), 'hex');
alter table turns alter seed_hash set not null;
create index on turns (early_at) where state = 'open';

alter table orders
    add missed boolean not null default false,
    -- The deadline that its player asks for.
    add wanted_deadline timestamptz;
create index on orders (seat) where missed;

-- When a worker last looked at the clock. A gap is an outage, or a jump.
alter table site add seen_at timestamptz not null default now();

-- When each open turn's orders close: at its deadline and any grace, or earlier if all are ready.
create view closings as
select t.id as turn, t.campaign, t.deadline, t.early_at,
       least(t.deadline + coalesce((c.options->>'grace_minutes')::int, 0) * interval '1 minute', t.early_at) as closes_at
from turns t join campaigns c on c.id = t.campaign
where t.state = 'open' and t.closed_at is null and c.started and not c.paused and c.trouble is null and c.result is null;
