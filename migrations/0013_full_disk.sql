-- When a due turn last met a full disk. There may be no room to hold that turn, but this row is rewritten within its page.
alter table site add disk_full_at timestamptz;
