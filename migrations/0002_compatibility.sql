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
