-- Version 0.1.0 does not know the tables below, and refuses any database that has this migration.

-- The newest document format and rules edition that the database may hold. Every start raises them
-- to those of the binary, and a binary with older ones refuses to start.
CREATE TABLE compatibility (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    format  INTEGER NOT NULL,
    edition INTEGER NOT NULL
) STRICT;

INSERT INTO compatibility (id, format, edition) VALUES (1, 1, 1);

-- Games that are out of play but not over. They are never pruned.
CREATE TABLE set_aside (
    game    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- FALSE until the snapshot has been read, if it is not yet known whether the game is over.
    checked INTEGER NOT NULL
) STRICT;

-- Version 0.1.0 gave a game that it set aside the same columns as a finished one.
INSERT INTO set_aside (game, checked) SELECT id, FALSE FROM games WHERE closed_at IS NOT NULL;

-- Copied from the snapshot, so that a person's games can be searched without decoding them. Both are
-- NULL until a game from version 0.1.0 next changes.
ALTER TABLE games ADD COLUMN started INTEGER;
-- The users whom it waits for, as a JSON array.
ALTER TABLE games ADD COLUMN awaited TEXT;

-- When each server and person last had a game or changed a setting. Unused data expires by this.
CREATE TABLE last_use (
    kind TEXT NOT NULL CHECK (kind IN ('server', 'person')),
    id   INTEGER NOT NULL,
    at   INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX last_use_by_time ON last_use (at);

-- Version 0.1.0 did not record use, so all that it stored counts as used at the upgrade.
INSERT INTO last_use (kind, id, at)
SELECT kind, id, coalesce((SELECT heartbeat - downtime FROM clock), 0)
FROM (SELECT 'server' AS kind, server AS id FROM servers
      UNION SELECT 'server', server FROM standings
      UNION SELECT 'person', user FROM people);

-- Version 0.1.0 never tried a parked game's channel again. Such a game's only timer is its expiry,
-- which lies further off than the longest deadline (14 days), so those games are given work.
UPDATE games SET owed_at = 0
WHERE open AND due_at > (SELECT heartbeat - downtime FROM clock) + 14 * 24 * 3600 * 1000;
