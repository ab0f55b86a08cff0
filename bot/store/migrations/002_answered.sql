-- Discord may send an interaction again. These wrote something or were refused, and so must not
-- be done a second time. An id says nothing of who sent it, so it outlasts a deletion.
CREATE TABLE answered (interaction INTEGER PRIMARY KEY);

INSERT INTO answered SELECT DISTINCT interaction FROM ledger;

-- Deleting that is still to be done, a piece at a time. bot/store/shredder.py has the jobs.
CREATE TABLE erasures (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    job        TEXT NOT NULL,
    subject    INTEGER NOT NULL,
    last_entry INTEGER NOT NULL  -- what a user does after asking is theirs again
);
-- These find the rest of a user's traces without reading anyone else's entries.
CREATE INDEX ledger_by_secret ON ledger (secret) WHERE secret IS NOT NULL;
CREATE INDEX ledger_by_former_owner ON ledger (json_extract(before, '$.player'))
    WHERE json_extract(before, '$.player') IS NOT NULL;
