-- Discord may send an interaction again. These wrote something or were refused, and so must not
-- be done a second time. An id says nothing of who sent it, so it outlasts a deletion.
CREATE TABLE answered (interaction INTEGER PRIMARY KEY);

INSERT INTO answered SELECT DISTINCT interaction FROM ledger;
