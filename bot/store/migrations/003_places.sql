-- Format 3.

-- For a thread, the channel whose permissions decide who can read it: its parent if it is public,
-- and itself if it is private. Null anywhere else.
ALTER TABLE ledger ADD COLUMN place INTEGER;

-- What the entry adds to statistics and recaps, so that they need not read its events. Null if
-- nothing. upgrade.py fills it for the entries that are here already.
ALTER TABLE ledger ADD COLUMN counts TEXT;

-- These find XP and edits among a year of rolls, and a plain roll is in neither. A query can use
-- one only if it repeats the condition.
CREATE INDEX ledger_of_xp ON ledger (chronicle, character, session) WHERE instr(events, '"id":"xp_');
CREATE INDEX ledger_without_plain_rolls ON ledger (chronicle, session)
    WHERE NOT rolled OR after != '{}';

-- The deletions that have been done to this file, so that a restored backup shows which it lacks.
-- `sort` and `subject` are cleared as soon as they have been noted beside the backups.
CREATE TABLE deletions (
    id      INTEGER PRIMARY KEY, -- random
    sort    TEXT,
    subject INTEGER
);

-- A V5 blow rolls no dice, so nothing else tells it from damage that a player gave themselves.
UPDATE ledger SET kind = 'imposed'
WHERE kind = 'change' AND NOT rolled
    AND (follows NOT NULL OR instr(events, 'blow_from"') OR instr(events, '"id":"submitted"'));

-- Each NPC keeps the channels where it has acted openly or posted.
UPDATE characters SET data = json_set(data, '$.now.seen_in', json((
    SELECT json_group_array(channel) FROM (
        SELECT channel FROM ledger WHERE character = characters.id AND acted AND secret IS NULL
        UNION
        SELECT json_extract(scene.value, '$.channel')
        FROM records, json_each(records.data, '$.scenes') AS scene
        WHERE records.character = characters.id AND sort = 'whereabouts'
    )
)))
WHERE player IS NULL;

-- A character who was retired when approval began has never been approved.
CREATE TEMP TABLE approval_began AS
SELECT chronicle, min(id) AS entry FROM ledger
WHERE chronicle IN (SELECT id FROM chronicles WHERE json_extract(data, '$.joining.approval_channel'))
    AND character IS NULL AND instr(events, '"id":"approval_started"')
    AND id > coalesce((
        SELECT max(id) FROM ledger AS stop WHERE stop.chronicle = ledger.chronicle
            AND stop.character IS NULL AND instr(stop.events, '"id":"approval_stopped"')
    ), 0)
GROUP BY chronicle;
CREATE TEMP TABLE never_approved AS
SELECT characters.id, (SELECT max(id) FROM ledger WHERE character = characters.id) AS last_entry
FROM characters JOIN approval_began USING (chronicle)
WHERE retired AND player NOT NULL AND json_extract(data, '$.standing.approval') = 'approved'
    AND last_entry < entry;
UPDATE characters SET data = json_set(data, '$.standing.approval', 'draft')
WHERE id IN (SELECT id FROM never_approved);
-- Replaying a character's ledger has to give their sheet.
UPDATE ledger SET after = json_patch(after, '{"standing": {"approval": "draft"}}')
WHERE id IN (SELECT last_entry FROM never_approved);

-- Attacks and contests are stored in one new shape, so the buttons of earlier ones expire.
DELETE FROM prompts
WHERE coalesce(json_type(data, '$.exchanges'), json_type(data, '$.pair')) NOT NULL;
UPDATE chronicles SET data = json_remove(data, '$.unsettled');
