-- Times in this migration's columns are Unix seconds, as they are shown as dates long afterwards.

-- The ledger: a row for each person and finished game. It outlives the game's own row.
CREATE TABLE results (
    -- The order in which games were rated. A game's rows are adjacent, best place first.
    id             INTEGER PRIMARY KEY,
    server         INTEGER NOT NULL,
    game           INTEGER NOT NULL,
    -- NULL once they have asked to be forgotten.
    user           INTEGER,
    ended_at       INTEGER NOT NULL,
    edition        INTEGER NOT NULL,
    format         TEXT NOT NULL,
    tournament     INTEGER NOT NULL,
    -- How many parties played, computers' included.
    seats          INTEGER NOT NULL,
    seat           TEXT NOT NULL,
    class          TEXT NOT NULL,
    place          INTEGER NOT NULL,
    departure      TEXT,
    substitute     INTEGER NOT NULL,
    turns_played   INTEGER NOT NULL,
    turns_missed   INTEGER NOT NULL,
    computer_turns INTEGER NOT NULL,
    hints          INTEGER NOT NULL,
    own_play       INTEGER NOT NULL,
    counted        INTEGER NOT NULL,
    won            INTEGER NOT NULL,
    -- A bit for each feat.
    feats          INTEGER NOT NULL,
    rated          INTEGER NOT NULL,
    rating_before  REAL NOT NULL,
    rating_change  REAL NOT NULL,
    -- A byte for each seat: the recent rated games between this person and that seat's.
    repeats        BLOB NOT NULL,
    -- Whether the standings had counted the game before there was a ledger.
    carried_over   INTEGER NOT NULL,
    annulled       INTEGER NOT NULL
) STRICT;

CREATE INDEX results_by_game ON results (game);
CREATE INDEX results_by_time ON results (server, ended_at);
CREATE INDEX results_by_user ON results (user, server, ended_at);

-- Finished games that have yet to enter the ledger, which takes decoding them. They are not pruned.
CREATE TABLE results_to_carry_over (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
) STRICT;

INSERT INTO results_to_carry_over SELECT id FROM games WHERE NOT open AND server IS NOT NULL;

-- Every standing keeps its games, wins and shown rating, and whoever was listed stays listed.
DROP INDEX standings_by_rating;
UPDATE standings SET skill = rating;
ALTER TABLE standings DROP COLUMN rating;
ALTER TABLE standings DROP COLUMN uncertainty;
ALTER TABLE standings RENAME COLUMN skill TO rating;
ALTER TABLE standings ADD COLUMN games_left INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN listed_before INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE standings ADD COLUMN established INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE standings ADD COLUMN last_rated_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN left_server INTEGER NOT NULL DEFAULT FALSE;
-- When Discord was last asked whether they are on the server.
ALTER TABLE standings ADD COLUMN checked_at INTEGER NOT NULL DEFAULT 0;
UPDATE standings SET listed_before = TRUE, established = TRUE, last_rated_at = unixepoch()
WHERE rated_games > 0;

CREATE INDEX standings_by_rating ON standings (server, rating, wins)
WHERE established AND NOT left_server;

-- People whom a moderator keeps out of a server's games and standings.
CREATE TABLE bars (
    server INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    -- NULL for good.
    until  INTEGER,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;
